"""A battle, from the first roll to the advance."""

from collections.abc import Sequence

from generator.play.engine import cards, turns
from generator.play.engine.armies import Choice, minus, plus, with_holdings
from generator.play.engine.numbered import Numbered
from generator.play.engine.state import (
    FIGHT_ON,
    GIVE_UP,
    NONE,
    Action,
    Army,
    Phase,
    Refusal,
    Retreat,
    State,
    Task,
)
from generator.play.odds.battle import Battle, most_steps
from generator.play.odds.combat_kinds import Pair


def battle_of(rules: Numbered, task: Task) -> Battle:
    return rules.battle(task.attackers, task.defenders, task.shift)


def attackers(rules: Numbered, state: State, origin: int, target: int) -> Choice:
    limit = most_steps(rules.game.combat) if any(state.armies[target]) else 0
    return Choice(
        "commit", state.armies[origin], rules.game.garrison, False, rules.unit_steps, limit
    )


def defenders(rules: Numbered, state: State, target: int) -> Choice:
    pool, limit = state.armies[target], most_steps(rules.game.combat)
    has_say = state.owners[target] != NONE and rules.game.play.held_back != "forbidden"
    return Choice("held_back", pool, 0, not (has_say and any(pool)), rules.unit_steps, limit)


def size_refusal(rules: Numbered, state: State, target: int) -> Refusal | None:
    """Defenders who must all fight can be too many for a battle to be worked out."""
    if sum(state.armies[target]) <= rules.surely_few_enough:
        return None
    choice = defenders(rules, state, target)
    return choice.refusal(choice.pool) if choice.takes_all else None


def advancing(rules: Numbered, task: Task) -> Choice:
    if not _is_won(task):
        return Choice("advance", rules.no_troops, takes_all=True)
    return Choice("advance", survivors(rules, task)[0], takes_all=rules.game.play.advance == "all")


def survivors(rules: Numbered, task: Task) -> tuple[Army, Army]:
    """Of those who fight. A worn unit counts, and is whole again after the battle."""
    if not any(task.defenders):
        return task.attackers, task.defenders
    return rules.standing(task.attackers, task.left[0]), rules.standing(
        task.defenders, task.left[1]
    )


def _is_won(task: Task) -> bool:
    return task.left[0] > 0 and (not task.left[1] or task.refuge != NONE)


def _at(state: State, task: Task, phase: Phase, left: Pair, refuge: int = NONE) -> State:
    return state.doing(Task(phase, *task[1:-2], left, refuge))


def joined(rules: Numbered, state: State, task: Task, fighting: Army) -> State:
    """Once both sides have said who fights."""
    task = task._replace(picked=(), defenders=fighting)
    if not any(fighting):
        return _at(state, task, "advance", (sum(task.attackers), 0))
    if state.effects:
        shift, effects = cards.dice_for(state, rules.seat(state), task.target)
        state, task = state._replace(effects=effects), task._replace(shift=shift)
    return _at(state, task, "roll", (rules.steps(task.attackers), rules.steps(fighting)))


def after_roll(rules: Numbered, state: State, task: Task, left: Pair) -> State:
    if not all(left):
        scatters = left[0] and _may_scatter(rules, state, task) and _refuges(rules, state, task)
        return _at(state, task, "scatter" if scatters else "advance", left)
    if rules.game.play.retreat in ("both", "attacker") or _is_stuck(rules, task, left):
        return _at(state, task, "press", left)
    return _at(state, task, "stand" if _may_retreat(rules, state, task) else "roll", left)


def _is_stuck(rules: Numbered, task: Task, left: Pair) -> bool:
    """If no dice can cost anything, the attackers go back whatever the rules say."""
    outcomes = rules.roll(task, left)
    return len(outcomes) == 1 and (0, 0) in outcomes


def _refuges(rules: Numbered, state: State, task: Task) -> list[int]:
    owner = state.owners[task.target]
    return (
        [] if owner == NONE else [n for n in rules.exits[task.target] if state.owners[n] == owner]
    )


def _may_retreat(rules: Numbered, state: State, task: Task) -> bool:
    return rules.game.play.retreat in ("both", "defender") and bool(_refuges(rules, state, task))


def _may_scatter(rules: Numbered, state: State, task: Task) -> bool:
    return rules.game.play.held_back == "retreat" and task.defenders != state.armies[task.target]


def decisions(rules: Numbered, state: State, task: Task) -> Sequence[Action]:
    if task.phase == "press":
        return FIGHT_ON, GIVE_UP
    retreats = map(Retreat, _refuges(rules, state, task))
    return (FIGHT_ON, *retreats) if task.phase == "stand" else tuple(retreats)


def decide(rules: Numbered, state: State, task: Task, action: Action) -> State | Refusal:
    phase, left = task.phase, task.left
    if action == FIGHT_ON and phase in ("press", "stand"):
        if phase == "press" and _may_retreat(rules, state, task):
            return _at(state, task, "stand", left)
        return _at(state, task, "advance" if _is_stuck(rules, task, left) else "roll", left)
    if action == GIVE_UP:
        is_allowed = phase == "press"
        return _at(state, task, "advance", left) if is_allowed else Refusal("retreat", "fighting")
    if isinstance(action, Retreat):
        refusal = _retreat_refusal(rules, state, task, action.refuge)
        return refusal or _at(state, task, "advance", left, action.refuge)
    return Refusal("retreat", "not now")


def _retreat_refusal(rules: Numbered, state: State, task: Task, refuge: int) -> Refusal | None:
    owner, (a, d) = state.owners[task.target], task.left
    if not a:
        return Refusal("retreat", "attackers fell")
    if not d and not _may_scatter(rules, state, task):
        return Refusal("held_back", "defenders fell")
    if d and rules.game.play.retreat not in ("both", "defender"):
        return Refusal("retreat", "must stand")
    if owner == NONE:
        return Refusal("retreat", "neutral")
    if refuge not in rules.exits[task.target]:
        return Refusal("retreat", "not a neighbour")
    if state.owners[refuge] != owner:
        return Refusal("retreat", "not a refuge")
    return None if task.phase in ("stand", "scatter") else Refusal("retreat", "not now")


def advanced(rules: Numbered, state: State, task: Task, entering: Army) -> State:
    seat, armies, defender = rules.seat(state), state.armies, state.owners[task.target]
    attacking, defending = survivors(rules, task)
    at_home = plus(minus(armies[task.origin], task.attackers), minus(attacking, entering))
    remaining = plus(minus(armies[task.target], task.defenders), defending)
    holdings = [
        (task.origin, seat, at_home),
        (task.target, seat, entering) if _is_won(task) else (task.target, defender, remaining),
    ]
    if task.refuge != NONE:
        holdings.append((task.refuge, defender, plus(armies[task.refuge], remaining)))
    return turns.finished(rules, with_holdings(state, *holdings))
