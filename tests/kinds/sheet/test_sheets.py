"""Sheets, measured in the PDF that `pnp build` writes."""

import numpy as np
import pdfplumber
import pytest
from PIL import Image
from pytest import approx

from tests.support import build_kit, check_json, page_pixels, page_texts, write_kit

MM = 25.4 / 72
SENTENCE = "Each player moves one army into a neighbouring realm and may attack it. "
AWKWARD = [
    *("a | b", "# not a heading", "1. not a list", "_x_ ______", "`tick`", "[a](b) [[c]] [ ]"),
    *("& &amp; <b>", "{{ 7*7 }}", "=SUM(A1)", "2 * 3 * 4", "{undeclared}", "::: page", "~~x~~ \\"),
]


def kit_of(folder, markdown, keys="", top="", files=None):
    toml = f'cover = false\n{top}\n[components.s]\nkind = "sheet"\nfile = "s.md"\n{keys}\n'
    return write_kit(folder / "kit", {"kit.toml": toml, "s.md": markdown, **(files or {})})


@pytest.fixture
def printed(tmp_path):
    def pdf(markdown, keys="", top="", files=None, flags=()):
        build_kit(
            kit_of(tmp_path, markdown, keys, top, files), tmp_path / "out", "--strict", *flags
        )
        return tmp_path / "out" / "kit.pdf"

    return pdf


def words(pdf):
    """For each page, the words above the footer, with their places in millimetres."""
    with pdfplumber.open(pdf) as document:
        pages = [page.extract_words(extra_attrs=["size"]) for page in document.pages]
    return [
        [
            {**word, **{side: word[side] * MM for side in ("x0", "x1", "top", "bottom")}}
            for word in page
            if word["size"] > 7.4
        ]
        for page in pages
    ]


def word(pdf, text):
    return next(each for page in words(pdf) for each in page if each["text"] == text)


def dark_rows(pdf, x_mm, darker_than=200):
    """The heights in mm at which ink starts, down one line of the first page."""
    column = page_pixels(pdf, dpi=254)[:, round(x_mm * 10)].min(axis=1) < darker_than
    return np.flatnonzero(column[1:] & ~column[:-1]) / 10


@pytest.mark.parametrize(
    "markdown",
    [
        "{% for r in tables.t %}\n{{ r.text }}\n\n{% endfor %}",
        "{% for r in tables.t %}\n- {{ r.text|trim ~ '' }}\n{% endfor %}",
        "| a | b |\n|-|-|\n{% for r in tables.t %}\n| {{ r.text }} | end |\n{% endfor %}",
        "{% macro m(x) %}## {{ x }}{% endmacro %}\n"
        "{% for r in tables.t %}\n{{ m(r.text) }}\n{% endfor %}",
        "{{ table(tables.t) }}",
        "| a |\n|-|\n{% for r in tables.t %}\n| {{ shade(0.1) ~ r.text }} |\n{% endfor %}",
    ],
)
def test_cells_print_as_typed(printed, markdown):
    csv = "id,text\n" + "".join(f'x,"{cell}"\n' for cell in [*AWKWARD, "two\n\nlines **{n}**"])
    pdf = printed(markdown, top='[facts]\nn = 8\n[tables]\nt = "t.csv"', files={"t.csv": csv})
    (text,) = page_texts(pdf)
    assert [cell for cell in [*AWKWARD, "two lines 8"] if cell not in text] == []


def test_a_bare_file_is_not_jinja(tmp_path):
    typed = "Roll {{ 2*2 }} dice {# keep #} {% if %}"
    build_kit(write_kit(tmp_path, {"r.md": typed}) / "r.md", tmp_path / "out")
    assert typed in page_texts(tmp_path / "out" / "kit.pdf")[0]


@pytest.mark.parametrize(
    ("markdown", "expected"),
    [
        ('<div class="title">\nRebuild **it**\n</div>\nnext', "Rebuild it next"),
        ("<table><tr><td>a</td><td>b</td></tr></table>", "a b"),
        ("Give <player> a card<br>now <!-- later -->", "Give <player> a card now"),
        ("<!-- a\n\nb --> after", "after"),
        ("{% set n %}\n3\n{% endset %}\n{{ n|int + 1 }}", "4"),
        ("```text\na\n```\n~~~ Act two ~~~\nb", "a Act two ~~~ b"),
        ("[Optional]: yes", "[Optional]: yes"),
        ("## A {#a}\n\nkept\n\n{# remark #}\nend", "A kept end"),
        ("{% raw %}\n{% if %}\nx\n{% endraw %}", "{% if %} x"),
        ("[site](https://example.org) [A](#a)\n\n## A", "site (https://example.org) A"),
        ("1. a\n1. b\n\ntext\n\n4. c\n9. d", "1. a 2. b text 4. c 9. d"),
        ("`{n} [[x]] ____`", "{n} [[x]] ____"),
    ],
)
def test_no_text_is_lost(printed, markdown, expected):
    assert page_texts(printed(markdown))[0].startswith(expected)


