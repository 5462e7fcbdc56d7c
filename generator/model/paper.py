"""Paper, piece sizes and the `[print]` section."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from generator.diagnostics import did_you_mean
from generator.geometry import Box, Size
from generator.model.names import slug
from generator.model.settings import Length, Parsed, Section, between, millimetres

PAPERS = {
    "a4": Size(210, 297),
    "letter": Size(215.9, 279.4),
    "legal": Size(215.9, 355.6),
    "a3": Size(297, 420),
    "tabloid": Size(279.4, 431.8),
    "a5": Size(148, 210),
    "half-letter": Size(139.7, 215.9),
}
CARD_SIZES = {
    "poker": Size(63.5, 88.9),
    "standard": Size(63, 88),
    "bridge": Size(57.2, 88.9),
    "tarot": Size(69.9, 120.7),
    "mini-american": Size(41, 63),
    "mini-european": Size(44, 67),
}
LONGEST_SIDE = 5000  # A PDF page may measure 200 inches.
UNPRINTABLE = 5.0
"""Nothing is printed this close to the edge of the paper."""
WIDEST_MARGIN = 100
FOOTER_HEIGHT = 3.2
FOOTER_ROOM = FOOTER_HEIGHT + 3
"""The footer, and room for crop marks between it and the pieces."""
BOOKLET_FOOT = FOOTER_HEIGHT + 4
SMALLEST_AREA = Size(50, 50)
LARGEST_OFFSET = 10
PICTURE_DPI = 300

Backs = Literal["duplex", "duplex-short", "fold", "stacked", "none"]
ON_REVERSE: tuple[Backs, ...] = ("duplex", "duplex-short", "stacked")
Orientation = Literal["auto", "portrait", "landscape"]


class Margins(NamedTuple):
    top: float
    right: float
    bottom: float
    left: float


USUAL_MARGINS = Margins(6.35, 6.35, 6.35, 6.35)


def _parse_size(value: object, named: Mapping[str, Size]) -> Size:
    if isinstance(value, str) and slug(value) in named:
        return named[slug(value)]
    sides = value if isinstance(value, list) else re.split("[x×X]", str(value))
    try:
        unit = re.search(r'[a-z"]*$', str(sides[-1]).strip().lower())
        # In "2.5 x 3.5 in" the unit serves both sides.
        shared_unit = unit[0] if unit else ""
        lengths = [
            millimetres(f"{side}{shared_unit}" if str(side).strip()[-1:].isdigit() else side)
            for side in sides
        ]
        width, height = lengths * 2 if len(lengths) == 1 else lengths
    except (ValueError, IndexError):
        choices = f'Use {", ".join(named)}, or millimetres such as "70 x 120".'
        raise ValueError(did_you_mean(str(value), named, choices)) from None
    if not all(1 <= side <= LONGEST_SIDE for side in (width, height)):
        raise ValueError(f"Each side must measure from 1 to {LONGEST_SIDE} mm.")
    return Size(round(width, 4), round(height, 4))


def parse_paper(value: object) -> Size:
    """A paper's name or size, upright."""
    return Size(*sorted(_parse_size(value, PAPERS)))


def parse_piece_size(value: object) -> Size:
    """`"poker"`, `[70, 120]`, `"2.5 x 3.5 in"`, or one length for a square."""
    return _parse_size(value, CARD_SIZES)


def _listed(text: str) -> list[str]:
    """The parts of `"8, 10"` or `"8,10,8,12"`. The lone comma of `"6,5"` is a decimal one."""
    parts = re.split(r";|,\s", text)
    return text.split(",") if len(parts) == 1 and text.count(",") > 1 else parts


def parse_margins(value: object) -> Margins:
    """One length, two (top and bottom, then the sides) or four (clockwise from the top)."""
    sides = value if isinstance(value, list) else _listed(str(value))
    if len(sides) not in (1, 2, 4):
        raise ValueError("Give one length, or four: top, right, bottom and left.")
    lengths = [millimetres(side) for side in sides] * (4 // len(sides))
    if not all(UNPRINTABLE <= length <= WIDEST_MARGIN for length in lengths):
        raise ValueError(
            f"Use from {UNPRINTABLE:g} to {WIDEST_MARGIN} mm. Printers cannot reach the very edge."
        )
    return Margins(*lengths)


def paper_name(paper: Size) -> str:
    names = (name.replace("-", " ").title() for name, size in PAPERS.items() if size == paper)
    return next(names, str(paper))


PieceSize = Annotated[Size, Parsed(parse_piece_size)]
Offset = Annotated[Length, between(-LARGEST_OFFSET, LARGEST_OFFSET)]


@dataclass(frozen=True, kw_only=True)
class PrintSettings(Section):
    paper: Annotated[Size, Parsed(parse_paper)] = PAPERS["a4"]
    backs: Backs | None = None
    """None means `duplex` for the pieces that have a back."""
    margins: Annotated[Margins, Parsed(parse_margins)] | None = None
    """None means `USUAL_MARGINS`, which may give way to the printer offset."""
    orientation: Orientation = "auto"
    """Of the pages of pieces and tiles. `auto` takes the fewest sheets."""
    offset_x: Offset = 0
    """Moves what is printed on the reverse to the right, as one looks at the reverse."""
    offset_y: Offset = 0
    """Moves it down."""
    overlap: Annotated[Length, between(0, 30)] = 5
    """How much of a board is printed again on the neighbouring tile."""
    card_thickness: Annotated[Length, between(0.05, 5)] = 0.3
    low_ink: bool = False
    picture_dpi: Annotated[int, between(72, 2400)] = PICTURE_DPI
    """The most pixels to the inch that are stored of a photograph. Line art gets twice as many."""


def booklet_frame(page: Size, settings: PrintSettings) -> Box:
    """What a booklet's page prints on. Any of its edges may lie at any edge of the paper."""
    margin = max(min(page) / 13, *(settings.margins or USUAL_MARGINS))
    return Box(0, 0, *page).grown(-margin)
