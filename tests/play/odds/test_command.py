"""`pnp odds`, as a user runs it."""

import json

import pytest

from tests.play.odds.kits import HITS
from tests.support import run_pnp, write_kit

ANNO = "anno-domini-1227"
ROLL = '[rolls.end]\ndice = 2\nat_least = 13\nmodifier = { name = "cards", to = 11 }\n'


def as_json(*arguments):
    result = run_pnp("odds", *arguments, "--format", "json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_the_example_in_both_readings():
    odds = as_json(ANNO, "--attack", 44, "--defend", 50)
    assert [odds[key] for key in ("attacker_wins", "defender_wins", "draw")] == pytest.approx(
        [0.020527, 0.979473, 0], abs=5e-7
    )
    assert odds["expected_rolls"] == pytest.approx(31.34, abs=0.005)
    fixed = as_json(
        ANNO, "--attack", "10 Soldier", "--defend", "5 KNIGHTS", "--combat", "fixed bonus"
    )
    assert fixed["attacker_wins"] == pytest.approx(0.916284, abs=5e-7)


def test_in_words():
    shown = " ".join(run_pnp("odds", ANNO, "--attack", 1, "--defend", 1).stdout.split())
    assert "1 soldier against 1 soldier Attacker wins 41.67% Defender wins 58.33%" in shown


def test_the_first_combat_is_the_default(tmp_path):
    kit = write_kit(tmp_path, {"kit.toml": HITS})
    assert as_json(kit, "--attack", 4, "--defend", 4)["draw"] == 35 / 128
    siege = as_json(kit, "--attack", 4, "--defend", 4, "--combat", "Siege")
    assert siege["first_roll"]["defender_losses"][0] == pytest.approx(625 / 1296)


def test_a_single_roll(tmp_path):
    kit = write_kit(tmp_path, {"kit.toml": ROLL})
    row = {"modifier": 6, "ways": 21, "out_of": 36, "chance": 21 / 36}
    assert as_json(kit, "--roll", "end")["chances"][6] == row
    assert "58.33%  21 of 36" in run_pnp("odds", kit, "--roll", "end").stdout


@pytest.mark.parametrize(
    ("toml", "arguments", "status", "words"),
    [
        (HITS, "--attack 4", 2, "--defend"),
        (HITS, "--attack 4 --defend 4 --roll end", 2, "--roll"),
        (HITS, "--attack 4 --defend armie", 2, '"army"'),
        (HITS, "--attack 1000000 --defend 4", 2, "500"),
        (HITS, "--attack 4 --defend 4 --combat seige", 1, "unknown-combat"),
        (HITS + "sids = 8", "--attack 4 --defend 4", 1, "unknown-key"),
        (ROLL, "--attack 4 --defend 4", 1, "no-combat"),
        (ROLL, "--roll start", 1, "unknown-roll"),
    ],
)
def test_refusals_leave_standard_output_empty(tmp_path, toml, arguments, status, words):
    kit = write_kit(tmp_path, {"kit.toml": toml})
    result = run_pnp("odds", kit, *arguments.split(), "--format", "json")
    assert (result.exit_code, result.stdout) == (status, "")
    assert words in result.stderr
