"""Digests of how faces look.

Users keep manifests, and are told to reprint each piece whose digest differs. So the text that is
hashed here must never change, down to the order of its attributes. It is not used as SVG.
"""

import hashlib
from collections.abc import Iterable
from functools import lru_cache

from generator.drawing.svg import attributes
from generator.drawing.svg.attributes import gradient_text, identifier, listed
from generator.export.output import checksum
from generator.geometry import Matrix, Size, written
from generator.model.face import Clip, Face, Gradient, Layer, Picture, Run, Shape, Text

DIGEST_LENGTH = 16
SVG_NAMESPACE = "http://www.w3.org/2000/svg"
_SHEET = (
    '<svg baseProfile="full" height="{1}mm" version="1.1" viewBox="0 0 {0} {1}" width="{0}mm" '
    f'xmlns="{SVG_NAMESPACE}" xmlns:ev="http://www.w3.org/2001/xml-events" '
    'xmlns:xlink="http://www.w3.org/1999/xlink"><defs />'
)


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:DIGEST_LENGTH]


def face_digest(face: Face) -> str:
    return digest(str(rounded(face.size)), *map(_layer_content, face.layers))


def _layer_content(layer: Layer) -> str:
    if isinstance(layer, Text):
        content = " ".join(map(run_content, layer.runs))
    elif isinstance(layer, Picture):
        content = f"{layer.pixels.digest} {rounded((*layer.box, *(layer.clip or ())))}{layer.blend}"
    else:
        content = _art_digest(layer.shapes, layer.size)
    return content + _setting(layer.transform, layer.clips, layer.opacity)


def run_content(run: Run) -> str:
    """All that decides how a run of text looks."""
    place = f"{run.points:.3f} {run.x:.3f} {run.y:.3f} {run.advance:.1f}"
    return f"{run.text!a} {run.font.digest} {run.colour} {place}"


def shape_looks(shape: Shape) -> dict[str, str]:
    """Its SVG attributes, in the order that its `notation` asks for."""
    looks = attributes.of_shape(shape)
    keys = list(looks)
    if (
        shape.notation == "faded"
        and (key := f"{'fill' if shape.fill else 'stroke'}-opacity") in keys
    ):
        keys.remove(key)
        keys.insert(1 + shape.even_odd if shape.fill else len(keys) - ("transform" in keys), key)
    if not shape.fill and shape.notation in ("usual", "faded"):
        keys.remove("fill")
        keys.insert(keys.index("stroke-width"), "fill")
    return {key: looks[key] for key in keys}


@lru_cache(maxsize=256)
def _art_digest(shapes: tuple[Shape, ...], size: Size) -> str:
    elements = [f'<path d="{shape.path.data}" {listed(shape_looks(shape))}' for shape in shapes]
    if shapes[0].notation == "sheet":
        head, end = _SHEET.format(*(written(side, 3) for side in size)), " />"
    else:
        head = f'<svg xmlns="{SVG_NAMESPACE}" viewBox="0 0 {" ".join(map(written, size))}">'
        gradients = (shape.fill for shape in shapes if isinstance(shape.fill, Gradient))
        defined = "".join(dict.fromkeys(gradient_text(g, id=identifier(g)) for g in gradients))
        head, end = head + (defined and f"<defs>{defined}</defs>"), "/>"
    return checksum(f"{head}{end.join(elements)}{end}</svg>".encode())


@lru_cache(maxsize=4096)
def _setting(transform: Matrix, clips: tuple[Clip, ...], opacity: float) -> str:
    outlines = [(clip.path.data, clip.even_odd, rounded(clip.transform)) for clip in clips]
    return str((rounded((*transform, opacity)), outlines))


def rounded(lengths: Iterable[float]) -> list[float]:
    """To the micrometre, and whole numbers as such."""
    rounded = (round(length, 3) for length in lengths)
    return [int(length) if length == int(length) else length for length in rounded]
