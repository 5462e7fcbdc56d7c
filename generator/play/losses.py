"""Whether the losses or the dice that a log gives for a battle are possible."""

import re
from collections.abc import Iterator

from generator.diagnostics import KitError, Place, counted, error
from generator.play.odds.battle import Battle, Rule, require_within_limit
from generator.play.odds.forces import Force, parse_force
from generator.play.odds.highest import HighestRule, Pair
from generator.play.odds.wording import combat_wording
from generator.play.turns import ATTACKER_LOST, DEFENDER_LOST, DEFENDERS, DICE, TROOPS, Turn

_VERSUS = re.compile(r"\s*(?:vs?\.?|[-–—:/])\s*", re.IGNORECASE)
_ROLL = re.compile(r"([0-9][0-9 ,]*)v([0-9][0-9 ,]*)")
_DICE_HINT = (
    'Write each roll as rolled, without a bonus, the attacker first: "652 v 44; 631 v 52". '
    "Or leave the dice out and give the losses."
)


def survivors(turn: Turn, rule: Rule, attacker: Force, defender: Force) -> tuple[Force, Force]:
    """What is left of both forces. Raises `KitError` if no dice can lead there."""
    require_within_limit(rule, attacker, turn.place(TROOPS))
    require_within_limit(rule, defender, turn.place(DEFENDERS))
    battle = Battle(rule, attacker, defender)
    stated = _stated(turn, ATTACKER_LOST, attacker), _stated(turn, DEFENDER_LOST, defender)
    if turn.dice:
        a, d = _rolled(turn, battle)
        left = battle.attacker[a].units, battle.defender[d].units
        lost = attacker.size - left[0], defender.size - left[1]
        for column, typed, rolled in zip((ATTACKER_LOST, DEFENDER_LOST), stated, lost, strict=True):
            if typed not in (None, rolled):
                message = f"These dice cost the attacker {lost[0]} and the defender {lost[1]}."
                hint = "Give every roll of the battle, or none. " + _rule_of_losses(rule, "bonus")
                raise KitError(error("log-wrong-losses", message, turn.place(column), hint))
    elif stated == (None, None):
        message, hint = "The battle has no result.", "Give the losses of both sides, or the dice."
        raise KitError(error("log-missing-cell", message, turn.place(ATTACKER_LOST), hint))
    else:
        lost = stated[0] or 0, stated[1] or 0
        left = attacker.size - lost[0], defender.size - lost[1]
        if min(left) < 0 or not battle.can_leave(*left):
            message = (
                f"With {attacker} against {defender}, no dice cost the attacker {lost[0]} "
                f"and the defender {lost[1]}."
            )
            place = turn.place(DEFENDER_LOST if left[1] < 0 else ATTACKER_LOST)
            hint = _why_not(battle, lost, left) + _rule_of_losses(rule)
            raise KitError(error("log-impossible-losses", message, place, hint))
    return attacker.strongest(left[0]), defender.strongest(left[1])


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


def _rolled(turn: Turn, battle: Battle) -> Pair:
    """The steps left after the dice of the log."""
    rule, (a, d) = battle.rule, battle.start
    if not isinstance(rule, HighestRule):
        message, hint = "Dice are not read for this kind of combat.", "Give only the losses."
        raise KitError(error("log-bad-cell", message, turn.place(DICE), hint))
    for number, (attacker, defender, place) in enumerate(_rolls(turn, rule.comparison.sides), 1):
        if not (a and d):
            message, hint = f"The battle was over before roll {number}.", _rule_of_losses(rule)
            raise KitError(error("log-impossible-dice", message, place, hint))
        due = rule.dice(battle.attacker[a], battle.defender[d])
        if (len(attacker), len(defender)) != due:
            message = (
                f"Roll {number} has {counted(len(attacker), 'die', 'dice')} against "
                f"{len(defender)}, where {due[0]} against {due[1]} are due."
            )
            wording = combat_wording(rule)
            hint = f"Rule: {wording['dice_limits']} {wording['dice']}"
            raise KitError(error("log-impossible-dice", message, place, hint))
        if wrong := [die for die in attacker + defender if not 1 <= die <= rule.comparison.sides]:
            message = f"Roll {number} has a {wrong[0]}, which is not on a d{rule.comparison.sides}."
            raise KitError(error("log-impossible-dice", message, place, _DICE_HINT))
        a_lost, d_lost = rule.comparison.losses(attacker, defender, battle.bonus(a, d))
        a, d = max(0, a - a_lost), max(0, d - d_lost)
    return a, d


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
