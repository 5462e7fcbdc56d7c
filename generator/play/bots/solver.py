"""Play by working a small game of two out to its end: expectiminimax with alpha-beta bounds."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from functools import cache
from itertools import count
from math import comb, inf, log
from random import Random

from generator.play.bots.evaluation import final_chances
from generator.play.bots.plans import Plan
from generator.play.engine.core import Engine, allowed
from generator.play.engine.state import NONE, Action, Army, PlayCard, State, Task
from generator.play.odds.combat_kinds import DiceShift, Pair

MAX_WORK = 1_200_000
"""States, at about 30,000 in a second."""
_EXACT_UP_TO, _COARSE_UP_TO = 4e5, 1e7
"""The work that `_expected_work` foresees."""
_MOST_ACTIONS = 12
"""In a whole game."""
_EQUAL = 1e-9


class _TooLargeError(Exception):
    pass


def solver_for(engine: Engine) -> "Solver | None":
    """None if the game is too large. That depends on the game alone, never on the clock."""
    work = _expected_work(engine)
    if work > log(_COARSE_UP_TO):
        return None
    solver = Solver(engine, is_exact=work <= log(_EXACT_UP_TO))
    solver.work_left = MAX_WORK
    try:
        solver.value(engine.start())
    except _TooLargeError:
        return None
    solver.work_left = inf
    return solver


def _expected_work(engine: Engine) -> float:
    """Its logarithm: the lesser of two rough counts, of positions and of ways to play."""
    game, start = engine.game, engine.start()
    turns = 2 * game.rounds
    actions = turns * sum(step.most for step in game.steps)
    if len(game.players) != 2 or actions > _MOST_ACTIONS:
        return inf
    arrivals = turns * max(engine.income(start, seat) for seat in (0, 1))
    for card in game.cards:
        arrivals += card.uses * len(card.players) * sum(add.force.size for add in card.adds)
    troops = [sum(counts) for counts in zip(*start.armies, strict=True)]
    troops[-1] += arrivals
    spaces = len(engine.spaces)
    positions = sum(log(comb(number + spaces, spaces)) for number in troops) + log(4 * actions)
    held = [sum(army) for owner, army in zip(*start[:2], strict=True) if owner != NONE]
    largest = max(held, default=0) + arrivals + 1
    routes = max(map(len, engine.exits)) * (len(held) + actions / 2) / 2 + 1
    ways = 0.7 * actions * log(routes * largest**1.5)
    in_battle = 2 * largest if game.play.retreat != "none" else 1
    in_battle *= largest if game.play.held_back != "forbidden" else 1
    return min(positions + len(game.cards), ways) + 0.7 * log(in_battle)


class Solver:
    """Values are the first player's chance to win, with a draw as half.

    Unless it `is_exact`, it tries only three numbers of troops for each action.
    """

    def __init__(self, engine: Engine, is_exact: bool) -> None:
        self.engine, self.is_exact = engine, is_exact
        self.work_left = inf
        self._bounds: dict[State, tuple[float, float]] = {}
        self._last_best: dict[Hashable, int] = defaultdict(int)
        """When an action last was the best of its turn. Trying it first cuts most others short."""
        self._clock = count(1)
        self._ends = cache(self._battle_ends)
        self._best = cache(self._best_actions)

    def choose(self, state: State, random: Random) -> Plan:
        return Plan(random.choice(self._best(state)))

    def _best_actions(self, state: State) -> list[Action]:
        value, is_first = self.value(state), self.engine.actor(state) == 0
        window = value - 2 * _EQUAL, value + 2 * _EQUAL
        found = {
            action: self.value(allowed(self.engine.apply(state, action)), *window) - value
            for action in self._actions(state)
        }
        best = [a for a, gain in found.items() if (gain if is_first else -gain) > -_EQUAL]
        # A card that changes nothing would count as played.
        return [a for a in best if not isinstance(a, PlayCard)] or best

    def _actions(self, state: State) -> Sequence[Action]:
        actions = self.engine.actions(state)
        if self.is_exact or not isinstance(actions, range) or (length := len(actions)) <= 3:
            return actions
        return actions[length // 3], actions[(2 * length - 1) // 3], actions[-1]

    def value(self, state: State, alpha: float = 0.0, beta: float = 1.0) -> float:
        """Exact if it lies between `alpha` and `beta`; otherwise a bound beyond them."""
        if state.result:
            return final_chances(state.result.winner, 2)[0]
        self.work_left -= 1
        if self.work_left < 0:
            raise _TooLargeError
        task = state.task
        if task and (task.phase != "roll" or self.engine.game.play.retreat == "none"):
            return self._search(state, alpha, beta)  # Only one way leads here.
        low, high = self._bounds.get(state, (0.0, 1.0))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        found = self._search(state, alpha, beta)
        self._bounds[state] = (
            max(low, found) if found > alpha else low,
            min(high, found) if found < beta else high,
        )
        return found

    def _search(self, state: State, alpha: float, beta: float) -> float:
        engine, task = self.engine, state.task
        if task and task.phase == "roll":
            return self._expected(state, task, alpha, beta)
        is_first = engine.actor(state) == 0
        actions = [*reversed(self._actions(state))]
        if task is None:
            actions.sort(key=lambda action: -self._last_best[state.turn, action])
        best, choice = float(not is_first), None
        for action in actions:
            found = self.value(allowed(engine.apply(state, action)), alpha, beta)
            best = max(best, found) if is_first else min(best, found)
            if found > alpha if is_first else found < beta:
                alpha, beta, choice = (found, beta, action) if is_first else (alpha, found, action)
                if alpha >= beta:
                    break
        if task is None and choice:
            self._last_best[state.turn, choice] = next(self._clock)
        return best

    def _expected(self, state: State, task: Task, alpha: float, beta: float) -> float:
        total, rest = 0.0, 1.0
        for chance, left in self._ends(task.attackers, task.defenders, task.shift, task.left):
            rest -= chance
            low, high = (alpha - total - rest) / chance, (beta - total) / chance
            found = self.value(self.engine.supposing(state, left), max(0, low), min(1, high))
            total += chance * found
            if found >= high:
                return max(beta, total)
            if found <= low:
                return min(alpha, total + rest)
        return total

    def _battle_ends(
        self, attackers: Army, defenders: Army, shift: DiceShift, left: Pair
    ) -> list[tuple[float, Pair]]:
        """What may be left when a player next has a say, the likeliest first."""
        task = Task("roll", attackers=attackers, defenders=defenders, shift=shift)
        costly = {lost: p for lost, p in self.engine.roll(task, left).items() if any(lost)}
        ends: dict[Pair, float] = defaultdict(float)
        for lost, chance in costly.items():
            then = left[0] - lost[0], left[1] - lost[1]
            goes_on = all(then) and self.engine.game.play.retreat == "none"
            later = self._ends(attackers, defenders, shift, then) if goes_on else [(1.0, then)]
            for share, end in later:
                ends[end] += share * chance / sum(costly.values())
        return sorted(((p, end) for end, p in ends.items() if p), reverse=True) or [(1.0, left)]
