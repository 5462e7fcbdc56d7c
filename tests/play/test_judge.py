"""The example game is legal, and each kind of foul planted in it is found at its cell."""

import pytest

from tests.play.games import FIXED, HEADER, LOG, holdings, judged, log_of, mutated
from tests.support import build_kit, check_json, page_texts, run_pnp, write_kit

A_LOST, D_LOST, RETREAT = "Attacker lost", "Defender lost", "Retreat to"
PASS_ROW = {"From": "", "To": "", "Troops": ""}
ON_SICILY = {
    "Action": "attack",
    "From": "Church",
    "To": "Sicily",
    "Troops": 3,
    A_LOST: 2,
    D_LOST: 0,
}
THREE_PLAYERS = {
    "kit.toml": """
        tables.map = "map.csv"
        components.referee = { kind = "sheet", file = "referee.md" }
        combat.brawl = { kind = "attrition", units = { troll = 6 }, casualty_on = 2 }
        play = { map = "map", players = ["Green", "Blue", "Red"], rounds = 1 }
    """,
    "referee.md": '{% extends "sheets/referee.md" %}',
    "map.csv": "name,owner,troops,neighbours\nA,Red,5,B\nB,Green,3,A; C\nC,Blue,4,B; D\nD,,,C",
    "game.csv": "player,from,to,troops,attacker lost,defender lost\n"
    "Green,B,A,2,2,1\nBlue,C,D,1,,\nRed,A,B,3,1,0",
}


def test_the_example_game_is_legal(tmp_path):
    verdict, findings = judged(tmp_path, LOG)
    assert findings == []
    assert holdings(verdict, "Pope") == {
        "Church": 5,
        "Sicily": 5,
        "Southern France": 1,
        "Aragon": 4,
    }
    assert holdings(verdict, "Emperor") == {"Empire": 9, "Cyprus": 6, "Bohemia": 1, "Denmark": 1}
    assert (verdict.legal, verdict.finished, verdict.winner) == (True, True, "Emperor")
    assert verdict.lines[-1] == "After round 8, the Emperor wins on troops, 17 to 15."
    assert "    Baltic (Riga): 2 knights" in verdict.lines


