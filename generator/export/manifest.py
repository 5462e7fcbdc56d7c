"""`manifest.json`: every piece, and where it lies in `kit.pdf`."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from generator import __version__
from generator.export.output import checksum
from generator.export.printed import Printed
from generator.export.unprinted import Json, sealed
from generator.geometry import Box, Matrix
from generator.model.face import Clip, Face, Layer, Picture, Run, Text
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import Artwork

MANIFEST_FILE = "manifest.json"
MANIFEST_FORMAT = 1
GENERATOR = f"pnp-kit {__version__}"
DIGEST_LENGTH = 16


def manifest(
    kit: Kit,
    pages: Sequence[Page],
    pieces: Sequence[Json],
    boards: Sequence[Json],
    files: Mapping[str, bytes],
    origins: Json,
) -> Json:
    """`origins` is what a later comparison needs to know besides the pieces."""
    return {
        "format": MANIFEST_FORMAT,
        "generator": GENERATOR,
        "title": kit.title,
        "version": kit.settings.version,
        "paper": _rounded(kit.settings.print.paper),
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
                entry: Json = {"page": number, "side": placed.side, "box": _rounded(placed.box)}
                if placed.name and placed.window:
                    entry |= {"tile": placed.name, "window": _rounded(placed.window)}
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


def run_content(run: Run) -> str:
    """All that decides how a run of text looks."""
    place = f"{run.points:.3f} {run.x:.3f} {run.y:.3f} {run.advance:.1f}"
    return f"{run.text!a} {run.font.digest} {run.colour} {place}"


def _piece_entry(
    artwork: Artwork, placements: list[Json], windows: Mapping[str, Box], printed: Printed
) -> Json:
    piece = artwork.piece
    # A back that is not printed cannot make a piece look different.
    shows_back = any(placed["side"] == "back" for placed in placements)
    back = _face_digest(artwork.back) if artwork.back and shows_back else ""
    net = piece.net and [_rounded(point) for mark in piece.net.marks for point in mark.points]
    front = _digest(piece.shape, str(net), *map(_face_digest, artwork.fronts))
    tiles = None
    if windows:
        from generator.export.tile_digests import tile_digests

        tiles = tile_digests(artwork.fronts[0], windows)
    optional = {
        "sides": back and [front, back],
        "tiles": tiles,
        "fields": printed.fields(piece),
    }
    return {
        "id": piece.id,
        "kind": piece.kind,
        "name": piece.name,
        "size": _rounded(piece.size),
        "copies": piece.copies,
        "digest": _digest(front, back) if back else front,
        **{key: value for key, value in optional.items() if value},
        "placements": placements,
    }


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:DIGEST_LENGTH]


def _face_digest(face: Face) -> str:
    return _digest(str(_rounded(face.size)), *map(_layer_content, face.layers))


def _layer_content(layer: Layer) -> str:
    if isinstance(layer, Text):
        content = " ".join(map(run_content, layer.runs))
    elif isinstance(layer, Picture):
        content = f"{_shared_digest(layer.data)} {_rounded((*layer.box, *(layer.clip or ())))}"
    else:
        content = _shared_digest(layer.svg)
    return content + _setting(layer.transform, layer.clips, layer.opacity)


@lru_cache(maxsize=64)
def _shared_digest(content: str | bytes) -> str:
    """Most cards of a deck have the same frame, or the same picture on their backs."""
    return checksum(content.encode() if isinstance(content, str) else content)


@lru_cache(maxsize=256)
def _setting(transform: Matrix, clips: tuple[Clip, ...], opacity: float) -> str:
    outlines = [(clip.path, clip.even_odd, _rounded(clip.transform)) for clip in clips]
    return str((_rounded((*transform, opacity)), outlines))


def _rounded(lengths: Iterable[float]) -> list[float]:
    """To the micrometre, and whole numbers as such."""
    rounded = (round(length, 3) for length in lengths)
    return [int(length) if length == int(length) else length for length in rounded]
