"""Spaces in their owners' colours, measured on the printed board."""

import numpy as np
import pytest

from generator.kinds.board.route_art import ink_of
from tests.changes.harbour import told
from tests.kinds.board.boards import Laid, board_kit
from tests.support import build_kit, check_json, edit, page_pixels, page_texts

MAP = """name,owner,neighbours
Ash,Fox,Birch; Cedar
Birch,owl,Ash; Cedar
Cedar,,Ash; Birch; Dale
Dale,neutral,Cedar
"""
TOKENS = '[components.tokens]\nkind = "counters"\ntable = "tokens.csv"\n'
PIECES = {"tokens.csv": "name,colour\nFox,#c02020\nOwl,#2030b0\n"}
DPI = 150


def coloured(folder, keys="", files=PIECES):
    return board_kit(folder, MAP, f"owner_colours = true\n{keys}\n{TOKENS}", files)


def rims(kit, output, *flags):
    """By space, the pixels on a circle just inside the edge of its spot."""
    spaces = build_kit(kit, output, "--only", "board", *flags)["boards"][0]["spaces"]
    pixels, turns = page_pixels(output / "board-full-size.pdf", dpi=DPI), np.arange(720) / 114.6
    found = {}
    for space in spaces:
        x, y, diameter = space["stand"]
        # The board lies 15 mm inside its page.
        at = (complex(x + 15, y + 15) + 0.45 * diameter * np.exp(1j * turns)) * DPI / 25.4
        found[space["name"]] = pixels[at.imag.astype(int), at.real.astype(int)].astype(float)
    return found


@pytest.mark.parametrize("flags", [(), ("--low-ink",)], ids=["usual", "low ink"])
@pytest.mark.parametrize("style", ["regions", "points"])
def test_owners_are_told_by_colour_and_in_greyscale(tmp_path, style, flags):
    found = rims(coloured(tmp_path / "kit", f'style = "{style}"'), tmp_path / "out", *flags)
    redness = {name: (rim[:, 0] - rim[:, 2]).mean() for name, rim in found.items()}
    assert redness["Ash"] > 40 and redness["Birch"] < -40
    assert abs(redness["Cedar"]) < 35 and abs(redness["Dale"]) < 35
    unevenness = {name: rim.mean(axis=1).std() for name, rim in found.items()}
    assert min(unevenness["Ash"], unevenness["Birch"]) > 4 > unevenness["Cedar"]
    (words,) = page_texts(tmp_path / "out" / "board-full-size.pdf")
    assert "Owner at the start: Fox" in words and "No owner at the start" in words
    assert "start: neutral" not in words


def colours(kit):
    return {owner.name: owner.colour for owner in Laid(kit).map.owners}


def test_the_colour_is_that_of_a_piece_which_belongs_to_the_owner(tmp_path):
    files = {"tokens.csv": "name,player,colour\nDen,Fox,#c02020\nNest,Owl,navy\n"}
    assert colours(coloured(tmp_path, files=files)) == {"Fox": "#c02020", "owl": "#000080"}


def test_the_key_or_the_name_can_give_the_colour(tmp_path):
    kit = board_kit(tmp_path, MAP.replace("owl", "Blue"), 'owner_colours = { fox = "red" }')
    assert colours(kit) == {"Blue": ink_of("blue"), "Fox": ink_of("red")}


def test_a_board_that_does_not_ask_has_no_owners_colours(tmp_path):
    assert colours(board_kit(tmp_path, MAP, TOKENS, PIECES)) == {}


def test_an_owner_without_a_colour_is_one_error_at_its_first_space(tmp_path):
    kit = coloured(tmp_path, files={"tokens.csv": "name,colour\nFox,red\n"})
    errors = [f for f in check_json(kit) if f["severity"] == "error"]
    assert [(f["code"], f["file"], f["line"]) for f in errors] == [
        ("no-owner-colour", "map.csv", 3)
    ]


def test_the_board_follows_a_piece_that_gets_another_colour(tmp_path):
    kit = coloured(tmp_path / "kit")
    build_kit(kit, tmp_path / "old")
    edit(kit / "tokens.csv", "#c02020", "#208020")
    assert told(tmp_path / "old", kit)[0].startswith("Board")
    assert "tokens.csv" in told(tmp_path / "old", kit)[0]


def test_a_track_can_follow_the_rounds_of_play(tmp_path):
    play = '[play]\nmap = "map.csv"\nplayers = ["Fox", "Owl"]\nrounds = "4 + 3"\n'
    panels = Laid(board_kit(tmp_path, MAP, f'track = "play.rounds"\n{play}')).map.panels
    items = [item for panel in panels for item in panel.block.items]
    assert sum(getattr(item, "style", "") == "box" for item in items) == 7
