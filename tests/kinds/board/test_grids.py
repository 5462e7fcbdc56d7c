"""Hexes and squares: the print agrees with the table, however that was saved."""

import json
import math
from itertools import combinations

import numpy as np
import openpyxl
import pytest
import shapely

from generator.model.neighbours import neighbour_list
from generator.pipeline import load_kit
from tests.support import build_kit, check_json, edit, page_pixels, page_texts, run_pnp, write_kit

BOARD = 'cover = false\n[components.map]\nkind = "board"\n'
TABLE = BOARD + 'table = "map.csv"\n'
VALLEY = """hex,terrain,name,road,river
0101,hill,,0201,
0102,,,,0201; 0202
0201,forest,,0302,
0202,marsh,,,
0301,,,,
0302,town,Weir,,0202
"""
POSTER_MARGIN, DPI = 15, 150


def links_of(path):
    [table] = load_kit(path).tables.values()
    return {(link.a, link.b): link.kind for link in neighbour_list(table).links}


def errors_of(path):
    return [f for f in check_json(path) if f["severity"] == "error"]


class Printed:
    def __init__(self, folder, files, *flags):
        self.manifest = build_kit(write_kit(folder / "kit", files), folder / "out", *flags)
        [self.board] = self.manifest["boards"]
        self.spaces = {space["name"]: space for space in self.board["spaces"]}
        self.cells = {n: shapely.Polygon(s["outlines"][0]) for n, s in self.spaces.items()}
        self.pdf = folder / "out" / "map-full-size.pdf"

    def centre(self, name):
        return np.array(self.spaces[name]["stand"][:2])

    def patch(self, pixels, point, reach):
        left, top = ((POSTER_MARGIN + np.array(point) - reach) * DPI / 25.4).round().astype(int)
        side = round(2 * reach * DPI / 25.4)
        return pixels[top : top + side, left : left + side].reshape(-1, 3).astype(int)


# What lies round 0302, as Red Blob Games' offset coordinates and VASSAL's grids have it.
@pytest.mark.parametrize(
    ("keys", "around"),
    [
        ("", "0201 0202 0301 0303 0401 0402"),
        ('stagger = "odd"', "0202 0203 0301 0303 0402 0403"),
        ('tops = "pointy"', "0202 0301 0303 0401 0402 0403"),
        ('tops = "pointy"\nstagger = "odd"', "0201 0202 0203 0301 0303 0402"),
        ('style = "square"\nnumbers = "0101"', "0202 0301 0303 0402"),
    ],
)
def test_cells_are_linked_just_where_they_share_a_side(tmp_path, keys, around):
    printed = Printed(tmp_path, {"kit.toml": f"{BOARD}grid = [5, 4]\n{keys}"})
    linked = [frozenset((link["a"], link["b"])) for link in printed.board["links"]]
    touching = set()
    for (a, one), (b, other) in combinations(printed.cells.items(), 2):
        assert one.intersection(other).area < 0.3
        if one.exterior.intersection(other.buffer(0.05)).length > 5:
            touching.add(frozenset((a, b)))
    assert (len(printed.cells), len(linked)) == (20, len(touching))
    assert set(linked) == touching
    assert (
        sorted(n for pair in touching if "0302" in pair for n in pair - {"0302"}) == around.split()
    )
    assert printed.board["style"] == ("square" if "square" in keys else "hex")
    for name, cell in printed.cells.items():
        [(x, y, width, height)] = printed.spaces[name]["labels"]
        assert cell.contains(shapely.box(x, y, x + width, y + height))


def test_roads_cross_and_rivers_follow_just_the_stated_sides(tmp_path):
    printed = Printed(tmp_path, {"kit.toml": TABLE, "map.csv": VALLEY})
    pixels, seen = page_pixels(printed.pdf, dpi=DPI), {"road": set(), "river": set()}
    for link in printed.board["links"]:
        pair = link["a"], link["b"]
        red, _, blue = printed.patch(pixels, sum(map(printed.centre, pair)) / 2, 1).T
        seen["road"] |= {pair} if (red - blue > 110).any() else set()
        seen["river"] |= {pair} if (blue - red > 70).any() else set()
    assert seen == {
        "road": {("0101", "0201"), ("0201", "0302")},
        "river": {("0102", "0201"), ("0102", "0202"), ("0202", "0302")},
    }
    kinds = {(link["a"], link["b"]): link["kind"] for link in printed.board["links"]}
    assert {p: k for p, k in kinds.items() if k != "land"} == {p: k for k in seen for p in seen[k]}
    [text] = page_texts(printed.pdf)
    assert all(w in text for w in ("0302", "Weir", "Hill", "Marsh", "Clear", "Road", "River"))


