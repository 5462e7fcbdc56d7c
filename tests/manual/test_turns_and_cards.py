"""The game in docs/turns-and-cards.md. Its log is legal until a rule is broken."""

from tests.manual.examples import example, run, run_transcript, save


def test_the_marsh():
    log = example("turns-and-cards.md", "Heron,reinforce")
    save(
        {
            "kit.toml": example("turns-and-cards.md", "[play]"),
            "marsh.csv": example("turns-and-cards.md", "name,group,owner"),
            "game.csv": log,
        }
    )
    run_transcript(example("turns-and-cards.md", "--log game.csv"))
    # Everyone gets 2, and the Shore gives 1 more.
    save({"game.csv": log.replace("reinforce,,Dunes,3", "reinforce,,Dunes,4")})
    refused = run("pnp check --log game.csv", ["log-reinforcements"]).output
    assert "Heron has 3 units to place, not 4 units." in refused
