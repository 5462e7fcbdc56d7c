"""Tables as typed. Cells are text, and columns are found in any letter case."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from generator.diagnostics import Finding, KitError, Place, error
from generator.model.names import fold
from generator.model.reads import note_read

TITLE_COLUMNS = (
    *("name", "title", "card name", "card title", "cardname", "card"),
    *("titel", "namn", "naam", "nom", "titre", "nombre", "título", "nome", "titolo", "nazwa"),
    *("название", "имя", "назва", "όνομα", "τίτλος", "tên", "שם"),
    *("名前", "カード名", "名称", "名稱", "이름"),
)
_PLAIN_SIGNS = str.maketrans("−０１２３４５６７８９", "-0123456789")
_NUMBER = re.compile(r"[+-]?(\d{1,15}([.,]\d*)?|[.,]\d+)", re.ASCII)
_YES_WORDS = ("yes", "ja", "oui", "sí", "sì", "si", "sim", "tak", "да")
_NO_WORDS = ("no", "nein", "non", "não", "nee", "nej", "nei", "nie", "нет")
_TRUE_WORDS = (
    *("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "sant", "SAND", "sann"),
    *("tosi", "prawda", "pravda", "igaz", "doğru", "истина", "істина"),
)
FALSE_WORDS = (
    *("false", "falsch", "faux", "falso", "onwaar", "falskt", "falsk", "usann", "epätosi"),
    *("fałsz", "nepravda", "hamis", "yanlış", "yanliş", "ложь", "хибність"),
)
"""FALSE, as the spreadsheet programs of several languages write it."""
_TRUTHS = dict.fromkeys(_TRUE_WORDS + _YES_WORDS, True) | dict.fromkeys(
    FALSE_WORDS + _NO_WORDS, False
)
_THOUSANDS_OR_DECIMALS = re.compile(r"[+−-]?[1-9]\d{0,2},\d{3}")


class Shown(str):
    """A cell as its sheet shows it, such as `5 VP`, with the number that the sheet stores."""

    stored: int | float | None

    def __new__(cls, text: str, stored: int | float | None = None) -> Self:
        shown = super().__new__(cls, text)
        shown.stored = stored
        return shown


def trimmed(text: str) -> str:
    """`strip` would make plain text of a `Shown`."""
    return text if len(inner := text.strip()) == len(text) else inner


def parse_truth(text: str) -> bool | None:
    """What TRUE, FALSE, yes or no says, in the usual languages; None for anything else."""
    # Only in capitals is "sand" a Danish TRUE.
    return _TRUTHS.get(text := text.strip(), _TRUTHS.get(text.lower()))


def parse_number(text: str) -> int | float | None:
    """The number in a cell, with a decimal point or comma; None if it holds anything else."""
    if isinstance(text, Shown) and text.stored is not None:
        return text.stored
    text = text.strip() if text.isascii() else text.strip().translate(_PLAIN_SIGNS)
    if not _NUMBER.fullmatch(text):
        return None
    value = float(text.replace(",", "."))
    return int(value) if value.is_integer() else value


def certain_number(text: str, place: Place) -> int | float | None:
    """As `parse_number`, but raises `KitError` for a `1,200` that only its text tells of."""
    is_stored = isinstance(text, Shown) and text.stored is not None
    if "," in text and not is_stored and _THOUSANDS_OR_DECIMALS.fullmatch(text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        message = f'"{text}" is used as a number, and may be {whole} or {parse_number(text)}.'
        hint = f"Write {whole} or {decimal}, here and in the column's other cells."
        raise KitError(error("ambiguous-number", message, place, hint))
    return parse_number(text)


@lru_cache(maxsize=4096)
def column_key(header: str) -> str:
    """`Hit Points`, `hit_points` and `hit-points` name the same column."""
    return fold(header.replace("_", " ").replace("-", " "))


@lru_cache(maxsize=64)
def _by_key(headers: tuple[str, ...]) -> dict[str, str]:
    return {column_key(header): header for header in reversed(headers)}


def unix_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


class Row(NamedTuple):
    file: str
    number: int
    """The row as a spreadsheet program shows it."""
    cells: Mapping[str, str]
    """Header as typed (trimmed) to cell text. Every column of the table is present."""

    def header(self, column: str) -> str | None:
        if column in self.cells:
            return column
        return _by_key(tuple(self.cells)).get(column_key(column))

    def get(self, column: str | None) -> str:
        """The cell, trimmed and with `\\n` for line ends; empty if there is no such column."""
        header = self.header(column) if column else None
        if header is None:
            return ""
        note_read("cells", (self.file, self.number, header))
        return unix_line_ends(trimmed(self.cells[header]))

    def place(self, column: str | None = None) -> Place:
        return Place(self.file, self.number, (self.header(column) or column) if column else "")


@dataclass(frozen=True)
class Table:
    file: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    header_row: int = 1
    hidden: frozenset[str] = frozenset()
    """The columns that its sheet hides."""
    unnamed: frozenset[str] = frozenset()
    """The columns that have no header, and are called by their letters."""
    faults: tuple[Finding, ...] = ()
    """An error for each cell that lacks its value. It matters only if the cell is used."""

    def column(self, *candidates: str) -> str | None:
        """The header, as typed, of the first candidate that the table has."""
        headers = _by_key(self.columns)
        return next((headers[key] for key in map(column_key, candidates) if key in headers), None)

    @property
    def is_folder(self) -> bool:
        """Its rows are the pictures in a folder."""
        return self.file.endswith("/")

    @property
    def place(self) -> Place:
        return Place(self.file, None if self.is_folder else self.header_row)
