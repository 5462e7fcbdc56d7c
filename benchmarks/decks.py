"""Seeded tables of cards: python -m benchmarks.decks COUNT > deck.csv"""

import csv
import random
import sys
from itertools import cycle
from typing import TextIO

from generator.drawing.icons import common_icons

VERBS = ["march", "besiege", "guard", "levy", "ambush", "ransom", "tithe", "envoy"]
TYPES = ["Event", "Unit", "Decree", "Relic"]
WORDS = """
    shire guard archer bishop harbour gold reveal return token adjacent river turn
    take pay unless every rival can cannot the a an to onto with their any two four coins hostile
    supply victory roll withdraw ford hold
    """.split()  # noqa: SIM905
SENTENCE_WORDS = 10


def rules_text(chance: random.Random) -> str:
    words = chance.choices(VERBS + WORDS, k=chance.randint(30, 60))
    starts = range(0, len(words), SENTENCE_WORDS)
    return " ".join(f"{' '.join(words[at : at + SENTENCE_WORDS]).capitalize()}." for at in starts)


def write_deck(file: TextIO, count: int, own_looks: bool = False) -> None:
    """With `own_looks`, no two cards share a colour, and the common icons take their turn."""
    chance = random.Random(9)
    colours = random.Random(10).sample(range(0x1000000), count)
    icons = cycle(sorted(common_icons()))
    table = csv.writer(file, lineterminator="\n")
    table.writerow(["name", "cost", "type", "text", *["colour", "icon"] * own_looks])
    for number, colour in enumerate(colours, start=1):
        name = f"{chance.choice(VERBS).title()} {number:04}"
        row = [name, chance.randrange(10), chance.choice(TYPES), rules_text(chance)]
        table.writerow(row + [f"#{colour:06x}", next(icons)] * own_looks)


if __name__ == "__main__":
    write_deck(sys.stdout, int(sys.argv[1]))
