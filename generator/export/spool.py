"""Keeps large contents on disk until they are written, so that memory does not grow with a kit."""

import os
import tempfile
import weakref
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from generator.diagnostics import KitError, Place, error

_IN_MEMORY = 2_000_000
_CHUNK = 1_000_000


class Spool:
    """For one thread at a time. Its file has no name, so not even a killed run leaves it behind."""

    def __init__(self) -> None:
        self.file = tempfile.SpooledTemporaryFile(_IN_MEMORY, buffering=0)  # noqa: SIM115
        weakref.finalize(self, self.file.close)

    def kept(self, content: bytes) -> "Spooled":
        """Raises `KitError` if the disk is full."""
        start, rest = self.file.seek(0, os.SEEK_END), memoryview(content)
        try:
            if start + len(content) > _IN_MEMORY:
                self.file.rollover()
            while rest:
                rest = rest[self.file.write(rest) :]
        except OSError as problem:
            message = f"Temporary files cannot be written: {problem.strerror or problem}."
            hint = "Make room on the disk, or name another folder for them in the variable TMPDIR."
            place = Place(str(tempfile.tempdir or ""))
            raise KitError(error("cannot-write", message, place, hint)) from None
        return Spooled(self, start, len(content))


class Spooled(NamedTuple):
    spool: Spool
    start: int
    length: int


FileContent = bytes | Path | Spooled | list["FileContent"]
"""Bytes, wherever they lie. A list is its parts, one after the other."""


def chunks(content: FileContent) -> Iterator[bytes]:
    if isinstance(content, bytes):
        yield content
    elif isinstance(content, Path):
        with content.open("rb") as file:
            yield from iter(lambda: file.read(_CHUNK), b"")
    elif isinstance(content, Spooled):
        for at in range(0, content.length, _CHUNK):
            content.spool.file.seek(content.start + at)
            yield content.spool.file.read(min(_CHUNK, content.length - at))
    else:
        for part in content:
            yield from chunks(part)


def whole(content: FileContent) -> bytes:
    return b"".join(chunks(content))
