"""`pnp watch`."""

import errno
import time
import webbrowser
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.options import KitPath, switch
from generator.cli.report import show_findings, tally
from generator.diagnostics import KitError, Place, counted, error

if TYPE_CHECKING:
    from generator.preview.live import LivePreview, Outcome
    from generator.preview.server import PreviewServer

USUAL_PORT = 8765


@with_bare_options
def watch(
    path: KitPath = ".",
    port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help="The port on 127.0.0.1.",
            show_default=f"{USUAL_PORT}, or else a free one",
        ),
    ] = None,
    no_open: Annotated[bool, switch("--no-open", "Do not open a browser.")] = False,
    *,
    bare: Bare,
) -> None:
    """Show a kit in the browser, and update it at every save."""
    from generator.pipeline import load_kit
    from generator.pipeline.pinning import leave_for_pinning
    from generator.preview.inputs import saves
    from generator.preview.live import LivePreview

    load = partial(load_kit, path, **bare)
    try:
        load()
    except KitError as problem:
        first = problem.findings[0]
        if first.code in ("no-kit", "unreadable-path") or first.place.file.startswith("--"):
            raise  # The command needs mending, not the kit.
    preview = LivePreview(load, leave_for_pinning)
    with _server(preview, port) as server, suppress(KeyboardInterrupt):
        Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            typer.echo(f"The preview is at {server.url}\nSave a file to update it. Ctrl+C stops.")
            if not no_open:
                Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            _tell(preview.refresh())
            for _ in saves(preview.inputs):
                _tell(preview.refresh())
        finally:
            server.shutdown()
    typer.echo("The preview has stopped.")


def _server(preview: "LivePreview", port: int | None) -> "PreviewServer":
    from generator.preview.server import PreviewServer

    try:
        return PreviewServer(preview, USUAL_PORT if port is None else port)
    except OSError as problem:
        if port is None:
            return _server(preview, 0)
        message = f"Port {port} cannot be used: {problem.strerror}."
        if problem.errno == errno.EADDRINUSE:
            message = f"Port {port} is taken by another program, perhaps another pnp watch."
        hint = "Give another number, or leave --port out to get a free one."
        raise KitError(error("port-taken", message, Place("--port"), hint)) from None


def _tell(outcome: "Outcome") -> None:
    if outcome.is_broken:
        show_findings(finding for finding in outcome.findings if finding.severity == "error")
        words = "Waiting for a save that mends this"
    elif outcome.news is None:
        words = "Ready"
    else:
        words = counted(len(outcome.news), "change") if outcome.news else "No piece has changed"
    parts = filter(None, (words, tally(outcome.findings)))
    typer.echo(f"{time.strftime('%H:%M:%S')}  {'; '.join(parts)}.")
