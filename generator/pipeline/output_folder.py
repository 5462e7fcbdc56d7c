"""The folder that a command writes into."""

import os
from os import PathLike
from pathlib import Path

from generator.diagnostics import KitError, Place, error

USUAL_OUTPUT = "output"


def output_folder(given: str | PathLike[str] | None, *usual: str) -> Path:
    """The folder that was asked for, wherever it leads, or else `usual` in `output/`."""
    return inner_folder(Path(), USUAL_OUTPUT, *usual) if given is None else Path(given)


def inner_folder(outer: Path, *names: str) -> Path:
    """A folder that we choose ourselves. A kit from elsewhere may bring a link of its name."""
    for name in names:
        expected, outer = Path(os.path.realpath(outer), name), outer / name
        if outer.is_symlink() or Path(os.path.realpath(outer)) != expected:
            message = "This leads to another folder, so the files would be written there."
            hint = "Remove the link, or name the folder that you want with -o."
            raise KitError(error("linked-output", message, Place(str(outer)), hint))
    return outer


def is_within(folder: Path, root: Path) -> bool:
    return Path(os.path.realpath(folder)).is_relative_to(os.path.realpath(root))
