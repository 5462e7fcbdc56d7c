"""A worked example: one roll of a battle, with the losses that the combat's own code gives."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from generator.diagnostics import KitError, Place, error
from generator.play.odds.battle import Battle, Rule
from generator.play.odds.combat_kinds import HighestRule, HitsRule, Pair, volley
from generator.play.odds.forces import Force
from generator.play.odds.wording import counts_value, hitting_faces, paragraph, signed
from generator.words import say

MAX_EXAMPLE_DICE = 20
_TRIES = 300
_TIE_OUTCOMES = {(1, 0): "defender", (0, 1): "attacker", (1, 1): "both", (0, 0): "neither"}

Dice = Sequence[Sequence[int]]
"""The attacker's and the defender's."""


def usual_forces(rule: Rule) -> tuple[Force, Force]:
    """For an example that names none. Where every unit rolls, they are few."""
    unit = rule.units[0]
    sizes = (10, 6) if isinstance(rule, HighestRule) else (3, 2) if unit.dice <= 2 else (1, 1)
    return Force.of({unit: sizes[0]}), Force.of({unit: sizes[1]})


def worked_example(rule: Rule, attacker: Force, defender: Force, typed_dice: str = "") -> str:
    """Without dice, it picks a telling throw, and always the same. Raises `KitError`."""
    battle = Battle(rule, attacker, defender)
    sides = _sides(battle)
    if typed_dice:
        dice = _read_dice(typed_dice, sides)
    else:
        dice = max(_throws(sides), key=lambda throw: _interest(battle, throw))
    if isinstance(rule, HighestRule):
        dice = [sorted(faces, reverse=True) for faces in dice]
    lost = _losses(battle, dice)
    forces = list(zip((attacker, defender), lost, strict=True))
    values = battle.attacker[-1].value, battle.defender[-1].value
    return paragraph(
        _both("example.forces", (attacker, defender)),
        _both("example.values", values) * (isinstance(rule, HighestRule) and counts_value(rule)),
        _both("example.rolls", [list(faces) or say("example.no_dice") for faces in dice]),
        *_reckoning(battle, dice),
        _both("example.losses", [_lost(force, steps) for force, steps in forces]),
        _both("example.left", [_left(force, steps) for force, steps in forces]),
    )


def _both(key: str, pair: Sequence[object]) -> str:
    """A force is a tuple, which would be taken for a list."""
    attacker, defender = (str(each) if isinstance(each, Force) else each for each in pair)
    return say(key, attacker=attacker, defender=defender)


def _sides(battle: Battle) -> Dice:
    """Of each die that the first roll has."""
    rule, ladders = battle.rule, (battle.attacker, battle.defender)
    if isinstance(rule, HighestRule):
        return [[rule.comparison.sides] * n for n in rule.dice(ladders[0][-1], ladders[1][-1])]
    if (most := max(ladder[-1].dice for ladder in ladders)) > MAX_EXAMPLE_DICE:
        hint = f"Use smaller forces, with up to {MAX_EXAMPLE_DICE} dice a side."
        raise KitError(error("bad-example", f"The example has {most} dice.", Place(), hint))
    if isinstance(rule, HitsRule):
        return [[rule.sides] * ladder[-1].dice for ladder in ladders]
    return [[rung.last_sides for _, rung in pairwise(ladder)] for ladder in ladders]


def _read_dice(typed: str, sides: Dice) -> Dice:
    """`6 3 1 v 5 3`, or `631 v 53`."""
    halves = [re.findall("[0-9]{1,20}", half) for half in re.split("(?i)v", typed)]
    dice = [
        list(map(int, numbers[0] if len(numbers) == 1 < len(own) else numbers))
        for numbers, own in zip(halves, sides, strict=False)
    ]
    if len(halves) == 2 and all(
        len(faces) == len(own) and all(1 <= f <= most for f, most in zip(faces, own, strict=True))
        for faces, own in zip(dice, sides, strict=True)
    ):
        return dice
    highest = " v ".join(" ".join(map(str, own)) for own in sides)
    hint = f'Under these rules the highest throw is "{highest}". Or leave the dice out.'
    raise KitError(error("bad-example", f'These forces cannot roll "{typed:.60}".', Place(), hint))


def _throws(sides: Dice) -> Iterator[Dice]:
    chance = Random(1)  # Python keeps the series of `random()` alike in all its versions.
    for _ in range(_TRIES):
        yield [[1 + int(chance.random() * most) for most in own] for own in sides]


def _interest(battle: Battle, dice: Dice) -> tuple[bool, bool, bool, int]:
    """A tie teaches most. The choice is blind to who wins it, so the dice stay if that changes."""
    variety = len(set(dice[0])) + len(set(dice[1])) + len({*dice[0], *dice[1]})
    if isinstance(battle.rule, HighestRule):
        leads = [a - d for a, d in zip(*_scores(battle, dice), strict=False)]
        return 0 in leads, leads[0] > 0, True, variety
    lost = _losses(battle, dice)
    are_left = all(steps < start for steps, start in zip(lost, battle.start, strict=True))
    return all(lost), any(lost), are_left, variety


def _scores(battle: Battle, dice: Dice) -> Dice:
    assert isinstance(battle.rule, HighestRule)
    score = battle.rule.comparison.score
    return [
        sorted((score(face, bonus) for face in faces), reverse=True)
        for faces, bonus in zip(dice, battle.bonus(*battle.start), strict=True)
    ]


def _counting(battle: Battle, dice: Dice) -> list[int]:
    """How many of each side's dice are hits, or casualties."""
    rule = battle.rule
    assert not isinstance(rule, HighestRule)
    wanted = (
        hitting_faces(rule) if isinstance(rule, HitsRule) else [range(rule.casualty_on + 1)] * 2
    )
    return [sum(face in own for face in faces) for faces, own in zip(dice, wanted, strict=True)]


