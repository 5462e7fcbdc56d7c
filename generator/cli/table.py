"""`pnp table`: how a file is read."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.console import visible
from generator.cli.options import Format, OutputFormat
from generator.cli.report import print_json, show_findings, show_lines
from generator.diagnostics import Finding, Place, counted

if TYPE_CHECKING:
    from generator.model.table import Table

_WIDEST_GRID = 110


def table(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A CSV, TSV, XLSX or ODS file.")],
    sheet: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sheet of a workbook.")
    ] = None,
    output_format: Format = OutputFormat.TEXT,
) -> None:
    """Show how a table is read."""
    from generator.load.files import folder_and_name
    from generator.load.tables import read_table

    findings: list[Finding] = []
    folder, name = folder_and_name(file)
    read = read_table(folder, name, Place(name), findings, sheet)
    if output_format is OutputFormat.JSON:
        print_json([dict(row.cells) for row in read.rows])
    else:
        size = f"{counted(len(read.rows), 'row')} and {counted(len(read.columns), 'column')}"
        show_lines([*_lines(read), "", f"{name} has {size}.", ""])
    show_findings(findings)


def _lines(read: "Table") -> list[str]:
    """A grid if it is narrow enough, and else a block for each row. Nothing is cut short."""
    from rich.cells import cell_len

    typed = [[str(row.number), *map(row.get, read.columns)] for row in read.rows]
    header, *rows = (list(map(visible, cells)) for cells in (["row", *read.columns], *typed))
    widths = [max(map(cell_len, column)) for column in zip(header, *rows, strict=True)]

    def aligned(cells: Sequence[str], to: Sequence[int]) -> str:
        pairs = zip(cells, to, strict=True)
        return "  ".join(cell + " " * (width - cell_len(cell)) for cell, width in pairs).rstrip()

    if sum(widths) + 2 * len(widths) <= _WIDEST_GRID or not rows:
        return [aligned(cells, widths) for cells in (header, ["-" * w for w in widths], *rows)]
    label_width, lines = max(map(cell_len, header)), []
    for number, *cells in rows:
        filled = [pair for pair in zip(header[1:], cells, strict=True) if pair[1]]
        lines += [f"row {number}", *(f"  {aligned(pair, (label_width, 0))}" for pair in filled)]
    return lines