def test_a_long_table_repeats_its_header_and_keeps_rows_whole(printed):
    rows = "{% for n in range(90) %}\n| start{{ n }} | one<br>end{{ n }} |\n{% endfor %}"
    pages = page_texts(printed(f"| Realm | Notes |\n|-|-|\n{rows}"))
    assert len(pages) > 2
    assert all(page.startswith("Realm Notes") for page in pages)
    for n in range(90):
        assert sum(f"start{n} one end{n} " in page for page in pages) == 1


def test_a_row_higher_than_a_page_loses_nothing(printed):
    cell = "<br>".join(f"w{n}" for n in range(150))
    pages = words(printed(f"| A | B |\n|-|-|\n| x | {cell} |"))
    assert [w["text"] for p in pages for w in p if w["text"][0] == "w"] == cell.split("<br>")
    assert max(w["bottom"] for page in pages for w in page) < 290


def test_no_page_ends_with_a_heading(printed):
    markdown = "".join(f"## Heading\n\n{SENTENCE * (1 + n * n % 7)}\n\n" for n in range(90))
    pages = words(printed(markdown, "columns = 1"))
    assert len(pages) > 5
    assert "Heading" not in [page[-1]["text"] for page in pages]


def test_a_heading_above_columns_goes_with_them(printed):
    pdf = printed("a\n::: space 240\n## Heading\n::: columns 2\n" + "> " + SENTENCE * 4)
    assert [page[0]["text"] for page in words(pdf)] == ["a", "Heading"]


def test_two_columns_end_level_under_a_title_that_spans_them(printed):
    pdf = printed(
        "# A rather long title that needs the whole Width\n\n" + f"{SENTENCE * 3}\n\n" * 11
    )
    (page,) = words(pdf)
    assert word(pdf, "Width")["top"] == approx(word(pdf, "rather")["top"])
    left, right = (
        [w for w in page if w["size"] < 11 and (w["x0"] < 105) == side] for side in (True, False)
    )
    assert max(w["x1"] for w in left) < 102
    assert max(w["bottom"] for w in left) == approx(max(w["bottom"] for w in right), abs=10)


def test_a_slight_overrun_is_tightened_onto_one_page(printed):
    (page,) = words(printed("Line of rules\n\n" * 46, "columns = 1"))
    assert len(page) == 3 * 46
    assert min(w["size"] for w in page) > 8.99


def test_page_breaks_make_no_empty_pages(printed):
    pdf = printed("::: page\none\n::: page\n::: page\ntwo\n::: page\n")
    assert [[w["text"] for w in page] for page in words(pdf)] == [["one"], ["two"]]


def test_a_column_break(printed):
    pdf = printed("one\n\ntwo\n\nthree\n::: column\nfour", "columns = 2")
    assert word(pdf, "three")["x0"] < 105 < word(pdf, "four")["x0"]
    assert word(pdf, "four")["top"] == approx(word(pdf, "one")["top"])


@pytest.mark.parametrize(
    "markdown",
    [
        "1. one\n   - two\n     - three\n2. four",
        "1. one\n  - two\n    - three\n2. four",
        "•\u00a0one\n  •\u00a0\u00a0two\n    • three\n•\u00a0four",
        "10. one\n  • two\n    ◦ three\n11. four",
        "•\tone\n\t◦\ttwo\n\t\t▪\tthree\n•\tfour",
    ],
)
def test_nested_lists_step_in(printed, markdown):
    pdf = printed(markdown)
    one, two, three, four = (word(pdf, text)["x0"] for text in ("one", "two", "three", "four"))
    assert one + 2 < two < three - 2
    assert four == approx(one)


def test_pasted_bullets_each_start_a_line_but_code_keeps_its_own(printed):
    pdf = printed("Limits\n• hand • six\n• rounds\n\nCode\n\n    • kept\n\n```\n• fenced\n```")
    assert page_texts(pdf)[0].startswith("Limits • hand • six • rounds Code • kept • fenced")
    top = {text: word(pdf, text)["top"] for text in ("Limits", "hand", "six", "rounds")}
    assert top["Limits"] < top["hand"] == top["six"] < top["rounds"]


