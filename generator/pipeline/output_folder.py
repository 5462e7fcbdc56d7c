"""The folder that a command writes into."""

import os
from os import PathLike
from pathlib import Path

from generator.diagnostics import KitError, Place, error
from generator.export.unprinted import checksum_of
from generator.model.kit import Kit
from generator.model.settings import KIT_FILE

USUAL_OUTPUT = "output"


def output_folder(given: str | PathLike[str] | None, *usual: str) -> Path:
    """The folder that was asked for, wherever it leads, or else `usual` in `output/`."""
    return inner_folder(Path(), USUAL_OUTPUT, *usual) if given is None else Path(given)


def inner_folder(outer: Path, *names: str) -> Path:
    """A folder that we choose ourselves. A kit from elsewhere may bring a link of its name."""
    for name in names:
        expected, outer = _real(outer) / name, outer / name
        if outer.is_symlink() or _real(outer) != expected:
            message = "This leads to another folder, so the files would be written there."
            hint = "Remove the link, or name the folder that you want with -o."
            raise KitError(error("linked-output", message, Place(str(outer)), hint))
    return outer


def is_at_home(folder: Path, kit: Kit, is_default: bool) -> bool:
    """Whether it lies in the kit's own folder. A bare file has only its default output folder."""
    if kit.settings.origin.file != KIT_FILE:
        return is_default
    return _real(folder).is_relative_to(_real(kit.root))


def source_of(kit: Kit, is_default: bool) -> dict[str, str]:
    """What tells bare files of one name apart, since they have no title of their own.

    It also tells a kit in a second language from the same kit in its own.

    Only for a file from another folder, in a default one, do the bytes depend on where it lies.
    """
    source, file, here = {}, _real(kit.root) / kit.settings.origin.file, _real(Path())
    if is_default and file.name != KIT_FILE and file.parent != here:
        place = file.relative_to(here) if file.is_relative_to(here) else file
        source["place"] = checksum_of("place", place.as_posix())[:8]
    if file.name != KIT_FILE and any(table.place.sheet for table in kit.tables.values()):
        source["sheet"] = (kit.bare_options.sheet or "").casefold()
    if kit.second_language:
        source["language"] = kit.second_language
    return source


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
