import io
import math
from itertools import combinations

import pytest
from PIL import Image

from generator.components.cards import card_pieces
from generator.components.cards.types import _BY_WORD, _EMBLEMS
from generator.load.bare import read_bare_file
from generator.load.kit import read_kit
from generator.model.cards import Cards
from generator.resources import ICONS
from tests.support import write_kit


def png():
    out = io.BytesIO()
    Image.new("RGB", (900, 900), "green").save(out, "PNG")
    return out.getvalue()


def pieces_of(kit):
    findings = list(kit.findings)
    return card_pieces(kit, kit.components(Cards)[0], findings), findings


def bare(folder, table, files=None, **options):
    write_kit(folder, {"t.csv": table, **(files or {})})
    return pieces_of(read_bare_file(folder / "t.csv", **options))


def deck(folder, table, keys="", files=None):
    toml = f'[components.deck]\nkind = "cards"\ntable = "t.csv"\n{keys}'
    return pieces_of(
        read_kit(write_kit(folder, {"kit.toml": toml, "t.csv": table, **(files or {})}))
    )


def card(piece):
    return piece.front.values["card"]


def test_columns_are_found_by_their_usual_names_and_the_note_says_which(tmp_path):
    (piece,), (note,) = bare(
        tmp_path, "ID,TITLE,Effect,Category,Price,Qty\n77,Axe,Chop.,Tool,3,2\n"
    )
    assert card(piece)[:5] == ("Axe", "", "Tool", "3", "Chop.")
    assert (piece.id, piece.copies, card(piece).details) == ("t/axe", 2, (("ID", "77"),))
    assert piece.fields["Price"] == "3"
    assert note.code == "columns-taken"
    assert all(words in note.message for words in ('"Qty" as the count', '"TITLE" as the title'))


def test_unusual_headers_are_told_by_their_cells(tmp_path):
    story = "It rains for forty days and every field is under water."
    (piece,), _ = bare(tmp_path, f"nr,happening,story\n4,Flood,{story}\n", count_column="nr")
    assert (card(piece).title, card(piece).text, piece.copies) == ("Flood", story, 4)


def test_a_cell_that_cannot_serve_is_printed_with_one_warning_for_its_column(tmp_path):
    table = "name,image,cost\nA,Knight,1\nB,gone.png,2 wood and 1 ore\nC,../out.png,\n"
    pieces, findings = bare(tmp_path, table, {"art/knight.png": png()})
    assert [card(piece).image for piece in pieces] == ["art/Knight.png", "", ""]
    assert card(pieces[1]).details == (("image", "gone.png"), ("cost", "2 wood and 1 ore"))
    assert [(f.code, str(f.place)) for f in findings[1:]] == [("cell-as-text", "t.csv:3 (image)")]
    assert "row 4" in findings[1].message


def test_in_a_named_column_it_is_an_error(tmp_path):
    _, findings = deck(tmp_path, "name,ink\nA,redd\nB,8a1c1c\n", 'colour_column = "ink"')
    assert [(f.code, f.severity, f.place.line) for f in findings] == [("bad-cell", "error", 2)]


@pytest.mark.parametrize("keys", ['text_column = "rulez"', 'hide = ["rulez"]'])
def test_a_misspelt_column_gets_a_suggestion(tmp_path, keys):
    _, findings = deck(tmp_path, "name,Rules\nA,b\n", keys)
    assert (findings[0].code, findings[0].hint) == ("unknown-column", 'Did you mean "Rules"?')


def looks(tmp_path, types):
    pieces, _ = bare(tmp_path, "\n".join(["name,type", *(f"{name},{name}" for name in types)]))
    return {piece.name: (card(piece).colour, card(piece).emblem) for piece in pieces}


@pytest.mark.parametrize(
    "types",
    [
        "Unit, Event, Relic, Decree, Zig, Zag, Zug",
        "Creature, Instant, Sorcery, Enchantment, Artifact, Land",
        "Action, Treasure, Victory, Curse, Attack, Reaction",
        "Weapon, Armour, Potion, Spell, Monster, Trap, Item",
        "Hearts, Diamonds, Clubs, Spades",
        "Fire, Water, Earth, Air",
        "Tier 1, Tier 2, Tier 3, Tier 4, Tier 5",
        "A, B, C, D",
        "♥, ♠, ♦, ♣",
    ],
)
def test_the_types_of_a_usual_deck_differ_in_colour_and_emblem(tmp_path, types):
    found = looks(tmp_path, types.split(", "))
    assert [len(set(each)) for each in zip(*found.values(), strict=True)] == [len(found)] * 2


def test_a_name_that_says_nothing_gets_a_plain_shape_and_no_nearly_equal_colour(tmp_path):
    found = looks(tmp_path, ["Parcel", "Weather", *(f"T{n}x" for n in range(80))]).values()
    assert all(emblem.startswith("icon:shape-") for _, emblem in found)
    colours = {tuple(bytes.fromhex(colour[1:])) for colour, _ in found}
    assert len(colours) >= 8
    assert min(math.dist(a, b) for a, b in combinations(colours, 2)) > 55


