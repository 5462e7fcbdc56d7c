import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ImageFont
from pytest import approx

from generator.geometry import Box
from generator.resources import FONTS
from generator.typeset.markup import parse_markup
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_line, set_lines, set_text
from generator.typeset.typeface import typeface
from tests.typeset.setting import BUNDLED, MM_PER_POINT, bars, lines, right_edge

TEN_MM = Style("Bars", 10 / MM_PER_POINT, leading=1)
WORDS = [
    "a",
    "office",
    "Łódź",
    "Москва",
    "★",
    "**bold**",
    "*it*",
    "{coin}",
    "12",
    "well-known",
    "\n",
]
TEXTS = st.lists(st.sampled_from(WORDS), min_size=1, max_size=40).map(" ".join)
BOXES = st.builds(Box, st.just(3), st.just(7), st.floats(4, 70), st.floats(2, 50))
STYLES = st.builds(
    lambda **chosen: Style(**chosen),
    family=st.sampled_from(["text", "heading"]),
    points=st.sampled_from([8, 11.3, 14]),
    align=st.sampled_from(["left", "centre", "right"]),
    valign=st.sampled_from(["top", "middle", "bottom"]),
    min_points=st.sampled_from([None, 5, 6.1]),
    paragraph_gap=st.sampled_from([0, 0.4]),
)


def fitted(text, style, box, fonts=BUNDLED):
    return set_text(parse_markup(text, {}, {"coin"}), style, box, fonts)


@given(TEXTS, STYLES, BOXES)
def test_no_text_is_lost_fitting_or_not(text, style, box):
    block = fitted(text, style, box)
    typed = text.replace("*", "").replace("{coin}", "")
    for printed in (run.text for run in block.runs), (g.text for r in block.runs for g in r.glyphs):
        assert "".join("".join(printed).split()) == "".join(typed.split())
    assert len(block.icons) == text.count("{coin}")


@given(TEXTS, STYLES, BOXES)
def test_text_lies_in_its_box_or_overflows_at_the_minimum(text, style, box):
    block = fitted(text, style, box)
    smallest, room = style.min_points or style.points, box.grown(1e-4)
    assert smallest <= block.points <= style.points
    if block.overflows:
        assert block.points == smallest
        assert block.width > box.width or block.height > box.height
        return
    size = block.points * MM_PER_POINT
    inked = [Box(r.x, r.y - 0.75 * size, right_edge(r) - r.x, size) for r in block.runs]
    for each in (*inked, *(icon for _, icon, _ in block.icons)):
        assert room.x <= each.x <= each.right <= room.right
        assert room.y <= each.y <= each.bottom <= room.bottom


@given(TEXTS, STYLES, BOXES)
def test_text_shrinks_no_more_than_it_must(text, style, box):
    points = fitted(text, style, box).points
    if points < style.points:
        larger = style._replace(points=min(points + 0.25, style.points), min_points=None)
        assert fitted(text, larger, box).overflows


@given(st.text(max_size=30), BOXES)
def test_any_characters_can_be_set(text, box):
    block = fitted(text, Style(min_points=5), box)
    lacking = any(glyph.id == 0 for run in block.runs for glyph in run.glyphs)
    assert lacking == any(problem.code == "missing-glyph" for problem in block.problems)


def test_widths_agree_with_freetype():
    font = ImageFont.truetype(FONTS / "SourceSans3-Regular.ttf", 1000)
    expected = font.getlength("minimum union") / 1000 * 10 * MM_PER_POINT
    assert BUNDLED.width("minimum union", Style(points=10)) == approx(expected, rel=0.005)


def test_kerning(tmp_path):
    fonts = bars(tmp_path)
    assert [fonts.width(text, TEN_MM) for text in ("VA", "AV")] == approx([20, 17.5])


@pytest.mark.parametrize("family", ["text", "heading"])
def test_figures_are_lining(family):
    (run,) = set_line([Span("3479")], Style(family), (0, 0), BUNDLED).runs
    for glyph in run.glyphs:
        ys = [
            -float(y) for y in re.findall(r"-?[\d.]+", typeface(run.font).outline(glyph.id))[1::2]
        ]
        assert min(ys) > -40 and max(ys) > 550


