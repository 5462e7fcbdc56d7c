"""A mat, or one for each row of a table."""

from dataclasses import dataclass
from typing import Annotated, Literal

from generator.geometry import Size
from generator.model.components import Component, RowComponent
from generator.model.names import slug
from generator.model.paper import PAPERS, parse_piece_size
from generator.model.settings import Parsed

SMALLEST_SIDE = 25


def _parse_size(value: object) -> Size:
    size = PAPERS.get(slug(str(value))) or parse_piece_size(value)
    if min(size) < SMALLEST_SIDE:
        raise ValueError(
            f"Each side must measure {SMALLEST_SIDE} mm or more. "
            'For another unit, write it: "24 x 14 in".'
        )
    return size


@dataclass(frozen=True, kw_only=True)
class Mat(Component):
    kind: Literal["mat"] = "mat"
    size: Annotated[Size, Parsed(_parse_size)] | None = None
    """None takes the size that the template's file states."""
    landscape: bool = False
    template: str = ""
    """Like `back`, it may also be a picture."""
    back: str = ""

    @property
    def templates(self) -> tuple[str, ...]:
        return tuple(name for name in (self.template, self.back) if name.lower().endswith(".svg"))


@dataclass(frozen=True, kw_only=True)
class RowMats(Mat, RowComponent):
    """The section of mats that have a `table`."""
