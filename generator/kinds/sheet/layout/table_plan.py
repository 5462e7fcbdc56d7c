"""What a table needs: its type size, its padding, and room for each column."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.diagnostics import error, warning
from generator.geometry import Size
from generator.kinds.sheet.blocks import (
    BLANK,
    CODE,
    Blocks,
    Code,
    Drawing,
    Figure,
    Grid,
    Group,
    Heading,
    Listing,
    Prose,
    TableCell,
    Width,
    plain_text,
)
from generator.kinds.sheet.design import Design
from generator.kinds.sheet.layout.prose import dressed
from generator.kinds.sheet.layout.table_widths import Need
from generator.render.renderer import Renderer
from generator.typeset.style import Align, Span, Style
from generator.typeset.textbox import narrowest, width_range

_NUMBER = re.compile(r"[-+−–<>≤≥~×$£€]?\s?\d[\d\s.,/–]*[%+*†]?|[-–—·]")
_SHORT_NUMBER = 3
_LEAST_TO_WRITE_IN = 12
_ENOUGH_TO_WRITE_IN = 22
_LARGEST_PICTURE = 25
_SMALLEST_SHRUNK = 7
_INDENT = 8
_SIDE_PADDING = 1.8
_TIGHT_SIDE_PADDING = 1

_EMPTY = TableCell(())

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
        return self._with_words_divided(grid, plan, room)

    def _with_words_divided(self, grid: Grid, plan: Plan, room: float) -> Plan:
        """The columns of long words give way, so that those of numbers keep their room."""
        ranges = self._ranges(grid, plan.style.points, divided=True)
        needs = [
            Need(min(least + 2 * plan.padding.width + 0.01, need.least), need.least)
            for (least, _), need in zip(ranges, plan.needs, strict=True)
        ]
        needed = f"The table needs {least_width(plan.needs):.0f} mm but has {room:.0f}"
        hint = "Leave out a column, make some narrower, or set landscape = true for the sheet."
        if least_width(needs) > room:
            found = error("table-too-wide", f"{needed}, and cannot be squeezed.", grid.place, hint)
        else:
            found = warning("table-too-wide", f"{needed}, so it is squeezed.", grid.place, hint)
        self._renderer.findings.append(found)
        return plan._replace(needs=needs)

    def _plan(self, grid: Grid, points: float, ranges: list[_Range], side: float) -> Plan:
        padding = Size(side, 0.45 if grid.options.compact else 0.5 + 0.5 * self._design.air)
        empty = [[cell == _EMPTY for cell in row] for row in grid.rows]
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

    def _ranges(self, grid: Grid, points: float, divided: bool = False) -> list[_Range]:
        def share(cell: TableCell, style: Style) -> _Range:
            least, most = self._range(cell.blocks, style, divided)
            return (least, most) if cell.columns < 2 else (least / cell.columns,) * 2

        style = Style(points=points)
        columns = []
        for index, title in enumerate(grid.header):
            cells = [share(row[index], style) for row in grid.rows]
            least, most = zip(share(title, style._replace(bold=True)), *cells, strict=True)
            columns.append((max(least), max(most)))
        return columns

    def _range(self, blocks: Blocks, style: Style, divided: bool) -> _Range:
        least = most = 0.0
        for block in blocks:
            narrow = wide = 0.0
            if isinstance(block, Code):
                block = Group("quote", (Prose((Span(block.text, tag=CODE),)),))
            if isinstance(block, Prose | Heading):
                spans = dressed(block.spans, style)
                own = self._design.heading(3, style) if isinstance(block, Heading) else style
                narrow, wide = width_range(spans, own, self._renderer.fonts)
                narrow = narrowest(spans, own, self._renderer.fonts) if divided else narrow
                if any(span.tag == BLANK for span in spans):
                    narrow = min(narrow, _ENOUGH_TO_WRITE_IN)
                # One long address must not take the room of all other columns.
                narrow = min(narrow, self._page.width / 2)
            elif isinstance(block, Listing | Group):
                parts = block.items if isinstance(block, Listing) else (block,)
                inner = tuple(each for part in parts for each in part.blocks)
                narrow, wide = (side + _INDENT for side in self._range(inner, style, divided))
            elif isinstance(block, Grid):
                needs = self.plan(block, style.points).needs
                narrow, wide = least_width(needs), sum(need.most for need in needs)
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
    filled = [row[column].blocks for row in grid.rows if row[column].columns == 1]
    filled = [blocks for blocks in filled if blocks]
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
