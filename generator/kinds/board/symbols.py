"""The colours and marks of a map. The legend draws them with the same code."""

import cmath
import colorsys
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from generator.drawing import paths
from generator.drawing.layers import plain_colour
from generator.drawing.sketch import Sketch, micrometres
from generator.geometry import Box, Point, Size
from generator.kinds.appearance import icon_href
from generator.kinds.board.board_map import (
    BoardMap,
    Line,
    MapSpace,
    Owner,
    Route,
    SpaceLabel,
    Symbol,
    TextLine,
    badge_size,
    cost_of,
    kinds_of,
)
from generator.kinds.board.maps.shapes import hatching, rectangle
from generator.kinds.board.route_art import ENDS, RoutePainter, edge_of, ink_of
from generator.model.colour import INK, WHITE, channels, lightness, mix
from generator.model.face import Label, Path, Stroke
from generator.model.links import LAND, RIVER, ROAD, SEA, Link

# Round the colour wheel, and light and dark by turns for the sake of greyscale.
HUES = ("#e6b93a", "#8c9a2e", "#6cb56f", "#2f8c8c", "#8a78c2", "#dd8fb0", "#bd4a42", "#ec9550")
SEA_HUE = "#4f93c4"
# Where owners have their colours, the rest of the land keeps to stone and moss.
NEUTRAL_HUES = ("#b9a888", "#93ab84", "#a3a6a0", "#b4b688", "#86a89a", "#bb9c8c")
# The directions of an owner's hatching, in degrees. They come round again in dashes, and in dots.
HATCHINGS = ((45,), (135,), (0,), (90,), (45, 135), (0, 90))
HATCH_DASHES = ((), (1.2, 1.2), (0.01, 1.2))
HATCH_STEP = 2.0
ROUTES = {
    LAND: Stroke("#5b4630", 1.6),
    ROAD: Stroke("#7a3f12", 2.6),
    RIVER: Stroke("#2a6ea6", 2.2),
    SEA: Stroke("#1d4f7c", 0.9, (3, 2.2)),
    "mountain": Stroke("#6b3f1d", 1.4, (0.01, 2.2)),
}
CORES = {LAND: "#f4e3bd", ROAD: "#f0b45a", RIVER: "#8cc4ec"}
"""These lines have another colour between their edges."""
TRACK = Stroke("#4d463c", 0.8)
"""From a city to the spaces of a plain route."""
OTHER_ROUTES = (
    Stroke("#a3282b", 0.9, (5, 1.8, 0.01, 1.8)),
    Stroke("#27703c", 0.9, (7, 2)),
    Stroke("#6a3d9a", 0.9, (4, 1.7, 0.01, 1.7, 0.01, 1.7)),
    Stroke("#b05c00", 0.9, (1, 1.9)),
    Stroke("#0d6b70", 0.9, (5, 1.8, 1.5, 1.8)),
)
# Strokes in a square from 0 to 10.
TERRAINS = {
    ("forest", "wood", "jungle"): "5 0 2.5 4 4 4 1.5 8 8.5 8 6 4 7.5 4 5 0|5 8 5 10",
    ("mountain", "alp"): "0 9 3.8 1.5 7.5 9|6.2 6.2 7.5 4 10 9|3.8 1.5 3.4 5.5",
    ("hill", "highland"): "0 8 1.2 5.3 3 4 4.8 5.3 6 8|5.2 5 6.2 3.8 7.4 3.4 9 4.8 10 7",
    ("desert", "sand", "dune"): "0 6 3 4 6 5.6 10 4.4|2 8.6 2.4 8.6|5 8.6 5.4 8.6|8 8 8.4 8",
    ("marsh", "swamp", "bog"): "0 7 10 7|2 9.3 8 9.3|5 7 5 2|3.3 7 2 3.5|6.7 7 8 3.5",
    ("plain", "grass", "field", "steppe", "farm"): "1 4 3 8 3.4 3|6.4 4 7 8 9 5",
    ("city", "town", "castle", "fort"): "1 9 1 2 3 2 3 4 4 4 4 2 6 2 6 4 7 4 7 2 9 2 9 9 1 9",
}
OTHER_TERRAINS = (
    "5 1 9 5 5 9 1 5 5 1",
    "5 1 5 9|1 5 9 5",
    "2 2 8 2 8 8 2 8 2 2",
    "2 2 8 8|8 2 2 8",
    "1 2 9 2 5 9 1 2",
    "1 3 9 3|1 7 9 7",
    "3 1 3 9|7 1 7 9",
    "0 7 2.5 3 5 7 7.5 3 10 7",
    "5 1 5 9|1.5 3 8.5 7|8.5 3 1.5 7",
    "2 1 8 1 2 9 8 9 2 1",
    "3 1.5 7 1.5 9 5 7 8.5 3 8.5 1 5 3 1.5",
    "1 5 5 1 9 5|1 9 5 5 9 9",
)


