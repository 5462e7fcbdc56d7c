"""Expressions, spellings, variants, references and acceptances, beyond their findings."""

from itertools import product

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.checks.accept import acceptance_of, apply_acceptances
from generator.checks.setup import can_lay_out
from generator.checks.variants import variant_tables
from generator.diagnostics import KitError, stops_build
from generator.pipeline import load_kit
from tests.checks.clean_kit import findings_of, planted
from tests.support import check_json, write_kit


def with_toml(text):
    return "kit.toml", "[variants.storm]", f"{text}\n[variants.storm]"


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("count('places') = 5", "count('places') = 4"),
        ("count('places', owner='crimson') = 2", "count('places', owner='Blue') = 2"),
        ("count('places', troops=0) = 1", "count('places', troops=7) = 1"),
        ("total('figures', 'count') = 4", "total('troops.csv', 'count') = 4"),
        ("lookup('sides', 'home', name='Blue') = 'Harbour'", "lookup('sides', 'home') = 'Mill'"),
        ("same(values('sides', 'name'), 'blue; Crimson')", "same('a; a', 'a')"),
        ("'b' in items('a, b', ',')", "'b' in items('a, b')"),
        ("values('places', 'troops') | max ≤ 6", "values('places', 'troops') | min ≠ 0"),
        ("(players = 2 or players = 3) and '=×' | length = 2", "not (players = 2)"),
    ],
)
def test_expressions(tmp_path, true, false):
    def codes(holds):
        kit = planted(tmp_path, with_toml(f'[[checks.rules]]\nholds = "{holds}"'))
        return [f.code for f in findings_of(kit)]

    assert codes(true) == []
    assert codes(false) == ["broken-rule"]


def test_a_column_called_count_leaves_the_function_usable(tmp_path):
    rule = """[[checks.rules]]\ntable = "troops"\nholds = "count > count('sides')\""""

    [finding] = findings_of(planted(tmp_path, with_toml(rule)))

    assert (finding.place[:2], finding.subject) == (("troops.csv", 3), "Five")


def test_a_row_that_an_expression_cannot_use_is_named(tmp_path):
    rule = '[[checks.rules]]\ntable = "places"\nholds = "6 / troops > 0"'

    found = findings_of(planted(tmp_path, with_toml(rule)))

    assert [(f.code, f.place[:2]) for f in found] == [("bad-expression", ("places.csv", 4))]


def test_a_message_quotes_facts_and_the_hint_shows_the_other_side(tmp_path):
    [finding] = findings_of(planted(tmp_path, ("kit.toml", "red_troops = 9", "red_troops = 10")))

    assert finding.message == "Red should start with 10 troops."
    assert "total('places', 'troops', owner='Red') is 9. " in finding.hint


@pytest.mark.parametrize(
    ("usual", "other", "is_slip"),
    [
        ("Harbour", "Harbor", True),
        ("Harbour", "Habrour", True),
        ("Bay of Eels", "Bay of Eols", True),
        ("Málaga Süd", "Malaga Sud", True),
        ("Harbour", "HARBOUR", False),
        ("Harbour", "›Harbour†", False),
        ("Harbour", "Harbours", False),
        ("Harbour II", "Harbour III", False),
        ("Harbour A", "Harbour B", False),
        ("Sector 11", "Sector 12", False),
        ("Lund", "Land", False),
        ("Austria", "Australia", False),
        ("Ceuta", "Creta", False),
    ],
)
def test_spellings(tmp_path, usual, other, is_slip):
    files = {
        "kit.toml": '[tables]\nt = "t.csv"\n[checks.tables.t.columns]\nport.spelling = true\n',
        "t.csv": f"port\n{other}\n{usual}\nTo: {usual} (2)\n",
    }

    found = findings_of(load_kit(write_kit(tmp_path, files)))

    assert [(f.subject, f.place.line) for f in found] == ([(other, 2)] if is_slip else [])


def test_a_variant_builds_on_its_base_and_leaves_the_kit_alone(tmp_path):
    kit = planted(tmp_path)

    def cards(tables):
        return [(row.get("deck"), row.get("id"), row.get("title")) for row in tables["events"].rows]

    assert cards(variant_tables(kit, "storm"))[2] == ("late", "E09", "Flood")
    assert cards(variant_tables(kit, "crowd")) == [
        ("early", "E01", "Flood"),
        ("early", "E02", "Fair"),
        ("early", "E05", ""),
        ("late", "A-1", "Fire"),
        ("late", "E06", ""),
        ("late", "E07", ""),
    ]
    assert cards(kit.tables)[2] == ("late", "E03", "Flood")
    with pytest.raises(KitError, match="no variant"):
        variant_tables(kit, "calm")


def test_a_variant_that_sets_a_cell_is_checked_with_it(tmp_path):
    change = '{ table = "places", where = { name = "Island" }, set = { troops = 20 } }'

    [finding] = findings_of(planted(tmp_path, with_toml(f"[variants.big]\nchanges = [{change}]")))

    assert (finding.code, finding.place[:2]) == ("out-of-range", ("places.csv", 6))
    assert finding.message.startswith('In variant "big"')


def test_references_reach_into_included_files_and_computed_headings(tmp_path):
    more = "## Age {{ 1 }} scoring\n\n[Up](#fen-and-fell), [here](#age-1-scoring), [[Rook]]\n"
    write_kit(tmp_path, {"more.md": more})

    found = findings_of(planted(tmp_path, ("rules.md", "Play", '{% include "more.md" %}\nPlay')))

    assert [(f.code, f.place[:2]) for f in found] == [("unknown-name", ("more.md", 3))]


