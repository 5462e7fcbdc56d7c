"""A board's keys and columns, its findings, and what it prints."""

import io
import os
import subprocess
import sys

import networkx as nx
import pytest
from PIL import Image

from generator.drawing.paths import bounds
from generator.kinds.board.pieces import board_pieces
from generator.model.face import ImageLink, Shape
from tests.impose.blanks import board, imposed
from tests.kinds.board.boards import TRIANGLE, as_list, board_kit, lay
from tests.support import REPOSITORY, build_kit, check_json, page_pixels, page_texts

RICH = """name,neighbours,terrain,capital,number,unit,owner,supplied
Ash & <Oak>,Birch (Sea);Cedar (one-way),forest,Ashford,12,knight,Red,number
Birch,Ash & <Oak> (Sea);Cedar (tunnel),lava,,7,soldier,,
Cedar,Birch (tunnel);Bay,,,,,,
Bay,Cedar,sea,,,,,
"""
PLACED = "name,neighbours,x,y\nAsh,Birch,{}\nBirch,Ash,10,10\n"
ANCHORS = 'anchors = "anchors.csv"'


def png(width, height):
    file = io.BytesIO()
    Image.new("RGB", (width, height), "#00ff00").save(file, "png")
    return file.getvalue()


@pytest.mark.parametrize("style", ["regions", "points"])
def test_the_print_has_every_label_the_track_and_a_legend_of_what_is_used(tmp_path, style):
    keys = f'style = "{style}"\ntrack = "turns × 1"\nunits = {{ soldier = "", knight = "knights" }}'
    build_kit(board_kit(tmp_path / "kit", RICH, keys + "\n[facts]\nturns = 3"), tmp_path / "out")
    (text,) = page_texts(tmp_path / "out" / "board-full-size.pdf")
    labels = ("Ash & <Oak>", "Ashford", "12", "knights", "Red", "Round 1 2 3")
    legend = (
        "Sea route",
        "Tunnel route",
        "One way only",
        "Forest",
        "Lava",
        "Sea space",
        "Supplied",
    )
    assert [words for words in labels + legend if words not in text] == []
    assert "soldier" not in text
    assert "Mountain" not in text


def test_a_bare_list_becomes_a_board_in_the_manifest(tmp_path):
    (tmp_path / "woods.csv").write_text(TRIANGLE, encoding="utf-8")
    manifest = build_kit(tmp_path / "woods.csv", tmp_path / "out")
    (board,) = manifest["boards"]
    assert [link["drawn"] for link in board["links"]] == ["border"] * 3
    assert [space["stand"][2] for space in board["spaces"]] == [25] * 3
    assert board["size"] == manifest["pieces"][0]["size"]


def test_the_order_of_the_rows_changes_nothing(tmp_path):
    header, *rows = RICH.splitlines()
    assert lay(tmp_path, "\n".join([header, *reversed(rows)])).sketch == lay(tmp_path, RICH).sketch


def test_a_one_way_link_is_a_route_in_its_direction(tmp_path):
    laid = lay(tmp_path, "name,neighbours\nLow,\nHigh,Low (one-way)\n")
    (link,) = laid.entry["links"]
    assert (link["a"], link["b"], link["one_way"], link["drawn"]) == ("High", "Low", True, "route")


def on_its_side(kind):
    """Stored as 200 × 400 pixels, with a note to show it turned."""
    saved, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    Image.new("RGB", (200, 400), "#00ff00").save(saved, kind, exif=exif)
    return saved.getvalue()


def green_svg(size):
    ground = '<path d="M0 0H2000V2000H0Z" fill="#0f0"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{ground}</svg>'


@pytest.mark.parametrize(
    ("name", "picture"),
    [
        ("map.png", png(400, 200)),
        ("map.jpg", on_its_side("JPEG")),
        ("map.tif", on_its_side("TIFF")),
        ("map.svg", green_svg('viewBox="0 0 400 200" width="4in" height="2in"')),
        ("map.svg", green_svg('width="400mm" height="20cm"')),
        ("map.xml", green_svg('width="400" height="150pt"')),
    ],
    ids=["png", "turned jpeg", "turned tiff", "view box", "two units", "another suffix"],
)
def test_positions_lie_on_the_designers_background(tmp_path, name, picture):
    table = "name,neighbours,x,y\nAsh,Birch,100,50\nBirch,Ash,300,150\n"
    keys = f'background = "{name}"\nsize = [200, 100]\nlegend = false'
    manifest = build_kit(
        board_kit(tmp_path / "kit", table, keys, {name: picture}), tmp_path / "out"
    )
    assert [s["stand"] for s in manifest["boards"][0]["spaces"]] == [[50, 25, 25], [150, 75, 25]]
    pixels = page_pixels(tmp_path / "out" / "board-full-size.pdf", dpi=25.4)
    green = (pixels[..., 1] > 240) & (pixels[..., 0] < 20)
    assert 0.8 * 200 * 100 < green.sum() < 200 * 100


