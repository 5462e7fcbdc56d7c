"""The flat shapes that fold into standees.

Each is one strip, folded away from the printed side at the ridge. The back lies above the ridge,
head down, and the front below it, so that both stand the right way up.
"""

from generator.geometry import Box, Point, Size
from generator.model.marks import Caption, Mark, Panel
from generator.model.piece import Net
from generator.model.standees import Stance

FOOT_GAP = 3
CAPTION_WIDTH = 12
"""A narrower flap goes without its word."""


def standee_net(stance: Stance) -> Net:
    return {"tent": _tent, "cross": _cross, "tab": _tab}[stance.base](stance)


def _tent(stance: Stance) -> Net:
    """The hatched flap folds in first, so its printed side meets the inside of the floor."""
    (width, height), flap = stance.face, stance.glue_flap
    feet = flap + 2 * height
    end, taper = feet + stance.depth, min(1.5, width / 8)
    glued = ((0, flap), (taper, 0), (width - taper, 0), (width, flap))
    marks = (
        Mark("glue", glued),
        _outline([*glued, (width, end), (0, end)]),
        *(_fold(0, width, y) for y in (flap, flap + height, feet)),
    )
    captions = _captions("floor", Box(0, feet, width, stance.depth))
    return Net(Size(width, end), _panels(stance.face, 0, flap), marks, captions)


def _tab(stance: Stance) -> Net:
    (width, height), tab = stance.face, stance.plinth
    left, feet = (width - tab.width) / 2, tab.height + 2 * height
    end = feet + tab.height
    side = [(left, 0), (left, tab.height), (0, tab.height), (0, feet), (left, feet), (left, end)]
    outline = _outline([*side, *((width - x, y) for x, y in reversed(side))])
    marks = (outline, _fold(0, width, tab.height + height))
    captions = _captions("tab", Box(left, feet, *tab))
    return Net(Size(width, end), _panels(stance.face, 0, tab.height), marks, captions)


def _cross(stance: Stance) -> Net:
    """Figure and foot are both folded double, so each slot takes two layers of card.

    The foot folds along the table, which leaves its slot open at the top.
    """
    (width, height), rise = stance.face, stance.plinth.height
    across = max(width, stance.depth)
    figure = Box((across - width) / 2, 0, width, 2 * (height + rise))
    foot = Box((across - stance.depth) / 2, figure.bottom + FOOT_GAP, stance.depth, 2 * rise)
    slot = Size(2 * stance.thickness, rise / 2)
    marks = tuple(
        mark
        for part in (figure, foot)
        for mark in (_slotted(part, slot), _fold(part.x, part.right, part.centre[1]))
    )
    captions = _captions("foot", Box(foot.x, foot.y + rise, foot.width / 2, rise))
    return Net(Size(across, foot.bottom), _panels(stance.face, figure.x, rise), marks, captions)


def _slotted(part: Box, slot: Size) -> Mark:
    """The outline of `part`, with a slot in the middle of its top and of its bottom edge."""
    left, right = part.centre[0] - slot.width / 2, part.centre[0] + slot.width / 2
    steps = [(part.x, 0), (left, 0), (left, 1), (right, 1), (right, 0), (part.right, 0)]
    top = [(x, part.y + deep * slot.height) for x, deep in steps]
    bottom = [(x, part.bottom - deep * slot.height) for x, deep in reversed(steps)]
    return _outline(top + bottom)


def _panels(face: Size, x: float, y: float) -> tuple[Panel, ...]:
    return Panel("front", Box(x, y + face.height, *face)), Panel("back", Box(x, y, *face), 180)


def _outline(corners: list[Point]) -> Mark:
    distinct = tuple(dict.fromkeys(corners))
    return Mark("cut", (*distinct, distinct[0]))


def _fold(left: float, right: float, y: float) -> Mark:
    return Mark("fold", ((left, y), (right, y)))


def _captions(text: str, room: Box) -> tuple[Caption, ...]:
    return (Caption(text, room.centre),) if room.width >= CAPTION_WIDTH else ()
