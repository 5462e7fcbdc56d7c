"""Pieces: the things that end up on the table, before and after they are drawn."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from generator.diagnostics import Place
from generator.geometry import Box, Point, Size
from generator.model.components import Component
from generator.model.face import Face, Sketched
from generator.model.marks import Caption, Mark, Panel

PieceKind = Literal["card", "counter", "standee", "board", "sheet"]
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


class Net(NamedTuple):
    """The flat shape that folds into a piece."""

    size: Size
    panels: tuple[Panel, ...]
    marks: tuple[Mark, ...]
    captions: tuple[Caption, ...] = ()


class Piece(NamedTuple):
    id: str
    """The component's name, a slash, and a slug that is unique within the component."""
    kind: PieceKind
    name: str
    size: Size
    """The trimmed face. For a sheet, the room that the paper gives it."""
    front: Design
    back: Design | None = None
    copies: int = 1
    place: Place = Place()
    shape: Shape = "square"
    """A hexagon has its points left and right, and fills `size`."""
    bleed: float = 0
    net: Net | None = None
    keep_clear: tuple[Box, ...] = ()
    """On a board: labels that the seams between tiles should avoid."""
    fields: Mapping[str, str] = {}
    """What the designer typed for this piece, by column."""


class Artwork(NamedTuple):
    """A drawn piece. Only a sheet has more than one front: one for each page."""

    piece: Piece
    fronts: tuple[Face, ...]
    back: Face | None = None
    front_reads: Sequence[object] = ()
    """The cells and other values that its templates read."""
    back_reads: Sequence[object] = ()


class DrawnComponent(NamedTuple):
    component: Component
    artworks: tuple[Artwork, ...]
    legend: Face | None = None
    """A small drawing for each page of these pieces, such as how to fold them."""
