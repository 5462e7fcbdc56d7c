"""The manual's checks, combats and rules of play. Each check passes, and then catches its slip."""

import json

import pytest

from tests.manual.examples import REALMS, SHEET, build, check, example, run, run_transcript, save

TABLES = '[tables]\nrealms = "realms.csv"\n'


def realms(old="", new=""):
    assert old in REALMS
    return {"realms.csv": REALMS.replace(old, new, 1)}


def odds(options):
    answer = json.loads(run(f"pnp odds {options} --format json").stdout)
    return pytest.approx((answer["attacker_wins"], answer["defender_wins"], answer["draw"]))


def test_a_misspelt_neighbour():
    save(realms("Bohemia; Poland; Bulgaria", "Bohemia; Polnd; Bulgaria"))
    run_transcript(example("checks.md", "Polnd"), ["unknown-space"])


@pytest.mark.parametrize(
    ("old", "new", "finds"),
    [
        ("", "", []),
        ("Rome,50", "Rome,", ["missing-value"]),
        ("Rome,50", "Rome,2.5", ["wrong-type"]),
        ("Rome,50", "Rome,51", ["out-of-range"]),
        ("soldier", "archer", ["unknown-choice"]),
        ("Pope", "Doge", ["unknown-reference"]),
        ("Paris", "Rome", ["duplicate-value"]),
        ("Paris", "Londen", ["two-spellings"]),
    ],
)
def test_checks_on_columns(old, new, finds):
    settings = f'[facts]\nmost_troops = 50\n{TABLES}players = "players.csv"\n'
    files = {"players.csv": "name\nPope\nEmperor\n", **realms(old, new)}
    check(settings + example("checks.md", "[checks.tables.realms]"), files, finds)


def test_aliases_and_names_that_differ():
    settings = (
        '[tables]\nlands = "lands.csv"\nseats = "seats.csv"\n'
        "[checks.tables.lands.columns]\nname = { spelling = true }\n"
        '[checks.tables.seats.columns]\nland = { refers_to = "lands" }\n'
    )
    files = {"lands.csv": "name\nCastile\nVenezia\nVenetia\n", "seats.csv": "land\nSpain\n"}
    check(settings, files, ["two-spellings", "unknown-reference"])
    check(settings + example("checks.md", "aliases ="), files)


@pytest.mark.parametrize(
    ("old", "new", "finds"),
    [
        ("", "", []),
        ("Rome,50", "Rome,51", ["too-few-counters"]),
        ("Hospitallers", "Templars", ["too-few-pieces"]),
    ],
)
def test_setup(old, new, finds):
    settings = TABLES + example("checks.md", "[[setup.pieces]]")
    settings += '[[setup.pieces]]\ntable = "realms"\npiece = "order"\non = "name"\n'
    for name in ("figures", "troops"):
        settings += f'[components.{name}]\nkind = "counters"\ntable = "{name}.csv"\n'
    files = {
        "figures.csv": "name\nPope\nTemplars\nTeutonic Order\nHospitallers\n",
        "troops.csv": "name,side,value,count\nTen,Pope,10,5\nOne,Emperor,1,9\n",
    }
    check(settings, files | realms(old, new), finds)


def test_rules_of_ones_own():
    settings = "[facts]\nemperor_troops = 60\nrounds = 1\nplayers = 2\n"
    settings += f'{TABLES}events = "events.csv"\n' + example("checks.md", "[[checks.rules]]")
    settings += """
        [[checks.rules]]
        table = "events"
        per = ["scenario", "age"]
        holds = "count(group) = rounds × (players + 1)"
        message = "The deck for Age {age} has {count(group)} cards."
    """
    events = "scenario,age\n" + "Baltic,I\n" * 3 + "Baltic,II\n" * 3
    check(settings, {"events.csv": events, **realms()})
    slips = {"events.csv": events + "Baltic,II\n", **realms("Palermo,15", "Palermo,16")}
    printed = check(settings, slips, ["broken-rule"])
    assert "The emperor should start with 60 troops." in printed
    assert "The deck for Age II has 4 cards." in printed


