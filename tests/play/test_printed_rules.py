"""Declared rules as sentences and worked examples, wherever a kit asks for them."""

import pytest

from generator.kinds.sheet.referee.view import Referee
from generator.pipeline import load_kit
from tests.findings.inputs import deck, drawn, sheet
from tests.support import build_kit, check_json, page_texts, write_kit

MAP = """\
name,group,owner,troops,neighbours
Ash,North,Vikings,6,Birch; Elm
Birch,North,,2,Ash; Cedar
Cedar,South,Louis,5,Birch; Elm
Elm,South,Pope,4,Cedar; Ash
"""
HIGHEST = '[combat.battle]\nkind = "highest"\nunits = { army = 1 }\n'
PLAY = f"""{HIGHEST}
[tables]
map = "map.csv"
[play]
map = "map"
players = ["Vikings", "Louis", "Pope"]
article = {{ Vikings = "the", Pope = "the" }}
space_word = "area"
rounds = 4
"""


def referee(tmp_path, toml):
    return Referee(load_kit(write_kit(tmp_path, {"kit.toml": toml, "map.csv": MAP})))


@pytest.mark.parametrize(
    ("toml", "name", "sentence"),
    [
        (
            "",
            "first_turn",
            "Every round starts with the Vikings, followed by Louis and the Pope.",
        ),
        (
            'victory.full_tie = "Louis"',
            "full_tie",
            "With equal areas, the win goes to Louis if among the tied; "
            "otherwise the game is a draw.",
        ),
        (
            "reinforcements = { spaces_per_troop = 3, at_least = 3, bonus = { North = 2 } }",
            "reinforcements",
            "Reinforce: take 1 army for every 3 areas that you hold, rounded down. Take at least "
            "3 armies. On top of that, take 2 armies if you hold all of North. Place them all in "
            "your own areas, divided as you like.",
        ),
        ("reinforcements.bonus.North = 2", "groups", "The areas of North are Ash and Birch."),
        (
            'cards.Truce = { player = "any", target = "player", '
            'bans = [{ player = "target", spaces = "self" }] }',
            "cards.truce",
            "Each player may play Truce once in a game. Choose another player. "
            "That player may not attack any area of yours until their next turn is over.",
        ),
        (
            'cards.Plague = { player = ["Louis", "Pope"], '
            'removes = [{ troops = 2, spaces = ["Ash", "South"] }] }',
            "cards.Plague",
            "Louis and the Pope may each play Plague once in a game. "
            "Remove 2 troops from Ash and 2 troops from each area of South. "
            "At least 1 always stays.",
        ),
        (
            'cards.Levy = { player = "Pope", '
            'adds = [{ troops = 1, spaces = ["self", "Ash", "Birch"] }] }',
            "cards.Levy.effect",
            "Add 1 army each to Ash and Birch and 1 army to each area of yours. No area counts "
            "twice. New troops join whoever is there; if nobody is, the area becomes yours.",
        ),
        (
            'cards.Pact = { player = "Pope", allies = [{ spaces = "North" }], '
            'bans = [{ player = "Louis", spaces = ["South", "Ash"], lasts = "game" }] }',
            "cards.Pact.effect",
            "Of the areas of North, each that is still neutral becomes your ally for the rest of "
            "the game: you hold it, and its troops are yours. "
            "Louis may not attack Ash or any area of South for the rest of the game.",
        ),
        (
            'victory.capture.Pope = ["North"]',
            "capture",
            "Holding Ash and Birch at the same time wins the game at once for the Pope.",
        ),
        (
            'cards.Fog = { player = "Pope", target = "rival space", '
            'dice = [{ player = "target", extra = -1, spaces = "target" }] }',
            "cards.Fog.effect",
            "Choose one area of another player. The owner of that area will roll 1 die fewer "
            "(but at least one) in their next battle for that area.",
        ),
        (
            "[rolls.storm]\ndice = 2\nadd = -1\nat_least = 7\n"
            'modifier = { name = "Month", to = 3 }',
            "rolls.storm",
            "Roll 2 dice with 6 sides, and add them up. Subtract 1. Add this number: Month. "
            "The roll succeeds on 7 or more.",
        ),
    ],
)
def test_a_sentence(tmp_path, toml, name, sentence):
    assert referee(tmp_path, PLAY + toml).rule(name) == sentence


