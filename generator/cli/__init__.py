"""The `pnp` command."""

import gc
import os

_OBJECTS_BETWEEN_COLLECTIONS = 2_000_000
"""Python's own is 700 to 2,000. Nearly all that a build makes stays in use until it ends."""


def main() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # Starting a pool of threads costs numpy more than our small arrays gain from it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from generator.cli.app import app
    from generator.cli.console import allow_any_text

    allow_any_text()
    try:
        app(prog_name="pnp")
    finally:
        gc.freeze()  # Or Python would search it all for garbage on the way out.
