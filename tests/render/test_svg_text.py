"""Text in templates, as people and drawing programs write it, read back from the PDF."""

import pytest
from pytest import approx

from tests.render.deck import draw, svg

BOX = '<text data-box="5 5 50 20" data-min-size="7" font-size="{{ pt(10) }}">{{ text }}</text>'
LONG = "Draw two cards and then discard one of them unless you hold the crown"


def test_a_line_sits_at_its_anchor_in_its_size(tmp_path):
    body = """<text x="10" y="10" font-size="{{ pt(12) }}">{{ name }}</text>
        <g transform="translate(10 10) scale(2)" style="font: italic bold 3pt 'Alegreya'">
        <text x="10" y="10" text-anchor="middle">{{ name }}</text></g>
        <text x="50" y="60" text-anchor="end">{{ name }}</text>"""
    deck = draw(tmp_path, svg(body))
    left, middle, right = deck.lines()
    assert (left.left, left.baseline, left.points) == approx((10, 10, 12), abs=0.02)
    assert ((middle.left + middle.right) / 2, middle.baseline) == approx((30, 30), abs=0.05)
    assert middle.points == approx(3 * 96 / 72 * 2 * 72 / 25.4, abs=0.02)
    assert deck.runs()[1].font[:3] == ("Alegreya", True, True)
    assert (right.right, right.points) == approx((50, 9), abs=0.05)


@pytest.mark.parametrize("cell", ["A & B <b>", "{{ 7*7 }}", "=SUM(A1)", "&amp; ]]>", "2 * 3"])
def test_a_cell_prints_as_typed(tmp_path, cell):
    deck = draw(tmp_path, svg(BOX), f"name,text\nA,{cell}\n")
    assert (deck.texts(), deck.codes) == ([cell], ["html-in-cell"] * ("&" in cell))


def test_line_ends_of_a_cell_count_and_those_of_the_file_do_not(tmp_path):
    body = '<text data-box="5 5 50 70">\n  One\n  line&#10;{{ text }}\n</text>'
    deck = draw(tmp_path, svg(body), 'name,text\nA,"two\nthree"\n')
    assert deck.texts() == ["One line", "two", "three"]


def test_each_cell_has_its_own_markup(tmp_path):
    body = '<text x="5" y="9">{{ a }} {{ b }} **{{ c }}**</text>'
    deck = draw(tmp_path, svg(body), "name,a,b,c\nA,*x,y*,bold *both*\n")
    assert [(run.text.strip(), run.font.bold, run.font.italic) for run in deck.runs()] == [
        ("*x y*", False, False),
        ("bold", True, False),
        ("both", True, True),
    ]


def test_all_cards_that_overflow_are_reported_and_marked(tmp_path):
    table = f"name,text\nShort,Fine\nFirst,{LONG * 9}\nShrunk,{LONG * 2}\nSecond,{'W' * 600}\n"
    deck = draw(tmp_path, svg(BOX), table)
    assert [(f.code, f.severity, f.place, f.subject) for f in deck.findings] == [
        ("text-overflow", "error", ("cards.csv", 3, "text"), "deck/first"),
        ("text-overflow", "error", ("cards.csv", 5, "text"), "deck/second"),
    ]
    assert '"First"' in deck.findings[0].message
    assert 7 <= deck.runs(2)[0].points < 10
    assert "".join(run.text for run in deck.runs(1)).replace(" ", "") == LONG.replace(" ", "") * 9
    deck.shows((54.5, 24.5, (224, 0, 0)), card=1)
    deck.shows((54.5, 24.5, (255, 255, 255)), card=0)


def test_tiny_type_is_one_warning_for_the_template(tmp_path):
    body = '<text x="5" y="9" font-size="{{ pt(5) }}">{{ name }}</text>'
    body += '<text x="5" y="19" font-size="{{ pt(6) }}">{{ name }}</text>'
    deck = draw(tmp_path, svg(body), "name\nA\nB\nC\n")
    assert [(f.code, f.severity) for f in deck.findings] == [("tiny-text", "warning")]