def test_every_terrain_has_its_own_pattern_without_ink_for_tints(tmp_path):
    terrains = ["forest", "woods", "jungle", "sea", "lake", "hill", "lava", "crystal", "clear"]
    rows = "".join(f"{n}01,{terrain}\n" for n, terrain in enumerate(terrains, start=1))
    files = {"kit.toml": TABLE + "numbers = false", "map.csv": "square,terrain\n" + rows}
    printed = Printed(tmp_path, files, "--low-ink")
    pixels = page_pixels(printed.pdf, dpi=DPI)
    greys = [printed.patch(pixels, printed.centre(n), 10).mean(axis=1) for n in printed.cells]
    assert all(np.median(grey) > 230 for grey in greys)
    marks = [grey < 215 for grey in greys]
    assert [mark.any() for mark in marks] == [True] * 8 + [False]
    assert all((one != other).sum() > 40 for one, other in combinations(marks, 2))


@pytest.mark.parametrize(
    ("tops", "size"), [("flat", "16"), ("pointy", "30 x 15"), ("flat", "30 x 15")]
)
def test_a_counter_lies_inside_a_hex_that_is_no_larger_than_needed(tmp_path, tops, size):
    counters = f'[components.units]\nkind = "counters"\ntable = "units.csv"\nsize = "{size}"'
    files = {
        "kit.toml": f'{BOARD}grid = [2, 2]\ntops = "{tops}"\n{counters}',
        "units.csv": "name\nOx",
    }
    printed = Printed(tmp_path, files)
    half = np.array(printed.manifest["pieces"][1]["size"]) / 2
    counter = shapely.box(*printed.centre("0101") - half, *printed.centre("0101") + half)
    assert printed.cells["0101"].contains(counter)
    assert printed.cells["0101"].exterior.distance(counter) < 0.6


def test_a_size_alone_is_filled_with_cells(tmp_path):
    printed = Printed(
        tmp_path, {"kit.toml": BOARD + 'style = "square"\nsize = [175, 130]\ncell = 20'}
    )
    assert printed.board["size"] == [175, 130]
    assert (len(printed.cells), "H5" in printed.cells) == (8 * 5, True)
    assert math.dist(printed.centre("A1"), printed.centre("H1")) == pytest.approx(140)


@pytest.mark.parametrize(
    "saved",
    [
        VALLEY.replace("\n0", "\n").replace(",0", ",").replace(" 0", " "),
        VALLEY.replace("; ", " ").replace(",", ";").replace("hex;", "Hex No.;"),
        VALLEY.replace("0201; 0202", '"201,202"').replace("0302,town", "302.0,town"),
        VALLEY.replace("0201; 0202", "NE and south-east").replace("0301,,,,", "0301,-,,none,-"),
        VALLEY.replace("forest,,0302,", "forest,,0101; 0302,0102"),
        "\n".join([VALLEY.splitlines()[0], *VALLEY.splitlines()[:0:-1]]),
    ],
    ids=["zeros", "semicolons", "commas", "directions", "both ends", "order"],
)
def test_a_table_as_people_save_it_is_the_same_map(tmp_path, saved):
    write_kit(tmp_path, {"clean.csv": VALLEY, "saved.csv": saved})
    assert load_kit(tmp_path / "saved.csv").tables["saved.csv"].grid.findings == []
    assert links_of(tmp_path / "saved.csv") == links_of(tmp_path / "clean.csv")
    assert len(links_of(tmp_path / "saved.csv")) == 9


def test_a_workbook_stores_the_numbers_as_numbers(tmp_path):
    book = openpyxl.Workbook()
    for row in (["hex", "road"], [0, 1], [1, None], [100, 101], [101, None]):
        book.active.append(row)
    book.save(tmp_path / "map.xlsx")
    roads = [pair for pair, kind in links_of(tmp_path / "map.xlsx").items() if kind == "road"]
    assert roads == [("0000", "0001"), ("0100", "0101")]


@pytest.mark.parametrize(
    ("rows", "road"),
    [("a1,B1\nB1,\nb 2,", ("A1", "B1")), ('"1,1","2,1"\n"(2, 1)",\n"2,2",', ("1,1", "2,1"))],
)
def test_cells_keep_the_numbering_of_the_table(tmp_path, rows, road):
    links = links_of(write_kit(tmp_path, {"map.csv": "hex,road\n" + rows}) / "map.csv")
    assert (links[road], len(links)) == ("road", 2)


def test_a_cell_without_a_row_is_a_hole_unless_the_size_is_stated(tmp_path):
    ring = "square\n" + "\n".join(["A1", "B1", "C1", "A2", "C2", "A3", "B3", "C3"])
    kit = write_kit(tmp_path, {"kit.toml": TABLE, "map.csv": ring})
    assert (len(links_of(kit)), check_json(kit)) == (8, [])
    write_kit(kit, {"kit.toml": TABLE + "grid = [3, 3]"})
    assert len(links_of(kit)) == 12
    write_kit(kit, {"map.csv": "square,terrain\nB2,off map"})
    assert len(links_of(kit)) == 8


