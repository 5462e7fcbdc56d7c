"""A tuck box for a deck."""

from dataclasses import dataclass
from typing import Annotated, Literal

from generator.geometry import Size
from generator.model.colour import Colour
from generator.model.components import Component
from generator.model.paper import parse_piece_size
from generator.model.settings import Length, Parsed, between

MOST_BOXES = 50


def _parse_sleeves(value: object) -> bool | Size:
    try:
        return value if isinstance(value, bool) else parse_piece_size(value)
    except ValueError:
        raise ValueError('Write true, without quotes, or their size, such as "66 x 91".') from None


@dataclass(frozen=True, kw_only=True)
class TuckBox(Component):
    kind: Literal["box"] = "box"
    for_: str | tuple[str, ...]
    """The deck, or several that share the box."""
    thickness: Annotated[Length, between(0.05, 5)] | None = None
    """Of one card as it goes in. None goes by `card_thickness`, its back and its sleeve."""
    sleeves: Annotated[bool | Size, Parsed(_parse_sleeves)] = False
    """Whether the cards have them, or their size outside."""
    spare: Annotated[int, between(0, 1000)] = 0
    """Room for this many more cards."""
    split: Annotated[int, between(1, MOST_BOXES)] = 1
    """The cards are shared out among this many boxes."""
    subtitle: str | None = None
    text: str = ""
    """For the back."""
    colour: Colour | None = None
    icon: str = ""
    image: str = ""
    """For the front, in place of the icon."""
    template: str = ""
    """For the front and the back. Like the next keys, it names a template or a whole picture."""
    front: str = ""
    back: str = ""
    sides: str = ""
    ends: str = ""
    """The lid and the bottom."""

    @property
    def decks(self) -> tuple[str, ...]:
        return (self.for_,) if isinstance(self.for_, str) else self.for_

    @property
    def templates(self) -> tuple[str, ...]:
        named = (self.template, self.front, self.back, self.sides, self.ends)
        return tuple(name for name in named if name.lower().endswith(".svg"))
