"""A line on the terminal that shows how far long work has come. Nothing when output is piped."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from generator.cli.console import visible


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
