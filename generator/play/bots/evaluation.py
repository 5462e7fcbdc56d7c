"""A bot's guess at each player's chance to win from a position."""

from collections.abc import Container, Sequence
from math import exp, pow

from generator.play.bots.battle_odds import BattleOdds
from generator.play.bots.campaign import Campaign, Stack
from generator.play.bots.stakes import Moment, Stakes
from generator.play.engine.armies import plus
from generator.play.engine.core import Engine
from generator.play.engine.state import NONE, Army, State

Chances = Sequence[float]
"""By seat. A draw is shared."""

_STACKS = 3
"""Of each player, the strongest so many are followed."""
_PRESSURE = 0.25
"""What an average army is worth for standing next to something that it could take."""
_NEARER = 0.8
"""What is left of that for each step between."""
_MASSING = 1.15
_GUARD = 0.85
"""The share of a dashing army that must stay at its goal, less for each turn that it needs."""
_RELIEF = 0.7
_DASH_IF_NEXT = (1.0, 0.65, 0.33)
_DASH_IF_LATER = (0.5, 0.22, 0.12)
"""How often a dash for a win in one, two or three turns is not stopped."""


class Evaluation:
    """Counts what each player holds, and the risk of losing at once.

    With `foresight` it sees such a risk from farther off, and adds what armies could go on to take.
    The weights were chosen by matches between bots on varied maps.
    """

    def __init__(self, engine: Engine, foresight: bool) -> None:
        self.engine, self.foresight = engine, foresight
        self.odds = BattleOdds(engine)
        self.stakes = Stakes(engine, self.odds)
        self.watched: Container[int] = range(len(engine.players))
        """The players whose next steps count. Those of the others change little."""
        self.garrison, self.count = engine.game.garrison, len(engine.players)

    def chances(self, state: State) -> Chances:
        if state.result:
            return final_chances(state.result.winner, self.count)
        # A turn under way is taken as over, or every action would look better than stopping.
        turn = state.turn + bool(state.step or state.done)
        moment, power, armies = self.stakes.moment(turn), self.odds.power, state.armies
        worth, troop = moment.spaces, moment.troop
        standing = [0.0] * self.count
        stacks: list[list[Stack]] = [[] for _ in standing]
        for space, owner in enumerate(state.owners):
            if owner != NONE:
                strength = power(armies[space])
                standing[owner] += worth[owner][space] + troop * strength
                stacks[owner].append((strength, space, armies[space]))
        alive = [seat for seat in moment.seats if stacks[seat] or not self.engine.game.elimination]
        for seat in alive:
            stacks[seat].sort(reverse=True)
        if self.engine.game.reinforcements:
            self._reinforce(state, moment, stacks, standing)

        chances, undecided = [0.0] * self.count, 1.0
        guards: dict[int, int] = {}
        acting = [seat for seat in alive if moment.turns_left[seat] and seat in self.watched]
        for seat in acting:
            if (goal := self._goal(state, seat, alive)) != NONE:
                is_next = seat == alive[0]
                dash = self._dash(state, turn, seat, stacks[seat][:_STACKS], goal, is_next, guards)
                chances[seat] = undecided * dash
                undecided *= 1 - dash
        for seat in acting:
            standing[seat] += self._pressure(state, moment, seat, stacks[seat])
        for seat in acting if self.foresight else ():
            campaign = Campaign(self.stakes, self.odds, state, turn, seat, len(alive) - 1, guards)
            campaign.add_to(standing, stacks[seat][:_STACKS], seat == alive[0])
        best = max(standing)
        odds = [exp(max(-30, (standing[seat] - best) / moment.doubt)) for seat in alive]
        undecided /= sum(odds)
        for seat, own in zip(alive, odds, strict=True):
            chances[seat] += undecided * own
        return chances

    def _reinforce(
        self, state: State, moment: Moment, stacks: list[list[Stack]], standing: list[float]
    ) -> None:
        """Each player's next reinforcements are expected at the strongest army."""
        rule = self.engine.game.reinforcements
        assert rule is not None
        for seat, own in enumerate(stacks):
            if own and moment.turns_left[seat]:
                due = self.engine.income(state, seat)
                standing[seat] += due * (moment.income / 2 + moment.troop)
                arriving = tuple(due * (unit == rule.unit) for unit in self.engine.units)
                own[0] = (*own[0][:2], plus(own[0][2], arriving))

    def _pressure(self, state: State, moment: Moment, seat: int, stacks: list[Stack]) -> float:
        """Troops are worth more near something to take, and more together than apart."""
        stakes, owners, total = self.stakes, state.owners, 0.0
        reach = moment.turns_left[seat] * stakes.pace
        for power, space, army in stacks:
            if sum(army) > self.garrison:
                for target, steps in stakes.landmarks_near(space):
                    if owners[target] != seat:
                        total += (steps <= reach) * power**_MASSING * _NEARER**steps
                        break
        return total * _PRESSURE / pow(stakes.conquest_cost, _MASSING) * min(1, reach / 4)

    def _goal(self, state: State, seat: int, alive: list[int]) -> int:
        """The one space that the player lacks to win at once."""
        engine, owners = self.engine, state.owners
        lacking = [space for space in engine.targets[seat] if owners[space] != seat]
        if len(lacking) != 1 and engine.game.elimination and len(alive) == 2:
            vital = engine.capitals if engine.game.elimination == "capitals" else range(len(owners))
            lacking = [space for space in vital if owners[space] not in (seat, NONE)]
        return lacking[0] if len(lacking) == 1 else NONE

    def _dash(
        self,
        state: State,
        turn: int,
        seat: int,
        stacks: list[Stack],
        goal: int,
        is_next: bool,
        guards: dict[int, int],
    ) -> float:
        """The chance to fight through to `goal`. Notes the troops that it ties down there."""
        owners, armies, power = state.owners, state.armies, self.odds.power
        distances, pace = self.stakes.distances_to(goal), self.stakes.pace
        turns_left = self.stakes.moment(turn).turns_left[seat]
        unstopped = (_DASH_IF_NEXT if is_next else _DASH_IF_LATER)[
            : turns_left if self.foresight else 1
        ]
        best = 0.0
        for _, space, army in stacks:
            late = (distances[space] - 1) // pace
            if state.effects:
                late = max(late, self.stakes.barred_turns(state, turn, seat, goal))
            if late >= len(unstopped) or distances[space] == len(distances):
                continue
            chance = 1.0
            while space != goal and chance > 0.01:
                army, nearer, weakest = (
                    self.odds.less(army, self.garrison),
                    distances[space] - 1,
                    1e9,
                )
                for ahead in self.engine.exits[space]:
                    if distances[ahead] == nearer:
                        resistance = power(armies[ahead]) * (-1 if owners[ahead] == seat else 1)
                        if resistance < weakest:
                            space, weakest = ahead, resistance
                if owners[space] == seat:
                    army = plus(army, armies[space])
                    continue
                if space == goal:
                    guards[goal] = max(
                        guards.get(goal, 0), int(chance * sum(army) * _GUARD ** (1 + 2 * late))
                    )
                forecast = self.odds.forecast_in(state, seat, army, space)
                wins = forecast.wins
                if space == goal and wins > 0.01 and (late or not is_next):
                    relieved = self.odds.forecast(army, self._relieved(state, goal)).wins
                    wins += _RELIEF * min(0, relieved - wins)
                chance, army = chance * wins, forecast.survivors
            if space == goal:
                best = max(best, chance * unstopped[late])
        return best

    def _relieved(self, state: State, space: int) -> Army:
        """Its defenders, once their strongest neighbour has come to help."""
        owner = state.owners[space]
        near = [
            state.armies[n] for n in self.engine.exits[space] if state.owners[n] == owner != NONE
        ]
        relief = self.odds.less(max(near, key=sum, default=self.engine.no_troops), 1)
        return plus(state.armies[space], relief)


def final_chances(winner: int, players: int) -> Chances:
    return [1 / players if winner == NONE else float(seat == winner) for seat in range(players)]
