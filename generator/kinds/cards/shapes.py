"""The outlines of the default card, worked out once for all cards that share them.

Arithmetic in a sandboxed template is slow, and a deck may have thousands of cards.
"""

from typing import NamedTuple

from markupsafe import Markup

from generator.geometry import Box, Size
from generator.kinds.cards.layout import Layout


class Shapes(NamedTuple):
    """`shapes` in a template: the attributes that place an element, or "" if there is none."""

    ground: str
    frame: str
    header: str
    badge: str
    panel: str
    picture: str
    disc: str
    emblem: str
    ribbon: str
    ribbon_emblem: str
    chips: tuple[str, ...]
    lines: tuple[str, ...]


def card_shapes(layout: Layout, size: Size, bleed: float) -> Shapes:
    unit, header, badge = layout.unit, layout.header, layout.badge
    art, ribbon, chips, write_in = layout.art, layout.ribbon, layout.chips, layout.write_in
    corner = 2.2 * unit
    panel = art and art.grown(-0.9 * unit)
    across = min(0.86 * art.height, 0.76 * art.width) if art else 0
    return Shapes(
        ground=_rect(Box(0, 0, *size).grown(bleed)),
        frame=_rect(layout.frame, corner, stroke=0.5 * unit),
        header=_round_topped(header, corner) if header else "",
        badge=_rect(badge, badge.height / 2, stroke=0.6 * unit) if badge else "",
        panel=_rect(panel, unit) if panel else "",
        picture=_rect(panel) if panel else "",
        disc=_rect(_square(*art.centre, across), across / 2) if art else "",
        emblem=_rect(_square(*art.centre, 0.7 * across)) if art else "",
        ribbon=_rect(ribbon) if ribbon else "",
        ribbon_emblem=_rect(_ribbon_emblem(ribbon, unit)) if ribbon else "",
        chips=tuple(_rect(chip, min(chip.height / 2, 1.2 * unit)) for chip in chips if chip),
        lines=tuple(_path(f"M{line.x:g} {line.bottom:g}H{line.right:g}") for line in write_in),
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


def _round_topped(box: Box, corner: float) -> str:
    arc = f"A{corner:g} {corner:g} 0 0 1"
    left = f"M{box.x:g} {box.bottom:g}V{box.y + corner:g}{arc} {box.x + corner:g} {box.y:g}"
    right = f"H{box.right - corner:g}{arc} {box.right:g} {box.y + corner:g}V{box.bottom:g}Z"
    return _path(left + right)


def _path(data: str) -> str:
    return Markup(f'd="{data}"')
