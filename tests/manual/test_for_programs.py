"""The manifest and the Python API, as the manual describes them."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from generator.pipeline import build as build_kit
from generator.pipeline import diff, export_png
from tests.manual.examples import Print, build, example, run, save
from tests.support import edit

GULL = "name,cost\nGull,1\n"
DECK = '[components.cards]\nkind = "cards"\ntable = "cards.csv"\n'
ONE_CARD_GAME = {"my-game/kit.toml": DECK, "my-game/cards.csv": GULL}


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


def test_python_exports():
    save(ONE_CARD_GAME)
    result = export_png("my-game", "shop", preset="game-crafter", only=["cards"])
    assert (result.folder, result.pieces) == (Path("shop"), 1)
    assert "cards_gull_front.png" in Path("shop/copies.csv").read_text("utf-8")


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_python_compares_and_reprints(monkeypatch):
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
    [piece] = diff("output/my-game", ".").pieces
    assert (piece.text, piece.to_print) == ("Gull: cost 1 → 2", 1)
    assert build_kit(".", "reprint", since="HEAD~1").folder == Path("reprint")
    assert list(Print("reprint").pieces) == ["cards/gull"]