def test_text_past_the_cut_or_the_safe_zone(tmp_path):
    body = '<text x="5" y="9">{{ name }}</text><text x="1" y="40">Edge</text>\n'
    body += '<text x="-90" y="9">Note</text>'
    deck = draw(tmp_path, svg(body), f"name\nFine\n{LONG}\n", keys="safe = 3")
    assert [(f.code, f.severity, f.place) for f in deck.findings] == [
        ("text-outside-safe", "warning", ("card.svg", 1, "")),
        ("text-outside-trim", "warning", ("card.svg", 2, "")),
        ("text-outside-trim", "error", ("cards.csv", 3, "name")),
    ]


@pytest.mark.parametrize(("shape", "codes"), [("square", 0), ("round", 1), ("hex", 1)])
def test_the_cut_of_a_round_or_hexagonal_piece_is_its_shape(tmp_path, shape, codes):
    body = '<text x="2" y="5">A</text><text x="25" y="40">B</text>'
    assert draw(tmp_path, svg(body), shape=shape).codes == ["text-outside-trim"] * codes


def test_a_missing_letter_is_reported_at_its_own_cell(tmp_path):
    body = '<text x="5" y="9">{{ name }} {{ sign }}</text>'
    deck = draw(tmp_path, svg(body), "name,sign\nA long name,漢\nB,字\n")
    assert [(f.code, f.place) for f in deck.findings] == [
        ("missing-glyph", ("cards.csv", 2, "sign")),
        ("missing-glyph", ("cards.csv", 3, "sign")),
    ]


@pytest.mark.parametrize(
    ("family", "font", "severities"),
    [
        ("'SourceSans3-BoldIt'", ("Source Sans 3", True, True), []),
        ("Alegreya-Italic, Alegreya", ("Alegreya", False, True), []),
        ("heading", ("Alegreya", False, False), []),
        ("Carlito, serif", ("Alegreya", False, False), ["warning"]),
        ("'MyriadPro-Bold'", ("Source Sans 3", True, False), ["error"]),
    ],
)
def test_font_names(tmp_path, family, font, severities):
    body = f'<text x="5" y="9" style="font-family:{family}">{{{{ name }}}}</text>'
    deck = draw(tmp_path, svg(body), "name\nA\nB\n")
    assert deck.runs()[0].font[:3] == font
    assert [(f.code, f.severity) for f in deck.findings] == [
        ("unknown-font", s) for s in severities
    ]


def test_tspans_make_lines_and_columns(tmp_path):
    body = """<text x="5" y="10" font-size="4"><tspan>a</tspan><tspan x="5" dy="1.5em">b</tspan>
        <tspan x="5" y="30">c <tspan fill="red" font-size="6">d</tspan></tspan>
        <tspan x="40">{{ name }}</tspan></text>"""
    runs = draw(tmp_path, svg(body)).runs()
    assert [run.text.strip() for run in runs] == ["a", "b", "c", "d", "Gold"]
    assert [run.y for run in runs] == approx([10, 16, 30, 30, 30])
    assert (runs[1].x, runs[3].colour, runs[4].x) == (5, "#ff0000", 40)


def test_text_in_use_is_drawn_where_it_is_used(tmp_path):
    body = '<defs><text id="t" x="5" y="9">{{ name }}</text></defs><use href="#t" y="30"/>'
    [line] = draw(tmp_path, svg(body)).lines()
    assert (line.text, line.baseline) == ("Gold", approx(39, abs=0.01))


def test_a_cell_is_not_blamed_for_the_templates_own_words(tmp_path):
    body = '<text x="-90" y="9">Keep <tspan>a</tspan> note</text>'
    [finding] = draw(tmp_path, svg(body), "name\nA\nNote\n").findings
    assert (finding.severity, finding.place.file) == ("warning", "card.svg")


def test_underlining(tmp_path):
    body = '<text x="5" y="30" font-size="20" fill="red" text-decoration="underline">HH</text>'
    draw(tmp_path, svg(body)).shows((18, 32.6, (255, 0, 0)), (40, 32.6, (255, 255, 255)))


def test_faded_text_is_faded(tmp_path):
    body = '<g opacity=".5"><text x="5" y="60" font-size="60">█</text></g>'
    draw(tmp_path, svg(body + '<rect width="3" height="3"/>')).shows(
        (20, 40, (127, 127, 127)), (1, 1, (0, 0, 0))
    )


