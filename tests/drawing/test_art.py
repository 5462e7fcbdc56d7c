"""Art in the PDF, against resvg's drawing of the same file or against colours worked out."""

from io import BytesIO

import numpy as np
import pytest
import resvg_py
from PIL import Image

from generator.model.face import Art, Picture
from tests.render.deck import BLACK, BLUE, GREEN, RED, WHITE, draw, svg, unlike

STOPS = '<stop offset="0" stop-color="red"/><stop offset="1" stop-color="blue"/>'
FADE = '<stop offset="0" stop-color="red"/><stop offset="1" stop-color="red" stop-opacity="0"/>'
PAGE = 'width="60" height="80"'
CHECKS = """<pattern id="p" width="10" height="10" patternUnits="userSpaceOnUse">
    <rect width="5" height="10" fill="red"/></pattern>"""

DRAWINGS = {
    "basic shapes": """<rect x="3" y="3" width="30" height="20" rx="6" ry="3" fill="teal"/>
        <circle cx="45" cy="15" r="10" fill="none" stroke="#a00" stroke-width="3"/>
        <ellipse cx="20" cy="40" rx="15" ry="8" fill="rgb(10%, 50%, 90%)" stroke="black"/>
        <line x1="5" y1="55" x2="55" y2="60" stroke="green" stroke-width="2"/>
        <polyline points="5,75 15,62 25,75" fill="none" stroke="navy"/>
        <polygon points="30 75 40 62 55 75" fill="orange"/>""",
    "curves": """<path d="M5 20C5 5 25 5 25 20S45 35 45 20m-40 20q10-15 20 0t20 0T58 40
        M5 55h10v10H5zl20 20 10-20" fill="gold" stroke="black"/>""",
    "arcs": """<g fill="none" stroke="black"><path d="M10 20A12 8 30 1 1 25 25"/>
        <path d="M35 20a10 10 0 01.5.5 8 8 0 1010 5"/><path d="M10 50A1 1 0 0 0 30 50"/>
        <path d="M35 60A15 9 -20 0 0 50 70A15 9 -20 0 1 35 75"/></g>""",
    "fill rules": """<path d="M5 5h30v30h-30zM12 12h16v16h-16z" fill-rule="evenodd"/>
        <path d="M5 42h30v30h-30zM12 49h16v16h-16z"/>""",
    "pens": """<g fill="none" stroke="black" stroke-width="4">
        <path d="M8 20l10-12 10 12" stroke-linejoin="round" stroke-linecap="round"/>
        <path d="M34 20l10-12 10 12" stroke-linejoin="bevel" stroke-linecap="square"/>
        <path d="M5 30h50" stroke-dasharray="6,3 1" stroke-dashoffset="-2"/>
        <path d="M10 75l3-25 3 25"/><path d="M30 75l3-18 3 18" stroke-miterlimit="10"/></g>""",
    "transforms": """<g transform="translate(30,10) rotate(30)"><rect width="20" height="8"/>
        <g transform="scale(2 .5)skewX(20)"><rect y="30" width="9" height="30" fill="red"/></g></g>
        <rect x="5" y="55" width="20" height="9" transform="rotate(-20 15 60) skewY(5)"/>
        <rect width="1cm" height="10%" transform="matrix(.5 .1 -.2 1 38 65)" fill="blue"/>""",
    "style sheets": """<style>/* a note */ .a{fill:red} g > .b, #c{fill:blue;stroke:lime}
        rect{stroke-width:2} .d{fill:purple !important}</style>
        <rect class="a" width="20" height="20" fill="black"/><rect id="c" class="a" x="30"
        width="20" height="20"/><g><rect class="x b" y="30" width="20" height="20"/></g>
        <rect class="a" x="30" y="30" width="20" height="20" style="fill:orange"/>
        <rect class="d" y="58" width="20" height="20" style="fill:orange"/>""",
    "use": """<defs><g id="a"><circle r="6" fill="currentColor"/><rect width="9" height="9"/></g>
        </defs><use href="#a" x="10" y="10" color="red" fill="blue"/>
        <use xlink:href="#a" x="10" transform="translate(20 40) scale(2)" color="green"/>
        <rect width="60" height="80" display="none"/><rect y="60" width="9" height="9"
        visibility="hidden"/>""",
    "clips": """<clipPath id="c"><circle cx="25" cy="25" r="18"/></clipPath>
        <g clip-path="url(#c)" transform="translate(5 20)"><rect width="25" height="60"/>
        <rect x="25" width="40" height="30" fill="red"/></g>""",
    "opacity": """<rect y="30" width="60" height="20"/><g opacity=".5">
        <rect x="5" y="5" width="20" height="60" fill="red"/>
        <rect x="15" y="15" width="20" height="60" fill="blue"/></g>
        <rect x="42" y="10" width="12" height="60" fill="lime" fill-opacity=".4" stroke="red"
        stroke-width="4" stroke-opacity=".5"/>""",
    "gradients": f"""<linearGradient id="s">{STOPS}</linearGradient>
        <linearGradient id="a" xlink:href="#s" x1="0" y1="0" x2="0" y2="1"/>
        <radialGradient id="r" gradientUnits="userSpaceOnUse" cx="30" cy="60" r="18" fx="24"
        fy="55">{STOPS}</radialGradient><rect width="28" height="38" fill="url(#s)"/>
        <rect x="30" width="28" height="38" fill="url(#a)"/>
        <rect y="40" width="60" height="40" fill="url(#r)"/>""",
}


