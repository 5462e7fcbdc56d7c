"""Combat in which both sides roll at once, and neither's dice depend on the other's."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from generator.play.odds.forces import Force, Strength, Unit

Spread = list[float]
"""The chance of 0, 1, 2 … losses."""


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


def spreads(rule: HitsRule | AttritionRule, ladder: Sequence[Strength], side: int) -> list[Spread]:
    """For each rung of a force, how many of its dice count. `side` is 0 for the attacker."""
    found = [[1.0]]
    for below, rung in pairwise(ladder):
        if isinstance(rule, HitsRule):
            chance = (rule.attacker_faces, rule.defender_faces)[side] / rule.sides
        else:
            chance = min(1, rule.casualty_on / rung.last_sides)
        spread = found[-1]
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
