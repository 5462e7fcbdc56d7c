"""Keeps a map as it was laid out before, except near an edit."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box, Size
from generator.kinds.board.board_map import SpaceLabel, Spot
from generator.kinds.board.layout import Layout, SpaceLayout
from generator.kinds.board.maps.earth import Projection
from generator.kinds.board.maps.newcomers import with_newcomers
from generator.kinds.board.maps.plan import refuse_tangled
from generator.kinds.board.maps.request import MapRequest, Site
from generator.kinds.board.maps.scaling import (
    NOWHERE,
    Frame,
    ScaledPlan,
    scaled_plan,
)
from generator.kinds.board.maps.shapes import (
    Points,
    disc,
    distances,
    dots,
    points_of,
    rectangle,
)
from generator.kinds.board.maps.spots import SpotPlacement, capital_dot

SPOT_SLACK, LABEL_SLACK = 8.0, 2.0
"""In square millimetres."""


def linked_names(request: MapRequest) -> dict[str, tuple[str, ...]]:
    found: dict[str, set[str]] = {site.name: set() for site in request.sites}
    for link in request.links:
        found[link.a].add(link.b)
        found[link.b].add(link.a)
    return {name: tuple(sorted(others)) for name, others in found.items()}


def followed(request: MapRequest, earlier: Layout) -> Layout | None:
    """With the spaces of today, under today's names. None if it is the layout of another map."""
    linked, old = linked_names(request), earlier.spaces
    now = {name: name for name in old if name in linked}

    def likeness(before: str, after: str) -> float:
        """A renamed space has the same neighbours, as far as these are known yet."""
        then = {now[name] for name in old[before].linked if name in now}
        today = set(linked[after]) & set(now.values())
        is_as_linked = len(old[before].linked) == len(linked[after])
        if not then | today:
            return float(not linked[after] and is_as_linked)
        return len(then & today) / len(then | today) + 0.1 * is_as_linked

    gone, new = sorted(old.keys() - linked.keys()), sorted(linked.keys() - old.keys())
    spelt = {name.casefold(): name for name in new}
    now |= {name: spelt.pop(name.casefold()) for name in gone if name.casefold() in spelt}
    while now and (gone := [name for name in gone if name not in now]):
        new = sorted(set(new) - set(now.values()))
        best = {a: max(((likeness(a, b), b) for b in new), default=(0, "")) for a in gone}
        sure = {b: a for a, (score, b) in sorted(best.items(), key=lambda i: i[1]) if score > 0.5}
        if not sure:
            break
        now |= {a: b for b, a in sure.items()}
    if 2 * len(now) < len(linked):
        return None
    spaces = {
        name: replace(
            old[before],
            linked=tuple(sorted(now.get(other, other) for other in old[before].linked)),
        )
        for before, name in now.items()
    }
    is_edited = {name: space.linked for name, space in old.items()} != linked
    is_free = not all(site.position or site.anchors for site in request.sites)
    return replace(earlier, spaces=spaces, is_adrift=earlier.is_adrift or (is_edited and is_free))


def held_plan(request: MapRequest, earlier: Layout) -> ScaledPlan | None:
    """None if the table's positions have left the earlier frame."""
    if request.on_earth != bool(earlier.centre):
        return None
    projection = earlier.centre and Projection(*earlier.centre, earlier.is_world)
    frame = Frame(Size(*earlier.size), earlier.scale, complex(*earlier.shift), projection)
    picture = frame.picture(request)
    points = [frame(points_of(site.points)) for site in request.sites]
    given = np.array([own[0] if len(own) else NOWHERE for own in points])
    before = [earlier.spaces.get(site.name) for site in request.sites]
    was_given = np.array([complex(*b.given) if b and b.given else NOWHERE for b in before])
    is_given = ~np.isnan(given)
    unmoved = np.abs(given - was_given) < 1e-6
    inside = picture.grown(-min(request.spot / 2, min(picture.size) / 4))
    if 2 * unmoved.sum() < is_given.sum() or not all(
        rectangle(picture if request.corners else inside).intersects(shapely.Point(p.real, p.imag))
        for p in given[is_given & ~unmoved]
    ):
        return None
    stays = np.array([b is not None for b in before]) & (unmoved | ~is_given)
    homes = np.where(stays, [complex(*b.at) if b else 0 for b in before], given)
    # A point of the pinned file may have been moved off the board, or onto another.
    is_misplaced = ~shapely.intersects(rectangle(picture), dots(np.nan_to_num(homes)))
    is_misplaced |= np.tril(distances(homes, homes) < 0.01, -1).any(axis=1)
    stays &= is_given | ~is_misplaced
    if not stays.all() or request.spot > earlier.spot:
        homes, frame = with_newcomers(request, frame, earlier.spacing, homes, stays, points)
    refuse_tangled(request, homes)
    return scaled_plan(request, frame, homes, given, points, earlier.spacing)


