"""A kit for Tabletop Simulator: a saved object, and the pictures that it refers to."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import PurePath
from typing import NamedTuple
from urllib.parse import quote

from PIL import Image

from generator.drawing.cores import on_all_cores
from generator.drawing.portions import for_print
from generator.export.face_files import digest, name_parts, piece_stems, sheet_pages
from generator.export.pdf import pdf_bytes
from generator.export.pdf.images import PdfImages
from generator.export.png import png_bytes
from generator.export.raster import face_page, page_image, pixels_at
from generator.export.tts import objects
from generator.export.tts.objects import State, TableItem
from generator.geometry import MM_PER_INCH, Box, Size
from generator.model.face import Face
from generator.model.kit import Kit
from generator.model.page import Page, Placement
from generator.model.piece import Artwork, DrawnComponent

Keep = Callable[[str, bytes], None]
Done = Callable[[int], None]
LONGEST_SIDE = 4096
MOST_COLUMNS, MOST_ROWS = 10, 7
CARDS_ON_A_SHEET = MOST_COLUMNS * MOST_ROWS - 1
"""The last slot is the face that other players see of a card in a hand."""
_LEAST_SLOTS_ACROSS = 2
_DPI = 300
_SMALL_PIECE_DPI = 600
_SMALL_PIECE = 40


def make_tts_files(
    kit: Kit, components: Sequence[DrawnComponent], home: str | PurePath, keep: Keep, done: Done
) -> None:
    """`keep` gets each file, the saved object last. `done` hears how many more pieces are ready.

    `home` is the web address or the folder where the game will find the files.
    """
    table = _Table(kit, home, keep, done)
    stems = piece_stems(components)
    things = []
    for drawn in components:
        first = drawn.artworks[0].piece
        if first.on_table == "card":
            things.append(table.deck(drawn, stems[first.id].partition("_")[0]))
            continue
        for art in drawn.artworks:
            things += table.things(art, stems[art.piece.id], drawn.component.stock == "card")
            done(1)
    name = f"{name_parts([kit.output_name])[kit.output_name]}_tts.json"
    keep(name, objects.saved_object(kit.title, things))


class _Table:
    def __init__(self, kit: Kit, home: str | PurePath, keep: Keep, done: Done) -> None:
        self._settings = kit.settings.print
        self._home = home
        self._keep, self._done = keep, done
        self._sheet_keys = count(1)
        self._urls: dict[Page, str] = {}

    def deck(self, drawn: DrawnComponent, stem: str) -> TableItem:
        cards: list[State] = []
        for start in range(0, len(drawn.artworks), CARDS_ON_A_SHEET):
            batch = drawn.artworks[start : start + CARDS_ON_A_SHEET]
            key = next(self._sheet_keys)
            sheet = self._sheet(batch, stem, start // CARDS_ON_A_SHEET + 1)
            for slot, art in enumerate(batch):
                cards += [objects.card(art.piece, key, slot, sheet)] * art.piece.copies
            self._done(len(batch))
        return objects.deck(drawn.component.heading, cards, drawn.artworks[0].piece.size)

    def _sheet(self, batch: Sequence[Artwork], stem: str, number: int) -> State:
        size = batch[0].piece.size
        grid = sheet_grid(Size(*sorted(size)), len(batch))
        backs = [art.back or Face(size, ()) for art in batch]
        fronts = sheet_png([art.fronts[0] for art in batch], backs[0], grid)
        faces = self._stored(f"{stem}_faces-{number}", fronts)
        if has_own_backs := len(set(backs)) > 1:
            back = self._stored(f"{stem}_backs-{number}", sheet_png(backs, backs[0], grid))
        else:
            back = self._picture(f"{stem}_back", upright(backs[0]))
        return objects.deck_sheet(faces, back, grid.columns, grid.rows, has_own_backs)

    def things(self, art: Artwork, stem: str, is_on_card: bool) -> Iterator[TableItem]:
        art = art.folded or art
        piece = art.piece
        if not piece.is_flowed:
            as_page = face_page if piece.shape == "square" else on_square
            page = as_page(art.fronts[0])
            front = self._picture(f"{stem}_front", page)
            back = self._picture(f"{stem}_back", as_page(art.back)) if art.back else front
            if piece.on_table == "figure":
                yield objects.figurine(piece, front, back)
            else:
                yield objects.tile(piece, page.size, front, back)
            return
        pages = sheet_pages(art, self._settings)
        if is_on_card:
            for number, page in enumerate(pages, start=1):
                url = self._picture(f"{stem}_page-{number}", page)
                yield objects.tile(piece, page.size, url, url)
        else:
            images = PdfImages(for_print(self._settings.picture_dpi))
            document = pdf_bytes(pages, piece.name, images=images)
            yield objects.booklet(piece, self._stored(stem, document, "pdf"))

    def _picture(self, stem: str, page: Page) -> str:
        if page not in self._urls:
            self._urls[page] = self._stored(stem, single_png(page))
        return self._urls[page]

    def _stored(self, stem: str, content: bytes, extension: str = "png") -> str:
        """The game keeps what it has loaded by address, so changed content gets a new name."""
        name = f"{stem}_{digest(content)}.{extension}"
        self._keep(name, content)
        if isinstance(self._home, PurePath):
            return str(self._home / name)  # The game's manual shows a plain path, not a file: URL.
        return f"{self._home.rstrip('/')}/{quote(name)}"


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
    slots: dict[Face, list[int]] = {}
    for slot, face in (*enumerate(faces), (grid.columns * grid.rows - 1, hidden)):
        slots.setdefault(face, []).append(slot)
    cells = on_all_cores(lambda face: page_image(upright(face), grid.cell), slots)
    for cell, own_slots in zip(cells, slots.values(), strict=True):
        for row, column in (divmod(slot, grid.columns) for slot in own_slots):
            sheet.paste(cell, (column * width, row * height))
    return png_bytes(sheet)


def upright(card: Face) -> Page:
    """The game's cards stand upright. A landscape one is turned clockwise, and marked sideways."""
    size = Size(*sorted(card.size))
    return Page(size, (Placement(card, Box(0, 0, *size), turn=0 if size == card.size else 90),))


def single_png(page: Page) -> bytes:
    """Opaque: the object's own shape cuts it."""
    dpi = _SMALL_PIECE_DPI if max(page.size) <= _SMALL_PIECE else _DPI
    return png_bytes(page_image(page, _fitted(page.size, dpi, LONGEST_SIDE, LONGEST_SIDE)))


def on_square(face: Face) -> Page:
    """A round or hexagonal tile takes the middle of a square picture."""
    side = max(face.size)
    box = Box((side - face.size.width) / 2, (side - face.size.height) / 2, *face.size)
    return Page(Size(side, side), (Placement(face, box, clip=Box(0, 0, side, side)),))
