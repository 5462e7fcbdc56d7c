"""The tutorial, and the manual's command lines, transcripts and Python programs."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from queue import Queue
from urllib.request import ProxyHandler, build_opener

import pytest
from PIL import Image

from tests.manual.examples import (
    Print,
    build,
    commands,
    example,
    run,
    run_transcript,
    save,
)
from tests.support import edit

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


def test_odds():
    run_transcript(example("odds.md", "$ pnp odds anno"))


def test_a_log_is_judged():
    run_transcript(example("refereeing.md", "--log"))


def test_one_scenario_and_the_accepted_slips():
    one_scenario, all_slips = commands(example("seeds/price-of-power-3.md", "pnp build"))
    run(one_scenario)
    assert len(Print("output/price-of-power-3").pieces) == 1
    assert "accepted  two-spellings" in run(all_slips).output


def test_export():
    save({**ONE_CARD_GAME, "cards.csv": GULL})
    png, preset, svg, tts = commands(example("export.md", "--preset game-crafter"))
    run(png)
    run(preset)
    run(svg, ["columns-taken"])
    run(tts)
    # 63.5 × 88.9 mm and 3 mm all round, at 600 dpi; and the shop's own figure.
    for folder, pixels in [("png", (1642, 2242)), ("game-crafter", (825, 1125))]:
        with Image.open(f"output/my-game/{folder}/cards_gull_front.png") as image:
            assert image.size == pixels
    assert "Gull</title>" in Path("output/cards/svg/cards_gull_front.svg").read_text("utf-8")
    assert "Gull" in Path("output/my-game/tts/my-game_tts.json").read_text("utf-8")


def test_two_rounds_of_edits_and_reprints(monkeypatch):
    run("pnp new my-game")
    monkeypatch.chdir("my-game")
    whole, diff, reprint, next_reprint = commands(example("changes.md", "pnp build --since"))
    run(whole)
    edit(Path("kit.toml"), "lantern_cost = 3", "lantern_cost = 2")
    edit(Path("cards.csv"), "Squall,1", "Squall,2")
    edit(Path("cards.csv"), "Smuggler,1", "Smuggler,0")
    edit(Path("counters.csv"), ",12", ",15")
    transcript = example("changes.md", "$ pnp diff output/my-game")
    assert transcript == f"$ {diff}\n{run(diff).stdout}"

    def reprinted():
        return {p["name"]: p["copies"] for p in Print("output/my-game/reprint").pieces.values()}

    run(reprint)
    assert reprinted() == {"Rules": 1, "Squall": 1, "Old Keeper": 1, "Oil": 3}
    edit(Path("cards.csv"), "Sail once more.", "Sail twice more.")
    run(next_reprint)
    assert reprinted() == {"Fair Wind": 3}


def test_the_manifest_of_a_card():
    shown = json.loads(example("manifest.md", '"placements"'))
    deck = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\n'
    [real] = build(deck, {"cards.csv": GULL}).pieces.values()
    # A digest holds only within one version.
    assert len(shown.pop("digest")) == len(real.pop("digest"))
    assert shown == real


def test_python_builds(capsys):
    exec(example("python.md", "load_kit"), {})
    assert "5 pieces in standees" in capsys.readouterr().out
    assert "Hospitallers" in Print("standees").text


def test_python_exports(capsys):
    save(ONE_CARD_GAME)
    exec(example("export.md", "import export_png"), {})
    assert capsys.readouterr().out.startswith("shop 1 ")
    assert "cards_gull_front.png" in Path("shop/copies.csv").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_python_compares_and_reprints(monkeypatch, capsys):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)

    def git(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        subprocess.run(["git", *identity, *arguments], check=True)

    save(ONE_CARD_GAME)
    monkeypatch.chdir("my-game")
    git("init", "--quiet")
    git("add", "--all")
    git("commit", "--quiet", "-m", "Start")
    run("pnp build")
    edit(Path("cards.csv"), "Gull,1", "Gull,2")
    git("commit", "--quiet", "-am", "Raise a cost")
    exec(example("changes.md", "import build, diff"), {})
    assert capsys.readouterr().out.startswith("Gull: cost 1 → 2 1\nreprint ")
    assert list(Print("reprint").pieces) == ["cards/gull"]
