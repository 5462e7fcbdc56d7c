"""The examples of docs/editors.md."""

from pathlib import Path

import numpy as np
from PIL import Image

from tests.manual.beasts import PICTURE, beasts, faces, picture
from tests.manual.examples import Print, example, run, run_transcript, save
from tests.render.deck import unlike

GOLD, STAR = (217, 154, 0), (255, 213, 74)


def test_the_beasts_have_their_pips_marks_and_pictures():
    files = beasts()
    assert [files["kit.toml"], files["beasts.csv"]] == [
        example("editors.md", "[components.beasts]"),
        example("editors.md", "name,cost,rarity"),
    ]
    save(files)
    run("pnp build -o built")
    assert "Take a card from another" in Print("built").text and "Beast " not in Print("built").text

    cards = faces(Path(), 254)  # Ten pixels to the millimetre.
    pips = [sum(card.getpixel((75 + 60 * n, 600)) == GOLD for n in range(9)) for card in cards]
    assert pips == [1, 3, 5]
    assert [card.getpixel((550, 80)) == STAR for card in cards] == [False, False, True]
    assert [card.getpixel((400, 20)) for card in cards] == [
        (180, 80, 30),
        (43, 87, 132),
        (59, 110, 63),
    ]
    for card, beast in zip(cards, ("fox", "owl", "stag"), strict=True):
        sky = Image.open(f"{beast}.png").getpixel((0, 0))[:3]
        assert np.allclose(card.getpixel((80, 220)), sky, atol=4)


def test_the_picture_shows_what_the_example_prints(tmp_path):
    assert unlike(np.array(picture(tmp_path)), np.array(Image.open(PICTURE))) < 50


def test_starting_from_the_default_card():
    run_transcript(example("editors.md", "pnp template"))
