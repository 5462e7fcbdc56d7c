"""The PDF that `pnp build` writes, in pixels."""

import numpy as np
import pytest
from pypdf import PdfReader

from tests.support import build_kit, page_pixels, page_texts, write_kit

DPI = 254
"""Ten pixels to the millimetre."""
COLOURS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 0, 255), (0, 255, 255)]
# Only the top third is coloured, so that a face upside down lands elsewhere.
FACE = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">
<rect width="{{ width }}" height="{{ height / 3 }}" fill="{{ paint }}"/></svg>"""
DECK = """
[components.deck]
kind = "cards"
table = "deck.csv"
template = "face.svg"
back = "face.svg"
"""
OTHERS = """
[components.coins]
kind = "counters"
table = "coins.csv"
shape = "round"
[components.figures]
kind = "standees"
table = "figures.csv"
[components.board]
kind = "board"
table = "map.csv"
"""


def built(folder, components, print_keys="", title="Trial", copies=1):
    cards = (f'Card {n},"rgb{colour}",{copies}' for n, colour in enumerate(COLOURS))
    files = {
        "kit.toml": f'title = "{title}"\ncover = false\n[print]\n{print_keys}\n{components}',
        "deck.csv": "\n".join(["name,paint,count", *cards]),
        "face.svg": FACE,
        "coins.csv": "name,count\nGold,12",
        "figures.csv": "name\nKing",
        "map.csv": "name,neighbours\nA,B;C\nB,A;C;D\nC,A;B;D\nD,B;C;E\nE,D;F\nF,E;G\nG,F",
    }
    manifest = build_kit(write_kit(folder / "kit", files), folder / "out")
    return folder / "out" / "kit.pdf", manifest


def patch(pixels, colour):
    """Left, top, right and bottom of what has this colour, in millimetres."""
    mask = (pixels[..., 0] == colour[0]) & (pixels[..., 1] == colour[1])
    mask &= pixels[..., 2] == colour[2]
    xs, ys = np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1))
    return np.array([xs[0], ys[0], xs[-1] + 1, ys[-1] + 1]) / 10


@pytest.mark.parametrize(
    ("backs", "keys", "flip"),
    [
        ("duplex", 'paper = "letter"', np.fliplr),
        ("duplex-short", "margins = [6, 5, 20, 12]", np.flipud),
        ("duplex", 'orientation = "landscape"\nmargins = [14, 8, 6, 25]', np.flipud),
        ("duplex-short", 'orientation = "landscape"', np.fliplr),
        ("stacked", 'size = "108 x 64"', np.fliplr),
    ],
)
def test_held_to_the_light_each_back_covers_its_front(tmp_path, backs, keys, flip):
    own, general = (keys, "") if keys.startswith("size") else ("", keys)
    pdf, manifest = built(tmp_path, DECK + own, f'backs = "{backs}"\n{general}')
    front, back = page_pixels(pdf, 1, DPI), flip(page_pixels(pdf, 2, DPI))
    for colour, piece in zip(COLOURS, manifest["pieces"], strict=True):
        left, top, right, bottom = patch(front, colour)
        # One pixel for each of the two edges that are compared.
        assert patch(back, colour) == pytest.approx((left, top, right, bottom), abs=0.21)
        width, height = piece["size"]
        sides = sorted((right - left, bottom - top))
        assert sides == pytest.approx(sorted((width, height / 3)), abs=0.21)


def test_the_offset_moves_the_printed_back(tmp_path):
    pdf, _ = built(tmp_path, DECK, "offset_x = 1.5\noffset_y = -2")
    left, top, right, bottom = patch(page_pixels(pdf, 1, DPI), COLOURS[0])
    expected = (210 - right + 1.5, top - 2, 210 - left + 1.5, bottom - 2)
    assert patch(page_pixels(pdf, 2, DPI), COLOURS[0]) == pytest.approx(expected, abs=0.21)


@pytest.fixture(scope="module")
def whole_kit(tmp_path_factory):
    keys = 'paper = "letter"\noffset_x = -3\noffset_y = 2.5'
    return built(tmp_path_factory.mktemp("whole"), DECK + OTHERS, keys, copies=2)


def pages_of(manifest, kind):
    pieces = (piece for piece in manifest["pieces"] if piece["kind"] == kind)
    return sorted({placement["page"] for piece in pieces for placement in piece["placements"]})


def test_no_ink_lies_in_the_outer_five_millimetres(whole_kit):
    pdf, _ = whole_kit
    for number in range(1, len(PdfReader(pdf).pages) + 1):
        pixels = page_pixels(pdf, number, DPI / 2)
        pixels[24:-24, 24:-24] = 255
        assert pixels.min() == 255, number


def test_the_reverse_of_tiles_and_standees_is_white(whole_kit):
    pdf, manifest = whole_kit
    numbers = pages_of(manifest, "standee") + pages_of(manifest, "board")
    assert len(numbers) > 2
    assert all(number % 2 for number in numbers)
    assert all(page_pixels(pdf, number + 1, 50).min() == 255 for number in numbers[:-1])


def test_a_page_explains_the_marks_that_it_uses(whole_kit):
    pdf, manifest = whole_kit
    texts = page_texts(pdf)
    (standees,), (first_tile, *_) = pages_of(manifest, "standee"), pages_of(manifest, "board")
    assert "cut from mark to mark two-sided, long edge 50 mm" in texts[0]
    assert "cut" not in texts[1]
    assert "cut fold glue 50 mm" in texts[standees - 1]
    assert "Tile A1" in texts[first_tile - 1]
    assert "This is A1. Glue" in texts[first_tile - 1]
    assert "tiles go together" in texts[first_tile - 3]


def test_the_scale_bar_measures_fifty_millimetres(tmp_path):
    pdf, _ = built(tmp_path, DECK)
    foot = page_pixels(pdf, 1, DPI)[-100:, :, 0] < 200
    steps = np.diff(foot.astype(int), axis=1)
    longest = (np.flatnonzero(steps == -1) - np.flatnonzero(steps == 1)).max()
    assert longest / 10 == pytest.approx(50, abs=0.25)


def test_a_long_footer_loses_its_middle(tmp_path):
    pdf, _ = built(tmp_path, DECK, title="The Very " + "Long " * 60 + "Game")
    text = page_texts(pdf)[0]
    assert "The Very Long" in text
    assert "…" in text
    assert "Deck · page 1" in text


@pytest.mark.parametrize("word", ["Interminable", "Unending", "Everlastingly"])
def test_a_long_footer_keeps_whole_words(tmp_path, word):
    pdf, _ = built(tmp_path, DECK, title=f"{word} " * 30)
    assert f"{word} … {word} " in page_texts(pdf)[0]


def test_a_narrow_page_keeps_its_footer_off_the_edge(tmp_path):
    pdf, _ = built(tmp_path, DECK, 'paper = "85 x 120"')
    pixels = page_pixels(pdf, 1, DPI)
    pixels[50:-50, 50:-50] = 255
    assert pixels.min() == 255
    assert "page 1" in page_texts(pdf)[0]


def test_the_marks_of_equal_pages_are_stored_once(tmp_path):
    def forms(copies):
        pdf, _ = built(tmp_path / str(copies), DECK, copies=copies)
        return pdf.read_bytes().count(b"/Subtype/Form")

    assert forms(9) == forms(27) > 0
