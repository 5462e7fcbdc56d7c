"""Scatters a terrain's signs over a cell, clear of its roads and words."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from generator.geometry import Box
from generator.kinds.board.grid.geometry import GridGeometry, Side, Step, distance, path_of
from generator.kinds.board.grid.terrains import Pattern
from generator.model.face import Path

VARIANTS = 4
"""Cells with nothing else in them share so many drawings, which keeps a large map small."""
_TRIES = 240
_SHRINKING = (1, 0.75, 0.55)


class Signs(NamedTuple):
    """Measured from the cell's centre."""

    lines: Path
    areas: Path


class Scatterer:
    def __init__(self, geometry: GridGeometry) -> None:
        self._geometry, self._cell = geometry, geometry.cell
        self.signs = cache(self._signs)
        self._places = cache(self._all_places)

    def _all_places(self, variant: int) -> list[tuple[complex, float]]:
        """In the order in which they are tried, each with its distance from the edge."""
        chance, geometry = Random(variant), self._geometry
        points = (complex(chance.random() - 0.5, chance.random() - 0.5) for _ in range(2 * _TRIES))
        # A natural edge cuts the corners of a hex.
        corner = (0.53 if geometry.is_hex else 1) * self._cell
        places = (0j, *(1.1 * self._cell * point for point in points))
        depths = (
            (at, min(geometry.depth(Box(at.real, at.imag, 0, 0)), corner - abs(at)))
            for at in places
        )
        return [(at, depth) for at, depth in depths if depth > 0][:_TRIES]

    def _signs(
        self, pattern: Pattern, variant: int, roads: tuple[Side, ...], words: tuple[Box, ...]
    ) -> Signs:
        """In a crowded cell they shrink, so that some are left."""
        radius, centres = pattern.radius * self._cell, [0j]
        if pattern.most == 1 and any(box.y > 0 for box in words):
            radius, centres = 0.65 * radius, [-0.08j * self._cell]
        for scale in _SHRINKING if pattern.most != 1 else ():
            radius = pattern.radius * scale * self._cell
            if len(centres := self._scattered(radius, pattern, variant, roads, words)) > 2:
                break
        chance, lines, areas = Random(variant), [], []
        for centre in centres[: pattern.most or None]:
            sign, size = pattern.sign(chance), radius * (1 - 0.18 * chance.random())
            lines += _placed(sign.lines, centre, size)
            areas += _placed(sign.areas, centre, size)
        return Signs(path_of(lines), path_of(areas))

    def _scattered(
        self,
        radius: float,
        pattern: Pattern,
        variant: int,
        roads: Sequence[Side],
        words: Sequence[Box],
    ) -> list[complex]:
        edge, apart = 0.85 * radius + 0.025 * self._cell, 2 * radius * pattern.spacing
        verge = 0.8 * radius + 0.045 * self._cell
        rooms = [(*r[:2], r.right, r.bottom) for r in (b.grown(0.9 * radius + 0.2) for b in words)]
        # Large signs fill a cell only if the first ones stand at its edge.
        places = [(depth, at) for at, depth in self._places(variant) if depth >= edge]
        if pattern.most:
            places.sort(key=lambda place: abs(place[1]))
        elif apart > 0.15 * self._cell:
            places.sort(key=lambda place: place[0] // (0.05 * self._cell))
        centres: list[complex] = []
        for _, at in places:
            if (
                all(abs(at - other) >= apart for other in centres)
                and not any(x < at.real < x2 and y < at.imag < y2 for x, y, x2, y2 in rooms)
                and all(distance(at, road) >= verge for road in roads)
            ):
                centres.append(at)
        return centres


def _placed(steps: Sequence[Step], centre: complex, size: float) -> list[Step]:
    return [(letter, [centre + size * point for point in points]) for letter, points in steps]