class Shades(NamedTuple):
    fill: str
    band: str
    spot: str
    line: str


class Palette(NamedTuple):
    sea: str = "#dcebf3"
    shallows: str = "#cbe0ec"
    coast: str = "#5f7f92"
    wild: str = "#f8f6f1"
    paper: str = "#fffdf6"
    border: str = "#4d463c"
    is_low_ink: bool = False
    has_owners: bool = False

    def shades(self, space: MapSpace) -> Shades:
        if space.owner and not (space.colour or space.is_sea):
            return self.of_owner(space.owner)
        if space.is_sea and not space.colour:
            return self.of_hue(SEA_HUE, 0.8 + 0.07 * (space.tint % len(HUES)))
        return self.of_hue(space.colour) if space.colour else self.of_tint(space.tint)

    def of_tint(self, tint: int) -> Shades:
        if self.has_owners:
            return self.of_hue(NEUTRAL_HUES[tint % len(NEUTRAL_HUES)], 0.8)
        return self.of_hue(_hue(tint))

    def of_owner(self, owner: Owner) -> Shades:
        """Even a white player's hatching must show."""
        light = lightness(owner.colour)
        line = mix(owner.colour, INK, min(1, 0.42 / max(light, 0.01)))
        shades = self.of_hue(_vivid(owner.colour), 1.05)
        return shades._replace(line=line)

    def of_hue(self, hue: str, depth: float = 1) -> Shades:
        line = mix(hue, INK, 0.7)
        if self.is_low_ink:
            return Shades(WHITE, mix(hue, WHITE, 0.6), WHITE, line)
        # A light hue needs more of itself to stand out from empty land in greyscale.
        depth *= 0.55 + 0.95 * lightness(hue)
        fill, band, spot = (mix(hue, self.paper, min(s * depth, 1)) for s in (0.3, 0.56, 0.12))
        return Shades(fill, band, spot, line)


LOW_INK = Palette(WHITE, "#e6f0f5", wild=WHITE, paper=WHITE, is_low_ink=True)


def _vivid(colour: str) -> str:
    """Thinned with paper, a dark colour would turn grey, and a pure one would glare."""
    hue, light, saturation = colorsys.rgb_to_hls(*channels(colour))
    return _from_hls(hue, max(light, min(0.48, 2 * light)), min(saturation, 0.72))


def _from_hls(hue: float, light: float, saturation: float) -> str:
    parts = colorsys.hls_to_rgb(hue, light, saturation)
    return "#" + "".join(f"{round(255 * part):02x}" for part in parts)


def _hue(tint: int) -> str:
    if tint < len(HUES):
        return HUES[tint]
    return _from_hls(tint * 0.618 % 1, 0.5, 0.4)


def rounded(stroke: Stroke) -> Stroke:
    return stroke._replace(cap="round", join="round")


