"""What all exports share: checks, options, file names, and care for the folder."""

import re
import subprocess
import sys
import unicodedata
from os import environ

import pytest

from generator import pipeline
from generator.diagnostics import KitError
from generator.pipeline import export_job
from tests.export.kits import CARDS, codes, contents, deck, export
from tests.support import REPOSITORY, build_kit, edit, run_pnp, write_kit

KINDS = ("png", "svg", "tts")
TWO = "name,paint,reverse\nAce,#ff0000,#00ff00\nKing,#ff00ff,#00ffff\n"
SMALL = 'size = "mini-american"'
AWKWARD = [
    *("CON", "nul.txt", "COM¹", "../../up", "C:\\a|b?*", "dot.", "???", "!!!", "back"),
    *("Gold", "GOLD", "gold", "ılık", "ilik", "Straße", "STRASSE", "é", "e\u0301"),
    *("龍" * 120 + "一", "龍" * 120 + "二", "𠀀" * 90, "x" * 300 + "a", "x" * 300 + "b"),
]


def test_file_names_are_safe_on_windows_and_unique(tmp_path):
    component = '[components."{}"]\nkind = "cards"\ntable = "cards.csv"\n'
    keys = ("aux", "AUX", "竜" * 90)
    files = {
        "kit.toml": "".join(map(component.format, keys)),
        "cards.csv": "name\n" + "\n".join(AWKWARD),
    }
    out = tmp_path / "out"
    names = list(export("svg", write_kit(tmp_path / "game", files), out, "--force"))
    assert {path.name for path in out.glob("*.svg")} == set(names)
    for fold in (str.upper, str.casefold):
        distinct = {unicodedata.normalize("NFD", fold(name)) for name in names}
        assert len(distinct) == len(keys) * len(AWKWARD)
    for name in names:
        assert len(name.encode()) <= 120
        assert re.fullmatch(r"[\w-]+\.svg", name)
        assert not re.match(r"(?i)(con|prn|aux|nul|com\d|lpt\d)\.", name)


def test_the_record_says_what_each_file_shows(tmp_path):
    files = {"kit.toml": f'{CARDS}back = "plain"', "cards.csv": "name,count\nThe Ace,3\nKing,1\n"}
    record = export("svg", write_kit(tmp_path / "game", files), tmp_path / "out")
    assert list(record) == ["cards_the-ace_front.svg", "cards_back.svg", "cards_king_front.svg"]
    assert record["cards_the-ace_front.svg"] | {"sha256": ""} == {
        "piece": "cards/the-ace",
        "name": "The Ace",
        "copies": 3,
        "side": "front",
        "size": [63.5, 88.9],
        "back": "cards_back.svg",
        "sha256": "",
    }


def test_exports_and_a_build_share_a_folder_and_leave_other_files(tmp_path):
    kit, out = deck(tmp_path, TWO, SMALL), write_kit(tmp_path / "out", {"mine.png": "mine"})
    build_kit(kit, out)
    before = contents(out)
    for kind in KINDS:
        export(kind, kit, out)
        assert before.items() < contents(out).items()
        before = contents(out)
    build_kit(kit, out)
    assert contents(out) == before


def test_only_its_own_untouched_stale_files_are_removed(tmp_path):
    kit, out = deck(tmp_path, TWO), tmp_path / "out"
    export("svg", kit, out)
    write_kit(out, {"cards_king_back.svg": "my edit", "cards_queen_front.svg": "mine"})
    edit(kit / "cards.csv", "King", "Jack")
    export("svg", kit, out)
    assert not (out / "cards_king_front.svg").exists()
    assert contents(out)["cards_king_back.svg"] == b"my edit"
    assert contents(out)["cards_queen_front.svg"] == b"mine"


def test_an_edited_file_is_kept_beside_the_new_one(tmp_path):
    kit, out = deck(tmp_path), tmp_path / "out"
    export("svg", kit, out)
    write_kit(out, {"cards_ace_front.svg": "my edit"})
    assert codes(run_pnp("export", "svg", kit, "-o", out)) == ["edited-output"]
    assert contents(out)["cards_ace_front-edited-1.svg"] == b"my edit"


@pytest.mark.parametrize("name", ["cards_ace_front.svg", "pnp_export_svg.json"])
def test_a_users_file_in_the_way_stops_the_export(tmp_path, name):
    out = write_kit(tmp_path / "out", {name: '{"files": ["mine"]}'})
    result = run_pnp("export", "svg", deck(tmp_path), "-o", out, "--force")
    assert (result.exit_code, codes(result)) == (1, ["file-in-the-way"])
    assert contents(out) == {name: b'{"files": ["mine"]}'}


