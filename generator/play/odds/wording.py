"""A combat rule in words. Sheets and findings print these, so they cannot disagree with it."""

from collections.abc import Iterable

from generator.diagnostics import counted
from generator.play.odds.battle import Rule
from generator.play.odds.combat_kinds import AttritionRule, BonusRule, HighestRule, HitsRule
from generator.play.odds.forces import Force, Unit

_HAIR = 1e-9
_TIES = {
    "defender": "The defender wins a tie.",
    "attacker": "The attacker wins a tie.",
    "both": "A tie costs both sides.",
    "neither": "A tie costs nothing.",
}


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = [*items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def percent(chance: float, digits: int = 0) -> str:
    """Without the sign. Only what is certain rounds to 0 or 100."""
    least = 10.0**-digits
    if chance in (0, 1):
        return f"{chance * 100:.0f}"
    if chance * 100 + _HAIR < least / 2:
        return f"<{least:.{digits}f}"
    if chance * 100 + _HAIR >= 100 - least / 2:
        return f">{100 - least:.{digits}f}"
    # A half goes up, as on a calculator, also where floating point leaves it a hair short.
    return f"{chance * 100 + _HAIR:.{digits}f}"


def described(rule: Rule, force: Force) -> str:
    if not isinstance(rule, HitsRule) or not rule.multiplier:
        return str(force)
    return f"{force} ({rule.multiplier} {rule.times(force)})"


def combat_wording(rule: Rule) -> dict[str, str]:
    """The steps of a battle in their order, each under the name by which a ruling cites it."""
    if isinstance(rule, HighestRule):
        steps = _highest(rule)
    else:
        steps = _hits(rule) if isinstance(rule, HitsRule) else _attrition(rule)
    return {name: text for name, text in steps.items() if text}


def _dice(count: int) -> str:
    return counted(count, "die", "dice")


def _highest(rule: HighestRule) -> dict[str, str]:
    attacker, defender = rule.dice_limits
    up_to = "" if rule.always_all_dice else "up to "
    each = (
        "one die for each unit" if all(u.dice == 1 for u in rule.units) else "the dice of each unit"
    )
    loss = "a unit" if all(unit.steps == 1 for unit in rule.units) else "a step"
    by_value = any(bonus.ratio for bonus in rule.bonuses)
    return {
        "dice_limits": f"The attacker rolls {up_to}{_dice(attacker)} and the defender "
        f"{up_to}{defender}, each with {rule.comparison.sides} sides.",
        "dice": "A side rolls all of its dice, however few units it has."
        if rule.always_all_dice
        else f"A side rolls {each} that it still has in the fight, up to its limit.",
        "unit_values": f"Combat value: {', '.join(f'{u.name} {u.value}' for u in rule.units)}."
        if by_value
        else "",
        "units": _unit_steps(rule.units, by_value),
        "bonus": " ".join(map(_bonus, rule.bonuses)),
        "bonus_timing": _bonus_timing(rule, by_value),
        "compare": "Compare the highest dice of the two sides"
        + (
            ", then the next highest, while both have one. "
            if min(attacker, defender) > 1
            else ". "
        )
        + _TIES[rule.comparison.ties],
        "losses": f"Each comparison costs both sides {loss}."
        if rule.comparison.both_lose
        else f"Only the side that loses a comparison loses {loss}.",
    }


def _unit_steps(units: tuple[Unit, ...], by_value: bool) -> str:
    if len(units) == 1 and units[0].dice == units[0].steps == 1:
        return ""
    alike: dict[tuple[int, int], list[str]] = {}
    for unit in units:
        alike.setdefault((unit.dice, unit.steps), []).append(unit.name)
    sentences = [
        f"Each {listed(names, 'or')} rolls {_dice(dice)} "
        f"and falls to {counted(n, 'loss', 'losses')}."
        for (dice, n), names in alike.items()
    ]
    sentences += ["Combat value counts only towards the bonus."] if by_value else []
    return " ".join(sentences + (["The weakest fall first."] if len(units) > 1 else []))


def _bonus(bonus: BonusRule) -> str:
    gain = f"{bonus.side} adds {signed(bonus.add)} to each die."
    if not bonus.ratio:
        return f"The {gain}"
    if bonus.ratio == 1:
        lead = "more combat value than" if bonus.strictly else "at least the combat value of"
    else:
        times = "twice" if bonus.ratio == 2 else f"{bonus.ratio:g} times"
        lead = f"{'more than' if bonus.strictly else 'at least'} {times} the value of"
    return f"With {lead} the other side, the {gain}"


def _bonus_timing(rule: HighestRule, by_value: bool) -> str:
    sentences = []
    if by_value:
        sentences.append(
            "Compare the two forces once, before the first roll; the bonus holds for the battle."
            if rule.bonus_fixed
            else "Compare the units still fighting, anew before each roll."
        )
    if len(rule.bonuses) > len({bonus.side for bonus in rule.bonuses}):
        sentences.append(
            "Bonuses add up." if rule.bonus_stacks else "Only the largest bonus counts."
        )
    if rule.bonuses:
        may = "never counts" if rule.comparison.capped else "may count"
        sentences.append(f"A die {may} for more than {rule.comparison.sides}.")
    return " ".join(sentences)


def _hits(rule: HitsRule) -> dict[str, str]:
    def hits(faces: int) -> str:
        low = rule.sides + 1 - faces if rule.aim_high else 1
        span = str(low) if faces == 1 else f"{low}–{low + faces - 1}"
        return f"hits on {span}" if faces else "cannot hit"

    attacker, defender = hits(rule.attacker_faces), hits(rule.defender_faces)
    plain = all(unit.dice == unit.steps for unit in rule.units)
    sizes = [
        f"{u.name}, {counted(u.steps, 'step')} and {_dice(u.dice)}"
        for u in rule.units
        if (u.steps, u.dice) != (1, 1)
    ]
    if not rule.one_roll:
        winner = "Roll again until a side has no steps left. If neither has, it is a draw."
    elif rule.stronger_wins:
        times = f" times its {rule.multiplier}" if rule.multiplier else ""
        winner = f"There is one roll. Each side counts its steps left{times}; the higher wins."
    else:
        winner = "There is one roll. A side wins only if it alone has steps left."
    return {
        "dice": f"Both sides roll at once, one d{rule.sides} for each step"
        + ("." if plain else " unless the unit has its own number of dice."),
        "units": f"At full strength: {'; '.join(sizes)}." if sizes else "",
        "hits": f"A die {attacker}."
        if attacker == defender
        else f"The attacker {attacker}, and the defender {defender}.",
        "losses": "Each hit costs the other side a step.",
        "winner": winner,
    }


def _attrition(rule: AttritionRule) -> dict[str, str]:
    dice = ", ".join(f"{unit.name} d{unit.sides}" for unit in rule.units)
    low = "1" if rule.casualty_on == 1 else f"{rule.casualty_on} or less"
    return {
        "dice": f"Both sides roll at once, one die for each unit: {dice}.",
        "losses": f"Each roll of {low} costs the roller's own side its weakest unit.",
        "loss_cap": "A side loses no more units in one roll than the other side had before it."
        if rule.losses_capped
        else "",
        "winner": "Roll again until a side has no units left. If neither has, it is a draw.",
    }
