"""Several actions in a turn, reinforcements and elimination, as the judge sees them."""

from random import Random

import pytest

from generator.checks.play import check_play
from generator.play.declared import declared_game
from generator.play.engine.core import Engine
from generator.play.forecasts import idle_count, opening_attacks
from generator.play.log_writing import written_log
from tests.play.rule_sets import playout
from tests.play.valley import MAP, foul, held, judged_text, legal, valley

STEPS = ["reinforce", {"action": "attack", "times": "any"}, "move"]
TWO = {"at_least": 2}


@pytest.mark.parametrize(
    ("rule", "due"),
    [
        ({"at_least": 3}, "3 men"),
        ({"spaces_per_troop": 1}, "2 men"),
        ({"spaces_per_troop": 3, "at_least": 1}, "1 man"),
        ({"spaces_per_troop": 2, "bonus": {"West": 4, "East": 8}}, "5 men"),
        ({"at_least": 2, "bonus": {"ashby": 1, "Elm": 4}, "unit": "horses"}, "3 horses"),
    ],
)
def test_how_many_troops_reinforce(tmp_path, rule, due):
    found = foul(valley(tmp_path, reinforcements=rule), "Red,reinforce,,Ash,20")
    assert found[:2] == ("log-reinforcements", "Troops")
    assert found[2].startswith(f"Red has {due} to place")


def test_reinforcements_are_all_placed_first_and_in_own_spaces(tmp_path):
    kit = valley(tmp_path, reinforcements=TWO)
    verdict = legal(kit, "Red,reinforce,,Ash,1", ",,,Birch,all", ",move,Ash,Birch,6")
    assert (held(verdict, "Ash"), held(verdict, "Birch")) == ("Red: 1 man", "Red: 9 men")
    one = "Red,reinforce,,Ash,1"
    assert legal(kit, one).lines[-1].endswith("Red has 1 troop left to place, in round 1.")
    assert foul(kit, "Red,pass") == (
        "log-reinforcements",
        "Action",
        "Red has 2 troops to place first.",
    )
    assert foul(kit, one, ",move,Ash,Birch,1")[2] == "Red has 1 troop to place first."
    assert foul(kit, one, "Blue,reinforce,,Dock,2")[:2] == ("log-reinforcements", "Player")
    assert foul(kit, "Red,reinforce,,Gorse,2")[:2] == ("log-not-owner", "To")
    assert foul(kit, one, one, one)[0] == "log-wrong-step"


def test_a_player_who_gets_nothing_goes_straight_on(tmp_path):
    kit = valley(tmp_path, reinforcements={"bonus": {"East": 1}})
    assert legal(kit, "Red,move,Ash,Birch,1", "Blue,reinforce,,Dock,1").turns == 2
    assert foul(kit, "Red,reinforce,,Ash,1")[2] == "Red gets no reinforcements now."


def test_reinforcements_at_the_end_count_what_was_taken(tmp_path):
    kit = valley(tmp_path, turn=["attack", "reinforce"], reinforcements={"spaces_per_troop": 1})
    verdict = legal(kit, "Red,attack,Ash,Elm,5,0,2", ",reinforce,,Elm,3")
    assert held(verdict, "Elm") == "Red: 8 men"


def test_steps_keep_their_order(tmp_path):
    kit = valley(tmp_path, turn=["move", {"action": "attack", "times": 2}])
    attack = "Red,attack,Ash,Fir,1,1,0"
    assert foul(kit, attack, ",move,Ash,Birch,1") == (
        "log-wrong-step",
        "Action",
        "Red cannot move at this point of the turn.",
    )
    assert foul(kit, attack, attack, attack)[2].startswith("The turn of Red is over. Blue is next")
    assert foul(kit, attack, "Green,pass")[0] == "log-turn-order"


