"""`pnp check`."""

from pathlib import Path
from typing import Annotated

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.options import Format, KitPath, OutputFormat, Strict, switch
from generator.cli.report import print_json, show_findings, show_lines, tally
from generator.diagnostics import KitError, counted, stops_build
from generator.words import speaking


@with_bare_options
def check(
    path: KitPath = ".",
    output_format: Format = OutputFormat.TEXT,
    strict: Strict = False,
    show_all: Annotated[bool, switch("--all", "Show accepted findings too.")] = False,
    log: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Judge the game in this turn log.")
    ] = None,
    *,
    bare: Bare,
) -> None:
    """Find what would spoil a playtest, without printing."""
    from generator import pipeline

    findings = []
    verdict: tuple[str, ...] = ()
    try:
        kit = pipeline.load_kit(path, **bare)
        findings = pipeline.check(kit)
        if log is not None:
            from generator.play.judge import judge_log

            with speaking(kit.catalogue):
                verdict = judge_log(kit, log, findings).lines
    except KitError as problem:
        findings += problem.findings

    shown = [finding for finding in findings if show_all or not finding.accepted]
    if output_format is OutputFormat.JSON:
        print_json([finding.as_json() for finding in shown])
    else:
        show_findings(shown, err=False)
        hidden = len(findings) - len(shown)
        more = f" --all shows {counted(hidden, 'accepted finding')}." if hidden else ""
        show_lines([*verdict, f"{tally(findings) or 'No errors or warnings'}.{more}"])
    if stops_build(findings, strict):
        raise typer.Exit(1)