def test_only_renews_the_named_piece_and_keeps_the_rest(tmp_path):
    kit, out = deck(tmp_path, TWO), tmp_path / "out"
    export("svg", kit, out)
    before = contents(out)
    edit(kit / "cards.csv", "#ff0000", "#880000")
    edit(kit / "cards.csv", "#ff00ff", "#880088")
    assert len(export("svg", kit, out, "--only", "Ace")) == 4
    changed = {name for name, content in before.items() if contents(out)[name] != content}
    assert changed == {"cards_ace_front.svg", "pnp_export_svg.json"}
    edit(kit / "cards.csv", "King", "Jack")
    export("svg", kit, out)
    assert not list(out.glob("*king*"))


@pytest.mark.parametrize("kind", KINDS)
def test_an_error_leaves_the_last_export_whole_unless_forced(tmp_path, kind):
    kit, out = deck(tmp_path, TWO, SMALL), tmp_path / "out"
    export(kind, kit, out)
    before = contents(out)
    edit(kit / "front.svg", "row.paint", "row.pain")
    result = run_pnp("export", kind, kit, "-o", out)
    assert result.exit_code == 1
    assert codes(result) == codes(run_pnp("build", kit, "-o", tmp_path / "built")) != []
    assert contents(out) == before
    assert "in spite of" in run_pnp("export", kind, kit, "-o", out, "--force").stderr
    assert contents(out) != before


def test_strict_stops_at_a_warning(tmp_path):
    command = ("export", "svg", deck(tmp_path), "-o", tmp_path / "out", "--sheet", "unused")
    assert run_pnp(*command, "--strict").exit_code == 1
    assert not (tmp_path / "out").exists()
    assert run_pnp(*command).exit_code == 0


@pytest.mark.parametrize("kind", ["svg", "tts"])
def test_an_export_that_ends_midway_changes_nothing(tmp_path, monkeypatch, kind):
    kit, out = deck(tmp_path, TWO, SMALL), tmp_path / "out"
    listed = export(kind, kit, out)
    before = contents(out)
    edit(kit / "cards.csv", "Ace,#ff0000", "Two,#880000")
    monkeypatch.setattr(export_job, "MAX_EXPORT_BYTES", max(len(before[name]) for name in listed))
    assert codes(run_pnp("export", kind, kit, "-o", out)) == ["export-too-large"]
    assert contents(out) == before


@pytest.mark.parametrize(
    "arguments",
    [
        "jpg",
        "svg --dpi 300",
        "tts --bleed 3",
        "png --url https://example.org",
        "png --dpi 0",
        "png --bleed wide",
        "png --bleed 11",
        "png --preset corner-shop",
        "png --preset game-crafter --bleed 0",
        "tts --url example.org",
    ],
)
def test_wrong_usage(tmp_path, arguments):
    kind, *flags = arguments.split()
    assert run_pnp("export", kind, deck(tmp_path), "-o", tmp_path / "out", *flags).exit_code == 2


def test_the_python_api(tmp_path, monkeypatch):
    monkeypatch.chdir(deck(tmp_path, TWO))
    steps = []
    exported = pipeline.export_png(dpi=50, only=["King"], progress=lambda *step: steps.append(step))
    assert (exported.folder.as_posix(), exported.pieces) == ("output/game/png", 1)
    assert set(exported.files) == set(exported.folder.iterdir())
    assert steps[-1] == ("Exporting", 2, 2)
    with pytest.raises(KitError) as raised:
        pipeline.export_svg(bleed=float("nan"))
    assert [finding.code for finding in raised.value.findings] == ["bad-export-option"]


def test_the_same_kit_gives_the_same_bytes(tmp_path):
    kit = deck(tmp_path, TWO, SMALL)
    script = (
        "import sys; from generator.pipeline import *; kit, out = sys.argv[1:]; "
        "export_png(kit, out); export_svg(kit, out); export_tts(kit, out, url='https://a.test')"
    )
    for seed in "12":
        command = [sys.executable, "-c", script, kit, tmp_path / seed]
        subprocess.run(command, check=True, cwd=REPOSITORY, env=environ | {"PYTHONHASHSEED": seed})
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_a_few_cards_do_not_replace_the_back_of_the_whole_deck(tmp_path):
    files = {"kit.toml": f'{CARDS}back = "plain"', "cards.csv": "name\nA\nB\nC\n"}
    record = export("svg", write_kit(tmp_path / "game", files), tmp_path / "out", "--only", "A,B")
    assert [name for name in record if "back" in name] == ["cards_a_back.svg", "cards_b_back.svg"]