@pytest.mark.parametrize("name", DRAWINGS)
def test_vector_art_looks_as_resvg_draws_it(tmp_path, name):
    drawing = svg(DRAWINGS[name])
    deck = draw(tmp_path, drawing)
    ours = deck.pixels()[:400, :300]
    png = resvg_py.svg_to_bytes(drawing, width=300, height=400, dpi=96, background="white")
    theirs = np.array(Image.open(BytesIO(png)).convert("RGB"))
    assert deck.findings == []
    assert all(isinstance(layer, Art) for layer in deck.faces[0].layers)
    assert (theirs < 200).any(axis=2).mean() > 0.02
    assert unlike(ours, theirs) < 30
    assert np.median(np.abs(ours.astype(int) - theirs)[(theirs < 200).any(axis=2)]) < 4


def test_gradient_and_opacity_inside_a_shared_form_are_not_black(tmp_path):
    body = f"""<linearGradient id="g">{STOPS}</linearGradient><rect width="60" height="40"
        fill="url(#g)"/><rect y="40" width="60" height="40" fill="lime" opacity="0.5"/>"""
    deck = draw(tmp_path, svg(body), "name\nA\nB\n")
    assert deck.pdf.count(b"/Subtype/Form") == 1
    for card in (0, 1):
        middle, pale = (127, 0, 127), (127, 255, 127)
        deck.shows((0.5, 9, RED), (30, 9, middle), (59.5, 9, BLUE), (9, 60, pale), card=card)


def test_two_stops_at_one_offset_make_a_sharp_edge(tmp_path):
    stops = '<stop offset="50%" stop-color="red"/><stop offset=".5" style="stop-color:blue"/>'
    body = f'<linearGradient id="g">{stops}</linearGradient><rect {PAGE} fill="url(#g)"/>'
    draw(tmp_path, svg(body)).shows((1, 9, RED), (29, 9, RED), (31, 9, BLUE), (59, 9, BLUE))


def test_symbols_and_inner_drawings_are_scaled_and_clipped(tmp_path):
    body = """<symbol id="s" viewBox="10 10 2 2"><rect x="10" y="10" width="9" height="1"/></symbol>
        <use href="#s" x="10" y="10" width="20" height="20" fill="red"/>
        <svg y="40" width="20" height="20" viewBox="0 0 1 1"><circle r="1" fill="blue"/></svg>"""
    deck = draw(tmp_path, svg(body))
    deck.shows((29, 19, RED), (31, 19, WHITE), (20, 21, WHITE), (5, 45, BLUE), (5, 39, WHITE))


def test_a_clip_of_several_shapes_is_their_union_however_they_wind(tmp_path):
    body = f"""<clipPath id="c"><path d="M10 10H30V30H10Z"/><path d="M20 20V40H40V20Z"/>
        </clipPath><rect {PAGE} fill="red" clip-path="url(#c)"/>"""
    draw(tmp_path, svg(body)).shows((15, 15, RED), (25, 25, RED), (35, 35, RED), (35, 15, WHITE))


def test_paint_order_and_colours_with_alpha(tmp_path):
    body = """<rect x="10" y="10" width="20" height="20" fill="red" stroke="blue" stroke-width="6"
        paint-order="stroke"/><rect y="40" width="9" height="9" fill="#00ff0080"/>
        <rect y="50" width="9" height="9" fill="rgba(0,0,0,.5)"/>"""
    deck = draw(tmp_path, svg(body))
    deck.shows((11, 20, RED), (8, 20, BLUE), (4, 44, (127, 255, 127)), (4, 54, (127, 127, 127)))


