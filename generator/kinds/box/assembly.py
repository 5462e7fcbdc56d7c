"""The small drawing that tells what a box is for, and how to put it together."""

from generator.drawing.sketch import Sketch
from generator.geometry import Box, Size
from generator.kinds.assembly_steps import STEP, AssemblyStep, draw_step
from generator.kinds.box.contents import Contents
from generator.model.colour import INK
from generator.model.face import Label
from generator.model.piece import Drawn
from generator.words import decimal, in_millimetres, say

_LINE_HEIGHT = 5
_CUT = AssemblyStep(
    "box.cut",
    (
        ("print", "M0.5 6H14V13H0.5ZM2.5 4H7.2V15H2.5Z"),
        (
            "line",
            "M0.5 6L0.8 4.3H2.2L2.5 6V4Q2.5 2.3 3.8 2.3H5.9Q7.2 2.3 7.2 4V6L7.5 4.3H8.9L9.2 6H14"
            "L15.4 6.5V12.5L14 13L13.7 15H9.5L9.2 13L8.9 14.7H7.5L7.2 13"
            "M2.5 13L2.2 14.7H0.8L0.5 13",
        ),
        ("fold", "M2.5 6V13M7.2 6V13M9.2 6V13"),
    ),
)
_TUBE = AssemblyStep(
    "box.glue_side",
    (
        ("card", "M2 5L5 2.5H14L11 5Z"),
        ("print", "M2 5H11V17H2Z"),
        ("card", "M14 2.5L12.3 4.4V15.4L14 14.5Z"),
        ("shade", "M11 5L15.5 4.4V16.4L11 17Z"),
        ("fine", "M12.6 4.3L13.4 3.3M13.3 4.4L14 3.6"),
    ),
)
_CLOSED = AssemblyStep(
    "box.glue_bottom",
    (
        ("print", "M2 0.5H11V11H2Z"),
        ("shade", "M11 0.5L14 3V13.5L11 11Z"),
        ("card", "M2 11H11L14 13.5H5Z"),
        ("fine", "M4.5 11L5.5 13.5M6.5 11L7.5 13.5M8.5 11L9.5 13.5M10.5 11L11.5 13.5"),
        ("print", "M5 13.5H14L13 17H4Z"),
        ("line", "M2.8 17Q1 15 2.4 12.8M1.4 13.2L2.4 12.8L2.6 13.9"),
    ),
)


def assembly_drawing(contents: Contents, in_parts: bool) -> tuple[Drawn, Size]:
    size = Size(3 * STEP.width, _LINE_HEIGHT + STEP.height)
    sketch = Sketch(size)
    holds = say(
        "box.holds",
        count=contents.cards,
        size=in_millimetres(*contents.card),
        thickness=decimal(f"{round(contents.thickness, 3):g}"),
        inside=decimal(str(contents.inside)),
    )
    sketch.text(Label(holds, Box(0, 0, size.width, _LINE_HEIGHT), 8, INK, bold=True, min_points=6))
    tube = _TUBE._replace(entry="box.glue_parts") if in_parts else _TUBE
    for index, step in enumerate((_CUT, tube, _CLOSED)):
        with sketch.moved(index * STEP.width, _LINE_HEIGHT):
            draw_step(sketch, str(index + 1), step)
    return Drawn(sketch.finished()), size
