"""A slip in typing, or a file that is gone, is told in a designer's words and at its own line."""

import pytest

from tests.support import check_json, write_kit

QUOTE = "A quotation mark is missing"


def only_error(path):
    [finding] = [each for each in check_json(path) if each["severity"] == "error"]
    return finding


@pytest.mark.parametrize(
    ("typed", "line", "what", "remedy"),
    [
        ('title = "Tides', 2, QUOTE, 'title = "Tides"'),
        ('title = Tides"', 2, QUOTE, 'title = "Tides"'),
        ("title = 'Tides", 2, QUOTE, "title = 'Tides'"),
        ("title = \"Tides'", 2, QUOTE, 'title = "Tides"'),
        ('title = "Pilot’s tale # a remark', 2, QUOTE, 'title = "Pilot’s tale" # a remark'),
        ('a = ["x, "y"]', 2, QUOTE, 'a = ["x", "y"]'),
        ('a = ["x", y"]', 2, QUOTE, 'a = ["x", "y"]'),
        ('a = [\n"x,\n"y",\n]', 3, QUOTE, '"x",'),
        ('a = {b = "red, c = 1}', 2, QUOTE, 'a = {b = "red", c = 1}'),
        ('a = """One\ntwo', 2, "not closed", 'Put """'),
        ('a = """One\ntwo\nb = """Three\nfour"""', 2, "not closed", 'Put """'),
        ('title = "The "Big" One"', 2, "too early", r'"The \"Big\" One"'),
        ("title = Tides", 2, "needs quotation marks", 'title = "Tides"'),
        ("colour = #ff0000", 2, "needs quotation marks", 'colour = "#ff0000"'),
        ('a = ["x", y]', 2, "needs quotation marks", 'a = ["x", "y"]'),
        ('a = ["x" "y"]', 2, "A comma is missing", 'a = ["x", "y"]'),
        ('a = [\n"x"\n# a remark\n"y",\n]', 3, "A comma is missing", "after each item"),
        ("a = [1, 2", 2, "not closed", "Put ]"),
        ("a = [\n1,\n2,\n[facts]", 2, "not closed", "Put ]"),
        ("a = {b = 1", 2, "not closed", "Put }"),
        ("[facts", 2, "brackets", "[facts]"),
        ('a = "x", "y"', 2, "square brackets", 'a = ["x", "y"]'),
        ('a = "x",', 2, "a sign too many", 'a = "x"'),
        ('title: "Tides"', 2, 'needs "="', 'title = "Tides"'),
        ("title =", 2, "no value", "Type one"),
        ("bleed = 2,5", 2, "number", "bleed = 2.5"),
        ("bleed = 3mm", 2, "neither a number nor text", "the number alone"),
        ("cover = Yes", 2, "cannot be read", "cover = true"),
        ("Some words", 2, "cannot be read", "A remark starts with #"),
    ],
)
def test_in_a_kit_file(tmp_path, typed, line, what, remedy):
    found = only_error(write_kit(tmp_path, {"kit.toml": f'format = 1\n{typed}\n\nlast = "z"\n'}))
    assert (found["code"], found["line"]) == ("toml-syntax", line)
    assert what in found["message"] and remedy in found["hint"]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("deck.json", '[\n{"name": "Owl},\n{"name": "Fox"}\n]'),
        ("deck.json", '[{\n"name": "Owl,\n"text": "Hoot"\n}]'),
        ("deck.yaml", '- text: Hoot\n  name: "Owl\n- name: Fox\n'),
        ("deck.yaml", "- text: Hoot\n  name: 'Owl\n- name: 'Fox'\n"),
    ],
)
def test_a_missing_quotation_mark_in_a_list(tmp_path, file, text):
    found = only_error(write_kit(tmp_path, {file: text}) / file)
    assert found["line"] == 2 and "quotation mark is missing" in found["message"]


def test_a_missing_quotation_mark_in_a_template(tmp_path):
    settings = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'
    found = only_error(write_kit(tmp_path, {"kit.toml": settings, "rules.md": "# A\n{{ 'Owl }}"}))
    assert found["line"] == 2 and "quotation mark is missing" in found["message"]


@pytest.mark.parametrize(
    ("path", "what", "remedy"),
    [
        ("deck.csv", 'no file "deck.csv"', "put it back"),
        ("game/deck.csv", 'no file "deck.csv"', "put it back"),
        ("game/kit.toml", 'no file "kit.toml"', "put it back"),
        ("game/crads.csv", 'no file "crads.csv"', 'cards.csv"?'),
        ("game/cards.xlsx", 'no file "cards.xlsx"', 'cards.csv"?'),
        ("gmae/cards.csv", 'no folder "gmae"', 'Did you mean "game"?'),
        ("game/second", 'no folder "game', "put it back"),
        ("feudal", 'no folder or example "feudal"', '"feudal-lords"'),
        ("xyz", 'no folder or example "xyz"', "The examples are"),
    ],
)
def test_a_path_that_is_not_there(tmp_path, monkeypatch, path, what, remedy):
    monkeypatch.chdir(write_kit(tmp_path, {"game/cards.csv": "name\nOwl\n", "map.csv": ""}))
    found = only_error(path)
    assert found["code"] == "no-kit" and what in found["message"] and remedy in found["hint"]


def test_a_deleted_table_is_not_taken_for_a_misspelling_of_another(tmp_path):
    settings = (
        '[tables]\ndeck = "tables/deck.csv"\n[components.deck]\nkind = "cards"\ntable = "deck"\n'
    )
    found = only_error(write_kit(tmp_path, {"kit.toml": settings, "tables/map.csv": "name\nA\n"}))
    assert found["code"] == "missing-file" and "map.csv" not in found["hint"]
