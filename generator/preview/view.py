"""A proof, and what the last save changed in it, as the page in the browser wants them."""

import io
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from secrets import token_hex
from typing import Any

from generator.diagnostics import Finding
from generator.export.raster import face_page, page_image
from generator.model.page import Page, Placement
from generator.model.paper import paper_name
from generator.model.piece import Artwork, Flat, Piece, Templated, pieces_of
from generator.pipeline.comparing import changes_between
from generator.pipeline.proof import Proof

PICTURE_SIDES = (200, 400, 800, 1600, 3200)
"""Pixels along the longer side."""
Json = dict[str, Any]

_STALE = "No players' sheet or card follows this rule, so check your own text."
_ROLES = {"single": "", "front": "front", "back": "back", "blank": "left blank"}


class ImageStore:
    """A page keeps its name for as long as it looks the same, and no name is used twice."""

    def __init__(self, earlier: "ImageStore | None" = None) -> None:
        self._earlier_names = earlier._names if earlier else {}
        self._earlier_pages = earlier._pages if earlier else {}
        self._names: dict[Hashable, str] = {}
        self._pages: dict[str, Page] = {}

    def add(self, page: Page) -> str:
        looks = (page.size, *(placed._replace(piece=None) for placed in page.placements))
        name = self._names.setdefault(looks, self._earlier_names.get(looks) or token_hex(8))
        self._pages[name] = page
        return name

    def png(self, name: str, side: int) -> bytes | None:
        # A browser that has not yet heard of the last save still asks for the earlier pages.
        page = self._pages.get(name) or self._earlier_pages.get(name)
        if page is None or side not in PICTURE_SIDES:
            return None
        width, height = (max(1, round(side * length / max(page.size))) for length in page.size)
        file = io.BytesIO()
        page_image(page, (width, height)).save(file, "PNG", compress_level=1)
        return file.getvalue()


def finding_view(finding: Finding) -> Json:
    return finding.as_json() | {"place": str(finding.place)}


def kit_view(proof: Proof, pages: Sequence[Page], images: ImageStore) -> Json:
    """`pages` are the finished ones. Their pictures, and the pieces', are added to `images`."""
    findings = _findings_by_piece(proof)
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
        faces = filter(None, (*artwork.fronts, artwork.back))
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
            "words": " ".join([*piece.fields.values(), *_printed_words(artwork)]),
            "findings": findings[piece.id],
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
                "figure": figure(page, page.placements),
            }
            for number, page in enumerate(pages, start=1)
        ],
        "findings": findings[""],
    }


def _printed_words(artwork: Artwork) -> Iterator[str]:
    """For the search, of pieces that do not come from a row."""
    if not artwork.piece.fields:
        for face in artwork.fronts:
            yield from (run.text for layer in face.layers for run in getattr(layer, "runs", ()))


def _findings_by_piece(proof: Proof) -> dict[str, list[Json]]:
    """By the id of the piece that they concern; the rest under ""."""
    pieces = pieces_of(proof.listings)
    ids = {piece.id for piece in pieces}
    at_place = defaultdict(list)
    for piece in pieces:
        at_place[_source(piece)].append(piece.id)
    for listing in proof.listings:
        if table := listing.component.map_table:
            at_place[proof.kit.tables[table].file, None].append(listing.pieces[0].id)
    sorted_out = defaultdict(list)
    for finding in proof.findings():
        file, line, _ = finding.place
        near = at_place.get((file, line)) or at_place.get((file, None)) or [""]
        if not finding.accepted:
            owner = finding.subject if finding.subject in ids else near[0]
            sorted_out[owner].append(finding_view(finding))
    return sorted_out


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
    rules = (
        {"id": None, "name": rule.text, "kind": "rule", "why": "\n".join([_STALE, *rule.sentences])}
        for rule in changes.rules
    )
    pieces = (
        {
            # Another piece may have taken over the id of one that is gone.
            "id": None if piece.change == "removed" else piece.id,
            "name": piece.label,
            "kind": "changed" if piece.change == "count" else piece.change,
            "why": piece.why,
        }
        for piece in changes.pieces
    )
    return [*rules, *pieces]


def _looks(view: Json) -> dict[str, object]:
    return {
        piece["id"]: (piece["copies"], piece["fronts"], piece["back"])
        for component in view["components"]
        for piece in component["pieces"]
    }
