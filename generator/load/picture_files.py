"""Finds the file of the kit that a picture's name means, however the name was typed."""

import filecmp
import os
import posixpath
import re
import zlib
from collections import defaultdict, deque
from functools import cached_property
from itertools import takewhile
from pathlib import Path
from urllib.parse import unquote

from generator.diagnostics import KitError, Place, error
from generator.load.files import (
    MAX_FILE_BYTES,
    file_in_language,
    find_file,
    find_files,
    kit_path,
    loosely,
)
from generator.model.reads import Reads, remembered
from generator.words import spoken

PICTURE_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".svg", ".webp", ".gif"),
    *(".jfif", ".avif", ".bmp", ".tif", ".tiff", ".svgz"),
)
PICTURE_FORMATS = "PNG, JPEG, WebP, GIF, AVIF, BMP, TIFF or SVG"
RASTER_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
"""As Pillow calls them. It must try no other on a kit's file."""
ART_FOLDERS = ("", "art/", "images/", "img/")
OUTPUT_FOLDER = "output"

_UNREADABLE_SUFFIXES = (
    *(".heic", ".heif", ".jxl", ".jp2", ".tga", ".ico", ".dng", ".emf", ".wmf", ".eps"),
    *(".pdf", ".psd", ".psb", ".xcf", ".kra", ".ai", ".cdr", ".afdesign", ".afphoto", ".procreate"),
)
_ALL_SUFFIXES = (*PICTURE_SUFFIXES, *_UNREADABLE_SUFFIXES)
_QUOTED = re.compile(r"""["'“„‘](.+)["'”“’]""")
_ADDRESS = re.compile(r"(?!file:)[a-z][a-z0-9]{1,9}://|//|www\.[^/\s]+/", re.IGNORECASE)
_FULL_PATH = re.compile(r"file:|(?:[a-z]:|~|%\w+%|\$HOME)?[/\\]", re.IGNORECASE)
_FILE_ADDRESS = re.compile(r"file:(?://(?:localhost)?)?(?:/(?=[a-z]:))?", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\u202a\u202c\u200e"))
"""Windows puts these around a path that is copied from a file's properties."""
_PART = re.compile(r"(.+\.svgz?)#(?!gh-\w+-mode-only|svgView\()(.+)", re.IGNORECASE)
"""The other two are hints for a browser."""
GZIP = b"\x1f\x8b"
_MOST_SEARCHED = 50_000
_MOST_WATCHED = 12


def is_address(text: str) -> bool:
    """Whether it is on the network."""
    return _ADDRESS.match(_unquoted(text)) is not None


def unpacked(data: bytes, name: str) -> bytes:
    """The SVG in an SVGZ. Raises `KitError` if it is too large."""
    try:
        svg = zlib.decompressobj(wbits=31).decompress(data, MAX_FILE_BYTES + 1)
    except zlib.error:
        return data  # It is told as a damaged picture.
    if len(svg) > MAX_FILE_BYTES:
        message = f'"{name}" unpacks to more than {MAX_FILE_BYTES // 1_000_000} MB.'
        raise KitError(error("file-too-large", message, Place(), "Make it smaller, or split it."))
    return svg


def split_part(name: str) -> tuple[str, str]:
    """Of `sheet.svg#coin`, the file and the id. Any other name has no id."""
    found = _PART.fullmatch(name) if "#" in name else None
    return (found[1], found[2]) if found else (name, "")


def _with_part(file: str, part: str) -> str:
    return f"{file}#{part}" if part else file


def is_picture_name(text: str) -> bool:
    """Whether it surely means a picture, even one that is missing or cannot be read."""
    name = split_part(_unquoted(text))[0].lower()
    name = name.partition("?")[0] if is_address(name) else name
    has_ending = name.endswith(_ALL_SUFFIXES) and name not in _ALL_SUFFIXES and "\n" not in name
    return has_ending or name.startswith("data:image/")


class PictureFiles:
    """Looks only inside the kit, whatever a path says. It remembers the folders as they were."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._found: dict[str, tuple[list[str], Reads]] = {}
        self._first_paths: dict[tuple[str, str], str] = {}

    def candidates(self, typed: str) -> list[str]:
        """The files that it may mean, by their names in the kit. Equal files count as one."""
        name, part = split_part(_unquoted(typed))
        find = self._by_tail if _FULL_PATH.match(name) else self._by_name
        found = remembered(self._found, name, lambda: self._in_language(find(name)))
        return [_with_part(file, part) for file in found]

    def file(self, typed: str, place: Place) -> str:
        """Its name in the kit. Raises `KitError` unless just one file is meant."""
        name, part = split_part(_unquoted(typed))
        found = self.candidates(name)
        _refuse_several(name, found, place)
        if not found:
            kit_path(self._root, name, place)
            return _with_part(name, part)
        if _FULL_PATH.match(name):
            self._refuse_namesakes(name, found[0], place)
        return _with_part(found[0], part)

    def linked(self, link: str, within: str) -> str:
        """The name that a link means: from the folder of the file `within`, or the kit's."""
        if link.startswith("data:") or is_address(link):
            return link
        file, part = split_part(link)
        if part:
            return _with_part(self.linked(file, within), unquote(part))
        plain = unquote(link)
        for name in dict.fromkeys([link, plain, re.split(r"[?#]", plain)[0]]):  # "?raw=true"
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(within), name))
            if find_file(self._root, beside):
                return beside
            if self.candidates(name):
                return name
        return plain

    def embedded(self, name: str, within: str, place: Place) -> str:
        """Obsidian names a picture without its folder. Raises `KitError` if several fit."""
        linked, part = split_part(self.linked(name, within))
        found = self.candidates(linked) or self._distinct(self._by_tail(linked))
        _refuse_several(name, found, place)
        return _with_part(found[0] if found else linked, part)

    def _in_language(self, files: list[str]) -> list[str]:
        """`owl.de.png` for `owl.png`."""
        codes = spoken().file_codes
        return [file_in_language(self._root, file, codes) or file for file in self._distinct(files)]

    def _distinct(self, files: list[str]) -> list[str]:
        paths = [find_file(self._root, file) for file in files] if files[1:] else []
        return files[:1] if all(_are_equal(paths[0], path) for path in paths[1:]) else files

    def _refuse_namesakes(self, path: str, file: str, place: Place) -> None:
        """`…/red/king.png` and `…/blue/king.png` are two pictures, even if the kit has only one."""
        parts = [loosely(part) for part in _parts(path)]
        first = self._first_paths.setdefault((file, "/".join(parts[:-2])), path)
        if [loosely(part) for part in _parts(first)] != parts:
            message = f'"{first}" and "{path}" would both print "{file}".'
            hint = "Copy both folders into the kit. If it is one picture, name it in one way."
            raise KitError(error("ambiguous-picture", message, place, hint))

    def _by_name(self, name: str) -> list[str]:
        """The ending and a usual folder may be left out."""
        if find_file(self._root, name):
            return [name]
        stems = [f + name for f in ART_FOLDERS if not (f and name.startswith(".."))]
        has_ending = name.lower().endswith(_ALL_SUFFIXES)
        for endings in [("",)] if has_ending else [PICTURE_SUFFIXES, _UNREADABLE_SUFFIXES]:
            if found := [file for s in stems for file in find_files(self._root, s, endings)]:
                return found
        return []

    def _by_tail(self, path: str) -> list[str]:
        """A full path, of any computer, means the file whose own path ends most like it."""
        parts, root = _parts(path), _parts(str(self._root.resolve()))
        if parts[: len(root)] == root:
            here = "/".join(parts[len(root) :])
            return [here] if find_file(self._root, here) else []
        tails = ("/".join(parts[start:]) for start in range(len(parts)))
        whole = next((tail for tail in tails if find_file(self._root, tail)), "")
        namesakes = self._by_file_name.get(loosely(parts[-1]), []) if parts else []
        if parts and not (whole or namesakes):
            # The preview waits for the files that were looked for.
            for folder in self._folders:
                find_file(self._root, folder + parts[-1])
        shared = {file: _shared_tail(file.split("/"), parts) for file in namesakes}
        most = max(shared.values(), default=0)
        if whole and most <= len(whole.split("/")):
            return [whole]
        return [*filter(None, [whole]), *(file for file in shared if shared[file] == most)]

    @cached_property
    def _folders(self) -> list[str]:
        """The usual ones and the first that hold pictures, each with its slash."""
        files = (file for files in self._by_file_name.values() for file in files)
        used = (file[: file.rfind("/") + 1] for file in files if is_picture_name(file))
        return list(dict.fromkeys((*ART_FOLDERS, *used)))[:_MOST_WATCHED]

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        """Without what we wrote ourselves. Empty for a folder too large to be a kit's alone."""
        files, folders, seen = defaultdict(list), deque([""]), 0
        while folders:
            folder = folders.popleft()
            entries = _entries(self._root / folder)
            if (seen := seen + len(entries)) > _MOST_SEARCHED:
                return {}
            for entry in entries:
                name = folder + entry.name
                if not entry.is_dir(follow_symlinks=False):
                    files[loosely(entry.name)].append(name)
                elif name != OUTPUT_FOLDER and not entry.name.startswith((".", "__MACOSX")):
                    folders.append(f"{name}/")
        return files


