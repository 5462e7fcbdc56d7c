"""Where to part one side of a board so that few labels are cut through."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from generator.impose.frame import SLACK

NARROWEST_TILE = 25.0
LABEL_CLEARANCE = 0.5


class Seams(NamedTuple):
    edges: tuple[float, ...]
    """From 0 to the board's length, with the seams in between."""
    crossed: int


def tile_count(length: float, room: float, lost: float) -> float:
    """Every tile but the last gives `lost` of its room to the joint. Infinite if none is left."""
    if length <= room + SLACK:
        return 1
    return math.ceil((length - lost) / (room - lost) - SLACK) if room > lost else math.inf


def seams(length: float, room: float, lost: float, labels: Sequence[tuple[float, float]]) -> Seams:
    """The seams that cross the fewest labels and, of those, give the most even tiles."""
    count, step = int(tile_count(length, room, lost)), room - lost
    spare = (count - 1) * step + room - length
    spans = [(start - LABEL_CLEARANCE, end + LABEL_CLEARANCE) for start, end in labels]
    # Seam n lies some whole millimetres short of n full steps. No tile may outgrow a step, so
    # that shortfall never shrinks from one seam to the next.
    shortfalls = range(int(spare + SLACK) + 1)
    best: list[tuple[int, int, float, tuple[float, ...]]] = [(0, 0, 0, ())] * len(shortfalls)
    for n in range(1, count):
        even = n * step - spare * n / count
        near = [span for span in spans if span[0] < n * step and span[1] > n * step - spare]
        extended = []
        for shortfall, (slivers, crossed, unevenness, chosen) in zip(shortfalls, best, strict=True):
            at = n * step - shortfall
            narrowest = min(at - (chosen[-1] if chosen else 0), length - at)
            extended.append(
                (
                    slivers + (narrowest < NARROWEST_TILE),
                    crossed + sum(start < at < end for start, end in near),
                    unevenness + (at - even) ** 2,
                    (*chosen, at),
                )
            )
        best = list(accumulate(extended, min))
    _, crossed, _, chosen = best[-1]
    return Seams((0, *chosen, length), crossed)
