"""Combat rules and single rolls, as a kit declares them."""

from dataclasses import dataclass

from generator.model.settings import Section


@dataclass(frozen=True, kw_only=True)
class Combat(Section):
    """A `[combat.NAME]` section."""


@dataclass(frozen=True, kw_only=True)
class Roll(Section):
    """A `[rolls.NAME]` section."""
