"""A table → a strip for each row."""

from collections.abc import Callable, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from generator.geometry import Box, Size
from generator.kinds.sheet.blocks import (
    Blocks,
    Grid,
    TableCell,
)
from generator.kinds.sheet.design import FORM_ROW_HEIGHT, HAIRLINE, PEN_LINE, Design
from generator.kinds.sheet.keys import SMALLEST_TYPE
from generator.kinds.sheet.layout.strips import (
    Fill,
    Ink,
    Placed,
    Strip,
    Stroke,
    kept,
    rule,
    stacked,
    total_height,
)
from generator.kinds.sheet.layout.table_plan import Plan, Planner, least_width, suitable_align
from generator.kinds.sheet.layout.table_widths import column_widths
from generator.model.colour import INK, WHITE, lightness
from generator.render.renderer import Renderer
from generator.typeset.style import Align, Style

_WRAPS_WELL = 32
"""Millimetres in which a cell of several words still reads well."""
_KEPT_WHOLE = 0.3
"""A table no higher than this share of the page is not divided."""
_DARK = 0.5

SetCell = Callable[[Blocks, Style, float], list[Strip]]


class _Columns(NamedTuple):
    edges: list[float]
    aligns: list[Align]


class TableSetter:
    def __init__(self, design: Design, page: Size, renderer: Renderer, set_cell: SetCell) -> None:
        self._design = design
        self._page = page
        self._planner = Planner(design, page, renderer)
        self._set_cell = set_cell

    def suits(self, grid: Grid, width: float) -> bool:
        """Whether the table reads well in a column of this width."""
        needs = self._planner.plan(grid, self._points(grid, self._design.text)).needs
        wanted = sum(max(need.least, min(need.most, _WRAPS_WELL)) for need in needs)
        return not grid.options.wide and wanted <= width * 1.08 and least_width(needs) <= width

    def strips(self, grid: Grid, room: float, around: Style, depth: int) -> list[Strip]:
        plan = self._planner.fitted(grid, self._points(grid, around), room)
        natural = sum(need.most for need in plan.needs)
        # A small table drawn out across a whole page would be hard to read along its rows.
        if not (plan.is_form or grid.options.wide or grid.options.widths) and natural < room / 2:
            room = min(room, max(natural * 1.5, self._page.width / 2))
        widths = column_widths(plan.needs, room)
        aligns = [align or suitable_align(grid, index) for index, align in enumerate(grid.aligns)]
        columns = _Columns([0, *accumulate(widths)], aligns)
        if any(cell.blocks for cell in grid.header):
            header = stacked(self._row(grid.header, plan, columns, depth, None))
        else:
            header = Strip(0.3).with_ink(rule(0, 0.15, sum(widths), self._design.accent, 0.3))
        least = grid.options.height or FORM_ROW_HEIGHT * plan.is_form
        rows = [
            strip._replace(header=header)
            for row in grid.rows
            for strip in self._row(row, plan, columns, depth, min(least, self._page.height / 2))
        ]
        strips = [header, *rows]
        is_short = total_height(strips) <= self._page.height * _KEPT_WHOLE
        return kept(strips, len(strips) if is_short else 3, 2)

    def _points(self, grid: Grid, around: Style) -> float:
        usual = self._design.table_points * around.points / self._design.points
        return grid.options.size or max(usual, SMALLEST_TYPE)

    def _row(
        self,
        cells: Sequence[TableCell],
        plan: Plan,
        columns: _Columns,
        depth: int,
        least: float | None,
    ) -> list[Strip]:
        """One strip, unless the row is higher than a page. `least` is None for the header."""
        design, padding, edges = self._design, plan.padding, columns.edges
        is_header = least is None
        shades = ["" if design.low_ink else cell.shade for cell in cells]
        contents = []
        for index, (cell, shade) in enumerate(zip(cells, shades, strict=True)):
            colour = (
                WHITE if shade and lightness(shade) < _DARK else design.accent if is_header else INK
            )
            align = "centre" if cell.columns > 1 else columns.aligns[index]
            style = plan.style._replace(bold=is_header, align=align, colour=colour)
            width = max(edges[index + cell.columns] - edges[index] - 2 * padding.width, 1)
            contents.append(self._set_cell(cell.blocks, style, width))
        is_huge = max(map(total_height, contents)) > self._page.height * 0.85
        slices = zip_longest(
            *(_sliced(c, self._page.height / 8 if is_huge else 0) for c in contents),
            fillvalue=Strip(0),
        )
        strips: list[Strip] = []
        for parts in slices:
            tallest = max(part.height for part in parts)
            above = 0 if is_huge and strips else padding.height
            height = max(tallest + (above if is_huge else 2 * above), least or 0)
            is_short = max(map(len, contents)) <= (2 if plan.is_form else 1)
            ink: list[Placed] = []
            for x, part in zip(edges, parts, strict=False):
                y = above if is_huge or not is_short else (height - part.height) / 2
                y = height - above - part.height if is_header else y
                ink += part.ink_at(x + padding.width, y)
            strips.append(Strip(height, tuple(ink)))
        if is_huge:
            strips[-1] = strips[-1].padded(0, padding.height)
        # A cell that stands across several columns has no lines inside it.
        shades = [shade for shade, cell in zip(shades, cells, strict=True) if cell.columns]
        edges = [*(x for x, cell in zip(edges, cells, strict=False) if cell.columns), edges[-1]]
        return [
            strip.with_ink(
                *self._frame(
                    strip.height, edges, shades, plan, depth, is_header, strip is strips[-1]
                )
            )
            for strip in strips
        ]

    def _frame(
        self,
        height: float,
        edges: list[float],
        shades: list[str],
        plan: Plan,
        depth: int,
        is_header: bool,
        closes: bool,
    ) -> list[Ink]:
        design, width = self._design, edges[-1]
        ink: list[Ink] = [
            Fill(Box(left, 0, right - left, height), shade, 2 * depth + 1)
            for left, right, shade in zip(edges, edges[1:], shades, strict=False)
            if shade
        ]
        if is_header and not design.low_ink:
            ink.append(Fill(Box(0, 0, width, height), design.tint(0.12), 2 * depth))
        if is_header:
            ink.append(rule(0, height, width, design.accent, 0.35))
        elif closes:
            ink.append(rule(0, height - 0.1, width, PEN_LINE if plan.is_form else HAIRLINE, 0.2))
        if plan.is_form:
            inside = [min(max(x, 0.1), width - 0.1) for x in edges]
            ink += [Stroke(((x, 0), (x, height)), PEN_LINE, 0.2) for x in inside]
            ink += [rule(0, 0.1, width, PEN_LINE, 0.2)] * is_header
        return ink


def _sliced(strips: list[Strip], height: float) -> list[Strip]:
    """Stacks of about `height`; one stack if that is 0."""
    if not height:
        return strips if len(strips) == 1 else [stacked(strips)]
    stacks: list[list[Strip]] = [[]]
    for strip in strips:
        if stacks[-1] and total_height([*stacks[-1], strip]) > height:
            stacks.append([])
        stacks[-1].append(strip)
    return list(map(stacked, stacks))
