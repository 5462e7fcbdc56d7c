"""Which cells, facts and settings a print shows. Whatever has no proof here is `Unprinted`.

A cell needs two things. A template must have read it, since the answer to a quiz card also stands
among its choices. And its words must be on the face, since a template may only test it.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import product
from pathlib import PurePosixPath

from generator.diagnostics import Place
from generator.drawing.icons import all_icons
from generator.export.unprinted import ROW_NAME, Value, kept_back
from generator.model.colour import colour_in
from generator.model.columns import ColumnUse, count_column, hidden_columns, on_both_sides
from generator.model.components import Component, RowComponent, TableComponent
from generator.model.face import Face, Text
from generator.model.headers import USUAL_NAMES
from generator.model.kit import RULE_SECTIONS, Kit
from generator.model.names import fold
from generator.model.page import Page
from generator.model.piece import DrawnComponent, Piece, Templated
from generator.model.reads import Reads
from generator.model.table import TITLE_COLUMNS, Row, column_key, parse_number, unix_line_ends
from generator.model.views import Cell
from generator.typeset.markup import BRACES, fact_text
from generator.words import all_words

_WORD = re.compile(r"[^\W_]+")
_TRUTH_VALUES = ("yes", "no", "y", "n", "true", "false", "x")
_LOOK_ROLES = ("colour", "icon", "template")
_LOOK_HEADERS = {
    column_key(header) for role in _LOOK_ROLES for header in on_both_sides(USUAL_NAMES[role])
}
# A colour, a size, a keyword or a file of the kit; no sentence, expression or full path.
_KEYWORD = re.compile(r"[\w#][\w#./-]*")
_OF_A_LOOK = re.compile(r"(theme|fonts|icons|keywords|print|components)\.(?!.*\.(supplied|where)$)")

_RowKey = tuple[str, str, int | None]


class Printed:
    def __init__(
        self,
        kit: Kit,
        components: Sequence[DrawnComponent],
        pages: Sequence[Page],
        sources: Iterable[str],
        uses: Mapping[str, ColumnUse],
    ) -> None:
        """`sources` are the files of the kit that were used."""
        self._kit, self._sources = kit, sources
        self._rows: dict[_RowKey, list[Row]] = defaultdict(list)
        for table in kit.tables.values():
            for row in table.rows:
                self._rows[_row_key(row.place())].append(row)
        self._cells: dict[_RowKey, set[tuple[str, str]]] = defaultdict(set)
        self._facts: set[str] = set()
        self._values: set[object] = set()
        self._letters = [_letters([kit.title, *(each.component.heading for each in components)])]
        placed = (placement for page in pages for placement in page.placements)
        backed = {each.piece.id for each in placed if each.piece and each.side == "back"}
        for drawn in components:
            use = uses.get(drawn.component.key, ColumnUse())
            count = self._count_column(drawn.component)
            side = partial(self._side, drawn.component, self._hidden(drawn.component))
            for art in drawn.artworks:
                letters = side(art.piece, art.fronts, art.front_reads)
                self._without_template(drawn.component, use, art.piece, letters)
                if art.back and art.piece.id in backed:
                    side(art.piece, [art.back], art.back_reads)
                self._name_and_count(art.piece, count)

    def cell(self, row: Row, column: str) -> Value:
        text = row.get(column)
        return text if self._has(row, column, text) else kept_back(column, text)

    def row_name(self, row: Row, column: str | None) -> Value:
        name = " ".join(row.get(column).split())
        return name if self._has(row, column or "", row.get(column)) else kept_back(ROW_NAME, name)

    def fields(self, piece: Piece) -> dict[str, Value]:
        rows = piece.rows
        return {
            column: text
            if any(self._has(row, column, unix_line_ends(text.strip())) for row in rows)
            else kept_back(column, text)
            for column, text in piece.fields.items()
            if text
        }

    def fact(self, name: str, value: object) -> Value:
        """Numbers and truth values are the rules of the game, printed or not."""
        text = fact_text(value)
        if not any(isinstance(part, str) for part in _parts(value)):
            return text
        is_read = name in self._facts and value in self._values
        return text if is_read and _stands_in(text, self._all_letters) else kept_back(name, text)

    def setting(self, key: str, value: object) -> Value:
        facts, is_a_rule = self._kit.settings.facts, key.partition(".")[0] in RULE_SECTIONS

        def is_shown(part: object) -> bool:
            if not isinstance(part, str) or (_OF_A_LOOK.match(key) and _KEYWORD.fullmatch(part)):
                return True
            is_a_sum = all(w.isdigit() or w in facts for w in re.findall(r"\w+", part))
            return (is_a_rule and is_a_sum) or _letters([part]) in self._all_letters

        text = fact_text(value)
        is_open = key == "language" or (key.startswith("theme.") and key.endswith("_font"))
        return text if is_open or all(map(is_shown, _parts(value))) else kept_back(key, text)

    def may_quote(self, text: str) -> bool:
        """Whether it tells nothing but numbers, pnp-kit's own words and words that are on paper."""
        own = set(_words(all_words()))
        return all(w.isdigit() or w in own or w in self._all_letters for w in _words(text))

    def _has(self, row: Row, column: str, text: str) -> bool:
        return (column, text) in self._cells.get(_row_key(row.place()), ())

    def _add(self, row: Row, column: str) -> None:
        self._cells[_row_key(row.place())].add((column, row.get(column)))

    def _side(
        self,
        component: Component,
        hidden: frozenset[str],
        piece: Piece,
        faces: Sequence[Face],
        reads: Reads,
    ) -> str:
        """Returns the letters on it."""
        layers = (layer for face in faces for layer in face.layers if isinstance(layer, Text))
        letters = _letters(run.text for layer in layers for run in layer.runs)
        self._letters.append(letters)
        if reads.facts:
            self._facts |= reads.facts
            self._values |= {value for value in reads.values if _is_plain(value)}
        own = piece.rows
        once = {id(read): read for read in reads.values if isinstance(read, Cell)}.values()
        cells = {(_row_key(cell.place), cell.place.column, str(cell)) for cell in once}
        for key, stated, read in cells:
            for row in self._rows.get(key, ()):
                column = stated or next((c for c in row.cells if row.get(c) == read), "")
                text = row.get(column)
                is_open = row in own and column not in hidden
                if _stands_in(text, letters) or (is_open and self._is_code(text)):
                    self._add(row, column)
        for row in own:
            for column in _look_columns(component, row, piece, reads.values):
                self._add(row, column)
        return letters

    def _hidden(self, component: Component) -> frozenset[str]:
        """A template may test these, but only their very words on a face make them readable."""
        if not isinstance(component, RowComponent):
            return frozenset()
        return hidden_columns(self._kit.tables[component.table], component)

    def _without_template(
        self, component: Component, use: ColumnUse, piece: Piece, letters: str
    ) -> None:
        if not isinstance(component, TableComponent) or not (use.drawn or use.in_manifest):
            return
        if links := self._kit.tables.get(component.links_table):
            for row, column in product(
                links.rows, filter(None, map(links.column, use.in_manifest))
            ):
                self._add(row, column)
        table = self._kit.tables[component.table]
        columns = {*filter(None, map(table.column, use.drawn))} - hidden_columns(table, component)
        for row in piece.rows[:1] or table.rows:
            for column in filter(None, map(table.column, use.in_manifest)):
                self._add(row, column)
            for column in columns:
                is_code = column_key(column) in use.drawn_codes and self._is_code(row.get(column))
                if is_code or _stands_in(row.get(column), letters):
                    self._add(row, column)

    def _count_column(self, component: Component) -> str | None:
        if not isinstance(component, RowComponent):
            return None
        return count_column(self._kit.tables[component.table], component, [])

    def _name_and_count(self, piece: Piece, count: str | None) -> None:
        """What a piece's entry tells in any case: its name and its copies."""
        rows = piece.rows
        for row in rows:
            # A repeated counter is named after both of its rows.
            names = (piece.name, *(each.get("name") for each in rows if len(rows) > 1))
            first = filter(None, map(row.header, TITLE_COLUMNS[:2]))
            for column in (*first, *row.cells):
                if (text := " ".join(row.get(column).split())) in names and text in piece.name:
                    self._add(row, column)
                    break
        if rows and count and self._is_code(rows[0].get(count)):
            self._add(rows[0], count)

    def _is_code(self, text: str) -> bool:
        """Whether it can shape a face without being spelt out: as pips, a tint or a picture."""
        name = _icon_name(fold(text).replace("\\", "/")).partition(".svg#")[0]
        return parse_number(text) is not None or name in self._codes or bool(colour_in(text))

    @cached_property
    def _codes(self) -> set[str]:
        files = (PurePosixPath(source) for source in self._sources)
        spellings = (str(n) for f in files for n in (f, f.with_suffix(""), f.name, f.stem))
        names = (*self._kit.settings.icons, *self._kit.settings.facts)
        return set(map(fold, (*_TRUTH_VALUES, *spellings, *all_icons(), *names)))

    @cached_property
    def _all_letters(self) -> str:
        return " ".join(self._letters)


