"""About how much room words take: before they are set, and where their ink lies afterwards.

Widths are those of a usual font, which keeps a layout the same in every font. `textbox` then fits
each box exactly.
"""

import math
import re
from functools import lru_cache

from generator.geometry import MM_PER_PT, Box, around, corners
from generator.model.face import Text

LINE_HEIGHT = 1.2 * MM_PER_PT
BOLD = 1.08
"""How much wider bold type and headings run."""
_WITHOUT_NARROW = str.maketrans("", "", " fijlrtI.,:;'!-()")
_WITHOUT_WIDE = str.maketrans("", "", "mwMW%@—")
_LOST_AT_LINE_END = 1.6  # Type sizes: about half a word.
_SPACE = 0.22
_WRAPPED_BY_WORD = 4  # Lines. In more than these, long and short words even out.
_MARKUP = re.compile(r"\{[^{}\s]+\}")


def as_printed(text: str) -> str:
    """For measuring: without markup, and with two letters for an icon or a fact in braces."""
    return _MARKUP.sub("nn", text).replace("**", "")


def text_width(line: str, points: float) -> float:
    return _ems(line) * points * MM_PER_PT


def line_count(text: str, width: float, points: float) -> int:
    room = max(width / (points * MM_PER_PT), 2)
    return sum([_lines_of(paragraph, room) for paragraph in text.split("\n")])


def text_height(text: str, width: float, points: float) -> float:
    return line_count(text, width, points) * points * LINE_HEIGHT + 0.2 if text else 0


def text_extent(text: Text) -> Box:
    """In the layer's own millimetres: about where the ink is."""
    points = []
    for run in text.runs:
        size = run.points * 25.4 / 72
        width = run.advance * size / 1000
        below = 0 if set("gjpqy,;()").isdisjoint(run.text) else 0.2
        points += [(run.x, run.y - 0.66 * size), (run.x + width, run.y + below * size)]
    return around(points)


@lru_cache(maxsize=4096)
def run_inks(text: Text) -> list[Box]:
    """On the face: for each run, a box that holds its accents and swashes too."""
    inks = (text_extent(Text((run,))).grown(run.points / 5) for run in text.runs)
    return [around(corners(ink, text.transform)) for ink in inks]


def _lines_of(paragraph: str, room: float) -> int:
    length = _ems(paragraph)
    if length <= room:
        return 1
    if length > _WRAPPED_BY_WORD * room:
        return 1 + math.ceil((length - room) / max(room - _LOST_AT_LINE_END, 1))
    lines, used = 0, room
    for width in map(_ems, paragraph.split()):
        used += _SPACE + width
        if used > room:
            lines, used = lines + math.ceil(width / room), width % room
    return max(lines, 1)


@lru_cache(maxsize=16384)  # A deck's layout asks about each text at several sizes.
def _ems(line: str) -> float:
    line = as_printed(line)
    narrow = len(line) - len(line.translate(_WITHOUT_NARROW))
    wide = len(line) - len(line.translate(_WITHOUT_WIDE))
    ems = (0.6 if line.isupper() else 0.54) * len(line) - 0.28 * narrow + 0.26 * wide
    return ems if line.isascii() else ems + 0.46 * sum(sign >= "\u2e80" for sign in line)
