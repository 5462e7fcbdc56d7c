"""A kind that `generator/` has never heard of goes through every command."""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from generator.kinds.registry import KINDS, register
from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from tests.changes.harbour import fronts, told
from tests.kinds.coasters.kind import CoastersKind
from tests.preview.kits import news_in, pieces_in
from tests.support import build_kit, check_json, edit, page_pixels, page_texts, run_pnp, write_kit

FILES = {
    "kit.toml": 'title = "Inn"\n[facts]\nprice = 3\n'
    '[components.mats]\nkind = "coasters"\ntable = "inns.csv"\ndiameter = "8 cm"\n',
    "inns.csv": "name,motto,count\nSwan,Ale for {price},2\nCrown,Mind the step,1\n",
    "coaster.svg": Path(__file__).with_name("coaster.svg").read_text(encoding="utf-8"),
}


@pytest.fixture
def kit(tmp_path):
    register(CoastersKind())
    yield write_kit(tmp_path / "inn", FILES)
    del KINDS["coasters"]


def test_it_is_unknown_until_it_is_registered(tmp_path):
    (finding,) = check_json(write_kit(tmp_path, FILES))
    assert (finding["code"], finding["line"]) == ("bad-value", 5)


@pytest.mark.parametrize(
    ("file", "before", "after", "expected"),
    [
        ("kit.toml", "8 cm", "8 mm", ("bad-value", "kit.toml", 7)),
        ("kit.toml", "diameter", "diametre", ("unknown-key", "kit.toml", 7)),
        ("inns.csv", "count", "cuont", ("misspelt-column", "inns.csv", 1)),
        ("inns.csv", "step,1", "step,many", ("bad-count", "inns.csv", 3)),
        ("inns.csv", "Mind the step", "Mind the step " * 60, ("text-overflow", "inns.csv", 3)),
    ],
)
def test_it_is_checked(kit, file, before, after, expected):
    assert check_json(kit) == []
    edit(kit / file, before, after)
    assert [(f["code"], f["file"], f["line"]) for f in check_json(kit)] == [expected]


def test_it_is_printed_round_and_true_to_size(kit, tmp_path):
    manifest = build_kit(kit, tmp_path / "out", "--strict")
    assert fronts(manifest) == {"first-page/contents": 1, "mats/swan": 2, "mats/crown": 1}
    cover, page = page_texts(tmp_path / "out" / "kit.pdf")
    assert "3 coasters: Crown, Swan" in cover and "Coasters. Cut from the front" in cover
    assert page.count("Ale for 3") == 2
    pixels = page_pixels(tmp_path / "out" / "mats.pdf", dpi=254).astype(int)
    square_millimetres = (pixels[..., 2] - pixels[..., 0] > 100).sum() / 100
    assert square_millimetres == pytest.approx(3 * np.pi * 40**2, rel=0.02)


def test_it_is_compared_and_reprinted(kit, tmp_path):
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", "price = 3", "price = 4")
    edit(kit / "inns.csv", "step,1", "step,2")
    assert told(tmp_path / "old", kit) == ["Swan: price 3 → 4", "Crown: 1 → 2 copies"]
    assert "swap 2 coasters; add 1 coaster" in run_pnp("diff", tmp_path / "old", kit).stdout
    reprint = build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")
    assert fronts(reprint) == {"mats/swan": 2, "mats/crown": 1}


def test_it_is_previewed(kit):
    preview = LivePreview(lambda: load_kit(kit))
    preview.refresh()
    edit(kit / "inns.csv", "step", "gap")
    preview.refresh()
    state = json.loads(preview.state("", 0))
    crown = pieces_in(state)["Crown"]
    assert (crown["onTable"], crown["fronts"][0]["guides"][0]["safe"]) == ("token", 5)
    assert news_in(state) == ["Crown: motto Mind the step → Mind the gap"]


def test_it_is_exported(kit, tmp_path):
    for form, *flags in (["png", "--dpi", "254"], ["svg"], ["tts"]):
        assert run_pnp("export", form, kit, "-o", tmp_path / form, *flags).exit_code == 0
    with Image.open(tmp_path / "png" / "mats_swan_front.png") as picture:
        assert picture.size == (800, 800)
    drawing = ElementTree.parse(tmp_path / "svg" / "mats_crown_front.svg").getroot()
    assert drawing.get("width") == "80mm"
    saved = json.loads((tmp_path / "tts" / "inn_tts.json").read_bytes())["ObjectStates"]
    things = [(each["Nickname"], each["CustomImage"]["CustomTile"]["Type"]) for each in saved]
    assert things == [("Swan", 2), ("Swan", 2), ("Crown", 2)]
