"""`sheet.svg#id`."""

import gzip

import numpy as np
import pytest

from tests.drawing.picture_kit import USES, picture_kit
from tests.render.deck import BLUE, GREEN, RED, WHITE, draw, encoded, halves, svg
from tests.support import build_kit, check_json, page_pixels

INKSCAPE = 'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"'
SHEET = svg(
    """<style>.layer > .dark { fill: blue }</style>
    <defs>
      <linearGradient id="stops"><stop offset=".5" stop-color="red"/>
        <stop offset=".5" stop-color="blue"/></linearGradient>
      <linearGradient id="both" xlink:href="#stops" gradientUnits="userSpaceOnUse" x1="10" x2="30"/>
      <pattern id="plain" width="1" height="1"><rect width="30" height="30" fill="red"/></pattern>
      <path id="bar" d="M0 0h2v1h-2z"/>
    </defs>
    <symbol id="corner" viewBox="10 10 4 4"><rect x="10" y="10" width="2" height="2"/></symbol>
    <symbol id="loose"><circle cx="-70" cy="3" r="5" fill="red"/></symbol>
    <rect width="210" height="297" fill="black"/>
    <g class="layer" transform="translate(50 60) scale(2)" fill="lime" style="display:none">
      <rect id="shaded" x="10" y="5" width="20" height="20" fill="url(#both)"/>
      <g id="g12" inkscape:label="Green Bar" transform="rotate(90)"><use href="#bar"/></g>
      <rect id="far" class="dark" x="900" y="-700" width="3" height="3"/>
      <rect id="ring" width="6" height="6" fill="none" stroke="red" stroke-width="2"/>
      <image id="photo" href="p.png" x="-40" width="20" height="10"/>
      <text id="word" font-size="9">HH</text>
      <rect id="distant" x="700" width="30" height="30" fill="url(#plain)"/>
      <g id="empty"/>
    </g>
    <view id="page" viewBox="0 0 10 10"/>""",
    f'{INKSCAPE} width="210mm" height="297mm" viewBox="0 0 210 297"',
)
FILES = {"art/sheet.svg": SHEET, "art/p.png": encoded(halves())}


def part(folder, name):
    image = f'<image href="sheet.svg#{name}" color="lime" x="10" y="10" width="40" height="40"/>'
    return draw(folder, svg(image), files=FILES)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("shaded", [(10.5, 10.5, RED), (29, 30, RED), (31, 30, BLUE), (49.5, 49.5, BLUE)]),
        ("green bar", [(20.5, 10.5, GREEN), (39.5, 49.5, GREEN), (19.5, 30, WHITE)]),
        ("far", [(10.5, 10.5, BLUE), (49.5, 49.5, BLUE)]),
        ("ring", [(10.5, 10.5, RED), (19.5, 30, RED), (20.5, 30, WHITE)]),
        ("photo", [(10.5, 20.5, RED), (49.5, 39.5, BLUE), (30, 19.5, WHITE)]),
        ("corner", [(10.5, 10.5, GREEN), (29.5, 29.5, GREEN), (31, 31, WHITE)]),
        ("loose", [(10.5, 30, RED), (30, 49.5, RED), (12, 12, WHITE)]),
        ("distant", [(10.7, 10.7, RED), (49.3, 49.3, RED)]),
        ("page", [(10.5, 10.5, (0, 0, 0))]),
    ],
)
def test_a_part_is_fitted_by_its_own_bounds_with_the_looks_that_it_inherits(
    tmp_path, name, expected
):
    deck = part(tmp_path, name)
    assert deck.findings == []
    deck.shows(*expected, (9.5, 30, WHITE), (50.5, 30, WHITE), (30, 9.5, WHITE), (30, 50.5, WHITE))


def test_a_text_fills_its_box(tmp_path):
    deck = part(tmp_path, "word")
    columns = np.nonzero((deck.pixels() == GREEN).all(axis=2))[1] / 5
    assert deck.findings == [] and (columns.min(), columns.max()) == pytest.approx(
        (10, 50), abs=0.5
    )


@pytest.mark.parametrize(
    ("name", "words"),
    [("shadde", 'Did you mean "shaded"?'), ("zzz", '"corner"'), ("empty", "fill or a stroke")],
)
def test_a_wrong_id_is_an_error_at_its_cell(tmp_path, name, words):
    (finding,) = check_json(picture_kit(tmp_path, "card", f"sheet.svg#{name}", FILES))
    assert (finding["code"], finding["file"], finding["line"]) == ("unknown-part", "t.csv", 2)
    assert words in finding["hint"]


@pytest.mark.parametrize("use", USES)
def test_a_part_can_be_named_wherever_a_picture_can(tmp_path, use):
    sheet = svg(
        '<rect width="9" height="9" fill="red"/><path id="a" d="M0 0h800v400H0z" fill="lime"/>'
        '<rect width="800" height="400" fill="red"/>'
    )
    build_kit(picture_kit(tmp_path, use, "s.svg#a", {"art/s.svg": sheet}), tmp_path / "out")
    pixels = page_pixels(tmp_path / "out/part.pdf", 2 if "back" in use else 1)
    assert (pixels == GREEN).all(axis=2).any() and not (pixels == RED).all(axis=2).any()


def test_a_part_that_shows_itself_is_an_error(tmp_path):
    sheet = svg('<g id="a"><image href="s.svg#a" width="9" height="9"/></g>')
    findings = check_json(picture_kit(tmp_path, "card", "s.svg#a", {"s.svg": sheet}))
    assert {finding["code"] for finding in findings} == {"svg-limit"}


@pytest.mark.parametrize("use", ["card", "back key", "board"])
@pytest.mark.parametrize("name", ["s.svgz", "s.svgz#a"])
def test_a_packed_drawing_is_read(tmp_path, use, name):
    sheet = svg('<path id="a" d="M0 0h800v400H0z" fill="lime"/>', 'viewBox="0 0 800 400"')
    files = {"s.svgz": gzip.compress(sheet.encode())}
    build_kit(picture_kit(tmp_path, use, name, files), tmp_path / "out")
    assert (page_pixels(tmp_path / "out/part.pdf", 1 + ("back" in use)) == GREEN).all(axis=2).any()


@pytest.mark.parametrize(("spaces", "code"), [(0, "bad-picture"), (50_000_001, "file-too-large")])
def test_a_packed_file_that_is_no_drawing_or_is_huge_is_an_error(tmp_path, spaces, code):
    files = {"s.svgz": gzip.compress(b"words" + b" " * spaces, 1)}
    assert [f["code"] for f in check_json(picture_kit(tmp_path, "card", "s.svgz", files))] == [code]
