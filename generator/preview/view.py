"""A proof, and what the last save changed in it, as the page in the browser wants them."""

from collections.abc import Iterable, Sequence
from typing import Any

from generator.diagnostics import Finding
from generator.export.raster import face_page
from generator.model.page import Page, Placement
from generator.model.paper import paper_name
from generator.model.piece import Artwork, Flat, Piece, Templated, pieces_of
from generator.pipeline.comparing import changes_between
from generator.pipeline.proof import Proof
from generator.preview.images import ImageStore

Json = dict[str, Any]

_STALE = "No players' sheet or card follows this rule, so check your own text."
_GRAVEST_FIRST = ("error", "warning", "note")
_ROLES = {"single": "", "front": "front", "back": "back", "blank": "left blank"}


def kit_view(proof: Proof, pages: Sequence[Page], images: ImageStore) -> Json:
    """`pages` are the finished ones. Their pictures, and the pieces', are added to `images`."""
    headings = proof.headings

    def figure(page: Page, cut: Iterable[Placement]) -> Json:
        guides = [
            {
                "box": [round(length, 2) for length in placed.box],
                "shape": placed.piece.shape,
                "turn": placed.turn,
                "safe": way.advised_safe if isinstance(way := placed.piece.on_paper, Flat) else 0,
            }
            for placed in cut
            if placed.piece and not placed.piece.is_flowed
        ]
        return {"image": images.add(page), "size": page.size, "guides": guides}

    def piece_view(artwork: Artwork) -> Json:
        piece = artwork.piece
        faces = list(filter(None, (*artwork.fronts, artwork.back)))
        alone = (face_page(face, piece.shape, piece.bleed) for face in faces)
        figures = [figure(page, [page.placements[0]._replace(piece=piece)]) for page in alone]
        return {
            "id": piece.id,
            "kind": piece.kind,
            "onTable": piece.on_table,
            "name": piece.name,
            "copies": piece.copies,
            "size": str(piece.size),
            "place": str(piece.place),
            "fronts": figures[: len(artwork.fronts)],
            "back": figures[-1] if artwork.back else None,
            "cells": " · ".join(filter(None, piece.fields.values())),
            "texts": [images.known(face).text for face in faces],
        }

    return {
        "title": proof.kit.title,
        "paper": paper_name(proof.kit.settings.print.paper),
        "components": [
            {
                "id": each.component.key,
                "name": each.component.heading,
                "pieces": list(map(piece_view, each.artworks)),
            }
            for each in proof.components
        ],
        "pages": [
            {
                "number": number,
                "name": ", ".join(headings[name] for name in page.components),
                "role": _ROLES[page.role],
                "stock": page.stock,
                "pieces": [placed.piece.id for placed in page.placements if placed.piece],
                "texts": [
                    images.known(each.face).text for each in page.placements if _is_read(each)
                ],
                "figure": figure(page, page.placements),
            }
            for number, page in enumerate(pages, start=1)
        ],
    }


def _is_read(placed: Placement) -> bool:
    """Of a sheet, only this page's words count. Other pieces are found as a whole."""
    return bool(placed.piece and placed.piece.is_flowed)


def findings_view(findings: Iterable[Finding], proof: Proof | None) -> list[Json]:
    """Errors first. Each has the id of the `piece` that it concerns, or None."""
    pieces = pieces_of(proof.listings) if proof else []
    ids = {piece.id for piece in pieces}
    at_place = {_source(piece): piece.id for piece in reversed(pieces)}
    for listing in proof.listings if proof else ():
        if proof and (table := listing.component.map_table):
            at_place.setdefault((proof.kit.tables[table].file, None), listing.pieces[0].id)

    def view(finding: Finding) -> Json:
        file, line, _ = finding.place
        near = at_place.get((file, line)) or at_place.get((file, None))
        piece = finding.subject if finding.subject in ids else near
        return finding.as_json() | {"place": str(finding.place), "piece": piece}

    return list(map(view, sorted(findings, key=lambda f: _GRAVEST_FIRST.index(f.severity))))


def _source(piece: Piece) -> tuple[str, int | None]:
    """A piece's row, or the whole file of a sheet."""
    if piece.is_flowed and isinstance(piece.front, Templated) and not piece.fields:
        return piece.front.template, None
    return piece.place.file or "?", piece.place.line


def last_change(old: Proof, old_view: Json, new: Proof, new_view: Json) -> list[Json]:
    """Each has the `id` and `name` of a piece or a rule, the `kind` of change, and `why`."""
    before, after = _looks(old_view), _looks(new_view)
    ids = {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}
    if not ids and old.kit.settings == new.kit.settings:
        return []
    changes = changes_between(old, new, ids)
    cells = {piece.id: piece.fields for piece in pieces_of(old.listings)}
    # A row that was edited comes before the others that had to follow it.
    followers = {p.id for p in pieces_of(new.listings) if p.fields == cells.get(p.id)}
    rules = (
        {"id": None, "name": rule.text, "kind": "rule", "why": "\n".join([_STALE, *rule.sentences])}
        for rule in changes.rules
    )
    pieces = (
        {
            # Another piece may have taken over the id of one that is gone.
            "id": None if piece.change == "removed" else piece.id,
            "oldId": piece.old_id,
            "name": piece.label,
            "kind": "changed" if piece.change == "count" else piece.change,
            "why": piece.why,
        }
        for piece in sorted(changes.pieces, key=lambda piece: piece.id in followers)
    )
    return [*rules, *pieces]


def _looks(view: Json) -> dict[str, object]:
    return {
        piece["id"]: (piece["copies"], piece["fronts"], piece["back"])
        for component in view["components"]
        for piece in component["pieces"]
    }
