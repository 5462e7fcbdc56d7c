"""docs/recipes.md. Each recipe is tried on the first, with no more than it says that it needs."""

import re
from pathlib import Path

import numpy as np
import pytest

from tests.manual.examples import Print, example, run, save
from tests.support import edit, page_pixels, page_texts

BLACK, GOLDENROD = (0, 0, 0), (218, 165, 32)
PIXELS_PER_MM = 4


@pytest.fixture(autouse=True)
def ships(in_an_empty_folder):
    files = {
        "ships.csv": example("recipes.md", "Skiff,"),
        "kit.toml": example("recipes.md", "[components.ships]"),
        "ship.svg": example("recipes.md", "{% extends"),
    }
    save(files)


def add_to_the_kit(settings):
    with Path("kit.toml").open("a", encoding="utf-8") as file:
        file.write("\n" + settings)


def built():
    run("pnp build")
    return Print("output/work")


def signs_on_each_card(colour):
    """How many separate patches of that colour stand side by side along the foot of each card."""
    printed, counts = built(), []
    for name in ("skiff", "galley", "galleon"):
        [placed] = printed.pieces[f"ships/{name}"]["placements"]
        x, y, width, height = (round(mm * PIXELS_PER_MM) for mm in placed["box"])
        page = page_pixels(printed.pdf, placed["page"], dpi=25.4 * PIXELS_PER_MM)
        foot = page[y + height * 4 // 5 : y + height - 4, x + 4 : x + width - 4]
        inked = (foot == colour).all(axis=2).any(axis=0)
        counts.append(np.count_nonzero(inked[1:] & ~inked[:-1]))
    return counts


def test_pips():
    assert signs_on_each_card(BLACK) == [1, 3, 5]


def test_a_mark_on_some_cards():
    assert signs_on_each_card(GOLDENROD) == [0, 0, 1]
    edit(Path("ship.svg"), "{% if rare %}", example("recipes.md", "crew >= 3").strip())
    assert signs_on_each_card(GOLDENROD) == [0, 1, 1]


def test_a_translation():
    save({"ships.de.csv": example("recipes.md", "Jolle,")})
    run(example("recipes.md", "--lang de").strip(), ["untranslated"])
    german = Print("output/work-de").text
    assert "Galeone Lade zwei Kisten." in german and "crates" not in german
    assert "Galleon Carry two crates." in built().text


def test_a_box():
    add_to_the_kit(example("recipes.md", "[components.box]"))
    width, height, depth = built().pieces["box/box"]["inside"]
    assert width > 66 and height > 91  # A usual sleeve.
    assert 43 * 0.6 < depth < 43 * 0.6 + 4


def test_a_booklet():
    save({"rules.md": example("recipes.md", "# Salt Race")})
    add_to_the_kit(example("recipes.md", "[components.rules]"))
    [booklet] = [piece for name, piece in built().pieces.items() if name.startswith("rules/")]
    assert len(booklet["placements"]) == 4
    outside, _ = page_texts("output/work/rules.pdf")
    assert "Galley 3 Sail against the wind." in outside


def add_the_map():
    save({"bay.csv": example("recipes.md", "Westport")})
    add_to_the_kit(example("recipes.md", "[components.map]"))


def test_a_hex_map():
    add_the_map()
    printed = built()
    [board] = printed.manifest["boards"]
    assert len(board["spaces"]) == 12
    into_the_mountain = [link for link in board["links"] if "0201" in (link["a"], link["b"])]
    assert {link["kind"] for link in into_the_mountain} == {"impassable"}
    assert "Westport" in printed.text


def test_a_balance_check_sees_that_more_troops_win():
    add_the_map()
    add_to_the_kit(example("recipes.md", "[play]"))
    command = example("recipes.md", "pnp simulate").strip() + " --games 40 --cores 1"

    def wins_of_red():
        return int(re.search(r"^  Red +(\d+)%", run(command).stdout, re.M)[1])

    assert 25 < wins_of_red() < 75
    edit(Path("bay.csv"), "Red,8", "Red,24")
    assert wins_of_red() > 80
