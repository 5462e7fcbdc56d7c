"""The bots that try a few plans on the engine, and weigh what may come of them."""

from functools import lru_cache
from math import exp, log
from random import Random
from typing import NamedTuple

from generator.play.bots.evaluation import Chances, Evaluation
from generator.play.bots.plans import ALL, Breadth, Plan, Planner, carried_out
from generator.play.engine.core import Engine
from generator.play.engine.state import END_TURN, FIGHT_ON, NONE, Move, PlayCard, State, Task
from generator.play.game import BanRule

_OWN = Breadth(attacks=5, moves=4, others=4)
_REPLIES = Breadth(attacks=2, moves=1, others=1)
_FOLLOWED = 3
"""The plans to which replies are tried."""
_TRUST = 0.75
"""In what follows the reply. The rest goes by the position at once, as few replies are tried."""
_FEW_PLAYERS = 4
_NO_GAIN = 0.0003
_UNLIKELY = 0.005
_WAVERING = 0.1
"""In points of the count. Plans nearly as good get their turn, so no one line decides a result."""


class Outcome(NamedTuple):
    chance: float
    state: State
    chances: Chances


class Greedy:
    """Takes the plan that leaves the best position at once."""

    has_foresight = False

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.evaluation = Evaluation(engine, self.has_foresight)
        self.planner = Planner(self.evaluation)
        # Many games begin alike. Only the state may count, or the cores would matter.
        self._weighed = lru_cache(maxsize=20_000)(self._weigh)

    def choose(self, state: State, random: Random) -> Plan:
        if state.task and (plan := self._obvious(state)):
            return plan
        plans, weights = self._weighed(state)
        return random.choices(plans, weights)[0]

    def _obvious(self, state: State) -> Plan | None:
        """A battle that goes well needs no thought."""
        task, forecast = state.task, self.evaluation.odds.forecast
        assert task is not None
        if task.phase == "defend":
            return None if self._may_give_way(state, task) else Plan(None, ALL)
        if task.phase not in ("press", "stand"):
            return None
        wins = forecast(*self.engine.survivors(state), task.shift).wins
        if task.phase == "stand":
            return Plan(FIGHT_ON) if wins < 0.5 else None
        at_first = forecast(task.attackers, task.defenders, task.shift).wins
        return Plan(FIGHT_ON) if wins >= min(0.75, at_first) else None

    def _may_give_way(self, state: State, task: Task) -> bool:
        """Whether a defender who is likely to lose could save the troops that are held back."""
        owner, defenders = state.owners[task.target], state.armies[task.target]
        return (
            self.engine.game.play.held_back == "retreat"
            and owner != NONE
            and sum(defenders) > 1
            and any(state.owners[near] == owner for near in self.engine.exits[task.target])
            and self.evaluation.odds.forecast(task.attackers, defenders).wins > 0.5
        )

    def _weigh(self, state: State) -> tuple[list[Plan], list[float]]:
        if len(self.engine.players) > _FEW_PLAYERS:
            self.evaluation.watched = self._near_players(state)
        values = self.values(state)
        odds = {plan: _log_odds(value) for plan, value in values.items()}
        best = max(odds.values())
        if odds.get(Plan(END_TURN), best) < best:
            del odds[Plan(END_TURN)]
        stakes = self.evaluation.stakes
        wavering = _WAVERING / stakes.moment(state.turn).doubt / stakes.pace
        if state.task:  # To waver after every roll would end most battles early.
            wavering /= 50
        return list(odds), [exp((own - best) / wavering) for own in odds.values()]

    def _near_players(self, state: State) -> set[int]:
        """The actor, and all within two steps."""
        actor, exits = self.engine.actor(state), self.engine.exits
        spaces = {space for space, owner in enumerate(state.owners) if owner == actor}
        for _ in range(2):
            spaces |= {near for space in spaces for near in exits[space]}
        return {actor, *(state.owners[space] for space in spaces)}

    def values(self, state: State) -> dict[Plan, float]:
        """The actor's chance to win after each plan that is worth a thought."""
        actor = self.engine.actor(state)
        return {plan: _mean(found, actor) for plan, found in self.tried(state, actor).items()}

    def tried(self, state: State, actor: int) -> dict[Plan, list[Outcome]]:
        tried = {plan: self.outcomes(state, plan) for plan in self.planner.plans(state, _OWN)}
        if Plan(END_TURN) not in tried:
            return tried
        stakes, idle = self.evaluation.stakes, _log_odds(_mean(tried[Plan(END_TURN)], actor))

        def is_worth_it(plan: Plan) -> bool:
            """Or idle cards would count as played, and troops would go to and fro."""
            gain = (_log_odds(_mean(tried[plan], actor)) - idle) * stakes.moment(state.turn).doubt
            if isinstance(plan.action, PlayCard):
                return gain > _NO_GAIN + stakes.of_keeping(state, plan.action.card)
            is_free = isinstance(plan.action, Move) and not self.engine.game.has_single_actions
            return gain > _NO_GAIN or not is_free

        return {plan: found for plan, found in tried.items() if is_worth_it(plan)}

    def outcomes(self, state: State, plan: Plan) -> list[Outcome]:
        after = carried_out(self.engine, state, plan)
        if not isinstance(plan.action, PlayCard) or (share := self._ban_share(state, after)) == 1:
            return self._settled(after, 1.0)
        others = (e for e in after.effects if e in state.effects or not isinstance(e.rule, BanRule))
        lifted = after._replace(effects=tuple(others))
        return [*self._settled(after, share), *self._settled(lifted, 1 - share)]

    def _ban_share(self, before: State, after: State) -> float:
        """A ban only puts off what it forbids, so it counts by how much of the game it covers."""
        bans = [e for e in after.effects if isinstance(e.rule, BanRule) and e not in before.effects]
        turns = self.engine.game.rounds * len(self.engine.players)
        covered = max((ban.last_turn + 1 for ban in bans), default=turns)
        return min(1, (covered - before.turn) / (turns - before.turn)) ** 2

    def _settled(self, state: State, chance: float) -> list[Outcome]:
        """To the end of the action. A battle is fought out, and is either won or lost."""
        engine, task = self.engine, state.task
        if task is None:
            return [Outcome(chance, state, self.evaluation.chances(state))]
        if task.phase == "defend" and not self._may_give_way(state, task):
            return self._settled(carried_out(engine, state, Plan(None, ALL)), chance)
        if task.phase in ("roll", "press", "stand"):
            battle = self.evaluation.odds.forecast(*engine.survivors(state), task.shift)
            wins, (a, d) = battle.wins, task.left
            is_vital = task.target in engine.targets[engine.seat(state)]
            wins = wins if _UNLIKELY < wins < 1 - _UNLIKELY or is_vital else round(wins)
            ends = (wins, (min(a, battle.after_win), 0)), (1 - wins, (0, min(d, battle.after_loss)))
            return [
                outcome
                for share, left in ends
                if share > 0
                for outcome in self._settled(engine.supposing(state, left), chance * share)
            ]
        actor, plans = engine.actor(state), self.planner.plans(state, _REPLIES)
        if task.phase == "defend":
            plans = [Plan(None, ALL), Plan(None, 1)]
        choices = [self._settled(carried_out(engine, state, plan), chance) for plan in plans]
        return max(choices, key=lambda found: _mean(found, actor))


