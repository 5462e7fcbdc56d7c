"""Finds room for the title, the legend and the track: on the map if it has any, or below it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Point, Size
from generator.kinds.board.board_map import BoardMap, LabelBlock, SpaceLabel
from generator.kinds.board.maps.shapes import from_area, rectangle

MARGIN = 8.0
GAP = 4.0


class MapPanel(NamedTuple):
    shapes: tuple[LabelBlock, ...]
    """The same content in several proportions, the best first."""
    corner: tuple[float, float]
    """Where it would like to be: (0, 0) is the top left and (1, 1) the bottom right."""
    makeshifts: Callable[[], Iterable[Sequence[tuple[LabelBlock, ...]]]] = tuple
    """Other ways to set it, if no shape has room: each is the shapes of one or more parts."""


Panels = Callable[[BoardMap], Sequence[MapPanel]]


def with_panels(
    board: BoardMap,
    panels: Sequence[MapPanel],
    height: float | None = None,
    kept: Sequence[Sequence[float]] = (),
) -> BoardMap:
    """The board grows where it must; `height` is what it may have at no cost.

    A panel stays in the one of the `kept` boxes that has its size, while that is free.
    """
    in_play: list[BaseGeometry] = [from_area(space.outlines) for space in board.spaces]
    in_play += [rectangle(label.box) for space in board.spaces for label in space.labels]
    in_play += [shapely.LineString(route.line) for route in board.routes]
    in_play += [shapely.Polygon(slot) for route in board.routes for slot in route.slots]
    in_play += [rectangle(route.badge) for route in board.routes if route.badge]
    in_play += [shapely.LineString(line) for space in board.spaces for line in space.leaders]
    in_play += [rectangle(sign.box) for sign in board.panels]
    if (not board.has_water and board.style == "regions") or board.picture.size != board.size:
        in_play.append(rectangle(board.picture))
    shapely.prepare(in_play)
    placed: list[SpaceLabel] = []
    homeless = []
    staying = [
        _staying(panel, [Box(*box) for box in kept], board.size, in_play) for panel in panels
    ]
    in_play += [rectangle(label.box) for label in staying if label]
    for panel, stays in zip(panels, staying, strict=True):
        if stays and stays.box.y > board.size.height:
            homeless.append(panel)
            continue
        labels = (
            [stays] if stays else _parts_on_map(board.size, in_play, [panel.shapes], panel.corner)
        )
        if not labels:
            ways = panel.makeshifts()
            trials = (_parts_on_map(board.size, in_play, parts, panel.corner) for parts in ways)
            labels = next(filter(None, trials), [])
        if not labels:
            homeless.append(panel)
        placed += labels
        in_play += [rectangle(label.box) for label in labels]
    below = _in_strip(board.size, homeless)
    size = Size(
        max([board.size.width, *(label.box.right + MARGIN for label in below)]),
        max([height or board.size.height, *(label.box.bottom + MARGIN for label in below)]),
    )
    return replace(board, size=Size(*map(_whole, size)), panels=(*board.panels, *placed, *below))


def _staying(
    panel: MapPanel, kept: list[Box], size: Size, in_play: list[BaseGeometry]
) -> SpaceLabel | None:
    for block, box in product(panel.shapes, kept):
        if np.allclose(block.size, box.size, 0, 0.006) and (
            box.y > size.height
            or not (
                box.right > size.width
                or box.bottom > size.height
                or shapely.intersects(rectangle(box.grown(GAP / 2)), in_play).any()
            )
        ):
            return SpaceLabel(block, (box.x, box.y))
    return None


def _parts_on_map(
    size: Size, in_play: list[BaseGeometry], parts: Sequence[tuple[LabelBlock, ...]], corner: Point
) -> list[SpaceLabel]:
    """All of them, or none."""
    labels: list[SpaceLabel] = []
    for shapes in parts:
        taken = [*in_play, *(rectangle(label.box) for label in labels)]
        label = _on_map(size, taken, MapPanel(shapes, corner))
        if label is None:
            return []
        labels.append(label)
    return labels


def _on_map(size: Size, in_play: list[BaseGeometry], panel: MapPanel) -> SpaceLabel | None:
    for block in panel.shapes:
        spare = Size(*(side - own - 2 * MARGIN for side, own in zip(size, block.size, strict=True)))
        if min(spare) < 0:
            continue
        xs, ys = (np.linspace(0, side, min(int(side / 5) + 2, 60)) for side in spare)
        x, y = (grid.ravel() for grid in np.meshgrid(xs, ys))
        from_edge = np.min([x, y, spare.width - x, spare.height - y], axis=0)
        wish = np.hypot(x - panel.corner[0] * spare.width, y - panel.corner[1] * spare.height)
        order = np.argsort(wish + 4 * from_edge, kind="stable")
        x, y = x[order] + MARGIN, y[order] + MARGIN
        for start in range(0, len(order), 200):
            left, top = x[start : start + 200] - GAP, y[start : start + 200] - GAP
            area = Box(0, 0, *block.size).grown(GAP)
            boxes = shapely.box(left, top, left + area.width, top + area.height)
            free = np.ones(len(left), bool)
            free[shapely.STRtree(boxes).query(in_play, "intersects")[1]] = False
            if free.any():
                at = start + free.argmax()
                return SpaceLabel(block, (round(float(x[at]), 2), round(float(y[at]), 2)))
    return None


def _in_strip(size: Size, panels: Sequence[MapPanel]) -> list[SpaceLabel]:
    """In rows, each in the flattest shape that is not too wide."""
    labels: list[SpaceLabel] = []
    x, top = MARGIN, size.height + GAP
    for panel in panels:
        fitting = [block for block in panel.shapes if block.size.width <= size.width - 2 * MARGIN]
        narrowest = min(panel.shapes, key=lambda block: block.size.width)
        block = min(fitting, key=lambda block: block.size.height, default=narrowest)
        if labels and x + block.size.width > size.width - MARGIN:
            x, top = MARGIN, max(label.box.bottom for label in labels) + GAP
        labels.append(SpaceLabel(block, (x, top)))
        x += block.size.width + GAP
    return labels


def _whole(length: float) -> float:
    return round(length, 1)
