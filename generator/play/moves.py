"""Reads the row of a move or an attack as the engine's actions, and words what it refuses."""

import re
from collections.abc import Iterator

from generator.diagnostics import KitError, Place, counted, error
from generator.model.names import sentence
from generator.model.table import parse_number
from generator.play.engine.armies import minus
from generator.play.engine.core import allowed
from generator.play.engine.state import (
    FIGHT_ON,
    GIVE_UP,
    Army,
    Attack,
    Move,
    Refusal,
    Retreat,
    State,
)
from generator.play.log_row import LogRow
from generator.play.odds.battle import Battle, Rule
from generator.play.odds.combat_kinds import HighestRule, Pair
from generator.play.odds.forces import Force, parse_force
from generator.play.odds.wording import combat_wording
from generator.play.turn_log import (
    ATTACKER_LOST,
    DEFENDER_LOST,
    DEFENDERS,
    DICE,
    FROM,
    MOVED_IN,
    RETREAT,
    TO,
    TROOPS,
    Turn,
)
from generator.words import listed

_VERSUS = re.compile(r"\s*(?:vs?\.?|[-–—:/])\s*", re.IGNORECASE)
_ROLL = re.compile(r"([0-9][0-9 ,]*)v([0-9][0-9 ,]*)")
_DICE_HINT = (
    'Write each roll as rolled, without a bonus, the attacker first: "652 v 44; 631 v 52". '
    "Or leave the dice out and give the losses."
)


def moved(row: LogRow, state: State) -> State:
    return _sent(row, state, Move(row.space(FROM), row.space(TO)))


def attacked(row: LogRow, state: State) -> State:
    engine, route = row.engine, Attack(row.space(FROM), row.space(TO))
    state = _sent(row, state, route)
    choice = engine.choice(state)
    where = engine.spaces[route.target]
    fighting = row.army(DEFENDERS, choice.pool, where) if row.turn.text(DEFENDERS) else choice.pool
    if refusal := choice.refusal(fighting):
        raise row.troops_foul(refusal, DEFENDERS, choice.pool, fighting, where)
    state = allowed(engine.choose(state, fighting))
    if any(fighting):
        state = _rolled(row, state) if row.turn.dice else _fought(row, state)
    return _advanced(row, _left(row, state, route.target))


def _sent(row: LogRow, state: State, route: Move | Attack) -> State:
    engine, after = row.engine, row.engine.apply(state, route)
    if isinstance(after, Refusal) and after.reason not in ("garrison", "too large"):
        raise _route_foul(row, state, route, after)
    choice, origin = engine.sendable(state, route), engine.spaces[route.origin]
    army = row.army(TROOPS, choice.pool, origin)
    if refusal := choice.refusal(army):
        raise row.troops_foul(refusal, TROOPS, choice.pool, army, origin)
    if isinstance(after, Refusal):
        present = state.armies[route.target]
        raise row.troops_foul(after, DEFENDERS, present, present, engine.spaces[route.target])
    return allowed(engine.choose(after, army))


def _route_foul(row: LogRow, state: State, route: Move | Attack, refusal: Refusal) -> KitError:
    engine, hint = row.engine, row.rule(refusal.rule)
    origin, target = engine.spaces[route.origin], engine.spaces[route.target]
    if refusal.reason == "not yours":
        return row.not_held(state, route.origin, FROM, refusal)
    if refusal.reason == "not a neighbour":
        hint += f" {origin} leads to {listed(engine.game.exits[origin]) or 'nowhere'}."
        return row.foul("log-not-neighbour", f"{target} is not a neighbour of {origin}.", TO, hint)
    so = "it takes an attack to get in" if isinstance(route, Move) else "there is nobody to attack"
    message = f"{target} is {row.whose(state, route.target)}, so {so}."
    return row.foul("log-wrong-target", message, TO, hint)


