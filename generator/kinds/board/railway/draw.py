"""From a request to a finished map whose routes are rows of spaces, on as few sheets as it can."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.diagnostics import KitError, error
from generator.geometry import Box, Size
from generator.kinds.board.board_map import BoardMap, MapSpace, SpaceLabel, Spot
from generator.kinds.board.keys import MAX_BOARD_SIDE, MIN_BOARD_SIDE
from generator.kinds.board.layout import Layout, SpaceLayout
from generator.kinds.board.maps.badges import with_badges
from generator.kinds.board.maps.holding import held_plan, linked_names, stored_box
from generator.kinds.board.maps.leaders import place_leader
from generator.kinds.board.maps.panel_placement import Panels, with_panels
from generator.kinds.board.maps.plan import plan
from generator.kinds.board.maps.request import MapRequest
from generator.kinds.board.maps.scaling import ONE_SHEET, Frame, wrapped_links
from generator.kinds.board.maps.shapes import (
    Points,
    as_area,
    bounds_of,
    disc,
    dots,
    points_of,
    rectangle,
)
from generator.kinds.board.railway import arranging
from generator.kinds.board.railway.edges import Edges, side_room, with_edges
from generator.kinds.board.railway.land import land_under
from generator.kinds.board.railway.network import Network, Tracks
from generator.kinds.board.railway.settling import Bounds, settled
from generator.kinds.board.railway.spaces import Laid, lay_spaces

Ways = Sequence[tuple[str, str]]
MARGIN, LEAST_MARGIN = 19.0, 5.0
JOINT = 10.0
"""What each further sheet loses to the overlap and the glue."""
SQUEEZE = 0.9
FEW_SHEETS = 4
GROWTH = 1.15
NUDGE = 9.0
"""A true place this near a city's rim needs no leader."""
SHORE_PULL = 6


class _Drawn(NamedTuple):
    network: Network
    laid: Laid
    frame: Frame
    edges: Edges


def draw_railway(request: MapRequest, space: Size, ways: Ways, panels: Panels) -> BoardMap:
    """`ways` are the links as the table words them. They decide only which way up a map lies."""
    drawer = _Drawer(request, Tracks(request, space), panels)
    if board := drawer.as_before():
        return board
    if any(site.points for site in request.sites) or request.corners:
        return drawer.at_positions()
    return drawer.by_lengths(ways)


