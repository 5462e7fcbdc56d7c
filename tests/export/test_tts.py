"""`pnp export tts`, read back by the rules of the format."""

import json
from collections import Counter
from functools import cache
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.export.kits import BLUE, deck, every_kind, export, extent_of
from tests.support import edit, page_texts, write_kit


def saved_object(kit, output, *flags):
    export("tts", kit, output, *flags)
    (file,) = set(output.glob("*_tts.json")) - {output / "pnp_export_tts.json"}
    return json.loads(file.read_bytes())["ObjectStates"]


def file_at(url):
    """The game's manual shows a local file by its plain, full path."""
    assert Path(url).is_absolute()
    return Path(url)


@cache
def picture(url):
    with Image.open(file_at(url)) as image:
        assert image.mode == "RGB"
        assert max(image.size) <= 4096
        return image.copy()


def colours(card):
    """Of its face and its back, found as the game finds them."""
    key, slot = divmod(card["CardID"], 100)
    sheet = card["CustomDeck"][str(key)]
    columns, rows = sheet["NumWidth"], sheet["NumHeight"]
    assert 2 <= columns <= 10
    assert 2 <= rows <= 7
    assert slot < columns * rows - 1

    def middle(url, columns, rows, slot):
        image = picture(url)
        width, height = image.width / columns, image.height / rows
        assert width / height == pytest.approx(63.5 / 88.9, abs=0.003)
        at = ((slot % columns + 0.5) * width, (slot // columns + 0.5) * height)
        return "#{:02x}{:02x}{:02x}".format(*image.getpixel(at))

    on_back = (columns, rows, slot) if sheet["UniqueBack"] else (1, 1, 0)
    return middle(sheet["FaceURL"], columns, rows, slot), middle(sheet["BackURL"], *on_back)


def test_a_deck_past_69_cards_keeps_every_face_back_and_copy(tmp_path):
    # The first sheet's cards share a back; on the second each has its own.
    rows = [
        (f"Card {n}", f"#{n:02x}8000", f"#00{n if n >= 69 else 0:02x}80", 1 + n % 3)
        for n in range(71)
    ]
    table = "name,paint,reverse,count\n" + "".join(",".join(map(str, r)) + "\n" for r in rows)
    (state,) = saved_object(deck(tmp_path, table), tmp_path / "my out")
    cards = state["ContainedObjects"]
    expected = [(name, paint, back) for name, paint, back, count in rows for _ in range(count)]
    assert [(card["Nickname"], *colours(card)) for card in cards] == expected
    assert state["Name"] == "DeckCustom"
    assert state["DeckIDs"] == [card["CardID"] for card in cards]
    assert [sheet["UniqueBack"] for sheet in state["CustomDeck"].values()] == [False, True]
    assert len({card["GUID"] for card in cards}) == len(cards)


def test_a_deck_of_one_is_a_card_and_two_copies_are_a_deck(tmp_path):
    (state,) = saved_object(deck(tmp_path), tmp_path / "one")
    assert (state["Name"], colours(state)) == ("Card", ("#ff0000", "#00ff00"))
    assert "ContainedObjects" not in state
    (state,) = saved_object(deck(tmp_path, keys="copies = 2"), tmp_path / "two")
    assert (state["Name"], state["DeckIDs"]) == ("DeckCustom", [100, 100])


def test_two_decks_do_not_share_a_sheet_key(tmp_path):
    kit = deck(tmp_path, keys='[components.more]\nkind = "cards"\ntable = "cards.csv"')
    first, second = saved_object(kit, tmp_path / "out", "--force")
    assert first["CardID"] // 100 != second["CardID"] // 100


@pytest.mark.parametrize("is_landscape", [True, False])
def test_a_landscape_deck_stands_upright_and_is_marked_sideways(tmp_path, is_landscape):
    rows = "name,paint,reverse,count\nAce,#ff0000,#00ff00,2\n"
    kit = deck(tmp_path, rows, f"landscape = {str(is_landscape).lower()}")
    (pile,) = saved_object(kit, tmp_path / "ä b")
    card = pile["ContainedObjects"][0]
    assert pile["SidewaysCard"] is card["SidewaysCard"] is is_landscape
    assert (colours(card), card["Transform"]["scaleX"]) == (("#ff0000", "#00ff00"), 1)
    (sheet,) = card["CustomDeck"].values()
    # Turned clockwise, the square in the top left corner comes to the top right.
    corner = (750 - 236, 118) if is_landscape else (118, 118)
    for url in (sheet["FaceURL"], sheet["BackURL"]):
        cell = np.array(picture(url)).astype(int)[:1050, :750]
        assert extent_of(BLUE, cell)[:2] == pytest.approx(corner, abs=1.5)


def test_a_bare_table_gets_a_back(tmp_path):
    table = write_kit(tmp_path, {"d.csv": "name,text\nA,x\nB,y\n"}) / "d.csv"
    (state,) = saved_object(table, tmp_path / "out")
    (sheet,) = state["CustomDeck"].values()
    assert picture(sheet["BackURL"]).convert("L").getextrema()[0] < 150


def test_a_changed_picture_gets_a_new_address_and_the_old_one_goes(tmp_path):
    kit, out, url = deck(tmp_path), tmp_path / "out", "https://example.org/game"

    def sheet():
        (state,) = saved_object(kit, out, "--url", f"{url}/")
        return state["CustomDeck"]["1"]

    before = sheet()
    edit(kit / "cards.csv", "#ff0000", "#ff00ff")
    after = sheet()
    assert after["FaceURL"] != before["FaceURL"]
    assert after["BackURL"] == before["BackURL"]
    assert {f"{url}/{p.name}" for p in out.glob("*.png")} == {after["FaceURL"], after["BackURL"]}


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tts")
    return saved_object(every_kind(folder), folder / "out")


def named(table, name):
    return next(state for state in table if state["Nickname"] == name)


def test_every_copy_of_every_kind_is_on_the_table(table):
    everything = [each for state in table for each in state.get("ContainedObjects", [state])]
    assert Counter((each["Name"], each["Nickname"]) for each in everything) == {
        ("Card", "Fief"): 2,
        ("Card", "Tax"): 1,
        ("Custom_Tile", "Gold"): 3,
        ("Custom_Tile", "Copper"): 25,
        ("Custom_Tile", "Forest"): 1,
        ("Custom_Tile", "Board"): 1,
        ("Figurine_Custom", "Knight"): 1,
        ("Custom_PDF", "Rules"): 1,
    }
    assert named(table, "Copper")["Name"] == "Bag"
    assert "Take a turn" in page_texts(file_at(named(table, "Rules")["CustomPDF"]["PDFUrl"]))[0]


def test_tokens_keep_their_shape_their_back_and_their_size_beside_the_board(table):
    gold, forest, board = (named(table, name) for name in ("Gold", "Forest", "Board"))
    images = [state["CustomImage"] for state in (board, forest, gold)]
    assert [image["CustomTile"]["Type"] for image in images] == [0, 1, 2]
    assert picture(images[2]["ImageURL"]) != picture(images[2]["ImageSecondaryURL"])
    width, height = picture(images[0]["ImageURL"]).size
    assert width / height == pytest.approx(280 / 180, abs=0.001)
    ratio = board["Transform"]["scaleX"] / gold["Transform"]["scaleX"]
    assert ratio == pytest.approx(180 / 20, abs=0.01)
    assert (board["Locked"], gold["Locked"]) == (True, False)


def test_nothing_starts_inside_anything_else(table):
    places = [[state["Transform"][f"pos{axis}"] for axis in "XYZ"] for state in table]
    assert all(one != other for one, other in combinations(places, 2))
    board = named(table, "Board")["Transform"]
    half_width, half_depth = board["scaleX"] * 280 / 180, board["scaleZ"]
    on_board = [
        abs(x - board["posX"]) < half_width and abs(z - board["posZ"]) < half_depth
        for x, _, z in places
    ]
    assert sum(on_board) == 1


def test_a_sheet_on_card_lies_on_the_table(tmp_path):
    settings = '[components.mat]\nkind = "sheet"\nfile = "m.md"\nstock = "card"\nlandscape = true'
    kit = write_kit(tmp_path / "game", {"kit.toml": settings, "m.md": "# Mat\n\nGold goes here."})
    (state,) = saved_object(kit, tmp_path / "out")
    assert state["Name"] == "Custom_Tile"
    assert picture(state["CustomImage"]["ImageURL"]).size == (3508, 2480)
