import io

import numpy as np
import pdfplumber
import pypdf
import pytest
from pytest import approx

from generator.export.pdf import pdf_bytes
from generator.geometry import Box, Size
from generator.model.face import Face, Text
from generator.model.page import Page, Placement
from generator.pipeline import load_kit
from generator.typeset.fonts import FontBook
from generator.typeset.markup import parse_markup
from generator.typeset.style import Style
from generator.typeset.textbox import set_line
from tests.support import REPOSITORY, page_pixels, page_texts, write_kit
from tests.typeset.setting import BUNDLED, MM_PER_POINT, bars

TEN_PER_MM = 254


def painted(text, style, fonts=BUNDLED):
    """A page of 200 × 30 mm with the text's baseline starting at (10, 20)."""
    runs = set_line(parse_markup(text, {}, ()), style, (10, 20), fonts).runs
    face = Face(Size(200, 30), (Text(runs),))
    return pdf_bytes([Page(face.size, (Placement(face, Box(0, 0, *face.size)),))], "")


def ink(pdf):
    return page_pixels(pdf, dpi=TEN_PER_MM).max(axis=2) < 128


def stretches(row):
    """Where ink starts and ends along a row of pixels, in millimetres."""
    return list((np.flatnonzero(np.diff(row)) + 1) / 10)


@pytest.mark.parametrize("family", ["text", "heading"])
def test_three_readers_extract_what_was_typed(family):
    typed = (
        "AVATAR To the **office**, fjord flight: *Łódź* Ελλάδα Москва 1227 ★ \u2126\u03a9 (a) \\"
    )
    pdf, expected = painted(typed, Style(family, 11), BUNDLED), typed.replace("*", "")
    assert page_texts(pdf) == [expected]
    assert pypdf.PdfReader(io.BytesIO(pdf)).pages[0].extract_text() == expected
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        assert document.pages[0].extract_text() == expected
        assert {round(char["size"], 2) for char in document.pages[0].chars} == {11}


def test_a_ligature_that_a_font_takes_apart_again_keeps_its_letters(tmp_path):
    font = REPOSITORY / "data" / "feudal-lords" / "fonts" / "Grenze-Italic.ttf"
    files = {"kit.toml": 'fonts.Grenze.regular = "g.ttf"', "g.ttf": font.read_bytes()}
    fonts = FontBook(load_kit(write_kit(tmp_path, files)), [])
    assert page_texts(painted("fill the fifth", Style("Grenze", 11), fonts)) == ["fill the fifth"]


def test_fonts_are_small_subsets_and_the_bytes_repeat():
    pdf = painted("Pope **Emperor**", Style())
    assert len(pdf) < 10_000
    assert pdf == painted("Pope **Emperor**", Style())


@pytest.mark.parametrize("file", ["bars.ttf", "bars.otf"])
def test_a_kits_font_is_drawn_where_it_was_measured(tmp_path, file):
    pdf = painted("H 日AV", Style("Bars", 10 / MM_PER_POINT), bars(tmp_path, file))
    assert stretches(ink(pdf)[170]) == approx([11, 19, 31, 39, 41, 56.5], abs=0.15)
    assert stretches(ink(pdf)[:, 150]) == approx([13, 20], abs=0.15)
    assert page_texts(pdf) == ["H 日AV"]


def test_a_variable_font_gives_regular_and_bold(tmp_path):
    pdf = painted("H**H**", Style("Bars", 10 / MM_PER_POINT), bars(tmp_path, "variable.ttf"))
    assert stretches(ink(pdf)[170]) == approx([11, 15, 21, 28], abs=0.15)


@pytest.mark.parametrize("family", ["text", "heading"])
def test_two_loose_accents_lie_above_and_below_their_letter(family):
    style = Style(family, 40)
    plain, accented = ink(painted("x", style)), ink(painted("x\u0323\u0302", style))
    assert len(stretches(accented.any(axis=1))) == 6
    assert stretches(accented.any(axis=0)) == approx(stretches(plain.any(axis=0)), abs=0.5)
