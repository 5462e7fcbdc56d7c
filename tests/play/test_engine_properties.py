"""What holds of the engine under any rules."""

from itertools import product
from random import Random

import pytest

from generator.pipeline import load_kit
from generator.play.engine.state import (
    CHANCE,
    END_TURN,
    FIGHT_ON,
    GIVE_UP,
    NONE,
    Attack,
    Move,
    PlayCard,
    Refusal,
    Reinforce,
    Retreat,
)
from generator.play.judge import judge_log
from generator.play.log_writing import written_log
from generator.play.wording import game_wording
from tests.play.rule_sets import engine_of, made_up_game, playout

SEEDS = range(60)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_playout_is_a_log_that_the_judge_accepts(tmp_path, seed):
    engine = engine_of(tmp_path, made_up_game(seed, plain=seed % 5 == 0))
    kit, log, random = load_kit(tmp_path), tmp_path / "game.csv", Random(seed)
    for _ in range(4):
        steps, last = playout(engine, random)
        log.write_text(written_log(engine, [action for _, action in steps]), encoding="utf-8")
        findings = []
        verdict = judge_log(kit, log, findings)
        assert findings == []
        assert (verdict.legal, verdict.finished) == (True, True)
        assert verdict.position == engine.position(last)
        assert verdict.winner == engine.name(engine.result(last).winner)
        assert verdict.turns == len({state.turn for state, _ in steps})


def conceivable(engine, random):
    """Actions of every kind, with spaces, cards and numbers that exist and some that do not."""
    count = len(engine.spaces)
    spaces = [NONE, count, *random.sample(range(count), min(count, 7))]
    yield from (kind(a, b) for kind in (Move, Attack) for a, b in product(spaces, spaces))
    yield from (kind(space) for kind in (Reinforce, Retreat) for space in spaces)
    yield from (PlayCard(card, target) for card in range(-1, 4) for target in spaces)
    yield from (END_TURN, FIGHT_ON, GIVE_UP, *range(-1, 12), *product(range(4), range(4)))


@pytest.mark.parametrize("seed", SEEDS)
def test_just_what_is_not_listed_is_refused_and_a_printed_rule_is_named(tmp_path, seed):
    engine, random = engine_of(tmp_path, made_up_game(seed, plain=seed % 5 == 0)), Random(seed)
    rules = game_wording(engine.game)
    steps, last = playout(engine, random)
    for state in [last, *(state for state, _ in random.sample(steps, min(len(steps), 40)))]:
        actions, chances = engine.actions(state), engine.chances(state)
        assert bool(chances) == (engine.actor(state) == CHANCE)
        assert bool(actions) == (engine.actor(state) >= 0)
        assert not chances or sum(chances.values()) == pytest.approx(1)
        listed = {*actions, *chances}
        assert len(listed) == len(actions) + len(chances)
        for action in {*listed, *conceivable(engine, random)}:
            after = engine.apply(state, action)
            assert isinstance(after, Refusal) == (action not in listed), action
            if isinstance(after, Refusal):
                assert after.rule in rules
            else:
                assert {after: 1}[engine.apply(state, action)]
