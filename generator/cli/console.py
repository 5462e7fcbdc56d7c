"""Text as any console can show it."""

import codecs
import io
import re
import sys

_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}
_ESCAPES = _CONTROLS | {ord("\n"): "\\n", ord("\t"): "\\t"}
_PLAIN_SIGNS = str.maketrans(
    {"→": "->", "…": "...", "×": "x", "≤": "<=", "≥": ">=", "≠": "!="}
    | dict.fromkeys("−–—·", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
)


def visible(line: str) -> str:
    """With control characters spelt out: a kit's text must not steer the terminal."""
    return line.translate(_ESCAPES)


def as_argument(path: object) -> str:
    """For a command that the reader will copy. Double quotes serve in every usual shell."""
    return f'"{path}"' if re.search(r"[\s'&();,]", str(path)) else str(path)


def allow_any_text() -> None:
    """A console that is not UTF-8 must not turn a name such as Łódź into a crash."""
    codecs.register_error("pnp-plain", _plain)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="pnp-plain")


def _plain(problem: UnicodeError) -> tuple[str, int]:
    assert isinstance(problem, UnicodeEncodeError)
    text = problem.object[problem.start : problem.end].translate(_PLAIN_SIGNS)
    return text.encode("ascii", "backslashreplace").decode("ascii"), problem.end
