"""Slips that are no errors get a warning with the remedy, and their lawful look-alikes get none."""

import openpyxl
import pytest

from generator.model.near_misses import near_miss
from generator.pipeline import check
from tests.support import build_kit, check_json, page_texts, run_pnp, write_kit

FACTS = '[facts]\nhand = 3\nstart_rats = 12\nrounds = 6\nt = 1\n[icons]\ncheese = "bread"\n'
DECK = '[components.deck]\nkind = "cards"\ntable = "t.csv"\n'
SHEET = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'
EVENTS = "name,type,cost\nFlood,Disaster,1\nFair,Feast,2\nRaid,Era II,3\n"
MAP = "name,neighbours,{}\nMill,Keep,2\nKeep,Mill,3\n"


def svg(text):
    words = f'<text data-box="5 5 50 70" font-size="3">{text}</text>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88">{words}</svg>'


def component(kind, more=""):
    return f'[components.set]\nkind = "{kind}"\ntable = "t.csv"\n{more}\n'


@pytest.fixture
def found(tmp_path):
    """The findings of a kit with the table `t.csv`, each as its code, place and hint."""

    def findings(toml, table=EVENTS, files=None):
        files = {"kit.toml": f"cover = false\n{toml}", "t.csv": table, **(files or {})}
        told = [f for f in check(write_kit(tmp_path, files)) if f.code != "columns-taken"]
        return [(f.code, str(f.place), f"{f.message} {f.hint}") for f in told]

    return findings


def assert_one(findings, code, place, words):
    assert [finding[:2] for finding in findings] == [(code, place)]
    assert words in findings[0][2]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("heigth", "height"), ("hight", "height"), ("heightt", "height"), ("ehight", "height")),
        *(("terrein", "terrain"), ("Tresor", "trésor"), ("backicon", "back icon")),
    ],
)
def test_a_slip_is_a_near_miss(typed, meant):
    assert near_miss(typed, ["other", meant]) == meant


@pytest.mark.parametrize(
    ("typed", "other"),
    [
        *(("weight", "height"), ("lumber", "number"), ("death", "depth"), ("county", "count")),
        *(("icon2", "icon"), ("deck a", "deck b"), ("level10", "level11"), ("arc", "art")),
    ],
)
def test_another_word_is_no_near_miss(typed, other):
    assert near_miss(typed, [other]) is None


@pytest.mark.parametrize(
    ("table", "rows"),
    [
        ("name,text,notes\nA,Gain 2, then rest.,\nB,Rest.,\n", [2]),
        ("name,text,notes\nA,One, two.,\nB,One, two.,\nC,Rest.,\n", [2, 3]),
        ("name,text,notes,,\nA,One, two.,,,\nB,Rest.,,,\n", [2]),
        ("name,text,notes\nA,One, two.,,\nB,Rest.,,\n", [2]),
        ("name,text,notes\nA,One.,,\nB,Rest.,,\n", []),
        ("name,text,notes,,\nA,One.,,,\nB,Rest.,\n", []),
        ("name,text,notes\n" + "A,One.,,\n" * 9 + "B,Rest.,\n", []),
    ],
)
def test_a_row_with_a_blank_cell_more_than_the_rest_is_ragged(found, table, rows):
    assert [f[:2] for f in found(DECK, table)] == [("ragged-row", f"t.csv:{n}") for n in rows[:1]]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *(("{chese}", "cheese"), ("{hnad}", "hand"), ("{hands}", "hand"), ("{crwon}", "crown")),
        *(("{start_rat}", "start_rats"), ("{start rats}", "start_rats"), ("{fact.hand}", "hand")),
    ],
)
def test_nearly_a_name_in_braces_is_reported_where_it_was_typed(found, typed, meant):
    hint = f'Did you mean "{{{meant}}}"?'
    in_cell = found(FACTS + DECK, f"name,text\nA,Draw {{hand}} cards.\nB,Take {typed}.\n")
    in_sheet = found(FACTS + SHEET, files={"rules.md": f"# Rules\n\nTake\n{typed}.\n"})
    in_template = found(
        f'{FACTS}{DECK}template = "a.svg"', "name\nA\nB\n", {"a.svg": svg(f"Take {typed}")}
    )

    assert_one(in_cell, "printed-braces", "t.csv:3 (text)", hint)
    assert_one(in_sheet, "printed-braces", "rules.md:4", hint)
    assert_one(in_template, "printed-braces", "a.svg:1", hint)


