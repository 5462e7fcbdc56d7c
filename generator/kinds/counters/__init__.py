"""Counters: small flat pieces, with a reduced step on their backs."""

from generator.kinds import appearance
from generator.kinds.appearance import Cells
from generator.kinds.counters.keys import USUAL_VALUES, Counters
from generator.kinds.counters.pieces import (
    counter_pieces,
    set_name_column,
    value_columns,
    whole_back,
)
from generator.kinds.counters.units import SIZE, TYPE, unit_columns
from generator.kinds.kind import Job, Kind
from generator.model.columns import ColumnUse, LeftOut, back_columns, on_both_sides
from generator.model.kit import Kit
from generator.model.piece import Listing


class CountersKind(Kind[Counters]):
    keys = Counters

    def listing(self, spec: Counters, job: Job) -> Listing:
        return Listing(spec, counter_pieces(job.kit, spec, job.findings))

    def columns(self, spec: Counters, kit: Kit) -> ColumnUse:
        def as_figures(columns: list[str]) -> str:
            return f"To print it as a figure: {spec.setting('show', [*spec.show, *columns])}."

        table, rows = kit.tables[spec.table], appearance.usual_rows(kit, spec)
        figures = value_columns(spec, [kit.tables[name] for name in spec.row_tables], [])
        units = on_both_sides(filter(None, unit_columns(spec, table)))
        shown = [*appearance.usual_columns(table, spec), *on_both_sides(figures), *units]
        shown += ["back"] * all(whole_back([row]) for row in table.rows if row.get("back"))
        if spec.faces == "finished":
            rows = [row for row in rows if not Cells((row,)).own(appearance.IMAGE)]
        left_out = [LeftOut(spec.table, appearance.unshown(table, rows, shown), as_figures)]
        if rows and (sets := kit.tables.get(spec.repeat_for)):
            plain = [row for row in sets.rows if not row.get("template")]
            columns = appearance.unshown(sets, plain, [*shown, set_name_column(sets)])
            left_out.append(LeftOut(spec.repeat_for, columns, as_figures))
        # A column that `values` names, and that is missing, is an error already.
        roles = appearance.column_roles(spec, *([name] for name in USUAL_VALUES if not spec.values))
        roles += (*map(back_columns, spec.values), TYPE, SIZE)
        return ColumnUse(roles, left_out=[] if spec.template else left_out, can_show=True)
