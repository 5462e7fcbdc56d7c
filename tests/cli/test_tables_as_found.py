"""Tables as other people keep them print right, or stop with a remedy that works."""

import io
import json
import shlex

import openpyxl
import pytest
from openpyxl.drawing.image import Image as Picture
from openpyxl.styles import Font
from PIL import Image

from tests.support import build_kit, check_json, page_texts, run_pnp, write_kit

DECK = 'cover = false\n[components.deck]\nkind = "cards"\ntable = "{}"\n'
TWO = "name,cost,text,count / Hut,1,Rest.,2 / Mine,2,Dig.,3"


def table(folder, rows, name="t.csv"):
    """Rows are parted by " / "."""
    return write_kit(folder, {name: rows.replace(" / ", "\n") + "\n"}) / name


def workbook(folder, change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.replace("_", " "))
        for row in rows.split(" / "):
            sheet.append([int(c) if c.isdigit() else c or None for c in row.split(",")])
    change(book)
    book.save(folder / "t.xlsx")
    return folder / "t.xlsx"


def output_of(path):
    return (path if path.is_dir() else path.parent) / "out"


def pieces(path, flags=""):
    """As "deck/archer×2"."""
    built = build_kit(path, output_of(path), *shlex.split(flags))["pieces"]
    return " ".join(p["id"] + f"×{p['copies']}" * (p["copies"] > 1) for p in built)


def paper(path, flags=""):
    pieces(path, flags)
    return " ".join(page_texts(output_of(path) / "kit.pdf"))


def the_error(path):
    """The build must stop with just one error, and write nothing."""
    assert run_pnp("build", path, "-o", output_of(path)).exit_code == 1
    assert not output_of(path).exists()
    (error,) = [found for found in check_json(path) if found["severity"] == "error"]
    return error


