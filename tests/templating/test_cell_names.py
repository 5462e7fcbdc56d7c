"""Names in braces and HTML in cells, and faults that many rows share."""

import pytest

from tests.support import build_kit, check_json, page_texts, write_kit

DECK = '[components.c]\nkind = "cards"\ntable = "t.csv"\n'
USES = {
    "card": DECK,
    "template": f'{DECK}template = "a.svg"\nhide = ["reach"]',
    "sheet": '[tables]\nt = "t.csv"\n[components.c]\nkind = "sheet"\nfile = "a.md"',
}
FILES = {
    "a.md": "{% for unit in tables.t %}\n{{ unit.text }}\n\n{% endfor %}",
    "a.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {{ width }} {{ height }}">'
    '<text data-box="5 5 50 20" font-family="text" font-size="3">{{ text }}</text></svg>',
}


def kit_of(folder, text, use="card", facts="reach = 9", rows=3):
    table = "name,reach,text\n" + "".join(f"Unit {n},{n},{text}\n" for n in range(1, rows + 1))
    toml = f"cover = false\n[facts]\n{facts}\n{USES[use]}"
    return write_kit(folder / "kit", {"kit.toml": toml, "t.csv": table, **FILES})


def with_code(kit, code):
    return [finding for finding in check_json(kit) if finding["code"] == code]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(
    ("facts", "code"), [("reach = 9", "fact-or-column"), ("", "printed-braces")]
)
def test_a_name_with_two_readings_stops_once(tmp_path, use, facts, code):
    (found,) = with_code(kit_of(tmp_path, "Hit at {reach}.", use, facts), code)
    assert [found[key] for key in ("severity", "file", "line", "column")] == [
        "error",
        "t.csv",
        2,
        "text",
    ]
    assert "{row.reach}" in found["hint"]
    assert ("{facts.reach}" if facts else "\\{reach}") in found["hint"]


@pytest.mark.parametrize("use", USES)
def test_each_way_to_settle_it_works(tmp_path, use):
    build_kit(kit_of(tmp_path, r"**{row.Reach}** of {facts.reach} \{reach}", use), tmp_path / "out")
    text = page_texts(tmp_path / "out" / "kit.pdf")[0]
    assert all(f"{n} of 9 {{reach}}" in text for n in (1, 2, 3))


def test_a_column_that_the_row_lacks_stops(tmp_path):
    (found,) = with_code(kit_of(tmp_path, "{row.raech}"), "printed-braces")
    assert "{row.reach}" in found["hint"]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize("text", ["<em>Old</em> map", "Bow &amp; arrow", "One<br/>two"])
def test_html_prints_as_typed_with_one_note_for_the_table(tmp_path, use, text):
    kit = kit_of(tmp_path, text, use)
    (found,) = with_code(kit, "html-in-cell")
    build_kit(kit, tmp_path / "out")

    assert (found["severity"], "**bold**" in found["hint"]) == ("note", True)
    assert page_texts(tmp_path / "out" / "kit.pdf")[0].count(text) == 3


def test_angle_brackets_of_a_designer_are_no_html(tmp_path):
    assert not with_code(kit_of(tmp_path, "<player> if a<b and c>d; R&D; <a card>"), "html-in-cell")


def test_a_box_that_is_too_small_for_a_whole_column_is_one_error(tmp_path):
    (found,) = with_code(kit_of(tmp_path, "Long text. " * 99, "template", rows=8), "text-overflow")
    assert found["message"].endswith("The same goes for rows 3, 4, 5, 6, 7, 8, 9.")
