"""The steps of a turn, the reinforcements that are due, and whose turn comes next."""

from generator.model.play import Deed
from generator.play.engine import cards
from generator.play.engine.endings import counted, decided, is_out
from generator.play.engine.numbered import Numbered
from generator.play.engine.state import State


def reinforcement_spaces(rules: Numbered, state: State) -> list[int]:
    seat = rules.seat(state)
    own = [space for space, owner in enumerate(state.owners) if owner == seat]
    return (
        [s for s in own if not cards.ban_on(state, seat, "reinforce", s)] if state.effects else own
    )


def reinforcements(rules: Numbered, state: State) -> int:
    """What the player would get now. Without a space to put them in, nothing."""
    if rules.game.reinforcements is None or not reinforcement_spaces(rules, state):
        return 0
    return income(rules, state, rules.seat(state))


def income(rules: Numbered, state: State, seat: int) -> int:
    """The reinforcements that a player's spaces earn."""
    rule, owners = rules.game.reinforcements, state.owners
    if rule is None:
        return 0
    by_spaces = owners.count(seat) // rule.spaces_per_troop if rule.spaces_per_troop else 0
    whole = (b for b in rule.bonuses if all(owners[rules.numbers[s]] == seat for s in b.spaces))
    return max(rule.at_least, by_spaces) + sum(bonus.troops for bonus in whole)


def open_steps(rules: Numbered, state: State) -> tuple[dict[Deed, int], int]:
    """The first step in which each kind of action can still be taken, and the reinforcements that
    must be placed before any later one."""
    steps = rules.game.steps
    found: dict[Deed, int] = {}
    for number in range(state.step, len(steps)):
        for deed in steps[number].actions:
            found.setdefault(deed, number)
        if steps[number].is_duty and (due := reinforcements(rules, state)):
            return found, due
    return found, 0


def begun(rules: Numbered, state: State, step: int) -> State:
    """With one more action taken, in that step."""
    done = state.done + 1 if step == state.step else 1
    must_act = state.must_act and rules.game.steps[step].is_duty
    return State(state.owners, state.armies, state.turn, step, done, must_act, *state[6:])


def finished(rules: Numbered, state: State) -> State:
    """After an action: on to the next one, the next step or the next turn."""
    state, steps = _settled(rules, state.doing(None)), rules.game.steps
    if state.result:
        return state
    is_spent = state.done == steps[state.step].most
    if (is_spent and state.step + 1 == len(steps)) or is_out(rules, state, rules.seat(state)):
        return _next_turn(rules, state)
    return state._replace(step=state.step + 1, done=0) if is_spent else state


def ended(rules: Numbered, state: State) -> State:
    state = _settled(rules, state)
    return state if state.result else _next_turn(rules, state)


def _settled(rules: Numbered, state: State) -> State:
    return cards.without_lost_allies(decided(rules, state))


def _next_turn(rules: Numbered, state: State) -> State:
    must_act = not rules.game.play.passing
    for turn in range(state.turn + 1, rules.game.rounds * len(rules.players)):
        fresh = State(state.owners, state.armies, turn, 0, 0, must_act, state.played, state.effects)
        state = cards.without_lapsed(fresh)
        if state.owners != fresh.owners:  # An ally has left, which may have been a player's last.
            state = _settled(rules, state)
        if state.result or not is_out(rules, state, rules.seat(state)):
            return state
    return state._replace(result=counted(rules, state))
