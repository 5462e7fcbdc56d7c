"""Strips → columns → pages. Pure geometry."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from generator.kinds.sheet.layout.strips import Placed, Strip

_SLACK = 1e-6
_LEVEL_WITHIN = 0.5


class ColumnSection(NamedTuple):
    """A stretch of the sheet with one number of columns."""

    strips: Sequence[Strip]
    columns: int
    pitch: float
    """From the left of one column to the left of the next."""


class SheetPage(NamedTuple):
    ink: list[Placed]
    used: float
    """How far down the page it reaches."""
    overflow: bool
    """Whether it was begun because the page before was full."""


class _Column(NamedTuple):
    start: int
    end: int
    height: float


def paginate(sections: Sequence[ColumnSection], height: float, most_pages: int) -> list[SheetPage]:
    """Stops once there are more than `most_pages`."""
    pages = [SheetPage([], 0, False)]
    turn = False
    for index, (strips, columns, pitch) in enumerate(sections):
        start, reserved = 0, 0.0
        if columns == 1 and strips[-1].keep and index + 1 < len(sections):
            # A heading above columns needs room below it for their first lines.
            reserved = min(_opening_height(sections[index + 1].strips), height / 2)
            strips = [*strips[:-1], strips[-1].padded(0, reserved)]
        while start < len(strips) and len(pages) <= most_pages:
            if strips[start].ends:
                turn |= strips[start].ends == "page" or columns == 1
                start += 1
                continue
            if turn and pages[-1].used:
                pages.append(SheetPage([], 0, False))
            page, turn = pages[-1], False
            top = page.used + strips[start].gap if page.used else 0
            filled = _levelled(strips, start, columns, height - top, is_fresh=not page.used)
            if not filled:
                pages.append(SheetPage([], 0, True))
                continue
            tallest = _SLACK
            for number, column in enumerate(filled):
                own, grown = _grown(strips[column.start : column.end], height - top - column.height)
                page.ink.extend(_placed(own, number * pitch, top))
                tallest = max(tallest, column.height + grown)
            pages[-1] = page._replace(used=top + tallest)
            start = filled[-1].end
            if start < len(strips):
                turn = bool(strips[start].ends)
                pages += [] if turn else [SheetPage([], 0, True)]
        pages[-1] = pages[-1]._replace(used=pages[-1].used - reserved)
    return pages


def _opening_height(strips: Sequence[Strip]) -> float:
    end = next((index for index, strip in enumerate(strips) if not strip.keep), len(strips))
    return sum(strip.gap + strip.height for strip in strips[: end + 1])


def _levelled(
    strips: Sequence[Strip], start: int, columns: int, room: float, is_fresh: bool
) -> list[_Column]:
    """The columns of one page. If they hold all that is left, they end as level as they can."""
    filled = _filled(strips, start, columns, room, is_fresh)
    if not filled or columns == 1:
        return filled
    end = filled[-1].end
    if end < len(strips) and strips[end].ends != "page":
        return filled
    low, high = 0.0, room
    while high - low > _LEVEL_WITHIN:
        middle = (low + high) / 2
        trial = _filled(strips, start, columns, middle, force=False)
        if trial and trial[-1].end == end:
            filled, high = trial, middle
        else:
            low = middle
    return filled


def _filled(
    strips: Sequence[Strip], start: int, columns: int, room: float, force: bool
) -> list[_Column]:
    filled: list[_Column] = []
    while len(filled) < columns and start < len(strips) and strips[start].ends != "page":
        if strips[start].ends:
            start += 1
            continue
        column = _column(strips, start, room, force)
        if column.end == start:
            break
        filled.append(column)
        start = column.end
    return filled


def _column(strips: Sequence[Strip], start: int, room: float, force: bool) -> _Column:
    """As much as fits. `force` divides what should stay together but is higher than a page."""
    header = strips[start].header
    y = (header.height if header else 0) - strips[start].gap
    best = anyhow = _Column(start, start, 0)
    for index in count(start):
        if index == len(strips) or strips[index].ends:
            return anyhow
        y += strips[index].gap + strips[index].height
        if y > room + _SLACK and not (force and index == start):
            break
        anyhow = _Column(start, index + 1, y)
        best = best if strips[index].keep else anyhow
    return anyhow if force and best.end == start else best


def _grown(strips: Sequence[Strip], spare: float) -> tuple[list[Strip], float]:
    """A column whose filling strips share the spare room, and how much of it they take."""
    share = max(spare, 0) / max(sum(strip.fills for strip in strips), 1)
    grown: list[Strip] = []
    taken = 0.0
    for strip in strips:
        more = int(share / strip.height) if strip.fills else 0
        grown += [strip, *[strip._replace(gap=0)] * more]
        taken += more * strip.height
    return grown, taken


def _placed(strips: Sequence[Strip], x: float, top: float) -> list[Placed]:
    header = strips[0].header
    ink: list[Placed] = []
    y = top
    for strip in [*([header] if header else []), strips[0]._replace(gap=0), *strips[1:]]:
        ink += strip.ink_at(x, y + strip.gap)
        y += strip.gap + strip.height
    return ink
