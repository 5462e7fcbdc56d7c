"""A table → a strip for each row: its type size, the widths of its columns, and its cells."""

import re
from collections.abc import Callable, Sequence
from itertools import accumulate, zip_longest
from typing import NamedTuple

from generator.diagnostics import error, warning
from generator.geometry import Box, Size
from generator.kinds.sheet.blocks import (
    BLANK,
    CODE,
    Blocks,
    ChartBlock,
    Code,
    DrawingBlock,
    Figure,
    Group,
    Heading,
    ListBlock,
    Prose,
    TableBlock,
    TableCell,
    Width,
    plain_text,
)
from generator.kinds.sheet.keys import SMALLEST_TYPE
from generator.kinds.sheet.layout.prose import dressed
from generator.kinds.sheet.layout.strips import (
    Fill,
    Ink,
    Placed,
    Polyline,
    Strip,
    kept,
    rule,
    stacked,
    total_height,
)
from generator.kinds.sheet.styles import (
    FORM_ROW_HEIGHT,
    HAIRLINE,
    NARROWEST_CHART,
    PEN_LINE,
    SheetStyles,
)
from generator.model.colour import INK, WHITE, lightness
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

_WRAPS_WELL = 32
"""Millimetres in which a cell of several words still reads well."""
_KEPT_WHOLE = 0.3
"""A table no higher than this share of the page is not divided."""
_DARK = 0.5

SetCell = Callable[[Blocks, Style, float], list[Strip]]


class ColumnNeed(NamedTuple):
    """Of one column, with its padding."""

    least: float
    """Its longest word."""
    most: float
    """Its longest cell on one line."""
    to_write_in: bool = False
    share: float = 0
    """Of the room that the other columns leave, if the designer gave it one."""
    is_stated: bool = False
    """The designer gave its width."""


def _column_widths(needs: Sequence[ColumnNeed], room: float) -> list[float]:
    """They fill `room`, unless every column has a stated width."""
    least, most = sum(need.least for need in needs), sum(need.most for need in needs)
    if least >= room:
        return [need.least * room / least for need in needs]
    if any(need.share for need in needs):
        own = _squeezed([n._replace(most=n.least) if n.share else n for n in needs], room)
        return _grown(own, [need.share for need in needs], room)
    if most > room:
        return _squeezed(needs, room)
    widths = [need.most for need in needs]
    free = [not need.is_stated for need in needs]
    if any(need.to_write_in for need in needs):
        return _grown(widths, [need.to_write_in for need in needs], room)
    # Each column gains the same, so that alike columns stay alike.
    gain = (room - most) / max(sum(free), 1)
    return [width + is_free * gain for width, is_free in zip(widths, free, strict=True)]


def _squeezed(needs: Sequence[ColumnNeed], room: float) -> list[float]:
    """Short cells stay on one line; the columns of longer ones share what is left."""
    weights = [need.most**0.6 for need in needs]
    return _levelled(needs, weights, room)


def _grown(widths: Sequence[float], shares: Sequence[float], room: float) -> list[float]:
    pairs = zip(widths, shares, strict=True)
    needs = [ColumnNeed(width, room if share else width) for width, share in pairs]
    return _levelled(needs, shares, room)


def _levelled(needs: Sequence[ColumnNeed], weights: Sequence[float], room: float) -> list[float]:
    """Widths in proportion to `weights` as far as each one's bounds allow, filling `room`."""

    def at(level: float) -> list[float]:
        pairs = zip(needs, weights, strict=True)
        return [min(need.most, max(need.least, weight * level)) for need, weight in pairs]

    low, high = 0.0, room * 10
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle)) <= room else (low, middle)
    return at(low)


class TablePlan(NamedTuple):
    style: Style
    padding: Size
    needs: list[ColumnNeed]
    is_form: bool


