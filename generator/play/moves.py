"""Moves and attacks: whether a turn may shift the troops so, and its losses or dice can be."""

import re
from collections.abc import Iterator

from generator.diagnostics import KitError, Place, counted, error
from generator.model.names import sentence
from generator.model.table import parse_number
from generator.play.game import NOBODY, Game, Holding
from generator.play.odds.battle import Battle, Rule, require_within_limit
from generator.play.odds.combat_kinds import HighestRule, Pair
from generator.play.odds.forces import Force, parse_force
from generator.play.odds.wording import combat_wording, listed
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
from generator.play.wording import game_wording

_VERSUS = re.compile(r"\s*(?:vs?\.?|[-–—:/])\s*", re.IGNORECASE)
_ROLL = re.compile(r"([0-9][0-9 ,]*)v([0-9][0-9 ,]*)")
_DICE_HINT = (
    'Write each roll as rolled, without a bonus, the attacker first: "652 v 44; 631 v 52". '
    "Or leave the dice out and give the losses."
)


class Troops:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.position = dict(game.start)
        self._wording = game_wording(game)
        self._names = {game.with_capital(space): space for space in game.capitals}
        self._names |= {capital: space for space, capital in game.capitals.items()}
        self._names |= {space: space for space in game.start}

    def rule(self, *names: str) -> str:
        """The rule that a turn breaks, in the words of the referee sheet."""
        return "Rule: " + " ".join(self._wording[name] for name in names if name in self._wording)

    def space(self, turn: Turn, column: str) -> str:
        return turn.name(column, self._names, self.game.play.space_word)

    def is_open(self, space: str, player: str) -> bool:
        """Whether `player` gets there by a move, not by an attack."""
        holding = self.position[space]
        return holding.owner == player or holding == Holding()

    def move(self, turn: Turn, player: str) -> None:
        origin, target = self._route(turn, player, "move")
        if not self.is_open(target, player):
            message = f"{target} is {self._whose(target)}, so it takes an attack to get in."
            raise KitError(error("log-wrong-target", message, turn.place(TO), self.rule("move")))
        force = self._send(turn, origin, self.game.move_garrison, "move_garrison")
        self._add(target, player, force)

    def attack(self, turn: Turn, player: str) -> None:
        origin, target = self._route(turn, player, "attack")
        if self.is_open(target, player):
            message = f"{target} is {self._whose(target)}, so there is nobody to attack."
            raise KitError(error("log-wrong-target", message, turn.place(TO), self.rule("attack")))
        sent = self._send(turn, origin, self.game.garrison, "commit")
        enemy, present = self.position[target]
        fighting = self._defenders(turn, target)
        held_back = present.minus(fighting)
        attackers, defenders = (
            survivors(turn, self.game.combat, sent, fighting) if present.size else (sent, present)
        )
        refuge = self.space(turn, RETREAT) if turn.text(RETREAT) else ""
        remaining = defenders.plus(held_back)
        if attackers.size and not defenders.size:
            self._scatter(turn, target, held_back)
        elif not refuge:
            if attackers.size and self.game.play.retreat not in ("both", "attacker"):
                raise self._no_retreat(turn, f"{attackers} and {defenders} are still fighting.")
            self._advance(turn, origin, target, player, attackers, won=False)
            self.position[target] = Holding(enemy, remaining) if remaining.size else Holding()
            return
        elif not attackers.size:
            raise self._no_retreat(turn, "All attackers have fallen, so nobody retreats.")
        elif self.game.play.retreat not in ("both", "defender"):
            raise self._no_retreat(turn, "The defender may not give up.")
        else:
            self._retreat(turn, target, remaining, refuge)
        self.position[target] = Holding()
        self._advance(turn, origin, target, player, attackers, won=True)

    def _whose(self, space: str) -> str:
        owner, force = self.position[space]
        return (
            f"held by {self.game.called(owner)}" if owner else "neutral" if force.size else "empty"
        )

    def _add(self, space: str, player: str, force: Force) -> None:
        if force.size:
            self.position[space] = Holding(player, self.position[space].force.plus(force))

    def _route(self, turn: Turn, player: str, action: str) -> tuple[str, str]:
        origin, target = self.space(turn, FROM), self.space(turn, TO)
        if self.position[origin].owner != player:
            message = (
                f"{self.game.called(player)} does not hold {origin}: it is {self._whose(origin)}."
            )
            place, hint = turn.place(FROM), self.rule(action)
            raise KitError(error("log-not-owner", sentence(message), place, hint))
        if target not in self.game.exits[origin]:
            message = f"{target} is not a neighbour of {origin}."
            exits = listed(self.game.exits[origin]) or "nowhere"
            hint = f"{self.rule('neighbours')} {origin} leads to {exits}."
            raise KitError(error("log-not-neighbour", message, turn.place(TO), hint))
        return origin, target

    def _send(self, turn: Turn, origin: str, garrison: int, rule: str) -> Force:
        """Takes the turn's troops out of `origin`."""
        owner, present = self.position[origin]
        force = self._chosen(turn, TROOPS, present, origin)
        staying = present.minus(force)
        if staying.size < garrison:
            message = f"{origin} has {present}; sending {force.size} leaves {staying}."
            raise KitError(error("log-no-garrison", message, turn.place(TROOPS), self.rule(rule)))
        self.position[origin] = Holding(owner, staying) if staying.size else Holding()
        return force

    def _chosen(self, turn: Turn, column: str, present: Force, where: str) -> Force:
        """The part of `present` that a cell names."""
        text, place = turn.text(column), turn.place(column)
        if not text:
            message, hint = f'"{column}" is blank.', "Write the number of troops there."
            raise KitError(error("log-missing-cell", message, place, hint))
        if text.casefold() == "all" and present.size:
            return present
        units = sorted(self.game.combat.units, key=lambda unit: unit not in dict(present.groups))
        force = parse_force(text, units, place)
        if len(present.groups) > 1 and parse_number(text) is not None:
            if force.size == present.size:
                return present
            if force.size < present.size:
                message, hint = f"{where} has {present}.", "Say which of them: name the units."
                raise KitError(error("log-bad-cell", message, place, hint))
        if force.minus(present).size:
            message = f"{where} has {present}, not {force}."
            hint = "Only troops that are there can take part. Check the losses of the turns before."
            raise KitError(error("log-too-few-troops", message, place, hint))
        return force

    def _defenders(self, turn: Turn, target: str) -> Force:
        owner, present = self.position[target]
        if not turn.text(DEFENDERS):
            return present
        fighting = self._chosen(turn, DEFENDERS, present, target)
        if fighting != present and (owner == NOBODY or self.game.play.held_back == "forbidden"):
            message = f"{target} has {present}, and all of them fight."
            place, hint = turn.place(DEFENDERS), self.rule("held_back")
            raise KitError(error("log-held-back", message, place, hint))
        return fighting

    def _refuges(self, space: str) -> list[str]:
        owner = self.position[space].owner
        return [n for n in self.game.exits[space] if owner and self.position[n].owner == owner]

    def _no_retreat(self, turn: Turn, message: str, rule: str = "retreat") -> KitError:
        return KitError(error("log-bad-retreat", message, turn.place(RETREAT), self.rule(rule)))

    def _retreat(self, turn: Turn, space: str, force: Force, refuge: str) -> None:
        owner = self.position[space].owner
        if owner == NOBODY:
            raise self._no_retreat(turn, f"{space} is neutral, so its defenders cannot retreat.")
        if refuge not in self.game.exits[space]:
            raise self._no_retreat(turn, f"{refuge} is not a neighbour of {space}.")
        if refuge not in self._refuges(space):
            message = f"{self.game.called(owner)} cannot retreat to {refuge}, which is "
            blank = "If it was the attacker who gave up, leave the cell blank."
            raise self._no_retreat(turn, sentence(f"{message}{self._whose(refuge)}. {blank}"))
        self._add(refuge, owner, force)

    def _scatter(self, turn: Turn, space: str, held_back: Force) -> None:
        """The fighting defenders have fallen. The refuge may go unsaid if there is only one."""
        may_retreat = held_back.size and self.game.play.held_back == "retreat"
        if turn.text(RETREAT) and not may_retreat:
            raise self._no_retreat(turn, f"No defender of {space} is left to retreat.", "held_back")
        refuges = self._refuges(space) if may_retreat else []
        if turn.text(RETREAT):
            self._retreat(turn, space, held_back, self.space(turn, RETREAT))
        elif len(refuges) > 1:
            message = f"The log does not say where the {held_back} held back in {space} went."
            hint = f"Write {listed(refuges, 'or')} there."
            raise KitError(error("log-missing-cell", message, turn.place(RETREAT), hint))
        elif refuges:
            self._retreat(turn, space, held_back, refuges[0])

    def _advance(
        self, turn: Turn, origin: str, target: str, player: str, attackers: Force, won: bool
    ) -> None:
        entering = attackers if won else Force()
        if turn.text(MOVED_IN) and parse_number(turn.text(MOVED_IN)) != entering.size:
            if not won or self.game.play.advance == "all":
                message = f"Here {entering} move in, not {turn.text(MOVED_IN)}."
                place, hint = turn.place(MOVED_IN), self.rule("advance")
                raise KitError(error("log-bad-advance", message, place, hint))
            entering = self._chosen(turn, MOVED_IN, attackers, "The attack")
        self._add(target, player, entering)
        self._add(origin, player, attackers.minus(entering))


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
