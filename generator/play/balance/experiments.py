"""Plays the game again with other bots, without each card, and without its links."""

from dataclasses import replace

from generator.play.balance.results import Border, Experiments, Run, border, trial
from generator.play.balance.runs import Order, Runner
from generator.play.bots import BOT_NAMES
from generator.play.game import Game

# Each is a share of the games of the main run, so that the whole report takes three times as long.
_LADDER = 0.4
_CARDS = 0.5
_FIRST_LINK_TRIALS = 0.5
_LAST_LINK_TRIALS = 0.6
_FEWEST = 30
"""Games in a trial, unless the main run has fewer."""
_FINALISTS = 3


def experiments(run: Run, runner: Runner) -> Experiments:
    game, games = run.game, len(run.played)

    def numbers(share: float, trials: int = 1, after: int = 0) -> range:
        each = max(min(games, _FEWEST), int(games * share / max(1, trials)))
        return range(after + 1, after + each + 1)

    others = [name for name in BOT_NAMES if {name} != set(run.bots.values())]
    ladder = runner.runs(
        "Playing with the other bots",
        [Order(game, dict.fromkeys(game.players, name), numbers(_LADDER)) for name in others],
    )
    by_bot = dict(zip(others, ladder, strict=True))

    names = [card.name for card in game.cards]
    # The more cards, the more time they get, but not in proportion.
    each = numbers(_CARDS * len(names) ** 0.5, len(names))
    without_cards = runner.runs(
        "Playing without each card",
        [Order(_without_card(game, name), run.bots, each) for name in names],
    )

    def without(doing: str, links: list[Border], each: range) -> dict[Border, Run]:
        orders = [Order(_without_link(game, link), run.bots, each) for link in links]
        return dict(zip(links, runner.runs(doing, orders), strict=True))

    used = [link for link, rate in run.crossed.items() if rate.times]
    used.sort(key=lambda link: -run.crossed[link].times)
    del used[max(2 * _FINALISTS, int(games * _FIRST_LINK_TRIALS / _FEWEST)) :]
    finalists = used
    if len(used) > _FINALISTS:
        first = without(
            "Trying the map without each link", used, numbers(_FIRST_LINK_TRIALS, len(used))
        )
        finalists = sorted(used, key=lambda link: -_shift(run, first[link]))[:_FINALISTS]
    # On fresh dice, or the luck that chose a link would also seem to prove it.
    fresh = numbers(_LAST_LINK_TRIALS, _FINALISTS, after=games)
    last = without("Measuring the links that matter most", finalists, fresh)
    return Experiments(
        {name: by_bot.get(name, run) for name in BOT_NAMES},
        {name: trial(run, other) for name, other in zip(names, without_cards, strict=True)},
        {link: trial(run, other) for link, other in last.items()},
        len(used),
    )


def _shift(run: Run, other: Run) -> float:
    """Against the very games that had the same dice, which leaves less to luck."""
    alike = replace(run, played=run.played[: len(other.played)])
    return max(abs(change.difference) for change in trial(alike, other).wins.values())


def _without_card(game: Game, name: str) -> Game:
    return replace(game, cards=tuple(card for card in game.cards if card.name != name))


def _without_link(game: Game, link: Border) -> Game:
    exits = {a: tuple(b for b in ends if border(a, b) != link) for a, ends in game.exits.items()}
    return replace(game, exits=exits)
