"""Finds the tables in a grid: below titles, one under another, or side by side."""

from generator.diagnostics import Finding
from generator.load.tables.first_header import first_header
from generator.load.tables.grid import Block, Grid
from generator.load.tables.reading import Reading
from generator.load.tables.side_by_side import side_by_side
from generator.load.tables.stacked import stacked
from generator.load.tables.subheaders import with_subheaders


def blocks_of(grid: Grid, reading: Reading, findings: list[Finding]) -> list[Block]:
    """In reading order. The grid has a record."""
    if grid.is_structured:
        return [Block(grid.records[0], grid.records[1:])]
    blocks = []
    for span, records in side_by_side(grid, reading, findings):
        part = grid._replace(records=records)
        start, title = first_header(part, reading, findings)
        found = stacked(part, start, title, reading, findings)
        blocks += [with_subheaders(block)._replace(span=span) for block in found]
    return blocks
