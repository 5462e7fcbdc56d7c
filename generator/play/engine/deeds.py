"""What a player can begin in a turn: to reinforce, move, attack or play a card, or to stop."""

from generator.model.play import Deed
from generator.play.engine import battles, cards, turns
from generator.play.engine.armies import Choice
from generator.play.engine.numbered import Numbered
from generator.play.engine.state import (
    END_TURN,
    NONE,
    Action,
    Attack,
    Move,
    PlayCard,
    Refusal,
    Reinforce,
    State,
    Task,
)


def is_open(state: State, seat: int, space: int) -> bool:
    """Whether the player gets there by a move, not by an attack."""
    owner = state.owners[space]
    return owner == seat or (owner == NONE and not any(state.armies[space]))


def listed(rules: Numbered, state: State) -> list[Action]:
    steps, due = turns.open_steps(rules, state)
    found = _troops_and_cards(rules, state, steps)
    may_reinforce = "reinforce" in steps and (due or turns.reinforcements(rules, state))
    if may_reinforce and not (found and _would_pass(rules, state, steps["reinforce"])):
        found += map(Reinforce, turns.reinforcement_spaces(rules, state))
    return found if due or (found and state.must_act) else [*found, END_TURN]


def _troops_and_cards(rules: Numbered, state: State, steps: dict[Deed, int]) -> list[Action]:
    """What `_route_refusal` and `_card_refusal` let through, but found without trying each."""
    seat, game = rules.seat(state), rules.game
    found: list[Action] = []
    for origin, owner in enumerate(state.owners):
        if owner == seat:
            size = sum(state.armies[origin])
            may_move = size > game.move_garrison and "move" in steps
            may_attack = size > game.garrison and "attack" in steps
            for target, move, attack in rules.routes[origin] if may_move or may_attack else ():
                is_move = is_open(state, seat, target)
                if state.effects and cards.ban_on(
                    state, seat, "move" if is_move else "attack", target
                ):
                    continue
                if is_move and may_move:
                    found.append(move)
                elif not is_move and may_attack and not battles.size_refusal(rules, state, target):
                    found.append(attack)
    if "card" in steps and not cards.ban_on(state, seat, "card"):
        found += cards.playable(rules, state)
    return found


def _would_pass(rules: Numbered, state: State, step: int) -> bool:
    """To skip to the reinforcements at the end of a turn is a pass."""
    steps = rules.game.steps
    return state.must_act and step + 1 == len(steps) and steps[step].is_duty


def bar(rules: Numbered, state: State, deed: Deed, space: int = NONE) -> Refusal | None:
    """What the order of the turn or a card has against such an action, whatever its details."""
    steps, due = turns.open_steps(rules, state)
    if state.task and state.task.phase == "reserve":
        steps, due = {"reinforce": state.step}, state.task.reserve
    if deed not in steps:
        is_ahead = any(deed in step.actions for step in rules.game.steps[state.step :])
        if due and (is_ahead or state.task):
            return Refusal("reinforcements", "unplaced", due)
        return Refusal("one_action", "no such step")
    ban = cards.ban_on(state, rules.seat(state), deed, space)
    return Refusal("ban_length", "banned", ban=ban) if ban else None


def begin(rules: Numbered, state: State, action: Action) -> State | Refusal:
    if isinstance(action, Move | Attack):
        deed: Deed = "move" if isinstance(action, Move) else "attack"
        return _route_refusal(rules, state, action, deed) or _begun(rules, state, deed).doing(
            Task("move" if deed == "move" else "attack", action.origin, action.target)
        )
    if isinstance(action, Reinforce):
        return _reinforce(rules, state, action.target)
    if isinstance(action, PlayCard):
        return _card_refusal(rules, state, action) or turns.finished(
            rules, cards.played(rules, _begun(rules, state, "card"), action)
        )
    if due := state.task.reserve if state.task else turns.open_steps(rules, state)[1]:
        return Refusal("reinforcements", "unplaced", due)
    if action != END_TURN:
        return Refusal("one_action", "not now")
    if state.must_act and END_TURN not in listed(rules, state):
        return Refusal("passing", "could act")
    return turns.ended(rules, state)


def _begun(rules: Numbered, state: State, deed: Deed) -> State:
    return turns.begun(rules, state, turns.open_steps(rules, state)[0][deed])


def sendable(rules: Numbered, state: State, route: Move | Attack) -> Choice:
    if isinstance(route, Attack):
        return battles.attackers(rules, state, route.origin, route.target)
    return Choice("move_garrison", state.armies[route.origin], rules.game.move_garrison)


def _route_refusal(
    rules: Numbered, state: State, route: Move | Attack, deed: Deed
) -> Refusal | None:
    seat, origin, target = rules.seat(state), route.origin, route.target
    if not (0 <= origin < len(rules.spaces) and 0 <= target < len(rules.spaces)):
        return Refusal("neighbours", "no such space")
    if refusal := bar(rules, state, deed, target):
        return refusal
    if state.owners[origin] != seat:
        return Refusal(deed, "not yours")
    if target not in rules.exits[origin]:
        return Refusal("neighbours", "not a neighbour")
    if is_open(state, seat, target) != (deed == "move"):
        return Refusal(deed, "wrong target")
    choice = sendable(rules, state, route)
    if sum(choice.pool) <= choice.garrison:
        return Refusal(choice.rule, "garrison")
    return battles.size_refusal(rules, state, target) if deed == "attack" else None


def _reinforce(rules: Numbered, state: State, space: int) -> State | Refusal:
    if not 0 <= space < len(rules.spaces):
        return Refusal("one_action", "no such space")
    if refusal := bar(rules, state, "reinforce", space):
        return refusal
    if state.owners[space] != rules.seat(state):
        return Refusal("reinforcements", "not yours")
    if state.task:
        return state.doing(Task("place", target=space, reserve=state.task.reserve))
    steps, reserve = turns.open_steps(rules, state)[0], turns.reinforcements(rules, state)
    if not reserve:
        return Refusal("reinforcements", "none due")
    if _would_pass(rules, state, steps["reinforce"]) and _troops_and_cards(rules, state, steps):
        return Refusal("passing", "could act")
    return _begun(rules, state, "reinforce").doing(Task("place", target=space, reserve=reserve))


def _card_refusal(rules: Numbered, state: State, action: PlayCard) -> Refusal | None:
    if not 0 <= action.card < len(rules.game.cards):
        return Refusal("one_action", "no such card")
    if refusal := cards.holding_refusal(rules, state, action.card) or bar(rules, state, "card"):
        return refusal
    rule = rules.game.cards[action.card].target
    fits = action.target in (cards.targets(rules, state, rule) if rule else [NONE])
    return None if fits else Refusal("cards", "wrong target")
