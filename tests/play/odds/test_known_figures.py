"""Figures that others worked out, or that can be worked out by hand."""

import pytest

from generator.play.odds.battle import Battle
from generator.play.odds.rolls import roll_rule
from tests.play.odds.kits import ATTRITION, HIGHEST, HITS, forces, kit_of, odds_of, rule_of

# J. A. Osborne, "Markov Chains for the RISK Board Game Revisited", Mathematics Magazine 76 (2003),
# Table 3. Attackers 1 to 10 down, defenders 1 to 10 across.
OSBORNE = """
0.417 0.106 0.027 0.007 0.002 0.000 0.000 0.000 0.000 0.000
0.754 0.363 0.206 0.091 0.049 0.021 0.011 0.005 0.003 0.001
0.916 0.656 0.470 0.315 0.206 0.134 0.084 0.054 0.033 0.021
0.972 0.785 0.642 0.477 0.359 0.253 0.181 0.123 0.086 0.057
0.990 0.890 0.769 0.638 0.506 0.397 0.297 0.224 0.162 0.118
0.997 0.934 0.857 0.745 0.638 0.521 0.423 0.329 0.258 0.193
0.999 0.967 0.910 0.834 0.736 0.640 0.536 0.446 0.357 0.287
1.000 0.980 0.947 0.888 0.818 0.730 0.643 0.547 0.464 0.380
1.000 0.990 0.967 0.930 0.873 0.808 0.726 0.646 0.558 0.480
1.000 0.994 0.981 0.954 0.916 0.861 0.800 0.724 0.650 0.568
"""
PLAIN = '[combat.plain]\nkind = "highest"\n'


def test_plain_battles_match_osborne():
    for attackers, line in enumerate(OSBORNE.strip().splitlines(), start=1):
        found = [odds_of(PLAIN, attackers, d).attacker_wins for d in range(1, 11)]
        assert [f"{chance:.3f}" for chance in found] == line.split()


# The defender's losses in one roll, as tabled by Michael Höhle.
@pytest.mark.parametrize(
    ("attackers", "defenders", "chances"),
    [
        (1, 1, [0.583, 0.417]),
        (1, 2, [0.745, 0.255]),
        (2, 1, [0.421, 0.579]),
        (2, 2, [0.448, 0.324, 0.228]),
        (3, 1, [0.340, 0.660]),
        (3, 2, [0.293, 0.336, 0.372]),
    ],
)
def test_one_plain_roll(attackers, defenders, chances):
    rule = rule_of(PLAIN)
    _, lost = Battle(rule, *forces(rule, attackers, defenders)).first_roll()
    assert lost == pytest.approx(chances, abs=0.0005)


@pytest.mark.parametrize(
    ("attack", "defend", "anew", "fixed"),
    [
        (1, 1, 5 / 12, 5 / 12),
        (3, 2, 0.632815, 0.655954),
        (10, 10, 0.449157, 0.567593),
        (44, 50, 0.020527, 0.000560),
        (49, 45, 0.669138, 0.834306),
        (10, "5 knights", 0.771542, 0.916284),
    ],
)
def test_a_bonus_by_strength(attack, defend, anew, fixed):
    found = [odds_of(HIGHEST, attack, defend, name).attacker_wins for name in ("battle", "fixed")]
    assert found == pytest.approx([anew, fixed], abs=5e-7)


def test_the_length_of_a_battle():
    assert odds_of(HIGHEST, 44, 50).rolls == pytest.approx(31.34, abs=0.005)


def test_hits_in_the_field_and_in_a_siege():
    field, siege = rule_of(HITS), rule_of(HITS, "siege")
    even = pytest.approx([n / 16 for n in (1, 4, 6, 4, 1)])
    assert Battle(field, *forces(field, 4, 4)).first_roll() == (even, even)
    besieged = pytest.approx([n / 1296 for n in (625, 500, 150, 20, 1)])
    assert Battle(siege, *forces(siege, 4, 4)).first_roll() == (even, besieged)
    assert odds_of(HITS, 4, 4) == pytest.approx((93 / 256, 93 / 256, 35 / 128, 2, 2, 1))
    assert odds_of(HITS, "2 armies", 4) == odds_of(HITS, 4, 4)


def test_a_multiplier_decides_when_both_sides_stand():
    # Each of the four results of 1 against 1 has a quarter; both stand in one of them.
    assert odds_of(HITS, "1, stature 3", 1)[:3] == (0.5, 0.25, 0.25)
    assert odds_of(HITS, 1, "1 step, 3 stature")[:3] == (0.25, 0.5, 0.25)


def test_a_unit_can_roll_fewer_dice_than_it_has_steps():
    assert odds_of(HITS, "3 round ships", 10).defender_losses == pytest.approx(1.5)


def test_a_target_that_cannot_hit_back():
    assert odds_of(HITS, 2, 2, "loot")[:4] == (0.25, 0, 0.75, 0)


def test_attrition():
    assert odds_of(ATTRITION, "knight", "man-at-arms")[:3] == pytest.approx((1 / 2, 3 / 8, 1 / 8))
    found = odds_of(ATTRITION, "3 knights", "3 mercenaries")[:3]
    assert found == pytest.approx((0.716182, 0.221714, 0.062104), abs=5e-7)


def test_a_roll_with_a_modifier():
    roll = '[rolls.end]\ndice = 2\nat_least = 13\nmodifier = { name = "cards", to = 11 }'
    rule = roll_rule(kit_of(roll), "End")
    assert rule.formula == "2d6 + cards ≥ 13"
    ways = [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]
    assert rule.chances == [(cards, n, 36) for cards, n in enumerate(ways)]


@pytest.mark.parametrize(
    ("keys", "formula", "chances"),
    [
        ("at_most = 2", "1d6 ≤ 2", [(0, 2, 6)]),
        ("at_least = 2\nat_most = 4\nsides = 8", "2 ≤ 1d8 ≤ 4", [(0, 3, 8)]),
        ("dice = 2\nsides = 2\nadd = -1", "2d2 − 1", [(1, 1, 4), (2, 2, 4), (3, 1, 4)]),
    ],
)
def test_other_rolls(keys, formula, chances):
    rule = roll_rule(kit_of(f"[rolls.test]\n{keys}"), "test")
    assert (rule.formula, rule.chances) == (formula, chances)
