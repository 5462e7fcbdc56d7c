"""`pnp export png`."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from generator.export import png
from tests.export.kits import (
    BLUE,
    CARDS,
    FRONT,
    RED,
    codes,
    deck,
    every_kind,
    export,
    extent_of,
    pixels,
)
from tests.support import build_kit, page_pixels, run_pnp, write_kit


@pytest.fixture(scope="module")
def every(tmp_path_factory):
    folder = tmp_path_factory.mktemp("every")
    export("png", every_kind(folder), folder / "out", "--dpi", 127)  # Five pixels to the mm.
    return folder / "out"


@pytest.mark.parametrize(
    ("name", "millimetres"),
    [
        ("cards_fief_front", (63.5, 88.9)),
        ("cards_back", (63.5, 88.9)),
        ("coins_gold_front", (20, 20)),
        ("coins_gold_back", (20, 20)),
        ("hexes_forest_front", (23.09, 20)),
        ("heroes_knight_front", (24, 40)),
        ("heroes_knight_back", (24, 40)),
        ("board_map_front", (280, 180)),
        ("rules_page-1", (210, 297)),
        ("rules_page-2", (210, 297)),
    ],
)
def test_each_face_is_true_to_size_and_states_its_dpi(every, name, millimetres):
    with Image.open(every / f"{name}.png") as image:
        assert image.size == pytest.approx([5 * side for side in millimetres], abs=0.51)
        assert image.info["dpi"] == pytest.approx((127, 127), abs=0.02)
        assert image.convert("L").getextrema()[0] < 150


@pytest.mark.parametrize(("name", "share"), [("coins_gold", np.pi / 4), ("hexes_forest", 0.75)])
def test_a_shaped_piece_is_transparent_outside_and_solid_inside(every, name, share):
    alpha = pixels(every / f"{name}_front.png")[..., 3]
    assert alpha[0, 0] == alpha[-1, -1] == 0
    assert (alpha[25:75, 25:75] == 255).all()
    assert alpha.mean() / 255 == pytest.approx(share, abs=0.01)


def test_a_card_shows_what_the_built_pdf_shows(tmp_path):
    table = write_kit(tmp_path, {"d.csv": "name,text\nFief,Gain **two** coins.\n"}) / "d.csv"
    manifest = build_kit(table, tmp_path / "built")
    (placed,) = next(p for p in manifest["pieces"] if p["kind"] == "card")["placements"]
    page = Image.fromarray(page_pixels(tmp_path / "built/kit.pdf", placed["page"], dpi=508))
    x, y, width, height = (20 * length for length in placed["box"])
    printed = page.resize((127, 178), Image.Resampling.BOX, (x, y, x + width, y + height))
    (name,) = export("png", table, tmp_path / "out", "--dpi", 508)
    with Image.open(tmp_path / "out" / name) as image:
        exported = image.resize((127, 178), Image.Resampling.BOX)
    difference = np.abs(np.array(printed).astype(int) - np.array(exported))
    assert difference[1:-1, 1:-1].max() < 40


def test_without_bleed_the_card_is_trimmed_even_if_the_kit_has_some(tmp_path):
    export("png", deck(tmp_path, keys="bleed = 3"), tmp_path / "out")
    image = pixels(tmp_path / "out/cards_ace_front.png")
    assert image.shape == (1050, 750, 3)
    assert extent_of(BLUE, image) == pytest.approx((118, 118, 118, 118), abs=1)


GRADIENT = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<linearGradient id="g"><stop stop-color="#f00"/><stop offset="1" stop-color="#e00"/>
</linearGradient><rect x="{{ -bleed }}" y="{{ -bleed }}" width="{{ width + 2 * bleed }}"
height="{{ height + 2 * bleed }}" fill="url(#g)"/>
<rect x="10" y="10" width="10" height="10" fill="#0000ff"/></svg>"""


@pytest.mark.parametrize("front", [FRONT, GRADIENT], ids=["plain", "gradient"])
@pytest.mark.parametrize("declared", [0, 3])
def test_the_bleed_holds_art_whatever_the_kit_declares(tmp_path, front, declared):
    kit = deck(tmp_path, keys=f"bleed = {declared}", front=front)
    export("png", kit, tmp_path / "out", "--bleed", 5, "--dpi", 254)
    image = pixels(tmp_path / "out/cards_ace_front.png")
    assert image.shape == (989, 735, 3)
    assert extent_of(BLUE, image) == pytest.approx((150, 150, 100, 100), abs=1)
    assert image[..., 1].max() < 40