def test_jinja_in_a_cell_is_pointed_to_single_braces_and_is_never_run(found, tmp_path):
    findings = found(FACTS + DECK, "name,text\nA,Take {{ facts.hand }}.\n")
    run_pnp("build", tmp_path, "-o", tmp_path / "out", "--force")

    assert_one(findings, "printed-braces", "t.csv:2 (text)", '"{hand}"')
    assert "Take {{ facts.hand }}." in page_texts(tmp_path / "out" / "deck.pdf")[0]


def test_other_braces_and_those_that_are_not_printed_are_quiet(found):
    table = "name,text,notes\nA,{T} {2} {W/U} {wood} {land} {Hand} {crown} {{ 7*7 }} [[2]],{hnad}\n"
    sheet = {"rules.md": "`{hnad}` \\{hnad} <!-- {hnad} --> {player} [[A]]"}

    assert found(f'{FACTS}{SHEET}{DECK}hide = ["notes"]', table, sheet) == []


@pytest.mark.parametrize(
    ("typed", "code", "hint"),
    [
        ("{start}", "printed-braces", "{{ row.start }}"),
        ("{row.start}", "printed-braces", "{{ row.start }}"),
        ("{hit points}", "printed-braces", '{{ row["Hit Points"] }}'),
        ("{rounds}", "fact-or-column", "{{ row.rounds }}"),
    ],
)
def test_a_column_in_single_braces_is_pointed_to_the_row(found, typed, code, hint):
    table = "name,start,rounds,Hit Points,cheese\nA,Mill,4,1,2\nB,Keep,{rounds},2,3\n"
    sheet = {"rules.md": f"# {{{{ name }}}}\n\n{typed} {{{{ row.rounds }}}} {{cheese}}"}

    assert_one(found(f'{FACTS}{SHEET}table = "t.csv"', table, sheet), code, "rules.md:3", hint)


def test_references_on_cards_get_one_note_for_their_column(found):
    findings = found(DECK, "name,text\nMill,Go to [[Keep]].\nKeep,Go to [[Mill]].\n")

    assert_one(findings, "printed-brackets", "t.csv:2 (text)", "Write Keep.")


@pytest.mark.parametrize(
    ("kind", "header", "cell", "meant"),
    [
        *(("standees", "heigth", "85", "height"), ("standees", "back colur", "red", "back colour")),
        *(("counters", "atack", "2", "attack"), ("counters", "cuont", "2", "count")),
        *(("cards", "Qunatity", "2", "quantity"), ("cards", "iamge", "crown", "image")),
    ],
)
def test_a_mistyped_header_gets_one_warning(found, kind, header, cell, meant):
    findings = found(component(kind), f"name,{header}\nKing,{cell}\n")

    assert_one(findings, "misspelt-column", f"t.csv:1 ({header})", f'Did you mean "{meant}"?')


def test_a_mistyped_header_of_a_board_gets_one_warning(found):
    findings = found(component("board"), MAP.format("terain"))

    assert_one(findings, "misspelt-column", "t.csv:1 (terain)", 'Did you mean "terrain"?')


@pytest.mark.parametrize(
    ("more", "table"),
    [
        ("", "name,coast,prince,build,weight,icons\nA,1,2,3,4,5\n"),
        ("", "name,count,cuont\nA,1,2\n"),
        ("", "nmae,text\nA,Rest.\n"),
        ('hide = ["cuont"]', "name,cuont\nA,2\n"),
        ('count_column = "none"', "name,cuont\nA,2\n"),
        ('where = "cuont > 1"', "name,cuont\nA,2\n"),
    ],
)
def test_a_header_that_is_a_word_or_has_a_use_is_quiet(found, more, table):
    assert found(component("cards", more), table) == []


def test_a_board_names_the_columns_that_nothing_reads(found):
    tables = '[tables]\nplaces = "t.csv"\n'
    board = tables + component("board").replace("t.csv", "places")
    rule = "[[checks.rules]]\nholds = \"total('places', '{}') = 5\"\n"
    listing = {"rules.md": "{% for place in tables.places %}{{ place.income }} {% endfor %}"}
    prose = {"rules.md": "All places give income."}

    idle = found(board + SHEET, MAP.format("income"), prose)

    assert_one(idle, "columns-not-shown", "t.csv:1", '"income"')
    assert found(board + rule.format("income"), MAP.format("income")) == []
    assert found(board + SHEET, MAP.format("income"), listing) == []
    assert found(board + 'number_column = "troops"', MAP.format("troops")) == []
    assert found(board, MAP.format("notes")) == []