@pytest.mark.parametrize(
    ("rows", "expected", "note"),
    [
        ("English,Polish / dog,pies / name,nazwa / text,tekst", "t/dog t/name t/text", ""),
        ("Tier,Wucht / Wolf,3 / Maus,1", "t/wolf t/maus", ""),
        ("name,1,2 / Lane,4,5 / Road,7,8", "t/lane t/road", ""),
        (",cost,text / Hut,2,Rest here. / Wall,3,Block a foe.", "t/hut t/wall", ""),
        (",name,text / 0,Hut,Rest. / 1,Wall,Block.", "t/hut t/wall", "columns-left-off"),
        ("Title,Moles / Author,Us /  / name,text / Hut,Rest.", "t/hut", "title-rows"),
        ("Name,Cost,,Text / ,Wood,Ore, / Hut,1,0,Rest. / Wall,0,2,Block.", "t/hut t/wall", ""),
        ("name,cost,text / ,(gold), / Hut,1,Rest. / Wall,2,Block.", "t/hut t/wall", "label-row"),
        ("qty,name / Hills, / 2,Hut / Sea, / 1,Raft", "t/hut×2 t/raft", "label-row"),
        (
            "name,cost,text / Hills,, / Hut,1,Rest. / Mine,2,Dig. / Sea,, / Raft,1,Sail.",
            "t/hut t/mine t/raft",
            "label-row",
        ),
        (
            "name,type / Hut,Place / Spells, / Hex,Spell / Jinx,Spell",
            "t/hut t/hex t/jinx",
            "label-row",
        ),
        ("name,cost,text / Hut,1,Rest. / Mine,2,Dig. / Joker,,", "t/hut t/mine t/joker", ""),
        ("name,count / Hut, / Mine,2 / Raft,x3", "t/hut t/mine×2 t/raft×3", ""),
        ("name,count / Hut,2 / Mine,3 / Total,5", "t/hut×2 t/mine×3", "sum-row"),
        ("name,count / Hut,2 / Mine,3 / ,5", "t/hut×2 t/mine×3", "sum-row"),
        ("name,count / Total,5 / Hut,2 / Mine,3", "t/hut×2 t/mine×3", "sum-row"),
        ("name,count / Hut,2 / Mine,3 / Summe,=SUM(B2:B3)", "t/hut×2 t/mine×3", "sum-row"),
        ("name,count / Hut,2 / Mine,3 / Gold,5", "t/hut×2 t/mine×3 t/gold×5", ""),
        (
            "name,count,text / Hut,2,Rest. / Mine,3,Dig. / Total War,5,All fight.",
            "t/hut×2 t/mine×3 t/total-war×5",
            "",
        ),
        ("name,text,,, / Hut,Rest.,,Cards,2 / Mine,Dig.,,,", "t/hut t/mine", "beside-table"),
        ("name,cost,,text / Hut,2,,Rest. / Mine,3,,Dig.", "t/hut t/mine", ""),
        (
            "name,text,,name,text / Hut,Rest.,,Hex,Curse. / Mine,Dig.,,,",
            "t-1/hut t-1/mine t-2/hex",
            "",
        ),
        (
            "Places / name,text / Hut,Rest. /  / Foes / name,hp / Rat,1",
            "places/hut foes/rat",
            "title-rows",
        ),
        ("word / cat / dog /  / name,text / Hut,Rest.", "t-1/cat t-1/dog t-2/hut", ""),
        (
            "name,type,count / Hut,Place,2 / Hex,Spell,1 /  / type,count / Place,2 / Spell,1",
            "t/hut×2 t/hex",
            "sheet-taken",
        ),
        (f"{TWO} /  / Total cards,,,5 / Average cost,3,,", "t/hut×2 t/mine×3", "sum-row"),
        (f"{TWO} /  / Last updated,2026-03-01,, / Author,Us,,", "t/hut×2 t/mine×3", "label-row"),
        (f"{TWO} / Copper,0,,5", "t/hut×2 t/mine×3 t/copper×5", ""),
        (f"Moles,,, / By:,Us,Date:,2026 / {TWO}", "t/hut×2 t/mine×3", "title-rows"),
        ("id,name,text,rare / 1,Hut,Rest.,TRUE / 2,,,FALSE / 3,,,FALSE", "t/hut", "label-row"),
        ("Word,Taboo 1,Taboo 2 / Cat,Pet,Purr / Sun,Hot,Sky", "t/cat t/sun", ""),
        ("Name,Cost,Name,Text / Hut,1,Hex,Curse.", "t-1/hut t-2/hex", ""),
        (
            "Hero,Power / Ada,Fly. / Bo,Dig. /  / Villain,Weakness / Cy,Light. / Di,Salt.",
            "hero/ada hero/bo villain/cy villain/di",
            "",
        ),
        ("name,# / Hut,1 / Mine,2", "t/hut t/mine", ""),
        ("low,mid,top / 7,, / 2,3,4", "t/7 t/2", ""),
        ("name,Court / Hut,high", "t/hut", ""),
        ("name,player count / Hut,2", "t/hut", ""),
        ("name,count,amount / Loan,2,50", "t/loan×2", ""),
        *(
            (f"name,{header} / Hut,2", "t/hut×2", "")
            for header in ("item-count", "Qty.", "cardCount", "Number of cards", "Copies in deck")
        ),
    ],
)
def test_what_a_table_shows_is_printed(tmp_path, rows, expected, note):
    path = table(tmp_path, rows)
    assert pieces(path) == expected
    assert {found["code"] for found in check_json(path)} - {"columns-taken"} == set(note.split())


