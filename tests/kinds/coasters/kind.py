"""A whole kind of component: a round coaster for each row of a table."""

from dataclasses import dataclass
from typing import Annotated, Literal

from generator.geometry import Size
from generator.kinds.kind import Job, Kind
from generator.kinds.rows import entries
from generator.model.columns import ColumnUse
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.piece import Flat, Listing, Piece, Templated
from generator.model.settings import Length, between
from generator.model.views import RowView


@dataclass(frozen=True, kw_only=True)
class Coasters(CutComponent):
    kind: Literal["coasters"] = "coasters"
    diameter: Annotated[Length, between(50, 120)] = 90


class CoastersKind(Kind[Coasters]):
    keys = Coasters

    def listing(self, spec: Coasters, job: Job) -> Listing:
        pieces = [
            Piece(
                entry.id,
                "coaster",
                entry.name,
                Size(spec.diameter, spec.diameter),
                Templated("coaster.svg", {"row": RowView(entry.row)}, spec.place()),
                copies=entry.copies,
                place=entry.row.place(),
                shape="round",
                on_paper=Flat(advised_safe=5),
                on_table="token",
                fields=entry.fields,
            )
            for entry in entries(job.kit, spec, job.findings)
        ]
        return Listing(spec, pieces)

    def columns(self, spec: Coasters, kit: Kit) -> ColumnUse:
        return ColumnUse(roles=[["count"], ["motto"]])
