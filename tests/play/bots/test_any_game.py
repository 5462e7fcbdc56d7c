"""Each bot plays made-up rules, and the judge must accept every game."""

import pytest

from generator.pipeline import load_kit
from generator.play.balance.playing import play
from generator.play.bots import BOT_NAMES
from generator.play.bots.choosing import RandomBot
from generator.play.bots.lookahead import Greedy, Search
from generator.play.judge import judge_log
from generator.play.log_writing import written_log
from tests.play.rule_sets import engine_of, made_up_game


@pytest.mark.parametrize("seed", range(40))
def test_every_game_is_a_log_that_the_judge_accepts(tmp_path, seed):
    engine = engine_of(tmp_path, made_up_game(seed, plain=seed % 5 == 0))
    kit, log = load_kit(tmp_path), tmp_path / "game.csv"
    made = [RandomBot(engine), Greedy(engine), Search(engine)]
    for number in range(len(BOT_NAMES)):
        bots = [made[(seat + number) % 3] for seat in range(len(engine.players))]
        played, actions = play(engine, bots, seed, number)
        log.write_text(written_log(engine, actions), encoding="utf-8")
        findings = []

        verdict = judge_log(kit, log, findings)

        assert findings == []
        assert (verdict.finished, verdict.winner) == (True, played.winner)
        assert tuple(holding.owner for holding in verdict.position.values()) == played.owners
        assert len(played.events) == len(log.read_text("utf-8").splitlines()) - 1
        assert played.rolls == sum(isinstance(action, tuple) for action in actions)


@pytest.mark.parametrize("seed", range(1, 5))
def test_a_game_does_not_depend_on_those_that_the_bot_played_before(tmp_path, seed):
    engine = engine_of(tmp_path, made_up_game(seed))
    used, fresh = ([Search(engine)] * len(engine.players) for _ in range(2))
    for number in (1, 2):
        play(engine, used, seed, number)

    assert play(engine, used, seed, 3) == play(engine, fresh, seed, 3)
