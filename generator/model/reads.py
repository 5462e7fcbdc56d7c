"""The record of what was read to make a piece.

It gives the reasons for a change, the preview's redraws, the columns that nothing uses, and what
a manifest may spell out. Whatever hands out a kit's data notes that here.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar, get_args

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Subject = Literal["cells", "tables", "facts", "settings", "files", "templates", "components"]
_SUBJECTS: tuple[Subject, ...] = get_args(Subject)
_NONE: frozenset[Any] = frozenset()
"""Shared until something is noted, since each side of each piece has a record."""


@dataclass(slots=True)
class Reads:
    cells: Set[tuple[str, int, str]] = _NONE
    """The file, row and header of each."""
    tables: Set[str] = _NONE
    """Those whose rows were listed."""
    facts: Set[str] = _NONE
    settings: Set[str] = _NONE
    """Keys or whole sections of `kit.toml`, such as `icons.coin` or `combat`."""
    files: Set[str] = _NONE
    """Those that were looked for, found or not."""
    templates: Set[str] = _NONE
    components: Set[str] = _NONE
    """Those whose pieces it pictures or makes room for."""
    values: list[object] = field(default_factory=list)
    """The cells, other texts and lists that reached a template."""

    def note(self, subject: Subject, names: Iterable[Hashable]) -> None:
        if isinstance(own := getattr(self, subject), set):
            own.update(names)
        else:
            setattr(self, subject, {*own, *names})

    def add(self, other: "Reads") -> None:
        for subject in _SUBJECTS:
            if names := getattr(other, subject):
                self.note(subject, names)
        self.values += other.values


_record: ContextVar[Reads | None] = ContextVar("reads", default=None)


def together(*records: Reads) -> Reads:
    whole = Reads()
    for reads in records:
        whole.add(reads)
    return whole


@contextmanager
def recording() -> Iterator[Reads]:
    """What is read meanwhile. A recording around this one gets it too."""
    token = _record.set(reads := Reads())
    try:
        yield reads
    finally:
        _record.reset(token)
        note_again(reads)


def note_read(subject: Subject, *names: Hashable) -> None:
    if (reads := _record.get()) is not None:
        reads.note(subject, names)


def noted(value: T) -> T:
    """For a value on its way into a template."""
    if (isinstance(value, str) or type(value) is tuple) and (reads := _record.get()) is not None:
        reads.values.append(value)
    return value


def note_again(earlier: Reads) -> None:
    """Whoever reuses a result has read what went into it."""
    if (reads := _record.get()) is not None:
        reads.add(earlier)


def remembered(cache: dict[K, tuple[T, Reads]], key: K, make: Callable[[], T]) -> T:
    """A cache that hides no reads."""
    if key in cache:
        note_again(cache[key][1])
    else:
        with recording() as reads:
            cache[key] = make(), reads
    return cache[key][0]


class Watched(dict[str, T]):
    """Notes the keys whose values are asked for."""

    def __init__(self, subject: Subject, items: Mapping[str, T]) -> None:
        super().__init__(items)
        self.subject = subject

    def __getitem__(self, key: str) -> T:
        note_read(self.subject, key)
        return noted(super().__getitem__(key))

    def get(self, key: str, default: Any = None) -> Any:
        note_read(self.subject, key)
        return super().get(key, default)

    def items(self) -> Any:
        note_read(self.subject, *self)
        return super().items()

    def values(self) -> Any:
        note_read(self.subject, *self)
        return super().values()