@pytest.mark.parametrize(
    ("rows", "code", "line", "remedies"),
    [
        (
            "Dog,Woof / Cat,Meow",
            "no-header",
            1,
            {"--header-row 1": "t/cat", "--header-row 0": "t/dog t/cat"},
        ),
        (
            "Hut,2,Rest here. / Mine,3,Dig for ore.",
            "no-header",
            1,
            {"--header-row 0": "t/hut t/mine"},
        ),
        ("Birds / Owl / Hen", "no-header", 1, {"--header-row 1": "t/owl t/hen"}),
        ("name,Hut,Mine / cost,2,3 / text,Rest.,Dig.", "no-header", 1, {}),
        (
            "name,cost / Hut,1 / Mine,2 /  / Beast,Call / Owl,Hoot",
            "second-header",
            5,
            {"--header-row 1": "t/hut t/mine t/beast t/owl"},
        ),
        (
            "name,cost,text / Hut,1,Rest. / Pass,, / Mine,2,Dig.",
            "label-or-piece",
            3,
            {"--label-rows skip": "t/hut t/mine", "--label-rows print": "t/hut t/pass t/mine"},
        ),
        (
            "name,amount / Loan,3 / Fine,0",
            "unclear-count",
            1,
            {"--count-column amount": "t/loan×3", "--count-column none": "t/loan t/fine"},
        ),
        (f"{TWO} / Deck size,,,5", "label-or-piece", 4, {"--label-rows skip": "t/hut×2 t/mine×3"}),
        (f"{TWO} /  / Places,,,4 / Spells,,,1", "label-or-piece", 5, {}),
        (f"{TWO} / #Raft,1,Sail.,1", "label-or-piece", 4, {}),
        (
            "name,text,count / Hut,Rest.,2 / Pass,, / Mine,Dig.,2 / Total,,4",
            "label-or-piece",
            3,
            {"--label-rows print": "t/hut×2 t/pass t/mine×2"},
        ),
        (
            "name,text / Fool, / Seer,Look. / Cook,Stir. / Wolf, / Maid,Hide. / Monk,Pray.",
            "label-or-piece",
            2,
            {},
        ),
        (
            f"Hand size,5,, / Gold,3,, /  / {TWO}",
            "no-header",
            1,
            {"--header-row 4": "t/hut×2 t/mine×3"},
        ),
        ("Rain,Discard / Sun,All draw a card. / Fog,None may attack.", "no-header", 1, {}),
        ("name,# / Hut,3 / Mine,2", "unclear-count", 1, {'--count-column "#"': "t/hut×3 t/mine×2"}),
        ("name,type,lore / Ada, Queen of Cats,Hero / Bo,Hero / Cy,Hero", "ragged-row", 2, {}),
        ("name,cost,rent,text / Keep,1,000,50 / Hut,220,18,Rest.", "ragged-row", 2, {}),
        ("name,count,qty / Hut,2,3", "unclear-count", 1, {"--count-column qty": "t/hut×3"}),
        (
            "name,text,Number / Hut,Rest.,3 / Mine,Dig.,3 / Raft,Sail.,2",
            "unclear-count",
            1,
            {"--count-column Number": "t/hut×3 t/mine×3 t/raft×2"},
        ),
        (
            "name,Total / Hut,2 / Mine,3",
            "unclear-count",
            1,
            {"--count-column Total": "t/hut×2 t/mine×3"},
        ),
        ("name,x / Hut,2 / Mine,3", "unclear-count", 1, {"--count-column x": "t/hut×2 t/mine×3"}),
        (
            "name / 3x Hut / 2x Mine",
            "unclear-count",
            2,
            {"--count-column none": "t/3x-hut t/2x-mine"},
        ),
        ("name,text / Raft,Sail. / Hut (x3),Rest. / Mine x2,Dig.", "unclear-count", 3, {}),
        (
            "name,cost,text / Hut,1,Rest. / ,,Then draw. / Mine,2,Dig.",
            "label-or-piece",
            3,
            {"--label-rows skip": "t/hut t/mine"},
        ),
        (
            "name,cost,text / Hut,1,Rest. / Mine,3,Dig. / All together,4,",
            "label-or-piece",
            4,
            {"--label-rows skip": "t/hut t/mine"},
        ),
        (
            "name,text,lore / Hut,Gain wood,stone or gold. / Mine,Dig. / Raft,Sail.",
            "ragged-row",
            2,
            {},
        ),
        ("name,cost,hit,Total / Hut,1,1,4 / Mine,2,5,4", "unclear-count", 1, {}),
        ("name / Hut x 3 / Mine x 2", "unclear-count", 2, {}),
        ("name / Hut / Mine (x3) / Raft / Keep", "unclear-count", 3, {}),
        ("name,Print? / Hut,yes / Mine,no / Raft,maybe", "unclear-rows", 3, {}),
        ("name,quantiy / Hut,2", "misspelt-column", 1, {"--show quantiy": "t/hut"}),
        ("name,text, / Hut,Rest.,too weak", "unnamed-column", 2, {'--hide "column C"': "t/hut"}),
        ("name,neighbours,tax / A,B,1 / B,A,2", "columns-not-shown", 1, {"--hide tax": "t/map"}),
        ("name,cost,count / Hut,1,2 / Keep,2,000,1", "ragged-row", 3, {}),
        ("name,text,cost / Hut,Rest, then draw / Mine,Dig.,2", "ragged-row", 2, {}),
        ("name,cost,text / Hut 2,Rest here / Mine,3,Dig. / Raft,1,Sail.", "ragged-row", 2, {}),
        ("name,count,text,lore / Hut,,2,Rest. / Mine,3,Dig.,", "ragged-row", 2, {}),
        ("name,text / Hut,#REF! / Mine,#REF! / Raft,Sail.", "error-cell", 2, {}),
        ("name,count / " + " / ".join(f"{n},some" for n in "ABCDEFG"), "bad-count", 2, {}),
    ],
)
def test_two_readings_stop_and_the_hint_settles_them(tmp_path, rows, code, line, remedies):
    path = table(tmp_path, rows)
    error = the_error(path)
    assert (error["code"], error["line"]) == (code, line)
    for flags, expected in remedies.items():
        assert flags in error["hint"]
        assert pieces(path, flags) == expected


