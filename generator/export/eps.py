"""A face as EPS, which CairoSVG makes of its SVG. Nothing else needs the system's Cairo library.

PostScript knows no transparency, so wherever something is see-through or blends, it has pixels.
"""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from io import BytesIO
from typing import Any

from PIL import Image

from generator.diagnostics import KitError, Place, error
from generator.drawing.layers import extent
from generator.drawing.portions import MOST_DRAWN_PIXELS
from generator.export.digests import face_digest
from generator.export.raster import page_image
from generator.export.svg import face_svg
from generator.geometry import MM_PER_INCH, PT_PER_MM, Box, Size, shared, written
from generator.model.face import Face, Layer, Picture
from generator.model.page import Page, Placement

_DATE = re.compile(rb"^%%CreationDate:.*\n", re.MULTILINE)
_BOX = re.compile(rb"^%%BoundingBox:.*", re.MULTILINE)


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
            super().draw(node)
            self.context.set_fill_rule(before)

    return partial(_face_eps, Surface)


def _face_eps(surface_class: Any, page: Page, title: str, dpi: int) -> bytes:
    from cairosvg.parser import Tree

    svg = face_svg(_without_blends(page), title, dpi, "eps")
    surface = surface_class(Tree(bytestring=svg), file := BytesIO(), dpi=96)
    finest = min(2 * dpi, math.sqrt(MOST_DRAWN_PIXELS / math.prod(page.size)) * MM_PER_INCH)
    surface.cairo.set_fallback_resolution(finest, finest)
    surface.finish()
    return _BOX.sub(_bounding_box(page.size), _DATE.sub(b"", file.getvalue(), 1), 1)


def _bounding_box(size: Size) -> bytes:
    """Cairo states only whole points. It puts the face at the top left of those."""
    width, height = (round(side * PT_PER_MM, 4) for side in size)
    right, top = math.ceil(width), math.ceil(height)
    exact = f"0 {written(top - height)} {written(width)} {top}"
    return f"%%BoundingBox: 0 0 {right} {top}\n%%HiResBoundingBox: {exact}".encode()


def _without_blends(page: Page) -> Page:
    """CairoSVG cannot blend. So a picture that does gives way to one of all that shows there."""
    (placed,) = page.placements
    face, layers = placed.face, list[Layer]()
    shown = (placed.clip or placed.box).moved(-placed.box.x, -placed.box.y)
    for count, layer in enumerate(face.layers, start=1):
        if not (isinstance(layer, Picture) and layer.blend):
            layers.append(layer)
        elif extent(layer).overlaps(shown):
            area = shared(extent(layer), shown)
            layers = [
                below
                for below in layers
                if not (isinstance(below, Picture) and area.holds(shared(extent(below), shown)))
            ]
            layers.append(Picture(_Flat(face._replace(layers=face.layers[:count]), area), area))
    return page._replace(placements=(placed._replace(face=face._replace(layers=tuple(layers))),))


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
