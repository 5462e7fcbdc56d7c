"""Cards: a deck with a card for each row of a table.

`layout.py` plans one `DeckLayout` for all of a deck's default cards. A look is a table of paints
in `looks.py`, which both `cards/front.svg` and `cards/starter.svg` read. `measures.py` keeps an
earlier build's measures, which travel as `Listing.layout` and `Job.layouts`.
"""

from generator.kinds import appearance
from generator.kinds.cards.columns import CardColumns, card_columns
from generator.kinds.cards.content import FRONT_TEMPLATE
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.pieces import deck_listing
from generator.kinds.cards.starter import starter_card
from generator.kinds.kind import Job, Kind
from generator.model.columns import ColumnUse
from generator.model.headers import USUAL_NAMES
from generator.model.kit import Kit
from generator.model.piece import Listing, Templated
from generator.model.table import Table
from generator.render.renderer import Renderer

_NEVER_PRINTED = ("title", "count", "template", "back")
"""A title names the card in any case."""


class CardsKind(Kind[Cards]):
    keys = Cards

    def listing(self, spec: Cards, job: Job) -> Listing:
        return deck_listing(job.kit, spec, job.findings, job.layouts.get(spec.key))

    def starter(self, spec: Cards, renderer: Renderer) -> Templated | None:
        return starter_card(spec, renderer)

    def columns(self, spec: Cards, kit: Kit) -> ColumnUse:
        table = kit.tables[spec.table]
        columns = card_columns(table, spec, [])
        return ColumnUse(
            [usual for role, usual in USUAL_NAMES.items() if not getattr(spec, f"{role}_column")],
            taken=columns.roles.values(),
            prints_all=not spec.template,
            can_show=True,
            number_may_count=True,
            template_names=_template_names(table, columns) if spec.template else {},
        )


def _template_names(table: Table, columns: CardColumns) -> dict[str, list[str]]:
    """A template reaches a column as a part of `card`, or by extending the default card."""
    names = {c: [FRONT_TEMPLATE] for c in appearance.unshown(table, table.rows, columns.hidden)}
    lines = (("details", column) for column in columns.others)
    figures = (("figures", column) for column in columns.figures)
    for role, column in (*columns.roles.items(), *lines, *figures):
        if role in _NEVER_PRINTED:
            names.pop(column, None)
        elif column in names:
            names[column] += (role, "emblem") if role == "icon" else (role,)
    return names
