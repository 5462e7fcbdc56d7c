"""A fact of the wrong kind gives one error, at the fact."""

import pytest

from generator.pipeline import load_kit
from generator.preview.live import LivePreview
from tests.support import check_json, edit, write_kit

KIT = """\
[facts]
players = 3
height = 40
host = "Red"

[components]
deck = { kind = "cards", table = "deck.csv", copies = "players" }
figures = { kind = "standees", table = "figures.csv" }
rules = { kind = "sheet", file = "rules.md" }

[[checks.rules]]
holds = "players + 1 = 4"

[[setup.pieces]]
piece = "Pilot"
"""
FILES = {
    "kit.toml": KIT,
    "deck.csv": "name,count\nGull,1\n",
    "figures.csv": "name,count,height\nPilot,{players},{height}\nCook,{players},{height}\n",
    "rules.md": "# Rules\n\n{{ facts.host }} deals {{ facts.players + 1 }} cards.\n",
}


def errors_after(folder, *edits):
    write_kit(folder, FILES)
    for file, old, new in edits:
        edit(folder / file, old, new)
    return [f for f in check_json(folder) if f["severity"] == "error"]


def places(errors):
    return [(f["code"], f["file"], f["line"]) for f in errors]


def test_the_kit_is_clean(tmp_path):
    assert errors_after(tmp_path) == []


@pytest.mark.parametrize(
    ("old", "new", "line"),
    [("3", '"three"', 2), ("3", '"3"', 2), ("3", "[3]", 2), ("3", "2024-01-03", 2)]
    + [("40", new, 3) for new in ('"tall"', "true", "10:40:00")],
)
def test_one_error_stands_at_the_fact(tmp_path, old, new, line):
    errors = errors_after(tmp_path, ("kit.toml", old, new))

    assert places(errors) == [("bad-value", "kit.toml", line)]


def test_a_number_in_quotes_is_told_so(tmp_path):
    [error] = errors_after(tmp_path, ("kit.toml", "3", '"3"'))

    assert error["hint"] == "Write 3, without quotes."


def test_it_hides_no_other_slip(tmp_path):
    errors = errors_after(
        tmp_path, ("kit.toml", "40", '"tall"'), ("deck.csv", "Gull,1", "Gull,many")
    )

    assert places(errors) == [("bad-count", "deck.csv", 2), ("bad-value", "kit.toml", 3)]


def test_a_text_fact_is_not_blamed_for_the_line_that_it_stands_in(tmp_path):
    errors = errors_after(tmp_path, ("rules.md", "+ 1", "/ 0"))

    assert places(errors) == [("template-error", "rules.md", 3)]


def test_the_preview_is_broken_by_a_fact_that_loses_a_component(tmp_path):
    errors_after(tmp_path, ("kit.toml", "3", '"three"'))

    assert LivePreview(lambda: load_kit(tmp_path)).refresh().is_broken
