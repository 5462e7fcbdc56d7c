"""How a bot expects a battle to end, if it is fought to the last."""

from functools import lru_cache
from math import fsum
from operator import mul
from typing import NamedTuple

from generator.play.engine import cards
from generator.play.engine.armies import strongest
from generator.play.engine.core import Engine
from generator.play.engine.state import Army, State
from generator.play.odds.battle import Battle, Rule
from generator.play.odds.combat_kinds import DiceShift, HighestRule, Pair
from generator.play.odds.forces import Force, Unit
from generator.play.odds.solve import Grid, outlooks

NO_SHIFT = DiceShift()
_GRID_SIDES = (12, 24, 64, 128)
"""In steps. A larger battle is scaled down to the last."""
_SPARRING = 6


class Forecast(NamedTuple):
    wins: float
    """The attacker's chance."""
    after_win: int
    after_loss: int
    """The steps that the winner has left, on average."""
    survivors: Army
    """Of the attacker, after a win."""
    attacker_loses: float
    defender_loses: float
    """In power, on average."""


class BattleOdds:
    """Exact for armies of one kind of unit. A mixed army counts as so many of its main unit."""

    def __init__(self, engine: Engine) -> None:
        self.engine, self.rule = engine, engine.game.combat
        self.unit_powers = [self._unit_power(unit) for unit in engine.units]
        self.forecast = lru_cache(maxsize=200_000)(self._forecast)
        self.power = lru_cache(maxsize=50_000)(self._power)
        self.less = lru_cache(maxsize=50_000)(_less)
        self.enough = lru_cache(maxsize=50_000)(self._enough)

    def forecast_in(self, state: State, seat: int, attackers: Army, target: int) -> Forecast:
        """With what the cards in play do to the dice."""
        if state.effects and (shift := cards.dice_for(state, seat, target)[0]) != NO_SHIFT:
            return self.forecast(attackers, state.armies[target], shift)
        return self.forecast(attackers, state.armies[target])

    def _power(self, army: Army) -> float:
        """The army's worth in battle, counted in the weakest unit."""
        return fsum(map(mul, army, self.unit_powers))

    def _unit_power(self, unit: Unit) -> float:
        weakest = self.engine.units[-1]
        if unit == weakest:
            return 1.0

        def wins(attacker: Unit, defenders: int) -> float:
            return self._outlook((attacker, _SPARRING), (weakest, defenders), NO_SHIFT)[0]

        even, by_steps = wins(weakest, _SPARRING), _SPARRING * unit.steps / weakest.steps
        matches = range(1, 4 * _SPARRING + 1)
        match = min(matches, key=lambda n: (round(abs(wins(unit, n) - even), 6), abs(n - by_steps)))
        return match / _SPARRING

    def _forecast(self, attackers: Army, defenders: Army, shift: DiceShift = NO_SHIFT) -> Forecast:
        a, d = self.engine.steps(attackers), self.engine.steps(defenders)
        if not (a and d):
            return Forecast(float(a > 0), a, d, attackers, 0.0, 0.0)
        wins, a_share, d_share = self._outlook(
            self._as_one_kind(attackers), self._as_one_kind(defenders), shift
        )
        after_win = min(a, max(1, round(a * a_share / wins))) if wins else 1
        after_loss = min(d, round(d * d_share / (1 - wins))) if wins < 1 else 1
        return Forecast(
            wins,
            after_win,
            max(after_loss, d_share > 0),
            self.engine.standing(attackers, after_win),
            self.power(attackers) * (1 - a_share),
            self.power(defenders) * (1 - d_share),
        )

    def _enough(self, pool: Army, defenders: Army, chance: float) -> int:
        """The fewest of `pool` that win with this chance, or all."""
        low, high = 1, sum(pool)
        while low < high:
            middle = (low + high) // 2
            if self.forecast(strongest(pool, middle), defenders).wins >= chance:
                high = middle
            else:
                low = middle + 1
        return high

    def _as_one_kind(self, army: Army) -> tuple[Unit, int]:
        main = max(range(len(army)), key=lambda unit: army[unit] * self.unit_powers[unit])
        return self.engine.units[main], max(1, round(self.power(army) / self.unit_powers[main]))

    def _outlook(
        self, attacker: tuple[Unit, int], defender: tuple[Unit, int], shift: DiceShift
    ) -> tuple[float, float, float]:
        """The chance to win, and the share of each side that is left on average."""
        steps = [unit.steps * count for unit, count in (attacker, defender)]
        scale = min(1, _GRID_SIDES[-1] / max(steps))
        a, d = (max(1, round(side * scale)) for side in steps)
        bonus = None
        if isinstance(self.rule, HighestRule) and self.rule.bonus_fixed:
            bonus = self.rule.bonus(*(Force((side,)).ladder()[-1] for side in (attacker, defender)))
        side = next(side for side in _GRID_SIDES if side >= max(a, d))
        wins, _, _, a_left, d_left, _ = _grid(
            self.rule, attacker[0], defender[0], shift, bonus, side
        )[a][d]
        return wins, a_left / a, d_left / d


def _less(army: Army, units: int) -> Army:
    return strongest(army, sum(army) - units)


@lru_cache(maxsize=128)  # Experiments play many games with one combat.
def _grid(
    rule: Rule, attacker: Unit, defender: Unit, shift: DiceShift, bonus: Pair | None, side: int
) -> Grid:
    forces = (Force(((unit, -(-side // unit.steps)),)) for unit in (attacker, defender))
    battle = Battle(rule, next(forces), next(forces), shift)
    battle.fixed_bonus = bonus
    return outlooks(battle)