def test_the_finding_about_equal_cells_of_a_table_names_each(tmp_path):
    found = check_json(kit_of(tmp_path, "| a |\n|---|\n| \u4e2d |\n| b |\n| \u4e2d |"))
    assert [(f["code"], f["line"]) for f in found] == [("missing-glyph", 3)]
    assert "The same goes for line 5." in found[0]["message"]


def test_a_fact_without_its_prefix_gets_the_whole_name(tmp_path):
    (found,) = check_json(kit_of(tmp_path, "Hold {{ hand }}.", top="[facts]\nhand = 3"))
    assert found["message"] == 'The template for "S" asks for "hand", which is not known.'
    assert found["hint"] == 'Did you mean "facts.hand"?'


@pytest.mark.parametrize(
    "markdown",
    ["::: lines 4", "Name: ____\\\nDate: ____\n\n____\n\n____", "| | |\n|-|-|\n" + "| a | |\n" * 3],
)
def test_there_is_room_for_a_pen(printed, markdown):
    lines = dark_rows(printed(markdown), 170)[:4]
    assert len(lines) == 4
    assert all(7 <= step <= 10.5 for step in np.diff(lines))


def test_stated_widths_and_alignment(printed):
    pdf = printed(
        "::: table widths=30,50,*\n| a | b | c |\n|-|-|-|\n| x | 1200 | y |\n| x | 7 | y |"
    )
    assert word(pdf, "c")["x0"] - word(pdf, "a")["x0"] == approx(80, abs=0.01)
    assert word(pdf, "7")["x1"] == approx(word(pdf, "1200")["x1"], abs=0.01)


def test_a_stated_width_divides_no_word(printed):
    assert "Round" in page_texts(printed("::: table widths=5,*\n| Round | b |\n|-|-|\n| 1 | |"))[0]


def test_html_headings_are_headings(printed):
    pdf = printed('<div class="title">\nName\n</div>\n\n<h1>Part</h1>\n\ntext\n\n# Other')
    name, part, other, text = (word(pdf, w)["size"] for w in ("Name", "Part", "Other", "text"))
    assert name > part == approx(other)
    assert other > text


def extent(pdf, is_ink):
    """The width and height in mm of the chosen pixels, in the upper half of the first page."""
    rows, columns = np.nonzero(is_ink(page_pixels(pdf, dpi=254)[:1400].astype(int)))
    return (np.ptp(columns) + 1) / 10, (np.ptp(rows) + 1) / 10


def is_blue(pixels):
    return pixels[..., 2] - pixels[..., 0] > 128


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_scale_bar_is_true(printed, paper):
    pdf = printed("{{ scale_bar(100) }}", "columns = 2", flags=("--paper", paper))
    assert extent(pdf, lambda pixels: pixels.max(axis=2) < 128)[0] == approx(100, abs=0.2)


def test_a_drawing_has_its_true_size(printed):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">'
        '<rect width="{{ width }}" height="{{ height }}" fill="{{ paint }}"/></svg>'
    )
    pdf = printed('{{ drawing("d.svg", 120, 20, paint="blue") }}', files={"d.svg": svg})
    assert extent(pdf, is_blue) == approx((120, 20), abs=0.25)


def test_a_picture_keeps_its_proportions(printed, tmp_path):
    Image.new("RGB", (800, 400), "blue").save(tmp_path / "p.png")
    pdf = printed(
        "![](<my p.png>){width=60}", files={"my p.png": (tmp_path / "p.png").read_bytes()}
    )
    assert extent(pdf, is_blue) == approx((60, 30), abs=0.25)


def test_shading_and_low_ink(printed):
    markdown = (
        '::: table widths=40,20 height=10\n| a | b |\n|-|-|\n| {{ shade("blue") }}1 | 2 |\n\n> c'
    )
    assert extent(printed(markdown), is_blue) == approx((40, 10), abs=0.4)
    assert (page_pixels(printed(markdown, flags=["--low-ink"])).min(axis=2) < 250).mean() < 0.004


def test_a_sheet_for_each_row(tmp_path):
    keys = 'table = "t.csv"\nwhere = "amount > 1"\ncopies = 2\n'
    keys += 'landscape = true\nvalues = { by = "me" }'
    files = {"t.csv": "name,amount\nNorth,5\nSouth,7\nWest,1\n"}
    kit = kit_of(tmp_path, "# {{ name }} {{ row.amount }} {{ by }}", keys, files=files)
    pieces = build_kit(kit, tmp_path / "all")["pieces"]
    assert [(p["id"], len(p["placements"])) for p in pieces] == [("s/north", 2), ("s/south", 2)]
    assert pieces[0]["size"][0] > pieces[0]["size"][1]
    build_kit(kit, tmp_path / "one", "--only", "s/south")
    assert [text[:10] for text in page_texts(tmp_path / "one" / "kit.pdf")] == ["South 7 me"] * 2


