"""The keys of a board's `[components.NAME]` section, and how much one board can hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

from generator.diagnostics import KitError, error
from generator.model.colour import Colour
from generator.model.grid import MapComponent
from generator.model.settings import Length, Section, between
from generator.model.table import Table

MIN_BOARD_SIDE = 60
MAX_BOARD_SIDE = 3000
LONGITUDE, LATITUDE = ("longitude", "lon", "lng"), ("latitude", "lat")
LABEL_PARTS = ("capital", "number", "unit", "owner")
NUMBERS = ("number", "troops")
GRID_KEYS = ("tops", "stagger", "diagonals", "numbers", "impassable", "cell", "terrains")
NOT_FOR_GRIDS = ("anchors", "corners", "links", "lengths", "route_space", "wrap")

BoardStyle = Literal["regions", "points"]
Side = Annotated[Length, between(MIN_BOARD_SIDE, MAX_BOARD_SIDE)]
SpaceSide = Annotated[Length, between(5, 80)]
MIN_CELL = 8
MAX_SPACES = 400
MAX_LINKS = 1500
MAX_ANCHORS = 3000
MAX_TERRAINS = 12


@dataclass(frozen=True, kw_only=True)
class Terrain(Section):
    """Of a grid. The section's name is the terrain's, or `road`, `river` and the like."""

    SHORT_FOR = "note"

    note: str = ""
    """For the legend: what it does in play."""
    colour: Colour | None = None
    icon: str = ""
    """In place of the pattern."""


@dataclass(frozen=True, kw_only=True)
class Board(MapComponent):
    kind: Literal["board"] = "board"
    size: tuple[Side, Side] | None = None
    spot: Annotated[Length, between(8, 200)] | None = None
    """The least width of a standing spot."""
    label_size: Annotated[float, between(8, 60)] | None = None
    """Of the names, in points."""
    seed: Annotated[int, between(0, 1_000_000)] = 1

    cell: Annotated[Length, between(MIN_CELL, 200)] | None = None
    """Of a grid, from side to side. None makes room for the kit's largest piece."""
    terrains: Mapping[str, Terrain] = field(default_factory=dict)

    links: str = ""
    """An edge list. `table` then has only the spaces."""
    lengths: Literal["spaces", "cost"] | None = None
    """How a link shows its length. None goes by the column's header and its numbers."""
    route_space: tuple[SpaceSide, SpaceSide] | None = None
    """Length and width of each space of a route. None takes those of the kit's oblong counters."""

    anchors: str = ""
    """A table of further points that belong to each space, or to none."""
    corners: tuple[tuple[float, float], tuple[float, float]] | None = None
    """Two opposite corners of the map, in the unit of the positions."""
    background: str = ""
    wrap: bool | None = None
    """Whether long links leave by one side and return by the other. None: on a world map."""

    capital_column: str = ""
    number_column: str = ""
    unit_column: str = ""
    owner_column: str = ""
    owner_colours: bool | Mapping[str, Colour] = False
    """True takes them from the owners' pieces."""
    note_column: str = ""
    number_label: str = ""
    """What the legend calls the numbers."""
    units: Mapping[str, str] = field(default_factory=dict)
    """The word to print after a number, for a cell of the unit column."""

    subtitle: str = ""
    legend: bool = True
    track: int | str = 0
    """How many boxes. Text is an expression over the facts."""
    track_label: str | None = None
    """None means the word for a round."""
    track_labels: tuple[str, ...] | Mapping[str, str] = ()
    """Words in the boxes: for each in turn, or by a box's number."""
    track_box: Annotated[Length, between(8, 100)] = 22

    @property
    def tables(self) -> dict[str, str]:
        named = {"links": self.links, "anchors": self.anchors}
        return super().tables | {key: table for key, table in named.items() if table}

    @property
    def links_table(self) -> str:
        return self.links

    @property
    def map_style(self) -> BoardStyle:
        """Of a board that is no grid."""
        is_points = self.style == "points" if self.style else bool(self.background)
        return "points" if is_points else "regions"

    @property
    def row_tables(self) -> tuple[str, ...]:
        return ()

    @property
    def map_table(self) -> str:
        return self.table

    @property
    def column_roles(self) -> list[Sequence[str]]:
        """The headers that have a meaning without a key; those that mean the same together."""
        unnamed = (part for part in LABEL_PARTS if not getattr(self, f"{part}_column"))
        single = ("x", "y", "terrain", "icon", "supplied", *unnamed)
        return [LONGITUDE, LATITUDE, ("colour", "color"), *([header] for header in single)]


def refuse_past(count: int, limit: int, what: str, table: Table) -> None:
    if count > limit:
        message = f"The board has {count} {what}; at most {limit} can be drawn."
        hint = "Split it into several boards."
        raise KitError(error("board-too-large", message, table.place, hint))
