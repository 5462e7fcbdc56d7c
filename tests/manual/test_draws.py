"""The examples of drawing cards, and of charts."""

from tests.manual.examples import SHEET, build, example, run_transcript, save
from tests.support import REPOSITORY

SPELLS = {"spells.csv": (REPOSITORY / "docs/pictures/kits/charts/spells.csv").read_text("utf-8")}


def test_drawing_cards():
    save(SPELLS)
    run_transcript(example("odds.md", "--draw 4"))


def test_charts():
    deck = '[components.spells]\nkind = "cards"\ntable = "spells.csv"\n'
    text = build(SHEET + deck, {"page.md": example("odds.md", "count_chart("), **SPELLS}).text
    assert "30 cards by cost" in text and "Cheap cards in a hand of four" in text
    assert "The chance of at least one is 98.8%." in text  # 1 - (11·10·9·8) / (30·29·28·27)
