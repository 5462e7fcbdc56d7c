"""The game that an earlier build declared, put together again from its manifest."""

from collections.abc import Sequence
from dataclasses import fields, replace

from generator.changes.edition import Edition, StoredTable
from generator.changes.old_rules import OldRules, is_known
from generator.changes.run_options import other_language
from generator.diagnostics import KitError, Place, error
from generator.export.inputs import flat_settings, row_marks
from generator.export.unprinted import Value, checksum_of, text_of
from generator.model.components import TableComponent
from generator.model.grid import MapComponent
from generator.model.kit import Fact, Kit
from generator.model.reads import recording
from generator.model.table import Row, Table
from generator.play.declared import declared_game
from generator.play.game import Game
from generator.play.odds.battle import MAX_STEPS
from generator.typeset.markup import fact_text
from generator.words import ENGLISH, Catalogue, bundled_catalogue, speaking

_LOST = "\ufffd"


def old_game(old: Edition, kit: Kit, place: Place) -> Game:
    """Raises `KitError` if it had none, or if a part of it is kept only as a checksum."""
    with speaking(_catalogue_of(old, kit, place)):
        rules, has_other_board = OldRules(old, kit), _has_other_board(old, kit)
    play, combat = rules.sections["play"], rules.sections["combat"]
    if play is None:
        hint = "Name a build or a revision from after [play] was added."
        raise KitError(
            error("no-old-game", "That build has no [play] to compare with.", place, hint)
        )
    hint = "Name a git revision, or a copy of the kit's folder from that time."
    unknown = KitError(
        error("no-old-game", "That build does not record all that its game was.", place, hint)
    )
    if not (is_known(play) and is_known(combat)) or has_other_board:
        raise unknown
    facts = {name: Fact(value=value) for name, value in rules.facts.items() if is_known(value)}
    guesses = [*play.players, *map(str, range(MAX_STEPS + 1))]
    tables = {
        name: table
        for name, stored in old.tables.items()
        if (table := _table(stored, kit.tables.get(name), guesses))
    }
    settings = replace(kit.settings, facts=facts, play=play, combat=combat)
    try:
        with recording() as reads:
            game = declared_game(replace(kit, settings=settings, tables=tables))
    except KitError:
        raise unknown from None
    rows = (row for table in tables.values() for row in table.rows)
    lost = {(r.file, r.number, c) for r in rows for c, cell in r.cells.items() if cell == _LOST}
    if lost & reads.cells:
        raise unknown
    return game


def _catalogue_of(old: Edition, kit: Kit, place: Place) -> Catalogue:
    """A manifest has yes and no in the words of its print."""
    if not (errors := other_language(old, kit, place)):
        return kit.catalogue
    if text_of(old.settings.get("language", ENGLISH)) != ENGLISH:
        raise KitError(*errors)
    return bundled_catalogue()


def _has_other_board(old: Edition, kit: Kit) -> bool:
    """Whether a key has changed that decides which spaces touch."""
    keys = {field.name for field in fields(MapComponent)} - {f.name for f in fields(TableComponent)}
    today = {key: fact_text(value) for key, value in flat_settings(kit.settings)}
    return any(
        checksum_of(key, today.get(key, "")) != checksum_of(key, old.settings.get(key, ""))
        for key in {*today, *old.settings}
        if key.startswith("components.") and key.rpartition(".")[2] in keys
    )


def _table(stored: StoredTable, today: Table | None, guesses: Sequence[str]) -> Table | None:
    if today and [mark for _, mark in row_marks(today)] == [mark for _, mark in stored.marks]:
        return today
    if not stored.rows:
        return None
    columns = tuple(stored.rows[0])
    known = {
        checksum_of(column, text): text
        for column in columns
        for text in (*guesses, *(row.get(column) for row in (today.rows if today else ())))
    }

    def cell(column: str, value: Value) -> str:
        text = text_of(value)
        return known.get(checksum_of(column, value), _LOST) if text is None else text

    rows = tuple(
        Row(stored.file, number, {column: cell(column, row[column]) for column in columns})
        for number, row in enumerate(stored.rows, start=2)
    )
    return (
        replace(today, columns=columns, rows=rows) if today else Table(stored.file, columns, rows)
    )
