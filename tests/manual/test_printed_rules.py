"""The examples of docs/printed-rules.md, and of looking up a row."""

import re

from tests.manual.examples import PAGES, REALMS, SHEET, build, example

REALMS_TABLE = '[tables]\nrealms = "realms.csv"\n'
COMBAT = '[combat.battle]\nkind = "highest"\n'


def test_the_sheet_prints_what_the_manual_quotes():
    text = build(COMBAT + SHEET, {"page.md": example("printed-rules.md", "dice_limits")}).text
    quoted = re.findall(r"^>(.*)", PAGES["printed-rules.md"].read_text("utf-8"), re.MULTILINE)
    assert quoted and all(line.strip(" …") in text for line in quoted)
    assert "The tie at 3 goes to the defender." in text


def test_a_card_prints_its_effect():
    settings = f"""{REALMS_TABLE}{COMBAT}units = {{ soldier = 1, knight = 2 }}
        [components.cards]
        kind = "cards"
        table = "cards.csv"
        [play]
        map = "realms"
        players = ["Pope", "Emperor"]
        article = "the"
        rounds = 8
        cards.Antipope = {{ player = "Emperor", bans = [{{ player = "Pope", spaces = "Sicily" }}] }}
    """
    files = {"realms.csv": REALMS, "cards.csv": "name,text\nAntipope,{rule.cards.Antipope}\n"}
    assert (
        "The Emperor may play Antipope once in a game. "
        "The Pope may not attack Sicily until their next turn is over."
    ) in build(settings, files, ["idle-winner"]).text


def test_a_row_by_its_name():
    files = {"realms.csv": REALMS, "page.md": example("templates.md", 'tables.realms["Church"]')}
    assert "The Pope starts in Rome." in build(REALMS_TABLE + SHEET, files).text
