"""A proof: the kit checked, drawn and laid out on pages, with nothing written yet."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from generator.checks.accept import apply_acceptances, errata, unaccepted
from generator.checks.checker import check_kit
from generator.checks.columns import check_columns
from generator.checks.columns.unprinted import look_alikes
from generator.checks.columns.usage import Usage
from generator.diagnostics import Finding, error, stops_build
from generator.drawing.low_ink import low_ink
from generator.drawing.rasters import reading_ahead
from generator.export.printed import Printed
from generator.impose.pages import impose, sheet_area
from generator.kinds.cover import cover_listing
from generator.kinds.kind import Job
from generator.kinds.registry import KINDS, all_listings, column_uses, listing_of
from generator.kinds.scope import template_scope
from generator.load.files import noting_files, on_trial
from generator.model.columns import ColumnUse
from generator.model.components import Component
from generator.model.face import Face
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import Artwork, DrawnComponent, Listing, Templated, pieces_of
from generator.model.reads import Reads, together
from generator.pipeline.map_language import layouts_to_keep
from generator.pipeline.selection import selected
from generator.pipeline.untranslated import with_language_findings
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook

Progress = Callable[[str, int, int], None]
"""Gets what is being done, and how many steps of how many are done. A total of 0 is unknown."""
ListOne = Callable[[Component, Job], Listing]
Draw = Callable[[Listing, Renderer], DrawnComponent]
_PIECES_PER_STEP = 25


def unwatched(doing: str, done: int, total: int) -> None:
    """The progress of work that nobody looks at."""


class Proof(NamedTuple):
    kit: Kit
    listings: list[Listing]
    components: list[DrawnComponent]
    """One for each listing."""
    cover: DrawnComponent | None
    pages: list[Page]
    found: list[Finding]
    """As the stages have reported them. Later ones add theirs."""
    renderer: Renderer
    uses: Mapping[str, ColumnUse]
    is_whole: bool
    """False when only some pieces were asked for."""
    left_out: tuple[str, ...]
    """The ids of the pieces that were not asked for."""
    sources: Mapping[str, str] = {}
    """The checksum of each template, picture and font of the kit that was used."""

    @property
    def layouts(self) -> dict[str, dict[str, Any]]:
        """By component: what a later proof needs to keep its pieces as they are."""
        return self.shared_layouts | self.map_layouts

    @property
    def shared_layouts(self) -> dict[str, dict[str, Any]]:
        return {each.component.key: each.layout for each in self.listings if each.layout}

    @property
    def map_layouts(self) -> dict[str, dict[str, Any]]:
        entries = ((each.component.key, each.map_entry or {}) for each in self.listings)
        return {key: lay for key, entry in entries if isinstance(lay := entry.get("layout"), dict)}

    @property
    def with_cover(self) -> list[DrawnComponent]:
        return [self.cover, *self.components] if self.cover else self.components

    @property
    def headings(self) -> dict[str, str]:
        """By the key of the component."""
        return {drawn.component.key: drawn.component.heading for drawn in self.with_cover}

    def findings(self) -> list[Finding]:
        """All so far, once each, by file and line, with the kit's acceptances applied."""
        found = with_language_findings(self.kit, self.found, self.with_cover, self.printed)
        found = apply_acceptances(self.kit, list(dict.fromkeys(found)), self.is_whole)
        return sorted(found, key=lambda f: (f.place.file, f.place.line or 0))

    def printed(self) -> Printed:
        return Printed(self.kit, self.with_cover, self.pages, self.sources, self.uses)

    def job(self, findings: list[Finding]) -> Job:
        """For listing a component once more."""
        area = sheet_area(self.kit.settings.print)
        return Job(self.kit, self.renderer.fonts, area, findings, self.layouts)


def drawn_component(listing: Listing, renderer: Renderer) -> DrawnComponent:
    kind = KINDS[listing.component.kind]
    artworks = (kind.artwork(piece, renderer) for piece in listing.pieces)
    if renderer.kit.settings.print.low_ink:
        artworks = (_with_low_ink(artwork) for artwork in artworks)
    legend = renderer.face(*listing.legend) if listing.legend else None
    return DrawnComponent(listing.component, tuple(artworks), legend)


def make_proof(
    kit: Kit,
    only: Sequence[str] = (),
    *,
    list_one: ListOne = listing_of,
    draw: Draw = drawn_component,
    forget: Callable[[], None] = lambda: None,
    progress: Progress = unwatched,
    layouts: Mapping[str, object] = {},
) -> Proof:
    """A preview passes a `list_one` and a `draw` that remember their work until `forget`.

    Maps and decks keep to the `layouts` of an earlier proof or build.
    """
    progress("Checking and laying out", 0, 0)
    layouts = layouts_to_keep(kit, layouts)
    if progress is not unwatched:
        draw = partial(_drawn_in_steps, draw, progress)
    with noting_files() as sources, reading_ahead() as found_damage:
        proof = _proof(kit, only, list_one, draw, layouts)
    if found_damage():  # A picture passed for whole, and must be reported where it is named.
        forget()
        with noting_files() as sources:
            proof = _proof(kit, only, list_one, draw, layouts)
    return proof._replace(sources=sources)


