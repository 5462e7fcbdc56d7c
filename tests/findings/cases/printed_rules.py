"""Rules and rows that a page asks for, and players without pieces."""

from tests.findings.case import error
from tests.findings.cases.play import COMBAT, game
from tests.findings.inputs import OWL, deck, sheet

BIRDS = '[tables]\nbirds = "birds.csv"\n'
ARMIES = '[components.armies]\nkind = "counters"\ntable = "armies.csv"\n'

CASES = [
    error("unknown-rule", "cards.csv:2 (text)", deck("name,text\nOwl,{rule.tyes}\n", COMBAT)),
    error("bad-example", "rules.md:1", sheet('{{ referee.example(3, 2, dice="6 v 1") }}', COMBAT)),
    error(
        "unknown-row",
        "rules.md:1",
        sheet('{{ tables.birds["Owls"].cost }}', BIRDS) | {"birds.csv": OWL},
    ),
    error("no-pieces", "kit.toml:6", game(ARMIES) | {"armies.csv": "name\nRed army\n"}),
]
