"""Pieces: the things that end up on the table, before and after they are drawn."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from generator.diagnostics import Place
from generator.geometry import Box, Point, Size
from generator.model.components import Component
from generator.model.face import Face, Sketched
from generator.model.marks import Caption, Mark, Panel
from generator.model.reads import Reads, together
from generator.model.table import Row
from generator.model.views import RowView, row_of

OnTable = Literal["card", "token", "figure", "board", "box", "document"]
"""What a piece is on a virtual table. Cards form a deck, and print shops take them."""
Shape = Literal["square", "round", "hex"]


class Templated(NamedTuple):
    """A Jinja template, the kit's or a bundled one: SVG for a face, Markdown for a sheet."""

    template: str
    values: Mapping[str, object] = {}
    place: Place = Place()
    """Where the template was named."""


class Inset(NamedTuple):
    """The front of another piece, at true size, with its top left corner `at`."""

    piece: "Piece"
    at: Point


class Drawn(NamedTuple):
    """What a kind draws itself, without a template."""

    sketch: Sketched
    insets: tuple[Inset, ...] = ()


Design = Templated | Drawn


@dataclass(frozen=True)
class Flat:
    """It is cut out of a grid, and may have a back behind it."""

    advised_safe: float = 0
    """How far text should keep from the cut. Only the preview shows it."""
    in_strips: bool = False
    """One cut parts two square pieces of a row; only the rows lie apart."""


@dataclass(frozen=True)
class Tiled:
    """It takes as many sheets as it needs, and is also written at full size."""

    keep_clear: tuple[Box, ...] = ()
    """Labels that the seams between tiles should avoid."""
    seams: tuple[tuple[float, ...], tuple[float, ...]] = ((), ())
    """Those of an earlier print that should stay: across, and down."""


@dataclass(frozen=True)
class Flowed:
    """Each of its faces is a page, and nothing is cut."""

    is_booklet: bool = False
    """Its faces are halves of the paper, margins included, and come in fours."""


@dataclass(frozen=True)
class Net:
    """It is folded from this flat shape."""

    size: Size
    panels: tuple[Panel, ...]
    marks: tuple[Mark, ...]
    captions: tuple[Caption, ...] = ()
    parts: tuple[Box, ...] = ()
    """If its front is the whole net, marks included: the windows on what is cut out singly."""


class Piece(NamedTuple):
    id: str
    """The component's name, a slash, and a slug that is unique within the component."""
    kind: str
    """The word for it in messages and in the manifest, such as "card"."""
    name: str
    size: Size
    """The trimmed face. For a flowed piece, the room that the paper gives it."""
    front: Design
    back: Design | None = None
    copies: int = 1
    place: Place = Place()
    shape: Shape = "square"
    """A hexagon has its points left and right, and fills `size`."""
    bleed: float = 0
    on_paper: Flat | Net | Tiled | Flowed = Flat()
    on_table: OnTable = "token"
    is_low_ink: bool = False
    """Its areas are already as pale as `--low-ink` may make them."""
    fields: Mapping[str, str] = {}
    """What the designer typed for this piece, by column."""
    inside: tuple[float, ...] = ()
    """If it holds other pieces: the width, height and depth that it has for them."""

    @property
    def is_flowed(self) -> bool:
        return isinstance(self.on_paper, Flowed)

    @property
    def is_booklet(self) -> bool:
        return isinstance(self.on_paper, Flowed) and self.on_paper.is_booklet

    @property
    def net(self) -> Net | None:
        return self.on_paper if isinstance(self.on_paper, Net) else None

    @property
    def rows(self) -> list[Row]:
        """Those that it is made from."""
        values = self.front.values.values() if isinstance(self.front, Templated) else ()
        return [row_of(value) for value in values if isinstance(value, RowView)]


def document(id: str, name: str, size: Size, front: Design, **more: Any) -> Piece:
    """A piece of whole pages."""
    return Piece(id, "sheet", name, size, front, on_paper=Flowed(), on_table="document", **more)


class Listing(NamedTuple):
    """The pieces of one component."""

    component: Component
    pieces: list[Piece]
    legend: tuple[Drawn, Size] | None = None
    """A small drawing for each page of these pieces, such as how to fold them."""
    map_entry: dict[str, object] | None = None
    """For `boards` in the manifest."""
    smallest_spot: tuple[str, float] | None = None
    """Of the spaces that figures stand on: its name, and its diameter."""
    reads: Reads = Reads()
    """What was read to list them."""
    layout: dict[str, object] | None = None
    """What its pieces share, for a reprint to keep to. A map has that in its `map_entry`."""

    @property
    def is_flowed(self) -> bool:
        return all(piece.is_flowed for piece in self.pieces)


def pieces_of(listings: Iterable[Listing]) -> list[Piece]:
    return [piece for listing in listings for piece in listing.pieces]


class Artwork(NamedTuple):
    """A drawn piece. Only a flowed one has more than one front: one for each page."""

    piece: Piece
    fronts: tuple[Face, ...]
    back: Face | None = None
    front_reads: Reads = Reads()
    back_reads: Reads = Reads()
    is_spared: bool = False
    """Its kind has seen to `--low-ink` itself."""
    folded: "Artwork | None" = None
    """If its front is a whole net: the two sides that stand for it on a virtual table."""

    @property
    def reads(self) -> Reads:
        return together(self.front_reads, self.back_reads)


class DrawnComponent(NamedTuple):
    component: Component
    artworks: tuple[Artwork, ...]
    legend: Face | None = None
