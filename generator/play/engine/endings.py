"""Who is out, and who has won."""

from generator.model.play import Measure
from generator.play.engine.numbered import Numbered
from generator.play.engine.state import NONE, Result, State


def score(rules: Numbered, state: State, seat: int, measure: Measure) -> int:
    if measure == "spaces":
        return state.owners.count(seat)
    if measure == "capitals":
        return sum(state.owners[space] == seat for space in rules.capitals)
    held = zip(state.owners, state.armies, strict=True)
    return sum(sum(army) for owner, army in held if owner == seat)


def is_out(rules: Numbered, state: State, seat: int) -> bool:
    return bool(rules.game.elimination) and seat not in state.owners


def has_captured(rules: Numbered, state: State, seat: int) -> bool:
    targets = rules.targets[seat]
    return bool(targets) and all(state.owners[space] == seat for space in targets)


def decided(rules: Numbered, state: State) -> State:
    """After a change on the board: without those who are out, and with any result."""
    seat, elimination = rules.seat(state), rules.game.elimination
    if has_captured(rules, state, seat):
        return state._replace(result=Result(seat, "capture"))
    if not elimination:
        return state
    if elimination == "capitals":
        seated = {state.owners[space] for space in rules.capitals}
        state = state._replace(owners=tuple(o if o in seated else NONE for o in state.owners))
    left = set(state.owners) - {NONE}
    if len(left) > 1:
        return state
    return state._replace(result=Result(max(left, default=NONE), "elimination"))


def counted(rules: Numbered, state: State) -> Result:
    """The result after the last round."""
    leaders = [seat for seat in range(len(rules.players)) if not is_out(rules, state, seat)]
    for measure in rules.game.play.victory.count:
        scores = {seat: score(rules, state, seat, measure) for seat in leaders}
        best, second, *_ = *sorted(scores.values(), reverse=True), 0
        leaders = [seat for seat in leaders if scores[seat] == best]
        if len(leaders) == 1:
            return Result(leaders[0], "count", measure, (best, second))
    favoured = rules.seats[rules.game.full_tie_winner]
    return Result(favoured if favoured in leaders else NONE, "full_tie")
