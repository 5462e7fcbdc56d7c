"""Cells as numbers and truth values, in templates, sheets and expressions."""

import openpyxl
import pytest

from generator.pipeline import check
from tests.render.deck import draw, svg
from tests.support import build_kit, page_texts, write_kit

ROW = 'name,cost,power,share,rare,foil,blank,text\nOak,9,10,"-1,26",FALSCH,yes,,No\n'
DECK = 'cover = false\n[components.deck]\nkind = "cards"\ntable = "t.csv"\n'
TABLE = "name,cost,rare\nOak,9,TRUE\nElm,10,FALSE\nAsh,0,no\nFir,2,Ja\n"


def line(content):
    return svg(f'<text x="5" y="9">{content}</text>')


def printed(folder, files, component="deck"):
    build_kit(write_kit(folder, files), folder / "out")
    return " ".join(" ".join(page_texts(folder / "out" / f"{component}.pdf")).split())


def errors(folder, files):
    return [f for f in check(write_kit(folder, files)) if f.severity == "error" and not f.accepted]


@pytest.mark.parametrize(
    ("expression", "text"),
    [
        ("cost in [0, 9], 9 in [cost], cost in range(10), cost not in (1, 2)", "True " * 4),
        ("cost in {9: 0}, cost in ['9'], cost in '19', (cost, 1) == (9, 1)", "True " * 4),
        ("power > cost, 3 < cost < power, 9 == cost, cost == '9'", "True " * 4),
        ("range(cost)|length, range(blank)|length, range(cost, power)|first", "9 0 9"),
        ("[cost, power]|max, [cost, power, 9.5, blank]|min, [share, -5]|max", "10 9 -1,26"),
        ("[cost, power, blank]|sum, [power, name, cost]|sort|join('/')", "19 9/10/Oak"),
        (
            "share|abs, share|round(1), -cost, '%02d'|format(cost), '%.1f' % share",
            "1.26 -1.3 -9 09 -1.3",
        ),
        ("'abcdefghijk'[cost], 'abcdefghijk'[cost:power], {9: 'nine'}[cost]", "j j nine"),
        (
            "cost is odd, power is divisibleby 5, cost is number, name is number",
            "True True True False",
        ),
        ("not rare, rare == false, foil == true, rare is false, foil == 'yes'", "True " * 5),
        ("rare, foil, cost + foil, rare|int, 'a' if rare else 'b'", "FALSCH yes 10 0 b"),
        ("text if text, text ~ '!', rare if rare else '-'", "No No! -"),
    ],
)
def test_a_cell_counts_as_what_it_holds(tmp_path, expression, text):
    deck = draw(tmp_path, line("{% for v in [" + expression + "] %}{{ v }} {% endfor %}"), ROW)
    assert (deck.codes, deck.texts()) == ([], [text.strip()])


@pytest.mark.parametrize(
    ("printed", "text"),
    [
        ("{{ text or '-' }} {{ blank or text or '-' }} {{ rare or '-' }}", "No No -"),
        ("{{ text | default('-', true) }} {{ blank | d('-', true) }}", "No -"),
        ("{{ (text or '-') | upper }} {{ 'a' if text or blank else 'b' }}", "NO b"),
    ],
)
def test_a_stand_in_for_a_blank_does_not_replace_a_no(tmp_path, printed, text):
    assert draw(tmp_path, line(printed), ROW).texts() == [text]


def test_an_if_holds_for_a_zero_and_prints_a_no_that_it_guards(tmp_path):
    content = "{% if cost %}a{% endif %}{% if text %}b{% endif %}{% if text %}{{ text }}{% endif %}"
    assert draw(tmp_path, line(content), "name,cost,text\nA,0,No\n").texts() == ["aNo"]


def test_the_bundled_card_prints_cells_that_say_no(tmp_path):
    text = printed(tmp_path, {"kit.toml": DECK, "t.csv": "name,text\nNein,False\n"})
    assert "Nein" in text and "False" in text


def test_a_sheet_chooses_sorts_and_adds_rows_by_their_values(tmp_path):
    settings = '[tables]\nt = "t.csv"\n[components.list]\nkind = "sheet"\nfile = "list.md"\n'
    sheet = """{% set t = tables.t %}
{{ t|sort(attribute="cost")|map(attribute="name")|join(" ") }};
{{ t|selectattr("rare")|map(attribute="name")|join(" ") }};
{{ t|selectattr("cost", "gt", 2)|sum(attribute="cost") }}; {{ (t|max(attribute="cost")).name }};
{{ t|groupby("cost")|map(attribute="grouper")|join(" ") }}; {{ t[1].rare }}.

{{ table(t[2:3]) }}
"""
    text = printed(tmp_path, {"kit.toml": settings, "t.csv": TABLE, "list.md": sheet}, "list")
    assert "Ash Fir Oak Elm; Oak Fir; 19; Elm; 0 2 9 10; FALSE." in text and "Ash 0 no" in text


