import json
import shutil

import pytest

from generator import pipeline
from generator.changes.compare import compare
from generator.changes.edition import read_edition
from generator.diagnostics import KitError
from generator.pipeline.comparing import changes_between, edition_of
from generator.pipeline.proof import make_proof
from tests.changes.harbour import codes, diff_json, png, reverse_rows, told
from tests.support import REPOSITORY, build_kit, edit, run_pnp, write_kit

NET = "Net (Catch two herring and throw one…)"


@pytest.mark.parametrize(
    ("file", "before", "after", "expected"),
    [
        ("deck.csv", "All boats", "Some boats", ["Storm: text changed"]),
        ("deck.csv", "round.,3", "round.,4", ["Storm: cost 3 → 4"]),
        ("deck.csv", "boat.,1,2", "boat.,1,3", ["Gull: 2 → 3 copies"]),
        ("deck.csv", "boat.,1,2", "boat.,1,0", ["Gull: removed (2 copies)"]),
        ("deck.csv", "boat.,1,2", "boat.,5,1", ["Gull: cost 1 → 5; 2 → 1 copy"]),
        ("deck.csv", "Storm", "Gale", ['Gale: renamed from "Storm"']),
        ("deck.csv", "Toll,", "Tide,Law,Move on.,1,1,,\nToll,", ["Tide: added"]),
        ("deck.csv", "back.,2", "back.,4", [f"{NET}: cost 2 → 4"]),
        ("coins.csv", "count\nPenny,4", "count,notes\nPenny,4,Too few?", []),
        ("kit.toml", "toll = 2", "toll = 3", ["Toll: toll 2 → 3"]),
        ("kit.toml", "rounds = 8", "rounds = 9", ["Rules: rounds 8 → 9"]),
        ("kit.toml", 'version = "1"', 'version = "2 beta"', []),
        ("kit.toml", 'version = "1"', "", []),
        ("kit.toml", "[components.coins]", "[components.money]", []),
        ("rules.md", "Mind", "Pay", ["Rules: rules.md changed"]),
        ("rules.md", "\n\n", "\r\n\r\n<!-- remark -->\r\n\r\n", []),
        ("coin.svg", "cc9900", "0099cc", ["Penny: coin.svg changed", "Crown: coin.svg changed"]),
        ("ports.csv", "Ask,50", "Ask,45", ["Ports: Ask: 50 → 45 (ships)"]),
    ],
)
def test_an_edit_is_told_in_a_designers_words(kit, old, file, before, after, expected):
    edit(kit / file, before, after)
    assert told(old, kit) == expected


def test_the_text_lists_edits_then_pieces_then_the_work(kit, old):
    edit(kit / "ports.csv", "Ask,50,Bay;", "Ask,45,Bay (Sea);")
    edit(kit / "ports.csv", "Bay,20,Ask;", "Bay,20,Ask (Sea);")
    edit(kit / "deck.csv", "All boats", "Some boats")
    edit(kit / "coins.csv", "Penny,4\nCrown,2", "Penny,5")
    result = run_pnp("diff", old / "manifest.json", kit)
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "Facts, links and tables",
        "  Ask – Bay: land → sea",
        "  Ask: 50 → 45 (ships)",
        "",
        "Sheets",
        "  Ports: Ask – Bay: land → sea; Ask: 50 → 45 (ships)",
        "",
        "Deck",
        "  Storm: text changed",
        "",
        "Coins",
        "  Penny: 4 → 5 copies",
        "  Crown: removed (2 copies)",
        "",
        f"Since {old / 'manifest.json'}: swap 1 sheet, 1 card; add 1 counter; "
        "throw away 2 counters.",
    ]


def test_json_has_the_numbers(kit, old):
    edit(kit / "deck.csv", "boat.,1,2", "boat.,1,3")
    edit(kit / "kit.toml", "unused = 1", "unused = 7")
    found = diff_json(old, kit)
    (piece,), (fact,) = found["pieces"], found["edits"]
    assert (piece["id"], piece["change"], piece["kind"]) == ("deck/gull", "count", "card")
    numbers = [piece[key] for key in ("copies_before", "copies", "to_print", "to_discard")]
    assert numbers == [2, 3, 1, 0]
    assert (fact["kind"], fact["subject"], fact["before"], fact["after"]) == (
        ("fact", "unused", "1", "7")
    )


