"""A proof: the kit checked, drawn and laid out on pages, with nothing written yet."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from generator.checks.accept import apply_acceptances, unaccepted
from generator.checks.checker import check_kit
from generator.checks.look_alikes import look_alikes
from generator.diagnostics import Finding, error, stops_build
from generator.geometry import Size
from generator.impose.pages import impose, sheet_area
from generator.kinds.catalogue import Listing, catalogue, pieces_of
from generator.kinds.cover import cover_listing
from generator.kinds.scope import template_scope
from generator.kinds.sheet.keys import Sheet
from generator.load.files import noting_files
from generator.model.face import Face
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import Artwork, DrawnComponent
from generator.pipeline.drawing import drawn_component
from generator.pipeline.progress import Progress, unwatched
from generator.pipeline.selection import selected
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook

ListAll = Callable[[Kit, Size, FontBook, list[Finding]], list[Listing]]
Draw = Callable[[Listing, Renderer], DrawnComponent]
_PIECES_PER_STEP = 25


class Proof(NamedTuple):
    kit: Kit
    listings: list[Listing]
    components: list[DrawnComponent]
    """One for each listing."""
    cover: DrawnComponent | None
    pages: list[Page]
    renderer: Renderer
    is_whole: bool
    """False when only some pieces were asked for."""
    sources: Mapping[str, str] = {}
    """The checksum of each template, picture and font of the kit that was used."""
    left_out: tuple[str, ...] = ()
    """The ids of the pieces that were not asked for."""

    @property
    def with_cover(self) -> list[DrawnComponent]:
        return [self.cover, *self.components] if self.cover else self.components

    @property
    def headings(self) -> dict[str, str]:
        """By the key of the component."""
        return {drawn.component.key: drawn.component.heading for drawn in self.with_cover}

    def findings(self) -> list[Finding]:
        """All so far, once each, by file and line, with the kit's acceptances applied."""
        found = list(dict.fromkeys(self.renderer.findings))
        found = apply_acceptances(self.kit, found, complete=self.is_whole)
        return sorted(found, key=lambda f: (f.place.file, f.place.line or 0))


def make_proof(
    kit: Kit,
    only: Sequence[str] = (),
    *,
    list_all: ListAll = catalogue,
    draw: Draw = drawn_component,
    progress: Progress = unwatched,
) -> Proof:
    """A preview passes a `list_all` and a `draw` that remember what has not changed."""
    progress("Checking and laying out", 0, 0)
    if progress is not unwatched:
        draw = partial(_drawn_in_steps, draw, progress)
    with noting_files() as sources:
        return _proof(kit, only, list_all, draw)._replace(sources=sources)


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


def _proof(kit: Kit, only: Sequence[str], list_all: ListAll, draw: Draw) -> Proof:
    findings = list(kit.findings)
    fonts = FontBook(kit, findings)
    listings = list_all(kit, sheet_area(kit.settings.print), fonts, findings)
    check_kit(kit, findings, pieces_of(listings))
    if kit.settings.combat or kit.settings.rolls or kit.settings.play:
        from generator.checks.play import check_play

        check_play(kit, findings)
    everything = pieces_of(listings)
    listings = selected(listings, only, findings) if only else listings
    listings = [listing for listing in listings if listing.pieces]
    if not listings and not stops_build(findings):
        hint = "Add a [components.NAME] section, or a row with a count above 0."
        findings.append(
            error("empty-kit", "There is nothing to print.", kit.settings.place(), hint)
        )

    # Sheets come last, because a referee sheet lists the accepted findings of all the rest.
    accepted: list[object] = []
    renderer = Renderer(kit, fonts, template_scope(kit, accepted), findings)
    early = [None if _is_sheet(each) else draw(each, renderer) for each in listings]
    for drawn in filter(None, early):
        # Pieces that could not be drawn are alike in any case.
        if not stops_build(unaccepted(kit, findings)):
            findings += look_alikes(kit, drawn)
    if kit.settings.accept:
        from generator.kinds.sheet.referee.notes import errata

        marked = apply_acceptances(kit, list(dict.fromkeys(findings)), complete=False)
        accepted += errata(kit, [finding for finding in marked if finding.accepted])
    components = [
        drawn or draw(listing, renderer) for drawn, listing in zip(early, listings, strict=True)
    ]

    cover = _cover(components, renderer) if kit.settings.cover and listings and not only else None
    pages = impose([cover, *components] if cover else components, kit.settings.print, findings)
    printed = {piece.id for piece in pieces_of(listings)}
    left_out = tuple(piece.id for piece in everything if piece.id not in printed)
    return Proof(kit, listings, components, cover, pages, renderer, not only, left_out=left_out)


def _drawn_in_steps(
    draw: Draw, progress: Progress, listing: Listing, renderer: Renderer
) -> DrawnComponent:
    pieces, parts = listing.pieces, []
    step = 1 if _is_sheet(listing) else _PIECES_PER_STEP
    for start in range(0, len(pieces), step):
        progress(f"Drawing {listing.component.heading}", start, len(pieces))
        part = listing._replace(pieces=pieces[start : start + step])
        parts.append(draw(part, renderer))
    return parts[0]._replace(artworks=tuple(art for part in parts for art in part.artworks))


def _is_sheet(listing: Listing) -> bool:
    return isinstance(listing.component, Sheet)


def _cover(components: list[DrawnComponent], renderer: Renderer) -> DrawnComponent:
    kit, settings = renderer.kit, renderer.kit.settings.print
    return settled_cover(
        lambda pages: cover_listing(kit, sheet_area(settings), components, pages),
        lambda cover: impose([cover, *components], settings, []),
        renderer,
    )
