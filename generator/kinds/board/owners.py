"""The colours of the owners of a board's spaces, taken from wherever the kit has stated them."""

from collections.abc import Iterator, Mapping

from generator.diagnostics import Finding, error
from generator.kinds.appearance import COLOUR, Cells
from generator.kinds.board.board_map import Owner
from generator.kinds.board.keys import Board
from generator.kinds.board.route_art import softened
from generator.model.colour import colour_in
from generator.model.columns import unknown_column
from generator.model.grid import BLANKS
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.reads import note_read
from generator.model.table import TITLE_COLUMNS, Row

NOBODY = (*BLANKS, "neutral", "nobody")
_BELONGS_TO = ("owner", "player", "side", "faction")


def space_owners(
    kit: Kit, spec: Board, rows: Mapping[str, Row], findings: list[Finding]
) -> dict[str, Owner]:
    """By space. Empty unless the board asks for their colours."""
    if not spec.owner_colours:
        return {}
    table, column = kit.tables[spec.table], spec.owner_column or "owner"
    if not spec.owner_column and table.column(column) is None:
        findings.append(unknown_column(table, column, spec.place("owner_colours")))
    first_rows = {fold(row.get(column)): row for row in reversed(list(rows.values()))}
    owners = {}
    for pattern, key in enumerate(sorted(first_rows.keys() - NOBODY)):
        name = " ".join(first_rows[key].get(column).split())
        if colour := next(filter(None, _stated_colours(kit, spec, name)), None):
            owners[key] = Owner(name, softened(colour), pattern)
        else:
            message = f'The board is to show the colour of "{name}", but nothing states it.'
            hint = (
                f'Check the spelling. Give a piece named "{name}" a colour in its table, or list '
                f'the colours: owner_colours = {{ "{name}" = "dark red", … }}.'
            )
            findings.append(error("no-owner-colour", message, first_rows[key].place(column), hint))
    keys = {space: fold(row.get(column)) for space, row in rows.items()}
    return {space: owners[key] for space, key in keys.items() if key in owners}


def _stated_colours(kit: Kit, spec: Board, owner: str) -> Iterator[str | None]:
    """The surest first."""
    if isinstance(spec.owner_colours, Mapping):
        yield from (c for name, c in spec.owner_colours.items() if fold(name) == fold(owner))
    tables = {n: t for n, t in kit.tables.items() if t.column(*COLOUR) and n not in kit.map_tables}
    note_read("tables", *tables)
    for headers in (TITLE_COLUMNS, _BELONGS_TO):
        for table in tables.values():
            column = table.column(*headers)
            # Looking through the rows makes no part of the board of them, so `get` is not used.
            for row in table.rows if column else ():
                if fold(row.cells[column or ""]) == fold(owner):
                    yield Cells((row,)).colour("", [])  # Its own piece reports a bad one.
    yield colour_in(owner)
