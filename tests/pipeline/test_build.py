import json

import pytest

from generator.diagnostics import KitError
from generator.kinds.cover import page_ranges
from generator.pipeline import build, check, load_kit
from tests.support import build_kit, check_json, edit, page_texts, run_pnp, write_kit

TOML = """title = "Harbour"
[components.rules]
kind = "sheet"
file = "rules.md"
[components.deck]
kind = "cards"
table = "deck.csv"
"""
KIT_FILES = ("kit.pdf", "kit-paper.pdf", "kit-card.pdf")


@pytest.fixture
def kit(tmp_path):
    deck = "name,text,count\nGull,Steals a fish.,2\nRules,Read them.,1\nStorm,All stay in.,1\n"
    files = {"kit.toml": TOML, "deck.csv": deck, "rules.md": "# Harbour\n\nSail.\n"}
    return write_kit(tmp_path / "harbour", files)


def content_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_output_goes_under_the_current_folder(kit, monkeypatch):
    monkeypatch.chdir(kit)
    result = run_pnp("build")
    assert "5 pieces on 3 pages, 3 sheets of paper" in result.stdout
    written = set(content_of(kit / "output" / "harbour"))
    assert written == {*KIT_FILES, "rules.pdf", "deck.pdf", "manifest.json"}


@pytest.mark.parametrize(
    ("backs", "ending"),
    [("none", "size)."), ("duplex", "long edge."), ("duplex-short", "short edge.")],
)
def test_the_summary_says_how_to_turn_the_paper(kit, tmp_path, backs, ending):
    result = run_pnp("build", kit / "deck.csv", "-o", tmp_path / "out", "--backs", backs)
    assert result.stdout.splitlines()[1].endswith(ending)


def test_a_failed_build_leaves_the_last_output_whole(kit, tmp_path):
    build_kit(kit, tmp_path / "out")
    before = content_of(tmp_path / "out")
    edit(kit / "deck.csv", "All stay in.,1", "All stay in.,some")
    result = run_pnp("build", kit, "-o", tmp_path / "out")
    assert result.exit_code == 1
    assert "deck.csv:4 (count)  error" in result.stderr
    assert content_of(tmp_path / "out") == before


def test_a_renamed_component_takes_only_its_own_pdf_with_it(kit, tmp_path):
    out = write_kit(tmp_path / "out", {"notes.pdf": b"mine"})
    build_kit(kit, out)
    edit(kit / "kit.toml", "components.deck", "components.events")
    build_kit(kit, out)
    assert set(content_of(out)) == {
        *KIT_FILES,
        "rules.pdf",
        "events.pdf",
        "manifest.json",
        "notes.pdf",
    }


def test_a_folder_whose_manifest_was_deleted_can_be_built_into(kit, tmp_path):
    build_kit(kit, tmp_path / "out")
    (tmp_path / "out" / "manifest.json").unlink()
    edit(kit / "deck.csv", "Gull", "Tern")
    build_kit(kit, tmp_path / "out")
    assert "Tern" in page_texts(tmp_path / "out" / "deck.pdf")[0]


def test_another_programs_manifest_is_not_replaced(kit, tmp_path):
    out = write_kit(tmp_path / "out", {"manifest.json": '{"name": "my web app"}'})
    assert "file-in-the-way" in run_pnp("build", kit, "-o", out).stderr
    assert content_of(out) == {"manifest.json": b'{"name": "my web app"}'}


@pytest.mark.parametrize("name", ["kit", "kit-card", "first-page", "CON", '"../up"'])
def test_no_component_name_can_replace_another_file(kit, tmp_path, name):
    edit(kit / "kit.toml", "components.deck", f"components.{name}")
    manifest = build_kit(kit, tmp_path / "out")
    assert len(content_of(tmp_path / "out")) == 6
    assert "con.pdf" not in manifest["files"]
    assert len(page_texts(tmp_path / "out" / "kit.pdf")) == 3


@pytest.mark.parametrize(
    ("only", "ids"),
    [
        (["deck"], ["deck/gull", "deck/rules", "deck/storm"]),
        (["GULL", "deck/storm"], ["deck/gull", "deck/storm"]),
        (["gull, storm"], ["deck/gull", "deck/storm"]),
        (["deck/rules"], ["deck/rules"]),
    ],
)
def test_only_takes_components_and_pieces(kit, tmp_path, only, ids):
    manifest = build_kit(kit, tmp_path / "out", *(f"--only={name}" for name in only))
    assert [piece["id"] for piece in manifest["pieces"]] == ids