class _Drawer:
    def __init__(self, request: MapRequest, tracks: Tracks, panels: Panels) -> None:
        self.request, self.tracks, self.panels = request, tracks, panels
        self.whole = Edges(request, tracks)

    def as_before(self) -> BoardMap | None:
        request, earlier = self.request, self.request.held
        if not (earlier and earlier.routes) or request.has_new_frame:
            return None
        if held := held_plan(request, earlier):
            frame = held.frame._replace(size=Size(*earlier.size))
            walls = frame.picture(request).grown(-LEAST_MARGIN / 2)
            edges = self._edges(frame, held.places)
            given = np.append(held.given, edges.places)
            if kept := arranging.as_before(edges.request, edges.tracks, earlier, given, walls):
                board = self._board(_Drawn(*kept, frame, edges), earlier.panels)
                return board if not request.size or board.size.fits_in(request.size) else None
        return None

    def by_lengths(self, ways: Ways) -> BoardMap:
        network = arranging.by_lengths(self.request, self.tracks, ways)
        self._refuse_past_limit(network.bounds.size)
        if self.request.size:
            return self._at_size(self.request.size, lambda size: self._walled(network, size))
        network, _ = arranging.mended(network, self.request.sites, Bounds())
        return self._on_fewest_sheets(network, Frame(Size(0, 0), 1, 0, None), may_squeeze=True)

    def at_positions(self) -> BoardMap:
        request, planned = self.request, plan(self.request)
        wrapped = wrapped_links(request, planned.projection, planned.homes)
        wanted = self.tracks.needs / np.abs(np.diff(planned.homes[self.tracks.ends])).ravel()
        stays = [links[0] not in wrapped for links in self.tracks.links]
        wanted = wanted[stays] if any(stays) else wanted
        # On a picture no city can give way, so the tightest route decides.
        scale = wanted.max() / 1.1 if request.has_background else np.percentile(wanted, 75)

        def laid_out(scale: float, size: Size | None) -> _Drawn:
            area = planned.window or bounds_of(planned.homes)
            margins = np.full(2, 0.0 if planned.window else MARGIN + 6)
            if wrapped and not planned.window:
                margins += side_room(request, self.tracks, wrapped, planned.homes * scale), 10
                margins[0] -= MARGIN + 6
            if size:
                room = np.maximum(size - 2 * margins, 1)
                fitting = min(room / np.maximum(area.size, 1e-9))
                scale = fitting if planned.window else min(GROWTH * scale, fitting)
            self._refuse_past_limit(natural := Size(*np.multiply(area.size, scale) + 2 * margins))
            is_framed, size = bool(size or planned.window or wrapped), size or _whole(natural)
            shift = complex(*size) / 2 - complex(*area.centre) * scale
            frame = Frame(size, float(scale), complex(shift), planned.projection)
            walls = frame.picture(request).grown(-LEAST_MARGIN / 2) if is_framed else None
            edges = self._edges(frame, planned.homes * scale + shift)
            homes, sites = (
                np.append(planned.homes * scale + shift, edges.places),
                edges.request.sites,
            )
            pulls = np.array([arranging.HOME_PULL * bool(site.points) for site in sites])
            bounds = Bounds(walls, homes, pulls, None, request.has_background, request.on_earth)
            network = settled(arranging.straight(edges.tracks, homes), 120, bounds)
            if planned.projection:
                network, bounds = _ashore(network, bounds, frame)
            return _Drawn(*arranging.mended(network, sites, bounds), frame, edges)

        if request.size:
            return self._at_size(request.size, lambda size: laid_out(scale, size))
        for attempt in range(3):
            drawn = laid_out(scale * GROWTH**attempt, None)
            if not drawn.laid.faults or max(drawn.frame.size) * GROWTH > MAX_BOARD_SIDE:
                break
        if planned.window or wrapped:
            return self._board(drawn)
        return self._on_fewest_sheets(drawn.network, drawn.frame, may_squeeze=False)

    def _edges(self, frame: Frame, homes: Points) -> Edges:
        request = self.request
        is_placed = any(site.points for site in request.sites) or request.corners
        if not (is_placed and (wrapped := wrapped_links(request, frame.projection, homes))):
            return self.whole
        return with_edges(request, self.tracks.space, wrapped, homes, frame.picture(request))

    def _at_size(self, size: Size, laid_out: Callable[[Size], _Drawn]) -> BoardMap:
        """Panels that find no room on the map get a strip below it, and the map makes way."""
        board = self._board(laid_out(size))
        if (strip := board.size.height - size.height) > 0:
            lower = Size(size.width, max(size.height - strip, size.height / 2))
            return self._board(laid_out(lower))
        return board

    def _walled(self, network: Network, size: Size) -> _Drawn:
        bounds = Bounds(Box(0, 0, *size).grown(-LEAST_MARGIN))
        network = settled(arranging.centred(network, size), 100, bounds)
        mended = arranging.mended(network, self.request.sites, bounds, 5)
        return _Drawn(*mended, Frame(size, 1, 0, None), self.whole)

    def _on_fewest_sheets(self, network: Network, frame: Frame, may_squeeze: bool) -> BoardMap:
        """The paper of a sheet that is needed anyway can hold the title and the legend."""
        own = network.bounds

        def placed(size: Size, share: complex) -> BoardMap:
            """`share` is how much of the spare room lies to the left, and above."""
            edge = np.minimum(np.subtract(size, own.size) / 2, MARGIN)
            spare = np.subtract(size, own.size) - 2 * edge
            corner = complex(*(edge + spare * (share.real, share.imag)))
            shift = complex(np.round(corner - complex(own.x, own.y), 2))
            moved = network.moved(shift).rounded()
            own_frame = frame._replace(size=size, shift=frame.shift + shift)
            return self._board(_Drawn(moved, lay_spaces(moved), own_frame, self.whole))

        snug = _whole(own.grown(MARGIN).size)
        self._refuse_past_limit(snug)
        first = placed(snug, 0.5 + 0.5j)
        fewest, needed = _sheets(first.size), own.grown(LEAST_MARGIN).size
        squeezed = Size(*np.multiply(needed, SQUEEZE))
        for count, room in _tilings(fewest + (first.size != snug)):
            if needed.fits_in(room):
                size = _whole(Size(*np.minimum(room, np.add(snug, 60))))
                trials = [
                    (Size(*np.minimum(room, snug)), 0.5 + 0.5j),
                    (size, 0.5),
                    (size, 1 + 0.5j),
                ]
                for trial in dict.fromkeys(trials):
                    if (board := placed(*trial)).size == trial[0]:
                        return board
            elif may_squeeze and count < min(fewest, FEW_SHEETS + 1) and squeezed.fits_in(room):
                may_squeeze, size = False, _whole(Size(*np.minimum(room, np.add(snug, 20))))
                walled = self._walled(network, size)
                if not walled.laid.faults and (board := self._board(walled)).size == size:
                    return board
        return first

    def _refuse_past_limit(self, size: Size) -> None:
        if not max(size) <= MAX_BOARD_SIDE:
            message = f"The spaces of its routes need a board of more than {MAX_BOARD_SIDE} mm."
            hint = 'Look for a mistyped length or position. Or set lengths = "cost".'
            raise KitError(error("board-too-large", message, self.request.place, hint))

    def _board(self, drawn: _Drawn, kept: Sequence[Sequence[float]] = ()) -> BoardMap:
        network, laid, frame, edges = drawn
        request, spaces = self.request, tuple(self._spaces(network, frame))
        frame = frame._replace(size=Size(*map(float, frame.size)))
        picture = frame.picture(request)
        coast: BaseGeometry | None = frame.coast()
        if coast is None and not request.has_background:
            coast = land_under(network, picture, request.seed)
        solids = [disc(space.spot.centre, space.spot.radius) for space in spaces]
        solids += map(rectangle, network.label_boxes)
        bare = BoardMap(
            size=frame.size,
            style="points",
            picture=picture,
            land=() if coast is None else as_area(coast),
            has_water=not request.has_background,
            is_earth=request.on_earth,
            spaces=spaces,
            links=request.links,
            borders=(),
            barriers=(),
            routes=tuple(map(edges.extended, with_badges(laid.routes, solids))),
            panels=tuple(gate.sign for gate in edges.gates),
            legs=edges.legs,
            route_space=self.tracks.space,
        )
        board = with_panels(bare, self.panels(bare), request.size and request.size.height, kept)
        return replace(board, layout=self._record(network, frame, board))

    def _spaces(self, network: Network, frame: Frame) -> Iterator[MapSpace]:
        placed = zip(network.cities.tolist(), network.labels, network.label_boxes, strict=True)
        for site, (at, block, box) in zip(self.request.sites, placed, strict=False):
            spot = Spot(at.real, at.imag, self.request.spot)
            # Only on a real coast can one tell that a city has given way.
            places = frame(points_of(site.points[:1] if frame.projection else ())).tolist()
            yield MapSpace(
                site.name,
                spot,
                labels=(SpaceLabel(block, (box.x, box.y)),),
                capital=None,
                territory=(),
                outlines=as_area(disc(spot.centre, spot.radius + 0.05)),
                anchors=(spot.centre,),
                tint=0,
                is_sea=site.is_sea,
                terrain=site.terrain,
                colour=site.colour,
                icon=site.icon,
                owner=site.owner,
                leaders=tuple(line for p in places for line in place_leader(spot, p, NUDGE)),
            )

    def _record(self, network: Network, frame: Frame, board: BoardMap) -> Layout:
        linked, spaces = linked_names(self.request), {}
        for site, space in zip(self.request.sites, board.spaces, strict=True):
            given = [(at.real, at.imag) for at in frame(points_of(site.points[:1])).tolist()]
            spaces[site.name] = SpaceLayout(
                at=space.spot.centre,
                given=given[0] if given else None,
                spot=space.spot,
                labels=(stored_box(space.labels[0].box),),
                linked=linked[site.name],
            )
        return Layout(
            size=frame.size,
            spacing=round(float(np.median(self.tracks.needs)) * 0.7, 2),
            scale=frame.scale,
            shift=(frame.shift.real, frame.shift.imag),
            centre=frame.projection and frame.projection[:2],
            is_world=bool(frame.projection and frame.projection.is_world),
            style="points",
            spot=self.request.spot,
            seed=self.request.seed,
            panels=tuple(
                stored_box(panel.box) for panel in board.panels[len(network.tracks.signs) :]
            ),
            routes=arranging.record_of(network),
            spaces=spaces,
        )


