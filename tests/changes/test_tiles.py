"""The tiles that a reprint holds, against the pixels of two full builds."""

import json

import pytest

from generator.drawing.svg import values
from generator.export.tile_digests import tile_digests
from generator.geometry import Box, Size
from generator.model.face import Art, Face, Shape, Stroke
from tests.changes.harbour import reverse_rows, told
from tests.support import build_kit, edit, page_pixels, page_texts, write_kit

FILL = {"fill": "#000000"}
TOML = """cover = false
[components.map]
kind = "board"
table = "map.csv"
style = "points"
size = [520, 380]
corners = [[0, 0], [520, 380]]
legend = false
"""
MAP = """name,x,y,troops,neighbours
Ask,60,110,50,Bay; Dune
Bay,150,110,20,Ask; Cove
Cove,450,110,5,Bay; Firth (Sea)
Dune,60,300,7,Ask; Firth
Firth,450,300,9,Dune; Cove (Sea)
"""
DPI = 50


@pytest.fixture
def kit(tmp_path):
    return write_kit(tmp_path / "kit", {"kit.toml": TOML, "map.csv": MAP})


def tiles_of(kit, folder, *flags):
    """Each printed tile: its name, its place on the board and its pixels."""
    manifest, tiles = build_kit(kit, folder, *flags), []
    for placed in (placed for piece in manifest["pieces"] for placed in piece["placements"]):
        if "tile" in placed:
            x, y, width, height = (round(side / 25.4 * DPI) for side in placed["box"])
            pixels = page_pixels(folder / "kit.pdf", placed["page"], DPI)
            content = pixels[y : y + height, x : x + width].tobytes()
            tiles.append((placed["tile"], tuple(placed["window"]), content))
    return tiles


def make_sea(kit):
    edit(kit / "map.csv", "50,Bay;", "50,Bay (Sea);")
    edit(kit / "map.csv", "20,Ask;", "20,Ask (Sea);")


def add_link(kit):
    edit(kit / "map.csv", "Ask; Cove", "Ask; Cove; Dune")
    edit(kit / "map.csv", "Ask; Firth", "Ask; Firth; Bay")


def move_rows_and_make_sea(kit):
    reverse_rows(kit / "map.csv")
    make_sea(kit)


@pytest.mark.parametrize("change", [add_link, move_rows_and_make_sea])
def test_an_edited_link_is_the_tiles_that_look_different(kit, tmp_path, change):
    before = tiles_of(kit, tmp_path / "old")
    change(kit)
    different = [tile for tile in tiles_of(kit, tmp_path / "full") if tile not in before]
    assert 0 < len(different) < len(before)
    assert tiles_of(kit, tmp_path / "new", "--since", tmp_path / "old") == different
    cover, *pages = page_texts(tmp_path / "new" / "kit.pdf")
    assert len(pages) == len(different)
    assert ", ".join(name for name, *_ in different) in cover
    assert told(tmp_path / "new", kit) == []


def test_tiles_whose_seams_moved_are_printed_again(kit, tmp_path):
    before = tiles_of(kit, tmp_path / "old")
    seam = next(window[0] for name, window, _ in before if name == "B1")
    edit(kit / "map.csv", "Bay,150", f"Bay,{seam}")
    after = tiles_of(kit, tmp_path / "full")
    assert [tile[1] for tile in after] != [tile[1] for tile in before]
    reprinted = tiles_of(kit, tmp_path / "new", "--since", tmp_path / "old")
    assert reprinted == [tile for tile in after if tile not in before]


def test_on_other_paper_a_changed_board_is_printed_whole(kit, tmp_path):
    edit(
        kit / "kit.toml",
        "[components",
        '[components.rules]\nkind="sheet"\nfile="a.md"\n[components',
    )
    build_kit(write_kit(kit, {"a.md": "Sail."}), tmp_path / "a4")
    write_kit(kit, {"a.md": "Row."})
    assert tiles_of(kit, tmp_path / "rules", "--since", tmp_path / "a4", "--paper=letter") == []
    make_sea(kit)
    whole = tiles_of(kit, tmp_path / "full", "--paper=letter")
    # Either way, the board on the table is still of A4 tiles.
    for old in ("a4", "rules"):
        assert tiles_of(kit, tmp_path / "new", "--since", tmp_path / old, "--paper=letter") == whole


def test_a_second_board_is_whole_while_the_first_is_mended(kit, tmp_path):
    before = tiles_of(kit, tmp_path / "old")
    make_sea(kit)
    after = tiles_of(kit, tmp_path / "full")
    edit(kit / "kit.toml", "legend", "copies = 2\nlegend")
    reprinted = tiles_of(kit, tmp_path / "new", "--since", tmp_path / "old")
    assert sorted(reprinted) == sorted(after + [tile for tile in after if tile not in before])


def test_a_moved_row_leaves_every_tile_as_it_was(kit, tmp_path):
    edit(kit / "kit.toml", 'style = "points"', "")
    build_kit(kit, tmp_path / "old")
    reverse_rows(kit / "map.csv")
    assert told(tmp_path / "old", kit) == []
    old = json.loads((tmp_path / "old" / "manifest.json").read_bytes())
    assert build_kit(kit, tmp_path / "full")["pieces"] == old["pieces"]


@pytest.mark.parametrize(
    ("before", "after", "paint", "expected"),
    [
        ("M-5 -5H35V5H25V15H-5Z", "M-5 -5H35V6H25V15H-5Z", FILL, "C"),
        ("M-5 -5H35V15H-5Z", "M-5 -5H35V-3H-5Z", FILL, "ABC"),
        ("M1 1H5L15 1H29", "M2 1H5L15 1H29", {"stroke": Stroke("#000000", 1)}, "A"),
        ("M1 1H5H29", "M2 1H5H29", {"stroke": Stroke("#000000", 1, (2, 2))}, "ABC"),
        ("M9 1V9", "M9 1V8", {"stroke": Stroke("#000000", 3)}, "AB"),
    ],
    ids=["a far corner", "a fill with no edge in sight", "a line", "dashes", "a wide stroke"],
)
def test_a_tile_minds_only_the_part_of_a_path_that_shows_on_it(before, after, paint, expected):
    windows = {name: Box(10 * index, 0, 10, 10) for index, name in enumerate("ABC")}
    size = Size(30, 10)
    old, new = (
        tile_digests(Face(size, (Art((Shape(values.path(path), **paint),), size),)), windows)
        for path in (before, after)
    )
    assert "".join(name for name in windows if old[name] != new[name]) == expected