@pytest.mark.parametrize(
    "rows",
    [
        "name,Number / Hut,1 / Mine,2 / Raft,3",
        "name,suit,Number / Hut,Red,2 / Mine,Blue,2 / Raft,Red,1",
        "name,hit,guard,Total / Hut,1,2,3 / Mine,2,1,3 / Raft,1,1,2",
        "name,Print? / Hut,yes / Mine,yes / Raft,yes",
        "name,print / Hut,gloss / Mine,no / Raft,matt",
        "name,text,lore / Hut,Flying,so they say. / Mine,Deep / Raft,Slow",
    ],
)
def test_what_only_resembles_a_count_a_switch_or_a_cut_sentence_prints(tmp_path, rows):
    assert pieces(table(tmp_path, rows)) == "t/hut t/mine t/raft"


@pytest.mark.parametrize("header", ["Print?", "In deck", "Print (y/n)"])
@pytest.mark.parametrize(
    ("yes", "no"), [("yes", "no"), ("TRUE", "FALSE"), ("Y", "N"), ("x", ""), ("", "No")]
)
def test_a_column_that_says_not_to_print_stops_and_either_remedy_works(tmp_path, header, yes, no):
    path = table(
        tmp_path, f"name,text,{header} / Hut,Rest.,{yes} / Mine,Dig.,{no} / Raft,Sail.,{yes}"
    )
    error = the_error(path)
    assert (error["code"], error["line"]) == ("unclear-rows", 3)
    hide, where = (line.partition(": ")[2].removesuffix(".") for line in error["hint"].splitlines())
    assert pieces(path, hide) == "t/hut t/mine t/raft"
    assert pieces(path, f"{hide} {where}") == "t/hut t/raft"
    assert header not in paper(path, f"{hide} {where}")


@pytest.mark.parametrize(("header", "name"), [("Skip", "skip"), ("No print", "no_print")])
def test_a_column_that_says_to_skip_leaves_out_its_ticked_rows(tmp_path, header, name):
    path = table(tmp_path, f"name,text,{header} / Hut,Rest., / Mine,Dig.,x / Raft,Sail.,no")
    where = f"--where \"{name} not in ['x']\""
    assert where in the_error(path)["hint"]
    assert pieces(path, f'--hide "{header}" {where}') == "t/hut t/raft"


def test_a_kit_that_picks_its_rows_by_such_a_column_is_not_asked(tmp_path):
    table(tmp_path, "name,include / Hut,yes / Mine,no")
    kit = write_kit(tmp_path, {"kit.toml": DECK.format("t.csv") + 'where = "include"'})
    assert pieces(kit) == "deck/hut"


def test_where_leaves_alone_a_sheet_without_its_column(tmp_path):
    path = workbook(tmp_path, Places="name,cost / Hut,1 / Mine,4", Beasts="name,hp / Rat,1")
    assert pieces(path, '--where "cost < 3"') == "places/hut beasts/rat"


