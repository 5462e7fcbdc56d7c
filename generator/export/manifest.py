"""`manifest.json`: every piece, and where it lies in `kit.pdf`."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from generator import __version__
from generator.export.digests import digest, face_digest, rounded
from generator.export.output import checksum
from generator.export.printed import Printed
from generator.export.spool import FileContent
from generator.export.unprinted import Json, sealed
from generator.geometry import Box
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import Artwork

MANIFEST_FILE = "manifest.json"
MANIFEST_FORMAT = 1
GENERATOR = f"pnp-kit {__version__}"


def manifest(
    kit: Kit,
    pages: Sequence[Page],
    pieces: Sequence[Json],
    boards: Sequence[Json],
    files: Mapping[str, FileContent],
    origins: Json,
) -> Json:
    """`origins` is what a later comparison needs to know besides the pieces."""
    return {
        "format": MANIFEST_FORMAT,
        "generator": GENERATOR,
        "title": kit.title,
        "version": kit.settings.version,
        "paper": rounded(kit.settings.print.paper),
        "pages": len(pages),
        "pieces": list(pieces),
        "boards": list(boards),
        "files": {name: checksum(content) for name, content in files.items()},
        **origins,
    }


def piece_entries(
    artworks: Iterable[Artwork], pages: Sequence[Page], printed: Printed
) -> list[Json]:
    placements = defaultdict(list)
    windows: dict[str, dict[str, Box]] = defaultdict(dict)
    for number, page in enumerate(pages, start=1):
        for placed in page.placements:
            if placed.piece:
                entry: Json = {"page": number, "side": placed.side, "box": rounded(placed.box)}
                if placed.name and placed.window:
                    entry |= {"tile": placed.name, "window": rounded(placed.window)}
                    windows[placed.piece.id][placed.name] = placed.window
                placements[placed.piece.id].append(entry)
    return [
        _piece_entry(art, placements[art.piece.id], windows[art.piece.id], printed)
        for art in artworks
    ]


def manifest_bytes(content: Json) -> bytes:
    """One line for each piece, board and table, so that two manifests compare well."""

    def written(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(map(written, value)) + "\n ]"
        return json.dumps(value)

    keys = (f" {json.dumps(key)}: {written(value)}" for key, value in sealed(content).items())
    return ("{\n" + ",\n".join(keys) + "\n}\n").encode("ascii")


def _piece_entry(
    artwork: Artwork, placements: list[Json], windows: Mapping[str, Box], printed: Printed
) -> Json:
    piece = artwork.piece
    # A back that is not printed cannot make a piece look different.
    shows_back = any(placed["side"] == "back" for placed in placements)
    back = face_digest(artwork.back) if artwork.back and shows_back else ""
    net = piece.net and [rounded(point) for mark in piece.net.marks for point in mark.points]
    front = digest(piece.shape, str(net), *map(face_digest, artwork.fronts))
    tiles = None
    if windows:
        from generator.export.tile_digests import tile_digests  # Spares a deck numpy's import.

        tiles = tile_digests(artwork.fronts[0], windows)
    optional = {
        "sides": back and [front, back],
        "tiles": tiles,
        "inside": rounded(piece.inside),
        "fields": printed.fields(piece),
    }
    return {
        "id": piece.id,
        "kind": piece.kind,
        "name": piece.name,
        "size": rounded(piece.size),
        "copies": piece.copies,
        "digest": digest(front, back) if back else front,
        **{key: value for key, value in optional.items() if value},
        "placements": placements,
    }
