"""What simulated games leave behind. Players, spaces and cards go by their names."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from generator.model.play import Deed
from generator.play.balance.rates import Change, Rate
from generator.play.bots import BotName
from generator.play.game import NOBODY, Game

Ending = Literal["capture", "elimination", "count", "full_tie"]
Border = tuple[str, str]
"""Two linked spaces, sorted."""


class Event(NamedTuple):
    """One action of a game."""

    round: int
    player: str
    deed: Deed | Literal["pass"]
    origin: str = ""
    target: str = ""
    """A space; for a card, also a player or nothing."""
    card: str = ""
    troops: int = 0
    defenders: int = 0
    attacker_lost: int = 0
    defender_lost: int = 0
    taken: bool = False
    rolls: int = 0


class PlayedGame(NamedTuple):
    number: int
    """From 1, as in the name of its log."""
    winner: str
    """`NOBODY` in a draw."""
    ending: Ending
    events: tuple[Event, ...]
    leaders: tuple[str, ...]
    """Who would win a count at the start and after each round, or `NOBODY`."""
    scores: tuple[tuple[int, ...], ...]
    """At the same moments, each player's score in the first measure that is counted."""
    owners: tuple[str, ...]
    """Of each space at the end."""

    @property
    def rounds(self) -> int:
        return len(self.leaders) - 1

    @property
    def rolls(self) -> int:
        """One roll is the dice of both sides."""
        return sum(event.rolls for event in self.events)

    @property
    def lead_changes(self) -> int:
        """A tie in between is no change."""
        return sum(a != b for a, b in pairwise(filter(None, self.leaders)))


class Opening(NamedTuple):
    """A player's first action, whatever its number of troops."""

    event: Event
    chosen: Rate
    wins: Rate
    """Of the games that began so."""


@dataclass(frozen=True)
class Run:
    """Games by the same rules between the same bots."""

    game: Game
    bots: Mapping[str, BotName]
    """By player."""
    played: tuple[PlayedGame, ...]
    is_solved: bool = False
    """The game is so small that `search` plays it perfectly."""

    def rate(self, holds: Callable[[PlayedGame], bool]) -> Rate:
        return Rate(sum(map(holds, self.played)), len(self.played))

    def _rates(self, counts: Counter[str], names: Iterable[str]) -> dict[str, Rate]:
        return {name: Rate(counts[name], len(self.played)) for name in names}

    @cached_property
    def wins(self) -> dict[str, Rate]:
        return self._rates(Counter(one.winner for one in self.played), self.game.players)

    @cached_property
    def draws(self) -> Rate:
        return self.rate(lambda one: one.winner == NOBODY)

    @property
    def unevenness(self) -> float:
        """From the best player's share of wins to the worst one's."""
        shares = [rate.share for rate in self.wins.values()]
        return max(shares) - min(shares)

    @cached_property
    def cards(self) -> dict[str, Rate]:
        """The games in which each was played."""
        uses = Counter(c for one in self.played for c in {event.card for event in one.events})
        return self._rates(uses, (card.name for card in self.game.cards))

    @cached_property
    def held(self) -> dict[str, dict[str, Rate]]:
        """By space and player, the games at whose end the player held it."""
        by_space = zip(*(one.owners for one in self.played), strict=True)
        return {
            space: self._rates(Counter(owners), self.game.players)
            for space, owners in zip(self.game.start, by_space, strict=True)
        }

    @cached_property
    def crossed(self) -> dict[Border, Rate]:
        """For every link, the games with a move or an attack along it."""
        routes = ({border(e.origin, e.target) for e in g.events if e.origin} for g in self.played)
        uses = Counter(link for links in routes for link in links)
        links = {border(a, b) for a, exits in self.game.exits.items() for b in exits}
        return {link: Rate(uses[link], len(self.played)) for link in sorted(links)}

    def openings(self, player: str) -> list[Opening]:
        """The most usual first. Reinforcements count only if nothing else followed."""
        chosen: Counter[Event] = Counter()
        won: Counter[Event] = Counter()
        for one in self.played:
            if own := [e for e in one.events if e.player == player and e.round == 1]:
                first = next((e for e in own if e.deed != "reinforce"), own[0])
                kind = Event(1, player, first.deed, first.origin, first.target, first.card)
                chosen[kind] += 1
                won[kind] += one.winner == player
        return [
            Opening(kind, Rate(times, len(self.played)), Rate(won[kind], times))
            for kind, times in chosen.most_common()
        ]

    @cached_property
    def typical(self) -> PlayedGame:
        """Of the games with the most usual winner, ending and length, the middle one by rolls."""
        alike: dict[tuple[str, str, int], list[PlayedGame]] = {}
        for one in self.played:
            alike.setdefault((one.winner, one.ending, one.rounds), []).append(one)
        usual = max(alike.values(), key=len)
        usual.sort(key=lambda one: one.rolls)
        return usual[len(usual) // 2]


class Trial(NamedTuple):
    """The win rates under other rules, beside those of the game as it is."""

    wins: Mapping[str, Change]
    """By player."""


class Sweep(NamedTuple):
    fact: str
    runs: Mapping[int | float, Run]
    """By the fact's value, rising."""

    @property
    def nearest_to_even(self) -> int | float:
        return min(self.runs, key=lambda value: self.runs[value].unevenness)


class Experiments(NamedTuple):
    ladder: Mapping[BotName, Run]
    """Every player by the same bot."""
    without_card: Mapping[str, Trial]
    """A card that was never played has its trial too: it may work as a threat."""
    without_link: Mapping[Border, Trial]
    """The few that moved the result most in a first, short trial, measured on fresh games."""
    links_tried: int
    """How many had that first trial: the most used ones."""


class Balance(NamedTuple):
    run: Run
    seed: int
    experiments: Experiments | None = None
    sweep: Sweep | None = None
    before: Run | None = None
    """With `--since`: the old game. Its players may be others."""


def border(a: str, b: str) -> Border:
    return (a, b) if a <= b else (b, a)


def trial(before: Run, after: Run) -> Trial:
    """For the players that both have."""
    both = (player for player in after.wins if player in before.wins)
    return Trial({player: Change(before.wins[player], after.wins[player]) for player in both})
