"""What a kit declares should hold, and the findings that it accepts."""

from dataclasses import dataclass

from generator.model.settings import Section


@dataclass(frozen=True, kw_only=True)
class Checks(Section):
    """The `[checks]` section."""


@dataclass(frozen=True, kw_only=True)
class Acceptance(Section):
    """An `[[accept]]` entry."""


@dataclass(frozen=True, kw_only=True)
class Variant(Section):
    """A `[variants.NAME]` section."""


@dataclass(frozen=True, kw_only=True)
class Setup(Section):
    """The `[setup]` section."""
