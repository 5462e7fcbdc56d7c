"""What spaces and troops are worth to a bot, worked out from the game's own way to win."""

from functools import cache, cached_property
from math import sqrt
from statistics import median
from typing import NamedTuple

from generator.play.bots.battle_odds import BattleOdds
from generator.play.engine import cards
from generator.play.engine.core import Engine
from generator.play.engine.state import State
from generator.play.game import WHOLE_GAME

_TIE_BREAK = 0.3
"""What a fair share of one measure is worth, against one point of the measure before it."""
_ANY_SPACE = 0.02
_KEEPING = 0.3
_TROOPS = 0.5
"""The worth of the troops that an average conquest costs, while there is time to use them."""
_LAST_DOUBT, _DOUBT = 0.25, 0.4
WORTH_KEEPING = 0.1
_MOST_IN_A_TURN = 4
"""Actions, where the rules allow any number."""
_LANDMARKS = 10
_PATIENCE = 0.85
"""What a gain is worth if it comes a turn later."""


class Moment(NamedTuple):
    """The stakes at the start of a turn. One point of the first measure is worth 1."""

    seats: list[int]
    """In the order in which they play next."""
    turns_left: list[int]
    spaces: list[list[float]]
    """By seat."""
    troop: float
    income: float
    """Of one more troop in every turn."""
    doubt: float
    """A lead of this much makes the odds about three to one."""


class Way(NamedTuple):
    target: int
    steps: int
    through: tuple[int, ...]


class Stakes:
    def __init__(self, engine: Engine, odds: BattleOdds) -> None:
        self.engine, game, start = engine, engine.game, engine.start()
        self.seats = range(len(engine.players))
        powers = [odds.power(army) for army in start.armies if any(army)]
        self.conquest_cost = 0.85 * median(powers or [1]) + 1
        self.pace = max(
            1,
            *(
                sum(min(s.most, _MOST_IN_A_TURN) for s in game.steps if deed in s.actions)
                for deed in ("attack", "move")
            ),
        )
        self.patience: float = _PATIENCE ** (1 / self.pace)
        self.garrison = game.garrison
        self.weights = self._weights()
        self.prizes = [self._prizes(seat) for seat in self.seats]
        self.moment = cache(self._moment)
        self.ways = cache(self._ways)
        self.landmarks_near = cache(self._landmarks_near)
        self.distances_to = cache(self._distances_to)

    def of_keeping(self, state: State, card: int) -> float:
        """A card whose effect passes may find a better moment, while there are turns to spare."""
        rule, seat = self.engine.game.cards[card], self.engine.seat(state)
        if rule.adds or rule.removes or rule.allies:
            return 0
        lengths = [ban.lasts for ban in rule.bans] + [dice.lasts for dice in rule.dice]
        uses = rule.uses - state.played.count((card, seat))
        spare = self.moment(state.turn).turns_left[seat] - uses * max(lengths, default=0)
        return _KEEPING if spare > 0 and WHOLE_GAME not in lengths else 0

    def barred_turns(self, state: State, turn: int, seat: int, target: int) -> int:
        """In how many of the player's next turns a card keeps them out of `target`."""
        ban = cards.ban_on(state, seat, "attack" if any(state.armies[target]) else "move", target)
        count = len(self.seats)
        next_turn = turn + (seat - turn) % count
        return max(0, (ban.last_turn - next_turn) // count + 1) if ban else 0

    def _weights(self) -> dict[str, float]:
        engine, start = self.engine, self.engine.start()
        totals = {
            "spaces": len(engine.spaces),
            "capitals": len(engine.capitals),
            "troops": sum(engine.score(start, seat, "troops") for seat in self.seats),
        }
        weights, weight = dict.fromkeys(totals, 0.0), 1.0
        for rank, measure in enumerate(dict.fromkeys(engine.game.play.victory.count)):
            if rank:
                weight *= _TIE_BREAK / max(1, totals[measure] / len(self.seats))
            elif measure == "troops":
                weight = 1 / self.conquest_cost
            weights[measure] = weight
        return weights

    def _prizes(self, seat: int) -> list[float]:
        engine = self.engine
        prizes = [max(self.weights["spaces"], _ANY_SPACE)] * len(engine.spaces)
        for space in engine.capitals:
            prizes[space] += self.weights["capitals"] + (engine.game.elimination == "capitals")
        for owner, targets in enumerate(engine.targets):
            for space in targets:
                prizes[space] += (1 if owner == seat else 0.3) / len(targets)
        return prizes

    @cached_property
    def _yields(self) -> list[float]:
        """The troops that each space brings in a turn; of a bonus, half is for getting nearer."""
        rule, yields = self.engine.game.reinforcements, [0.0] * len(self.engine.spaces)
        if rule and rule.spaces_per_troop:
            yields = [1 / rule.spaces_per_troop] * len(yields)
        for bonus in rule.bonuses if rule else ():
            for space in bonus.spaces:
                yields[self.engine.numbers[space]] += bonus.troops / len(bonus.spaces) / 2
        return yields

    def _moment(self, turn: int) -> Moment:
        count, rounds = len(self.seats), self.engine.game.rounds
        turns_left = [max(0, rounds - turn // count - (seat < turn % count)) for seat in self.seats]
        ahead = sum(turns_left) / count
        troop = self.weights["troops"] + _TROOPS / self.conquest_cost * min(
            1, ahead * self.pace / 4
        )
        income = troop * min(max(0, ahead - 1), 4) / 2
        spaces = [
            [prize + income * more for prize, more in zip(prizes, self._yields, strict=True)]
            for prizes in self.prizes
        ]
        seats = [(turn + later) % count for later in self.seats]
        doubt = _LAST_DOUBT + _DOUBT * sqrt(ahead * self.pace)
        return Moment(seats, turns_left, spaces, troop, income, doubt)

    @cached_property
    def _landmarks(self) -> set[int]:
        best = list(map(max, *self.prizes))
        worth_a_march = min(0.25, max(best))
        return {space for space, prize in enumerate(best) if prize >= worth_a_march}

    def _ways(self, origin: int) -> list[Way]:
        """To every neighbour, and then to the nearest spaces that are worth a march."""
        exits = self.engine.exits
        paths: dict[int, tuple[int, ...]] = {origin: ()}
        ways, waiting = [], [origin]
        for space in waiting:
            for target in exits[space]:
                if target not in paths:
                    paths[target] = (*paths[space], target)
                    waiting.append(target)
                    if space == origin or target in self._landmarks:
                        ways.append(Way(target, len(paths[target]), paths[space]))
            if len(ways) >= len(exits[origin]) + _LANDMARKS:
                break
        return ways

    def _landmarks_near(self, origin: int) -> list[tuple[int, int]]:
        """With the steps to each."""
        return [way[:2] for way in self.ways(origin) if way.target in self._landmarks]

    def _distances_to(self, target: int) -> list[int]:
        exits = self.engine.exits
        far = len(exits)
        entries: list[list[int]] = [[] for _ in exits]
        for origin, targets in enumerate(exits):
            for space in targets:
                entries[space].append(origin)
        distances, waiting = [far] * far, [target]
        distances[target] = 0
        for space in waiting:
            for origin in entries[space]:
                if distances[origin] == far:
                    distances[origin] = distances[space] + 1
                    waiting.append(origin)
        return distances
