"""Tables for a single roll, from a kit's `[rolls.NAME]` sections."""

from typing import NamedTuple

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.kit import Kit
from generator.model.names import title_of
from generator.model.settings import KIT_FILE
from generator.model.table import column_key
from generator.play.odds.amounts import Amounts
from generator.play.odds.declared import MAX_SIDES

MAX_ROLL_DICE = 20
MAX_TOTAL = 10_000
MAX_MODIFIER_SPAN = 100


class Chance(NamedTuple):
    number: int
    """The modifier; or the total, for a roll that has no target."""
    ways: int
    out_of: int

    @property
    def chance(self) -> float:
        return self.ways / self.out_of


class RollRule(NamedTuple):
    name: str
    title: str
    dice: int
    sides: int
    add: int
    modifier: str
    modifiers: range
    at_least: int | None
    at_most: int | None

    @property
    def has_target(self) -> bool:
        return self.at_least is not None or self.at_most is not None

    @property
    def formula(self) -> str:
        """Such as `2d6 + cards drawn ≥ 13`."""
        total = f"{self.dice}d{self.sides}"
        total += f" {'+' if self.add > 0 else '−'} {abs(self.add)}" if self.add else ""
        total += f" + {self.modifier}" if self.modifier else ""
        if self.at_most is None:
            return total if self.at_least is None else f"{total} ≥ {self.at_least}"
        low = "" if self.at_least is None else f"{self.at_least} ≤ "
        return f"{low}{total} ≤ {self.at_most}"

    @property
    def chances(self) -> list[Chance]:
        """Of success, for each modifier; or of each total, for a roll that has no target."""
        # Takes 25 ms to load, and few kits declare a roll.
        import icepool  # type: ignore[import-untyped, unused-ignore]

        totals = self.dice @ icepool.d(self.sides) + self.add
        out_of = totals.denominator()
        if not self.has_target:
            return [Chance(total, ways, out_of) for total, ways in totals.items()]
        return [
            Chance(more, sum(n for total, n in totals.items() if self._makes(total + more)), out_of)
            for more in self.modifiers
        ]

    def _makes(self, total: int) -> bool:
        high_enough = self.at_least is None or total >= self.at_least
        return high_enough and (self.at_most is None or total <= self.at_most)


def roll_rule(kit: Kit, name: str) -> RollRule:
    """Raises `KitError` if there is no such roll, or it makes no sense."""
    rolls = kit.settings.rolls
    roll = rolls.get(name) or {column_key(k): r for k, r in rolls.items()}.get(column_key(name))
    if roll is None:
        listed = f"The rolls are: {', '.join(rolls)}." if rolls else f"Add [rolls.{name}]."
        hint = did_you_mean(name, rolls, listed)
        raise KitError(error("unknown-roll", f'There is no roll "{name}".', Place(KIT_FILE), hint))
    amounts, first, last = Amounts(kit), 0, 0
    if roll.modifier:
        first = amounts.whole(roll.modifier, "from_", -MAX_TOTAL, MAX_TOTAL)
        last = amounts.whole(roll.modifier, "to", first, first + MAX_MODIFIER_SPAN)
    low = amounts.whole(roll, "at_least", -MAX_TOTAL, MAX_TOTAL, default=-MAX_TOTAL)
    high = amounts.whole(roll, "at_most", low, MAX_TOTAL)
    rule = RollRule(
        roll.key,
        title_of(roll.key, roll.title),
        amounts.whole(roll, "dice", 1, MAX_ROLL_DICE),
        amounts.whole(roll, "sides", 2, MAX_SIDES),
        amounts.whole(roll, "add", -MAX_TOTAL, MAX_TOTAL),
        roll.modifier.name if roll.modifier else "",
        range(first, last + 1),
        None if roll.at_least is None else low,
        None if roll.at_most is None else high,
    )
    if roll.modifier and not rule.has_target:
        message = f"[rolls.{roll.key}] has a modifier, but no target."
        hint = 'Add a line "at_least = …" or "at_most = …" there.'
        amounts.problems.append(error("missing-key", message, roll.place(), hint))
    amounts.finish()
    return rule
