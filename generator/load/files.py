"""The one way to a kit's files. A kit is not trusted, so nothing outside its folder is read."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from difflib import get_close_matches
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.load.encoding import decode_text
from generator.model.reads import note_read
from generator.model.table import unix_line_ends
from generator.words import spoken

MAX_FILE_BYTES = 50_000_000
_ELSEWHERE = re.compile(r"/|[A-Za-z]:/|[A-Za-z][\w+.-]*://|\.\.(/|$)")
_MOST_SUGGESTIONS = 500
_WITH_A_LANGUAGE = (".{}", "_{}", "-{}", " ({})")
_TEMPLATES = (".md", ".markdown", ".svg")

Listener = Callable[[Path, str], None]


class _Recorder(NamedTuple):
    listener: Listener | None
    checksums: dict[str, str]


_recorders: ContextVar[tuple[_Recorder, ...]] = ContextVar("recorders", default=())


@contextmanager
def noting_files(listener: Listener | None = None) -> Iterator[dict[str, str]]:
    """Collects the checksum of each file that is read meanwhile, by its name in the kit.

    `listener` is told the folder and name of each file that is looked for, before it is read.
    """
    recorder = _Recorder(listener, {})
    token = _recorders.set((*_recorders.get(), recorder))
    try:
        yield recorder.checksums
    finally:
        _recorders.reset(token)


@contextmanager
def on_trial() -> Iterator[None]:
    """What is read meanwhile is not printed, so no checksum tells of it."""
    token = _recorders.set(tuple(each._replace(checksums={}) for each in _recorders.get()))
    try:
        yield
    finally:
        _recorders.reset(token)


def exists(root: Path, name: str) -> bool:
    """Whether the kit's folder has anything of just this name, readable or not."""
    _note(root, name)
    return (root / name).exists()


def find_file(root: Path, name: str) -> Path | None:
    """The file `name` in the kit's folder; None if it is missing or lies outside.

    Letter case and Unicode form need not match, so that a kit works on every system. In a
    kit that is printed in German, the sheet or template `a.de.md` is taken for `a.md`.
    """
    if (codes := spoken().file_codes) and name.lower().endswith(_TEMPLATES):
        name = file_in_language(root, name, codes) or name
    return _found(root, name)


def file_in_language(root: Path, name: str, codes: Sequence[str]) -> str | None:
    """The name of its translation into the first of these languages that has one."""
    if not codes:
        return None
    stem, ending = posixpath.splitext(name)
    endings = [way.format(code) + ending for code in codes for way in _WITH_A_LANGUAGE]
    return next(iter(find_files(root, stem, endings)), None)


def _found(root: Path, name: str) -> Path | None:
    try:
        path = _located(root, name)
        return path if path and path.is_file() else None
    except (OSError, ValueError, RuntimeError):  # Impossible names, and links in a circle.
        return None


def find_files(root: Path, stem: str, endings: Sequence[str]) -> list[str]:
    """Those of the names `stem + ending` that `find_file` finds. It lists their folder once."""
    folder, name = posixpath.split(stem.replace("\\", "/"))
    for ending in endings:
        _note(root, stem + ending)
    try:
        path = _located(root, folder or ".")
        present = _names_in(path, path.stat().st_mtime_ns) if path else {}
    except (OSError, ValueError, RuntimeError):
        return []
    listed = (stem + ending for ending in endings if loosely(name + ending) in present)
    return [file for file in listed if _found(root, file)]


def find_folder(root: Path, name: str) -> Path | None:
    """As `find_file`. Listeners are told of a folder with a slash at its end."""
    try:
        path = _located(root, name) if name else None
        if path is None or not path.is_dir():
            return None
    except (OSError, ValueError, RuntimeError):
        return None
    _note(root, f"{name.rstrip('/')}/")
    return path


def folder_entries(root: Path, name: str) -> list[str]:
    """The names in a folder of the kit, less the hidden ones."""
    folder = find_folder(root, name)
    try:
        names = (path.name for path in folder.iterdir()) if folder else ()
        return sorted(name for name in names if not name.startswith((".", "__MACOSX")))
    except OSError:
        return []


