"""Referee sheets, read back from the PDF."""

import csv

from generator.kinds.sheet.referee.view import Referee
from generator.pipeline import load_kit
from tests.play.odds.kits import ATTRITION, HITS
from tests.support import (
    REPOSITORY,
    build_kit,
    check_json,
    copy_example,
    edit,
    page_texts,
    write_kit,
)

ANNO = "anno-domini-1227"
SHEET = '[components.referee]\nkind = "sheet"\nfile = "referee.md"\n'
WHOLE = '{% extends "sheets/referee.md" %}'


def printed(kit, tmp_path):
    build_kit(kit, tmp_path / "out", "--only", "referee", "--strict")
    return page_texts(tmp_path / "out" / "referee.pdf")


def test_the_example_prints_its_odds_and_the_columns_of_its_log(tmp_path):
    *pages, log = printed(ANNO, tmp_path)
    text = " ".join(pages)
    assert "Empire France 44 50 2.1 43.8 31" in text
    assert "R2 Passing. A player may pass" in text
    assert "All but Church, Empire, Sicily, France and England." in text
    with (REPOSITORY / "data" / ANNO / "example-game.csv").open(encoding="utf-8") as file:
        assert f"{' '.join(next(csv.reader(file)))} 1 Emperor 1 Pope 2 Emperor" in log


def test_the_sheet_follows_the_kit(tmp_path):
    kit = copy_example(ANNO, tmp_path)
    edit(kit / "kit.toml", 'bonus_timing = "anew"', 'bonus_timing = "fixed"')
    edit(kit / "kit.toml", 'advance = "all"', 'advance = "any"')
    referee = Referee(load_kit(kit))
    [on_france] = [opening for opening in referee.openings if opening.target == "France"]
    assert round(on_france.odds.attacker_wins, 6) == 0.000560
    [bonus] = [ruling for ruling in referee.rulings if ruling.topic == "Bonus"]
    assert "once, before the first roll" in bonus.wording
    assert "Moved in" in referee.game.log_columns


def test_the_table_has_the_strengths_of_the_game():
    referee = Referee(load_kit(REPOSITORY / "data" / ANNO))
    table = referee.odds_table()
    rows = {row.force: dict(zip(table.defenders, row.odds, strict=True)) for row in table.rows}
    assert {"14", "44", "49", "58"} <= set(rows)
    assert {"3 knights", "15", "36", "45", "50"} <= set(table.defenders)
    assert round(rows["49"]["45"].attacker_wins, 6) == 0.669138
    for opening in filter(lambda opening: opening.enough, referee.openings):
        fewer, enough = (referee.odds(opening.enough - n, opening.defenders) for n in (1, 0))
        assert fewer.attacker_wins < 0.9 <= enough.attacker_wins


def test_distances_follow_one_way_links(tmp_path):
    spaces = "name,capital,owner,troops,neighbours\nA,Alba,Red,5,B\n"
    spaces += "B,Albi,,2,A; C (one-way)\nC,Cork,Blue,5,"
    play = '[tables]\nmap = "map.csv"\n[play]\nmap = "map"\nplayers = ["Red", "Blue"]\nrounds = 3\n'
    kit = load_kit(write_kit(tmp_path, {"kit.toml": play + ATTRITION, "map.csv": spaces}))
    assert [(row.label, row.steps) for row in Referee(kit).distances] == [
        ("Alba", [0, 2, 1]),
        ("Cor", [None, 0, None]),
        ("Albi", [1, 1, 0]),
    ]


def test_a_kit_without_a_map_gets_the_parts_that_it_has(tmp_path):
    toml = """
        facts.coins = { value = 34, label = "Coins at setup", supplied = true }
        tables = { rulings = "rulings.csv", ports = "ports.csv" }
        rolls.end = { dice = 2, at_least = 13, modifier = { name = "Cards", to = 11 } }
        accept = [{ code = "one-way-link", reason = "The current runs east." }]
    """
    files = {
        "kit.toml": toml + SHEET + HITS,
        "referee.md": WHOLE,
        "rulings.csv": "topic,rule,ruling\nTies,,Nobody gets {coins} coins.\nHits,hits,",
        "ports.csv": "name,toll,neighbours,supplied\nAzov,1,Kaffa,toll\n"
        "Kaffa,2,Tana,yes\nTana,3,Kaffa; Azov,",
    }
    text = " ".join(printed(write_kit(tmp_path / "kit", files), tmp_path))
    for words in (
        "A die hits on 1–3. R2",
        "The attacker hits on 1, and the defender hits on 1–3. 4.",
        "36 / 27",
        "Out of 36 0 1 3 6 10 15 21 26 30 33 35 36",
        "R1 Ties. Nobody gets 34 coins.",
        "The current runs east.",
        "Ports. Kaffa.",
        "Ports: toll. Azov.",
        "Coins at setup. 34",
    ):
        assert words in text
    assert "Turn log" not in text


def test_a_part_that_asks_too_much_is_reported_at_its_line(tmp_path):
    sheet = "# Odds\n\n{{ referee.odds_table(attackers=range(1, 99)) }}"
    kit = write_kit(tmp_path, {"kit.toml": SHEET + HITS, "referee.md": sheet})
    found = [(f["code"], f["file"], f["line"]) for f in check_json(kit)]
    assert found == [("odds-table-too-large", "referee.md", 3)]


def test_a_table_of_losses_has_the_binomial_chances(tmp_path):
    sheet = '{% import "sheets/referee-parts.md" as parts %}\n'
    sheet += '{{ parts.losses_table("field", [2, 4], 3) }}'
    kit = write_kit(tmp_path / "kit", {"kit.toml": SHEET + HITS, "referee.md": sheet})
    [text] = printed(kit, tmp_path)
    # Three hits and four both cost all three steps: 4 + 1 of 16.
    assert "Losses 0 1 2 3 2 25.0 50.0 25.0 4 6.3 25.0 37.5 31.3" in text


def test_forces_that_all_name_their_units_keep_the_names(tmp_path):
    referee = Referee(load_kit(write_kit(tmp_path, {"kit.toml": ATTRITION})))
    named = referee.odds_table("", ["2 knights"], ["1 knight", "3 mercenaries"])
    assert (named.rows[0].force, named.defenders) == ("2 knights", ["1 knight", "3 mercenaries"])
    mixed = referee.odds_table("", ["2 knights"], [1, "3 mercenaries"])
    assert (mixed.rows[0].force, mixed.unit) == ("2", "knights")


def test_small_forces_get_every_number_and_a_hopeless_attack_says_so(tmp_path):
    spaces = "name,owner,troops,neighbours\nA,Red,8,B\nB,,6,A; C\nC,Blue,3,B"
    play = '[tables]\nmap = "map.csv"\n[play]\nmap = "map"\nplayers = ["Red", "Blue"]\nrounds = 3\n'
    toml = play + SHEET + '[combat.brawl]\nkind = "highest"\n'
    kit = write_kit(tmp_path / "kit", {"kit.toml": toml, "map.csv": spaces, "referee.md": WHOLE})
    table = Referee(load_kit(kit)).odds_table()
    assert [row.force for row in table.rows] == list("1234567")
    assert table.defenders == list("12345678")
    build_kit(kit, tmp_path / "out")
    assert " ".join(page_texts(tmp_path / "out/referee.pdf")).count("too few") == 2
