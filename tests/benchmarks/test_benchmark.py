"""The benchmark does the work that it claims, and a deck loads nothing that it has no use for."""

import csv
import io
import subprocess
import sys

import pytest

from benchmarks import speed
from benchmarks.decks import write_deck
from benchmarks.speed import Cost
from tests.support import REPOSITORY, check_json, page_texts


def deck(folder, count, own_looks=False):
    text = io.StringIO()
    write_deck(text, count, own_looks)
    (folder / "deck.csv").write_text(text.getvalue(), encoding="utf-8")
    return list(csv.DictReader(io.StringIO(text.getvalue())))


def test_no_two_cards_of_the_coloured_deck_look_alike(tmp_path):
    cards = deck(tmp_path, 40, own_looks=True)
    for column in ("name", "text", "colour", "icon"):
        assert len({card[column] for card in cards}) == 40
    assert all(30 <= len(card["text"].split()) <= 60 for card in cards)
    assert [finding["code"] for finding in check_json(tmp_path / "deck.csv")] == ["columns-taken"]


def test_the_baseline_prints_every_word(tmp_path):
    cards = deck(tmp_path, 10)
    script = REPOSITORY / "benchmarks" / "reportlab_deck.py"
    subprocess.run(
        [sys.executable, script, "deck.csv", speed.FONT, "a.pdf"], cwd=tmp_path, check=True
    )
    pages = page_texts(tmp_path / "a.pdf")
    assert len(pages) == 2
    typed = " ".join(cell for card in cards for cell in card.values())
    assert sorted(" ".join(pages).split()) == sorted(typed.split())


def test_a_slow_round_does_not_tilt_the_ratios():
    seconds = {speed.BASELINE: 1, speed.DECK: 2, speed.PROTOGRAF: 18, speed.LARGE: 20}
    seconds |= {speed.COLOURED: 3, speed.KIT: 6, speed.HELP: 0.2}
    runs = {
        name: [Cost(s, s, 50), Cost(s, s, 50), Cost(99, 99, 999)] for name, s in seconds.items()
    }
    lines = [" ".join(line.split()) for line in speed.report(runs, 300_000)]
    assert "protograf / 500 cards 9.00 9.00" in lines
    assert "Anno Domini 1227 / baseline 6.00 6.00" in lines


def test_typst_is_compared_on_both_decks_in_each_measure():
    others = (speed.BASELINE, speed.COLOURED, speed.KIT, speed.HELP)
    runs = {name: [Cost(1, 1, 1)] for name in others}
    runs |= {speed.DECK: [Cost(2, 3, 100)], speed.TYPST: [Cost(4, 2, 400)]}
    runs |= {speed.LARGE: [Cost(12, 14, 200)], speed.TYPST_LARGE: [Cost(10, 7, 2000)]}
    lines = [" ".join(line.split()) for line in speed.report(runs, 300_000)]
    assert [line for line in lines if "/ Typst" in line] == [
        "500 cards / Typst, CPU 0.50 0.50",
        "500 cards / Typst, wall 1.50 1.50",
        "500 cards / Typst, MiB 0.25 0.25",
        "5,000 cards / Typst, CPU 1.20 1.20",
        "5,000 cards / Typst, wall 2.00 2.00",
        "5,000 cards / Typst, MiB 0.10 0.10",
    ]


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        (["--help"], {"jinja2", "reportlab", "generator.model", "generator.pipeline"}),
        (["build"], {"markdown_it", "rich"}),
    ],
)
def test_slow_libraries_stay_unloaded(tmp_path, arguments, unwanted):
    deck(tmp_path, 3)
    paths = [tmp_path / "deck.csv", "-o", tmp_path / "out"] if arguments == ["build"] else []
    command = [sys.executable, "-X", "importtime", "-m", "generator", *arguments, *paths]
    said = subprocess.run(command, cwd=REPOSITORY, capture_output=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in said.decode().splitlines()}
    assert "typer" in loaded
    assert not loaded & {"numpy", "shapely", *unwanted}
