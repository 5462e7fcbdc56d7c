"""Whatever a cell puts into an attribute, the outcome is a face and a sound PDF."""

import random
import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from tests.drawing.test_art import DRAWINGS
from tests.render.deck import draw, encoded, halves, svg
from tests.render.test_svg_text import FRAMES

ODD_VALUES = [
    *["", " ", "0", "-1", "1e-9", "1e8", "1e400", "nan", "50%", "0 0 0 0", "1 1 -5 -5", "none"],
    *["auto", "inherit", "url(#c)", "url(#r)", "url(", "#", "#a", "scale(0)", "scale(1e-7 1e7)"],
    *["M0 0", "M0 0Z", "M1 1a0 0 0 0 0 1 1", "rgb(1)", "hsl(1,2,3)", "icon:", "data:", "a\u0301"],
]
PICTURES = """<image href="a.png" x="1" y="1" width="9" height="9" opacity=".5"/><image x="1"
    href="a.svg" width="9" height="9" data-fit="fill"/><image href="icon:sun" width="9" height="9"
    color="red"/><text data-box="1 1 30 9" font-size="3" letter-spacing="1" line-height="1.1"
    data-min-size="6" data-paragraph-gap="1" font-weight="bold" opacity=".5">a {sun}</text>"""
BODIES = [*DRAWINGS.values(), *FRAMES.values(), PICTURES]


def damaged_deck(folder, body, chance, cards):
    drawing = svg(body)
    spots = [found.span(1) for found in re.finditer(r'(?<!xmlns)(?<!xlink)="([^"]*)"', drawing)]
    template = ""
    for card in range(cards):
        start, end = chance.choice(spots)
        variant = drawing[:start] + chance.choice(ODD_VALUES) + drawing[end:]
        template += f"{{% if name == {card} %}}{variant}{{% endif %}}"
    table = "name,text\n" + "".join(f"{card},Words\n" for card in range(cards))
    files = {"a.png": encoded(halves(size=(8, 8))), "a.svg": svg(DRAWINGS["clips"])}
    return draw(folder, template, table, files, "bleed = 2")


@pytest.mark.parametrize("seed", range(len(BODIES)))
def test_odd_attribute_values_never_crash(tmp_path, seed):
    deck = damaged_deck(tmp_path, BODIES[seed], random.Random(seed), cards=25)
    pages = PdfReader(BytesIO(deck.pdf), strict=True).pages
    assert len(pages) == 25
    assert not any(re.search(rb"\b(nan|inf)\b", page.get_contents().get_data()) for page in pages)
    assert all(finding.place.file and finding.hint for finding in deck.findings)