@pytest.mark.parametrize(
    ("row", "cells", "code", "column"),
    [
        (2, {"Player": "Emperor"}, "log-turn-order", "Player"),
        (3, {"Player": "Pope"}, "log-turn-order", "Player"),
        (4, {"Round": 3}, "log-turn-order", "Round"),
        (18, {"Round": 9, "Action": "pass"}, "log-game-over", "Round"),
        (6, {"Action": "move and attack"}, "log-one-action", "Action"),
        (3, {"Troops": 4}, "log-one-action", "Troops"),
        (3, {"To": "Bohemia"}, "log-one-action", "To"),
        (6, {A_LOST: 1}, "log-one-action", A_LOST),
        (16, {"From": "Church"}, "log-one-action", "From"),
        (2, {"To": "Empire"}, "log-not-neighbour", "To"),
        (2, {"To": "Church"}, "log-not-neighbour", "To"),
        (2, {"From": "Venice"}, "log-not-owner", "From"),
        (5, {"From": "Church"}, "log-not-owner", "From"),
        (6, {"To": "Lombardy"}, "log-wrong-target", "To"),
        (6, {"Action": "attack"}, "log-wrong-target", "To"),
        (2, {"Troops": 51}, "log-too-few-troops", "Troops"),
        (2, {"Troops": "3 knights"}, "log-too-few-troops", "Troops"),
        (2, {"Defenders": 16}, "log-too-few-troops", "Defenders"),
        (2, {"Troops": 50}, "log-no-garrison", "Troops"),
        (6, {"Troops": 12}, "log-no-garrison", "Troops"),
        (2, {"Troops": 0}, "bad-force", "Troops"),
        (5, {"Defenders": 4}, "log-held-back", "Defenders"),
        (2, {A_LOST: 8}, "log-impossible-losses", A_LOST),
        (2, {A_LOST: 25}, "log-impossible-losses", A_LOST),
        (2, {D_LOST: 17}, "log-impossible-losses", D_LOST),
        (2, {A_LOST: 0, D_LOST: 0}, "log-impossible-losses", A_LOST),
        (2, {A_LOST: 24, D_LOST: 15}, "log-impossible-losses", A_LOST),
        (2, {A_LOST: "", D_LOST: ""}, "log-missing-cell", A_LOST),
        (7, {A_LOST: 0}, "log-wrong-losses", A_LOST),
        (7, {"Dice": "662 v 54"}, "log-wrong-losses", D_LOST),
        (7, {"Dice": "66 v 54; 541 v 32"}, "log-impossible-dice", "Dice"),
        (7, {"Dice": "672 v 54; 541 v 32"}, "log-impossible-dice", "Dice"),
        (7, {"Dice": "662 v 54; 541 v 32; 111 v 6"}, "log-impossible-dice", "Dice"),
        (7, {"Dice": "lucky"}, "log-bad-cell", "Dice"),
        (8, {RETREAT: "Aragon"}, "log-bad-retreat", RETREAT),
        (8, {RETREAT: "Church"}, "log-bad-retreat", RETREAT),
        (8, {RETREAT: "Empire"}, "log-bad-retreat", RETREAT),
        (11, {RETREAT: "Empire"}, "log-bad-retreat", RETREAT),
        (5, {RETREAT: "Poland"}, "log-bad-retreat", RETREAT),
        (5, {D_LOST: 2, RETREAT: "Poland"}, "log-bad-retreat", RETREAT),
        (17, {RETREAT: "Poland"}, "log-bad-retreat", RETREAT),
        (5, {"Moved in": 3}, "log-bad-advance", "Moved in"),
        (16, {"Action": "Antipope"}, "log-not-your-card", "Action"),
        (13, {"Action": "card"} | PASS_ROW, "log-card-spent", "Action"),
        (4, ON_SICILY, "log-banned", "To"),
        (2, {"To": "Sicilia"}, "log-unknown-name", "To"),
        (5, {"From": "Fran"}, "log-unknown-name", "From"),
        (2, {"Action": "crusade"}, "log-unknown-name", "Action"),
        (2, {"Player": "Sultan"}, "log-unknown-name", "Player"),
        (2, {"From": ""}, "log-missing-cell", "From"),
        (2, {A_LOST: "-2"}, "log-bad-cell", A_LOST),
    ],
)
def test_a_foul_is_found_at_its_cell(tmp_path, row, cells, code, column):
    verdict, findings = judged(tmp_path, mutated(row, cells))
    assert [(f.code, f.severity, f.place) for f in findings] == [
        (code, "error", ("game.csv", row, column))
    ]
    assert (verdict.legal, verdict.turns) == (False, row - 2)


def test_a_foul_quotes_its_rule_and_leaves_the_position_before_it(tmp_path):
    verdict, [finding] = judged(tmp_path, mutated(2, {A_LOST: 8}))
    assert "The defender wins a tie." in finding.hint
    assert holdings(verdict, "Pope") == {"Church": 50}


def test_taking_the_capital_ends_the_game(tmp_path):
    turns = ["attack,Church,Venice,49,,9,18", "attack,Sicily,Church,14,,0,1"]
    verdict, _ = judged(tmp_path, log_of(*turns))
    assert verdict.lines[-1] == "The Emperor wins in round 1 by taking Church (Rome)."
    _, [finding] = judged(tmp_path, log_of(*turns, "pass"))
    assert (finding.code, finding.place.line) == ("log-game-over", 4)


def test_a_log_typed_in_haste_reads_the_same(tmp_path):
    log = """ACTION;from;to;troops;defenders;Attacker losses;defender_lost;retreat;dice;Notes;player
A;rome;PALERMO;24;all;9;5;–;-;gave up;P
card;;Sicily;;;;;;;;the emperor
;church;southern;22 soldiers;10 Knights;10;10;;;;

att.;Frankfurt;Prague;16;;6;10;;;;
;Toulouse;Rome;5;;0;0;;;;
a;Sicily;Cyprus (Nicosia);5;;;;;2 6 6 - 4 5;;
;;;;;;;;1,4,5 vs 2,3;;
"""
    hasty, findings = judged(tmp_path, log)
    assert findings == []
    assert hasty == judged(tmp_path, "\n".join(LOG.splitlines()[:7]))[0]
    assert hasty.lines[-1] == "The game is not over: the Pope is next, in round 4."


