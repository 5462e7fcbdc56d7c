"""The edition that a proof, an earlier build or a git revision stands for."""

import os
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from generator.changes.earlier import read_edition
from generator.changes.edition import Edition, edition
from generator.diagnostics import Finding, KitError, Place, error, stops_build, warning
from generator.export.ingredients import PRINT_OPTIONS
from generator.load.bare import reread_bare_file
from generator.load.kit import read_kit
from generator.model.kit import Kit
from generator.model.settings import KIT_FILE
from generator.pipeline.loading import unreadable_path
from generator.pipeline.printing import manifest_of
from generator.pipeline.progress import Progress
from generator.pipeline.proof import Proof, make_proof

Old = str | PathLike[str]


def edition_of(proof: Proof) -> Edition:
    return edition(manifest_of(proof._replace(listings=[], cover=None), {}))


def earlier_edition(old: Old, kit: Kit, findings: list[Finding], progress: Progress) -> Edition:
    """A folder or file of that name comes before a revision."""
    if os.fspath(old) and os.path.lexists(old):
        try:
            return read_edition(Path(old))
        except OSError as problem:
            raise unreadable_path(old, problem) from None
    return _edition_at(os.fspath(old), kit, findings, progress)


def _edition_at(revision: str, kit: Kit, findings: list[Finding], progress: Progress) -> Edition:
    from generator.changes.revision import copy_revision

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
        return read_kit(root)
    return reread_bare_file(kit, root)
