"""Arguments and options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class OutputFormat(StrEnum):
    TEXT = "text"
    JSON = "json"


def _known_paper(name: str | None) -> str | None:
    from generator.model.paper import parse_paper

    try:
        if name is not None:
            parse_paper(name)
    except ValueError as remedy:
        raise typer.BadParameter(f'"{name}" is not a paper. {remedy}') from None
    return name


_BARE_TABLE = "For a bare table"

KitPath = Annotated[
    str,
    typer.Argument(
        metavar="[PATH]",
        help="A kit folder, an example's name, or one table or Markdown file.",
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
    typer.Option(
        help="a4, letter, a3, legal, tabloid, or millimetres such as 200x280.",
        metavar="NAME",
        callback=_known_paper,
    ),
]
Strict = Annotated[bool, typer.Option("--strict", help="Treat warnings as errors.")]
SheetName = Annotated[
    str | None,
    typer.Option(
        "--sheet", metavar="NAME", help="The sheet of a workbook.", rich_help_panel=_BARE_TABLE
    ),
]
TitleColumn = Annotated[
    str,
    typer.Option(metavar="NAME", help="The column of card titles.", rich_help_panel=_BARE_TABLE),
]
CountColumn = Annotated[
    str,
    typer.Option(metavar="NAME", help="The column of copies.", rich_help_panel=_BARE_TABLE),
]