@pytest.mark.parametrize(
    ("template", "more", "unshown"),
    [
        (svg("{{ name }} text"), "", '"effect", "Hit Points".'),
        (svg("{{ card.text }}"), "", ': "Hit Points".'),
        (svg("{{ effect }}"), 'hide = ["hit points"]', ""),
        (svg("{{ effect }}"), 'where = "hit_points"', ""),
        (svg("{{ effect }}"), 'back = "b.svg"', ""),
        (svg("<tspan>{{ eff</tspan><tspan>ect }} {{ row['Hit Points'] }}</tspan>"), "", ""),
        (svg("{% for column in row %}{{ row[column] }} {% endfor %}"), "", ""),
        (svg("{{ card.text }}{% for d in card.details %}{{ d.value }}{% endfor %}"), "", ""),
        ('{% extends "bundled/cards/front.svg" %}', "", ""),
    ],
)
def test_an_own_card_template_is_told_what_it_leaves_out(found, template, more, unshown):
    table = "name,effect,Hit Points,count,notes,blank\nA,Rest.,2,1,weak,\n"
    files = {"a.svg": template, "b.svg": svg("{{ hit_points }}")}

    findings = found(f'{DECK}template = "a.svg"\n{more}', table, files)

    assert [(code, unshown in text) for code, _, text in findings] == [
        ("columns-not-shown", True)
    ] * bool(unshown)


@pytest.mark.parametrize(
    ("back", "hint"),
    [
        *(("loot-back", '"loot-back.svg"'), ("loot-back.sgv", '"loot-back.svg"')),
        *(("loot-bakc", '"loot-back.svg"'), ("reverse", '"art/reverse.svg"')),
        *(("plian", '"plain"'), ("none", "remove the line")),
    ],
)
def test_a_back_that_misses_its_file_or_plain_is_reported(found, back, hint):
    files = {"loot-back.svg": svg("Loot"), "art/reverse.svg": svg("Loot")}

    assert_one(found(f'{DECK}back = "{back}"', files=files), "back-as-words", "kit.toml:5", hint)


def test_words_on_a_back_are_quiet_unless_they_look_like_a_file(found):
    files = {"Paris.svg": svg("Tower"), "loot.svg": svg("Loot"), "a-back.svg": svg("A")}
    table = "name,back\nA,Paris\nB,plan\nC,none\nD,a-back\nE,\n"

    findings = found(f'{DECK}back = "Loot"', table, files)

    assert_one(findings, "back-as-words", "t.csv:5 (back)", '"a-back.svg"')


@pytest.mark.parametrize(
    ("where", "hint"),
    [
        ("type = 'Disaster' or type = 'feast'", '"Feast"'),
        ("type != 'Disastre'", '"Disaster"'),
        ("cost > 0 and not ('Feasts' == type)", '"Feast"'),
        ("type in ['Disaster', 'Faest']", '"Feast"'),
        ("cost = 1 or 'feast' in type", '"Feast"'),
        ("cost = 1 or cost = '2.0'", "write 2.0 without quotes"),
    ],
)
def test_a_where_that_nearly_matches_is_reported(found, where, hint):
    assert_one(found(f'{DECK}where = "{where}"'), "near-match", "kit.toml:5", hint)


def test_a_cell_that_a_where_misses_by_its_case_is_reported(found):
    findings = found(f"{DECK}where = \"type = 'Feast'\"", EVENTS + "Ball,feast,1\n")

    assert_one(findings, "near-match", "t.csv:5 (type)", 'write "Feast" in these cells')


def test_the_where_of_a_check_is_read_as_closely(found):
    rule = '[[checks.rules]]\ntable = "deck"\nwhere = "type = \'feast\'"\nholds = "cost > 5"'

    assert_one(found(DECK + rule), "near-match", "kit.toml:7", '"Feast"')


@pytest.mark.parametrize(
    "where",
    [
        *("type != 'Trick'", "type != 'Era III'", "type|lower = 'feast'", "type != ''"),
        *("type.lower() = 'feast'", "type = 'feast'|title", "type in ('Feast', 'feast')"),
        *("'east' in type", "cost = '2'"),
    ],
)
def test_a_where_that_is_sound_is_quiet(found, where):
    assert found(f'{DECK}where = "{where}"') == []


@pytest.mark.parametrize("name", ["ruling", "Rulings", "rullings"])
def test_a_table_that_is_nearly_the_rulings_is_reported_unless_it_is_read(found, name):
    toml, table = f'[tables]\n{name} = "t.csv"\n{SHEET}', "topic,ruling\nTies,Roll again.\n"

    findings = found(toml, table, {"rules.md": "Rules"})

    assert_one(findings, "misspelt-table", "kit.toml:3", 'Did you mean "rulings"?')
    assert found(toml, table, {"rules.md": f"{{{{ table(tables.{name}) }}}}"}) == []


