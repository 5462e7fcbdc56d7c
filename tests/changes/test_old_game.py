"""The game of an earlier build, whose manifest has yes and no in the language of its print."""

import json
from pathlib import Path

import pytest

from tests.support import edit, run_pnp, write_kit

# Only the Levy lets Fox through the Ford.
KIT = """\
[facts]
levy = 60
[tables]
map = "map.csv"
[components.board]
kind = "board"
table = "map"
[combat.battle]
kind = "highest"
[play]
map = "map"
players = ["Fox", "Hare"]
rounds = 4
elimination = true
[play.victory]
capture = { Fox = ["Burrow"] }
full_tie = "Hare"
[play.cards.Levy]
player = "Fox"
adds = [{ troops = "levy", spaces = ["Den"] }]
"""
MAP = "name,owner,troops,neighbours\nDen,Fox,1,Ford\nFord,,9,Den; Burrow\nBurrow,Hare,1,Ford\n"
SINCE = [
    "simulate",
    "--since",
    "old",
    "--games",
    "4",
    "--bots",
    "greedy",
    "--cores",
    "1",
    "--format",
    "json",
]


@pytest.fixture(autouse=True)
def kit(tmp_path, monkeypatch):
    monkeypatch.chdir(write_kit(tmp_path / "ford", {"kit.toml": KIT, "map.csv": MAP}))


@pytest.mark.parametrize("printed_in", ["en", "de"])
def test_a_german_run_plays_the_game_of_an_earlier_build(printed_in):
    run_pnp("build", "-o", "old", "--lang", printed_in)
    edit(Path("kit.toml"), "levy = 60", "levy = 1")

    result = run_pnp(*SINCE, "--lang", "de")

    assert result.exit_code == 0, result.output
    found = json.loads(result.stdout)
    assert (found["since"]["wins"]["Fox"]["share"], found["wins"]["Fox"]["share"]) == (1, 0)


def test_a_build_in_another_language_asks_for_that_language():
    run_pnp("build", "-o", "old", "--lang", "de")

    result = run_pnp(*SINCE)

    assert result.exit_code == 1
    assert "Add --lang de" in result.output
