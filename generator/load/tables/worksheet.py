"""One sheet of a workbook and the text of its cells, as the XLSX and ODS readers hand it over."""

import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from generator.load.tables.limits import check_extent
from generator.model.table import Shown

Position = tuple[int, int]
"""The row from 1, and the column from 0."""

_ERRORS = (
    *("NULL!", "DIV/0!", "VALUE!", "REF!", "NAME?", "NUM!", "N/A", "SPILL!", "CALC!", "ERROR!"),
    *("FIELD!", "BLOCKED!", "CONNECT!", "BUSY!", "UNKNOWN!", "PYTHON!", "GETTING_DATA"),
    # As other languages' spreadsheet programs write them.
    *("BEZUG!", "WERT!", "ZAHL!", "NV", "ÜBERLAUF!", "VALEUR!", "NOM?", "NOMBRE!", "¡REF!"),
    *("¡VALOR!", "¡DIV/0!", "¡NUM!", "¿NOMBRE?", "N/D", "VALOR!", "NOME?", "NÚM!", "RIF!"),
    *("VALORE!", "VERW!", "WAARDE!", "NAAM?", "DEEL/0!", "GETAL!", "N/B", "ADR!", "ARG!"),
    *("NAZWA?", "DZIEL/0!", "ССЫЛКА!", "ЗНАЧ!", "ИМЯ?", "ДЕЛ/0!", "ЧИСЛО!", "Н/Д"),
)
_ERROR = re.compile(rf"#(?:{'|'.join(map(re.escape, _ERRORS))})|Err:\d{{3}}")
_CLOSING = tuple(".,;:!?)]\n")
_RAISED = str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")


@dataclass
class SheetCells:
    file: str
    texts: dict[Position, str] = field(default_factory=dict)
    """Trimmed. A number is a `Shown`, which is empty if its format hides it."""
    uncalculated: dict[Position, str] = field(default_factory=dict)
    """Formulas for which the file stores no value."""
    errors: list[Position] = field(default_factory=list)
    dates: list[Position] = field(default_factory=list)
    """And times."""
    struck: dict[Position, str] = field(default_factory=dict)
    """The whole text of each cell of which some or all is struck out."""
    pictures: list[Position] = field(default_factory=list)
    """The cell that each lies in, or that its top left corner lies over. It may be past `width`."""
    merged_down: list[tuple[Position, int]] = field(default_factory=list)
    """The top cell, and the last row that it covers."""
    merged_across: list[tuple[Position, int]] = field(default_factory=list)
    """The first cell, and the last column that it covers, which may be past `width`."""
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    width: int = 0
    height: int = 0

    def reach(self, position: Position) -> None:
        """Raises `KitError` if a cell here makes the table too large."""
        self.height, self.width = max(self.height, position[0]), max(self.width, position[1] + 1)
        check_extent(self.file, self.height, self.width)

    def enter(self, at: Position, content: "CellContent") -> None:
        text = content.text
        if text or content.whole or content.formula:
            self.reach(at)
        if text or isinstance(text, Shown):
            self.texts[at] = text
        if content.whole:
            self.struck[at] = content.whole
        if content.formula:
            self.uncalculated[at] = content.formula
        if text and (content.is_error or is_error(text)):
            self.errors.append(at)
        if text and content.is_date:
            self.dates.append(at)
        if content.is_picture:
            self.pictures.append(at)

    def merge(self, first: Position, last: Position) -> None:
        if first in self.texts or first in self.struck:
            self.merged_down += [(first, last[0])] * (last[0] > first[0])
            self.merged_across += [(first, last[1])] * (last[1] > first[1])

    def finish(self) -> None:
        """Drops what is blank and lies outside the content."""
        filled = {row for (row, _), text in self.texts.items() if text}
        self.texts = {
            at: text for at, text in self.texts.items() if at[0] in filled and at[1] < self.width
        }
        self.hidden_columns &= set(range(self.width))
        self.pictures = sorted(set(self.pictures))


class CellContent(NamedTuple):
    """What one cell holds."""

    text: str = ""
    whole: str = ""
    """With its struck parts, if it has any."""
    formula: str = ""
    """Only if the file stores no value for it."""
    is_error: bool = False
    is_date: bool = False
    is_picture: bool = False

    @property
    def is_blank(self) -> bool:
        return not (self.text or self.whole or self.formula or self.is_picture)


class SheetEntry(NamedTuple):
    name: str
    is_hidden: bool
    read: Callable[[], SheetCells]


class TextRun(NamedTuple):
    text: str
    is_struck: bool


def is_error(text: str) -> bool:
    """Whether it is a spreadsheet's error, such as `#REF!`."""
    return bool(_ERROR.fullmatch(text))


def stored_number(typed: str) -> float:
    """Raises `ValueError` for what no spreadsheet stores."""
    if not math.isfinite(value := float(typed)):
        raise ValueError(f"{typed} is not a number.")
    return value


def number_cell(text: str, value: float) -> Shown:
    # Spreadsheets keep 15 digits, so that 0.1 * 30 is 3.
    value = float(f"{value:.15g}")
    return Shown(text.strip(), int(value) if value.is_integer() else value)


def shifted(text: str, rise: int) -> str:
    """Raised (1) or lowered (-1) figures stay so: on the line, 10² would read 102."""
    return text.translate(_RAISED if rise > 0 else _LOWERED) if rise else text


def without_struck(runs: Iterable[TextRun]) -> str:
    """The gap that struck words leave is closed."""
    kept, follows_gap = "", False
    for text, is_struck in runs:
        if is_struck and text.strip():
            follows_gap = True
            continue
        if follows_gap and text:
            if not kept or kept.endswith((" ", "\xa0", "\n", "(", "[")):
                text = text.lstrip(" \xa0")
            if text.startswith(_CLOSING) and not re.match(r"[.,]\d", text):
                kept = kept.rstrip(" \xa0")
            if kept.endswith("\n"):
                text = text.removeprefix("\n")
            follows_gap = not text
        kept += text
    return kept.strip()
