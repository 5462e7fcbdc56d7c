"""`balance.pdf`, from made-up results."""

import io
import math
import re
from dataclasses import replace
from itertools import combinations, takewhile

import pdfplumber
import pytest

from generator.geometry import Box
from generator.impose.pages import sheet_area
from generator.kinds.balance.geometry import board_geometry
from generator.kinds.kind import Job
from generator.pipeline import load_kit
from generator.pipeline.balance_report import balance_pdf
from generator.pipeline.unplayed import unplayed_parts
from generator.play.balance.results import Balance, Event, Sweep
from generator.play.declared import declared_game
from generator.typeset.fonts import FontBook
from generator.words import Catalogue, bundled_catalogue
from tests.kinds.balance.made_up import balance_of, grid_kit, run_with
from tests.support import build_kit, edit, page_pixels, page_texts, run_pnp, write_kit
from tests.words.test_no_english_is_left import mocked

EIGHTEEN = [f"Zzside{n}" for n in range(18)]
TWENTY = [f"Zzcard{n}" for n in range(20)]


def with_everything(kit, games):
    balance = balance_of(kit, games)
    runs = list(balance.experiments.ladder.values())
    return balance._replace(before=runs[0], sweep=Sweep("zzfact", dict(enumerate(runs))))


def assert_is_tidy(pdf):
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        assert len(document.pages) <= 7
        for page in document.pages:
            assert not page.images
            assert all(
                c["size"] >= 6 and 20 < c["x0"] <= c["x1"] < page.width - 20 for c in page.chars
            )
            words = page.extract_words(use_text_flow=True)
            boxes = [Box(w["x0"], w["top"], w["width"], w["height"]).grown(-1) for w in words]
            boxes.sort(key=lambda box: box.y)
            for index, box in enumerate(boxes):
                level = takewhile(lambda other, box=box: other.y < box.bottom, boxes[index + 1 :])
                assert not any(map(box.overlaps, level))


def test_the_answers_come_first_and_then_every_chart(tmp_path):
    kit = grid_kit(tmp_path, cards=["Axe"])
    balance = with_everything(kit, 100)
    pdf = balance_pdf(kit, balance)
    parts = [
        *("Is it fair? No: the game favours Red.", "What did the edits do?", "is nearest to even"),
        *(
            "“Axe” matter? Yes.",
            "Which border decides it?",
            "How long is it?",
            "Bots are not people",
        ),
        *(
            "Random bots",
            "Greedy bots",
            "Search bots",
            "Wins before",
            "Wins after",
            "nearest to even",
        ),
        *("How games end", "When games end", "lead changes", "Dice rolls", "Fighting", "Ownership"),
        *("Games in which it is played", "Wins without it", "Games in which it is used"),
        *("The usual openings", "One typical game"),
    ]
    assert re.search(".*".join(map(re.escape, parts)), " ".join(page_texts(pdf)))
    assert pdf == balance_pdf(kit, balance)
    assert_is_tidy(pdf)


def test_a_large_game_in_another_language(tmp_path):
    kit = grid_kit(tmp_path, 10, 7, EIGHTEEN, TWENTY)
    entries = {key: mocked(entry) for key, entry in bundled_catalogue().entries.items()}
    pdf = balance_pdf(replace(kit, catalogue=Catalogue("ru", entries)), with_everything(kit, 10))
    words = set(re.findall(r"[A-Za-z]\w*", " ".join(page_texts(pdf))))
    assert words >= {*EIGHTEEN, *TWENTY} and all(word.lower().startswith("zz") for word in words)
    assert_is_tidy(pdf)


def test_one_game_in_which_nothing_happens(tmp_path):
    kit = grid_kit(tmp_path, players=["*Red", "{Blue}*"], more='[print]\npaper = "148x210"')
    run = run_with(declared_game(kit), (0, 0, 1))
    run = replace(run, played=(run.played[0]._replace(events=()),))
    pdf = balance_pdf(kit, Balance(run, 1))
    text = " ".join(page_texts(pdf))
    assert "for *Red and 0% (0–79) for {Blue}*." in text and "Never used: Zz0x0" in text
    assert_is_tidy(pdf)