def test_added_bleed_does_not_crop_a_picture_anew(tmp_path):
    picture, saved = Image.new("RGB", (635, 889), RED), BytesIO()
    picture.paste(BLUE, (100, 100, 200, 200))
    picture.save(saved, "PNG")
    files = {"kit.toml": f'{CARDS}back = "b.png"', "cards.csv": "name\nAce\n"}
    kit = write_kit(tmp_path / "game", files | {"b.png": saved.getvalue()})
    export("png", kit, tmp_path / "out", "--bleed", 3, "--dpi", 254)
    image = pixels(tmp_path / "out/cards_ace_back.png")
    assert extent_of(BLUE, image) == pytest.approx((130, 130, 100, 100), abs=1)
    assert image[..., 1].max() < 40


@pytest.mark.parametrize(
    ("preset", "size", "expected", "margins"),
    [
        ("game-crafter", "poker", (825, 1125), (37.5, 37.5)),
        ("game-crafter", "bridge", (750, 1125), (37.2, 37.5)),
        ("game-crafter", "tarot", (900, 1500), (37.2, 37.2)),
        ("makeplayingcards", "poker", (822, 1122), (36, 36)),
        ("makeplayingcards", "standard", (822, 1122), (39, 41.3)),
    ],
)
def test_a_preset_has_the_shops_pixels_and_the_card_at_true_size(
    tmp_path, preset, size, expected, margins
):
    kit = deck(tmp_path, keys=f'size = "{size}"')
    result = run_pnp("export", "png", kit, "-o", tmp_path / "out", "--preset", preset)
    assert codes(result) == (["preset-size-near"] if size == "standard" else [])
    with Image.open(tmp_path / "out/cards_ace_front.png") as image:
        assert (image.size, image.mode) == (expected, "RGB")
        assert image.info["dpi"] == pytest.approx((300, 300), abs=0.02)
    image = pixels(tmp_path / "out/cards_ace_front.png")
    left, top = (margin + 118.1 for margin in margins)
    assert extent_of(BLUE, image) == pytest.approx((left, top, 118.1, 118.1), abs=1.1)
    assert image[..., 1].max() == 0


def test_a_landscape_card_is_stood_up_with_its_top_behind_its_top(tmp_path):
    out = tmp_path / "out"
    export("png", deck(tmp_path, keys="landscape = true"), out, "--preset", "game-crafter")
    front, back = (pixels(out / f"cards_ace_{side}.png") for side in ("front", "back"))
    # Turned over its long edge, a card has at the left what was at the right.
    assert extent_of(BLUE, front)[:2] == pytest.approx((551, 156), abs=1.5)
    assert extent_of(BLUE, back)[:2] == pytest.approx((156, 851), abs=1.5)


@pytest.mark.parametrize("flags", [[], ["--force"]])
def test_a_size_that_the_preset_does_not_take_is_never_stretched(tmp_path, flags):
    kit, out = deck(tmp_path, keys='size = "mini-european"'), tmp_path / "out"
    result = run_pnp("export", "png", kit, "-o", out, "--preset", "game-crafter", *flags)
    assert (result.exit_code, codes(result), out.exists()) == (1, ["preset-size"], False)
    assert "kit.toml:6" in result.stderr
    assert "44 × 67 mm" in result.stderr


def test_a_preset_lists_the_copies_and_says_what_it_leaves_out(tmp_path):
    files = {
        "kit.toml": f'{CARDS}[components.rules]\nkind = "sheet"\nfile = "r.md"',
        "cards.csv": "name,count\nAce,3\n",
        "r.md": "# Rules\n\nPlay.",
    }
    command = ("export", "png", write_kit(tmp_path, files), "-o", tmp_path / "out")
    result = run_pnp(*command, "--preset", "makeplayingcards")
    assert codes(result) == ["preset-no-back", "preset-cards-only"]
    listed = (tmp_path / "out/copies.csv").read_text(encoding="utf-8-sig").splitlines()
    assert listed == ["front,back,copies", "cards_ace_front.png,,3"]
    result = run_pnp(*command, "--preset", "makeplayingcards", "--only", "rules")
    assert (result.exit_code, codes(result)) == (1, ["preset-needs-cards"])


def test_too_many_pixels_are_refused_with_a_dpi_that_fits(tmp_path):
    sheet = write_kit(tmp_path, {"r.md": "# Rules\n\nPlay."}) / "r.md"
    result = run_pnp("export", "png", sheet, "-o", tmp_path / "out", "--dpi", 2400, "--force")
    assert (result.exit_code, codes(result)) == (1, ["image-too-large"])
    assert "--dpi 1245 or less" in result.stderr  # A4 has 96.67 square inches.


def test_too_many_pixels_in_all_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(png, "MAX_EXPORT_PIXELS", 2 * 750 * 1050 - 1)
    result = run_pnp("export", "png", deck(tmp_path), "-o", tmp_path / "out")
    assert (result.exit_code, codes(result)) == (1, ["export-too-large"])