@pytest.mark.parametrize(
    "rows",
    [
        [
            "Red,reinforce,,Ash,2",
            ",attack,Ash,Fir,1,1,0",
            "Blue,reinforce,,Dock,2",
            ",move,Dock,Gorse,1",
        ],
        [",reinforce,,Ash,2", ",attack,Ash,Fir,1,1,0", ",reinforce,,Dock,2", ",move,Dock,Gorse,1"],
        [",,,Ash,2", ",,Ash,Fir,1,1,0", ",end", ",r,Dock,,2", ",,Dock,Gorse,1", ",end"],
        [
            "Red,,,Ash,2",
            "Red",
            "Red,,Ash,Fir,1,1,0",
            "Red,pass",
            "Red",
            "Blue,,,Dock,2",
            ",,Dock,Gorse,1",
        ],
    ],
)
def test_ways_to_write_where_a_turn_ends(tmp_path, rows):
    verdict = legal(valley(tmp_path, turn=STEPS, reinforcements=TWO), *rows)
    assert [held(verdict, s) for s in ("Ash", "Dock", "Gorse")] == [
        "Red: 7 men",
        "Blue: 5 men",
        "Blue: 1 man",
    ]
    assert (verdict.turns, verdict.lines[-1]) == (
        2,
        "The game is not over: Green is next, in round 1.",
    )


def test_the_end_of_the_log_ends_the_last_turn(tmp_path):
    kit = valley(tmp_path, actions=3, rounds=1)
    verdict = legal(
        kit, "Red,attack,Ash,Fir,5,0,3", ",move,Fir,Gorse,1", "Blue", "Green,attack,Elm,Ash,1,1,0"
    )
    assert verdict.lines[-1] == "After round 1, Red wins on spaces, 4 to 2."


def test_without_passing_one_action_is_enough_and_reinforcing_is_none(tmp_path):
    kit = valley(tmp_path, actions=2, passing=False, reinforcements=TWO)
    legal(kit, "Red,reinforce,,Ash,2", ",move,Ash,Birch,1", "Blue,reinforce,,Dock,2")
    assert foul(kit, "Red,reinforce,,Ash,2", "Blue,reinforce,,Dock,2")[0] == "log-no-passing"
    kit = valley(tmp_path, turn=["move", "reinforce"], passing=False, reinforcements=TWO)
    assert foul(kit, "Red,reinforce,,Ash,2")[0] == "log-no-passing"


def test_who_is_out_has_no_turns(tmp_path):
    rows = ["Red,attack,Ash,Elm,5,0,2", "Blue,pass"]
    assert legal(valley(tmp_path), *rows, "Green,pass").turns == 3
    kit = valley(tmp_path, elimination=True)
    assert legal(kit, *rows).lines[-2:] == (
        "  Green: out",
        "The game is not over: Red is next, in round 2.",
    )
    assert foul(kit, *rows, "Green,pass") == (
        "log-turn-order",
        "Player",
        "Green is out of the game.",
    )


def test_losing_the_last_capital_leaves_neutrals_and_the_last_player_wins(tmp_path):
    kit = valley(tmp_path, elimination="capitals", actions=2)
    verdict = legal(kit, "Red,attack,Ash,Elm,5,0,2", ",attack,Elm,Cedar,4,0,3")
    assert held(verdict, "Dock") == "4 men"
    assert verdict.lines[-1] == "Red wins in round 1 as the last player left."


def test_a_player_who_is_out_does_not_win_a_full_tie(tmp_path):
    victory = {"count": [], "full_tie": "Green"}
    kit = valley(tmp_path, elimination=True, rounds=1, victory=victory)
    verdict = legal(kit, "Red,attack,Ash,Elm,5,0,2", "Blue,pass")
    assert (verdict.finished, verdict.winner) == (True, "")


def test_a_group_can_be_the_goal(tmp_path):
    kit = valley(tmp_path, actions="any", victory={"capture": {"Red": "East"}})
    rows = ["Red,move,Ash,Birch,5", ",attack,Birch,Cedar,6,0,3", ",attack,Cedar,Dock,5,0,4"]
    assert legal(kit, *rows).winner == "Red"


def test_the_checks_allow_for_several_actions_and_for_reinforcements(tmp_path):
    def codes(**play):
        findings = []
        check_play(valley(tmp_path, victory={"capture": {"Green": "Gorse"}}, **play), findings)
        return [finding.code for finding in findings]

    # Gorse is three steps from Elm, whose one spare troop cannot leave two garrisons.
    assert codes(rounds=3) == codes(rounds=2, reinforcements=TWO) == ["unreachable-victory"]
    assert codes(rounds=2, reinforcements=TWO, actions=2) == []


