"""Tuck boxes: each is as large as its deck needs.

A box is one face, its whole net with the marks of `render/marks.py`, placed through a window for
each part.
"""

from generator.diagnostics import KitError
from generator.kinds.box.artwork import box_artwork
from generator.kinds.box.keys import TuckBox
from generator.kinds.box.pieces import box_listing
from generator.kinds.kind import Job, Kind
from generator.model.piece import Artwork, Listing, Piece
from generator.model.reads import note_again, recording
from generator.render.renderer import Renderer


class BoxKind(Kind[TuckBox]):
    keys = TuckBox

    def listing(self, spec: TuckBox, job: Job) -> Listing:
        """It only keeps the box's place until all decks are listed."""
        return Listing(spec, [])

    def with_companions(self, listings: list[Listing], job: Job) -> list[Listing]:
        def filled(spec: TuckBox, empty: Listing) -> Listing:
            try:
                with recording() as reads:
                    note_again(empty.reads)
                    return box_listing(spec, job.kit, listings, job.findings)._replace(reads=reads)
            except KitError as problem:
                job.findings.extend(problem.findings)
                return empty

        return [
            filled(each.component, each) if isinstance(each.component, TuckBox) else each
            for each in listings
        ]

    def artwork(self, piece: Piece, renderer: Renderer) -> Artwork:
        return box_artwork(piece, renderer)

    def tells_the_players(self, spec: TuckBox, artwork: Artwork) -> bool:
        return True
