"""Whose the files in an output folder are, and so which may be replaced or removed.

Each run leaves a record of its files and their checksums. A file is given up only if a record of
the same kit proves it unchanged. Any other whose name is needed gets a new name, or stops the run.
"""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, error, note, warning
from generator.export.kit_mark import KitMark
from generator.export.output import (
    checksum,
    is_our_pdf,
    is_unchanged,
    unfinished,
    write_files,
    writing_into,
)
from generator.export.spool import FileContent
from generator.export.unprinted import Json
from generator.model.names import file_stem

MAX_RECORD_BYTES = 200_000_000
_KEPT = ".kept-"
_WHOLE = "whole"
_LONGEST_TAG = 24


class Listed(NamedTuple):
    """What a record says."""

    kit: KitMark | None
    """None if it does not say."""
    files: Mapping[str, Json]
    """Each has a `sha256`. The names are not trusted: they are only compared with the folder's."""
    is_whole: bool


class OutputRecord(NamedTuple):
    listed: Listed
    path: Path

    @property
    def tag(self) -> str:
        """Empty unless a later run has set the record aside."""
        return self.path.stem.partition(_KEPT)[2]

    def proves(self, name: str, content: FileContent) -> bool:
        if name.endswith(".pdf") and not is_our_pdf(content):
            return False
        return self.listed.files.get(name, {}).get("sha256") == checksum(content)


def _called(kit: KitMark) -> str:
    return f"{kit.title[:_LONGEST_TAG]} {kit.source.get('language', '')}"


def kept_name(name: str, tag: str) -> str:
    stem, _, extension = name.rpartition(".")
    return f"{stem}{_KEPT}{tag}.{extension}"


def plain_file(path: Path) -> Path | None:
    """None unless it is a file, and no link to one."""
    return path if not path.is_symlink() and path.is_file() else None


def _holds(path: Path, content: FileContent) -> bool:
    return plain_file(path) is not None and checksum(path) == checksum(content)


def records_in(folder: Path, name: str, read: Callable[[Json], Listed]) -> list[OutputRecord]:
    """The record `name`, those that were set aside, and those of runs that were killed."""
    with writing_into(folder):
        paths = folder / name, *sorted(folder.glob(kept_name(name, "*"))), *unfinished(folder, name)
    records = []
    for path in paths:
        try:
            if path.lstat().st_size <= MAX_RECORD_BYTES and plain_file(path):
                records.append(OutputRecord(read(json.loads(path.read_bytes())), path))
        except (OSError, ValueError, LookupError, AttributeError, TypeError, RecursionError):
            continue  # Then it is somebody's file like any other.
    return records


