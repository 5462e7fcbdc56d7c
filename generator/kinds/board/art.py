"""Paints a finished map."""

import shapely
from shapely.geometry.base import BaseGeometry

from generator.drawing.sketch import Sketch
from generator.geometry import Box
from generator.kinds.board.board_map import Area, BoardMap, MapSpace, Owner
from generator.kinds.board.keys import Board
from generator.kinds.board.maps.scaling import is_tiled
from generator.kinds.board.maps.shapes import (
    as_area,
    as_line,
    disc,
    from_area,
    lattice,
    lines,
    rectangle,
    simplified_locally,
)
from generator.kinds.board.spot_art import land_colour, owners_rim, paint_leaders, paint_spot
from generator.kinds.board.symbols import LOW_INK, Palette, Shades, SymbolPainter, map_path, rounded
from generator.model.colour import WHITE
from generator.model.face import Sketched, Stroke
from generator.model.kit import Kit

BAND = 2.2
SHALLOWS = 2.2
TERRAIN_SIGN = 4.0
HATCHED_EDGE = 6.0


def board_sketch(kit: Kit, spec: Board, board: BoardMap) -> Sketched:
    palette = LOW_INK if kit.settings.print.low_ink else Palette()
    palette = palette._replace(has_owners=bool(board.owners))
    sketch = Sketch(board.size)
    painter = _BoardPainter(
        sketch, board, palette, SymbolPainter(sketch, board, palette, kit.settings.theme.accent)
    )
    if board.picture.size != board.size:
        edge = Box(0, 0, *board.size).grown(-0.3)
        sketch.rect(edge, palette.wild, Stroke(palette.border, 0.6))
    if spec.background:
        sketch.image(spec.background, board.picture, aspect="none")
    else:
        painter.sea_and_land()
    if board.style == "regions":
        painter.regions(see_through=bool(spec.background))
    painter.routes_and_labels()
    return sketch.finished()


