"""Finds a header that is one slip from a column that its component would use."""

from collections.abc import Iterator, Sequence

from generator.diagnostics import Finding, error, suggesting
from generator.kinds import looks
from generator.kinds.board.keys import Board
from generator.kinds.cards.keys import Cards
from generator.kinds.counters.keys import USUAL_VALUES, Counters
from generator.kinds.standees.keys import MEASURES, Standees
from generator.model.components import Component, TableComponent
from generator.model.headers import COUNT_COLUMNS, USUAL_NAMES, is_header_word, says_copies
from generator.model.kit import Kit
from generator.model.near_misses import near_miss, without_accents
from generator.model.table import TITLE_COLUMNS, column_key

_SHORTEST_HEADER = 4
_OTHER_WORDS = (
    *("agility", "altitude", "attach", "black", "build", "coast", "depend", "dept", "fare"),
    *("favor", "favour", "mania", "manna", "movie", "prince", "ruble", "rubles", "rulers"),
    *("supplier", "supplies", "test", "tile", "tire", "vale", "with"),
)
"""Each is one slip from a usual header, and may head a column in its own right."""

Role = Sequence[str]
"""The headers that mean the same."""


def misspelt_columns(kit: Kit, component: TableComponent) -> Iterator[Finding]:
    roles = _roles(component)
    for key in getattr(component, "TABLE_KEYS", ("table",)) if roles else ():
        name = getattr(component, key)
        if key == "anchors" or name not in kit.tables:
            continue
        table = kit.tables[name]
        known = {column_key(header) for role in roles for header in role}
        present = set(map(column_key, table.columns))
        present |= {"count"} if any(map(says_copies, table.columns)) else set()
        lacking = [h for role in roles if present.isdisjoint(map(column_key, role)) for h in role]
        for column in table.columns:
            if column_key(column) in known or column in table.hidden or not _may_be_a_slip(column):
                continue
            meant = near_miss(
                column, [h for h in lacking if h.isascii() or _differ_in_accents(h, column)]
            )
            if meant and not _has_a_use(kit, component, name, column):
                message = f'"{column}" may be a slip for "{meant}", or a column of its own.'
                key = "show" if isinstance(component, Cards | Counters) else "hide"
                keep = component.setting(key, [*getattr(component, key), column])
                hint = f"{suggesting(meant)} Then correct the header.\nIf not, say so: {keep}."
                place = table.place._replace(column=column)
                yield error("misspelt-column", message, place, hint, column)


def _differ_in_accents(header: str, column: str) -> bool:
    """A typed "Court" is no slip for "coût", but "cout" is."""
    return not column.isascii() or without_accents(header) == column_key(column)


def _may_be_a_slip(column: str) -> bool:
    is_word = column_key(column) in _OTHER_WORDS or is_header_word(column)
    return len(column) >= _SHORTEST_HEADER and not is_word


def _has_a_use(kit: Kit, component: Component, table: str, column: str) -> bool:
    from generator.checks.mentions import unmentioned

    if isinstance(component, Cards):
        from generator.kinds.cards.columns import card_columns

        if column in card_columns(kit.tables[table], component, []).roles.values():
            return True
    elif column == kit.tables[table].columns[0] and not kit.tables[table].column(*TITLE_COLUMNS):
        return True  # It gives the names.
    return not unmentioned(kit, table, [column])


def _roles(component: Component) -> list[Role]:
    def unless_named(**usual: Role) -> list[Role]:
        return [role for key, role in usual.items() if not getattr(component, f"{key}_column")]

    def on_each_side(*roles: Role) -> list[Role]:
        backs = ([c for name in role for c in looks.back_columns(name)] for role in roles)
        return [*roles, *backs]

    appearance = (looks.COLOUR, looks.ICON, looks.IMAGE, looks.LABEL, looks.TEMPLATE)
    match component:
        case Cards():
            return unless_named(**USUAL_NAMES)
        case Counters():
            # A column that `values` names, and that is missing, is an error already.
            figures = [[name] for name in USUAL_VALUES if not component.values]
            reduced = map(looks.back_columns, component.values)
            naming = unless_named(title=TITLE_COLUMNS, count=COUNT_COLUMNS)
            return [*naming, *on_each_side(*appearance, *figures), *reduced]
        case Standees():
            naming = unless_named(title=TITLE_COLUMNS, count=COUNT_COLUMNS)
            return [*naming, *([name] for name in MEASURES), *on_each_side(*appearance)]
        case Board():
            return component.column_roles
    return []