@pytest.mark.parametrize("word", ["Crêpe", "naïve", "Città", "¥300", "£3", "2²", "Señor", "Þór"])
def test_a_lone_western_letter_prints_right_or_stops_with_both_readings(tmp_path, word):
    path = tmp_path / "t.csv"
    path.write_bytes(f"name,cost,text\nTea,1,Drink it.\n{word},5,Eat it.\n".encode("cp1252"))
    if run_pnp("check", path).exit_code == 0:
        assert word in paper(path)
    else:
        error = the_error(path)
        assert (error["code"], error["line"]) == ("unclear-encoding", 3)
        assert error["message"].count('"') == 4
        assert "CSV UTF-8" in error["hint"]


def test_in_a_kit_the_hint_gives_the_lines_of_the_settings(tmp_path):
    table(tmp_path, "name,cost,text / Hut,1,Rest. / Pass,, / Mine,2,Dig.")
    kit = write_kit(tmp_path, {"kit.toml": DECK.format("t.csv")})
    assert 'label_rows = "skip" under [tables."t.csv"]' in the_error(kit)["hint"]
    write_kit(kit, {"kit.toml": DECK.format("t.csv") + '[tables."t.csv"]\nlabel_rows = "skip"'})
    assert pieces(kit) == "deck/hut deck/mine"


def test_a_kit_picks_one_of_stacked_tables(tmp_path):
    table(tmp_path, "name,text / Hut,Rest. /  / name,hp / Rat,1")
    kit = write_kit(tmp_path, {"kit.toml": DECK.format("t.csv")})
    assert the_error(kit)["code"] == "several-tables"
    write_kit(kit, {"kit.toml": DECK.format("t.csv") + '[tables."t.csv"]\npart = 2'})
    assert pieces(kit) == "deck/rat"


def test_a_table_that_makes_no_pieces_keeps_its_total(tmp_path):
    table(tmp_path, "name,gold / Hut,2 / Mine,3 / Total,5")
    settings = 'tables.costs = "t.csv"\ncomponents.aid = { kind = "sheet", file = "aid.md" }'
    kit = write_kit(tmp_path, {"kit.toml": settings, "aid.md": "{{ table(tables.costs) }}"})
    assert "Total 5" in paper(kit)


def test_a_map_has_no_space_for_a_label_or_total_and_prints_its_troops(tmp_path):
    rows = "name,neighbours,troops / North:,, / Ash,Elm,17 / Elm,Ash,25 / Total,,42"
    manifest = build_kit(table(tmp_path, rows), tmp_path / "out")
    assert [space["name"] for space in manifest["boards"][0]["spaces"]] == ["Ash", "Elm"]
    assert {"17", "25", "Troops"} < set(page_texts(tmp_path / "out/kit.pdf")[0].split())


@pytest.mark.parametrize(("kind", "piece"), [("cards", "card"), ("board", "board")])
def test_as_says_what_a_table_is(tmp_path, kind, piece):
    path = table(tmp_path, "name,neighbours / Ash,Elm / Elm,Ash")
    assert {p["kind"] for p in build_kit(path, tmp_path / "out", "--as", kind)["pieces"]} == {piece}


def test_counters_print_a_further_figure_or_are_told_to_leave_it_off(tmp_path):
    path = table(tmp_path, "name,attack,reach / Bow,2,3 / Bow,2,5")
    (error,) = check_json(path, "--as", "counters")
    assert (error["code"], error["severity"]) == ("columns-not-shown", "error")
    assert "Bow 2-3 Bow 2-5" in paper(path, "--as counters --show reach")
    assert "Bow 2 Bow 2" in paper(path, "--as counters --hide reach")


def test_a_name_that_is_listed_under_hide_stays_in_the_kit(tmp_path):
    path = table(tmp_path, "name,label / Traitor,Guard")
    assert pieces(path, "--as counters --hide name") == "t/guard"
    assert "traitor" not in (tmp_path / "out/manifest.json").read_text().lower()


