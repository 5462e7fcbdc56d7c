"""The examples of docs/export.md."""

from pathlib import Path

import pytest
from PIL import Image

from tests.export.kits import needs_cairo
from tests.manual.examples import commands, example, run, save

PNG, PRESET, SVG, EPS, TTS = commands(example("export.md", "--preset game-crafter"))


@pytest.fixture(autouse=True)
def a_game_and_a_table(in_an_empty_folder):
    deck = '[components.cards]\nkind = "cards"\ntable = "cards.csv"\nback = "plain"\n'
    gull = "name,cost\nGull,1\n"
    save({"my-game/kit.toml": deck, "my-game/cards.csv": gull, "cards.csv": gull})


def test_png():
    run(PNG)
    run(PRESET)
    # 63.5 × 88.9 mm and 3 mm all round, at 600 dpi; and the shop's own figure.
    for folder, pixels in [("png", (1642, 2242)), ("game-crafter", (825, 1125))]:
        with Image.open(f"output/my-game/{folder}/cards_gull_front.png") as image:
            assert image.size == pixels


def test_svg():
    run(SVG, ["columns-taken"])
    assert "Gull</title>" in Path("output/cards/svg/cards_gull_front.svg").read_text("utf-8")


@needs_cairo
def test_eps():
    run(EPS, ["columns-taken"])
    assert Path("output/cards/eps/cards_gull_front.eps").read_bytes().startswith(b"%!PS")


def test_tabletop_simulator():
    run(TTS)
    assert "Gull" in Path("output/my-game/tts/my-game_tts.json").read_text("utf-8")


def test_an_export_of_what_changed():
    run("pnp export png my-game")
    save({"my-game/cards.csv": "name,cost\nGull,1\nTern,2\n"})
    run("pnp export png my-game --since output/my-game/png")
    written = [file.name for file in Path("output/my-game/png/reprint").glob("*_front.png")]
    assert written == ["cards_tern_front.png"]
