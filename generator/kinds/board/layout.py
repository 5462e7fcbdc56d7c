"""The record of how a map was laid out, from which a later build draws the same one.

A manifest holds it, and so does the file that `pnp pin` writes. Lengths are millimetres.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Annotated

from generator.kinds.board.keys import MAX_BOARD_SIDE, MAX_SPACES, BoardStyle
from generator.model.settings import Section, between

OnBoard = Annotated[float, between(-MAX_BOARD_SIDE, 2 * MAX_BOARD_SIDE)]
Extent = Annotated[float, between(0.1, 2 * MAX_BOARD_SIDE)]
Side = Annotated[float, between(20, MAX_BOARD_SIDE)]
Far = Annotated[float, between(-1e24, 1e24)]
Degrees = Annotated[float, between(-180, 180)]
StoredBox = tuple[OnBoard, OnBoard, Extent, Extent]


@dataclass(frozen=True, kw_only=True)
class SpaceLayout(Section):
    at: tuple[OnBoard, OnBoard]
    """The point that its region grows from, or the middle of its disc."""
    given: tuple[OnBoard, OnBoard] | None = None
    """Where the table put it."""
    tint: Annotated[int, between(0, 2 * MAX_SPACES)] | None = None
    shape: Annotated[int, between(0, 2**32)] | None = None
    """Seeds its coast, which so outlives a change of name."""
    spot: tuple[OnBoard, OnBoard, Extent] | None = None
    labels: tuple[StoredBox, ...] = ()
    misfit: tuple[float, float] = (0, 0)
    """How badly the spot and the labels lay. They move once they lie worse."""
    linked: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Layout(Section):
    size: tuple[Side, Side]
    """Of the map, without a strip for the legend."""
    spacing: Annotated[float, between(1, 4 * MAX_BOARD_SIDE)]
    scale: Annotated[float, between(1e-15, 1e15)] = 1
    shift: tuple[Far, Far] = (0, 0)
    """With `scale`, from the table's positions to the board."""
    centre: tuple[Degrees, Degrees] | None = None
    """Of the projection."""
    is_world: bool = False
    style: BoardStyle = "regions"
    spot: Annotated[float, between(1, 1000)] = 25
    seed: int = 1
    frame_keys: str = ""
    """A checksum of the keys that decide the size and what part of the plane shows."""
    spot_key: float = 0
    shortfall: Annotated[int, between(0, MAX_SPACES)] = 0
    """How many spaces lacked room."""
    aground: int = 0
    """How many sea routes crossed land."""
    panels: tuple[StoredBox, ...] = ()
    seams: tuple[tuple[OnBoard, ...], tuple[OnBoard, ...]] = ((), ())
    routes: Mapping[str, tuple[OnBoard, ...]] = field(default_factory=dict)
    """How each route bends, where that was searched for."""
    pin: str = ""
    """A checksum of the pinned layout that this one comes from."""
    is_adrift: bool = False
    """A build that does not know this record would draw another map."""
    spaces: Mapping[str, SpaceLayout] = field(default_factory=dict)


def stored(section: Section) -> dict[str, object]:
    """As JSON and TOML hold it, less what is at its default."""
    values = ((f, getattr(section, f.name)) for f in fields(section) if f.compare)
    return {f.name: _plain(value) for f, value in values if value not in (f.default, {})}


def _plain(value: object) -> object:
    if isinstance(value, Section):
        return stored(value)
    if isinstance(value, Mapping):
        return {name: _plain(part) for name, part in value.items()}
    return list(map(_plain, value)) if isinstance(value, tuple) else value
