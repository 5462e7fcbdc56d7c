"""A set of counters."""

from dataclasses import dataclass
from typing import Literal

from generator.model.components import CutComponent


@dataclass(frozen=True, kw_only=True)
class Counters(CutComponent):
    kind: Literal["counters"] = "counters"
