"""What changed since an earlier build or revision."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from generator.changes.compare import Changes, compare
from generator.changes.edition import Edition, edition, read_edition
from generator.changes.matching import moved_back
from generator.changes.older_manifests import marked
from generator.changes.revision import copy_revision
from generator.changes.run_options import other_language, set_back
from generator.diagnostics import Finding, KitError, Place, error, note, stops_build, warning
from generator.export.inputs import PRINT_OPTIONS, row_marks
from generator.export.manifest import MANIFEST_FILE
from generator.export.records import builds_in
from generator.export.unprinted import ROW_NAME, checksum_of
from generator.model.kit import Kit
from generator.model.paper import PrintSettings, paper_name
from generator.pipeline.loading import (
    KitSource,
    as_kit,
    in_its_language,
    read_again,
    unreadable_path,
    with_print_options,
)
from generator.pipeline.output_folder import source_of
from generator.pipeline.printing import manifest_of, printed_by
from generator.pipeline.proof import Progress, Proof, make_proof, unwatched
from generator.pipeline.rule_trials import try_rules
from generator.typeset.markup import fact_text
from generator.words import speaking

Old = str | PathLike[str]


def edition_of(proof: Proof) -> Edition:
    content = manifest_of(proof._replace(listings=[], cover=None), printed_by(proof), {})
    return edition(content | {"layouts_in_play": proof.layouts})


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


@contextmanager
def kit_at(revision: str, kit: Kit) -> Iterator[Kit]:
    """Its files are there until the block ends."""
    with TemporaryDirectory(prefix="pnp-revision-") as folder:
        root = Path(folder).resolve()
        copy_revision(kit.root, revision, root)
        try:
            then = read_again(kit, root, kit.settings.language)
        except KitError as problem:
            first = problem.findings[0]
            message = f"The kit cannot be read at this revision. {first.place}: {first.message}"
            hint = "Name a revision in which the kit was committed, and builds."
            raise KitError(error("no-kit-at-revision", message, Place(revision), hint)) from None
        yield then


def _edition_at(revision: str, kit: Kit, findings: list[Finding], progress: Progress) -> Edition:
    progress(f"Reading {revision}", 0, 0)
    with kit_at(revision, kit) as then:
        # Git does not know how it was printed, so take it to have been as it is now.
        options = {key: getattr(kit.settings.print, key) for key in PRINT_OPTIONS}
        settings = replace(then.settings, print=replace(then.settings.print, **options))
        with speaking(then.catalogue):
            proof = make_proof(replace(then, name=kit.name, settings=settings), progress=progress)
        if first_error := next((f for f in proof.findings() if stops_build([f])), None):
            message = f"The kit had errors then. {first_error.place}: {first_error.message}"
            hint = "What could not be drawn then is listed as added or changed."
            findings.append(warning("errors-at-revision", message, Place(revision), hint))
        return edition_of(proof)


class Comparison(NamedTuple):
    changes: Changes
    proof: Proof
    """Today's kit, drawn in the manner of the earlier one."""
    edition: Edition
    earlier: Edition
    """With its unprinted values marked as such."""


@in_its_language
def diff(old: Old, kit: KitSource = ".", *, progress: Progress = unwatched) -> Changes:
    """What changed since `old`: an earlier output folder, its manifest, or a git revision.

    Raises `KitError` if either cannot be read. Errors in the kit are among the `findings`.
    """
    kit, findings = as_kit(kit), list[Finding]()
    earlier = earlier_edition(old, kit, findings, progress)
    # Options that were given for that build alone need no remark.
    kit = with_print_options(kit, **earlier.options)
    changes, proof, *_ = compared(earlier, old, kit, progress)
    errors = [finding for finding in proof.findings() if stops_build([finding])]
    return replace(changes, findings=(*errors, *findings, *changes.findings))


def changes_between(old: Proof, new: Proof, ids: Collection[str] | None = None) -> Changes:
    """All that looks different on two proofs, even if only by a version stamp or row order.

    A caller that knows the `ids` of the pieces that differ saves the time for the others.
    """
    before, after = (old, new) if ids is None else (_narrowed(old, ids), _narrowed(new, ids))
    return _changes(edition_of(before), edition_of(after), after, new)


