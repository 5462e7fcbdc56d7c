"""The kinds of combat, and what one roll costs each side.

Either the highest dice are compared, or both sides roll at once and neither's dice depend on the
other's: a volley.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import comb
from typing import NamedTuple

from generator.model.combat import Side, Ties
from generator.play.odds.forces import Force, Strength, Unit

Pair = tuple[int, int]
"""A number for the attacker, and one for the defender."""
Exchange = Mapping[Pair, float]
"""The steps that the two sides lose in one roll, to the chance of that."""

_TIE_COSTS = {"defender": (1, 0), "attacker": (0, 1), "both": (1, 1), "neither": (0, 0)}

Spread = list[float]
"""The chance of 0, 1, 2 … losses."""


class DiceShift(NamedTuple):
    """What cards do to the dice of one battle."""

    add: Pair = (0, 0)
    """To each die, in the roller's favour."""
    extra: Pair = (0, 0)


class BonusRule(NamedTuple):
    side: Side
    add: int
    ratio: float
    strictly: bool

    def applies(self, own: int, other: int) -> bool:
        needed = round(self.ratio * other, 9)  # 1.1 × 10 is 11, not a hair more.
        return own > needed if self.strictly else own >= needed


class DiceComparison(NamedTuple):
    """How two rows of dice are compared."""

    sides: int
    ties: Ties
    both_lose: bool
    capped: bool

    def score(self, face: int, bonus: int) -> int:
        return max(1, min(face + bonus, self.sides)) if self.capped else face + bonus

    def cost(self, attacker_higher: int, defender_higher: int, tied: int) -> Pair:
        if self.both_lose:
            decided = attacker_higher + defender_higher + (self.ties != "neither") * tied
            return decided, decided
        attacker, defender = _TIE_COSTS[self.ties]
        return defender_higher + attacker * tied, attacker_higher + defender * tied

    def losses(self, attacker: Sequence[int], defender: Sequence[int], bonus: Pair) -> Pair:
        """What these very dice cost."""
        pairs = zip(sorted(attacker)[::-1], sorted(defender)[::-1], strict=False)
        leads = [self.score(a, bonus[0]) - self.score(d, bonus[1]) for a, d in pairs]
        return self.cost(sum(n > 0 for n in leads), sum(n < 0 for n in leads), leads.count(0))


@dataclass(frozen=True)
class HighestRule:
    name: str
    title: str
    units: tuple[Unit, ...]
    comparison: DiceComparison
    dice_limits: Pair
    always_all_dice: bool
    bonuses: tuple[BonusRule, ...]
    bonus_fixed: bool
    bonus_stacks: bool

    def dice(self, attacker: Strength, defender: Strength) -> Pair:
        if self.always_all_dice:
            return self.dice_limits
        return min(attacker.dice, self.dice_limits[0]), min(defender.dice, self.dice_limits[1])

    def bonus(self, attacker: Strength, defender: Strength) -> Pair:
        return (
            self._bonus_of("attacker", attacker.value, defender.value),
            self._bonus_of("defender", defender.value, attacker.value),
        )

    def _bonus_of(self, side: Side, own: int, other: int) -> int:
        earned = 0
        for bonus in self.bonuses:
            if bonus.side == side and bonus.applies(own, other):
                if self.bonus_stacks:
                    earned += bonus.add
                elif abs(bonus.add) > abs(earned):
                    earned = bonus.add
        return earned


@lru_cache(maxsize=1024)  # A table of odds asks for the same dozen rolls thousands of times.
def compared(comparison: DiceComparison, dice: Pair, bonus: Pair) -> Exchange:
    """Deals out the dice score by score, from the highest down, and counts the ways.

    That takes far fewer steps than going through every throw.
    """
    faces = range(1, comparison.sides + 1)
    attacker_faces, defender_faces = (Counter(comparison.score(f, b) for f in faces) for b in bonus)
    pairs = min(dice)
    ways: dict[Pair, Counter[Pair]] = {(0, 0): Counter({(0, 0): 1})}  # Dice dealt, then losses.
    for score in sorted(attacker_faces | defender_faces, reverse=True):
        before, ways = ways, {}
        for (a, d), so_far in before.items():
            for new_a, a_ways in _deals(a, dice[0], attacker_faces[score]):
                for new_d, d_ways in _deals(d, dice[1], defender_faces[score]):
                    cost = comparison.cost(
                        max(0, min(new_a, pairs) - max(a, new_d)),
                        max(0, min(new_d, pairs) - max(d, new_a)),
                        max(0, min(new_a, new_d) - max(a, d)),
                    )
                    counts = ways.setdefault((new_a, new_d), Counter())
                    for (a_lost, d_lost), count in so_far.items():
                        counts[a_lost + cost[0], d_lost + cost[1]] += count * a_ways * d_ways
    throws = comparison.sides ** sum(dice)
    return {lost: count / throws for lost, count in sorted(ways[dice].items())}


def _deals(dealt: int, dice: int, faces: int) -> list[Pair]:
    """How many dice are dealt once some more show one of `faces` faces, and in how many ways."""
    left = dice - dealt
    return [(dealt + n, comb(left, n) * faces**n) for n in range(left + 1 if faces else 1)]


@dataclass(frozen=True)
class HitsRule:
    name: str
    title: str
    units: tuple[Unit, ...]
    sides: int
    attacker_faces: int
    """How many faces of the attacker's die are hits."""
    defender_faces: int
    aim_high: bool
    one_roll: bool
    stronger_wins: bool
    multiplier: str
    default_multiplier: int

    def times(self, force: Force) -> int:
        return self.default_multiplier if force.multiplier is None else force.multiplier


@dataclass(frozen=True)
class AttritionRule:
    name: str
    title: str
    units: tuple[Unit, ...]
    casualty_on: int
    losses_capped: bool


def spreads(
    rule: HitsRule | AttritionRule, ladder: Sequence[Strength], side: int, add: int
) -> list[Spread]:
    """For each rung of a force, how many of its dice count. `side` is 0 for the attacker."""
    found = [[1.0]]
    for below, rung in pairwise(ladder):
        if isinstance(rule, HitsRule):
            chance = ((rule.attacker_faces, rule.defender_faces)[side] + add) / rule.sides
        else:
            chance = (rule.casualty_on - add) / rung.last_sides
        chance, spread = max(0, min(1, chance)), found[-1]
        for _ in range(rung.dice - below.dice):
            spread = [
                fewer * chance + same * (1 - chance) for fewer, same in pairwise([0, *spread, 0])
            ]
        found.append(spread)
    return found


def volley(
    rule: HitsRule | AttritionRule,
    attacker: Sequence[Spread],
    defender: Sequence[Spread],
    a: int,
    d: int,
) -> tuple[Spread, Spread]:
    """The losses of the attacker and of the defender, in a roll with `a` and `d` steps left."""
    if isinstance(rule, HitsRule):
        return _at_most(defender[d], a), _at_most(attacker[a], d)
    if rule.losses_capped:
        return _at_most(attacker[a], d), _at_most(defender[d], a)
    return attacker[a], defender[d]


def _at_most(spread: Spread, most: int) -> Spread:
    return spread if len(spread) <= most + 1 else [*spread[:most], sum(spread[most:])]
