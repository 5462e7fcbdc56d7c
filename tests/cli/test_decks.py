"""Decks, from the table to the PDF."""

import pytest

from tests.support import build_kit, check_json, page_pixels, page_texts, write_kit

TABLE = """name,subtitle,type,cost,text,flavour,Range,colour,write in
Archer,Of the north,Unit,2,Deal **one** damage & <b>run</b>.,Swift and sure.,{{ 7*7 }},,
Łódź,,Event,2 wood or 1 ore,=SUM(A1),,*far,Teal,
,,,,Who goes there?,,,,
Antipope,,,,Name a rival.,,,,2
"""
PRINTED = ["Archer", "Of the north", "Unit", "Deal one damage & <b>run</b>.", "Swift and sure."]
PRINTED += ["Range: {{ 7*7 }}", "Łódź", "Event", "cost: 2 wood or 1 ore", "=SUM(A1)", "Range: *far"]
PRINTED += ["colour: Teal", "Who goes there?", "Name a rival."]


def kit(folder, keys, table=TABLE, files=None):
    toml = f'cover = false\n[components.deck]\nkind = "cards"\ntable = "t.csv"\n{keys}'
    return write_kit(folder / "kit", {"kit.toml": toml, "t.csv": table, **(files or {})})


@pytest.mark.parametrize(
    "keys",
    [
        "",
        'size = "tarot"\nbleed = 3\nsafe = 5',
        'size = "mini-american"\nback = "plain"',
        'size = "mini-european"\nlandscape = true\nback = "plain"',
    ],
)
def test_every_cell_is_printed_at_every_size(tmp_path, keys):
    keys += '\n[tables."t.csv"]\nlabel_rows = "print"'  # The row with no name is a card.
    build_kit(kit(tmp_path, keys), tmp_path / "out", "--strict")
    text = " ".join(page_texts(tmp_path / "out" / "kit.pdf"))
    assert [words for words in PRINTED if words not in text] == []


def test_nine_cards_of_a_bare_table_are_one_page(tmp_path):
    write_kit(tmp_path, {"cards.csv": "Name;Qty\nArcher;4\nKnight;5\n"})
    manifest = build_kit(tmp_path / "cards.csv", tmp_path / "out")
    assert [(p["id"], p["size"], p["copies"]) for p in manifest["pieces"]] == [
        ("cards/archer", [63.5, 88.9], 4),
        ("cards/knight", [63.5, 88.9], 5),
    ]
    (page,) = page_texts(tmp_path / "out" / "kit.pdf")
    assert (page.count("Archer"), page.count("Knight")) == (4, 5)


def test_long_text_takes_the_whole_card_before_it_is_an_error(tmp_path):
    sentence = "Move one soldier into a neighbouring realm. "
    table = f"name,type,text,range\nFits,Unit,{sentence * 25},1\nSpills,Unit,{sentence * 60},1\n"
    findings = check_json(kit(tmp_path, "", table))
    assert [(f["severity"], f["line"]) for f in findings] == [("error", 3)]


def test_the_ground_reaches_into_the_bleed(tmp_path):
    manifest = build_kit(kit(tmp_path, "bleed = 3", "name,colour\nA,#0000ff\n"), tmp_path / "out")
    x, y, _, height = manifest["pieces"][0]["placements"][0]["box"]
    pixels = page_pixels(tmp_path / "out" / "kit.pdf", dpi=25.4 * 2)
    red, _, blue = pixels[round(2 * (y + height / 2)), round(2 * (x - 2))]
    assert red < 240 < blue


def test_a_kit_extends_the_default_card(tmp_path):
    own = """{% extends "bundled/cards/front.svg" %}
    {% block cost %}<text x="{{ layout.frame.x }}" y="80" font-size="3">Pay {{ card.cost }}</text>
    {% endblock %}
    {% block art %}{{ super() }}{% endblock %}"""
    folder = kit(tmp_path, 'template = "own.svg"', "name,cost\nArcher,7\n", {"own.svg": own})
    build_kit(folder, tmp_path / "out", "--strict")
    assert "Archer Pay 7" in page_texts(tmp_path / "out" / "kit.pdf")[0]
