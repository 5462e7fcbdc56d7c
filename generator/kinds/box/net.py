"""The flat shape that folds into a tuck box.

From the left lie a side, the front, the other side, the back and a tab for glue. Lid and bottom
hang on the front, so the lid's flap tucks in behind the thumb notch of the back. In two parts, the
strip is cut after the front, which gets a tab too.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.geometry import Box, Point, Size, around
from generator.kinds.box.contents import Inside
from generator.model.marks import Caption, Mark, Panel
from generator.model.piece import Net
from generator.words import say

WALLS = ("front", "back", "left", "right", "lid", "bottom")

THICKEST_CARD = 0.6
"""A kit may state thicker board for its counters, but a box cannot be folded from that."""
EDGE = 0.5
"""Around each part, for the width of its cut line."""
WIDEST_TAB = 12
LONGEST_TUCK = 16
DUST_FLAP = 14
WIDEST_NOTCH = 8
"""Its radius."""
SHORTEST_LABELLED_TAB = 40
_ARC_STEPS = 12


class Measures(NamedTuple):
    """From fold to fold."""

    width: float
    height: float
    depth: float
    card: float
    """The thickness of the box itself."""

    @property
    def lid(self) -> float:
        """It ends inside the back."""
        return self.depth - self.card

    @property
    def tuck(self) -> float:
        return min(LONGEST_TUCK, self.height * 0.4)

    @property
    def notch(self) -> float:
        """The lid's flap reaches lower, and keeps the hole shut."""
        return min(WIDEST_NOTCH, self.tuck * 0.6, self.width / 6)

    @property
    def dust_flap(self) -> float:
        return min(max(DUST_FLAP, self.depth * 0.6), self.width / 2 - 1)

    @property
    def tab(self) -> float:
        return min(WIDEST_TAB, self.depth - 1)

    @property
    def passage(self) -> float:
        """What a flap leaves free to get past a wall and a tab."""
        return 2 * self.card + 0.2


class Unfolded(NamedTuple):
    net: Net
    """Its panels are the walls, in the order of `WALLS`."""
    tuck: tuple[Point, ...]
    """The outline of the lid's flap, which shows in the notch."""


def measures_for(inside: Inside, card_thickness: float) -> Measures:
    """Each wall takes half a thickness from inside. The tabs and flaps take one each."""
    card = min(card_thickness, THICKEST_CARD)
    layers = Inside(width=3, height=4, depth=2)
    width, height, depth = (round(a + n * card, 3) for a, n in zip(inside, layers, strict=True))
    return Measures(width, height, depth, card)


def unfolded(m: Measures, in_parts: bool) -> Unfolded:
    top = EDGE + max(m.lid + m.tuck, m.dust_flap)
    left = Box(EDGE, top, m.depth, m.height)
    front = Box(left.right, top, m.width, m.height)
    right = left._replace(x=front.right + (m.tab + 2 * EDGE + 2 if in_parts else 0))
    back = front._replace(x=right.right)
    lid = Box(front.x, top - m.lid, m.width, m.lid)
    bottom = Box(front.x, front.bottom, m.width, m.depth)
    tuck, under = _tuck(m, lid), _bottom_tab(m, back)
    notch = _arc((back.centre[0], top), m.notch, 180, 0)

    # The upper and the lower edge of each half, both from the left.
    flaps = [
        [_dust_flap(m, side, side is left, upwards) for side in (left, right)]
        for upwards in (True, False)
    ]
    uppers = (
        [*flaps[0][0], (lid.x, top), (lid.x, lid.y), *tuck, (lid.right, lid.y), (lid.right, top)],
        [*flaps[0][1], (back.x, top), *notch, (back.right, top)],
    )
    lowers = ([*flaps[1][0], *_hanging(bottom)], [*flaps[1][1], *under])
    tabs = [_side_tab(m, wall) for wall in ((front, back) if in_parts else (back,))]
    halves = list(zip((left, right), uppers, lowers, strict=True))
    whole = (left, [*uppers[0], *uppers[1]], [*lowers[0], *lowers[1]])
    cuts = [
        _outline([(start.x, top), *upper, *tab, *reversed(lower), (start.x, start.bottom)])
        for (start, upper, lower), tab in zip(halves if in_parts else [whole], tabs, strict=True)
    ]

    hinges = [
        *(((x, top), (x, front.bottom)) for x in (front.x, front.right, back.x, back.right)),
        *(((front.x, y), (front.right, y)) for y in (top, front.bottom)),
        *((flap[0], flap[-1]) for flap in (*flaps[0], *flaps[1], tuck, under)),
    ]
    marks = (*(Mark("glue", area) for area in (*tabs, under)), *(Mark("fold", h) for h in hinges))
    words = say("box.part_tab" if in_parts else "box.side_tab")
    captions = [c for tab in tabs for c in _captions(words, tab, 270)]
    captions += _captions(say("box.bottom_tab"), under, 0)
    parts = tuple(around(cut.points).grown(EDGE) for cut in cuts)
    size = Size(round(parts[-1].right, 3), round(max(part.bottom for part in parts), 3))
    # The words of a side run along it, and are upright when the box lies on its back.
    turns = ((front, 0), (back, 0), (left, 90), (right, 270), (lid, 0), (bottom, 0))
    panels = tuple(Panel("front", *each) for each in turns)
    return Unfolded(Net(size, panels, (*marks, *cuts), tuple(captions), parts), tuck)


