"""A step of putting a piece together: a small picture, a number and some words."""

from typing import NamedTuple

from generator.drawing.sketch import Sketch
from generator.drawing.svg import values
from generator.geometry import Box, Size
from generator.model.colour import INK
from generator.model.face import Label, Stroke
from generator.words import say

STEP = Size(56, 19)
PICTURE_WIDTH = 17

_LINE = Stroke(INK, 0.2, join="round")
_STYLES: dict[str, tuple[str | None, Stroke]] = {
    "card": ("#ffffff", _LINE),
    "print": ("#dcd8d0", _LINE),
    "shade": ("#a9a49b", _LINE),
    "line": (None, _LINE),
    "fine": (None, _LINE._replace(width=0.12)),
    "fold": (None, _LINE._replace(width=0.15, dashes=(0.6, 0.5))),
    "edge": (None, _LINE._replace(width=0.5)),
}


class AssemblyStep(NamedTuple):
    entry: str
    """Of its words, in the catalogue."""
    strokes: tuple[tuple[str, str], ...]
    """A style and a path, within 16 × 18 mm."""


def draw_step(sketch: Sketch, title: str, step: AssemblyStep) -> None:
    for style, path in step.strokes:
        sketch.path(values.path(path), *_STYLES[style])
    sketch.text(Label(title, (PICTURE_WIDTH, 5), 10, INK, bold=True))
    room = Box(PICTURE_WIDTH, 6, STEP.width - PICTURE_WIDTH - 3, STEP.height - 6)
    sketch.text(Label(say(step.entry), room, 8, INK, min_points=6))