def test_an_option_that_would_be_passed_over_stops(tmp_path):
    table(tmp_path, "name,secret / Hut,x")
    kit = write_kit(tmp_path, {"kit.toml": DECK.format("t.csv")})
    found = check_json(kit, "--hide", "secret")
    assert [(f["code"], f["severity"]) for f in found] == [("unused-option", "error")]


def test_rows_that_differ_never_print_alike_unless_the_kit_says_so(tmp_path):
    face = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">'
    face += '<text x="9" y="20" font-size="5">{{ name }}{% if cost > 8 %}!{% endif %}</text></svg>'
    table(tmp_path, "name,cost,notes / Hut,1,a / Mine,1,b / Mine,1,c / Hut,2,d")
    settings = DECK.format("t.csv") + 'template = "f.svg"\n'
    kit = write_kit(tmp_path, {"kit.toml": settings, "f.svg": face})
    error = the_error(kit)
    assert (error["code"], error["line"]) == ("rows-print-alike", 5)
    write_kit(kit, {"kit.toml": settings + 'hide = ["cost"]'})
    assert "Hut Mine Mine Hut" in paper(kit)


def test_a_designers_notes_stay_off_a_card_that_has_its_text(tmp_path):
    remark = "Far too strong so we should try it again next week with a new cost."
    path = table(tmp_path, f"Name,Duel,Notes / Eel,Roll 3 or more to win,{remark}")
    assert "Eel Roll 3 or more to win" in paper(path) and "strong" not in paper(path)
    assert f"Notes: {remark}" in paper(path, "--show notes")
    assert "Flies" in paper(table(tmp_path, "Name,Attack,Notes / Owl,2,Flies"))


HEROES, FOES = "name,text / Ada,Think.", "Monster,HP / Rat,1 / Bat,2"


def test_each_sheet_with_a_deck_is_printed_and_the_workings_are_not(tmp_path):
    sheets = {"Read_me": "Made on a rainy day.", "Heroes": "name,wood / Ada,1", "Monsters": FOES}
    path = workbook(
        tmp_path, **sheets, Rates="Resource,Worth / Wood,2", Old=HEROES, change=hide_old
    )
    assert pieces(path) == "heroes/ada monsters/rat monsters/bat"
    (note,) = [found for found in check_json(path) if found["code"] == "sheet-taken"]
    assert '"Read me", "Rates"' in note["message"]
    assert pieces(path, "--sheet rates") == "t/wood"


def hide_old(book):
    book["Old"].sheet_state = "hidden"


def test_a_sheet_that_may_be_either_stops(tmp_path):
    path = workbook(tmp_path, Heroes=HEROES, Extra=FOES.replace("Monster", "Beast"))
    error = the_error(path)
    assert (error["code"], error["sheet"]) == ("several-tables", "Extra")
    assert pieces(path, "--as cards") == "heroes/ada extra/rat extra/bat"
    assert pieces(path, "--sheet Heroes") == "t/ada"


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("People", "Name,Email / Bo,bo@example.org"),
        ("Budget", "Item,Cost,Qty / Box,3,500"),
        ("Spread", "Cost,Count / 1,2 / 2,3"),
        ("Keywords", "Keyword,Description / Fly,Passes over walls."),
    ],
)
def test_a_designers_other_sheets_make_no_cards(tmp_path, name, rows):
    assert pieces(workbook(tmp_path, Cards=TWO, **{name: rows})) == "t/hut×2 t/mine×3"


def test_an_old_copy_of_a_deck_stops(tmp_path):
    assert the_error(workbook(tmp_path, Cards=TWO, Old_cards=TWO))["code"] == "several-tables"


def test_an_option_that_settles_one_sheet_leaves_the_others_as_they_are(tmp_path):
    sheets = {"A": "name,amount / Loan,9", "B": TWO, "C": "name,neighbours / Ash,Elm / Elm,Ash"}
    flags = "--count-column none --as cards --sheet A --sheet B --sheet C"
    assert pieces(workbook(tmp_path, **sheets), flags) == "a/loan b/hut×2 b/mine×3 c/map"


