"""Writes the layouts of a kit's maps into its folder, so that every build keeps them."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from generator.changes.edition import layouts_in
from generator.diagnostics import Finding, KitError, error, stops_build
from generator.export.folder import MAX_RECORD_BYTES, plain_file
from generator.export.manifest import MANIFEST_FILE
from generator.export.output import write_files, writing_into
from generator.kinds.registry import KINDS
from generator.model.kit import Kit
from generator.pipeline.comparing import Old, earlier_edition
from generator.pipeline.loading import KitSource, as_kit, in_its_language, with_print_options
from generator.pipeline.output_folder import output_folder, source_of
from generator.pipeline.proof import Progress, Proof, make_proof, unwatched
from generator.pipeline.reprinting import REPRINT_FOLDER

PREVIEW_FILE = ".preview-layout.json"
"""In the kit's output folder: the maps as the preview shows them, if a build would not."""


class Pinned(NamedTuple):
    files: tuple[Path, ...]
    taken_from: str
    """The earlier build whose layout it keeps; empty if there was none."""


@in_its_language
def pin(
    kit: KitSource = ".", since: Old | None = None, *, progress: Progress = unwatched
) -> Pinned:
    """Pins each map as `since` has it, with the edits made since. Raises `KitError` on errors.

    Without `since` it takes the latest build, reprint or preview in the usual output folder.
    """
    kit, findings = as_kit(kit), list[Finding]()
    if since is None:
        taken_from, layouts = _latest(kit)
    else:
        earlier = earlier_edition(since, kit, findings, progress)
        taken_from, layouts = os.fspath(since), dict(earlier.layouts)
        kit = with_print_options(kit, **earlier.options)
    proof = make_proof(kit, progress=progress, layouts=layouts)
    if errors := [finding for finding in proof.findings() if stops_build([finding])]:
        raise KitError(*errors)
    files: dict[str, str] = {}
    for key, layout in proof.layouts.items():
        spec = kit.settings.components[key]
        files |= KINDS[spec.kind].pinned(spec, kit, layout)
    if not files:
        message = "This has no map whose layout could move."
        hint = "Name a kit with a board, or a table of neighbours. A grid needs no pinning."
        raise KitError(error("nothing-to-pin", message, kit.settings.place(), hint))
    with writing_into(kit.root):
        write_files(kit.root, {name: text.encode() for name, text in files.items()})
    return Pinned(tuple(kit.root / name for name in files), taken_from if layouts else "")


def leave_for_pinning(proof: Proof) -> None:
    """For the preview. Where it cannot write, it goes on all the same."""
    with suppress(KitError, OSError):
        folder = output_folder(None, proof.kit.output_name)
        if any(layout.get("is_adrift") for layout in proof.layouts.values()):
            content = {"layouts_in_play": proof.layouts, "built_from": source_of(proof.kit, True)}
            write_files(folder, {PREVIEW_FILE: json.dumps(content).encode()})
        else:
            (folder / PREVIEW_FILE).unlink(missing_ok=True)


def _latest(kit: Kit) -> tuple[str, dict[str, object]]:
    folder, source = output_folder(None, kit.output_name), source_of(kit, is_default=True)
    paths = (folder / MANIFEST_FILE, folder / REPRINT_FOLDER / MANIFEST_FILE, folder / PREVIEW_FILE)
    for file in sorted(filter(plain_file, paths), key=lambda file: -file.stat().st_mtime_ns):
        with suppress(OSError, ValueError, KeyError, TypeError, RecursionError):
            content = (
                json.loads(file.read_bytes()) if file.stat().st_size < MAX_RECORD_BYTES else {}
            )
            is_own = isinstance(content, dict) and content.get("built_from", {}) == source
            if is_own and (layouts := layouts_in(content)):
                return "the preview" if file.name == PREVIEW_FILE else str(file.parent), layouts
    return "", {}
