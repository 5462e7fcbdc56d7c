"""The second route: what PDF's plain shapes cannot show is drawn by CairoSVG, as pixels.

CairoSVG sees only SVG that is written from layers: no text, no file names, no addresses.
"""

import math
from functools import lru_cache
from typing import Any

from generator.drawing.layers import Drawable
from generator.drawing.rasters import Coded
from generator.geometry import MM_PER_INCH, Box
from generator.model.face import Picture

DPI = 600
GRADIENT_DPI = 150
MOST_PIXELS = 16_000_000
"""A larger area is drawn at a lower resolution."""


class NoCairoError(Exception):
    pass


def pixel_size(area: Box, dpi: int) -> tuple[int, int]:
    per_mm = min(dpi / MM_PER_INCH, math.sqrt(MOST_PIXELS / (area.width * area.height)))
    width, height = (min(math.ceil(side * per_mm), 30_000) for side in area.size)
    return width, height


@lru_cache(maxsize=256)
def picture(items: tuple[Drawable, ...], area: Box, dpi: int) -> Picture:
    """`area` of a drawing in millimetres. Raises `NoCairoError`."""
    from generator.drawing.svg.writer import SvgWriter

    surface = _surface()
    width, height = pixel_size(area, dpi)
    writer = SvgWriter(area, (str(width), str(height)), preserveAspectRatio="none")
    return Picture(Coded(surface.convert(writer.document(*map(writer.element, items)))), area)


def _surface() -> Any:
    try:
        from cairosvg import surface
    except (OSError, ImportError) as problem:
        raise NoCairoError from problem

    class ClipRuleSurface(surface.PNGSurface):  # type: ignore[misc]
        """CairoSVG ignores `clip-rule`, and clips by whichever fill rule is in force."""

        def draw(self, node: Any) -> None:
            before = self.context.get_fill_rule()
            if "clip-path" in node:
                is_even_odd = node.get("clip-rule") == "evenodd"
                cairo = surface.cairo
                rule = cairo.FILL_RULE_EVEN_ODD if is_even_odd else cairo.FILL_RULE_WINDING
                self.context.set_fill_rule(rule)
            super().draw(node)
            self.context.set_fill_rule(before)

    return ClipRuleSurface
