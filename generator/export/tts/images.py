"""The pictures of a Tabletop Simulator object: deck sheets, and single faces."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from generator.export.png import png_bytes
from generator.export.raster import face_page, page_image, pixels_at
from generator.geometry import MM_PER_INCH, Box, Size
from generator.model.face import Face
from generator.model.page import Page, Placement

LONGEST_SIDE = 4096
MOST_COLUMNS, MOST_ROWS = 10, 7
CARDS_ON_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1
"""The last slot is the face that other players see of a card in a hand."""
_LEAST_SLOTS_ACROSS = 2
_DPI = 300
_SMALL_PIECE_DPI = 600
_SMALL_PIECE = 40


class SheetGrid(NamedTuple):
    columns: int
    rows: int
    cell: tuple[int, int]


def sheet_grid(card: Size, count: int) -> SheetGrid:
    """The grid that gives each card the most pixels, and then has the fewest slots."""
    grids = (
        SheetGrid(columns, rows, _fitted(card, _DPI, LONGEST_SIDE // columns, LONGEST_SIDE // rows))
        for columns in range(_LEAST_SLOTS_ACROSS, MOST_COLUMNS + 1)
        for rows in range(_LEAST_SLOTS_ACROSS, MOST_ROWS + 1)
        if columns * rows > count
    )
    return max(grids, key=lambda grid: (math.prod(grid.cell), -grid.columns * grid.rows))


def _fitted(size: Size, dpi: float, widest: int, tallest: int) -> tuple[int, int]:
    per_mm = min(widest / size.width, tallest / size.height)
    return pixels_at(size, min(dpi, per_mm * MM_PER_INCH))


def sheet_png(faces: Sequence[Face], hidden: Face, grid: SheetGrid) -> bytes:
    width, height = grid.cell
    sheet = Image.new("RGB", (grid.columns * width, grid.rows * height), "white")
    cells = {face: page_image(face_page(face), grid.cell) for face in {*faces, hidden}}
    for slot, face in (*enumerate(faces), (grid.columns * grid.rows - 1, hidden)):
        row, column = divmod(slot, grid.columns)
        sheet.paste(cells[face], (column * width, row * height))
    return png_bytes(sheet)


def single_png(page: Page) -> bytes:
    """Opaque: the object's own shape cuts it."""
    dpi = _SMALL_PIECE_DPI if max(page.size) <= _SMALL_PIECE else _DPI
    return png_bytes(page_image(page, _fitted(page.size, dpi, LONGEST_SIDE, LONGEST_SIDE)))


def on_square(face: Face) -> Page:
    """A round or hexagonal tile takes the middle of a square picture."""
    side = max(face.size)
    box = Box((side - face.size.width) / 2, (side - face.size.height) / 2, *face.size)
    return Page(Size(side, side), (Placement(face, box, clip=Box(0, 0, side, side)),))
