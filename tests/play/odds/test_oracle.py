"""The solver against brute force: every throw of every die, in exact fractions.

The oracle reads the same keys as a kit does, and shares no code with the product.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.play.odds.battle import Battle
from generator.play.odds.solve import OddsSolver
from tests.play.odds.kits import ATTRITION, HIGHEST, forces, odds_of, rule_of


def brute_force(throws, attacker, defender):
    """A side is a tuple of units, weakest last. `throws` gives the losses of each throw."""
    ends = set()

    @cache
    def outlook(a, d):
        if not (a and d):
            return bool(a), bool(d), not (a or d), len(a), len(d), 0
        results = Counter(
            (a[: max(0, len(a) - x)], d[: max(0, len(d) - y)]) for x, y in throws(a, d)
        )
        ends.update((len(x), len(y)) for x, y in results)
        total, idle = results.total(), results.pop((a, d), 0)
        if not results:
            return 0, 0, 1, len(a), len(d), 0
        sums = [sum(n * outlook(*then)[i] for then, n in results.items()) for i in range(6)]
        sums[5] += total
        return tuple(Fraction(value, total - idle) for value in sums)

    win, loss, draw, a_left, d_left, rolls = outlook(attacker, defender)
    return (win, loss, draw, len(attacker) - a_left, len(defender) - d_left, rolls), ends


def agree(keys, throws, attacker, defender):
    def toml(value):
        if isinstance(value, dict):
            return "{" + ", ".join(f"{k} = {toml(v)}" for k, v in value.items()) + "}"
        if isinstance(value, list):
            return f"[{', '.join(map(toml, value))}]"
        return f'"{value}"' if isinstance(value, str) else str(value).lower()

    rule = rule_of(f"combat.test = {toml(keys)}")
    sides = forces(rule, ", ".join(attacker[::-1]), ", ".join(defender))
    expected, ends = brute_force(throws, attacker, defender)
    assert OddsSolver(rule).odds(*sides) == pytest.approx([*map(float, expected)], abs=1e-9)
    states = product(range(len(attacker) + 1), range(len(defender) + 1))
    assert {state for state in states if Battle(rule, *sides).steps_leaving(*state)} == ends


def all_throws(sides):
    return list(product(*(range(1, n + 1) for n in sides)))


def armies(most):
    units = st.lists(st.sampled_from(["big", "small"]), min_size=1, max_size=most)
    return units.map(lambda names: tuple(sorted(names)))


BONUS = st.builds(
    lambda side, add, test, ratio: {"side": side, "add": add, test: ratio},
    st.sampled_from(["attacker", "defender"]),
    st.sampled_from([-1, 1, 2]),
    st.sampled_from(["more_than", "at_least"]),
    st.sampled_from([0, 1, 1.5, 2]),
)
HIGHEST_KEYS = {
    "kind": st.just("highest"),
    "units": st.fixed_dictionaries(
        {
            "small": st.just({"value": 1, "dice": 1}),
            "big": st.sampled_from([{"value": 2, "dice": 1}, {"value": 3, "dice": 2}]),
        }
    ),
    "sides": st.integers(2, 4),
    "attacker_dice": st.integers(1, 3),
    "defender_dice": st.integers(1, 3),
    "dice": st.sampled_from(["per-unit", "always"]),
    "ties": st.sampled_from(["defender", "attacker", "both", "neither"]),
    "losses": st.sampled_from(["loser", "loser", "both"]),
    "bonus": st.lists(BONUS, max_size=3),
    "bonus_timing": st.sampled_from(["anew", "fixed"]),
    "bonus_stacks": st.booleans(),
    "bonus_capped": st.booleans(),
}


@settings(max_examples=120, deadline=None)
@given(st.fixed_dictionaries(HIGHEST_KEYS), armies(4), armies(4))
def test_highest_against_highest(keys, attacker, defender):
    def total(army, key):
        return sum(keys["units"][name][key] for name in army)

    def rows(side, army, own, other):
        own, other = total(own, "value"), total(other, "value")
        earned = [
            b["add"]
            for b in keys["bonus"]
            if b["side"] == side
            and (own > b["more_than"] * other if "more_than" in b else own >= b["at_least"] * other)
        ]
        add = sum(earned) if keys["bonus_stacks"] else max(earned, key=abs, default=0)
        limit = keys[f"{side}_dice"]
        dice = limit if keys["dice"] == "always" else min(limit, total(army, "dice"))
        low, high = (1, keys["sides"]) if keys["bonus_capped"] else (-99, 99)
        return [
            sorted((min(high, max(low, die + add)) for die in throw), reverse=True)
            for throw in all_throws([keys["sides"]] * dice)
        ]

    def throws(a, d):
        x, y = (attacker, defender) if keys["bonus_timing"] == "fixed" else (a, d)
        for ours, theirs in product(rows("attacker", a, x, y), rows("defender", d, y, x)):
            a_lost = d_lost = 0
            for our, their in zip(ours, theirs, strict=False):
                a_hit = our < their or (our == their and keys["ties"] in ("defender", "both"))
                d_hit = our > their or (our == their and keys["ties"] in ("attacker", "both"))
                if keys["losses"] == "both":
                    a_hit = d_hit = a_hit or d_hit
                a_lost, d_lost = a_lost + a_hit, d_lost + d_hit
            yield a_lost, d_lost

    agree(keys, throws, attacker, defender)


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 3), st.integers(0, 3), st.sampled_from(["low", "high"]), armies(2), armies(3))
def test_hits_to_the_end(attacker_on, defender_on, aim, attacker, defender):
    def hits(army, target):
        for throw in all_throws([3] * (len(army) + army.count("big"))):
            yield sum(die <= target if aim == "low" else 0 < target <= die for die in throw)

    keys = {"kind": "hits", "sides": 3, "fight": "to-the-end", "aim": aim}
    keys |= {"attacker_hits_on": attacker_on, "defender_hits_on": defender_on}
    keys |= {"units": {"small": 1, "big": {"dice": 2}}}
    agree(
        keys, lambda a, d: product(hits(d, defender_on), hits(a, attacker_on)), attacker, defender
    )


@settings(max_examples=40, deadline=None)
@given(st.integers(1, 3), st.booleans(), armies(3), armies(4))
def test_attrition(casualty_on, capped, attacker, defender):
    units = {"small": 3, "big": 4}

    def losses(army, enemy):
        for throw in all_throws([units[name] for name in army]):
            yield min(sum(die <= casualty_on for die in throw), len(enemy) if capped else 99)

    keys = {
        "kind": "attrition",
        "units": units,
        "casualty_on": casualty_on,
        "losses_capped": capped,
    }
    agree(keys, lambda a, d: product(losses(a, d), losses(d, a)), attacker, defender)


def test_a_unit_of_two_steps_takes_two_losses():
    toml = '[combat.c]\nkind = "highest"\nunits = { man = 1, giant = { steps = 2 } }'
    assert odds_of(toml, 1, "giant").attacker_wins == pytest.approx((5 / 12) ** 2)


@pytest.mark.parametrize(
    ("toml", "name"), [(HIGHEST, "battle"), (HIGHEST, "fixed"), (ATTRITION, "")]
)
def test_shared_work_gives_what_a_fresh_start_gives(toml, name):
    rule = rule_of(toml, name)
    shared, last = OddsSolver(rule), rule.units[-1].name
    typed = [9, 2, f"3, 2 {last}", f"3, 1 {last}", f"2, 2 {last}", f"4 {last}", 12]
    for battle in product(forces(rule, *typed), repeat=2):
        assert shared.odds(*battle) == pytest.approx(OddsSolver(rule).odds(*battle))


@pytest.mark.parametrize("toml", [HIGHEST, ATTRITION])
def test_a_large_battle_adds_up(toml):
    assert sum(odds_of(toml, 60, 60)[:3]) == pytest.approx(1, abs=1e-12)
