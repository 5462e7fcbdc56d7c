"""Makes one proof after another, and does again only the work that a save can have changed.

When in doubt it forgets. Sheets, and pieces with findings, are drawn anew each time.
"""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, Place
from generator.geometry import Size
from generator.kinds.board.keys import Board
from generator.kinds.catalogue import Listing, catalogue, listing_of, pieces_of
from generator.kinds.sheet.keys import Sheet
from generator.load.bare import MARKDOWN_SUFFIXES
from generator.load.files import noting_files, read_text
from generator.load.picture_files import PICTURE_SUFFIXES
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.piece import Artwork, Design, DrawnComponent, Piece, Templated
from generator.model.table import Table, parse_number
from generator.model.views import RowView, row_of
from generator.pipeline.drawing import drawn_component
from generator.pipeline.proof import Proof, make_proof
from generator.preview.inputs import File
from generator.render.renderer import Renderer
from generator.templating.editor_source import mend
from generator.typeset.fonts import FontBook

_FROM_SETTINGS_ALONE = {"kit", "theme", "low_ink", "facts"}
"""A template that uses any other global name may show any row of any table."""


class _LaidOutBoard(NamedTuple):
    listing: Listing
    findings: list[Finding]
    tables: dict[str, Table | None]
    files: set[File]


class _NotedTables(Mapping[str, Table]):
    def __init__(self, tables: Mapping[str, Table]) -> None:
        self._tables = tables
        self.asked: dict[str, Table | None] = {}

    def __getitem__(self, name: str) -> Table:
        self.asked[name] = self._tables.get(name)
        return self._tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._tables)

    def __len__(self) -> int:
        return len(self._tables)


class Memory:
    def __init__(self) -> None:
        self._boards: dict[str, _LaidOutBoard] = {}
        self._artworks: dict[str, tuple[object, Artwork]] = {}
        self._drawn_from: set[File] = set()
        self._sees_all_rows = False
        self._changed: set[File] = set()
        self._shared_faults: set[Finding] = set()
        self._sources: dict[str, str] = {}

    def note_changes(self, files: set[File]) -> None:
        self._changed |= files

    def proof(self, kit: Kit) -> Proof:
        """The same as `make_proof(kit)`, provided that every change has been noted."""
        self._forget_what_changed(kit)
        earlier_faults, could_reuse = self._shared_faults, bool(self._artworks)
        proof = self._proof(kit)
        if could_reuse and earlier_faults - self._shared_faults:
            # A blurred picture is reported for its first piece only. Another may still show it.
            self._forget_artworks()
            proof = self._proof(kit)
        kept = {piece.id for piece in pieces_of(proof.listings)}
        self._artworks = {key: entry for key, entry in self._artworks.items() if key in kept}
        self._sources = {**self._sources, **proof.sources}
        return proof._replace(sources=self._sources)

    def _proof(self, kit: Kit) -> Proof:
        self._shared_faults = set()
        return make_proof(kit, list_all=partial(catalogue, list_one=self._listing), draw=self._draw)

    def _forget_what_changed(self, kit: Kit) -> None:
        changed, self._changed = self._changed, set()
        tables = {table.file for table in kit.tables.values()}
        others = [file.name.lower() for file in changed if file.name not in tables]
        is_only_text = all(name.endswith(MARKDOWN_SUFFIXES) for name in others)
        if not is_only_text or self._sees_all_rows or changed & self._drawn_from:
            self._forget_artworks()
        keeps_settings = all(name.endswith(MARKDOWN_SUFFIXES + PICTURE_SUFFIXES) for name in others)
        self._boards = {
            key: board
            for key, board in self._boards.items()
            if keeps_settings
            and not changed & board.files
            and all(kit.tables.get(name) == table for name, table in board.tables.items())
        }

    def _forget_artworks(self) -> None:
        self._artworks, self._drawn_from, self._sees_all_rows = {}, set(), False

    def _listing(
        self, kit: Kit, component: Component, area: Size, fonts: FontBook, findings: list[Finding]
    ) -> Listing:
        if not isinstance(component, Board):
            return listing_of(kit, component, area, fonts, findings)
        if board := self._boards.get(component.key):
            findings += board.findings
            return board.listing
        tables, files, start = _NotedTables(kit.tables), set(), len(findings)
        with noting_files(lambda root, name: files.add(File(root, name))):
            listing = listing_of(replace(kit, tables=tables), component, area, fonts, findings)
        self._boards[component.key] = _LaidOutBoard(listing, findings[start:], tables.asked, files)
        return listing

    def _draw(self, listing: Listing, renderer: Renderer) -> DrawnComponent:
        if isinstance(listing.component, Sheet):
            return drawn_component(listing, renderer)
        files, start = set(), len(renderer.findings)
        with noting_files(lambda root, name: files.add(File(root, name))):
            artworks = tuple(self._artwork(listing, piece, renderer) for piece in listing.pieces)
            frame = drawn_component(listing._replace(pieces=[]), renderer)
        self._sees_all_rows |= any(_sees_all_rows(f, renderer) for f in files - self._drawn_from)
        self._drawn_from |= files
        ids = {piece.id for piece in listing.pieces}
        self._shared_faults |= {f for f in renderer.findings[start:] if f.subject not in ids}
        return frame._replace(artworks=artworks)

    def _artwork(self, listing: Listing, piece: Piece, renderer: Renderer) -> Artwork:
        back = piece.back and _comparable(piece.back)
        key = piece._replace(front=_comparable(piece.front), back=back)
        earlier = self._artworks.pop(piece.id, None)
        if earlier and earlier[0] == key:
            self._artworks[piece.id] = earlier
            return earlier[1]._replace(piece=piece)
        before = (renderer.faults, len(renderer.findings))
        alone = listing._replace(pieces=[piece], legend=None)
        (artwork,) = drawn_component(alone, renderer).artworks
        if before == (renderer.faults, len(renderer.findings)):
            self._artworks[piece.id] = (key, artwork)
        return artwork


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


def _sees_all_rows(file: File, renderer: Renderer) -> bool:
    name = file.name.lower()
    if name.endswith(PICTURE_SUFFIXES) and not name.endswith(".svg"):
        return False
    names = "|".join(renderer.scope.keys() - _FROM_SETTINGS_ALONE)
    with suppress(KitError):
        return bool(re.search(rf"\b({names})\b", mend(read_text(*file, Place(), []))))
    return False
