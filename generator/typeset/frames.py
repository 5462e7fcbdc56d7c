"""Flows text into shapes of any outline, and around others. Lengths are millimetres."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from generator.geometry import Box, Point, around
from generator.typeset.paragraphs import SLACK, Line, Paragraph, break_lines
from generator.typeset.style import SHARE_BEFORE, Style
from generator.typeset.typeface import EM

_MOST_ROWS = 1000
_STEPS_IN_A_ROW = 4
_HEIGHTS_TRIED = 50

Interval = tuple[float, float]


class Area(NamedTuple):
    loops: tuple[tuple[Point, ...], ...]
    margin: float = 0
    """How far text keeps from its edge."""

    @property
    def box(self) -> Box:
        return around(point for loop in self.loops for point in loop)

    def holds(self, point: Point) -> bool:
        return any(left <= point[0] <= right for left, right in _across(self, point[1]))


class Frame(NamedTuple):
    inside: tuple[Area, ...]
    """The text fills one after the other."""
    outside: tuple[Area, ...] = ()

    @property
    def box(self) -> Box:
        return around(point for area in self.inside for loop in area.loops for point in loop)


def flowed(
    paragraphs: list[Paragraph], frame: Frame, style: Style, unit: float, scale: float
) -> tuple[list[Line], bool]:
    """The lines, each with its slot, and whether they all lie in the frame.

    `unit` is a thousandth of the type size, and `scale` that of the largest type against it.
    """
    pitch = scale * style.leading * EM * unit
    gap = style.paragraph_gap * EM * unit
    lines, fits = _filled(paragraphs, frame, unit, pitch, gap, 0)
    share, box = SHARE_BEFORE[style.valign], frame.box
    # Lower down the lines are of other widths, so the text has to be tried there.
    step = box.height / _HEIGHTS_TRIED
    for index in range(1, _HEIGHTS_TRIED) if share and fits and lines else ():
        lower, fits_lower = _filled(paragraphs, frame, unit, pitch, gap, index * step)
        first, last = lower[0].slot or box, lower[-1].slot or box
        above, below = first.y - box.y, box.bottom - last.bottom
        if not fits_lower or above > (above + below) * share + step / 2:
            break
        lines = lower
    return lines, fits


def _filled(
    paragraphs: list[Paragraph], frame: Frame, unit: float, pitch: float, gap: float, drop: float
) -> tuple[list[Line], bool]:
    lines: list[Line] = []
    waiting = paragraphs[::-1]
    for area in frame.inside:
        box = area.box.grown(-area.margin)
        y, drop, before = box.y + drop, 0, len(lines)
        for _ in range(_MOST_ROWS):
            if not waiting or y + pitch > box.bottom + SLACK:
                break
            free = _free(area, frame.outside, y + SLACK, y + pitch - SLACK)
            for left, right in free[::-1] if waiting[-1].right_to_left else free:
                paragraph = waiting[-1]
                line = break_lines([paragraph], (right - left) / unit)[0]
                if line.width * unit <= right - left + SLACK:
                    lines.append(line._replace(slot=Box(left, y, right - left, pitch)))
                    waiting[-1] = paragraph._replace(words=paragraph.words[len(line.words) :])
                    if line.ends_paragraph:
                        waiting.pop()
                        y += gap
                        break
            # The first line starts as high as it can.
            y += pitch if len(lines) > before else pitch / _STEPS_IN_A_ROW
    for index, line in enumerate(break_lines(waiting[::-1], box.width / unit)):
        lines.append(line._replace(slot=Box(box.x, y + index * pitch, box.width, pitch)))
    return lines, not waiting


@lru_cache(maxsize=4096)
def _free(area: Area, outside: tuple[Area, ...], top: float, bottom: float) -> list[Interval]:
    """From left to right, where a row lies wholly in `area` and touches nothing `outside`."""
    taken = list(_edges(area, top, bottom))
    for other in outside:
        taken += [*_edges(other, top, bottom), *_across(other, (top + bottom) / 2)]
    free = []
    for start, end in _across(area, (top + bottom) / 2):
        for left, right in [*sorted(taken), (math.inf, math.inf)]:
            if start < min(left, end):
                free.append((start, min(left, end)))
            start = max(start, right)
    return free


def _sides(area: Area) -> Iterator[tuple[Point, Point]]:
    return ((loop[index - 1], point) for loop in area.loops for index, point in enumerate(loop))


def _x_at(y: float, one: Point, other: Point) -> float:
    return one[0] + (other[0] - one[0]) * (y - one[1]) / (other[1] - one[1])


def _across(area: Area, y: float) -> Iterable[Interval]:
    """Where a level line lies inside it."""
    xs = sorted(_x_at(y, a, b) for a, b in _sides(area) if (a[1] <= y) != (b[1] <= y))
    return zip(xs[::2], xs[1::2], strict=True)


def _edges(area: Area, top: float, bottom: float) -> Iterator[Interval]:
    """Where its edge, with its margin, passes through a row."""
    top, bottom = top - area.margin, bottom + area.margin
    for a, b in _sides(area):
        if min(a[1], b[1]) < bottom and max(a[1], b[1]) > top:
            xs = [x if a[1] == b[1] else _x_at(min(max(y, top), bottom), a, b) for x, y in (a, b)]
            yield min(xs) - area.margin, max(xs) + area.margin
