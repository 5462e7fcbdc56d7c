"""`referee` in a template. Nothing is worked out until a template asks for it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from generator.checks.play import idle_result
from generator.checks.setup import Placed, placings
from generator.kinds.sheet.referee.odds import Forces, LossesRow, OddsSheet, OddsTable, OpeningOdds
from generator.model.kit import Kit
from generator.model.names import title_of
from generator.model.reads import note_read
from generator.model.table import Row, Table
from generator.model.views import Cell
from generator.play.declared import declared_game
from generator.play.game import Game
from generator.play.odds.declared import combat_rule
from generator.play.odds.forces import Force
from generator.play.odds.rolls import RollRule, roll_rule
from generator.play.odds.solve import Odds
from generator.play.odds.wording import combat_wording, listed, percent
from generator.play.rulings import kit_wording, rulings
from generator.play.turn_log import log_columns
from generator.play.wording import battle_wording, turn_wording, victory_wording

MAX_NAMED_ROWS = 20
_WHOLE_ROW = {"yes", "true", "x", "all", "1"}
_NOT_SUPPLIED = {"", "no", "false", "0", "-"}
MAX_DISTANCE_COLUMNS = 20


class Supplied(NamedTuple):
    what: str
    detail: str


def supplied(kit: Kit) -> list[Supplied]:
    settings = kit.settings
    note_read("settings", *(f"components.{key}.supplied" for key in settings.components))
    return [
        *(item for name, table in kit.tables.items() for item in _supplied_cells(name, table)),
        *(
            Supplied(title_of(name, fact.label), _shown(kit.facts[name]))
            for name, fact in settings.facts.items()
            if fact.supplied
        ),
        *(Supplied(c.heading, c.supplied) for c in settings.components.values() if c.supplied),
    ]


def _shown(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_shown, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def _supplied_cells(name: str, table: Table) -> Iterator[Supplied]:
    """A `supplied` cell names the supplied columns of its row, or says "yes" for all of them."""
    rows_by_column: dict[str, list[Row]] = {}
    for row in table.rows if table.column("supplied") else ():
        for word in map(str.strip, re.split("[;,]", row.get("supplied"))):
            column = table.column(word) or ("" if word.casefold() in _WHOLE_ROW else word)
            if word.casefold() not in _NOT_SUPPLIED:
                rows_by_column.setdefault(column, []).append(row)
    heading = title_of(name.rsplit("/")[-1].partition(".")[0], "")
    order = {column: rank for rank, column in enumerate(("", *table.columns))}
    for column in sorted(rows_by_column, key=lambda column: order.get(column, len(order))):
        what = f"{heading}: {column}" if column else heading
        yield Supplied(what, _which(table, rows_by_column[column]))


def _which(table: Table, rows: Sequence[Row]) -> str:
    column = table.column("name", "title") or table.columns[0]
    numbers = {row.number for row in rows}
    others = [row for row in table.rows if row.number not in numbers]
    if not others:
        return f"All {len(numbers)}." if len(numbers) > 1 else f"{rows[0].get(column)}."
    but = len(others) < len(numbers) / 2
    names = list(dict.fromkeys(row.get(column) for row in (others if but else rows)))
    if len(names) > MAX_NAMED_ROWS:
        return f"{len(numbers)} of {len(table.rows)}, marked in {table.file}."
    return f"{'All but ' if but else ''}{listed(names)}."


class Distances(NamedTuple):
    name: str
    label: str
    """A short form of the name, for the head of its column; empty if it has no column."""
    owner: str
    steps: list[int | None]


def capital_distances(game: Game) -> list[Distances]:
    """Between capitals, the players' first. On a large map, only theirs have columns."""
    order = {player: rank for rank, player in enumerate(game.players)}
    spaces = sorted(game.capitals, key=lambda s: order.get(game.start[s].owner, len(order)))
    columns = spaces
    if len(spaces) > MAX_DISTANCE_COLUMNS:
        columns = [s for s in spaces if game.start[s].owner][:MAX_DISTANCE_COLUMNS]
    labels = dict(zip(columns, _labels([game.capitals[s] for s in columns]), strict=True))
    return [
        Distances(
            game.capitals[space],
            labels.get(space, ""),
            game.start[space].owner,
            list(map(game.distances([space]).get, columns)),
        )
        for space in spaces
    ]


