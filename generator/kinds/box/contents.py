"""What a box has to hold, and the room that this takes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from generator.diagnostics import KitError, did_you_mean, error
from generator.geometry import Size
from generator.kinds.box.keys import TuckBox
from generator.model.components import CutComponent
from generator.model.kit import Kit
from generator.model.names import slug
from generator.model.piece import Listing, Piece

PLAY = 1.5
"""In each direction, since cards and box are both cut by hand."""
AIR = 1.03
"""Cards that have been shuffled do not lie quite flat."""
SLEEVE_MARGIN = 3.5
SLEEVE_THICKNESS = 0.3
SMALLEST_SIDE = 25
LEAST_DEPTH = 6
"""A thinner side can be neither folded nor glued."""


class Inside(NamedTuple):
    width: float
    height: float
    depth: float

    def __str__(self) -> str:
        return " × ".join(f"{round(side, 1):g}" for side in self)


class Contents(NamedTuple):
    card: Size
    """With its sleeve. Of several decks, the largest."""
    cards: int
    thickness: float
    """Of the thickest card."""

    def shared(self, boxes: int) -> "Contents":
        return self._replace(cards=math.ceil(self.cards / boxes))

    @property
    def inside(self) -> Inside:
        """The depth is in whole millimetres, so that not every new card needs a new box."""
        width, height = (max(round(side + PLAY, 2), SMALLEST_SIDE) for side in self.card)
        depth = math.ceil(round(self.cards * self.thickness * AIR + PLAY, 6))
        return Inside(width, height, max(depth, LEAST_DEPTH))


def decks_of(spec: TuckBox, kit: Kit, listings: Sequence[Listing]) -> list[Listing]:
    """Those that have cards. Raises `KitError` if `for` names something else."""
    listed = {each.component.key: each for each in listings}
    decks = [key for key, each in listed.items() if each.pieces and _is_deck(each)]
    choices = f"The decks are: {', '.join(decks)}." if decks else 'Add one, with kind = "cards".'
    # A component that could not be read has its own finding.
    stated = [str(p[1]) for p in kit.settings.origin.lines if p[0] == "components" and p[1:]]
    found = {}
    for name in spec.decks or [""]:
        key = name if name in stated else next((k for k in stated if slug(k) == slug(name)), "")
        if not (key and name):
            message, hint = f'There is no deck "{name}".', did_you_mean(name, decks, choices)
            raise KitError(error("unknown-deck", message, spec.place("for"), hint))
        if key in listed and not _is_deck(listed[key]):
            message = f'A tuck box holds cards, and "{key}" is not a deck.'
            raise KitError(error("unknown-deck", message, spec.place("for"), choices))
        if key in decks:
            found[key] = listed[key]
    return list(found.values())


def contents_of(spec: TuckBox, kit: Kit, decks: Sequence[Listing]) -> Contents:
    """Raises `KitError` if the sleeves are too small."""
    cards = [(deck, piece) for deck in decks for piece in deck.pieces]
    first = cards[0][1].size
    # Upright and landscape cards lie the same way in one box: as the first deck's.
    size = Size(
        *map(max, zip(*(_turned_like(piece.size, first) for _, piece in cards), strict=True))
    )
    layers = max(_layers(deck, piece, kit) for deck, piece in cards)
    thickness = layers * kit.settings.print.card_thickness + SLEEVE_THICKNESS * bool(spec.sleeves)
    count = sum(piece.copies for _, piece in cards) + spec.spare
    return Contents(_sleeved(size, spec), count, spec.thickness or thickness)


def _is_deck(listing: Listing) -> bool:
    is_box = isinstance(listing.component, TuckBox)
    return not is_box and all(piece.on_table == "card" for piece in listing.pieces)


def _turned_like(size: Size, other: Size) -> Size:
    return Size(*sorted(size, reverse=other.width > other.height))


def _layers(deck: Listing, card: Piece, kit: Kit) -> int:
    """A card whose back is folded behind it is twice as thick."""
    own = deck.component.backs if isinstance(deck.component, CutComponent) else None
    backs = (None if "backs" in kit.print_options else own) or kit.settings.print.backs
    return 2 if card.back and backs == "fold" else 1


def _sleeved(card: Size, spec: TuckBox) -> Size:
    if isinstance(spec.sleeves, bool):
        return Size(*(side + SLEEVE_MARGIN * spec.sleeves for side in card))
    sleeve = _turned_like(spec.sleeves, card)
    if any(outer <= inner for outer, inner in zip(sleeve, card, strict=True)):
        message = f"Sleeves of {spec.sleeves} have no room for cards of {card}."
        hint = "Give the size of a sleeve as measured outside, or write sleeves = true."
        raise KitError(error("bad-value", message, spec.place("sleeves"), hint))
    return sleeve
