"""The words on a face as a reader sees them, for the search."""

import math

from generator.geometry import MM_PER_PT, Point, scale_of
from generator.model.face import Face, Text

# In shares of the type size.
_LEAST_SPACE = 0.15
_LEAST_LINE_STEP = 0.6


def printed_text(face: Face) -> str:
    """With a line end wherever the print starts a new line or label."""
    parts: list[str] = []
    end: Point | None = None
    for layer in (layer for layer in face.layers if isinstance(layer, Text)):
        for run in layer.runs:
            size = run.points * MM_PER_PT
            if end:
                start = layer.transform.apply(run.x, run.y)
                parts.append(_between(end, start, size * scale_of(layer.transform)))
            parts.append(run.text)
            end = layer.transform.apply(run.x + run.advance / 1000 * size, run.y)
    return "".join(parts)


def _between(end: Point, start: Point, size: float) -> str:
    """A word may be made of several runs, as when a part of it is bold."""
    if math.dist(end, start) < _LEAST_SPACE * size:
        return ""
    return " " if abs(end[1] - start[1]) < _LEAST_LINE_STEP * size else "\n"
