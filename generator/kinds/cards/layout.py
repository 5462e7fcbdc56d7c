"""One layout for a deck, with room for what each of its cards has to say.

Its measures come in coarse steps, so that an edit to one card seldom moves the others.
"""

import math
import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.drawing.backdrops import BACKDROP_HEIGHT
from generator.geometry import Box, Size
from generator.kinds.cards.body import (
    CHIP_MARGIN,
    MIN_POINTS,
    TextBox,
    body_height,
    card_body,
    deck_chips,
    type_size,
)
from generator.kinds.cards.content import Card, Detail
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.looks import LOOKS
from generator.kinds.cards.measures import ONE_MORE_DIGIT, SharedMeasures
from generator.kinds.cards.plates import Plate, caption_width, captioned, deck_plates
from generator.typeset.estimate import (
    BOLD,
    LINE_HEIGHT,
    as_printed,
    line_count,
    text_height,
    text_width,
)

PEN_LINE = 7
_POKER_WIDTH, _POKER_SHAPE = 63.5, 1.39
_LABEL_HEIGHT = 4.4
_SHORT_TEXT = 110
_SINGLE_WORD = 10
_LIST = re.compile(r"\n(?:[-•–]|\d[.)]) ")
_STEPS = 12
_USUAL_POINTS, _LEAST_POINTS = 9, 7.5
"""The picture leaves room for most texts at the one size, and for the longest at the other."""
_LARGE_PICTURE = 0.55
"""A picture with more of the room than this makes no text small."""
_LEAST_TO_HOLD = 7
"""Rather than have all cards printed again, an edited text gets this small."""
_MOST = 0.85
_BESIDE = (0.3, 0.36, 0.44)
"""The shares of a landscape card's width that its picture may have."""


class Layout(NamedTuple):
    """`layout` in a template. A part that is not printed is None."""

    unit: float
    """1 on a poker card, less on a smaller one."""
    frame: Box
    header: Box | None
    badge: Box | None
    cost: TextBox | None
    cost_label: TextBox | None
    title: TextBox | None
    subtitle: TextBox | None
    title_anchor: str
    art: Box | None
    paper: Box
    """What the header and the picture leave of the frame."""
    ribbon: Box | None
    type: TextBox | None
    text: TextBox | None
    is_centred: bool
    flavour: TextBox | None
    details: tuple[TextBox, ...]
    """One box for each of `card.details`."""
    chips: tuple[Box | None, ...]
    """The tinted ground of each detail that is short enough to have one."""
    figures: tuple[Plate, ...]
    """One for each of `card.figures`."""
    write_in_label: TextBox | None
    write_in: tuple[Box, ...]
    """The room above each ruled line."""


class _Header(NamedTuple):
    band: Box | None = None
    badge: Plate | None = None
    words: Box | None = None
    """For the title and the subtitle."""
    subtitle_height: float = 0


