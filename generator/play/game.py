"""An area-conquest game with every name and number worked out, and a position in it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple

from generator.model.play import Deed, Measure, Play, TargetKind
from generator.play.odds.battle import Rule
from generator.play.odds.forces import Force, Unit, plural_of
from generator.words import with_article

NOBODY = ""
MAX_ROUNDS = 200
MAX_ACTIONS = 100
"""In one step of a turn, also where it allows any number. So every game ends."""
MAX_TROOPS = 100
"""That one rule adds or removes."""
_PLURAL_NAME = re.compile(r"the (?:(?! of ).)*(?:[^siu]s|men)(?: of .*)?", re.IGNORECASE)


class Holding(NamedTuple):
    """A space of nobody is neutral if it has troops, and empty if not."""

    owner: str = NOBODY
    force: Force = Force()


Position = Mapping[str, Holding]


class Role(StrEnum):
    """Stands for players, or for their spaces, until a card is played."""

    SELF = "<self>"
    TARGET = "<target>"
    """The chosen player or the owner of the chosen space; that space or that player's spaces."""
    OTHERS = "<others>"
    EVERYONE = "<everyone>"


Area = tuple[str, ...]
"""Each name is that of a space or of a group, or a `Role`."""
WHOLE_GAME = 0
"""How long an effect lasts that never ends."""


class StepRule(NamedTuple):
    actions: tuple[Deed, ...]
    times: int | None
    """None for any number."""

    @property
    def most(self) -> int:
        return self.times or MAX_ACTIONS

    @property
    def is_duty(self) -> bool:
        """Whether the step cannot be skipped."""
        return self.actions == ("reinforce",)


class GroupBonus(NamedTuple):
    name: str
    spaces: tuple[str, ...]
    troops: int


class ReinforcementRule(NamedTuple):
    spaces_per_troop: int
    """0 if the number of spaces does not count."""
    at_least: int
    bonuses: tuple[GroupBonus, ...]
    unit: Unit


class BanRule(NamedTuple):
    player: str
    action: Deed
    spaces: Area
    lasts: int
    counted_in: str


class AddRule(NamedTuple):
    force: Force
    spaces: Area


class RemoveRule(NamedTuple):
    troops: int
    leaves: int
    spaces: Area


class DiceRule(NamedTuple):
    player: str
    side: str
    add: int
    extra: int
    spaces: Area
    lasts: int
    counted_in: str


class AllyRule(NamedTuple):
    spaces: Area
    lasts: int
    counted_in: str


class TargetRule(NamedTuple):
    kind: TargetKind
    among: tuple[str, ...]
    """Players, or else spaces and groups. Without any, all will do."""
    adjacent: bool


class CardRule(NamedTuple):
    """Its effects happen in the order of these fields."""

    name: str
    players: tuple[str, ...]
    uses: int
    target: TargetRule | None
    allies: tuple[AllyRule, ...]
    adds: tuple[AddRule, ...]
    removes: tuple[RemoveRule, ...]
    bans: tuple[BanRule, ...]
    dice: tuple[DiceRule, ...]

    @property
    def named_spaces(self) -> Area:
        """By any of its effects."""
        kinds = (self.allies, self.adds, self.removes, self.bans, self.dice)
        return tuple(name for effects in kinds for effect in effects for name in effect.spaces)


@dataclass(frozen=True)
class Game:
    play: Play
    combat: Rule
    players: tuple[str, ...]
    """In the order of their turns."""
    rounds: int
    garrison: int
    move_garrison: int
    exits: Mapping[str, tuple[str, ...]]
    capitals: Mapping[str, str]
    """By space."""
    start: Position
    cards: tuple[CardRule, ...]
    targets: Mapping[str, tuple[str, ...]]
    """By player, the spaces that win at once."""
    full_tie_winner: str
    groups: Mapping[str, tuple[str, ...]]
    steps: tuple[StepRule, ...]
    reinforcements: ReinforcementRule | None
    elimination: Literal["spaces", "capitals"] | None
    articles: Mapping[str, str]
    """By player."""
    listed_players: tuple[str, ...]
    """As `[play]` lists them, whoever begins."""
    is_on_a_grid: bool
    cell_names: Mapping[str, str]
    """By space, what a grid calls it besides its number."""
    places: Mapping[str, str]
    """From each name that means one space to that space."""

    @property
    def has_single_actions(self) -> bool:
        """Whether every turn is just one action."""
        return len(self.steps) == 1 and self.steps[0].times == 1

    def spaces_in(self, name: str) -> tuple[str, ...]:
        """Of a space or a group."""
        return (name,) if name in self.start else self.groups[name]

    def called(self, player: str) -> str:
        """The player's name within a sentence."""
        return with_article(player, self.articles.get(player, ""))

    def does(self, player: str, one: str, many: str) -> str:
        """The player and a verb, for the console: "the Pope wins", but "the Vikings win"."""
        called = self.called(player)
        return f"{called} {many if _PLURAL_NAME.fullmatch(called) else one}"

    def measure_name(self, measure: Measure) -> str:
        return plural_of(self.play.space_word) if measure == "spaces" else measure

    def other_name(self, space: str) -> str:
        """That of its capital or its cell, or else its own."""
        return self.capitals.get(space) or self.cell_names.get(space, space)

    def with_capital(self, space: str) -> str:
        capital = self.other_name(space)
        return space if capital == space else f"{space} ({capital})"

    def spare(self, space: str) -> Force:
        """The troops that can attack from `space` at the start."""
        force = self.start[space].force
        return force.strongest(force.size - self.garrison)

    def distances(self, starts: Iterable[str]) -> dict[str, int]:
        """The fewest steps to each space that can be reached from any of `starts`."""
        found = dict.fromkeys(starts, 0)
        waiting = list(found)
        for space in waiting:
            for neighbour in self.exits[space]:
                if neighbour not in found:
                    found[neighbour] = found[space] + 1
                    waiting.append(neighbour)
        return found


def spaces_of(position: Position, player: str) -> list[str]:
    return [space for space, holding in position.items() if holding.owner == player]
