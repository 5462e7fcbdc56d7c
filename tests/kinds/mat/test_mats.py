"""Mats print at true size, on one sheet or in tiles, and go through every command."""

import json

import numpy as np
import pytest
from PIL import Image

from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from tests.changes.harbour import fronts, told
from tests.findings.inputs import svg
from tests.manual.examples import picture
from tests.preview.kits import news_in, pieces_in
from tests.support import build_kit, check_json, edit, page_pixels, page_texts, run_pnp, write_kit

WHOLE = "0 0 {{ width }} {{ height }}"
BLUE = svg('<rect width="{{ width }}" height="{{ height }}" fill="#0000c8"/>', WHOLE)
CREWS = "name,power,count\nGulls,Fly far,2\nSeals,Dive deep,1\n"
DRAWN = """<svg xmlns="http://www.w3.org/2000/svg" width="40cm" height="15cm" viewBox="0 0 400 150"
  xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape">
<rect x="5" y="5" width="390" height="140" fill="#f4ecd8"/>
<text inkscape:label="text: name" x="20" y="30" font-size="14">Crew</text>
<text inkscape:label="text: power" x="320" y="130" font-size="8">Power</text>
<text x="170" y="80" font-size="14">Cargo hold</text>
</svg>"""
PLAYERS = 'table = "crews.csv"\ntemplate = "drawn.svg"'


def mats(folder, keys, **more):
    """`keys` start at line 4."""
    files = {"blue.svg": BLUE, "drawn.svg": DRAWN, "crews.csv": CREWS}
    files |= {name.replace("_", "."): content for name, content in more.items()}
    settings = f'cover = false\n[components.mats]\nkind = "mat"\n{keys}'
    return write_kit(folder / "kit", files | {"kit.toml": settings})


@pytest.mark.parametrize(
    ("size", "copies", "paper", "pages"),
    [((278, 197), 1, "a4", 1), ((203, 260), 1, "letter", 1), ((130, 90), 4, "a4", 1)],
)
def test_those_that_fit_are_cut_from_a_sheet(tmp_path, size, copies, paper, pages):
    kit = mats(tmp_path, f'size = {list(size)}\ntemplate = "blue.svg"\ncopies = {copies}')
    manifest = build_kit(kit, tmp_path / "out", "--paper", paper, "--strict")
    (mat,) = manifest["pieces"]
    assert (mat["kind"], mat["size"], manifest["pages"]) == ("mat", list(size), pages)
    pixels = page_pixels(tmp_path / "out" / "kit.pdf", dpi=50.8).astype(int)
    blue = (pixels[..., 2] - pixels[..., 0] > 100).sum() / 4
    assert blue == pytest.approx(copies * size[0] * size[1], rel=0.02)


@pytest.mark.parametrize("size", [(279, 198), (610, 356), (1000, 40)])
def test_the_tiles_of_a_larger_one_cover_it(tmp_path, size):
    kit = mats(tmp_path, f'size = {list(size)}\ntemplate = "blue.svg"')
    (mat,) = build_kit(kit, tmp_path / "out", "--strict")["pieces"]
    covered = np.zeros(size, bool)
    for x, y, width, height in (np.round(p["window"]).astype(int) for p in mat["placements"]):
        covered[x : x + width, y : y + height] = True
    assert covered.all() and len(mat["placements"]) > 1
    assert (tmp_path / "out" / "mats-full-size.pdf").exists()


def test_a_drawing_gives_its_size_and_a_mat_for_each_row(tmp_path):
    manifest = build_kit(mats(tmp_path, PLAYERS), tmp_path / "out", "--strict")
    assert fronts(manifest) == {"mats/gulls": 4, "mats/seals": 2}
    assert manifest["pages"] == 7, "One overview serves them all"
    for mat in manifest["pieces"]:
        seam = mat["placements"][1]["window"][0]
        assert mat["size"] == [400, 150] and not 170 < seam < 232, "It avoids the words"
    last = page_texts(tmp_path / "out" / "kit.pdf")[-1]
    assert "Dive deep" in last and "Seals · " in last


def test_only_the_changed_tile_of_the_changed_mat_is_reprinted(tmp_path):
    kit = mats(tmp_path, PLAYERS)
    build_kit(kit, tmp_path / "old")
    edit(kit / "crews.csv", "Dive deep", "Dive long")
    (line,) = told(tmp_path / "old", kit)
    assert "Seals" in line and "B1" in line and "Dive deep → Dive long" in line
    edit(kit / "crews.csv", "Seals", "Otters,Swim,1\nSeals")
    edit(kit / "crews.csv", "Gulls", "Terns")
    reprint = build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")
    tiles = {p["name"]: [each["tile"] for each in p["placements"]] for p in reprint["pieces"]}
    assert tiles == {"Terns": ["A1", "A1"], "Otters": ["A1", "B1"], "Seals": ["B1"]}


def test_a_finished_picture_with_a_back(tmp_path):
    keys = 'size = "A3"\nlandscape = true\ntemplate = "mat.png"\nback = "blue.svg"'
    kit = mats(tmp_path, keys, mat_png=picture(2800, 1980, "red"))
    assert [finding["code"] for finding in check_json(kit)] == ["tiled-back"]
    edit(kit / "kit.toml", '"A3"', '"140 x 198"')
    (mat,) = build_kit(kit, tmp_path / "out", "--strict")["pieces"]
    assert mat["size"] == [198, 140]
    middles = [page_pixels(tmp_path / "out" / "kit.pdf", page, 25.4) for page in (1, 2)]
    for pixels, placed, colour in zip(middles, mat["placements"], (0, 2), strict=True):
        x, y = (round(side) + 20 for side in placed["box"][:2])
        assert pixels[y, x].argmax() == colour


@pytest.mark.parametrize(
    ("keys", "code", "file"),
    [
        ('template = "blue.svg"', "missing-key", "kit.toml"),
        ('template = "darwn.svg"', "missing-template", "kit.toml"),
        ('size = "24 x 14"', "bad-value", "kit.toml"),
        ('size = 100\ntabel = "crews.csv"', "unknown-key", "kit.toml"),
        ('size = 100\ntable = "crews.csv"', "columns-not-shown", "crews.csv"),
    ],
)
def test_a_fault_is_told_once(tmp_path, keys, code, file):
    (finding,) = check_json(mats(tmp_path, keys))
    assert (finding["code"], finding["file"]) == (code, file)


def test_they_are_previewed_exported_and_spare_ink(tmp_path):
    kit = mats(tmp_path, PLAYERS)
    preview = LivePreview(lambda: load_kit(kit))
    preview.refresh()
    edit(kit / "crews.csv", "far", "high")
    preview.refresh()
    state = json.loads(preview.state("", 0))
    assert pieces_in(state)["Gulls"]["size"] == "400 × 150 mm" and len(news_in(state)) == 1

    kit = mats(tmp_path, 'size = [300, 30]\ntemplate = "blue.svg"')
    for form, *flags in (["png", "--dpi", "127"], ["svg"], ["tts"]):
        assert run_pnp("export", form, kit, "-o", tmp_path / form, *flags).exit_code == 0
    with Image.open(tmp_path / "png" / "mats_mat_front.png") as face:
        assert face.size == (1500, 150)
    build_kit(kit, tmp_path / "out", "--low-ink")
    assert np.percentile(page_pixels(tmp_path / "out" / "kit.pdf", 2, 30), 2) > 200
