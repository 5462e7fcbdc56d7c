"""Estimates how much room words take, without a font. The typesetter then fits each box exactly."""

import math
from functools import lru_cache

from generator.components.card_content import as_printed
from generator.geometry import MM_PER_PT

LINE_HEIGHT = 1.2 * MM_PER_PT
BOLD = 1.08
"""How much wider bold type and headings run."""
_WITHOUT_NARROW = str.maketrans("", "", " fijlrtI.,:;'!-()")
_WITHOUT_WIDE = str.maketrans("", "", "mwMW%@—")
_LOST_AT_LINE_END = 1.6  # Type sizes: about half a word.


def text_width(line: str, points: float) -> float:
    return _ems(line) * points * MM_PER_PT


def line_count(text: str, width: float, points: float) -> int:
    room = max(width / (points * MM_PER_PT), 2)
    usable = max(room - _LOST_AT_LINE_END, 1)
    return sum(1 + max(math.ceil((_ems(line) - room) / usable), 0) for line in text.split("\n"))


def text_height(text: str, width: float, points: float) -> float:
    return line_count(text, width, points) * points * LINE_HEIGHT + 0.2 if text else 0


@lru_cache(maxsize=256)
def _ems(line: str) -> float:
    line = as_printed(line)
    narrow = len(line) - len(line.translate(_WITHOUT_NARROW))
    wide = len(line) - len(line.translate(_WITHOUT_WIDE))
    ems = (0.6 if line.isupper() else 0.54) * len(line) - 0.28 * narrow + 0.26 * wide
    return ems if line.isascii() else ems + 0.46 * sum(sign >= "\u2e80" for sign in line)
