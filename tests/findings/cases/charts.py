"""Drawing cards, and charts."""

from tests.findings.case import error
from tests.findings.inputs import sheet

DECK = '[components.deck]\nkind = "cards"\ntable = "cards.csv"\n'


def with_a_deck(markdown):
    files = sheet(markdown)
    return files | {"kit.toml": files["kit.toml"] + "\n" + DECK, "cards.csv": "name\nAsp\nBat\n"}


CASES = [
    error("unknown-deck", "rules.md:1", with_a_deck('{{ count_chart("dek", "name") }}')),
    error("bad-draw", "rules.md:1", with_a_deck('{{ draw_chart("deck", 3, "true") }}')),
    error("bad-chart", "rules.md:1", sheet('{{ chart({"Asp": "many"}) }}')),
]
