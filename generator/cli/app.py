"""The commands of `pnp`, and what they all do on bad input.

Each imports the stages when it runs, which spares `pnp --help` half a second.
"""

from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

import typer

from generator import __version__
from generator.cli.build import build
from generator.cli.calibrate import calibrate
from generator.cli.check import check
from generator.cli.diff import diff
from generator.cli.export import export
from generator.cli.icons import icons
from generator.cli.new import new
from generator.cli.odds import odds
from generator.cli.options import switch
from generator.cli.pin import pin
from generator.cli.report import show_findings
from generator.cli.simulate import simulate
from generator.cli.table import table
from generator.cli.template import template
from generator.cli.watch import watch
from generator.cli.words import words
from generator.diagnostics import KitError

app = typer.Typer(name="pnp", no_args_is_help=True, pretty_exceptions_enable=False)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"pnp-kit {__version__}")
        raise typer.Exit


@app.callback()
def pnp(
    version: Annotated[
        bool,
        switch("--version", "Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Check a board game kept as tables and Markdown, and print its playtest kit."""


def _add(command: Callable[..., None]) -> None:
    @wraps(command)
    def reporting(**arguments: Any) -> None:
        try:
            command(**arguments)
        except KitError as problem:
            show_findings(problem.findings)
            raise typer.Exit(1) from None

    app.command()(reporting)


for _command in (
    new,
    build,
    watch,
    check,
    diff,
    pin,
    export,
    table,
    template,
    icons,
    odds,
    simulate,
    words,
    calibrate,
):
    _add(_command)
