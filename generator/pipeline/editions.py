"""The edition that a proof, an earlier build or a git revision stands for."""

import os
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.changes.earlier import read_edition
from generator.changes.edition import Edition, edition
from generator.changes.revision import copy_revision
from generator.diagnostics import Finding, KitError, Place, error, stops_build, warning
from generator.export.build_files import builds_in
from generator.export.inputs import PRINT_OPTIONS, row_marks
from generator.export.manifest import MANIFEST_FILE
from generator.export.unprinted import ROW_NAME, checksum_of
from generator.kinds.bare import reread_bare_file
from generator.kinds.registry import sections
from generator.load.kit import read_kit
from generator.model.kit import Kit
from generator.model.settings import KIT_FILE
from generator.pipeline.loading import unreadable_path
from generator.pipeline.output_folder import source_of
from generator.pipeline.printing import manifest_of, printed_by
from generator.pipeline.progress import Progress
from generator.pipeline.proof import Proof, make_proof

Old = str | PathLike[str]


def edition_of(proof: Proof) -> Edition:
    return edition(manifest_of(proof._replace(listings=[], cover=None), printed_by(proof), {}))


def earlier_edition(old: Old, kit: Kit, findings: list[Finding], progress: Progress) -> Edition:
    """A folder or file of that name comes before a revision."""
    if os.fspath(old) and os.path.lexists(old):
        try:
            return _build_in(Path(old), kit) if Path(old).is_dir() else read_edition(Path(old))
        except OSError as problem:
            raise unreadable_path(old, problem) from None
    return _edition_at(os.fspath(old), kit, findings, progress)


def which_build(old: Old, kit: Kit) -> list[Finding]:
    """For a partial build that differs from the whole one beside it: either may be on the table."""
    wholes = (
        _set_aside(Path(old), kit, only_whole=True)
        if os.path.lexists(old) and Path(old).is_dir()
        else []
    )
    if not wholes:
        return []
    message = "This folder holds a build of the whole kit, and a later one made with --only."
    hint = (
        f"Name the one that you printed: --since {wholes[0]} for the whole kit, "
        f"or --since {Path(old, MANIFEST_FILE)} for just those pieces."
    )
    return [error("two-builds", message, Place(str(old)), hint)]


def _build_in(folder: Path, kit: Kit) -> Edition:
    """The last, unless it only displaced the one that is meant."""
    names = {checksum_of(ROW_NAME, n) for t in kit.tables.values() for n, _ in row_marks(t)}
    source = source_of(kit, is_default=True)

    def likeness(build: Edition) -> tuple[bool, bool, int]:
        rows = (name for table in build.tables.values() for name, _ in table.marks)
        shared = len(names & {checksum_of(ROW_NAME, n) for n in rows})
        is_from_here = build.stored.get("built_from", {}) == source
        return is_from_here, build.title == kit.title, shared

    last = max(map(read_edition, (folder, *_set_aside(folder, kit))), key=likeness)
    if last.left_out and len(wholes := _set_aside(folder, kit, only_whole=True)) == 1:
        whole = read_edition(wholes[0])
        looks = {(entry.digest, entry.copies) for entry in whole.pieces}
        if all((entry.digest, entry.copies) in looks for entry in last.pieces):
            return whole
    return last


def _set_aside(folder: Path, kit: Kit, only_whole: bool = False) -> list[Path]:
    """The manifests of this title that a later build has renamed."""
    return [
        record.path
        for record in builds_in(folder)
        if record.tag and record.listed.kit and record.listed.kit.title == kit.title
        if record.listed.is_whole or not only_whole
    ]


def _edition_at(revision: str, kit: Kit, findings: list[Finding], progress: Progress) -> Edition:
    progress(f"Reading {revision}", 0, 0)
    with TemporaryDirectory(prefix="pnp-revision-") as folder:
        root = Path(folder).resolve()
        copy_revision(kit.root, revision, root)
        try:
            then = _kit_in(root, kit)
        except KitError as problem:
            first = problem.findings[0]
            message = f"The kit cannot be read at this revision. {first.place}: {first.message}"
            hint = "Name a revision in which the kit was committed, and builds."
            raise KitError(error("no-kit-at-revision", message, Place(revision), hint)) from None
        # Git does not know how it was printed, so take it to have been as it is now.
        options = {key: getattr(kit.settings.print, key) for key in PRINT_OPTIONS}
        settings = replace(then.settings, print=replace(then.settings.print, **options))
        proof = make_proof(replace(then, name=kit.name, settings=settings), progress=progress)
        if first_error := next((f for f in proof.findings() if stops_build([f])), None):
            message = f"The kit had errors then. {first_error.place}: {first_error.message}"
            hint = "What could not be drawn then is listed as added or changed."
            findings.append(warning("errors-at-revision", message, Place(revision), hint))
        return edition_of(proof)


def _kit_in(root: Path, kit: Kit) -> Kit:
    """The kit or bare file that lies in `root` as `kit` lies in its own folder."""
    if kit.settings.origin.file == KIT_FILE:
        return read_kit(root, sections())
    return reread_bare_file(kit, root)
