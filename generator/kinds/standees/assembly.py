"""The small drawing that shows how to put a standee together, in three steps."""

from collections.abc import Sequence

from generator.drawing.sketch import Sketch
from generator.geometry import Size
from generator.kinds.assembly_steps import STEP, AssemblyStep, draw_step
from generator.kinds.standees.keys import Base
from generator.model.piece import Drawn
from generator.words import say

_BACK_TO_BACK = AssemblyStep(
    "assembly.fold_and_glue",
    (
        ("edge", "M5 17L8 1L11 17"),
        ("line", "M0.5 11H4.5M3.4 10.2L4.5 11L3.4 11.8M15.5 11H11.5M12.6 10.2L11.5 11L12.6 11.8"),
    ),
)
_STEPS: dict[Base, tuple[AssemblyStep, ...]] = {
    "tent": (
        AssemblyStep(
            "assembly.cut",
            (
                ("print", "M5.5 3H10.5V15H5.5Z"),
                ("fine", "M6 3L8.5 0.5M7.5 3L10 0.5M9 3L10.3 1.7M5.7 1.8L7 0.5"),
                ("line", "M5.5 3L5.9 0.5H10.1L10.5 3V17.5H5.5Z"),
                ("fold", "M4 9H12M4 3H12M4 15H12"),
            ),
        ),
        AssemblyStep(
            "assembly.fold_tent",
            (
                ("edge", "M8.5 14L3.5 14.5L8 1L12.5 14.5L7.5 17.5"),
                ("fine", "M4.4 15.3L5 14.4M5.6 15.2L6.2 14.3M6.8 15.1L7.4 14.2"),
                ("line", "M5.8 17.8Q3.8 17.8 3.2 16M2.8 17.1L3.2 16L4.2 16.5"),
            ),
        ),
        AssemblyStep(
            "assembly.glue_floor",
            (("shade", "M10.5 17.5L14.5 15L11.5 1Z"), ("print", "M2 16L4 0.5L11.5 1L10.5 17.5Z")),
        ),
    ),
    "cross": (
        AssemblyStep(
            "assembly.cut_slots",
            (
                ("print", "M2 0.5H4.2V2H4.8V0.5H7V17.5H4.8V16H4.2V17.5H2Z"),
                ("card", "M9 13H11.7V14.3H12.3V13H15V17.5H12.3V16.2H11.7V17.5H9Z"),
                ("fold", "M1 9H8M9 15.25H15"),
            ),
        ),
        _BACK_TO_BACK._replace(entry="assembly.fold_both"),
        AssemblyStep(
            "assembly.join_slots",
            (
                ("shade", "M8 16L13 13.5V11L8 13.5Z"),
                ("print", "M4 0.5H12V16H4Z"),
                ("card", "M8 16L4.5 17.8V15.3L8 13.5Z"),
            ),
        ),
    ),
    "tab": (
        AssemblyStep(
            "assembly.cut",
            (
                ("print", "M6.5 0.5H9.5V2.5H11V15.5H9.5V17.5H6.5V15.5H5V2.5H6.5Z"),
                ("fold", "M4 9H12"),
            ),
        ),
        _BACK_TO_BACK,
        AssemblyStep(
            "assembly.into_stand",
            (
                ("card", "M2.5 16A5.5 1.6 0 0 0 13.5 16A5.5 1.6 0 0 0 2.5 16Z"),
                ("print", "M4.5 0.5H11.5V13H10.3V15H5.7V13H4.5Z"),
                ("shade", "M5 14H11V16.2H5Z"),
            ),
        ),
    ),
}


def assembly_drawing(builds: Sequence[tuple[Base, bool]], room: Size) -> tuple[Drawn, Size]:
    """A row of steps for each build: a base, and whether the figure comes in halves.

    On paper too small for the rows, all steps go one below the other.
    """
    size, across = Size(3 * STEP.width, len(builds) * STEP.height), 3
    if not (size.fits_in(room) or size.turned().fits_in(room)):
        size, across = Size(STEP.width, 3 * size.height), 1
    sketch = Sketch(size)
    for row, (base, in_halves) in enumerate(builds):
        build = say(f"assembly.halved_{base}" if in_halves else f"assembly.whole_{base}")
        name = f" · {build}" if len(builds) > 1 else ""
        for column, step in enumerate(_steps_in_halves(base) if in_halves else _STEPS[base]):
            y, x = divmod(3 * row + column, across)
            with sketch.moved(x * STEP.width, y * STEP.height):
                draw_step(sketch, str(column + 1) if column else f"1{name}", step)
    return Drawn(sketch.finished()), size


def _steps_in_halves(base: Base) -> tuple[AssemblyStep, ...]:
    cut = AssemblyStep(
        "assembly.cut_halves",
        (("print", "M2 2H7.5V16H2ZM8.5 2H14V16H8.5Z"),),
    )
    return cut, _BACK_TO_BACK._replace(entry=f"assembly.glue_halves_{base}"), _STEPS[base][-1]
