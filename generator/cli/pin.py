"""`pnp pin`: keep a map as it lies."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.diff import OLD_HELP
from generator.cli.options import KitPath
from generator.cli.report import show_lines, shown_progress


@with_bare_options
def pin(
    path: KitPath = ".",
    since: Annotated[
        str | None,
        typer.Option(
            metavar="OLD",
            help=f"The build whose map to keep. {OLD_HELP}",
            show_default="the latest build or preview",
        ),
    ] = None,
    *,
    bare: Bare,
) -> None:
    """Write the positions of a map into the kit, so that every build keeps them."""
    from generator import pipeline

    with shown_progress() as progress:
        files, taken_from = pipeline.pin(pipeline.load_kit(path, **bare), since, progress=progress)
    here = Path.cwd()
    names = ", ".join(str(f.relative_to(here) if f.is_relative_to(here) else f) for f in files)
    source = f"as in {taken_from}" if taken_from else "as a build draws it now"
    show_lines(
        [
            f"Wrote {names}, with the map {source}.",
            "Every build now keeps it so, except near an edit. To undo that, delete the file.",
        ]
    )
