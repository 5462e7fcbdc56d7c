"""`--set`: the same result as if kit.toml had been edited."""

import json

import pytest

from generator.diagnostics import KitError
from generator.pipeline import load_kit
from generator.pipeline.loading import with_facts
from tests.support import build_kit, check_json, edit, page_texts, run_pnp, write_kit

KIT = """title = "Ferry"
cover = false
[facts]
players = 3
toll = { value = 1.5, label = "Toll" }
river = "Oder"
tides = true
prizes = [5, 3]
banks = ["left", "right"]
sides = 6
[components.boats]
kind = "cards"
table = "boats.csv"
copies = "players * 2"
[rolls.luck]
sides = "sides"
"""


@pytest.fixture
def kit(tmp_path):
    boats = "name,text\nRaft,Cross the {river} for {toll}.\nPunt,Wait.\n"
    return write_kit(tmp_path / "ferry", {"kit.toml": KIT, "boats.csv": boats})


def test_a_build_is_that_of_the_edited_kit(kit, tmp_path):
    given = build_kit(kit, tmp_path / "a", "--set", "players=5", "--set", "River=Elbe, upper")
    edit(kit / "kit.toml", "players = 3", "players = 5")
    edit(kit / "kit.toml", "Oder", "Elbe, upper")
    assert given["pieces"] == build_kit(kit, tmp_path / "b")["pieces"]
    assert [piece["copies"] for piece in given["pieces"]] == [10, 10]
    assert "Cross the Elbe, upper for" in page_texts(tmp_path / "a/kit.pdf")[0]


@pytest.mark.parametrize(
    ("name", "typed", "value"),
    [
        ("players", " 4 ", 4),
        ("players", 4, 4),
        ("toll", "2,5", 2.5),
        ("toll", "-2", -2),
        ("river", "12", "12"),
        ("river", '"a=b"', "a=b"),
        ("river", "", ""),
        ("tides", "No", False),
        ("prizes", "[9, 6, 1]", (9, 6, 1)),
        ("prizes", "9", (9,)),
        ("prizes", "[]", ()),
        ("banks", 'north, "south, far", 3', ("north", "south, far", "3")),
    ],
)
def test_a_value_takes_the_type_of_its_fact(kit, name, typed, value):
    loaded = load_kit(kit)
    assert repr(with_facts(loaded, {name: typed}).facts[name]) == repr(value)
    assert loaded.facts["players"] == 3


@pytest.mark.parametrize(
    ("typed", "code", "hint"),
    [
        ("player=4", "unknown-fact", 'Did you mean "players"?'),
        ("x=4", "unknown-fact", 'The facts are "players", "toll"'),
        ("players=four", "bad-value", "Give a number, as in --set players=3."),
        ("players=", "bad-value", "Give a number"),
        ("players=true", "bad-value", "Give a number"),
        ("players=1,200", "ambiguous-number", "Write 1200 or 1.200"),
        ("tides=2", "bad-value", "Give true or false"),
        ("prizes=1,two", "bad-value", "Give a number"),
    ],
)
def test_a_slip_stops_with_a_hint(kit, typed, code, hint):
    (finding,) = check_json(kit, "--set", typed)
    assert (finding["file"], finding["code"]) == ("--set", code)
    assert hint in finding["hint"]


def test_python_values_are_checked_too(kit):
    for value in (float("nan"), True, [1], None):
        with pytest.raises(KitError):
            load_kit(kit, facts={"players": value})


@pytest.mark.parametrize(
    "command",
    [
        *(["build"], ["check"], ["diff", "HEAD"], ["export", "svg"], ["template"]),
        *(["odds", "--roll", "luck"], ["watch", "--no-open", "--port", "0"]),
    ],
)
def test_every_command_that_reads_a_kit_takes_it(kit, command):
    result = run_pnp(*command, kit, "--set", "player=4")
    assert result.exit_code == 1
    assert 'Did you mean "players"?' in result.output
    assert run_pnp(*command, kit, "--set", "players").exit_code == 2


def test_odds_follow(kit):
    result = run_pnp("odds", kit, "--roll", "luck", "--set", "sides=4", "--format", "json")
    assert [row["chance"] for row in json.loads(result.stdout)["chances"]] == [0.25] * 4


def test_it_is_an_edit_to_diff_and_since(kit, tmp_path):
    build_kit(kit, tmp_path / "a", "--set", "river=Elbe")
    assert "No changes" in run_pnp("diff", tmp_path / "a", kit, "--set", "river=Elbe").stdout
    assert "Elbe → Oder" in run_pnp("diff", tmp_path / "a", kit).stdout
    reprint = build_kit(kit, tmp_path / "b", "--since", tmp_path / "a", "--set", "river=Inn")
    assert [piece["id"] for piece in reprint["pieces"]] == ["boats/raft"]
