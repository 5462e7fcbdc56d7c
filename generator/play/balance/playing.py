"""One game between bots, from its seed to its record."""

from collections.abc import Sequence
from random import Random

from generator.play.balance.results import Event, PlayedGame
from generator.play.bots.choosing import Bot
from generator.play.bots.plans import single_actions
from generator.play.engine.core import Engine, allowed
from generator.play.engine.state import CHANCE, END_TURN, Action, PlayCard, State


def play(
    engine: Engine, bots: Sequence[Bot], seed: int, number: int
) -> tuple[PlayedGame, list[Action]]:
    """Also gives every action and roll, for a log."""
    # With dice of its own for each turn, a change of rules alters no more of a game than it must.
    state, record, taken = engine.start(), _Record(engine), []
    turn, random = -1, Random()
    while not state.result:
        if state.turn != turn:
            turn = state.turn
            random.seed(f"{seed} {number} {turn}")
        actor = engine.actor(state)
        if actor == CHANCE:
            chances = engine.chances(state)
            actions: Sequence[Action] = random.choices(list(chances), list(chances.values()))
        elif state.task is None or len(actions := engine.actions(state)) > 1:
            actions = single_actions(engine, state, bots[actor].choose(state, random))
        for action in actions:
            after = allowed(engine.apply(state, action))
            record.note(state, action, after)
            taken.append(action)
            state = after
    return record.finished(state, number), taken


class _Record:
    def __init__(self, engine: Engine) -> None:
        self.engine, self.rolls = engine, 0
        self.events: list[Event] = []
        self.counted = [engine.start()]
        """The start, and the state after each round."""

    def note(self, state: State, action: Action, after: State) -> None:
        if isinstance(action, tuple):
            self.rolls += 1
        elif not after.task or after.task.phase == "reserve":
            if event := self._event(state, action, after):
                self.events.append(event)
            if after.result or self.engine.round(after.turn) > self.engine.round(state.turn):
                self.counted.append(after)

    def _event(self, state: State, action: Action, after: State) -> Event | None:
        engine, task = self.engine, state.task
        when = engine.round(state.turn), engine.name(engine.seat(state))
        if isinstance(action, PlayCard):
            card = engine.game.cards[action.card]
            names = (
                engine.players if card.target and card.target.kind == "player" else engine.spaces
            )
            return Event(*when, "card", "", names[action.target] if card.target else "", card.name)
        if task is None:
            return (
                Event(*when, "pass")
                if action == END_TURN and not (state.step or state.done)
                else None
            )
        route = engine.spaces[task.origin], engine.spaces[task.target]
        arrived = sum(after.armies[task.target]) - sum(state.armies[task.target])
        if task.phase == "place":
            return Event(*when, "reinforce", target=route[1], troops=arrived)
        if task.phase == "move":
            return Event(*when, "move", *route, troops=arrived)
        sent, met = sum(task.attackers), sum(task.defenders)
        a, d = map(sum, engine.survivors(state))
        is_taken = any(engine.choice(state).pool)
        rolls, self.rolls = self.rolls, 0
        return Event(*when, "attack", *route, "", sent, met, sent - a, met - d, is_taken, rolls)

    def finished(self, state: State, number: int) -> PlayedGame:
        engine, result = self.engine, state.result
        assert result is not None
        measure = (*engine.game.play.victory.count, "spaces")[0]
        seats = range(len(engine.players))
        return PlayedGame(
            number,
            engine.name(result.winner),
            result.rule,
            tuple(self.events),
            tuple(engine.name(engine.leader(one)) for one in self.counted),
            tuple(tuple(engine.score(one, s, measure) for s in seats) for one in self.counted),
            tuple(map(engine.name, state.owners)),
        )