def _losses(battle: Battle, dice: Dice) -> Pair:
    rule, (a, d) = battle.rule, battle.start
    if isinstance(rule, HighestRule):
        a_lost, d_lost = rule.comparison.losses(dice[0], dice[1], battle.bonus(a, d))
        return min(a_lost, a), min(d_lost, d)
    attacker, defender = ([0.0] * count + [1.0] for count in _counting(battle, dice))
    certain = volley(rule, [attacker] * (a + 1), [defender] * (d + 1), a, d)
    return certain[0].index(1), certain[1].index(1)


def _reckoning(battle: Battle, dice: Dice) -> Iterator[str]:
    rule = battle.rule
    if not isinstance(rule, HighestRule):
        noun = "example.hit" if isinstance(rule, HitsRule) else "example.casualty"
        yield _both("example.counting", [say(noun, count=n) for n in _counting(battle, dice)])
        return
    scores = _scores(battle, dice)
    for side, bonus, own in zip(
        ("attacker", "defender"), battle.bonus(*battle.start), scores, strict=True
    ):
        if bonus:
            yield say(
                "example.bonus", side=say(f"bonus.side_{side}"), add=signed(bonus), scores=own
            )
    for a, d in zip(*scores, strict=False):
        if a == d:
            yield say(f"example.tie_{_TIE_OUTCOMES[rule.comparison.cost(0, 0, 1)]}", score=a)
        else:
            yield _both("example.attacker_higher" if a > d else "example.defender_higher", (a, d))


def _standing(force: Force, lost: int) -> Force | None:
    """None if that leaves a unit worn."""
    standing = force.strongest(force.ladder()[force.steps - lost].units)
    return standing if standing.steps == force.steps - lost else None


def _lost(force: Force, lost: int) -> str:
    if not lost:
        return say("example.nothing")
    standing = _standing(force, lost)
    return say("unit.steps", count=lost) if standing is None else str(force.minus(standing))


def _left(force: Force, lost: int) -> str:
    standing = _standing(force, lost)
    return say("unit.steps", count=force.steps - lost) if standing is None else str(standing)
