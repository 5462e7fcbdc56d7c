"""The examples of a booklet, and of an export of what changed."""

from pathlib import Path

from tests.manual.examples import build, example, run, save


def test_a_booklet():
    built = build(example("sheets.md", 'fold = "booklet"'), {"rulebook.md": "# Rules\n\nPlay."})
    (piece,) = built.pieces.values()
    assert [placed["page"] for placed in piece["placements"]] == [1, 1, 2, 2]


def test_an_export_of_what_changed():
    settings = '[components.cards]\nkind = "cards"\ntable = "cards.csv"'
    save({"my-game/kit.toml": settings, "my-game/cards.csv": "name\nGull\n"})
    run("pnp export png my-game")
    save({"my-game/cards.csv": "name\nGull\nTern\n"})
    run(example("export.md", "--since").strip())
    written = [file.name for file in Path("output/my-game/png/reprint").glob("*.png")]
    assert written == ["cards_tern_front.png"]
