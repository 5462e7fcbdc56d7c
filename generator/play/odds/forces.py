"""Units and forces, and how a force is typed: `44` or `2 knights, 3 mercenaries`."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.table import column_key
from generator.words import noun, original, say

_SEPARATOR = re.compile(r"[;+&]|(?<!\d),|,(?!\d{3}\b)|\band\b(?=\s*\d)", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"([0-9]{1,12})(?:\.0{1,2})?(?![\d.,])\s*(?:[x×*]\s|[×*])?\s*(\D.*|)")
_COUNT_LAST = re.compile(r"(\D+?)(?:\s[x×])?[\s:=]*([0-9]{1,12})")


class Unit(NamedTuple):
    name: str
    plural: str
    value: int = 1
    dice: int = 1
    steps: int = 1
    sides: int = 6

    def counted(self, count: int) -> str:
        return f"{count} {noun(self.name, self.plural, count)}"


class Strength(NamedTuple):
    """What is left of a force."""

    units: int = 0
    value: int = 0
    dice: int = 0
    last_sides: int = 0
    """The die of the unit that falls next."""


class Force(NamedTuple):
    """Its units stand strongest first, and fall from the end."""

    groups: tuple[tuple[Unit, int], ...] = ()
    multiplier: int | None = None

    @classmethod
    def of(cls, counts: Mapping[Unit, int], multiplier: int | None = None) -> "Force":
        def rank(unit: Unit) -> tuple[int, int, float, str]:
            return -unit.value, -unit.sides, -unit.dice / unit.steps, unit.name

        return cls(tuple((u, counts[u]) for u in sorted(counts, key=rank) if counts[u]), multiplier)

    @property
    def size(self) -> int:
        return sum(count for _, count in self.groups)

    @property
    def steps(self) -> int:
        return sum(unit.steps * count for unit, count in self.groups)

    def plus(self, other: "Force") -> "Force":
        return Force.of(Counter(dict(self.groups)) + Counter(dict(other.groups)))

    def minus(self, other: "Force") -> "Force":
        return Force.of(Counter(dict(self.groups)) - Counter(dict(other.groups)))

    def strongest(self, size: int) -> "Force":
        counts: dict[Unit, int] = {}
        for unit, count in self.groups:
            counts[unit] = max(0, min(count, size - sum(counts.values())))
        return Force.of(counts)

    def ladder(self) -> Sequence[Strength]:
        """Its strength with 0, 1, 2 … steps left. A worn unit rolls its share of its dice."""
        rungs = [Strength()]
        for unit, count in self.groups:
            for _ in range(count):
                units, value, dice, _sides = rungs[-1]
                for step in range(1, unit.steps + 1):
                    share = -(-unit.dice * step // unit.steps)
                    rungs.append(Strength(units + 1, value + unit.value, dice + share, unit.sides))
        return rungs

    def __str__(self) -> str:
        return ", ".join(unit.counted(count) for unit, count in self.groups) or say("unit.none")


def plural_of(name: str) -> str:
    """The regular English plural, and that of names such as `man-at-arms`."""
    if compound := re.fullmatch(r"(.+?)([- ](?:at|of|in)[- ].+)", name):
        return plural_of(compound[1]) + compound[2]
    if name.endswith("man"):
        return name[:-3] + "men"
    if re.search("[^aeiou]y$", name):
        return name[:-1] + "ies"
    return name + ("es" if name.endswith(("s", "x", "z", "ch", "sh")) else "s")


def find_unit(name: str, units: Sequence[Unit], place: Place) -> Unit:
    """The unit with this name, in any letter case, singular or plural. Raises `KitError`."""
    spellings = {column_key(noun(u.name, u.plural, n)): u for u in units for n in (1, 2, 5)}
    spellings |= {column_key(original(s)): u for u in units for s in (u.name, u.plural)}
    spellings |= {column_key(s): u for u in units for s in (u.name + "s", u.plural)}
    spellings |= {column_key(unit.name): unit for unit in units}
    if unit := spellings.get(column_key(name)):
        return unit
    names = [unit.name for unit in units]
    hint = did_you_mean(name, names, f"The units are: {', '.join(names)}.")
    raise KitError(error("unknown-unit", f'There is no unit "{name}".', place, hint))


def parse_force(text: str, units: Sequence[Unit], place: Place, multiplier: str = "") -> Force:
    """A bare count is of the first unit. `multiplier` is the name of one, if the rule has it."""
    counts: Counter[Unit] = Counter()
    factor = None
    for part in filter(None, (" ".join(part.split()) for part in _SEPARATOR.split(text))):
        if match := _COUNT_FIRST.fullmatch(part):
            count, name = int(match[1]), match[2]
        elif part[0].isalpha():
            match = _COUNT_LAST.fullmatch(part)
            count, name = (int(match[2]), match[1]) if match else (1, part)
        else:
            raise _no_force(text, units, place)
        if multiplier and column_key(name) == column_key(multiplier):
            factor = count
        else:
            counts[find_unit(name, units, place) if name else units[0]] += count
    if not counts.total():
        raise _no_force(text, units, place)
    return Force.of(counts, factor)


def _no_force(text: str, units: Sequence[Unit], place: Place) -> KitError:
    example = ", ".join(unit.counted(count) for count, unit in enumerate(units[:2], start=2))
    hint = f'Give a whole number from 1 up, or named units such as "{example}".'
    return KitError(error("bad-force", f'"{text:.60}" is not a force.', place, hint))
