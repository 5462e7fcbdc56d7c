from pathlib import Path

from tests.manual.examples import build, example, run, save
from tests.support import edit


def test_a_rule_that_the_text_does_not_follow():
    sheet = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'
    combat = '[combat.battle]\nkind = "highest"\nties = "defender"\n'
    save({"kit.toml": sheet + combat, "rules.md": "The defender wins a tie."})
    run("pnp build -o output/duel")
    edit(Path("kit.toml"), '"defender"', '"attacker"')
    command, _, shown = example("changes.md", "Check your own text").partition("\n")
    assert run(command.removeprefix("$ ")).stdout == shown


def test_a_board_in_its_owners_colours():
    files = {"map.csv": "name,owner,neighbours\nAsh,Red,Birch\nBirch,,Ash\n"}
    board = build(example("boards.md", "owner_colours"), files)
    assert "Owner at the start: Red" in board.text
