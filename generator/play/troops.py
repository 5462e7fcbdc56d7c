"""Moves and attacks: the troops on the map, and whether a turn may shift them so."""

from generator.diagnostics import KitError, error
from generator.model.names import sentence
from generator.model.table import parse_number
from generator.play.game import NOBODY, Game, Holding
from generator.play.losses import survivors
from generator.play.odds.forces import Force, parse_force
from generator.play.odds.wording import listed
from generator.play.turns import DEFENDERS, FROM, MOVED_IN, RETREAT, TO, TROOPS, Turn
from generator.play.wording import game_wording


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
            raise KitError(
                error("log-not-owner", sentence(message), turn.place(FROM), self.rule(action))
            )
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
