"""The pictures that print shops ask for."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from generator.diagnostics import Finding, Place, error, note
from generator.export.digests import face_digest
from generator.export.face_files import FaceFile
from generator.export.shop_products import SAME_LENGTH, Product, Shop
from generator.geometry import MM_PER_INCH, Box
from generator.model.components import Component
from generator.model.page import Page
from generator.model.piece import DrawnComponent, Piece

PRESET_DPI = 300
PRESET_BLEED = 7.0
"""Enough art for the widest bleed of a shop, round a piece that is a little small."""


def parts_for(
    shop: Shop, components: Sequence[DrawnComponent], findings: list[Finding]
) -> list[DrawnComponent]:
    """What the shop makes. All else is left out with a note, or an error if that is all."""
    parts, others = [], []
    misfits: dict[tuple[str, str], tuple[Component, Piece]] = {}
    for drawn in components:
        component = drawn.component
        if not any(shop.products_like(art.piece) for art in drawn.artworks):
            others.append(component)
            continue
        for piece in (art.piece for art in drawn.artworks if not shop.product_for(art.piece)):
            misfits.setdefault((component.key, f"{piece.size} {piece.shape}"), (component, piece))
        if taken := tuple(art for art in drawn.artworks if shop.product_for(art.piece)):
            parts.append(drawn._replace(artworks=taken))
            findings += _notes(shop, parts[-1])
    for component, piece in misfits.values():
        findings.append((note if parts else error)("preset-size", *_misfit(shop, component, piece)))
    if others:
        listed = ", ".join(component.heading for component in others)
        message = f"The preset for {shop.name} has nothing of their kind. Left out: {listed}."
        hint = "Export those without --preset, with the --dpi and --bleed that the shop asks for."
        if parts or misfits:
            findings.append(note("preset-cards-only", message, others[0].place(), hint))
        else:
            findings.append(error("preset-needs-cards", message, others[0].place(), hint))
    return parts


def _misfit(shop: Shop, component: Component, piece: Piece) -> tuple[str, Place, str, str]:
    message = (
        f'The {piece.kind}s of {piece.size} in "{component.heading}" are left out. '
        f"{shop.name} has no such size, and a preset never stretches a piece."
    )
    hint = "Export them without --preset, with the shop's own --dpi and --bleed."
    for nearest in shop.products_like(piece)[:1]:
        hint = f"The nearest is its {nearest.name}: {_how_to_fit(nearest, piece)}."
    return message, component.place("size"), hint, component.key


def _how_to_fit(product: Product, piece: Piece) -> str:
    width, height = sorted(product.size, reverse=piece.size.width > piece.size.height)
    if piece.is_booklet:
        return f"use --paper {2 * min(width, height):g}x{max(width, height):g}"
    return f"set size = {width:g}" if width == height else f"set size = [{width:g}, {height:g}]"


def _notes(shop: Shop, drawn: DrawnComponent) -> Iterator[Finding]:
    part = drawn.component
    for piece in {(art.piece.size, art.piece.shape): art.piece for art in drawn.artworks}.values():
        product = shop.product_for(piece)
        if (
            product
            and piece.shape != "hex"
            and sum(product.shortfalls(piece.size)) > 2 * SAME_LENGTH
        ):
            message = (
                f"{shop.name} cuts its {product.name} at {product.size}. The {piece.size} of "
                f'"{part.heading}" lie in the middle at true size, so some of the bleed stays on.'
            )
            hint = f"To fill it, {_how_to_fit(product, piece)}."
            yield note("preset-size-near", message, part.place("size"), hint, part.key)
    needs_back = drawn.artworks[0].piece.on_table in ("card", "token")
    if needs_back and not any(art.back for art in drawn.artworks):
        message = f'"{part.heading}" has no back, and {shop.name} will ask for one.'
        hint = 'Set back = "plain", or add a column "back" to the table.'
        yield note("preset-no-back", message, part.place(), hint, part.key)


def for_shop(shop: Shop, files: Sequence[FaceFile]) -> list[FaceFile]:
    """Each face in the shop's picture. Backs that look the same become one file."""
    alike: dict[tuple[str, Product | None], list[FaceFile]] = defaultdict(list)
    for file in (file for file in files if file.side == "back"):
        alike[face_digest(file.page.placements[0].face), shop.product_for(file.piece)].append(file)
    backs: dict[str, FaceFile] = {}
    for (looks, _), (first, *others) in alike.items():
        back = first
        if others and not first.shared_by:
            # Under one piece's name, it would be replaced when only that piece's back changes.
            part = first.stem.partition("_")[0]
            back = first._replace(stem=f"{part}_shared-{looks[:8]}_back", shared_by=part)
        backs |= {file.stem: back for file in (first, *others)}
    once = {(kept := backs.get(file.stem, file)).stem: kept for file in files}
    return [
        _framed(shop, file)._replace(back=file.back and backs[file.back].stem)
        for file in once.values()
    ]


def _framed(shop: Shop, file: FaceFile) -> FaceFile:
    """In the middle, and turned to lie as the product does."""
    product = shop.product_for(file.piece)
    assert product
    (placement,) = file.page.placements
    size = placement.face.size
    whole = Box(0, 0, *(side * MM_PER_INCH / PRESET_DPI for side in product.pixels))
    turn = 0
    if (size.width - size.height) * (whole.width - whole.height) < 0:
        # The back turns the other way, so that its top lies behind the top of the front.
        size, turn = size.turned(), 90 if file.side == "front" else 270
    box = Box((whole.width - size.width) / 2, (whole.height - size.height) / 2, *size)
    placement = placement._replace(box=box, clip=whole, turn=turn, shape="square")
    return file._replace(page=Page(whole.size, (placement,)), product=product.name)


def order_list(files: Sequence[FaceFile]) -> bytes:
    """A CSV of what to enter in the shop's form. File names hold nothing that needs quoting."""
    rows = [
        f"{file.stem}.png,{file.back and f'{file.back}.png'},{file.piece.copies}"
        for file in files
        if file.side == "front"
    ]
    return "\r\n".join(["front,back,copies", *rows, ""]).encode("utf-8-sig")
