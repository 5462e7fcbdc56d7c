"""What is to be set, and how."""

from typing import Literal, NamedTuple

from generator.diagnostics import Place
from generator.model.colour import INK, WHITE

Align = Literal["left", "centre", "right"]
VerticalAlign = Literal["top", "middle", "bottom"]
Features = tuple[tuple[str, int], ...]
"""OpenType's, each with its value."""

SHARE_BEFORE = {"left": 0, "centre": 0.5, "right": 1, "top": 0, "middle": 0.5, "bottom": 1}
"""How much of the spare room lies before the text."""
SMALL_CAPITALS = ("smcp", 1)
CAPITALS_TOO = ("c2sc", 1)


class Lettering(NamedTuple):
    """Lengths are thousandths of the type size."""

    spacing: int = 0
    """Added after each letter."""
    word_spacing: int = 0
    features: Features = ()

    def having(self, *features: tuple[str, int]) -> "Lettering":
        return self._replace(features=tuple(dict((*self.features, *features)).items()))


class Style(NamedTuple):
    family: str = "text"
    """A family's name, or "heading" or "text" for the theme's."""
    points: float = 9
    bold: bool = False
    italic: bool = False
    colour: str = INK
    align: Align = "left"
    valign: VerticalAlign = "top"
    min_points: float | None = None
    """How far the text may shrink to fit its box. None: not at all."""
    leading: float = 1.2
    """From baseline to baseline, in type sizes."""
    paragraph_gap: float = 0
    """Added after each typed line break, in type sizes."""
    lettering: Lettering = Lettering()
    wrap: bool = True
    """If not, lines end only where the text says so."""
    justify: bool = False
    """Lines fill their width, but for a paragraph's last, which goes by `align`."""
    justify_last: bool = False
    indent: float = 0
    """Of each paragraph's first line, in type sizes."""
    right_to_left: bool = False
    """If not, each paragraph runs as its first letter does."""
    centres_capitals: bool = True
    """In their line. If not, it is the whole type size that is centred, as in CSS."""
    ground: str = WHITE
    """A keyword's colour must be readable on it. Empty if it is not known yet."""


class Span(NamedTuple):
    """Text of one look, or one icon. What it leaves unsaid comes from the `Style`."""

    text: str
    bold: bool = False
    italic: bool = False
    icon: str = ""
    place: Place = Place()
    family: str | None = None
    points: float | None = None
    """Shrinks in step with the style's size."""
    colour: str | None = None
    blank: float = 0
    """Instead of text, this many millimetres stay free."""
    tag: str = ""
    """The block tells where a tagged span lies, so that the caller can draw under it."""
    rise: float = 0
    """Above the baseline, in the style's type size."""
    lettering: Lettering | None = None
    keyword: str = ""
    """The one that it is."""
