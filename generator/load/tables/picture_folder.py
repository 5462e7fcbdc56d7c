"""A folder of pictures as a table: a row for each front, with its name, its count and its back."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place, error, quoted, warning
from generator.load.files import find_file, folder_entries
from generator.load.picture_files import OUTPUT_FOLDER, PICTURE_SUFFIXES, is_picture_name
from generator.model.names import natural_order, sentence, slug
from generator.model.table import Row, Table

_COLUMNS = ("name", "count", "image", "back")
_APART = r"[-_ .]+"
_SIDE = re.compile(rf"(?:^|{_APART})(?P<side>front|back)$|^(?P<first>front|back)[-_.]+", re.I)
_COUNT = re.compile(rf"^(\d{{1,4}})[x×]{_APART}|{_APART}\(?[x×](\d{{1,4}})\)?$", re.IGNORECASE)
_BRACKETS = re.compile(r"\s*\[(?:(face|back),?\s*)?(\d{1,4})?\]$", re.IGNORECASE)
"""As The Game Crafter takes them: `owl[face,3]`, `owl[back]`."""
_FOR_ALL = ("unnamed", "card", "cards", "deck", "default", "common", "shared")


class _Picture(NamedTuple):
    file: str
    name: str
    copies: str
    is_back: bool


def pictures_in(root: Path, folder: str) -> list[str]:
    """By their names in the kit. A drawing beside its export is left out."""
    names = (posixpath.normpath(f"{folder}/{name}") for name in folder_entries(root, folder))
    files = [f for f in names if f.lower().endswith(PICTURE_SUFFIXES) and find_file(root, f)]
    exported = {_stem(file) for file in files if not file.lower().endswith(".svg")}
    return [f for f in files if not (f.lower().endswith(".svg") and _stem(f) in exported)]


def picture_table(root: Path, folder: str, named_at: Place, findings: list[Finding]) -> Table:
    """Raises `KitError` if it has no front."""
    file = f"{posixpath.normpath(folder)}/"
    pictures = [_picture(name) for name in pictures_in(root, folder)]
    pictures.sort(key=lambda each: natural_order(each.name))
    named = {slug(each.name) for each in pictures if not each.is_back}
    backs = {slug(each.name): each.file for each in pictures if each.is_back}
    spare = [name for name in backs if name not in named]
    for_all = (*_FOR_ALL, slug((root / folder).resolve().name))
    # Of `deck_owl_front` and `deck_back`, as `pnp export png` writes them.
    shared = {n: backs[n] for n in spare if any(own.startswith(f"{n}-") for own in named)}
    usual = next((backs[name] for name in for_all if name in spare), "")
    rows: list[Row] = []
    for each in pictures:
        key = slug(each.name)
        if each.is_back:
            if key in named or key in shared or each.file == usual:
                continue
            # "Strike back" is a card.
            each, key = each._replace(name=_words(_stem(each.file))), ""
            message = f'"{each.file}" has no front of its name, so it is printed as a front.'
            hint = 'If it is a back, name it like its front with "-back", or just "back" for all.'
            findings.append(
                warning("back-without-front", message, Place(each.file), hint, each.file)
            )
        groups = (
            shared[name] for name in sorted(shared, reverse=True) if key.startswith(f"{name}-")
        )
        back = backs.get(key) or next(groups, usual)
        cells = (each.name or _words(_stem(each.file)), each.copies, each.file, back)
        rows.append(Row(file, len(rows) + 1, dict(zip(_COLUMNS, cells, strict=True))))
    if not rows:
        message = f'The folder "{file}" has no picture of a front.'
        raise KitError(error("empty-table", message, named_at, "Put a picture of each face in it."))
    if left_out := list(_left_out(root, folder, {_stem(each.file) for each in pictures})):
        message = f"The pictures in {quoted(left_out)} are not printed."
        hint = "Save each as a PNG or JPEG in this very folder, or move it out of it."
        findings.append(warning("pictures-left-out", message, Place(file), hint))
    return Table(file, _COLUMNS, tuple(rows), header_row=0)


def _left_out(root: Path, folder: str, stems: set[str]) -> Iterator[str]:
    for name in folder_entries(root, folder):
        is_unread = is_picture_name(name) and not name.lower().endswith(".pdf")
        if (is_unread and _stem(name) not in stems) or (
            name != OUTPUT_FOLDER and pictures_in(root, f"{folder}/{name}")
        ):
            yield name


def _picture(file: str) -> _Picture:
    name, count, side = _stem(file), "", ""
    if tag := _BRACKETS.search(name):
        name, side, count = name[: tag.start()], tag[1] or "", tag[2] or ""
    for _ in range(2):  # The count may stand before the side, or after it.
        if not count and (found := _COUNT.search(name)):
            name, count = _COUNT.sub("", name, 1), found[1] or found[2]
        if not side and (found := _SIDE.search(name)):
            name, side = _SIDE.sub("", name, 1), found["side"] or found["first"]
    return _Picture(file, _words(name), count, side.lower() == "back")


def name_of_picture(file: str) -> str:
    """For a piece that has no other: `art/grey_wolf.png` is "Grey wolf"."""
    return _words(file.partition(".svg#")[2] or _stem(file))


def _words(stem: str) -> str:
    return sentence(" ".join(re.split(r"[-_\s]+", stem)).strip())


def _stem(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file.replace("\\", "/")))[0]
