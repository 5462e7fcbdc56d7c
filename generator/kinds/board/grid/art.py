"""Paints a grid. The legend's samples are drawn with the same code."""

import cmath
import math
from collections.abc import Iterable

from generator.drawing.sketch import Sketch
from generator.geometry import Box, Point, Size
from generator.kinds.appearance import icon_href
from generator.kinds.board.board_map import SpaceLabel, Symbol
from generator.kinds.board.grid.geometry import GridGeometry, Step, as_point, path_of, ring
from generator.kinds.board.grid.grid_map import GridMap
from generator.kinds.board.grid.lettering import boxes_near
from generator.kinds.board.grid.patterns import VARIANTS, Scatterer, Signs
from generator.kinds.board.grid.terrains import GROUND, Look, tinted
from generator.kinds.board.symbols import LOW_INK, Palette, paint_label, rounded
from generator.model.cells import GridCell
from generator.model.colour import INK, WHITE, mix
from generator.model.face import Sketched, Stroke
from generator.model.grid import ALONG_SIDES
from generator.model.kit import Kit

GRID_LINE = Stroke("#756e5b", 0.2)
COAST = rounded(Stroke("#4f8fb8", 0.35))
STAR = "#b3202a"
# From the lowest stroke up. Widths and dashes are for a cell of 20 mm.
FEATURE_STROKES = {
    "river": (rounded(Stroke("#3c7fb0", 1.7)), rounded(Stroke("#8fc3e4", 1.15))),
    "wall": (rounded(Stroke(INK, 1.5)),),
    "road": (rounded(Stroke("#6b3b22", 1.25)), rounded(Stroke("#e9a25e", 0.75))),
    "railway": (Stroke(INK, 1.5, (0.25, 1.4), 0.9), rounded(Stroke(INK, 0.4))),
}


def grid_sketch(kit: Kit, grid_map: GridMap, size: Size, panels: Iterable[SpaceLabel]) -> Sketched:
    sketch = Sketch(size)
    painter = _GridPainter(sketch, kit, grid_map)
    sketch.rect(Box(0, 0, *size).grown(-0.3), WHITE, Stroke(painter.palette.border, 0.6))
    painter.terrain()
    painter.lines()
    painter.words()
    for panel in panels:
        painter.label(panel)
    return sketch.finished()


