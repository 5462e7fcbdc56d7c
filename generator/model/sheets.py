"""A Markdown sheet that flows over pages."""

from dataclasses import dataclass
from typing import Literal

from generator.model.components import Component, Stock


@dataclass(frozen=True, kw_only=True)
class Sheet(Component):
    kind: Literal["sheet"] = "sheet"
    file: str
    stock: Stock = "paper"
