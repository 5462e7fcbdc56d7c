"""Rulers by which a print is checked, and the lettering of the pages that are measured."""

from generator.drawing.sketch import Sketch
from generator.geometry import Box, Point, Size
from generator.model.colour import INK
from generator.model.face import Label, Sketched, Stroke
from generator.typeset.style import Align
from generator.words import in_millimetres

GREY = "#6b665e"
RULER_HEIGHT = 8


def ticks(sketch: Sketch, lines: list[tuple[Point, Point]], width: float = 0.12) -> None:
    sketch.lines(lines, Stroke(INK, width))


def millimetre_ruler(sketch: Sketch, zero: Point, length: int, along: Point, out: Point) -> None:
    """`along` and `out` are unit steps: the way it counts, and the side its numbers are on."""

    def at(count: float, away: float) -> Point:
        x, y = (zero[axis] + along[axis] * count + out[axis] * away for axis in (0, 1))
        return x, y

    lines = [(at(0, 0), at(length, 0))]
    for count in range(length + 1):
        reach = 1.6 if count % 5 else 2.6 if count % 10 else 3.6
        lines.append((at(count, 0), at(count, reach)))
        if count % 10 == 0:
            x, y = at(count, 6.3 if out[0] else 5.3)
            figure(sketch, str(count), (x, y + 0.8))
    ticks(sketch, lines)


def figure(
    sketch: Sketch, text: str, at: Point, points: float = 7, align: Align = "centre"
) -> None:
    sketch.text(Label(text, at, points, INK, align=align))


def heading(sketch: Sketch, text: str, at: Point, points: float, colour: str) -> None:
    sketch.text(Label(text, at, points, colour, "heading", bold=True))


def paragraph(
    sketch: Sketch, text: str, room: Box, points: float = 9, colour: str = INK, bold: bool = False
) -> None:
    sketch.text(Label(text, room, points, colour, bold=bold, min_points=6))


def scale_bar(size: Size) -> Sketched:
    """Its ink reaches exactly from one end to the other."""
    sketch, length, stroke = Sketch(size), size.width, 0.2
    sketch.rect(Box(0, 3.6, length, 0.4), fill=INK)
    marks = []
    for at in [*range(int(length - 0.01) + 1), length]:
        x = min(max(at, stroke / 2), length - stroke / 2)
        top = 0 if at == length or at % 10 == 0 else 1.4 if at % 5 == 0 else 2.4
        marks.append([(x, top), (x, 3.8)])
    sketch.lines(marks, Stroke(INK, stroke))
    for at in range(0, int(length) - 13, 10):
        sketch.text(Label(str(at), (at, 7.2), 7, INK, align="centre" if at else "left"))
    sketch.text(Label(in_millimetres(length), (length, 7.2), 7, INK, bold=True, align="right"))
    return sketch.finished()