def test_a_background_that_is_damaged_halfway_is_a_finding(tmp_path):
    saved = io.BytesIO()
    Image.new("RGB", (400, 200)).save(saved, "PNG", compress_level=0)
    start, _, rest = saved.getvalue().rpartition(b"IDAT")
    table = "name,neighbours,x,y\nAsh,Birch,100,50\nBirch,Ash,300,150\n"
    kit = board_kit(tmp_path, table, 'background = "a.png"', {"a.png": start + bytes(4) + rest})
    assert {finding["code"] for finding in check_json(kit)} == {"bad-picture"}


def test_corners_make_positions_millimetres(tmp_path):
    keys = 'style = "points"\nsize = [200, 150]\ncorners = [[0, 0], [200, 150]]'
    laid = lay(tmp_path, "name,neighbours,x,y\nAsh,Birch,70,60\nBirch,Ash,160,90\n", keys)
    assert [space.spot.centre for space in laid.map.spaces] == [(70, 60), (160, 90)]


def test_low_ink_takes_a_third_of_the_ink_or_less(tmp_path):
    kit, ink = board_kit(tmp_path / "kit", TRIANGLE), []
    for flags in ((), ("--low-ink",)):
        build_kit(kit, tmp_path / "out", *flags)
        ink.append((255 - page_pixels(tmp_path / "out" / "board-full-size.pdf", dpi=50)).mean())
    assert ink[1] < ink[0] / 3


def test_an_icon_is_drawn_on_the_spot_and_in_the_legend(tmp_path):
    table = "name,neighbours,terrain,icon\nAsh,,city,green.png\n"
    kit = board_kit(tmp_path / "kit", table, files={"green.png": png(300, 300)})
    build_kit(kit, tmp_path / "out")
    pixels = page_pixels(tmp_path / "out" / "board-full-size.pdf", dpi=254)
    green = ((pixels[..., 1] > 240) & (pixels[..., 0] < 20)).sum() / 100
    assert green == pytest.approx(14.5**2 + 4.5**2, rel=0.04)
    assert "City" in page_texts(tmp_path / "out" / "board-full-size.pdf")[0]


def test_a_space_may_have_its_own_colour(tmp_path):
    table = "name,neighbours,colour\nAsh,,{}\n"
    assert lay(tmp_path, table.format("navy")).space("Ash").colour == "#000080"
    assert lay(tmp_path, table.format("navy")).sketch != lay(tmp_path, table.format("")).sketch


def test_a_fixed_size_is_kept_and_a_small_spot_is_reported_with_both_measurements(tmp_path):
    laid = lay(tmp_path, TRIANGLE, "size = [120, 120]", widest_base=70)
    name, diameter = laid.map.smallest_spot
    assert laid.map.size == (120, 120)
    assert f"{name} has room for a spot of {diameter:g} mm, but needs 70 mm." in [
        finding.message for finding in laid.findings if finding.code == "spot-too-small"
    ]


def test_slips_in_the_list_leave_a_map_of_the_rest(tmp_path):
    table = "name,neighbours\nAsh,Ash;Brich;birch;Birch (Sea)\nBirch,\n,Ash\nASH,Birch (Sea)\n"
    laid = lay(tmp_path, table)
    assert [space.name for space in laid.map.spaces] == ["Ash", "Birch"]
    assert [link["drawn"] for link in laid.entry["links"]] == ["border"]


@pytest.mark.parametrize("typed", ["2.5 8", "2.5, 8", "2,5 8", "2.5,8", " 2.5 , 8;"])
def test_an_anchor_may_be_typed_in_the_usual_ways(tmp_path, typed):
    def anchors(text):
        files = {"anchors.csv": f'name,points\nash,"{text}"\n'}
        return (
            lay(tmp_path, PLACED.format("0,0"), ANCHORS + '\nstyle = "points"', files)
            .space("Ash")
            .anchors
        )

    assert len(anchors(typed)) == 2
    assert anchors(typed) == anchors("2.5 8")


