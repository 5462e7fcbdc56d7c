"""The faces of a kit that an export makes into files, and names that are safe for those."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from generator.export.output import checksum
from generator.export.raster import face_page
from generator.geometry import Box
from generator.impose.sheets import READING_MARGIN, sheet_frame
from generator.model.face import Face
from generator.model.names import slug
from generator.model.page import Page, Placement
from generator.model.paper import PrintSettings
from generator.model.piece import Artwork, DrawnComponent, Piece

LONGEST_NAME_PART = 48
"""In bytes. Two parts leave room for a deep folder within the 260 characters of a Windows path."""
_DIGEST_LENGTH = 8


class FaceFile(NamedTuple):
    stem: str
    page: Page
    """Holds the face and nothing else."""
    piece: Piece
    side: Literal["front", "back"] = "front"
    back: str = ""
    """For a front: the stem of its back."""
    shared_by: str = ""
    """For the one back of a whole component: its heading."""
    product: str = ""
    """What a shop calls it."""

    @property
    def title(self) -> str:
        name = self.shared_by or self.piece.name
        return f"{name} (back)" if self.side == "back" else name

    def entry(self, extension: str) -> dict[str, object]:
        """For the record of the export."""
        entry = {"side": self.side, "size": [round(side, 3) for side in self.page.size]}
        own = {"piece": self.piece.id, "name": self.piece.name, "copies": self.piece.copies}
        back = {"back": f"{self.back}.{extension}"} if self.back else {}
        product = {"product": self.product} if self.product else {}
        return {**({} if self.shared_by else own), **entry, **back, **product}


def face_files(
    components: Sequence[DrawnComponent],
    settings: PrintSettings,
    bleed: float,
    left_out: Iterable[str],
) -> list[FaceFile]:
    """In the kit's order. A back that all pieces of a component share comes once.

    `left_out` has the ids of the pieces that were not drawn, whose backs may differ.
    """
    in_part = {piece_id.rpartition("/")[0] for piece_id in left_out}
    stems = piece_stems(components)
    files: dict[str, FaceFile] = {}
    for drawn in components:
        is_set = len(drawn.artworks) > 1 and drawn.component.key not in in_part
        is_shared = is_set and len({art.back for art in drawn.artworks}) == 1
        for art in drawn.artworks:
            piece, stem = art.piece, stems[art.piece.id]
            if piece.is_flowed:
                files |= {file.stem: file for file in _sheet_files(art, stem, settings)}
                continue
            back = f"{stem.partition('_')[0]}_back" if is_shared else f"{stem}_back"
            page = face_page(art.fronts[0], piece.shape, bleed)
            front = FaceFile(f"{stem}_front", page, piece, back=back if art.back else "")
            files[front.stem] = front
            if art.back and back not in files:
                page = face_page(art.back, piece.shape, bleed)
                shared_by = drawn.component.heading if is_shared else ""
                files[back] = FaceFile(back, page, piece, "back", shared_by=shared_by)
    return list(files.values())


def _sheet_files(art: Artwork, stem: str, settings: PrintSettings) -> Iterator[FaceFile]:
    digits = len(str(len(art.fronts)))
    for number, page in enumerate(sheet_pages(art, settings), start=1):
        yield FaceFile(f"{stem}_page-{number:0{digits}}", page, art.piece)


def sheet_pages(art: Artwork, settings: PrintSettings) -> list[Page]:
    """In the order and the way up that they are read."""
    return [face_page(f) if art.piece.is_booklet else _on_paper(f, settings) for f in art.fronts]


def _on_paper(face: Face, settings: PrintSettings) -> Page:
    for paper in (settings.paper, settings.paper.turned()):
        room = sheet_frame(paper, settings).room
        if face.size.fits_in(room.size):
            return Page(paper, (Placement(face, Box(room.x, room.y, *face.size)),))
    box = Box(READING_MARGIN, READING_MARGIN, *face.size)
    return Page(box.grown(READING_MARGIN).size, (Placement(face, box),))


def digest(content: bytes) -> str:
    return checksum(content)[:_DIGEST_LENGTH]


def name_parts(names: Iterable[str]) -> dict[str, str]:
    """For each name a slug that no file system takes for that of another.

    A long or ambiguous one ends in a digest of the name, so that it does not depend on order.
    """
    slugs = {name: slug(name) for name in names}
    uses = Counter(map(_as_file_systems_compare, slugs.values()))
    parts = {}
    for name, part in slugs.items():
        if len(part.encode()) > LONGEST_NAME_PART or uses[_as_file_systems_compare(part)] > 1:
            start = part.encode()[: LONGEST_NAME_PART - _DIGEST_LENGTH - 2].decode(errors="ignore")
            # No slug has two hyphens in a row.
            part = f"{start.rstrip('-')}--{digest(name.encode(errors='replace'))}"
        parts[name] = part
    return parts


def _as_file_systems_compare(name: str) -> str:
    return unicodedata.normalize("NFD", name.upper().casefold())


def piece_stems(components: Sequence[DrawnComponent]) -> dict[str, str]:
    """`component_piece` by id. With `_front` or the like added, none is a device such as `con`."""
    prefixes = name_parts(drawn.component.key for drawn in components)
    stems: dict[str, str] = {}
    for drawn in components:
        key = drawn.component.key
        own = {art.piece.id: art.piece.id.removeprefix(f"{key}/") for art in drawn.artworks}
        parts = name_parts(own.values())
        for piece_id, name in own.items():
            is_namesake = drawn.artworks[0].piece.is_flowed and parts[name] == prefixes[key]
            stems[piece_id] = prefixes[key] if is_namesake else f"{prefixes[key]}_{parts[name]}"
    return stems
