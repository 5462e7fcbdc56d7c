"""The pictures that card printers ask for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, error, note
from generator.export.face_files import FaceFile
from generator.geometry import MM_PER_INCH, Box, Size
from generator.model.components import Component
from generator.model.page import Page
from generator.model.paper import CARD_SIZES
from generator.model.piece import DrawnComponent

PRESET_DPI = 300
PRESET_BLEED = 4.0
"""Enough art for the widest bleed of a shop, round a card that is a little small."""
_LARGEST_SHORTFALL = 1.0
_SAME_LENGTH = 0.1


class Shop(NamedTuple):
    name: str
    pixels: Mapping[str, tuple[int, int]]
    """With bleed, by the name of a card size."""

    def product_for(self, size: Size) -> str | None:
        """The shop's card that takes this one at true size, with nothing cut off."""
        for name in self.pixels:
            shortfalls = (
                cut - own for cut, own in zip(CARD_SIZES[name], sorted(size), strict=True)
            )
            if all(-_SAME_LENGTH <= by <= _LARGEST_SHORTFALL for by in shortfalls):
                return name
        return None


SHOPS = {
    "game-crafter": Shop(
        "The Game Crafter", {"poker": (825, 1125), "bridge": (750, 1125), "tarot": (900, 1500)}
    ),
    "makeplayingcards": Shop("MakePlayingCards", {"poker": (822, 1122)}),
}


def decks_for(
    shop: Shop, components: Sequence[DrawnComponent], findings: list[Finding]
) -> list[DrawnComponent]:
    """The decks that the shop takes. All else is left out, with a finding."""
    decks, others = [], []
    for drawn in components:
        card = drawn.artworks[0].piece
        if card.on_table != "card":
            others.append(drawn.component)
        elif product := shop.product_for(card.size):
            decks.append(drawn)
            findings += _notes(shop, product, drawn)
        else:
            findings.append(_wrong_size(shop, drawn.component, card.size))
    if others:
        place = others[0].place()
        listed = ", ".join(component.heading for component in others)
        hint = "Export those without --preset, with the --dpi and --bleed that the shop asks for."
        if len(others) == len(components):
            message = f"A preset is for cards, and there are none among: {listed}."
            findings.append(error("preset-needs-cards", message, place, hint))
        else:
            message = f"A preset is for cards. Left out: {listed}."
            findings.append(note("preset-cards-only", message, place, hint))
    return decks


def _wrong_size(shop: Shop, deck: Component, size: Size) -> Finding:
    taken = ", ".join(f"{name} ({CARD_SIZES[name]})" for name in shop.pixels)
    message = (
        f'The cards of "{deck.heading}" measure {size}. '
        f"The preset for {shop.name} takes {taken}, and never stretches a card."
    )
    hint = 'Set size = "poker", or drop --preset and give the shop\'s own --dpi and --bleed.'
    return error("preset-size", message, deck.place("size"), hint, deck.key)


def _notes(shop: Shop, product: str, drawn: DrawnComponent) -> list[Finding]:
    deck, size, notes = drawn.component, drawn.artworks[0].piece.size, []
    if sum(CARD_SIZES[product]) - sum(size) > 2 * _SAME_LENGTH:
        message = (
            f'{shop.name} cuts at {CARD_SIZES[product]}. The {size} of "{deck.heading}" '
            "lie in the middle at true size, so a sliver of the bleed stays on each card."
        )
        hint = f'Set size = "{product}" to fill the card.'
        notes.append(note("preset-size-near", message, deck.place("size"), hint, deck.key))
    if not any(art.back for art in drawn.artworks):
        message = f'"{deck.heading}" has no back, and {shop.name} will ask for one.'
        hint = 'Set back = "plain", or add a column "back" to the table.'
        notes.append(note("preset-no-back", message, deck.place(), hint, deck.key))
    return notes


def for_shop(shop: Shop, file: FaceFile) -> FaceFile:
    """The card upright in the middle of the shop's picture."""
    (placement,) = file.page.placements
    card = placement.face.size
    pixels = shop.pixels[shop.product_for(card) or ""]
    whole = Box(0, 0, *(side * MM_PER_INCH / PRESET_DPI for side in pixels))
    # The back turns the other way, so that its top lies behind the top of the front.
    turn = 0 if card.width <= card.height else 90 if file.side == "front" else 270
    width, height = sorted(card)
    box = Box((whole.width - width) / 2, (whole.height - height) / 2, width, height)
    return file._replace(
        page=Page(whole.size, (placement._replace(box=box, clip=whole, turn=turn),))
    )


def order_list(files: Sequence[FaceFile]) -> bytes:
    """A CSV of what to enter in the shop's form. File names hold nothing that needs quoting."""
    rows = [
        f"{file.stem}.png,{file.back and f'{file.back}.png'},{file.piece.copies}"
        for file in files
        if file.side == "front"
    ]
    return "\r\n".join(["front,back,copies", *rows, ""]).encode("utf-8-sig")