def map_path(lines: Iterable[Sequence[Point]], closed: bool = False) -> Path:
    commands: list[paths.Command] = []
    for line in lines:
        commands += [("M", [*chain(*line)]), *[paths.CLOSE] * closed]
    return paths.traced(commands, "{:g}".format)


def paint_label(sketch: Sketch, label: SpaceLabel, paint: Callable[[Symbol, Box], None]) -> None:
    """`paint` draws its symbols."""
    dx, dy = label.at
    for item in label.block.items:
        if isinstance(item, TextLine):
            at, look = (item.at[0] + dx, item.at[1] + dy), (item.family, item.bold, item.italic)
            sketch.text(Label(item.text, at, item.points, item.colour, *look, "centre"))
        else:
            paint(item, item.box.moved(dx, dy))


class SymbolPainter:
    def __init__(self, sketch: Sketch, board: BoardMap, palette: Palette, accent: str) -> None:
        self._sketch, self._palette, self._accent = sketch, palette, accent
        kinds = sorted({line_kind(link) for link in board.links} - set(ROUTES))
        self._routes = ROUTES | {kind: _other_route(i) for i, kind in enumerate(kinds)}
        colours = {link.colour for link in board.links} - {""}
        if colours:  # A red line must then be a red route.
            self._routes |= {
                kind: stroke._replace(paint=TRACK.paint)
                for kind, stroke in self._routes.items()
                if kind not in CORES
            }
        self._marks = RoutePainter(sketch, colours, palette.is_low_ink)
        # Round a space, one dashed line looks much like another.
        special = sorted({line_kind(link) for link in board.links} - {LAND})
        self._ends = {kind: (i + 1) % len(ENDS) for i, kind in enumerate(special)}
        self._has_slots = bool(board.route_space)
        self._owners = {owner.name: owner for owner in board.owners}
        self._terrains = _terrain_strokes(
            sorted({s.terrain for s in board.spaces if not s.is_sea} - {""})
        )

    def stroke(self, lines: Iterable[Sequence[Point]], stroke: Stroke) -> None:
        self._sketch.path(map_path(lines), stroke=rounded(stroke))

    def borders(self, lines: Sequence[Line]) -> None:
        if self._owners:  # Between two regions of one owner, hatching would swallow it.
            self.stroke(lines, Stroke(WHITE, 2))
        self.stroke(lines, Stroke(self._palette.border, 0.7 if self._owners else 0.45))

    def barriers(self, lines: Sequence[Line]) -> None:
        """A heavy wall, which reads in greyscale too."""
        self.stroke(lines, Stroke(WHITE, 3.8))
        self.stroke(lines, Stroke(INK, 2.4))
        self.stroke(lines, Stroke(WHITE, 0.9, (0.01, 2)))

    def rivers(self, lines: Sequence[Line]) -> None:
        self.stroke(lines, ROUTES[RIVER])
        self.stroke(lines, Stroke(CORES[RIVER], 1.5))

    def routes(self, routes: Sequence[Route], with_ends: bool) -> None:
        """All lines first, so that none runs over a space or a badge."""
        for link, line, slots, _ in routes:
            colour = "" if slots else link.colour
            self.route(line, line_kind(link), link.one_way, with_ends, colour)
        for link, _, slots, badge in routes:
            for slot in slots:
                self._slot(slot, link.colour, line_kind(link))
            if badge:
                self._marks.badge(badge, link.colour, cost_of(link))

    def _slot(self, corners: Line, colour: str, kind: str) -> None:
        if kind == LAND:
            self._marks.space(corners, colour)
        else:
            self._marks.space(corners, colour, self._routes[kind], self._ends[kind])

    def route(
        self, line: Line, kind: str, one_way: bool, with_ends: bool, own_colour: str = ""
    ) -> None:
        stroke, core = self._routes[kind], CORES.get(kind)
        if own_colour:
            wide = max(stroke.width, 2.4 if core else 1.6)
            stroke, core = (
                stroke._replace(paint=edge_of(own_colour), width=wide),
                ink_of(own_colour),
            )
        elif self._has_slots and kind == LAND:
            stroke, core = TRACK, None
        colour = plain_colour(stroke.paint)
        if not self._has_slots:
            self.stroke([line], Stroke(WHITE, stroke.width + 1))
        self.stroke([line], stroke)
        if core:
            inner = round(stroke.width - (0.5 if own_colour else 0.8), 2)
            self.stroke([line], stroke._replace(paint=core, width=inner))
        for end in (line[0], line[-1])[: 2 - one_way] if with_ends else ():
            self._sketch.circle(end, 1.3, WHITE, Stroke(colour, 0.7))
        if one_way:
            tip = complex(*line[-1])
            before = next((p for p in reversed(line) if abs(complex(*p) - tip) > 3), line[0])
            back = cmath.rect(1, cmath.phase(complex(*before) - tip))
            head = [tip + back * offset for offset in (0, 5 + 2.1j, 3.8, 5 - 2.1j)]
            corners = [(p.real, p.imag) for p in head]
            self._sketch.polygon(corners, colour, Stroke(WHITE, 0.25))

    def terrain(self, terrain: str, boxes: Iterable[Box], colour: str) -> None:
        lines = [
            [(box.x + x * box.width / 10, box.y + y * box.height / 10) for x, y in line]
            for box in boxes
            for line in self._terrains[terrain]
        ]
        self.stroke(lines, Stroke(colour, 0.3))

    def hatch(self, owner: Owner, ground: BaseGeometry) -> None:
        again, which = divmod(owner.pattern, len(HATCHINGS))
        dashes = HATCH_DASHES[again % len(HATCH_DASHES)]
        step = HATCH_STEP * len(HATCHINGS[which]) ** 0.5
        strokes = [line for turn in HATCHINGS[which] for line in hatching(ground, turn, step)]
        width = 0.6 if dashes and dashes[0] < 1 else 0.35
        self.stroke(strokes, Stroke(self._palette.of_owner(owner).line, width, dashes))

    def icon(self, name: str, box: Box, colour: str) -> None:
        self._sketch.image(icon_href(name), box, colour=colour)

    def dot(self, centre: Point) -> None:
        self._sketch.circle(centre, 1.5, WHITE, Stroke(INK, 0.35))
        self._sketch.circle(centre, 0.8, fill=INK)

    def label(self, label: SpaceLabel) -> None:
        paint_label(self._sketch, label, self._symbol)

    def _symbol(self, symbol: Symbol, box: Box) -> None:
        sketch, palette = self._sketch, self._palette
        across = ((box.x + 1.5, box.centre[1]), (box.right - 1.5, box.centre[1]))
        match symbol.kind:
            case "panel":
                self._panel(symbol.style, box)
            case "plate" if symbol.style == "shield":
                sketch.path(_shield(box), WHITE, rounded(Stroke(INK, 0.45)))
            case "plate":
                sketch.rect(box, WHITE, Stroke(INK, 0.3), corner=box.height / 2)
            case "tag":
                fill = WHITE if palette.is_low_ink else INK
                sketch.rect(box, fill, Stroke(INK, 0.3), corner=0.7)
            case "dot":
                self.dot(box.centre)
            case "spot":
                shades = palette.of_tint(0)
                sketch.circle(
                    box.centre, box.height / 2, fill=shades.spot, stroke=Stroke(shades.line, 0.25)
                )
            case "terrain":
                self.terrain(symbol.style, [box], INK)
            case "icon":
                self.icon(symbol.style, box, INK)
            case "route" | "arrow":
                self.route(across, symbol.style, symbol.kind == "arrow", with_ends=False)
            case "slot" | "colour" if self._has_slots:
                x, y, right, bottom = box.x + 0.5, box.y, box.right - 0.5, box.bottom
                corners = ((x, y), (right, y), (right, bottom), (x, bottom))
                look = (symbol.style, LAND) if symbol.kind == "colour" else ("", symbol.style)
                self._slot(corners, *look)
            case "colour" | "cost":
                link = Link("", "", colour=symbol.style)
                link = Link("", "", length=float(symbol.style)) if symbol.kind == "cost" else link
                self.route(across, LAND, False, False, link.colour)
                if size := badge_size(link):
                    size = Size(*(side * min(1.15 * box.height / size.height, 1) for side in size))
                    at = (box.centre[0] - size.width / 2, box.centre[1] - size.height / 2)
                    self._marks.badge(Box(*at, *size), link.colour, cost_of(link))
            case "border" | "barrier" | "river":
                for half in (0, 1):
                    side = Box(
                        box.x + 1.5, box.y + half * box.height / 2, box.width - 3, box.height / 2
                    )
                    sketch.rect(side, fill=palette.of_tint(half).band)
                pens = {"border": self.borders, "barrier": self.barriers, "river": self.rivers}
                pens[symbol.kind]([across])
            case "owner":
                owner = self._owners.get(symbol.style)
                shades = palette.of_owner(owner) if owner else palette.of_tint(0)
                patch = Box(box.x + 1.5, box.y, box.width - 3, box.height)
                sketch.rect(patch, shades.fill, Stroke(shades.band, 0.8))
                if owner:
                    self.hatch(owner, rectangle(patch))
            case "swatch":
                shades = palette.of_hue(SEA_HUE)
                patch = Box(box.x + 1.5, box.y, box.width - 3, box.height)
                if symbol.style == "sea":
                    sketch.rect(patch, shades.fill, Stroke(shades.band, 0.8))
                else:
                    sketch.rect(patch, palette.wild, Stroke(palette.coast, 0.25))

    def _panel(self, style: str, box: Box) -> None:
        sketch, paper, edge = self._sketch, self._palette.paper, self._palette.border
        if style == "title":
            sketch.rect(box, paper, Stroke(self._accent, 0.7))
            sketch.rect(box.grown(-1.4), stroke=Stroke(self._accent, 0.2))
        elif style == "label":
            sketch.rect(box, WHITE, Stroke(edge, 0.15), corner=1)
        else:
            sketch.rect(box, WHITE if style else paper, Stroke(edge, 0.3), corner=1)


