"""Shares out the room on a card between its parts, by how much each has to say."""

from typing import NamedTuple

from generator.geometry import MM_PER_PT, Box, Size
from generator.kinds.cards.content import Card
from generator.typeset.estimate import (
    BOLD,
    LINE_HEIGHT,
    as_printed,
    line_count,
    text_height,
    text_width,
)

MIN_POINTS = 6
_LARGEST_SMALL_PRINT = 8.5
_LARGEST_WITHOUT_TEXT = 10
_CHIP_MARGIN = 0.4
_CHIP_PADDING = 2.8
_WIDEST_CHIP = 0.7
"""A detail that needs more of the width than this gets a line of its own."""
PEN_LINE = 7
_POKER_WIDTH = 63.5
_LABEL_HEIGHT = 4.4
_SHORT_TEXT = 90
_SINGLE_WORD = 10
_ART_STEPS = 8  # Few heights make a deck look even, and its PDF small.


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
    """Shares out the lower part of a card between its text, its flavour and its labelled lines."""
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


class Layout(NamedTuple):
    """`layout` in a template. A part that is not printed is None."""

    unit: float
    """1 on a poker card, less on a smaller one."""
    frame: Box
    header: Box | None
    badge: Box | None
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
    chips: tuple[Box | None, ...]
    """The tinted ground of each detail that is short enough to have one."""
    write_in_label: TextBox | None
    write_in: tuple[Box, ...]
    """The room above each ruled line."""


class _Scale(NamedTuple):
    """Against a poker card. Type shrinks less than the card does, to stay legible."""

    unit: float
    type: float


class _Header(NamedTuple):
    band: Box | None = None
    badge: Box | None = None
    title: TextBox | None = None
    subtitle: TextBox | None = None


def card_layout(card: Card, size: Size, safe: float) -> Layout:
    unit = round(min(size) / _POKER_WIDTH, 3)
    scale, padding = _Scale(unit, unit**0.6), 2.4 * unit
    frame = Box(0, 0, *size).grown(-min(max(3 * scale.type, safe), min(size) / 3))
    header = _header(card, frame, scale)
    room = _below(frame, header.band.height if header.band else 0)
    ribbon_height = max(5 * scale.type, 3.4) if card.type else 0
    label_height = _LABEL_HEIGHT if card.write_in and card.write_in_label else 0
    reserved = ribbon_height + label_height + card.write_in * PEN_LINE
    place_art = _art_beside if size.width > 1.15 * size.height else _art_above
    art, room = place_art(card, room, reserved, padding, scale)
    ribbon = room._replace(height=ribbon_height) if card.type else None
    body = _below(room, ribbon_height).grown(-padding)

    write_in = _write_in(card, _below(body, label_height))
    bottom = write_in[0].y - label_height if write_in else body.bottom
    body = body._replace(height=max(bottom - body.y, 1))
    label = Box(body.x, body.bottom + 1.4, body.width, _LABEL_HEIGHT - 1)
    length = len(as_printed(card.text))
    is_centred = length <= _SHORT_TEXT and card.text.count("\n") < 2
    if header.band:
        largest = 11 if is_centred else 10
    else:
        largest = 36 if length <= _SINGLE_WORD else 20 if is_centred else 14
    words = card_body(card, body, largest * scale.type)
    return Layout(
        unit=unit,
        frame=frame,
        header=header.band,
        badge=header.badge,
        cost=header.badge and _within(header.badge, 0.8 * unit, 14 * scale.type),
        title=header.title,
        subtitle=header.subtitle,
        art=art,
        ribbon=ribbon,
        type=ribbon and _within(ribbon, ribbon_height + 1.2 * unit, 8.5 * scale.type),
        text=words.text,
        is_centred=is_centred,
        flavour=words.flavour,
        details=words.details,
        chips=words.chips,
        write_in_label=TextBox(label, 7) if label_height else None,
        write_in=write_in,
    )


