"""The kit's look: the `[theme]` and `[fonts]` sections."""

from dataclasses import dataclass

from generator.model.colour import Colour
from generator.model.settings import Section


@dataclass(frozen=True, kw_only=True)
class FontFiles(Section):
    """A family of the kit's own. The section's name is the family's name."""

    regular: str
    bold: str | None = None
    italic: str | None = None
    bold_italic: str | None = None


@dataclass(frozen=True, kw_only=True)
class Theme(Section):
    accent: Colour = "#27496d"
    heading_font: str = "Alegreya"
    text_font: str = "Source Sans 3"
    fallback_fonts: tuple[str, ...] = ()
    """Families to try first for a character that the chosen font lacks."""
    emblem: str = ""
    """An icon for the first page and for plain card backs."""
