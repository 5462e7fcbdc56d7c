"""Finds the columns that a component does not print, and that nothing else reads."""

import re
from collections.abc import Callable, Container, Iterator

from generator.checks.mentions import (
    is_mentioned,
    jinja_text,
    own_templates,
    reads_table,
    unmentioned,
)
from generator.diagnostics import Finding, error, note, quoted
from generator.kinds import looks
from generator.kinds.board.keys import NUMBERS, Board
from generator.kinds.cards.keys import Cards
from generator.kinds.counters.keys import Counters
from generator.kinds.counters.pieces import set_name_column, value_columns
from generator.kinds.rows import entries
from generator.kinds.standees.keys import MEASURES, Standees
from generator.model.columns import hidden_columns
from generator.model.components import Component, TableComponent
from generator.model.kit import Kit
from generator.model.neighbours import NEIGHBOUR_COLUMNS, is_neighbour_list
from generator.model.table import Table

_DEFAULT_CARD = re.compile(r"cards/front\.svg")
_CARD_PART = re.compile(r"\bcard\.(\w+)")
_NEVER_PRINTED = ("title", "count", "template", "back")
"""A title names the card in any case."""


def unshown_columns(kit: Kit, spec: TableComponent, misspelt: Container[str]) -> Iterator[Finding]:
    """A designer's own template leaves out what they choose. A bundled one must not choose."""
    if isinstance(spec, Cards) and spec.template:
        yield from _of_deck(kit, spec, misspelt)
    for name, columns, remedy in _left_out(kit, spec):
        table = kit.tables[name]
        columns = [c for c in columns if c not in misspelt and c not in hidden_columns(table, spec)]
        unread = _unread(kit, spec, name, columns)
        if all(_is_one_word(table, column) for column in unread):
            message = f"Not printed, as it is the same in every row: {quoted(unread)}."
            yield from [note("columns-not-shown", message, table.place)] if unread else []
        else:
            message = f"{quoted(unread)} would not be printed, but may matter in play."
            hide = spec.setting("hide", [*spec.hide, *unread])
            hint = f"{remedy(unread)}\nTo leave it off: {hide}."
            yield error("columns-not-shown", message, table.place, hint)


def _is_one_word(table: Table, column: str) -> bool:
    """Such a column only says what the table is."""
    first, *others = (row.get(column) for row in table.rows)
    return bool(others) and set(others) == {first} and not any(map(str.isdigit, first))


Remedy = Callable[[list[str]], str]


def _left_out(kit: Kit, spec: TableComponent) -> Iterator[tuple[str, list[str], Remedy]]:
    """For each table, the filled columns for which the bundled design has no place."""
    table = kit.tables[spec.table]
    if isinstance(spec, Board) and is_neighbour_list(table):
        printed = [header for role in spec.column_roles for header in role]
        printed += (table.column("name") or table.columns[0], *NEIGHBOUR_COLUMNS)
        printed += (*spec.named_columns, spec.number_column or table.column(*NUMBERS) or "")
        hint = 'To print one, head it "number", "owner" or "capital", or set note_column in a kit.'
        yield spec.table, looks.unshown(table, table.rows, printed), lambda _: hint
    if not isinstance(spec, Counters | Standees) or spec.template:
        return
    rows = [entry.row for entry in entries(kit, spec, []) if not entry.row.get("template")]
    shown = [*looks.on_both_sides(looks.APPEARANCE), *looks.choosing_columns(table, spec)]
    if isinstance(spec, Standees):
        hint = "A standee shows its name or label, and its image or icon. A template can show more."
        yield spec.table, looks.unshown(table, rows, [*shown, *MEASURES]), lambda _: hint
        return
    names = [name for name in (spec.table, spec.repeat_for) if name in kit.tables]
    shown += looks.on_both_sides(value_columns(spec, [kit.tables[name] for name in names], []))

    def as_figures(columns: list[str]) -> str:
        return f"To print it as a figure: {spec.setting('show', [*spec.show, *columns])}."

    yield spec.table, looks.unshown(table, rows, shown), as_figures
    if rows and (sets := kit.tables.get(spec.repeat_for)):
        plain = [row for row in sets.rows if not row.get("template")]
        yield (
            spec.repeat_for,
            looks.unshown(sets, plain, [*shown, set_name_column(sets)]),
            as_figures,
        )


def _of_deck(kit: Kit, deck: Cards, misspelt: Container[str]) -> list[Finding]:
    from generator.kinds.cards.columns import card_columns

    table, tags = kit.tables[deck.table], jinja_text(kit, own_templates(kit, deck))
    filled = looks.unshown(table, table.rows, hidden_columns(table, deck))
    others = [c for c in filled if not (c in misspelt or is_mentioned(c, tags))]
    if not others or not tags or _DEFAULT_CARD.search(f"{deck.template} {tags}"):
        return []
    columns, parts = card_columns(table, deck, []), set(_CARD_PART.findall(tags))
    parts |= {"icon"} if "emblem" in parts else set()
    shown = [c for role, c in columns.roles.items() if role in (*parts, *_NEVER_PRINTED)]
    shown += columns.others if "details" in parts else ()
    unread = _unread(kit, deck, deck.table, [column for column in others if column not in shown])
    if not unread:
        return []
    message = f"These columns are not printed: {quoted(unread)}."
    example = f'{{{{ row["{unread[0]}"] }}}}'
    hint = f'Use them in {deck.template}, as in {example}, or list them under "hide".'
    return [note("columns-not-shown", message, table.place, hint)]


def _unread(kit: Kit, component: Component, table: str, columns: list[str]) -> list[str]:
    if not columns:
        return []
    for other in kit.settings.components.values():
        is_default_deck = isinstance(other, Cards) and not other.template
        if other is not component and is_default_deck and reads_table(kit, other, table):
            return []  # That one prints them.
    for other in kit.settings.components.values():
        if other is not component and isinstance(other, TableComponent):
            for name, left_out, _ in _left_out(kit, other):
                if kit.tables[name] == kit.tables[table]:
                    columns = [column for column in columns if column in left_out]
    return unmentioned(kit, table, columns)