def _look_columns(
    component: Component, row: Row, piece: Piece, reads: Sequence[object]
) -> Iterator[str]:
    """Templates get a row's colour and icon in another spelling, which has lost its cell."""
    named = {column_key(getattr(component, f"{role}_column", "")) for role in _LOOK_ROLES}
    columns = [c for c in row.cells if column_key(c) in _LOOK_HEADERS or column_key(c) in named]
    if columns:
        templates = {d.template for d in (piece.front, piece.back) if isinstance(d, Templated)}
        used = {fold(read) for read in reads if type(read) is str}
        for column in columns:
            text = row.get(column)
            is_template = text in templates and _KEYWORD.fullmatch(text)
            if is_template or used & {colour_in(text), fold(f"icon:{_icon_name(text)}")}:
                yield column


def _icon_name(text: str) -> str:
    return text.removeprefix("icon:").strip("{}")


def _is_plain(value: object) -> bool:
    """As a fact is, and a cell is not."""
    return all(type(part) in (str, int, float, bool) for part in _parts(value))


def _row_key(place: Place) -> _RowKey:
    return place.file, place.sheet, place.line


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def _letters(texts: Iterable[str]) -> str:
    """Without spaces and signs, so that a word is found wherever its line was broken."""
    return "".join(_words("".join(texts)))


def _stands_in(text: str, letters: str) -> bool:
    words = _words(BRACES.sub(" ", text) if "{" in text else text)
    return "".join(words) in letters or all(word in letters for word in words)


def _parts(value: object) -> list[object]:
    if isinstance(value, tuple | list):
        return [part for inner in value for part in _parts(inner)]
    return [value]
