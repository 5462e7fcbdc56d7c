"""The options that say how a kit or a bare table is read, declared once for all commands."""

import inspect
from collections.abc import Callable
from enum import StrEnum
from functools import wraps
from typing import Annotated, Any

import typer

from generator.cli.options import Language

Bare = dict[str, Any]
"""Keyword arguments for `load_kit`."""


class TableKind(StrEnum):
    CARDS = "cards"
    COUNTERS = "counters"
    BOARD = "board"


class Faces(StrEnum):
    FINISHED = "finished"
    FRAMED = "framed"


class Look(StrEnum):
    CLASSIC = "classic"
    FULL_ART = "full-art"
    PLAIN = "plain"


class Rows(StrEnum):
    PRINT = "print"
    SKIP = "skip"


class LabelRows(StrEnum):
    PRINT = "print"
    SKIP = "skip"
    PRINT_ALL = "print-all"


def _option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, rich_help_panel="For a bare table", **more)


def _facts(typed: list[str]) -> dict[str, str]:
    pairs = [each.partition("=") for each in typed]
    for name, sign, value in pairs:
        if not (sign and name.strip()):
            message = f'"{name}{sign}{value}" is not NAME=VALUE, such as players=4, with no spaces.'
            raise typer.BadParameter(message, param_hint="--set")
    return {name: value for name, _, value in pairs}


_ANY_KIT = {
    "facts": Annotated[
        list[str] | None,
        typer.Option(
            "--set", metavar="NAME=VALUE", help="Another value for a fact, this time. Repeatable."
        ),
    ],
    "language": Language,
}
_READING = {
    "sheet": Annotated[
        list[str] | None, _option("A sheet of a workbook. Repeatable.", metavar="NAME")
    ],
    "header_row": Annotated[
        int | None, _option("The row that names the columns; 0 for none.", metavar="N", min=0)
    ],
    "label_rows": Annotated[LabelRows | None, _option("Rows that may be labels or totals.")],
    "hidden_rows": Annotated[Rows | None, _option("Rows that the sheet hides.")],
}
_PRINTING = {
    "kind": Annotated[
        TableKind | None, _option("What the table is.", "--as", case_sensitive=False)
    ],
    "title_column": Annotated[str | None, _option("The column of titles.", metavar="NAME")],
    "count_column": Annotated[
        str | None, _option('The column of copies, or "none".', metavar="NAME")
    ],
    "where": Annotated[str | None, _option('The rows to print: "cost < 3".', metavar="TEST")],
    "hide": Annotated[list[str] | None, _option("A column to leave off.", metavar="NAME")],
    "show": Annotated[list[str] | None, _option("A column to print as it is.", metavar="NAME")],
    "size": Annotated[
        str | None, _option("Of each piece: tarot, or mm such as 70x120.", "--size", metavar="SIZE")
    ],
    "faces": Annotated[Faces | None, _option("Whether its pictures are whole faces.")],
    "look": Annotated[Look | None, _option("The look of the cards.", case_sensitive=False)],
}


def with_kit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Those for any kit. The command gets the ones that were given in its parameter `bare`."""
    return _with(_ANY_KIT, command)


def with_bare_options(command: Callable[..., None]) -> Callable[..., None]:
    """As `with_kit_options`, and those for a bare table too."""
    return _with(_ANY_KIT | _READING | _PRINTING, command)


def with_reading_options(command: Callable[..., None]) -> Callable[..., None]:
    return _with(_READING, command)


def _with(options: dict[str, Any], command: Callable[..., None]) -> Callable[..., None]:
    taken = inspect.signature(command).parameters  # Its own option outranks one of these.
    options = {name: kind for name, kind in options.items() if name not in taken}

    @wraps(command)
    def gathering(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in options}
        plain: Bare = {name: str(v) if isinstance(v, StrEnum) else v for name, v in given.items()}
        plain["sheet"] = ",".join(plain.get("sheet") or ()) or None
        plain["facts"] = _facts(given.get("facts") or []) or None
        command(**arguments, bare={name: v for name, v in plain.items() if v not in (None, [])})

    own = [p for p in taken.values() if p.name != "bare"]
    added = (
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=kind)
        for name, kind in options.items()
    )
    gathering.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
    return gathering