def kit_path(root: Path, name: str, named_at: Place) -> Path:
    """As `find_file`, but raises `KitError` where that gives None."""
    if path := find_file(root, name):
        return path
    hint = "Put it in the kit's folder, or correct the name."
    try:
        path = _located(root, name)
        if path is None:
            hint = "Copy the file into the kit's folder, and name it from there."
            raise KitError(error("outside-kit", f'"{name}" lies outside the kit.', named_at, hint))
        folder = path.parent if path.parent.is_dir() else root.resolve()
        if folder.is_relative_to(root.resolve()):
            near = sorted(file for file in folder.iterdir() if file != path)[:_MOST_SUGGESTIONS]
            known = (file.relative_to(root.resolve()).as_posix() for file in near)
            hint = similar_file(name, known, hint)
    except (OSError, ValueError, RuntimeError):
        pass
    raise KitError(error("missing-file", f'There is no file "{name}".', named_at, hint))


def similar_file(name: str, known: Iterable[str], otherwise: str) -> str:
    """A hint that names the nearest file. A folder or an ending in common is no likeness."""
    stem = loosely(Path(name).stem)
    alike = (each for each in known if get_close_matches(stem, [loosely(Path(each).stem)]))
    return did_you_mean(name, alike, otherwise)


def folder_and_name(path: Path) -> tuple[Path, str]:
    """For a file that the user names on the command line, and that may be a link to anywhere."""
    real = Path(os.path.realpath(path))
    return real.parent, real.name


def read_bytes(root: Path, name: str, named_at: Place) -> bytes:
    path = kit_path(root, name, named_at)
    try:
        if path.stat().st_size <= MAX_FILE_BYTES:
            content = path.read_bytes()
            found = path.relative_to(root.resolve()).as_posix()
            note_read("files", as_noted(found))
            if recorders := _recorders.get():
                read = {found: sha256(content).hexdigest()}
                for recorder in recorders:
                    recorder.checksums.update(read)
            return content
    except OSError as problem:
        message = f'"{name}" cannot be opened: {problem.strerror}.'
        hint = "If another program has it open, close it there. Check that you may read it."
        raise KitError(error("unreadable-file", message, named_at, hint)) from None
    message = f'"{name}" is larger than the {MAX_FILE_BYTES // 1_000_000} MB that a file may have.'
    raise KitError(error("file-too-large", message, named_at, "Make it smaller, or split it."))


def read_text(root: Path, name: str, named_at: Place, findings: list[Finding]) -> str:
    """The file's text, in whatever encoding it was saved, with `\\n` for every line end."""
    return unix_line_ends(decode_text(read_bytes(root, name, named_at), name, findings))


def is_markup(data: bytes) -> bool:
    """Tells an SVG from a picture of pixels, whatever the file is called."""
    return data[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def _located(root: Path, name: str) -> Path | None:
    """Where the file is or would be, with links followed; None if that is outside `root`."""
    _note(root, name)
    relative = posixpath.normpath(name.replace("\\", "/"))
    # Refused by name: on Windows, merely resolving "//server/file" goes to the network.
    if _ELSEWHERE.match(relative) or _ELSEWHERE.match(name):
        return None
    path = root = root.resolve()
    plain = root / relative
    if plain.exists() and os.path.realpath(plain) == str(plain):
        return plain  # As typed, and through no link.
    for part in relative.split("/"):
        if not (path / part).exists() and path.is_dir():
            part = _names_in(path, path.stat().st_mtime_ns).get(loosely(part), part)
        path = (path / part).resolve()
        if not path.is_relative_to(root):
            return None
    return path


def _note(root: Path, name: str) -> None:
    note_read("files", as_noted(name))
    recorders = _recorders.get()
    # A listener may itself look for the file.
    token = _recorders.set(())
    try:
        for listener, _ in recorders:
            if listener:
                listener(root, name)
    finally:
        _recorders.reset(token)


@lru_cache(maxsize=32)
def _names_in(folder: Path, _changed_at: int) -> dict[str, str]:
    return {loosely(path.name): path.name for path in sorted(folder.iterdir())}


def as_noted(name: str) -> str:
    """A file's name in the record of reads, however it was typed."""
    return loosely(posixpath.normpath(name.replace("\\", "/")))


def loosely(name: str) -> str:
    """Equal for names that differ only in letter case or Unicode form."""
    return unicodedata.normalize("NFC", name).casefold()