def settled_cover(
    listing_for: Callable[[list[Page]], Listing],
    pages_after: Callable[[DrawnComponent], list[Page]],
    renderer: Renderer,
) -> DrawnComponent:
    """A first page gives page numbers, which depend on how many pages it takes itself."""
    empty, length = listing_for([]), 1
    while True:
        stand_in = Artwork(empty.pieces[0], (Face(empty.pieces[0].size, ()),) * length)
        pages = pages_after(DrawnComponent(empty.component, (stand_in,)))
        cover = drawn_component(listing_for(pages), renderer)
        if len(cover.artworks[0].fronts) <= length:
            return cover
        length = len(cover.artworks[0].fronts)


def _proof(
    kit: Kit, only: Sequence[str], list_one: ListOne, draw: Draw, layouts: Mapping[str, object]
) -> Proof:
    findings, settings = list(kit.findings), kit.settings.print
    job = Job(kit, FontBook(kit, findings), sheet_area(settings), findings, layouts)
    everything = all_listings(job, list_one)
    check_kit(kit, findings, pieces_of(everything))
    listings = selected(everything, only, findings) if only else everything
    listings = [listing for listing in listings if listing.pieces]

    # Flowed pieces come last, because a referee sheet lists the accepted findings of all the rest.
    accepted: list[object] = []
    renderer = Renderer(kit, job.fonts, template_scope(kit, accepted), findings)
    early = {each.component.key: draw(each, renderer) for each in listings if not each.is_flowed}
    uses = column_uses(kit)
    usage = Usage(kit, uses, partial(_template_reads, everything, early, renderer))
    findings[len(kit.findings) : len(kit.findings)] = check_columns(usage)
    if not listings and not stops_build(findings):
        hint = "Add a [components.NAME] section, or a row with a count above 0."
        findings.append(
            error("empty-kit", "There is nothing to print.", kit.settings.place(), hint)
        )
    for drawn in early.values():
        # Pieces that could not be drawn are alike in any case.
        if not stops_build(unaccepted(kit, findings)):
            findings += look_alikes(kit, drawn)
    if kit.settings.accept:
        marked = apply_acceptances(kit, list(dict.fromkeys(findings)), complete=False)
        accepted += errata(kit, [finding for finding in marked if finding.accepted])
    components = [early.get(each.component.key) or draw(each, renderer) for each in listings]

    cover = None
    if kit.settings.cover and listings and not only:
        cover = settled_cover(
            lambda pages: cover_listing(kit, job.sheet_area, components, pages),
            lambda first: impose([first, *components], settings, []),
            renderer,
        )
    pages = impose([cover, *components] if cover else components, settings, findings)
    listings = [_with_seams(listing, pages) for listing in listings]
    printed = {piece.id for piece in pieces_of(listings)}
    left_out = tuple(piece.id for piece in pieces_of(everything) if piece.id not in printed)
    return Proof(
        kit, listings, components, cover, pages, findings, renderer, uses, not only, left_out
    )


def _with_seams(listing: Listing, pages: Sequence[Page]) -> Listing:
    """A map's layout is whole only once it is known where its tiles meet."""
    entry = listing.map_entry or {}
    if not isinstance(layout := entry.get("layout"), dict):
        return listing
    placed = (each for page in pages for each in page.placements if each.piece)
    tiles = [
        each.window
        for each in placed
        if each.window and each.piece and each.piece.id == entry["id"]
    ]
    seams = [sorted({round(window[axis], 3) for window in tiles} - {0}) for axis in (0, 1)]
    return listing._replace(map_entry=entry | {"layout": layout | {"seams": seams}})


def _template_reads(
    listings: list[Listing], drawn: Mapping[str, DrawnComponent], renderer: Renderer, key: str
) -> Reads:
    """Of a component. What is not drawn yet, or not asked for, is drawn on trial."""
    artworks = {art.piece.id: art for art in (drawn[key].artworks if key in drawn else ())}
    trial = Renderer(renderer.kit, renderer.fonts, renderer.scope, [])
    for listing in (each for each in listings if each.component.key == key):
        for piece in listing.pieces:
            if piece.id not in artworks and isinstance(piece.front, Templated):
                with on_trial():
                    artworks[piece.id] = KINDS[listing.component.kind].artwork(piece, trial)
    return together(*(artwork.reads for artwork in artworks.values()))


def _with_low_ink(art: Artwork) -> Artwork:
    if art.is_spared:
        return art
    spare = partial(low_ink, keep_areas=art.piece.is_low_ink)
    return art._replace(fronts=tuple(map(spare, art.fronts)), back=art.back and spare(art.back))


def _drawn_in_steps(
    draw: Draw, progress: Progress, listing: Listing, renderer: Renderer
) -> DrawnComponent:
    pieces, parts = listing.pieces, []
    step = 1 if listing.is_flowed else _PIECES_PER_STEP
    for start in range(0, len(pieces), step):
        progress(f"Drawing {listing.component.heading}", start, len(pieces))
        part = listing._replace(pieces=pieces[start : start + step])
        parts.append(draw(part, renderer))
    return parts[0]._replace(artworks=tuple(art for part in parts for art in part.artworks))
