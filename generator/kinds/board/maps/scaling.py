"""From a plan to a board of a certain size. From here on, lengths are millimetres."""

import math
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import numpy as np
import shapely
from shapely import MultiPolygon

from generator.diagnostics import KitError, error
from generator.geometry import Box, Size
from generator.kinds.board.keys import MAX_BOARD_SIDE, MIN_BOARD_SIDE
from generator.kinds.board.maps.board_grid import EDGE
from generator.kinds.board.maps.earth import Projection
from generator.kinds.board.maps.plan import MapPlan
from generator.kinds.board.maps.request import MapRequest
from generator.kinds.board.maps.shapes import (
    Floats,
    Points,
    bounds_of,
    dots,
    joined,
    nearest_gaps,
    points_of,
    polygons,
    rectangle,
    without_specks,
)
from generator.kinds.board.maps.spreading import spread
from generator.model.links import Link

ONE_SHEET, NINE_SHEETS = Size(266, 196), Size(756, 520)
"""What both A4 and Letter can print. One of the nine is the overview."""
SQUEEZE = 0.93
CROWDED_CELLS, ROOMY_CELLS = 2.5, 8
"""The area of a crowded map for each space, in squares that just hold a spot and its label."""
LEAST_GAP = 1.0
LEAST_IN_A_REGION = 0.6
"""Of a spot. In a region it can give way, inland or out to sea."""
LINK_ROOM = 13.0
"""Between discs that had to move, so that the line from one to the other shows."""
COAST_TOLERANCE = 0.3
SMALLEST_ISLAND, SMALLEST_LAKE = 3.0, 10.0
"""In square millimetres."""
NOWHERE = complex(math.nan, math.nan)


class Frame(NamedTuple):
    """Takes the table's positions to the board."""

    size: Size
    scale: float
    shift: complex
    projection: Projection | None

    def __call__(self, points: Points) -> Points:
        return (self.projection(points) if self.projection else points) * self.scale + self.shift

    def picture(self, request: MapRequest) -> Box:
        """A background may leave a margin."""
        if not (request.has_background and request.corners):
            return Box(0, 0, *self.size)
        area = bounds_of(points_of(request.corners))
        corner = complex(area.x, area.y) * self.scale + self.shift
        return Box(corner.real, corner.imag, area.width * self.scale, area.height * self.scale)

    def coast(self) -> MultiPolygon | None:
        """The real land, on a map of the Earth."""
        if not self.projection:
            return None
        picture, scale, offset = (
            Box(0, 0, *self.size),
            self.scale,
            (self.shift.real, self.shift.imag),
        )
        seen = Box(-offset[0] / scale, -offset[1] / scale, *(side / scale for side in self.size))

        def drawn(real: MultiPolygon, least_area: float) -> MultiPolygon:
            scaled = shapely.transform(real, lambda table: table * scale + offset)
            near = shapely.clip_by_rect(scaled, *rectangle(picture.grown(5)).bounds)
            large = shapely.get_parts(without_specks(near, least_area))
            plain = shapely.simplify(large, COAST_TOLERANCE, preserve_topology=False)
            whole = joined([part for shape in plain for part in polygons(shape)])
            if not whole.is_valid:
                whole = joined(polygons(shapely.make_valid(whole, method="structure")))
            return whole

        land = drawn(self.projection.coast(seen), SMALLEST_ISLAND) & rectangle(picture)
        lakes = drawn(self.projection.lakes(seen), SMALLEST_LAKE)
        return without_specks(land - lakes if lakes else land, SMALLEST_ISLAND)


@dataclass(frozen=True)
class ScaledPlan:
    frame: Frame
    picture: Box
    homes: Points
    given: Points
    """Where the table has each space, or `NOWHERE`. A crowded one's home lies further out."""
    anchors: tuple[Points, ...]
    wilds: Points
    spacing: float
    coast: MultiPolygon | None
    wrapped: tuple[Link, ...]
    """Those that leave by an edge."""

    @property
    def size(self) -> Size:
        return self.frame.size

    @property
    def places(self) -> Points:
        return np.where(np.isnan(self.given), self.homes, self.given)


def is_tiled(size: Size) -> bool:
    """Then it pays to draw a coast so that an edit changes only the tiles near it."""
    return max(size) > max(ONE_SHEET) or min(size) > min(ONE_SHEET)