TWO_BAD_IDS = ("events.csv", "E02", "E2"), ("events.csv", "A-1", "A-9")


@pytest.mark.parametrize(
    ("keys", "accepted_rows"),
    [
        ("", [3, 5]),
        ('about = "e2"', [3]),
        ('about = ["E2", "A-9"]', [3, 5]),
        ('where = { deck = "late" }', [5]),
        ('file = "events.csv"', [3, 5]),
    ],
)
def test_an_acceptance_takes_only_what_it_names(tmp_path, keys, accepted_rows):
    entry = f'[[accept]]\ncode = "off-pattern"\nreason = "As printed."\n{keys}'
    kit = planted(tmp_path, *TWO_BAD_IDS, with_toml(entry))

    found = findings_of(kit)

    assert [f.place.line for f in found] == [3, 5]
    assert [f.place.line for f in found if f.accepted == "As printed."] == accepted_rows
    assert [f.place.line for f in found if acceptance_of(kit, f)] == accepted_rows
    assert stops_build(found) == (len(accepted_rows) < 2)


def test_a_name_that_no_longer_needs_accepting_is_a_warning_after_a_whole_run(tmp_path):
    entry = '[[accept]]\ncode = "off-pattern"\nabout = ["E2", "A-9"]\nreason = "As printed."'
    kit = planted(tmp_path, TWO_BAD_IDS[0], with_toml(entry))

    slip, unused = findings_of(kit)

    assert (unused.code, unused.severity) == ("unused-acceptance", "warning")
    assert '"A-9"' in unused.message
    assert apply_acceptances(kit, [slip], complete=False) == [slip]


@given(
    st.lists(st.integers(1, 9), max_size=3),
    st.dictionaries(st.integers(1, 6), st.integers(0, 2), max_size=3),
)
def test_laying_out_counters_agrees_with_trying_every_way(amounts, stock):
    counters = [worth for worth, copies in stock.items() for _ in range(copies)]
    possible = any(
        all(
            sum(worth for worth, pile in zip(counters, piles, strict=True) if pile == number)
            == amount
            for number, amount in enumerate(amounts)
        )
        for piles in product(range(len(amounts) + 1), repeat=len(counters))
    )

    assert can_lay_out(amounts, stock) == possible


def test_a_sheet_without_jinja_is_checked_to_its_end(tmp_path):
    plain = "kit.toml", 'file = "rules.md"', 'file = "rules.md"\njinja = false'

    found = findings_of(planted(tmp_path, plain))

    assert [(f.code, f.subject) for f in found] == [("unknown-name", "Nor this")]


def test_a_wrong_fact_in_rule_text_is_found_by_the_command(tmp_path):
    planted(tmp_path, ("rules.md", "facts.rounds", "facts.round"))

    [finding] = [f for f in check_json(tmp_path) if f["severity"] != "note"]

    assert (finding["severity"], finding["file"], finding["line"]) == ("error", "rules.md", 7)
    assert 'Did you mean "rounds"?' in finding["hint"]


def test_a_suggestion_comes_from_the_list_that_was_asked_about(tmp_path):
    kit = """
        components.deck = { kind = "cards", table = "deck.csv" }
        [checks.tables.deck.columns]
        side = { one_of = ["Red", "Blue"] }
        ground = { one_of = ["Reeds", "Rock"] }
    """
    write_kit(tmp_path, {"kit.toml": kit, "deck.csv": "name,side,ground\nGull,Reed,Reed\n"})

    hints = {f["column"]: f["hint"] for f in check_json(tmp_path) if f["severity"] == "error"}
    assert hints == {"side": 'Did you mean "Red"?', "ground": 'Did you mean "Reeds"?'}


@pytest.mark.parametrize(("name", "is_accepted"), [("Gull", True), ("Mull", False)])
def test_an_acceptance_finds_its_row_among_the_sheets_of_a_workbook(tmp_path, name, is_accepted):
    book = openpyxl.Workbook()
    for title, rows in {"Deck": ["name,cost", "Gull,7"], "Isles": ["name,size", "Mull,1"]}.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row.split(","))
    book.save(tmp_path / "game.xlsx")
    kit = f"""
        tables.deck = {{ file = "game.xlsx", sheet = "Deck" }}
        tables.isles = {{ file = "game.xlsx", sheet = "Isles" }}
        components.deck = {{ kind = "cards", table = "deck" }}
        checks.tables.deck.columns.cost.max = 5
        accept = [{{ code = "out-of-range", reason = "Rare.", where = {{ name = "{name}" }} }}]
    """
    found = check_json(write_kit(tmp_path, {"kit.toml": kit}), "--all")

    assert [bool(f["accepted"]) for f in found if f["code"] == "out-of-range"] == [is_accepted]


def test_an_acceptance_does_not_reach_the_same_cell_of_another_sheet(tmp_path):
    book = openpyxl.Workbook()
    for title, row in {"Birds": ["Gull", 7], "Isles": ["Mull", 1]}.items():
        sheet = book.create_sheet(title)
        sheet.append(["name", "cost"])
        sheet.append(row)
    book.save(tmp_path / "game.xlsx")
    kit = """
        tables.birds = { file = "game.xlsx", sheet = "Birds" }
        tables.isles = { file = "game.xlsx", sheet = "Isles" }
        components.deck = { kind = "cards", table = "birds" }
        checks.tables.birds.columns.cost.max = 5
        accept = [{ code = "out-of-range", reason = "Rare.", where = { name = "Mull" } }]
    """
    found = check_json(write_kit(tmp_path, {"kit.toml": kit}), "--all")

    assert [f["accepted"] for f in found if f["code"] == "out-of-range"] == [""]
