"""Loading templates, their errors, and the limits on kits that are not trusted."""

import pytest

from generator.diagnostics import KitError, Place
from generator.templating.sandbox import evaluate
from tests.render.deck import RED, draw, svg
from tests.support import build_kit, check_json, page_texts, run_pnp, write_kit

TABLE = "name,cost\nGold,2\nDust,0\nSalt,0\n"


def line(content):
    return svg(f'<text x="5" y="9">{content}</text>')


def test_a_kit_overrides_a_bundled_template_and_extends_it(tmp_path):
    mine = '{% extends "cards/front.svg" %}'
    mine += '{% block extra %}<text x="9" y="80">Mine</text>{% endblock %}'
    settings = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\n'
    write_kit(tmp_path, {"kit.toml": settings, "cards.csv": TABLE, "cards/front.svg": mine})
    build_kit(tmp_path, tmp_path / "out")
    text = page_texts(tmp_path / "out" / "deck.pdf")[0]
    assert text.count("Mine") == 3 and "Gold" in text


def test_every_misspelt_column_is_one_error_with_a_suggestion(tmp_path):
    deck = draw(tmp_path, line("{{ nmae }}\n{{ row.cots }}\n{{ theme.acent }}"), TABLE)
    assert [(f.code, f.place[:2], f.hint) for f in deck.findings] == [
        ("unknown-column", ("card.svg", 1), 'Did you mean "name"?'),
        ("unknown-column", ("card.svg", 2), 'Did you mean "cost"?'),
        ("unknown-name", ("card.svg", 3), 'Did you mean "accent"?'),
    ]
    assert "Salt" in deck.texts(2)


def test_a_dot_after_a_function_is_answered_with_its_brackets(tmp_path):
    settings = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'
    kit = write_kit(tmp_path, {"kit.toml": settings, "rules.md": "{{ rule.retreat }}"})
    [finding] = check_json(kit)
    assert finding["hint"] == 'Write rule("retreat"), with brackets.'


@pytest.mark.parametrize("use", ["{% if cots %}x{% endif %}", "{{ cots | upper }}", "{{ [cots] }}"])
def test_a_misspelt_column_is_never_a_blank(tmp_path, use):
    assert draw(tmp_path, line(use), TABLE).codes == ["unknown-column"]


def test_an_error_names_the_template_line_and_the_first_row(tmp_path):
    files = {"part.svg": "\n\n{{ 6 // cost }}"}
    deck = draw(tmp_path, line('{% include "part.svg" %}'), TABLE, files)
    assert deck.texts(0) == ["3"]
    assert [(f.code, f.place[:2]) for f in deck.findings] == [("template-error", ("part.svg", 3))]
    assert "cards.csv, row 3" in deck.findings[0].message


def test_cells_that_hold_numbers_count_as_numbers(tmp_path):
    content = (
        '{{ cost * 2 }} {{ cost + 1 }} {{ "x" * cost }} {{ cost == 2 }} {{ cost / 4 }} {{ id }}'
    )
    deck = draw(tmp_path, line(content), "name,cost,id\nA,2,007\n")
    assert deck.texts() == ["4 3 xx True 0.5 007"]


def test_a_column_hidden_by_a_built_in_name_is_reported(tmp_path):
    deck = draw(tmp_path, line("{{ height }} {{ row.height }}"), "name,Height\nA,tall\nB,low\n")
    assert deck.codes == ["hidden-column"]
    assert "row.height" in deck.findings[0].hint


def test_a_column_may_have_the_name_of_a_function(tmp_path):
    content = "{{ range }} {{ range + 1 }} {% for n in range(2) %}{{ n }}{% endfor %}"
    assert draw(tmp_path, line(content), "name,Range\nBow,4\n").texts() == ["4 5 01"]


def test_colour_filters(tmp_path):
    content = '{{ "red" | tint(0.2) }} {{ "#fff" | shade(0.2) }} {{ "navy" | ink }}'
    assert draw(tmp_path, line(content)).texts() == ["#ffcccc #333333 #ffffff"]


@pytest.mark.parametrize(
    ("template", "code", "at"),
    [
        (line("\n{{ name"), "template-syntax", 2),
        (line("\n{{ name | shout }}"), "template-syntax", 2),
        (line('\n{% include "gone.svg" %}'), "missing-template", 2),
        (line('\n{% include "../beside.svg" %}'), "outside-kit", 2),
        (line("\n{{ name.__class__.__mro__ }}"), "template-error", 2),
        (line("\nSalt & pepper"), "bad-svg", 2),
        ("<html/>", "bad-svg", None),
        ('\n<!DOCTYPE svg [<!ENTITY a SYSTEM "../beside.svg">]>' + line("&a;"), "xml-entity", 2),
        ('<!DOCTYPE svg [<!ENTITY st1 "x"><!ENTITY st2 "&st1;">]>' + line(""), "xml-entity", 1),
    ],
)
def test_a_broken_template_is_an_error_and_a_marked_face(tmp_path, template, code, at):
    (tmp_path / "beside.svg").write_text("secret", encoding="utf-8")
    deck = draw(tmp_path / "kit", template, "name\nGold\n")
    assert [(f.code, f.place[:2]) for f in deck.findings] == [(code, ("card.svg", at))]
    assert deck.texts() == ["Gold", code]


