"""Sheets: Jinja, then Markdown, then blocks, then strips, then one face for each page.

reportlab's Platypus is not used: its page would have no face to preview, compare or export, and
no font fallback. A booklet's faces are half pages in reading order; only `impose/booklets.py`
knows their order on paper.
"""

from generator.diagnostics import KitError
from generator.kinds.kind import Job, Kind
from generator.kinds.sheet.booklet import PAGES_ON_A_SHEET
from generator.kinds.sheet.keys import Sheet
from generator.kinds.sheet.pieces import sheet_pieces
from generator.model.face import Face
from generator.model.piece import Artwork, Listing, Piece, Templated
from generator.model.reads import recording
from generator.render.renderer import Renderer
from generator.templating.loader import BUNDLED


class SheetKind(Kind[Sheet]):
    keys = Sheet

    def listing(self, spec: Sheet, job: Job) -> Listing:
        return Listing(spec, sheet_pieces(job.kit, spec, job.sheet_area, job.findings))

    def tells_the_players(self, spec: Sheet, artwork: Artwork) -> bool:
        if spec.reader:
            return spec.reader == "players"
        templates = {name.removeprefix(BUNDLED) for name in artwork.reads.templates}
        is_named_so = "referee" in f"{spec.key} {spec.title} {spec.file}".casefold()
        return not (is_named_so or "sheets/referee.md" in templates)

    def artwork(self, piece: Piece, renderer: Renderer) -> Artwork:
        if not isinstance(piece.front, Templated):
            return renderer.artwork(piece)
        # A bare deck should not wait 0.05 s for Markdown.
        from generator.kinds.sheet.flow import sheet_faces

        with recording() as reads:
            try:
                faces = sheet_faces(piece, renderer)
            except KitError as problem:
                # A sheet that stumbles over a cell that the checks have refused has nothing to add.
                found = renderer.findings
                refused = {f.place for f in found if f.severity == "error" and f.place.column}
                found.extend(f for f in problem.findings if f.place not in refused)
                faces = (Face(piece.size, ()),) * (PAGES_ON_A_SHEET if piece.is_booklet else 1)
        return Artwork(piece, faces, front_reads=reads)
