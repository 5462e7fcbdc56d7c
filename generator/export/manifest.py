"""`manifest.json`: every piece, and where it lies in `kit.pdf`."""

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from generator.export.output import checksum
from generator.model.face import Face, Layer, Picture, Text
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import Artwork

MANIFEST_FILE = "manifest.json"
MANIFEST_FORMAT = 1

Json = dict[str, Any]


def manifest(
    kit: Kit,
    artworks: Iterable[Artwork],
    pages: Sequence[Page],
    boards: Sequence[Json],
    files: Mapping[str, bytes],
) -> Json:
    placements = defaultdict(list)
    for number, page in enumerate(pages, start=1):
        for placed in page.placements:
            if placed.piece:
                entry = {"page": number, "side": placed.side, "box": _rounded(placed.box)}
                tile = {"tile": placed.name, "window": _rounded(placed.window or ())}
                placements[placed.piece.id].append(entry | tile if placed.name else entry)
    return {
        "format": MANIFEST_FORMAT,
        "title": kit.title,
        "version": kit.settings.version,
        "paper": _rounded(kit.settings.print.paper),
        "pages": len(pages),
        "pieces": [_piece_entry(artwork, placements[artwork.piece.id]) for artwork in artworks],
        "boards": list(boards),
        "files": {name: checksum(content) for name, content in files.items()},
    }


def manifest_bytes(content: Json) -> bytes:
    """One line for each piece and board, so that two manifests compare well."""

    def written(value: object) -> str:
        if isinstance(value, list) and value and isinstance(value[0], dict):
            return "[\n  " + ",\n  ".join(map(written, value)) + "\n ]"
        return json.dumps(value)

    keys = (f' "{key}": {written(value)}' for key, value in content.items())
    return ("{\n" + ",\n".join(keys) + "\n}\n").encode("ascii")


def files_of_last_build(folder: Path) -> dict[str, str]:
    """The checksums of what the last build wrote into `folder`; empty if there was none."""
    try:
        content = (folder / MANIFEST_FILE).read_bytes()
        stored = json.loads(content)
        if {"format", "pieces", "paper"} <= stored.keys():
            return {**stored.get("files", {}), MANIFEST_FILE: checksum(content)}
    except (OSError, ValueError, AttributeError, TypeError):
        pass
    return {}


def digest(artwork: Artwork) -> str:
    """Equal for pieces that print alike, wherever they lie in a table or on the paper."""
    piece = artwork.piece
    faces = [_face_content(face) for face in (*artwork.fronts, artwork.back) if face]
    net = piece.net and [mark.points for mark in piece.net.marks]
    return hashlib.sha256(json.dumps([piece.shape, net, faces]).encode()).hexdigest()[:20]


def _piece_entry(artwork: Artwork, placements: list[Json]) -> Json:
    piece = artwork.piece
    return {
        "id": piece.id,
        "kind": piece.kind,
        "name": piece.name,
        "size": _rounded(piece.size),
        "copies": piece.copies,
        "digest": digest(artwork),
        "placements": placements,
    }


def _face_content(face: Face) -> object:
    return [_rounded(face.size), *map(_layer_content, face.layers)]


def _layer_content(layer: Layer) -> object:
    content: object
    if isinstance(layer, Text):
        content = [
            (run.text, run.font.digest, run.colour, _rounded((run.points, run.x, run.y)))
            for run in layer.runs
        ]
    elif isinstance(layer, Picture):
        content = (checksum(layer.data), _rounded(layer.box), _rounded(layer.clip or ()))
    else:
        content = layer.svg
    clips = [(clip.path, clip.even_odd, _rounded(clip.transform)) for clip in layer.clips]
    return content, _rounded(layer.transform), clips, _rounded([layer.opacity])


def _rounded(lengths: Iterable[float]) -> list[float]:
    """To the micrometre, and whole numbers as such."""
    rounded = (round(length, 3) for length in lengths)
    return [int(length) if length == int(length) else length for length in rounded]
