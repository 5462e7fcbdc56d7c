import pytest

from generator.diagnostics import KitError
from generator.geometry import Size
from generator.load.toml import parse_toml
from generator.pipeline import load_kit
from tests.support import write_kit

DECK = '[components.deck]\nkind = "cards"\ntable = "deck.csv"\n'


def kit_from(tmp_path, toml):
    return load_kit(write_kit(tmp_path, {"kit.toml": toml, "deck.csv": "name,text\nGold,Shines\n"}))


@pytest.mark.parametrize(
    ("toml", "code", "line", "hint"),
    [
        ('title = "A"\ntitel = "B"', "unknown-key", 2, '"title"'),
        ('[print]\n\npaper = "leter"', "bad-value", 3, '"letter"'),
        ('[print]\npaper = "0 x 100"', "bad-value", 2, "from 1 to"),
        ("[facts]\na = 1\nb = { value = 2, suplied = true }", "unknown-key", 3, '"supplied"'),
        ("[facts]\nb = { supplied = true }", "missing-key", 2, "value"),
        ('needs = [\n"dice", # six-sided\n3,\n]', "bad-value", 3, "text in quotes"),
        ('[theme]\naccent = "redish"', "bad-value", 2, "colour"),
        ("cover = 1", "bad-value", 1, "true or false"),
        ('print = "a4"', "bad-value", 1, "section"),
        ('\n[components.deck]\nkind = "card"', "bad-value", 3, '"cards"'),
        ('\n[components.deck]\ntable = "deck.csv"', "missing-key", 2, "standees"),
        (DECK + "bleed = nan", "bad-value", 4, "millimetres"),
        (DECK.replace("deck.csv", "dekc.csv"), "missing-file", 3, '"deck.csv"'),
        (DECK.replace("deck.csv", ""), "unknown-table", 3, "Name a file"),
        (DECK.replace("deck.csv", "deck"), "unknown-table", 3, "deck.csv"),
    ],
)
def test_a_slip_is_one_finding_at_its_line(tmp_path, toml, code, line, hint):
    [finding] = kit_from(tmp_path, toml).findings
    assert (finding.code, finding.place.file, finding.place.line) == (code, "kit.toml", line)
    assert hint in finding.hint


def test_all_slips_come_in_one_run_and_the_rest_is_read(tmp_path):
    kit = kit_from(tmp_path, 'titel = "A"\n[print]\npaper = "a44"\n' + DECK)
    assert [f.place.line for f in kit.findings] == [1, 3]
    assert list(kit.settings.components) == ["deck"]


@pytest.mark.parametrize(
    ("toml", "code", "line", "hint"),
    [
        ("\ntitle = “Curly”", "toml-syntax", 2, "straight quotes"),
        ('title = "A"\ntitle = "B"\n', "toml-syntax", 2, "only once"),
        ('[icons]\ngold = "art\\gold.png"', "toml-syntax", 2, '"/"'),
        ("\nformat = 99", "newer-format", 2, "Update"),
    ],
)
def test_an_unreadable_kit_file_names_its_line(tmp_path, toml, code, line, hint):
    with pytest.raises(KitError) as raised:
        kit_from(tmp_path, toml)
    [finding] = raised.value.findings
    assert (finding.code, finding.place.line) == (code, line)
    assert hint in finding.hint


@pytest.mark.parametrize(
    ("typed", "size"),
    [
        ('"Letter"', (215.9, 279.4)),
        ('"8.5 x 11 in"', (215.9, 279.4)),
        ('"30 × 20 cm"', (200, 300)),
        ("[100, 150]", (100, 150)),
    ],
)
def test_paper_by_name_or_size(tmp_path, typed, size):
    assert kit_from(tmp_path, f"[print]\npaper = {typed}").settings.print.paper == Size(*size)


def test_lines_are_found_past_multiline_text_and_inside_lists():
    text = 'a = """\n[x]\nb = 1\n"""\n[[t]]\nk = 1\n[[t]]\nk = [\n {v = 1},\n {v = 2},\n]\n'
    _, origin = parse_toml(text, "kit.toml")
    assert origin.lines[("t", 1, "k", 1, "v")] == 10
    assert origin.lines[("t", 0, "k")] == 6
    assert ("x",) not in origin.lines