def arrangement(request: MapRequest, held: ScaledPlan | None) -> Points | None:
    """For a map without positions that needs another size: where its spaces lie."""
    return held.homes if held and not any(site.points for site in request.sites) else None


class Ground:
    """Tells how well a spot and its labels lie."""

    def __init__(self, shares: Sequence[BaseGeometry], obstacles: Sequence[BaseGeometry]) -> None:
        self._shares, self._tree = shares, shapely.STRtree([*shares, *obstacles])

    def misfit(self, index: int, placed: SpotPlacement) -> tuple[float, float]:
        spot, labels = disc(placed.spot.centre, placed.spot.radius), placed.labels
        of_labels = sum(self._misfit(index, rectangle(label.box)) for label in labels)
        return round(self._misfit(index, spot), 1), round(of_labels, 1)

    def _misfit(self, index: int, shape: BaseGeometry) -> float:
        met = self._tree.query(shape, "intersects")
        areas = shapely.area(shapely.intersection(shape, self._tree.geometries[met]))
        return float(shape.area + areas @ np.where(met == index, -1, 10))


def kept_placements(
    request: MapRequest, scaled: ScaledPlan, earlier: Layout, ground: Ground, fixed: list[Spot]
) -> dict[int, SpotPlacement]:
    """Those that lie no worse than they did. One without labels keeps only its spot."""
    kept, linked = {}, linked_names(request)
    for index, site in enumerate(request.sites):
        before, home = earlier.spaces.get(site.name), complex(scaled.homes[index])
        if not (before and before.spot) or request.spot != earlier.spot:
            continue
        spot = Spot(*before.spot)
        if fixed[index] != spot if fixed else complex(*before.at) != home:
            continue
        # Around a disc whose lines have changed, another side may suit the label better.
        is_relinked = bool(fixed) and before.linked != linked[site.name]
        labels = () if is_relinked else _same_labels(site, before)
        place = complex(scaled.places[index])
        placed = SpotPlacement(spot, labels, capital_dot(site, place, spot, len(labels) > 1), 0)
        of_spot, of_labels = np.subtract(ground.misfit(index, placed), before.misfit)
        if fixed or of_spot < SPOT_SLACK:
            bare = SpotPlacement(spot, (), None, 0)
            kept[index] = placed if labels and of_labels < LABEL_SLACK else bare
    return kept


def _same_labels(site: Site, before: SpaceLayout) -> tuple[SpaceLabel, ...]:
    """Today's words in the earlier boxes; none if they take other room."""
    boxes = [Box(*box) for box in before.labels]
    must_name = len(boxes) == 1 and any(option.names_capital for option in site.label_options)
    choices = [[o.block for o in site.label_options if o.names_capital == must_name]]
    choices += [[site.capital] if site.capital else []]
    labels = [
        next(
            (SpaceLabel(b, box[:2]) for b in blocks if np.allclose(b.size, box.size, 0, 0.006)),
            None,
        )
        for box, blocks in zip(boxes, choices, strict=False)
    ]
    return tuple(filter(None, labels)) if all(labels) else ()


def record(
    request: MapRequest,
    scaled: ScaledPlan,
    placements: Sequence[SpotPlacement],
    tints: Sequence[int],
    ground: Ground,
) -> Layout:
    """Points keep every digit, since the least shift would redraw a whole coast."""
    frame, linked, spaces = scaled.frame, linked_names(request), {}
    for i, (site, placed) in enumerate(zip(request.sites, placements, strict=True)):
        home, given, shape = complex(scaled.homes[i]), complex(scaled.given[i]), request.shape(site)
        spaces[site.name] = SpaceLayout(
            at=(home.real, home.imag),
            given=None if np.isnan(given) else (given.real, given.imag),
            tint=tints[i],
            shape=shape,
            spot=placed.spot,
            labels=tuple(stored_box(label.box) for label in placed.labels),
            misfit=ground.misfit(i, placed),
            linked=linked[site.name],
        )
    return Layout(
        size=frame.size,
        spacing=float(scaled.spacing),
        scale=float(frame.scale),
        shift=(frame.shift.real, frame.shift.imag),
        centre=frame.projection and frame.projection[:2],
        is_world=bool(frame.projection and frame.projection.is_world),
        style=request.style,
        spot=request.spot,
        seed=request.seed,
        spaces=spaces,
    )


def stored_box(box: Box) -> Box:
    return Box(*(round(float(length), 2) for length in box))
