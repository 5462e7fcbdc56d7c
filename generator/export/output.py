"""Writes a set of files into a folder, all of them or none, and tells if one was changed."""

import hashlib
import re
import shutil
import signal
import tempfile
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from generator.diagnostics import Finding, KitError, Place, error
from generator.export.spool import FileContent, chunks, whole

_STAGING_PREFIX = ".pnp-unfinished-"
_ABANDONED_AFTER_SECONDS = 600
_OUR_PDF = b"/Creator (pnp-kit"
_IDENTIFIER = re.compile(rb"/ID\s*\[<(\w{32})><(\w{32})>\]")
_TRAILER_BYTES = 1000


def checksum(content: FileContent) -> str:
    hashed = hashlib.sha256()
    for chunk in chunks(content):
        hashed.update(chunk)
    return hashed.hexdigest()


@contextmanager
def writing_into(folder: Path) -> Iterator[None]:
    """Turns the system's refusals into a `KitError`."""
    try:
        yield
    except OSError as problem:
        raise KitError(_cannot_write(folder, problem)) from None


def write_files(
    folder: Path, files: Mapping[str, FileContent], obsolete: Sequence[str] = ()
) -> None:
    """Puts `files` in place in their order, and removes the `obsolete` before the last."""
    folder.mkdir(parents=True, exist_ok=True)
    with _staging(folder) as staging:
        for name, content in files.items():
            with (staging / "new" / name).open("wb") as file:
                file.writelines(chunks(content))
        names = list(files)
        with _interruptions_deferred():
            _swap(folder, staging, [*names[:-1], *dict.fromkeys(obsolete), *names[-1:]])


def unfinished(folder: Path, name: str) -> list[Path]:
    """The file `name` of each run that was killed before it could put that file in place."""
    stagings = (
        path / "new" for path in folder.glob(f"{_STAGING_PREFIX}*") if not path.is_symlink()
    )
    return [new / name for new in sorted(stagings) if not new.is_symlink()]


@contextmanager
def _staging(folder: Path) -> Iterator[Path]:
    """A scratch folder on the same disk, so that each file moves into place in one step."""
    staging = Path(tempfile.mkdtemp(prefix=_STAGING_PREFIX, dir=folder))
    try:
        (staging / "new").mkdir()
        (staging / "old").mkdir()
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    # Only now: until a run has succeeded, they tell which files a killed one wrote.
    for left_over in folder.glob(f"{_STAGING_PREFIX}*"):
        with suppress(OSError):
            if time.time() - left_over.lstat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(left_over)


def _swap(folder: Path, staging: Path, names: list[str]) -> None:
    """A name without a new file is removed."""
    for name in names:
        if (folder / name).exists():
            shutil.copy2(folder / name, staging / "old" / name)
    done = []
    try:
        for name in names:
            if (staging / "new" / name).exists():
                (staging / "new" / name).replace(folder / name)
            else:
                (folder / name).unlink()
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


def with_seal(end: bytes, start: FileContent = b"") -> bytes:
    """A PDF carries its own checksum as its file identifier, which shows that it is unchanged.

    It gives the `end` of the PDF, where that stands.
    """
    found = _IDENTIFIER.search(end, max(0, len(end) - _TRAILER_BYTES))
    if found is None:
        return end
    before, after = end[: found.start(1)], end[found.end(2) :]
    seal = checksum([start, before, after])[:32].encode()
    return b"%b%b><%b%b" % (before, seal, seal, after)


def is_our_pdf(content: FileContent) -> bool:
    last = b""
    for chunk in chunks(content):
        if not (last or chunk.startswith(b"%PDF")):
            break
        if _OUR_PDF in last[-len(_OUR_PDF) :] + chunk:
            return True
        last = chunk
    return False


def is_unchanged(content: FileContent) -> bool:
    pdf = whole(content)
    has_seal = _IDENTIFIER.search(pdf, max(0, len(pdf) - _TRAILER_BYTES)) is not None
    return has_seal and is_our_pdf(pdf) and with_seal(pdf) == pdf
