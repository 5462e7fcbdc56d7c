"""Reads a header that takes two rows."""

from generator.load.tables.grid import Block, Record, column_cells
from generator.load.tables.header import (
    evidence,
)

_ROWS_COMPARED = 30


def with_subheaders(block: Block) -> Block:
    """A header may take two rows: `Cost` over `Wood` and `Stone`, with `Name` over a blank."""
    if len(block.body) < 2 or not block.header.filled:
        return block
    header, (second, *body) = block.header, block.body
    gaps = [index for index in second.filled if not header.cell(index)]
    columns = column_cells(body[:_ROWS_COMPARED])
    is_under_a_gap = bool(gaps) and all(index in columns for index in gaps)
    has_blank = not second.cell(min(header.filled))
    if not (is_under_a_gap and has_blank and not evidence(block.body, 0).against):
        return block
    width = max(len(header.cells), len(second.cells))
    cells = [second.cell(index) or header.cell(index) for index in range(width)]
    return block._replace(header=with_groups(header._replace(cells=cells), header), body=body)


def with_groups(header: Record, groups: Record) -> Record:
    """`Gold` under both `Cost` and `Gain` is `Cost Gold` and `Gain Gold`."""
    cells, group = [], ""
    for index, cell in enumerate(header.cells):
        group = groups.cell(index) or group
        is_repeated = cell and group and header.cells.count(cell) > 1 and len(groups.filled) > 1
        cells.append(f"{group} {cell}" if is_repeated else cell)
    return header._replace(cells=cells)