class OutputFolder:
    def __init__(
        self,
        path: Path,
        record_name: str,
        records: list[OutputRecord],
        is_own: Callable[[Listed], bool],
        spares_whole: bool = False,
    ) -> None:
        """With `spares_whole`, the kit's whole output is treated as another kit's is."""
        self._path, self._record_name = path, record_name
        self._own: list[OutputRecord] = []
        self._spared: list[tuple[OutputRecord, str]] = []
        for record in records:
            is_in_place, listed = record.path.parent == path, record.listed
            if not is_own(listed):
                if is_in_place:
                    self._spared.append(
                        (
                            record,
                            file_stem(_called(listed.kit) if listed.kit else "other"),
                        )
                    )
            elif spares_whole and listed.is_whole and is_in_place:
                self._spared.append((record, _WHOLE))
            else:
                self._own.append(record)
        self._records = records

    def left_over(self, files: Mapping[str, FileContent]) -> dict[str, Json]:
        """The kit's earlier files that a partial run leaves, and must go on answering for."""
        found: dict[str, Json] = {}
        with writing_into(self._path):
            for name in self._names():
                listing = [r for r in self._own if name in r.listed.files and not r.tag]
                if listing and name not in files:
                    content = plain_file(self._path / name) or b""
                    record = next((r for r in listing if r.proves(name, content)), listing[0])
                    found[name] = record.listed.files[name]
        return found

    def write(
        self, files: Mapping[str, FileContent], findings: list[Finding], removes: bool
    ) -> list[Path]:
        """The record is the last of `files`. Raises `KitError` and changes nothing if it cannot."""
        with writing_into(self._path):
            changed = {
                name: new for name, new in files.items() if not _holds(self._path / name, new)
            }
            copies, told = self._copies(changed)
            obsolete = list(self._obsolete(files)) if removes else []
            write_files(self._path, copies | changed, obsolete)
        findings += told
        return [self._path / name for name in files]

    def _names(self) -> list[str]:
        return sorted(path.name for path in self._path.iterdir()) if self._path.is_dir() else []

    def _proves(self, record: OutputRecord, name: str, content: FileContent) -> bool:
        return record.path == self._path / name or record.proves(name, content)

    def _copies(self, replaced: Iterable[str]) -> tuple[dict[str, FileContent], list[Finding]]:
        """What is about to be replaced and must not be lost, by its new name."""
        copies: dict[str, FileContent] = {}
        findings, in_the_way, set_aside = [], [], []
        for name in replaced:
            path = self._path / name
            if (content := plain_file(path)) is None:
                in_the_way += [path] * os.path.lexists(path)
                continue
            numbered = (kept_name(name, str(number)) for number in count(1))
            owners = (
                self._tag(*each) for each in self._spared if self._proves(each[0], name, content)
            )
            if tag := next(owners, None):
                copy = self._free(chain([kept_name(name, tag)], numbered), content)
                set_aside.append(copy)
            elif any(self._proves(record, name, content) for record in self._own):
                continue
            elif not is_unchanged(content) and self._was_edited(name, content):
                names = (path.with_stem(f"{path.stem}-edited-{n}").name for n in count(1))
                copy = self._free(names, content)
                findings.append(_edited(path, copy))
            elif is_our_pdf(content) or any(r.proves(name, content) for r in self._records):
                copy = self._free(numbered, content)
                set_aside.append(copy)
            else:
                in_the_way.append(path)
                continue
            copies[copy] = content
        if in_the_way:
            raise KitError(*map(file_in_the_way, in_the_way))
        return copies, findings + _set_aside(self._path, set_aside)

    def _was_edited(self, name: str, content: FileContent) -> bool:
        listing = [record for record in self._records if name in record.listed.files]
        return bool(listing) and not any(record.proves(name, content) for record in listing)

    def _tag(self, record: OutputRecord, word: str) -> str:
        if record.tag:
            return record.tag
        names = (kept_name(self._record_name, f"{word}-{n}" if n > 1 else word) for n in count(1))
        return Path(self._free(names, record.path)).stem.partition(_KEPT)[2]

    def _free(self, names: Iterator[str], content: FileContent) -> str:
        """A run that was killed may have made the same copy already."""
        paths = (self._path / name for name in names)
        return next(p.name for p in paths if not os.path.lexists(p) or _holds(p, content))

    def _obsolete(self, files: Mapping[str, FileContent]) -> Iterator[str]:
        listed = {
            (place, name)
            for record in self._own
            for name in record.listed.files
            for place in (name, record.tag and kept_name(name, record.tag))
        }
        there = set(self._names()) - files.keys()
        for place, name in sorted(listed):
            if place in there and (content := plain_file(self._path / place)) is not None:
                is_shared = place == name and any(r.proves(name, content) for r, _ in self._spared)
                if not is_shared and any(record.proves(name, content) for record in self._own):
                    yield place
        yield from (record.path.name for record in self._own if record.tag)


def file_in_the_way(path: Path) -> Finding:
    what = "This is a link" if path.is_symlink() else "pnp-kit did not write this file"
    message = f"{what}, and its name is needed for the output."
    hint = "Move or rename it, or choose another folder with -o."
    return error("file-in-the-way", message, Place(str(path)), hint)


def _edited(path: Path, copy: str) -> Finding:
    message = f"This file was changed after it was built. That version is kept as {copy}."
    return warning("edited-output", message, Place(str(path)), "Delete it if you do not need it.")


def _set_aside(folder: Path, names: list[str]) -> list[Finding]:
    listed = ", ".join(names[:5]) + f" and {len(names) - 5} more" * (len(names) > 5)
    message = f"Files of another run had the names that this one needs. They are kept as {listed}."
    hint = "Delete them if you do not need them. With -o, each run can have a folder of its own."
    return [note("kept-output", message, Place(str(folder)), hint)] if names else []
