"""The second route: what PDF's plain shapes cannot show is drawn by CairoSVG, as pixels.

CairoSVG sees only SVG that is written here from layers: no text, no file names, no addresses.
"""

import math
from base64 import b64encode
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Any

from generator.drawing.svg import paths
from generator.drawing.svg.shapes import placed
from generator.drawing.svg.values import written
from generator.geometry import MM_PER_INCH, Box
from generator.model.face import Art, Clip, Picture

DPI = 600
GRADIENT_DPI = 150
MOST_PIXELS = 16_000_000
"""A larger area is drawn at a lower resolution."""


class NoCairoError(Exception):
    pass


def identifier(content: str) -> str:
    """The same for the same content, so that equal drawings give equal SVG."""
    return "i" + sha256(content.encode()).hexdigest()[:12]


def layers_markup(layers: Iterable[Art | Picture]) -> str:
    parts = []
    for layer in layers:
        clips = layer.clips
        if isinstance(layer, Art):
            body = layer.svg[layer.svg.index(">") + 1 : -len("</svg>")]
        else:
            x, y, width, height = map(written, layer.box)
            kind = "png" if layer.data.startswith(b"\x89PNG") else "jpeg"
            body = (
                f'<image x="{x}" y="{y}" width="{width}" height="{height}" '
                'preserveAspectRatio="none" '
                f'href="data:image/{kind};base64,{b64encode(layer.data).decode()}"/>'
            )
            clips += (Clip(paths.rectangle(layer.clip), layer.transform),) if layer.clip else ()
        body = f'<g opacity="{written(layer.opacity)}"{placed(layer.transform)}>{body}</g>'
        for clip in clips:
            rule = "evenodd" if clip.even_odd else "nonzero"
            outline = f'<path d="{clip.path}"{placed(clip.transform)}/>'
            name = identifier(outline + rule)
            body = (
                f'<clipPath id="{name}">{outline}</clipPath>'
                f'<g clip-path="url(#{name})" clip-rule="{rule}">{body}</g>'
            )
        parts.append(body)
    return "".join(parts)


def pixel_size(area: Box, dpi: int) -> tuple[int, int]:
    per_mm = min(dpi / MM_PER_INCH, math.sqrt(MOST_PIXELS / (area.width * area.height)))
    width, height = (min(math.ceil(side * per_mm), 30_000) for side in area.size)
    return width, height


@lru_cache(maxsize=256)
def picture(markup: str, area: Box, dpi: int) -> Picture:
    """`area` of a drawing in millimetres. Raises `NoCairoError`."""
    surface = _surface()
    width, height = pixel_size(area, dpi)
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{" ".join(map(written, area))}" preserveAspectRatio="none">{markup}</svg>'
    )
    return Picture(surface.convert(svg.encode()), area)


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
