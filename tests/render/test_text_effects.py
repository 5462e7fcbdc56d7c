"""Outlines, shadows, gradients and hidden words, read back from the PDF."""

import numpy as np
import pytest

from generator.model.face import Picture
from tests.render.deck import BLACK, BLUE, GREEN, PIXELS_PER_MM, RED, WHITE, draw, svg
from tests.support import page_texts

# In this font and size, the square's ink runs from x 13.6 to 44.2, and from y 24.3 to 54.9.
SQUARE = '<text x="10" y="50" font-size="40" font-family="DejaVu Sans" {}>{{{{ name }}}}</text>'
ROW = "name\n■\n"
TITLE = '<text x="5" y="20" font-size="8" {}>{{{{ name }}}}</text>'
RAMP = """<linearGradient id="g"><stop offset=".5" stop-color="red"/>
    <stop offset=".5" stop-color="blue"/></linearGradient>"""
CHECKS = """<pattern id="p" width="20" height="20" patternUnits="userSpaceOnUse">
    <rect width="20" height="20" fill="red"/><rect width="10" height="20" fill="blue"/></pattern>"""


@pytest.mark.parametrize(("order", "inside"), [("normal", BLUE), ("stroke fill", RED)])
def test_an_outline_lies_over_or_under_the_fill(tmp_path, order, inside):
    looks = f'fill="red" stroke="blue" stroke-width="4" paint-order="{order}"'
    deck = draw(tmp_path, svg(SQUARE.format(looks)), ROW)
    deck.shows((11, 40, WHITE), (12.5, 40, BLUE), (14.7, 40, inside), (30, 40, RED))
    assert deck.findings == []


def test_an_outline_is_in_the_units_of_its_text(tmp_path):
    text = SQUARE.format('fill="none" stroke="blue" stroke-width="8"')
    deck = draw(tmp_path, svg(f'<g transform="scale(.5)">{text}</g>'), ROW)
    deck.shows((4.3, 20, WHITE), (5.3, 20, BLUE), (8.3, 20, BLUE), (9.3, 20, WHITE))


def test_shadows_lie_under_the_text_with_the_first_on_top(tmp_path):
    looks = 'fill="red" style="text-shadow: 3px 3px blue, rgba(0, 0, 0, .5) 6px 6px 0"'
    deck = draw(tmp_path, svg(SQUARE.format(looks)), ROW)
    deck.shows((43, 40, RED), (46, 40, BLUE), (49, 40, (127, 127, 127)), (52, 40, WHITE))


def test_a_blurred_shadow_fades_as_css_says(tmp_path):
    deck = draw(tmp_path, svg(SQUARE.format('fill="red" style="text-shadow:6px 0 4px #000"')), ROW)
    # The radius is two standard deviations. One of them past the edge, 16% of the ink is left.
    deck.shows((30, 40, RED), (50.2, 40, (128,) * 3), (52.2, 40, (214,) * 3), (58, 40, WHITE))
    assert deck.findings == []


@pytest.mark.parametrize("dashes", ["none", "999 1"])
def test_an_outline_casts_a_blurred_shadow_too(tmp_path, dashes):
    looks = f'fill="none" stroke="red" stroke-width="8" stroke-dasharray="{dashes}"'
    text = SQUARE.format(f'{looks} style="text-shadow:0 30px 1px blue"')
    deck = draw(tmp_path, svg(f'<g transform="translate(10) scale(.5)">{text}</g>'), ROW)
    deck.shows((16.8, 20, RED), (16.8, 35, BLUE), (24, 35, WHITE), (13.5, 35, WHITE))


def test_a_gradient_spans_the_whole_text(tmp_path):
    body = """<text x="0" y="30" font-size="30" font-family="DejaVu Sans" fill="url(#g)"
        >■<tspan x="30">{{ name }}</tspan></text>"""
    draw(tmp_path, svg(RAMP + body), ROW).shows((24, 22, RED), (35, 22, BLUE), (29, 22, WHITE))


def test_a_pattern_fills_the_letters(tmp_path):
    deck = draw(tmp_path, svg(CHECKS + SQUARE.format('fill="url(#p)"')), ROW)
    deck.shows((17, 40, RED), (25, 40, BLUE), (35, 40, RED), (25, 60, WHITE))


def test_a_gradient_in_the_drawings_units_holds_for_turned_letters(tmp_path):
    ramp = RAMP.replace('id="g"', 'id="g" gradientUnits="userSpaceOnUse" x2="0" y2="120"')
    text = SQUARE.format('fill="url(#g)" rotate="90"')
    deck = draw(tmp_path, svg(f'{ramp}<g transform="scale(.5)">{text}</g>'), ROW)
    deck.shows((10, 28.5, RED), (10, 31.5, BLUE))


def test_each_card_has_its_own_gradient(tmp_path):
    ramp = RAMP.replace("red", "{{ tint }}")
    deck = draw(tmp_path, svg(ramp + SQUARE.format('fill="url(#g)"')), "name,tint\n■,red\n■,lime\n")
    deck.shows((20, 40, GREEN), card=1)


@pytest.mark.parametrize(
    "looks",
    [
        'stroke="red" stroke-width=".2"',
        'fill="none" stroke="red" stroke-width=".2" stroke-dasharray="1 .2"',
        'fill="url(#g)" stroke="red" stroke-width=".2"',
        'style="text-shadow: .3px .3px red, 0 0 1px blue"',
        'font-variant="small-caps"',
        'font-variant="small-caps" font-style="italic"',
    ],
)
def test_the_words_are_found_once(tmp_path, looks):
    deck = draw(tmp_path, svg(RAMP + TITLE.format(looks)), "name\nDragon office\n")
    assert (page_texts(deck.pdf), deck.findings) == (["Dragon office"], [])


