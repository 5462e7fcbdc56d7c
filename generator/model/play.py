"""The rules of play by which a turn log is judged."""

from dataclasses import dataclass

from generator.model.settings import Section


@dataclass(frozen=True, kw_only=True)
class Play(Section):
    """The `[play]` section."""
