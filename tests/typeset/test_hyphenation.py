"""Words that fit no line."""

import re

import pdfplumber
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.geometry import Box
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_text
from tests.support import build_kit, check_json, write_kit
from tests.typeset.setting import BUNDLED, lines, right_edge

SYLLABLES = "Ver-si-che-rungs-ge-sell-schafts-haupt-ver-samm-lungs-ein-la-dungs-schrei-ben"
WORD = SYLLABLES.replace("-", "")


def fitted(text, width, height=200, **style):
    return set_text([Span(text)], Style(points=10, **style), Box(0, 0, width, height), BUNDLED)


def printed_lines(path, folder):
    build_kit(path, folder / "out", "--strict")
    with pdfplumber.open(folder / "out" / "kit.pdf") as pdf:
        return pdf.pages[0].extract_text(), pdf.pages[0].chars


def test_a_card_divides_a_german_word_between_syllables_at_a_readable_size(tmp_path):
    table = (
        write_kit(tmp_path, {"d.csv": f"name,text\nPost,Lies das {WORD} und ziehe.\n"}) / "d.csv"
    )
    text, letters = printed_lines(table, tmp_path)

    assert WORD in text.replace("-\n", "")
    parts = text[text.index("Ver") :].split("-\n")
    ends = {SYLLABLES[: dash.start()].replace("-", "") for dash in re.finditer("-", SYLLABLES)}
    assert len(parts) > 1
    assert {"".join(parts[:n]) for n in range(1, len(parts))} <= ends
    assert next(letter["size"] for letter in letters if letter["text"] == "V") >= 9


@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ('kind = "counters"\ntable = "t.csv"', "name,attack\nGebirgsjägerregiment,4\n"),
        ('kind = "standees"\ntable = "t.csv"', "name,height\nOberhofzeremonienmeister,30\n"),
        ('kind = "sheet"\nfile = "t.md"\ncolumns = 3', f"Das {WORD}."),
        ('kind = "sheet"\nfile = "t.md"', f"| a | b |\n|-|-|\n| {WORD * 3} | 10,000 |"),
    ],
    ids=["counter", "standee", "sheet", "table"],
)
def test_other_pieces_divide_words_too(tmp_path, keys, text):
    files = {"kit.toml": f"cover = false\n[components.c]\n{keys}", "t.csv": text, "t.md": text}
    build_kit(write_kit(tmp_path / "kit", files), tmp_path / "out")
    with pdfplumber.open(tmp_path / "out" / "kit.pdf") as pdf:
        letters = "".join(letter["text"] for page in pdf.pages for letter in page.chars)
    word = max(re.findall(r"\w+", text), key=len)
    assert word in letters.replace("-", "")
    assert word[:-1] + "-" not in letters


def test_a_title_shrinks_before_it_is_divided_and_is_divided_as_seldom_as_can_be():
    shrunk, divided = (fitted("Quartermaster", width, min_points=6) for width in (15, 10))
    assert (lines(shrunk), shrunk.points < 8) == (["Quartermaster"], True)
    assert (lines(divided), divided.overflows) == (["Quarter-", "master"], False)


@pytest.mark.parametrize(
    "text", ["https://example.org/some_folder/rules.pdf?v=2", "🐑" * 12, "👩‍🌾🇩🇪" * 6]
)
def test_addresses_and_signs_get_no_hyphen(text):
    block = fitted(text, 18)
    assert (block.overflows, "".join(lines(block))) == (False, text)
    assert all(line[0] not in "\u200d🌾🇪" for line in lines(block))


@pytest.mark.parametrize(
    "number",
    ["1,000,000,000", "1234567890" * 5, "10d100+250", "12-10-14-16", "10\u00a0000\u00a0000"],
)
def test_a_number_is_never_divided(number):
    block = fitted(number, 11)
    assert (lines(block), block.overflows) == ([number], True)


def test_text_that_must_not_wrap_is_not_divided():
    assert lines(fitted(WORD, 30, wrap=False)) == [WORD]


@given(st.text("abfixßWöжא/.", min_size=20, max_size=90), st.integers(25, 60))
def test_division_loses_no_letter_and_stays_in_the_box(word, width):
    block = fitted(word, width)
    assert sorted("".join(lines(block)).replace("-", "")) == sorted(word)
    assert block.overflows or all(right_edge(run) <= width + 0.01 for run in block.runs)


def table_of(folder, cell, times):
    text = f"|{' a |' * times}\n|{'-|' * times}\n|{f' {cell} |' * times}"
    return write_kit(folder, {"t.md": text}) / "t.md"


def test_in_a_squeezed_table_words_give_way_to_numbers(tmp_path):
    sheet = table_of(tmp_path, f"{WORD} | 1,250,000", 4)
    sheet.write_text(sheet.read_text().replace(" a |", " a | b |").replace("-|", "-|-|"))
    assert [(f["code"], f["severity"]) for f in check_json(sheet)] == [
        ("table-too-wide", "warning")
    ]
    build_kit(sheet, tmp_path / "out")
    with pdfplumber.open(tmp_path / "out" / "kit.pdf") as pdf:
        assert pdf.pages[0].extract_text().count("1,250,000") == 4


def test_a_table_whose_numbers_do_not_fit_stops(tmp_path):
    found = [(f["code"], f["severity"]) for f in check_json(table_of(tmp_path, "1,250,000", 25))]
    assert found == [("table-too-wide", "error")]
