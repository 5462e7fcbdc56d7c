"""What a kind of component has to say about itself. Later stages see only its pieces."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, NamedTuple, TypeVar

from generator.diagnostics import Finding
from generator.geometry import Size
from generator.model.columns import ColumnUse
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.piece import Artwork, Listing, Piece, Templated
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook

C = TypeVar("C", bound=Component)


class Job(NamedTuple):
    """What a kind gets to list its pieces with."""

    kit: Kit
    fonts: FontBook
    sheet_area: Size
    """The room on a page for a flowed piece."""
    findings: list[Finding]
    layouts: Mapping[str, object] = {}
    """By component: its `layout`, or that of its `map_entry`, in an earlier build, to keep to."""


class Kind(ABC, Generic[C]):
    keys: type[C]
    """Its `[components.NAME]` section. The default of the key `kind` is the kind's name."""

    @abstractmethod
    def listing(self, spec: C, job: Job) -> Listing:
        """Raises `KitError` if there is nothing to list."""

    def columns(self, spec: C, kit: Kit) -> ColumnUse:
        return ColumnUse()

    def artwork(self, piece: Piece, renderer: Renderer) -> Artwork:
        return renderer.artwork(piece)

    def tells_the_players(self, spec: C, artwork: Artwork) -> bool:
        """Whether players learn rules from it."""
        return artwork.piece.on_table == "card"

    def starter(self, spec: C, renderer: Renderer) -> Templated | None:
        """What `pnp template` writes: the default look as a plain picture."""
        return None

    def pinned(self, spec: C, kit: Kit, layout: dict[str, object]) -> dict[str, str]:
        """What `pnp pin` writes for the `layout` of its `map_entry`: text by file name."""
        return {}

    def with_companions(self, listings: list[Listing], job: Job) -> list[Listing]:
        """The listings of the whole kit, and any that this kind adds by itself."""
        return listings

    def cover_values(self, kit: Kit) -> dict[str, object]:
        """Names for the template of the first page."""
        return {}
