"""Nothing in an output folder is lost, and nothing outside it is touched."""

import hashlib
import json
import subprocess
import sys

import pytest

from tests.support import REPOSITORY, build_kit, edit, page_texts, run_pnp, write_kit

TOML = """title = "Orchard"
cover = false
[components.fruit]
kind = "cards"
table = "fruit.csv"
size = "mini-american"
[components.tools]
kind = "cards"
table = "tools.csv"
size = "mini-american"
"""
BUILT = {"kit.pdf", "fruit.pdf", "tools.pdf", "manifest.json"}
COMMANDS = [("build",), ("export", "svg"), ("export", "png", "--dpi=20"), ("export", "tts")]
each_command = pytest.mark.parametrize("command", COMMANDS, ids=" ".join)


@pytest.fixture
def kit(tmp_path):
    files = {"fruit.csv": "name,cost\nPear,1\nPlum,2\n", "tools.csv": "name,cost\nLadder,3\n"}
    return write_kit(tmp_path / "orchard", {"kit.toml": TOML, **files})


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


def files_in(folder):
    paths = (path for path in folder.iterdir() if path.is_file() and not path.is_symlink())
    return {path.name: path.read_bytes() for path in paths}


def run(command, path, out, *flags):
    result = run_pnp(*command, path, "-o", out, *flags)
    assert result.exit_code == 0, result.output
    return result.stderr


def table(folder, name, card):
    return write_kit(folder, {name: f"name\n{card}\n"}) / name


def test_a_second_deck_becomes_the_kit_and_the_first_is_kept(tmp_path, out):
    build_kit(table(tmp_path, "oaks.csv", "Acorn"), out)
    oaks = files_in(out)
    assert "kept-output" in run(["build"], table(tmp_path, "pines.csv", "Cone"), out, "--strict")
    now = files_in(out)
    assert now["oaks.pdf"] == oaks["oaks.pdf"]
    assert now["kit.kept-oaks.pdf"] == oaks["kit.pdf"]
    assert now["manifest.kept-oaks.json"] == oaks["manifest.json"]
    assert "Cone" in page_texts(now["kit.pdf"])[0] and "pines.pdf" in now
    assert run_pnp("diff", out, tmp_path / "oaks.csv").stdout.startswith("No changes")


def test_kits_that_take_turns_do_not_pile_up_copies(tmp_path, out):
    for cost in "123":
        for name in ("oaks", "pines"):
            write_kit(tmp_path, {f"{name}.csv": f"name,cost\nSeed,{cost}\n{name},1\n"})
            assert "edited-output" not in run(["build"], tmp_path / f"{name}.csv", out)
    assert set(files_in(out)) == {
        *("kit.pdf", "manifest.json", "oaks.pdf", "pines.pdf"),
        *("kit.kept-oaks.pdf", "manifest.kept-oaks.json"),
    }


@each_command
@pytest.mark.parametrize("second", ["cards.csv", "other.csv"])
def test_nothing_of_another_kit_is_lost_whatever_its_name(tmp_path, out, command, second):
    first = table(tmp_path / "a", "cards.csv", "Acorn")
    run(command, first, out)
    before = set(files_in(out).values())
    for folder, card in (("b", "Cone"), ("c", "Nut"), ("b", "Cone")):
        run(command, table(tmp_path / folder, second, card), out)
        assert before < set(files_in(out).values())


def test_each_of_two_namesakes_is_compared_with_its_own_build(tmp_path, out):
    decks = table(tmp_path / "a", "cards.csv", "Acorn"), table(tmp_path / "b", "cards.csv", "Cone")
    for deck in decks:
        build_kit(deck, out)
    assert [run_pnp("diff", out, deck).stdout[:10] for deck in decks] == ["No changes"] * 2


