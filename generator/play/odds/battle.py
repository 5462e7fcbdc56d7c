"""One battle, roll by roll. Its state is the pair of steps that the two sides have left."""

from collections import defaultdict
from itertools import product
from operator import add

from generator.diagnostics import KitError, Place, error
from generator.play.odds.combat_kinds import (
    AttritionRule,
    DiceShift,
    Exchange,
    HighestRule,
    HitsRule,
    Pair,
    Spread,
    compared,
    spreads,
    volley,
)
from generator.play.odds.forces import Force, parse_force

Rule = HighestRule | HitsRule | AttritionRule

_NO_SHIFT = DiceShift()
MAX_COMPARED_DICE = 6
MAX_STEPS = 500
MAX_VOLLEY_STEPS = 200
"""Lower, because a roll with a die for every unit has far more results."""


def is_one_roll(rule: Rule) -> bool:
    return isinstance(rule, HitsRule) and rule.one_roll


def most_steps(rule: Rule) -> int:
    return MAX_STEPS if isinstance(rule, HighestRule) or is_one_roll(rule) else MAX_VOLLEY_STEPS


def require_within_limit(rule: Rule, force: Force, place: Place) -> None:
    if force.steps > most_steps(rule):
        raise too_large(rule, force, place)


def too_large(rule: Rule, force: Force, place: Place) -> KitError:
    counted = "units" if force.steps == force.size else "steps"
    hint = f"This combat is worked out for up to {most_steps(rule)} {counted} a side."
    return KitError(error("force-too-large", f"A force of {force} is too large.", place, hint))


def read_force(rule: Rule, text: str, place: Place) -> Force:
    """Raises `KitError` if `text` is not a force that `rule` can work with."""
    multiplier = rule.multiplier if isinstance(rule, HitsRule) else ""
    force = parse_force(text, rule.units, place, multiplier)
    require_within_limit(rule, force, place)
    return force


class Battle:
    def __init__(
        self, rule: Rule, attacker: Force, defender: Force, shift: DiceShift = _NO_SHIFT
    ) -> None:
        for force in (attacker, defender):
            require_within_limit(rule, force, Place())
        self.rule, self.shift = rule, shift
        self.attacker, self.defender = attacker.ladder(), defender.ladder()
        self.start: Pair = attacker.steps, defender.steps
        self.fixed_bonus: Pair | None = None
        if not isinstance(rule, HighestRule):
            self._spreads = (
                spreads(rule, self.attacker, 0, shift.add[0]),
                spreads(rule, self.defender, 1, shift.add[1]),
            )
        elif rule.bonus_fixed:
            self.fixed_bonus = rule.bonus(self.attacker[-1], self.defender[-1])

    def bonus(self, a: int, d: int) -> Pair:
        assert isinstance(self.rule, HighestRule)
        earned = self.fixed_bonus or self.rule.bonus(self.attacker[a], self.defender[d])
        return earned[0] + self.shift.add[0], earned[1] + self.shift.add[1]

    def dice(self, a: int, d: int) -> Pair:
        assert isinstance(self.rule, HighestRule)
        dice, extra = self.rule.dice(self.attacker[a], self.defender[d]), self.shift.extra
        if not any(extra):
            return dice
        attacker, defender = (max(1, min(n, MAX_COMPARED_DICE)) for n in map(add, dice, extra))
        return attacker, defender

    def volley(self, a: int, d: int) -> tuple[Spread, Spread]:
        assert not isinstance(self.rule, HighestRule)
        return volley(self.rule, *self._spreads, a, d)

    def exchange(self, a: int, d: int) -> Exchange:
        """Every possible result of one roll. No side loses more than it has."""
        if not isinstance(self.rule, HighestRule):
            attacker, defender = self.volley(a, d)
            pairs = product(enumerate(attacker), enumerate(defender))
            return {(i, j): p * q for (i, p), (j, q) in pairs if p and q}
        dice = self.dice(a, d)
        results = compared(self.rule.comparison, dice, self.bonus(a, d))
        if min(dice) <= min(a, d):
            return results
        capped: dict[Pair, float] = defaultdict(float)
        for (a_lost, d_lost), chance in results.items():
            capped[min(a_lost, a), min(d_lost, d)] += chance
        return capped

    def first_roll(self) -> tuple[Spread, Spread]:
        """The chance of 0, 1, 2 … losses in the first roll, for the attacker and the defender."""
        if not isinstance(self.rule, HighestRule):
            return self.volley(*self.start)
        results = self.exchange(*self.start)
        attacker, defender = (
            [
                sum((chance for lost, chance in results.items() if lost[side] == count), 0.0)
                for count in range(max(lost[side] for lost in results) + 1)
            ]
            for side in (0, 1)
        )
        return attacker, defender

    def steps_leaving(self, attackers: int, defenders: int) -> Pair | None:
        """The steps left, if one or more rolls can leave just so many units standing."""
        seen: set[Pair] = set()
        waiting = [self.start]
        while waiting:
            a, d = waiting.pop()
            for a_lost, d_lost in self.exchange(a, d):
                state = a - a_lost, d - d_lost
                left = self.attacker[state[0]].units, self.defender[state[1]].units
                if left == (attackers, defenders):
                    return state
                are_enough = left[0] >= attackers and left[1] >= defenders
                if state not in seen and are_enough and all(state):
                    seen.add(state)
                    waiting.append(state)
        return None
