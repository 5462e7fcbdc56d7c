"""A picture as Markdown editors name and size it."""

import os
import posixpath
from pathlib import Path

from generator.load.files import find_file
from generator.model.settings import between, millimetres
from generator.render.sheet.blocks import Figure
from generator.render.sheet.values import LONGEST_DRAWING

_MM_PER_PIXEL = 25.4 / 96
_MOST_FOLDERS = 500


def located(root: Path, sheet: str, file: str) -> str:
    """Editors name a picture from the sheet's folder; the kit and a web site, from their own."""
    if file.startswith("data:"):
        return file
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(sheet), file))
    plain = beside.partition("?")[0].partition("#")[0]  # GitHub's "?raw=true".
    names = (beside, file, plain, plain.removeprefix("/"))
    return next((name for name in names if find_file(root, name)), file)


def namesakes(root: Path, file: str) -> list[str]:
    """Obsidian names a picture without its folder."""
    found = []
    for _, (parent, folders, files) in zip(range(_MOST_FOLDERS), os.walk(root), strict=False):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        found += [Path(parent, file).relative_to(root).as_posix()] if file in files else []
    return found


def sized(figure: Figure, width: str, height: str) -> Figure:
    """Raises `ValueError` with the remedy."""

    def length(text: str) -> float:
        if text in ("", "auto"):
            return 0
        unit = _MM_PER_PIXEL if text.endswith("px") else 1
        return between(1, LONGEST_DRAWING)(unit * millimetres(text.removesuffix("px")))

    if width.endswith("%"):
        return figure._replace(share=between(1, 100)(millimetres(width[:-1])) / 100)
    return figure._replace(width=length(width), height=length(height))
