"""Shares out the lower part of a card between its text, its flavour and its labelled lines."""

from typing import NamedTuple

from generator.geometry import MM_PER_PT, Box
from generator.kinds.cards.content import Card
from generator.kinds.cards.measure import BOLD, LINE_HEIGHT, text_height, text_width

MIN_POINTS = 6
_LARGEST_SMALL_PRINT = 8.5
_LARGEST_WITHOUT_TEXT = 10
_CHIP_MARGIN = 0.4
_CHIP_PADDING = 2.8
_WIDEST_CHIP = 0.7
"""A detail that needs more of the width than this gets a line of its own."""


class TextBox(NamedTuple):
    box: Box
    points: float

    def __html__(self) -> str:
        """`<text {{ layout.title }}>` is a text that fills this box."""
        box, size = " ".join(f"{length:.2f}" for length in self.box), self.points * MM_PER_PT
        return f'data-box="{box}" font-size="{size:.5f}" data-min-size="{MIN_POINTS}"'


class Body(NamedTuple):
    text: TextBox | None
    flavour: TextBox | None
    details: tuple[TextBox, ...]
    chips: tuple[Box | None, ...]


class _DetailRow(NamedTuple):
    height: float
    widths: dict[int, float]
    """By the index of the detail."""
    has_chips: bool


class _Needs(NamedTuple):
    """Heights at one type size."""

    points: float
    small_points: float
    text: float
    flavour: float
    rows: list[_DetailRow]
    gap: float
    total: float


def type_size(points: float) -> float:
    return max(round(2 * points) / 2, MIN_POINTS)


def body_height(card: Card, width: float, points: float) -> float:
    return _needs(card, width, points).total


def card_body(card: Card, room: Box, largest_points: float) -> Body:
    needs = _needs(card, room.width, largest_points)
    while needs.total > room.height and needs.points > MIN_POINTS:
        needs = _needs(card, room.width, needs.points - 0.5)
    # The text gives way first: its estimate has slack, and a single line has none.
    least = needs.total - needs.text + min(needs.text, room.height / 2)
    squeeze = min(1, room.height / least) if least else 1
    gap = needs.gap * squeeze
    top = room.bottom - squeeze * sum(row.height for row in needs.rows)
    above = room._replace(height=top - room.y - gap * bool(needs.rows))
    flavour_height = needs.flavour * squeeze if card.text else above.height
    flavour = Box(room.x, above.bottom - flavour_height, room.width, flavour_height)
    text = above._replace(height=flavour.y - gap - above.y) if card.flavour else above

    y = top if card.text or card.flavour else (room.y + top) / 2
    boxes, chips = {}, {}
    for row in needs.rows:
        used = sum(row.widths.values())
        spare = (room.width - used) / len(row.widths)
        spare = min(spare, room.width / 4) if len(card.details) == 1 and row.has_chips else spare
        x = room.centre[0] - (used + spare * len(row.widths)) / 2
        for index, width in row.widths.items():
            boxes[index] = Box(x, y, width + spare, row.height * squeeze)
            if row.has_chips:
                boxes[index] = chips[index] = boxes[index].grown(-_CHIP_MARGIN * squeeze)
            x += width + spare
        y += row.height * squeeze
    return Body(
        TextBox(text, needs.points) if card.text else None,
        TextBox(flavour, needs.small_points) if card.flavour else None,
        tuple(TextBox(boxes[index], needs.small_points) for index in sorted(boxes)),
        tuple(map(chips.get, sorted(boxes))),
    )


def _needs(card: Card, width: float, points: float) -> _Needs:
    points = type_size(points)
    largest = _LARGEST_SMALL_PRINT if card.text else _LARGEST_WITHOUT_TEXT
    small, gap = type_size(min(points - 1, largest)), 0.2 * min(points, 12)
    text, flavour = text_height(card.text, width, points), text_height(card.flavour, width, small)
    rows = _detail_rows(card, width, small) if card.details else []
    blocks = [height for height in (text, flavour, sum(row.height for row in rows)) if height]
    total = sum(blocks) + gap * max(len(blocks) - 1, 0)
    return _Needs(points, small, text, flavour, rows, gap, total)


def _detail_rows(card: Card, width: float, points: float) -> list[_DetailRow]:
    """Short details stand side by side on tinted chips, and the long ones under them."""
    chips: list[_DetailRow] = []
    lines = []
    for index, (label, value) in enumerate(card.details):
        line = f"{label}: {value}"
        wanted = text_width(line, points) * BOLD + _CHIP_PADDING
        if wanted > _WIDEST_CHIP * width or "\n" in line:
            height = text_height(line, width / BOLD, points) + 2 * _CHIP_MARGIN
            lines.append(_DetailRow(height, {index: width}, has_chips=False))
        elif chips and sum(chips[-1].widths.values()) + wanted <= width:
            chips[-1].widths[index] = wanted
        else:
            height = 1.15 * points * LINE_HEIGHT + 2 * _CHIP_MARGIN
            chips.append(_DetailRow(height, {index: wanted}, has_chips=True))
    return chips + lines