class DeckLayout:
    def __init__(
        self,
        cards: Sequence[Card],
        spec: Cards,
        size: Size,
        columns: Sequence[str],
        figures: Sequence[str],
        earlier: object = None,
    ) -> None:
        """`columns` gives the details their order, and `figures` the plates.

        It keeps to what an `earlier` build has `stored`, unless all cards change in any case.
        """
        cards = [card for card in cards if not _is_blank(card)] or cards
        self._spec, self._look, self._columns = spec, LOOKS[spec.look], columns
        self._layouts: dict[Layout, Layout] = {}
        """Cards that are laid out alike share one, which spares a large deck's memory."""
        keys = (*map(float, (*size, spec.safe)), spec.look, spec.align, spec.picture_share)
        self._keys = f"{zlib.crc32(repr(keys).encode()):08x}"
        is_alike = isinstance(earlier, dict) and earlier.get("keys") == self._keys
        measures = SharedMeasures(earlier if is_alike else None)
        self._plan(cards, size, figures, measures)
        if measures.earlier and measures.earlier.get("window") != measures.taken["window"]:
            self._plan(cards, size, figures, SharedMeasures())

    def _plan(
        self, cards: Sequence[Card], size: Size, figures: Sequence[str], measures: SharedMeasures
    ) -> None:
        spec, self._measures = self._spec, measures
        # A square card has less room than its width suggests.
        across = math.sqrt(min(size) * min(min(size), max(size) / _POKER_SHAPE))
        self._unit = round(across / _POKER_WIDTH, 3)
        self._scale = self._unit**0.6  # Type shrinks less than the card does, to stay legible.
        self._padding = 2.2 * self._unit
        self._frame = Box(0, 0, *size).grown(-min(max(3 * self._scale, spec.safe), min(size) / 3))
        self._is_landscape = size.width > 1.15 * size.height
        self._are_names = all(map(_is_one_name, cards))
        # A band across the top of an illustration would hide its faces.
        self._is_title_low = not (self._look.has_window or self._is_landscape)
        self._header = self._deck_header(cards)
        self._room = _below(self._frame, self._header.band.height if self._header.band else 0)
        self._ribbon_height = max(5 * self._scale, 3.4) if any(c.type for c in cards) else 0
        lengths = [len(as_printed(card.text)) for card in cards if card.text] or [0]
        is_short = _of_most(lengths, 0.75) <= _SHORT_TEXT
        lists = sum(bool(_LIST.search(card.text)) for card in cards)
        is_centred = bool(measures.choice("centred", int(is_short and 4 * lists <= len(lengths))))
        self._is_centred = spec.align == "centre" if spec.align else is_centred
        if self._header.band or any(card.image for card in cards):
            points = 10.5 if self._is_centred else 10
        else:
            points = 36 if _of_most(lengths) <= _SINGLE_WORD else 18 if self._is_centred else 14
        self._points = measures.choice("points", points) * self._scale
        self._has_picture = any(card.image for card in cards)
        has_own_art = self._has_picture or any(card.has_own_emblem for card in cards)
        self._must_have_art = has_own_art or bool(self._is_title_low and self._header.band)
        self._covers_picture = False
        self._share_out(cards, figures)
        if self._plates and self._lack(cards, MIN_POINTS) > 0:
            self._share_out(cards, ())
        if self._art and not self._look.has_window:
            is_above = self._frame.y + self._art.height <= BACKDROP_HEIGHT * size.height
            is_beside = self._art.width < self._frame.width
            self._covers_picture = is_beside if self._is_landscape else is_above

    @property
    def stored(self) -> dict[str, object]:
        return {"keys": self._keys, **self._measures.taken}

    @property
    def has_rows(self) -> bool:
        """Whether its figures are too many for the corners."""
        return len(self._plates) > 2

    def has_room_for(self, card: Card) -> bool:
        """At a little more than the smallest type size."""
        return self._wants(card, MIN_POINTS + 0.5) <= self._body.height

    def arranged(self, card: Card) -> Card:
        """A figure with no plate is a labelled line. A picture keeps clear of what covers it."""
        if card.image and card.image_fit == "portrait" and self._covers_picture:
            card = card._replace(image_fit="backdrop")
        if all(figure.label in self._plates for figure in card.figures):
            return card
        lines = (Detail(f.label, f.value) for f in card.figures if f.label not in self._plates)
        details = sorted((*card.details, *lines), key=lambda d: self._columns.index(d.label))
        figures = tuple(figure for figure in card.figures if figure.label in self._plates)
        return card._replace(figures=figures, details=tuple(details))

    def of(self, card: Card) -> Layout:
        card, header, unit = self.arranged(card), self._header, self._unit
        art, paper = self._art, self._paper
        # A card with no picture gives up the window to be written on, or rather than overflow.
        is_full = self._is_crowded and self._wants(card, MIN_POINTS) > self._body.height
        if _is_blank(card) or (is_full and not card.image):
            art, paper = None, self._room
        body = self._body_in(paper)
        body = body._replace(height=body.height + self._spare_foot(card))
        if self._is_title_low and art and header.band and header.words:
            art = art._replace(y=self._frame.y)
            header = header._replace(
                band=header.band.moved(0, art.height), words=header.words.moved(0, art.height)
            )
        ribbon = paper._replace(height=self._ribbon_height) if self._ribbon_height else None
        label_height = _LABEL_HEIGHT if card.write_in and card.write_in_label else 0
        write_in = _write_in(card, _below(body, label_height))
        if write_in:
            body = body._replace(height=max(write_in[0].y - label_height - body.y, 1))
        label = Box(body.x, body.bottom + 1.4, body.width, _LABEL_HEIGHT - 1)
        words = card_body(self._in_body(card), body, self._points, self._chips)
        chips = words.chips | self._between
        details = words.details | {
            label: TextBox(box, self._chips.points) for label, box in self._between.items()
        }
        badge = header.badge if card.cost else None
        title, subtitle = self._titles(card, header)
        layout = Layout(
            unit=unit,
            frame=self._frame,
            header=header.band,
            badge=badge and badge.box,
            cost=badge and _within(badge.value.box, 0.08 * badge.box.height, badge.value.points),
            cost_label=badge and badge.caption,
            title=title,
            subtitle=subtitle,
            title_anchor="start" if header.badge and not self._is_title_low else "middle",
            art=art,
            paper=paper,
            ribbon=ribbon,
            type=ribbon and _within(ribbon, ribbon.height + 1.2 * unit, 8.5 * self._scale),
            text=words.text,
            is_centred=self._is_centred,
            flavour=words.flavour,
            details=tuple(details[detail.label] for detail in card.details),
            chips=tuple(chips.get(detail.label) for detail in card.details),
            figures=tuple(self._plates[figure.label] for figure in card.figures),
            write_in_label=TextBox(label, 7) if label_height else None,
            write_in=write_in,
        )
        return self._layouts.setdefault(layout, layout)

    def _deck_header(self, cards: Sequence[Card]) -> _Header:
        """A deck of blank cards gets an empty band, to write a title in."""
        frame, unit, scale = self._frame, self._unit, self._scale
        if self._are_names:
            return _Header(words=frame.grown(-3 * unit))
        if not any(c.title or c.cost or c.subtitle or (c.write_in and not c.text) for c in cards):
            return _Header()
        # Room for a title of two lines, so that one which grows moves nothing.
        badge, least, left = None, 11.2 * scale, frame.x + 2 * unit
        if costs := {card.cost for card in cards} - {""}:
            badge = self._badge(costs, next(card.cost_label for card in cards if card.cost))
        if self._is_title_low:
            least = 8 * scale
        elif badge:
            least = badge.box.height + 2 * (badge.box.y - frame.y)
            left = badge.box.right + 1.4 * unit
        width = max(frame.right - 2 * unit - left, 1)
        subtitles = {card.subtitle for card in cards}
        below = max(
            text_height(text, width, self._subtitle_points(text, width)) for text in subtitles
        )
        titles = (_title_size(card.title, width, scale) for card in cards)
        above = max(lines * points * LINE_HEIGHT + 0.2 for lines, points in titles)
        above, below = self._measures.room("title", above), self._measures.room("subtitle", below)
        band = frame._replace(height=min(max(above + below + 1.6, least), frame.height / 2))
        words = Box(left, band.y + 0.6, width, max(band.height - 1.4, 0.1))
        if badge and not self._is_title_low:
            badge = captioned(
                badge.box.moved(0, min(band.height - least, 2) / 2), badge.value.points
            )
        return _Header(band, badge, words, below * min(words.height / (above + below), 1))

    def _badge(self, costs: set[str], label: str) -> Plate:
        points, edge = type_size(15 * self._scale), 0.9 * self._scale
        if self._is_title_low:
            points, edge = type_size(19 * self._scale), 0.2
        height = round(points * LINE_HEIGHT + 3.5, 1)
        widest = max(text_width(as_printed(cost), points) for cost in costs) * BOLD
        widest = self._measures.room("cost", max(widest, 0.7 * height), ONE_MORE_DIGIT)
        wanted = max(widest + 0.25 * height, caption_width(label) + 0.33 * height)
        width = height if wanted <= height else min(math.ceil(wanted), self._frame.width / 2)
        return captioned(Box(self._frame.x + edge, self._frame.y + edge, width, height), points)

    def _subtitle_points(self, subtitle: str, width: float) -> float:
        points = type_size(8 * self._scale)
        return points if line_count(subtitle, width, points) == 1 else type_size(0.88 * points)

    def _titles(self, card: Card, header: _Header) -> tuple[TextBox | None, TextBox | None]:
        room, below = header.words, header.subtitle_height
        if room is None:
            return None, None
        if self._are_names:
            return TextBox(room, type_size(24 * self._scale)), None
        _, points = _title_size(card.title, room.width, self._scale)
        title = room._replace(height=room.height - below)
        subtitle = _below(room, title.height), self._subtitle_points(card.subtitle, room.width)
        return (
            TextBox(title, points) if card.title else None,
            TextBox(*subtitle) if card.subtitle else None,
        )

    def _share_out(self, cards: Sequence[Card], figures: Sequence[str]) -> None:
        """Takes the largest window that leaves the words enough room."""
        self._figures, self._width = figures, 0.0
        windows = self._windows(cards)
        usual, least = (points * min(self._scale, 1) for points in (_USUAL_POINTS, _LEAST_POINTS))
        large = _LARGE_PICTURE * math.prod(self._room.size)
        windows_to_try, lost = self._held_window(windows, cards) or windows, 0
        for window in windows_to_try:
            self._take(window, cards)
            if len(windows_to_try) > 1 and self._lack(cards, usual, _MOST) <= 0:
                is_large = window and math.prod(window.size) > large
                if self._lack(cards, usual) <= 0 or (
                    not is_large and self._lack(cards, least) <= 0
                ):
                    break
                lost += 1
        is_odd = lost > 2 and self._lack(cards, MIN_POINTS) <= 0
        self.odd_card = max(cards, key=lambda c: self._wants(c, least)) if is_odd else None
        """One whose words cost all the others much of their picture."""
        self._is_crowded = window is windows[-1] and not self._is_title_low
        self._measures.taken["window"] = _extent(window)

    def _held_window(self, windows: list[Box | None], cards: Sequence[Card]) -> list[Box | None]:
        """The earlier one, if it still leaves room for every card's words."""
        for window in windows:
            if _extent(window) == self._measures.earlier.get("window"):
                self._take(window, cards)
                least = _LEAST_TO_HOLD * min(self._scale, 1)
                if window is windows[-1] or self._lack(cards, least) <= 0:
                    return [window]
        return []

    def _windows(self, cards: Sequence[Card]) -> list[Box | None]:
        """From the largest down. A type's emblem may give way altogether."""
        room, share = self._room, self._spec.picture_share
        has_title = any(card.title or card.cost or not _has_body(card) for card in cards)
        if not self._must_have_art and (self._are_names or not has_title or share == 0):
            return [None]
        if not any(_has_words(card) for card in cards):
            self._take(None, cards)
            is_beside = self._is_landscape and (self._ribbon_height or self.has_rows)
            if not (is_beside or any(self.arranged(card).details for card in cards)):
                # Corner plates lie on the picture, unless something is to stand between.
                is_apart = self._ribbon_height or self.has_rows or self._is_title_low
                feet = (room.bottom - plate.box.y + 0.6 for plate in self._plates.values())
                below = max(feet, default=0) if is_apart else 0
                return [room._replace(height=max(room.height - self._ribbon_height - below, 1))]
        steps = self._look.picture if self._has_picture else self._look.emblem
        shares = (
            _BESIDE[: 2 + self._has_picture] if self._is_landscape else [s / _STEPS for s in steps]
        )
        badge = self._header.badge
        least = badge.box.height + 1 if badge and self._is_title_low else 0
        windows: list[Box | None] = [
            room._replace(width=each * room.width)
            if self._is_landscape
            else room._replace(height=max(each * room.height, least))
            for each in ([share] if share else reversed(shares))
        ]
        return windows if self._must_have_art or share else [*windows, None]

    def _take(self, art: Box | None, cards: Sequence[Card]) -> None:
        room = paper = self._room
        if art and art.width < room.width:
            paper = Box(art.right, room.y, room.width - art.width, room.height)
        elif art:
            paper = _below(room, art.height)
        self._art, self._paper = art, paper
        if paper.width != self._width:
            self._width = paper.width
            self._fill_foot(cards)
        self._body = self._body_in(paper)

    def _fill_foot(self, cards: Sequence[Card]) -> None:
        """Places the plates, and the details between two corners if they all have room there."""
        frame, paper, scale = self._frame, self._paper, self._scale
        fills = self._is_landscape and not any(map(_has_words, cards))
        column = _below(paper, self._ribbon_height)
        self._plates = deck_plates(
            cards, self._figures, frame, column, scale, fills, self._measures
        )
        cards = list(map(self.arranged, cards))
        points = type_size((7.5 if any(card.text for card in cards) else 9) * scale)
        self._chips = deck_chips(cards, paper.width - 2 * self._padding, points, self._measures)
        self._between: dict[str, Box] = {}
        self._heights: dict[float, list[float]] = {}
        boxes, widths = [plate.box for plate in self._plates.values()], self._chips.widths
        if 0 < len(boxes) <= 2 and widths:
            left = max(paper.x + self._padding / 2, boxes[0].right if boxes[1:] else 0) + 0.8
            gap, height = Box(left, 0, boxes[-1].x - 0.8 - left, 0), self._chips.height
            if max(widths.values()) <= gap.width and len(widths) * height <= boxes[0].height - 0.6:
                top = boxes[0].centre[1] - len(widths) * height / 2
                for index, label in enumerate(filter(widths.__contains__, self._columns)):
                    box = gap._replace(y=top + index * height, height=height)
                    self._between[label] = box.grown(-CHIP_MARGIN)

    def _body_in(self, paper: Box) -> Box:
        body = _below(paper, self._ribbon_height).grown(-self._padding)
        feet = (plate.box.y - self._padding / 2 for plate in self._plates.values())
        top = body.y - self._padding / 4
        return Box(body.x, top, body.width, max(min(feet, default=body.bottom) - top, 1))

    def _spare_foot(self, card: Card) -> float:
        """The words of a card that has nothing at its foot may reach into it."""
        if not self._plates or card.figures or any(d.label in self._between for d in card.details):
            return 0
        top = min(plate.box.y for plate in self._plates.values())
        return self._frame.bottom - top - self._padding / 2

    def _in_body(self, card: Card) -> Card:
        if not self._between:
            return card
        return card._replace(details=tuple(d for d in card.details if d.label not in self._between))

    def _wants(self, card: Card, points: float) -> float:
        lines = card.write_in * PEN_LINE + _LABEL_HEIGHT * bool(
            card.write_in and card.write_in_label
        )
        card = self.arranged(card)
        words = body_height(self._in_body(card), self._body.width, points, self._chips)
        return lines + words - self._spare_foot(card)

    def _lack(self, cards: Sequence[Card], points: float, share: float = 1) -> float:
        """How much more height the words of this share of the cards need."""
        if points not in self._heights:
            self._heights[points] = sorted(self._wants(card, points) for card in cards)
        return _of_most(self._heights[points], share) - self._body.height


def _extent(window: Box | None) -> float:
    """Tells a deck's windows apart."""
    return round(window.width + window.height, 3) if window else 0


def _of_most(amounts: Sequence[float], share: float = _MOST) -> float:
    return sorted(amounts)[int(share * (len(amounts) - 1))]


@lru_cache(maxsize=8192)
def _title_size(title: str, width: float, scale: float) -> tuple[int, float]:
    """Lines and points. One that is a little too long shrinks on its line."""
    points = 13.5 * scale
    if line_count(title, width / BOLD, 0.8 * points) == 1:
        return 1, type_size(points)
    points *= 0.78
    while (lines := line_count(title, width / BOLD, points)) > 2 and points > 8:
        points -= 1
    return lines, type_size(points)


def _has_words(card: Card) -> bool:
    return bool(card.text or card.flavour or card.details or card.write_in)


def _is_blank(card: Card) -> bool:
    parts = (card.title, card.subtitle, card.cost, card.image, card.has_own_emblem)
    return bool(card.write_in) and not any(parts) and not _has_body(card._replace(write_in=0))


def _has_body(card: Card) -> bool:
    return _has_words(card) or bool(card.figures)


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
