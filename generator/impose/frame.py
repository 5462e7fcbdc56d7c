"""Frames: the ways to divide a page into margins, a footer and the room for pieces."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from generator.diagnostics import Finding, Place, error
from generator.geometry import Box, Matrix, Point, Size, translation
from generator.model.paper import (
    FOOTER_HEIGHT,
    FOOTER_ROOM,
    LONGEST_SIDE,
    ON_REVERSE,
    PAPERS,
    UNPRINTABLE,
    USUAL_MARGINS,
    WIDEST_MARGIN,
    Backs,
    Margins,
    PrintSettings,
    paper_name,
)
from generator.model.piece import Piece

FOOTER_CLEARANCE = 1.2
"""No mark comes nearer to the footer."""
ELBOW_ROOM = 2.5
"""How much further from the footer the pieces lie where there is room to spare."""
HALF_GUTTER = 4.5
SLACK = 1e-6


class Frame(NamedTuple):
    page: Size
    room: Box
    footer: Box

    @property
    def mark_room(self) -> Box:
        """Where marks may lie: wherever the printer reaches, short of the footer."""
        x, y, width, height = printable(self.page)
        if self.footer.width > self.footer.height:
            return Box(x, y, width, self.footer.y - FOOTER_CLEARANCE - y)
        left = self.footer.right + FOOTER_CLEARANCE
        return Box(left, y, x + width - left, height)

    def centred(self, size: Size) -> Box:
        """As near to the middle of the page as the room and the footer allow."""
        x, y = (self.page.width - size.width) / 2, (self.page.height - size.height) / 2
        if self.footer.width > self.footer.height:
            y = min(y, self.room.bottom - size.height - ELBOW_ROOM)
        else:
            x = max(x, self.room.x + ELBOW_ROOM)
        return Box(
            max(self.room.x, min(x, self.room.right - size.width)),
            max(self.room.y, min(y, self.room.bottom - size.height)),
            *size,
        )


def frames(settings: PrintSettings, backs: Backs = "none") -> list[Frame]:
    """Every frame that the settings allow, the plainest first."""
    upright, sideways = settings.paper, settings.paper.turned()
    # Printer drivers disagree on how to turn a landscape page. Turned pieces fit just as well.
    either = [upright] if backs in ON_REVERSE else [upright, sideways]
    pages = {"auto": either, "portrait": [upright], "landscape": [sideways]}[settings.orientation]
    found = []
    for page in pages:
        area = inside(page, _margins(page, settings, backs))
        x, y, width, height = area
        below = Box(x, area.bottom - FOOTER_HEIGHT, width, FOOTER_HEIGHT)
        beside = Box(x, y, FOOTER_HEIGHT, height)
        found.append(Frame(page, Box(x, y, width, height - FOOTER_ROOM), below))
        found.append(Frame(page, Box(x + FOOTER_ROOM, y, width - FOOTER_ROOM, height), beside))
    return [_left_half(frame) for frame in found] if backs == "fold" else found


def to_back(page: Size, settings: PrintSettings, backs: Backs) -> Matrix:
    """From a point of the front to the point that ends up behind it."""
    sideways = _turns_sideways(page, backs)
    mirror = Matrix(a=-1, e=page.width) if sideways else Matrix(d=-1, f=page.height)
    return mirror if backs == "fold" else translation(settings.offset_x, settings.offset_y) @ mirror


def printable(page: Size) -> Box:
    return Box(0, 0, *page).grown(-UNPRINTABLE)


def inside(page: Size, margins: Margins) -> Box:
    top, right, bottom, left = margins
    return Box(left, top, page.width - left - right, page.height - top - bottom)


def mapped(box: Box, matrix: Matrix) -> Box:
    """For mirrors, quarter turns and moves."""
    (x0, y0), (x1, y1) = matrix.apply(box.x, box.y), matrix.apply(box.right, box.bottom)
    return Box(min(x0, x1), min(y0, y1), abs(x1 - x0), abs(y1 - y0))


def nearest_in(box: Box, point: Point) -> Point:
    return (min(max(point[0], box.x), box.right), min(max(point[1], box.y), box.bottom))


def _turns_sideways(page: Size, backs: Backs) -> bool:
    """Whether the paper turns as the page of a book does, and not as that of a calendar."""
    return backs == "fold" or (page.width <= page.height) != (backs == "duplex-short")


def _margins(page: Size, settings: PrintSettings, backs: Backs) -> Margins:
    """The front's margins, such that the reverse keeps its own too."""
    top, right, bottom, left = settings.margins or USUAL_MARGINS
    if backs not in (*ON_REVERSE, "fold"):
        return Margins(top, right, bottom, left)
    dx, dy = (0.0, 0.0) if backs == "fold" else (settings.offset_x, settings.offset_y)
    if _turns_sideways(page, backs):
        left = right = max(left, right)
        dx = -dx
    else:
        top = bottom = max(top, bottom)
        dy = -dy
    left, right = _clear_of_edge(left, right, dx, may_narrow=settings.margins is None)
    top, bottom = _clear_of_edge(top, bottom, dy, may_narrow=settings.margins is None)
    return Margins(top, right, bottom, left)


def _clear_of_edge(near: float, far: float, shift: float, may_narrow: bool) -> tuple[float, float]:
    """Two opposite margins, widened so that what lies between is printable after `shift` too."""
    least_near, least_far = UNPRINTABLE + max(0, -shift), UNPRINTABLE + max(0, shift)
    if may_narrow:
        near, far = near - max(0, least_far - far), far - max(0, least_near - near)
    return max(near, least_near), max(far, least_far)


def _left_half(frame: Frame) -> Frame:
    width = frame.page.width / 2 - HALF_GUTTER - frame.room.x
    return frame._replace(room=frame.room._replace(width=width))


def too_large(
    piece: Piece,
    what: str,
    size: Size,
    place: Place,
    settings: PrintSettings,
    fits: Callable[[PrintSettings], bool],
) -> Finding:
    """`what` begins the sentence. `fits` tells whether other settings would hold the piece."""
    paper = paper_name(settings.paper)
    message = f"{what} {size}, which does not fit within the margins of {paper} paper."
    return error("piece-too-large", message, place, _remedy(size, settings, fits), piece.id)


def _remedy(size: Size, settings: PrintSettings, fits: Callable[[PrintSettings], bool]) -> str:
    if fits(replace(settings, orientation="auto")):
        return 'It fits if you set orientation = "auto" in [print].'
    for name, paper in sorted(PAPERS.items(), key=lambda entry: math.prod(entry[1])):
        if fits(replace(settings, paper=paper)):
            return f"It fits on {paper_name(paper)}: use --paper {name}, or make it smaller."
    short, long = (10 * math.ceil(side / 10) for side in sorted(size))
    # A fold needs the piece twice.
    for sides in ((short, long), (2 * short, long), (short, 2 * long)):
        for spare in range(10, 2 * WIDEST_MARGIN + 30, 10):
            paper = Size(*sorted(side + spare for side in sides))
            if paper.height <= LONGEST_SIDE and fits(replace(settings, paper=paper)):
                custom = f"{paper.width:g}x{paper.height:g}"
                return f"It fits on paper of {paper}: use --paper {custom}, or make it smaller."
    return "No paper is that large. Make it smaller."
