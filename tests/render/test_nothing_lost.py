"""What Jinja, SVG or Markdown would drop or change without a word is printed right or reported."""

import pytest

from generator.drawing.layers import extent
from generator.drawing.paths import ellipse
from generator.geometry import Box, Size
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.pieces import deck_listing
from generator.model.face import Art, Shape
from generator.model.piece import Drawn
from generator.pipeline import load_kit
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook
from tests.render.deck import WHITE, draw, svg
from tests.support import REPOSITORY, build_kit, check_json, page_texts, write_kit

DECK = '[components.deck]\nkind = "cards"\ntable = "c.csv"\ntemplate = "t.svg"\n'
SHEET = 'cover = false\n[tables]\nc = "c.csv"\n[components.s]\nkind = "sheet"\nfile = "s.md"\n'
EXTENDS = '{% extends "bundled/cards/front.svg" %}\n'
AWKWARD = "_a_ `b` [c](d) <i>e</i> &amp;"


def places(deck):
    return [(finding.code, *finding.place) for finding in deck.findings]


def text(content, more=""):
    return f'<text x="5" y="20" font-size="4" {more}>{content}</text>'


def sheet_text(folder, markdown):
    files = {"kit.toml": SHEET, "s.md": markdown, "c.csv": f"name\n{AWKWARD}\n"}
    build_kit(write_kit(folder, files), folder / "out", "--strict")
    return page_texts(folder / "out" / "s.pdf")[0]


@pytest.mark.parametrize(
    "joined",
    [
        *("m() ~ x", "m() + x", "m() ~ x|trim|lower", "[m(), x]|join", "[m(), '']|join(x)"),
        *("m()|replace('#', '#' ~ x)", "m().replace('#', '#' ~ x)", "m().join(['', x])"),
        *("(m() ~ '%s') % x", "(m() ~ '%s')|format(x)", "m() ~ x|e", "m() ~ '**' ~ x ~ '**'"),
    ],
)
def test_a_cell_joined_to_a_macros_output_is_no_markdown(tmp_path, joined):
    start = "{% macro m() %}**No.** # {% endmacro %}{% set x = tables.c[0].name %}\n"
    printed = sheet_text(tmp_path, f"{start}{{{{ {joined} }}}}")
    assert f"No. #{AWKWARD}".replace(" ", "") in printed.replace(" ", "")
    assert "*" not in printed


def test_a_cell_joined_to_a_macros_output_keeps_its_lines_on_a_card(tmp_path):
    template = "{% macro m() %}<tspan>1.</tspan>{% endmacro %}" + svg(text("{{ m() ~ name }}"))
    assert draw(tmp_path, template, 'name\n"a<\nb"\n').texts() == ["1.a<", "b"]


@pytest.mark.parametrize("typed", ["2*3*4 and (1+2)*3*5", "Take <a card> if a<b and c>d"])
def test_sums_and_words_in_angle_brackets_print_as_typed(tmp_path, typed):
    assert typed in sheet_text(tmp_path, typed)


def test_a_list_that_is_too_long_is_refused_before_it_is_set(tmp_path):
    (found,) = check_json(write_kit(tmp_path, {"s.md": "- item\n" * 8001}) / "s.md")
    assert (found["code"], "8,000 lines" in found["message"]) == ("sheet-limit", True)


def test_number_filters_read_cells_as_arithmetic_does(tmp_path):
    template = svg(text("{{ a|float }} {{ b|int }} {{ c|int }} {{ name|int(7) }}"))
    assert draw(tmp_path, template, "name;a;b;c\nGold;1,5;−2;\n").texts() == ["1.5 -2 0 7"]


def test_words_do_not_count_as_zero(tmp_path):
    deck = draw(tmp_path, svg(text("{{ cost|int }}")), "name,cost\nA,1\nB,two\n")
    assert places(deck) == [("bad-number", "cards.csv", 3, "cost")]


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        (EXTENDS + "{% block extar %}{% endblock %}", [("unknown-block", 2)]),
        (EXTENDS + "\n" + text("Set 1"), [("outside-block", 3)]),
        (EXTENDS + "{% block extra %}{% block own %}{% endblock %}{% endblock %}\n", []),
    ],
)
def test_what_an_extending_template_would_drop_is_reported(tmp_path, template, expected):
    kit = write_kit(tmp_path, {"kit.toml": DECK, "c.csv": "name\nA\nB\n", "t.svg": template})
    assert [(found["code"], found["line"]) for found in check_json(kit)] == expected


def test_a_misspelt_element_is_reported(tmp_path):
    (found,) = draw(tmp_path, svg("\n<txet>{{ name }}</txet>")).findings
    assert (found.code, found.place.line) == ("unsupported-svg", 2)
    assert found.hint.startswith('Did you mean "text"?')


def test_a_cell_outside_any_text_is_reported_once(tmp_path):
    deck = draw(tmp_path, svg("<g>{{ name }}</g>"), "name\nGold\nIron\n")
    assert places(deck) == [("loose-text", "cards.csv", 2, "name")]


def test_a_stray_sign_between_elements_is_no_loss(tmp_path):
    deck = draw(
        tmp_path, svg('<text x="9" y="20" font-size="4">{{ name }}</text>>'), "name\nGold\n"
    )
    assert (deck.codes, deck.texts()) == ([], ["Gold"])