@pytest.mark.parametrize("first", [("--sheet", "Oaks"), ()])
def test_two_choices_of_sheets_are_two_kits(tmp_path, out, first):
    import openpyxl

    book = openpyxl.Workbook()
    for title, card in (("Oaks", "Acorn"), ("Pines", "Cone")):
        sheet = book.create_sheet(title)
        for row in (["name", "text"], [card, "Grow."], [f"Big {card}", "Fall."]):
            sheet.append(row)
    book.save(tmp_path / "trees.xlsx")
    build_kit(tmp_path / "trees.xlsx", out, *first)
    before = set(files_in(out).values())
    build_kit(tmp_path / "trees.xlsx", out, "--sheet", "Pines")
    assert before < set(files_in(out).values())


def test_the_same_title_and_cards_from_other_tables_are_another_kit(tmp_path, out):
    for name in ("oaks", "pines"):
        toml = f'title = "Wood"\n[components.{name}]\nkind = "cards"\ntable = "{name}.csv"\n'
        files = {"kit.toml": toml, f"{name}.csv": "name\nSeed\n"}
        build_kit(write_kit(tmp_path / name, files), out)
    assert {"oaks.pdf", "pines.pdf", "kit.kept-wood.pdf"} < set(files_in(out))


NAMESAKES = [
    ("rules.md", "# Rules\nDig.", "# Rules\nPlant."),
    ("cards.csv", "name,text\nOak,Grow.\n", "name,text\nOak,Wachse.\n"),
    ("map.csv", "name,neighbours\nA,B\nB,A\n", "name,neighbours\nC,D\nD,C\n"),
]


@pytest.mark.parametrize("command", COMMANDS[:2], ids=" ".join)
@pytest.mark.parametrize(("name", "first", "second"), NAMESAKES)
def test_namesakes_from_two_folders_both_stay_in_the_default_folder(
    tmp_path, monkeypatch, command, name, first, second
):
    monkeypatch.chdir(write_kit(tmp_path, {f"old/{name}": first, name: second}))
    folder = tmp_path.joinpath("output", name.partition(".")[0], *command[1:])
    assert run_pnp(*command, f"old/{name}").exit_code == 0
    before = set(files_in(folder).values())
    assert "kept-output" in run_pnp(*command, name).stderr
    assert before < set(files_in(folder).values())
    if command == ("build",):
        assert run_pnp("diff", folder, f"old/{name}").stdout.startswith("No changes")


def test_a_bare_file_may_change_all_its_cards_and_move_with_its_output(tmp_path, monkeypatch):
    monkeypatch.chdir(table(tmp_path / "a", "cards.csv", "Acorn").parent)
    assert run_pnp("build", "cards.csv").exit_code == 0
    monkeypatch.chdir(tmp_path)
    monkeypatch.chdir((tmp_path / "a").rename(tmp_path / "b"))
    assert run_pnp("build", table(tmp_path / "b", "cards.csv", "Cone")).exit_code == 0
    assert set(files_in(tmp_path / "b/output/cards")) == {"kit.pdf", "cards.pdf", "manifest.json"}


def test_a_bare_file_does_not_own_the_folder_that_it_lies_in(tmp_path, out):
    build_kit(table(tmp_path / "a", "cards.csv", "Acorn"), out)
    before = set(files_in(out).values())
    build_kit(table(tmp_path, "cards.csv", "Cone"), out)
    assert before < set(files_in(out).values())


def test_a_moved_kit_is_the_same_kit(kit, out, tmp_path):
    build_kit(kit, out)
    moved = kit.rename(tmp_path / "elsewhere")
    edit(moved / "kit.toml", "components.tools", "components.gear")
    build_kit(moved, out)
    assert set(files_in(out)) == BUILT - {"tools.pdf"} | {"gear.pdf"}


@pytest.mark.parametrize(
    "edits",
    [
        {"kit.toml": TOML.replace("Orchard", "Grove")},
        {"fruit.csv": "name\nFig", "tools.csv": "name\nSaw"},
    ],
)
def test_in_its_own_folder_a_kit_may_change_its_title_or_all_its_cards(kit, edits):
    build_kit(kit, kit / "output")
    build_kit(write_kit(kit, edits), kit / "output")
    assert set(files_in(kit / "output")) == BUILT