class _BoardPainter:
    def __init__(
        self, sketch: Sketch, board: BoardMap, palette: Palette, pen: SymbolPainter
    ) -> None:
        self.sketch, self.board, self.palette, self.pen = sketch, board, palette, pen

    def fill(self, area: Area, colour: str, outline: Stroke | None = None) -> None:
        rings = (ring for shape in area for ring in shape)
        self.sketch.path(map_path(rings, closed=True), colour, outline, even_odd=True)

    def sea_and_land(self) -> None:
        board, palette = self.board, self.palette
        self.sketch.rect(board.picture, fill=palette.sea if board.has_water else palette.paper)
        land = from_area(board.land)
        if is_tiled(board.picture.size) and not board.is_earth:
            wide: BaseGeometry = simplified_locally(land, 0.5).buffer(SHALLOWS, quad_segs=2)
        else:
            rough = shapely.simplify(shapely.get_parts(land), 0.8, preserve_topology=False)
            wide = shapely.GeometryCollection(list(rough)).buffer(SHALLOWS, quad_segs=2)
            wide = wide.simplify(0.25, preserve_topology=False)
        shallows = shapely.clip_by_rect(wide, *rectangle(board.picture).bounds)
        self.fill(as_area(shallows), palette.shallows)
        self.fill(board.land, land_colour(board, palette), rounded(Stroke(palette.coast, 0.2)))

    def regions(self, see_through: bool) -> None:
        spaces = sorted(self.board.spaces, key=lambda space: not space.is_sea)
        for space in spaces:
            shades = self.palette.shades(space)
            territory = from_area(space.territory)
            is_bare = self.palette.is_low_ink or see_through
            band = BAND * ((1.4 if space.owner else 0.6) if is_bare else 1)
            inner = as_area(
                territory.simplify(0.3, preserve_topology=False)
                .buffer(-band, quad_segs=2)
                .simplify(0.15, preserve_topology=False)
            )
            if see_through:
                self.fill(space.territory + inner, shades.band)
                continue
            self.fill(space.territory, shades.band, rounded(Stroke(shades.line, 0.25)))
            self.fill(inner, shades.fill)
            paint_spot(self.sketch, space, shades)
            if space.terrain and not (space.is_sea or space.icon):
                self.pen.terrain(space.terrain, self._open_ground(space, inner), shades.line)
        for space in spaces:
            if space.owner:
                self.pen.hatch(space.owner, self._hatched_edge(space))
        self.pen.borders([line for border in self.board.borders for line in border.lines])
        self.pen.rivers([line for border in self.board.rivers for line in border.lines])
        self.pen.barriers([line for barrier in self.board.barriers for line in barrier.lines])
        for space in spaces:
            line, spot = self.palette.shades(space).line, space.spot
            width = 0.6 if see_through else 0.3
            if see_through:
                self.sketch.circle(spot.centre, spot.radius, stroke=Stroke(WHITE, 1.5))
            self.sketch.circle(spot.centre, spot.radius, stroke=Stroke(line, width))
            if space.owner:
                self._owners_rim(space, space.owner)

    def _hatched_edge(self, space: MapSpace) -> BaseGeometry:
        ground = from_area(space.territory).simplify(0.1)
        ground -= ground.buffer(-min(HATCHED_EDGE, 0.4 * space.spot.radius), quad_segs=4)
        labels = (label for other in self.board.spaces for label in other.labels)
        words = [rectangle(label.box).buffer(1.2, quad_segs=3) for label in labels]
        return ground - shapely.union_all([disc(space.spot.centre, space.spot.radius), *words])

    def _owners_rim(self, space: MapSpace, owner: Owner) -> None:
        """A spot can hide most of a small region, and is all there is of a point."""
        spot, shades = space.spot, self.palette.of_owner(owner)
        rim = owners_rim(space)
        self.fill(as_area(rim), shades.band)
        self.pen.hatch(owner, rim)
        self.sketch.circle(spot.centre, spot.radius, stroke=Stroke(shades.line, 0.6))

    def _open_ground(self, space: MapSpace, inner: Area) -> list[Box]:
        """Places for the terrain's sign that touch nothing."""
        if not inner:
            return []
        ground = from_area(inner)
        used = [disc(space.spot.centre, space.spot.radius), *lines(ground.boundary)]
        used += [rectangle(label.box) for other in self.board.spaces for label in other.labels]
        used += [shapely.LineString(route.line) for route in self.board.routes]
        used += [disc(space.capital, 2)] if space.capital else []
        left, top, right, bottom = ground.bounds
        area = Box(left, top, right - left, bottom - top)
        places = lattice(area, max(2 * TERRAIN_SIGN, max(area.size) / 12))
        places = places[shapely.contains_xy(ground, places.real, places.imag)]
        hit = shapely.STRtree(used).query(shapely.points(places.real, places.imag), "dwithin", 3)[0]
        clear = [place for i, place in enumerate(places) if i not in hit]
        return [Box(p.real, p.imag, 0, 0).grown(TERRAIN_SIGN / 2) for p in clear]

    def routes_and_labels(self) -> None:
        board, on_points = self.board, self.board.style == "points"
        if board.is_earth and board.route_space:
            self._clear_coasts()
        self.pen.routes(board.routes, not on_points)
        for space in board.spaces:
            if on_points:
                self._station(space)
            if space.icon:
                box = Box(*space.spot.centre, 0, 0).grown(0.58 * space.spot.radius)
                ink = self.palette.border if board.is_network else self.palette.shades(space).band
                self.pen.icon(space.icon, box, ink)
            for name in space.labels[1:]:
                self._clear_behind(name.box, space)
            if space.capital:
                self.pen.dot(space.capital)
            for label in space.labels:
                self.pen.label(label)
        paint_leaders(self.sketch, board)
        frame = rectangle(board.picture.grown(-0.3)).exterior
        self.pen.stroke([as_line(frame)], Stroke(self.palette.border, 0.6))
        for panel in board.panels:
            self.pen.label(panel)

    def _clear_coasts(self) -> None:
        """Between routes a name cannot always keep off the shore."""
        shore = from_area(self.board.land).boundary
        for label in (label for space in self.board.spaces for label in space.labels):
            if shore.dwithin(rectangle(label.box), 0.5):
                fill = land_colour(self.board, self.palette)
                self.sketch.rect(label.box.grown(0.6), fill=fill, corner=1.5)

    def _clear_behind(self, box: Box, space: MapSpace) -> None:
        """A capital must be named where it lies, even across a coast."""
        if from_area(space.territory).boundary.dwithin(rectangle(box), 0.5):
            plate = Box(box.x - 0.9, box.y - 0.1, box.width + 1.6, box.height + 0.4)
            self.sketch.rect(plate, fill=self.palette.shades(space).spot, corner=1.5)

    def _station(self, space: MapSpace) -> None:
        shades, spot = self.palette.shades(space), space.spot
        if self.board.is_network and not (space.owner or space.colour or space.is_sea):
            # A tint would pass for the colour of a route.
            shades = Shades(WHITE, self.palette.border, WHITE, self.palette.border)
        self.sketch.circle(
            spot.centre, spot.radius, fill=shades.band, stroke=Stroke(shades.line, 0.6)
        )
        self.sketch.circle(spot.centre, 0.86 * spot.radius, fill=shades.spot)
        if space.owner:
            self._owners_rim(space, space.owner)
