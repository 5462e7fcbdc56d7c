"""A smooth, seeded bending of the plane, which turns ruled lines into borders and coasts.

It is a chain of shears, so it can be undone exactly and never folds one place over another.
"""

from typing import NamedTuple

import numpy as np

from generator.kinds.board.maps.shapes import Floats, Points, points_of, xy


class Shear(NamedTuple):
    direction: complex
    wavelength: float
    height: float
    phase: float

    def shift(self, points: Points) -> Points:
        along = (points / self.direction).real * 2 * np.pi / self.wavelength + self.phase
        # The slow term keeps the wave from repeating.
        wave = np.sin(along + 1.3 * np.sin(along * 0.37))
        return np.asarray(1j * self.direction * self.height * wave)


class Waver:
    def __init__(self, seed: int, longest: float, roughness: float) -> None:
        """Waves from `longest` down to a few millimetres, `roughness` times as high as long."""
        random = np.random.default_rng(seed)
        lengths = np.geomspace(longest, max(6.0, longest / 12), 12)
        angles = random.uniform(0, np.pi) + np.arange(12) * 1.2
        self._shears = [
            Shear(np.exp(1j * angle), length, roughness * length, random.uniform(0, 2 * np.pi))
            for angle, length in zip(angles, lengths, strict=True)
        ]

    def bend(self, points: Points) -> Points:
        for shear in self._shears:
            points = points + shear.shift(points)
        return points

    def unbend(self, points: Points) -> Points:
        for shear in reversed(self._shears):
            points = points - shear.shift(points)
        return points

    def __call__(self, table: Floats) -> Floats:
        """`bend`, in the form that `shapely.transform` takes."""
        return xy(self.bend(points_of(table)))