def _left(row: LogRow, state: State, space: int) -> State:
    """After the last roll. Where both sides stand and the log names no refuge, the attacker gave
    up. The refuge of those held back may go unsaid if there is only one."""
    engine, task = row.engine, state.task
    assert task is not None
    if row.turn.text(RETREAT):
        refuge = row.space(RETREAT)
        state = allowed(engine.apply(state, FIGHT_ON)) if task.phase == "press" else state
        after = engine.apply(state, Retreat(refuge))
        if isinstance(after, Refusal):
            message = sentence(_why_no_retreat(row, state, space, refuge, after))
            raise row.foul("log-bad-retreat", message, RETREAT, row.rule(after.rule))
        return after
    if task.phase == "advance":
        return state
    if task.phase == "scatter":
        refuges = [action for action in engine.actions(state) if isinstance(action, Retreat)]
        if len(refuges) > 1:
            held_back = engine.force(minus(state.armies[space], task.defenders))
            here = engine.spaces[space]
            message = f"The log does not say where the {held_back} held back in {here} went."
            hint = f"Write {listed((engine.spaces[r.refuge] for r in refuges), 'or')} there."
            raise row.foul("log-missing-cell", message, RETREAT, hint)
        return allowed(engine.apply(state, refuges[0]))
    after = engine.apply(state, GIVE_UP)
    if isinstance(after, Refusal):
        attackers, defenders = map(engine.force, engine.survivors(state))
        message = f"{attackers} and {defenders} are still fighting."
        raise row.foul("log-bad-retreat", message, RETREAT, row.rule(after.rule))
    return after


def _why_no_retreat(row: LogRow, state: State, space: int, refuge: int, refusal: Refusal) -> str:
    here, there, task = row.engine.spaces[space], row.engine.spaces[refuge], state.task
    is_left_empty = task and refuge == task.origin and state.armies[refuge] == task.attackers
    whose = "empty" if is_left_empty else row.whose(state, refuge)
    return {
        "attackers fell": "All attackers have fallen, so nobody retreats.",
        "defenders fell": f"No defender of {here} is left to retreat.",
        "must stand": "The defender may not give up.",
        "neutral": f"{here} is neutral, so its defenders cannot retreat.",
        "not a neighbour": f"{there} is not a neighbour of {here}.",
        "not a refuge": f"{row.called(state.owners[space])} cannot retreat to {there}, which is "
        f"{whose}. If it was the attacker who gave up, leave the cell blank.",
    }[refusal.reason]


def _advanced(row: LogRow, state: State) -> State:
    engine, text = row.engine, row.turn.text(MOVED_IN)
    choice = engine.choice(state)
    entering: Army = choice.pool
    if text and text.casefold() != "all" and parse_number(text) != sum(entering):
        if choice.takes_all and not _names_all(row, entering):
            message = f"Here {engine.force(entering)} move in, not {text}."
            raise row.foul("log-bad-advance", message, MOVED_IN, row.rule(choice.rule))
        entering = row.army(MOVED_IN, choice.pool, "The attack")
    if refusal := choice.refusal(entering):
        raise row.troops_foul(refusal, MOVED_IN, choice.pool, entering, "The attack")
    return allowed(engine.choose(state, entering))


def _names_all(row: LogRow, entering: Army) -> bool:
    """As "5 armies" may, under "Moved in"."""
    is_named = any(entering) and parse_number(row.turn.text(MOVED_IN)) is None
    return is_named and row.army(MOVED_IN, entering, "The attack") == entering


def _losses(row: LogRow, state: State) -> tuple[Force, Force, tuple[int | None, int | None]]:
    """Both forces as they go into the battle, and the losses that the row states."""
    attacker, defender = map(row.engine.force, row.engine.survivors(state))
    stated = _stated(row.turn, ATTACKER_LOST, attacker), _stated(row.turn, DEFENDER_LOST, defender)
    return attacker, defender, stated


def _fought(row: LogRow, state: State) -> State:
    attacker, defender, stated = _losses(row, state)
    if stated == (None, None):
        hint = "Give the losses of both sides, or the dice."
        raise row.foul("log-missing-cell", "The battle has no result.", ATTACKER_LOST, hint)
    lost = stated[0] or 0, stated[1] or 0
    left = attacker.size - lost[0], defender.size - lost[1]
    after = row.engine.fight_until(state, left)
    if isinstance(after, Refusal):
        message = (
            f"With {attacker} against {defender}, no dice cost the attacker {lost[0]} "
            f"and the defender {lost[1]}."
        )
        battle = row.engine.battle_in(state)
        hint = _why_not(battle, lost, left) + _rule_of_losses(battle.rule) + _cards_in(battle)
        column = DEFENDER_LOST if left[1] < 0 else ATTACKER_LOST
        raise row.foul("log-impossible-losses", message, column, hint)
    return after


