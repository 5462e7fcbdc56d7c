"""What every `[components.NAME]` section has. Each kind adds its own keys in its own module."""

from typing import Annotated, Literal

from generator.model.names import title_of
from generator.model.paper import Backs
from generator.model.settings import Length, Section, between

Stock = Literal["paper", "card"]
WIDEST_BLEED = 10
CutMarks = Literal["crop", "outside", "lines", "none"]


class Component(Section):
    kind: str
    title: str = ""
    stock: Stock = "card"
    copies: int | str = 1
    """Multiplies every count. Text is an expression over the facts: `"players * 2"`."""
    supplied: str = ""
    """What this component holds that the game's source does not."""

    @property
    def heading(self) -> str:
        return title_of(self.key, self.title)


class RowComponent(Component):
    """A component with a piece for each row of a table."""

    table: str
    """A name from `[tables]`, or a file."""
    where: str = ""
    """An expression over a row's cells; only the rows for which it holds are printed."""
    template: str = ""
    back: str = ""
    title_column: str = ""
    count_column: str = ""


class CutComponent(RowComponent):
    """Flat pieces that are cut out of a grid."""

    backs: Backs | None = None
    bleed: Annotated[Length, between(0, WIDEST_BLEED)] = 0
    safe: Annotated[Length, between(0, 20)] = 0
    """Text keeps this far inside the cut."""
    gap: Annotated[Length, between(0, 50)] | None = None
    """From one piece's cut to the next one's. None leaves just the room that the bleed needs."""
    cut_marks: CutMarks = "crop"
