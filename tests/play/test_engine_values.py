"""Tiny games solved over the engine, against values that were worked out without it."""

from functools import cache

import pytest

from generator.play.engine.core import allowed
from generator.play.engine.state import CHANCE
from tests.play.rule_sets import engine_of, kit_files


def first_players_chance(engine):
    """Under the best play of both."""

    @cache
    def value(state):
        if result := engine.result(state):
            return float(result.winner == 0)
        if engine.actor(state) == CHANCE:
            chances = engine.chances(state).items()
            return sum(p * value(allowed(engine.apply(state, roll))) for roll, p in chances)
        aim, best = 1 - engine.actor(state), engine.actor(state)
        for action in reversed(engine.actions(state)):
            found = value(allowed(engine.apply(state, action)))
            best = found if abs(found - aim) < abs(best - aim) else best
            if best == aim:
                break
        return best

    return value(engine.start())


@pytest.mark.parametrize(
    ("rows", "rounds", "chance"),
    [
        ("West,A,6,East\nEast,B,4,West", 1, 0.6383),
        ("West,A,7,Mid\nMid,,2,West; East\nEast,B,6,Mid", 2, 0.4264),
    ],
)
def test_the_value_of_a_tiny_game(tmp_path, rows, rounds, chance):
    play = {
        "map": "map",
        "players": ["A", "B"],
        "rounds": rounds,
        "retreat": "none",
        "held_back": "forbidden",
        "victory": {"capture": {"A": ["East"], "B": ["West"]}, "full_tie": "B"},
    }
    settings = {"combat": {"battle": {"kind": "highest"}}, "play": play}
    engine = engine_of(tmp_path, kit_files(settings, f"name,owner,troops,neighbours\n{rows}"))
    assert first_players_chance(engine) == pytest.approx(chance, abs=0.00005)
