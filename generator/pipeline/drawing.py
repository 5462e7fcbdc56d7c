"""From pieces to their faces."""

from generator.components.catalogue import Listing
from generator.diagnostics import KitError
from generator.model.board import Board
from generator.model.face import Face
from generator.model.piece import Artwork, DrawnComponent, Piece, Templated
from generator.render.renderer import Renderer


def drawn_component(listing: Listing, renderer: Renderer) -> DrawnComponent:
    artworks = tuple(_artwork(piece, renderer) for piece in listing.pieces)
    legend = renderer.face(*listing.legend) if listing.legend else None
    drawn = DrawnComponent(listing.component, artworks, legend)
    # A map that we draw ourselves has its own low-ink look, which keeps its realms apart.
    is_our_map = isinstance(drawn.component, Board) and not drawn.component.background
    low_ink = renderer.kit.settings.print.low_ink and not is_our_map
    return _with_low_ink(drawn) if low_ink else drawn


def _artwork(piece: Piece, renderer: Renderer) -> Artwork:
    if piece.kind != "sheet" or not isinstance(piece.front, Templated):
        return renderer.artwork(piece)
    from generator.render.sheet.flow import sheet_faces

    try:
        return Artwork(piece, sheet_faces(piece, renderer))
    except KitError as problem:
        renderer.findings.extend(problem.findings)
        return Artwork(piece, (Face(piece.size, ()),))


def _with_low_ink(drawn: DrawnComponent) -> DrawnComponent:
    from generator.render.low_ink import low_ink

    artworks = (
        Artwork(piece, tuple(map(low_ink, fronts)), back and low_ink(back))
        for piece, fronts, back in drawn.artworks
    )
    return drawn._replace(artworks=tuple(artworks))
