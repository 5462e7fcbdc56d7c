"""What may be luck. Among twenty figures, one is expected to miss its 95% interval."""

from math import exp, lgamma, log
from statistics import NormalDist
from typing import Literal

from generator.play.balance.rates import Change
from generator.play.balance.results import Run

Certainty = Literal["clear", "doubtful", "noise"]
_RISK = 0.05


def questions_about(players: int) -> int:
    """How many figures there are to be lucky in: of two sides, one's gain is the other's loss."""
    return players if players > 2 else 1


def certainty(change: Change, among: int = 1) -> Certainty:
    """It is doubtful if it would stand alone, but not as the luckiest of so many."""
    if change.is_noise:
        return "noise"
    margin = abs(change.difference - (change.low if change.difference > 0 else change.high))
    return "clear" if abs(change.difference) > margin * _z(among) / _z(1) else "doubtful"


def uneven_players(run: Run) -> tuple[list[str], list[str]]:
    """Those who surely win more than an even share of the decided games, and those with less."""
    decided, even = len(run.played) - run.draws.times, 1 / len(run.wins)
    risk = _RISK / 2 / questions_about(len(run.wins))
    ranked = sorted(run.wins, key=lambda player: -run.wins[player].times)
    wins = {player: run.wins[player].times for player in ranked}
    return (
        [p for p in ranked if _chance(range(wins[p], decided + 1), decided, even) < risk],
        [p for p in ranked if _chance(range(wins[p] + 1), decided, even) < risk],
    )


def _z(among: int) -> float:
    return NormalDist().inv_cdf(1 - _RISK / 2 / among)


def _chance(successes: range, tries: int, share: float) -> float:
    """By the binomial distribution."""
    if share == 1:
        return 1
    ways = ((k, lgamma(tries + 1) - lgamma(k + 1) - lgamma(tries - k + 1)) for k in successes)
    return sum(exp(n + k * log(share) + (tries - k) * log(1 - share)) for k, n in ways)