class TablePlanner:
    def __init__(self, styles: SheetStyles, page: Size, renderer: Renderer) -> None:
        self._styles = styles
        self._page = page
        self._renderer = renderer

    def plan(self, table: TableBlock, points: float) -> TablePlan:
        side = _TIGHT_SIDE_PADDING if table.options.compact else _SIDE_PADDING
        return self._plan(table, points, self._ranges(table, points), side)

    def fitted(self, table: TableBlock, points: float, room: float) -> TablePlan:
        """Gives up padding, then type size, to stay within `room`."""
        while True:
            ranges = self._ranges(table, points)
            plan = self._plan(table, points, ranges, _SIDE_PADDING)
            wanted = sum(n.most if table.options.compact else n.least for n in plan.needs)
            if wanted > room:
                plan = self._plan(table, points, ranges, _TIGHT_SIDE_PADDING)
            needed = _least_width(plan.needs)
            if needed <= room + 0.01:
                return plan
            if table.options.size or points <= _SMALLEST_SHRUNK:
                break
            points = max(points - 0.5, _SMALLEST_SHRUNK)
        return self._with_words_divided(table, plan, room)

    def _with_words_divided(self, table: TableBlock, plan: TablePlan, room: float) -> TablePlan:
        """The columns of long words give way, so that those of numbers keep their room."""
        ranges = self._ranges(table, plan.style.points, divided=True)
        needs = [
            ColumnNeed(min(least + 2 * plan.padding.width + 0.01, need.least), need.least)
            for (least, _), need in zip(ranges, plan.needs, strict=True)
        ]
        needed = f"The table needs {_least_width(plan.needs):.0f} mm but has {room:.0f}"
        hint = "Leave out a column, make some narrower, or set landscape = true for the sheet."
        if _least_width(needs) > room:
            found = error("table-too-wide", f"{needed}, and cannot be squeezed.", table.place, hint)
        else:
            found = warning("table-too-wide", f"{needed}, so it is squeezed.", table.place, hint)
        self._renderer.findings.append(found)
        return plan._replace(needs=needs)

    def _plan(
        self, table: TableBlock, points: float, ranges: list[_Range], side: float
    ) -> TablePlan:
        padding = Size(side, 0.45 if table.options.compact else 0.5 + 0.5 * self._styles.air)
        empty = [[cell == _EMPTY for cell in row] for row in table.rows]
        is_form = table.options.form
        if is_form is None:
            is_form = any(map(all, empty)) or any(map(all, zip(*empty, strict=True)))
        sides = 2 * side + 0.01
        needs = []
        for index, (least, most) in enumerate(ranges):
            asked = table.options.widths[index] if index < len(table.options.widths) else Width()
            if asked.millimetres:
                width = max(asked.millimetres, least + sides)  # No word is divided for it.
                needs.append(ColumnNeed(width, width, is_stated=True))
                continue
            to_write_in = is_form and 2 * sum(row[index] for row in empty) >= len(empty)
            least = max(least, min(_LEAST_TO_WRITE_IN, 60 / len(ranges)) if to_write_in else 2)
            most = max(most, _ENOUGH_TO_WRITE_IN if to_write_in else 2)
            needs.append(ColumnNeed(least + sides, most + sides, to_write_in, asked.share))
        return TablePlan(Style(points=points), padding, _evened(needs), is_form)

    def _ranges(self, table: TableBlock, points: float, divided: bool = False) -> list[_Range]:
        def share(cell: TableCell, style: Style) -> _Range:
            least, most = self._range(cell.blocks, style, divided)
            return (least, most) if cell.columns < 2 else (least / cell.columns,) * 2

        style = Style(points=points)
        columns = []
        for index, title in enumerate(table.header):
            cells = [share(row[index], style) for row in table.rows]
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
                own = self._styles.heading(3, style) if isinstance(block, Heading) else style
                narrow, wide = width_range(spans, own, self._renderer.fonts)
                narrow = narrowest(spans, own, self._renderer.fonts) if divided else narrow
                if any(span.tag == BLANK for span in spans):
                    narrow = min(narrow, _ENOUGH_TO_WRITE_IN)
                # One long address must not take the room of all other columns.
                narrow = min(narrow, self._page.width / 2)
            elif isinstance(block, ListBlock | Group):
                parts = block.items if isinstance(block, ListBlock) else (block,)
                inner = tuple(each for part in parts for each in part.blocks)
                narrow, wide = (side + _INDENT for side in self._range(inner, style, divided))
            elif isinstance(block, TableBlock):
                needs = self.plan(block, style.points).needs
                narrow, wide = _least_width(needs), sum(need.most for need in needs)
            elif isinstance(block, DrawingBlock):
                narrow = wide = block.face.size.width
            elif isinstance(block, ChartBlock):
                narrow, wide = NARROWEST_CHART, self._page.width
            elif isinstance(block, Figure):
                size = self._renderer.picture_size(block.file, block.place)
                wide = block.width or block.height * size.width / size.height
                narrow = wide = wide or min(size.width, _LARGEST_PICTURE)
            least, most = max(least, narrow), max(most, wide)
        return least, most


def _least_width(needs: Sequence[ColumnNeed]) -> float:
    return sum(need.least for need in needs)


def _suitable_align(table: TableBlock, column: int) -> Align:
    filled = [row[column].blocks for row in table.rows if row[column].columns == 1]
    filled = [blocks for blocks in filled if blocks]
    texts = [plain_text(blocks).strip() for blocks in filled]
    if not texts or not all(_NUMBER.fullmatch(text) for text in texts if text):
        return "left"
    if not any(texts):  # Tick boxes and icons, or write-in lines.
        spans = (s for blocks in filled for b in blocks if isinstance(b, Prose) for s in b.spans)
        return "left" if any(span.tag == BLANK for span in spans) else "centre"
    lengths = set(map(len, texts))
    return "centre" if max(lengths) <= _SHORT_NUMBER or len(lengths) == 1 else "right"


