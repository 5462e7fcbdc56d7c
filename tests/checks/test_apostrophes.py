"""A name is the same, whether its apostrophe was typed in a spreadsheet or in a text editor."""

from tests.support import check_json, run_pnp, write_kit

FILES = {
    "map.csv": "name,owner,troops,neighbours\n"
    "King’s Rest,Red,4,Ford\nFord,,1,King's Rest; Hag's Tor\nHag's Tor,Blue,4,Ford\n",
    "cards.csv": "name,text\nChief’s Envoy,Add a troop.\n",
    "rules.md": "# Rules\n\nPlay [[Chief's Envoy]] at [[Hag’s Tor]].\n",
    "kit.toml": """
[components.map]
kind = "board"
table = "map.csv"
[components.cards]
kind = "cards"
table = "cards.csv"
[components.rules]
kind = "sheet"
file = "rules.md"
[combat.battle]
kind = "highest"
[play]
map = "map.csv"
players = ["Red", "Blue"]
rounds = 2
[play.victory]
capture = { Red = ["Hag’s Tor"], Blue = ["King's Rest"] }
[play.cards."Chief's Envoy"]
player = "any"
target = "own space"
adds = [{ troops = 1 }]
""",
}


def test_neighbours_references_and_rules_find_the_name(tmp_path):
    assert check_json(write_kit(tmp_path, FILES)) == []


def test_a_card_that_bots_play_is_not_called_unplayed(tmp_path):
    said = run_pnp("simulate", write_kit(tmp_path, FILES), "--games", "4", "--bots", "random")
    assert said.exit_code == 0
    assert "Bots are not people" in said.stdout
    assert "did not play" not in " ".join(said.stdout.split())