def test_every_row_can_be_made_a_piece(tmp_path):
    path = table(tmp_path, "name,count / Hut,2 / Mine,3 / Total,5")
    assert pieces(path, "--label-rows print-all") == "t/hut×2 t/mine×3 t/total×5"


def merging(*ranges):
    return lambda book: [book.active.merge_cells(cells) for cells in ranges]


def test_merged_cells_in_a_workbook(tmp_path):
    split = workbook(tmp_path, merging("A2:A3", "B2:B3"), D="name,count,text / Hut,2,One. / ,,Two.")
    assert the_error(split)["code"] == "merged-cells"
    rows = ",Cost,,Gain, / name,Gold,Ore,Gold,Ore / Hut,1,2,3, / Hills,,,, / Mine,4,5,6,7"
    text = paper(workbook(tmp_path, merging("B1:C1", "D1:E1", "D3:E3", "A4:E4"), D=rows))
    assert all(words in text for words in ("Cost Gold 1", "Gain Gold 3", "Gain Ore 3"))
    assert "Hills" not in text


def test_rows_that_differ_only_in_hidden_figures_stop(tmp_path):
    path = workbook(tmp_path, hiding("B"), Deck="name,power / Orc,2 / Orc,5")
    assert the_error(path)["code"] == "rows-print-alike"


def test_the_same_fault_on_two_sheets_is_told_for_both(tmp_path):
    path = workbook(tmp_path, Red="name,count / Ada,some", Blue="name,count / Bo,some")
    errors = [(f["code"], f["sheet"]) for f in check_json(path) if f["severity"] == "error"]
    assert errors == [("bad-count", "Red"), ("bad-count", "Blue")]


def hiding(*columns):
    def change(book):
        for column in columns:
            book.active.column_dimensions[column].hidden = True

    return change


@pytest.mark.parametrize("kind", ["cards", "counters", "board"])
def test_a_hidden_column_stays_in_the_kit(tmp_path, kind):
    header = {"cards": "name,text,cost", "counters": "name,attack,label"}
    rows = f"{header[kind]} / Ash,4711,SECRET" if kind in header else ""
    rows = rows or "name,number,capital,neighbours / Ash,4711,SECRET,Elm / Elm,,,Ash"
    path = workbook(tmp_path, hiding("B", "C"), Deck=rows)
    written = paper(path, f"--as {kind}") + (tmp_path / "out/manifest.json").read_text()
    assert "Ash" in written and "SECRET" not in written and '"4711"' not in written
    assert "4711" not in paper(path, f"--as {kind}")


def test_a_hidden_count_counts_and_a_hidden_error_does_no_harm(tmp_path):
    path = workbook(tmp_path, hiding("B", "C", "D"), Deck="name,count,odds,age / Ash,2,#DIV/0!,old")
    assert pieces(path) == "t/ash×2"
    assert "age: old" in paper(path, "--show age")


def test_hidden_rows_stop_until_it_is_said_what_they_mean(tmp_path):
    def change(book):
        book.active.row_dimensions[3].hidden = True

    path = workbook(tmp_path, change, Deck="name / Ash / Elm")
    assert the_error(path)["code"] == "hidden-rows"
    assert pieces(path, "--hidden-rows skip") == "t/ash"
    assert pieces(path, "--hidden-rows print") == "t/ash t/elm"


def striking(*cells):
    def change(book):
        for cell in cells:
            book.active[cell].font = Font(strike=True)

    return change


def test_a_struck_row_or_cell_is_left_out_and_a_struck_name_stops(tmp_path):
    rows = "name,text / Ash,Grow. / Elm,Fall. / Oak,Stand."
    assert the_error(workbook(tmp_path, striking("A3"), Deck=rows))["code"] == "struck-name"
    path = workbook(tmp_path, striking("A3", "B3", "B4"), Deck=rows)
    assert pieces(path) == "t/ash t/oak" and "Stand" not in paper(path)
    assert "struck-text" in [found["code"] for found in check_json(path)]


def test_a_picture_in_a_row_stops_and_a_logo_above_the_table_does_not(tmp_path):
    def placing(cell):
        picture = io.BytesIO()
        Image.new("RGB", (9, 9)).save(picture, "PNG")
        return lambda book: book.active.add_image(Picture(picture), cell)

    rows = "My game / name,image / Ash,"
    assert the_error(workbook(tmp_path, placing("B3"), Deck=rows))["code"] == "picture-in-cell"
    assert pieces(workbook(tmp_path, placing("B1"), Deck=rows)) == "t/ash"


