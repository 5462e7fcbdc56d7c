"""Makes one proof after another, and does again only the work that a save can have changed.

It goes by the record of what each listing and piece read. Flowed pieces, and pieces with
findings, are drawn anew each time.
"""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from generator.diagnostics import Finding, stops_build
from generator.kinds.bare import MARKDOWN_SUFFIXES
from generator.kinds.kind import Job
from generator.kinds.registry import listing_of
from generator.load.files import as_noted
from generator.load.picture_files import PICTURE_SUFFIXES
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.piece import (
    Artwork,
    Design,
    DrawnComponent,
    Listing,
    Piece,
    Templated,
    pieces_of,
)
from generator.model.reads import Reads
from generator.model.table import Row, Table, parse_number
from generator.model.views import RowView, row_of
from generator.pipeline.proof import Proof, drawn_component, make_proof
from generator.preview.inputs import File
from generator.render.renderer import Renderer
from generator.words import Catalogue

T = TypeVar("T")


class _Kept(NamedTuple, Generic[T]):
    """A result, with the tables that were read for it."""

    result: T
    tables: dict[str, Table | None]

    def holds_for(self, kit: Kit) -> bool:
        return all(kit.tables.get(name) == table for name, table in self.tables.items())


class ProofCache:
    def __init__(self) -> None:
        self._listings: dict[str, _Kept[tuple[Listing, list[Finding]]]] = {}
        self._artworks: dict[str, _Kept[tuple[Piece, Artwork]]] = {}
        self._components: list[str] = []
        self._catalogue: Catalogue | None = None
        self._changed: set[File] = set()
        self._shared_faults: set[Finding] = set()
        self._sources: dict[str, str] = {}
        self._layouts: dict[str, object] = {}

    def note_changes(self, files: set[File]) -> None:
        self._changed |= files

    def proof(self, kit: Kit) -> Proof:
        """The same as `make_proof(kit)`, provided that every change has been noted.

        But maps keep the layout that they had in the last proof without errors.
        """
        self._forget_what_changed(kit)
        earlier_faults, could_reuse = self._shared_faults, bool(self._artworks)
        proof = self._proof(kit)
        if could_reuse and earlier_faults - self._shared_faults:
            # A blurred picture is reported for its first piece only. Another may still show it.
            self._artworks = {}
            proof = self._proof(kit)
        ids = {piece.id for piece in pieces_of(proof.listings)}
        self._artworks = {key: kept for key, kept in self._artworks.items() if key in ids}
        if not self._layouts or not stops_build(proof.findings()):
            self._layouts |= proof.map_layouts
        self._sources = {**self._sources, **proof.sources}
        return proof._replace(sources=self._sources)

    def _proof(self, kit: Kit) -> Proof:
        self._shared_faults = set()
        return make_proof(
            kit,
            list_one=self._listing,
            draw=self._draw,
            forget=self._forget_all,
            layouts=self._layouts,
        )

    def _forget_all(self) -> None:
        self._listings, self._artworks = {}, {}

    def _forget_what_changed(self, kit: Kit) -> None:
        changed, self._changed = {as_noted(file.name) for file in self._changed}, set()
        others = changed - {as_noted(table.file) for table in kit.tables.values()}
        # Settings and fonts are read once, for all pieces.
        keeps_settings = all(name.endswith(MARKDOWN_SUFFIXES + PICTURE_SUFFIXES) for name in others)
        # A name that one table translates may be printed from any other.
        keeps_settings &= self._catalogue == kit.catalogue
        self._catalogue = kit.catalogue
        if not keeps_settings or self._components != list(kit.settings.components):
            self._forget_all()
        self._components = list(kit.settings.components)
        self._listings = {
            key: kept
            for key, kept in self._listings.items()
            if kept.holds_for(kit) and not changed & kept.result[0].reads.files
        }
        self._artworks = {
            key: kept
            for key, kept in self._artworks.items()
            if kept.holds_for(kit) and not changed & kept.result[1].reads.files
        }

    def _listing(self, component: Component, job: Job) -> Listing:
        if kept := self._listings.get(component.key):
            listing, findings = kept.result
            job.findings.extend(findings)
            return listing
        start = len(job.findings)
        listing = listing_of(component, job)
        if listing.pieces:
            tables = _tables_read(job.kit, listing.reads, ())
            self._listings[component.key] = _Kept((listing, job.findings[start:]), tables)
        return listing

    def _draw(self, listing: Listing, renderer: Renderer) -> DrawnComponent:
        if listing.is_flowed:
            return drawn_component(listing, renderer)
        start = len(renderer.findings)
        artworks = tuple(self._artwork(listing, piece, renderer) for piece in listing.pieces)
        frame = drawn_component(listing._replace(pieces=[]), renderer)
        ids = {piece.id for piece in listing.pieces}
        self._shared_faults |= {f for f in renderer.findings[start:] if f.subject not in ids}
        return frame._replace(artworks=artworks)

    def _artwork(self, listing: Listing, piece: Piece, renderer: Renderer) -> Artwork:
        back = piece.back and _comparable(piece.back)
        key = piece._replace(front=_comparable(piece.front), back=back)
        if (kept := self._artworks.get(piece.id)) and kept.result[0] == key:
            return kept.result[1]._replace(piece=piece)
        self._artworks.pop(piece.id, None)
        before = (renderer.faults, len(renderer.findings))
        alone = listing._replace(pieces=[piece], legend=None)
        (artwork,) = drawn_component(alone, renderer).artworks
        reads = artwork.reads
        if before == (renderer.faults, len(renderer.findings)) and "accept" not in reads.settings:
            tables = _tables_read(renderer.kit, reads, piece.rows)
            self._artworks[piece.id] = _Kept((key, artwork), tables)
        return artwork


def _tables_read(kit: Kit, reads: Reads, own: Sequence[Row]) -> dict[str, Table | None]:
    """A piece's `own` rows are compared as a part of its design."""
    rows = {(file, number) for file, number, _ in reads.cells} - {(r.file, r.number) for r in own}
    files = {file for file, _ in rows}
    names = reads.tables | {name for name, table in kit.tables.items() if table.file in files}
    return {name: kit.tables.get(name) for name in names}


def _comparable(design: Design) -> Design:
    if not isinstance(design, Templated):
        return design
    values = {
        name: _cells(value) if isinstance(value, RowView) else value
        for name, value in design.values.items()
    }
    return design._replace(values=values)


def _cells(view: RowView) -> list[object]:
    """A workbook's number can change while it is shown the same."""
    return [(column, text, parse_number(text)) for column, text in row_of(view).cells.items()]
