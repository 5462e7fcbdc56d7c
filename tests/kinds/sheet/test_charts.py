"""Charts on sheets, measured in the PDF."""

import json

import numpy as np
import pdfplumber
import pytest

from tests.support import build_kit, check_json, edit, page_pixels, page_texts, run_pnp, write_kit

KIT = """cover = false
[facts]
wolves = 6
[theme]
accent = "#004000"
text_font = "Alegreya"
[tables]
deck = "deck.csv"
[components.page]
kind = "sheet"
file = "page.md"
[components.deck]
kind = "cards"
table = "deck"
hide = ["secret"]
"""
DECK = """name,Category,cost,count,secret
Wolf,Beast,1,{wolves},Hush
Bat,beast,4,2,Hush
Dew,Spell,1.0,4,Hush
Cut,Relic,9,0,Hush
"""


def kit_with(tmp_path, markdown):
    return write_kit(tmp_path / "kit", {"kit.toml": KIT, "deck.csv": DECK, "page.md": markdown})


def printed(tmp_path, markdown, *flags):
    build_kit(kit_with(tmp_path, markdown), tmp_path / "out", "--only", "page", *flags)
    return tmp_path / "out" / "page.pdf"


def filled_boxes(pdf):
    """In the order in which they are drawn."""
    with pdfplumber.open(pdf) as document:
        page = document.pages[0]
        assert not page.images and all("Alegreya" in char["fontname"] for char in page.chars)
        return [box for box in page.rects + page.curves if box["fill"]]


def test_bars_are_as_long_as_the_copies_of_each_type(tmp_path):
    pdf = printed(tmp_path, '{{ count_chart("deck", "type") }}')
    beasts, spells = filled_boxes(pdf)
    assert beasts["width"] / spells["width"] == pytest.approx(8 / 4, abs=0.01)
    red, green, blue = beasts["non_stroking_color"]
    assert green > red == blue
    assert "12 cards by type Beast Spell" in page_texts(pdf)[0]


def test_costs_stand_in_order_with_room_for_those_that_are_missing(tmp_path):
    pdf = printed(tmp_path, '{{ count_chart("deck", "cost") }}')
    ones, fours = filled_boxes(pdf)
    assert ones["height"] / fours["height"] == pytest.approx(10 / 2, abs=0.01)
    assert "1 2 3 4" in page_texts(pdf)[0]


def test_the_chances_of_a_hand(tmp_path):
    text = page_texts(printed(tmp_path, '{{ draw_chart("deck", 2, "category == \'Spell\'") }}'))[0]
    # Of 66 hands, 28 have no spell, 32 one and 6 two.
    assert "42.4% 48.5% 9.1%" in text and "100% 57.6% 9.1%" in text


def test_an_interval_reaches_from_its_low_to_its_high(tmp_path):
    pdf = printed(tmp_path, '{{ chart([["a", 0.5, 0.25, 0.75]], low=2, high=3, percent=true) }}')
    (bar,) = filled_boxes(pdf)
    with pdfplumber.open(pdf) as document:
        level = [line for line in document.pages[0].lines if line["height"] == 0]
    assert [(line["x0"] - bar["x0"]) / bar["width"] for line in level] == pytest.approx([0.5], 0.01)
    assert level[0]["width"] == pytest.approx(bar["width"], 0.01)
    assert "50% 25–75" in page_texts(pdf)[0]


@pytest.mark.parametrize("flags", [(), ("--low-ink",)])
def test_the_parts_of_a_column_differ_in_greyscale(tmp_path, flags):
    markdown = '{{ chart([["a", 1, 1]], 0, [1, 2], kind="columns") }}'
    pdf = printed(tmp_path, markdown, *flags)
    grey = page_pixels(pdf, dpi=144).mean(axis=2)
    insides = [
        grey[
            int(2 * b["top"]) + 4 : int(2 * b["bottom"]) - 4,
            int(2 * b["x0"]) + 4 : int(2 * b["x1"]) - 4,
        ]
        for b in filled_boxes(pdf)
        if b["height"] > 30
    ]
    plain, hatched = map(np.std, insides)
    assert plain < 1 and hatched > 5


@pytest.mark.parametrize("kind", ["bars", "dots", "columns", "lines"])
def test_many_long_labels_stay_on_the_paper(tmp_path, kind):
    rows = [[f"The {n}th of many rather long labels", n - 5] for n in range(90)]
    pdf = printed(tmp_path, f'::: columns 3\n{{{{ chart({rows}, kind="{kind}") }}}}')
    with pdfplumber.open(pdf) as document:
        for page in document.pages:
            assert all(40 < c["x0"] < c["x1"] < page.width - 40 for c in page.chars)
            assert all(c["size"] >= 6 and c["bottom"] < page.height for c in page.chars)
    assert kind == "lines" or "89th" in " ".join(page_texts(pdf))


@pytest.mark.parametrize(
    ("call", "code", "file"),
    [
        ('chart(tables.deck, "name", "category")', "bad-chart", "deck.csv"),
        ('chart(tables.deck, "name", "kost")', "unknown-column", "page.md"),
        ('count_chart("deck", "kost")', "unknown-column", "page.md"),
        ('count_chart("deck", where="cost > 5")', "bad-chart", "page.md"),
        ('count_chart("deck", kind="pie")', "bad-chart", "page.md"),
        ("chart([])", "bad-chart", "page.md"),
        ("chart(range(401))", "bad-chart", "page.md"),
        ("chart([1e308, 1])", "bad-chart", "page.md"),
        ('draw_chart("deck", 2.5, "true")', "bad-draw", "page.md"),
    ],
)
def test_a_slip_gives_one_error(tmp_path, call, code, file):
    found = check_json(kit_with(tmp_path, f"{{{{ {call} }}}}"))
    assert [(f["code"], f["file"]) for f in found if f["severity"] == "error"] == [(code, file)]


def test_a_fact_behind_a_count_reprints_the_chart_and_nothing_hidden_leaves(tmp_path):
    kit = kit_with(tmp_path, '{{ draw_chart("deck", 2, "cost < 2") }}')
    assert "Hush" not in json.dumps(build_kit(kit, tmp_path / "old"))
    edit(kit / "kit.toml", "wolves = 6", "wolves = 7")
    changes = json.loads(run_pnp("diff", tmp_path / "old", kit, "--format", "json").stdout)
    assert "wolves" in json.dumps([c for c in changes["pieces"] if c["id"] == "page/page"])
