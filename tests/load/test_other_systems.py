"""A kit that was made on another system."""

import os

import pytest

from generator.pipeline import load_kit
from tests.support import check_json, write_kit


@pytest.mark.parametrize("named", ["", "Kit.TOML"])
def test_the_kit_file_is_found_in_any_letter_case(tmp_path, named):
    write_kit(tmp_path, {"Kit.TOML": 'title = "Isles"\n'})

    assert load_kit(tmp_path / named).title == "Isles"


def test_checks_follow_file_names_with_backslashes(tmp_path):
    kit = r"""
        components.deck = { kind = "cards", table = 'data\birds.csv' }
        components.rules = { kind = "sheet", file = 'text\rules.md' }
        checks.tables.birds.rows = 1
    """
    files = {
        "kit.toml": kit,
        "data/birds.csv": "name,count\nGull,1\n",
        "text/rules.md": "# Rules\n\nSee [tides](more.md#tides).\n",
        "text/more.md": "# Tides\n",
    }

    assert [f for f in check_json(write_kit(tmp_path, files)) if f["severity"] != "note"] == []


@pytest.mark.parametrize("name", [b"caf\xe9.csv", b"caf\xe9/kit.toml"])
def test_a_name_in_another_encoding_is_an_error(tmp_path, name):
    try:
        path = tmp_path / os.fsdecode(name)
        write_kit(tmp_path, {path: "name\nGull\n" if path.suffix == ".csv" else ""})
    except (OSError, UnicodeError):
        pytest.skip("this system allows no such name")

    assert [(f["code"], f["hint"]) for f in check_json(path)] == [("unreadable-path", "Rename it.")]
