"""The examples of docs/export.md."""

from pathlib import Path

from tests.export.kits import needs_cairo
from tests.manual.examples import example, run, save


def test_an_export_of_what_changed():
    settings = '[components.cards]\nkind = "cards"\ntable = "cards.csv"'
    save({"my-game/kit.toml": settings, "my-game/cards.csv": "name\nGull\n"})
    run("pnp export png my-game")
    save({"my-game/cards.csv": "name\nGull\nTern\n"})
    run(example("export.md", "--since").strip())
    written = [file.name for file in Path("output/my-game/png/reprint").glob("*.png")]
    assert written == ["cards_tern_front.png"]


@needs_cairo
def test_eps():
    save({"cards.csv": "name\nGull\n"})
    run(example("export.md", "export eps").strip(), ["columns-taken"])
    assert Path("output/cards/eps/cards_gull_front.eps").read_bytes().startswith(b"%!PS")
