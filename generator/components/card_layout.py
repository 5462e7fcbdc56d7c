"""Shares out the room on a card between its parts, by how much each has to say.

Lengths of text are estimates. The typesetter fits each box exactly, and reports what does not fit.
"""

import math
from typing import NamedTuple

from generator.components.card_content import Card, printed_length
from generator.geometry import MM_PER_PT, Box, Size

MIN_POINTS = 6
PEN_LINE = 7
_POKER_WIDTH = 63.5
_LETTER_WIDTH = 0.47  # Of the type size, with the slack at the ends of lines.
_TITLE_LETTER_WIDTH = 0.5
_LINE_HEIGHT = 1.2 * MM_PER_PT
_SHORT_TEXT = 90
_ART_STEPS = 8  # Few heights make a deck look even, and its PDF small.


class TextBox(NamedTuple):
    box: Box
    points: float


class Layout(NamedTuple):
    """`layout` in a template. A part that is not printed is None."""

    unit: float
    """1 on a poker card, less on a smaller one."""
    frame: Box
    header: Box | None
    cost: TextBox | None
    title: TextBox | None
    subtitle: TextBox | None
    art: Box | None
    ribbon: Box | None
    type: TextBox | None
    text: TextBox | None
    is_centred: bool
    flavour: TextBox | None
    details: tuple[TextBox, ...]
    """One box for each of `card.details`."""
    write_in_label: TextBox | None
    write_in: tuple[Box, ...]
    """The room above each ruled line."""


class _Needs(NamedTuple):
    """Heights at one type size."""

    points: float
    small_points: float
    text: float
    flavour: float
    detail_rows: tuple[float, ...]
    per_row: int
    gap: float

    @property
    def total(self) -> float:
        blocks = [height for height in (self.text, self.flavour, sum(self.detail_rows)) if height]
        return sum(blocks) + self.gap * max(len(blocks) - 1, 0)


def card_layout(card: Card, size: Size, safe: float) -> Layout:
    unit = round(min(size) / _POKER_WIDTH, 3)
    scale, pad = unit**0.6, 2.4 * unit
    frame = Box(0, 0, *size).grown(-min(max(3 * scale, safe - unit), min(size) / 3))
    header, cost, title, subtitle = _header(card, frame, unit, scale)
    room = _below(frame, header.height if header else 0)
    ribbon_height = max(5 * scale, 3.4) if card.type else 0
    label_height = 3.2 if card.write_in and card.write_in_label else 0
    has_picture = bool(card.image or card.has_own_emblem)
    is_wide = size.width > 1.15 * size.height

    free = room.height - ribbon_height - 2 * pad - label_height - card.write_in * PEN_LINE
    art = None
    if is_wide:
        art_width = 0.36 * room.width
        beside = _needs(card, room.width - art_width - 2 * pad, 9 * scale)
        if has_picture or (header and beside.total <= free):
            art = room._replace(width=art_width)
            room = Box(art.right, room.y, room.width - art_width, room.height)
    else:
        wanted = _needs(card, room.width - 2 * pad, (8.5 if card.image else 9.5) * scale).total
        step = room.height / _ART_STEPS
        spare = free - wanted if wanted or card.write_in else free + 2 * pad
        steps = min(int(spare / step), 5 if card.image else 4)
        steps = max(steps, 2) if has_picture else steps * bool(header and steps >= 2)
        if steps:
            is_alone = not wanted and not card.write_in
            art = room._replace(height=room.height - ribbon_height if is_alone else steps * step)
            room = _below(room, art.height)
    ribbon = room._replace(height=ribbon_height) if card.type else None
    body = _below(room, ribbon_height).grown(-pad)

    lines = min(card.write_in * PEN_LINE, max(body.height - label_height, 0))
    if card.write_in and (card.text or card.flavour or card.details):
        lines = min(lines, 0.7 * body.height)
    pitch = lines / max(card.write_in, 1)
    write_in = tuple(
        Box(body.x, body.bottom - lines + line * pitch, body.width, pitch)
        for line in range(card.write_in)
    )
    body = body._replace(height=max(body.height - lines - label_height, 1))
    label = Box(body.x, body.bottom + 0.4, body.width, label_height)
    is_centred = printed_length(card.text) <= _SHORT_TEXT and card.text.count("\n") < 2
    largest = (11 if header else 20 if is_centred else 14) * scale
    text, flavour, details = _body(card, body, largest)
    return Layout(
        unit,
        frame,
        header,
        cost,
        title,
        subtitle,
        art,
        ribbon,
        ribbon and TextBox(_inset(ribbon, ribbon_height + 1.2 * unit), _points(8.5 * scale)),
        text,
        is_centred,
        flavour,
        details,
        TextBox(label, 6.5) if label_height else None,
        write_in,
    )


