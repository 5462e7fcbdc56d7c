"""A set of counters."""

import math
from dataclasses import dataclass
from typing import Literal

from generator.geometry import Size
from generator.model.components import CutComponent
from generator.model.paper import PieceSize

USUAL_SIZE = Size(19, 19)
USUAL_VALUES = ("value", "strength", "attack", "defence", "defense", "defend", "movement", "move")


@dataclass(frozen=True, kw_only=True)
class Counters(CutComponent):
    kind: Literal["counters"] = "counters"
    shape: Literal["square", "round", "hex"] = "square"
    size: PieceSize = USUAL_SIZE
    """One length for a hexagon measures it from flat side to flat side."""
    ground: Literal["pale", "solid"] = "pale"
    """`pale` spares ink, and leaves the full colour to rim and emblem."""
    values: tuple[str, ...] = ()
    """The columns printed as large figures, in order. Found by their usual names if empty."""
    repeat_for: str = ""
    """A second table. Every counter is made once for each of its rows, which fills blank cells."""

    @property
    def tables(self) -> dict[str, str]:
        return super().tables | ({"repeat_for": self.repeat_for} if self.repeat_for else {})

    @property
    def face_size(self) -> Size:
        width, height = self.size
        if self.shape == "hex" and width == height:
            return Size(round(height * 2 / math.sqrt(3), 4), height)
        return self.size
