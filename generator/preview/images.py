"""Names for pictures that are drawn only when a browser asks for them."""

import io
from collections.abc import Hashable
from secrets import token_hex

from generator.export.raster import page_image
from generator.model.page import Page

PICTURE_SIDES = (200, 400, 800, 1600, 3200)
"""Pixels along the longer side."""


class ImageStore:
    """A page keeps its name for as long as it looks the same, and no name is used twice."""

    def __init__(self, earlier: "ImageStore | None" = None) -> None:
        self._earlier_names = earlier._names if earlier else {}
        self._earlier_pages = earlier._pages if earlier else {}
        self._names: dict[Hashable, str] = {}
        self._pages: dict[str, Page] = {}

    def add(self, page: Page) -> str:
        looks = (page.size, *(placed._replace(piece=None) for placed in page.placements))
        name = self._names.setdefault(looks, self._earlier_names.get(looks) or token_hex(8))
        self._pages[name] = page
        return name

    def png(self, name: str, side: int) -> bytes | None:
        # A browser that has not yet heard of the last save still asks for the earlier pages.
        page = self._pages.get(name) or self._earlier_pages.get(name)
        if page is None or side not in PICTURE_SIDES:
            return None
        width, height = (max(1, round(side * length / max(page.size))) for length in page.size)
        file = io.BytesIO()
        page_image(page, (width, height)).save(file, "PNG", compress_level=1)
        return file.getvalue()
