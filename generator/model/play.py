"""The rules of an area-conquest game, as `[play]` declares them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from generator.model.checks import Names
from generator.model.combat import Amount
from generator.model.settings import Section

Measure = Literal["capitals", "spaces", "troops"]
Deed = Literal["reinforce", "move", "attack", "card"]
TargetKind = Literal["none", "player", "own space", "rival space", "neutral space", "any space"]


@dataclass(frozen=True, kw_only=True)
class TurnStep(Section):
    """One part of a turn: up to so many actions, each of one of these kinds."""

    SHORT_FOR = "action"

    action: Deed | tuple[Deed, ...]
    times: Amount = 1
    """Or "any"."""


@dataclass(frozen=True, kw_only=True)
class Reinforcements(Section):
    spaces_per_troop: Amount | None = None
    at_least: Amount = 0
    """Before any bonus."""
    bonus: Mapping[str, Amount] = field(default_factory=dict)
    """For holding a whole group, or a single space."""
    unit: str = ""


@dataclass(frozen=True, kw_only=True)
class Ban(Section):
    """What a card forbids for a while."""

    player: str
    action: Deed = "attack"
    spaces: Names = ()
    """Where the action may not lead. Without any, it is forbidden everywhere."""
    lasts: Amount = 1
    counted_in: Literal["turns", "rounds"] = "turns"
    """The player's next turns, or rounds of which the present one is the first."""


@dataclass(frozen=True, kw_only=True)
class Addition(Section):
    troops: Amount
    unit: str = ""
    spaces: Names = ("target",)


@dataclass(frozen=True, kw_only=True)
class Removal(Section):
    troops: Amount
    leaves: Amount = 1
    spaces: Names = ("target",)


@dataclass(frozen=True, kw_only=True)
class DiceChange(Section):
    player: str = "self"
    side: Literal["attacker", "defender", "both"] = "both"
    add: Amount = 0
    """To each die."""
    extra: Amount = 0
    """More dice, or fewer."""
    spaces: Names = ()
    """Only in battles for these."""
    lasts: Amount = 1
    counted_in: Literal["battles", "turns", "rounds"] = "battles"


@dataclass(frozen=True, kw_only=True)
class Alliance(Section):
    """Neutral spaces join the card's player, with their troops."""

    spaces: Names = ("target",)
    lasts: Amount = "game"
    counted_in: Literal["turns", "rounds"] = "turns"


@dataclass(frozen=True, kw_only=True)
class PlayCard(Section):
    """A `[play.cards.NAME]` section. Playing the card is an action."""

    player: Names
    uses: Amount = 1
    """For each of its players."""
    target: TargetKind = "none"
    """What its player chooses on playing it."""
    among: Names = ()
    adjacent: bool = False
    allies: tuple[Alliance, ...] = ()
    adds: tuple[Addition, ...] = ()
    removes: tuple[Removal, ...] = ()
    bans: tuple[Ban, ...] = ()
    dice: tuple[DiceChange, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Victory(Section):
    capture: Mapping[str, Names] = field(default_factory=dict)
    """A player wins at once on holding all of these spaces or capitals."""
    count: tuple[Measure, ...] = ("spaces",)
    """What is counted after the last round. Each further entry breaks a tie."""
    full_tie: str = "draw"
    """Or the player who wins it."""


@dataclass(frozen=True, kw_only=True)
class Play(Section):
    """The `[play]` section. Names may be facts in braces: `"{first_player}"`."""

    map: str
    """A neighbour list under `[tables]`."""
    players: tuple[str, ...]
    first_player: str = ""
    rounds: Amount
    combat: str = ""
    space_word: str = "space"
    article: str | Mapping[str, str] = ""
    """Put before a player's name in a sentence: "the" gives "the Queen". For all, or by player."""
    owner_column: str = ""
    troops_column: str = ""
    unit_column: str = ""
    capital_column: str = ""
    group_column: str = ""
    actions: Amount | None = None
    """Short for a turn of one step, with so many free choices."""
    turn: tuple[TurnStep, ...] = ()
    reinforcements: Reinforcements | None = None
    elimination: bool | Literal["spaces", "capitals"] = False
    """A player who holds none of these is out."""
    garrison: Amount = 1
    """The troops that an attack leaves behind."""
    move_garrison: Amount | None = None
    passing: bool = True
    retreat: Literal["both", "attacker", "defender", "none"] = "both"
    held_back: Literal["retreat", "lost", "forbidden"] = "retreat"
    """What becomes of defenders who did not fight, when those who did have fallen."""
    advance: Literal["all", "any"] = "all"
    cards: Mapping[str, PlayCard] = field(default_factory=dict)
    victory: Victory = field(default_factory=Victory)
