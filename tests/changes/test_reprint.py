from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator import pipeline
from generator.changes.edition import StoredPiece
from generator.changes.matching import matches
from generator.geometry import Size
from tests.changes.harbour import content_of, fronts, reverse_rows, told
from tests.support import build_kit, edit, page_pixels, page_texts, run_pnp, write_kit


def test_one_edited_card_of_500_is_one_card(tmp_path):
    rows = "".join(f"Card {n},Gain {n} fish.\n" for n in range(500))
    deck = write_kit(tmp_path, {"deck.csv": f"name,text\n{rows}"}) / "deck.csv"
    build_kit(deck, tmp_path / "old")
    assert (tmp_path / "old" / "manifest.json").stat().st_size < 500 * 400
    edit(deck, "Gain 250 fish", "Lose 250 fish")
    manifest = build_kit(deck, tmp_path / "new", "--since", tmp_path / "old")
    assert fronts(manifest) == {"deck/card-250": 1}
    cover, cards = page_texts(tmp_path / "new" / "kit.pdf")
    assert "Card 250" in cover and "text changed" in cover
    assert "Lose 250 fish" in cards and "Gain" not in cards


def test_a_count_raised_by_one_is_one_copy_with_its_back(kit, old, tmp_path):
    edit(kit / "deck.csv", "boat.,1,2", "boat.,1,3")
    (gull,) = build_kit(kit, tmp_path / "new", "--since", old)["pieces"]
    assert (gull["id"], gull["copies"]) == ("deck/gull", 1)
    front, back = gull["placements"]
    assert (front["page"], back["page"], back["side"]) == (3, 4, "back")
    assert front["box"][0] + back["box"][0] + 63.5 == pytest.approx(210, abs=0.01)


def test_a_reprinted_card_is_the_card_of_a_full_build(kit, old, tmp_path):
    def storm(folder, *flags):
        pieces = build_kit(kit, folder, *flags)["pieces"]
        placed = next(piece for piece in pieces if piece["name"] == "Storm")["placements"][0]
        x, y, width, height = (round(side * 8) for side in placed["box"])
        return page_pixels(folder / "kit.pdf", placed["page"], 203.2)[y : y + height, x : x + width]

    edit(kit / "deck.csv", "All boats", "Some boats")
    reverse_rows(kit / "deck.csv")
    again, full = storm(tmp_path / "new", "--since", old), storm(tmp_path / "full")
    assert abs(again.astype(int) - full).mean() < 2


def test_a_fact_is_each_piece_and_sheet_that_shows_it(kit, old, tmp_path):
    edit(kit / "kit.toml", "rounds = 8\ntoll = 2", "rounds = 9\ntoll = 3")
    manifest = build_kit(kit, tmp_path / "new", "--since", old)
    assert fronts(manifest) == {"rules/rules": 1, "deck/toll": 1}


def test_the_cover_says_what_to_swap_add_and_throw_away(kit, old, tmp_path):
    edit(kit / "deck.csv", "Storm", "Gale")
    edit(kit / "coins.csv", "Penny,4\nCrown,2", "Penny,7")
    edit(kit / "kit.toml", "unused = 1", "unused = 2")
    edit(kit / "kit.toml", 'version = "1"', 'version = "2"')
    result = run_pnp("build", kit, "--since", old, "-o", tmp_path / "new")
    assert result.stdout.splitlines()[:2] == [
        f"Since {old}: swap 1 card; add 3 counters; throw away 2 counters.",
        "4 pieces on 4 pages, 2 sheets of paper.",
    ]
    cover, blank, pieces, _ = page_texts(tmp_path / "new" / "kit.pdf")
    swap, _, rest = cover.partition(" Add ")
    add, _, discard = rest.partition(" Throw away ")
    assert 'Gale Deck 1 card renamed from "Storm" 3–4' in swap
    assert "Penny Coins 3 counters 4 → 7 copies 3" in add
    assert "Crown Coins 2 counters removed" in discard and "unused: 1 → 2" in discard
    assert not blank and pieces.count("v2") == 3


