"""Findings and results in words. Colour appears only on a terminal."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import typer

from generator.cli.console import visible
from generator.diagnostics import Finding, KitError, counted

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def show_lines(lines: Iterable[str]) -> None:
    typer.echo("\n".join(map(visible, lines)))


def show_findings(findings: Iterable[Finding], *, err: bool = True) -> None:
    """To standard error, unless the findings are the command's result."""
    for finding in findings:
        label = "accepted" if finding.accepted else finding.severity
        colour = "green" if finding.accepted else _COLOURS[finding.severity]
        heading = [
            typer.style(visible(str(finding.place)), bold=True) if finding.place.file else "",
            typer.style(label, fg=colour, bold=True),
            finding.code,
        ]
        advice = f"Reason: {finding.accepted}" if finding.accepted else finding.hint
        details = map(visible, filter(None, f"{finding.message}\n{advice}".split("\n")))
        lines = ["  ".join(filter(None, heading)), *(f"  {line}" for line in details)]
        typer.echo("\n".join(lines) + "\n", err=err)


def show_unaccepted(findings: Iterable[Finding]) -> None:
    show_findings(finding for finding in findings if not finding.accepted)


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Around work that writes no file if it fails."""
    try:
        yield
    except KitError as problem:
        show_unaccepted(problem.findings)
        typer.echo(f"{tally(problem.findings)}. Nothing was written.", err=True)
        raise typer.Exit(1) from None


def tally(findings: Iterable[Finding]) -> str:
    """Such as "2 errors, 1 warning"; empty if there is neither."""
    counts = Counter(finding.severity for finding in findings if not finding.accepted)
    return ", ".join(counted(n, kind) for kind, n in sorted(counts.items()) if kind != "note")


def print_json(value: object) -> None:
    # ASCII with escapes reads the same through a console of any encoding.
    typer.echo(json.dumps(value, indent=2))
