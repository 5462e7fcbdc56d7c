"""Carries cell text through an SVG template unharmed, and finds the cell behind a printed text."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from html import unescape
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.diagnostics import Place
from generator.drawing.svg.text import LINE_BREAK
from generator.model.names import fold
from generator.model.piece import Piece
from generator.model.views import Cell, RowView
from generator.typeset.style import Span

# Unicode keeps U+FDD0 to U+FDEF for a program's own use; XML lets them pass.
_OPEN, _CLOSE, _STAND_IN = "\ufdd0", "\ufdd1", "\ufdd2"
_FENCED = re.compile(f"{_OPEN}([^{_OPEN}{_CLOSE}]*){_CLOSE}")
_NO_FENCES = str.maketrans("", "", _OPEN + _CLOSE)
_CONTROLS_AT = 0x10FF00
_HIDDEN = {code: _CONTROLS_AT + code for code in range(32) if code != ord("\t")}
_HIDDEN |= {0xFFFE: _CONTROLS_AT + 32, 0xFFFF: _CONTROLS_AT + 33}
_SHOWN = {hidden: code for code, hidden in _HIDDEN.items()}
_HIDDEN |= dict.fromkeys(b"\n\r\v", ord(LINE_BREAK))


def protected(text: str) -> str:
    """With its line breaks marked, what XML forbids hidden, and a fence around its stars."""
    if not text.isprintable():
        text = text.replace("\r\n", "\n").translate(_HIDDEN)
    return f"{_OPEN}{text}{_CLOSE}" if "*" in text else text


def unfence_attributes(root: Element, svg: str) -> None:
    if _OPEN in svg:
        for element in root.iter():
            for key, value in element.items():
                if _OPEN in value:
                    element.set(key, value.translate(_NO_FENCES))


def marked_up(text: str, parse: Callable[[str], Sequence[Span]]) -> Sequence[Span]:
    """Reads each cell's markup alone, so that a lone `*` in one never pairs with another's."""
    if not text.isascii():
        text = text.translate(_SHOWN)
    if _OPEN not in text:
        return parse(text)
    cells = iter(_FENCED.findall(text))
    spans = []
    for outer in parse(_FENCED.sub(_STAND_IN, text).translate(_NO_FENCES)):
        for index, part in enumerate(outer.text.split(_STAND_IN)):
            for span in parse(next(cells, "")) if index else ():
                bold, italic = span.bold or outer.bold, span.italic or outer.italic
                spans.append(span._replace(bold=bold, italic=italic))
            if part or outer.icon:
                spans.append(outer._replace(text=part))
    return spans


@lru_cache(maxsize=16)
def _letters(svg: str) -> str:
    """What stands between the tags, without white space."""
    return "".join(unescape(re.sub("<[^<>]*>", "", svg)).split())


def _is_within(cell: str, text: str) -> bool:
    """A very short cell must stand as a word, or a "3" would be blamed for "v3"."""
    if 0 < len(cell) < 3 and cell.isascii() and cell in text:
        return re.search(rf"(?<![^\W_]){re.escape(cell)}(?![^\W_])", text) is not None
    return bool(cell) and cell in text


class Source(NamedTuple):
    """Where a drawing came from, to tell a designer where to look."""

    file: str = ""
    """Empty for a computed drawing."""
    text: str = ""
    piece: Piece | None = None
    row: RowView | None = None
    printed: Sequence[Cell] = ()
    is_template: bool = False
    is_bundled: bool = False

    @property
    def name(self) -> str:
        return f'"{self.piece.name}"' if self.piece else "the drawing"

    def place(self, word: str = "") -> Place:
        """The first line of the file that holds `word`."""
        if not self.file:
            return self.piece.place if self.piece else Place()
        at = self.text.find(word) if word else -1
        return Place(self.file, self.text.count("\n", 0, at) + 1 if at >= 0 else None)

    def is_literal(self, text: str) -> bool:
        """Whether the text stands in the drawing itself, and is so the same on every piece."""
        is_cell = any(cell.strip() == text.strip() for cell in self.printed)
        return not is_cell and (text in self.text or "".join(text.split()) in _letters(self.text))

    def cell_in(self, text: str, holding: str = "") -> Place | None:
        """The place of the longest cell within `text` that has one of the letters `holding`."""
        if self.is_literal(text):
            return None
        whole = fold(text.translate(_SHOWN).translate(_NO_FENCES))
        found = [
            (cell, place)
            for cell, place in self._cells()
            if _is_within(fold(cell), whole) and (not holding or set(holding) & set(cell))
        ]
        return max(found, key=lambda pair: len(pair[0]))[1] if found else None

    def _cells(self) -> Iterator[tuple[str, Place]]:
        yield from ((cell, cell.place) for cell in self.printed)
        if self.row is not None:
            yield from ((self.row[column], self.row[column].place) for column in self.row)
        if self.piece:
            for column, text in self.piece.fields.items():
                yield text, self.piece.place._replace(column=column)
