"""A face as EPS, which CairoSVG makes of its SVG. Nothing else needs the system's Cairo library.

PostScript knows no transparency, so wherever something is see-through or blends, it has pixels.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

from PIL import Image

from generator.diagnostics import KitError, Place, error
from generator.drawing.layers import extent
from generator.drawing.packing import packed
from generator.drawing.portions import Portion, for_print, portions
from generator.export.digests import face_digest
from generator.export.raster import page_image
from generator.export.svg import face_svg
from generator.geometry import PT_PER_MM, Box, Size, around, corners, shared, written
from generator.model.face import Art, Face, Layer, Picture, Pixels, Shape, Text, transformed
from generator.model.page import Page, Placement
from generator.typeset.estimate import run_inks

_DATE = re.compile(rb"^%%CreationDate:.*\n", re.MULTILINE)
_BOX = re.compile(rb"^%%BoundingBox:.*", re.MULTILINE)
_RIM = 0.1
"""In millimetres: keeps the edge of a flat picture clear of the edge of what it shows."""


def eps_maker() -> Callable[[Page, str, int], bytes]:
    """What it gives takes the same as `face_svg`. Raises `KitError` without Cairo."""
    try:
        from cairosvg.surface import EPSSurface
    except (OSError, ImportError):
        message = "EPS files need the Cairo library, which this computer lacks."
        hint = (
            "Install Cairo (Linux: the libcairo2 package; macOS: brew install cairo; Windows: "
            "conda install cairo), or use pnp export svg, which needs nothing more."
        )
        raise KitError(error("missing-cairo", message, Place("eps"), hint)) from None

    class Surface(EPSSurface):  # type: ignore[misc]
        """CairoSVG ignores `clip-rule`, and clips by whichever fill rule is in force."""

        def draw(self, node: Any) -> None:
            before = self.context.get_fill_rule()
            if "clip-path" in node:
                self.context.set_fill_rule(node.get("clip-rule") == "evenodd")
            node["image-rendering"] = "optimizeSpeed"  # As in the PDF, pixel art is not smoothed.
            super().draw(node)
            self.context.set_fill_rule(before)

    return partial(_face_eps, Surface.convert)


def _face_eps(convert: Callable[[bytes], bytes], page: Page, title: str, dpi: int) -> bytes:
    svg = face_svg(_flattened(page, dpi), title, dpi, "eps")
    return _BOX.sub(_bounding_box(page.size), _DATE.sub(b"", convert(svg), 1), 1)


def _bounding_box(size: Size) -> bytes:
    """Cairo states only whole points. It puts the face at the top left of those."""
    width, height = (round(side * PT_PER_MM, 4) for side in size)
    right, top = math.ceil(width), math.ceil(height)
    exact = f"0 {written(top - height)} {written(width)} {top}"
    return f"%%BoundingBox: 0 0 {right} {top}\n%%HiResBoundingBox: {exact}".encode()


def _flattened(page: Page, dpi: int) -> Page:
    """What is see-through gives way to an opaque picture of all that shows there.

    Left to itself, Cairo would make pixels of the whole face, and CairoSVG would not blend.
    """
    (placed,) = page.placements
    shown = (placed.clip or placed.box).moved(-placed.box.x, -placed.box.y)
    needed = portions([page], for_print(dpi, "eps"))
    drawn = [part for layer in placed.face.layers for part in _parted(layer)]
    layers: list[Layer] = []
    for count, layer in enumerate(drawn, start=1):
        area = _see_through_area(layer, needed)
        if area is None:
            layers.append(layer)
        elif area.overlaps(shown):
            area = shared(area, shown)
            layers = [below for below in layers if not _is_picture_in(below, area, shown)]
            layers.append(Picture(_Flat(Face(placed.face.size, tuple(drawn[:count])), area), area))
    face = placed.face._replace(layers=tuple(layers))
    return page._replace(placements=(placed._replace(face=face),))


def _parted(layer: Layer) -> Iterator[Layer]:
    """The see-through shapes of some art, with those between them, become a layer of their own."""
    if isinstance(layer, Art) and layer.opacity == 1 and any(map(_is_faded, layer.shapes)):
        faded = [at for at, shape in enumerate(layer.shapes) if _is_faded(shape)]
        ends = (0, faded[0], faded[-1] + 1, None)
        parts = (layer.shapes[start:end] for start, end in pairwise(ends))
        yield from (layer._replace(shapes=shapes) for shapes in parts if shapes)
    else:
        yield layer


def _is_faded(shape: Shape) -> bool:
    return shape.fill_opacity < 1 or bool(shape.stroke and shape.stroke.opacity < 1)


def _see_through_area(layer: Layer, needed: Mapping[Pixels, Portion]) -> Box | None:
    """None if it is opaque."""
    if isinstance(layer, Picture):
        portion = needed.get(layer.pixels)
        is_mixed = portion and (layer.blend or layer.opacity < 1 or packed(portion).alpha)
        return extent(layer) if is_mixed else None
    if isinstance(layer, Text):
        inks = run_inks(layer) if layer.opacity < 1 and not layer.is_hidden else []
    elif layer.opacity < 1 or any(map(_is_faded, layer.shapes)):
        inks = [extent(transformed(_with_mitres(shape), layer.transform)) for shape in layer.shapes]
    else:
        return None
    return around(point for ink in inks for point in corners(ink)).grown(_RIM) if inks else None


def _with_mitres(shape: Shape) -> Shape:
    """With a stroke as wide as its corners may reach."""
    if not (stroke := shape.stroke):
        return shape
    reach = (stroke.mitre_limit or 4) if stroke.join == "miter" else math.sqrt(2)
    return shape._replace(stroke=stroke._replace(width=stroke.width * reach))


def _is_picture_in(layer: Layer, area: Box, shown: Box) -> bool:
    return isinstance(layer, Picture) and area.holds(shared(extent(layer), shown), 1e-6)


@dataclass(frozen=True)
class _Flat:
    """A part of a face, as the PDF shows it."""

    face: Face
    area: Box
    size = None
    is_photograph = False

    @property
    def digest(self) -> str:
        return f"{face_digest(self.face)} {self.area}"

    def image(self, size: tuple[int, int]) -> Image.Image:
        placed = Placement(self.face, Box(0, 0, *self.area.size), window=self.area)
        return page_image(Page(self.area.size, (placed,)), size)