def test_the_space_that_is_attacked_most_is_the_darkest(tmp_path):
    kit = grid_kit(tmp_path, board='style = "regions"')
    run = run_with(declared_game(kit), (1,))
    attacks = [Event(1, "Red", "attack", "Zz0x0", s) for s in ["Zz1x0"] * 5 + ["Zz0x1"] * 2]
    run = replace(run, played=(run.played[0]._replace(events=tuple(attacks)),))
    pdf = balance_pdf(kit, Balance(run, 1))
    number = next(n for n, text in enumerate(page_texts(pdf)) if "Fighting" in text)
    with pdfplumber.open(io.BytesIO(pdf)) as document:
        words = document.pages[number].extract_words(use_text_flow=True)
    words = words[[word["text"] for word in words].index("Fighting:") :]
    grey = page_pixels(pdf, number + 1, dpi=72).mean(axis=2)
    names = [next(w for w in words if w["text"] == name) for name in ("Zz1x0", "Zz0x1", "Zz1x1")]
    hot, warm, never = (grey[int(w["top"]) - 4, int(w["x0"]) + 8] for w in names)
    assert hot + 40 < warm < never - 40 and never == 255


def geometry_of(kit):
    job = Job(kit, FontBook(kit, []), sheet_area(kit.settings.print), [])
    return board_geometry(declared_game(kit), job)


@pytest.mark.parametrize("style", ["regions", "points"])
def test_the_map_is_the_printed_board(tmp_path, style):
    kit = grid_kit(tmp_path / "kit", board=f'style = "{style}"')
    (board,) = build_kit(kit.root, tmp_path / "out")["boards"]
    geometry = geometry_of(kit)
    assert geometry.is_printed
    assert geometry.centres == {
        space["name"]: tuple(space["stand"][:2]) for space in board["spaces"]
    }


def test_the_map_of_hexes(tmp_path):
    kit = grid_kit(tmp_path, board="")
    write_kit(tmp_path, {"map.csv": "hex,owner,troops\n0101,Red,3\n0102,,1\n0201,Blue,3\n"})
    geometry = geometry_of(load_kit(kit.root))
    assert geometry.is_printed and [len({*ring}) for (ring,) in geometry.rings.values()] == [6] * 3
    sides = [math.dist(*pair) for pair in combinations(geometry.centres.values(), 2)]
    assert sides == pytest.approx([sides[0]] * 3, abs=0.05)


def test_a_map_too_large_for_a_board_is_still_shown(tmp_path):
    geometry = geometry_of(grid_kit(tmp_path, 21, 20))
    assert not geometry.is_printed and len(set(geometry.centres.values())) == 420


def test_what_the_bots_did_not_play(tmp_path):
    decks = "".join(
        f'[components.{d}]\nkind = "cards"\ntable = "{d}.csv"\n' for d in ("arms", "fate")
    )
    write_kit(tmp_path, {"arms.csv": "name\nAxe\nBow\n", "fate.csv": "name\nRain\nSnow\n"})
    grid_kit(tmp_path, cards=["axe"], more=f"{decks}[rolls.weather]\ndice = 2")
    kit = load_kit(tmp_path)
    parts = ["the card “Bow”", "the deck “Fate”", "the roll “Weather”"]
    assert unplayed_parts(kit, declared_game(kit)) == parts


def test_from_games_that_were_played(tmp_path):
    kit = grid_kit(tmp_path / "kit", 3, 1, more="[facts]\nlength = 6")
    edit(kit.root / "kit.toml", "rounds = 6", 'rounds = "length"')
    options = [
        "--games",
        "10",
        "--cores",
        "1",
        "--set",
        "length=2",
        "--sweep",
        "Zz1x0=1..2",
        "--report",
    ]
    result = run_pnp("simulate", kit.root, *options, "-o", tmp_path / "out")
    assert result.exit_code == 0, result.output
    first = page_texts(tmp_path / "out" / "balance.pdf")[0]
    assert "with length = 2" in first and "How many troops should start in Zz1x0?" in first
    assert re.search(r"Is it fair\? .*?\.", result.stdout)[0] in first
