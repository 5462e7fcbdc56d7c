"""What print shops make, and the pictures that they ask for. docs/export.md names the sources."""

from typing import NamedTuple

from generator.geometry import MM_PER_INCH, Size
from generator.model.paper import CARD_SIZES
from generator.model.piece import OnTable, Piece, Shape

_LARGEST_SHORTFALL = 1.0
SAME_LENGTH = 0.1


class Product(NamedTuple):
    name: str
    inches: tuple[float, float]
    """As it is cut."""
    pixels: tuple[int, int]
    """With bleed, at 300 dpi."""
    shape: Shape = "square"
    also_takes: str = ""
    """A card size that is more than a little smaller, and has no product of its own."""

    @property
    def size(self) -> Size:
        return Size(*(round(side * MM_PER_INCH, 2) for side in self.inches))

    def shortfalls(self, size: Size) -> list[float]:
        return [cut - own for cut, own in zip(sorted(self.size), sorted(size), strict=True)]

    def takes(self, size: Size) -> bool:
        """At true size, with nothing cut off."""
        is_near = all(-SAME_LENGTH <= by <= _LARGEST_SHORTFALL for by in self.shortfalls(size))
        return is_near or Size(*sorted(size)) == CARD_SIZES.get(self.also_takes)


class Shop(NamedTuple):
    name: str
    products: dict[OnTable, tuple[Product, ...]]

    def products_like(self, piece: Piece) -> list[Product]:
        """Of its sort and shape, the nearest in size first."""
        if piece.is_flowed and not piece.is_booklet:
            return []
        alike = (p for p in self.products.get(piece.on_table, ()) if p.shape == piece.shape)
        return sorted(alike, key=lambda product: sum(map(abs, product.shortfalls(piece.size))))

    def product_for(self, piece: Piece) -> Product | None:
        return next((p for p in self.products_like(piece) if p.takes(piece.size)), None)


_DECKS = (
    Product("Poker Deck", (2.5, 3.5), (825, 1125)),
    Product("Euro Poker Deck", (2.4803, 3.4646), (825, 1125)),
    Product("Bridge Deck", (2.25, 3.5), (750, 1125)),
    Product("Tarot Deck", (2.75, 4.75), (900, 1500)),
    Product("Jumbo Deck", (3.5, 5.5), (1125, 1725)),
    Product("Mini Deck", (1.75, 2.5), (600, 825), also_takes="mini-american"),
    Product("Micro Deck", (1.25, 1.75), (450, 600)),
    Product("Business Deck", (2, 3.5), (675, 1125)),
    Product("Domino Deck", (1.75, 3.5), (600, 1125)),
    Product("Mint Tin Deck", (2.0472, 3.4252), (750, 1125)),
    Product("Square Deck", (3.5, 3.5), (1125, 1125)),
    Product("Euro Square Deck", (2.7559, 2.7559), (900, 900)),
    Product("Small Square Deck", (2.5, 2.5), (825, 825)),
)
_PUNCHOUTS = (
    Product("Small Square Chit", (0.5, 0.5), (225, 225)),
    Product("Medium Square Chit", (0.75, 0.75), (300, 300)),
    Product("Large Square Chit", (1, 1), (375, 375)),
    Product("Mini Square Tile", (1.25, 1.25), (450, 450)),
    Product("Small Square Tile", (2, 2), (675, 675)),
    Product("Medium Square Tile", (2.5, 2.5), (825, 825)),
    Product("Large Square Tile", (3.5, 3.5), (1125, 1125)),
    Product("Domino Chit", (1, 2), (375, 675)),
    Product("Strip Chit", (1, 3), (375, 975)),
    Product("Domino Tile", (2, 4), (675, 1275)),
    Product("Small Circle Chit", (0.5, 0.5), (225, 225), "round"),
    Product("Medium Circle Chit", (0.75, 0.75), (300, 300), "round"),
    Product("Large Circle Chit", (1, 1), (375, 375), "round"),
    Product("Mini Circle Tile", (1.25, 1.25), (450, 450), "round"),
    Product("Mini Hex Tile", (1.25, 1.08), (450, 450), "hex"),
    Product("Small Hex Tile", (2, 1.75), (675, 600), "hex"),
    Product("Medium Hex Tile", (2.5, 2.2), (825, 750), "hex"),
    Product("Large Hex Tile", (3.75, 3.25), (1200, 1050), "hex"),
)
_BOARDS_AND_MATS = (
    Product("Sliver Board or Mat", (2, 8), (675, 2475)),
    Product("Strip Board or Mat", (2, 10), (675, 3075)),
    Product("Placard Mat", (4, 3), (1275, 975)),
    Product("Small Square Board or Mat", (4, 4), (1275, 1275)),
    Product("Postcard Mat", (6, 4), (1875, 1275)),
    Product("Domino Board or Mat", (4, 8), (1275, 2475)),
    Product("Skinny Board or Mat", (4, 10), (1275, 3075)),
    Product("Quarter Board or Mat", (5, 5), (1575, 1575)),
    Product("Half Board or Mat", (5, 10), (1575, 3075)),
    Product("Square Board or Mat", (8, 8), (2475, 2475)),
    Product("Large Square Board or Mat", (10, 10), (3075, 3075)),
    Product("Accordion Board", (8, 16), (2475, 4875)),
    Product("Bi-Fold Board", (9, 18), (2775, 5475)),
    Product("Big Mat", (10, 16), (3075, 4875)),
    Product("Quad-Fold Mat", (11, 17), (3375, 5175)),
    Product("Medium Game Mat", (24, 14), (7275, 4275)),
    Product("Medium Six-Fold Board", (16, 16), (4875, 4875)),
    Product("Quad-Fold Board", (18, 18), (5475, 5475)),
    Product("Six-Fold Board", (27, 18), (8175, 5475)),
)
_BOOKLETS = (
    Product("Medium Booklet", (3.5, 5), (1125, 1575)),
    Product("Tall Booklet", (4.5, 8), (1425, 2475)),
    Product("Large Booklet", (5, 8), (1575, 2475)),
    Product("Jumbo Booklet", (8, 10), (2475, 3075)),
)

SHOPS = {
    "game-crafter": Shop(
        "The Game Crafter",
        {"card": _DECKS, "token": _PUNCHOUTS, "board": _BOARDS_AND_MATS, "document": _BOOKLETS},
    ),
    "makeplayingcards": Shop(
        "MakePlayingCards", {"card": (Product("Poker Deck", (2.5, 3.5), (822, 1122)),)}
    ),
}
