"""The `pnp` command."""

import os

from generator.cli import app
from generator.cli.report import allow_any_text


def main() -> None:
    # Starting a pool of threads costs numpy more than our small arrays gain from it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    allow_any_text()
    app.app(prog_name="pnp")
