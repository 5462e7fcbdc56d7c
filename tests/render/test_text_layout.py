"""Where letters land: spaced, raised, justified, in frames and on curves. Read from the PDF."""

import math
from io import BytesIO
from itertools import groupby, pairwise
from typing import NamedTuple

import pdfplumber
import pytest
from pytest import approx

from generator.export.digests import face_digest
from tests.render.deck import draw, svg

MM = 25.4 / 72
LONG = "Draw two cards and then discard one of them unless you hold the crown or a key of iron"
RULES = f"name,text\nA,{LONG}\n"
MONO = 'font-family="monospace" font-size="5"'
WIDTH = 5 * 0.602
"""Of each letter of that font."""


class Letter(NamedTuple):
    text: str
    x: float
    y: float
    right: float
    turn: float


def letters(deck, card=0):
    """In the order of the PDF, without spaces."""
    with pdfplumber.open(BytesIO(deck.pdf)) as document:
        page = document.pages[card]
        found = [(c["text"], c["matrix"], c["x1"]) for c in page.chars if c["text"].strip()]
        height = float(page.height)
    return [
        Letter(text, e * MM, (height - f) * MM, right * MM, -math.degrees(math.atan2(b, a)))
        for text, (a, b, _, _, e, f), right in found
    ]


def rows(deck):
    """The left and right end, and the baseline, of each line."""
    lines = (list(same) for _, same in groupby(letters(deck), lambda each: round(each.y, 1)))
    return [(line[0].x, line[-1].right, line[0].y) for line in lines]


def near(values):
    return approx(values, abs=0.03)


@pytest.mark.parametrize(
    ("looks", "xs"),
    [
        ('x="5 20 40"', [5, 20, 40, 40 + WIDTH]),
        ('x="10 20 30 40" text-anchor="middle"', [x - WIDTH / 2 for x in (10, 20, 30, 40)]),
        ('x="5" dx="1 2 3"', [6, 8 + WIDTH, 11 + 2 * WIDTH, 11 + 3 * WIDTH]),
        ('dx="5 2"', [5, 7 + WIDTH, 7 + 2 * WIDTH, 7 + 3 * WIDTH]),
        (
            'x="50" dx="0 2" text-anchor="end"',
            [48 - 4 * WIDTH, *(50 - n * WIDTH for n in (3, 2, 1))],
        ),
        ('x="5" letter-spacing="2"', [5 + n * (WIDTH + 2) for n in range(4)]),
        ('x="5" textLength="40"', [5 + n * (40 - WIDTH) / 3 for n in range(4)]),
        ('x="5" textLength="40" lengthAdjust="spacingAndGlyphs"', [5, 15, 25, 35]),
    ],
)
def test_a_cells_letters_are_spaced(tmp_path, looks, xs):
    text = f'<text y="20" {MONO} {looks}>{{{{ name }}}}</text>'
    deck = draw(tmp_path, svg(text), "name\nG**ol**d\n")
    assert ([each.x for each in letters(deck)], deck.codes) == (near(xs), ["missing-font-style"])


def test_letters_are_lifted_and_turned(tmp_path):
    body = '<text x="5" y="20" dy="0 -2 3" rotate="0 30">{{ name }}</text>'
    found = letters(draw(tmp_path, svg(body)))
    assert [each.y for each in found] == near([20, 18, 21, 21])
    assert [each.turn for each in found] == near([0, 30, 30, 30])


def test_the_innermost_list_wins_and_the_outer_goes_on(tmp_path):
    body = '<text x="5 10 15 20" y="20">f<tspan x="40">fi</tspan>x</text>'
    assert [each.x for each in letters(draw(tmp_path, svg(body)))] == near([5, 40, 15, 20])


def test_word_spacing_and_letter_spacing_in_a_tspan(tmp_path):
    body = f'<text y="9" {MONO} word-spacing="4">a b<tspan letter-spacing="1">cd</tspan>e</text>'
    xs = [n * WIDTH + more for n, more in ((0, 0), (2, 4), (3, 4), (4, 5), (5, 6))]
    assert [each.x for each in letters(draw(tmp_path, svg(body)))] == near(xs)