def _dust_flap(m: Measures, side: Box, is_left: bool, upwards: bool) -> list[Point]:
    """From the left. It keeps away from the back, where the lid's flap has to pass."""
    end, slant = m.depth - m.passage, min(2.5, m.depth / 6)
    from_front = [(0.0, 0.0), (slant, m.dust_flap), (end - slant, m.dust_flap), (end, 3), (end, 0)]
    points = [
        (side.right - u if is_left else side.x + u, side.y - v if upwards else side.bottom + v)
        for u, v in from_front
    ]
    return points[::-1] if is_left else points


def _tuck(m: Measures, lid: Box) -> tuple[Point, ...]:
    """It is as wide as the opening for a good way, so that it holds the lid shut."""
    left, right, radius = lid.x + m.passage, lid.right - m.passage, min(m.tuck * 0.6, m.width / 4)
    y = lid.y - m.tuck + radius
    return (
        (left, lid.y),
        *_arc((left + radius, y), radius, 180, 270),
        *_arc((right - radius, y), radius, 270, 360),
        (right, lid.y),
    )


def _side_tab(m: Measures, wall: Box) -> tuple[Point, ...]:
    x, slant = wall.right + m.tab, 2 + m.tab / 6
    return (
        (wall.right, wall.y),
        (x, wall.y + slant),
        (x, wall.bottom - slant),
        (wall.right, wall.bottom),
    )


def _bottom_tab(m: Measures, back: Box) -> tuple[Point, ...]:
    y, slant = back.bottom + m.depth - m.passage, 2
    return (
        (back.x, back.bottom),
        (back.x + slant, y),
        (back.right - slant, y),
        (back.right, back.bottom),
    )


def _hanging(box: Box) -> list[Point]:
    return [(box.x, box.y), (box.x, box.bottom), (box.right, box.bottom), (box.right, box.y)]


def _arc(centre: Point, radius: float, start: float, end: float) -> Iterator[Point]:
    """Angles are clockwise from the right, in degrees."""
    steps = round(_ARC_STEPS * abs(end - start) / 90)
    for step in range(steps + 1):
        angle = math.radians(start + (end - start) * step / steps)
        yield centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)


def _outline(points: Sequence[Point]) -> Mark:
    distinct = tuple(dict.fromkeys((round(x, 3), round(y, 3)) for x, y in points))
    return Mark("cut", (*distinct, distinct[0]))


def _captions(words: str, area: Sequence[Point], turn: int) -> list[Caption]:
    room = around(area)
    length = room.height if turn else room.width
    return [Caption(words, room.centre, turn)] if length >= SHORTEST_LABELLED_TAB else []
