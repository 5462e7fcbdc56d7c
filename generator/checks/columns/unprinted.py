"""Finds unused columns that a component does not print, and rows that print alike for that."""

import re
from collections.abc import Container, Iterator

from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding, Place, error, note, quoted, warning
from generator.model.columns import REMARKS, hidden_columns, name_and_count_columns
from generator.model.components import Component, RowComponent, TableComponent
from generator.model.face import Face
from generator.model.headers import header_role, header_words, is_remarks
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.piece import DrawnComponent, Piece
from generator.model.table import Table, column_key, parse_number, parse_truth
from generator.templating.outline import outline

_IDS = ("id", "no", "nr", "number", "#", "index", "row", "order", "sort")
_CREDITS = ("designer", "author", "artist", "illustrator", "date", "status")
_LOOKS = ("image", "icon", "colour", "template", "back", "write_in", "title")
"""Two ways to write one of these are no difference in play."""
_OF_AN_EDITOR = re.compile(r'xmlns:(svg|serif)=|Adobe Illustrator|fill="none" xmlns=')


def unprinted_columns(
    usage: Usage, spec: TableComponent, misspelt: Container[str]
) -> Iterator[Finding]:
    """A designer's own template leaves out what they choose. A bundled one must not choose."""
    yield from _nothing_bound(usage, spec)
    yield from _of_own_template(usage, spec, misspelt)
    for name, columns, remedy in usage.uses[spec.key].left_out:
        table = usage.kit.tables[name]
        columns = [c for c in columns if c not in misspelt and c not in hidden_columns(table, spec)]
        unread = _unread(usage, spec, name, columns)
        if all(_is_one_word(table, column) for column in unread):
            message = f"Not printed, as it is the same in every row: {quoted(unread)}."
            yield from [note("columns-not-shown", message, table.place)] if unread else []
        else:
            message = f"{quoted(unread)} would not be printed, but may matter in play."
            hide = spec.setting("hide", [*spec.hide, *unread])
            hint = f"{remedy(unread)}\nTo leave it off: {hide}."
            yield error("columns-not-shown", message, table.place, hint)


def _is_one_word(table: Table, column: str) -> bool:
    """Such a column only says what the table is."""
    first, *others = (row.get(column) for row in table.rows)
    return bool(others) and set(others) == {first} and not any(map(str.isdigit, first))


def _nothing_bound(usage: Usage, spec: TableComponent) -> Iterator[Finding]:
    """An editor may have saved the picture without its objects' names."""
    file = spec.template if isinstance(spec, RowComponent) else ""
    plain = outline(usage.kit.root, file) if file and not usage.words_of(spec.key) else None
    if plain and _OF_AN_EDITOR.search(plain.source) and usage.kit.tables[spec.table].rows[1:]:
        message = "Nothing in this template is bound to a column, so it is the same for every row."
        hint = (
            'Give an object a name such as "text: name". To keep names, save as Inkscape SVG and '
            'not as Plain SVG; in Figma, tick "Include id attribute".'
        )
        yield warning("nothing-bound", message, Place(file), hint)


def _of_own_template(usage: Usage, spec: TableComponent, misspelt: Container[str]) -> list[Finding]:
    reached_by = usage.uses[spec.key].template_names
    if not reached_by or not (words := usage.words_of(spec.key)):
        return []
    others = [c for c, names in reached_by.items() if c not in misspelt and words.isdisjoint(names)]
    unread = _unread(usage, spec, spec.table, others)
    if not unread:
        return []
    message = f"These columns are not printed: {quoted(unread)}."
    example = f'{{{{ row["{unread[0]}"] }}}} or an object named "text: {unread[0]}"'
    hint = f'Use them in {spec.templates[0]}, as in {example}, or list them under "hide".'
    return [note("columns-not-shown", message, usage.kit.tables[spec.table].place, hint)]


def _unread(usage: Usage, spec: Component, table: str, columns: list[str]) -> list[str]:
    """Less those that another component prints."""
    tables = usage.kit.tables
    for other in usage.readers(table) if columns else ():
        use = usage.uses[other.key]
        if other is not spec and use.prints_all:
            return []
        for name, left_out, _ in use.left_out if other is not spec else ():
            if tables[name] == tables[table]:
                columns = [column for column in columns if column in left_out]
    return usage.unused(table, columns)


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
        if twin is piece:
            continue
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
