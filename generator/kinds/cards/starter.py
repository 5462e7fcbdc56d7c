"""A deck's default card as a plain picture, with one layout that has room for all of its cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from generator.diagnostics import Place
from generator.geometry import Box
from generator.kinds.cards.body import MIN_POINTS, TextBox
from generator.kinds.cards.columns import card_columns
from generator.kinds.cards.content import Card
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.layout import DeckLayout, Layout
from generator.kinds.cards.looks import DARK, LINE, is_fixed, is_pale, mixed, paints_of
from generator.kinds.cards.pieces import as_worded, deck_listing
from generator.kinds.cards.shapes import card_shapes
from generator.model.piece import Templated
from generator.render.plain_picture import frame_for
from generator.render.renderer import Renderer
from generator.templating.bindings.names import nameable
from generator.typeset.estimate import as_printed
from generator.typeset.style import Style
from generator.typeset.textbox import set_text

_STARTER = "bundled/cards/starter.svg"
_LOOKS = {
    "title": Style("heading", bold=True),
    "subtitle": Style(italic=True),
    "cost": Style(bold=True),
    "type": Style(bold=True),
    "flavour": Style(italic=True),
    "text": Style(),
}
_LEAST_SHRUNK = 0.72
_TRIES = 6


class _Paints(NamedTuple):
    """`paint` in the template. A part is one of the look's, or else a colour, or empty for none."""

    paints: Mapping[str, str]
    colour: str
    is_varied: bool

    def _paint(self, part: str) -> str:
        return self.paints.get(part, part or "none")

    def shows(self, part: str) -> bool:
        return self._paint(part) != "none"

    def of(self, part: str) -> str:
        return mixed(self._paint(part), self.colour)

    def bound(self, word: str, part: str) -> str:
        if is_fixed(paint := self._paint(part)) or not self.is_varied:
            return ""
        return f"{word}: card.colour" + f" | {paint}" * bool(paint)


def starter_card(spec: Cards, renderer: Renderer) -> Templated | None:
    """None for a deck that has no default cards."""
    kit, spec = renderer.kit, replace(spec, template="")
    cards = _default_cards(spec, renderer)
    if not cards:
        return None
    table = kit.tables[spec.table]
    roles, *_, figures = card_columns(table, spec, [])
    # A name cannot tell a figure from a cell that is too long to be one.
    lines = {detail.label for card in cards for detail in card.details}
    if not lines.isdisjoint(figures):
        figures = tuple(column for column in figures if column not in lines)
        cards = _default_cards(replace(spec, figures=figures), renderer)
    card = _fullest(cards, table.columns, figures)
    deck = DeckLayout(cards, spec, spec.card_size, table.columns, figures)
    if not deck.has_room_for(card):
        deck = DeckLayout([*cards, card], spec, spec.card_size, table.columns, figures)
    card = deck.arranged(_shortened(card, cards, deck, renderer))
    layout = deck.of(card)
    # A cell that cannot serve as its part, such as a long cost, is printed as a labelled line.
    moved = {column: role for role, column in roles.items() if column in dict(card.details)}
    columns = {role: f"card.{role}" if c in moved else nameable(c) for role, c in roles.items()}
    only_if = {c: f"if: not card.{role}" for c, role in moved.items() if role in Card._fields}
    if (colour := roles.get("colour")) in moved:  # So is a colour in words, but not a code.
        words = {value for each in cards for label, value in each.details if label == colour}
        codes = sorted({row.get(colour) for row in table.rows} - {"", *words})
        only_if[colour] = f"if: {colour} != {', '.join(codes)}" if codes else ""
    line = DARK if any(is_pale(each.colour) for each in cards) else ""
    paints = {p: line if v == LINE else v for p, v in paints_of(spec.look, deck.has_rows).items()}
    pictured = [each for each in cards if each.image]
    return Templated(
        _STARTER,
        {
            "card": card,
            "cropped": next((each for each in pictured if each.image_fit != "fit"), None),
            "whole": next((each for each in pictured if each.image_fit == "fit"), None),
            "layout": layout,
            "shapes": card_shapes(layout, spec.card_size, spec),
            "paint": _Paints(paints, card.colour, bool({"colour", "type"} & roles.keys())),
            "columns": columns,
            "only_if": only_if,
            "nameable": nameable,
            "box_of": _box_of,
            "style": _style,
            "width": spec.card_size.width,
            "height": spec.card_size.height,
        },
    )


def _default_cards(spec: Cards, renderer: Renderer) -> list[Card]:
    fronts = (piece.front for piece in deck_listing(renderer.kit, spec, renderer.findings).pieces)
    values = (front.values.get("card") for front in fronts if isinstance(front, Templated))
    cards = [card for card in values if isinstance(card, Card) and not card.template]
    return as_worded(renderer.kit, cards)


def _box_of(placing: str) -> Box:
    """Of a rectangle among the `Shapes`."""
    return Box(*map(float, placing.split('"')[1:8:2]))


def _style(
    part: str,
    box: TextBox,
    colour: str = "",
    is_centred: bool = True,
    valign: Literal["top", "middle"] = "middle",
) -> Style:
    look = _LOOKS[part]._replace(points=box.points, colour=colour, valign=valign)
    return look._replace(align="centre" if is_centred else "left")


def _by_length(texts: Sequence[str]) -> list[str]:
    filled = filter(None, texts)
    return sorted(filled, key=lambda text: len(as_printed(text)) + 20 * text.count("\n")) or [""]


def _fullest(cards: list[Card], columns: Sequence[str], figures: Sequence[str]) -> Card:
    """It has every part that some card has, each at its longest."""
    parts: dict[str, Any] = {p: _by_length([getattr(c, p) for c in cards])[-1] for p in _LOOKS}
    details = sorted((d for card in cards for d in card.details), key=lambda d: len(d.value))
    longest = {detail.label: detail for detail in details}
    firsts = {figure.label: figure for card in reversed(cards) for figure in card.figures}
    return next((card for card in cards if card.type == parts["type"]), cards[0])._replace(
        **parts,
        details=tuple(longest[column] for column in columns if column in longest),
        figures=tuple(firsts[column] for column in figures if column in firsts),
        image=next((card.image for card in cards if card.image), ""),
        write_in=max(card.write_in for card in cards),
    )


def _shortened(sample: Card, cards: list[Card], deck: DeckLayout, renderer: Renderer) -> Card:
    """Each part as short as leaves room for the longest."""
    for part in ("title", "subtitle", "flavour", "text"):
        texts = _by_length([getattr(card, part) for card in cards])
        longer = texts[len(texts) // 2 :]
        for text in longer[:: len(longer) // _TRIES + 1] if texts[-1] else ():
            shorter: dict[str, Any] = {part: text}
            layout = deck.of(sample._replace(**shorter))
            if all(_has_room(part, text, other, layout, renderer) for other in longer[-_TRIES:]):
                sample = sample._replace(**shorter)
                break
    return sample


def _has_room(part: str, sample: str, text: str, layout: Layout, renderer: Renderer) -> bool:
    room: TextBox = getattr(layout, part)
    style = _style(part, room)
    frame, _ = frame_for(sample, room.box, style, renderer)
    style = style._replace(min_points=max(_LEAST_SHRUNK * style.points, MIN_POINTS))
    return not set_text(renderer.spans(text, Place()), style, frame, renderer.fonts).overflows
