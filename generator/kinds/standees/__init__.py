"""Standees: figures on nets that fold and stand."""

from generator.kinds import appearance
from generator.kinds.kind import Job, Kind
from generator.kinds.sheet.pieces import generated_sheet
from generator.kinds.standees.keys import MEASURES, Standees
from generator.kinds.standees.pieces import standee_legend, standee_pieces
from generator.kinds.standees.reading import stances
from generator.kinds.standees.size_sheet import NAME, size_sheet_pieces
from generator.model.columns import ColumnUse, LeftOut
from generator.model.kit import Kit
from generator.model.piece import Listing, pieces_of
from generator.model.reads import recording
from generator.words import say

_ITS_PARTS = "A standee shows its name or label, and its image or icon. A template can show more."


class StandeesKind(Kind[Standees]):
    keys = Standees

    def listing(self, spec: Standees, job: Job) -> Listing:
        pieces = standee_pieces(job.kit, spec, job.findings)
        return Listing(spec, pieces, legend=standee_legend(job.kit, spec))

    def columns(self, spec: Standees, kit: Kit) -> ColumnUse:
        table = kit.tables[spec.table]
        shown = [*appearance.usual_columns(table, spec), *MEASURES]
        left = appearance.unshown(table, appearance.usual_rows(kit, spec), shown)
        return ColumnUse(
            [*appearance.column_roles(spec), *([name] for name in MEASURES)],
            left_out=[] if spec.template else [LeftOut(spec.table, left, lambda _: _ITS_PARTS)],
            in_manifest=MEASURES,
        )

    def with_companions(self, listings: list[Listing], job: Job) -> list[Listing]:
        """The size sheet, which is to be read before any standee is cut out."""
        sets = [each for each in listings if isinstance(each.component, Standees) and each.pieces]
        if not sets:
            return listings
        boards = [each for each in listings if each.smallest_spot]
        spots = (each.smallest_spot for each in boards if each.smallest_spot)
        smallest = min(spots, key=lambda spot: spot[1], default=None)
        sheet = generated_sheet(job.kit, NAME, say("size_sheet.title"))
        with recording() as reads:
            reads.components |= {each.component.key for each in boards}
            pieces = size_sheet_pieces(
                job.kit, pieces_of(sets), smallest, job.sheet_area, job.findings, sheet.key
            )
        first = listings.index(sets[0])
        return [*listings[:first], Listing(sheet, pieces, reads=reads), *listings[first:]]

    def cover_values(self, kit: Kit) -> dict[str, object]:
        builds = stances(kit).values()
        bases = sorted({stance.base for stance in builds})
        return {"bases": bases, "in_halves": any(stance.in_halves for stance in builds)}
