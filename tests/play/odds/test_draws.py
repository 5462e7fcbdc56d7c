"""`pnp odds --draw`, against hands that are dealt one by one."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from generator.play.odds.draws import draws
from tests.support import build_kit, run_pnp, write_kit

CARDS = "Name,Type,Cost,Qty\nAsp,Beast,1,3\nBat,Beast,2,\nCut,Beast,1,0\nDew,Spell,4,x2\n"
KIT = """
[facts]
players = 2
imps = 3
[components.main]
kind = "cards"
table = "main.csv"
where = "name != 'Old'"
copies = "players"
[components.loot]
kind = "cards"
table = "loot.csv"
"""
FILES = {
    "kit.toml": KIT,
    "main.csv": "name,cost,count\nImp,1,{imps}\nOrc,3,2\nOld,1,5\n",
    "loot.csv": "name,gold,count\nPurse,2,3\nChest,9,1\n",
}


def asked(path, *options):
    result = run_pnp("odds", path, "--format", "json", *options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def refused(path, where, *options):
    result = run_pnp("odds", path, "--draw", 1, "--where", where, *options)
    assert result.exit_code == 1 and not result.stdout and result.stderr.count("  error  ") == 1
    return result.stderr


@pytest.mark.parametrize("deck", range(1, 9))
def test_every_small_deck(deck):
    for matching in range(deck + 1):
        for drawn in range(1, deck + 1):
            hands = Counter(sum(c < matching for c in h) for h in combinations(range(deck), drawn))
            exactly = [Fraction(hands[n], hands.total()) for n in range(drawn + 1)]
            found = draws(deck, matching, drawn)
            assert found.exactly == list(map(float, exactly))
            assert found.at_least == [float(sum(exactly[n:])) for n in range(drawn + 1)]
            assert list(found.possible) == sorted(hands)


def test_four_aces_in_a_poker_hand():
    assert draws(52, 4, 5).exactly[4] == 48 / 2_598_960


def test_a_bare_table_counts_its_copies(tmp_path):
    table = write_kit(tmp_path, {"cards.csv": CARDS}) / "cards.csv"
    answer = asked(table, "--draw", 2, "--where", "Type = 'Beast'")
    assert answer["exactly"] == [1 / 15, 8 / 15, 6 / 15]
    assert answer["at_least"] == [1, 14 / 15, 6 / 15]
    assert asked(table, "--draw", 1, "--where", "cost < 2", "--count-column", "none")["cards"] == 4


def test_a_kits_deck_is_the_one_that_is_printed(tmp_path):
    kit = write_kit(tmp_path / "kit", FILES)
    pieces = build_kit(kit, tmp_path / "out", "--only", "main", "--set", "players=3")["pieces"]
    answer = asked(kit, "--draw", 1, "--where", "cost < players", "--set", "players=3")
    assert answer["cards"] == sum(piece["copies"] for piece in pieces) == 15
    assert answer["exactly"] == [6 / 15, 9 / 15]


def test_among_several_decks(tmp_path):
    kit = write_kit(tmp_path, FILES)
    assert asked(kit, "--draw", 1, "--where", "gold > 5")["exactly"] == [3 / 4, 1 / 4]
    assert "--deck" in refused(kit, "name == 'Imp'")
    assert 'Did you mean "loot"?' in refused(kit, "gold > 5", "--deck", "lot")
    both = asked(kit, "--draw", 1, "--where", "gold == 2", "--deck", "Main", "--deck", "loot")
    assert both["exactly"] == [11 / 14, 3 / 14]


@pytest.mark.parametrize(
    ("table", "where", "words"),
    [
        (CARDS.replace("Qty", "Cuont"), "cost < 2", "misspelt-column"),
        ("name,cost,amount\nAsp,1,3\nBat,2,2\n", "cost < 2", "unclear-count"),
        (CARDS.replace("x2", "some"), "cost < 2", "bad-count"),
        (CARDS.replace("Spell,4", "Spell,"), "cost < 2", "cards.csv:5 (Cost)"),
        (CARDS.replace("Spell,4", "Spell,X"), "cost < 2", "cost is number and"),
        (CARDS.replace("Bat,Beast", "Bat,beast"), "type == 'Beast'", "near-match"),
        (CARDS, "type == Spell", "'Spell'."),
        (CARDS, "kost < 2", 'Did you mean "cost"?'),
        (CARDS, "cost <", "bad-expression"),
    ],
)
def test_what_is_in_doubt_stops(tmp_path, table, where, words):
    assert words in refused(write_kit(tmp_path, {"cards.csv": table}) / "cards.csv", where)


@pytest.mark.parametrize(
    "where", ["cost is number and cost < 2", "type == 'Beast' and type != 'beast'"]
)
def test_the_remedies_work(tmp_path, where):
    table = CARDS.replace("Spell,4", "Spell,").replace("Bat,Beast", "Bat,beast")
    path = write_kit(tmp_path, {"cards.csv": table}) / "cards.csv"
    assert asked(path, "--draw", 1, "--where", where)["matching"] == 3


def test_a_broken_cell_matters_only_if_it_is_tested(tmp_path):
    path = write_kit(tmp_path, {"cards.csv": CARDS.replace("Spell", "#REF!")}) / "cards.csv"
    assert asked(path, "--draw", 1, "--where", "cost < 2")["matching"] == 3
    assert "cards.csv:5 (Type)" in refused(path, "type == 'Beast'")


@pytest.mark.parametrize(
    ("options", "status"),
    [
        ("--draw 7 --where true", 1),
        ("--draw 0 --where true", 2),
        ("--draw 2", 2),
        ("--where true", 2),
    ],
)
def test_a_draw_that_cannot_be_made(tmp_path, options, status):
    table = write_kit(tmp_path, {"cards.csv": CARDS}) / "cards.csv"
    assert run_pnp("odds", table, *options.split()).exit_code == status
