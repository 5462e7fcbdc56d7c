"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from generator.diagnostics import Finding


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def _as_print_key(option: typer.CallbackParam, value: object) -> object:
    """An option takes what the `[print]` key of its name takes."""
    if value is not None:
        from generator.load.decode import decode
        from generator.model.paper import PrintSettings
        from generator.model.settings import Origin

        findings: list[Finding] = []
        decode(PrintSettings, {option.name: value}, Origin(), findings)
        if findings:
            raise typer.BadParameter(f"{findings[0].message} {findings[0].hint}")
    return value


def _print_option(metavar: str, text: str) -> Any:
    return typer.Option(
        metavar=metavar, help=text, callback=_as_print_key, rich_help_panel="Paper and printer"
    )


KitPath = Annotated[
    str,
    typer.Argument(
        metavar="PATH",
        help="A kit folder, an example's name, a folder of pictures, or a table or Markdown file.",
        show_default="the current folder",
    ),
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="DIR", help="The folder to write into."),
]
Format = Annotated[OutputFormat, typer.Option("--format", help="For people or for programs.")]
Paper = Annotated[
    str | None,
    _print_option("NAME", "a4, letter, a5, half-letter, a3, legal, tabloid, or mm: 200x280."),
]
Backs = Annotated[str | None, _print_option("HOW", "duplex, duplex-short, fold, stacked or none.")]
Margins = Annotated[str | None, _print_option("MM", "One length, or top,right,bottom,left.")]
Orientation = Annotated[str | None, _print_option("WAY", "auto, portrait or landscape.")]
OffsetX = Annotated[float | None, _print_option("MM", "Move the backs right; see pnp calibrate.")]
OffsetY = Annotated[float | None, _print_option("MM", "Move the backs down.")]
Language = Annotated[
    str | None,
    typer.Option("--lang", metavar="CODE", help="The language of the print, such as de."),
]


def switch(name: str, help_text: str, **options: Any) -> Any:
    """An option that takes no value. Typer's help would put "<bool>" after it, as if it did."""
    return typer.Option(name, help=help_text, metavar="", **options)


Strict = Annotated[bool, switch("--strict", "Treat warnings as errors.")]
