"""Every player has pieces, if any has."""

import pytest

from tests.support import check_json, write_kit

TOML = """
[tables]
map = "map.csv"
[components.{component}]
kind = "counters"
table = "pieces.csv"
{hidden}
[combat.battle]
kind = "highest"
[play]
map = "map"
players = {players}
rounds = 3
"""
THREE = ["Red", "Blue", "Green"]


def errors(tmp_path, pieces, players=THREE, setup="", component="pieces"):
    names = ["Ash", "Birch", "Cedar"][: len(players)]
    rows = (
        f"{name},{player},3,{'; '.join(other for other in names if other != name)}"
        for name, player in zip(names, players, strict=True)
    )
    hidden = 'hide = ["owner"]' if "owner" in pieces else ""
    files = {
        "kit.toml": TOML.format(players=players, component=component, hidden=hidden) + setup,
        "map.csv": "name,owner,troops,neighbours\n" + "\n".join(rows),
        "pieces.csv": pieces,
    }
    found = check_json(write_kit(tmp_path, files))
    return [(f["code"], f["subject"]) for f in found if f["severity"] == "error"]


@pytest.mark.parametrize(
    ("pieces", "players", "lacking"),
    [
        ("name\nRed 1\nBlue's fort", THREE, ["Green"]),
        ("name,owner\nArmy,Red\nFleet,blue", THREE, ["Green"]),
        ("name\nRed army\nGold", ["Red", "Blue"], ["Blue"]),
        ("name\nRed dragon\nGold", ["Red", "Blue"], []),
        ("name\nRed's dragon", ["Red", "Blue"], ["Blue"]),
        ("name\nRed 5", ["Red", "Blue"], ["Blue"]),
        ("name\nLouis the Pious", ["Louis", "Henry"], ["Henry"]),
        ("name\nHenry II\nLouis", ["Henry", "Henry II", "Louis"], ["Henry"]),
        ("name\nP1\nP22\nP3", ["P1", "P2", "P3"], ["P2"]),
        ("name\nReds\nBlues\nGreens", THREE, []),
        ("name,colour\nRed,red\nBlue,blue\nFrog,green", THREE, []),
        ("name\nRound\nGold\nRedoubt", THREE, []),
        ("name\nRed dragon\nGoblin", THREE, []),
        ("name,colour\nHeart,red\nMana,blue", THREE, []),
    ],
)
def test_who_lacks_pieces(tmp_path, pieces, players, lacking):
    assert errors(tmp_path, pieces, players) == [("no-pieces", player) for player in lacking]


def test_a_component_can_be_a_players(tmp_path):
    found = errors(tmp_path, "name\nFoot", ["Red", "Blue"], component="blue-army")
    assert found == [("no-pieces", "Red")]


@pytest.mark.parametrize(
    ("needed", "found"),
    [
        ([], []),
        (["pieces"], [("no-pieces", "Green")]),
        (["peices"], [("unknown-component", "")]),
    ],
)
def test_the_kit_can_say_what_each_player_needs(tmp_path, needed, found):
    assert errors(tmp_path, "name\nRed\nBlue", setup=f"[setup]\neach_player = {needed}") == found


def test_each_player_has_counters_enough(tmp_path):
    supply = """[[setup.supply]]
        each_player = true
        table = "map"
        column = "troops"
        where = "owner = player"
        counters = "pieces"
        counters_where = "name = player"
    """
    found = errors(tmp_path, "name,count\nRed,3\nBlue,2\nGreen,3", setup=supply)
    assert found == [("too-few-counters", "pieces")]
