"""`referee` in a template. Nothing is worked out until a template asks for it."""

from collections.abc import Iterable, Sequence
from functools import cached_property, partial
from typing import Any, NamedTuple

from jinja2 import StrictUndefined

from generator.checks.setup import Placed, placings
from generator.diagnostics import Finding, KitError, Place, error
from generator.kinds.sheet.referee.log_form import LogForm, log_form
from generator.kinds.sheet.referee.odds import Forces, LossesRow, OddsSheet, OddsTable, OpeningOdds
from generator.kinds.sheet.referee.supplied import WHOLE_ROW, Supplied, supplied, supplied_columns
from generator.model.kit import Kit
from generator.model.reads import note_read
from generator.model.views import Cell, RowView, row_of
from generator.play.card_wording import space_words
from generator.play.declared import declared_game
from generator.play.game import Game
from generator.play.odds.battle import read_force
from generator.play.odds.declared import combat_rule
from generator.play.odds.example import worked_example
from generator.play.odds.forces import Force
from generator.play.odds.rolls import RollRule, roll_rule
from generator.play.odds.solve import Odds
from generator.play.odds.wording import combat_wording, paragraph, percent
from generator.play.rulebook import Rulebook
from generator.play.rulings import kit_wording, rulings
from generator.play.turn_log import log_columns
from generator.play.wording import (
    battle_wording,
    holdings,
    idle_result,
    listed_cards,
    turn_wording,
    victory_wording,
)
from generator.words import Said, decimal, is_translated, listed, say, translated

MAX_DISTANCE_COLUMNS = 20
MAX_OPENINGS = 36
DAGGER = "†"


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


def _labels(names: Sequence[str], least: int = 3) -> list[str]:
    """The shortest start of each name, of so many letters or more, that no other shares."""

    names = list(map(translated, names))

    def label(name: str) -> str:
        starts = (name[:length] for length in range(least, len(name)))
        return next((s for s in starts if sum(n.startswith(s) for n in names) == 1), name)

    return [Said(label(name)) if is_translated(name) else label(name) for name in names]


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
    called: dict[str, str]
    """Each player's name within a sentence."""
    initials: dict[str, str]
    """For a form: the fewest letters that tell each player from the others."""
    holdings: dict[str, list[str]]
    """Each player's troops at the start, in words."""
    rounds: int
    space_word: str
    start: list[Start]
    cards: list[tuple[str, str]]
    """Each card with its players."""
    turn: list[Step]
    battle: list[Step]
    victory: list[Step]
    idle_result: str
    log_columns: tuple[str, ...]
    log: LogForm


class CombatView(NamedTuple):
    name: str
    title: str
    steps: list[Step]


class _NotInForce(StrictUndefined):
    """A rule that the kit's settings leave out. A template may ask for it, but not print it."""

    __slots__ = ()

    def __bool__(self) -> bool:  # type: ignore[override]
        return False


class Referee:
    """Its members raise `KitError` if the rules make no sense."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._odds = OddsSheet(kit)
        self._rulebook = Rulebook(kit)

    @cached_property
    def _game(self) -> Game:
        return declared_game(self._kit)

    @cached_property
    def rules(self) -> dict[str, str]:
        return kit_wording(self._kit)

    def rule(self, name: str, /, *more: str) -> str | StrictUndefined:
        """The sentences of those that are in force."""
        if text := paragraph(*(self._rulebook.text(str(each)) for each in (name, *more))):
            return text
        message = f'The kit has no rule "{name}" as kit.toml now stands.'
        hint = f'Remove it here, or print it only {{% if rule("{name}") %}}.'
        fail: Any = partial(_stop, error("unknown-rule", message, Place(), hint, str(name)))
        return _NotInForce(message, exc=fail)

    def example(
        self, attack: int | str, defend: int | str, combat: str = "", dice: str = ""
    ) -> str:
        rule = combat_rule(self._kit, combat)
        attacker, defender = (read_force(rule, str(force), Place()) for force in (attack, defend))
        return worked_example(rule, attacker, defender, str(dice))

    def mark(self, subject: RowView | str | None = None, column: str = WHOLE_ROW) -> str:
        """A dagger for a supplied cell, for a rule that a ruling cites, or else always."""
        note_read("settings", "mark_supplied")
        if isinstance(subject, RowView):
            row = row_of(subject)
            is_supplied = not {WHOLE_ROW, row.header(column) or column}.isdisjoint(
                supplied_columns(row)
            )
        else:
            is_supplied = subject is None or subject in self._ruling_numbers
        return DAGGER if is_supplied and self._kit.settings.mark_supplied else ""

    @cached_property
    def _ruling_numbers(self) -> dict[str, int]:
        numbered = enumerate(rulings(self._kit, self.rules, []), start=1)
        return {name: number for number, ruling in numbered for name in ruling.rules}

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

    def _steps(self, wording: Iterable[tuple[str, str]]) -> list[Step]:
        """Another combat than the kit's main one may have other words under the same name."""
        numbers = {(name, self.rules[name]): n for name, n in self._ruling_numbers.items()}
        return [Step(name, text, numbers.get((name, text), 0)) for name, text in wording]

    def _turn_steps(self) -> list[Step]:
        """With a step for each card, which also says how long its bans last."""
        game, numbers = self._game, self._ruling_numbers
        steps = self._steps(turn_wording(game).items())
        return [step for step in steps if step.name not in ("cards", "ban_length")] + [
            Step(
                "cards",
                text,
                numbers.get("cards") or numbers.get("ban_length", 0) * bool(card.bans),
            )
            for card, text in zip(game.cards, listed_cards(game), strict=True)
        ]

    @cached_property
    def game(self) -> GameView | None:
        if self._kit.settings.play is None:
            return None
        game = self._game
        return GameView(
            game.players,
            {player: game.called(player) for player in game.players},
            dict(zip(game.players, _labels(game.players, least=1), strict=True)),
            {player: holdings(game, player) for player in game.players},
            game.rounds,
            space_words(game)["space"],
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
            [(card.name, _holders(game, card.players)) for card in game.cards],
            self._turn_steps(),
            self._steps(battle_wording(game).items()),
            self._steps(victory_wording(game).items()),
            idle_result(game),
            log_columns(game),
            log_form(game),
        )

    @cached_property
    def pieces(self) -> list[Placed]:
        return placings(self._kit, [])

    def combat(self, name: str = "") -> CombatView:
        rule = combat_rule(self._kit, name)
        return CombatView(rule.name, rule.title, self._steps(combat_wording(rule).items()))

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
    def best_openings(self) -> list[OpeningOdds]:
        """All that fit on a page: on a large map, each player's likeliest."""
        if len(self.openings) <= MAX_OPENINGS:
            return self.openings
        players, best = (
            self._game.players,
            sorted(self.openings, key=lambda o: -o.odds.attacker_wins),
        )
        share = max(2, MAX_OPENINGS // len(players))
        return [o for player in players for o in [o for o in best if o.player == player][:share]]

    @cached_property
    def distances(self) -> list[Distances]:
        return capital_distances(self._game)

    @cached_property
    def supplied(self) -> list[Supplied]:
        return supplied(self._kit)

    @staticmethod
    def percent(chance: float, digits: int = 0) -> str:
        return decimal(percent(chance, digits))


def _stop(finding: Finding, _message: str) -> KitError:
    return KitError(finding)


def _holders(game: Game, players: Sequence[str]) -> str:
    is_all = len(players) == len(game.players)
    return say("checklist.each_player") if is_all else listed(map(game.called, players))


def _named(force: Force) -> str:
    return str(force) if force.size else ""
