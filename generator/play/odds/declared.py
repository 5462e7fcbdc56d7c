"""Turns a kit's `[combat.NAME]` sections into rules with plain numbers."""

from dataclasses import fields, replace

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.combat import (
    AttritionCombat,
    Bonus,
    Combat,
    HighestCombat,
    HitsCombat,
    UnitType,
)
from generator.model.kit import Kit
from generator.model.names import title_of
from generator.model.settings import KIT_FILE
from generator.model.table import column_key
from generator.play.odds.amounts import Amounts
from generator.play.odds.battle import MAX_COMPARED_DICE, Rule
from generator.play.odds.combat_kinds import (
    AttritionRule,
    BonusRule,
    DiceComparison,
    HighestRule,
    HitsRule,
)
from generator.play.odds.forces import Unit, plural_of
from generator.words import say_with_english

MAX_SIDES = 100
MAX_COMPARED_SIDES = 20
MAX_BONUSES = 8
MAX_UNIT_DICE = 10
MAX_UNIT_STEPS = 20
MAX_VALUE = 1000


def combat_rule(kit: Kit, name: str = "", named_at: Place | None = None) -> Rule:
    """The combat `name`, or else that of `[play]`, or else the first. Raises `KitError`."""
    combats, play = kit.settings.combat, kit.settings.play
    if not combats:
        hint = 'Add a section such as [combat.battle] with kind = "highest" to kit.toml.'
        message = "The kit declares no combat."
        raise KitError(error("no-combat", message, named_at or Place(KIT_FILE), hint))
    if not name and play and play.combat:
        name, named_at = play.combat, play.place("combat")
    stated = _find(kit, name or next(iter(combats)), named_at or Place(KIT_FILE))
    section, amounts = _with_inherited(kit, stated), Amounts(kit)
    rule: Rule
    if isinstance(section, HighestCombat):
        rule = _highest(section, amounts)
    elif isinstance(section, HitsCombat):
        rule = _hits(section, amounts)
    else:
        rule = _attrition(section, amounts)
    amounts.finish()
    return rule


def _find(kit: Kit, name: str, place: Place) -> Combat:
    combats = kit.settings.combat
    by_key = {column_key(key): section for key, section in combats.items()}
    if section := combats.get(name) or by_key.get(column_key(name)):
        return section
    hint = did_you_mean(name, combats, f"The combats are: {', '.join(combats)}.")
    raise KitError(error("unknown-combat", f'There is no combat "{name}".', place, hint))


def _with_inherited(kit: Kit, section: Combat) -> Combat:
    last, seen = section, {section.key}
    while last.like:
        place = last.place("like")
        last = _find(kit, last.like, place)
        if last.key in seen or last.kind != section.kind:
            hint = f'Name a combat of kind "{section.kind}" that does not lead back to this one.'
            message = f'"{section.key}" cannot be like "{last.key}".'
            raise KitError(error("bad-combat", message, place, hint))
        seen.add(last.key)
        keys = [f.name for f in fields(section) if getattr(section, f.name) is None]
        if isinstance(section, HitsCombat) and section.hits_on is not None:
            keys = [key for key in keys if not key.endswith("_hits_on")]
        # An inherited key keeps its line, so that a fault in it is reported once, where it stands.
        lines = {(*section.origin.path, key): last.place(key).line or 0 for key in keys}
        origin = section.origin._replace(lines={**section.origin.lines, **lines})
        section = replace(section, origin=origin, **{key: getattr(last, key) for key in keys})
    return section


def _unit(section: UnitType, **numbers: int) -> Unit:
    return Unit(section.key, section.plural or plural_of(section.key), **numbers)


def _unnamed(key: str) -> Unit:
    """For a combat that names no units."""
    return Unit(say_with_english(key, count=1), say_with_english(key, count=2))