def test_a_shifted_tspan_is_centred_with_its_line(tmp_path):
    body = f'<text x="30" y="9" {MONO} text-anchor="middle">abc<tspan dy="-2">d</tspan></text>'
    first, *_, last = letters(draw(tmp_path, svg(body)))
    assert (first.x, last.right, last.y) == near((30 - 2 * WIDTH, 30 + 2 * WIDTH, 7))


EDITORS = {
    "Affinity": """<text x="5px" y="20px">{{ n<tspan x="15.1px 17.9px " y="20px 20px "
        >am</tspan>e }} w<tspan x="40px 42px " y="20px 20px ">in</tspan>s</text>""",
    "Illustrator": """<text transform="translate(5 20)"><tspan x="0" y="0" letter-spacing="-.07em"
        >{</tspan><tspan x="1" y="0">{ name }} </tspan><tspan x="30" y="0" letter-spacing="-.02em"
        >w</tspan><tspan x="32" y="0">ins</tspan></text>""",
    "from a PDF": """<text x="5" y="20"><tspan y="20"
        x="5 6 7 8 10 12 15 17 18 19 20 21 24 25 27">{{ name }} wins</tspan></text>""",
    "Inkscape": """<text xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
        x="5" y="20"><tspan sodipodi:role="line" x="5" y="20"
        dx="0 0 0 0 -0.8">{{ name }} wins</tspan></text>""",
}


@pytest.mark.parametrize("editor", EDITORS)
def test_positions_for_the_placeholder_do_not_move_a_cells_letters(tmp_path, editor):
    table = "name\nFrederick II\n"
    plain = draw(tmp_path, svg('<text x="5" y="20">{{ name }} wins</text>'), table)
    deck = draw(tmp_path, svg(EDITORS[editor]), table)
    assert [each.x for each in letters(deck)] == near([each.x for each in letters(plain)])
    assert deck.codes == ["letter-positions"] * (editor == "Inkscape")


@pytest.mark.parametrize("place", ['x="5" y="20"', 'data-box="5 5 50 20"'])
@pytest.mark.parametrize(
    ("shift", "rise"), [("super", 4), ("sub", -2), ("3", 3), ("-20%", -2), ("baseline", 0)]
)
def test_raised_and_lowered_text(tmp_path, place, shift, rise):
    body = f"""<text {place} font-size="10">A<tspan style="font-size:65%;baseline-shift:{shift}"
        >{{{{ name }}}}</tspan>B</text>"""
    first, inner, last = letters(draw(tmp_path, svg(body), "name\n2\n"))
    assert (first.y - inner.y, last.y) == near((rise, first.y))


def test_small_capitals_are_the_fonts_own_or_else_reduced_capitals(tmp_path):
    body = '<text x="5" y="9" font-size="2.5" font-family="{}" {}>{{{{ name }}}}</text>'
    small = 'style="font-variant-caps:small-caps"'
    [own], [usual] = (draw(tmp_path, svg(body.format("text", s))).runs() for s in (small, ""))
    same = [a.id == b.id for a, b in zip(own.glyphs, usual.glyphs, strict=True)]
    assert (same, own.points) == ([True, False, False, False], usual.points)
    imitated = draw(tmp_path, svg(body.format("monospace", small)))
    [capitals] = draw(tmp_path, svg(body.format("monospace", "")), "name\nOLD\n").runs()
    first, rest = imitated.runs()
    assert [glyph.id for glyph in rest.glyphs] == [glyph.id for glyph in capitals.glyphs]
    assert (rest.points, imitated.findings) == (approx(0.7 * first.points), [])


@pytest.mark.parametrize(
    "style", ["font-variant-numeric:oldstyle-nums", "font-feature-settings:'zero'"]
)
def test_other_forms_of_figures_are_drawn_and_are_a_change(tmp_path, style):
    one, other = (
        draw(tmp_path, svg(f'<text x="5" y="9" style="{s}">0</text>')) for s in (style, "")
    )
    assert one.runs()[0].glyphs[0].id != other.runs()[0].glyphs[0].id
    assert face_digest(one.faces[0]) != face_digest(other.faces[0])


