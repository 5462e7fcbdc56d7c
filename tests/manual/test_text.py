"""The examples of docs/text.md."""

import pdfplumber

from tests.manual.examples import SHEET, build, example
from tests.support import REPOSITORY

DECK = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\n'


def test_keywords():
    table = "name,text\nAsp,First strike and Shield 2. Its prey is poisoned. No \\poison here.\n"
    built = build(example("text.md", "[keywords]") + DECK, {"cards.csv": table})
    assert "First strike and Shield 2. Its prey is poisoned. No poison here." in built.text
    with pdfplumber.open(built.pdf) as document:
        chars = document.pages[0].chars
    assert "".join(c["text"] for c in chars if "BoldItalic" in c["fontname"]) == "First strike"
    assert built.shows((0, 100, 0))


def test_outlines_shadows_and_curves():
    table = "name,cost,text\nDragon Lair,7,Take two coins from each player who has no knight.\n"
    files = {"cards.csv": table, "card.svg": example("text.md", "<textPath")}
    built = build(DECK + 'template = "card.svg"\n', files)
    assert "DragonLair7Taketwocoins" in built.text.replace(" ", "")
    assert all(map(built.shows, [(255, 215, 0), (64, 32, 0), (139, 0, 0)]))


def test_fonts():
    cinzel = REPOSITORY / "data/lords-of-the-renaissance/fonts"
    japanese = REPOSITORY / "tests/typeset/fonts/variable.ttf"
    files = {
        "fonts/Cinzel-Regular.otf": (cinzel / "Cinzel-Regular.ttf").read_bytes(),
        "fonts/Cinzel-Bold.otf": (cinzel / "Cinzel-Bold.ttf").read_bytes(),
        "fonts/NotoSansJP-VariableFont_wght.ttf": japanese.read_bytes(),
        "page.md": "# Q\n\nz 日本語",
    }
    built = build(example("text.md", "[theme]") + SHEET, files)
    with pdfplumber.open(built.pdf) as pdf:
        fonts = {letter["text"]: letter["fontname"] for letter in pdf.pages[0].chars}
    assert "Cinzel" in fonts["Q"]
    assert "SourceSans3" in fonts["z"]
    assert "Bars" in fonts["日"]
