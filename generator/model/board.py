"""A board drawn from a neighbour list."""

from dataclasses import dataclass
from typing import Literal

from generator.model.components import Component


@dataclass(frozen=True, kw_only=True)
class Board(Component):
    kind: Literal["board"] = "board"
    table: str
