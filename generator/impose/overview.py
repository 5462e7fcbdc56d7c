"""The whole of a tiled board on one page, which also shows how the tiles go together."""

import textwrap
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_uppercase

from generator.geometry import Box, Size
from generator.impose.frame import Frame, frames
from generator.model.components import Component
from generator.model.face import Face
from generator.model.marks import Caption, Mark
from generator.model.page import Page, Placement
from generator.model.paper import PrintSettings
from generator.words import in_millimetres, say

PADDING = 4.0
HEADING_HEIGHT = 12.0
RULER = 7.0
"""Room for the letters and numbers of the tiles."""
LINE_HEIGHT = 4.6
INDENT = 5.0
LETTER_WIDTH = 1.5
"""Of the steps' type, on the wide side."""


def tile_name(column: int, row: int) -> str:
    """As a spreadsheet names its cells."""
    return f"{_letters(column)}{row + 1}"


def overview(
    component: Component,
    board: Face,
    xs: Sequence[float],
    ys: Sequence[float],
    settings: PrintSettings,
) -> Page:
    # Every other frame has its footer at the foot.
    frame = max(frames(settings)[::2], key=lambda frame: _scale(board.size, frame))
    room, scale, steps = frame.room.grown(-PADDING), _scale(board.size, frame), _steps(frame)
    size = Size(board.size.width * scale, board.size.height * scale)
    left = room.x + (room.width + RULER - size.width) / 2
    box = Box(left, room.y + HEADING_HEIGHT + RULER, *size)
    columns, rows = [box.x + x * scale for x in xs], [box.y + y * scale for y in ys]
    count = (len(xs) - 1) * (len(ys) - 1)
    large = min(16, room.width / 5)
    captions = [
        Caption(say("overview.title", count=count), (room.x, room.y + 3), 0, large, True, "left"),
        Caption(
            say("overview.size", size=in_millimetres(*board.size)),
            (room.x, room.y + 9),
            0,
            9,
            align="left",
        ),
    ]
    for index, (start, end) in enumerate(pairwise(columns)):
        captions.append(Caption(_letters(index), ((start + end) / 2, box.y - 3), 0, 10, True))
    for index, (start, end) in enumerate(pairwise(rows)):
        captions.append(Caption(str(index + 1), (box.x - 3.5, (start + end) / 2), 0, 10, True))
    for index, (number, line) in enumerate(steps, 1):
        y = box.bottom + 2 + index * LINE_HEIGHT
        captions.append(Caption(line, (room.x + INDENT, y), points=9, align="left"))
        captions += [Caption(number, (room.x, y), points=9, align="left")] * bool(number)
    marks = [Mark("seam", ((x, box.y - 4), (x, box.bottom))) for x in columns]
    marks += (Mark("seam", ((box.x - 4, y), (box.right, y))) for y in rows)
    return Page(
        frame.page,
        (Placement(board, box, scale=scale),),
        tuple(marks),
        tuple(captions),
        components=(component.key,),
        footer=frame.footer,
    )


def _letters(column: int) -> str:
    before, last = divmod(column, len(ascii_uppercase))
    return (_letters(before - 1) if before else "") + ascii_uppercase[last]


def _steps(frame: Frame) -> list[tuple[str, str]]:
    """The lines of the instructions, each after its number. Very small paper has no room."""
    letters = int((frame.room.width - 2 * PADDING - INDENT) / LETTER_WIDTH)
    steps = say("overview.cut"), say("overview.glue"), say("overview.trim")
    lines = [
        ("" if index else f"{number}.", line)
        for number, step in enumerate(steps, 1)
        for index, line in enumerate(textwrap.wrap(step, max(letters, 10)))
    ]
    return lines if len(lines) * LINE_HEIGHT < frame.room.height / 3 else []


def _scale(board: Size, frame: Frame) -> float:
    room = frame.room.grown(-PADDING)
    words = HEADING_HEIGHT + RULER + len(_steps(frame)) * LINE_HEIGHT + PADDING
    return min((room.width - RULER) / board.width, (room.height - words) / board.height)