FRAMES = {
    "flowRoot": """<flowRoot xml:space="preserve" transform="scale(.25)" style="font-size:14px">
        <flowRegion><rect x="40" y="40" width="120" height="200"/></flowRegion>
        <flowPara style="text-align:center">{{ text }}</flowPara></flowRoot>""",
    "shape-inside": """<defs><rect id="r" x="10" y="10" width="30" height="50"/></defs>
        <text style="font-size:3.5px;white-space:pre;shape-inside:url(#r);text-align:center"><tspan
        x="10" y="13"><tspan>{{ </tspan></tspan><tspan x="10" y="17">text }}</tspan></text>""",
    "inline-size": """<text x="25" y="13" style="font-size:3.5px;inline-size:30;text-anchor:middle"
        ><tspan x="18" y="13">{{ text }}</tspan></text>""",
}


@pytest.mark.parametrize("frame", FRAMES)
def test_inkscape_frames_wrap(tmp_path, frame):
    deck = draw(tmp_path, svg(FRAMES[frame]), f"name,text\nA,{LONG}\n")
    lines = deck.lines()
    assert deck.findings == []
    assert " ".join(line.text for line in lines) == LONG
    assert lines[0].baseline == approx(13, abs=0.4)
    for line in lines:
        assert line.left >= 10
        assert (line.left + line.right) / 2 == approx(25, abs=0.1)


@pytest.mark.parametrize(
    "typed",
    [
        "{{ Hit Points }}",
        "{{ HIT_POINTS }}",
        "{{ row[&quot;Hit Points&quot;] }}",
        "{{\u00a0row[“Hit Points”] }}",
        "{% if hit_points &gt; 3 %}7{% endif %}",
        '<tspan>{</tspan><tspan style="fill:red">{ hit_</tspan><tspan dx="0">points }</tspan>}',
    ],
)
def test_jinja_survives_what_editors_do_to_it(tmp_path, typed):
    deck = draw(tmp_path, svg(f'<text x="5" y="9">{typed}</text>'), "name,Hit Points\nA,7\n")
    assert (deck.texts(), deck.findings) == (["7"], [])


ILLUSTRATOR = """<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
  <!ENTITY ns_ai "urn:example:illustrator">
  <!ENTITY st1 "fill:#FF0000;">
]>
<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="&ns_ai;" x="0px" y="0px"
  viewBox="0 0 170.079 226.772" style="enable-background:new 0 0 170 227;" xml:space="preserve">
<style type="text/css"><![CDATA[
.st2{font-family:'Alegreya-Bold';} .st3{font-size:12px;} ]]></style>
<switch><foreignObject requiredExtensions="&ns_ai;" width="1" height="1"><i:pgfRef/></foreignObject>
<g i:extraneous="self"><rect style="&st1;" width="20" height="20"/>
<text transform="matrix(1 0 0 1 28.346 85.039)"><tspan
 x="0" y="0" class="st2 st3">{{ na</tspan><tspan
 x="21" y="0" class="st2 st3">me }} wins</tspan><tspan
 x="0" y="14.4" class="st2 st3">Next</tspan></text>
</g></switch></svg>"""


def test_an_illustrator_file(tmp_path):
    deck = draw(tmp_path, ILLUSTRATOR, "name\nFrederick\n")
    first, second = deck.lines()
    assert (first.text, second.text, deck.findings) == ("Frederick wins", "Next", [])
    assert (first.left, first.baseline, first.points) == approx((10, 30, 12), abs=0.02)
    assert deck.runs()[0].font[:2] == ("Alegreya", True)
    deck.shows((3, 3, (255, 0, 0)))


def test_parts_that_were_placed_by_hand_stay_apart(tmp_path):
    parts = '<tspan x="5" y="20">{{ name }}</tspan><tspan x="50" y="20">{{ cost }}</tspan>'
    deck = draw(tmp_path, svg(f'<text font-size="4">{parts}</text>'), "name,cost\nOwl,5\n")
    assert [(run.text, run.x) for run in deck.runs()] == [("Owl", 5), ("5", 50)]
