"""Makes a `GridTable` of each table that a board draws as hexes or squares."""

from dataclasses import fields, replace
from pathlib import PurePath

from generator.diagnostics import Finding, error, note, quoted, suggesting
from generator.model.cells import MOST_LINES, CellShape, GridCell, Lattice, Numbering
from generator.model.coordinates import PAIR, Axes, axes_of, coordinates, fills_a_grid, renumbering
from generator.model.grid import FEATURES, GridTable, MapComponent, cell_column
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.neighbours import NEIGHBOUR_COLUMNS, list_column
from generator.model.table import Row, Table

_SHAPES: tuple[CellShape, ...] = ("hex", "square")


def with_grids(kit: Kit) -> Kit:
    """A grid without a table gets an empty one, so that later stages need no second case."""
    tables, components = dict(kit.tables), dict(kit.settings.components)
    findings: list[Finding] = []
    for board in kit.components(MapComponent):
        is_asked_for = bool(board.grid) or board.style in _SHAPES
        if not board.table and is_asked_for:
            components[board.key] = board = replace(board, table=f"{board.key} (grid)")
            tables[board.table] = Table(board.table, (board.style or "hex",), (), header_row=0)
        table = tables.get(board.table)
        if table and (axes := _axes(table, board, is_asked_for)):
            style = board.style or axes.shape or _shape_named(table, board)
            if style is None:
                findings.append(_which_shape(table, axes))
                del components[board.key]
                continue
            is_asked_for, board = True, replace(board, style=style)
            components[board.key], table = board, _numbered(table, axes, board, findings)
        if problem := _problem(board, table, is_asked_for):
            is_misspelt = not table and any(f.hint == suggesting("table") for f in kit.findings)
            findings += [] if is_misspelt or (not table and board.states("table")) else [problem]
            del components[board.key]
        elif table and (is_asked_for or _has_cells(table, board)):
            tables[board.table] = _as_grid(table, board)
    settings = replace(kit.settings, components=components)
    return replace(kit, settings=settings, tables=tables, findings=(*kit.findings, *findings))


def _axes(table: Table, board: MapComponent, is_asked_for: bool) -> Axes | None:
    """The two columns that stand for a column of cell numbers."""
    if cell_column(table) or not (axes := axes_of(table.columns)):
        return None
    is_other_map = board.style or board.links_table or list_column(table)
    is_grid = is_asked_for or (not is_other_map and (axes.shape or fills_a_grid(table)))
    return axes if is_grid else None


def _shape_named(table: Table, board: MapComponent) -> CellShape | None:
    if board.states("tops") or board.states("stagger") or board.grid:
        return "hex"
    named = [shape for shape in _SHAPES if shape in fold(PurePath(table.file).name)]
    return named[0] if len(named) == 1 else None


def _which_shape(table: Table, axes: Axes) -> Finding:
    message = f"{quoted(axes[:2])} place the cells of a grid, which may be of hexes or of squares."
    hint = (
        f'Change the header "{axes.across}" to "hex {axes.across}" or "square {axes.across}", '
        'or set "style" in a kit.\nFor a card from each row, use --as cards.'
    )
    return error("missing-column", message, table.place, hint)


def _numbered(table: Table, axes: Axes, board: MapComponent, findings: list[Finding]) -> Table:
    """With a column of cell numbers. The grid reports those that are none."""
    typed = coordinates(table, axes)
    known = list(filter(None, typed))
    renumbered = renumbering(known, axes, Lattice("hex", board.tops, board.stagger))
    lines = list(filter(None, (table.column(*headers) for headers in FEATURES.values())))

    numbering: Numbering = "0101" if board.style == "hex" else "1,1"
    if any(row.cells[axes.across].strip().isalpha() for row in table.rows[:1]):
        numbering = "A1"

    def number(cell: GridCell) -> str:
        new = renumbered(cell)
        return new.number(numbering if 0 <= min(new) <= max(new) <= MOST_LINES else "1,1")

    def cells(row: Row, cell: GridCell | None) -> dict[str, str]:
        own = number(cell) if cell else " and ".join(row.cells[c] or "nothing" for c in axes[:2])
        listed = {
            column: PAIR.sub(lambda m: number(GridCell(int(m[1]), int(m[2]))), row.cells[column])
            for column in lines
        }
        return {**row.cells, **listed, axes.joined: own}

    if moved := next((cell for cell in known if renumbered(cell) != cell), None):
        read = f"Took {quoted(axes[:2])} as axial coordinates. " if axes.is_axial else ""
        message = f"{read}The cells are numbered anew: {moved.number('1,1')} is {number(moved)}."
        hint = 'To keep your own numbers, count a "column" and a "row" from 1.'
        findings.append(note("columns-taken", message, table.place, hint))
    rows = (r._replace(cells=cells(r, cell)) for r, cell in zip(table.rows, typed, strict=True))
    return replace(table, columns=(*table.columns, axes.joined), rows=tuple(rows))


def _has_cells(table: Table, board: MapComponent) -> bool:
    return bool(cell_column(table)) and not (board.style or table.column(*NEIGHBOUR_COLUMNS))


def _problem(board: MapComponent, table: Table | None, is_grid: bool) -> Finding | None:
    if table is None:
        hint = 'Add a line "table = …" there. For blank hexes, grid = [20, 15] will do.'
        return error("missing-key", f'[components.{board.key}] needs "table".', board.place(), hint)
    if board.grid and board.style not in (None, *_SHAPES):
        message, hint = f'A grid cannot have the style "{board.style}".', 'Use "hex" or "square".'
        return error("bad-value", message, board.place("style"), hint)
    if is_grid and not cell_column(table):
        word = board.style or "hex"
        message = f'{table.file} is a grid, but has no column "{word}".'
        hint = f'Head the column of numbers "{word}". Column 3, row 2 is 0302, C2 or 3,2.'
        return error("missing-column", message, table.place, hint)
    if isinstance(table, GridTable):
        for key in ("style", "grid", "tops", "stagger", "diagonals", "impassable"):
            if getattr(board, key) != getattr(table.keys, key):
                message = f'Two boards draw {table.file}, and differ in "{key}".'
                hint = f"Write the same under [components.{table.keys.key}], or copy the table."
                return error("bad-value", message, board.place(key), hint)
    return None


def _as_grid(table: Table, board: MapComponent) -> GridTable:
    """With each number as it prints: then 302 for 0302 is no edit, and a template finds it."""
    typed = GridTable(**{f.name: getattr(table, f.name) for f in fields(Table)}, keys=board)
    grid, column = typed.grid, typed.cell_column
    numbers = {row.number: cell.number(grid.numbering) for cell, row in grid.listed.items()}
    rows = (
        row._replace(cells={**row.cells, column: numbers.get(row.number, row.cells[column])})
        for row in table.rows
    )
    return replace(typed, rows=tuple(rows))
