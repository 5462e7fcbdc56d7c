"""From pieces to their faces."""

from functools import partial

from generator.diagnostics import KitError
from generator.kinds.board.keys import Board
from generator.kinds.catalogue import Listing
from generator.model.face import Face
from generator.model.piece import Artwork, DrawnComponent, Piece, Templated
from generator.render.renderer import Renderer
from generator.templating.reads import noting_reads


def drawn_component(listing: Listing, renderer: Renderer) -> DrawnComponent:
    artworks = tuple(_artwork(piece, renderer) for piece in listing.pieces)
    legend = renderer.face(*listing.legend) if listing.legend else None
    drawn = DrawnComponent(listing.component, artworks, legend)
    return _with_low_ink(drawn) if renderer.kit.settings.print.low_ink else drawn


def _artwork(piece: Piece, renderer: Renderer) -> Artwork:
    if piece.kind != "sheet" or not isinstance(piece.front, Templated):
        return renderer.artwork(piece)
    from generator.kinds.sheet.flow import sheet_faces

    try:
        with noting_reads() as reads:
            return Artwork(piece, sheet_faces(piece, renderer), front_reads=reads)
    except KitError as problem:
        # A sheet that stumbles over a cell that the checks have refused has nothing to add.
        refused = {f.place for f in renderer.findings if f.severity == "error" and f.place.column}
        renderer.findings.extend(f for f in problem.findings if f.place not in refused)
        return Artwork(piece, (Face(piece.size, ()),))


def _with_low_ink(drawn: DrawnComponent) -> DrawnComponent:
    from generator.drawing.low_ink import low_ink

    # A map that we draw ourselves has already thinned its colours as far as its realms allow.
    is_our_map = isinstance(drawn.component, Board) and not drawn.component.background
    spare = partial(low_ink, keep_areas=is_our_map)
    artworks = (
        art._replace(fronts=tuple(map(spare, art.fronts)), back=art.back and spare(art.back))
        for art in drawn.artworks
    )
    return drawn._replace(artworks=tuple(artworks))
