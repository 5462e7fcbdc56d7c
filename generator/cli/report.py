"""Findings and results in words. Colour appears only on a terminal."""

import json
from collections import Counter
from collections.abc import Iterable

import typer

from generator.diagnostics import Finding, counted

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}


def show_findings(findings: Iterable[Finding], *, err: bool = True) -> None:
    """To standard error, unless the findings are the command's result."""
    for finding in findings:
        label = "accepted" if finding.accepted else finding.severity
        colour = "green" if finding.accepted else _COLOURS[finding.severity]
        heading = [
            typer.style(_printable(str(finding.place)), bold=True) if finding.place.file else "",
            typer.style(label, fg=colour, bold=True),
            finding.code,
        ]
        advice = f"Reason: {finding.accepted}" if finding.accepted else finding.hint
        details = _printable(f"{finding.message}\n{advice}").splitlines()
        lines = ["  ".join(filter(None, heading)), *(f"  {line}" for line in details)]
        typer.echo("\n".join(lines) + "\n", err=err)


def tally(findings: Iterable[Finding]) -> str:
    """Such as "2 errors, 1 warning"; empty if there is neither."""
    counts = Counter(finding.severity for finding in findings if not finding.accepted)
    return ", ".join(counted(n, kind) for kind, n in sorted(counts.items()) if kind != "note")


def print_json(value: object) -> None:
    # ASCII with escapes reads the same through a console of any encoding.
    typer.echo(json.dumps(value, indent=2))


def _printable(text: str) -> str:
    """A kit's text must not steer the terminal."""
    return "".join(c if c >= " " or c in "\n\t" else f"\\x{ord(c):02x}" for c in text)
