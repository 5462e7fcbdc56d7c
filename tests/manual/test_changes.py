"""The examples of docs/changes.md."""

from pathlib import Path

from tests.manual.examples import example, run, save
from tests.support import edit


def test_a_rule_that_the_text_does_not_follow():
    sheet = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'
    combat = '[combat.battle]\nkind = "highest"\nties = "defender"\n'
    save({"kit.toml": sheet + combat, "rules.md": "The defender wins a tie."})
    run("pnp build -o output/duel")
    edit(Path("kit.toml"), '"defender"', '"attacker"')
    command, _, shown = example("changes.md", "Check your own text").partition("\n")
    assert run(command.removeprefix("$ ")).stdout == shown
