"""Where the spaces lie: the designer's points and the missing ones."""

from dataclasses import dataclass
from statistics import median

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.diagnostics import KitError, error
from generator.geometry import Box
from generator.kinds.board.maps.earth import Projection, projection_for
from generator.kinds.board.maps.graph_layout import arrange, crossing_counts, crossings
from generator.kinds.board.maps.request import MapRequest, Pair
from generator.kinds.board.maps.shapes import (
    Mask,
    Points,
    bounds_of,
    distances,
    lattice,
    nearest_gaps,
    points_of,
)
from generator.model.links import SEA

MAX_CROSSINGS = 2000
SEA_LINK_LENGTH = 1.5
LONE_SPACE_KM = 400.0


@dataclass(frozen=True)
class MapPlan:
    """Before the board has a size."""

    homes: Points
    anchors: tuple[Points, ...]
    """For each site, its home and then its further points."""
    wilds: Points
    spacing: float
    """The usual distance from a home to the next."""
    window: Box | None
    """The part of the plane that the designer wants on the board."""
    projection: Projection | None


def plan(request: MapRequest, arranged: Points | None = None) -> MapPlan:
    """`arranged` has a point for each site of a map without positions."""
    if arranged is not None:
        anchors = [np.array([home]) for home in arranged]
        return MapPlan(arranged, tuple(anchors), arranged[:0], _spacing(arranged, 1), None, None)
    # The crossing lemma tells a hopeless list without drawing it.
    _refuse_tangle(request, len(request.links) ** 3 // (64 * len(request.sites) ** 2))
    anchors = [points_of(site.points) for site in request.sites]
    wilds, corners = points_of(request.wilds), points_of(request.corners or ())
    projection = None
    if request.on_earth:
        projection = projection_for(_span(corners) if len(corners) else np.concatenate(anchors))
        anchors = [projection(points) for points in anchors]
        wilds, corners = projection(wilds), projection(corners)
    window = bounds_of(corners) if len(corners) else None

    known = np.array([len(points) > 0 for points in anchors])
    homes = np.array([points[0] if len(points) else 0 for points in anchors], complex)
    lengths = {
        (min(pair), max(pair)): SEA_LINK_LENGTH if link.kind == SEA else 1.0
        for link, pair in request.pairs.items()
    }
    lone = LONE_SPACE_KM if projection else min(window.size) / 2 if window else 1.0
    spacing = _spacing(homes[known], lone)
    pending = ~known
    if known.sum() < max(len(known) / 2, 1):
        drawing = arrange(len(known), lengths, request.seed, request.style == "points")
        homes = _fitted(drawing, homes, known, window, lone)
        spacing = _spacing(homes, lone)
        pending &= _misplaced(homes, known, spacing, projection)
    if pending.any():
        others = np.concatenate([wilds[:0], *(points[1:] for points in anchors)])
        area = window or bounds_of(homes[~pending]).grown(2 * spacing)
        land = projection.dry_land(area) if projection else None
        PositionFiller(request, list(lengths), spacing, others, land, window).fill(homes, pending)
    refuse_tangled(request, homes)
    anchors = [np.append(home, points[1:]) for home, points in zip(homes, anchors, strict=True)]
    if projection:
        spacing = _narrowed(spacing, anchors)
    return MapPlan(homes, tuple(anchors), wilds, spacing, window, projection)


def _narrowed(spacing: float, anchors: list[Points]) -> float:
    """Where anchors mark out small regions far apart, spots must suit these, not the gaps."""
    widths = [1.5 * np.abs(at - at[0]).max() if len(at) > 1 else spacing for at in anchors]
    return min(spacing, max(float(median(widths)), spacing / 2))


def refuse_tangled(request: MapRequest, homes: Points) -> None:
    edges = np.array(sorted({tuple(sorted(pair)) for pair in request.pairs.values()}), int)
    _refuse_tangle(request, len(crossings(edges.reshape(-1, 2), homes)))


def _refuse_tangle(request: MapRequest, count: int) -> None:
    if count > MAX_CROSSINGS:
        message = (
            f"The links would cross {count} times or more; past {MAX_CROSSINGS} no map can be read."
        )
        hint = 'Leave links such as "from any port to any other" to the rules.'
        raise KitError(error("board-too-tangled", message, request.place, hint))


def _span(corners: Points) -> Points:
    """Points from one corner to the other, so that a wide map is not taken the short way round."""
    return np.asarray(np.linspace(corners[0], corners[1], 9))


def _spacing(homes: Points, otherwise: float) -> float:
    return median(nearest_gaps(homes).tolist()) if len(homes) > 1 else otherwise


def _fitted(drawing: Points, homes: Points, known: Mask, window: Box | None, unit: float) -> Points:
    """The automatic drawing, turned, scaled and then bent onto the few known positions."""
    if known.sum() < 2:
        if window:
            area, inner = bounds_of(drawing).grown(0.8), complex(*window.centre)
            scale = min(window.width / area.width, window.height / area.height)
            drawing = (drawing - complex(*area.centre)) * scale + inner
        else:
            drawing = drawing * unit
    else:
        target = homes[known] - homes[known].mean()
        fits = []
        for view in (drawing, drawing.conj()):
            centred = view - view[known].mean()
            turn = np.vdot(centred[known], target)
            scale = float(np.linalg.norm(target) / np.linalg.norm(centred[known]))
            fits.append(centred * np.exp(1j * np.angle(turn)) * scale + homes[known].mean())
        drawing = min(fits, key=lambda fit: round(np.abs(fit - homes)[known].sum(), 6))
    if known.any():
        pull = 1 / (distances(drawing, drawing[known]) + 1e-9) ** 2
        drawing = drawing + pull @ (homes - drawing)[known] / pull.sum(axis=1)
    if window:
        inside = window.grown(-min(window.size) / 20)
        x = drawing.real.clip(inside.x, inside.right)
        drawing = x + 1j * drawing.imag.clip(inside.y, inside.bottom)
    return np.where(known, homes, drawing)


def _misplaced(homes: Points, known: Mask, spacing: float, projection: Projection | None) -> Mask:
    """Those that the bending left on top of another, or in the sea."""
    misplaced = nearest_gaps(homes) < 0.7 * spacing
    if projection:
        land = projection.dry_land(bounds_of(homes))
        misplaced |= ~shapely.contains_xy(land, homes.real, homes.imag)
    return np.asarray(misplaced & known.any())


@dataclass(frozen=True)
class PositionFiller:
    """Puts each space that has no position near its neighbours, where there is room."""

    request: MapRequest
    edges: list[Pair]
    spacing: float
    anchors: Points
    land: BaseGeometry | None
    window: Box | None

    def fill(self, homes: Points, pending: Mask) -> None:
        linked = np.zeros((len(homes), len(homes)), bool)
        for a, b in self.edges:
            linked[a, b] = linked[b, a] = True
        placed, order = ~pending, []
        while not placed.all():
            node = int(np.where(placed, -1, linked[:, placed].sum(axis=1)).argmax())
            homes[node] = self._best(node, homes, placed, linked[node] & placed)
            placed[node] = True
            order.append(node)
        for node in order if len(order) > 1 else ():
            placed[node] = False
            homes[node] = self._best(node, homes, placed, linked[node] & placed)
            placed[node] = True

    def _best(self, node: int, homes: Points, placed: Mask, linked: Mask) -> complex:
        friends = homes[linked]
        area = bounds_of(friends if len(friends) else homes[placed]).grown(2 * self.spacing)
        if self.window:
            area = self.window.grown(-min(self.spacing, *self.window.size) / 3)
        step = max(self.spacing / 6, max(area.size) / 60)
        places = lattice(area, min(step, min(area.size) / 2))
        cost = 30 * np.maximum(1 - distances(places, homes[placed]).min(axis=1) / self.spacing, 0)
        if len(self.anchors):
            free = distances(places, self.anchors).min(axis=1) / self.spacing
            cost += 30 * np.maximum(0.5 - free, 0)
        if self.land is not None:
            around = places[:, None] + np.array([0, 1, -1, 1j, -1j]) * self.spacing / 3
            is_land = shapely.contains_xy(self.land, around.real, around.imag)
            cost += (is_land == self.request.sites[node].is_sea) @ np.array([20, 1, 1, 1, 1])
        if not len(friends):
            return complex(places[(cost + np.abs(places - places.mean()) / self.spacing).argmin()])
        cost += ((distances(places, friends) / self.spacing) ** 2).mean(axis=1)
        likely = np.argsort(cost, kind="stable")[:60]
        edges = [edge for edge in self.edges if placed[list(edge)].all()]
        drawn = homes[np.array(edges, int).reshape(-1, 2)]
        crossed = crossing_counts(places[likely], friends, drawn[:, 0], drawn[:, 1])
        return complex(places[likely[(cost[likely] + 3 * crossed).argmin()]])
