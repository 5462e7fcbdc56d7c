"""What the names in `[play]` stand for: players, spaces, groups and units."""

import re
from collections.abc import Collection, Mapping

from generator.diagnostics import KitError, Place, did_you_mean, error, quoted
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.play import Play
from generator.model.settings import Section
from generator.play.game import NOBODY, Area, Role
from generator.play.odds.amounts import Amounts
from generator.play.odds.battle import Rule
from generator.play.odds.forces import Unit, find_unit

_ROLES = {role.name.lower(): role for role in Role}


class PlayNames(Amounts):
    """A kit's own name goes before one of our words, so a player may be called "Others"."""

    def __init__(self, kit: Kit, play: Play) -> None:
        super().__init__(kit)
        self.kit, self.play = kit, play
        self.players = [self.filled(name) for name in play.players]
        self.places: Mapping[str, str] = {}
        """From each name that means one space to that space."""
        self._bearers: dict[str, list[str]] = {}
        self.groups: Mapping[str, tuple[str, ...]] = {}

    def name_spaces(
        self, spaces: Collection[str], capitals: Mapping[str, str], cells: Mapping[str, str]
    ) -> None:
        """A group goes before a cell of its name: "Forest" is then all of the forest."""
        groups = set(map(fold, self.groups))
        pairs = [
            *capitals.items(),
            *(pair for pair in cells.items() if fold(pair[1]) not in groups),
        ]
        for space, key in dict.fromkeys((space, fold(name)) for space, name in pairs):
            self._bearers.setdefault(key, []).append(space)
        own = set(map(fold, spaces))
        self.places = {
            name: space
            for space, name in pairs
            if len(self._bearers[fold(name)]) == 1 and fold(name) not in own
        } | {space: space for space in spaces}

    def fault(self, message: str, place: Place, hint: str) -> None:
        self.problems.append(error("bad-play", message, place, hint))

    def filled(self, text: str) -> str:
        return re.sub(
            r"\{(\w+)\}", lambda fact: str(self.facts.get(fact[1], fact[0])), text
        ).strip()

    def count_or(self, word: str, section: Section, key: str, most: int) -> int | None:
        """From 1 up; None if `word` stands there, itself or as the value of a fact."""
        stated = getattr(section, key)
        if word in (fold(str(stated)), fold(str(self.facts.get(stated)))):
            return None
        if (
            isinstance(stated, str)
            and stated.isalpha()
            and fold(stated) not in map(fold, self.facts)
        ):
            hint = f'Use a whole number from 1 to {most}, a fact, or "{word}".'
            hint = did_you_mean(stated, [word, *self.facts], hint)
            message = f'"{key}" cannot be "{stated}".'
            self.problems.append(error("bad-amount", message, section.place(key), hint))
            return 1
        return self.whole(section, key, 1, most, default=1)

    def player(self, typed: str, place: Place, roles: bool = False) -> str:
        name, words = self.filled(typed), _ROLES if roles else {}
        if found := (words | {fold(player): player for player in self.players}).get(fold(name)):
            return found
        listing = f"The players are: {', '.join(self.players)}."
        listing += f" A card also knows: {', '.join(words)}." if words else ""
        hint = did_you_mean(name, [*self.players, *words], listing)
        self.problems.append(error("unknown-player", f'"{name}" is not a player.', place, hint))
        return NOBODY

    def area(self, typed: tuple[str, ...], place: Place, roles: bool = False) -> Area:
        meanings = {**(_ROLES if roles else {}), **{g: g for g in self.groups}, **self.places}
        known = {fold(name): meaning for name, meaning in meanings.items()}
        names = [self.filled(name) for name in typed]
        for name in names:
            if fold(name) not in known and (bearers := self._bearers.get(fold(name))):
                message, hint = f'"{name}" may be any of {quoted(bearers)}.', "Write one of those."
                self.problems.append(error("unknown-space", message, place, hint, name))
            elif fold(name) not in known:
                others = "a capital nor a group" if self.groups else "a capital"
                message = f'"{name}" is neither a {self.play.space_word} nor {others}.'
                hint = did_you_mean(name, meanings, f"Use a name from {self.play.map}.")
                self.problems.append(error("unknown-space", message, place, hint, name))
        return tuple(dict.fromkeys(known[fold(name)] for name in names if fold(name) in known))

    def spaces(self, typed: tuple[str, ...], place: Place) -> tuple[str, ...]:
        """With each group's spaces in its stead."""
        parts = ([n] if n in self.places else self.groups[n] for n in self.area(typed, place))
        return tuple(dict.fromkeys(space for part in parts for space in part))

    def unit(self, typed: str, place: Place, combat: Rule | None) -> Unit:
        """The combat's first, unless one is named."""
        if combat is None:
            return Unit("", "")  # The combat has a finding of its own.
        try:
            return find_unit(self.filled(typed), combat.units, place) if typed else combat.units[0]
        except KitError as problem:
            self.problems += problem.findings
            return combat.units[0]