def _evened(needs: list[ColumnNeed]) -> list[ColumnNeed]:
    """In a grid of short entries, such as odds, all columns but the first are alike."""
    widths = [need.most for need in needs[1:]]
    if len(widths) < 3 or max(widths) > 2 * min(widths) or any(n.is_stated for n in needs[1:]):
        return needs
    return [needs[0], *(need._replace(most=max(widths)) for need in needs[1:])]


class _Columns(NamedTuple):
    edges: list[float]
    aligns: list[Align]


class TableSetter:
    def __init__(
        self, styles: SheetStyles, page: Size, renderer: Renderer, set_cell: SetCell
    ) -> None:
        self._styles = styles
        self._page = page
        self._planner = TablePlanner(styles, page, renderer)
        self._set_cell = set_cell

    def suits(self, table: TableBlock, width: float) -> bool:
        """Whether the table reads well in a column of this width."""
        needs = self._planner.plan(table, self._points(table, self._styles.text)).needs
        wanted = sum(max(need.least, min(need.most, _WRAPS_WELL)) for need in needs)
        return not table.options.wide and wanted <= width * 1.08 and _least_width(needs) <= width

    def strips(self, table: TableBlock, room: float, around: Style, depth: int) -> list[Strip]:
        plan = self._planner.fitted(table, self._points(table, around), room)
        natural = sum(need.most for need in plan.needs)
        # A small table drawn out across a whole page would be hard to read along its rows.
        if not (plan.is_form or table.options.wide or table.options.widths) and natural < room / 2:
            room = min(room, max(natural * 1.5, self._page.width / 2))
        widths = _column_widths(plan.needs, room)
        aligns = [
            align or _suitable_align(table, index) for index, align in enumerate(table.aligns)
        ]
        columns = _Columns([0, *accumulate(widths)], aligns)
        if any(cell.blocks for cell in table.header):
            header = stacked(self._row(table.header, plan, columns, depth, None))
        else:
            header = Strip(0.3).with_ink(rule(0, 0.15, sum(widths), self._styles.accent, 0.3))
        least = table.options.height or FORM_ROW_HEIGHT * plan.is_form
        rows = [
            strip._replace(header=header)
            for row in table.rows
            for strip in self._row(row, plan, columns, depth, min(least, self._page.height / 2))
        ]
        strips = [header, *rows]
        is_short = total_height(strips) <= self._page.height * _KEPT_WHOLE
        return kept(strips, len(strips) if is_short else 3, 2)

    def _points(self, table: TableBlock, around: Style) -> float:
        usual = self._styles.table_points * around.points / self._styles.points
        return table.options.size or max(usual, SMALLEST_TYPE)

    def _row(
        self,
        cells: Sequence[TableCell],
        plan: TablePlan,
        columns: _Columns,
        depth: int,
        least: float | None,
    ) -> list[Strip]:
        """One strip, unless the row is higher than a page. `least` is None for the header."""
        styles, padding, edges = self._styles, plan.padding, columns.edges
        is_header = least is None
        shades = ["" if styles.low_ink else cell.shade for cell in cells]
        contents = []
        for index, (cell, shade) in enumerate(zip(cells, shades, strict=True)):
            usual = styles.accent if is_header else INK
            colour = WHITE if shade and lightness(shade) < _DARK else usual
            align = "centre" if cell.columns > 1 else columns.aligns[index]
            style = plan.style._replace(
                bold=is_header, align=align, colour=colour, ground=shade or WHITE
            )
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
        frames = (
            self._frame(s.height, edges, shades, plan, depth, is_header, s is strips[-1])
            for s in strips
        )
        return [strip.with_ink(*frame) for strip, frame in zip(strips, frames, strict=True)]

    def _frame(
        self,
        height: float,
        edges: list[float],
        shades: list[str],
        plan: TablePlan,
        depth: int,
        is_header: bool,
        closes: bool,
    ) -> list[Ink]:
        styles, width = self._styles, edges[-1]
        ink: list[Ink] = [
            Fill(Box(left, 0, right - left, height), shade, 2 * depth + 1)
            for left, right, shade in zip(edges, edges[1:], shades, strict=False)
            if shade
        ]
        if is_header and not styles.low_ink:
            ink.append(Fill(Box(0, 0, width, height), styles.tint(0.12), 2 * depth))
        if is_header:
            ink.append(rule(0, height, width, styles.accent, 0.35))
        elif closes:
            ink.append(rule(0, height - 0.1, width, PEN_LINE if plan.is_form else HAIRLINE, 0.2))
        if plan.is_form:
            inside = [min(max(x, 0.1), width - 0.1) for x in edges]
            ink += [Polyline(((x, 0), (x, height)), PEN_LINE, 0.2) for x in inside]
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