def test_patterns_become_pixels_and_text_does_not(tmp_path):
    body = f'{CHECKS}<rect width="60" height="40" fill="url(#p)"/><text x="5" y="60">Gold</text>'
    deck = draw(tmp_path, svg(body))
    deck.shows((0.5, 9, RED), (4.5, 9, RED), (5.5, 9, WHITE), (54.5, 39, RED), (55.5, 39, WHITE))
    assert isinstance(deck.faces[0].layers[0], Picture)
    assert (deck.texts(), deck.findings) == (["Gold"], [])


def test_a_pattern_keeps_its_offset_view_box_and_transform(tmp_path):
    body = f"""<pattern id="a" x="1" width="2.5" height="2.5" viewBox="5 5 2 2"
        patternUnits="userSpaceOnUse"><rect x="5" y="5" width="1" height="2"/></pattern>
        <pattern id="b" xlink:href="#a"
        patternTransform="translate(90 -50) rotate(90) scale(4)"/>
        <rect {PAGE} fill="url(#b)"/>"""
    deck = draw(tmp_path, svg(body))
    deck.shows((9, 3, WHITE), (9, 5, BLACK), (9, 10, WHITE), (50, 75, BLACK), (50, 73, WHITE))


def test_gradient_opacity_lets_the_ground_show(tmp_path):
    body = f"""<linearGradient id="g">{FADE}</linearGradient><rect {PAGE} fill="lime"/>
        <rect {PAGE} fill="url(#g)"/>"""
    draw(tmp_path, svg(body)).shows((0.5, 9, RED), (30, 9, (127, 127, 0)), (59.5, 9, GREEN))


def test_a_faded_group_with_a_clipped_part_fades_as_one(tmp_path):
    body = f"""<clipPath id="c"><rect width="30" height="80"/></clipPath><g opacity=".5">
        <rect {PAGE} fill="red"/><rect {PAGE} fill="blue" clip-path="url(#c)"/></g>"""
    draw(tmp_path, svg(body)).shows((9, 9, (127, 127, 255)), (50, 9, (255, 127, 127)))


@pytest.mark.parametrize(
    ("body", "word"),
    [
        ('<rect width="9" height="9" style="mix-blend-mode:plus-darker"/>', "blend"),
        ('<rect width="9" height="9" clip-path="circle(4px)"/>', "circle"),
        ('<rect width="9" height="9" style="rotate:20deg"/>', "rotate"),
        ('<meshgradient id="m"/><rect width="9" height="9" fill="url(#m)"/>', "mesh"),
        ('<rect width="9" height="9" fill="url(#gone)"/>', "#gone"),
        ("<foreignObject/>", "HTML"),
    ],
)
def test_what_cannot_be_drawn_is_reported_once_at_its_line(tmp_path, body, word):
    [finding] = draw(tmp_path, svg(f"\n\n{body}"), "name\nA\nB\n").findings
    assert (finding.code, finding.place[:2]) == ("unsupported-svg", ("card.svg", 3))
    assert word in finding.message


@pytest.mark.parametrize(
    "element",
    [
        '<rect width="wide" height="9"/>',
        '<rect width="1e999" height="9"/>',
        '<path d="M0 0L5"/>',
        '<path d="M0 0 nan 4"/>',
        '<rect width="9" height="9" transform="spin(4)"/>',
        '<text data-box="1 2 3">A</text>',
        '<text data-box="1 2 30 30" data-valign="up">A</text>',
        '<text x="9" y="9" font-size="0">A</text>',
    ],
)
def test_a_bad_value_costs_one_element_and_is_an_error(tmp_path, element):
    deck = draw(tmp_path, svg(element + '<rect y="70" width="{{ 9 }}" height="9" fill="red"/>'))
    assert [(f.code, f.severity) for f in deck.findings] == [("bad-svg-value", "error")]
    deck.shows((4, 74, RED))


def test_a_colour_from_a_cell_is_checked_at_that_cell(tmp_path):
    table = "name,ground\nA,dark red\nB,blu\nC,\n"
    deck = draw(tmp_path, svg(f'<rect {PAGE} fill="{{{{ ground }}}}"/>'), table)
    deck.shows((9, 9, (139, 0, 0)))
    assert [(f.code, f.place) for f in deck.findings] == [
        ("bad-colour", ("cards.csv", 3, "ground")),
        ("blank-colour", ("cards.csv", 4, "ground")),
    ]


def test_equal_drawings_give_equal_layers(tmp_path):
    one = draw(tmp_path / "a", svg('<rect id="a" width="9" height="9" style="fill:#F00"/>'))
    other = draw(tmp_path / "b", svg('<g fill="red">\n<rect height="9.0" width="9px"/></g>'))
    assert one.faces == other.faces
