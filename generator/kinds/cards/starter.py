"""A deck's default card as a plain picture, with one layout that has room for all of its cards."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from generator.diagnostics import Place
from generator.geometry import Box
from generator.kinds.cards.columns import card_columns
from generator.kinds.cards.content import Card
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.layout import MIN_POINTS, Layout, TextBox, card_layout
from generator.kinds.cards.pieces import card_pieces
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


def starter_card(spec: Cards, renderer: Renderer) -> Templated | None:
    """None for a deck that has no default cards."""
    kit, spec = renderer.kit, replace(spec, template="")
    fronts = (piece.front for piece in card_pieces(kit, spec, renderer.findings))
    values = (front.values.get("card") for front in fronts if isinstance(front, Templated))
    cards = [card for card in values if isinstance(card, Card) and not card.template]
    if not cards:
        return None
    table = kit.tables[spec.table]
    roles = card_columns(table, spec, []).roles
    card = _sample(cards, spec, renderer)
    card = card._replace(
        details=tuple(sorted(card.details, key=lambda d: table.columns.index(d[0])))
    )
    layout = card_layout(card, spec.card_size, spec.safe)
    # A cell that cannot serve as its part, such as a long cost, is printed as a labelled line.
    moved = {column: role for role, column in roles.items() if column in dict(card.details)}
    columns = {role: f"card.{role}" if c in moved else nameable(c) for role, c in roles.items()}
    only_if = {c: f"if: not card.{role}" for c, role in moved.items() if role in Card._fields}
    if (colour := roles.get("colour")) in moved:  # So is a colour in words, but not a code.
        words = {value for each in cards for label, value in each.details if label == colour}
        codes = sorted({row.get(colour) for row in table.rows} - {"", *words})
        only_if[colour] = f"if: {colour} != {', '.join(codes)}" if codes else ""
    is_varied = bool({"colour", "type"} & roles.keys())
    return Templated(
        _STARTER,
        {
            "card": card,
            "cards": cards,
            "layout": layout,
            "shapes": card_shapes(layout, spec.card_size, spec.bleed),
            "columns": columns,
            "only_if": only_if,
            "nameable": nameable,
            "bound": _bound if is_varied else lambda *_: "",
            "box_of": _box_of,
            "style": _style,
            "width": spec.card_size.width,
            "height": spec.card_size.height,
        },
    )


def _bound(word: str, option: str = "") -> str:
    return f"{word}: card.colour" + f" | {option}" * bool(option)


def _box_of(placing: str) -> Box:
    """Of a rectangle among the `Shapes`."""
    return Box(*map(float, placing.split('"')[1:8:2]))


def _style(part: str, box: TextBox, colour: str = "", is_centred: bool = True) -> Style:
    look = _LOOKS[part]._replace(points=box.points, colour=colour)
    return look._replace(align="centre" if is_centred else "left")


def _by_length(texts: Sequence[str]) -> list[str]:
    filled = filter(None, texts)
    return sorted(filled, key=lambda text: len(as_printed(text)) + 20 * text.count("\n")) or [""]


def _sample(cards: list[Card], spec: Cards, renderer: Renderer) -> Card:
    """It has every part that some card has, each as short as leaves room for the longest."""
    texts = {part: _by_length([getattr(card, part) for card in cards]) for part in _LOOKS}
    details = sorted((d for card in cards for d in card.details), key=lambda d: len(d.value))
    with_art = [card for card in cards if card_layout(card, spec.card_size, spec.safe).art]
    parts: dict[str, Any] = {part: each[-1] for part, each in texts.items()}
    sample = next((card for card in cards if card.type == parts["type"]), cards[0])._replace(
        **parts,
        details=tuple({detail.label: detail for detail in details}.values()),
        image=next((card.image for card in cards if card.image), ""),
        has_own_emblem=2 * len(with_art) > len(cards) or any(c.has_own_emblem for c in cards),
        write_in=max(card.write_in for card in cards),
    )
    for part in ("title", "subtitle", "flavour", "text"):
        longer = texts[part][len(texts[part]) // 2 :]
        for text in longer[:: len(longer) // _TRIES + 1] if parts[part] else ():
            shorter: dict[str, Any] = {part: text}
            layout = card_layout(sample._replace(**shorter), spec.card_size, spec.safe)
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