def _header(card: Card, frame: Box, scale: _Scale) -> _Header:
    """A blank card gets an empty band, to write a title in."""
    if not (card.title or card.cost or card.subtitle or (card.write_in and not card.text)):
        return _Header()
    if _is_one_name(card):
        return _Header(title=_within(frame.grown(-scale.unit), 2 * scale.unit, 24 * scale.type))
    least, edge, points = 10.5 * scale.type, 1.3 * scale.type, 13.5 * scale.type
    badge_width = max(least - 2 * edge, text_width(card.cost, points) * BOLD + 2.4 * edge)
    badge = Box(frame.x + edge, frame.y + edge, round(badge_width, 1), least - 2 * edge)
    left = badge.right + 1.5 * scale.unit if card.cost else frame.x + 2 * scale.unit
    width = max(frame.right - 2 * scale.unit - left, 1)
    lines = 1
    # A title that is a little too long shrinks on its line. A longer one takes more lines.
    if line_count(card.title, width / BOLD, 0.8 * points) > 1:
        points *= 0.8
        while (lines := line_count(card.title, width / BOLD, points)) > 3 and points > 8:
            points -= 1
    points, small = type_size(points), type_size(8 * scale.type)
    subtitle_height = text_height(card.subtitle, width, small)
    margins = 2.2 if card.subtitle else 1.6
    title_height = max(lines * points * LINE_HEIGHT + 0.2, least - margins - subtitle_height)
    height = min(title_height + subtitle_height + margins, frame.height / 2)
    squeeze = max(height - margins, 0.1) / (title_height + subtitle_height)
    title = Box(left, frame.y + 0.8, width, title_height * squeeze)
    subtitle = Box(left, title.bottom, width, subtitle_height * squeeze)
    return _Header(
        frame._replace(height=height),
        badge if card.cost else None,
        TextBox(title, points) if card.title else None,
        TextBox(subtitle, small) if card.subtitle else None,
    )


def _art_above(
    card: Card, room: Box, reserved: float, padding: float, scale: _Scale
) -> tuple[Box | None, Box]:
    """The art's box and the room that is left. A type's emblem gives way to long text."""
    step = room.height / _ART_STEPS
    if _has_body(card):
        wanted = body_height(card, room.width - 2 * padding, 9 * scale.type) + 2 * padding
        steps = min(int((room.height - reserved - wanted) / step), 5 if card.image else 4)
        height = max(steps, 2) * step
    else:
        steps, height = _ART_STEPS, max(room.height - reserved, 1)
    if card.image or card.has_own_emblem or (steps >= 2 and _wants_emblem(card)):
        return room._replace(height=height), _below(room, height)
    return None, room


def _art_beside(
    card: Card, room: Box, reserved: float, padding: float, scale: _Scale
) -> tuple[Box | None, Box]:
    art = room._replace(width=(0.36 if card.type or _has_body(card) else 1) * room.width)
    rest = Box(art.right, room.y, room.width - art.width, room.height)
    wanted = body_height(card, rest.width - 2 * padding, 9 * scale.type) + 2 * padding
    has_room = reserved + wanted <= room.height
    if card.image or card.has_own_emblem or (has_room and _wants_emblem(card)):
        return art, rest
    return None, room


def _has_body(card: Card) -> bool:
    return bool(card.text or card.flavour or card.details or card.write_in)


def _wants_emblem(card: Card) -> bool:
    """Not so a blank card, nor one that is all text or all title."""
    return not _is_one_name(card) and bool(card.title or card.cost or not _has_body(card))


def _is_one_name(card: Card) -> bool:
    others = (card.subtitle, card.type, card.cost, card.image, card.has_own_emblem)
    return bool(card.title) and not any(others) and not _has_body(card)


def _write_in(card: Card, body: Box) -> tuple[Box, ...]:
    if not card.write_in:
        return ()
    has_words = card.text or card.flavour or card.details
    height = min(card.write_in * PEN_LINE, 0.7 * body.height) if has_words else body.height
    pitch = min(max(height, 0) / card.write_in, 1.6 * PEN_LINE)
    tops = (body.bottom - line * pitch for line in range(card.write_in, 0, -1))
    return tuple(Box(body.x, top, body.width, pitch) for top in tops)


def _below(box: Box, height: float) -> Box:
    return Box(box.x, box.y + height, box.width, box.height - height)


def _within(box: Box, margin: float, points: float) -> TextBox:
    inner = Box(box.x + margin, box.y, max(box.width - 2 * margin, 1), box.height)
    return TextBox(inner, type_size(points))