def test_forecasts_count_the_reinforcements(tmp_path):
    victory = {"count": ["troops"]}
    game = declared_game(valley(tmp_path, reinforcements={"bonus": {"East": 2}}, victory=victory))
    assert idle_count(game) == ("Blue", "troops", (7 + 4 * 2, 8))
    blue = [(o.target, o.attackers.size) for o in opening_attacks(game) if o.player == "Blue"]
    assert blue == [("Birch", 4), ("Elm", 4)]


def plays_and_is_judged(kit):
    engine = Engine(declared_game(kit))
    steps, last = playout(engine, Random(1))
    log = written_log(engine, [action for _, action in steps])
    verdict, findings = judged_text(kit, log)
    assert (findings, verdict.finished, verdict.position) == ([], True, engine.position(last))
    return log


def test_twenty_players(tmp_path):
    players = [f"P{n}" for n in range(20)]
    ring = [f"S{n},P{n},4,S{(n - 1) % 20}; S{(n + 1) % 20}" for n in range(20)]
    rows = "\n".join(["name,owner,troops,neighbours", *ring])
    play = {"turn": STEPS, "reinforcements": TWO, "elimination": True}
    plays_and_is_judged(valley(tmp_path, rows=rows, players=players, **play))


def test_a_battle_that_no_dice_can_decide_ends(tmp_path):
    combat = {"kind": "hits", "hits_on": 0, "fight": "to-the-end", "units": {"man": 1, "horse": 1}}
    assert "attack" in plays_and_is_judged(valley(tmp_path, combat, retreat="none", rounds=9))


def test_a_written_log_has_no_formula(tmp_path):
    log = plays_and_is_judged(valley(tmp_path, rows=MAP.replace("Ash", "=Ash"), rounds=9))
    assert ",'=Ash," in log
    assert ",=" not in log


def test_a_force_past_the_limit_does_not_fight(tmp_path):
    rows = MAP.replace("Red,6", "Red,500")
    kit = valley(tmp_path, rows=rows, reinforcements={"bonus": {"West": 9}}, held_back="forbidden")
    more = "Red,reinforce,,Ash,9"
    legal(kit, more, ",attack,Ash,Elm,500,0,2")
    assert foul(kit, more, ",attack,Ash,Elm,501,0,2")[:2] == ("force-too-large", "Troops")
    assert foul(kit, more, "Blue,pass", "Green,attack,Elm,Ash,1,1,0")[0] == "force-too-large"


@pytest.mark.parametrize("advance", ["all", "any"])
@pytest.mark.parametrize(("typed", "is_legal"), [("All", True), ("4 men", True), ("5", False)])
def test_ways_to_say_that_all_move_in(tmp_path, advance, typed, is_legal):
    log = f"From,To,Troops,Attacker lost,Defender lost,Moved in\nAsh,Elm,5,1,2,{typed}"
    assert judged_text(valley(tmp_path, advance=advance), log)[0].legal == is_legal


@pytest.mark.parametrize(
    ("name", "verb"),
    [("Vikings", "are"), ("Norsemen", "are"), ("Empress", "is"), ("King of Franks", "is")],
)
def test_a_verb_agrees_with_a_players_name(tmp_path, name, verb):
    players, rows = ["Red", name, "Green"], MAP.replace("Blue", name)
    kit = valley(tmp_path, rows=rows, players=players, article={name: "the"})
    assert f"the {name} {verb} next" in legal(kit, "Red,pass").lines[-1]


def test_a_foul_with_cards_says_what_to_do_and_quotes_one_card(tmp_path):
    cards = {
        "Truce": {"player": "Red", "target": "player", "bans": [{"player": "target"}]},
        "Fog": {"player": "Red", "bans": [{"player": "others", "action": "move"}]},
    }
    kit = valley(tmp_path, cards=cards)
    for row in ("Red,card,,Truce", "Red,Truce,Blue"):
        assert foul(kit, row) == ("log-missing-cell", "To", "Truce needs a target.")
    log = "Action,From,To,Troops\nTruce,,Blue,\nattack,Cedar,Elm,2"
    _, [finding] = judged_text(kit, log)
    assert "Choose another player" in finding.hint and "Fog" not in finding.hint
