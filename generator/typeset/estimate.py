"""How much room words take in a usual font, for sharing out a face before its text is set.

It keeps a layout the same in every font. `textbox` then fits each box exactly.
"""

import math
import re

from generator.geometry import MM_PER_PT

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


def _ems(line: str) -> float:
    line = as_printed(line)
    narrow = len(line) - len(line.translate(_WITHOUT_NARROW))
    wide = len(line) - len(line.translate(_WITHOUT_WIDE))
    ems = (0.6 if line.isupper() else 0.54) * len(line) - 0.28 * narrow + 0.26 * wide
    return ems if line.isascii() else ems + 0.46 * sum(sign >= "\u2e80" for sign in line)