@pytest.mark.parametrize(
    "frame",
    [
        'data-box="10 10 40 50" style="{}"',
        'style="shape-inside:url(#r);{}"',
        'x="10" y="13" style="inline-size:40;{}"',
    ],
)
def test_justified_lines_end_level_but_for_the_last(tmp_path, frame):
    body = '<defs><rect id="r" x="10" y="10" width="40" height="50"/></defs>'
    body += f"<text {frame.format('text-align:justify')}>{{{{ text }}}}</text>"
    deck = draw(tmp_path, svg(body), RULES)
    *full, last = rows(deck)
    assert len(full) > 1
    assert [side for row in full for side in row[:2]] == approx([10, 50] * len(full), abs=0.05)
    assert (last[0], last[1] < 45, " ".join(deck.texts())) == (near(10), True, LONG)


def test_lines_in_a_frame_lie_where_inkscape_has_them(tmp_path):
    body = """<defs><rect id="r" x="4" y="4" width="52" height="40"/></defs>
        <text style="font-size:4px;shape-inside:url(#r)">{{ text }}</text>"""
    # As Inkscape 1.2 saves them for other programs.
    assert [row[2] for row in rows(draw(tmp_path, svg(body), RULES))[:2]] == near([7.376, 12.376])


def test_inkscapes_own_justification_is_not_added(tmp_path):
    body = """<defs><rect id="r" x="10" y="10" width="40" height="50"/></defs>
        <text style="shape-inside:url(#r);text-align:justify"><tspan x="10" y="13"><tspan
        {}>{{{{ text }}}}</tspan></tspan></text>"""
    saved, plain = (draw(tmp_path, svg(body.format(dx)), RULES) for dx in ('dx="0 0 0 2.8"', ""))
    assert (saved.faces, saved.findings) == (plain.faces, [])


def test_an_indent_and_the_last_lines_side(tmp_path):
    style = "text-align:justify;text-align-last:right;text-indent:6"
    body = f'<text data-box="10 10 40 50" style="{style}">{{{{ text }}}}</text>'
    first, second, *_, last = rows(draw(tmp_path, svg(body), RULES))
    assert (first[0], second[0], last[1], last[0] > 11) == (near(16), near(10), near(50), True)


def test_right_to_left_text_starts_at_the_right(tmp_path):
    [row] = rows(draw(tmp_path, svg('<text x="50" y="9" direction="rtl">{{ name }}</text>')))
    assert row[1] == near(50)


def test_text_flows_around_a_shape_and_keeps_its_margin(tmp_path):
    body = """<defs><rect id="r" x="5" y="5" width="50" height="60"/>
        <rect id="s" width="20" height="9" transform="translate(5 5)" style="shape-margin:2"/>
        </defs><text font-size="5"
        style="shape-inside:url(#r);shape-subtract:url(#s)">{{ text }}</text>"""
    deck = draw(tmp_path, svg(body), RULES)
    assert [row[0] for row in rows(deck)[:4]] == near([27, 27, 5, 5])
    assert (" ".join(deck.texts()), deck.findings) == (LONG, [])


CIRCLE = """<defs><circle id="c" cx="30" cy="40" r="{}"/></defs>
    <text font-size="4" data-valign="middle" style="shape-inside:url(#c);text-align:center"
    >{{{{ text }}}}</text>"""


@pytest.mark.parametrize("radius", [28, 13])
def test_text_stays_in_a_round_frame_and_shrinks_to_it(tmp_path, radius):
    deck = draw(tmp_path, svg(CIRCLE.format(radius)), RULES)
    found = rows(deck)
    assert all(math.dist((x, y), (30, 40)) < radius for *ends, y in found for x in ends)
    assert (found[0][2] + found[-1][2]) / 2 == approx(41, abs=1.5)
    assert (" ".join(deck.texts()), deck.findings) == (LONG, [])
    assert (deck.runs()[0].points < 11) == (radius == 13)


def test_text_that_overflows_a_round_frame_is_an_error_and_not_lost(tmp_path):
    deck = draw(tmp_path, svg(CIRCLE.format(7)), RULES)
    assert deck.codes == ["text-overflow"]
    assert "".join(each.text for each in letters(deck)) == LONG.replace(" ", "")


def test_text_goes_on_in_a_second_frame(tmp_path):
    body = """<defs><rect id="a" x="2" y="5" width="25" height="9"/><rect id="b" x="32" y="5"
        width="25" height="40"/></defs>
        <text style="shape-inside:url(#a) url(#b)">{{ text }}</text>"""
    assert [row[0] for row in rows(draw(tmp_path, svg(body), RULES))[:3]] == near([2, 2, 32])


ARCH = "M10 40A20 20 0 0 1 50 40"
"""The upper half of a circle around (30, 40)."""


