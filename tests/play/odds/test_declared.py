"""Forces as people type them, and sections that make no sense."""

import pytest

from generator.checks.play import check_play
from generator.diagnostics import KitError
from generator.play.odds.solve import OddsSolver
from generator.play.odds.wording import combat_wording, percent
from tests.play.odds.kits import ATTRITION, HIGHEST, HITS, forces, kit_of, rule_of


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (" 44 ", "44 knights"),
        ("24.0", "24 knights"),
        ("2 knight, 3 mercenary", "2 knights, 3 mercenaries"),
        ("3 MERCENARIES and 1 Knight", "1 knight, 3 mercenaries"),
        ("2 men at arms + 1 Man-At-Arms;", "3 men-at-arms"),
        ("2x knights, mercenary x 3, 0 man-at-arms", "2 knights, 3 mercenaries"),
        ("2×knight,100 mercenaries", "2 knights, 100 mercenaries"),
        ("knight: 2, mercenary", "2 knights, 1 mercenary"),
    ],
)
def test_forces_are_read_as_typed(typed, meant):
    assert str(forces(rule_of(ATTRITION), typed)[0]) == meant


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        *(
            (typed, "bad-force")
            for typed in ("", "0", "-3", "2.5", "1,000", "1.000", "9" * 5000, "²")
        ),
        ("3 knigts", "unknown-unit"),
        ("2 knights 3 mercenaries", "unknown-unit"),
        ("201", "force-too-large"),
        ("999999999999", "force-too-large"),
    ],
)
def test_what_is_no_force_is_refused(typed, code):
    with pytest.raises(KitError) as refusal:
        forces(rule_of(ATTRITION), typed)
    assert refusal.value.findings[0].code == code


@pytest.mark.parametrize(
    ("toml", "old", "new", "code"),
    [
        (HIGHEST, '"knight_value" }', '"knigt_value" }', "bad-expression"),
        (HIGHEST, '"knight_value" }', '"knight_value / 4" }', "bad-amount"),
        (HIGHEST, '"knight_value" }', '"knight_value > 1" }', "bad-amount"),
        (HIGHEST, "units =", "attacker_dice = 700\nunits =", "bad-amount"),
        (HIGHEST, "more_than = 1,", "more_than = 1, at_least = 1,", "bad-combat"),
        (HIGHEST, "bonus = [", "bonus = [" + "{ add = 1 }, " * 9, "bad-combat"),
        (HIGHEST, 'like = "battle"', 'like = "fixed"', "bad-combat"),
        (HIGHEST, 'like = "battle"', 'like = "batle"', "unknown-combat"),
        (HITS, "hits_on = 3", "hits_on = 7", "bad-amount"),
        (ATTRITION, "casualty_on = 2", "casualty_on = 0", "bad-amount"),
        ("[rolls.r]\ndice = 2", "dice = 2", "dice = 5000", "bad-amount"),
        ("[rolls.r]\nat_least = 4\nadd = 1", "add = 1", "at_most = 3", "bad-amount"),
    ],
)
def test_a_slip_is_reported_once_at_its_line(toml, old, new, code):
    findings = []
    check_play(kit_of(toml), findings)
    assert findings == []
    check_play(kit_of(toml.replace(old, new, 1)), findings)
    line = toml[: toml.index(old)].count("\n") + 1
    assert [(f.code, f.place.line) for f in findings] == [(code, line)]


def test_all_missing_keys_come_in_one_run():
    findings = []
    toml = (
        'combat.a.kind = "hits"\ncombat.b.kind = "attrition"\nrolls.c.modifier = {name="n", to=2}'
    )
    check_play(kit_of(toml), findings)
    assert [(f.code, f.place.line) for f in findings] == [("missing-key", n) for n in (1, 2, 2, 3)]


def test_a_target_for_both_sides_replaces_an_inherited_one_for_one_side():
    rule = rule_of(HITS + '[combat.storm]\nkind = "hits"\nlike = "siege"\nhits_on = 2', "storm")
    assert (rule.attacker_faces, rule.defender_faces) == (2, 2)


def test_the_wording_follows_the_rule():
    assert combat_wording(rule_of(HITS))["hits"] == "A die hits on 1–3."
    siege = "The attacker hits on 1, and the defender hits on 1–3."
    assert combat_wording(rule_of(HITS, "siege"))["hits"] == siege
    assert "knight d10, man-at-arms d8" in combat_wording(rule_of(ATTRITION))["dice"]
    assert "anew" in combat_wording(rule_of(HIGHEST))["bonus_timing"]
    assert "once" in combat_wording(rule_of(HIGHEST, "fixed"))["bonus_timing"]


def test_only_what_is_certain_prints_as_0_or_100():
    assert [percent(p) for p in (0, 0.004, 0.5, 0.996, 1)] == ["0", "<1", "50", ">99", "100"]
    assert [percent(p) for p in (1 / 8, 3 / 8, 0.145, 0.005)] == ["13", "38", "15", "1"]
    assert percent(1 / 16, 1) == "6.3"


def test_the_work_of_many_battles_is_limited(monkeypatch):
    monkeypatch.setattr("generator.play.odds.solve.MAX_WORK", 150)
    rule = rule_of(HIGHEST)
    solver = OddsSolver(rule)
    solver.odds(*forces(rule, 10, 10))
    solver.odds(*forces(rule, 9, 10))
    with pytest.raises(KitError) as refusal:
        solver.odds(*forces(rule, 10, "10 knights"))
    assert refusal.value.findings[0].code == "odds-limit"
