"""Mats: flat pieces of any size, from a template."""

from generator.kinds import appearance
from generator.kinds.kind import Job, Kind
from generator.kinds.mat.keys import Mat, RowMats
from generator.kinds.mat.pieces import BACK, TEXT, mat_pieces
from generator.model.columns import ColumnUse, LeftOut, name_and_count_columns
from generator.model.kit import Kit
from generator.model.notation import names_in
from generator.model.piece import Artwork, Listing

_ITS_PARTS = "A plain mat shows its name, text, colour, icon and image. A template can show more."


class MatKind(Kind[Mat]):
    keys = Mat

    def listing(self, spec: Mat, job: Job) -> Listing:
        return Listing(spec, mat_pieces(spec, job.kit, job.findings))

    def columns(self, spec: Mat, kit: Kit) -> ColumnUse:
        if not isinstance(spec, RowMats):
            return ColumnUse()
        table = kit.tables[spec.table]
        named = filter(None, name_and_count_columns(table, spec, []))
        shown = [*named, *names_in(spec.where), *appearance.APPEARANCE, *TEXT, *BACK]
        roles = [*appearance.column_roles(spec), TEXT, BACK]
        if spec.template:
            others = appearance.unshown(table, table.rows, shown)
            return ColumnUse(roles, template_names=dict.fromkeys(others, ()))
        left = appearance.unshown(table, appearance.usual_rows(kit, spec), shown)
        return ColumnUse(roles, left_out=[LeftOut(spec.table, left, lambda _: _ITS_PARTS)])

    def tells_the_players(self, spec: Mat, artwork: Artwork) -> bool:
        return True