def test_an_outline_and_a_sharp_shadow_are_no_pixels(tmp_path):
    deck = draw(tmp_path, svg(TITLE.format('stroke="red" style="text-shadow:1px 1px #0008"')))
    assert not any(isinstance(layer, Picture) for layer in deck.faces[0].layers)


def test_an_icon_in_outlined_text_is_outlined(tmp_path):
    deck = draw(tmp_path, svg(TITLE.format('fill="white" stroke="black"')), "name\n{castle}\n")
    assert (deck.pixels() == BLACK).all(axis=2).sum() > 5 * PIXELS_PER_MM**2


@pytest.mark.parametrize(
    "hiding",
    ['visibility="hidden"', 'opacity="0"', 'fill="none"', 'fill-opacity="0"', 'fill="#0000"'],
)
def test_hidden_words_keep_their_room_and_stay_out_of_the_pdf(tmp_path, hiding):
    body = '<text x="5" y="9">A <tspan {}>{{{{ name }}}}</tspan> B</text>'
    shown, hidden = (draw(tmp_path, svg(body.format(looks))) for looks in ('fill="red"', hiding))
    assert page_texts(hidden.pdf) == ["A B"]
    assert hidden.runs()[-1].x == shown.runs()[-1].x


def test_a_tspan_shows_in_a_hidden_text(tmp_path):
    body = '<text x="5" y="9" visibility="hidden">A <tspan visibility="visible">B</tspan></text>'
    assert page_texts(draw(tmp_path, svg(body)).pdf) == ["B"]


def test_a_tspan_has_its_own_opacity(tmp_path):
    body = """<text y="30" font-size="30" font-family="DejaVu Sans"
        >■<tspan opacity=".5" fill-opacity=".5">■</tspan></text>"""
    draw(tmp_path, svg(body)).shows((14, 22, BLACK), (42, 22, (191, 191, 191)))


def test_lines_under_and_over_text(tmp_path):
    looks = 'style="text-decoration-line: underline overline; text-decoration-color: red"'
    pixels = draw(tmp_path, svg(TITLE.format(looks))).pixels()
    rows = np.flatnonzero((pixels == RED).all(axis=2).any(axis=1))
    black = np.flatnonzero((pixels == BLACK).all(axis=2).any(axis=1))
    assert rows[0] < black[0] < black[-1] < rows[-1]


@pytest.mark.parametrize(
    ("looks", "word"),
    [
        ('writing-mode="tb"', "Vertical"),
        ('style="text-emphasis: dot"', "text-emphasis"),
        ('style="-webkit-text-stroke: 1px red"', "text-stroke"),
        ('style="text-decoration: underline wavy"', "wavy"),
        ('style="text-transform: full-width"', "full-width"),
        ('font-stretch="condensed"', "condensed"),
        ('stroke="red" vector-effect="non-scaling-stroke"', "does not scale"),
        ('font-size-adjust="0.5"', "font-size-adjust"),
        ('unicode-bidi="bidi-override"', "bidi-override"),
        ('data-box="5 5 50 20" textLength="30"', "textLength"),
        ('style="shape-inside: circle(20px)"', "circle"),
        ('style="shape-inside: url(#gone)"', "#gone"),
        ('><tspan filter="blur(1)">A</tspan', "filter"),
        ('><textPath href="#gone">A</textPath', "#gone"),
    ],
)
def test_what_is_not_drawn_is_an_error(tmp_path, looks, word):
    [finding] = draw(tmp_path, svg("\n" + TITLE.format(looks)), "name\nA\nB\n").findings
    assert (finding.code, finding.severity, finding.place.line) == ("unsupported-svg", "error", 2)
    assert word in finding.message


def test_inkscapes_long_list_of_defaults_changes_nothing(tmp_path):
    style = """font-style:normal;font-variant:normal;font-weight:normal;font-stretch:normal;
        -inkscape-font-specification:'Source Sans 3';font-variant-ligatures:normal;
        font-variant-position:normal;font-variant-caps:normal;font-variant-numeric:normal;
        font-variant-alternates:normal;font-variant-east-asian:normal;font-feature-settings:normal;
        font-variation-settings:normal;text-indent:0;text-align:start;text-decoration:none;
        text-decoration-line:none;text-decoration-style:solid;text-decoration-color:#000000;
        letter-spacing:0px;word-spacing:0px;text-transform:none;writing-mode:lr-tb;direction:ltr;
        text-orientation:mixed;dominant-baseline:auto;baseline-shift:baseline;text-anchor:start;
        white-space:normal;shape-padding:0;shape-margin:0;inline-size:0;text-rendering:auto;
        shape-rendering:auto;stroke:none;stroke-width:0.264583;paint-order:markers fill stroke"""
    styled, plain = (draw(tmp_path, svg(TITLE.format(s))) for s in (f'style="{style}"', ""))
    assert (styled.faces, styled.findings) == (plain.faces, [])


@pytest.mark.parametrize("shadow", ["1px", "1px 2px 3px 4px", "1px 1px red blue", "1px 1px rde"])
def test_a_wrong_shadow_is_one_error(tmp_path, shadow):
    deck = draw(tmp_path, svg(TITLE.format(f'style="text-shadow:{shadow}"')), "name\nA\nB\n")
    assert deck.codes in (["bad-svg-value"], ["bad-colour"])