def _labels(names: Sequence[str]) -> list[str]:
    """The shortest start of each name, of three letters or more, that no other shares."""

    def label(name: str) -> str:
        starts = (name[:length] for length in range(3, len(name)))
        return next((s for s in starts if sum(n.startswith(s) for n in names) == 1), name)

    return list(map(label, names))


class Step(NamedTuple):
    name: str
    text: str
    ruling: int
    """The number of the ruling that cites it, or 0."""


class NumberedRuling(NamedTuple):
    number: int
    topic: Cell
    wording: str
    """Of the declared rules that it cites."""
    own_words: Cell


class Start(NamedTuple):
    space: str
    capital: str
    owner: str
    troops: str
    spare: str
    """The troops that can attack from here."""


class GameView(NamedTuple):
    players: tuple[str, ...]
    rounds: int
    space_word: str
    start: list[Start]
    cards: list[tuple[str, str]]
    """Each card with its player."""
    turn: list[Step]
    battle: list[Step]
    victory: list[Step]
    idle_result: str
    log_columns: tuple[str, ...]


class CombatView(NamedTuple):
    name: str
    title: str
    steps: list[Step]


class Referee:
    """Its members raise `KitError` if the rules make no sense."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._odds = OddsSheet(kit)

    @cached_property
    def _game(self) -> Game:
        return declared_game(self._kit)

    @cached_property
    def rules(self) -> dict[str, str]:
        return kit_wording(self._kit)

    @cached_property
    def rulings(self) -> list[NumberedRuling]:
        return [
            NumberedRuling(
                number,
                Cell(row.get("topic"), row.place("topic")),
                " ".join(self.rules[name] for name in cited),
                Cell(row.get("ruling"), row.place("ruling")),
            )
            for number, (row, cited) in enumerate(rulings(self._kit, self.rules, []), start=1)
        ]

    def _steps(self, wording: Mapping[str, str]) -> list[Step]:
        listed = enumerate(rulings(self._kit, self.rules, []), start=1)
        numbers = {(name, self.rules[name]): n for n, ruling in listed for name in ruling.rules}
        return [Step(name, text, numbers.get((name, text), 0)) for name, text in wording.items()]

    @cached_property
    def game(self) -> GameView | None:
        if self._kit.settings.play is None:
            return None
        game = self._game
        return GameView(
            game.players,
            game.rounds,
            game.play.space_word,
            [
                Start(
                    space,
                    game.capitals.get(space, ""),
                    owner,
                    _named(force),
                    _named(game.spare(space)),
                )
                for space, (owner, force) in game.start.items()
            ],
            [(card.name, game.called(card.player)) for card in game.cards],
            self._steps(turn_wording(game)),
            self._steps(battle_wording(game)),
            self._steps(victory_wording(game)),
            idle_result(game),
            log_columns(game),
        )

    @cached_property
    def pieces(self) -> list[Placed]:
        return placings(self._kit, [])

    def combat(self, name: str = "") -> CombatView:
        rule = combat_rule(self._kit, name)
        return CombatView(rule.name, rule.title, self._steps(combat_wording(rule)))

    @property
    def combats(self) -> list[str]:
        return list(self._kit.settings.combat)

    def roll(self, name: str) -> RollRule:
        return roll_rule(self._kit, name)

    @property
    def rolls(self) -> list[str]:
        return list(self._kit.settings.rolls)

    def odds_table(
        self, combat: str = "", attackers: Forces = (), defenders: Forces = ()
    ) -> OddsTable:
        game = self._game if self._kit.settings.play else None
        return self._odds.table(combat, attackers, defenders, game)

    def odds(self, attack: int | str, defend: int | str, combat: str = "") -> Odds:
        return self._odds.table(combat, [attack], [defend], None).rows[0].odds[0]

    def losses(self, combat: str, attackers: Forces, defender: int | str) -> list[LossesRow]:
        return self._odds.losses(combat, attackers, defender)

    @cached_property
    def openings(self) -> list[OpeningOdds]:
        return self._odds.openings(self._game)

    @cached_property
    def distances(self) -> list[Distances]:
        return capital_distances(self._game)

    @cached_property
    def supplied(self) -> list[Supplied]:
        return supplied(self._kit)

    @staticmethod
    def percent(chance: float, digits: int = 0) -> str:
        return percent(chance, digits)


def _named(force: Force) -> str:
    return str(force) if force.size else ""
