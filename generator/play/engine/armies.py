"""Sums with armies, and the choice of a part of one."""

from operator import add, mul, sub
from typing import NamedTuple

from generator.play.engine.state import NONE, Army, Refusal, State


def plus(army: Army, other: Army) -> Army:
    return tuple(map(add, army, other))


def minus(army: Army, other: Army) -> Army:
    return tuple(map(sub, army, other))


def strongest(army: Army, size: int) -> Army:
    kept = []
    for count in army:
        kept.append(max(0, min(count, size)))
        size -= count
    return tuple(kept)


def with_holdings(state: State, *holdings: tuple[int, int, Army]) -> State:
    """Each is a space, its owner and its troops. Without troops, it belongs to nobody."""
    owners, armies = list(state.owners), list(state.armies)
    for space, owner, army in holdings:
        owners[space], armies[space] = owner if any(army) else NONE, army
    return State(tuple(owners), tuple(armies), *state[2:])


class Choice(NamedTuple):
    """Which parts of `pool` a rule allows. They are chosen unit by unit, for short lists."""

    rule: str
    pool: Army
    garrison: int = 0
    takes_all: bool = False
    unit_steps: Army = ()
    most_steps: int = 0
    """The largest force that a battle is worked out for; 0 where there is no battle."""

    def refusal(self, army: Army) -> Refusal | None:
        if min(minus(self.pool, army)) < 0:
            return Refusal(self.rule, "not there")
        if self.takes_all and army != self.pool:
            return Refusal(self.rule, "all of them")
        if min(army) < 0 or not (any(army) or self.takes_all):
            return Refusal(self.rule, "no troops")
        if sum(self.pool) - sum(army) < self.garrison:
            return Refusal(self.rule, "garrison")
        if self.most_steps and sum(map(mul, army, self.unit_steps)) > self.most_steps:
            return Refusal(self.rule, "too large")
        return None

    def unit_after(self, picked: Army) -> int:
        """The next kind of unit to choose a number for: one that is there, if any is."""
        unit, last = len(picked), len(self.pool) - 1
        while unit < last and not self.pool[unit]:
            unit += 1
        return unit

    def numbers(self, picked: Army) -> range:
        """For the next kind of unit. Each can be completed to an army that is allowed."""
        pool, unit = self.pool, self.unit_after(picked)
        if self.takes_all:
            return range(pool[unit], pool[unit] + 1)
        most = min(pool[unit], sum(pool) - self.garrison - sum(picked))
        if self.most_steps:
            room = self.most_steps - sum(map(mul, picked, self.unit_steps))
            most = min(most, room // self.unit_steps[unit])
        return range(0 if any(picked) or any(pool[unit + 1 :]) else 1, most + 1)

    def picking(self, picked: Army, number: int) -> Army | Refusal:
        """`picked` and one more number. It is as long as the pool once the choice is complete."""
        allowed, unit = self.numbers(picked), self.unit_after(picked)
        picked = (*picked, *self.pool[len(picked) : unit], number)
        rest = self.pool[unit + 1 :]
        if number in allowed:
            return picked if any(rest) else picked + rest
        nearest = picked + (rest if number < allowed.start else (0,) * len(rest))
        return self.refusal(nearest) or Refusal(self.rule, "no troops")