def _highest(section: HighestCombat, amounts: Amounts) -> HighestRule:
    units = tuple(
        _unit(
            unit,
            value=amounts.whole(unit, "value", 0, MAX_VALUE),
            dice=amounts.whole(unit, "dice", 1, MAX_UNIT_DICE),
            steps=amounts.whole(unit, "steps", 1, MAX_UNIT_STEPS),
        )
        for unit in (section.units or {}).values()
    )
    bonuses = section.bonus or ()
    if len(bonuses) > MAX_BONUSES:
        message, hint = f"There are {len(bonuses)} bonuses.", f"Keep to {MAX_BONUSES}."
        amounts.problems.append(error("bad-combat", message, section.place("bonus"), hint))
    return HighestRule(
        section.key,
        title_of(section.key, section.title),
        units or (_unnamed("unit.unit"),),
        DiceComparison(
            sides=amounts.whole(section, "sides", 2, MAX_COMPARED_SIDES, default=6),
            ties=section.ties or "defender",
            both_lose=section.losses == "both",
            capped=bool(section.bonus_capped),
        ),
        dice_limits=(
            amounts.whole(section, "attacker_dice", 1, MAX_COMPARED_DICE, default=3),
            amounts.whole(section, "defender_dice", 1, MAX_COMPARED_DICE, default=2),
        ),
        always_all_dice=section.dice == "always",
        bonuses=tuple(_bonus(bonus, amounts) for bonus in bonuses),
        bonus_fixed=section.bonus_timing == "fixed",
        bonus_stacks=bool(section.bonus_stacks),
    )


def _bonus(bonus: Bonus, amounts: Amounts) -> BonusRule:
    strictly = bonus.more_than is not None
    if strictly and bonus.at_least is not None:
        message = 'A bonus has both "more_than" and "at_least".'
        amounts.problems.append(error("bad-combat", message, bonus.place(), "Keep one of them."))
    ratio = amounts.number(bonus, "more_than" if strictly else "at_least", 0, MAX_VALUE)
    add = amounts.whole(bonus, "add", -MAX_COMPARED_SIDES, MAX_COMPARED_SIDES)
    return BonusRule(bonus.side, add, ratio, strictly)


def _hits(section: HitsCombat, amounts: Amounts) -> HitsRule:
    units = []
    for unit in (section.units or {}).values():
        steps = amounts.whole(unit, "steps", 1, MAX_UNIT_STEPS)
        dice = amounts.whole(unit, "dice", 0, MAX_UNIT_DICE, default=steps)
        units.append(_unit(unit, steps=steps, dice=dice))
    sides, aim_high = amounts.whole(section, "sides", 2, MAX_SIDES, 6), section.aim == "high"
    faces = []
    for key in ("attacker_hits_on", "defender_hits_on"):
        key = "hits_on" if getattr(section, key) is None else key
        _require(section, key, "It is the number that a die must make.", amounts)
        target = amounts.whole(section, key, 0, sides)
        faces.append(sides + 1 - target if aim_high and target else target)
    multiplier = section.multiplier
    return HitsRule(
        section.key,
        title_of(section.key, section.title),
        tuple(units) or (_unnamed("unit.step"),),
        sides,
        attacker_faces=faces[0],
        defender_faces=faces[1],
        aim_high=aim_high,
        one_roll=section.fight != "to-the-end",
        stronger_wins=section.winner != "survivor",
        multiplier=multiplier.name if multiplier else "",
        default_multiplier=amounts.whole(multiplier, "default", 0, MAX_VALUE) if multiplier else 1,
    )


def _attrition(section: AttritionCombat, amounts: Amounts) -> AttritionRule:
    _require(section, "units", "It gives each unit's die: { knight = 10, archer = 6 }.", amounts)
    _require(section, "casualty_on", "A roll up to this number is a casualty.", amounts)
    units = (section.units or {}).values()
    return AttritionRule(
        section.key,
        title_of(section.key, section.title),
        tuple(_unit(unit, sides=amounts.whole(unit, "sides", 2, MAX_SIDES)) for unit in units),
        amounts.whole(section, "casualty_on", 1, MAX_SIDES),
        bool(section.losses_capped),
    )


def _require(section: Combat, key: str, meaning: str, amounts: Amounts) -> None:
    if getattr(section, key) in (None, {}):
        message = f'[combat.{section.key}] needs "{key}".'
        hint = f'Add a line "{key} = …" there. {meaning}'
        amounts.problems.append(error("missing-key", message, section.place(), hint))
