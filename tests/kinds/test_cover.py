"""Is the first page true? Its words are held against the manifest and the pages."""

import re

import pdfplumber
import pytest

from tests.support import build_kit, page_texts, write_kit

KIT = """title = "Trial"
[components.rules]
kind = "sheet"
file = "rules.md"
[components.first]
kind = "cards"
table = "cards.csv"
back = "plain"
[components.figures]
kind = "standees"
table = "figures.csv"
[components.coins]
kind = "counters"
table = "coins.csv"
shape = "round"
"""
FILES = {
    "kit.toml": KIT,
    "rules.md": "# Rules\n\nPlay.",
    "cards.csv": "name,count\nAce,10",
    "figures.csv": "name,height\nKing,40",
    "coins.csv": "name,count\nGold,3",
}
RANGES = r"(\d[\d–, ]*\d|\d)"


def built(folder, *flags, **files):
    files = FILES | {name.replace("_", "."): text for name, text in files.items()}
    manifest = build_kit(write_kit(folder, files), folder / "out", *flags)
    return page_texts(folder / "out/kit.pdf"), manifest


def named(pattern, text):
    """The page numbers that stand for the # in `pattern`."""
    runs = (run.split("–") for run in re.search(pattern.replace("#", RANGES), text)[1].split(", "))
    return {number for run in runs for number in range(int(run[0]), int(run[-1]) + 1)}


def pages_of(manifest, component, side=None):
    pieces = (piece for piece in manifest["pieces"] if piece["id"].startswith(f"{component}/"))
    return {p["page"] for piece in pieces for p in piece["placements"] if side in (None, p["side"])}


@pytest.mark.parametrize("backs", ["duplex", "duplex-short", "fold", "stacked", "none"])
def test_the_page_numbers_are_true(tmp_path, backs):
    texts, manifest = built(tmp_path, "--backs", backs)
    cover, printed = texts[0], {n for n, text in enumerate(texts, 1) if text}
    deck, figures, coins = (pages_of(manifest, name) for name in ("first", "figures", "coins"))
    assert named("Ace # card", cover) == deck
    assert named("King # card", cover) == figures
    assert named("card for pages #", cover) & printed == deck | figures | coins
    assert named("paper for pages #", cover) & printed == printed - deck - figures - coins
    reverse = pages_of(manifest, "first", "back") | pages_of(manifest, "coins", "back")
    card_sheets = len((deck | figures | coins) - (set() if backs == "fold" else reverse))
    assert f"3 sheets of paper and {card_sheets} of card" in cover
    if backs == "stacked":
        assert named("the fronts, pages #", cover) == (deck | coins) - reverse
        assert named("the backs, pages #", cover) == reverse
    elif backs.startswith("duplex"):
        assert named("Pages # must be two-sided", cover) == deck | coins
        assert f"on the {'short' if 'short' in backs else 'long'} edge" in cover
    else:
        assert "every page one-sided" in cover
        assert backs == "none" or named("Fold pages #", cover) == deck | coins


def test_stacked_decks_do_not_claim_each_others_pages(tmp_path):
    second = '[components.second]\nkind = "cards"\ntable = "big.csv"\nback = "plain"\nsize = 150'
    files = {"kit_toml": KIT + second, "big_csv": "name\nGiant"}
    texts, manifest = built(tmp_path, "--backs", "stacked", **files)
    assert named("Ace # card", texts[0]) == pages_of(manifest, "first")
    assert named("Giant # card", texts[0]) == pages_of(manifest, "second")


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("A,,", {"floor"}),
        ("A,cross,", {"slot"}),
        ("A,tab,\nB,,", {"plastic", "floor"}),
        ("A,,150", {"floor", "two halves"}),
    ],
)
def test_it_tells_of_the_bases_that_the_rows_have(tmp_path, rows, told):
    texts, _ = built(tmp_path, figures_csv=f"name,base,height\n{rows}")
    assert {word for word in ("floor", "slot", "plastic", "two halves") if word in texts[0]} == told


def test_round_counters_are_not_cut_into_strips(tmp_path):
    texts, _ = built(tmp_path, kit_toml=KIT[KIT.index("[components.coins]") :])
    assert "along their outlines" in texts[0]
    assert "strips" not in texts[0]


def test_a_long_list_of_parts_leaves_the_bar_on_page_one(tmp_path):
    parts = (f'[components.part-{n}]\nkind = "sheet"\nfile = "rules.md"\n' for n in range(40))
    texts, _ = built(tmp_path, kit_toml="".join(parts))
    assert "Start here" in texts[1]
    assert "This bar must measure 100 mm" in texts[0]


def test_small_paper_gets_a_shorter_bar_and_the_assembly_drawing(tmp_path):
    texts, manifest = built(tmp_path, "--paper", "105x148", "--strict")
    (figures,) = pages_of(manifest, "figures")
    assert "This bar must measure 50 mm" in texts[0]
    assert "Put glue on the hatched flap" in texts[figures - 1]


def test_names_with_numbers_are_listed_by_their_value(tmp_path):
    coins = "name\n10 gold\n1 gold\nsilver\n5 gold\nTin"
    texts, _ = built(tmp_path, coins_csv=coins)
    assert "1 gold, 5 gold, 10 gold, silver, Tin" in texts[0]


@pytest.mark.parametrize(
    ("counts", "told"), [((3, 1), "4 pages, copies included"), ((2, 2), "2 pages, 2 copies")]
)
def test_sheets_of_a_table_are_counted_by_every_row(tmp_path, counts, told):
    toml = """[components.forms]
kind = "sheet"
file = "rules.md"
table = "forms.csv"
count_column = "count"
"""
    texts, _ = built(tmp_path, kit_toml=toml, forms_csv="name,count\nA,{}\nB,{}".format(*counts))
    assert len(texts) == 1 + 4
    assert told in texts[0]


def test_the_kits_credit_has_a_line_of_its_own(tmp_path):
    toml = 'credit = "By the club"\n[components.a]\nkind = "counters"\ntable = "a.csv"'
    build_kit(write_kit(tmp_path, {"kit.toml": toml, "a.csv": "name\nA"}), tmp_path / "out")
    with pdfplumber.open(tmp_path / "out/kit.pdf") as pdf:
        assert "By the club" in pdf.pages[0].extract_text().splitlines()
