"""Reads the lines that start with `:::`."""

import re

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.kinds.sheet.blocks import (
    Block,
    Break,
    Columns,
    Group,
    Prose,
    Spacer,
    TableOptions,
    Width,
    WriteIn,
)
from generator.kinds.sheet.keys import MAX_COLUMNS, SMALLEST_TYPE
from generator.model.settings import between, millimetres
from generator.model.table import parse_number
from generator.typeset.style import Span
from generator.words import entry_for, say

MAX_WRITE_IN_LINES = 200
LONGEST = 250
"""Millimetres of a space or a row."""

_GROUPS = {"small": "small", "centre": "centre", "center": "centre", "keep": "keep"}
_CALL_OUT = re.compile(r"(note|tip|info|important|warning|caution|danger|details)\b[ \[]*(.*?)\]?")
_WORDS = ("page", "column", "columns", "lines", "space", "table", *_GROUPS)
_OPTIONS = ("form", "plain", "compact", "wide", "height", "widths", "size")


def read_layout_line(text: str, place: Place) -> Block | TableOptions:
    """A `Group` comes back without what follows the line. Raises `KitError`."""
    if call_out := _CALL_OUT.fullmatch(text):
        title = Span(
            call_out[2] or say(entry_for("alert", call_out[1]), kind=call_out[1]),
            bold=True,
            place=place,
        )
        return Group("quote", (Prose((title,)),))
    word, _, rest = " ".join(text.lower().split()).partition(" ")
    try:
        return _read(word, rest)
    except ValueError as remedy:
        message = f'"::: {text}" is not understood.'
        raise KitError(error("bad-layout-line", message, place, str(remedy))) from None


def _read(word: str, rest: str) -> Block | TableOptions:
    if word == "table":
        return _table_options(rest)
    if word == "columns":
        return Columns(_whole(rest or "2", MAX_COLUMNS))
    if (word, rest) == ("lines", "fill"):
        return WriteIn(1, fills=True)
    if word == "lines":
        return WriteIn(_whole(rest or "1", MAX_WRITE_IN_LINES))
    if word == "space":
        return Spacer(between(0, LONGEST)(millimetres(rest or 5)))
    if word not in _WORDS:
        raise ValueError(did_you_mean(word, _WORDS, f"Use one of: {', '.join(_WORDS)}."))
    if rest:
        raise ValueError(f'Write "::: {word}" on a line of its own.')
    if word in _GROUPS:
        return Group(_GROUPS[word], ())
    return Break("page" if word == "page" else "column")


def _whole(text: str, most: int) -> int:
    if not (text.isdecimal() and len(text) < 6 and 1 <= int(text) <= most):
        raise ValueError(f"Give a whole number from 1 to {most}.")
    return int(text)


def _table_options(text: str) -> TableOptions:
    options = TableOptions()
    for option in text.replace(", ", ",").replace(" = ", "=").split():
        key, _, value = option.partition("=")
        if option in ("form", "plain"):
            options = options._replace(form=option == "form")
        elif option == "compact":
            options = options._replace(compact=True)
        elif option == "wide":
            options = options._replace(wide=True)
        elif key == "height":
            options = options._replace(height=between(0, LONGEST)(millimetres(value)))
        elif key == "size":
            options = options._replace(size=between(SMALLEST_TYPE, 24)(parse_number(value) or 0))
        elif key == "widths":
            options = options._replace(widths=tuple(map(_width, value.split(","))))
        else:
            listed = f"A table's options are: {', '.join(_OPTIONS)}."
            raise ValueError(did_you_mean(option, _OPTIONS, listed))
    return options


def _width(text: str) -> Width:
    if text == "auto":
        return Width()
    if text.endswith("*"):
        return Width(share=between(0.1, 100)(parse_number(text[:-1] or "1") or 0))
    return Width(between(2, 1000)(millimetres(text)))
