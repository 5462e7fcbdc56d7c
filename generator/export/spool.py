"""Keeps large contents on disk until they are written, so that memory does not grow with a kit."""

import os
import tempfile
import weakref
from collections.abc import Hashable, Iterator, MutableMapping
from typing import TypeVar

from generator.diagnostics import KitError, Place, error

_IN_MEMORY = 2_000_000

Files = MutableMapping[str, bytes]
"""By name. They may lie in a `Spool`, so take one at a time."""
K = TypeVar("K", bound=Hashable)


class Spool(MutableMapping[K, bytes]):
    """For one thread at a time. Its file has no name, so not even a killed run leaves it behind."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY, buffering=0)  # noqa: SIM115
        self._places: dict[K, tuple[int, int]] = {}
        weakref.finalize(self, self._file.close)

    def __setitem__(self, key: K, content: bytes) -> None:
        """Raises `KitError` if the disk is full."""
        start, rest = self._file.seek(0, os.SEEK_END), memoryview(content)
        try:
            if start + len(content) > _IN_MEMORY:
                self._file.rollover()
            while rest:
                rest = rest[self._file.write(rest) :]
        except OSError as problem:
            message = f"Temporary files cannot be written: {problem.strerror or problem}."
            hint = "Make room on the disk, or name another folder for them in the variable TMPDIR."
            place = Place(str(tempfile.tempdir or ""))
            raise KitError(error("cannot-write", message, place, hint)) from None
        self._places[key] = start, len(content)

    def __delitem__(self, key: K) -> None:
        del self._places[key]

    def __getitem__(self, key: K) -> bytes:
        start, length = self._places[key]
        self._file.seek(start)
        return self._file.read(length)

    def __contains__(self, key: object) -> bool:
        return key in self._places

    def __iter__(self) -> Iterator[K]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