def line_kind(link: Link) -> str:
    """Where a road crosses a river, the line is the road."""
    return ROAD if kinds_of(link) == {ROAD, RIVER} else link.kind


def _other_route(index: int) -> Stroke:
    """Past the last pattern, they come round again with a wider gap."""
    again, which = divmod(index, len(OTHER_ROUTES))
    stroke = OTHER_ROUTES[which]
    return stroke._replace(dashes=stroke.dashes + (2.5, 2 + again) * bool(again))


def _terrain_strokes(terrains: list[str]) -> dict[str, list[list[Point]]]:
    """A fitting sign for each terrain that has one, and a plain one for the rest."""
    unused, others, found = dict(TERRAINS), iter(OTHER_TERRAINS), {}
    for terrain in terrains:
        words = next((words for words in unused if terrain.startswith(words)), None)
        strokes = (
            list(map(float, s.split()))
            for s in (unused.pop(words) if words else next(others)).split("|")
        )
        found[terrain] = [list(zip(s[::2], s[1::2], strict=True)) for s in strokes]
    return found


def _shield(box: Box) -> Path:
    left, right, waist, hip = box.x, box.right, box.y + 0.55 * box.height, box.y + 0.88 * box.height
    top = [("M", (left, box.y)), ("H", (right,)), ("V", (waist,))]
    foot = [("Q", (right, hip, box.centre[0], box.bottom)), ("Q", (left, hip, left, waist))]
    return paths.traced([*top, *foot, paths.CLOSE], micrometres)
