"""The odds on referee sheets. All tables of one combat share their work."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.diagnostics import KitError, Place, error
from generator.model.kit import Kit
from generator.play.forecasts import opening_attacks
from generator.play.game import Game, spaces_of
from generator.play.odds.battle import Battle, Rule, most_steps, read_force
from generator.play.odds.combat_kinds import HitsRule
from generator.play.odds.declared import combat_rule
from generator.play.odds.forces import Force
from generator.play.odds.solve import Odds, OddsSolver
from generator.words import noun

MAX_TABLE_FORCES = 40
USUAL_TABLE_FORCES = 16
SMALL_FORCE = 12
"""Up to this size, a table has room for every number."""
SAFE_CHANCE = 0.9
_ROUND_NUMBERS = (2, 3, 5, 7, 10, 15, 20, 25, 30, 35, 40, 50, 60, 80, 100, 150, 200, 300, 400)
_WITHOUT_A_MAP = range(1, 11)

Forces = Iterable[int | str]


class OddsRow(NamedTuple):
    force: str
    odds: list[Odds]


class OddsTable(NamedTuple):
    title: str
    unit: str
    """What a force that is only a number consists of; empty if all name their units."""
    multiplier: str
    """Such as "stature 2": what a force has unless it says otherwise."""
    defenders: list[str]
    rows: list[OddsRow]
    has_draws: bool


class LossesRow(NamedTuple):
    force: str
    chances: list[float]
    """Of 0, 1, 2 … losses."""


class OpeningOdds(NamedTuple):
    player: str
    origin: str
    target: str
    attackers: str
    defenders: str
    odds: Odds
    enough: int
    """The fewest of the attackers that have a safe chance; 0 if all of them do not."""


class OddsSheet:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._solvers: dict[Rule, OddsSolver] = {}

    def table(
        self, combat: str, attackers: Forces, defenders: Forces, game: Game | None
    ) -> OddsTable:
        """Where no forces are given: those that `game` really has, or else 1 to 10."""
        rule = combat_rule(self._kit, combat)
        attackers, defenders = _texts(attackers), _texts(defenders)
        own = _strengths(game) if game and game.combat.units == rule.units else ([], [])
        rows, columns = (
            _parsed(rule, typed) or usual or _parsed(rule, _WITHOUT_A_MAP)
            for typed, usual in zip((attackers, defenders), own, strict=True)
        )
        odds = self._solved(rule, [(a, d) for a in rows for d in columns])
        named = _names_units(attackers) and _names_units(defenders)
        return OddsTable(
            rule.title,
            "" if named else noun(rule.units[0].name, rule.units[0].plural, 2),
            f"{rule.multiplier} {rule.default_multiplier}"
            if isinstance(rule, HitsRule) and rule.multiplier and rule.stronger_wins
            else "",
            [_label(rule, force, named) for force in columns],
            [OddsRow(_label(rule, a, named), [odds[a, d] for d in columns]) for a in rows],
            any(cell.draw for cell in odds.values()),
        )

    def losses(self, combat: str, attackers: Forces, defender: int | str) -> list[LossesRow]:
        """What the first roll of each attacker costs the defender. The rows are equally long."""
        rule, attackers = combat_rule(self._kit, combat), _texts(attackers)
        named = _names_units(attackers)
        [target], forces = _parsed(rule, [defender]), _parsed(rule, attackers)
        spreads = [list(Battle(rule, force, target).first_roll()[1]) for force in forces]
        length = max(map(len, spreads), default=0)
        return [
            LossesRow(_label(rule, force, named), [*s, *[0.0] * (length - len(s))])
            for force, s in zip(forces, spreads, strict=True)
        ]

    def openings(self, game: Game) -> list[OpeningOdds]:
        rule, attacks = game.combat, list(opening_attacks(game))
        odds = self._solved(rule, [(attack.attackers, attack.defenders) for attack in attacks])
        return [
            OpeningOdds(
                player,
                origin,
                target,
                _label(rule, a),
                _label(rule, d),
                odds[a, d],
                self._enough(rule, a, d),
            )
            for player, origin, target, a, d in attacks
        ]

    def _enough(self, rule: Rule, attackers: Force, defenders: Force) -> int:
        def is_safe(size: int) -> bool:
            odds = self._solvers[rule].odds(attackers.strongest(size), defenders)
            return odds.attacker_wins >= SAFE_CHANCE

        sizes = range(1, attackers.size + 1)
        return sizes[bisect_left(sizes, True, key=is_safe)] if is_safe(attackers.size) else 0

    def _solved(
        self, rule: Rule, battles: Sequence[tuple[Force, Force]]
    ) -> dict[tuple[Force, Force], Odds]:
        solver = self._solvers.setdefault(rule, OddsSolver(rule))
        largest_first = sorted(battles, key=lambda pair: -pair[0].steps * pair[1].steps)
        return {battle: solver.odds(*battle) for battle in largest_first}


def _texts(typed: Forces) -> list[str]:
    return [str(force) for force in ([typed] if isinstance(typed, int | str) else typed)]


def _names_units(typed: Sequence[str]) -> bool:
    """Whether forces were asked for, and none of them as a bare number."""
    return bool(typed) and not any(text.partition(",")[0].strip().isdecimal() for text in typed)


def _parsed(rule: Rule, typed: Forces) -> list[Force]:
    texts = _texts(typed)
    if len(texts) > MAX_TABLE_FORCES:
        message = f"An odds table cannot have {len(texts)} forces on one side."
        hint = f"Give up to {MAX_TABLE_FORCES}, or make several tables."
        raise KitError(error("odds-table-too-large", message, Place(), hint))
    return [read_force(rule, text, Place()) for text in texts]


def _label(rule: Rule, force: Force, named: bool = False) -> str:
    is_plain = not named and [unit for unit, _ in force.groups] == [rule.units[0]]
    label = str(force.size) if is_plain else str(force)
    if isinstance(rule, HitsRule) and force.multiplier is not None:
        return f"{label}, {rule.multiplier} {force.multiplier}"
    return label


def _strengths(game: Game) -> tuple[list[Force], list[Force]]:
    """Attackers: what each space and each player can spare, and round numbers below that."""
    spare = []
    for player in game.players:
        army = Force()
        for space in spaces_of(game.start, player):
            spare.append(game.spare(space))
            army = army.plus(spare[-1])
        spare += [army] if army.steps <= most_steps(game.combat) else []
    held = [holding.force for holding in game.start.values()]
    if game.reinforcements:  # Armies outgrow a small start.
        grown = Force.of({game.reinforcements.unit: SMALL_FORCE})
        spare, held = [*spare, grown], [*held, grown]
    largest = max(spare, key=lambda force: force.size, default=Force())
    rounded = [
        largest.strongest(size)
        for size in _ROUND_NUMBERS
        if size < largest.size and all(abs(size - force.size) > size / 10 for force in spare)
    ]
    return _thinned(spare + (_every_size(spare) or rounded)), _thinned(held + _every_size(held))


def _every_size(forces: Sequence[Force]) -> list[Force]:
    """From 1 to the largest; none if that is not small."""
    largest = max(forces, key=lambda force: force.size, default=Force())
    sizes = range(1, largest.size + 1) if largest.size <= SMALL_FORCE else ()
    return [largest.strongest(size) for size in sizes]


def _thinned(forces: Iterable[Force]) -> list[Force]:
    """By unit and then by size, and evenly chosen if there are too many for a page."""
    ordered = sorted(
        {f for f in forces if f.size},
        key=lambda f: ([unit for unit, _ in f.groups], f.size, f.groups),
    )
    if len(ordered) <= USUAL_TABLE_FORCES:
        return ordered
    stride = (len(ordered) - 1) / (USUAL_TABLE_FORCES - 1)
    return [ordered[round(index * stride)] for index in range(USUAL_TABLE_FORCES)]
