"""A ruling changed in kit.toml changes the judge and the printed sentence together."""

import pytest

from generator.checks.play import check_play
from generator.diagnostics import Place, error
from generator.play.rulings import kit_wording
from tests.play.games import LOG, changed_kit, holdings, judged, log_of, mutated

ALL_PASS = log_of(*["pass"] * 16)


@pytest.mark.parametrize(
    ("old", "new", "rule", "words", "foul"),
    [
        (
            'value = "Pope"',
            'value = "Emperor"',
            "first_turn",
            "starts with the Emperor",
            ("log-turn-order", 2),
        ),
        ("passing = true", "passing = false", "passing", "may not", ("log-no-passing", 16)),
        (
            'move_garrison = "garrison"',
            "move_garrison = 2",
            "move_garrison",
            "2 troops",
            ("log-no-garrison", 13),
        ),
        ('retreat = "both"', 'retreat = "none"', "retreat", "Nobody", ("log-bad-retreat", 2)),
        (
            'retreat = "both"',
            'retreat = "attacker"',
            "retreat",
            "only the attacker",
            ("log-bad-retreat", 8),
        ),
        (
            'held_back = "retreat"',
            'held_back = "forbidden"',
            "held_back",
            "all troops",
            ("log-held-back", 11),
        ),
        (
            'held_back = "retreat"',
            'held_back = "lost"',
            "held_back",
            "lost too",
            ("log-bad-retreat", 11),
        ),
        ("antipope_rounds = 2", "antipope_rounds = 4", "ban_length", "next 3", ("log-banned", 8)),
        (
            'losses = "loser"',
            'losses = "both"',
            "losses",
            "both sides",
            ("log-impossible-losses", 2),
        ),
        ('timing = "anew"', 'timing = "fixed"', "bonus_timing", "once", None),
        ("capped = false", "capped = true", "bonus_timing", "never counts", None),
        (
            "dice = 1, steps = 1",
            "dice = 1, steps = 2",
            "units",
            "2 losses",
            ("log-wrong-losses", 7),
        ),
    ],
)
def test_a_changed_ruling(tmp_path, old, new, rule, words, foul):
    assert words not in kit_wording(changed_kit(tmp_path))[rule]
    assert words in kit_wording(changed_kit(tmp_path / "words", (old, new)))[rule]
    _, findings = judged(tmp_path, LOG, (old, new))
    assert [(f.code, f.place.line) for f in findings] == ([foul] if foul else [])


def test_a_fixed_bonus_stays_when_the_defender_is_no_longer_stronger(tmp_path):
    log = mutated(7, {"Dice": "662 v 54; 541 v 43"})
    assert judged(tmp_path, log)[0].legal
    _, [finding] = judged(tmp_path, log, ('timing = "anew"', 'timing = "fixed"'))
    assert finding.message == "These dice cost the attacker 3 and the defender 1."


def test_a_ban_counted_in_rounds_ends_a_turn_sooner(tmp_path):
    log = log_of("pass", "card", "pass", "pass", "attack,Church,Sicily,9,,2,0")
    assert judged(tmp_path, log)[0].legal
    assert not judged(tmp_path, log, ('counted_in = "rounds"', 'counted_in = "turns"'))[0].legal


def test_only_some_attackers_may_advance(tmp_path):
    verdict, _ = judged(
        tmp_path,
        "from,to,troops,attacker lost,defender lost,moved in\nChurch,Sicily,40,10,15,4",
        ('advance = "all"', 'advance = "any"'),
    )
    assert holdings(verdict, "Pope") == {"Church": 36, "Sicily": 4}


def test_an_emptied_capital_falls_to_a_move(tmp_path):
    log = log_of(
        "attack,Church,Venice,49,,9,18", "pass", "move,Church,Venice,1", "move,Sicily,Church,1"
    )
    verdict, _ = judged(tmp_path, log, ('move_garrison = "garrison"', "move_garrison = 0"))
    assert verdict.winner == "Emperor"


def test_troops_held_back_need_a_refuge(tmp_path):
    verdict, _ = judged(tmp_path, log_of("attack,Church,Sicily,20,2,0,2"))
    assert holdings(verdict, "Emperor") == {"Empire": 45}
    two_refuges = log_of(
        "pass", "attack,Sicily,Cyprus,4,,0,3", "pass", "attack,Sicily,Aragon,6,,0,8",
        "attack,Church,Sicily,20,2,0,2",
    )  # fmt: skip
    _, [finding] = judged(tmp_path, two_refuges)
    assert (finding.code, finding.place) == ("log-missing-cell", ("game.csv", 6, "Retreat to"))