@pytest.mark.parametrize(
    ("where", "names"),
    [
        ("rare", "Oak Fir"),
        ("not rare", "Elm Ash"),
        ("rare = true", "Oak Fir"),
        ("rare = 'no'", "Ash"),
        ("cost", "Oak Elm Fir"),
        ("cost in range(3) and [cost, 1]|max = 1", "Ash"),
    ],
)
def test_a_where_reads_numbers_and_truth_values(tmp_path, where, names):
    text = printed(tmp_path, {"kit.toml": f'{DECK}where = "{where}"', "t.csv": TABLE})
    assert [name for name in ("Oak", "Elm", "Ash", "Fir") if name in text] == names.split()


@pytest.mark.parametrize("holds", ["a + b = 3", "a > b"])
def test_a_blank_beside_a_number_in_a_rule_is_a_slip(tmp_path, holds):
    rule = f'[[checks.rules]]\ntable = "deck"\nholds = "{holds}"'
    found = errors(tmp_path, {"kit.toml": DECK + rule, "t.csv": "name,a,b\nOak,2,1\nElm,3,\n"})
    assert [(f.code, f.place.line) for f in found] == [("bad-expression", 3)]


def test_a_workbooks_cells_print_as_shown_and_count_as_stored(tmp_path):
    book = openpyxl.Workbook()
    rows = [["Oak", 2, 1200, 0.5], ["Elm", 0, 1500, 1], ["Ash", 1, 0, 1], ["Fir", 1, 3, 1]]
    for row in [["name", "count", "cost", "chance"], *rows]:
        book.active.append(row)
    for column, code in zip("BCD", ('0"x";;', '#,##0;-0;"free"', "0%"), strict=True):
        for cell in book.active[column]:
            cell.number_format = code
    book.save(tmp_path / "t.xlsx")
    settings = """template = "t.svg"
where = "cost > 1000 or cost = 'free'"
[checks.tables.deck.columns]
cost = { type = "whole number", max = 1500 }
[[checks.rules]]
holds = "total('deck', 'cost') = 2703 and count('deck', cost=0) = count('deck', cost='free') = 1"
[[checks.rules]]
holds = "values('deck', 'cost')|max = 1500 and count('deck', chance=true) = 4"
"""
    files = {
        "kit.toml": DECK.replace("t.csv", "t.xlsx") + settings,
        "t.svg": line("{{ name }} {{ cost }} {{ chance }} {{ cost * chance }};"),
    }
    text = printed(tmp_path, files)
    assert text.count("Oak 1,200 50% 600;") == 2 and "Ash free 100% 0;" in text
    assert "Elm" not in text and "Fir" not in text


@pytest.mark.parametrize(
    ("use", "code"),
    [
        ("{{ range(text)|length }}", "template-error"),
        ("{{ text|int }}", "bad-number"),
        ("{{ cost * 2 }}", "ambiguous-number"),
    ],
)
def test_a_fault_of_many_rows_is_reported_once(tmp_path, use, code):
    table = "name,text,cost\n" + "".join(f'N{n},w{n},"1,{n}"\n' for n in range(200, 500))
    files = {"kit.toml": DECK + 'template = "t.svg"', "t.csv": table, "t.svg": line(use)}
    assert [f.code for f in errors(tmp_path, files)] == [code]


def test_cells_that_nearly_match_a_where_stop_once(tmp_path):
    table = "name,type\nA,Hero\nB,Heroes\nC,hero\nD,Hreo\nE,Herb\nF,Herb\nG,hero\n"
    files = {"kit.toml": DECK + "where = \"type = 'Hero'\"\n", "t.csv": table}
    (finding,) = errors(tmp_path, files)
    assert '"Heroes" (row 3), "hero" (rows 4, 8), "Hreo" (row 5) under' in finding.message
    files["kit.toml"] += '[[accept]]\ncode = "near-match"\nreason = "They differ."'
    assert errors(tmp_path, files) == []


def test_a_spelling_that_another_deck_chooses_is_a_word_of_its_own(tmp_path):
    other = '[components.more]\nkind = "cards"\ntable = "t.csv"\nwhere = "type = \'Units\'"'
    settings = f"{DECK}where = \"type = 'Unit'\"\n{other}"
    assert errors(tmp_path, {"kit.toml": settings, "t.csv": "name,type\nA,Unit\nB,Units\n"}) == []


def test_a_neighbour_listed_twice_with_two_kinds_stops(tmp_path):
    files = {"kit.toml": '[tables]\nmap = "m.csv"', "m.csv": "name,neighbours\nA,B; B (sea)\nB,A\n"}
    (finding,) = errors(tmp_path, files)
    assert finding.code == "link-kinds-differ" and "as land and as sea" in finding.message