def natural_size(request: MapRequest, plan: MapPlan, growth: float) -> Size:
    """The size at which spots and labels should just fit, times `growth`."""
    area = _window(request, plan)
    scale = _crowded_scale(request, plan) or _true_scale(request, plan)
    scale = max(scale * growth, MIN_BOARD_SIDE / min(area.size))
    on_one_sheet = _scale_onto(ONE_SHEET, area)
    if SQUEEZE * scale <= on_one_sheet < scale and min(area.size) * on_one_sheet >= MIN_BOARD_SIDE:
        scale = on_one_sheet
    scale = min(scale, MAX_BOARD_SIDE / max(area.size))
    return Size(*(max(math.ceil(round(side * scale, 6)), MIN_BOARD_SIDE) for side in area.size))


def suits_points(request: MapRequest, plan: MapPlan) -> bool:
    """Whether it is a map of the world whose spaces lie too near each other to be countries."""
    if not (plan.projection and plan.projection.is_world) or len(plan.homes) < 2:
        return False
    if any(site.anchors or site.is_sea for site in request.sites):
        return False
    area = _window(request, plan)
    scale = _scale_onto(request.size or NINE_SHEETS, area)
    gaps = nearest_gaps(plan.homes) * scale / request.spot
    return bool(gaps.min() < LEAST_IN_A_REGION or np.percentile(gaps, 20) < 0.9)


def _scale_onto(size: Size, area: Box) -> float:
    return min(max(size) / max(area.size), min(size) / min(area.size))


def _cell(request: MapRequest) -> float:
    blocks = [
        min((w.block.size for w in s.label_options if w.cost < 1), key=max) for s in request.sites
    ]
    width, height = np.percentile(blocks, 85, axis=0)
    side = max(request.spot + height + 12, width + 10)
    return float(side * (1.1 if request.style == "points" else 1))


def _true_scale(request: MapRequest, plan: MapPlan) -> float:
    """At which every space has room where it lies."""
    cell = _cell(request)
    scale = cell / plan.spacing
    if len(plan.homes) > 1:
        gaps = nearest_gaps(plan.homes)
        closest = request.spot * (LEAST_IN_A_REGION if request.style == "regions" else 1.3)
        scale = max(scale, 0.9 * cell / np.percentile(gaps, 20), closest / max(gaps.min(), 1e-9))
    return float(scale)


def _crowded_scale(request: MapRequest, plan: MapPlan) -> float | None:
    """A smaller one, if a few crowded spaces would make the board larger than nine sheets."""
    if any(site.anchors for site in request.sites) or not any(s.position for s in request.sites):
        return None
    area, true = _window(request, plan), _true_scale(request, plan)
    one_cell_each = _cell(request) * (len(plan.homes) / (area.width * area.height)) ** 0.5
    on_nine = _scale_onto(NINE_SHEETS, area)
    scale = max(CROWDED_CELLS**0.5 * one_cell_each, min(on_nine, ROOMY_CELLS**0.5 * one_cell_each))
    if on_nine < scale < on_nine / SQUEEZE**2:
        scale = on_nine
    return float(scale) if true > max(on_nine, scale) else None


def scale_plan(request: MapRequest, plan: MapPlan, size: Size) -> ScaledPlan:
    area = _window(request, plan)
    scale = min(size.width / area.width, size.height / area.height)
    shift = complex(size.width, size.height) / 2 - complex(*area.centre) * scale
    frame, homes = Frame(size, scale, shift, plan.projection), plan.homes * scale + shift
    _refuse_heap(request, homes, size)
    given = np.where([bool(site.points) for site in request.sites], homes, NOWHERE)
    points = [own * scale + shift for own in plan.anchors]
    spacing, gaps = plan.spacing * scale, nearest_gaps(homes)
    least = request.spot + 4 if request.style == "points" else LEAST_IN_A_REGION * request.spot
    is_crowded = request.style == "regions" and not request.size and _crowded_scale(request, plan)
    if any(site.position for site in request.sites) and (is_crowded or gaps.min() < least - 0.01):
        homes = _spread_out(request, frame, homes)
        spacing = max(spacing, median(nearest_gaps(homes).tolist()))
    return scaled_plan(request, frame, homes, given, points, spacing)


