"""In tiny games the search bot must win as often as best play does."""

import json

import pytest

from generator.play.bots.solver import Solver
from tests.play.rule_sets import engine_of
from tests.play.tiny_games import DIAMOND, KNOWN, PAIR, ROW, Tiny, best_play
from tests.support import run_pnp, write_kit

OTHERS = [
    Tiny((5, 5), PAIR, 2),
    Tiny((9, 6), PAIR, 2),
    Tiny((8, 3, 5), ROW, 3),
    Tiny((6, 1, 2, 6), DIAMOND, 2),
    Tiny((6, 2, 5), (*ROW, (0, 2)), 2),
]


@pytest.mark.parametrize(("game", "chance"), KNOWN.items())
def test_the_reference_solver_gives_the_known_values(game, chance):
    assert best_play(game) == pytest.approx(chance, abs=0.00005)


@pytest.mark.parametrize("game", OTHERS)
def test_the_engine_and_the_bots_solver_agree_with_the_reference(tmp_path, game):
    engine = engine_of(tmp_path, game.files())
    chance = best_play(game)

    assert Solver(engine, is_exact=True).value(engine.start()) == pytest.approx(chance)
    assert Solver(engine, is_exact=False).value(engine.start()) == pytest.approx(chance, abs=0.03)


@pytest.mark.parametrize("game", [*KNOWN, *OTHERS[2:4]])
def test_search_against_itself_comes_near_best_play(tmp_path, game):
    kit = write_kit(tmp_path, game.files())

    result = run_pnp("simulate", kit, "--games", 1000, "--cores", 1, "--format", "json")

    share = json.loads(result.stdout)["wins"]["A"]["share"]
    assert share == pytest.approx(KNOWN.get(game) or best_play(game), abs=0.05)
