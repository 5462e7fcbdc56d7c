"""A proof: the kit checked, drawn and laid out on pages, with nothing written yet."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.components.catalogue import Listing, catalogue, pieces_of
from generator.components.cover import cover_listing
from generator.components.scope import template_scope
from generator.diagnostics import Finding, error, stops_build
from generator.impose.pages import impose, sheet_area
from generator.model.face import Face
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import Artwork, DrawnComponent
from generator.model.sheets import Sheet
from generator.pipeline.drawing import drawn_component
from generator.pipeline.selection import selected
from generator.render.renderer import Renderer
from generator.rules.accept import apply_acceptances
from generator.rules.checker import check_kit
from generator.rules.log import check_play
from generator.typeset.fonts import FontBook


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

    def findings(self) -> list[Finding]:
        """All so far, once each, by file and line, with the kit's acceptances applied."""
        found = list(dict.fromkeys(self.renderer.findings))
        found = apply_acceptances(self.kit, found, complete=self.is_whole)
        return sorted(found, key=lambda f: (f.place.file, f.place.line or 0))


def make_proof(kit: Kit, only: Sequence[str] = ()) -> Proof:
    findings = list(kit.findings)
    fonts = FontBook(kit, findings)
    listings = catalogue(kit, sheet_area(kit.settings.print), fonts, findings)
    check_kit(kit, findings, pieces_of(listings))
    check_play(kit, findings)
    listings = selected(listings, only, findings) if only else listings
    listings = [listing for listing in listings if listing.pieces]
    if not listings and not stops_build(findings):
        hint = "Add a [components.NAME] section, or a row with a count above 0."
        findings.append(
            error("empty-kit", "There is nothing to print.", kit.settings.place(), hint)
        )

    # Sheets come last, because a referee sheet lists the accepted findings of all the rest.
    renderer = Renderer(kit, fonts, template_scope(kit), findings)
    early = [None if _is_sheet(each) else drawn_component(each, renderer) for each in listings]
    if kit.settings.accept:
        marked = apply_acceptances(kit, list(dict.fromkeys(findings)), complete=False)
        scope = template_scope(kit, [finding for finding in marked if finding.accepted])
        renderer = Renderer(kit, fonts, scope, findings)
    components = [
        drawn or drawn_component(listing, renderer)
        for drawn, listing in zip(early, listings, strict=True)
    ]

    cover = _cover(components, renderer) if kit.settings.cover and listings and not only else None
    pages = impose([cover, *components] if cover else components, kit.settings.print, findings)
    return Proof(kit, listings, components, cover, pages, renderer, is_whole=not only)


def _is_sheet(listing: Listing) -> bool:
    return isinstance(listing.component, Sheet)


def _cover(components: list[DrawnComponent], renderer: Renderer) -> DrawnComponent:
    """The first page gives page numbers, which depend on how many pages it takes itself."""
    kit, area = renderer.kit, sheet_area(renderer.kit.settings.print)
    empty = cover_listing(kit, area, [], [])
    length = 1
    while True:
        stand_in = Artwork(empty.pieces[0], (Face(area, ()),) * length)
        pages = impose(
            [DrawnComponent(empty.component, (stand_in,)), *components], kit.settings.print, []
        )
        cover = drawn_component(cover_listing(kit, area, components, pages), renderer)
        if len(cover.artworks[0].fronts) <= length:
            return cover
        length += 1
