"""Finds rows that differ in play, but whose pieces nobody could tell apart."""

from collections.abc import Iterator

from generator.diagnostics import Finding, error, quoted
from generator.model.columns import REMARKS, hidden_columns, name_and_count_columns
from generator.model.components import RowComponent
from generator.model.face import Face
from generator.model.headers import header_role, header_words, is_remarks
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.piece import DrawnComponent, Piece
from generator.model.table import Table, column_key, parse_number, parse_truth

_IDS = ("id", "no", "nr", "number", "#", "index", "row", "order", "sort")
_CREDITS = ("designer", "author", "artist", "illustrator", "date", "status")
_LOOKS = ("image", "icon", "colour", "template", "back", "write_in", "title")
"""Two ways to write one of these are no difference in play."""


def look_alikes(kit: Kit, drawn: DrawnComponent) -> Iterator[Finding]:
    """One error for the component, about the first such pair."""
    spec = drawn.component
    if not isinstance(spec, RowComponent):
        return
    tables = [kit.tables[name] for name in spec.row_tables]
    idle = {*name_and_count_columns(tables[0], spec, [])}
    # That a sheet hides a column does not say that its figures make no difference.
    idle |= {
        c for table in tables for c in hidden_columns(table, spec) if not _are_figures(table, c)
    }
    idle |= {column for table in tables for column in map(table.column, spec.hide)}
    columns = [
        column
        for table in tables
        for column in table.columns
        if not (column in idle or is_remarks(column) or column_key(column) in (*REMARKS, *_CREDITS))
        if header_role(column) not in _LOOKS
    ]
    seen: dict[tuple[tuple[Face, ...], Face | None], Piece] = {}
    for piece, fronts, back, *_ in drawn.artworks if columns else ():
        twin = seen.setdefault((fronts, back), piece)
        if differing := [c for c in columns if _value(piece, c) != _value(twin, c)]:
            message = (
                f'"{piece.name}" prints just like "{twin.name}" in row {twin.place.line}, '
                f"though they differ in {quoted(differing)}."
            )
            hide = spec.setting("hide", [*spec.hide, *differing])
            hint = f"Print what tells them apart.\nIf they are meant to look alike, say so: {hide}."
            yield error("rows-print-alike", message, piece.place, hint, piece.id)
            return


def _are_figures(table: Table, column: str) -> bool:
    is_id = header_words(column)[-1:] in [(word,) for word in _IDS]
    return not is_id and all(parse_number(row.get(column) or "0") is not None for row in table.rows)


def _value(piece: Piece, column: str) -> object:
    cell = piece.fields.get(column, "")
    meanings = (parse_number(cell), parse_truth(cell), fold(cell))
    return next(meaning for meaning in meanings if meaning is not None)
