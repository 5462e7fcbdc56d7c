"""Gives neighbours different tints. A tint is a number; near numbers are near hues."""

from collections.abc import Iterable

import numpy as np

from generator.kinds.board.maps.brief import Pair
from generator.kinds.board.maps.shapes import Points, distances

TINTS = 8


def choose_tints(homes: Points, touching: Iterable[Pair]) -> list[int]:
    """The positions alone decide, and the links only settle clashes: so an edit stays local."""
    count = len(homes)
    apart = distances(homes, homes)
    wheel = np.abs(np.arange(TINTS)[:, None] - np.arange(TINTS))
    likeness = np.array([1, 0.45, 0.08, 0, 0])[np.minimum(wheel, TINTS - wheel)]
    tints = [0] * count
    order = np.argsort(homes, kind="stable").tolist()
    for done, i in enumerate(order):
        chosen = [tints[other] for other in order[:done]]
        tints[i] = int((likeness[:, chosen] @ (apart[i, order[:done]] + 1) ** -3).argmin())
    around: list[set[int]] = [set() for _ in range(count)]
    for a, b in touching:
        around[a].add(b)
        around[b].add(a)
    for i in range(count):
        if any(tints[other] == tints[i] for other in around[i] if other < i):
            used = sorted({tints[other] for other in around[i]})
            unlike = np.argsort(likeness[:, np.array(used) % TINTS].sum(axis=1), kind="stable")
            choices = [*unlike.tolist(), *range(TINTS, TINTS + count)]
            tints[i] = next(tint for tint in choices if tint not in used)
    return tints
