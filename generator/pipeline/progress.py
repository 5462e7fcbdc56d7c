"""How long work tells where it is."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Gets what is being done, and how many steps of how many are done. A total of 0 is unknown."""


def unwatched(doing: str, done: int, total: int) -> None:
    """The progress of work that nobody looks at."""