class Search(Greedy):
    """Also tries the next action after its best plans: the rival's reply, or its own."""

    has_foresight = True

    def values(self, state: State) -> dict[Plan, float]:
        if state.task:
            return super().values(state)
        actor = self.engine.actor(state)
        tried = self.tried(state, actor)
        at_once = {plan: _mean(found, actor) for plan, found in tried.items()}
        followed: dict[object, Plan] = {}
        for plan in sorted(at_once, key=at_once.__getitem__, reverse=True):
            if len(followed) < _FOLLOWED:
                followed.setdefault(plan.action, plan)
        values = {}
        for plan in followed.values():
            later = sum(one.chance * self._after_reply(one, actor)[actor] for one in tried[plan])
            values[plan] = _TRUST * later + (1 - _TRUST) * at_once[plan]
        return values

    def _after_reply(self, outcome: Outcome, seat: int) -> Chances:
        state, engine = outcome.state, self.engine
        actor = engine.actor(state)
        # Among many, the next player is seldom the one who will answer.
        is_duel = engine.game.has_single_actions and len(engine.players) <= _FEW_PLAYERS
        if state.result or outcome.chance < 0.05 or not (actor == seat or is_duel):
            return outcome.chances
        plans, keeping = self.planner.plans(state, _REPLIES), self.evaluation.stakes.of_keeping
        now = [
            p
            for p in plans
            if not (isinstance(p.action, PlayCard) and keeping(state, p.action.card))
        ]
        replies = (self.outcomes(state, plan) for plan in now or plans)
        best = max(replies, key=lambda found: _mean(found, actor))
        return [_mean(best, player) for player in range(len(engine.players))]


def _log_odds(chance: float) -> float:
    return log((chance + 1e-6) / (1 + 1e-6 - chance))


def _mean(outcomes: list[Outcome], seat: int) -> float:
    return sum(outcome.chance * outcome.chances[seat] for outcome in outcomes)