@each_command
def test_only_removes_nothing_and_a_whole_run_tidies_up(kit, out, tmp_path, command):
    run(command, kit, out)
    for piece, file, cost in (("Pear", "fruit.csv", "1"), ("Ladder", "tools.csv", "3")):
        names = set(files_in(out))
        edit(kit / file, f"{piece},{cost}", f"{piece},7")
        assert "edited-output" not in run(command, kit, out, "--only", piece)
        assert names <= set(files_in(out))
    edit(kit / "fruit.csv", "Pear,7", "Pear,8")
    assert "-output" not in run(command, kit, out)
    run(command, kit, tmp_path / "fresh")
    assert set(files_in(out)) == set(files_in(tmp_path / "fresh"))


@pytest.mark.parametrize("command", [("build",), ("export", "tts")], ids=" ".join)
def test_only_loses_nothing_of_the_whole_kit(kit, out, command):
    run(command, kit, out)
    whole = set(files_in(out).values())
    for piece in ("Pear", "Plum", "tools"):
        run(command, kit, out, "--only", piece)
        assert whole < set(files_in(out).values())


def test_a_partial_build_of_unchanged_pieces_does_not_hide_the_whole_from_a_reprint(kit, out):
    build_kit(kit, out)
    build_kit(kit, out, "--only", "Pear")
    edit(kit / "tools.csv", "3", "4")
    run(["build"], kit, out, "--since", out, "--strict")
    assert "Ladder" in page_texts(out / "reprint" / "tools.pdf")[0]


def test_a_reprint_asks_which_of_two_builds_is_on_the_table(kit, out, tmp_path):
    build_kit(kit, out)
    edit(kit / "fruit.csv", "Pear,1", "Pear,5")
    build_kit(kit, out, "--only", "Pear")
    result = run_pnp("build", kit, "--since", out, "-o", tmp_path / "new")
    assert result.exit_code == 1 and "two-builds" in result.stderr
    again = build_kit(kit, tmp_path / "new", "--since", out / "manifest.kept-whole.json")
    assert [piece["id"] for piece in again["pieces"]] == ["fruit/pear"]
    assert run_pnp("build", kit, "--since", out / "manifest.json", "-o", out).exit_code == 0


@pytest.mark.parametrize("has_manifest", [True, False])
@pytest.mark.parametrize(
    "change",
    [lambda pdf: pdf + b"% a note\n%%EOF\n", lambda pdf: pdf.replace(b"Orchard", b"My copy")],
    ids=["appended", "rewritten"],
)
def test_a_changed_pdf_is_kept(kit, out, change, has_manifest):
    build_kit(kit, out)
    mine = change((out / "kit.pdf").read_bytes())
    write_kit(out, {"kit.pdf": mine})
    if not has_manifest:
        (out / "manifest.json").unlink()
    assert ("edited-output" if has_manifest else "kept-output") in run(["build"], kit, out)
    assert files_in(out)["kit-edited-1.pdf" if has_manifest else "kit.kept-1.pdf"] == mine


def test_an_obsolete_pdf_stays_if_it_was_changed_or_copied(kit, out):
    build_kit(kit, out)
    tools = (out / "tools.pdf").read_bytes()
    mine = {"tools.pdf": tools + b"% a note", "tools-v1.pdf": tools}
    write_kit(out, mine)
    edit(kit / "kit.toml", "components.tools", "components.gear")
    build_kit(kit, out)
    assert mine.items() < files_in(out).items()


def test_a_foreign_pdf_stops_the_build(kit, out):
    write_kit(out, {"tools.pdf": b"%PDF-1.4 mine"})
    assert "file-in-the-way" in run_pnp("build", kit, "-o", out).stderr
    assert files_in(out) == {"tools.pdf": b"%PDF-1.4 mine"}


