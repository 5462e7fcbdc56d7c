"""The answers in words, from results whose meaning is known."""

import re
from random import Random

import pytest

from generator.play.balance.answers import answers, fairness, questions
from generator.play.balance.noise import certainty, uneven_players
from generator.play.balance.rates import Change, Rate
from generator.play.balance.results import Balance, Experiments, PlayedGame, Run, Sweep, trial
from generator.play.declared import declared_game
from tests.kinds.balance.made_up import grid_kit

EIGHTEEN = [f"P{n}" for n in range(18)]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    return declared_game(grid_kit(tmp_path_factory.mktemp("kit"), cards=["Axe", "Bow", "Cat"]))


def run(game, *wins, bots=("search",) * 18):
    winners = [w for w, n in zip((*game.players, ""), wins, strict=False) for _ in range(n)]
    played = (PlayedGame(1, w, "count", (), ("",) * 7, (), ()) for w in winners)
    return Run(game, dict(zip(game.players, bots, strict=False)), tuple(played))


def answer(balance, question):
    (found,) = (each for each in questions(balance) if question in each.question)
    return f"{found.verdict} {found.details}"


@pytest.mark.parametrize(
    ("wins", "verdict"),
    [
        ((510, 490), "Yes"),
        ((540, 460), "Nearly: the game favours Red"),
        ((300, 700), "No: the game favours Blue"),
        ((7, 3), "It may be, but these games are too few"),
        ((0, 0, 9), "Nobody wins"),
        ((300, 290, 410), "Yes"),
    ],
)
def test_is_it_fair(game, wins, verdict):
    words = answer(Balance(run(game, *wins), 1), "fair")
    assert words.startswith(verdict)
    assert ("within noise" in words) == verdict.startswith(("Yes", "It may"))


def test_the_sign_test(game):
    """In tables of it, 61 of 100 is the least that is significant at 5%."""
    assert uneven_players(run(game, 61, 39)) == (["Red"], ["Blue"])
    assert uneven_players(run(game, 60, 40)) == ([], [])


def test_unlike_bots_say_nothing_of_the_sides(game):
    assert fairness(run(game, 90, 10, bots=("search", "random"))) == "unlike_bots"


def test_a_fair_game_of_eighteen_is_seldom_called_unfair(tmp_path):
    game, random = declared_game(grid_kit(tmp_path, 6, 3, EIGHTEEN)), Random(1)
    deals = (random.choices(range(18), k=180) for _ in range(60))
    assert sum(fairness(run(game, *map(d.count, range(18)))) == "unfair" for d in deals) <= 5


def test_the_luckiest_of_many_changes_is_in_doubt():
    change = Change(Rate(500, 1000), Rate(555, 1000))  # About 2.5 standard errors
    assert [certainty(change, among) for among in (1, 20)] == ["clear", "doubtful"]
    assert certainty(Change(Rate(500, 1000), Rate(520, 1000))) == "noise"


def test_cards_and_borders(game):
    usual = run(game, 600, 400)
    large, small, none = (trial(usual, run(game, red, 1000 - red)) for red in (800, 646, 605))
    links = {("Zz0x0", "Zz0x1"): none, ("Zz0x0", "Zz1x0"): large}
    balance = Balance(
        usual, 1, Experiments({}, {"Axe": none, "Bow": large, "Cat": small}, links, 4)
    )
    cards = answer(balance, "card")
    assert "sure for 1 of the 3" in cards and "Within noise: Axe." in cards
    assert "wins for Blue go from 40% (37–43) to 20% (18–23)" in cards and "Cat may matter" in cards
    assert answer(balance, "border").startswith("The one between Zz0x0 and Zz1x0")


@pytest.mark.parametrize(
    ("before", "words"),
    [(520, "within noise"), (800, "They help Blue.*more even"), (200, "They help Red.*more even")],
)
def test_before_and_after(game, before, words):
    balance = Balance(run(game, 500, 500), 1, before=run(game, before, 1000 - before))
    assert re.search(words, answer(balance, "edits"))


def test_the_value_nearest_to_even(game):
    def swept(*reds):
        runs = {value: run(game, red, 400 - red) for value, red in enumerate(reds, 4)}
        return answer(Balance(runs[4], 1, sweep=Sweep("troops", runs)), "troops")

    assert re.search("5 is nearest to even.*Within noise, 6 would do", swept(100, 198, 210, 300))
    assert swept(390, 350, 300).endswith("the game favours Red. Try values beyond it.")


def test_every_share_has_its_interval_and_the_caveat_comes_last(game):
    *found, last = answers(Balance(run(game, 30, 15, 5), 1), ["the deck “Events”"])
    assert "60% (46–72)" in found[0] and not re.search(r"%(?! \(\d+–\d+\))", " ".join(found))
    assert last.startswith("Bots are not people.") and "not play the deck “Events”." in last