def test_many_pieces_with_one_reason_share_a_line(kit, tmp_path):
    write_kit(kit, {"coins.csv": "name\n" + "".join(f"C{n}\n" for n in range(40))})
    build_kit(kit, tmp_path / "old")
    edit(kit / "coin.svg", "cc9900", "0099cc")
    assert len(build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")["pieces"]) == 40
    assert "All Coins 40 counters coin.svg changed" in page_texts(tmp_path / "new" / "kit.pdf")[0]


def test_a_long_cover_still_gives_the_right_pages(tmp_path):
    def write(step):
        rows = "".join(f"Card {n},{n + step}\n" for n in range(70))
        return write_kit(tmp_path, {"deck.csv": f"name,cost\n{rows}"}) / "deck.csv"

    build_kit(write(0), tmp_path / "old")
    manifest = build_kit(write(1), tmp_path / "new", "--since", tmp_path / "old")
    first, last = (manifest["pieces"][n]["placements"][0]["page"] for n in (0, -1))
    cover = " ".join(page_texts(tmp_path / "new" / "kit.pdf")[: first - 1])
    assert first > 2 and f"cost 69 → 70 {last} " in cover


def test_a_note_that_no_font_can_print_does_not_stop_a_reprint(kit, old, tmp_path):
    edit(kit / "coins.csv", "count\nPenny,4", "count,notes\nPence,4,漢")
    edit(kit / "kit.toml", "unused = 1", 'unused = "漢"')
    assert fronts(build_kit(kit, tmp_path / "new", "--since", old)) == {"coins/pence": 4}


def test_pieces_of_far_apart_components_share_a_sheet(kit, tmp_path):
    first = '[components.first]\nkind = "cards"\ntable = "deck.csv"\nback = "plain"\n'
    edit(kit / "kit.toml", "[components.rules]", first + "[components.rules]")
    build_kit(kit, tmp_path / "old")
    edit(kit / "kit.toml", "rounds = 8\ntoll = 2", "rounds = 9\ntoll = 3")
    built = pipeline.build(kit, tmp_path / "new", since=tmp_path / "old")
    assert (built.pieces, built.sheets) == (3, 3)  # The cover, the rules, and both cards.
    assert [change.id for change in built.changes.pieces] == [
        *("first/toll", "rules/rules", "deck/toll")
    ]


def test_a_removal_alone_is_just_the_cover(kit, old, tmp_path):
    edit(kit / "coins.csv", "Penny,4", "Penny,3")
    assert build_kit(kit, tmp_path / "new", "--since", old)["pieces"] == []
    (cover,) = page_texts(tmp_path / "new" / "kit.pdf")
    assert "Penny Coins 1 counter 4 → 3 copies" in cover and "nothing to print" in cover


def test_with_no_change_it_says_so_and_writes_nothing(kit, old, tmp_path):
    edit(kit / "kit.toml", 'version = "1"', 'version = "2"')
    reverse_rows(kit / "deck.csv")
    reverse_rows(kit / "ports.csv")
    result = run_pnp("build", kit, "--since", old, "-o", tmp_path / "new", "--strict")
    assert result.exit_code == 0
    assert result.stdout == f"No changes since {old}. Nothing to print again.\n"
    assert not (tmp_path / "new").exists()


def test_an_outdated_reprint_is_pointed_out(kit, old, tmp_path):
    edit(kit / "deck.csv", "All boats", "Some boats")
    build_kit(kit, tmp_path / "new", "--since", old)
    edit(kit / "deck.csv", "Some boats", "All boats")
    assert "earlier-reprint" in run_pnp("build", kit, "--since", old, "-o", tmp_path / "new").stderr


@pytest.mark.parametrize(
    ("old_name", "flags"),
    [
        ("output/harbour", []),
        ("output/harbour", ["-o", "output/harbour"]),
        ("output/harbour/manifest.json", ["-o", "output/../output/harbour"]),
    ],
)
def test_a_reprint_never_overwrites_the_full_kit(kit, old, monkeypatch, flags, old_name):
    monkeypatch.chdir(kit)
    (kit / "output").mkdir()
    full = old.rename(kit / "output" / "harbour")
    before = content_of(full)
    edit(kit / "deck.csv", "All boats", "Some boats")
    result = run_pnp("build", "--since", old_name, *flags)
    after = content_of(full)
    assert result.exit_code == 0 and "reprint" in result.stdout
    assert {name: after[name] for name in before} == before
    assert after.keys() - before.keys() == {
        *("reprint/kit.pdf", "reprint/deck.pdf", "reprint/manifest.json"),
        *("reprint/kit-paper.pdf", "reprint/kit-card-two-sided.pdf"),
    }


def test_a_full_kit_that_lost_its_manifest_is_safe_too(kit, old, tmp_path):
    edit(kit / "deck.csv", "All boats", "Some boats")
    manifest = (old / "manifest.json").rename(tmp_path / "v1.json")
    assert pipeline.build(kit, old, since=manifest).folder == old / "reprint"


def test_a_reprint_is_the_next_old(kit, old, tmp_path):
    new = tmp_path / "new"
    edit(kit / "deck.csv", "boat.,1,2", "boat.,1,3")
    edit(kit / "rules.md", "Mind", "Pay")
    build_kit(kit, new, "--since", old)
    assert told(new, kit) == []
    edit(kit / "deck.csv", "boat.,1,3", "boat.,1,5")
    edit(kit / "deck.csv", "All boats", "Some boats")
    assert fronts(build_kit(kit, new, "--since", new)) == {"deck/gull": 2, "deck/storm": 1}
    assert not (new / "rules.pdf").exists()
    assert told(new, kit) == []


def test_a_reprint_that_replaces_its_own_old_can_be_made_again(kit, old, tmp_path):
    new = tmp_path / "new"
    edit(kit / "rules.md", "Mind", "Pay")
    build_kit(kit, new, "--since", old)
    edit(kit / "deck.csv", "All boats", "Some boats")
    assert "before.json instead" in run_pnp("build", kit, "-o", new, "--since", new).stdout
    for count in (3, 4):
        edit(kit / "deck.csv", f"boat.,1,{count - 1}", f"boat.,1,{count}")
        again = build_kit(kit, new, "--since", new / "before.json")
        assert fronts(again) == {"deck/storm": 1, "deck/gull": count - 2}
    build_kit(kit, new, "--since", old)
    assert not (new / "before.json").exists()


def test_what_only_leaves_out_is_still_due_next_time(kit, old, tmp_path):
    edit(kit / "deck.csv", "All boats", "Some boats")
    edit(kit / "deck.csv", "Toll,", "Tide,Law,Move on.,1,1,,\nToll,")
    edit(kit / "coins.csv", "Penny,4\nCrown,2", "Penny,5")
    edit(kit / "deck.csv", "back.,2", "back.,4")
    edit(kit / "kit.toml", 'version = "1"', 'version = "2"')
    manifest = build_kit(kit, tmp_path / "new", "--since", old, "--only", "Storm")
    assert fronts(manifest) == {"deck/storm": 1}
    expected = [line for line in told(old, kit) if not line.startswith("Storm")]
    assert told(tmp_path / "new", kit) == expected and len(expected) == 4


def test_a_reprint_of_a_partial_build_stays_partial(kit, tmp_path):
    build_kit(kit, tmp_path / "old", "--only", "deck")
    edit(kit / "deck.csv", "All boats", "Some boats")
    manifest = build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")
    assert fronts(manifest) == {"deck/storm": 1}
    assert "partial-build" in run_pnp("diff", tmp_path / "new", kit).stderr


def test_a_reprint_is_printed_as_the_earlier_build_was_unless_told_otherwise(kit, tmp_path):
    old = tmp_path / "old"
    build_kit(kit, old, "--paper", "letter", "--low-ink")
    edit(kit / "deck.csv", "All boats", "Some boats")
    same = build_kit(kit, tmp_path / "same", "--since", old)
    other = build_kit(kit, tmp_path / "other", "--since", old, "--paper", "a4")
    assert (same["paper"], other["paper"]) == ([215.9, 279.4], [210, 297])
    assert same["print"]["low_ink"] and other["print"]["low_ink"]
    assert fronts(same) == fronts(other) == {"deck/storm": 1}
    assert told(tmp_path / "same", kit) == told(tmp_path / "other", kit) == []


def test_errors_stop_a_reprint(kit, old, tmp_path):
    (kit / "coins.csv").unlink()
    result = run_pnp("build", kit, "--since", old, "-o", tmp_path / "new")
    assert result.exit_code == 1 and not (tmp_path / "new").exists()


_PILES = st.dictionaries(
    st.sampled_from(["a/x", "a/x-2", "a/y", "b/x"]),
    st.tuples(st.sampled_from("pqr"), st.integers(1, 3)),
)


@given(_PILES, _PILES)
def test_exactly_the_missing_looks_are_printed_and_the_spare_ones_thrown_away(before, after):
    def entries(piles):
        return [
            StoredPiece(id, "card", id[2], Size(1, 1), copies, look, (look,), {}, {}, {})
            for id, (look, copies) in piles.items()
        ]

    def looks(piles):
        return Counter(look for look, copies in piles.values() for _ in range(copies))

    printed, thrown = Counter(), Counter()
    for old, new, kept in matches(entries(before), entries(after)):
        printed += Counter({new.digest: new.copies - kept} if new else {})
        thrown += Counter({old.digest: old.copies - kept} if old else {})
    assert printed == looks(after) - looks(before)
    assert thrown == looks(before) - looks(after)
