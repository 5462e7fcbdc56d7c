"""Capitals that are only ticked, and the names that a grid prints in its cells."""

import pytest

from generator.pipeline import load_kit
from generator.play.declared import declared_game
from tests.support import build_kit, check_json, edit, page_texts, run_pnp, write_kit

KIT = """cover = false
[components.map]
kind = "board"
table = "map.csv"
{board}
[components.rules]
kind = "sheet"
file = "rules.md"
[combat.fight]
kind = "highest"
[play]
map = "map.csv"
players = ["Bees", "Wasps"]
rounds = 4
{play}
"""
HEXES = """hex,terrain,name,owner,troops,capital
A1,meadow,Old Hive,Bees,4,{yes}
A2,meadow,Pippins,,,{no}
A3,meadow,,Wasps,4,{yes}
B1,pond,,,,{no}
"""
REGIONS = """name,neighbours,owner,troops,capital
Hive,Lawn,Bees,4,{yes}
Lawn,Hive;Nest,,,{no}
Nest,Lawn,Wasps,4,{yes}
"""


def orchard(folder, table=HEXES, *, yes="yes", no="no", board="", play="", rules="# Rules"):
    files = {"map.csv": table.format(yes=yes, no=no), "rules.md": rules}
    return write_kit(folder / "kit", {"kit.toml": KIT.format(board=board, play=play), **files})


def printed(kit, name):
    build_kit(kit, kit.parent / "out")
    return " ".join(page_texts(kit.parent / "out" / f"{name}.pdf"))


def errors(kit):
    return [f for f in check_json(kit) if f["severity"] == "error"]


@pytest.mark.parametrize(
    ("yes", "no"), [("yes", "no"), ("TRUE", "FALSE"), ("x", "-"), ("1", "0"), ("ja", "nein")]
)
def test_a_tick_is_a_capital_and_a_no_is_none(tmp_path, yes, no):
    game = declared_game(load_kit(orchard(tmp_path, yes=yes, no=no)))
    assert game.capitals == {"A1": "Old Hive", "A3": "A3"}


def test_a_town_whose_name_is_a_foreign_yes_keeps_it(tmp_path):
    table = REGIONS.replace("Bees,4,{yes}", "Bees,4,Tak")
    game = declared_game(load_kit(orchard(tmp_path, table, yes="Nan", no="–")))
    assert game.capitals == {"Hive": "Tak", "Nest": "Nan"}


@pytest.mark.parametrize(("table", "times"), [(HEXES, 1), (REGIONS, 2)])
def test_no_board_prints_the_tick_as_a_name(tmp_path, table, times):
    words = printed(orchard(tmp_path, table, yes="TRUE", no="FALSE"), "map-full-size").split()
    assert not {"TRUE", "FALSE"} & set(words)
    assert words.count("Capital") == times  # In the grid's legend, or under each name.


def test_a_cells_name_serves_the_rules_the_text_the_log_and_a_sweep(tmp_path):
    play = '[play.victory]\ncapture = { Wasps = ["pippins", "Old Hive"] }'
    kit = orchard(tmp_path, play=play, rules='[[Bees]] fly to [[Pippins]]. {{ rule("capture") }}')
    assert "A2 (Pippins) and A1 (Old Hive)" in printed(kit, "rules")
    write_kit(kit, {"log.csv": "From,To,Troops\nOld Hive,Pippins,2\n"})
    assert "A2 (Pippins): 2 units" in run_pnp("check", kit, "--log", kit / "log.csv").output
    swept = run_pnp(
        "simulate",
        kit,
        *["--games", "2", "--cores", "1", "--bots", "random", "--sweep"],
        "Old Hive=2..3",
    )
    assert "A1 = 3" in swept.stdout


def test_a_sweep_of_an_unknown_name_is_told_both_meanings(tmp_path):
    output = run_pnp("simulate", orchard(tmp_path), "--sweep", "Old Hiev=2..3").output
    assert "--sweep  error" in output and 'Did you mean "Old Hive"?' in output


def test_a_name_of_two_spaces_picks_neither(tmp_path):
    play = '[play.victory]\ncapture = { Bees = ["Keep"] }'
    [finding] = errors(orchard(tmp_path, REGIONS, yes="Keep", play=play))
    assert finding["message"] == '"Keep" may be any of "Hive", "Nest".'


def test_a_group_goes_before_a_cell_of_its_name(tmp_path):
    play = 'group_column = "terrain"\n[play.victory]\ncapture = { Bees = ["Meadow"] }'
    kit = orchard(tmp_path, HEXES.replace("Pippins", "meadow"), play=play)
    assert declared_game(load_kit(kit)).targets == {"Bees": ("A1", "A2", "A3")}


def test_a_hidden_name_stays_out_of_the_rules(tmp_path):
    kit = orchard(tmp_path, board='hide = ["name"]', rules='{{ rule("start") }}')
    text = printed(kit, "rules")
    assert "4 units in A1" in text and "Hive" not in text


def test_troops_on_an_impassable_cell_are_not_dropped_silently(tmp_path):
    kit = orchard(tmp_path, board='impassable = ["pond"]')
    assert not errors(kit)
    edit(kit / "map.csv", "pond,,,", "pond,,Bees,2")
    [finding] = errors(kit)
    assert finding["message"] == "B1 is impassable, so its troops could not play."


def test_the_legend_keeps_the_word_that_the_rules_cite(tmp_path):
    kit = orchard(tmp_path, board='impassable = ["pond"]\nterrains = { pond = "gives water" }')
    assert "No way through. Gives water" in printed(kit, "map-full-size")


def test_swapped_letters_in_a_short_terrain_are_found(tmp_path):
    kit = orchard(tmp_path, HEXES.replace("meadow", "woods").replace("pond", "wodos"))
    assert "unknown-terrain" in [finding["code"] for finding in check_json(kit)]
