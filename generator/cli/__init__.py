"""The `pnp` command."""

import gc
import io
import os
import sys

_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000
"""Python's own is 700 to 2,000. Nearly all that a build makes stays in use until it ends."""


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Starting a pool of threads costs numpy more than our small arrays gain from it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from generator.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 must not turn a name such as Łódź into a crash.
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="pnp")
    finally:
        gc.freeze()  # Or Python would search it all for garbage on the way out.
