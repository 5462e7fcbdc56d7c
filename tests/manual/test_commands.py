"""The commands in the README, and in the pages of the example kits."""

import json
from pathlib import Path
from queue import Queue
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.manual.examples import (
    Print,
    commands,
    example,
    run,
    save,
)

GULL = "name,cost\nGull,1\n"
DECK = '[components.cards]\nkind = "cards"\ntable = "cards.csv"\nback = "plain"\n'
ONE_CARD_GAME = {"my-game/kit.toml": DECK, "my-game/cards.csv": GULL}


@pytest.fixture
def preview(monkeypatch):
    """Runs a `pnp watch` line, and gives the state that the browser it opens would be shown."""
    addresses, states = Queue(), []

    def look_and_press_ctrl_c(_):
        with build_opener(ProxyHandler({})).open(addresses.get(timeout=60) + "state") as reply:
            states.append(json.load(reply))
        raise KeyboardInterrupt

    def watch(command):
        run(command)
        return states.pop()

    monkeypatch.setattr("webbrowser.open", addresses.put)
    monkeypatch.setattr("generator.preview.inputs.saves", look_and_press_ctrl_c)
    monkeypatch.setattr("generator.cli.watch.USUAL_PORT", 0)
    return watch


def test_the_ways_to_start(preview):
    save({"cards.csv": GULL, "map.csv": "name,neighbours\nFord,Mill\nMill,Ford\n"})
    deck, board, new, watch = commands(example("README.md", "pnp new"))
    run(deck, ["columns-taken"])
    run(board)
    run(new)
    assert [piece["kind"] for piece in Print("output/cards").pieces.values()] == ["card"]
    assert [piece["kind"] for piece in Print("output/map").pieces.values()] == ["board"]
    assert "Fair Wind" in json.dumps(preview(watch))


def test_watch(preview):
    save(ONE_CARD_GAME)
    [command] = commands(example("preview.md", "pnp watch"))
    assert "Gull" in json.dumps(preview(command))
    assert list(Path().iterdir()) == [Path("my-game")]


def test_one_scenario_and_the_accepted_slips():
    one_scenario, all_slips = commands(example("seeds/price-of-power-3.md", "pnp build"))
    run(one_scenario)
    assert len(Print("output/price-of-power-3").pieces) == 1
    assert "accepted  two-spellings" in run(all_slips).output
