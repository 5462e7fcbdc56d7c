"""EPS files, as Ghostscript draws them."""

import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from tests.export.kits import codes, contents, deck, export, needs_cairo, pixels
from tests.render.deck import encoded, svg, unlike
from tests.support import run_pnp, write_kit

needs_ghostscript = pytest.mark.skipif(not shutil.which("gs"), reason="it is not installed")
SIZE = "size = [60, 80]"
GROUND = '<rect width="60" height="40" fill="#ff8000"/>'
SQUARE = 'x="10" y="30" width="20" height="20"'


def drawn(eps):
    """At 5 pixels to the millimetre."""
    options = ["-q", "-dSAFER", "-dEPSCrop", "-sDEVICE=png16m", "-r127", "-dGraphicsAlphaBits=4"]
    subprocess.run(["gs", *options, "-o", eps.with_suffix(".gs.png"), eps], check=True)
    return pixels(eps.with_suffix(".gs.png"))


@needs_cairo
def test_true_size_only_outlines_and_the_same_bytes(tmp_path):
    kit = deck(tmp_path, keys=SIZE, front=svg(GROUND + '<text x="5" y="60">{{ name }}</text>'))
    assert list(export("eps", kit, tmp_path / "a", "--bleed", "3")) == [
        "cards_ace_front.eps",
        "cards_ace_back.eps",
    ]
    eps = (tmp_path / "a/cards_ace_front.eps").read_text("ascii")
    assert eps.startswith("%!PS-Adobe-3.0 EPSF-3.0")
    left, low, right, high = map(float, re.search("%%HiResBoundingBox:(.*)", eps)[1].split())
    assert (right - left, high - low) == pytest.approx((187.087, 243.78), abs=0.001)  # 66 × 86 mm
    assert not re.search("BeginResource: font|ImageType|CreationDate", eps)
    export("eps", kit, tmp_path / "b", "--bleed", "3")
    assert contents(tmp_path / "a") == contents(tmp_path / "b")


@needs_cairo
@needs_ghostscript
@pytest.mark.parametrize(
    ("art", "on_orange", "on_paper"),
    [
        (
            f'<rect {SQUARE} fill="cyan" style="mix-blend-mode:multiply"/>',
            (0, 128, 0),
            (0, 255, 255),
        ),
        (
            f'<rect {SQUARE} fill="blue" style="mix-blend-mode:screen"/>',
            (255, 128, 255),
            (0, 0, 255),
        ),
        (f'<rect {SQUARE} fill="blue" fill-opacity=".5"/>', (128, 64, 128), (128, 128, 255)),
        (f'<image {SQUARE} href="half.png"/>', (128, 64, 128), (128, 128, 255)),
        (f'<image {SQUARE} href="blue.jpg" opacity=".5"/>', (128, 64, 128), (128, 128, 255)),
        (f'<image {SQUARE} href="blue.jpg"/>', (0, 0, 255), (0, 0, 255)),
    ],
)
def test_what_is_see_through_has_pixels_only_where_it_lies(tmp_path, art, on_orange, on_paper):
    files = {
        "half.png": encoded(Image.new("RGBA", (200, 200), (0, 0, 255, 128))),
        "blue.jpg": encoded(Image.new("RGB", (200, 200), "blue"), "JPEG"),
    }
    export("eps", deck(tmp_path, keys=SIZE, front=svg(GROUND + art), **files), tmp_path / "out")
    image = drawn(eps := tmp_path / "out/cards_ace_front.eps")
    assert image.shape == (400, 300, 3)
    assert image[175, 100].tolist() == pytest.approx(on_orange, abs=3)
    assert image[225, 100].tolist() == pytest.approx(on_paper, abs=3)
    assert image[175, 200].tolist() == [255, 128, 0]
    assert max(map(int, re.findall(rb"/Width (\d+)", eps.read_bytes()))) < 520  # 22 mm at 600 dpi


@needs_cairo
@needs_ghostscript
def test_it_looks_as_the_png_does(tmp_path):
    body = f"""{GROUND}<clipPath id="c">
        <path clip-rule="evenodd" d="M5 45h30v30h-30zM15 55h9v9h-9z"/>
        </clipPath><rect width="60" height="80" fill="blue" clip-path="url(#c)"/>
        <path d="M40 70l5-20l5 20" fill="none" stroke="#000" stroke-width="3" stroke-opacity=".5"/>
        <text x="5" y="20" font-size="14" opacity=".6">{{{{ name }}}}</text>"""
    kit = deck(tmp_path, keys=SIZE, front=svg(body))
    export("eps", kit, tmp_path / "out", "--bleed", "2")
    export("png", kit, tmp_path / "out", "--bleed", "2", "--dpi", "127")
    images = (
        drawn(tmp_path / "out/cards_ace_front.eps"),
        pixels(tmp_path / "out/cards_ace_front.png"),
    )
    assert unlike(*(image.astype(np.uint8) for image in images)) < 20


def test_without_cairo_it_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cairosvg.surface", None)
    kit = write_kit(tmp_path, {"cards.csv": "name\nOwl\n"}) / "cards.csv"
    result = run_pnp("export", "eps", kit, "-o", tmp_path / "out")
    assert (result.exit_code, codes(result)) == (1, ["missing-cairo"])
    assert "brew install cairo" in " ".join(result.stderr.split())
    assert not (tmp_path / "out").exists()
