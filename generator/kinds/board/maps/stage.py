"""The plan on a board of a certain size. From here on, lengths are millimetres."""

import math
from dataclasses import dataclass

import numpy as np
import shapely
from shapely import MultiPolygon

from generator.diagnostics import KitError, error
from generator.geometry import Box, Size
from generator.kinds.board.keys import MAX_BOARD_SIDE, MIN_BOARD_SIDE
from generator.kinds.board.maps.brief import Brief
from generator.kinds.board.maps.plan import Plan
from generator.kinds.board.maps.shapes import (
    Points,
    bounds_of,
    joined,
    nearest_gaps,
    polygons,
    rectangle,
    without_specks,
)

ONE_SHEET = Size(266, 196)
"""What both A4 and Letter can print."""
SQUEEZE = 0.93
LEAST_GAP = 1.0
COAST_TOLERANCE = 0.3
SMALLEST_ISLAND = 3.0
"""In square millimetres."""


@dataclass(frozen=True)
class Stage:
    size: Size
    picture: Box
    homes: Points
    anchors: tuple[Points, ...]
    wilds: Points
    spacing: float
    coast: MultiPolygon | None
    """The real land, on a map of the Earth."""


def natural_size(brief: Brief, plan: Plan, growth: float) -> Size:
    """The size at which spots and labels should just fit, times `growth`."""
    blocks = [min((w.block.size for w in s.wordings if w.cost < 1), key=max) for s in brief.sites]
    width, height = np.percentile(blocks, 85, axis=0)
    cell = max(brief.spot + height + 12, width + 10) * (1.1 if brief.style == "points" else 1)
    scale = cell / plan.spacing
    if len(plan.homes) > 1:
        gaps = nearest_gaps(plan.homes)
        # In a region a spot can give way, inland or out to sea.
        closest = brief.spot * (0.6 if brief.style == "regions" else 1.3)
        scale = max(scale, 0.9 * cell / np.percentile(gaps, 20), closest / max(gaps.min(), 1e-9))
    area = _window(brief, plan)
    scale = max(scale * growth, MIN_BOARD_SIDE / min(area.size))
    on_one_sheet = min(max(ONE_SHEET) / max(area.size), min(ONE_SHEET) / min(area.size))
    if SQUEEZE * scale <= on_one_sheet < scale and min(area.size) * on_one_sheet >= MIN_BOARD_SIDE:
        scale = on_one_sheet
    scale = min(scale, MAX_BOARD_SIDE / max(area.size))
    return Size(*(max(math.ceil(round(side * scale, 6)), MIN_BOARD_SIDE) for side in area.size))


def stage(brief: Brief, plan: Plan, size: Size) -> Stage:
    area = _window(brief, plan)
    scale = min(size.width / area.width, size.height / area.height)
    shift = complex(size.width, size.height) / 2 - complex(*area.centre) * scale
    _refuse_heap(brief, plan.homes * scale, size)
    picture, coast = Box(0, 0, *size), None
    if brief.has_background:
        corner = complex(area.x, area.y) * scale + shift
        picture = Box(corner.real, corner.imag, area.width * scale, area.height * scale)
    if plan.projection:
        seen = Box(
            -shift.real / scale, -shift.imag / scale, size.width / scale, size.height / scale
        )
        land = shapely.transform(
            plan.projection.coast(seen), lambda table: table * scale + (shift.real, shift.imag)
        )
        near = shapely.clip_by_rect(land, *rectangle(picture.grown(5)).bounds)
        large = without_specks(near, SMALLEST_ISLAND)
        plain = shapely.simplify(shapely.get_parts(large), COAST_TOLERANCE, preserve_topology=False)
        whole = joined([part for shape in plain for part in polygons(shape)])
        if not whole.is_valid:
            whole = joined(polygons(shapely.make_valid(whole, method="structure")))
        coast = without_specks(whole & rectangle(picture), SMALLEST_ISLAND)
    return Stage(
        size,
        picture,
        plan.homes * scale + shift,
        tuple(points * scale + shift for points in plan.anchors),
        plan.wilds * scale + shift,
        plan.spacing * scale,
        coast,
    )


def _refuse_heap(brief: Brief, homes: Points, size: Size) -> None:
    gaps = nearest_gaps(homes)
    if gaps.min() < LEAST_GAP:
        a, b = (brief.sites[i].name for i in np.argsort(gaps, kind="stable")[:2])
        message = (
            f"{a} and {b} lie {gaps.min():.1f} mm apart on a board of {size}, "
            f"and each needs a spot of {brief.spot:g} mm."
        )
        hint = "Move them apart, or look for a mistyped position that makes the map so wide."
        raise KitError(error("positions-too-close", message, brief.place, hint))


def _window(brief: Brief, plan: Plan) -> Box:
    if plan.window:
        return plan.window
    area = bounds_of(plan.homes).grown(plan.spacing * (0.7 if brief.style == "points" else 1))
    everything = np.concatenate(plan.anchors)
    further = bounds_of(everything).grown(plan.spacing * 0.5)
    corners = [complex(box.x, box.y) for box in (area, further)]
    corners += [complex(box.right, box.bottom) for box in (area, further)]
    return bounds_of(np.array(corners))