def test_walls_and_impassable_ground_part_cells_and_a_bridge_joins_them(tmp_path):
    rows = "square,terrain,road,river,wall\nA1,,,E,\nA2,,B2,E,\nB1,,,,S\nB2,,,,\nC1,Lakes,,,\n"
    kit = write_kit(
        tmp_path, {"kit.toml": TABLE + 'impassable = ["lake", "river"]', "map.csv": rows}
    )
    assert links_of(kit) == {("A1", "A2"): "land", ("A2", "B2"): "road, river"}


def test_a_map_of_the_other_stagger_gets_one_error_that_names_the_key(tmp_path):
    rows = "hex,road\n0101,0202\n0201,\n0202,0301\n0301,\n"
    kit = write_kit(tmp_path, {"kit.toml": TABLE, "map.csv": rows})
    [finding] = errors_of(kit)
    assert (finding["code"], 'stagger = "odd"' in finding["hint"]) == ("cells-apart", True)
    write_kit(kit, {"kit.toml": TABLE + 'stagger = "odd"'})
    assert check_json(kit) == []


def test_a_list_without_its_quotes_stops(tmp_path):
    write_kit(tmp_path, {"map.csv": VALLEY.replace("0101,hill,,0201,", "0101,hill,,0201,0102,")})
    assert [finding["line"] for finding in errors_of(tmp_path / "map.csv")] == [2]


def test_a_column_hex_of_other_tables_makes_no_map(tmp_path):
    write_kit(
        tmp_path, {"a.csv": "name,hex\nScouts,0101\nGuns,0102", "b.csv": "hex,name\n#ff0000,Red"}
    )
    for file in ("a.csv", "b.csv"):
        assert [c.kind for c in load_kit(tmp_path / file).settings.components.values()] == ["cards"]


def test_the_setup_is_checked_against_a_grid_without_a_table(tmp_path):
    more = '[components.units]\nkind = "counters"\ntable = "units.csv"\n'
    more += '[[setup.pieces]]\ntable = "units.csv"\npiece = "name"\non = "hex"'
    units = "name,hex\nOx,302\nYak,0101\nElk,0404\n"
    kit = write_kit(tmp_path, {"kit.toml": f"{BOARD}grid = [3, 3]\n{more}", "units.csv": units})
    assert [(f["code"], f["line"]) for f in check_json(kit)] == [("unknown-space", 4)]


def test_a_hidden_column_reaches_neither_paper_nor_manifest(tmp_path):
    files = {"kit.toml": TABLE + 'hide = ["name", "terrain"]', "map.csv": VALLEY}
    printed = Printed(tmp_path, files)
    told = (json.dumps(printed.manifest) + page_texts(printed.pdf)[0]).lower()
    assert "weir" not in told and "marsh" not in told


def test_an_edit_is_named_and_reprints_only_its_tile(tmp_path):
    rows = "hex,terrain\n0101,forest\n0202,hill\n0303,hill\n1616,forest\n"
    Printed(tmp_path, {"kit.toml": TABLE + "grid = [18, 18]", "map.csv": rows})
    write_kit(tmp_path / "kit", {"map.csv": rows.replace("\n0", "\n")})
    diff = ("diff", tmp_path / "out", tmp_path / "kit", "--format", "json")
    unchanged = json.loads(run_pnp(*diff).stdout)
    assert unchanged["pieces"] == unchanged["edits"] == []
    edit(tmp_path / "kit" / "map.csv", "202,hill", "202,forest")
    [piece] = json.loads(run_pnp(*diff).stdout)["pieces"]
    assert piece["tiles"] == ["A1"]
    assert "0202: hill → forest (terrain)" in json.dumps(piece, ensure_ascii=False)


def test_a_track_has_its_labels_in_their_boxes(tmp_path):
    keys = 'grid = [2, 2]\nnumbers = false\ntrack = 4\ntrack_labels = { 2 = "Rain", last = "End" }'
    [text] = page_texts(Printed(tmp_path, {"kit.toml": BOARD + keys}).pdf)
    assert [word for word in text.split() if word in ("Rain", "End")] == ["Rain", "End"]


def test_the_starter_builds_and_its_judge_knows_the_river(tmp_path):
    assert run_pnp("new", tmp_path, "--from", "hexes").exit_code == 0
    manifest = build_kit(tmp_path, tmp_path / "out", "--strict", "--paper", "letter")
    [board] = [piece for piece in manifest["pieces"] if piece["kind"] == "board"]
    assert len(board["placements"]) == 1
    log = "From,To,Troops\n204,304,5\n304,403,5\n"
    write_kit(tmp_path, {"good.csv": log + "0403,0402,5\n", "bad.csv": log + "0403,0503,5\n"})
    assert run_pnp("check", tmp_path, "--log", tmp_path / "good.csv").exit_code == 0
    assert "bad.csv:4" in run_pnp("check", tmp_path, "--log", tmp_path / "bad.csv").output