def test_a_variant():
    settings = '[facts]\nplayers = 4\n[tables]\nevents = "events.csv"\nseats = "seats.csv"\n'
    files = {
        "events.csv": "card,age\n101,I\n251B,II\n255B,II\n",
        "seats.csv": "realm,played_by\nFrance,player\nVenice,player\n",
        "page.md": '{% set five = variant("five-players") %}'
        "{{ table(five.events) }}\n\n{{ table(five.seats) }}",
    }
    text = build(settings + example("checks.md", "[variants.") + SHEET, files).text
    assert all(row in text for row in ("101 I", "113-1 I", "154B I", "201-2 II"))
    assert "251B" not in text and "255B" not in text
    assert "France player Venice bot" in text


def test_an_accepted_finding():
    files = realms("Lombardy; Venice; Sicily", "Lombardy; Sicily")
    check(TABLES, files, ["one-way-link"])
    check(TABLES + example("checks.md", "[[accept]]"), files)
    assert "Play the link both ways." in run("pnp check --all").output


def test_highest_against_highest():
    check(example("odds.md", 'kind = "highest"'), {})
    assert odds("--attack 1 --defend 1") == (15 / 36, 21 / 36, 0)
    # A knight has twice a soldier's value, so its die gets +2.
    assert odds('--attack 1 --defend "1 knight"') == (6 / 36, 30 / 36, 0)


def test_hits_and_the_referee_parts_for_a_siege():
    files = {"page.md": example("printed-rules.md", "{% import")}
    text = build(example("odds.md", 'kind = "hits"') + SHEET, files).text
    assert odds("--attack 1 --defend 1 --combat siege") == (1 / 12, 5 / 12, 1 / 2)
    assert "The attacker hits on 1, and the defender hits on 1–3." in text
    # Two steps against one draw if both their dice miss and the other hits: 25/36 × 1/2.
    assert "1 2 2 armies 2 65 / 35 " in text


def test_attrition():
    check(example("odds.md", 'kind = "attrition"'), {})
    # In each roll the knight falls 1 time in 5, and the mercenary 1 in 3.
    assert odds('--attack "1 knight" --defend "1 mercenary"') == (4 / 7, 2 / 7, 1 / 7)


def test_a_single_roll():
    check(example("odds.md", "[rolls."), {})
    rows = [line.split() for line in run("pnp odds --roll game-end").stdout.splitlines()]
    ways = [int(row[2]) for row in rows if row[-2:] == ["of", "36"]]
    assert ways == [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]


def test_rules_of_play_on_the_referee_sheet_and_in_the_judge():
    settings = f'[facts]\nrounds = 8\n{TABLES}rulings = "rulings.csv"\n'
    settings += example("odds.md", 'kind = "highest"') + example("refereeing.md", "[play]")
    settings += """
        [play.cards.Antipope]
        player = "Emperor"
        bans = [{ player = "Pope", spaces = ["Sicily"], lasts = 2 }]
    """
    files = {
        "page.md": example("printed-rules.md", "{% extends"),
        "rulings.csv": example("printed-rules.md", "topic,rule"),
        "log.csv": "Action,From,To,Troops\npass,,,\nAntipope,,,\nattack,Church,Sicily,20\n",
    }
    text = build(settings + SHEET, files | realms(), ["idle-winner"]).text
    assert "Taking Empire (Frankfurt) wins the game at once for" in text
    assert "The game ends after round 8." in text
    assert "Neutrals never retreat. R1" in text
    assert "R1 Retreat. After any roll, either player may give up." in text
    assert "R2 Table talk. Promises are not binding." in text
    run("pnp check --log log.csv", ["idle-winner", "log-banned"])


def test_odds():
    run_transcript(example("odds.md", "$ pnp odds anno"))


def test_a_log_is_judged():
    run_transcript(example("refereeing.md", "--log"))