@pytest.mark.parametrize(
    ("markdown", "code", "line"),
    [
        ("text\nand 日", "missing-glyph", 2),
        ("::: pgae", "bad-layout-line", 1),
        ("::: lines 9999", "bad-layout-line", 1),
        ("> ::: columns 2", "bad-layout-line", 1),
        ("::: table widths=9,9\n| a |\n|-|", "bad-layout-line", 1),
        (":::", "stray-layout-line", 1),
        ("::: small\ntext", "stray-layout-line", 1),
        ("::: table form\ntext", "stray-layout-line", 1),
        ("| a |\n|-|\n| b | lost |", "ragged-sheet-table", 3),
        ("|" + " Mmmmmmmmmmm |" * 20 + "\n|" + "-|" * 20, "table-too-wide", 1),
        ("<center>a</center>", "html-tag", 1),
        ("![](absent.png)", "missing-file", 1),
        ("![](../outside.png)", "outside-kit", 1),
        ("![](absent.png){width=wide}", "bad-picture-size", 1),
        ("{{ scale_bar(400) }}", "drawing-too-large", 1),
        ("{{ scale_bar(-1) }}", "bad-drawing", 1),
        ("{{ shade('blurple') }}", "bad-colour", 1),
        ("{{ table([{'a': 1}], ['b']) }}", "unknown-column", 1),
        ("{{ icon('no-such-thing') }}", "unknown-icon", 1),
        ("{{ facts.nothing }}", "unknown-name", 1),
        (">" * 200 + " deep", "sheet-limit", 1),
    ],
)
def test_findings_name_the_line_as_typed(tmp_path, markdown, code, line):
    before = "{% for n in range(9) %}\nFiller\n\n{% endfor %}\n{# a\nremark #}\n"
    found = check_json(kit_of(tmp_path, before + markdown))
    assert (code, "s.md", 6 + line) in [(f["code"], f["file"], f["line"]) for f in found]


def test_findings_name_the_cell_and_the_included_file(tmp_path):
    files = {"t.csv": "name,text\nA,日\n", "part.md": "\n\n本"}
    markdown = '{{ table(tables.t) }}\n{% include "part.md" %}\n'
    found = check_json(kit_of(tmp_path, markdown, top='[tables]\nt = "t.csv"', files=files))
    (missing,) = [f for f in found if f["code"] == "missing-glyph"]
    assert (missing["file"], missing["line"]) == ("part.md", 3)
    assert "t.csv:2 (text)" in missing["message"]


@pytest.mark.parametrize(
    ("markdown", "code"),
    [
        ("", "empty-sheet"),
        ("|" + "a<br>" * 80 + "|\n|-|\n|b|", "sheet-overflow"),
        ("a\n::: page\n" * 301, "sheet-limit"),
        ("{{ 'word ' * 300000 }}", "sheet-limit"),
    ],
    ids=["empty", "overflow", "pages", "characters"],
)
def test_findings_about_the_whole_sheet(tmp_path, markdown, code):
    assert [(f["code"], f["file"]) for f in check_json(kit_of(tmp_path, markdown))] == [
        (code, "s.md")
    ]


@pytest.mark.parametrize("sign", ["shade(0.2)", 'icon("sun")', '" "'])
def test_emphasis_works_right_beside_a_value_that_is_no_word(printed, sign):
    pdf = printed(
        "| A | B |\n|-|-|\n| {{ S }}**+2** | **Sum:**{{ S }} |".replace("{ S", "{ " + sign)
    )
    [text] = page_texts(pdf)
    assert "A B +2 Sum:" in text
    assert "*" not in text


@pytest.mark.parametrize(("paper", "height"), [("a4", 297), ("letter", 279.4)])
def test_lines_fill_what_the_page_has_left(printed, paper, height):
    markdown = "One\n\n::: lines fill\n\nTwo\n\n::: lines fill\n\nEnd"
    [[one, two, end]] = words(printed(markdown, flags=("--paper", paper)))
    assert two["top"] - one["top"] == approx(end["top"] - two["top"], abs=0.1)
    assert height - 15 - 2 * 9 < end["bottom"] <= height - 15