def test_only_with_a_misspelt_name_suggests_one(kit, tmp_path):
    result = run_pnp("build", kit, "-o", tmp_path / "out", "--only", "Stom")
    assert result.exit_code == 1
    assert "unknown-piece" in result.stderr
    assert 'Did you mean "Storm"?' in result.stderr


def test_a_digest_follows_what_is_printed_and_not_the_row(kit, tmp_path):
    def digests():
        return {p["id"]: p["digest"] for p in build_kit(kit, tmp_path / "out")["pieces"]}

    before = digests()
    deck = "name,text,count\nStorm,All stay in.,1\nRules,Read them.,1\nGull,Steals two.,2\n"
    write_kit(kit, {"deck.csv": deck})
    assert [name for name, digest in digests().items() if digest != before[name]] == ["deck/gull"]


def test_force_prints_in_spite_of_errors(kit, tmp_path):
    edit(kit / "deck.csv", "Read them.", "word " * 900)
    assert run_pnp("build", kit, "-o", tmp_path / "out").exit_code == 1
    assert not (tmp_path / "out").exists()
    result = run_pnp("build", kit, "-o", tmp_path / "out", "--force")
    assert "Printed in spite of 1 error" in result.stderr
    assert "Gull" in page_texts(tmp_path / "out" / "deck.pdf")[0]


def test_strict_stops_on_a_warning(kit):
    flags = ("--title-column", "text")
    assert [f["code"] for f in check_json(kit, *flags) if f["severity"] != "note"] == [
        "unused-option"
    ]
    assert run_pnp("check", kit, *flags).exit_code == 0
    assert run_pnp("check", kit, *flags, "--strict").exit_code == 1


@pytest.mark.parametrize("flag", ["--paper=a44", "--backs=both", "--offset-x=900", "--nonsense"])
def test_wrong_usage_exits_with_2(kit, flag):
    assert run_pnp("build", kit, flag).exit_code == 2


@pytest.mark.parametrize(
    ("files", "path", "code"),
    [
        ({}, "absent", "no-kit"),
        ({"a/notes.txt": ""}, "a", "no-kit"),
        ({"a/kit.toml": 'title = "Empty"'}, "a", "empty-kit"),
        ({}, "x" * 5000, "unreadable-path"),
    ],
    ids=["absent", "no kit file", "empty", "impossible name"],
)
def test_nothing_to_print_is_a_finding(tmp_path, files, path, code):
    result = run_pnp("check", write_kit(tmp_path, files) / path, "--format", "json")
    assert result.exit_code == 1
    assert [f["code"] for f in json.loads(result.stdout)] == [code]


def test_the_python_api(kit, tmp_path):
    loaded = load_kit(kit)
    assert [f for f in check(loaded) if f.severity != "note"] == []
    built = build(loaded, tmp_path / "out", paper="letter", only=["deck"])
    assert (built.pieces, built.pages, built.files[0]) == (4, 1, tmp_path / "out" / "kit.pdf")
    with pytest.raises(KitError, match="paper"):
        build(loaded, tmp_path / "out", paper="a44")


def test_page_ranges():
    assert page_ranges([1, 2, 3, 5, 8, 9]) == "1–3, 5, 8–9"


def test_a_translated_kit_replaces_its_own_earlier_build(kit, tmp_path):
    table = "name,name (de),cost\nGull,Möwe,1\nStorm,Sturm,2\n"
    write_kit(kit, {"deck.csv": table})
    build_kit(kit, tmp_path / "out", "--lang", "de")
    before = content_of(tmp_path / "out")
    write_kit(kit, {"deck.csv": table.replace(",2", ",3")})
    build_kit(kit, tmp_path / "out", "--lang", "de")
    after = content_of(tmp_path / "out")
    assert after.keys() == before.keys() and after["deck.pdf"] != before["deck.pdf"]

    refused = run_pnp("diff", tmp_path / "out", kit)
    assert refused.exit_code == 1 and "Gull" not in refused.output


def test_the_steps_for_the_print_jobs_explain_their_page_numbers(kit, tmp_path):
    build_kit(kit, tmp_path / "out")
    steps = " ".join(page_texts(tmp_path / "out" / "kit.pdf")[0].split()).split("Or print")[0]
    assert "skip page numbers" in steps
