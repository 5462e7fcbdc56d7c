"""Standees and their size sheet, through the real commands."""

import numpy as np
import pytest

from generator.geometry import Box, Size
from generator.kinds.standees.pieces import standee_pieces
from generator.kinds.standees.reading import widest_base
from generator.kinds.standees.size_sheet import size_sheet_pieces
from generator.pipeline import load_kit
from tests.support import REPOSITORY, build_kit, check_json, page_pixels, page_texts, write_kit

DPI = 254
"""Ten pixels to the millimetre."""
RED_OVER_BLUE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<rect width="{{ width }}" height="{{ height }}" fill="#0000ff"/>
<rect width="{{ width }}" height="{{ height / 2 }}" fill="#ff0000"/></svg>"""


def kit_of(folder, table, keys="", **files):
    toml = f"""cover = false
facts = {{ hero = 85 }}
[components.figures]
kind = "standees"
table = "figures.csv"
{keys}"""
    return write_kit(folder, {"kit.toml": toml, "figures.csv": table, **files})


def pieces_of(folder):
    kit = load_kit(folder)
    return kit, standee_pieces(kit, kit.settings.components["figures"], [])


def test_a_height_is_a_number_a_length_a_preset_a_fact_or_the_key(tmp_path):
    table = "name,Height\nA,70\nB,2 in\nC,Large\nD,{Hero}\nE,\nF,medium\n"
    _, pieces = pieces_of(kit_of(tmp_path, table, "height = 30"))
    assert [piece.size.height for piece in pieces] == [70, 50.8, 85, 85, 30, 65]


def test_the_widest_base_is_the_diagonal_of_the_largest_floor(tmp_path):
    kit, _ = pieces_of(kit_of(tmp_path, "name,width,depth\nA,40,30\nB,20,20\n"))
    assert widest_base(kit) == 50


@pytest.mark.parametrize("base", ["tent", "cross", "tab"])
def test_the_drawn_faces_measure_their_height_and_lie_head_to_head(tmp_path, base):
    keys = f'base = "{base}"\ntemplate = "face.svg"'
    kit = kit_of(tmp_path / "kit", "name,height\nA,85\n", keys, **{"face.svg": RED_OVER_BLUE})
    (piece,) = (p for p in build_kit(kit, tmp_path / "out")["pieces"] if p["kind"] == "standee")
    pixels = page_pixels(tmp_path / "out/kit.pdf", piece["placements"][0]["page"], DPI).astype(int)
    spans = []
    for channel in (0, 2):
        rows, columns = np.nonzero(2 * pixels[..., channel] - pixels.sum(axis=2) > 100)
        spans.append(max(np.ptp(rows), np.ptp(columns)) / 10 + 0.1)
    # The red halves meet at the ridge; the blue ones are the far ends. The cut line has a width.
    assert spans == pytest.approx([85, 170], abs=0.3)


@pytest.mark.parametrize(
    ("table", "code", "column"),
    [
        ("name,height\nA,tall\n", "bad-standee-size", "height"),
        ("name,height\nA,0\n", "bad-standee-size", "height"),
        ("name,width\nA,-5\n", "bad-standee-size", "width"),
        ("name,height,depth\nA,30,70\n", "bad-standee-size", "depth"),
        ("name,height\nA,{herro}\n", "unknown-fact", "height"),
        ("name,base\nA,tnet\n", "bad-standee-base", "base"),
        ("name,colour\nA,bluish\n", "bad-colour", "colour"),
        ("name,height,depth\nA,85,12\n", "unstable-standee", ""),
    ],
)
def test_a_bad_row_is_reported_where_it_was_typed(tmp_path, table, code, column):
    found = check_json(kit_of(tmp_path, table))
    assert [(f["code"], f["file"], f["line"], f["column"]) for f in found] == [
        (code, "figures.csv", 2, column)
    ]


@pytest.mark.parametrize("base", ["tent", "cross", "tab"])
def test_every_height_from_8_to_190_mm_fits_on_letter(tmp_path, base):
    table = "name,height\n" + "".join(f"A,{height} mm\n" for height in (8, *range(94, 130, 3), 190))
    keys = f'base = "{base}"\n[print]\npaper = "letter"'
    assert [f for f in check_json(kit_of(tmp_path, table, keys)) if f["severity"] == "error"] == []


def test_a_column_that_is_not_printed_is_named(tmp_path):
    (found,) = check_json(kit_of(tmp_path, "name,speed,notes,empty\nA,3,hm,\n"))
    assert (found["code"], found["severity"]) == ("columns-not-shown", "error")
    assert found["message"].startswith('"speed" would not')


@pytest.mark.parametrize(("spot", "codes"), [(50, []), (49, ["oversized-standee"])])
def test_a_footprint_is_held_against_the_smallest_spot(tmp_path, spot, codes):
    kit, pieces = pieces_of(kit_of(tmp_path, "name,width,depth\nA,40,30\n"))
    findings = []
    size_sheet_pieces(kit, pieces, ("Isle", spot), Size(180, 250), findings)
    assert [finding.code for finding in findings] == codes
    assert all("50 mm" in f.message and "Isle has only 49 mm" in f.message for f in findings)


def test_one_small_spot_is_one_finding_at_the_widest_standee(tmp_path):
    kit, pieces = pieces_of(kit_of(tmp_path, "name,width\nA,40\nB,50\nC,40\nD,10\nE,40\n"))
    findings = []
    size_sheet_pieces(kit, pieces, ("Isle", 30), Size(180, 250), findings)
    (found,) = findings
    assert found.message.startswith("B needs")
    assert found.message.endswith("too small for A and 2 more as well.")


def test_the_size_sheet_takes_more_pages_and_pictures_each_figure_once(tmp_path):
    table = "name,height,width\n" + "".join(f"F{n},{30 + 5 * n},\n" for n in range(14)) + "W,60,175"
    kit, pieces = pieces_of(kit_of(tmp_path, table))
    findings, pictured = [], []
    for page in size_sheet_pieces(kit, pieces, None, Size(180, 250), findings):
        boxes = [Box(*at, *piece.size) for piece, at in page.front.insets]
        assert all(box.right <= 180 + 1e-6 and box.bottom <= 250 for box in boxes)
        assert not any(a.overlaps(b) for n, a in enumerate(boxes) for b in boxes[:n])
        pictured += [piece.name for piece, _ in page.front.insets]
    assert pictured == [f"F{n}" for n in range(14)]
    assert [finding.code for finding in findings] == ["standee-not-pictured"]


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_example_has_one_page_of_standees_and_one_size_sheet(tmp_path, paper):
    manifest = build_kit(REPOSITORY / "data/anno-domini-1227", tmp_path, "--paper", paper)

    def pages(wanted):
        return {at["page"] for p in manifest["pieces"] if wanted(p) for at in p["placements"]}

    heights = [piece["size"][1] for piece in manifest["pieces"] if piece["kind"] == "standee"]
    assert heights == [85, 85, 65, 65, 65]
    assert len(pages(lambda piece: piece["kind"] == "standee")) == 1
    assert len(pages(lambda piece: piece["kind"] == "counter")) == 1
    (sheet,) = pages(lambda piece: piece["id"].startswith("standee-sizes/"))
    text = page_texts(tmp_path / "kit.pdf")[sheet - 1]
    assert (text.count("Steady"), text.count("Fits")) == (2, 2)


@pytest.mark.parametrize(
    ("keys", "height", "in_halves"),
    [
        # A strip is two faces and two tabs of 8 mm. The footer takes 6.2 mm of A4's 297.
        ("", 131, False),
        ("", 131.5, True),
        ('margins = [6, 30]\norientation = "landscape"', 107, False),
        ('margins = [6, 30]\norientation = "landscape"', 111, True),
    ],
)
def test_a_standee_is_halved_only_if_its_strip_is_too_long(tmp_path, keys, height, in_halves):
    kit = kit_of(tmp_path, f"name,height,base,depth\nA,{height},tab,60\n", f"[print]\n{keys}")
    build_kit(kit, tmp_path / "out")
    texts = " ".join(page_texts(tmp_path / "out/figures.pdf"))
    assert ("Glue the halves" in texts) == in_halves


def test_the_size_sheet_gives_way_to_a_component_of_its_name(tmp_path):
    keys = '[components.standee-sizes]\nkind = "cards"\ntable = "cards.csv"'
    kit = kit_of(tmp_path, "name\nA\n", keys, **{"cards.csv": "name\nPage 1\n"})
    ids = [piece["id"] for piece in build_kit(kit, tmp_path / "out")["pieces"]]
    assert sorted(ids) == ["figures/a", "standee-sizes-2/page-1", "standee-sizes/page-1"]
