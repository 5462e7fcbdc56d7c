"""What a cell, or a column of cells, looks like. Headers and labels stand out by contrast."""

import re
from collections.abc import Callable, Sequence
from itertools import islice

from generator.load.picture_files import is_address, is_picture_name
from generator.model.table import parse_number

LONGEST_HEADER = 40
_FIGURE = re.compile(r"[-+−$£€¥]{0,2}\d[\d.,/:–-]* ?[^\d\s]{0,3}\d*")
_MARKED = re.compile(r"(#+ |#[^\W\d]+[: ]|//|```|[-=*~_—─]{2,}|©|\* ).*|\[[^\]]+\]|.+:", re.DOTALL)
_REMARK_KEY = re.compile(
    r"(last )?(game|project|version|rev(ision)?|author|designer|date|exported|created|updated|"
    r"source|edition|licen[cs]e|players|by)( on| by| at)?:?",
    re.IGNORECASE,
)


def is_figure(cell: str) -> bool:
    """A number, also with a sign or a short unit: `3`, `$2`, `2d6`, `5 VP`, `2026-01-02`."""
    return _FIGURE.fullmatch(cell) is not None or parse_number(cell) is not None


def is_word(cell: str) -> bool:
    """Not a figure, nor what stands for one: `X`, `-`, `{players}`."""
    needed = 2 if cell.isascii() else 1
    letters = list(islice(filter(str.isalpha, cell), needed))
    return len(letters) == needed and cell[0] != "{" and not is_figure(cell)


def is_prose(cell: str) -> bool:
    return cell.endswith((".", "!", "?", "。")) or len(cell.split(None, 2)) > 2


def is_file(cell: str) -> bool:
    return is_picture_name(cell) or is_address(cell)


def is_marked_as_label(cell: str) -> bool:
    """As `--- Forest ---`, `# Forest`, `[Forest]` and `Forest:` are."""
    return _MARKED.fullmatch(cell) is not None and not re.fullmatch(r"\*\*[^*]+\*\*", cell)


def is_remark_key(cell: str) -> bool:
    """As the first cell of `Version, 3` is."""
    return _REMARK_KEY.fullmatch(cell) is not None


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    return sum(1 for cell in cells if test(cell)) > 0.6 * len(cells)