def test_accents_may_be_left_out(tmp_path):
    verdict, _ = judged(tmp_path, log_of("pass", "attack,Empire,Krakow,30,,3,12"))
    assert holdings(verdict, "Emperor")["Poland"] == 27


def test_printed_rows_left_blank_are_passes_unless_they_end_the_log(tmp_path):
    rows = ["1,Pope,,,,,,,,,", "1,Emperor,card,,,,,,,,", "2,Pope,,,,,,,,,"]
    verdict, _ = judged(tmp_path, "\n".join([HEADER, *rows]))
    assert (verdict.legal, verdict.turns, verdict.finished) == (True, 2, False)


def test_columns_that_cannot_be_read_are_reported(tmp_path):
    _, [finding] = judged(tmp_path, LOG.replace("From", "Whence", 1))
    assert (finding.code, finding.place.line) == ("log-missing-column", 1)
    _, [finding] = judged(tmp_path, LOG.replace("Dice", "Dise", 1))
    assert (finding.code, finding.hint) == ("log-unknown-column", 'Did you mean "Dice"?')


def test_through_the_command(tmp_path):
    kit = write_kit(tmp_path / "kit", THREE_PLAYERS)
    result = run_pnp("check", kit, "--strict", "--log", kit / "game.csv")
    assert result.exit_code == 0
    assert "After round 1, Blue wins on spaces, 2 to 1." in result.stdout
    assert "missing-file" in [f["code"] for f in check_json(kit, "--log", tmp_path / "lost.csv")]
    bare = write_kit(tmp_path, {"kit.toml": 'title = "No rules"'})
    assert "no-play" in [f["code"] for f in check_json(bare, "--log", FIXED / "example-game.csv")]


def test_no_verdict_is_given_by_rules_that_were_not_all_read(tmp_path):
    verdict, _ = judged(tmp_path, LOG, ("passing = true", "pasing = false"))
    assert (verdict.legal, verdict.lines) == (
        False,
        ("The log is not judged while kit.toml has errors.",),
    )


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        (2, {"Action": "attacks", "Defender lost": "5 soldiers", "Retreat to": "n/a"}),
        (3, {"Action": "plays Antipope"}),
        (4, {"To": "S. France", D_LOST: "all"}),
        (4, {"To": "So Fr", D_LOST: "10 Knights"}),
        (6, {"Action": "moves"}),
        (16, {"Action": "passes"}),
    ],
)
def test_a_referee_s_own_way_to_write_a_turn_gives_the_same_game(tmp_path, row, cells):
    assert judged(tmp_path, mutated(row, cells)) == judged(tmp_path, LOG)


def test_a_row_may_end_with_its_last_entry_but_not_run_over(tmp_path):
    short = "\n".join(line.rstrip(",") for line in LOG.splitlines())
    assert judged(tmp_path, short) == judged(tmp_path, LOG)
    _, findings = judged(tmp_path, LOG.replace("9,5,,", "9,5,,,stray"))
    assert ("ragged-row", 2) in [(f.code, f.place.line) for f in findings]


def test_one_side_s_losses_are_not_taken_for_none_when_their_column_is_lost(tmp_path):
    _, [finding] = judged(tmp_path, "From,To,Troops,Attacker lost\nRome,Milan,9,2")
    assert finding.code == "log-missing-column"
    assert D_LOST in finding.message


@pytest.mark.parametrize(
    ("losses", "reason"), [("1,0", "The first roll costs 2"), ("30,20", "Both sides cannot fall")]
)
def test_impossible_losses_are_given_a_true_reason(tmp_path, losses, reason):
    _, [finding] = judged(tmp_path, log_of(f"attack,Rome,Milan,30,,{losses}"))
    assert finding.hint.startswith(reason)


def test_the_sheet_of_a_game_without_capitals_names_none_and_ends_a_battle_once(tmp_path):
    files = THREE_PLAYERS | {"map.csv": THREE_PLAYERS["map.csv"].replace("D,,,C", "D,,2,C")}
    build_kit(write_kit(tmp_path / "kit", files), tmp_path / "out")
    text = " ".join(page_texts(tmp_path / "out" / "referee.pdf"))
    assert "D 2 trolls" in text
    assert "capital" not in text.casefold()
    assert text.count(" until ") == 1
