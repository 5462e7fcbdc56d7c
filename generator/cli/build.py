"""`pnp build`."""

from typing import Annotated

import typer

from generator.cli.options import (
    Backs,
    CountColumn,
    KitPath,
    Margins,
    OffsetX,
    OffsetY,
    Orientation,
    Output,
    Paper,
    SheetName,
    Strict,
    TitleColumn,
)
from generator.cli.report import counted, show_findings, tally
from generator.diagnostics import KitError, stops_build


def build(
    path: KitPath = ".",
    output: Output = None,
    paper: Paper = None,
    backs: Backs = None,
    margins: Margins = None,
    orientation: Orientation = None,
    offset_x: OffsetX = None,
    offset_y: OffsetY = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Print just this component or piece. Repeatable."),
    ] = None,
    low_ink: Annotated[bool, typer.Option("--low-ink", help="Spare the ink.")] = False,
    strict: Strict = False,
    force: Annotated[bool, typer.Option("--force", help="Print in spite of errors.")] = False,
    sheet: SheetName = None,
    title_column: TitleColumn = "",
    count_column: CountColumn = "",
) -> None:
    """Check a kit, then write its PDFs (by default into output/<kit>/)."""
    from generator import pipeline

    try:
        built = pipeline.build(
            pipeline.load_kit(
                path, sheet=sheet, title_column=title_column, count_column=count_column
            ),
            output,
            paper=paper,
            backs=backs,
            margins=margins,
            orientation=orientation,
            offset_x=offset_x,
            offset_y=offset_y,
            low_ink=low_ink,
            only=only or (),
            strict=strict,
            force=force,
        )
    except KitError as problem:
        show_findings(finding for finding in problem.findings if not finding.accepted)
        typer.echo(f"{tally(problem.findings)}. Nothing was written.", err=True)
        raise typer.Exit(1) from None
    show_findings(finding for finding in built.findings if not finding.accepted)
    if stops_build(built.findings, strict):
        typer.echo(f"Printed in spite of {tally(built.findings)}.", err=True)
    typer.echo(
        f"{counted(built.pieces, 'piece')} on {counted(built.pages, 'page')}, "
        f"{counted(built.sheets, 'sheet')} of paper.\n"
        f"Print {built.files[0]} at 100% (actual size).\n"
        f"Beside it: {', '.join(file.name for file in built.files[1:])}"
    )
