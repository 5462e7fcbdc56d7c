"""The files that a kit has looked for, and the wait for a save that changes one.

Only these count. Lock files, swap files and the output folder are never among them, and a save
by way of a temporary file and a rename is simply a file with new content.
"""

import time
from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import watchfiles

from generator.load.files import MAX_FILE_BYTES, find_file, find_folder, folder_entries

_COARSEST_CLOCK = 3
"""Seconds. Within them, some file systems give two saves the same time."""
_LOOK_ANYWAY = 1.0
"""Seconds. Network drives and synchronised folders do not announce every change."""
_LONGEST_GAP = 0.6
"""Seconds for which an editor may leave a file missing or empty while it saves."""
_QUIET_MS = 20


class File(NamedTuple):
    root: Path
    name: str


class FileStamp(NamedTuple):
    path: Path | None = None
    content: bytes = b""
    """A digest. Empty for a file that is missing, empty or locked, as in the middle of a save."""


class Inputs:
    def __init__(self) -> None:
        self._stamps: dict[File, FileStamp] = {}
        self._digests: dict[Path, tuple[object, bytes]] = {}

    def note(self, root: Path, name: str) -> None:
        if (file := File(root, name)) not in self._stamps:
            self._stamps[file] = self._stamp(file)

    def changes(self) -> dict[File, FileStamp]:
        now = ((file, self._stamp(file)) for file in self._stamps)
        return {file: stamp for file, stamp in now if stamp != self._stamps[file]}

    def take_changes(self) -> set[File]:
        """To be called before the files are read again, so that no save falls in between."""
        changes = self.changes()
        self._stamps |= changes
        return set(changes)

    def folders(self) -> set[Path]:
        found = {stamp.path.parent for stamp in self._stamps.values() if stamp.path}
        return found | {file.root for file in self._stamps}

    def _stamp(self, file: File) -> FileStamp:
        if file.name.endswith("/") and (folder := find_folder(*file)):
            # A folder of pictures is a table, which a new file changes.
            names = "\n".join(folder_entries(*file)).encode(errors="replace")
            return FileStamp(folder / "*", sha256(names).digest())
        path = find_file(*file)
        try:
            return FileStamp(path, self._digest(path)) if path else FileStamp()
        except OSError:
            return FileStamp(path)

    def _digest(self, path: Path) -> bytes:
        status = path.stat()
        outside = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
        if path in self._digests and self._digests[path][0] == outside:
            return self._digests[path][1]
        if status.st_size > MAX_FILE_BYTES:
            return b"too large"
        is_settled = abs(time.time() - status.st_mtime) > _COARSEST_CLOCK
        digest = sha256(path.read_bytes()).digest() if status.st_size else b""
        if is_settled:
            self._digests[path] = (outside, digest)
        return digest


def saves(inputs: Inputs) -> Iterator[None]:
    """Yields whenever a file of the kit has new content. It never ends."""
    while True:
        folders = inputs.folders()
        for _ in _stirrings(folders):
            while _has_settled_changes(inputs):
                yield
            if inputs.folders() != folders:
                break


def _stirrings(folders: set[Path]) -> Iterator[object]:
    # Not recursively: a bare file may lie in a folder of a hundred thousand others.
    try:
        yield from watchfiles.watch(
            *folders,
            watch_filter=None,
            recursive=False,
            step=_QUIET_MS,
            debounce=10 * _QUIET_MS,
            rust_timeout=round(_LOOK_ANYWAY * 1000),
            yield_on_timeout=True,
        )
    except (OSError, RuntimeError):  # A folder is gone, or the system has no watches left.
        time.sleep(_LOOK_ANYWAY)
        yield None


def _has_settled_changes(inputs: Inputs) -> bool:
    deadline = time.monotonic() + _LONGEST_GAP
    while changes := inputs.changes():
        if all(stamp.content for stamp in changes.values()) or time.monotonic() > deadline:
            return True
        time.sleep(_QUIET_MS / 1000)
    return False
