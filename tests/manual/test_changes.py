"""The examples of docs/changes.md."""

from pathlib import Path

from tests.manual.examples import Print, commands, example, run, run_transcript, save
from tests.support import edit


def test_a_rule_that_the_text_does_not_follow():
    sheet = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'
    combat = '[combat.battle]\nkind = "highest"\nties = "defender"\n'
    save({"kit.toml": sheet + combat, "rules.md": "The defender wins a tie."})
    run("pnp build -o output/duel")
    edit(Path("kit.toml"), '"defender"', '"attacker"')
    run_transcript(example("changes.md", "Check your own text"))
    assert "Now: The attacker wins a tie." in run("pnp diff output/duel").stdout


def test_two_rounds_of_edits_and_reprints(monkeypatch):
    run("pnp new my-game")
    monkeypatch.chdir("my-game")
    whole, diff, reprint, next_reprint = commands(example("changes.md", "pnp build --since"))
    run(whole)
    edit(Path("kit.toml"), "lantern_cost = 3", "lantern_cost = 2")
    edit(Path("cards.csv"), "Squall,1", "Squall,2")
    edit(Path("cards.csv"), "Smuggler,1", "Smuggler,0")
    edit(Path("counters.csv"), ",12", ",15")
    run_transcript(example("changes.md", "$ pnp diff output/my-game"))
    summary = "swap 1 sheet, 1 card; add 1 card, 3 counters; throw away 1 card."
    assert summary in run(diff).stdout

    def reprinted():
        return {p["name"]: p["copies"] for p in Print("output/my-game/reprint").pieces.values()}

    run(reprint)
    assert reprinted() == {"Rules": 1, "Squall": 1, "Old Keeper": 1, "Oil": 3}
    edit(Path("cards.csv"), "Sail once more.", "Sail twice more.")
    run(next_reprint)
    assert reprinted() == {"Fair Wind": 3}