def _ashore(network: Network, bounds: Bounds, frame: Frame) -> tuple[Network, Bounds]:
    """A city that has drifted out to sea holds on to its place, so that others give way."""
    land, adrift = frame.coast(), np.zeros(network.tracks.count, bool)
    assert land is not None and bounds.homes is not None
    pulls, offshore = bounds.pulls, shapely.distance(land, dots(bounds.homes))
    for _ in range(3):
        now = shapely.distance(land, dots(network.cities)) > offshore + network.tracks.radius / 3
        if not (now & ~adrift).any():
            break
        adrift |= now
        bounds = bounds._replace(pulls=pulls * np.where(adrift, SHORE_PULL, 1))
        network = settled(network, 60, bounds)
    return network, bounds


def _whole(size: Size) -> Size:
    return Size(*(max(math.ceil(side), MIN_BOARD_SIDE) for side in size))


def _tilings(below: int) -> list[tuple[int, Size]]:
    """What fewer sheets than that can hold, the fewest first."""
    return sorted(
        (across * down, Size(across * (w - JOINT) + JOINT, down * (h - JOINT) + JOINT))
        for across, down in product(range(1, min(below, 18)), repeat=2)
        for w, h in (ONE_SHEET, ONE_SHEET.turned())
        if across * down < below
    )


def _sheets(size: Size) -> int:
    return min(
        math.prod(
            math.ceil((side - JOINT) / (room - JOINT))
            for side, room in zip(size, sheet, strict=True)
        )
        for sheet in (ONE_SHEET, ONE_SHEET.turned())
    )
