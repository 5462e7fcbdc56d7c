"""`pnp table`: how a file is read."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.bare_options import Bare, with_reading_options
from generator.cli.options import Format, OutputFormat
from generator.cli.report import print_json, show_findings, show_lines, visible
from generator.diagnostics import Finding, Place, counted, quoted, stops_build

if TYPE_CHECKING:
    from generator.model.table import Table

_WIDEST_GRID = 110


@with_reading_options
def table(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="A CSV, TSV, XLSX, ODS, JSON or YAML file.")
    ],
    output_format: Format = OutputFormat.TEXT,
    *,
    bare: Bare,
) -> None:
    """Show how a table is read."""
    from generator.checks.columns.lacking_values import once_for_each_column
    from generator.kinds.bare import bare_reading, tables_of_pieces
    from generator.load.files import folder_and_name
    from generator.load.tables import read_tables
    from generator.model.kit import BareOptions

    findings: list[Finding] = []
    (folder, name), options = folder_and_name(file), BareOptions(kind="cards", **bare)
    found = read_tables(folder, bare_reading(name, options), Place(name), findings)
    tables = [one.table for one in tables_of_pieces(found, options, findings)]
    if output_format is OutputFormat.JSON:
        print_json([dict(row.cells) for read in tables for row in read.rows])
    for read in tables:
        # Such a cell is read as it is, and stops only a build that uses it.
        findings += (f._replace(severity="warning") for f in once_for_each_column(read.faults))
        if output_format is OutputFormat.TEXT:
            size = f"{counted(len(read.rows), 'row')} and {counted(len(read.columns), 'column')}"
            hidden = f" Its sheet hides {quoted(sorted(read.hidden))}." * bool(read.hidden)
            where = name if len(tables) == 1 else read.place
            show_lines([*_lines(read), "", f"{where} has {size}.{hidden}", ""])
    show_findings(findings)
    if stops_build(findings):
        raise typer.Exit(1)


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