@pytest.mark.parametrize("header", ["rulling", "rulings"])
def test_a_mistyped_column_of_the_rulings_is_reported(found, header):
    toml, table = f'[tables]\nrulings = "t.csv"\n{SHEET}', f"topic,{header}\nTies,Roll again.\n"

    findings = found(toml, table, {"rules.md": "Rules"})

    assert_one(findings, "misspelt-column", f"t.csv:1 ({header})", 'Did you mean "ruling"?')


@pytest.mark.parametrize(
    ("line", "mended"),
    [
        ("[components.trésor]", '[components."trésor"]'),
        ("[components.loot cards.types]", '[components."loot cards".types]'),
        ('épée = "broadsword"', '"épée" = "broadsword"'),
        ("hand size = 3", '"hand size" = 3'),
    ],
)
def test_a_name_that_needs_quotes_is_shown_in_them(found, line, mended):
    assert_one(found(line), "toml-syntax", "kit.toml:2", f"in quotes: {mended}")


def test_a_height_that_may_be_centimetres_is_asked_about(found):
    name = "The Very Old King of the Catacombs"

    low = found(component("standees"), f"name,height\n{name},8.5\n")
    for_all = found(component("standees", "height = 8.5"), f"name\n{name}\nB\n")
    too_low = found(component("standees"), "name,height\nA,6.5\n")

    for findings, place in ((low, "t.csv:2 (height)"), (for_all, "kit.toml:5")):
        told = {code: text for code, _, text in findings}
        assert [f[1] for f in findings if f[0] == "tiny-standee"] == [place]
        assert '"8.5 cm"' in told["tiny-standee"]
        assert told["text-overflow"].endswith(f"Check the unit of its height, at {place}.")
    assert_one(too_low, "bad-standee-size", "t.csv:2 (height)", '"6.5 cm"')
    assert found(component("standees"), "name,height\nA,12 mm\nB,15\n") == []


@pytest.mark.parametrize(
    ("copies", "count"), [("{hand}", 3), ("{ hand } * 2", 6), ("{{ hand + 1 }} * 2", 8)]
)
def test_an_expression_takes_a_fact_in_braces(tmp_path, copies, count):
    toml = f'{FACTS}{DECK}copies = "{copies}"\nwhere = "name = \'{{hand}}\'"'
    write_kit(tmp_path, {"kit.toml": toml, "t.csv": "name\n{hand}\nB\n"})

    manifest = build_kit(tmp_path, tmp_path / "out")

    assert [piece["copies"] for piece in manifest["pieces"] if piece["kind"] == "card"] == [count]


def test_curly_quotes_in_an_expression_are_named(found):
    rule = "[[checks.rules]]\nholds = \"count('deck', type=‘Feast’) = 1\""

    assert_one(found(DECK + rule), "bad-expression", "kit.toml:6", "straight quotes")
    assert_one(found(f"{DECK}where = 'type = “Feast”'"), "bad-expression", "kit.toml:5", "straight")


@pytest.mark.parametrize(("key", "typed", "line"), [("table", "tabel", 4), ("kind", "knid", 3)])
def test_a_mistyped_required_key_gives_one_finding(found, key, typed, line):
    toml = DECK.replace(key, typed) + SHEET

    findings = found(toml, files={"rules.md": "Play [[Flood]]."})

    assert_one(findings, "unknown-key", f"kit.toml:{line}", f'Did you mean "{key}"?')


def test_a_finding_in_a_workbook_names_its_sheet(tmp_path):
    book = openpyxl.Workbook()
    for title, count in (("Loot", "many"), ("Events", "few")):
        sheet = book.create_sheet(title)
        sheet.append(["name", "count"])
        sheet.append(["A", count])
    book.save(tmp_path / "game.xlsx")
    toml = "".join(
        f'[tables.{name}]\nfile = "game.xlsx"\nsheet = "{name}"\n'
        f'[components.{name}]\nkind = "cards"\ntable = "{name}"\n'
        for name in ("loot", "events")
    )
    write_kit(tmp_path, {"kit.toml": toml})

    shown = run_pnp("check", tmp_path).stdout

    assert 'game.xlsx:2 (sheet "Loot", count)  error  bad-count\n  "many"' in shown
    assert 'game.xlsx:2 (sheet "Events", count)  error  bad-count\n  "few"' in shown
    assert {(f["file"], f["column"]) for f in check_json(tmp_path)} == {("game.xlsx", "count")}
