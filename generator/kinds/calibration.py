"""The printer test sheet: is the scale true, how near the edge does it print, do backs line up?"""

from generator.diagnostics import KitError, Place, error
from generator.drawing.sketch import Sketch
from generator.geometry import MM_PER_INCH, Box, Point, Size
from generator.kinds.rulers import GREY, figure, heading, millimetre_ruler, paragraph, ticks
from generator.model.colour import INK
from generator.model.face import Stroke
from generator.model.kit import Theme
from generator.model.piece import Drawn, Piece, document
from generator.words import decimal, say

LAYOUT = Size(180, 245)
"""Lies in the middle of the page, inside the edge gauges."""
EDGE_GAUGE = 10
BANK_CARD = Size(85.60, 53.98)
VERNIER_STEP = 0.25
VERNIER_RANGE = 3
VERNIER_PITCH = 6.2
"""More than twice the range, so that no line can meet its partner's neighbour."""

_ACCENT = Theme.accent
_STEPS = round(VERNIER_RANGE / VERNIER_STEP)
_X_VERNIER: Point = (78, 156)
_Y_VERNIER: Point = (171, 140)


def calibration_piece(paper: Size) -> Piece:
    """Front and back of a whole page, to be printed two-sided and turned on the long edge."""
    least = Size(*(side + 2 * EDGE_GAUGE + 8 for side in LAYOUT))
    if not least.fits_in(paper):
        message = f"The test sheet does not fit on {paper}."
        hint = "Print it on A4, Letter or larger paper."
        raise KitError(error("paper-too-small", message, Place(), hint))
    return document(
        "calibration/sheet", say("calibration.title"), paper, _front(paper), back=_back(paper)
    )


def _margins(paper: Size) -> Point:
    return (paper.width - LAYOUT.width) / 2, (paper.height - LAYOUT.height) / 2


def _front(paper: Size) -> Drawn:
    sketch = Sketch(paper)
    _edge_gauges(sketch, paper)
    with sketch.moved(*_margins(paper)):
        heading(sketch, say("calibration.title"), (0, 8), 22, _ACCENT)
        paragraph(sketch, say("calibration.printing"), Box(0, 11, LAYOUT.width, 6), 10)
        _scale_checks(sketch)
        _vernier_front(sketch)
        heading(sketch, say("calibration.backs_heading"), (0, 178), 13, _ACCENT)
        paragraph(sketch, say("calibration.backs"), Box(0, 181, 152, 15), 10)
        for x, key in ((25, "offset_x"), (90, "offset_y")):
            figure(sketch, f"{key} =", (x, 205), 13, "right")
            ticks(sketch, [((x + 2, 206), (x + 30, 206))], 0.2)
        heading(sketch, say("calibration.edge_heading"), (0, 221), 13, _ACCENT)
        paragraph(sketch, say("calibration.edge"), Box(0, 224, 152, 15), 10)
    return Drawn(sketch.finished())


def _scale_checks(sketch: Sketch) -> None:
    heading(sketch, say("calibration.size_heading"), (0, 26), 13, _ACCENT)
    millimetre_ruler(sketch, (10, 37), 150, (1, 0), (0, -1))
    millimetre_ruler(sketch, (10, 37), 100, (0, 1), (-1, 0))
    figure(sketch, say("measure.mm"), (164, 32.5), 7, "left")
    _inch_ruler(sketch, (20, 47), 5)
    card = Box(20, 70, *BANK_CARD)
    sketch.rect(card, stroke=Stroke(INK, 0.15), corner=3.18)
    figure(sketch, say("calibration.bank_card"), card.centre, 11)
    figure(
        sketch,
        decimal("85.60 × 53.98 ") + say("measure.mm"),
        (card.centre[0], card.centre[1] + 5.5),
        9,
    )
    paragraph(sketch, say("calibration.size"), Box(card.right + 6, card.y, 43, card.height), 10)


def _inch_ruler(sketch: Sketch, zero: Point, inches: int) -> None:
    x, y = zero
    lines = [(zero, (x + inches * MM_PER_INCH, y))]
    for sixteenth in range(16 * inches + 1):
        reach = 1.2 + 0.7 * sum(sixteenth % part == 0 for part in (2, 4, 8, 16))
        at = x + sixteenth * MM_PER_INCH / 16
        lines.append(((at, y), (at, y + reach)))
    ticks(sketch, lines)
    for inch in range(inches + 1):
        figure(sketch, str(inch), (x + inch * MM_PER_INCH, y + 7))
    figure(sketch, say("calibration.inches"), (x + inches * MM_PER_INCH + 2.5, y + 7), 7, "left")


def _edge_gauges(sketch: Sketch, paper: Size) -> None:
    """A stair of lines at each edge, each as far from the edge as its number says."""
    lines = []
    for depth in range(1, EDGE_GAUGE + 1):
        along = (depth - (EDGE_GAUGE + 1) / 2) * 7
        x, y = paper.width / 2 + along, paper.height / 2 + along
        for level, inwards in ((depth, 1), (paper.height - depth, -1)):
            lines.append(((x - 3, level), (x + 3, level)))
            figure(sketch, str(depth), (x, level + 2 * inwards + 0.8))
        for level, inwards in ((depth, 1), (paper.width - depth, -1)):
            lines.append(((level, y - 3), (level, y + 3)))
            figure(sketch, str(depth), (level + 2.2 * inwards, y + 0.8))
    ticks(sketch, lines, 0.25)


def _vernier_lines() -> list[tuple[float, float, float]]:
    """For each pair of lines: its reading, its x on the x scale and its y on the y scale."""
    return [
        (n * VERNIER_STEP, _X_VERNIER[0] + n * VERNIER_PITCH, _Y_VERNIER[1] + n * VERNIER_PITCH)
        for n in range(-_STEPS, _STEPS + 1)
    ]


def _vernier_front(sketch: Sketch) -> None:
    level, column = _X_VERNIER[1], _Y_VERNIER[0]
    lines = []
    for reading, x, y in _vernier_lines():
        lines += [((x, level - 6), (x, level + 2)), ((column - 6, y), (column + 2, y))]
        label = f"{reading:g}".replace("-", "−")
        figure(sketch, label, (x, level - 7.2), 6.5)
        figure(sketch, label, (column - 7, y + 0.8), 6.5, "right")
    ticks(sketch, lines, 0.25)
    heading(sketch, "x", (_X_VERNIER[0] - 1.2, level - 12), 14, _ACCENT)
    heading(sketch, "y", (column - 3, _Y_VERNIER[1] - _STEPS * VERNIER_PITCH - 5), 14, _ACCENT)


def _back(paper: Size) -> Drawn:
    """Each line lies behind its partner, shifted by its reading just as the offset would shift it.

    So the pair that meets is the one whose shift undoes the printer's.
    """
    sketch = Sketch(paper)
    level, column = _X_VERNIER[1], LAYOUT.width - _Y_VERNIER[0]
    lines = []
    for reading, front_x, front_y in _vernier_lines():
        x, y = LAYOUT.width - front_x + reading, front_y + reading
        lines += [((x, level - 2), (x, level + 8)), ((column - 8, y), (column + 2, y))]
    with sketch.moved(*_margins(paper)):
        ticks(sketch, lines, 0.4)
        paragraph(sketch, say("calibration.reverse"), Box(0, 0, 95, 6), 10, GREY)
    return Drawn(sketch.finished())
