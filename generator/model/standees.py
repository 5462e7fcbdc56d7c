"""A set of standees."""

from dataclasses import dataclass
from typing import Literal

from generator.model.components import RowComponent


@dataclass(frozen=True, kw_only=True)
class Standees(RowComponent):
    kind: Literal["standees"] = "standees"