def scaled_plan(
    request: MapRequest,
    frame: Frame,
    homes: Points,
    given: Points,
    points: list[Points],
    spacing: float,
) -> ScaledPlan:
    anchors = tuple(np.append(home, own[1:]) for home, own in zip(homes, points, strict=True))
    wilds, wrapped = (
        frame(points_of(request.wilds)),
        wrapped_links(request, frame.projection, homes),
    )
    picture = frame.picture(request)
    return ScaledPlan(frame, picture, homes, given, anchors, wilds, spacing, frame.coast(), wrapped)


def wrapped_links(
    request: MapRequest, projection: Projection | None, homes: Points
) -> tuple[Link, ...]:
    """Those whose shorter way is round the back."""
    is_world = bool(projection and projection.is_world)
    if not (is_world if request.wraps is None else request.wraps):
        return ()

    def is_round_the_back(a: int, b: int) -> bool:
        ends = points_of(point for i in (a, b) for point in request.sites[i].points[:1])
        if projection and is_world and len(ends) == 2:
            return bool(np.ptp(projection.eastings(ends)) > 180)
        return bool(abs((homes[a] - homes[b]).real) > np.ptp(homes.real) * 2 / 3)

    return tuple(link for link, pair in request.pairs.items() if is_round_the_back(*pair))


def room_between(request: MapRequest, count: int, least: float = 0) -> Floats:
    """For each two spaces, how far apart they should lie once they must move anyway."""
    room = request.spot + (LINK_ROOM if request.style == "points" else 8)
    return np.full((count, count), max(room, least))


def _spread_out(request: MapRequest, frame: Frame, homes: Points) -> Points:
    picture, gaps = frame.picture(request), room_between(request, len(homes))
    if request.style == "points":
        radius, wrapped = request.spot / 2, wrapped_links(request, frame.projection, homes)
        inside = picture.grown(-min(radius + EDGE, min(picture.size) / 3))
        edges = sorted({pair for link, pair in request.pairs.items() if link not in wrapped})
        return spread(homes, gaps, inside, radius=radius, edges=edges, places=homes)
    # A region that is drawn by its anchors stays, and none leaves its own island.
    mobility = np.array([float(not site.anchors) for site in request.sites])
    moved = spread(homes, gaps, picture, mobility=mobility)
    if coast := frame.coast():
        masses = shapely.get_parts(coast)
        own = masses[shapely.STRtree(masses).nearest(dots(homes))]
        for _ in range(6):
            moved = np.where(shapely.contains(own, dots(moved)), moved, (2 * moved + homes) / 3)
        moved = np.where(shapely.contains(own, dots(moved)), moved, homes)
    return np.where(np.abs(moved - homes) < 0.3, homes, moved)


def _refuse_heap(request: MapRequest, homes: Points, size: Size) -> None:
    """A few can be spread apart. If most lie in a heap, one far position is likely a slip."""
    gaps = nearest_gaps(homes)
    if median(gaps.tolist()) < LEAST_GAP:
        a, b = (request.sites[i].name for i in np.argsort(gaps, kind="stable")[:2])
        message = (
            f"{a} and {b} lie {gaps.min():.1f} mm apart on a board of {size}, "
            f"and each needs a spot of {request.spot:g} mm."
        )
        hint = "Move them apart, or look for a mistyped position that makes the map so wide."
        raise KitError(error("positions-too-close", message, request.place, hint))


def _window(request: MapRequest, plan: MapPlan) -> Box:
    if plan.window:
        return plan.window
    homes = bounds_of(plan.homes)
    if plan.projection and plan.projection.is_world:
        # The gaps between a few cities would reach off the globe; the sides need room for signs.
        area = homes.grown(0.066 * max(homes.size))
        area = Box(homes.x - 0.1 * homes.width, area.y, 1.2 * homes.width, area.height)
        return bounds_of(_corners(area, bounds_of(np.concatenate(plan.anchors)).grown(400)))
    area = homes.grown(plan.spacing * (0.7 if request.style == "points" else 1))
    if request.wraps:
        area = Box(
            area.x - 0.6 * plan.spacing, area.y, area.width + 1.2 * plan.spacing, area.height
        )
    further = bounds_of(np.concatenate(plan.anchors)).grown(plan.spacing * 0.5)
    return bounds_of(_corners(area, further))


def _corners(*boxes: Box) -> Points:
    return points_of(p for box in boxes for p in ((box.x, box.y), (box.right, box.bottom)))
