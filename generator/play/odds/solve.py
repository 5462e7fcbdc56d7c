"""The odds of a whole battle, worked backwards from its ends. Nothing is sampled."""

from collections.abc import Hashable, Sequence
from math import nextafter
from typing import NamedTuple

from generator.diagnostics import KitError, Place, error
from generator.play.odds.battle import Battle, Rule
from generator.play.odds.combat_kinds import HighestRule, HitsRule
from generator.play.odds.forces import Force

MAX_WORK = 1_000_000
"""For all battles that one `OddsSolver` solves, in states: some seconds' worth."""
_VOLLEY_WORK = 4

_Outlook = Sequence[float]
"""From one state: the chance of a win, a loss and a draw, the steps left at the end, the rolls."""
Grid = Sequence[Sequence[_Outlook]]


class Odds(NamedTuple):
    attacker_wins: float
    defender_wins: float
    draw: float
    attacker_losses: float
    """Expected, in steps. A unit is one step unless the rule says otherwise."""
    defender_losses: float
    rolls: float


class OddsSolver:
    """Solving a battle solves all smaller ones of the same units, so ask for the largest first."""

    def __init__(self, rule: Rule) -> None:
        self.rule = rule
        self._grids: dict[Hashable, Grid] = {}
        self._work = 0

    def odds(self, attacker: Force, defender: Force) -> Odds:
        """Raises `KitError` past a limit."""
        battle = Battle(self.rule, attacker, defender)
        a, d = battle.start
        if isinstance(self.rule, HitsRule) and self.rule.one_roll:
            self._spend(battle.attacker[a].dice * battle.defender[d].dice // 20)
            outlook = _one_roll(self.rule, battle, attacker, defender)
        else:
            key = _family(attacker), _family(defender), battle.fixed_bonus
            grid = self._grids.get(key)
            if grid is None or a >= len(grid) or d >= len(grid[0]):
                self._spend(a * d * (1 if isinstance(self.rule, HighestRule) else _VOLLEY_WORK))
                grid = self._grids[key] = outlooks(battle)
            outlook = grid[a][d]
        win, loss, draw = _settled(outlook[:3])
        a_left, d_left, rolls = map(float, outlook[3:])
        return Odds(win, loss, draw, max(0.0, a - a_left), max(0.0, d - d_left), rolls)

    def _spend(self, work: int) -> None:
        """The first battle is always solved: the limits on a force bound it."""
        if self._work and self._work + work > MAX_WORK:
            message = f'Too many large battles of "{self.rule.name}" are asked for.'
            hint = "Ask for fewer or smaller ones. Forces of one kind of unit share their work."
            raise KitError(error("odds-limit", message, Place(), hint))
        self._work += work


def outlooks(battle: Battle) -> Grid:
    """For each number of steps that the attacker, and then the defender, may have left."""
    return (_compared_grid if isinstance(battle.rule, HighestRule) else _volley_grid)(battle)


def _settled(chances: Sequence[float]) -> list[float]:
    """Rounding must not make a result certain, nor a certain one doubtful."""
    if sum(map(bool, chances)) == 1:
        return [float(bool(chance)) for chance in chances]
    return [min(chance, nextafter(1, 0)) for chance in chances]


def _family(force: Force) -> Hashable:
    """The same for forces of which one is what is left of the other."""
    return force.groups[:-1], force.groups[-1][0] if force.groups else None


def _ended(a: int, d: int) -> _Outlook:
    """It is a draw if both sides are gone, or if both stand and neither can lose any more."""
    return float(a > 0 == d), float(d > 0 == a), float((a > 0) == (d > 0)), a, d, 0.0


def _one_roll(rule: HitsRule, battle: Battle, attacker: Force, defender: Force) -> _Outlook:
    a_times, d_times = rule.times(attacker), rule.times(defender)
    totals = [0.0, 0.0, 0.0, 0.0, 0.0, 1.0]
    for (a_lost, d_lost), chance in battle.exchange(*battle.start).items():
        a, d = attacker.steps - a_lost, defender.steps - d_lost
        lead = a * a_times - d * d_times if rule.stronger_wins and a and d else bool(a) - bool(d)
        totals[0 if lead > 0 else 1 if lead < 0 else 2] += chance
        totals[3] += chance * a
        totals[4] += chance * d
    return totals


def _compared_grid(battle: Battle) -> Grid:
    grid: list[list[_Outlook]] = []
    for a in range(battle.start[0] + 1):
        grid.append([])
        for d in range(battle.start[1] + 1):
            win = loss = draw = a_left = d_left = rolls = moving = 0.0
            for (a_lost, d_lost), chance in battle.exchange(a, d).items() if a and d else ():
                if a_lost or d_lost:
                    then = grid[a - a_lost][d - d_lost]
                    win += chance * then[0]
                    loss += chance * then[1]
                    draw += chance * then[2]
                    a_left += chance * then[3]
                    d_left += chance * then[4]
                    rolls += chance * then[5]
                    moving += chance
            # A roll that costs nothing is rolled again: hence the division.
            sums = win, loss, draw, a_left, d_left, rolls + 1
            grid[a].append([total / moving for total in sums] if moving else _ended(a, d))
    return grid


def _volley_grid(battle: Battle) -> Grid:
    import numpy as np  # Takes 65 ms to load, and a kit without a board needs it for nothing else.

    most_a, most_d = battle.start
    # Held back to front, so that the states that a roll leads to are one slice.
    grid = np.zeros((6, most_a + 1, most_d + 1))
    for a in range(most_a + 1):
        for d in range(most_d + 1):
            row, column = most_a - a, most_d - d
            attacker, defender = battle.volley(a, d)
            moving = 1 - attacker[0] * defender[0]
            if not (a and d and moving):
                grid[:, row, column] = _ended(a, d)
                continue
            ahead = grid[:, row : row + len(attacker), column : column + len(defender)]
            sums = ahead @ np.array(defender) @ np.array(attacker)
            sums[5] += 1
            grid[:, row, column] = sums / moving
    solved: Grid = grid[:, ::-1, ::-1].transpose(1, 2, 0).tolist()
    return solved