class _GridPainter:
    def __init__(self, sketch: Sketch, kit: Kit, grid_map: GridMap) -> None:
        self._sketch, self._map, self._geometry = sketch, grid_map, grid_map.geometry
        self.palette = LOW_INK if kit.settings.print.low_ink else Palette()
        self._scatterer = Scatterer(grid_map.geometry)
        self._scale = min(grid_map.geometry.cell / 20, 1.6)

    def _tint(self, look: Look) -> str:
        if self.palette.is_low_ink:
            return self.palette.shallows if look.is_water else WHITE
        return look.tint

    def _look(self, cell: GridCell) -> Look:
        look, colour = self._map.looks[cell], self._map.colours.get(cell)
        return tinted(look, colour, 0.5) if colour else look

    def terrain(self) -> None:
        sketch, geometry, grid_map = self._sketch, self._geometry, self._map
        if grid_map.spec.background:
            sketch.image(grid_map.spec.background, geometry.box, aspect="none")
        elif any(grid_map.terrains):  # A blank grid needs no ink but its lines.
            self._tints()
        for cell in grid_map.colours:
            look = self._look(cell)
            rim = Stroke(look.ink, 1) if self.palette.is_low_ink else None
            corners = geometry.corners(cell, 0.92 if rim else 1)
            sketch.path(path_of(ring(corners)), self._tint(look), rim)
        for cell, text in grid_map.texts.items():
            if (look := self._look(cell)).icon:
                scale, rise = (0.65, 0.1j * geometry.cell) if text.label else (1, 0)
                self._icon(look, geometry.centre(cell) - rise, scale * geometry.cell)
            elif look.pattern:
                near = boxes_near(geometry, grid_map.texts, cell, labels_only=True)
                centre = geometry.centre(cell)
                variant = int(1000 * abs(geometry.chance(centre))) % VARIANTS
                roads, words = grid_map.roads.get(cell, ()), (*text.boxes, *near)
                self._signs(
                    look, centre, self._scatterer.signs(look.pattern, variant, roads, words)
                )

    def _tints(self) -> None:
        sketch, geometry, areas = self._sketch, self._geometry, self._map.terrains.values()
        if not self.palette.is_low_ink:
            sketch.path(path_of(geometry.outline(self._map.rows, False)), GROUND)
        waters = [area for area in areas if area.look.is_water]
        coast = path_of(geometry.outline({cell for area in waters for cell in area.cells}, True))
        # One water lies under all, or the ground would show where the corners of two are rounded.
        for _, look, cells in areas:
            if look.tint != GROUND and not (look.is_water or self.palette.is_low_ink):
                sketch.path(path_of(geometry.outline(cells, look.is_natural)), look.tint)
        for number, (_, look, cells) in enumerate(waters):
            sketch.path(
                path_of(geometry.outline(cells, True)) if number else coast, self._tint(look)
            )
        sketch.path(coast, stroke=COAST)

    def _icon(self, look: Look, centre: complex, cell: float) -> None:
        box = Box(*as_point(centre), 0, 0).grown(0.27 * cell)
        self._sketch.image(icon_href(look.icon), box, colour=mix(look.ink, look.tint, 0.7))

    def _signs(self, look: Look, centre: complex, signs: Signs) -> None:
        with self._sketch.moved(*as_point(centre)):
            if look.solid == 1 or not self.palette.is_low_ink:
                self._sketch.path(signs.areas, mix(look.ink, look.tint, look.solid))
            self._sketch.path(signs.lines, stroke=rounded(Stroke(look.ink, 0.22 * self._scale)))

    def lines(self) -> None:
        sketch, geometry, cells = self._sketch, self._geometry, self._map.rows
        for cell, owner in self._map.owners.items():
            edge = Stroke(owner.colour, 0.6 * self._scale, join="round")
            sketch.path(path_of(ring(geometry.corners(cell, 0.94))), stroke=edge)
        inner = (
            ("M", side) for cell in cells for other, side in geometry.sides(cell)
            if cell < other and other in cells
        )  # fmt: skip
        sketch.path(path_of(inner), stroke=GRID_LINE)
        edge = rounded(Stroke(self.palette.border, 1 if self.palette.is_low_ink else 0.5))
        sketch.path(path_of(geometry.outline(cells, False)), stroke=edge)
        features = self._map.features
        for feature in (feature for feature in FEATURE_STROKES if feature in features):
            if feature in ALONG_SIDES:
                self._feature(feature, geometry.along_sides(features[feature], feature == "river"))
            else:
                for pair in sorted(features[feature] & features.get("river", set())):
                    self._bridge(*geometry.crossing(*pair))
                self._feature(feature, geometry.through_centres(features[feature]))

    def _feature(self, feature: str, steps: Iterable[Step]) -> None:
        path, scale = path_of(steps), self._scale
        for stroke in FEATURE_STROKES[feature]:
            dashes = tuple(round(scale * dash, 2) for dash in stroke.dashes)
            self._sketch.path(
                path, stroke=stroke._replace(width=scale * stroke.width, dashes=dashes)
            )

    def _bridge(self, middle: complex, heading: complex) -> None:
        rail = (-2.2 + 1.7j, -1.5 + 1.05j, 1.5 + 1.05j, 2.2 + 1.7j)
        rails = [[middle + side * self._scale * heading * p for p in rail] for side in (1, -1)]
        self._sketch.path(path_of(ring([*rails[0][1:3], *rails[1][1:3]])), WHITE)
        stroke = rounded(Stroke(INK, 0.4 * self._scale))
        self._sketch.path(path_of(("M", points) for points in rails), stroke=stroke)

    def words(self) -> None:
        texts = [(as_point(self._geometry.centre(c)), c, t) for c, t in self._map.texts.items()]
        for centre, cell, text in texts:
            if text.plate:
                plate = mix(self._tint(self._look(cell)), WHITE, 0.45)
                self._sketch.rect(text.plate.moved(*centre), plate, corner=0.8)
        for centre, _, text in texts:
            if text.label:
                self.label(text.label, centre)
        for centre, _, text in texts:
            if text.number:
                self.label(text.number, centre)

    def label(self, label: SpaceLabel, origin: Point = (0, 0)) -> None:
        at = origin[0] + label.at[0], origin[1] + label.at[1]
        paint_label(self._sketch, label._replace(at=at), self._symbol)

    def _symbol(self, symbol: Symbol, box: Box) -> None:
        sketch, centre = self._sketch, complex(*box.centre)
        match symbol.kind:
            case "panel":
                fill = WHITE if symbol.style else self.palette.paper
                sketch.rect(box, fill, Stroke(self.palette.border, 0.3), corner=1)
            case "tag":
                sketch.rect(box, symbol.style, Stroke(INK, 0.25), corner=0.8)
            case "icon":
                sketch.image(icon_href(symbol.style), box, colour=INK)
            case "dot":
                sketch.circle(box.centre, box.width / 2, WHITE, Stroke(STAR, 0.3))
                tips = (cmath.rect(0.4 if n % 2 else 1, math.pi * (n / 5 - 0.5)) for n in range(10))
                sketch.path(path_of(ring([centre + 0.44 * box.width * tip for tip in tips])), STAR)
            case "terrain":
                self._sample(self._map.terrains[symbol.style].look, box)
            case "route":
                self._sample_of_feature(symbol.style, box)

    def _sample(self, look: Look, box: Box) -> None:
        """A small cell, with signs nearly as large as on the map."""
        is_pointy = self._geometry.is_hex and self._geometry.lattice.tops == "pointy"
        centre, cell = complex(*box.centre), 0.87 * (box.height if is_pointy else box.width)
        small = GridGeometry(self._geometry.lattice, [GridCell(1, 1)], cell, 0)
        outline = path_of(ring([centre + corner for corner in small.shape]))
        self._sketch.path(outline, self._tint(look), GRID_LINE)
        if look.icon:
            self._icon(look, centre, 1.3 * cell)
        elif pattern := look.pattern:
            pattern = pattern._replace(radius=max(min(1.45 * pattern.radius, 0.2), pattern.radius))
            self._signs(look, centre, Scatterer(small).signs(pattern, 0, (), ()))

    def _sample_of_feature(self, feature: str, box: Box) -> None:
        centre, half = complex(*box.centre), box.width / 2 - 1
        if feature == "bridge":
            self._feature("river", [("M", (centre - 0.7j * half, centre + 0.7j * half))])
            self._bridge(centre, 1)
            feature = "road" if "road" in self._map.features else "railway"
        bend = 0.6j * half * (feature == "river")
        curve = (centre - half / 3 - bend, centre + half / 3 + bend, centre + half)
        self._feature(feature, [("M", [centre - half]), ("C", curve)])