def test_no_change_says_so(kit, old):
    result = run_pnp("diff", old, kit)
    assert (result.exit_code, result.output) == (
        (0, f"No changes since {old}. Nothing to print again.\n")
    )


def test_moved_rows_are_nothing_even_where_a_sheet_lists_them(kit, old):
    for table in kit.glob("*.csv"):
        reverse_rows(table)
    found = diff_json(old, kit)
    assert (found["pieces"], found["edits"]) == ([], [])
    assert {finding["code"] for finding in found["findings"]} == {"moved-rows"}


def test_an_edit_is_seen_among_moved_namesakes(kit, old):
    reverse_rows(kit / "deck.csv")
    edit(kit / "deck.csv", "back.,2", "back.,1")
    assert told(old, kit) == [f"{NET}: cost 2 → 1"]


def test_a_new_namesake_leaves_the_first_alone(kit, old):
    edit(kit / "deck.csv", "Toll,", "Storm,Weather,No boat may leave.,3,1,,\nToll,")
    assert told(old, kit) == ["Storm (No boat may leave.): added"]


def test_copies_split_over_two_rows_are_the_same_copies(kit, old):
    edit(kit / "coins.csv", "Penny,4", "Penny,1\nPenny,3")
    assert told(old, kit) == []


def test_a_picture_is_each_piece_that_shows_it(kit, old):
    write_kit(kit, {"gull.png": png("red")})
    edit(kit / "deck.csv", "All boats", "Some boats")
    assert told(old, kit) == ["Gull: gull.png changed", "Storm: text changed"]


def test_a_font_is_each_piece_set_in_it(kit, tmp_path):
    edit(kit / "kit.toml", "[tables]", '[fonts.Mint]\nregular = "mint.ttf"\n[tables]')
    edit(kit / "coin.svg", 'y="9"', 'y="9" font-family="Mint"')
    shutil.copy(REPOSITORY / "fonts" / "Alegreya-Regular.ttf", kit / "mint.ttf")
    build_kit(kit, tmp_path / "old")
    shutil.copy(REPOSITORY / "fonts" / "Alegreya-Bold.ttf", kit / "mint.ttf")
    assert told(tmp_path / "old", kit) == ["Penny: mint.ttf changed", "Crown: mint.ttf changed"]


def test_the_size_sheet_follows_the_standees(tmp_path):
    toml = '[components.crew]\nkind = "standees"\ntable = "crew.csv"\nheight = 45\n'
    kit = write_kit(tmp_path / "kit", {"kit.toml": toml, "crew.csv": "name\nCook\n"})
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", "45", "50")
    expected = ["Standee sizes: the standees changed", "Cook: crew.height 45 → 50"]
    assert told(tmp_path / "old", kit) == expected


def test_letter_spacing_alone_is_a_change(kit, old):
    edit(kit / "coin.svg", 'y="9"', 'y="9" letter-spacing="0.1"')
    assert len(told(old, kit)) == 2


def test_a_back_counts_only_if_it_was_printed(kit, old, tmp_path):
    build_kit(kit, tmp_path / "fronts", "--backs", "none")
    edit(kit / "kit.toml", 'back = "plain"', 'back = "Voyage"')
    assert told(old, kit)[0] == "Gull: back changed; deck.back plain → Voyage"
    assert told(tmp_path / "fronts", kit) == []


@pytest.mark.parametrize(
    "flags",
    [["--paper=letter", "--margins=12"], ["--low-ink"], ["--backs=fold"], ["--backs=none"]],
)
def test_the_options_of_the_earlier_build_are_no_change(kit, tmp_path, flags):
    build_kit(kit, tmp_path / "old", *flags)
    edit(kit / "deck.csv", "All boats", "Some boats")
    assert told(tmp_path / "old", kit) == ["Storm: text changed"]


def test_a_new_print_section_is_remarked_on(kit, old):
    edit(kit / "kit.toml", "[tables]", '[print]\npaper = "letter"\n[tables]')
    found = diff_json(old, kit)
    assert found["pieces"] == []
    assert [f["code"] for f in found["findings"]] == ["other-options"]
    assert "paper: A4 → Letter" in found["findings"][0]["message"]