def test_a_formula_without_a_value_stops_but_not_in_a_total(tmp_path):
    rows = "name,count / Ash,2 / Elm,3 / "
    error = the_error(workbook(tmp_path, Deck=rows + "Oak,=2*2"))
    assert (error["code"], error["line"]) == ("formula-without-value", 4)
    for label in ("Total", ""):
        assert pieces(workbook(tmp_path, Deck=f"{rows}{label},=SUM(B2:B3)")) == "t/ash×2 t/elm×3"


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("t.json", '[{"name": "Ash", "count": 2}, {"Name": "Elm"}]', "t/ash×2 t/elm"),
        ("t.json", '{"version": 3, "cards": [{"name": "Ash"}]}', "t/ash"),
        ("t.json", '{"trees": [{"name": "Ash"}], "foes": [{"name": "Rat"}]}', "trees/ash foes/rat"),
        ("t.json", '{"Ash": {"count": 2}, "Elm": {"text": "Fall."}}', "t/ash×2 t/elm"),
        ("t.json", '{"name": "Ash", "powers": [{"text": "Grow."}]}', "t/ash"),
        (
            "t.json",
            '[{"name":"A","cards":[{"name":"Ash"}]}, {"name":"B","cards":[{"name":"Elm"}]}]',
            "a/ash b/elm",
        ),
        ("t.json", '{"name": ["Ash", "Elm"], "count": [1, 2]}', "t/ash t/elm×2"),
        ("t.json", '[{"copies": 2, "cards": [{"name": "Ash"}]}]', "t/ash×2"),
        ("t.json", '{"records": [{"id": "r1", "fields": {"Name": "Ash", "Qty": 2}}]}', "t/ash×2"),
        ("t.json", '["Ash", "Elm"]', "t/ash t/elm"),
        ("t.json", '[["name", "count"], ["Ash", 2]]', "t/ash×2"),
        ("t.yml", "name: Ash / --- / name: Elm", "t/ash t/elm"),
        ("t.yaml", "twice: &t {count: 2} / cards: / - <<: *t /   name: Ash", "t/ash×2"),
    ],
)
def test_json_and_yaml_lists(tmp_path, name, text, expected):
    assert pieces(table(tmp_path, text, name)) == expected


def test_yaml_and_json_values_stay_as_typed(tmp_path):
    yaml = (
        "- name: No /   id: 007 /   cost: {coin} /   odds: 3:10 /   tags: [a, b] /   stats: {hp: 2}"
    )
    read = run_pnp("table", table(tmp_path, yaml, "t.yaml"), "--format", "json")
    assert json.loads(read.stdout) == [
        {
            "name": "No",
            "id": "007",
            "cost": "{coin}",
            "odds": "3:10",
            "tags": "a, b",
            "stats hp": "2",
        }
    ]
    text = '[{"name": "\\ud83c\\udfb2", "cost": 1.50, "rare": true, "text": null}]'
    read = run_pnp("table", table(tmp_path, text, "t.json"), "--format", "json")
    assert json.loads(read.stdout) == [{"name": "🎲", "cost": "1.50", "rare": "TRUE", "text": ""}]


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("t.json", '[ / {"name": "Ash",} / ]', 2),
        ("t.json", '[{"name": "Ash", "name": "Elm"}]', None),
        ("t.yaml", "- name: Ash /   text: Deal: 2", 2),
        ("t.yaml", "- name: Ash /   name: Elm", 1),
        ("t.yaml", "- name: Ash /   text: Take the #1 seat", 2),
        ("t.yaml", "- name: Ash /   colour: #8a1c1c", 2),
        ("t.yaml", "a: &a [*a]", 1),
    ],
)
def test_a_list_that_would_lose_something_stops(tmp_path, name, text, line):
    error = the_error(table(tmp_path, text, name))
    assert (error["code"], error["line"]) == ("list-syntax", line)
