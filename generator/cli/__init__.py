"""The `pnp` command."""

import io
import sys


def main() -> None:
    from generator.cli.app import app

    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that is not UTF-8 must not turn a name such as Łódź into a crash.
            stream.reconfigure(errors="backslashreplace")
    app(prog_name="pnp")
