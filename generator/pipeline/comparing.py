"""What changed since an earlier build or revision."""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from generator.changes.compare import Changes, compare
from generator.changes.edition import Edition
from generator.changes.rows import moved_back
from generator.changes.unmarked import marked
from generator.diagnostics import Finding, Place, error, note, stops_build, warning
from generator.export.inputs import PRINT_OPTIONS
from generator.model.kit import Kit
from generator.model.paper import PrintSettings, paper_name
from generator.pipeline.editions import Old, earlier_edition, edition_of
from generator.pipeline.loading import KitSource, as_kit, with_print_options
from generator.pipeline.progress import Progress, unwatched
from generator.pipeline.proof import Proof, make_proof
from generator.typeset.markup import fact_text


class Comparison(NamedTuple):
    changes: Changes
    proof: Proof
    """Today's kit, drawn in the manner of the earlier one."""
    edition: Edition
    earlier: Edition
    """With its unprinted values marked as such."""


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
    if ids is not None:
        old, new = _narrowed(old, ids), _narrowed(new, ids)
    return _changes(edition_of(old), edition_of(new), new)


def compared(earlier: Edition, old: Old, kit: Kit, progress: Progress) -> Comparison:
    """Draws the kit with the earlier version stamp, print options and order of rows.

    So none of those can make a piece look different, whatever its template does with them.
    """
    plain = replace(kit.settings.print, backs=None, margins=None)
    settings = replace(kit.settings, version=earlier.version, print=plain)
    moved = moved_back(kit.tables, earlier.tables)
    alike = replace(kit, settings=settings, tables={**kit.tables, **moved})
    alike = with_print_options(alike, **earlier.printing)
    proof = make_proof(replace(alike, print_options=frozenset(earlier.options)), progress=progress)
    now, place = edition_of(proof), Place(str(old))
    earlier = marked(earlier, now)
    findings = [
        *_other_kit(earlier, now, place),
        *_not_compared(earlier, now, place),
        *_other_options(proof.kit.settings.print, kit.settings.print, place),
    ]
    if kit.prose:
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


def _changes(old: Edition, new: Edition, proof: Proof) -> Changes:
    listed = {listing.component.key: listing.reads for listing in proof.listings}
    artworks = (artwork for drawn in proof.components for artwork in drawn.artworks)
    return compare(old, new, proof.kit, artworks, listed)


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
