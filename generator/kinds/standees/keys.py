"""A set of standees, and the geometry of one standing on the table."""

import math
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from generator.geometry import Point, Size
from generator.model.components import RowComponent
from generator.model.settings import between

Base = Literal["tent", "cross", "tab"]

MEASURES = ("base", "height", "width", "depth")
HEIGHT_PRESETS = {"large": 85.0, "medium": 65.0, "small": 45.0}
SHORTEST_SIDE = 8
LONGEST_SIDE = 1000
LEAST_SAFE_TILT = 15
"""Degrees. A standee that tips sooner gets a warning."""
RIDGE_FLAP = 8
CARD_DENSITY = 0.0008
"""Grams in a cubic millimetre: card of 0.3 mm weighs 240 g/m²."""
STAND_WEIGHT_HEIGHT = 2
"""How far above the table the weight of a plastic stand is taken to lie."""


@dataclass(frozen=True, kw_only=True)
class Standees(RowComponent):
    """A cell in a column of the same name overrides `base`, `height`, `width` or `depth`."""

    kind: Literal["standees"] = "standees"
    base: Base = "tent"
    height: float | str = "medium"
    """Of the upright face: a length, a preset, or `{fact}`."""
    width: float | str = ""
    depth: float | str = ""
    """Front to back: a tent's floor, a cross's foot, or the diameter of a plastic stand."""
    stand_weight: Annotated[float, between(0, 500)] = 1.5
    """Of a plastic stand, in grams."""


class Stance(NamedTuple):
    """How a standee is built, and so how it stands."""

    base: Base
    face: Size
    depth: float
    thickness: float
    stand_weight: float = 0
    in_halves: bool = False
    """Too tall for one strip, so front and back are printed apart and glued together."""

    @property
    def plinth(self) -> Size:
        """The card under each face that takes the slot or the stand, and leaves the face whole."""
        if self.base == "cross":
            return Size(self.face.width, max(6, round(self.face.height / 8)))
        return Size(min(self.face.width, self.depth), 8) if self.base == "tab" else Size(0, 0)

    @property
    def glue_flap(self) -> float:
        """A tent's inner floor stops short of the far fold, which it would otherwise spread."""
        return self.depth - max(1, 3 * self.thickness)

    @property
    def standing_height(self) -> float:
        """From the table to the top. A tent's faces lean, so it is a little lower than they are."""
        if self.base == "tent":
            return math.sqrt(self.face.height**2 - (self.depth / 2) ** 2)
        return self.face.height + self.plinth.height

    @property
    def support(self) -> tuple[Point, ...]:
        """The outline over whose edge it tips, about its centre. Empty for a round stand."""
        x, y = self.face.width / 2, self.depth / 2
        if self.base == "tent":
            return ((-x, -y), (x, -y), (x, y), (-x, y))
        return ((-x, 0), (0, -y), (x, 0), (0, y)) if self.base == "cross" else ()

    @property
    def spot(self) -> float:
        """The diameter of the smallest circle that holds it, seen from above."""
        if self.base == "tent":
            return math.hypot(self.face.width, self.depth)
        return max(self.face.width, self.depth)

    @property
    def balance_height(self) -> float:
        """The height of its centre of mass."""
        masses = self._masses()
        return sum(mass * level for mass, level, _ in masses) / sum(mass for mass, _, _ in masses)

    @property
    def tipping_reach(self) -> float:
        """From under its centre of mass to the nearest edge over which it can tip."""
        masses = self._masses()
        off_centre = sum(mass * back for mass, _, back in masses) / sum(m for m, _, _ in masses)
        x, y = self.face.width / 2, self.depth / 2 - off_centre
        return {"tent": min(x, y), "cross": x * y / math.hypot(x, y), "tab": y}[self.base]

    def _masses(self) -> list[tuple[float, float, float]]:
        """Each part's grams, its height, and how far it lies behind the middle."""
        width, height = self.face
        plinth, grams = self.plinth, CARD_DENSITY * self.thickness
        faces = 2 * width * height * grams
        if self.base != "tent":
            strips = plinth.width + (self.depth if self.base == "cross" else 0)
            return [
                (faces, plinth.height + height / 2, 0),
                (2 * strips * plinth.height * grams, plinth.height / 2, 0),
                (self.stand_weight if self.base == "tab" else 0, STAND_WEIGHT_HEIGHT, 0),
            ]
        tip = width - 2 * flap_taper(width)
        flap_from_fold = self.glue_flap * (width + 2 * tip) / (3 * (width + tip))
        ridge_flap = width * RIDGE_FLAP * grams if self.in_halves else 0
        return [
            (faces, self.standing_height / 2, 0),
            (width * self.depth * grams, 0, 0),
            ((width + tip) / 2 * self.glue_flap * grams, 0, self.depth / 2 - flap_from_fold),
            (ridge_flap, self.standing_height - RIDGE_FLAP / 2, 0),
        ]

    @property
    def tipping_tilt(self) -> float:
        """The least tilt, in degrees, that brings the centre of mass over an edge."""
        return math.degrees(math.atan2(self.tipping_reach, self.balance_height))


def flap_taper(width: float) -> float:
    """How much a glue flap narrows on each side, so that it does not show."""
    return min(1.5, width / 8)


def usual_width(height: float) -> float:
    return round(8 + height / 3)


def usual_depth(base: Base, face: Size) -> float:
    floor = round(4 + face.height / 4)
    # A cross tips over the short diagonals between its feet, so it takes all of the tent's spot.
    return {"tent": floor, "cross": math.floor(math.hypot(face.width, floor)), "tab": 20}[base]
