"""Tables of known content, disturbed as people do it, give the right cards or an error."""

import csv
import io
import random
from collections import Counter

import openpyxl
import pytest

from generator.diagnostics import KitError, stops_build
from generator.pipeline import load_kit
from generator.pipeline.proof import make_proof
from tests.support import build_kit, page_texts

NAMES = [
    *("Archer", "Flood", "Old Mill", "Knight", "Total War", "Gold", "Attack", "Sea Serpent"),
    *("Café", "Shield", "Mana Well", "Rope", "Event Horizon", "Witch", "Price of Glory", "Ox"),
]
TEXTS = [
    *("Deal 1 damage.", "Draw two cards, then discard one.", "Move twice", 'Say "halt" and stop.'),
    *("Gain 1,000 gold.", "Flying", "Roll a die.\nOn a 6, win.", "Pay 2; then pass.", 'Range 12"'),
]
CELLS = {
    "cost": lambda rng: str(rng.randint(0, 9)),
    "count": lambda rng: str(rng.randint(1, 4)),
    "power": lambda rng: rng.choice(["1", "2", "5", "12", "+1", "2d6"]),
    "text": lambda rng: rng.choice(TEXTS),
    "type": lambda rng: rng.choice(["Unit", "Spell", "Item", "Event"]),
    "home": lambda rng: rng.choice(["hill", "lake", "town", "marsh"]),
}
HEADERS = {
    "name": ["name", "Name", "Title", "Card Name", "Nombre"],
    "cost": ["cost", "Cost", "Price"],
    "count": ["count", "Qty", "item-count", "Copies", "# of cards"],
    "power": ["power", "Wucht"],
    "text": ["text", "Effect", "Rules text"],
    "type": ["type", "Kind"],
    "home": ["home", "Habitat"],
}
TITLES = [["My game"], ["Moles, second try"], ["Version", "3"], ["Exported:", "2026-01-02"]]
LABELS = ["Forest", "SPELLS", "Second age", "--- Town ---", "# expansion", "Starting cards:"]


class Deck:
    def __init__(self, rng, names):
        columns = rng.sample(sorted(CELLS), rng.randint(1, 4))
        if columns == ["count"]:
            columns.append("text")  # A name with a blank count is one card, and never a label.
        columns.insert(rng.choice([0, 0, 0, 1]), "name")
        self.columns = columns
        self.header = [rng.choice(HEADERS[column]) for column in columns]
        self.cards = [[n if c == "name" else CELLS[c](rng) for c in columns] for n in names]
        self.above, self.rows = [self.header], list(self.cards)

    def expected(self):
        for card in self.cards:
            cells = dict(zip(self.columns, card, strict=True))
            copies = int(cells.get("count", 1))
            yield cells["name"], copies, frozenset(zip(self.header, card, strict=True))

    def padded(self, cells):
        return [*cells, *[""] * (len(self.columns) - len(cells))]


def title_rows(rng, deck):
    titles = [deck.padded(row) for row in rng.sample(TITLES, rng.randint(1, 2))]
    deck.above[:0] = titles + [[]] * rng.randint(0, 1)


def label_rows(rng, deck, labels=LABELS):
    places = sorted(rng.sample(range(len(deck.cards)), rng.randint(1, 2)), reverse=True)
    for place, label in zip(places, rng.sample(labels, 2), strict=False):
        at = deck.rows.index(deck.cards[place])
        deck.rows[at:at] = [[]] * rng.randint(0, 1) + [deck.padded([label])]


def marked_labels(rng, deck):
    label_rows(rng, deck, LABELS[3:])


def total_row(rng, deck):
    def total(index, column):
        if column in ("cost", "count"):
            return str(sum(int(card[index]) for card in deck.cards))
        return rng.choice(["Total", "TOTAL:", "Sum", "Total cards"]) if column == "name" else ""

    if {"cost", "count"} & set(deck.columns):
        deck.rows += [[]] * rng.randint(0, 1) + [[total(*c) for c in enumerate(deck.columns)]]


def blank_rows(rng, deck):
    deck.rows.insert(rng.randrange(len(deck.rows)), [])


def no_header(rng, deck):
    deck.above.remove(deck.header)


def stray_comma(rng, lines, decks):
    """The quotes that kept a comma in its cell are forgotten."""
    wrapped = [i for i, line in enumerate(lines) if '"Draw two' in line or '"Gain 1,' in line]
    for index in rng.sample(wrapped, min(len(wrapped), rng.randint(1, 3))):
        lines[index] = lines[index].replace('"', "")