@pytest.mark.parametrize(
    ("align", "valign", "x", "baseline"),
    [("left", "top", 0, 8.5), ("centre", "middle", 40, 28.5), ("right", "bottom", 80, 48.5)],
)
def test_alignment(tmp_path, align, valign, x, baseline):
    style = TEN_MM._replace(align=align, valign=valign)
    (run,) = fitted("HH ", style, Box(0, 0, 100, 50), bars(tmp_path)).runs
    assert (run.x, run.y) == approx((x, baseline))


def test_a_line_is_anchored_on_its_baseline(tmp_path):
    (run,) = set_line([Span("HH")], TEN_MM._replace(align="centre"), (50, 9), bars(tmp_path)).runs
    assert (run.x, run.y) == approx((40, 9))


def test_a_long_word_shrinks_and_is_never_cut(tmp_path):
    block = fitted("HHHHHHHH", Style("Bars", 20, min_points=5), Box(0, 0, 25.4, 99), bars(tmp_path))
    assert (block.points, lines(block)) == (9, ["HHHHHHHH"])


def test_an_icon_is_centred_on_the_capitals(tmp_path):
    block = fitted("H{coin}H", TEN_MM, Box(0, 0, 99, 99), bars(tmp_path))
    ((name, box, _),) = block.icons
    assert name == "coin"
    assert box.centre == approx((15.5, block.runs[0].y - 3.5))
    assert block.runs[1].x == approx(21)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("well-known 11A-1 and/or -1", ["well-", "known", "11A-1", "and/or", "-1"]),
        ("**bold**, 2\u00a0gold", ["bold,", "2\u00a0gold"]),
        ("Schiff\u00adfahrt", ["Schiff-", "fahrt"]),
        ("« Oui » ! Non ?", ["« Oui » !", "Non ?"]),
        ("a\r\nb\tc", ["a", "b", "c"]),
    ],
)
def test_where_lines_break(text, expected):
    assert lines(fitted(text, Style(), Box(0, 0, 0.1, 999))) == expected


def test_an_unused_soft_hyphen_does_not_show():
    assert lines(fitted("Schiff\u00adfahrt", Style(), Box(0, 0, 99, 99))) == ["Schifffahrt"]


def test_japanese_breaks_between_characters_but_not_at_its_punctuation(tmp_path):
    block = fitted("日本語。日「本語」のカード", TEN_MM, Box(0, 0, 30, 99), bars(tmp_path))
    assert lines(block) == ["日本", "語。日", "「本", "語」の", "カード"]


def test_flowing_text_divides_a_word_wider_than_the_line(tmp_path):
    blocks = set_lines([Span("HHHHHHHHH H")], TEN_MM, 30, bars(tmp_path))
    assert [lines(block) for block in blocks] == [["HHH"], ["HHH"], ["HHH"], ["H"]]


def test_flowing_text_leaves_no_short_word_alone_on_its_last_line(tmp_path):
    blocks = set_lines([Span("H H H H H A V")], TEN_MM, 110, bars(tmp_path))
    assert [lines(block) for block in blocks] == [["H H H H H"], ["A V"]]


def test_a_larger_span_makes_its_line_higher(tmp_path):
    spans = [Span("H"), Span("H\n", points=2 * TEN_MM.points), Span("H")]
    assert set_text(spans, TEN_MM, Box(0, 0, 99, 99), bars(tmp_path)).height == approx(30)


@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [
        ("אב גד", "דג בא"),
        ("ab אב גד cd", "ab דג בא cd"),
        ("אב 12.5% גד.", ".דג 12.5% בא"),
        ("אב ab cd, גד", "דג ,ab cd בא"),
        ("אב **גד** הו", "וה דג בא"),
    ],
)
def test_right_to_left(typed, from_the_left):
    runs = sorted(fitted(typed, Style(), Box(0, 0, 99, 99)).runs, key=lambda run: run.x)
    assert "".join(glyph.text for run in runs for glyph in run.glyphs) == from_the_left


def test_a_right_to_left_paragraph_wraps_from_the_right():
    block = fitted("אבג דהו", Style(), Box(0, 0, 7, 99))
    assert lines(block) == ["אבג", "דהו"]
    assert [right_edge(run) for run in block.runs] == approx([7, 7])


def test_arabic_letters_join():
    (run,) = fitted("ببب", Style(), Box(0, 0, 99, 99)).runs
    assert len({glyph.id for glyph in run.glyphs}) == 3
