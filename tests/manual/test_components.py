"""The manual's settings, tables and templates, each built in a small kit."""

import pdfplumber
import pytest
from shapely import Polygon

from tests.manual.examples import REALMS, Print, build, example, picture, run, save
from tests.support import page_texts

DARK_RED = (139, 0, 0)
GREEN = (0, 128, 0)
MM = 72 / 25.4


def deck(table="cards.csv"):
    return f'\n[components.deck]\nkind = "cards"\ntable = "{table}"\nback = "plain"\n'


def test_cards_from_a_bare_table():
    save({"cards.csv": example("cards.md", "Archer")})
    run("pnp build cards.csv", ["columns-taken"])
    assert Print("output/cards").text.count("2 Archer cost Unit Deal 1 damage. range 3") == 4


def test_a_deck_with_its_own_type_colours():
    settings = example("cards.md", "[components.deck]") + example("cards.md", "deck.types")
    built = build(settings, {"cards.csv": example("cards.md", "Archer")})
    archer = built.pieces["deck/archer"]
    assert archer["size"] == [44, 67]
    assert [placed["side"] for placed in archer["placements"]] == ["front"] * 4 + ["back"] * 4
    assert built.shows(DARK_RED)


@pytest.mark.parametrize("size", ["poker", "mini-american"])
def test_the_default_card_is_extended(size):
    settings = f'version = "Draft B"{deck()}size = "{size}"\ntemplate = "own.svg"\nhide = ["set"]'
    table = {"cards.csv": "name,text,set\nGull,Fly.,Seaside\n"}
    with_set = build(settings, {**table, "own.svg": example("cards.md", "{% extends")})
    assert with_set.text.startswith("Gull Fly. Seaside ")


def test_counters_with_a_reduced_step():
    table = {"units.csv": example("counters.md", "Foot,")}
    built = build(example("counters.md", "[components.units]"), table)
    fronts, backs = page_texts(built.pdf)
    assert fronts.count("Foot 4-3") == backs.count("Foot 2-1") == 6
    assert built.pieces["units/foot"]["size"] == [15.875, 15.875]


def test_counters_for_each_side():
    files = {
        "units.csv": "name,image,value,count\nGalley,galley.png,3,2\n",
        "sides.csv": "name,colour,emblem\nVenice,dark red,anchor\nGenoa,navy,castle\n",
        "galley.png": picture(200, 200, GREEN),
    }
    built = build(example("counters.md", "repeat_for"), files)
    assert list(built.pieces) == ["armies/venice-galley", "armies/genoa-galley"]
    assert built.pieces["armies/venice-galley"]["name"] == "Venice Galley"
    assert built.text.count("Galley") == 4
    assert "Venice" not in built.text
    assert built.shows(GREEN)


def test_standees():
    settings = example("standees.md", "[facts]") + example("standees.md", "card_thickness")
    files = {
        "figures.csv": example("standees.md", "Queen,"),
        "art/queen.png": picture(300, 600, GREEN),
    }
    built = build(settings, files)
    queen, guard = built.pieces["figures/queen"], built.pieces["figures/guard"]
    assert (queen["size"], queen["copies"]) == ([36, 85], 1)
    assert (guard["size"], guard["copies"]) == ([30, 65], 4)
    assert built.shows(GREEN, queen["placements"][0]["page"])
    assert "stands 84.1 mm tall" in built.text
    assert "0.4 mm, 320 g/m²" in built.text


def test_a_map_bare_and_in_a_kit():
    files = {"map.csv": example("boards.md", "Harbour,")}
    in_a_kit = build(example("boards.md", "[components.board]"), files)
    run("pnp build map.csv")
    for built in (in_a_kit, Print("output/map")):
        [board] = built.manifest["boards"]
        links = {(*sorted([k["a"], k["b"]]), k["kind"], k["drawn"]) for k in board["links"]}
        assert links == {
            ("Harbour", "Mill", "land", "border"),
            ("Harbour", "Keep", "land", "border"),
            ("Keep", "Mill", "land", "border"),
            ("Harbour", "Isle", "sea", "route"),
            ("Keep", "Peak", "mountain", "route"),
        }


def test_anchors_give_a_region_more_land():
    settings = '[components.board]\nkind = "board"\ntable = "map.csv"\nanchors = "anchors.csv"'
    files = {
        "map.csv": "name,neighbours,lon,lat\nSicily,France,13.4,38.1\nFrance,Sicily,2.4,48.9",
        "anchors.csv": example("boards.md", "name,points"),
    }
    built = build(settings, files)
    spaces = {space["name"]: space for space in built.manifest["boards"][0]["spaces"]}
    *_, second, _ = sorted(Polygon(line).area for line in spaces["Sicily"]["outlines"])
    assert second > 50  # The island, besides the south of Italy.
    assert "Out of play" in built.text


def test_a_map_on_ones_own_picture():
    files = {
        "map.csv": "name,neighbours,x,y\nFord,Mill,400,300\nMill,Ford,1200,900\n",
        "map.png": picture(1600, 1200, GREEN),
    }
    built = build(example("boards.md", "background ="), files)
    [board] = built.manifest["boards"]
    pixel = board["size"][0] / 1600
    assert board["style"] == "points"
    assert board["spaces"][0]["stand"][:2] == pytest.approx([400 * pixel, 300 * pixel], abs=0.1)
    assert built.shows(GREEN)


def test_a_sheet_with_a_form():
    settings = '[tables]\nrealms = "realms.csv"\n' + example("sheets.md", "[components.rules]")
    built = build(settings, {"realms.csv": REALMS, "rules.md": example("sheets.md", "::: table")})
    assert built.text.startswith("Realm Captured by Round Church Empire Sicily France")
    with pdfplumber.open(built.pdf) as pdf:
        words = {word["text"]: word for word in pdf.pages[0].extract_words()}
    assert (words["Sicily"]["top"] - words["Church"]["top"]) / MM == pytest.approx(2 * 9, abs=0.05)
    assert (words["Captured"]["x0"] - words["Realm"]["x0"]) / MM == pytest.approx(40, abs=0.05)
