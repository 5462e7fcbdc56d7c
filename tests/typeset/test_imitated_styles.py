"""Stress in a font that has one style, measured on a letter that is a bar of 0.8 by 0.7."""

import re

import numpy as np
import pytest

from tests.support import build_kit, page_pixels, run_pnp, write_kit
from tests.typeset.setting import TEST_FONTS

KIT = """cover = false
[fonts.Bars]
regular = "bars.ttf"
[components.deck]
kind = "cards"
table = "deck.csv"
template = "card.svg"
"""
CARD = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<text x="10" y="40" font-family="Bars" font-size="20" fill="#ff0000">{{ text }}\u00a0</text>
</svg>"""


@pytest.mark.parametrize(("text", "ems"), [("H", 0.8), ("**H** ", 0.83), ("*H* ", 0.8 + 0.2 * 0.7)])
def test_stress_is_imitated_alike_in_the_pdf_and_the_svg_export(tmp_path, text, ems):
    files = {"kit.toml": KIT, "card.svg": CARD, "deck.csv": f"name,text\nA,{text}\n"}
    kit = write_kit(tmp_path / "kit", {**files, "bars.ttf": (TEST_FONTS / "bars.ttf").read_bytes()})
    build_kit(kit, tmp_path / "out")
    run_pnp("export", "svg", kit, "-o", tmp_path / "svg")

    pixels = page_pixels(tmp_path / "out" / "kit.pdf", dpi=254)
    red = np.flatnonzero(((pixels[..., 0] > 200) & (pixels[..., 1] < 128)).any(axis=0))
    assert len(red) / 10 == pytest.approx(20 * ems, abs=0.2)
    svg = "".join(file.read_text("utf-8") for file in (tmp_path / "svg").rglob("*.svg"))
    (outline,) = re.findall(r'<path d="([^"]+)" id="', svg)
    across = [float(x) for x in re.findall(r"[ML]([-\d.]+)", outline)]
    assert max(across) - min(across) == pytest.approx(1000 * ems, abs=2)
