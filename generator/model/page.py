"""Pages: faces placed on paper. The PDF and the manifest are both written from these."""

from typing import Literal, NamedTuple

from generator.geometry import Box, Matrix, Size, rotation, scaling, translation
from generator.model.components import Stock
from generator.model.face import Face
from generator.model.marks import Caption, Mark, Side
from generator.model.paper import Backs
from generator.model.piece import Piece, Shape


class Placement(NamedTuple):
    face: Face
    box: Box
    """The trimmed face, or its window, as it lies on the page."""
    piece: Piece | None = None
    """None for what is no piece, such as a legend. The manifest leaves those out."""
    side: Side = "front"
    turn: int = 0
    """Clockwise: 0, 90, 180 or 270 degrees."""
    window: Box | None = None
    """The part of the face that shows: a tile of a board."""
    clip: Box | None = None
    """On the page: how far the art may reach. `box` if None; larger where there is bleed."""
    shape: Shape = "square"
    """The shape of the clip, which fills its box and turns with the face."""
    scale: float = 1
    """Other than 1 only for the overview of a board. Pieces are never scaled."""
    name: str = ""
    """A tile's name, such as B2."""

    @property
    def transform(self) -> Matrix:
        """From the face's millimetres to the page's."""
        x, y = (self.window or Box(0, 0, *self.face.size)).centre
        about = rotation(self.turn) @ scaling(self.scale) @ translation(-x, -y)
        return translation(*self.box.centre) @ about


class Page(NamedTuple):
    size: Size
    placements: tuple[Placement, ...] = ()
    marks: tuple[Mark, ...] = ()
    captions: tuple[Caption, ...] = ()
    components: tuple[str, ...] = ()
    """The names of the components on it."""
    stock: Stock = "paper"
    role: Literal["single", "front", "back", "blank"] = "single"
    """`front` and `back` share a sheet of paper. A `blank` keeps a reverse empty."""
    footer: Box | None = None
    """The strip kept free for the footer. One that is taller than wide reads upwards."""
    backs: Backs = "none"
    """How the backs of its pieces are printed, and so on which edge the paper is turned."""
