"""Writes a set of files into a folder: all of them or none, and never over a user's file."""

import hashlib
import os
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, error, warning

_STAGING_PREFIX = ".pnp-unfinished-"
_ABANDONED_AFTER_SECONDS = 600
_OUR_PDF = b"/Creator (pnp-kit"


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def write_files(
    folder: Path,
    files: Mapping[str, bytes],
    findings: list[Finding],
    earlier: Mapping[str, str] | None = None,
) -> list[Path]:
    """Puts `files` in place, in their order. Raises `KitError` and changes nothing if it cannot.

    `earlier` has the checksum of each file that the last run wrote. Those that are no longer
    needed are removed, unless somebody has changed them since.
    """
    earlier = earlier or {}
    try:
        changed, edited = _compare(folder, files, earlier)
        obsolete = [
            path.name
            for path in (folder.iterdir() if folder.is_dir() else ())
            if path.name in earlier and path.name not in files and _is_intact(path, earlier)
        ]
        folder.mkdir(parents=True, exist_ok=True)
        with _staging(folder) as staging:
            for name in changed:
                (staging / "new" / name).write_bytes(files[name])
            with _interruptions_deferred():
                findings += [_keep_copy(folder / name) for name in edited]
                _swap(folder, staging, obsolete, changed)
    except OSError as problem:
        raise KitError(_cannot_write(folder, problem)) from None
    return [folder / name for name in files]


def _compare(
    folder: Path, files: Mapping[str, bytes], earlier: Mapping[str, str]
) -> tuple[list[str], list[str]]:
    """The files to write, and those of them that a person has edited since we wrote them."""
    changed, edited, foreign = [], [], []
    for name, content in files.items():
        path = folder / name
        present = path.read_bytes() if path.is_file() else None
        if present == content:
            continue
        changed.append(name)
        if present is not None and name in earlier:
            if checksum(present) != earlier[name]:
                edited.append(name)
        elif os.path.lexists(path) and not _is_our_pdf(present or b""):
            foreign.append(path)
    if foreign:
        message = "pnp-kit did not write this file, and would have to replace it."
        hint = "Move or rename it, or choose another folder with -o."
        raise KitError(*(error("file-in-the-way", message, Place(str(p)), hint) for p in foreign))
    return changed, edited


def _is_our_pdf(content: bytes) -> bool:
    # A viewer that saves notes into a PDF appends a second ending.
    return _OUR_PDF in content and content.count(b"%%EOF") == 1


def _is_intact(path: Path, earlier: Mapping[str, str]) -> bool:
    return path.is_file() and checksum(path.read_bytes()) == earlier[path.name]


def _keep_copy(path: Path) -> Finding:
    names = (path.with_stem(f"{path.stem}-edited-{number}") for number in count(1))
    copy = next(name for name in names if not os.path.lexists(name))
    shutil.copy2(path, copy)
    message = f"This file was changed after it was built. That version is kept as {copy.name}."
    return warning("edited-output", message, Place(str(path)), "Delete it if you do not need it.")


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A scratch folder on the same disk, so that each file moves into place in one step."""
    for left_over in folder.glob(f"{_STAGING_PREFIX}*"):
        with suppress(OSError):
            if time.time() - left_over.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(left_over)
    staging = Path(tempfile.mkdtemp(prefix=_STAGING_PREFIX, dir=folder))
    try:
        (staging / "new").mkdir()
        (staging / "old").mkdir()
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _swap(folder: Path, staging: Path, obsolete: list[str], changed: list[str]) -> None:
    for name in (*obsolete, *changed):
        if (folder / name).exists():
            shutil.copy2(folder / name, staging / "old" / name)
    done = []
    try:
        for name in obsolete:
            (folder / name).unlink()
            done.append(name)
        for name in changed:
            (staging / "new" / name).replace(folder / name)
            done.append(name)
    except BaseException:
        for name in reversed(done):
            if (staging / "old" / name).exists():
                (staging / "old" / name).replace(folder / name)
            else:
                (folder / name).unlink()
        raise


@contextmanager
def _interruptions_deferred() -> Iterator[None]:
    """Ctrl+C and a request to end wait until the files are in place."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handlers = {
        kind: signal.signal(kind, lambda number, _: received.append(number))
        for kind in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for kind, handler in handlers.items():
            signal.signal(kind, handler)
        for number in received:
            signal.raise_signal(number)


def _cannot_write(folder: Path, problem: OSError) -> Finding:
    path = Path(problem.filename2 or problem.filename or folder)
    if isinstance(problem, PermissionError) and path.is_file():
        message = "This file cannot be replaced. It is probably open in a viewer."
        hint = "Close it there and build again. The earlier output is unchanged."
        return error("output-locked", message, Place(str(path)), hint)
    message = f"The files cannot be written here: {problem.strerror or problem}."
    hint = "Choose a folder that you can write to with -o, and check that the disk has room."
    return error("cannot-write", message, Place(str(folder)), hint)