def on_curve(looks="", curve=ARCH, text=""):
    path = f'<defs><path id="c" d="{curve}" pathLength="10"/></defs>'
    return svg(f"{path}<text {MONO} {text}><textPath {looks}>{{{{ name }}}}</textPath></text>")


def middles(deck):
    """Of each letter's baseline: its distance from the centre, and its angle from the top."""
    half = WIDTH / 2 * deck.runs()[0].points * MM / 5
    for _, x, y, _, turn in letters(deck):
        x, y = x + half * math.cos(math.radians(turn)), y + half * math.sin(math.radians(turn))
        yield math.dist((x, y), (30, 40)), math.degrees(math.atan2(x - 30, 40 - y)), turn


@pytest.mark.parametrize(
    ("looks", "start"),
    [
        ('href="#c"', -90),
        ('xlink:href="#c" startOffset="25%"', -45),
        ('href="#c" startOffset="5"', 0),
        (f'path="{ARCH}" startOffset="50%" text-anchor="middle"', -math.degrees(2 * WIDTH / 20)),
        ('href="#c" startOffset="100%" text-anchor="end"', 90 - math.degrees(4 * WIDTH / 20)),
    ],
)
def test_letters_stand_on_their_curve(tmp_path, looks, start):
    deck = draw(tmp_path, on_curve(looks))
    radii, angles, turns = zip(*middles(deck), strict=True)
    expected = [start + math.degrees((n + 0.5) * WIDTH / 20) for n in range(4)]
    assert (radii, deck.findings) == (near([20] * 4), [])
    assert angles == approx(expected, abs=0.1)
    assert turns == approx(expected, abs=0.4)


def test_the_other_side_of_a_curve_and_a_distance_from_it(tmp_path):
    deck = draw(tmp_path, on_curve('href="#c" side="right"', text='dy="-2"'))
    radii, angles, _ = zip(*middles(deck), strict=True)
    assert radii == near([18] * 4)
    assert angles == approx([90 - math.degrees((n + 0.5) * WIDTH / 20) for n in range(4)], abs=0.1)


def test_text_passes_the_start_of_a_closed_curve(tmp_path):
    ring = "M30 20a20 20 0 0 1 0 40a20 20 0 0 1 0 -40z"
    deck = draw(tmp_path, on_curve('href="#c" text-anchor="middle"', ring))
    expected = [math.degrees((n - 1.5) * WIDTH / 20) for n in range(4)]
    assert ([a for _, a, _ in middles(deck)], deck.findings) == (approx(expected, abs=0.1), [])


def test_a_long_name_shrinks_to_its_curve_and_a_longer_is_an_error(tmp_path):
    deck = draw(tmp_path, on_curve('href="#c"'), f"name\n{'x' * 30}\n{'x' * 60}\n")
    angles = [angle for _, angle, _ in middles(deck)]
    assert (len(angles), 84 < angles[-1] <= 90, len(letters(deck, 1))) == (30, True, 60)
    [finding] = deck.findings
    assert (finding.code, finding.place) == ("text-overflow", ("cards.csv", 3, "name"))
    assert "curve" in finding.message


def test_letters_are_not_squeezed_into_each_other(tmp_path):
    body = f'<text x="5" y="9" {MONO} textLength="20">{{{{ name }}}}</text>'
    deck = draw(tmp_path, svg(body), f"name\n{'x' * 12}\n{'x' * 30}\n")
    assert all(a.right - b.x < 0.2 * (a.right - a.x) for a, b in pairwise(letters(deck)))
    assert [(f.code, f.place.line) for f in deck.findings] == [("text-overflow", 3)]


@pytest.mark.parametrize(
    ("template", "code"),
    [
        (on_curve('href="#c"', "M55 30h30"), "text-outside-trim"),
        (on_curve('href="#c"', "M58 30v30"), "text-outside-trim"),
        (svg('<text x="5 20 70" y="9">{{ name }}</text>'), "text-outside-trim"),
        (
            svg('<text data-box="5 5 50 9" baseline-shift="9">A{{ name }}</text>'),
            "text-outside-trim",
        ),
        (on_curve('href="#c" font-size="1"'), "tiny-text"),
    ],
)
def test_moved_letters_are_checked_where_they_land(tmp_path, template, code):
    assert draw(tmp_path, template).codes == [code]
