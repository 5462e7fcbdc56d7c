"""A deck of cards."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from generator.geometry import Size
from generator.model.colour import Colour
from generator.model.components import CutComponent
from generator.model.paper import CARD_SIZES, PieceSize
from generator.model.settings import Section, between

MAX_WRITE_IN_LINES = 20


@dataclass(frozen=True, kw_only=True)
class CardType(Section):
    """The look of the cards of one type. What is left out is chosen for it."""

    SHORT_FOR = "colour"

    colour: Colour | None = None
    icon: str = ""


@dataclass(frozen=True, kw_only=True)
class Cards(CutComponent):
    kind: Literal["cards"] = "cards"
    size: PieceSize = CARD_SIZES["poker"]
    landscape: bool = False
    look: Literal["classic", "full-art", "plain"] = "classic"
    colour: Colour | None = None
    """For the back, and for cards with neither a type nor a colour. Else the theme's accent."""
    icon: str = ""
    """For the back, and for cards with neither a type nor an icon. Else the theme's emblem."""
    types: Mapping[str, CardType] = field(default_factory=dict)
    image_fit: Literal["auto", "fit", "fill"] = "auto"
    picture_share: Annotated[float, between(0, 0.9)] | None = None
    """Of the card below its header. None goes by how much the deck's cards have to say."""
    align: Literal["left", "centre"] | None = None
    figures: tuple[str, ...] | None = None
    """The columns that print large. None takes those that hold numbers."""
    write_in: Annotated[int, between(0, MAX_WRITE_IN_LINES)] = 0
    """Ruled lines at the foot of each card."""
    write_in_label: str = ""
    subtitle_column: str = ""
    text_column: str = ""
    flavour_column: str = ""
    type_column: str = ""
    cost_column: str = ""
    image_column: str = ""
    icon_column: str = ""
    colour_column: str = ""
    template_column: str = ""
    back_column: str = ""
    write_in_column: str = ""

    @property
    def named_columns(self) -> list[str]:
        return [*super().named_columns, *(self.figures or ())]

    @property
    def card_size(self) -> Size:
        return Size(*sorted(self.size, reverse=True)) if self.landscape else self.size
