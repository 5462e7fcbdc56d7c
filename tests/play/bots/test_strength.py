"""The ladder of bots, and choices that any sound player would make."""

import json
from random import Random

import pytest

from generator.play.bots.lookahead import Greedy, Search
from generator.play.bots.plans import Plan, carried_out
from generator.play.engine.state import FIGHT_ON, GIVE_UP, Attack, PlayCard, Retreat
from tests.play.rule_sets import engine_of, kit_files
from tests.support import run_pnp


@pytest.mark.parametrize(
    ("better", "worse", "games", "least"),
    [("greedy", "random", 20, 0.85), ("search", "greedy", 60, 0.6)],
)
def test_the_better_bot_wins_the_example_from_both_seats(better, worse, games, least):
    def share(bots, player):
        options = "--games", games, "--bots", bots, "--cores", 1, "--format", "json"
        result = run_pnp("simulate", "anno-domini-1227", *options)
        return json.loads(result.stdout)["wins"][player]["share"]

    as_pope, as_emperor = share(f"{better},{worse}", "Pope"), share(f"{worse},{better}", "Emperor")

    assert (as_pope + as_emperor) / 2 >= least


def small_game(folder, rows, bonus=(), **play):
    play = {"map": "map", "players": ["A", "B"], "rounds": 6} | play
    settings = {"combat": {"battle": {"kind": "highest", "bonus": list(bonus)}}, "play": play}
    return engine_of(folder, kit_files(settings, f"name,owner,troops,neighbours\n{rows}"))


def in_battle(engine, attackers, left):
    state = carried_out(engine, engine.start(), Plan(Attack(0, 1), attackers))
    return engine.supposing(carried_out(engine, state, Plan(None, 99)), left)


@pytest.mark.parametrize("bot", [Greedy, Search])
class TestSoundChoices:
    def test_it_keeps_enough_at_home(self, tmp_path, bot):
        rows = "Home,A,30,Field; Fort\nField,,2,Home\nFort,B,18,Home"
        ban = {"player": "A", "spaces": ["Fort"], "lasts": "game"}
        play = {"cards": {"Walls": {"player": "B", "bans": [ban]}}, "first_player": "B"}
        engine = small_game(tmp_path, rows, victory={"capture": {"B": ["Home"]}}, **play)
        state = engine.apply(engine.start(), PlayCard(0))

        plan = bot(engine).choose(state, Random(1))

        assert (plan.troops or 0) <= 12

    def test_it_gives_up_a_lost_attack_and_presses_a_won_one(self, tmp_path, bot):
        engine = small_game(
            tmp_path, "Home,A,21,Fort\nFort,B,15,Home", victory={"count": ["spaces", "troops"]}
        )

        assert bot(engine).choose(in_battle(engine, 20, (3, 14)), Random(1)).action == GIVE_UP
        assert bot(engine).choose(in_battle(engine, 20, (18, 3)), Random(1)).action == FIGHT_ON

    def test_it_retreats_rather_than_fall_for_nothing(self, tmp_path, bot):
        rows = "Camp,A,30,Pass\nPass,B,9,Camp; Keep\nKeep,B,24,Pass"
        play = {"victory": {"capture": {"A": ["Keep"]}, "count": ["troops"]}, "retreat": "defender"}
        engine = small_game(tmp_path, rows, [{"side": "attacker", "at_least": 2, "add": 4}], **play)

        assert bot(engine).choose(in_battle(engine, 29, (29, 8)), Random(1)).action == Retreat(2)

    def test_it_plays_a_card_that_helps_and_keeps_one_that_does_not(self, tmp_path, bot):
        cards = {
            "Dud": {"player": "A", "bans": [{"player": "B", "action": "card"}]},
            "Levy": {"player": "A", "adds": [{"troops": 9, "spaces": ["Home"]}]},
        }
        engine = small_game(tmp_path, "Home,A,3,Fort\nFort,B,8,Home", cards=cards)
        chooser = bot(engine)

        chosen = {chooser.choose(engine.start(), Random(seed)).action for seed in range(20)}

        assert chosen == {PlayCard(1)}