def test_a_cell_that_a_clip_cuts_off_is_reported(tmp_path):
    clip = '<clipPath id="c"><rect width="20" height="80"/></clipPath>'
    template = svg(f'{clip}<g clip-path="url(#c)">{text("{{ name }}")}</g>')
    deck = draw(tmp_path, template, "name\nGold\nGold and silver\n")
    assert places(deck) == [("text-clipped", "cards.csv", 3, "name")]


@pytest.mark.parametrize(("rule", "middle"), [("evenodd", WHITE), ("nonzero", (255, 128, 128))])
def test_a_clip_keeps_its_rule_in_a_see_through_group(tmp_path, rule, middle):
    ring = f'<path d="M0 0H60V60H0ZM20 20H40V40H20Z" clip-rule="{rule}"/>'
    body = f"""<clipPath id="c">{ring}</clipPath><g opacity="0.5">
        <rect width="60" height="60" fill="red" clip-path="url(#c)"/>
        <path d="M0 62H60V80H0ZM20 65H40V75H20Z" fill="red"/></g>"""
    pink = (255, 128, 128)
    draw(tmp_path, svg(body)).shows((10, 10, pink), (30, 30, middle), (30, 70, pink))


def test_a_cell_without_glyphs_is_reported_once(tmp_path):
    deck = draw(tmp_path, svg(text("{{ name }}")), "name\nカードを**二枚**引く\n")
    assert places(deck) == [("missing-glyph", "cards.csv", 2, "name")]


def test_bold_that_a_template_asks_of_a_font_without_it_is_reported_once(tmp_path):
    font = (REPOSITORY / "fonts" / "Alegreya-Regular.ttf").read_bytes()
    label = text('<tspan font-weight="bold">Name:</tspan> {{ name }}', 'font-family="Own"')
    keys = '[fonts.Own]\nregular = "own.ttf"'
    deck = draw(tmp_path, svg(label), "name\nA\nB\n**C**\n", {"own.ttf": font}, keys)
    assert [(f.code, f.place.line) for f in deck.findings] == [("missing-font-style", 7)]


def renderer_and_piece(folder, template, **options):
    files = {"kit.toml": DECK + "size = [60, 80]\nbleed = 1", "c.csv": "name\nA\n"}
    kit, findings = load_kit(write_kit(folder, {**files, "t.svg": template})), []
    (piece,) = deck_listing(kit, kit.components(Cards)[0], []).pieces
    return Renderer(kit, FontBook(kit, findings), {}, findings, **options), piece


def test_faults_rise_also_with_one_that_is_not_reported_again(tmp_path):
    renderer, piece = renderer_and_piece(tmp_path, svg("<foreignObject/>"))
    counts = []
    for design in (piece.front, piece.front, Drawn((Shape(ellipse(Box(0, 0, 9, 9)), "#000000"),))):
        renderer.face(design, Size(60, 80), piece)
        counts.append((renderer.faults, len(renderer.findings)))
    assert counts == [(1, 1), (2, 1), (2, 1)]


@pytest.mark.parametrize(("least", "reach"), [(0, 1), (0.5, 1), (3, 3)])
def test_least_bleed_carries_the_ground_further_and_tells_no_template(tmp_path, least, reach):
    template = svg('<rect width="60" height="80" fill="red"/>' + text("{{ bleed }}"))
    renderer, piece = renderer_and_piece(tmp_path, template, least_bleed=least)
    ground, words = renderer.artwork(piece).fronts[0].layers
    assert isinstance(ground, Art)
    assert [extent(shape) for shape in ground.shapes] == [Box(0, 0, 60, 80).grown(reach)]
    assert [run.text for run in words.runs] == ["1"]


def test_a_code_that_xml_forbids_is_blamed_on_its_cell(tmp_path):
    deck = draw(tmp_path, svg(text("{{ name }}")), "name\nA\ufffeB\n")
    assert places(deck) == [("missing-glyph", "cards.csv", 2, "name")]


def test_a_missing_back_is_reported_where_it_is_named(tmp_path):
    files = {"kit.toml": DECK + 'back = "gone.png"', "c.csv": "name\nA\nB\n", "t.svg": EXTENDS}
    found = check_json(write_kit(tmp_path, files))
    assert [(f["code"], f["file"], f["line"]) for f in found] == [("missing-file", "kit.toml", 5)]


def test_steps_are_limited_over_all_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("generator.templating.templates.MAX_STEPS_IN_ALL", 2500)
    template = svg("{% for turn in range(1000) %}{% endfor %}")
    (found,) = draw(tmp_path, template, "name\nA\nB\nC\nD\n").findings
    assert (found.code, "row 4" in found.message) == ("template-limit", True)


def test_pages_are_limited_over_all_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("generator.kinds.sheet.flow.MAX_PAGES_IN_ALL", 4)
    files = {"kit.toml": SHEET + 'table = "c"', "s.md": "a\n::: page\nb"}
    assert check_json(write_kit(tmp_path, {**files, "c.csv": "name\nA\nB\n"})) == []
    found = check_json(write_kit(tmp_path, {"c.csv": "name\nA\nB\nC\nD\n"}))
    assert [(f["code"], f["file"]) for f in found] == [("sheet-limit", "s.md")]
