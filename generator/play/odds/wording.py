"""A combat rule in words. Sheets and findings print these, so they cannot disagree with it."""

from collections.abc import Mapping

from generator.play.odds.battle import Rule
from generator.play.odds.combat_kinds import AttritionRule, BonusRule, HighestRule, HitsRule
from generator.play.odds.forces import Force, Unit
from generator.play.odds.rolls import RollRule
from generator.words import say

_HAIR = 1e-9


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))


def in_force(rules: Mapping[str, str]) -> dict[str, str]:
    """Those that have something to say."""
    return {name: text for name, text in rules.items() if text}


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
        return in_force(_highest(rule))
    return in_force(_hits(rule) if isinstance(rule, HitsRule) else _attrition(rule))


def dice_needed(rule: Rule) -> str:
    """For a list of what to bring, such as "3 dice with 6 sides"."""
    if isinstance(rule, HighestRule):
        return say("dice.needed", dice=_dice(max(rule.dice_limits)), sides=rule.comparison.sides)
    sides = [rule.sides] if isinstance(rule, HitsRule) else sorted({u.sides for u in rule.units})
    return say("dice.needed_some", sides=sides)


def roll_wording(roll: RollRule) -> str:
    low, high = roll.at_least, roll.at_most
    target = "at_most" if low is None else "at_least" if high is None else "between"
    return paragraph(
        say("roll.sum" if roll.dice > 1 else "roll.dice", dice=_dice(roll.dice), sides=roll.sides),
        say("roll.add" if roll.add > 0 else "roll.subtract", count=abs(roll.add)) * bool(roll.add),
        roll.modifier and say("roll.modifier", modifier=roll.modifier),
        say(f"roll.target_{target}", low=low, high=high) if roll.has_target else "",
    )


def _dice(count: int) -> str:
    return say("dice.count", count=count)


def _highest(rule: HighestRule) -> dict[str, str]:
    (attacker, defender), comparison = rule.dice_limits, rule.comparison
    limits = "highest.limits_always" if rule.always_all_dice else "highest.limits_up_to"
    dice = "one_each" if all(unit.dice == 1 for unit in rule.units) else "own"
    loss = "unit" if all(unit.steps == 1 for unit in rule.units) else "step"
    values = [say("highest.value", unit=unit.name, value=unit.value) for unit in rule.units]
    return {
        "dice_limits": say(
            limits, attacker=_dice(attacker), defender=defender, sides=comparison.sides
        ),
        "dice": say("highest.dice_always" if rule.always_all_dice else f"highest.dice_{dice}"),
        "unit_values": say("highest.values", values=values) if counts_value(rule) else "",
        "units": _unit_steps(rule.units, counts_value(rule)),
        "bonus": paragraph(*map(_bonus, rule.bonuses)),
        "bonus_timing": _bonus_timing(rule),
        "compare": paragraph(
            say("highest.compare", count=min(attacker, defender)),
            say(f"highest.ties_{comparison.ties}"),
        ),
        "losses": say(
            f"highest.both_lose_{loss}" if comparison.both_lose else f"highest.loser_loses_{loss}"
        ),
    }


def counts_value(rule: HighestRule) -> bool:
    return any(bonus.ratio for bonus in rule.bonuses)


def _unit_steps(units: tuple[Unit, ...], by_value: bool) -> str:
    if len(units) == 1 and units[0].dice == units[0].steps == 1:
        return ""
    alike: dict[tuple[int, int], list[str]] = {}
    for unit in units:
        alike.setdefault((unit.dice, unit.steps), []).append(unit.name)
    return paragraph(
        *(
            say("highest.unit", units=names, dice=_dice(dice), count=steps)
            for (dice, steps), names in alike.items()
        ),
        say("highest.value_use") if by_value else "",
        say("highest.weakest_first") if len(units) > 1 else "",
    )


def _bonus(bonus: BonusRule) -> str:
    key = "bonus.more_than" if bonus.strictly else "bonus.at_least"
    return say(
        key if bonus.ratio else "bonus.always",
        side=say(f"bonus.side_{bonus.side}"),
        add=signed(bonus.add),
        count=bonus.ratio if bonus.ratio % 1 else int(bonus.ratio),
    )


def _bonus_timing(rule: HighestRule) -> str:
    has_rivals = len(rule.bonuses) > len({bonus.side for bonus in rule.bonuses})
    cap = "bonus.capped" if rule.comparison.capped else "bonus.uncapped"
    return paragraph(
        say("bonus.fixed" if rule.bonus_fixed else "bonus.anew") if counts_value(rule) else "",
        say("bonus.stacks" if rule.bonus_stacks else "bonus.largest") if has_rivals else "",
        say(cap, sides=rule.comparison.sides) if rule.bonuses else "",
    )


def hitting_faces(rule: HitsRule) -> tuple[range, range]:
    """The attacker's and the defender's."""

    def faces(count: int) -> range:
        return (
            range(rule.sides + 1 - count, rule.sides + 1) if rule.aim_high else range(1, count + 1)
        )

    return faces(rule.attacker_faces), faces(rule.defender_faces)


def _hits(rule: HitsRule) -> dict[str, str]:
    attacker, defender = (
        "–".join(map(str, sorted({*faces[:1], *faces[-1:]}))) for faces in hitting_faces(rule)
    )
    if attacker == defender:
        hits = "hits.alike" if attacker else "hits.never"
    elif attacker and defender:
        hits = "hits.unlike"
    else:
        hits = "hits.only_attacker" if attacker else "hits.only_defender"
    if not rule.one_roll:
        winner = "hits.to_the_end"
    elif rule.stronger_wins:
        winner = "hits.stronger_times" if rule.multiplier else "hits.stronger"
    else:
        winner = "hits.survivor"
    is_plain = all(unit.dice == unit.steps for unit in rule.units)
    sizes = say("hits.between_sizes").join(
        say("hits.size", unit=u.name, steps=say("unit.steps", count=u.steps), dice=_dice(u.dice))
        for u in rule.units
        if (u.steps, u.dice) != (1, 1)
    )
    return {
        "dice": say("hits.dice" if is_plain else "hits.dice_own", sides=rule.sides),
        "units": sizes and say("hits.sizes", sizes=sizes),
        "hits": say(hits, faces=attacker, attacker=attacker, defender=defender),
        "losses": say("hits.losses"),
        "winner": say(winner, multiplier=rule.multiplier),
    }


def _attrition(rule: AttritionRule) -> dict[str, str]:
    dice = [say("attrition.die", unit=unit.name, sides=unit.sides) for unit in rule.units]
    return {
        "dice": say("attrition.dice", dice=dice),
        "losses": say("attrition.losses", count=rule.casualty_on),
        "loss_cap": say("attrition.cap") if rule.losses_capped else "",
        "winner": say("attrition.winner"),
    }