def test_what_a_partial_build_left_out_is_not_called_added(kit, tmp_path):
    build_kit(kit, tmp_path / "old", "--only", "Storm")
    assert "to the pieces in it" in run_pnp("diff", tmp_path / "old", kit).stdout
    edit(kit / "deck.csv", "All boats", "Some boats")
    assert told(tmp_path / "old", kit) == ["Storm: text changed"]
    assert codes(tmp_path / "old", kit) == ["partial-build"]


def test_a_build_of_another_game_is_refused(old, tmp_path):
    write_kit(tmp_path, {"spells.csv": "name,text\nSpark,Burns.\n"})
    assert codes(old, tmp_path / "spells.csv", status=1) == ["other-kit"]
    result = run_pnp("build", tmp_path / "spells.csv", "--since", old, "-o", tmp_path / "new")
    assert result.exit_code == 1 and not (tmp_path / "new").exists()


def test_errors_in_the_kit_put_the_list_in_doubt(kit, old):
    (kit / "coins.csv").unlink()
    result = run_pnp("diff", old, kit)
    assert result.exit_code == 1
    assert "missing-file" in result.stderr and "this list may be wrong" in result.stderr


def test_a_name_cannot_steer_the_terminal(kit, old):
    edit(kit / "ports.csv", "Ask,50", "Ask,\x1b[2J")
    assert "\x1b" not in run_pnp("diff", old, kit).stdout


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ("", "broken-manifest"),
        ('{"format": 1, "pieces": [', "broken-manifest"),
        ("[" * 100_000, "broken-manifest"),
        ("[]", "foreign-manifest"),
        ('{"name": "my web app"}', "foreign-manifest"),
        ('{"format": 1, "pieces": []}', "foreign-manifest"),
        ('{"format": 2, "pieces": {}}', "newer-manifest"),
    ],
    ids=range(7),
)
def test_an_unusable_manifest_is_a_finding(kit, old, content, code):
    write_kit(old, {"manifest.json": content})
    assert codes(old, kit, status=1) == [code]


def test_what_is_no_build_is_a_finding(kit, old):
    assert codes(kit, kit, status=1) == ["no-manifest"]
    assert codes(old / "kit.pdf", kit, status=1) == ["foreign-manifest"]


def _spoilt(value):
    """Copies of a JSON value, each with one part left out or of another type."""
    keys = list(value) if isinstance(value, dict) else [0, -1][: len(value)]
    for key in keys:
        inner = _spoilt(value[key]) if isinstance(value[key], dict | list) else ()
        for other in (None, -1, "\ud800", [[]], *inner):
            copy = value.copy()
            copy[key] = other
            yield copy
        copy = value.copy()
        del copy[key]
        yield copy


def test_an_altered_manifest_is_refused_or_compared_without_a_traceback(kit, old):
    manifest = json.loads((old / "manifest.json").read_bytes())
    gull = next(piece for piece in manifest["pieces"] if piece["name"] == "Gull")
    manifest |= {"files": {}, "pieces": [gull | {"placements": []}], "settings": {"title": "Port"}}
    manifest["tables"] = manifest["tables"][:1]
    edit(kit / "deck.csv", "Steals", "Takes")
    proof, refusals = make_proof(pipeline.load_kit(kit)), set()
    now, artworks = edition_of(proof), [art for part in proof.components for art in part.artworks]
    listed = {listing.component.key: listing.reads for listing in proof.listings}
    now = now._replace(pieces=[entry for entry in now.pieces if entry.name == "Gull"])
    for content in _spoilt(manifest):
        write_kit(old, {"manifest.json": json.dumps(content)})
        try:
            "".join(compare(read_edition(old), now, proof.kit, artworks, listed).lines()).encode()
        except KitError as problem:
            refusals |= {finding.code for finding in problem.findings}
    assert refusals == {"broken-manifest", "foreign-manifest"}


def test_the_python_api(kit, old):
    assert not pipeline.diff(old, kit)
    before = make_proof(pipeline.load_kit(kit))
    edit(kit / "kit.toml", "toll = 2", "toll = 3")
    edit(kit / "deck.csv", "All boats", "Some boats")
    expected = ["toll: 2 → 3", "Toll: toll 2 → 3", "Storm: text changed"]
    assert pipeline.diff(old, kit).lines() == expected
    after = make_proof(pipeline.load_kit(kit))
    assert changes_between(before, after).lines() == expected
    assert changes_between(before, after, {"deck/storm"}).lines() == expected[::2]
