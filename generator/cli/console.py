"""Text as any console can show it."""

import io
import re
import sys

_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}
_ESCAPES = _CONTROLS | {ord("\n"): "\\n", ord("\t"): "\\t"}


def visible(line: str) -> str:
    """With control characters spelt out: a kit's text must not steer the terminal."""
    return line.translate(_ESCAPES)


def as_argument(path: object) -> str:
    """For a command that the reader will copy. Double quotes serve in every usual shell."""
    return f'"{path}"' if re.search(r"[\s'&();,]", str(path)) else str(path)


def allow_any_text() -> None:
    """A console that is not UTF-8 must not turn a name such as Łódź into a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
