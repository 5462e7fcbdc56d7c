"""`pnp diff`."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from generator.cli.bare_options import Bare, with_bare_options
from generator.cli.options import Format, KitPath, OutputFormat
from generator.cli.report import print_json, show_findings, show_lines, shown_progress, tally
from generator.diagnostics import KitError, counted, stops_build

if TYPE_CHECKING:
    from generator.changes.compare import Changes

OLD_HELP = "An earlier output folder, its manifest.json, or a git revision."


@with_bare_options
def diff(
    old: Annotated[str, typer.Argument(metavar="OLD", help=OLD_HELP)],
    path: KitPath = ".",
    output_format: Format = OutputFormat.TEXT,
    *,
    bare: Bare,
) -> None:
    """Say which pieces changed since an earlier build, and why."""
    from generator import pipeline

    try:
        with shown_progress() as progress:
            kit = pipeline.load_kit(path, **bare)
            changes = pipeline.diff(old, kit, progress=progress)
    except KitError as problem:
        if output_format is OutputFormat.JSON:
            print_json(pipeline.Changes(findings=problem.findings).as_json())
        raise
    if output_format is OutputFormat.JSON:
        print_json(changes.as_json())
    else:
        show_findings(changes.findings)
        if any(f.code == "other-language" and stops_build([f]) for f in changes.findings):
            raise typer.Exit(1)  # The list would only name every piece.
        headings = {key: part.heading for key, part in kit.settings.components.items()}
        show_lines([*_listed(changes, headings), *rule_lines(changes), summary(changes, old)])
    if stops_build(changes.findings):
        typer.echo(f"{tally(changes.findings)}, so this list may be wrong.", err=True)
        raise typer.Exit(1)


def rule_lines(changes: "Changes") -> Iterator[str]:
    if changes.rules:
        these = "these rules" if changes.rules[1:] else "this rule"
        yield f"Check your own text: no players' sheet or card follows {these}"
        for rule in changes.rules:
            yield f"  {rule.text}"
            yield from (f"    {words}" for words in rule.sentences)
        yield ""


def summary(changes: "Changes", old: str, scope: str = "") -> str:
    """Such as "Since v1: swap 1 card and 2 tiles; add 1 counter"."""
    if not changes.pieces:
        if any(finding.code == "partial-build" for finding in changes.findings):
            scope = scope or " to the pieces in it"
        what = "No printed changes" if changes else "No changes"
        return f"{what} since {old}{scope}. Nothing to print again."
    work: dict[str, Counter[str]] = {verb: Counter() for verb in ("swap", "add", "throw away")}
    for piece in changes.pieces:
        swapped = min(piece.to_print, piece.to_discard)
        work["swap"]["tile" if piece.tiles else piece.kind] += swapped * (len(piece.tiles) or 1)
        work["add"][piece.kind] += piece.to_print - swapped
        work["throw away"][piece.kind] += piece.to_discard - swapped
    parts = (
        f"{verb} {', '.join(counted(count, kind) for kind, count in (+amounts).items())}"
        for verb, amounts in work.items()
        if +amounts
    )
    return f"Since {old}: {'; '.join(parts)}."


def _listed(changes: "Changes", headings: dict[str, str]) -> list[str]:
    groups: dict[str, list[str]] = defaultdict(list)
    for edit in changes.edits:
        groups["Facts, links and tables"].append(edit.text)
    for piece in changes.pieces:
        heading = headings.get(piece.component, piece.component)
        is_own_part = piece.kind == "sheet" and (
            heading == piece.name or heading not in headings.values()
        )
        groups["Sheets" if is_own_part else heading].append(piece.text)
    return [
        line
        for heading, texts in groups.items()
        for line in (heading, *(f"  {text}" for text in texts), "")
    ]
