"""The plates that a deck's figures stand on: in the lower corners, or in rows between them."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from generator.geometry import MM_PER_PT, Box
from generator.kinds.cards.body import MIN_POINTS, TextBox, type_size
from generator.kinds.cards.content import Card
from generator.kinds.cards.measures import ONE_MORE_DIGIT, SharedMeasures
from generator.typeset.estimate import BOLD, LINE_HEIGHT, text_width
from generator.words import translated

CAPTION_HEIGHT = MIN_POINTS * LINE_HEIGHT + 0.1
_GAP = 0.6
_PADDING = 1.2
_IN_CORNERS, _IN_ROWS, _SMALLEST = 20, 17, 13
"""Type sizes."""
_MOST_IN_A_ROW = 6
_WIDEST = 0.49
_FOR_A_WIDE_FONT = 4
"""Points. Captions are measured for a usual font, in which they never shrink."""


class Plate(NamedTuple):
    box: Box
    value: TextBox
    caption: TextBox
    icon: Box | None


class _Column(NamedTuple):
    caption: float
    value: float
    """Its width for each point of type size. Two digits always have room."""
    has_icon: bool

    def width(self, points: float, with_icon: bool) -> float:
        icon = _icon_room(points) if with_icon and self.has_icon else 0
        return max(self.caption, self.value * points + icon) + _PADDING

    def plate(self, box: Box, points: float, with_icon: bool) -> Plate:
        icon = _icon_room(points) if with_icon and self.has_icon else 0
        return captioned(box, points, icon, self.value * points)


_Row = dict[str, _Column]


def caption_width(label: str) -> float:
    return text_width(translated(label), MIN_POINTS) * BOLD


def captioned(box: Box, points: float, icon_room: float = 0, value_width: float = 0) -> Plate:
    """A value over its caption. With an icon, the two are centred together."""
    line = points * LINE_HEIGHT + 0.1
    # Figures have no descenders, so the caption moves up into their line.
    overlap = 0.14 * line
    top = box.centre[1] - (line + CAPTION_HEIGHT - overlap) / 2 - 0.08 * line
    value, icon = Box(box.x + 0.3, top, box.width - 0.6, line), None
    caption = value._replace(y=value.bottom - overlap, height=CAPTION_HEIGHT)
    if icon_room:
        left, side = box.centre[0] - (icon_room + value_width) / 2, 0.92 * icon_room
        icon = Box(left + 0.2, value.centre[1] - side / 2, side, side)
        value = value._replace(x=left + icon_room, width=value_width + _PADDING / 3)
    return Plate(box, TextBox(value, points), TextBox(caption, MIN_POINTS, _FOR_A_WIDE_FONT), icon)


def plate_height(points: float) -> float:
    return round(0.86 * points * LINE_HEIGHT + CAPTION_HEIGHT + 0.9, 1)


def deck_plates(
    cards: Sequence[Card],
    order: Sequence[str],
    frame: Box,
    column: Box,
    scale: float,
    fills: bool,
    measures: SharedMeasures,
) -> dict[str, Plate]:
    """By label. What finds no room gets no plate.

    Rows keep to the `column` of the text. If it `fills` that, they have nothing to share it with.
    """
    least, widest = type_size(_SMALLEST * scale), _WIDEST * column.width
    columns = {
        label: each
        for label, each in _columns(cards, order, measures).items()
        if each.width(least, False) <= widest
    }
    share = 0.42 if any(card.text for card in cards) else 0.6
    most_rows = max(int(share * frame.height / (plate_height(_IN_ROWS * scale) + _GAP)), 1)
    filled = Counter(figure.label for card in cards for figure in card.figures)
    for label in sorted(columns, key=lambda label: -filled[label])[most_rows * _MOST_IN_A_ROW :]:
        del columns[label]
    while len(columns) > 2:
        for count in range(math.ceil(len(columns) / _MOST_IN_A_ROW), most_rows + 1):
            rows = _split(columns, count)
            if _have_room(rows, column.width, least, False):
                return _in_rows(rows, column, scale, fills)
        del columns[min(reversed(columns), key=filled.__getitem__)]
    return _in_corners(columns, frame, scale) if columns else {}


def _columns(
    cards: Sequence[Card], order: Sequence[str], measures: SharedMeasures
) -> dict[str, _Column]:
    figures = {figure for card in cards for figure in card.figures}
    columns = {}
    for label in order:
        if own := [figure for figure in figures if figure.label == label]:
            widest = max(text_width(text, 1) for text in ("00", *(f.value for f in own)))
            widest = measures.room(f"figure {label}", widest, ONE_MORE_DIGIT)
            columns[label] = _Column(caption_width(label), widest * BOLD, bool(own[0].icon))
    return columns


def _split(columns: _Row, count: int) -> list[_Row]:
    items, length = list(columns.items()), math.ceil(len(columns) / count)
    return [dict(items[at : at + length]) for at in range(0, len(items), length)]


def _have_room(rows: Sequence[_Row], width: float, points: float, with_icons: bool) -> bool:
    widths = (sum(c.width(points, with_icons) + _GAP for c in row.values()) for row in rows)
    return max(widths) - _GAP <= width


def _fitted(rows: Sequence[_Row], width: float, points: float, icons: bool) -> tuple[float, bool]:
    """The type size, and whether icons have room."""
    points = type_size(points)
    with_icons = icons and _have_room(rows, width, 0.8 * points, True)
    while not _have_room(rows, width, points, with_icons) and points > MIN_POINTS:
        points -= 0.5
    return points, with_icons


def _in_corners(columns: _Row, frame: Box, scale: float) -> dict[str, Plate]:
    alone = [{label: column} for label, column in columns.items()]
    points, icons = _fitted(alone, _WIDEST * frame.width, _IN_CORNERS * scale, True)
    wanted = max(11 * scale, *(column.width(points, icons) for column in columns.values()))
    width, height = min(math.ceil(wanted + scale), _WIDEST * frame.width), plate_height(points)
    places = (frame.x, frame.right - width)[-len(columns) :]
    return {
        label: column.plate(Box(x, frame.bottom - height, width, height), points, icons)
        for x, (label, column) in zip(places, columns.items(), strict=True)
    }


def _in_rows(rows: Sequence[_Row], room: Box, scale: float, fills: bool) -> dict[str, Plate]:
    # A few icons among bare numbers would only look uneven.
    have_one = [column.has_icon for row in rows for column in row.values()]
    points, icons = _fitted(
        rows, room.width, _IN_ROWS * scale, sum(have_one) >= 0.75 * len(have_one)
    )
    height = max(plate_height(points), fills * (room.height / len(rows) - _GAP))
    plates = {}
    for index, row in enumerate(rows):
        x, y = room.x, room.bottom + _GAP - (len(rows) - index) * (height + _GAP)
        wanted = [column.width(points, icons) + _GAP for column in row.values()]
        even, spare = (room.width + _GAP) / len(row), (room.width + _GAP - sum(wanted)) / len(row)
        for own, (label, column) in zip(wanted, row.items(), strict=True):
            width = even if max(wanted) <= even else own + spare
            plates[label] = column.plate(Box(x, y, width - _GAP, height), points, icons)
            x += width
    return plates


def _icon_room(points: float) -> float:
    return 0.72 * points * MM_PER_PT
