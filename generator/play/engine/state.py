"""States, actions and refusals. Spaces, players and cards are numbers, in the game's order."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from generator.model.play import Measure
from generator.play.game import AllyRule, BanRule, DiceRule
from generator.play.odds.combat_kinds import DiceShift, Pair

NONE = -1
"""No player, or no space."""
CHANCE = -2
"""The actor when dice are rolled."""

Army = tuple[int, ...]
"""How many there are of each unit, the strongest first."""


@dataclass(frozen=True, slots=True)
class Move:
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Attack:
    origin: int
    target: int


@dataclass(frozen=True, slots=True)
class Reinforce:
    target: int


@dataclass(frozen=True, slots=True)
class PlayCard:
    card: int
    target: int = NONE
    """A space or a player, as the card asks."""


@dataclass(frozen=True, slots=True)
class Retreat:
    refuge: int


END_TURN, FIGHT_ON, GIVE_UP = "end turn", "fight on", "give up"

Action = Move | Attack | Reinforce | PlayCard | Retreat | str | int | Pair
"""A number is so many troops of one unit. A pair is the steps that a roll costs the two sides."""

Phase = Literal[
    "reserve",  # Where do the other reinforcements go?
    "place",  # How many of them?
    "move",  # How many troops?
    "attack",
    "defend",
    "roll",
    "press",  # Does the attacker fight on?
    "stand",  # Does the defender?
    "scatter",  # Where do the defenders go who were held back?
    "advance",  # How many attackers move in? None, unless they have won.
]


class Task(NamedTuple):
    """An action under way. The board changes only when it is done."""

    phase: Phase
    origin: int = NONE
    target: int = NONE
    picked: Army = ()
    """The numbers chosen so far, where several kinds of unit take a step each."""
    reserve: int = 0
    attackers: Army = ()
    defenders: Army = ()
    """Both as they went into the battle."""
    shift: DiceShift = DiceShift()
    left: Pair = (0, 0)
    """In steps."""
    refuge: int = NONE


class Effect(NamedTuple):
    """What a card still does to one player."""

    card: int
    rule: BanRule | DiceRule | AllyRule
    player: int
    spaces: frozenset[int]
    holders: frozenset[int]
    """It also covers whatever these players hold."""
    last_turn: int
    battles: int = 0
    """How many more it covers; 0 if they are not counted."""


class Result(NamedTuple):
    winner: int
    """`NONE` in a draw."""
    rule: Literal["capture", "elimination", "count", "full_tie"]
    measure: Measure | None = None
    scores: Pair = (0, 0)
    """In a count: what decided, and the two best scores."""


class State(NamedTuple):
    owners: tuple[int, ...]
    armies: tuple[Army, ...]
    turn: int = 0
    """Counted from 0, with the turns of players who are out."""
    step: int = 0
    done: int = 0
    """Actions taken in this step of the turn."""
    must_act: bool = False
    played: tuple[Pair, ...] = ()
    """The card and the player of each use, sorted."""
    effects: tuple[Effect, ...] = ()
    result: Result | None = None
    task: Task | None = None

    def doing(self, task: Task | None) -> "State":
        return State(*self[:-1], task)


class Refusal(NamedTuple):
    rule: str
    """Its name, as in `wording.game_wording`."""
    reason: str
    """Which part of the rule, for whoever words it."""
    number: int = 0
    """For reinforcements: how many are due."""
    ban: Effect | None = None
