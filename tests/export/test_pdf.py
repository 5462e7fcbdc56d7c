import os
import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from generator.export.pdf import pdf_bytes
from generator.geometry import Box, Size
from generator.model.page import Page, Placement
from tests.render.deck import BLUE, RED, WHITE, Deck, draw, encoded, halves, svg
from tests.support import REPOSITORY, page_texts

CARD = svg(
    """<style>.a{fill:red}</style><rect class="a" width="60" height="40"/>
    <rect y="40" width="60" height="40" fill="blue"/><text x="5" y="9">{{ name }}</text>
    <image href="a.png" x="25" y="20" width="9" height="9"/><text x="5" y="70">Foot</text>"""
)


@pytest.fixture
def deck(tmp_path):
    return draw(tmp_path, CARD, "name\nA\nB\nC\n", {"a.png": encoded(halves())})


def placed(*placements):
    return Deck([], [], pdf_bytes([Page(Size(100, 100), placements)], ""), 0)


def test_shared_art_and_pictures_are_stored_once_and_all_fonts_are_embedded(deck):
    assert deck.pdf.count(b"/Subtype/Form") == deck.pdf.count(b"/Subtype/Image") == 1
    assert b"Helvetica" not in deck.pdf
    for font in PdfReader(BytesIO(deck.pdf), strict=True).pages[0]["/Resources"]["/Font"].values():
        assert "/FontFile2" in font["/DescendantFonts"][0]["/FontDescriptor"]


def test_title_bookmarks_and_no_print_scaling():
    marks = [("Cover", 1), ("Karty ł", 2), ("Counters", 2)]
    pages = [Page(Size(210, 297)), Page(Size(279.4, 215.9))]
    reader = PdfReader(BytesIO(pdf_bytes(pages, "Żubr (1)", marks)))
    assert (reader.metadata.title, reader.metadata.creator) == ("Żubr (1)", "pnp-kit")
    assert [(m.title, reader.get_destination_page_number(m) + 1) for m in reader.outline] == marks
    assert reader.root_object["/ViewerPreferences"]["/PrintScaling"] == "/None"
    assert list(reader.pages[1].mediabox) == pytest.approx([0, 0, 792, 612], abs=0.01)


def test_a_turned_face_and_shaped_clips(deck):
    face = deck.faces[0]
    placed(Placement(face, Box(10, 10, 80, 60), turn=90)).shows((20, 40, BLUE), (75, 65, RED))
    box = Box(10, 10, 60, 80)
    placed(Placement(face, box, shape="round")).shows((13, 85, WHITE), (40, 88, BLUE))
    placed(Placement(face, box, shape="hex")).shows((11, 51, BLUE), (22, 88, WHITE), (27, 89, BLUE))
    turned = Placement(face, Box(10, 10, 80, 60), shape="hex", turn=90)
    placed(turned).shows((49, 11, BLUE), (12, 22, WHITE), (11, 27, BLUE))


def test_a_tile_holds_only_its_own_text(deck):
    tile = placed(Placement(deck.faces[0], Box(0, 0, 60, 30), window=Box(0, 50, 60, 30)))
    tile.shows((40, 1, BLUE), (40, 31, WHITE))
    assert page_texts(tile.pdf) == ["Foot"]


def test_the_same_bytes_under_any_hash_seed_and_without_cairo(deck, tmp_path):
    script = "import sys; sys.modules['cairosvg'] = None; from generator.cli import main; main()"
    for seed in "12":
        command = [sys.executable, "-c", script, "build", tmp_path, "-o", tmp_path / seed]
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        subprocess.run(command, cwd=REPOSITORY, env=environment, check=True, capture_output=True)
    assert (tmp_path / "1/kit.pdf").read_bytes() == (tmp_path / "2/kit.pdf").read_bytes()
