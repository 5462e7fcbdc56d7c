"""docs/boards.md."""

import pytest
from shapely import Polygon

from tests.manual.examples import Print, build, example, picture, run, save

GREEN = (0, 128, 0)
BOARD = '[components.board]\nkind = "board"\ntable = "map.csv"\n'


def test_a_map_bare_and_in_a_kit():
    files = {"island.csv": example("boards.md", "Harbour,")}
    in_a_kit = build(example("boards.md", "[components.board]"), files)
    run("pnp build island.csv")
    for built in (in_a_kit, Print("output/island")):
        [board] = built.manifest["boards"]
        links = {(*sorted([k["a"], k["b"]]), k["kind"], k["drawn"]) for k in board["links"]}
        assert links == {
            ("Harbour", "Mill", "land", "border"),
            ("Harbour", "Keep", "land", "border"),
            ("Keep", "Mill", "land", "border"),
            ("Keep", "Wood", "land", "border"),
            ("Mill", "Wood", "land", "border"),
            ("Harbour", "Isle", "sea", "route"),
            ("Keep", "Peak", "mountain", "route"),
        }
    assert "Round 1 2 3 4 5 6 7 8" in in_a_kit.text


def test_a_pinned_map_stays_in_a_full_build():
    table = example("boards.md", "Harbour,")
    save({"island.csv": table})
    run("pnp build island.csv")
    before = Print("output/island").manifest["boards"][0]["spaces"]
    run(example("boards.md", "pnp pin").strip())
    without_a_link = table.replace("city,Mill; ", "city,").replace("plain,Harbour; ", "plain,")
    assert without_a_link != table
    save({"island.csv": without_a_link})
    run("pnp build island.csv -o after")
    after = Print("after").manifest["boards"][0]["spaces"]
    assert [space["stand"] for space in after[2:]] == [space["stand"] for space in before[2:]]


def test_anchors_give_a_region_more_land():
    files = {
        "map.csv": "name,neighbours,lon,lat\nSicily,France,13.4,38.1\nFrance,Sicily,2.4,48.9",
        "anchors.csv": example("boards.md", "name,points"),
    }
    built = build(BOARD + 'anchors = "anchors.csv"', files)
    spaces = {space["name"]: space for space in built.manifest["boards"][0]["spaces"]}
    *_, second, _ = sorted(Polygon(line).area for line in spaces["Sicily"]["outlines"])
    assert second > 50  # The island, besides the south of Italy.
    assert "Out of play" in built.text


def test_a_map_on_ones_own_picture():
    files = {
        "map.csv": "name,neighbours,x,y\nFord,Mill,400,300\nMill,Ford,1200,900\n",
        "map.png": picture(1600, 1200, GREEN),
    }
    built = build(BOARD + 'background = "map.png"', files)
    [board] = built.manifest["boards"]
    pixel = board["size"][0] / 1600
    assert board["style"] == "points"
    assert board["spaces"][0]["stand"][:2] == pytest.approx([400 * pixel, 300 * pixel], abs=0.1)
    assert built.shows(GREEN)


def test_a_board_in_its_owners_colours():
    files = {"map.csv": "name,owner,neighbours\nAsh,Red,Birch\nBirch,,Ash\n"}
    assert "Owner at the start: Red" in build(BOARD + "owner_colours = true", files).text
