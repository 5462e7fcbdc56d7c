"""What the engine says of a game before anyone has played it."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from generator.model.play import Measure
from generator.play.engine.core import Engine, allowed
from generator.play.engine.state import END_TURN, Attack, Reinforce, State
from generator.play.game import CardRule, Game, Role
from generator.play.odds.forces import Force


class Opening(NamedTuple):
    """An attack with all that can be spared, as a player's first action."""

    player: str
    origin: str
    target: str
    attackers: Force
    """With the reinforcements that must be placed before it."""
    defenders: Force


def opening_attacks(game: Game) -> Iterator[Opening]:
    engine = Engine(game)
    for seat, player in enumerate(game.players):
        start = engine.start(seat)
        for origin in (space for space, owner in enumerate(start.owners) if owner == seat):
            state = start
            while state.turn == seat and _must_reinforce(engine, state):
                state = _reinforced(engine, state, Reinforce(origin))
            for _, _, attack in engine.routes[origin] if state.turn == seat else ():
                if isinstance(engine.apply(state, attack), State):
                    names = engine.spaces[origin], engine.spaces[attack.target]
                    defenders = engine.force(state.armies[attack.target])
                    yield Opening(player, *names, _spare(engine, state, attack), defenders)


def _must_reinforce(engine: Engine, state: State) -> bool:
    refusal = None if state.result else engine.bar(state, "attack")
    return refusal is not None and refusal.reason == "unplaced"


def _spare(engine: Engine, state: State, attack: Attack) -> Force:
    state = allowed(engine.apply(state, attack))
    while state.task and state.task.phase == "attack":
        state = allowed(engine.apply(state, engine.actions(state)[-1]))
    assert state.task is not None
    return engine.force(state.task.attackers)


def _reinforced(engine: Engine, state: State, action: Reinforce) -> State:
    """With all reinforcements in one space."""
    state = allowed(engine.apply(state, action))
    return allowed(engine.choose(state, engine.choice(state).pool))


class Count(NamedTuple):
    winner: str
    """Nobody, in a draw."""
    measure: Measure | None
    """What decided; None in a full tie."""
    scores: tuple[int, int]


def idle_count(game: Game) -> Count:
    """The result if the players only place the reinforcements that they must."""
    play = replace(game.play, passing=True)
    engine = Engine(replace(game, play=play, targets={}, elimination=None))
    state = engine.start()
    while not (result := engine.result(state)):
        after = engine.apply(state, END_TURN)
        if not isinstance(after, State):
            after = _reinforced(engine, state, Reinforce(state.owners.index(engine.seat(state))))
        state = after
    return Count(engine.name(result.winner), result.measure, result.scores)


class Reach(NamedTuple):
    """The most that a player could do, with perfect dice and nobody in the way."""

    distances: dict[str, int]
    """The fewest moves and attacks that lead to each space."""
    per_turn: int
    """Moves and attacks."""
    spare: int | None
    """The troops that can leave their spaces; None if more may come."""
    garrison: int
    """What stays behind at each step."""


def reach(game: Game, player: str) -> Reach:
    engine, seat = Engine(game), game.players.index(player)
    state = engine.start(seat)
    own = [space for space, owner in enumerate(state.owners) if owner == seat]
    gifts = (space for card in game.cards if player in card.players for space in _gifts(game, card))
    footholds = [*(engine.spaces[space] for space in own), *gifts]
    per_turn = sum(step.most for step in game.steps if {"move", "attack"} & set(step.actions))
    garrison = min(game.garrison, game.move_garrison)
    spare = sum(max(0, sum(state.armies[space]) - garrison) for space in own)
    may_grow = game.reinforcements or any(card.adds or card.allies for card in game.cards)
    return Reach(game.distances(footholds), per_turn, None if may_grow else spare, garrison)


def _gifts(game: Game, card: CardRule) -> Iterator[str]:
    """The spaces that a card might hand to its player, if they are then neutral or empty."""
    target = card.target
    may_be_chosen = target and target.kind in ("neutral space", "any space")
    chosen = (target.among or tuple(game.start)) if target and may_be_chosen else ()
    for area in (*(ally.spaces for ally in card.allies), *(adds.spaces for adds in card.adds)):
        for name in (*area, *(chosen if Role.TARGET in area else ())):
            yield from () if isinstance(name, Role) else game.spaces_in(name)
