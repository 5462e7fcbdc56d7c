"""`pnp export --since`."""

import json

import pytest

from tests.export.kits import codes, contents, deck, export
from tests.support import build_kit, edit, run_pnp, write_kit

ROWS = """name,paint,reverse,count
Ace,#ff0000,#00ff00,2
King,#ff00ff,#00ff00,1
Jack,#880088,#00ff00,1
"""


@pytest.fixture
def kit(tmp_path):
    return deck(tmp_path, ROWS, 'size = "1.25 x 1.75 in"')


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize("earlier", ["build", "export"])
def test_the_changed_files_are_those_of_a_whole_export(kit, tmp_path, kind, earlier):
    old, new, whole = (tmp_path / name for name in ("old", "new", "whole"))
    build_kit(kit, old, "--low-ink") if earlier == "build" else export(kind, kit, old)
    edit(kit / "cards.csv", "Ace,#ff0000", "Ace,#440000")
    files = export(kind, kit, new, "--since", old)
    assert list(files) == [f"cards_ace_front.{kind}", f"cards_back.{kind}"]
    assert files.items() <= export(kind, kit, whole).items()


def test_an_order_lists_only_the_copies_that_are_lacking(kit, tmp_path):
    build_kit(kit, tmp_path / "old")
    edit(kit / "cards.csv", "King,#ff00ff,#00ff00,1\nJack", "King,#ff00ff,#00ff00,4\nPage")
    edit(kit / "cards.csv", "#880088", "#008888")
    flags = "--since", tmp_path / "old", "--preset", "game-crafter"
    export("png", kit, tmp_path / "new", *flags)
    assert (tmp_path / "new/copies.csv").read_text("utf-8-sig").splitlines()[1:] == [
        "cards_king_front.png,cards_back.png,3",
        "cards_page_front.png,cards_back.png,1",
    ]
    assert "cards_king_front.png" not in export("png", kit, tmp_path / "b", *flags, "--only=page")
    export("tts", kit, tmp_path / "tts", *flags[:2])
    (pile,) = json.loads((tmp_path / "tts/game_tts.json").read_bytes())["ObjectStates"]
    assert [card["Nickname"] for card in pile["ContainedObjects"]] == [*["King"] * 3, "Page"]


@pytest.mark.parametrize("flags", [(), ("-o", "output/game/svg")])
def test_changes_never_mix_with_a_full_export_or_with_earlier_changes(kit, monkeypatch, flags):
    def changed_since(old):
        result = run_pnp("export", "svg", "--since", old, *flags)
        assert result.exit_code == 0, result.output
        return result, {file.stem for file in (full / "reprint").glob("*_front.svg")}

    monkeypatch.chdir(kit)
    run_pnp("export", "svg")
    before = contents(full := kit / "output/game/svg")
    result, _ = changed_since(full)
    assert "nothing to export" in result.stdout and contents(full) == before
    edit(kit / "cards.csv", "Ace,#ff0000", "Ace,#440000")
    assert changed_since(full)[1] == {"cards_ace_front"}
    edit(kit / "cards.csv", "King,#ff00ff", "King,#440044")
    assert changed_since(full / "reprint")[1] == {"cards_king_front"}
    assert codes(changed_since(full / "reprint")[0]) == ["earlier-reprint"]
    assert {name: (full / name).read_bytes() for name in before} == before


def test_what_is_no_earlier_run_stops_it(kit, tmp_path):
    result = run_pnp("export", "png", kit, "-o", tmp_path / "out", "--since", kit)
    assert (result.exit_code, codes(result)) == (1, ["no-manifest"])


def test_a_map_is_exported_as_the_reprint_draws_it(tmp_path):
    settings = (
        '[components.sea]\nkind = "board"\ntable = "m.csv"\nstyle = "points"\nsize = [180, 180]'
    )
    isles = "name,neighbours\nA,B; C; D\nB,A; C\nC,A; B; D\nD,A; C; E\nE,D\n"
    kit = write_kit(tmp_path / "kit", {"kit.toml": settings, "m.csv": isles})
    build_kit(kit, tmp_path / "old")
    write_kit(kit, {"m.csv": isles.replace("E,D", "E,D; F\nF,E")})
    (reprinted,) = build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")["boards"]
    export("svg", kit, tmp_path / "svg", "--since", tmp_path / "old")
    (exported,) = json.loads((tmp_path / "svg/pnp_export_svg.json").read_bytes())["boards"]
    assert exported == reprinted != build_kit(kit, tmp_path / "afresh")["boards"][0]
