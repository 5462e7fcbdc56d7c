"""`pnp icons`: a search among the bundled icons."""

from typing import Annotated

import typer

from generator.cli.options import Format, Output, OutputFormat, Paper, switch
from generator.cli.report import print_json, show_findings, show_lines
from generator.diagnostics import Finding, KitError, Place, counted, error, suggesting


def icons(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="WORD", help="What the name holds.", show_default="all icons"),
    ] = None,
    sheet: Annotated[bool, switch("--sheet", "Also show them in icons.pdf.")] = False,
    output: Output = None,
    paper: Paper = None,
    output_format: Format = OutputFormat.TEXT,
) -> None:
    """Search the bundled icons by name."""
    from generator.drawing.icons import CREDIT, ICON, resembling, search

    names, typed = search(words or ()), " ".join(words or ())
    if not names:
        near = resembling(typed)
        hint = suggesting(near) if near else "Try one short English word, such as sword or tree."
        raise KitError(error("unknown-icon", f'No icon has "{typed}" in its name.', Place(), hint))
    if output_format is OutputFormat.JSON:
        print_json(names)
    else:
        show_lines(names)
        use = f"In an icon column write {names[0]}, and among words {{{ICON}{names[0]}}}."
        typer.echo(f"\n{counted(len(names), 'icon')}. {use}\nCredit them: {CREDIT}.", err=True)
    if sheet or output:
        typer.echo(f"Wrote {_write_sheet(names, output, paper)}.", err=True)
    elif output_format is OutputFormat.TEXT:
        typer.echo("To see them, add --sheet.", err=True)


def _write_sheet(names: list[str], output: Output, paper: Paper) -> str:
    from generator.model.paper import PrintSettings, parse_paper
    from generator.pipeline.calibrating import write_alone
    from generator.pipeline.icon_sheet import ICONS_PDF, icons_pdf
    from generator.pipeline.output_folder import output_folder

    findings: list[Finding] = []
    content = icons_pdf(names, parse_paper(paper) if paper else PrintSettings.paper, findings)
    path = write_alone(output_folder(output), ICONS_PDF, content, findings)
    show_findings(findings)
    return str(path)
