"""`pnp build`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.diff import OLD_HELP, rule_lines, summary
from generator.cli.options import (
    Backs,
    KitPath,
    Margins,
    OffsetX,
    OffsetY,
    Orientation,
    Output,
    Paper,
    Strict,
    switch,
)
from generator.cli.report import (
    all_or_nothing,
    as_argument,
    show_lines,
    show_unaccepted,
    shown_progress,
    tally,
)
from generator.diagnostics import counted, stops_build

if TYPE_CHECKING:
    from generator.pipeline import Build

_SIDES = {
    "duplex": ", two-sided, flipped on the long edge",
    "duplex-short": ", two-sided, flipped on the short edge",
    "stacked": ", the fronts first and then the backs on their reverse",
}


@with_bare_options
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
    since: Annotated[
        str | None,
        typer.Option(metavar="OLD", help=f"Print only what changed since then. {OLD_HELP}"),
    ] = None,
    low_ink: Annotated[bool, switch("--low-ink", "Spare the ink.")] = False,
    strict: Strict = False,
    force: Annotated[bool, switch("--force", "Print in spite of errors.")] = False,
    *,
    bare: Bare,
) -> None:
    """Check a kit, then write its PDFs (by default into output/<kit>/)."""
    from generator import pipeline

    with all_or_nothing(), shown_progress() as progress:
        built = pipeline.build(
            pipeline.load_kit(path, **bare),
            output,
            paper=paper,
            backs=backs,
            margins=margins,
            orientation=orientation,
            offset_x=offset_x,
            offset_y=offset_y,
            low_ink=low_ink,
            only=only or (),
            since=since,
            strict=strict,
            force=force,
            progress=progress,
        )
    show_unaccepted(built.findings)
    if built.files and stops_build(built.findings, strict):
        typer.echo(f"Printed in spite of {tally(built.findings)}.", err=True)
    show_lines(_summary(built, since or "", bool(only)))


def _summary(built: "Build", since: str, is_partial: bool) -> Iterator[str]:
    if built.changes is not None:
        yield from rule_lines(built.changes)
        yield summary(built.changes, since, " to the pieces asked for" * is_partial)
    if built.files:
        yield (
            f"{counted(built.pieces, 'piece')} on {counted(built.pages, 'page')}, "
            f"{counted(built.sheets, 'sheet')} of paper."
        )
        sides = "".join(words for backs, words in _SIDES.items() if backs in built.backs)
        yield f"Print {built.files[0]} at 100% (actual size){sides}."
        if built.jobs:
            yield "Or as separate jobs, without blank pages:"
        for job in built.jobs:
            sides = _SIDES.get(job.backs, ", one-sided")
            yield f"  {job.file} on {counted(job.sheets, 'sheet')} of {job.stock}{sides}"
        named = {job.file for job in built.jobs}
        yield f"Beside it: {', '.join(f.name for f in built.files[1:] if f.name not in named)}"
    if built.files and built.changes is not None:
        yield f"Once that is printed, use --since {as_argument(built.folder)} for the next reprint."
        from generator.export.records import KEPT_MANIFEST

        if (kept := built.folder / KEPT_MANIFEST) in built.files:
            before = as_argument(kept)
            yield f"To take in more edits before you print it, use --since {before} instead."