def test_the_test_sheet_replaces_only_an_unchanged_test_sheet(out, tmp_path):
    for paper in ("a4", "letter"):
        assert not run_pnp("calibrate", "-o", out, "--paper", paper).stderr
    assert set(files_in(out)) == {"calibration.pdf"}
    mine = files_in(out)["calibration.pdf"].replace(b"/Author ()", b"/Author(M)")
    write_kit(out, {"calibration.pdf": mine})
    run_pnp("calibrate", "-o", out)
    assert files_in(out)["calibration.kept-1.pdf"] == mine
    build_kit(table(tmp_path, "calibration.csv", "Acorn"), tmp_path / "deck")
    run_pnp("calibrate", "-o", tmp_path / "deck")
    assert "Acorn" in page_texts(tmp_path / "deck" / "calibration.kept-1.pdf")[0]


def test_a_manifest_cannot_claim_files_that_no_build_writes(kit, out):
    manifest = build_kit(kit, out)
    mine = {"../diary.pdf": b"mine", "cards.csv": b"mine", "letter.pdf": b"mine"}
    manifest["files"] |= dict.fromkeys(mine, hashlib.sha256(b"mine").hexdigest())
    write_kit(out, mine | {"manifest.json": json.dumps(manifest)})
    build_kit(kit, out)
    assert [(out / name).read_bytes() for name in mine] == [b"mine"] * 3


def test_an_impossible_folder_is_a_finding(kit, out):
    assert "cannot-write" in run_pnp("build", kit, "-o", out.with_name("x" * 300)).stderr


@pytest.mark.parametrize(
    ("link", "command"),
    [
        ("output", ["build"]),
        ("output", ["calibrate"]),
        ("output/orchard", ["build"]),
        ("output/orchard", ["export", "tts"]),
        ("output/orchard/svg", ["export", "svg"]),
        ("output/orchard/reprint", ["build", "--since", "../out"]),
    ],
)
def test_a_link_at_a_default_folder_is_refused(kit, out, tmp_path, monkeypatch, link, command):
    build_kit(kit, out)
    edit(kit / "tools.csv", "3", "4")
    (elsewhere := tmp_path / "documents").mkdir()
    (kit / link).parent.mkdir(parents=True, exist_ok=True)
    (kit / link).symlink_to(elsewhere)
    monkeypatch.chdir(kit)
    result = run_pnp(*command)
    assert result.exit_code == 1 and "linked-output" in result.stderr
    assert not list(elsewhere.iterdir())
    assert run_pnp(*command, "-o", link).exit_code == 0


@pytest.mark.parametrize("name", ["kit.pdf", "manifest.json"])
def test_a_link_in_the_folder_is_not_followed(kit, out, tmp_path, name):
    build_kit(kit, out)
    outside = (out / name).rename(tmp_path / name)
    (out / name).symlink_to(outside)
    before = files_in(out), outside.read_bytes()
    edit(kit / "tools.csv", "3", "4")
    assert "file-in-the-way" in run_pnp("build", kit, "-o", out).stderr
    assert (files_in(out), outside.read_bytes()) == before
    assert ("no-manifest" in run_pnp("diff", out, kit).stderr) == (name == "manifest.json")


_KILLED_AT = """
import os, sys
from pathlib import Path
from generator.cli.app import app

replace, last = Path.replace, sys.argv[1]
Path.replace = lambda path, to: os._exit(9) if path.match(last) else replace(path, to)
app(sys.argv[2:])
"""


@pytest.mark.parametrize(
    ("command", "last"),
    [(["build"], "fruit.pdf"), (["build"], "*.json"), (["export", "svg"], "*.json")],
)
def test_a_kill_during_the_swap_is_taken_for_no_edit(kit, out, tmp_path, command, last):
    run(command, kit, out)
    edit(kit / "fruit.csv", "Pear,1", "Pear,5\nFig,1")
    killed = [sys.executable, "-c", _KILLED_AT, last, *command, kit, "-o", out]
    assert subprocess.run(killed, cwd=REPOSITORY).returncode == 9
    edit(kit / "fruit.csv", "Pear,5\nFig,1", "Pear,6")
    assert "-output" not in run(command, kit, out)
    run(command, kit, tmp_path / "fresh")
    assert files_in(out) == files_in(tmp_path / "fresh")
