"""Low ink, measured on the pages of the real PDF."""

import random
from io import BytesIO
from itertools import combinations

import numpy as np
import pdfplumber
import pypdfium2
import pytest
from PIL import Image, ImageStat

from tests.support import REPOSITORY, build_kit, page_pixels, page_texts, write_kit

DPI = 100
CARD = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 60 60">
<defs><linearGradient id="g"><stop stop-color="#000"/><stop offset="1" stop-color="#006"/>
</linearGradient></defs>{}</svg>"""


def ink(pdf, dpi, numbers=(1,)):
    """The sum of all that these pages lack of white."""
    with pypdfium2.PdfDocument(pdf) as document:
        pages = (document[number - 1].render(scale=dpi / 72).to_pil() for number in numbers)
        return sum(3 * 255 - sum(ImageStat.Stat(page.convert("RGB")).mean) for page in pages)


def both_builds(kit, folder):
    build_kit(kit, folder / "full")
    return (
        folder / "full/kit.pdf",
        folder / "low/kit.pdf",
        build_kit(kit, folder / "low", "--low-ink"),
    )


def cut_out(pdf, placement, inset=0):
    x, y, width, height = (round(length * DPI / 25.4) for length in placement["box"])
    page = page_pixels(pdf, placement["page"], DPI)
    return page[y + inset : y + height - inset, x + inset : x + width - inset].astype(float)


@pytest.fixture(scope="module")
def example(tmp_path_factory):
    return both_builds(REPOSITORY / "data/anno-domini-1227", tmp_path_factory.mktemp("example"))


@pytest.mark.parametrize("dpi", [50, 100])
def test_the_example_kits_pieces_take_at_most_a_third_of_the_ink(example, dpi):
    """Coarse pixels are the harder case: the finest line covers a whole one."""
    full, low, manifest = example
    pieces = (piece for piece in manifest["pieces"] if piece["kind"] != "sheet")
    pages = {placement["page"] for piece in pieces for placement in piece["placements"]}
    assert ink(low, dpi, pages) <= ink(full, dpi, pages) / 3


def test_a_plain_deck_takes_at_most_a_third_of_the_ink(tmp_path):
    words = ["draw", "two", "cards", "and", "move", "each", "knight", "until", "the", "round"]
    pick = random.Random(5)
    rows = [
        f"Card {n},{n},{pick.choice(['Event', 'Unit'])},{' '.join(pick.choices(words, k=40))}\n"
        for n in range(9)
    ]
    write_kit(tmp_path, {"deck.csv": "name,cost,type,text\n" + "".join(rows)})
    full, low, _ = both_builds(tmp_path / "deck.csv", tmp_path)
    assert ink(low, 300) <= ink(full, 300) / 3
    assert page_texts(low) == page_texts(full)


def test_text_on_the_pieces_is_dark_enough_to_read(example):
    colours = set()
    for name in ("standees", "markers", "troops", "cards"):
        with pdfplumber.open(example[1].with_stem(name), pages=[1]) as pdf:
            colours |= {tuple(char["non_stroking_color"]) for char in pdf.pages[0].chars}
    # No lighter than #767676, which has a contrast of 4.5 to 1 on white.
    assert max(np.dot(colour, (0.2126, 0.7152, 0.0722)) for colour in colours) <= 0x76 / 255


def test_rule_text_is_as_black_as_usual(example):
    colours = []
    for pdf in example[:2]:
        with pdfplumber.open(pdf.with_stem("rules"), pages=[1]) as document:
            colours.append([max(char["non_stroking_color"]) for char in document.pages[0].chars])
    full, low = np.array(colours)
    assert (full < 0.15).sum() > 1000
    assert (low <= full).all()


@pytest.mark.parametrize(
    "effect",
    [
        'stroke="black" stroke-width="1" paint-order="stroke"',
        'style="text-shadow:1px 1px 0 black"',
        'style="filter:drop-shadow(1px 1px .3px black)"',
        'style="fill:url(#g)"',
    ],
)
def test_a_text_with_an_effect_is_plain_and_black(tmp_path, effect):
    text = '<text x="27" y="33" font-size="8" fill="{}" {}>W</text>'
    plain = printed_middle(tmp_path / "plain", text.format("black", ""))
    low = printed_middle(tmp_path / "effect", text.format("white", effect))
    assert np.abs(low - plain).max() < 40 and low.min() < 50


def test_the_sides_differ_in_greyscale(example):
    _, low, manifest = example
    at = {piece["id"]: piece["placements"][0] for piece in manifest["pieces"]}
    sides = ("pope", "emperor", "neutral")
    emblems = [cut_out(low, at[f"troops/{side}-5"], 7)[:22].mean(axis=2) < 215 for side in sides]
    for index, emblem in enumerate(emblems):
        other = emblems[index - 1]
        assert emblem.sum() > 100
        assert (emblem ^ other).sum() > 0.3 * (emblem | other).sum()


def png(colour):
    """A square of `colour` in the middle of a clear one."""
    image, output = Image.new("RGBA", (40, 40)), BytesIO()
    image.paste(colour, (10, 10, 30, 30))
    image.save(output, "PNG")
    return output.getvalue()


@pytest.mark.parametrize(
    "ground",
    [
        '<rect width="60" height="60" fill="#102030"/>',
        '<rect width="60" height="60" fill="url(#g)"/>',
        '<circle cx="30" cy="30" r="6.4" fill="#102030"/>',
        '<image href="black.png" x="-30" y="-30" width="120" height="120"/>',
    ],
)
@pytest.mark.parametrize(
    "white",
    [
        '<text x="27" y="33" font-size="8" font-weight="bold" fill="white">W</text>',
        '<image href="icon:crown" color="white" x="26" y="26" width="8" height="8"/>',
        '<path d="M26 30H34" stroke="white"/>',
    ],
)
def test_what_was_white_on_dark_still_shows(tmp_path, ground, white):
    middle = printed_middle(tmp_path, ground + white)
    assert middle.max() > 185
    assert middle.max() - middle.min() > 40


def test_a_white_picture_on_a_clear_ground_still_shows(tmp_path):
    emblem = '<image href="white.png" x="26" y="26" width="8" height="8"/>'
    middle = printed_middle(tmp_path, f'<rect width="60" height="60"/>{emblem}')
    assert middle.max() - middle.min() > 40


def printed_middle(folder, body):
    """The grey levels of the middle 8 mm of a face that is drawn as `body`."""
    files = {
        "kit.toml": 'cover = false\n[components.a]\nkind = "counters"\ntable = "a.csv"\n'
        'size = 60\ntemplate = "a.svg"',
        "a.csv": "name\nA\n",
        "a.svg": CARD.format(body),
        "black.png": png("black"),
        "white.png": png("white"),
    }
    (piece,) = build_kit(write_kit(folder, files), folder / "out", "--low-ink")["pieces"]
    inset = round(26 * DPI / 25.4)
    return cut_out(folder / "out/kit.pdf", piece["placements"][0], inset).mean(axis=2)


SIDES = ("black", "grey", "white", "yellow", "orange", "red", "dark red", "cyan", "blue", "navy")
OWN_ART = '<rect width="60" height="60"/><circle cx="30" cy="30" r="20" fill="{{ colour }}"/>'


@pytest.mark.parametrize(
    "keys",
    [
        'kind = "counters"',
        'kind = "counters"\nshape = "round"\nground = "solid"',
        'kind = "standees"\nheight = 40',
        'kind = "cards"\nsize = "mini-american"',
        'kind = "counters"\nsize = 40\ntemplate = "a.svg"',
    ],
)
def test_pieces_that_differ_only_in_colour_still_differ(tmp_path, keys):
    files = {
        "kit.toml": f'cover = false\n[components.a]\ntable = "a.csv"\n{keys}',
        "a.csv": "name,type,colour\n" + "".join(f"Rat,Unit,{colour}\n" for colour in SIDES),
        "a.svg": CARD.format(OWN_ART),
    }
    pieces = build_kit(write_kit(tmp_path, files), tmp_path / "out", "--low-ink")["pieces"]
    inks = []
    for piece in (piece for piece in pieces if piece["kind"] != "sheet"):
        placed = piece["placements"][0]
        x, y, width, height = (round(10 * length) for length in placed["box"])
        page = page_pixels(tmp_path / "out/kit.pdf", placed["page"], 254)
        face = page[y + 3 : y + height - 3, x + 3 : x + width - 3].reshape(-1, 3)
        inks.append(np.sort(face.astype(int), axis=0))
    assert len(inks) == len(SIDES)
    for (a, one), (b, other) in combinations(zip(SIDES, inks, strict=True), 2):
        square_millimetres = (np.abs(one - other).max(axis=1) >= 24).sum() / 100
        assert square_millimetres >= 8, (a, b)
