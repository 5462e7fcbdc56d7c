"""A deck whose pictures may be its finished faces, and the size of card that they are for."""

from collections.abc import Sequence

from generator.drawing.piece_fit import Measure, fit_of
from generator.geometry import Size
from generator.kinds.cards.columns import CardColumns
from generator.kinds.cards.content import Card
from generator.kinds.cards.keys import Cards
from generator.kinds.picture_faces import Beside, PictureFaces
from generator.model.paper import CARD_SIZES
from generator.model.table import TITLE_COLUMNS, column_key
from generator.model.views import Cell

_POKER = CARD_SIZES["poker"]
_OBLONGS = (
    *CARD_SIZES.values(),
    *(Size(44.45, 63.5), Size(88.9, 139.7), Size(88.9, 127), Size(44.45, 88.9)),
    *(Size(59, 86), Size(59, 92), Size(56, 87), Size(45, 68), Size(70, 120)),
)
_SQUARES = tuple(Size(side, side) for side in (63.5, 70, 88.9))
_SHORTEST, _LONGEST = 25, 180
_NAMING = {column_key(header) for header in (*TITLE_COLUMNS, "id")}


def finished_size(
    spec: Cards, faces: PictureFaces, cards: Sequence[Card], columns: CardColumns
) -> Size | None:
    """None if the pictures of these cards are illustrations for the frame."""
    files = [card.image for card in cards if isinstance(card.image, Cell)]
    beside = _beside(cards, columns)
    size, picture = spec.card_size, faces.typical(files, beside)
    if picture and not spec.states("size"):
        size = _size_for(picture, spec, faces.are_settled, beside) or size
    if picture and not spec.states("landscape"):
        size = Size(*sorted(size, reverse=picture.view.width > picture.view.height))
    else:
        size = Size(*sorted(size, reverse=spec.card_size.width > spec.card_size.height))
    return size if faces.are_finished(files, size, beside) else None


def _beside(cards: Sequence[Card], columns: CardColumns) -> Beside:
    for card in cards:
        lines = [detail for detail in card.details if column_key(detail.label) not in _NAMING]
        if card.subtitle or card.type or card.cost or card.text or card.flavour or lines:
            return "more"
        if card.write_in or any(column_key(each.label) not in _NAMING for each in card.figures):
            return "more"
    if not any(card.title for card in cards):
        return "nothing"
    # Under "word" or "answer", it is there to be read.
    return "names" if column_key(columns.roles["title"]) in _NAMING else "more"


def _size_for(picture: Measure, spec: Cards, must_choose: bool, beside: Beside) -> Size | None:
    sizes = (*_OBLONGS, *(_SQUARES if must_choose or beside == "nothing" else ()))
    fits = {size: fit for size in sizes if (fit := fit_of(picture, size, spec.bleed))}
    if measured := [size for size in fits if fits[size].certainty == "size"]:
        return min(measured, key=lambda size: fits[size].bleed > 0)
    if _POKER in fits and fits[_POKER].certainty == "shape":
        return _POKER
    if must_choose and picture.stated:
        stated = Size(*(round(side - 2 * (spec.picture_bleed or 0), 1) for side in picture.stated))
        if min(stated) >= _SHORTEST and max(stated) <= _LONGEST:
            return stated
    if _POKER in fits:
        return _POKER
    # By shape alone, only without bleed: with it, a photograph's 2:3 would be a bridge card.
    exact = (s for s in CARD_SIZES.values() if s in fits and fits[s][:2] == (0, "shape"))
    width, height = sorted(picture.view.size)
    scale = min(_POKER.width / width, _POKER.height / height)
    within_poker = Size(max(round(width * scale, 1), _SHORTEST), round(height * scale, 1))
    return next(exact, within_poker if must_choose else None)