def _refuse_several(name: str, found: list[str], place: Place) -> None:
    if len(found) > 1:
        message = f'"{name}" may be "{found[0]}" or "{found[1]}".'
        hint = "Name the one that you mean, with its folder in the kit and its ending."
        raise KitError(error("ambiguous-picture", message, place, hint))


def _entries(folder: Path) -> list[os.DirEntry[str]]:
    try:
        return sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        return []


def _unquoted(text: str) -> str:
    text = (text if text.isascii() else text.translate(_INVISIBLE)).strip()
    return quoted[1] if (quoted := _QUOTED.fullmatch(text)) else text


def _parts(path: str) -> list[str]:
    if address := _FILE_ADDRESS.match(path):
        path = unquote(path[address.end() :])
    elif path.startswith(("/", "~/")):
        path = re.sub(r"\\(\W)", r"\1", path)  # As a terminal writes it: My\ Art.
    return [part for part in posixpath.normpath(path.replace("\\", "/")).split("/") if part]


def _shared_tail(one: list[str], other: list[str]) -> int:
    pairs = zip(reversed(one), reversed(other), strict=False)
    return len([*takewhile(bool, (loosely(a) == loosely(b) for a, b in pairs))])


def _are_equal(one: Path | None, other: Path | None) -> bool:
    try:
        return bool(one and other and filecmp.cmp(one, other, shallow=False))
    except OSError:
        return False
