"""A deck of cards."""

from dataclasses import dataclass
from typing import Literal

from generator.model.components import CutComponent


@dataclass(frozen=True, kw_only=True)
class Cards(CutComponent):
    kind: Literal["cards"] = "cards"