def compared(earlier: Edition, old: Old, kit: Kit, progress: Progress) -> Comparison:
    """Draws the kit with the earlier version stamp, print options and order of rows.

    So none of those can make a piece look different, whatever its template does with them.
    """
    plain = replace(kit.settings.print, backs=None, margins=None)
    settings = replace(kit.settings, version=earlier.version, print=plain)
    moved = moved_back(kit.tables, earlier.tables)
    alike = replace(kit, settings=settings, tables={**kit.tables, **moved})
    alike = with_print_options(alike, **earlier.printing)
    proof = make_proof(
        replace(alike, print_options=frozenset(earlier.options)),
        progress=progress,
        layouts=earlier.layouts,
    )
    now, place = edition_of(proof), Place(str(old))
    earlier = marked(earlier, now)
    findings = [
        *(other_language(earlier, kit, place) or _other_kit(earlier, now, place)),
        *set_back(earlier, kit, place),
        *_not_compared(earlier, now, place),
        *_other_options(proof.kit.settings.print, kit.settings.print, place),
    ]
    if kit.markdown:
        message = "Rows have moved. That is no change, even for a sheet that lists them."
        hint = "If their order matters on a sheet, print it with pnp build --only NAME."
        findings += (note("moved-rows", message, Place(t.file), hint) for t in moved.values())
    changes = replace(_changes(earlier, now, proof), findings=tuple(findings))
    return Comparison(changes, proof, now, earlier)


def _narrowed(proof: Proof, ids: Collection[str]) -> Proof:
    components = [
        drawn._replace(artworks=tuple(art for art in drawn.artworks if art.piece.id in ids))
        for drawn in proof.components
    ]
    pages = [
        page
        for page in proof.pages
        if any(placed.piece and placed.piece.id in ids for placed in page.placements)
    ]
    return proof._replace(components=components, pages=pages)


def _changes(old: Edition, new: Edition, proof: Proof, whole: Proof | None = None) -> Changes:
    """`whole` is for a `proof` that holds only some pieces."""
    listed = {listing.component.key: listing.reads for listing in proof.listings}
    artworks = [artwork for drawn in proof.components for artwork in drawn.artworks]
    changes = compare(old, new, proof.kit, artworks, listed)
    edited, rules, ruled_out = try_rules(old, new, changes, whole or proof)
    if edited:
        changes = compare(old, new, proof.kit, artworks, listed, ruled_out, edited)
    return replace(changes, rules=rules)


def _other_kit(old: Edition, new: Edition, place: Place) -> list[Finding]:
    if old.title == new.title or {e.id for e in old.pieces} & {e.id for e in new.pieces}:
        return []
    message = f'This is a build of "{old.title}", which has no piece of "{new.title}".'
    hint = "Name a build of this kit. To swap all its pieces for these, build with --force."
    return [error("other-kit", message, place, hint)]


def _not_compared(old: Edition, new: Edition, place: Place) -> list[Finding]:
    unknown = [entry for entry in new.pieces if entry.id in old.left_out]
    if not unknown:
        return []
    parts = ", ".join(dict.fromkeys(entry.component for entry in unknown))
    message = (
        f"That build was made with --only. It leaves out {len(unknown)} of the "
        f"{len(new.pieces)} pieces (in {parts}), so changes to those cannot be seen."
    )
    hint = "Compare with a build of the whole kit or a git revision, or print them with --only."
    return [warning("partial-build", message, place, hint)]


def _other_options(old: PrintSettings, new: PrintSettings, place: Place) -> list[Finding]:
    def shown(settings: PrintSettings, key: str) -> str:
        value = getattr(settings, key)
        if key == "paper":
            return paper_name(value)
        return "default" if value is None else fact_text(value)

    keys = [key for key in PRINT_OPTIONS if getattr(old, key) != getattr(new, key)]
    if not keys:
        return []
    listed = "; ".join(f"{key}: {shown(old, key)} → {shown(new, key)}" for key in keys)
    message = f"That build was printed in another way ({listed}). This counts as no change."
    hint = "To have every piece in the new way, build without --since."
    return [note("other-options", message, place, hint)]