def test_a_mixed_army_must_name_its_units_and_loses_the_weakest(tmp_path):
    mixed = ("realms.csv", "Rome,50,", "Rome,45 + 5 knights,")
    verdict, _ = judged(tmp_path, log_of("attack,Church,Sicily,20 + 2 knights,,6,15"), mixed)
    assert str(verdict.position["Sicily"].force) == "2 knights, 14 soldiers"
    (tmp_path / "again").mkdir()
    _, [finding] = judged(tmp_path / "again", log_of("attack,Church,Sicily,22,,6,15"), mixed)
    assert finding.code == "log-bad-cell"


@pytest.mark.parametrize(("full_tie", "winner"), [("draw", ""), ("Pope", "Pope")])
def test_a_full_tie(tmp_path, full_tie, winner):
    edits = [
        ("realms.csv", "Palermo,15,soldier,Emperor", "Palermo,15,soldier,"),
        ("realms.csv", "Rome,50", "Rome,45"),
        ('full_tie = "draw"', f'full_tie = "{full_tie}"'),
    ]
    verdict, _ = judged(tmp_path, ALL_PASS, *edits)
    assert (verdict.finished, verdict.winner) == (True, winner)


def test_the_example_is_sound_and_the_emperor_wins_if_nobody_acts(tmp_path):
    findings = []
    check_play(changed_kit(tmp_path), findings)
    assert [(f.code, f.severity, f.subject) for f in findings] == [
        ("idle-winner", "note", "Emperor")
    ]
    assert judged(tmp_path, ALL_PASS)[0].lines[-1].endswith("Emperor wins on capitals, 2 to 1.")


@pytest.mark.parametrize(
    ("edit", "code", "words"),
    [
        (('rounds = "rounds"', "rounds = 1"), "unreachable-victory", "2 turns or more"),
        (("realms.csv", "Rome,50", "Rome,2"), "unreachable-victory", "2 spare troops"),
        (('Pope = ["Empire"]', 'Pope = ["Rome"]'), "bad-play", "won already"),
        (
            ("realms.csv", "Lombardy; Venice; Sicily", "Empire; Lombardy; Venice; Sicily"),
            "first-turn-win",
            "67%",
        ),
        (('Pope = ["Empire"]', 'Pope = ["Frankfort"]'), "unknown-space", '"Frankfurt"'),
        (('player = "Emperor"', 'player = "Kaiser"'), "unknown-player", "Pope, Emperor"),
        (("realms.csv", "soldier,Pope", "soldier,Poep"), "unknown-player", '"Pope"'),
        (("realms.csv", "soldier,Pope", "soldier,"), "bad-play", "starts with no realm"),
        (("realms.csv", "50,soldier", "50,solder"), "unknown-unit", '"soldier"'),
        (("realms.csv", "Rome,50", "Rome,5000"), "force-too-large", "500"),
        (('["Pope", "Emperor"]', '["Pope", "Emperor", "pope"]'), "bad-play", "different names"),
        (('map = "realms"', 'map = "realm"'), "unknown-table", '"realms"'),
        (('map = "realms"', 'map = "rulings"'), "bad-play", "neighbour list"),
        (
            ('map = "realms"', 'map = "realms"\nowner_column = "owners"'),
            "missing-column",
            '"owner"',
        ),
        (('combat = "battle"', 'combat = "war"'), "unknown-combat", "battle"),
        (("rulings.csv", ",retreat,", ",retreet,"), "unknown-rule", '"retreat"'),
    ],
)
def test_rules_that_make_no_sense(tmp_path, edit, code, words):
    findings = []
    check_play(changed_kit(tmp_path, edit), findings)
    assert any(f.code == code and words in f.message + f.hint for f in findings), findings
    assert all(f.place.line for f in findings)


def test_a_card_that_can_never_matter(tmp_path):
    findings = []
    edits = ('rounds = "rounds"', "rounds = 2"), ('spaces = ["Sicily"]', 'spaces = ["Baltic"]')
    check_play(changed_kit(tmp_path, *edits), findings)
    assert [f.code for f in findings] == ["idle-card", "idle-winner"]


def test_a_cell_that_is_already_faulted_is_not_reported_again(tmp_path):
    findings = [error("wrong-type", "Not a number.", Place("realms.csv", 2, "troops"), "")]
    check_play(changed_kit(tmp_path, ("realms.csv", "Rome,50", "Rome,many")), findings)
    assert [finding.code for finding in findings] == ["wrong-type"]
