"""Pages that show icons with their names."""

from collections.abc import Iterator, Sequence

from generator.drawing.icons import ICON
from generator.drawing.sketch import Sketch
from generator.geometry import Box, Size
from generator.kinds.rulers import GREY
from generator.model.colour import INK
from generator.model.face import Label
from generator.model.piece import Drawn
from generator.words import say

_MARGIN = 10
_CELL = Size(27, 23)
_ICON = 14
_FOOTER = 6


def icon_pages(names: Sequence[str], paper: Size) -> Iterator[Drawn]:
    room = Box(0, 0, *paper).grown(-_MARGIN)
    across = max(int(room.width // _CELL.width), 1)
    per_page = across * max(int((room.height - _FOOTER) // _CELL.height), 1)
    left = (paper.width - across * _CELL.width) / 2
    for start in range(0, len(names), per_page):
        sketch = Sketch(paper)
        for index, name in enumerate(names[start : start + per_page]):
            row, column = divmod(index, across)
            with sketch.moved(left + column * _CELL.width, room.y + row * _CELL.height):
                sketch.image(ICON + name, Box(0, 0, _CELL.width, _ICON), colour=INK)
                below = Box(0.5, _ICON + 0.8, _CELL.width - 1, _CELL.height - _ICON - 1)
                sketch.text(Label(name, below, 7.5, INK, align="centre", min_points=6))
        sketch.text(
            Label(
                say("icon_sheet.credit"), (paper.width / 2, room.bottom), 7.5, GREY, align="centre"
            )
        )
        yield Drawn(sketch.finished())
