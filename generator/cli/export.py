"""`pnp export`."""

from collections.abc import Callable
from enum import StrEnum
from typing import Annotated, Any

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.diff import OLD_HELP, summary
from generator.cli.options import KitPath, Output, Paper, Strict, switch
from generator.cli.report import all_or_nothing, show_unaccepted, shown_progress, tally
from generator.diagnostics import KitError, counted, stops_build


class ExportFormat(StrEnum):
    PNG = "png"
    SVG = "svg"
    EPS = "eps"
    TTS = "tts"


_TAKES = {"png": ("dpi", "bleed", "preset"), "svg": ("bleed",), "eps": ("bleed",), "tts": ("url",)}


@with_bare_options
def export(
    file_format: Annotated[
        ExportFormat,
        typer.Argument(
            metavar="png|svg|eps|tts",
            case_sensitive=False,
            help="For print shops, for editors, for cutters, or for Tabletop Simulator.",
        ),
    ],
    path: KitPath = ".",
    output: Output = None,
    dpi: Annotated[
        int | None, typer.Option(metavar="N", help="png: pixels to the inch.", show_default="300")
    ] = None,
    bleed: Annotated[
        str | None,
        typer.Option(metavar="MM", help='png, svg, eps: art past the cut, such as 3 or "1/8 in".'),
    ] = None,
    preset: Annotated[
        str | None,
        typer.Option(metavar="SHOP", help="png: sizes for game-crafter or makeplayingcards."),
    ] = None,
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="tts: the web folder that you will put the files in."),
    ] = None,
    paper: Paper = None,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Export just this component or piece. Repeatable."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(
            metavar="OLD",
            help=f"Export only what changed since then. {OLD_HELP} Or an earlier export's folder.",
        ),
    ] = None,
    strict: Strict = False,
    force: Annotated[bool, switch("--force", "Export in spite of errors.")] = False,
    *,
    bare: Bare,
) -> None:
    """Check a kit, then write each face as a file (by default into output/<kit>/png/ and so on)."""
    from generator import pipeline

    options = _own_options(file_format, dpi=dpi, bleed=bleed, preset=preset, url=url)
    exporters: dict[str, Callable[..., pipeline.Export]] = {
        "png": pipeline.export_png,
        "svg": pipeline.export_svg,
        "eps": pipeline.export_eps,
        "tts": pipeline.export_tts,
    }
    options |= {
        "paper": paper,
        "only": only or (),
        "since": since,
        "strict": strict,
        "force": force,
    }
    with all_or_nothing():
        kit = pipeline.load_kit(path, **bare)
        with shown_progress() as progress:
            exported = exporters[file_format](kit, output, progress=progress, **options)
    show_unaccepted(exported.findings)
    if exported.changes is not None:
        typer.echo(summary(exported.changes, since or "", " to the pieces asked for" * bool(only)))
    if not exported.files:
        typer.echo("There is nothing to export.")
        return
    if stops_build(exported.findings, strict):
        typer.echo(f"Exported in spite of {tally(exported.findings)}.", err=True)
    *files, _ = exported.files
    typer.echo(
        f"{counted(exported.pieces, 'piece')} as {counted(len(files), 'file')} in {exported.folder}"
    )
    if exported.products:
        typer.echo(f"In the shop, choose: {'; '.join(exported.products)}.")
    if file_format == "tts":
        typer.echo(f"Copy {files[-1].name} into Tabletop Simulator's Saves/Saved Objects folder.")
        typer.echo(
            f"Put the other files at {url}"
            if url
            else "Leave the other files here. For players elsewhere to see them, use --url."
        )


def _own_options(kind: ExportFormat, **options: Any) -> dict[str, Any]:
    """Those that are given, read and checked."""
    from generator.model.settings import millimetres
    from generator.pipeline.exporting import check_options

    given = {name: value for name, value in options.items() if value is not None}
    for name in given:
        if name not in _TAKES[kind]:
            takers = " and ".join(other for other, names in _TAKES.items() if name in names)
            takers = takers.replace(" and", ",", takers.count(" and") - 1)
            raise typer.BadParameter(f"It is for {takers}, not {kind}.", param_hint=f"--{name}")
    try:
        if "bleed" in given:
            given["bleed"] = millimetres(given["bleed"])
        check_options(**given)
    except ValueError as problem:
        raise typer.BadParameter(str(problem), param_hint="--bleed") from None
    except KitError as problem:
        fault = problem.findings[0]
        message = f"{fault.message} {fault.hint}"
        raise typer.BadParameter(message, param_hint=fault.place.file) from None
    return given
