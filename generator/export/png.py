"""A face as a PNG, from the same drawing as the PDF."""

import math
from collections.abc import Iterator, Sequence
from io import BytesIO

from PIL import Image

from generator.diagnostics import Finding, Place, error
from generator.drawing import paths
from generator.export.face_files import FaceFile
from generator.export.raster import page_image, pixels_at
from generator.geometry import MM_PER_INCH, Box, Size
from generator.model.face import Art, Face, Shape
from generator.model.page import Page, Placement
from generator.model.piece import Shape as Outline

MAX_IMAGE_PIXELS = 150_000_000
MAX_IMAGE_SIDE = 32_000
MAX_EXPORT_PIXELS = 10_000_000_000
_COMPRESSION = 4


def face_png(page: Page, dpi: float) -> bytes:
    return png_bytes(cut_out(page, pixels_at(page.size, dpi)), dpi)


def cut_out(page: Page, pixels: tuple[int, int]) -> Image.Image:
    """RGB, or RGBA with a transparent outside if the page's one face is round or hexagonal."""
    (placement,) = page.placements
    # Drawn uncut and then masked, so that the edge has the art's colour and no white fringe.
    image = page_image(page._replace(placements=(placement._replace(shape="square"),)), pixels)
    if placement.shape != "square":
        area = placement.clip or placement.box
        image.putalpha(_mask(page.size, area, placement.shape, pixels))
    return image


def _mask(size: Size, area: Box, shape: Outline, pixels: tuple[int, int]) -> Image.Image:
    ground = Shape(paths.rectangle(Box(0, 0, *area.size)), "#000000")
    face = Face(area.size, (Art((ground,), area.size),))
    page = Page(size, (Placement(face, area, shape=shape),))
    return page_image(page, pixels, transparent=True).getchannel("A")


def png_bytes(image: Image.Image, dpi: float | None = None) -> bytes:
    saved = BytesIO()
    image.save(saved, "PNG", compress_level=_COMPRESSION, dpi=dpi and (dpi, dpi))
    return saved.getvalue()


def pixel_limits(files: Sequence[FaceFile], dpi: float) -> Iterator[Finding]:
    """One finding for each size that is too large, or else one if all together are."""
    too_large = {f.page.size: f for f in reversed(files) if dpi > _highest_dpi(f.page.size)}
    for size, file in too_large.items():
        width, height = pixels_at(size, dpi)
        message = (
            f'At {dpi:g} dpi "{file.piece.name}" would be {width:,} × {height:,} pixels. A picture '
            f"can have {MAX_IMAGE_PIXELS:,} pixels, and {MAX_IMAGE_SIDE:,} on a side."
        )
        hint = f"Use --dpi {_highest_dpi(size)} or less, leave it out with --only, or export svg."
        yield error("image-too-large", message, file.piece.place, hint, file.piece.id)
    total = sum(math.prod(pixels_at(file.page.size, dpi)) for file in files)
    if total > MAX_EXPORT_PIXELS and not too_large:
        message = (
            f"At {dpi:g} dpi the {len(files):,} pictures would have {total:,} pixels. "
            f"One export can have {MAX_EXPORT_PIXELS:,}."
        )
        hint = "Lower --dpi, or export a part at a time with --only."
        yield error("export-too-large", message, Place("--dpi"), hint)


def _highest_dpi(size: Size) -> int:
    per_mm = min(math.sqrt(MAX_IMAGE_PIXELS / math.prod(size)), MAX_IMAGE_SIDE / max(size))
    return math.floor(per_mm * MM_PER_INCH)
