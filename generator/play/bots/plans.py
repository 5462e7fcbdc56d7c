"""Whole actions with their numbers of troops, and the few of them that are worth a thought."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from generator.play.bots.evaluation import Evaluation
from generator.play.bots.stakes import WORTH_KEEPING
from generator.play.engine.armies import Choice, strongest
from generator.play.engine.core import Engine, allowed
from generator.play.engine.state import (
    END_TURN,
    NONE,
    Action,
    Army,
    Attack,
    Move,
    PlayCard,
    Reinforce,
    State,
)

ALL = 1_000_000
_SURE = 0.92


class Plan(NamedTuple):
    action: Action | None
    """None where only troops are to be chosen."""
    troops: int | None = None
    """The strongest so many, or the nearest number that is allowed."""


class Breadth(NamedTuple):
    """How many routes, spaces or targets of each card are tried."""

    attacks: int
    moves: int
    others: int


def army_of(choice: Choice, troops: int) -> Army:
    if choice.takes_all:
        return choice.pool
    most = sum(choice.pool) - choice.garrison
    if choice.most_steps:
        most = min(most, choice.most_steps // max(choice.unit_steps))
    return strongest(choice.pool, max(1, min(troops, most)))


def carried_out(engine: Engine, state: State, plan: Plan) -> State:
    if plan.action is not None:
        state = allowed(engine.apply(state, plan.action))
    if plan.troops is not None:
        state = allowed(engine.choose(state, army_of(engine.choice(state), plan.troops)))
    return state


def single_actions(engine: Engine, state: State, plan: Plan) -> list[Action]:
    """As the engine takes them, one by one."""
    actions = [] if plan.action is None else [plan.action]
    if plan.troops is not None:
        choice = engine.choice(allowed(engine.apply(state, actions[0])) if actions else state)
        army = army_of(choice, plan.troops)
        picked: Army = ()
        while len(picked) < len(army):
            unit = choice.unit_after(picked)
            actions.append(army[unit])
            picked = army[: unit + 1] if any(choice.pool[unit + 1 :]) else army
    return actions


class Planner:
    """Sorts out actions by a glance at the odds, since to try one costs a hundred times more."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.engine, self.odds, self.stakes = evaluation.engine, evaluation.odds, evaluation.stakes

    def plans(self, state: State, breadth: Breadth) -> list[Plan]:
        engine, task = self.engine, state.task
        if task and task.phase in ("defend", "advance"):
            choice = engine.choice(state)
            most = sum(choice.pool)
            sizes = [most] if choice.takes_all else [most, most // 2, 1]
            return _sized(None, sizes, most)
        actions = engine.actions(state)
        if task and task.phase != "reserve":
            return [*map(Plan, actions)]
        seat = engine.seat(state)
        worth = self.stakes.moment(state.turn).spaces[seat]
        attacks, moves, places, plays = [], [], [], []
        for action in actions:
            if isinstance(action, Attack):
                attacks.append(action)
            elif isinstance(action, Move):
                moves.append(action)
            elif isinstance(action, Reinforce):
                places.append(action)
            elif isinstance(action, PlayCard):
                plays.append(action)
        found = [Plan(END_TURN)] if actions[-1] == END_TURN else []
        found += self._attacks(state, attacks, breadth.attacks, worth)
        found += self._moves(state, moves, breadth.moves, worth)
        places.sort(
            key=lambda place: (
                -self._urgency(state, place.target, worth)
                * sqrt(5 + sum(state.armies[place.target]))
            )
        )
        found += (Plan(place, ALL) for place in places[: breadth.others])
        found += self._cards(state, plays, breadth.others, worth)
        return found or [Plan(actions[0], ALL)]

    def _attacks(
        self, state: State, attacks: Sequence[Attack], most: int, worth: Sequence[float]
    ) -> Iterator[Plan]:
        engine, odds, armies = self.engine, self.odds, state.armies
        moment, seat = self.stakes.moment(state.turn), engine.seat(state)
        is_last = moment.turns_left[seat] == 1
        ranked: list[tuple[float, int, Attack, Army]] = []
        for attack in attacks:
            spare, target = odds.less(armies[attack.origin], engine.game.garrison), attack.target
            battle = odds.forecast_in(state, seat, spare, target)
            is_rival = state.owners[target] != NONE
            prize = worth[target] * (1 + is_rival) + 3 * (target in engine.targets[seat])
            trade = is_rival * battle.defender_loses - battle.attacker_loses
            score = battle.wins * prize + moment.troop * trade
            if battle.wins > (0 if is_last else 0.15) or score > 0:
                ranked.append((-score, len(ranked), attack, spare))
        for _, _, attack, spare in sorted(ranked)[:most]:
            sizes = [sum(spare), self._most_sent(state, attack.origin, sum(spare), worth)]
            if engine.game.play.advance == "all":
                enough = odds.enough(spare, armies[attack.target], _SURE)
                free = self._unneeded(state, attack.origin, attack.target)
                sizes += [enough, free] if 3 * free > 2 * enough else [enough]
            yield from _sized(attack, sizes, sum(spare))

    def _moves(
        self, state: State, moves: Sequence[Move], most: int, worth: Sequence[float]
    ) -> Iterator[Plan]:
        ends = {space for move in moves for space in (move.origin, move.target)}
        pulls = {space: self._urgency(state, space, worth) for space in ends}

        def promise(move: Move) -> float:
            gained = worth[move.target] * (state.owners[move.target] == NONE)
            size, joined = (sum(state.armies[space]) for space in (move.origin, move.target))
            pull = pulls[move.target] * (1 + 0.1 * (joined > 1)) - 0.9 * pulls[move.origin]
            return gained + sqrt(size) * pull

        # Every army gets a thought before any gets a second.
        ranks: Counter[int] = Counter()
        ranked: list[tuple[int, int, Move]] = []
        for move in sorted(moves, key=promise, reverse=True):
            ranks[move.origin] += 1
            ranked.append((ranks[move.origin], len(ranked), move))
        for *_, move in sorted(ranked)[:most]:
            size = sum(state.armies[move.origin])
            spare = size - self.engine.game.move_garrison
            sizes = [self._most_sent(state, move.origin, spare, worth)]
            sizes.append(min(sizes[0], self._unneeded(state, move.origin, move.target)))
            is_prize = state.owners[move.target] == NONE and worth[move.target] > WORTH_KEEPING
            yield from _sized(move, [*sizes, 1] if is_prize else sizes, spare)

    def _most_sent(self, state: State, origin: int, spare: int, worth: Sequence[float]) -> int:
        """Where the rules let a space be emptied, one troop still stays in any that counts."""
        size = sum(state.armies[origin])
        return min(spare, size - 1) if size > 1 and worth[origin] > WORTH_KEEPING else spare

    def _cards(
        self, state: State, plays: Iterable[PlayCard], most: int, worth: Sequence[float]
    ) -> Iterator[Plan]:
        def promise(play: PlayCard) -> float:
            rule = self.engine.game.cards[play.card].target
            if rule is None:
                return 0
            if rule.kind == "player":
                return state.owners.count(play.target)
            seat, exits = self.engine.seat(state), self.engine.exits[play.target]
            is_front = len({state.owners[s] == seat for s in (play.target, *exits)}) == 2
            return (1 + 2 * is_front) * worth[play.target] * (1 + sum(state.armies[play.target]))

        tried = [0] * len(self.engine.game.cards)
        for play in sorted(plays, key=promise, reverse=True):
            tried[play.card] += 1
            if tried[play.card] <= most:
                yield Plan(play)

    def _menace(self, state: State, space: int, but: int = NONE) -> int:
        """The largest rival army next to `space`."""
        owners, seat, largest = state.owners, self.engine.seat(state), 0
        for near in self.engine.exits[space]:
            if owners[near] != seat and owners[near] != NONE and near != but:
                largest = max(largest, sum(state.armies[near]))
        return largest

    def _unneeded(self, state: State, origin: int, target: int) -> int:
        """The troops that can leave without laying `origin` open; without a menace, most."""
        size = sum(state.armies[origin])
        return size - (self._menace(state, origin, target) or size // 3)

    def _urgency(self, state: State, space: int, worth: Sequence[float]) -> float:
        """How much troops are wanted there, to take something near or to keep it."""
        seat, own = self.engine.seat(state), sum(state.armies[space])
        menace = self._menace(state, space)
        urgency = worth[space] * menace / (menace + own + 1)
        for target, steps in self.stakes.landmarks_near(space):
            if state.owners[target] != seat:
                return urgency + worth[target] * 0.7**steps
        return urgency


def _sized(action: Action | None, sizes: Iterable[int], most: int) -> list[Plan]:
    fitting = dict.fromkeys(min(size, most) for size in sizes if size > 0 or not most)
    return [Plan(action, size) for size in fitting]
