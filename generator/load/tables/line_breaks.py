r"""Tells a typed `\n` that means a line break from a backslash that is part of the text."""

import re
from collections.abc import Iterable

from generator.load.picture_files import is_picture_name

_TYPED = re.compile(r"\\n")
_PATH = re.compile(r"(?:[A-Za-z]:|\\)\\\S*|\S*\\[^n\s]\S*")
_FILE_NAME = re.compile(r"[^\n.]*\w\.[A-Za-z]{2,4}")
# In `yes\no` the n starts a word. In `Draw\nor pass` it cannot.
_IN_A_WORD = re.compile(r"(?<=[^\W\d_])\\n(?=[aeiouyäöüéèá])")
_BEFORE_A_WORD = re.compile(
    r"\\n(a|add|after|all|an|and|any|are|as|at|attack|each|every|if|in|into|is|it|of|on|once|only|"
    r"or|other|unless|until|up|use|you|your)\b"
)


def has_typed_breaks(cells: Iterable[str]) -> bool:
    """Whether some cell shows that its author types line breaks."""
    return any(with_line_breaks(cell, False) != cell for cell in cells)


def with_line_breaks(cell: str, are_usual: bool) -> str:
    if "\\n" not in cell or _FILE_NAME.fullmatch(cell) or is_picture_name(cell):
        return cell
    paths = [found.span() for found in _PATH.finditer(cell)]

    def read(found: re.Match[str]) -> str:
        at = found.start()
        is_doubtful = _IN_A_WORD.match(cell, at) and not _BEFORE_A_WORD.match(cell, at)
        is_in_a_path = any(start <= at < end for start, end in paths)
        is_no = re.match(r"\\no\b", cell[at : at + 4])
        return found[0] if is_in_a_path or is_no or (is_doubtful and not are_usual) else "\n"

    return _TYPED.sub(read, cell)
