import io

import pytest
from PIL import Image

from generator.kinds.cards.keys import Cards
from generator.kinds.cards.pieces import deck_listing
from generator.pipeline import check, load_kit
from tests.support import write_kit


def png():
    out = io.BytesIO()
    Image.new("RGB", (900, 900), "green").save(out, "PNG")
    return out.getvalue()


def pieces_of(kit):
    findings = list(kit.findings)
    return deck_listing(kit, kit.components(Cards)[0], findings).pieces, findings


def bare(folder, table, files=None, **options):
    write_kit(folder, {"t.csv": table, **(files or {})})
    return pieces_of(load_kit(folder / "t.csv", **options))


def deck(folder, table, keys="", files=None):
    toml = f'[components.deck]\nkind = "cards"\ntable = "t.csv"\n{keys}'
    return pieces_of(
        load_kit(write_kit(folder, {"kit.toml": toml, "t.csv": table, **(files or {})}))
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


def test_words_in_a_column_of_pictures_are_printed_with_one_warning(tmp_path):
    table = "name,art,cost\nA,a grey wolf,2 wood and 1 ore\nB,-,\nC,owls,\n"
    pieces, findings = bare(tmp_path, table)
    assert card(pieces[0]).details == (("art", "a grey wolf"), ("cost", "2 wood and 1 ore"))
    assert card(pieces[1]).details == ()
    assert [(f.code, str(f.place)) for f in findings[1:]] == [("cell-as-text", "t.csv:2 (art)")]
    assert "row 4" in findings[1].message


@pytest.mark.parametrize(
    ("column", "cells", "code", "severity"),
    [
        ("image", "Knight;gone.png;lost.webp", "missing-file", "error"),
        ("image", "Knight;Dark Knight", "bad-cell", "error"),
        ("image", "-;archer;pikeman", "bad-cell", "error"),
        ("image", "-;archer.xyz;a grey wolf", "bad-cell", "error"),
        ("image", "knight.png;a grey wolf", "cell-as-text", "warning"),
        ("image", "knight.png;wolf", "bad-cell", "error"),
        ("image", "Knight;TBD", "cell-as-text", "warning"),
        ("icon", "crown;crwon", "bad-cell", "error"),
        ("icon", "crown;Wild;Joker card", "cell-as-text", "warning"),
        ("icon", "crown;W", "cell-as-text", "warning"),
        ("colour", "red;#12345", "bad-cell", "error"),
        ("colour", "red;Wild", "cell-as-text", "warning"),
        ("template", "own.svg;own", "bad-cell", "error"),
        ("write in", "2;25", "bad-cell", "error"),
        ("back", "Paris;gone.gif", "missing-file", "error"),
    ],
)
def test_a_cell_that_misses_what_it_names_stops(tmp_path, column, cells, code, severity):
    rows = "".join(f"Card,{cell}\n" for cell in cells.split(";"))
    _, findings = bare(
        tmp_path, f"name,{column}\n{rows}", {"art/knight.png": png()}, label_rows="print"
    )
    assert (findings[1].code, findings[1].severity, findings[1].place.line) == (code, severity, 3)
    assert [f.code for f in findings].count(code) == 1


def test_in_a_named_column_it_is_an_error(tmp_path):
    _, findings = deck(tmp_path, "name,ink\nA,redd\nB,8a1c1c\n", 'colour_column = "ink"')
    assert [(f.code, f.severity, f.place.line) for f in findings] == [("bad-cell", "error", 2)]


@pytest.mark.parametrize("key", ['text_column = "rulez"', 'hide = ["rulez"]', 'show = ["rulez"]'])
def test_a_misspelt_column_gets_a_suggestion(tmp_path, key):
    deck(tmp_path, "name,Rules\nA,b\n", key)
    errors = [(f.code, f.hint) for f in check(tmp_path) if f.severity == "error"]
    assert errors == [("unknown-column", 'Did you mean "Rules"?')]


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
    assert pieces[1].back.values["picture"].file == "b.png"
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
    kit = load_kit(write_kit(tmp_path, {name: content}) / name)
    assert {key: c.kind for key, c in kit.settings.components.items()} == {"my-map": kind}
    assert (kit.title, kit.settings.cover) == ("My map", False)


def test_a_hidden_column_is_not_printed_but_still_counts(tmp_path):
    table, keys = "name,text,count,colour\nA,b,3,red\n", 'hide = ["text", "count", "colour"]'
    (piece,), _ = deck(tmp_path, table, keys)
    assert (card(piece).text, card(piece).details) == ("", ())
    assert (piece.copies, card(piece).colour) == (3, "#ff0000")


def test_in_a_kit_a_file_that_is_missing_or_outside_is_an_error(tmp_path):
    _, findings = deck(tmp_path, "name,image\nA,gone.png\nB,../out.png\n")
    assert [(f.code, f.severity, str(f.place)) for f in findings] == [
        ("missing-file", "error", "t.csv:2 (image)"),
        ("outside-kit", "error", "t.csv:3 (image)"),
    ]
