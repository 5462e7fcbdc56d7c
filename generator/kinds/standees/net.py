"""The flat shapes that fold into standees.

Each is one strip, folded away from the printed side at the ridge. The back lies above the ridge,
head down, and the front below it, so that both stand the right way up. One that is too tall for
that comes in halves, side by side and both upright.
"""

from generator.geometry import Box, Point, Size
from generator.kinds.standees.keys import RIDGE_FLAP, Stance, flap_taper
from generator.model.marks import Caption, Mark, Panel
from generator.model.piece import Net
from generator.words import say

PART_GAP = 3
CAPTION_WIDTH = 12
"""A narrower flap goes without its word."""


def standee_net(stance: Stance) -> Net:
    if stance.in_halves:
        return _tent_halves(stance) if stance.base == "tent" else _flat_halves(stance)
    return {"tent": _tent, "cross": _cross, "tab": _tab}[stance.base](stance)


def _tent(stance: Stance) -> Net:
    """The hatched flap folds in first, so its printed side meets the inside of the floor."""
    (width, height), flap = stance.face, stance.glue_flap
    feet = flap + 2 * height
    end, glued = feet + stance.depth, _flap(0, width, flap, 0)
    marks = (
        Mark("glue", glued),
        _outline([*glued, (width, end), (0, end)]),
        *(_fold(0, width, y) for y in (flap, flap + height, feet)),
    )
    captions = _captions(say("marks.floor"), Box(0, feet, width, stance.depth))
    return Net(Size(width, end), _panels(stance.face, 0, flap), marks, captions)


def _tab(stance: Stance) -> Net:
    (width, height), tab = stance.face, stance.plinth
    left, feet = (width - tab.width) / 2, tab.height + 2 * height
    end = feet + tab.height
    side = [(left, 0), (left, tab.height), (0, tab.height), (0, feet), (left, feet), (left, end)]
    outline = _outline([*side, *((width - x, y) for x, y in reversed(side))])
    marks = (outline, _fold(0, width, tab.height + height))
    captions = _captions(say("marks.tab"), Box(left, feet, *tab))
    return Net(Size(width, end), _panels(stance.face, 0, tab.height), marks, captions)


def _cross(stance: Stance) -> Net:
    """Figure and foot are both folded double, so each slot takes two layers of card.

    The foot folds along the table, which leaves its slot open at the top.
    """
    (width, height), rise = stance.face, stance.plinth.height
    across = max(width, stance.depth)
    figure = Box((across - width) / 2, 0, width, 2 * (height + rise))
    foot = Box((across - stance.depth) / 2, figure.bottom + PART_GAP, stance.depth, 2 * rise)
    marks = (*_doubled(figure, stance), *_doubled(foot, stance))
    panels = _panels(stance.face, figure.x, rise)
    return Net(Size(across, foot.bottom), panels, marks, _foot_caption(foot))


def _tent_halves(stance: Stance) -> Net:
    front, back = _side_by_side(stance.face, RIDGE_FLAP)
    floor = Box(0, front.bottom, front.width, stance.depth)
    ridge_flap = _flap(0, front.right, front.y, 0)
    floor_flap = _flap(back.x, back.right, back.bottom, back.bottom + stance.glue_flap)
    marks = (
        Mark("glue", ridge_flap),
        Mark("glue", floor_flap),
        _outline([*ridge_flap, (floor.right, floor.bottom), (0, floor.bottom)]),
        _outline([*floor_flap, (back.right, back.y), (back.x, back.y)]),
        *(_fold(0, front.right, y) for y in (front.y, front.bottom)),
        _fold(back.x, back.right, back.bottom),
    )
    panels = (Panel("front", front), Panel("back", back))
    return Net(Size(back.right, floor.bottom), panels, marks, _captions(say("marks.floor"), floor))


def _flat_halves(stance: Stance) -> Net:
    front, back = _side_by_side(stance.face, 0)
    plinth, panels = stance.plinth, (Panel("front", front), Panel("back", back))
    end, marks = front.bottom + plinth.height, []
    for face in (front, back):
        left = face.centre[0] - plinth.width / 2
        under = Box(left, face.bottom, *plinth)
        edge = _slot_edge(under, end, -1, stance) if stance.base == "cross" else []
        sides = [(left, under.y), (left, end), *edge, (under.right, end), (under.right, under.y)]
        top = [(face.right, under.y), (face.right, 0), (face.x, 0), (face.x, under.y)]
        marks.append(_outline([*sides, *top]))
    if stance.base == "tab":
        return Net(Size(back.right, end), panels, tuple(marks), _captions(say("marks.tab"), under))
    foot = Box(0, end + PART_GAP, stance.depth, 2 * plinth.height)
    size = Size(max(back.right, foot.right), foot.bottom)
    return Net(size, panels, (*marks, *_doubled(foot, stance)), _foot_caption(foot))


def _side_by_side(face: Size, y: float) -> tuple[Box, Box]:
    return Box(0, y, *face), Box(face.width + PART_GAP, y, *face)


def _flap(left: float, right: float, fold: float, end: float) -> tuple[Point, ...]:
    taper = flap_taper(right - left)
    return (left, fold), (left + taper, end), (right - taper, end), (right, fold)


def _doubled(part: Box, stance: Stance) -> tuple[Mark, Mark]:
    """A part that folds in the middle, with a slot in its top and its bottom edge."""
    top, bottom = _slot_edge(part, part.y, 1, stance), _slot_edge(part, part.bottom, -1, stance)
    return _outline(top + bottom[::-1]), _fold(part.x, part.right, part.centre[1])


def _slot_edge(part: Box, y: float, inwards: int, stance: Stance) -> list[Point]:
    left, right = part.centre[0] - stance.thickness, part.centre[0] + stance.thickness
    deep = y + inwards * stance.plinth.height / 2
    return [(part.x, y), (left, y), (left, deep), (right, deep), (right, y), (part.right, y)]


def _foot_caption(foot: Box) -> tuple[Caption, ...]:
    return _captions(
        say("marks.foot"), Box(foot.x, foot.centre[1], foot.width / 2, foot.height / 2)
    )


def _panels(face: Size, x: float, y: float) -> tuple[Panel, ...]:
    return Panel("front", Box(x, y + face.height, *face)), Panel("back", Box(x, y, *face), 180)


def _outline(corners: list[Point]) -> Mark:
    distinct = tuple(dict.fromkeys(corners))
    return Mark("cut", (*distinct, distinct[0]))


def _fold(left: float, right: float, y: float) -> Mark:
    return Mark("fold", ((left, y), (right, y)))


def _captions(text: str, room: Box) -> tuple[Caption, ...]:
    return (Caption(text, room.centre),) if room.width >= CAPTION_WIDTH else ()
