"""Names the columns that neither a board nor a deck's own template prints, and nothing reads."""

import re
from collections.abc import Container, Sequence

from generator.components import looks
from generator.components.mentions import (
    is_mentioned,
    jinja_text,
    own_templates,
    reads_table,
    unmentioned,
)
from generator.diagnostics import Finding
from generator.model.board import Board
from generator.model.cards import Cards
from generator.model.components import Component, RowComponent
from generator.model.kit import Kit
from generator.model.neighbours import NEIGHBOUR_COLUMNS, is_neighbour_list
from generator.model.table import Table, column_key

_DEFAULT_CARD = re.compile(r"cards/front\.svg")
_CARD_PART = re.compile(r"\bcard\.(\w+)")
_NEVER_PRINTED = ("title", "count", "template", "back")
"""A title names the card in any case."""


def unshown_columns(kit: Kit, spec: Board | Cards, misspelt: Container[str]) -> list[Finding]:
    if isinstance(spec, Board):
        return _of_board(kit, spec, misspelt)
    return _of_deck(kit, spec, misspelt)


def _of_board(kit: Kit, board: Board, misspelt: Container[str]) -> list[Finding]:
    table, play = kit.tables[board.table], kit.settings.play
    if not is_neighbour_list(table):
        return []
    printed = [header for role in board.column_roles for header in role]
    printed += (table.column("name") or table.columns[0], *NEIGHBOUR_COLUMNS, *board.named_columns)
    others = [column for column in _filled(table, printed) if column not in misspelt]
    # Players set up from the board, so troops are missed there whatever else reads them.
    troops = table.column((play and play.troops_column) or "troops")
    has_numbers = board.number_column or table.column("number")
    missed = [troops] if troops in others and not has_numbers else []
    example = next(iter(missed), "…")
    hint = f'To print one, head it "number", or set number_column = "{example}" or note_column.'
    return looks.unshown_note(table, [*missed, *_unread(kit, board, board.table, others)], hint)


def _of_deck(kit: Kit, deck: Cards, misspelt: Container[str]) -> list[Finding]:
    from generator.components.cards.columns import card_columns

    table, tags = kit.tables[deck.table], jinja_text(kit, own_templates(kit, deck))
    others = [c for c in _filled(table, deck.hide) if not (c in misspelt or is_mentioned(c, tags))]
    if not others or not tags or _DEFAULT_CARD.search(f"{deck.template} {tags}"):
        return []
    columns, parts = card_columns(table, deck, []), set(_CARD_PART.findall(tags))
    parts |= {"icon"} if "emblem" in parts else set()
    shown = [c for role, c in columns.roles.items() if role in (*parts, *_NEVER_PRINTED)]
    shown += columns.others if "details" in parts else ()
    unread = _unread(kit, deck, deck.table, [column for column in others if column not in shown])
    example = f'{{{{ row["{unread[0]}"] }}}}' if unread else ""
    hint = f'Use them in {deck.template}, as in {example}, or list them under "hide".'
    return looks.unshown_note(table, unread, hint)


def _filled(table: Table, known: Sequence[str]) -> list[str]:
    keys = set(map(column_key, (*known, *looks.REMARKS)))
    others = (column for column in table.columns if column_key(column) not in keys)
    return [column for column in others if any(row.cells[column] for row in table.rows)]


def _unread(kit: Kit, component: Component, table: str, columns: list[str]) -> list[str]:
    if not columns:
        return []
    for other in kit.settings.components.values():
        is_bundled = isinstance(other, Board) or (
            isinstance(other, RowComponent) and not other.template
        )
        if other is not component and is_bundled and reads_table(kit, other, table):
            return []  # That one prints them, or says that it does not.
    return unmentioned(kit, table, columns)