def test_the_look_of_a_type_depends_on_no_other_row(tmp_path):
    types = ["Unit", "Attack", "Age I", "Age II", "Gold", "Relic", *(f"T{n}x" for n in range(30))]
    together = looks(tmp_path, types)
    assert together == {name: looks(tmp_path, [name])[name] for name in types}


@pytest.mark.parametrize("column", ["wer", "farbe", "back", "write in"])
def test_one_odd_cell_changes_no_other_card(tmp_path, column):
    def others(odd):
        rows = [
            {"wer": "Ab" + "c" * n, "farbe": "rot", "back": "y", "write in": "1"} for n in range(20)
        ]
        rows[0] |= odd
        pieces, _ = bare(tmp_path, "\n".join(map(",".join, [rows[0], *(r.values() for r in rows)])))
        return [(card(piece), piece.back) for piece in pieces[1:]]

    assert others({column: "a remark that runs on " * 3}) == others({})


def test_a_kit_sets_the_look_of_a_type(tmp_path):
    keys = 'types = { unit = { colour = "red", icon = "sun" }, Evnt = "blue" }'
    (piece, _), (finding,) = deck(tmp_path, "name,type\nA,Unit\nB,Event\n", keys)
    assert (card(piece).colour, card(piece).emblem) == ("#ff0000", "icon:sun")
    assert (finding.code, finding.hint) == ("unknown-card-type", 'Did you mean "Event"?')


@pytest.mark.parametrize(
    ("keys", "has_back"),
    [
        ("", False),
        ('back = "plain"', True),
        ('backs = "fold"', True),
        ('[print]\nbacks = "duplex"', True),
        ('backs = "none"\n[print]\nbacks = "duplex"', False),
    ],
)
def test_a_plain_back_comes_when_backs_are_asked_for(tmp_path, keys, has_back):
    (piece,), _ = deck(tmp_path, "name\nA\n", keys)
    assert (piece.back is not None) == has_back


def test_rows_choose_their_template_and_back(tmp_path):
    table = "name,template,back\nA,own.svg,own.svg\nB,,b.png\nC,,Paris\nD,,\n"
    pieces, findings = deck(tmp_path, table, files={"own.svg": "<svg/>", "b.png": png()})
    assert findings == []
    assert [piece.front.template for piece in pieces[:2]] == ["own.svg", "cards/front.svg"]
    assert pieces[0].back.template == "own.svg"
    assert pieces[1].back.values["deck"]["image"] == "b.png"
    assert [piece.back.values["deck"]["title"] for piece in pieces[2:]] == ["Paris", "Deck"]


def test_a_deck_without_cards_is_reported(tmp_path):
    pieces, findings = deck(tmp_path, "name,count\nA,0\n")
    assert (pieces, [f.code for f in findings]) == ([], ["no-cards"])


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("My map.csv", "name,Neighbors\nA,B\nB,A\n", "board"),
        ("My map.MD", "# Rules", "sheet"),
        ("My map.tsv", "name\tcost\nA\t1\n", "cards"),
    ],
)
def test_a_bare_file_becomes_one_component_without_a_cover(tmp_path, name, content, kind):
    kit = read_bare_file(write_kit(tmp_path, {name: content}) / name)
    assert {key: c.kind for key, c in kit.settings.components.items()} == {"my-map": kind}
    assert (kit.title, kit.settings.cover) == ("My map", False)


def test_a_hidden_column_is_not_printed_but_still_counts(tmp_path):
    table, keys = "name,text,count,colour\nA,b,3,red\n", 'hide = ["text", "count", "colour"]'
    (piece,), _ = deck(tmp_path, table, keys)
    assert (card(piece).text, card(piece).details) == ("", ())
    assert (piece.copies, card(piece).colour) == (3, "#ff0000")


def test_a_table_without_a_header_is_reported(tmp_path):
    _, findings = bare(tmp_path, "Archer,2\nKnight,3\n")
    assert [(f.code, f.place.line) for f in findings[1:]] == [("no-header", 1)]


def test_every_default_emblem_is_bundled():
    icons = [*_EMBLEMS, *(look.icon for look in _BY_WORD.values())]
    assert [icon for icon in icons if not (ICONS / f"{icon}.svg").is_file()] == []


def test_in_a_kit_a_file_that_is_missing_or_outside_is_an_error(tmp_path):
    _, findings = deck(tmp_path, "name,image\nA,gone.png\nB,../out.png\n")
    assert [(f.code, f.severity, str(f.place)) for f in findings] == [
        ("missing-file", "error", "t.csv:2 (image)"),
        ("outside-kit", "error", "t.csv:3 (image)"),
    ]
