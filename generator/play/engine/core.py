"""The engine. The judge, the checks and any bot know the rules only through it."""

from collections.abc import Sequence

from generator.model.play import Deed, Measure
from generator.play.engine import battles, deeds, endings, turns
from generator.play.engine.armies import Choice, minus, plus, with_holdings
from generator.play.engine.numbered import Numbered
from generator.play.engine.state import (
    CHANCE,
    FIGHT_ON,
    NONE,
    Action,
    Army,
    Attack,
    Move,
    Refusal,
    Reinforce,
    Result,
    State,
    Task,
)
from generator.play.game import Position
from generator.play.odds.battle import Battle
from generator.play.odds.combat_kinds import Exchange, HighestRule, Pair
from generator.play.odds.forces import Force

_NUMBER_PHASES = {"place", "move", "attack", "defend", "advance"}


class Engine(Numbered):
    """`apply` takes just what `actions` or `chances` lists. Many lists have only one entry."""

    def start(self, seat: int = 0, position: Position | None = None) -> State:
        """The first turn of the game; or that of another player, or in another position."""
        holdings = [(position or self.game.start)[space] for space in self.spaces]
        owners = tuple(self.seats[holding.owner] for holding in holdings)
        armies = tuple(self.army(holding.force) for holding in holdings)
        return State(owners, armies, seat, must_act=not self.game.play.passing)

    def actor(self, state: State) -> int:
        """A player or `CHANCE`; `NONE` once the game is over."""
        task = state.task
        if task is None:
            return NONE if state.result else self.seat(state)
        if task.phase == "roll":
            return CHANCE
        defender = (
            state.owners[task.target] if task.phase in ("defend", "stand", "scatter") else NONE
        )
        return self.seat(state) if defender == NONE else defender  # A neutral has no choice.

    def actions(self, state: State) -> Sequence[Action]:
        """What the actor may do, if that is a player."""
        task = state.task
        if task is None:
            return () if state.result else deeds.listed(self, state)
        if task.phase in _NUMBER_PHASES:
            return self.choice(state).numbers(task.picked)
        if task.phase == "reserve":
            return [*map(Reinforce, turns.reinforcement_spaces(self, state))]
        return () if task.phase == "roll" else battles.decisions(self, state, task)

    def chances(self, state: State) -> Exchange:
        """Each result of the roll with its exact chance, if the actor is `CHANCE`."""
        task = state.task
        return self.roll(task, task.left) if task and task.phase == "roll" else {}

    def apply(self, state: State, action: Action) -> State | Refusal:
        task = state.task
        if state.result:
            return Refusal(state.result.rule, "game over")
        if task is None or task.phase == "reserve":
            return deeds.begin(self, state, action)
        if isinstance(action, tuple) and task.phase == "roll":
            if action not in self.roll(task, task.left):
                return Refusal("losses", "impossible")
            left = task.left[0] - action[0], task.left[1] - action[1]
            return battles.after_roll(self, state, task, left)
        if isinstance(action, int) and task.phase in _NUMBER_PHASES:
            picked = self.choice(state).picking(task.picked, action)
            if isinstance(picked, Refusal):
                return picked
            if len(picked) < len(self.units):
                return state.doing(task._replace(picked=picked))
            return self._chosen(state, task, picked)
        if task.defenders:
            return battles.decide(self, state, task, action)
        return Refusal(self.choice(state).rule, "not now")

    def result(self, state: State) -> Result | None:
        return state.result

    # Several steps at once, as a turn log has them.

    def choose(self, state: State, army: Army) -> State | Refusal:
        """The numbers of all kinds of unit."""
        assert state.task is not None
        return self.choice(state).refusal(army) or self._chosen(state, state.task, army)

    def fight_on(self, state: State) -> State:
        """Nobody gives up before the next roll."""
        while state.task and state.task.phase in ("press", "stand"):
            state = allowed(self.apply(state, FIGHT_ON))
        return state

    def throw(
        self, state: State, attacker: Sequence[int], defender: Sequence[int]
    ) -> State | Refusal:
        """The next roll, given as the faces of the dice. For a combat that compares them."""
        state = self.fight_on(state)
        if state.task is None or state.task.phase != "roll":
            return Refusal("losses", "battle over")
        battle, (a, d) = self.battle_in(state), state.task.left
        assert isinstance(battle.rule, HighestRule)
        if (len(attacker), len(defender)) != battle.dice(a, d):
            return Refusal("dice", "wrong number")
        comparison = battle.rule.comparison
        if wrong := [die for die in (*attacker, *defender) if not 1 <= die <= comparison.sides]:
            return Refusal("dice_limits", "no such face", wrong[0])
        a_lost, d_lost = comparison.losses(attacker, defender, battle.bonus(a, d))
        return self.apply(state, (min(a, a_lost), min(d, d_lost)))

    def fight_until(self, state: State, units_left: Pair) -> State | Refusal:
        """All rolls of a battle, given as the units that are left after them."""
        assert state.task is not None
        left = self.battle_in(state).steps_leaving(*units_left) if min(units_left) >= 0 else None
        if left is None:
            return Refusal("losses", "impossible")
        return battles.after_roll(self, state, state.task, left)

    def supposing(self, state: State, steps_left: Pair) -> State:
        """After rolls that leave so much, whether or not any can, and an advance without choice."""
        assert state.task is not None
        state = battles.after_roll(self, state, state.task, steps_left)
        if state.task and state.task.phase == "advance":
            choice = battles.advancing(self, state.task)
            if choice.takes_all:
                return battles.advanced(self, state, state.task, choice.pool)
        return state

    # Questions about a state.

    def choice(self, state: State) -> Choice:
        """The troops of which the actor is to choose some."""
        task = state.task
        assert task is not None
        if task.phase == "place":
            assert self.game.reinforcements is not None
            reserve = Force.of({self.game.reinforcements.unit: task.reserve})
            return Choice("reinforcements", self.army(reserve))
        if task.phase == "defend":
            return battles.defenders(self, state, task.target)
        if task.phase == "advance":
            return battles.advancing(self, task)
        route = Move if task.phase == "move" else Attack
        return self.sendable(state, route(task.origin, task.target))

    def sendable(self, state: State, route: Move | Attack) -> Choice:
        return deeds.sendable(self, state, route)

    def bar(self, state: State, deed: Deed, space: int = NONE) -> Refusal | None:
        return deeds.bar(self, state, deed, space)

    def deed_towards(self, state: State, space: int) -> Deed:
        return "move" if deeds.is_open(state, self.seat(state), space) else "attack"

    def battle_in(self, state: State) -> Battle:
        """The battle under way, with what the cards do to its dice."""
        assert state.task is not None
        return battles.battle_of(self, state.task)

    def survivors(self, state: State) -> tuple[Army, Army]:
        assert state.task is not None
        return battles.survivors(self, state.task)

    def score(self, state: State, seat: int, measure: Measure) -> int:
        return endings.score(self, state, seat, measure)

    def income(self, state: State, seat: int) -> int:
        return turns.income(self, state, seat)

    def leader(self, state: State) -> int:
        """Who would win if the game were counted now, without the rule for a full tie."""
        result = endings.counted(self, state)
        return result.winner if result.rule == "count" else NONE

    def is_out(self, state: State, seat: int) -> bool:
        return endings.is_out(self, state, seat)

    def result_in(self, seat: int, position: Position) -> Result | None:
        """Whether the game would be over if this player's action led to this position."""
        return endings.decided(self, self.start(seat, position)).result

    def _chosen(self, state: State, task: Task, army: Army) -> State:
        if task.phase == "attack":
            return state.doing(Task("defend", task.origin, task.target, attackers=army))
        if task.phase == "defend":
            return battles.joined(self, state, task, army)
        if task.phase == "advance":
            return battles.advanced(self, state, task, army)
        seat = self.seat(state)
        if task.phase == "move":
            state = with_holdings(
                state, (task.origin, seat, minus(state.armies[task.origin], army))
            )
        state = with_holdings(state, (task.target, seat, plus(state.armies[task.target], army)))
        if task.reserve > sum(army):
            return state.doing(Task("reserve", reserve=task.reserve - sum(army)))
        return turns.finished(self, state)


def allowed(outcome: State | Refusal) -> State:
    """The state after an action that was listed."""
    if isinstance(outcome, Refusal):
        raise ValueError(f"The action was not allowed: {outcome}")
    return outcome
