"""What the commands say: findings, results, and how far long work has come."""

import io
import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

import typer

from generator.diagnostics import Finding, KitError, counted

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_CONTROLS = {code: f"\\x{code:02x}" for code in (*range(32), *range(127, 160))}
_ESCAPES = _CONTROLS | {ord("\n"): "\\n", ord("\t"): "\\t"}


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


@contextmanager
def shown_progress() -> Iterator[Callable[[str, int, int], None]]:
    """The line is cleared at the end, so print findings and results afterwards."""
    if not (sys.stderr.isatty() and sys.stdout.isatty()):
        yield lambda doing, done, total: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

    words = TextColumn("{task.description}", markup=False)
    columns = SpinnerColumn("line"), words, BarColumn(24), TextColumn("{task.fields[count]}")
    console = Console(stderr=True)
    with Progress(
        *columns, console=console, transient=True, disable=console.is_dumb_terminal
    ) as line:

        def show(doing: str, done: int, total: int) -> None:
            # A task that once had a total cannot lose it again.
            for task in line.task_ids:
                line.remove_task(task)
            count = f"{done}/{total}" if total > 1 else ""
            known = total if total > 1 else None
            line.add_task(visible(doing), total=known, completed=done, count=count)

        yield show


def visible(line: str) -> str:
    """With control characters spelt out: a kit's text must not steer the terminal."""
    return line.translate(_ESCAPES)


def as_argument(path: object) -> str:
    """For a command that the reader will copy. Double quotes serve in every usual shell."""
    return f'"{path}"' if re.search(r"[\s'&();,]", str(path)) else str(path)


def allow_any_text() -> None:
    """A console that is not UTF-8 must not turn a name such as Łódź into a crash."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