def stray_quote(rng, lines, decks):
    """A mark is typed before a name, and now and then another after a later one."""
    names = [card[deck.columns.index("name")] for deck in decks for card in deck.cards]
    first, second = sorted(rng.sample(range(len(names)), 2))
    marks = [(names[first], f'"{names[first]}'), (names[second], f'{names[second]}"')]
    for name, marked in marks[: rng.randint(1, 2)]:
        at = next(i for i, line in enumerate(lines) if name in line.strip().split(","))
        lines[at] = lines[at].replace(name, marked, 1)


def made_up(seed, in_decks, in_lines=(), decks=1, gaps=(1, 2)):
    """The rows, the CSV text and the cards that are in it."""
    rng = random.Random(seed)
    names = rng.sample(NAMES, len(NAMES))
    made = [Deck(rng, [names.pop() for _ in range(rng.randint(3, 5))]) for _ in range(decks)]
    rows = []
    for deck in made:
        for disturb in in_decks:
            if deck is made[0] or disturb not in (title_rows, no_header):
                disturb(rng, deck)
        rows += [[]] * (rng.choice(gaps) if rows else 0) + deck.above + deck.rows
    lines = [as_line(row) for row in rows]
    for disturb in in_lines:
        disturb(rng, lines, made)
    return rows, "".join(lines), Counter(card for deck in made for card in deck.expected())


def as_line(cells):
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerow(cells)
    return out.getvalue()


def cards_in(path):
    """None if the build would stop."""
    try:
        proof = make_proof(load_kit(path), draw=undrawn)
    except KitError as problem:
        assert all(finding.hint and finding.place.line for finding in problem.findings)
        return None
    if stops_build(proof.findings()):
        return None
    pieces = (piece for listing in proof.listings for piece in listing.pieces)
    return Counter((p.name, p.copies, frozenset(p.fields.items())) for p in pieces)


def undrawn(listing, renderer):
    from generator.model.piece import DrawnComponent

    return DrawnComponent(listing.component, ())


def saved(folder, rows, text, as_workbook=False):
    if not as_workbook:
        (folder / "cards.csv").write_text(text, encoding="utf-8")
        return folder / "cards.csv"
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append([int(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(folder / "cards.xlsx")
    return folder / "cards.xlsx"


PLAIN = [title_rows, marked_labels, total_row, blank_rows]
SEEDS = range(60)


@pytest.mark.parametrize("decks", [1, 2, 3])
@pytest.mark.parametrize("disturbances", [[], *([each] for each in PLAIN), PLAIN])
def test_what_the_file_makes_plain_prints_without_a_flag(tmp_path, disturbances, decks):
    for seed in SEEDS:
        rows, text, cards = made_up(seed, disturbances, decks=decks)
        assert cards_in(saved(tmp_path, rows, text, as_workbook=seed % 6 == 0)) == cards, text


@pytest.mark.parametrize("batch", range(8))
def test_any_mix_gives_the_right_cards_or_an_error_and_never_other_cards(tmp_path, batch):
    outcomes = Counter()
    for seed in range(batch * len(SEEDS) * 2, (batch + 1) * len(SEEDS) * 2):
        rng = random.Random(-seed)
        in_decks = [
            each for each in (title_rows, label_rows, total_row, blank_rows) if rng.random() < 0.35
        ]
        in_decks += [no_header] * (rng.random() < 0.15)
        in_lines = [each for each in (stray_quote, stray_comma) if rng.random() < 0.15]
        rows, text, cards = made_up(seed, in_decks, in_lines, rng.choice([1, 1, 2, 3]), (0, 1, 2))
        found = cards_in(saved(tmp_path, rows, text))
        assert found in (cards, None), text
        outcomes[found is None] += 1
    assert min(outcomes[True], outcomes[False]) > len(SEEDS) / 3


@pytest.mark.parametrize("seed", range(3))
def test_the_paper_holds_those_cards_and_no_label(tmp_path, seed):
    rows, text, cards = made_up(seed, PLAIN, decks=2)
    manifest = build_kit(saved(tmp_path, rows, text), tmp_path / "out")
    paper = " ".join(page_texts(tmp_path / "out" / "kit.pdf"))

    expected = {name: copies for name, copies, _ in cards}
    assert {piece["name"]: piece["copies"] for piece in manifest["pieces"]} == expected
    assert {name: paper.count(name) for name in expected} == expected
