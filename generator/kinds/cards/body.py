"""Shares out the lower part of a card between its text, its flavour and its labelled lines."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.geometry import MM_PER_PT, Box
from generator.kinds.cards.content import Card, Detail
from generator.kinds.cards.measures import SharedMeasures
from generator.typeset.estimate import BOLD, LINE_HEIGHT, text_height, text_width
from generator.words import translated

MIN_POINTS = 6
CHIP_MARGIN = 0.35
_CHIP_PADDING = 2
_WIDEST_CHIP = 0.7
"""A detail that needs more of the width than this gets a line of its own."""


class TextBox(NamedTuple):
    box: Box
    points: float
    least: float = MIN_POINTS

    def __html__(self) -> str:
        """`<text {{ layout.title }}>` is a text that fills this box."""
        x, y, width, height = self.box
        return (
            f'data-box="{x:.2f} {y:.2f} {width:.2f} {height:.2f}" '
            f'font-size="{self.points * MM_PER_PT:.5f}" data-min-size="{self.least:g}"'
        )


class Chips(NamedTuple):
    """The tinted grounds of a deck's short details."""

    points: float
    widths: Mapping[str, float]
    """By label: room for the longest in the deck."""

    @property
    def height(self) -> float:
        return 1.1 * self.points * LINE_HEIGHT + 2 * CHIP_MARGIN


class Body(NamedTuple):
    text: TextBox | None
    flavour: TextBox | None
    details: dict[str, TextBox]
    """By label."""
    chips: dict[str, Box]


class _Row(NamedTuple):
    height: float
    widths: dict[str, float]
    has_chips: bool


class _Needs(NamedTuple):
    """Heights at one type size."""

    points: float
    small_points: float
    text: float
    flavour: float
    rows: list[_Row]
    gap: float
    total: float


def type_size(points: float) -> float:
    return max(round(2 * points) / 2, MIN_POINTS)


def deck_chips(
    cards: Sequence[Card], width: float, points: float, measures: SharedMeasures
) -> Chips:
    """A column is on chips if all of its cells are short."""
    widths: dict[str, float] = {}
    for label, value in {detail for card in cards for detail in card.details}:
        wanted = text_width(_line(label, value), points) * BOLD + _CHIP_PADDING
        wanted = width if "\n" in label + value else -(-wanted // 2) * 2
        widths[label] = max(widths.get(label, 0), wanted)
    widths = {label: measures.room(f"chip {label}", widths[label]) for label in sorted(widths)}
    return Chips(points, {label: w for label, w in widths.items() if w <= _WIDEST_CHIP * width})


def body_height(card: Card, width: float, points: float, chips: Chips) -> float:
    return _needs(card, width, points, chips).total


def card_body(card: Card, room: Box, largest_points: float, chips: Chips) -> Body:
    """The details stand on the foot of the room, the flavour on them, and the text has the rest."""
    needs = _needs(card, room.width, largest_points, chips)
    while needs.total > room.height and needs.points > MIN_POINTS:
        needs = _needs(card, room.width, needs.points - 0.5, chips)
    # The text gives way first: its estimate has slack, and a single line has none.
    least = needs.total - needs.text + min(needs.text, room.height / 2)
    squeeze = min(1, room.height / least) if least else 1
    gap = needs.gap * squeeze
    y = room.bottom - squeeze * sum(row.height for row in needs.rows)
    above = room._replace(height=y - room.y - gap * bool(needs.rows))
    flavour_height = needs.flavour * squeeze if card.text else above.height
    flavour = Box(room.x, above.bottom - flavour_height, room.width, flavour_height)
    text = above._replace(height=flavour.y - gap - above.y) if card.flavour else above
    body = Body(
        TextBox(text, needs.points) if card.text else None,
        TextBox(flavour, needs.small_points) if card.flavour else None,
        {},
        {},
    )
    for row in needs.rows:
        used = sum(row.widths.values())
        spare = min((room.width - used) / len(row.widths), room.width / 5)
        x = room.centre[0] - (used + spare * len(row.widths)) / 2
        for label, width in row.widths.items():
            box = Box(x, y, width + spare, row.height * squeeze)
            if row.has_chips:
                box = body.chips[label] = box.grown(-CHIP_MARGIN * squeeze)
            points = min(chips.points, needs.points) if row.has_chips else needs.small_points
            body.details[label] = TextBox(box, points)
            x += width + spare
        y += row.height * squeeze
    return body


def _line(label: str, value: str) -> str:
    return f"{translated(label)}: {translated(value)}"


def _needs(card: Card, width: float, points: float, chips: Chips) -> _Needs:
    points = type_size(points)
    small = type_size(min(points - 1, chips.points + 1))
    gap = 0.14 * min(points, 12)
    text = text_height(card.text, width, points)
    if not (card.flavour or card.details):
        return _Needs(points, small, text, 0, [], gap, text)
    flavour = text_height(card.flavour, width, small)
    rows = _rows(card.details, width, small, chips, min(points / chips.points, 1))
    blocks = [height for height in (text, flavour, sum(row.height for row in rows)) if height]
    total = sum(blocks) + gap * max(len(blocks) - 1, 0)
    return _Needs(points, small, text, flavour, rows, gap, total)


def _rows(
    details: Sequence[Detail], width: float, points: float, chips: Chips, scale: float
) -> list[_Row]:
    """Short details stand side by side on chips, under the long ones."""
    short: list[_Row] = []
    lines = []
    for label, value in details:
        wanted = chips.widths.get(label, 0) * scale
        if not wanted:
            height = text_height(_line(label, value), width / BOLD, points) + CHIP_MARGIN
            lines.append(_Row(height, {label: width}, has_chips=False))
        elif short and sum(short[-1].widths.values()) + wanted <= width:
            short[-1].widths[label] = wanted
        else:
            short.append(_Row(chips.height * scale, {label: wanted}, has_chips=True))
    return lines + short
