"""What a table needs: its type size, its padding, and room for each column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.diagnostics import warning
from generator.geometry import Size
from generator.render.renderer import Renderer
from generator.render.sheet.blocks import (
    BLANK,
    Blocks,
    Drawing,
    Figure,
    Grid,
    Heading,
    Prose,
    Width,
    entry_of,
    plain_text,
)
from generator.render.sheet.design import Design
from generator.render.sheet.prose import dressed
from generator.render.sheet.table_widths import Need
from generator.typeset.style import Align, Style
from generator.typeset.textbox import width_range

_NUMBER = re.compile(r"[-+−–<>≤≥~×$£€]?\s?\d[\d\s.,/–]*[%+*†]?|[-–—·]")
_SHORT_NUMBER = 3
_LEAST_TO_WRITE_IN = 12
_ENOUGH_TO_WRITE_IN = 22
_LARGEST_PICTURE = 25
_SMALLEST_SHRUNK = 7
_SIDE_PADDING = 1.8
_TIGHT_SIDE_PADDING = 1

_Range = tuple[float, float]
"""The width of the longest word, and of the longest text on one line."""


class Plan(NamedTuple):
    style: Style
    padding: Size
    needs: list[Need]
    is_form: bool


class Planner:
    def __init__(self, design: Design, page: Size, renderer: Renderer) -> None:
        self._design = design
        self._page = page
        self._renderer = renderer

    def plan(self, grid: Grid, points: float) -> Plan:
        side = _TIGHT_SIDE_PADDING if grid.options.compact else _SIDE_PADDING
        return self._plan(grid, points, self._ranges(grid, points), side)

    def fitted(self, grid: Grid, points: float, room: float) -> Plan:
        """Gives up padding, then type size, to stay within `room`."""
        while True:
            ranges = self._ranges(grid, points)
            plan = self._plan(grid, points, ranges, _SIDE_PADDING)
            wanted = sum(n.most if grid.options.compact else n.least for n in plan.needs)
            if wanted > room:
                plan = self._plan(grid, points, ranges, _TIGHT_SIDE_PADDING)
            needed = least_width(plan.needs)
            if needed <= room + 0.01:
                return plan
            if grid.options.size or points <= _SMALLEST_SHRUNK:
                break
            points = max(points - 0.5, _SMALLEST_SHRUNK)
        message = f"The table needs {needed:.0f} mm but has {room:.0f}, so it is squeezed."
        hint = "Leave out a column, make some narrower, or set landscape = true for the sheet."
        self._renderer.findings.append(warning("table-too-wide", message, grid.place, hint))
        return plan

    def _plan(self, grid: Grid, points: float, ranges: list[_Range], side: float) -> Plan:
        padding = Size(side, 0.45 if grid.options.compact else 0.5 + 0.5 * self._design.air)
        empty = [[not cell.blocks and not cell.shade for cell in row] for row in grid.rows]
        is_form = grid.options.form
        if is_form is None:
            is_form = any(map(all, empty)) or any(map(all, zip(*empty, strict=True)))
        sides = 2 * side + 0.01
        needs = []
        for index, (least, most) in enumerate(ranges):
            asked = grid.options.widths[index] if index < len(grid.options.widths) else Width()
            if asked.millimetres:
                width = max(asked.millimetres, least + sides)  # No word is divided for it.
                needs.append(Need(width, width, is_stated=True))
                continue
            to_write_in = is_form and 2 * sum(row[index] for row in empty) >= len(empty)
            least = max(least, min(_LEAST_TO_WRITE_IN, 60 / len(ranges)) if to_write_in else 2)
            most = max(most, _ENOUGH_TO_WRITE_IN if to_write_in else 2)
            needs.append(Need(least + sides, most + sides, to_write_in, asked.share))
        return Plan(Style(points=points), padding, _evened(needs), is_form)

    def _ranges(self, grid: Grid, points: float) -> list[_Range]:
        style = Style(points=points)
        columns = []
        for index, title in enumerate(grid.header):
            distinct = {entry_of(r[index].blocks) or n: r[index] for n, r in enumerate(grid.rows)}
            cells = [self._range(cell.blocks, style) for cell in distinct.values()]
            least, most = zip(
                self._range(title.blocks, style._replace(bold=True)), *cells, strict=True
            )
            columns.append((max(least), max(most)))
        return columns

    def _range(self, blocks: Blocks, style: Style) -> _Range:
        least = most = 0.0
        for block in blocks:
            narrow = wide = 0.0
            if isinstance(block, Prose | Heading):
                spans = dressed(block.spans, style)
                own = self._design.heading(3, style) if isinstance(block, Heading) else style
                narrow, wide = width_range(spans, own, self._renderer.fonts)
                if any(span.tag == BLANK for span in spans):
                    narrow = min(narrow, _ENOUGH_TO_WRITE_IN)
                # One long address must not take the room of all other columns.
                narrow = min(narrow, self._page.width / 2)
            elif isinstance(block, Drawing):
                narrow = wide = block.face.size.width
            elif isinstance(block, Figure):
                size = self._renderer.picture_size(block.file, block.place)
                wide = block.width or block.height * size.width / size.height
                narrow = wide = wide or min(size.width, _LARGEST_PICTURE)
            least, most = max(least, narrow), max(most, wide)
        return least, most


def least_width(needs: Sequence[Need]) -> float:
    return sum(need.least for need in needs)


def suitable_align(grid: Grid, column: int) -> Align:
    filled = [row[column].blocks for row in grid.rows if row[column].blocks]
    texts = [plain_text(blocks).strip() for blocks in filled]
    if not texts or not all(_NUMBER.fullmatch(text) for text in texts if text):
        return "left"
    if not any(texts):  # Tick boxes and icons, or write-in lines.
        spans = (s for blocks in filled for b in blocks if isinstance(b, Prose) for s in b.spans)
        return "left" if any(span.tag == BLANK for span in spans) else "centre"
    lengths = set(map(len, texts))
    return "centre" if max(lengths) <= _SHORT_NUMBER or len(lengths) == 1 else "right"


def _evened(needs: list[Need]) -> list[Need]:
    """In a grid of short entries, such as odds, all columns but the first are alike."""
    widths = [need.most for need in needs[1:]]
    if len(widths) < 3 or max(widths) > 2 * min(widths) or any(n.is_stated for n in needs[1:]):
        return needs
    return [needs[0], *(need._replace(most=max(widths)) for need in needs[1:])]
