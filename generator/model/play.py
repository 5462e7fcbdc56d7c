"""The rules of an area-conquest game, by which a turn log is judged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from generator.model.checks import Names
from generator.model.combat import Amount
from generator.model.settings import Section

Measure = Literal["capitals", "spaces", "troops"]


@dataclass(frozen=True, kw_only=True)
class Ban(Section):
    """What a card forbids for a while."""

    player: str
    action: Literal["attack", "move"] = "attack"
    spaces: Names = ()
    """Where the action may not lead. Without any, it is forbidden everywhere."""
    lasts: Amount = 1
    counted_in: Literal["turns", "rounds"] = "turns"
    """The player's next turns, or rounds of which the present one is the first."""


@dataclass(frozen=True, kw_only=True)
class PlayCard(Section):
    """A `[play.cards.NAME]` section. Playing the card takes a turn."""

    player: str
    uses: Amount = 1
    bans: tuple[Ban, ...] = ()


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
    article: str = ""
    """Put before a player's name in a sentence: "the" gives "the Queen"."""
    owner_column: str = ""
    troops_column: str = ""
    unit_column: str = ""
    capital_column: str = ""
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