DOUBLING = (
    "{%% set n = namespace(v=%s) %%}{%% for _ in range(99) %%}{%% set n.v = %s %%}{%% endfor %%}"
)
HUGE_EXPRESSIONS = [
    "9 ** (9 ** 9)",
    "'x' * 10 ** 12",
    "[1] * 10 ** 10",
    "'x' | center(10 ** 11)",
    "'x'.ljust(10 ** 11)",
    "'%99999999999s' % 'x'",
    "'{:99999999999}'.format(1)",
    "('x' * 10 ** 6).replace('x', 'y' * 10 ** 6)",
    "range(99999) | join('x' * 10 ** 6)",
    "[1] | batch(10 ** 11, 0) | list",
    "5 | round(-(10 ** 9))",
]


@pytest.mark.parametrize(
    "content",
    [
        "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}",
        "{% for a in range(99999) %}" + "x" * 1000 + "{% endfor %}",
        "{% macro m(n) %}{{ m(n) }}{% endmacro %}{{ m(1) }}",
        DOUBLING % ("'x'", "n.v ~ n.v"),
        DOUBLING % ("[1]", "[n.v, n.v]"),
        DOUBLING % ("3", "n.v * n.v"),
        *(f"{{{{ {expression} }}}}" for expression in HUGE_EXPRESSIONS),
    ],
    ids=lambda content: content[-50:],
)
def test_a_template_past_a_limit_is_stopped_once(tmp_path, content):
    assert draw(tmp_path, line(content), TABLE).codes == ["template-limit"]


@pytest.mark.parametrize("expression", HUGE_EXPRESSIONS)
def test_expressions_have_the_same_limits(expression):
    with pytest.raises(KitError) as raised:
        evaluate(expression, {}, Place("kit.toml", 4))
    assert raised.value.findings[0][:2] == ("bad-expression", "error")
    assert raised.value.findings[0].hint == "Use smaller numbers."


def test_few_but_heavy_steps_run_into_the_time_limit(monkeypatch):
    monkeypatch.setattr("generator.templating.sandbox.MAX_SECONDS", -1)
    with pytest.raises(KitError, match="seconds"):
        evaluate("range(9999) | map('abs') | list", {}, Place())


def test_an_expression_suggests_the_nearest_name():
    assert evaluate("players * 2 + 1", {"players": 3}, Place()) == 7
    with pytest.raises(KitError) as raised:
        evaluate("playrs * 2", {"players": 3}, Place())
    assert raised.value.findings[0].hint == 'Did you mean "players"?'


def fan_out():
    levels = (f'<g id="g{n}">' + f'<use href="#g{n + 1}"/>' * 10 + "</g>" for n in range(12))
    return f'<defs>{"".join(levels)}<g id="g12"/></defs><use href="#g0"/>'


@pytest.mark.parametrize(
    "body",
    [
        '<symbol id="a"><use href="#a"/></symbol><use href="#a"/>',
        fan_out(),
        "<g>" * 3000 + "</g>" * 3000,
        '<image href="card.svg" width="9" height="9"/>',
    ],
    ids=["uses itself", "fan-out", "deep", "shows itself"],
)
def test_a_drawing_past_a_limit_is_refused(tmp_path, body, monkeypatch):
    monkeypatch.setattr("generator.drawing.svg.reader.MAX_ELEMENTS", 5000)
    assert draw(tmp_path, svg(body), TABLE).codes == ["svg-limit"]


def test_overflow_stops_the_build_and_force_prints_it(tmp_path):
    template = svg(
        '<rect width="9" height="9" fill="red"/><text data-box="5 20 9 4">{{ name }}</text>'
    )
    draw(tmp_path, template, "name\nMuch too long for that\n").shows((4, 4, RED))
    [finding] = [f for f in check_json(tmp_path) if f["severity"] == "error"]
    assert (finding["code"], finding["file"], finding["line"]) == ("text-overflow", "cards.csv", 2)
    assert run_pnp("build", tmp_path, "-o", tmp_path / "out").exit_code == 1
    assert not (tmp_path / "out" / "deck.pdf").exists()
    run_pnp("build", tmp_path, "-o", tmp_path / "out", "--force")
    assert "Much" in page_texts(tmp_path / "out" / "deck.pdf")[0]


def test_a_short_cell_is_not_blamed_for_a_word_that_holds_it(tmp_path):
    deck = draw(tmp_path, svg('<text x="5" y="95">{{ "v" ~ 3 }}</text>'), "name,range\nBow,3\n")
    assert [(f.code, f.place.column) for f in deck.findings] == [("text-outside-trim", "")]
