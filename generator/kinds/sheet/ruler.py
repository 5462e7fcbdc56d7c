"""The scale bar by which a print is checked."""

from generator.drawing.sketch import Sketch
from generator.geometry import Box, Size
from generator.model.colour import INK
from generator.model.face import Label, Sketched, Stroke

RULER_HEIGHT = 8


def ruler_svg(size: Size) -> Sketched:
    """Its ink reaches exactly from one end to the other."""
    sketch, length, stroke = Sketch(size), size.width, 0.2
    sketch.rect(Box(0, 3.6, length, 0.4), fill=INK)
    ticks = []
    for at in [*range(int(length - 0.01) + 1), length]:
        x = min(max(at, stroke / 2), length - stroke / 2)
        top = 0 if at == length or at % 10 == 0 else 1.4 if at % 5 == 0 else 2.4
        ticks.append([(x, top), (x, 3.8)])
    sketch.lines(ticks, Stroke(INK, stroke))
    for at in range(0, int(length) - 13, 10):
        sketch.text(Label(str(at), (at, 7.2), 7, INK, align="centre" if at else "left"))
    sketch.text(Label(f"{length:g} mm", (length, 7.2), 7, INK, bold=True, align="right"))
    return sketch.finished()
