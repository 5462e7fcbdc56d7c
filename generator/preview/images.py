"""The pictures of faces and pages, which are drawn when the browser asks for them."""

import io
from collections.abc import Hashable
from functools import cached_property
from secrets import token_hex

from generator.export.raster import page_image
from generator.geometry import Box, shared
from generator.model.face import Face
from generator.model.page import Page, Placement
from generator.preview.printed_text import printed_text

PICTURE_SIDES = (200, 400, 800, 1600, 3200)
"""Pixels along the longer side."""
_MOST_PIXELS = 7680 * 4320
"""Of a detail: the largest screen."""


class KnownFace:
    """A face that is hashed and read once, however many saves it outlives."""

    def __init__(self, face: Face) -> None:
        self.face, self._hash = face, hash(face)

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, KnownFace) and self.face == other.face

    @cached_property
    def text(self) -> str:
        return printed_text(self.face)


class ImageStore:
    """A page keeps its name for as long as it looks the same, and no name is used twice."""

    def __init__(self, earlier: "ImageStore | None" = None) -> None:
        self._earlier_faces = earlier._faces if earlier else {}
        self._earlier_names = earlier._names if earlier else {}
        self._earlier_pages = earlier._pages if earlier else {}
        self._faces: dict[int, KnownFace] = {}
        self._names: dict[Hashable, str] = {}
        self._pages: dict[str, Page] = {}

    def known(self, face: Face) -> KnownFace:
        key = id(face)
        if key not in self._faces:
            self._faces[key] = self._earlier_faces.get(key) or KnownFace(face)
        return self._faces[key]

    def add(self, page: Page) -> str:
        looks = (page.size, *map(self._looks, page.placements))
        name = self._names.setdefault(looks, self._earlier_names.get(looks) or token_hex(8))
        self._pages[name] = page
        return name

    def png(self, name: str, side: int) -> bytes | None:
        page = self._page(name)
        if page is None or side not in PICTURE_SIDES:
            return None
        width, height = (max(1, round(side * length / max(page.size))) for length in page.size)
        return _png(page, width, height)

    def detail(self, name: str, whole_width: int, part: Box) -> bytes | None:
        """The `part`, in pixels, of a picture that would be `whole_width` pixels wide."""
        page = self._page(name)
        if page is None or not whole_width or not 0 < part.width * part.height <= _MOST_PIXELS:
            return None
        window = Box(*(pixels * page.size.width / whole_width for pixels in part))
        shown = (each for each in page.placements if (each.clip or each.box).overlaps(window))
        seen = Page(window.size, tuple(_seen_through(window, placed) for placed in shown))
        return _png(seen, round(part.width), round(part.height))

    def _page(self, name: str) -> Page | None:
        # A browser that has not yet heard of the last save still asks for the earlier pages.
        return self._pages.get(name) or self._earlier_pages.get(name)

    def _looks(self, placed: Placement) -> Hashable:
        where = placed.box, placed.turn, placed.window, placed.clip, placed.shape, placed.scale
        return self.known(placed.face), where


def _seen_through(window: Box, placed: Placement) -> Placement:
    clip = placed.clip or placed.box
    if placed.shape == "square":  # So only that part of a photograph is unpacked.
        clip = shared(clip, window.grown(1))
    shift = -window.x, -window.y
    return placed._replace(box=placed.box.moved(*shift), clip=clip.moved(*shift))


def _png(page: Page, width: int, height: int) -> bytes:
    file = io.BytesIO()
    page_image(page, (width, height)).save(file, "PNG", compress_level=1)
    return file.getvalue()
