"""`pnp export svg`."""

import re
from io import BytesIO
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageFilter

from tests.export.kits import deck, every_kind, export
from tests.support import write_kit

SVG = "{http://www.w3.org/2000/svg}"
HARD = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<linearGradient id="g"><stop stop-color="#fc0"/><stop offset="1" stop-color="#08f"/>
</linearGradient><rect width="63.5" height="20" fill="url(#g)"/>
<text x="5" y="12" font-size="6">Office x\u0323\u0301 <tspan font-weight="bold">A</tspan>VA</text>
<rect y="70" width="63.5" height="18.9" fill="url(#g)"/>
<clipPath id="c"><path d="M5 25h25v25h-25zM12 32v10h10v-10z" clip-rule="evenodd"/></clipPath>
<g clip-path="url(#c)"><circle cx="17" cy="37" r="15" fill="#c00"/></g>
<image href="p.png" x="35" y="25" width="20" height="30" preserveAspectRatio="xMidYMid slice"/>
<image href="p.jpg" x="5" y="52" width="14" height="14" opacity="0.5"/>
<path d="M25 62h30" stroke="#000" stroke-width="2" stroke-dasharray="4 2"/>
<text transform="rotate(-10 30 80)" x="10" y="80" font-size="7" opacity="0.6">Tilted</text></svg>"""


def picture(kind):
    image, saved = Image.new("RGB", (600, 600), "green"), BytesIO()
    image.paste("yellow", (0, 0, 300, 200))
    image.save(saved, kind)
    return saved.getvalue()


def hard_deck(folder):
    return deck(folder, front=HARD, **{"p.png": picture("PNG"), "p.jpg": picture("JPEG")})


@pytest.fixture(scope="module")
def cairosvg():
    try:
        import cairosvg
    except OSError:
        pytest.skip("CairoSVG needs the system's libcairo, which is not installed")
    return cairosvg


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """Both kits as SVG, and beside each file the PDF's drawing of it as a PNG."""
    folder = tmp_path_factory.mktemp("svg")
    for name, kit, flags in (
        ("every", every_kind(folder), ()),
        ("hard", hard_deck(folder), ("--bleed", 3)),
    ):
        export("svg", kit, folder / name / "out", *flags)
        export("png", kit, folder / name / "out", "--dpi", 127, *flags)
    return folder


def softened(image):
    """On black, so that transparency counts, and blurred past the two ways of smoothing edges."""
    flat = Image.alpha_composite(Image.new("RGBA", image.size, "black"), image.convert("RGBA"))
    return np.array(flat.convert("RGB").filter(ImageFilter.GaussianBlur(2))).astype(int)


def difference(cairosvg, svg, png):
    with Image.open(png) as printed:
        size = {"output_width": printed.width, "output_height": printed.height}
        with Image.open(BytesIO(cairosvg.svg2png(svg, **size))) as drawn:
            return np.abs(softened(drawn) - softened(printed)).max()


@pytest.mark.parametrize(
    "name",
    [
        "hard/out/cards_ace_front",
        "every/out/cards_fief_front",
        "every/out/cards_tax_front",
        "every/out/cards_back",
        "every/out/coins_gold_front",
        "every/out/hexes_forest_front",
        "every/out/heroes_knight_back",
        "every/out/board_map_front",
        "every/out/rules_page-2",
    ],
)
def test_cairosvg_draws_what_the_pdf_shows(cairosvg, exported, name):
    svg = (exported / f"{name}.svg").read_bytes()
    assert difference(cairosvg, svg, exported / f"{name}.png") < 50


def test_that_comparison_sees_one_lost_letter(cairosvg, exported):
    svg = (exported / "every/out/cards_fief_front.svg").read_bytes()
    damaged = re.sub(rb"<use [^>]*>", b"", svg, count=1)
    assert difference(cairosvg, damaged, exported / "every/out/cards_fief_front.png") > 50


def test_no_file_needs_a_font_or_another_file(exported):
    files = list(exported.glob("*/out/*.svg"))
    assert len(files) > 12
    for file in files:
        elements = list(ElementTree.parse(file).iter())
        assert not {f"{SVG}text", f"{SVG}style"} & {element.tag for element in elements}
        ids = [element.get("id") for element in elements if element.get("id")]
        assert len(ids) == len(set(ids))
        targets = re.findall(r'(?:href="|url\()([^")]*)', file.read_text(encoding="utf-8"))
        assert all(t.startswith("data:image/") or t.removeprefix("#") in ids for t in targets)


@pytest.mark.parametrize(
    ("name", "width", "height"),
    [("every/out/cards_fief_front", 63.5, 88.9), ("hard/out/cards_ace_front", 69.5, 94.9)],
)
def test_the_size_is_stated_in_millimetres(exported, name, width, height):
    root = ElementTree.parse(exported / f"{name}.svg").getroot()
    assert (root.get("width"), root.get("height")) == (f"{width}mm", f"{height}mm")
    assert root.get("viewBox") == f"0 0 {width} {height}"


def test_a_clip_keeps_its_rule(exported):
    """CairoSVG ignores the rule, so the comparison in pixels cannot show this."""
    root = ElementTree.parse(exported / "hard/out/cards_ace_front.svg").getroot()
    rules = [clip[0].get("clip-rule") for clip in root.iter(f"{SVG}clipPath")]
    assert rules.count("evenodd") == 1


def test_the_words_stay_readable(exported):
    root = ElementTree.parse(exported / "every/out/cards_fief_front.svg").getroot()
    assert root.findtext(f"{SVG}title") == "Fief"
    assert "Gain two coins & <draw>." in root.findtext(f"{SVG}desc")
    root = ElementTree.parse(exported / "hard/out/cards_ace_front.svg").getroot()
    labels = [group.get("aria-label") for group in root.iter(f"{SVG}g") if group.get("role")]
    assert labels == ["Office x\u0323\u0301 AVA", "Tilted"]


def test_any_name_gives_well_formed_xml(tmp_path):
    table = write_kit(tmp_path, {"d.csv": 'name,text\n"<a> & ""b"" \ufffe",x\n'}) / "d.csv"
    (name,) = export("svg", table, tmp_path / "out", "--force")
    title = ElementTree.parse(tmp_path / "out" / name).findtext(f"{SVG}title")
    assert title.strip() == '<a> & "b"'