def _header(
    card: Card, frame: Box, unit: float, scale: float
) -> tuple[Box | None, TextBox | None, TextBox | None, TextBox | None]:
    if not (card.title or card.cost or card.subtitle or (card.write_in and not card.text)):
        return None, None, None, None
    band, edge = 10.5 * scale, 1.3 * scale
    badge = band - 2 * edge
    cost_width = badge * max(1, 0.3 + 0.27 * printed_length(card.cost))
    cost = Box(frame.x + edge, frame.y + edge, cost_width, badge)
    left = cost.right + 1.5 * unit if card.cost else frame.x + 2 * unit
    width = max(frame.right - 2 * unit - left, 1)
    points = 13.5 * scale
    if _lines(card.title, width, 0.8 * points, _TITLE_LETTER_WIDTH) > 1:
        points *= 0.8
    while points > 8 and _lines(card.title, width, points, _TITLE_LETTER_WIDTH) > 3:
        points -= 1
    is_long = points < 13.5 * scale
    title_lines = _lines(card.title, width, points, _TITLE_LETTER_WIDTH) if is_long else 1
    subtitle_points = _points(8 * scale)
    subtitle_height = _height(card.subtitle, width, subtitle_points)
    title_height = max(title_lines * points * _LINE_HEIGHT + 0.2, band - 1.6 - subtitle_height)
    height = min(title_height + subtitle_height + 1.6 + bool(card.subtitle) * 0.6, frame.height / 2)
    squeeze = min(1, (height - 1.6) / (title_height + subtitle_height))
    title = Box(left, frame.y + 0.8, width, title_height * squeeze)
    subtitle = Box(left, title.bottom, width, subtitle_height * squeeze)
    return (
        frame._replace(height=height),
        TextBox(cost, _points(14 * scale)) if card.cost else None,
        TextBox(title, _points(points)) if card.title else None,
        TextBox(subtitle, subtitle_points) if card.subtitle else None,
    )


def _body(
    card: Card, body: Box, largest: float
) -> tuple[TextBox | None, TextBox | None, tuple[TextBox, ...]]:
    needs = _needs(card, body.width, largest)
    while needs.total > body.height and needs.points > MIN_POINTS:
        needs = _needs(card, body.width, needs.points - 0.5)
    squeeze = min(1, body.height / needs.total) if needs.total else 1
    gap, rows = needs.gap * squeeze, [height * squeeze for height in needs.detail_rows]
    top = body.bottom - sum(rows)
    if not (card.text or card.flavour):
        top = (body.y + top) / 2
    width, details = body.width / needs.per_row, []
    for index in range(len(card.details)):
        row, column = divmod(index, needs.per_row)
        box = Box(body.x + column * width, top + sum(rows[:row]), width, rows[row])
        details.append(TextBox(box, needs.small_points))
    above = body._replace(height=top - body.y - gap * bool(rows))
    flavour = _below(above, above.height - needs.flavour * squeeze) if card.text else above
    text = above._replace(height=flavour.y - gap - above.y) if card.flavour else above
    return (
        TextBox(text, needs.points) if card.text else None,
        TextBox(flavour, needs.small_points) if card.flavour else None,
        tuple(details),
    )


def _needs(card: Card, width: float, points: float) -> _Needs:
    points = _points(points)
    small = _points(min(points - 1, 8.5))
    lines = [f"{label}: {value}" for label, value in card.details]
    are_short = all(_lines(line, width / 2, small, 0.56) == 1 for line in lines)
    per_row = 2 if len(lines) > 2 and are_short else 1
    rows = tuple(_height(line, width, small, 0.52) + 0.3 for line in lines[::per_row])
    text, flavour = _height(card.text, width, points), _height(card.flavour, width, small)
    return _Needs(points, small, text, flavour, rows, per_row, 0.22 * points)


def _points(points: float) -> float:
    return max(round(2 * points) / 2, MIN_POINTS)


def _height(text: str, width: float, points: float, letter: float = _LETTER_WIDTH) -> float:
    return _lines(text, width, points, letter) * points * _LINE_HEIGHT + 0.2 if text else 0


def _lines(text: str, width: float, points: float, letter: float) -> int:
    per_line = max(width / (letter * points * MM_PER_PT), 1)
    return sum(max(math.ceil(_letters(line) / per_line), 1) for line in text.split("\n"))


def _letters(line: str) -> float:
    """The line's width in lower-case Latin letters."""
    extra = 0.3 * len(line) if line.isupper() else 0
    if not line.isascii():
        extra += sum(1.2 if sign >= "\u2e80" else 0.15 for sign in line if sign >= "\u0370")
    return printed_length(line) + extra


def _below(box: Box, height: float) -> Box:
    return Box(box.x, box.y + height, box.width, box.height - height)


def _inset(box: Box, across: float) -> Box:
    return Box(box.x + across, box.y, max(box.width - 2 * across, 1), box.height)
