"""Combat rules and single rolls, as a kit declares them.

A key that is left out is None, so that it can come from the section that `like` names.
`odds.declared` fills in the defaults and works out the expressions.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from generator.model.settings import Section

Amount = int | str
"""A whole number, or an expression over the facts."""
Side = Literal["attacker", "defender"]
Ties = Literal["defender", "attacker", "both", "neither"]


@dataclass(frozen=True, kw_only=True)
class UnitType(Section):
    plural: str = ""


@dataclass(frozen=True, kw_only=True)
class HighestUnit(UnitType):
    SHORT_FOR = "value"

    value: Amount = 1
    dice: Amount = 1
    steps: Amount = 1
    """The losses that it takes to fall."""


@dataclass(frozen=True, kw_only=True)
class HitsUnit(UnitType):
    SHORT_FOR = "steps"

    steps: Amount = 1
    dice: Amount | None = None
    """One for each step, unless stated."""


@dataclass(frozen=True, kw_only=True)
class AttritionUnit(UnitType):
    SHORT_FOR = "sides"

    sides: Amount


@dataclass(frozen=True, kw_only=True)
class Bonus(Section):
    """Added to each die of `side` while its value is so many times the other side's."""

    add: Amount
    side: Side = "defender"
    more_than: float | str | None = None
    at_least: float | str | None = None


@dataclass(frozen=True, kw_only=True)
class Multiplier(Section):
    """A number that comes with a force and multiplies its steps when the winner is found."""

    SHORT_FOR = "name"

    name: str
    default: Amount = 1


@dataclass(frozen=True, kw_only=True)
class CombatSection(Section):
    title: str = ""
    like: str = ""
    """Another combat of the same kind, which gives the keys that this one leaves out."""


@dataclass(frozen=True, kw_only=True)
class HighestCombat(CombatSection):
    """Highest die against highest, then second against second."""

    kind: Literal["highest"] = "highest"
    units: Mapping[str, HighestUnit] | None = None
    sides: Amount | None = None
    attacker_dice: Amount | None = None
    defender_dice: Amount | None = None
    dice: Literal["per-unit", "always"] | None = None
    ties: Ties | None = None
    losses: Literal["loser", "both"] | None = None
    bonus: tuple[Bonus, ...] | None = None
    bonus_timing: Literal["anew", "fixed"] | None = None
    bonus_stacks: bool | None = None
    bonus_capped: bool | None = None


@dataclass(frozen=True, kw_only=True)
class HitsCombat(CombatSection):
    """Each die that makes a target number costs the enemy a step."""

    kind: Literal["hits"] = "hits"
    units: Mapping[str, HitsUnit] | None = None
    sides: Amount | None = None
    hits_on: Amount | None = None
    attacker_hits_on: Amount | None = None
    defender_hits_on: Amount | None = None
    aim: Literal["low", "high"] | None = None
    fight: Literal["one-roll", "to-the-end"] | None = None
    winner: Literal["stronger", "survivor"] | None = None
    multiplier: Multiplier | None = None


@dataclass(frozen=True, kw_only=True)
class AttritionCombat(CombatSection):
    """Each unit rolls its own die, and a low roll costs its own side a unit."""

    kind: Literal["attrition"] = "attrition"
    units: Mapping[str, AttritionUnit] | None = None
    casualty_on: Amount | None = None
    losses_capped: bool | None = None


Combat = HighestCombat | HitsCombat | AttritionCombat
"""A `[combat.NAME]` section."""


@dataclass(frozen=True, kw_only=True)
class Modifier(Section):
    """A number that is added to a roll and changes in play."""

    name: str
    from_: Amount = 0
    to: Amount


@dataclass(frozen=True, kw_only=True)
class Roll(Section):
    """A `[rolls.NAME]` section: the sum of some dice against a target."""

    title: str = ""
    dice: Amount = 1
    sides: Amount = 6
    add: Amount = 0
    modifier: Modifier | None = None
    at_least: Amount | None = None
    at_most: Amount | None = None
