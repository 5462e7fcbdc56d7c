"""The record of what templates read while a face is drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")
_record: ContextVar[list[object] | None] = ContextVar("reads", default=None)


@contextmanager
def noting_reads() -> Iterator[list[object]]:
    """Collects the cells, other texts and lists of facts that are read meanwhile."""
    record: list[object] = []
    token = _record.set(record)
    try:
        yield record
    finally:
        _record.reset(token)


def noted(value: T) -> T:
    if (isinstance(value, str) or type(value) is tuple) and (record := _record.get()) is not None:
        record.append(value)
    return value
