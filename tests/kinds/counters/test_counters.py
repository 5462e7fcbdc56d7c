"""Counters, through the real commands."""

import csv
import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import REPOSITORY, build_kit, check_json, page_pixels, page_texts, write_kit

STEPS = "name,icon,attack,defence,Back Attack\nFoot,pikeman,4,3,2\nFort,castle,,7,\n"


def kit_of(folder, table, keys="", **files):
    toml = f'cover = false\n[components.units]\nkind = "counters"\ntable = "units.csv"\n{keys}'
    return write_kit(folder / "kit", {"kit.toml": toml, "units.csv": table, **files})


def sides(piece):
    return [placement["side"] for placement in piece["placements"]]


@pytest.mark.parametrize(
    ("shape", "size", "measures"),
    [
        ("square", '"1/2 in"', [12.7, 12.7]),
        ("square", '"30 x 15"', [30, 15]),
        ("round", '"5/8 in"', [15.875, 15.875]),
        ("hex", "20", [20 / math.cos(math.radians(30)), 20]),
    ],
)
def test_each_shape_has_its_size_and_holds_a_full_counter(tmp_path, shape, size, measures):
    kit = kit_of(tmp_path, STEPS, f'shape = "{shape}"\nsize = {size}')
    foot = build_kit(kit, tmp_path / "out", "--strict")["pieces"][0]
    assert foot["size"] == pytest.approx(measures, abs=0.01)


def test_a_back_shows_its_own_cells_and_else_the_fronts(tmp_path):
    foot, fort = build_kit(kit_of(tmp_path, STEPS), tmp_path / "out")["pieces"]
    fronts, backs = page_texts(tmp_path / "out/kit.pdf")
    assert (sides(foot), sides(fort)) == (["front", "back"], ["front"])
    assert "4-3" in fronts and "•-7" in fronts
    assert "2-3" in backs and "Foot" in backs and "Fort" not in backs


@pytest.mark.parametrize(
    ("flags", "printed"),
    [((), ["front"]), (("--backs", "none"), ["front"]), (("--backs", "duplex"), ["front", "back"])],
)
def test_a_plain_back_comes_only_when_backs_are_asked_for(tmp_path, flags, printed):
    (piece,) = build_kit(kit_of(tmp_path, "name\nFire\n"), tmp_path / "out", *flags)["pieces"]
    assert sides(piece) == printed


@pytest.mark.parametrize("table", ["colour,value,back value\nred,77,66", "value,back value\n77,66"])
def test_a_table_without_names_prints_no_other_cell_as_a_label(tmp_path, table):
    build_kit(kit_of(tmp_path, table), tmp_path / "out")
    fronts, backs = (text.split() for text in page_texts(tmp_path / "out/kit.pdf"))
    assert (fronts.count("77"), backs.count("66"), backs.count("77")) == (1, 1, 0)
    assert "red" not in fronts


def test_rows_repeat_for_a_second_table_which_fills_their_blanks(tmp_path):
    files = {
        "sides.csv": "name,colour\nVenice,red\nGenoa,blue\n",
        "face.svg": """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">
            <text x="2" y="9" font-size="3">{{ repeat.name }} {{ name }} {{ counter.colour }}</text>
            </svg>""",
    }
    keys = 'repeat_for = "sides.csv"\ntemplate = "face.svg"\nsize = 60'
    kit = kit_of(tmp_path, "name,colour,count\nGalley,,3\nBank,gold,\n", keys, **files)
    pieces = build_kit(kit, tmp_path / "out")["pieces"]
    assert {piece["id"]: piece["copies"] for piece in pieces} == {
        "units/venice-galley": 3,
        "units/venice-bank": 1,
        "units/genoa-galley": 3,
        "units/genoa-bank": 1,
    }
    (text,) = page_texts(tmp_path / "out/kit.pdf")
    assert "Genoa Galley #0000ff" in text and "Genoa Bank #ffd700" in text


@pytest.mark.parametrize(
    ("table", "keys", "code", "place"),
    [
        ("name\nA\n", 'shape = "round"\nsize = "20 x 10"', "bad-counter-size", ("kit.toml", 6)),
        ("name,power\nA,\n", 'values = ["powre"]', "unknown-column", ("kit.toml", 5)),
        ("name,count\nA,10000\n", 'repeat_for = "sides.csv"', "bad-repeat", ("kit.toml", 5)),
        ("name\nA\n", 'repeat_for = "sides.csv"', "bad-colour", ("sides.csv", 4)),
        ("name,icon,symbol\nA,crown,key\n", "", "columns-not-shown", ("units.csv", 1)),
        ("name,range\nA,2\n", "", "columns-not-shown", ("units.csv", 1)),
    ],
)
def test_findings_name_their_place(tmp_path, table, keys, code, place):
    kit = kit_of(tmp_path, table, keys, **{"sides.csv": "name,colour\nA,red\nB,blue\nC,reddish\n"})
    assert [(f["code"], (f["file"], f["line"])) for f in check_json(kit)] == [(code, place)]


@pytest.mark.parametrize(("side", "troops"), [("Pope", 50), ("Emperor", 60)])
@settings(max_examples=50)
@given(data=st.data())
def test_the_examples_troops_can_be_spread_over_ten_realms_in_any_way(side, troops, data):
    table = (REPOSITORY / "data/anno-domini-1227/troops.csv").read_text("utf-8").splitlines()
    rows = [row for row in csv.DictReader(table) if row["name"].startswith(side)]
    supply = {int(row["value"]): int(row["count"]) for row in rows}
    left = troops
    for wanted in data.draw(st.lists(st.integers(1, 9) | st.integers(1, troops), max_size=10)):
        owed = min(wanted, left)
        left -= owed
        for value in sorted(supply, reverse=True):
            taken = min(owed // value, supply[value])
            supply[value] -= taken
            owed -= taken * value
        assert owed == 0


@pytest.mark.parametrize("size", [19, 25])
@pytest.mark.parametrize("shape", ["square", "round", "hex"])
def test_text_stays_inside_the_rim(tmp_path, shape, size):
    table = """name,icon,attack,defence,move,colour
Mousetrap,padlock,,,,red
Poisoned bait,padlock,,,,red
Mousetrap,,,,,red
Wyvern egg of the Marsh,,,,,red
Mousetrap,,10,,,red
Mousetrap,padlock,10,10,,red
Foot,,10,10,10,red
,padlock,10,10,10,red
"""
    kit = kit_of(tmp_path, table, f'shape = "{shape}"\nsize = {size}')
    pieces = build_kit(kit, tmp_path / "out")["pieces"]
    page = page_pixels(tmp_path / "out/kit.pdf", dpi=508)
    inside = 0.4275 * size  # The rim lies 5% in from the edge, and is 4.5% wide.
    for piece in pieces:
        left, top, width, height = (round(20 * side) for side in piece["placements"][0]["box"])
        red, green, _ = page[top : top + height, left : left + width].transpose(2, 0, 1)
        rows, columns = np.nonzero((abs(red.astype(int) - 128) < 20) & (green < 10))
        x, y = abs(columns + 0.5 - width / 2) / 20, abs(rows + 0.5 - height / 2) / 20
        from_middle = {
            "square": np.maximum(x, y),
            "round": np.hypot(x, y),
            "hex": np.maximum(y, x * math.cos(math.radians(30)) + y / 2),
        }
        assert from_middle[shape].max() < inside, piece["name"]
