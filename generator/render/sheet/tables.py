"""A table → a strip for each row."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from generator.diagnostics import warning
from generator.geometry import Box, Size
from generator.model.colour import INK, WHITE, lightness
from generator.model.sheets import SMALLEST_TYPE
from generator.render.renderer import Renderer
from generator.render.sheet.blocks import (
    BLANK,
    Blocks,
    Drawing,
    Figure,
    Grid,
    Prose,
    TableCell,
    plain_text,
)
from generator.render.sheet.design import FORM_ROW_HEIGHT, HAIRLINE, PEN_LINE, Design
from generator.render.sheet.prose import dressed
from generator.render.sheet.strips import (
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
from generator.render.sheet.table_widths import Need, column_widths
from generator.typeset.style import Align, Style
from generator.typeset.textbox import width_range

_NUMBER = re.compile(r"[-+−–<>≤≥~×$£€]?\s?\d[\d\s.,/–]*[%+*†]?|[-–—·]")
_SHORT_NUMBER = 3
_LEAST_TO_WRITE_IN = 12
_ENOUGH_TO_WRITE_IN = 22
_LARGEST_PICTURE = 25
_SMALLEST_SHRUNK = 7
_KEPT_WHOLE = 0.3
"""A table no higher than this share of the page is not divided."""
_DARK = 0.5

SetCell = Callable[[Blocks, Style, float], list[Strip]]


class _Plan(NamedTuple):
    style: Style
    padding: Size
    needs: list[Need]
    is_form: bool


class _Columns(NamedTuple):
    edges: list[float]
    aligns: list[Align]


class TableSetter:
    def __init__(self, design: Design, page: Size, renderer: Renderer, set_cell: SetCell) -> None:
        self._design = design
        self._page = page
        self._renderer = renderer
        self._set_cell = set_cell

    def suits(self, grid: Grid, width: float) -> bool:
        """Whether the table reads well in a column of this width."""
        needs = self._plan(grid, self._points(grid, self._design.text)).needs
        asked = zip(needs, [*grid.options.widths, *[None] * len(needs)], strict=False)
        wanted = ((w and w.millimetres) or max(n.least, min(n.most, 32)) for n, w in asked)
        return not grid.options.wide and sum(wanted) <= width * 1.08 and _least(needs) <= width

    def strips(self, grid: Grid, room: float, around: Style, depth: int) -> list[Strip]:
        plan = self._fitted_plan(grid, self._points(grid, around), room)
        natural = sum(need.most for need in plan.needs)
        # A small table drawn out across a whole page would be hard to read along its rows.
        if not (plan.is_form or grid.options.wide or grid.options.widths) and natural < room / 2:
            room = min(room, max(natural * 1.5, self._page.width / 2))
        widths = column_widths(plan.needs, grid.options.widths, room)
        aligns = [align or _align(grid, index) for index, align in enumerate(grid.aligns)]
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

    def _fitted_plan(self, grid: Grid, points: float, room: float) -> _Plan:
        plan = self._plan(grid, points)
        if _least(plan.needs) > room:
            plan = self._plan(grid, points, compact=True)
        while _least(plan.needs) > room and points > _SMALLEST_SHRUNK and not grid.options.size:
            points = max(points - 0.5, _SMALLEST_SHRUNK)
            plan = self._plan(grid, points, compact=True)
        asked = zip(plan.needs, [*grid.options.widths, *[None] * len(plan.needs)], strict=False)
        needed = sum((width and width.millimetres) or need.least for need, width in asked)
        if needed > room + 0.01:
            message = f"The table needs {needed:.0f} mm but has {room:.0f}, so it is squeezed."
            hint = "Leave out a column, make some narrower, or set landscape = true for the sheet."
            self._renderer.findings.append(warning("table-too-wide", message, grid.place, hint))
        return plan

    def _plan(self, grid: Grid, points: float, compact: bool = False) -> _Plan:
        style = Style(points=points, leading=1.2)
        compact = compact or grid.options.compact
        padding = Size(1, 0.45) if compact else Size(1.8, 0.5 + 0.5 * self._design.air)
        empty = [[not cell.blocks and not cell.shade for cell in row] for row in grid.rows]
        is_form = grid.options.form
        if is_form is None:
            is_form = any(map(all, empty)) or any(map(all, zip(*empty, strict=True)))
        needs = []
        for index, title in enumerate(grid.header):
            ranges = [self._range(row[index].blocks, style) for row in grid.rows]
            least, most = (max((r[side] for r in ranges), default=0) for side in (0, 1))
            longest_word, whole = self._range(title.blocks, style._replace(bold=True))
            least, most = max(least, longest_word, 2), max(most, whole, 2)
            to_write_in = is_form and 2 * sum(row[index] for row in empty) >= len(empty)
            if to_write_in:
                least = max(least, min(_LEAST_TO_WRITE_IN, 60 / len(grid.header)))
                most = max(most, _ENOUGH_TO_WRITE_IN)
            sides = 2 * padding.width + 0.01
            needs.append(Need(least + sides, most + sides, to_write_in))
        return _Plan(style, padding, _evened(needs), is_form)

    def _range(self, blocks: Blocks, style: Style) -> tuple[float, float]:
        least = most = 0.0
        for block in blocks:
            narrow = wide = 0.0
            if isinstance(block, Prose):
                narrow, wide = width_range(dressed(block.spans, style), style, self._renderer.fonts)
                if any(span.tag == BLANK for span in block.spans):
                    narrow = min(narrow, _ENOUGH_TO_WRITE_IN)
            elif isinstance(block, Drawing):
                narrow = wide = block.face.size.width
            elif isinstance(block, Figure):
                own = self._renderer.picture_size(block.file, block.place)
                wide = block.width or block.height * own.width / own.height
                narrow = wide = wide or min(own.width, _LARGEST_PICTURE)
            least, most = max(least, narrow), max(most, wide)
        # One long address must not take the room of all other columns.
        return min(least, self._page.width / 2), most

    def _row(
        self,
        cells: Sequence[TableCell],
        plan: _Plan,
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
            style = plan.style._replace(bold=is_header, align=columns.aligns[index], colour=colour)
            width = max(edges[index + 1] - edges[index] - 2 * padding.width, 1)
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
                ink += part.moved(x + padding.width, y).ink
            strips.append(Strip(height, tuple(ink)))
        if is_huge:
            strips[-1] = strips[-1].padded(0, padding.height)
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
        plan: _Plan,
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


def _least(needs: Sequence[Need]) -> float:
    return sum(need.least for need in needs)


def _sliced(strips: list[Strip], height: float) -> list[Strip]:
    """Stacks of about `height`; one stack if that is 0."""
    stacks: list[list[Strip]] = [[]]
    for strip in strips:
        if height and stacks[-1] and total_height([*stacks[-1], strip]) > height:
            stacks.append([])
        stacks[-1].append(strip)
    return list(map(stacked, stacks))


def _align(grid: Grid, column: int) -> Align:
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
    rest = needs[1:]
    if len(rest) < 3 or max(need.most for need in rest) > min(need.most for need in rest) * 2:
        return needs
    most = max(need.most for need in rest)
    return [needs[0], *(need._replace(most=most) for need in rest)]
