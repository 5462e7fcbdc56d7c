"""After several edits at once, a piece names those that it read, and no others."""

import pytest

from tests.changes.harbour import png, told
from tests.support import build_kit, edit, write_kit

FACTS = "[facts]\nlow = 1\nhigh = 9\n"
PORTS = '[tables]\nports = "ports.csv"\n'
DECK = '[components.deck]\nkind = "cards"\ntable = "deck.csv"\n'
OWN = DECK + 'template = "card.svg"\n'
RULES = '[components.rules]\nkind = "sheet"\nfile = "rules.md"\n'
ALL_PORTS = (
    "{% for port in tables.ports %}{{ port.name }} {{ port.ships }} {{ port.toll }} {% endfor %}"
)
BOTH_FACTS = [("kit.toml", "low = 1", "low = 2"), ("kit.toml", "high = 9", "high = 8")]


def card(words, more=""):
    text = f'<text x="8" y="20" font-size="4">{words}</text>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">{more}{text}</svg>'


CASES = {
    "a branch that the row does not take": (
        {
            "kit.toml": FACTS + OWN,
            "card.svg": card("{{ facts.low if name == 'Ant' else facts.high }}"),
        },
        BOTH_FACTS,
        ["Ant: low 1 → 2", "Bee: high 9 → 8"],
    ),
    "a fact whose name is put together": (
        {"kit.toml": FACTS + RULES, "rules.md": "Roll {{ facts['hi' ~ 'gh'] }}."},
        BOTH_FACTS,
        ["Rules: high 9 → 8"],
    ),
    "a word that is also a fact's name": (
        {"kit.toml": FACTS + DECK, "deck.csv": "name,text\nAnt,Fly low for {high} turns.\n"},
        BOTH_FACTS,
        ["Ant: high 9 → 8"],
    ),
    "a fact that two cards print alike": (
        {"kit.toml": FACTS + OWN, "card.svg": card("{high}")},
        BOTH_FACTS,
        ["Ant: high 9 → 8", "Bee: high 9 → 8"],
    ),
    "a fact in an imported template": (
        {
            "kit.toml": FACTS + OWN,
            "card.svg": '{% from "parts.svg" import top %}' + card("{{ name }} {{ top }}"),
            "parts.svg": "{% set top = facts.high + 1 %}",
        },
        BOTH_FACTS,
        ["Ant: high 9 → 8", "Bee: high 9 → 8"],
    ),
    "a fact that only counts the copies": (
        {"kit.toml": FACTS + DECK + 'copies = "low"\n', "deck.csv": "name,text\nAnt,{high}\n"},
        BOTH_FACTS,
        ["Ant: high 9 → 8; 1 → 2 copies"],
    ),
    "a fact that the referee works with": (
        {
            "kit.toml": FACTS + RULES + '[rolls.luck]\nsides = 10\nat_least = "high"\n',
            "rules.md": "{{ referee.roll('luck').chances[0].ways }} ways",
        },
        BOTH_FACTS,
        ["Rules: high 9 → 8"],
    ),
    "a fact that is the length of a track": (
        {
            "kit.toml": FACTS + '[components.map]\nkind = "board"\ntable = "m.csv"\ntrack = "high"',
            "m.csv": "name,neighbours\nAsh,Birch\nBirch,Ash\n",
        },
        BOTH_FACTS,
        ["Map: high 9 → 8"],
    ),
    "one cell of another table": (
        {
            "kit.toml": PORTS + RULES + '[components.all]\nkind = "sheet"\nfile = "all.md"\n',
            "rules.md": "Bay has {{ tables.ports[1].ships }}.",
            "all.md": ALL_PORTS,
        },
        [("ports.csv", "Ask,5", "Ask,6"), ("ports.csv", "Bay,2,7", "Bay,3,8")],
        [
            "Rules: Bay: 2 → 3 (ships)",
            "All: Ask: 5 → 6 (ships); Bay: 2 → 3 (ships); Bay: 7 → 8 (toll)",
        ],
    ),
    "the number of rows": (
        {"kit.toml": PORTS + RULES, "rules.md": "{{ tables.ports|length }} ports"},
        [("ports.csv", "Ask,5,4", "Ask,6,4\nCove,1,1")],
        ["Rules: ports.csv changed"],
    ),
    "a picture that two cards share": (
        {
            "kit.toml": DECK,
            "deck.csv": "name,image\nAnt,a.png\nBee,a.png\nCat,c.png\n",
            **{"a.png": png("red"), "c.png": png("red")},
        },
        {"a.png": png("blue"), "c.png": png("green")},
        ["Ant: a.png changed", "Bee: a.png changed", "Cat: c.png changed"],
    ),
    "an icon of the kit": (
        {
            "kit.toml": '[icons]\nsting = "crown"\nhive = "castle"\n' + DECK,
            "deck.csv": "name,text\nAnt,One {sting}\nBee,One {hive}\nCat,Two {sting}\n",
        },
        [("kit.toml", "crown", "anchor"), ("kit.toml", "castle", "compass")],
        [
            "Ant: icons.sting crown → anchor",
            "Bee: icons.hive castle → compass",
            "Cat: icons.sting crown → anchor",
        ],
    ),
    "the title, which one piece prints": (
        {
            "kit.toml": 'title = "Hive"\n' + OWN + RULES,
            "card.svg": card("{{ name }}"),
            "rules.md": "# {{ kit.title }}",
        },
        [("kit.toml", "Hive", "Nest"), ("deck.csv", "Ant", "Asp")],
        ["Asp: added", "Rules: title Hive → Nest", "Ant: removed"],
    ),
    "a template in place of the bundled one": (
        {"kit.toml": DECK},
        {"cards/front.svg": card("{{ name }}")},
        ["Ant: cards/front.svg added", "Bee: cards/front.svg added"],
    ),
    "the order of the columns": (
        {"kit.toml": DECK, "deck.csv": "name,legs,wings\nAnt,6,0\n"},
        {"deck.csv": "name,wings,legs\nAnt,0,6\n"},
        ["Ant: columns moved"],
    ),
    "another row, which decides what a column is": (
        {"kit.toml": DECK, "deck.csv": "name,back\nAnt,yes\nBee,no\n"},
        {"deck.csv": "name,back\nAnt,yes\nBee,Hive\n"},
        ["Ant: other rows of deck.csv changed", "Bee: back no → Hive"],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_the_reason_for(case, tmp_path):
    files, edits, expected = CASES[case]
    usual = {"deck.csv": "name\nAnt\nBee\n", "ports.csv": "name,ships,toll\nAsk,5,4\nBay,2,7\n"}
    kit = write_kit(tmp_path / "kit", usual | files)
    build_kit(kit, tmp_path / "old")
    if isinstance(edits, dict):
        write_kit(kit, edits)
    else:
        for file, before, after in edits:
            edit(kit / file, before, after)
    assert told(tmp_path / "old", kit) == expected


def test_a_part_of_a_kit_names_no_file_of_the_pieces_left_out(tmp_path):
    """To learn whether a column is in use, they are drawn on trial."""
    traitor = '<image href="traitor.png" width="9" height="9"/>'
    files = {
        "kit.toml": OWN + '[components.roles]\nkind = "cards"\ntable = "deck.csv"\n'
        'template = "role.svg"\n',
        "deck.csv": "name,cuont\nAnt,1\nBee,2\n",
        "card.svg": card("{{ name }}"),
        "role.svg": card("{{ row['cu' ~ 'ont'] }}", traitor),
        "traitor.png": png("red"),
    }
    manifest = build_kit(write_kit(tmp_path / "kit", files), tmp_path / "out", "--only", "deck")
    assert "card.svg" in manifest["sources"]
    assert "traitor.png" not in manifest["sources"]
