"""The `pnp` command."""

import io
import os
import sys


def main() -> None:
    # Starting a pool of threads costs numpy more than our small arrays gain from it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from generator.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 must not turn a name such as Łódź into a crash.
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="pnp")
