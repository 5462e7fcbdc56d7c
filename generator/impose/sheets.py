"""The pages of sheets: rules, forms and mats. Each face is a page."""

from collections.abc import Iterator
from itertools import zip_longest

from generator.diagnostics import Finding
from generator.geometry import Box, Size
from generator.impose.backs import PaperSheet, is_duplex
from generator.impose.booklets import booklet_sheets
from generator.impose.frame import Frame, inside, too_large
from generator.model.components import Component
from generator.model.face import Face
from generator.model.page import Page, Placement
from generator.model.paper import (
    FOOTER_HEIGHT,
    FOOTER_ROOM,
    USUAL_MARGINS,
    Backs,
    Margins,
    PrintSettings,
)
from generator.model.piece import DrawnComponent, Piece

READING_MARGIN = 15.0


def sheet_frame(page: Size, settings: PrintSettings) -> Frame:
    top, right, bottom, left = settings.margins or USUAL_MARGINS
    least = min(READING_MARGIN, min(page) / 14)
    sides = (top, right, bottom + FOOTER_ROOM, left)
    room = inside(page, Margins(*(max(least, side) for side in sides)))
    y = room.bottom + FOOTER_ROOM - FOOTER_HEIGHT
    return Frame(page, room, Box(room.x, y, room.width, FOOTER_HEIGHT))


def impose_flowed(
    drawn: DrawnComponent, settings: PrintSettings, reverse: Backs, findings: list[Finding]
) -> Iterator[PaperSheet]:
    component = drawn.component
    for artwork in drawn.artworks:
        piece, faces = artwork.piece, artwork.fronts
        if piece.is_booklet:
            sheets = list(booklet_sheets(component, artwork, settings, reverse))
            yield from (sheet for _ in range(piece.copies) for sheet in sheets)
            continue
        pages = [page for face in faces if (page := _page(component, piece, face, settings))]
        if len(pages) < len(faces):
            findings.append(_too_large(component, piece, faces, settings))
            continue
        # What goes on card lies on the table, where nobody can read its reverse.
        if is_duplex(reverse) and component.stock == "paper":
            sheets = [PaperSheet(*sides) for sides in zip_longest(pages[::2], pages[1::2])]
        else:
            sheets = [PaperSheet(page) for page in pages]
        for _ in range(piece.copies):
            yield from sheets


def _page(component: Component, piece: Piece, face: Face, settings: PrintSettings) -> Page | None:
    upright, sideways = settings.paper, settings.paper.turned()
    for paper, turn in ((upright, 0), (sideways, 0), (upright, 270)):
        frame = sheet_frame(paper, settings)
        size = face.size.turned() if turn else face.size
        if size.fits_in(frame.room.size):
            placement = Placement(face, Box(frame.room.x, frame.room.y, *size), piece, turn=turn)
            names = (component.key,)
            return Page(
                paper, (placement,), components=names, stock=component.stock, footer=frame.footer
            )
    return None


def _too_large(
    component: Component, piece: Piece, faces: tuple[Face, ...], settings: PrintSettings
) -> Finding:
    face = next(face for face in faces if not _page(component, piece, face, settings))
    return too_large(
        piece,
        f'"{piece.name}" measures',
        face.size,
        piece.place,
        settings,
        lambda other: _page(component, piece, face, other) is not None,
    )
