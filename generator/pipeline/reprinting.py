"""A reprint: only what must be printed again, after a cover that says what to do with it."""

import os
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from generator.changes.compare import Changes, PieceChange, stale_tiles
from generator.changes.edition import Edition, is_reprint
from generator.diagnostics import Finding, Place, note
from generator.export.manifest import MANIFEST_FILE, manifest_bytes
from generator.export.printed import Printed
from generator.export.records import KEPT_MANIFEST
from generator.export.spool import FileContent
from generator.export.unprinted import Json
from generator.impose.pages import impose, sheet_area
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import DrawnComponent, Flat, Flowed, Net, Tiled, pieces_of
from generator.pipeline.comparing import Old, compared, earlier_edition, edition_of, which_build
from generator.pipeline.loading import with_print_options
from generator.pipeline.output_folder import inner_folder
from generator.pipeline.printing import KIT_PDF, manifest_of, pdf_files, printed_by
from generator.pipeline.proof import Progress, Proof, make_proof, settled_cover
from generator.pipeline.reprint_cover import reprint_cover, rule_lines
from generator.pipeline.selection import selected
from generator.render.renderer import Renderer

REPRINT_FOLDER = "reprint"
_ORDER = (Flowed, Tiled, Net, Flat)
_OF_QUOTED_CELLS = ("missing-glyph", "text-direction", "printed-braces", "computer-font")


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


class Reprint(NamedTuple):
    proof: Proof
    """Of the reprint. It has no pages if there is nothing to do."""
    changes: Changes
    in_play: list[Json]
    """The whole kit as it lies on the table afterwards."""
    options: Collection[str]
    printed: Printed
    """Of the whole kit."""
    earlier: Edition
    layouts: Mapping[str, object]
    """Of the maps and decks that lie on the table afterwards."""


def plan_reprint(
    old: Old, kit: Kit, options: Mapping[str, object], only: Sequence[str], progress: Progress
) -> Reprint:
    """It is printed with the earlier build's options, unless `options` has others."""
    findings: list[Finding] = []
    earlier = earlier_edition(old, with_print_options(kit, **options), findings, progress)
    if earlier.left_out and not only:
        findings += which_build(old, kit)
    options = {**earlier.options, **options}
    kit = with_print_options(kit, **options)
    changes, alike, as_before, earlier = compared(earlier, old, kit, progress)
    whole = (
        alike if alike.kit == kit else make_proof(kit, progress=progress, layouts=earlier.layouts)
    )
    now = as_before if whole is alike else edition_of(whole)
    whole.found.extend([*findings, *changes.findings])

    due = _asked_for(changes.pieces, whole, only) if only else list(changes.pieces)
    in_play = _in_play(earlier, now, changes.pieces, due)
    old_entries, entries = ({entry.id: entry for entry in e.pieces} for e in (earlier, now))
    # On other paper a board has other tiles.
    due = [
        replace(change, tiles=stale_tiles(old_entries[change.old_id], entries[change.id]))
        if change.tiles and change.old_id
        else change
        for change in due
    ]
    changes = replace(changes, pieces=tuple(due))
    proof = whole._replace(left_out=tuple(sorted(earlier.left_out)))
    printed = printed_by(whole)
    proof = _reprint(proof, changes, {entry.id for entry in as_before.pieces}, printed)
    redrawn = {change.component for change in due if change.change in ("added", "changed")}
    new = {
        key: own
        for key, own in whole.layouts.items()
        if key in redrawn or key not in earlier.layouts
    }
    layouts = {**earlier.layouts, **new}
    return Reprint(proof, changes, in_play, options.keys(), printed, earlier, layouts)


def reprint_files(
    reprint: Reprint, old: Old, folder: Path, progress: Progress
) -> tuple[dict[str, FileContent], Json]:
    proof, changes = reprint.proof, reprint.changes
    files = pdf_files(proof, lambda drawn: _pages([drawn], proof.kit, changes), progress)
    if manifest_in(folder, old):
        # Until this reprint is on paper, it is the only record of what lies on the table.
        files[KEPT_MANIFEST] = manifest_bytes(reprint.earlier.stored)
    content = manifest_of(proof._replace(cover=None), reprint.printed, files, reprint.options)
    content |= {"changes": changes.as_json()["pieces"], "in_play": reprint.in_play}
    if reprint.layouts:
        content["layouts_in_play"] = reprint.layouts
    return files, content


def _asked_for(
    changes: Sequence[PieceChange], whole: Proof, only: Sequence[str]
) -> list[PieceChange]:
    chosen = selected(whole.listings, only, whole.found)
    ids = {piece.id for piece in pieces_of(chosen)}
    entire = {
        listing.component.key
        for listing in whole.listings
        if all(piece.id in ids for piece in listing.pieces)
    }
    return [change for change in changes if change.id in ids or change.component in entire]


