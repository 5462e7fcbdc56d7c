import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.diagnostics import Place
from generator.typeset.markup import parse_markup

FACTS = {"rounds": 8, "half": 0.5, "sides": ("Pope", "Emperor"), "fee": "2 {coin}", "me": "{me}"}


def shown(text):
    def written(span):
        inner = f"<{span.icon}>" if span.icon else span.text
        kind = "B" * span.bold + "I" * span.italic
        return f"{kind}({inner})" if kind else inner

    return "".join(map(written, parse_markup(text, FACTS, {"coin"})))


@pytest.mark.parametrize(
    "text",
    [
        *("2 * 3 * 4", "2*3*4", "2**3**4", "a*b*c", "(1+2)*(3+4)*(5)", "5* or 6*", "*", "****"),
        *(
            "&",
            "&amp;",
            "<b>x</b>",
            "{{ 7*7 }} {{ 8*8 }}",
            "{{rounds}}",
            "{ rounds }",
            "{undeclared}",
        ),
        *("=SUM(A1)", "=A1*B1*C1", "_x_ `y` # [z](w) \\*", "**open", "* one\n* two", "A*, B*, C"),
    ],
)
def test_prints_as_typed(text):
    assert shown(text) == text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**Draw** a *card*.", "B(Draw) a I(card)."),
        ("***all***", "BI(all)"),
        ("**a *b* c**", "B(a )BI(b)B( c)"),
        ("**a *b***", "B(a )BI(b)"),
        ("**A**ttack", "B(A)ttack"),
        ("**Cost:** 3 * 4", "B(Cost:) 3 * 4"),
        ("**2*3**", "B(2*3)"),
        ("日*本*語", "日I(本)語"),
        ("{coin}{Coin} in {rounds}", "<coin><coin> in 8"),
        ("**{rounds}** {half} {sides}", "B(8) 0.5 Pope, Emperor"),
        ("{fee} {me}", "2 <coin> {me}"),
    ],
)
def test_markup(text, expected):
    assert shown(text) == expected


def test_every_span_keeps_the_place_of_its_cell():
    place = Place("cards.csv", 4, "text")
    assert {s.place for s in parse_markup("a **b** {fee}", FACTS, {"coin"}, place)} == {place}


@given(st.text("ab2 *{}\n.,", max_size=30))
def test_nothing_but_paired_stars_is_taken_out(text):
    spans = parse_markup(text, {}, ())
    printed = "".join(span.text for span in spans)
    assert printed.replace("*", "") == text.replace("*", "")
    assert printed == text or any(span.bold or span.italic for span in spans)