@pytest.mark.parametrize(
    ("code", "where", "table", "keys", "files"),
    [
        ("empty-board", "map.csv:1", "name,neighbours\n,Ash\n", "", {}),
        ("board-too-large", "map.csv:1", as_list(nx.empty_graph(401)), "", {}),
        ("board-too-tangled", "map.csv:1", as_list(nx.complete_graph(45)), "", {}),
        ("unknown-column", "kit.toml:5", TRIANGLE, 'number_column = "troops"', {}),
        ("bad-position", "map.csv:2 (y)", PLACED.format("3,north"), "", {}),
        ("bad-position", "map.csv:2 (y)", PLACED.format("3,"), "", {}),
        ("bad-position", "map.csv:2 (lon)", "name,neighbours,lon,lat\nAsh,,50,120\n", "", {}),
        ("same-position", "map.csv:3 (x)", PLACED.format("10,10"), "", {}),
        ("positions-too-close", "map.csv:1", PLACED.format("0,0") + "Far,,99999999,0\n", "", {}),
        ("bad-corners", "kit.toml:5", TRIANGLE, "corners = [[0, 0], [0, 9]]", {}),
        ("bad-anchors", "anchors.csv:1", TRIANGLE, ANCHORS, {"anchors.csv": "name,x\nAsh,1\n"}),
        (
            "unknown-anchor",
            "anchors.csv:2 (name)",
            TRIANGLE,
            ANCHORS,
            {"anchors.csv": "name,points\nAhs,1 1\n"},
        ),
        ("bad-background", "kit.toml:5", TRIANGLE, 'background = "a.png"', {"a.png": "text"}),
        ("bad-colour", "map.csv:2 (colour)", "name,neighbours,colour\nAsh,,blurple\n", "", {}),
        ("label-too-long", "map.csv:2 (name)", f"name,neighbours\n{'Ash ' * 30},\n", "", {}),
        ("bad-label", "map.csv:2 (name)", "name,neighbours\nA\x1bsh,\n", "", {}),
        ("bad-track", "kit.toml:5", TRIANGLE, "track = -1", {}),
        ("spot-too-small", "kit.toml:5", as_list(nx.path_graph(30)), "size = [60, 60]", {}),
        ("board-outgrows-size", "kit.toml:5", TRIANGLE, "size = [150, 150]\ntrack = 60", {}),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 22 else "",
)
def test_bad_input_is_reported_where_it_is_typed(tmp_path, code, where, table, keys, files):
    laid = lay(tmp_path, table, keys, files)
    assert (code, where) in [(finding.code, str(finding.place)) for finding in laid.findings]


def test_the_same_list_gives_the_same_bytes_and_another_seed_another_map(tmp_path):
    here = lay(tmp_path / "a", RICH).sketch
    script = "import pathlib, sys; from tests.kinds.board.boards import Laid; "
    script += "sys.stdout.buffer.write(repr(Laid(pathlib.Path(sys.argv[1])).sketch).encode())"
    elsewhere = subprocess.run(
        [sys.executable, "-c", script, tmp_path / "a"],
        cwd=REPOSITORY,
        env={**os.environ, "PYTHONHASHSEED": "12345"},
        capture_output=True,
        check=True,
    )
    assert elsewhere.stdout.decode() == repr(here)
    assert lay(tmp_path / "b", RICH, "seed = 2").sketch != here


@pytest.mark.parametrize("side", [19, 19.2, 19.4, 19.6, 19.8])
def test_a_seam_that_cannot_miss_the_track_passes_between_its_boxes(tmp_path, side):
    keys = f'style = "points"\nsize = [350, 250]\nlegend = false\ntrack = 14\ntrack_box = {side}'
    laid = lay(tmp_path, "name,neighbours,x,y\nAsh,Birch,0,0\nBirch,Ash,100,0\n", keys)
    boxes = [bounds(i.path) for i in laid.sketch if isinstance(i, Shape)]
    lefts = [box.x for box in boxes if box.width == pytest.approx(side)]
    (piece,) = board_pieces(laid.kit, laid.spec, laid.map)
    _, _, second = imposed(board(*piece.size, piece.on_paper.keep_clear))
    seam = second.placements[0].window.x
    assert len(lefts) == 14
    assert lefts[0] < seam < lefts[-1]
    assert not any(left < seam < left + side for left in lefts)


@pytest.mark.parametrize("cell", ["castle", "{castle}", "icon:castle"])
def test_an_icon_is_named_as_on_a_counter(tmp_path, cell):
    sketch = lay(tmp_path, f"name,neighbours,icon\nAsh,,{cell}\n").sketch
    assert "icon:castle" in [item.href for item in sketch if isinstance(item, ImageLink)]