def _in_play(
    earlier: Edition, now: Edition, changes: Sequence[PieceChange], due: Sequence[PieceChange]
) -> list[Json]:
    """What is not printed now stays on the table as it was, and is still due the next time."""
    old, new = ({entry.id: entry for entry in side.pieces} for side in (earlier, now))
    printed = {change.id for change in due if change.change in ("added", "changed")}
    waiting = set(changes) - set(due)
    absent = earlier.left_out | {change.id for change in waiting if change.copies}
    entries = []
    for entry in now.pieces:
        if entry.id not in absent:
            # An unchanged board keeps the tiles that it was printed in.
            is_kept = entry.id in old and entry.id not in printed
            keeps_tiles = is_kept and (entry.tiles or old[entry.id].tiles)
            entries.append(entry.stored | ({"tiles": old[entry.id].tiles} if keeps_tiles else {}))
    ids = {entry["id"] for entry in entries}
    for change in changes:
        if change in waiting and change.old_id:
            is_same_look = change.change == "count"
            stored = (new[change.id] if is_same_look else old[change.old_id]).stored
            own_id = f"{stored['id']}-earlier" if stored["id"] in ids else stored["id"]
            entries.append(stored | {"id": own_id, "copies": change.copies_before})
    return entries


def _reprint(whole: Proof, changes: Changes, compared_ids: set[str], printed: Printed) -> Proof:
    kit = whole.kit
    if not changes.pieces:
        return whole._replace(listings=[], components=[], cover=None, pages=[])
    copies = {change.id: change.to_print for change in changes.pieces if change.to_print}
    changed = {change.component for change in changes.pieces}
    parts = []
    for listing, drawn in zip(whole.listings, whole.components, strict=True):
        # On other paper, a generated sheet can have more pieces than were compared.
        extra = {p.id: p.copies for p in listing.pieces if p.id not in compared_ids}
        wanted = copies | extra if drawn.component.key in changed else {}
        artworks = tuple(
            artwork._replace(piece=artwork.piece._replace(copies=wanted[artwork.piece.id]))
            for artwork in drawn.artworks
            if artwork.piece.id in wanted
        )
        if artworks:
            pieces = [artwork.piece for artwork in artworks]
            parts.append((listing._replace(pieces=pieces), drawn._replace(artworks=artworks)))
    parts.sort(key=lambda part: _packing_order(part[1]))
    components = [drawn for _, drawn in parts]
    area, edits = sheet_area(kit.settings.print), [e.text for e in changes.edits if not e.unprinted]
    rules = rule_lines(changes.rules, printed)
    totals = {listing.component.key: len(listing.pieces) for listing in whole.listings}
    found: list[Finding] = []
    cover = settled_cover(
        lambda pages: reprint_cover(
            kit, area, changes.pieces, {"edits": edits, "rules": rules}, totals, components, pages
        ),
        lambda cover: _pages([cover, *components], kit, changes),
        Renderer(kit, whole.renderer.fonts, whole.renderer.scope, found),
    )
    # The cover quotes names and earlier values, and no font need have their signs.
    whole.found.extend(f for f in found if f.code not in _OF_QUOTED_CELLS)
    listings, pages = [listing for listing, _ in parts], _pages([cover, *components], kit, changes)
    return whole._replace(listings=listings, components=components, cover=cover, pages=pages)


def _packing_order(drawn: DrawnComponent) -> tuple[object, ...]:
    """Pieces that can share a sheet follow each other, the large before the small."""
    piece, stock = drawn.artworks[0].piece, drawn.component.stock
    way = _ORDER.index(type(piece.on_paper))
    if not isinstance(piece.on_paper, Flat):
        return way, stock
    is_folded = isinstance(drawn.component, CutComponent) and drawn.component.backs == "fold"
    return way, stock, is_folded, -piece.size.height, -piece.size.width, not piece.back


def _pages(components: Sequence[DrawnComponent], kit: Kit, changes: Changes) -> list[Page]:
    """Of a board that keeps some tiles, only the others; and the whole of each new copy."""
    mended = {change.id: change for change in changes.pieces if change.tiles}
    wanted_whole = {
        drawn.component.key
        for drawn in components
        for piece in (artwork.piece for artwork in drawn.artworks)
        if piece.id not in mended or mended[piece.id].copies > mended[piece.id].copies_before
    }
    seen: Counter[tuple[str, str]] = Counter()
    pages, is_wanted = [], True
    for page in impose(components, kit.settings.print, []):
        if page.role != "blank":
            piece = page.placements[0].piece if page.placements else None
            # An overview has no piece, and is wanted with any whole one.
            is_wanted = bool(piece) or not wanted_whole.isdisjoint(page.components)
            if piece and (change := mended.get(piece.id)):
                tile = page.placements[0].name
                seen[change.id, tile] += 1
                new_boards = change.copies - change.copies_before
                is_wanted = tile in change.tiles or seen[change.id, tile] <= new_boards
        if is_wanted:
            pages.append(page)
    return pages[:-1] if pages and pages[-1].role == "blank" else pages
