"""The outlines of the default card, worked out once for all cards that share them.

Arithmetic in a sandboxed template is slow, and a deck may have thousands of cards.
"""

import math
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from generator.geometry import Box, Point, Size
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.layout import Layout
from generator.kinds.cards.looks import LOOKS

_RAYS = 12


class Shapes(NamedTuple):
    """`shapes` in a template: the attributes that place an element, or "" if there is none."""

    ground: str
    frame: str
    face: str
    """Where the picture goes in a look that has no window."""
    paper: str
    header: str
    badge: str
    window: str
    picture: str
    """The rectangle around the window."""
    panel: str
    """For a picture that is not cropped."""
    rays: str
    disc: str
    emblem: str
    ribbon: str
    band: str
    """The ribbon as a path, which follows the frame's corners."""
    ribbon_emblem: str
    chips: tuple[str, ...]
    plates: tuple[str, ...]
    plate_icons: tuple[str, ...]
    lines: tuple[str, ...]


def card_shapes(layout: Layout, size: Size, spec: Cards) -> Shapes:
    wordless = layout._replace(title=None, subtitle=None, text=None, flavour=None, details=())
    return _shapes(wordless, Box(0, 0, *size).grown(spec.bleed), spec.look)


@lru_cache(maxsize=256)
def _shapes(layout: Layout, ground: Box, name: str) -> Shapes:
    look, unit, frame = LOOKS[name], layout.unit, layout.frame
    art, header, badge, ribbon = layout.art, layout.header, layout.badge, layout.ribbon
    corner, line = 2.2 * unit, (0.25 if name == "plain" else 0.5) * unit
    across = min(0.86 * art.height, 0.76 * art.width) if art else 0
    if art and badge and art.overlaps(badge):
        corner_centre = badge.right - badge.height / 2, badge.centre[1]
        clear = 2 * (math.dist(art.centre, corner_centre) - unit) - badge.height
        across = max(min(across, clear), across / 2)
    is_disc_drawn = look.paints["disc"] != "none"

    def framed(box: Box, inner: float = 0) -> str:
        return _path(_rounded(box, frame, corner, inner))

    sheer = Markup(f' fill-opacity="{look.opacity:g}"' * (look.opacity < 1))
    paper, window = (frame, art) if look.has_window else (layout.paper, None)
    # Over a picture, the header and the paper make one plate.
    top = header.y if header else paper.y if art and art.width == frame.width else frame.y
    plate = frame if look.has_window else Box(frame.x, top, frame.width, frame.bottom - top)
    lit = ground if not look.has_window else art if look.paints["rays"] != "none" else None
    return Shapes(
        ground=_rect(ground),
        frame=_rect(frame, corner, stroke=line),
        face="" if look.has_window else _rect(ground),
        paper=_path(_rounded(paper, plate, corner)) + sheer if paper.height > 1 else "",
        header=_path(_rounded(header, plate, corner)) + sheer if header else "",
        badge=_rect(badge, badge.height / 2, stroke=1.1 * line) if badge else "",
        window=framed(window) if window else "",
        picture=_rect(art) if art else "",
        panel=_rect(art.grown(-1.2 * unit)) if art else "",
        rays=_path(_rays(lit, (art or frame).centre)) if lit else "",
        disc=_rect(_square(*art.centre, across), across / 2) if art else "",
        emblem=_rect(_square(*art.centre, (0.7 if is_disc_drawn else 0.9) * across)) if art else "",
        ribbon=_rect(ribbon) if ribbon else "",
        band=_path(_rounded(ribbon, plate, corner)) if ribbon else "",
        ribbon_emblem=_rect(_ribbon_emblem(ribbon, unit)) if ribbon else "",
        chips=tuple(_rect(c, min(c.height / 2, 1.2 * unit)) for c in layout.chips if c),
        plates=tuple(framed(each.box, 0.8 * corner) for each in layout.figures),
        plate_icons=tuple(_rect(each.icon) if each.icon else "" for each in layout.figures),
        lines=tuple(_path(f"M{row.x:g} {row.bottom:g}H{row.right:g}") for row in layout.write_in),
    )


def _ribbon_emblem(ribbon: Box, unit: float) -> Box:
    side = 0.76 * ribbon.height
    return _square(ribbon.x + 1.6 * unit + side / 2, ribbon.centre[1], side)


def _square(x: float, y: float, side: float) -> Box:
    return Box(x - side / 2, y - side / 2, side, side)


def _rect(box: Box, corner: float = 0, stroke: float = 0) -> str:
    place = f'x="{box.x:g}" y="{box.y:g}" width="{box.width:g}" height="{box.height:g}"'
    return Markup(
        place + f' rx="{corner:g}"' * bool(corner) + f' stroke-width="{stroke:g}"' * bool(stroke)
    )


def _rounded(box: Box, frame: Box, corner: float, inner: float = 0) -> str:
    """A corner is the frame's where it lies in one, square on its edge, and `inner` elsewhere."""
    data = ""
    for x, y, (dx, dy) in (
        (box.x, box.y, (0, 1)),
        (box.right, box.y, (-1, 0)),
        (box.right, box.bottom, (0, -1)),
        (box.x, box.bottom, (1, 0)),
    ):
        gaps = (x - frame.x, x - frame.right, y - frame.y, y - frame.bottom)
        r = (inner, 0, corner)[min(sum(abs(gap) < 0.01 for gap in gaps), 2)]
        r = min(r, box.width / 2, box.height / 2)
        data += f"{'L' if data else 'M'}{x + dx * r:g} {y + dy * r:g}"
        data += f"A{r:g} {r:g} 0 0 1 {x + dy * r:g} {y - dx * r:g}" * (r > 0)
    return f"{data}Z"


def _rays(box: Box, centre: Point) -> str:
    """Wedges from the centre to the edge of the box."""
    x, y = centre

    def edge(angle: float) -> str:
        dx, dy = math.cos(angle), math.sin(angle)
        across = ((box.right if dx > 0 else box.x) - x) / dx
        reach = min(across, ((box.bottom if dy > 0 else box.y) - y) / dy)
        return f"L{x + reach * dx:.2f} {y + reach * dy:.2f}"

    ends = ((a, b) for a in (box.x, box.right) for b in (box.y, box.bottom))
    corners = [math.atan2(b - y, a - x) % math.tau for a, b in ends]
    data, step = "", math.pi / _RAYS
    for ray in range(_RAYS):
        start, end = (2 * ray - 0.5) * step, (2 * ray + 0.5) * step
        angles = (start, *sorted(c for c in corners if start < c < end), end)
        data += f"M{x:.2f} {y:.2f}{''.join(map(edge, angles))}Z"
    return data


def _path(data: str) -> Markup:
    return Markup(f'd="{data}"')
