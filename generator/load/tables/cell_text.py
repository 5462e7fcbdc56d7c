"""What the XLSX and ODS readers agree on about a cell's text."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

from generator.model.table import Shown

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


class Run(NamedTuple):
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


def without_struck(runs: Iterable[Run]) -> str:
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