@pytest.mark.parametrize(
    ("toml", "forces", "dice", "ending"),
    [
        (
            HIGHEST,
            (3, 2),
            "641 v 55",
            "1 army and the defender 1 army. That leaves 2 armies against 1 army.",
        ),
        (
            HIGHEST,
            (1, 1),
            "4 v 4",
            "1 army and the defender nothing. That leaves no troops against 1 army.",
        ),
        (HIGHEST + 'ties = "neither"', (1, 1), "4 v 4", "That leaves 1 army against 1 army."),
        (
            HIGHEST + 'dice = "always"',
            (1, 5),
            "111 v 66",
            "That leaves no troops against 5 armies.",
        ),
        (
            HIGHEST + "bonus = [{ add = 2 }]",
            (2, 1),
            "5 1 v 4",
            "That leaves 1 army against 1 army.",
        ),
        (
            '[combat.field]\nkind = "hits"\nhits_on = 5\naim = "high"\nunits = { legion = 2 }',
            (2, 1),
            "6 5 5 1 v 5 4",
            "That makes 3 hits for the attacker and 1 hit for the defender. So the attacker loses "
            "1 step and the defender 1 legion. That leaves 3 steps against no troops.",
        ),
        (
            '[combat.melee]\nkind = "attrition"\ncasualty_on = 2\nlosses_capped = true\n'
            "units = { knight = 10, archer = 6 }",
            ("1 knight, 2 archers", "1 archer"),
            "1 2 6 v 3",
            "loses 1 archer and the defender nothing. "
            "That leaves 1 knight, 1 archer against 1 archer.",
        ),
    ],
)
def test_a_worked_example(tmp_path, toml, forces, dice, ending):
    assert referee(tmp_path, toml).example(*forces, dice=dice).endswith(ending)


TIES = "The defender wins a tie."
TEXT = '<text data-box="5 5 53 70" font-size="4">%s</text>'


@pytest.mark.parametrize(
    "files",
    [
        sheet("{rule.compare}", HIGHEST),
        sheet('{{ rule("bonus", "combat.battle.compare") }}{{ "x" if rule("bonus") }}', HIGHEST),
        deck("name,text\nOwl,*{rule.compare}*", HIGHEST),
        drawn(TEXT % "{rule.compare}", toml=HIGHEST),
        drawn(TEXT % '{{ rule }} {{ rule("compare") }}', "name,rule\nOwl,Hoot", HIGHEST),
    ],
)
def test_where_a_rule_can_stand(tmp_path, files):
    build_kit(write_kit(tmp_path / "kit", files), tmp_path / "out", "--strict")
    assert TIES in " ".join(page_texts(tmp_path / "out/kit.pdf"))


@pytest.mark.parametrize(
    ("files", "place", "hint"),
    [
        (sheet('Hi\n{{ rule("compair") }}', HIGHEST), ("rules.md", 2), 'Did you mean "compare"?'),
        (sheet('Hi\n{{ rule("bonus") }}', HIGHEST), ("rules.md", 2), "Remove it here"),
        (sheet("Hi\n\n{rule.bonus}", HIGHEST), ("rules.md", 3), "Remove it here"),
        (deck("name,text\nOwl,{rule.retreat}"), ("cards.csv", 2), "Declare the rules"),
        (drawn(TEXT % "{rule.cards.Owl}", toml=HIGHEST), ("card.svg", 2), "Add [play.cards.Owl]"),
    ],
)
def test_a_rule_that_is_not_there(tmp_path, files, place, hint):
    [found] = [f for f in check_json(write_kit(tmp_path, files)) if f["severity"] != "note"]
    assert (found["code"], found["file"], found["line"]) == ("unknown-rule", *place)
    assert found["hint"].startswith(hint)


def test_a_card_makes_room_for_its_rule_and_follows_it(tmp_path):
    def built(name, text, toml=HIGHEST):
        kit = write_kit(tmp_path / name, deck(f'name,text\nOwl,"{text}"', toml))
        [card] = [p for p in build_kit(kit, kit / "out")["pieces"] if p["kind"] == "card"]
        return card["digest"]

    typed = referee(tmp_path, HIGHEST).rule("combat.battle")
    named = built("named", "{rule.combat.battle}")
    assert named == built("typed", typed)
    assert named != built("changed", "{rule.combat.battle}", HIGHEST + 'ties = "both"')


def test_the_referee_sheet_of_a_long_game_for_many(tmp_path):
    players = [f"House {letter}" for letter in "ABCDEFGHIJKLMNOPQR"]
    rows = (
        f"S{n},{players[n % 18]},3,{'; '.join(f'S{(n + step) % 36}' for step in (-1, 1))}"
        for n in range(36)
    )
    toml = f"""{HIGHEST}
        [tables]
        map = "map.csv"
        [play]
        map = "map"
        players = {players}
        rounds = 50
        turn = ["reinforce", {{ action = "attack", times = "any" }}, "move"]
        reinforcements.at_least = 3
        elimination = true
    """
    files = sheet('{% extends "sheets/referee.md" %}', toml)
    kit = write_kit(
        tmp_path / "kit", files | {"map.csv": "name,owner,troops,neighbours\n" + "\n".join(rows)}
    )
    build_kit(kit, tmp_path / "out", "--strict")
    *pages, log = page_texts(tmp_path / "out/sheet.pdf")
    assert "reinforce; then attack as often as you like; then make one move." in " ".join(pages)
    assert "Of 72 openings" in " ".join(pages)
    assert " 9 10 11 12 " in " ".join(pages)
    assert len(pages) <= 3
    assert log.startswith("Turn log") and "House R" in log
    assert "Reinforcing takes a row for each space" in log and "Print this page again" in log