def _stated(turn: Turn, column: str, force: Force) -> int | None:
    """A count, `all`, or a count with the name of the side's only unit."""
    text, units = turn.text(column), [unit for unit, _ in force.groups]
    if text.casefold() == "all":
        return force.size
    if len(units) == 1 and re.fullmatch(r"[1-9][0-9]* +[^\W\d].*", text):
        return parse_force(text, units, turn.place(column)).size
    return turn.number(column)


def _why_not(battle: Battle, lost: Pair, left: Pair) -> str:
    if min(left) < 0:
        return "A side cannot lose more than it fights with. "
    totals = {sum(lost) for lost in battle.exchange(*battle.start)}
    if len(totals) == 1 and sum(lost) < min(totals):
        return f"The first roll costs {min(totals)} in all. "
    if left == (0, 0):
        return "Both sides cannot fall. "
    return "Count again, roll by roll. "


def _rule_of_losses(rule: Rule, *more: str) -> str:
    wording = combat_wording(rule)
    cited = (*more, "compare", "hits", "losses", "loss_cap")
    return "Rule: " + " ".join(wording[name] for name in cited if name in wording)


def _cards_in(battle: Battle) -> str:
    changes = [
        f"{number:+} {what} for the {side}"
        for what, numbers in (("on each die", battle.shift.add), ("in dice", battle.shift.extra))
        for side, number in zip(("attacker", "defender"), numbers, strict=True)
        if number
    ]
    return f" Here, cards give {listed(changes)}." if changes else ""


def _rolled(row: LogRow, state: State) -> State:
    engine, (attacker, defender, stated) = row.engine, _losses(row, state)
    battle = engine.battle_in(state)
    rule = battle.rule
    if not isinstance(rule, HighestRule):
        message = "Dice are not read for this kind of combat."
        raise row.foul("log-bad-cell", message, DICE, "Give only the losses.")
    for number, (a_dice, d_dice, place) in enumerate(_rolls(row.turn, rule.comparison.sides), 1):
        after = engine.throw(state, a_dice, d_dice)
        if isinstance(after, Refusal):
            assert state.task is not None
            message, hint = f"The battle was over before roll {number}.", _rule_of_losses(rule)
            if after.reason == "wrong number":
                due = battle.dice(*state.task.left)
                message = (
                    f"Roll {number} has {counted(len(a_dice), 'die', 'dice')} against "
                    f"{len(d_dice)}, where {due[0]} against {due[1]} are due."
                )
                hint = row.rule("dice_limits", "dice") + _cards_in(battle)
            elif after.reason == "no such face":
                sides, hint = rule.comparison.sides, _DICE_HINT
                message = f"Roll {number} has a {after.number}, which is not on a d{sides}."
            raise KitError(error("log-impossible-dice", message, place, hint))
        state = after
    left = engine.survivors(state)
    lost = attacker.size - sum(left[0]), defender.size - sum(left[1])
    for column, typed, rolled in zip((ATTACKER_LOST, DEFENDER_LOST), stated, lost, strict=True):
        if typed not in (None, rolled):
            message = f"These dice cost the attacker {lost[0]} and the defender {lost[1]}."
            hint = "Give every roll of the battle, or none. " + _rule_of_losses(rule, "bonus")
            raise row.foul("log-wrong-losses", message, column, hint + _cards_in(battle))
    return state


def _rolls(turn: Turn, sides: int) -> Iterator[tuple[list[int], list[int], Place]]:
    die = "[0-9]" if sides < 10 else "[0-9]{1,3}"
    for text, place in turn.dice:
        for part in re.split(
            r"[;|\n]", _VERSUS.sub("v", " ".join(text.replace("\n", ";").split()))
        ):
            # Spaces and commas stand between dice, unless they stand between whole rolls.
            for typed in re.split("[ ,]+", part) if part.count("v") > 1 else [part]:
                if roll := _ROLL.fullmatch(typed.strip()):
                    attacker, defender = ([*map(int, re.findall(die, s))] for s in roll.groups())
                    yield attacker, defender, place
                elif typed.strip():
                    message = f'"{text:.80}" cannot be read as dice.'
                    raise KitError(error("log-bad-cell", message, place, _DICE_HINT))
