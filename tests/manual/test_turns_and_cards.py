"""The manual's two larger games build, and their logs are legal until a rule is broken."""

from pathlib import Path

from tests.manual.examples import Print, example, run, run_transcript, save
from tests.support import edit


def test_salt_marsh():
    log = example("turns-and-cards.md", "1,Heron,reinforce")
    save(
        {
            "kit.toml": example("turns-and-cards.md", 'title = "Salt Marsh"'),
            "marsh.csv": example("turns-and-cards.md", "name,group,owner"),
            "game.csv": log,
        }
    )
    run_transcript(example("turns-and-cards.md", "--log game.csv"))
    # Three spaces give the least, 2, and the Shore gives 2 more.
    save({"game.csv": log.replace("reinforce,,Quay,1", "reinforce,,Quay,2")})
    refused = run("pnp check --log game.csv", ["log-reinforcements"]).output
    assert "Heron has 1 warrior to place, not 2 warriors." in refused


def test_the_second_test_of_anno_domini():
    run_transcript(example("turns-and-cards.md", "pnp new second"))
    kit = Path("second")
    edit(kit / "realms.csv", "Paris,50,soldier,", "Paris,50,soldier,Louis")
    edit(kit / "realms.csv", "London,36,soldier,", "London,36,soldier,Henry")
    players = example("turns-and-cards.md", '"Louis", "Henry"]')
    edit(kit / "kit.toml", 'players = ["Pope", "Emperor"]\n', players)
    for name, more in {
        "kit.toml": example("turns-and-cards.md", "[play.cards.Crusade]"),
        "standees.csv": example("turns-and-cards.md", "Louis,{leader_height}"),
        "markers.csv": example("turns-and-cards.md", "Louis,fleur-de-lys"),
        "troops.csv": example("turns-and-cards.md", "Louis 1,"),
        "cards.csv": example("turns-and-cards.md", "A call to arms"),
    }.items():
        (kit / name).write_text((kit / name).read_text("utf-8") + more, "utf-8")
    log = example("turns-and-cards.md", "1,Pope,Crusade")
    save({"second.csv": log})
    run_transcript(example("turns-and-cards.md", "--log second.csv"))

    printed = Print("output/second")
    for player in ("pope", "emperor", "louis", "henry"):
        assert {f"standees/{player}", f"markers/{player}", f"troops/{player}-5"} <= {
            *printed.pieces
        }
    assert "the Louis" not in printed.text
