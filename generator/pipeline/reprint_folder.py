"""Where a reprint goes, so that it replaces no full kit and no record that is still needed."""

import os
from pathlib import Path

from generator.changes.earlier import is_reprint
from generator.diagnostics import Finding, Place, note
from generator.export.build_files import KEPT_MANIFEST
from generator.export.manifest import MANIFEST_FILE
from generator.pipeline.editions import Old
from generator.pipeline.output_folder import inner_folder
from generator.pipeline.printing import KIT_PDF

REPRINT_FOLDER = "reprint"


def reprint_folder(folder: Path, is_default: bool) -> Path:
    """`folder`, or a folder in it if that is the place of a full kit."""
    folder = inner_folder(folder, REPRINT_FOLDER) if is_default else folder
    while any(map(os.path.lexists, (folder / KIT_PDF, folder / MANIFEST_FILE))):
        if is_reprint(folder):
            break
        folder = inner_folder(folder, REPRINT_FOLDER)
    return folder


def stale_reprint(folder: Path, old: Old) -> list[Finding]:
    """When there is nothing to print, an earlier reprint must not pass for this one."""
    if not is_reprint(folder) or manifest_in(folder, old) == folder / MANIFEST_FILE:
        return []
    message = "This folder still holds an earlier reprint."
    return [
        note("earlier-reprint", message, Place(str(folder)), "Do not print it for this change.")
    ]


def manifest_in(folder: Path, old: Old) -> Path | None:
    """The manifest that `old` names, if a reprint into `folder` would replace it."""
    named, here = Path(os.path.realpath(old)), Path(os.path.realpath(folder))
    name = MANIFEST_FILE if named == here else named.name if named.parent == here else ""
    is_replaced = name in (MANIFEST_FILE, KEPT_MANIFEST) and (folder / name).is_file()
    return folder / name if is_replaced else None
