"""One row of a turn log in the engine's terms, and the fouls that several kinds of row share."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.diagnostics import KitError, error
from generator.model.names import sentence
from generator.model.table import parse_number
from generator.play.engine.armies import minus
from generator.play.engine.core import Engine
from generator.play.engine.state import NONE, Army, Refusal, State
from generator.play.odds.battle import too_large
from generator.play.odds.forces import parse_force
from generator.play.turn_log import Turn


class LogRow(NamedTuple):
    turn: Turn
    engine: Engine
    space_names: Mapping[str, str]
    """From each spelling to the space."""
    wording: Mapping[str, str]

    def rule(self, *names: str) -> str:
        """The rule that a row breaks, in the words of the referee sheet."""
        return "Rule: " + " ".join(self.wording[name] for name in names if name in self.wording)

    def foul(self, code: str, message: str, column: str, hint: str) -> KitError:
        return KitError(error(code, message, self.turn.place(column), hint))

    def called(self, seat: int) -> str:
        return self.engine.game.called(self.engine.name(seat))

    def does(self, seat: int, one: str, many: str) -> str:
        return self.engine.game.does(self.engine.name(seat), one, many)

    def whose(self, state: State, space: int) -> str:
        if state.owners[space] != NONE:
            return f"held by {self.called(state.owners[space])}"
        return "neutral" if any(state.armies[space]) else "empty"

    def space(self, column: str) -> int:
        word = self.engine.game.play.space_word
        return self.engine.numbers[self.turn.name(column, self.space_names, word)]

    def seat(self, column: str) -> int:
        players = {player: player for player in self.engine.players}
        return self.engine.seats[self.turn.name(column, players, "player")]

    def army(self, column: str, pool: Army, where: str) -> Army:
        """The troops that a cell names. A bare number is of the kind that `pool` has."""
        text, present = self.turn.text(column), self.engine.force(pool)
        if not text:
            hint = "Write the number of troops there."
            raise self.foul("log-missing-cell", f'"{column}" is blank.', column, hint)
        if text.casefold() == "all" and present.size:
            return pool
        there = dict(present.groups)
        units = sorted(self.engine.game.combat.units, key=lambda unit: unit not in there)
        force = parse_force(text, units, self.turn.place(column))
        if len(there) > 1 and parse_number(text) is not None:
            if force.size == present.size:
                return pool
            if force.size < present.size:
                hint = "Say which of them: name the units."
                raise self.foul("log-bad-cell", f"{where} has {present}.", column, hint)
        return self.engine.army(force)

    def troops_foul(
        self, refusal: Refusal, column: str, pool: Army, army: Army, where: str
    ) -> KitError:
        present, force = self.engine.force(pool), self.engine.force(army)
        if refusal.reason == "too large":
            return too_large(self.engine.game.combat, force, self.turn.place(column))
        if refusal.reason == "garrison":
            staying = self.engine.force(minus(pool, army))
            message = f"{where} has {present}; sending {force.size} leaves {staying}."
            return self.foul("log-no-garrison", message, column, self.rule(refusal.rule))
        if refusal.reason == "all of them":
            message = f"{where} has {present}, and all of them fight."
            return self.foul("log-held-back", message, column, self.rule(refusal.rule))
        hint = "Only troops that are there can take part. Check the losses of the turns before."
        return self.foul("log-too-few-troops", f"{where} has {present}, not {force}.", column, hint)

    def not_held(self, state: State, space: int, column: str, refusal: Refusal) -> KitError:
        who, name = self.does(self.engine.seat(state), "does", "do"), self.engine.spaces[space]
        message = sentence(f"{who} not hold {name}: it is {self.whose(state, space)}.")
        return self.foul("log-not-owner", message, column, self.rule(refusal.rule))
