"""A map whose areas are tinted and hatched by their figures."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product

from generator.geometry import MM_PER_PT, Box, Matrix, Point, around, fitting
from generator.kinds.charts.canvas import QUIET, SMALLEST, Canvas
from generator.kinds.charts.data import HeatMap, Line, MapArea, MapLink, Swatch
from generator.model.colour import INK, WHITE, lightness
from generator.model.face import Face, Stroke
from generator.words import translated

_LINKS = {
    "plain": Stroke("#8a857e", 0.25, join="round"),
    "unused": Stroke(INK, 0.42, (0.01, 0.95), cap="round", join="round"),
    "strong": Stroke(INK, 0.9, cap="round", join="round"),
}
_FINEST = 0.12
"""Corners that lie closer together on paper are left out."""
_MARGIN = 3
_FEW = 12
_WIDE_NAME = 13
_HIDDEN = 0.25
"""A name that would hide more of its area than this stands beside it."""


def map_face(chart: HeatMap, canvas: Canvas, tallest: float) -> Face:
    entries = [
        (partial(_link_sample, canvas, s) if isinstance(s, MapLink) else canvas.sample(s), words)
        for s, words in chart.key
    ]
    top = canvas.title(chart.title)
    lines = [ring for area in chart.areas for ring in area.rings]
    lines += (line for link in chart.links for line in link.lines)
    whole = around(point for line in lines for point in line)
    whole = whole.grown(1e-3)
    height = min(chart.height, 0.85 * tallest, canvas.width * whole.height / whole.width)
    room = Box(0, top, canvas.width, height)
    matrix = fitting(whole, room.grown(-_MARGIN))
    rings: dict[Swatch, list[Line]] = defaultdict(list)
    for area in chart.areas:
        rings[area.swatch] += (_on_paper(ring, matrix) for ring in area.rings)
    links: dict[str, list[Line]] = defaultdict(list)
    for link in chart.links:
        links[link.style] += (_on_paper(line, matrix) for line in link.lines)
    canvas.lines(links["plain"], _LINKS["plain"])
    for swatch, alike in rings.items():
        canvas.areas(alike, swatch, Stroke(QUIET, 0.15, join="round"))
    for style in ("unused", "strong"):
        stroke = _LINKS[style]
        canvas.lines(links[style], stroke._replace(paint=WHITE, width=1.7 * stroke.width))
        canvas.lines(links[style], stroke)
    _names(chart.areas, matrix, room, canvas)
    return canvas.finished(canvas.key(entries, room.bottom + 2) - 2)


def _link_sample(canvas: Canvas, link: MapLink, box: Box) -> None:
    y = box.centre[1]
    canvas.lines([[(box.x + 0.5, y), (box.right - 0.5, y)]], _LINKS[link.style])


def _on_paper(line: Line, matrix: Matrix) -> Line:
    kept: list[Point] = []
    for point in (matrix.apply(*point) for point in line):
        if not kept or math.dist(point, kept[-1]) > _FINEST:
            kept.append(point)
    return kept


def _names(areas: Sequence[MapArea], matrix: Matrix, room: Box, canvas: Canvas) -> None:
    """A name is left out if it would hide another."""
    style = canvas.plain if len(areas) <= _FEW else canvas.plain._replace(points=SMALLEST)
    line, bold = style.points * MM_PER_PT, style._replace(bold=True)
    named = [area for area in areas if area.name or area.figure]
    extents = [around(matrix.apply(*p) for ring in area.rings for p in ring) for area in named]
    centres = [matrix.apply(*area.centre) for area in named]
    taken: list[Box] = []
    veiled: list[Box] = []
    for area, extent, centre in zip(named, extents, centres, strict=True):
        is_wide = canvas.widest([area.name], style) > max(extent.width, _WIDE_NAME)
        texts = [(part, style) for part in _in_lines(area.name, 2 if is_wide else 1)]
        texts += [(area.figure, bold)] if area.figure else []
        width = max(canvas.widest([text], own) for text, own in texts)
        plate = Box(0, 0, width + 0.8, line * len(texts) + 0.3)
        places = [plate.moved(centre[0] - plate.width / 2, centre[1] - plate.height / 2)]
        if area.name:
            places = [p for p in _places(plate, centre, extent, room) if room.holds(p, 0.01)]
            others = [Box(*other, 0, 0).grown(1.8) for other in centres if other is not centre]
            places.sort(key=lambda place: any(map(place.overlaps, others)))
        found = next((p for p in places if not any(map(p.grown(0.1).overlaps, taken))), None)
        if not found:
            continue
        taken.append(found)
        if area.name or area.swatch.pattern:
            veiled.append(found)
        elif lightness(area.swatch.colour) < 0.55:
            texts = [(area.figure, bold._replace(colour=WHITE))]
        for index, (text, own) in enumerate(texts):
            at = found.centre[0], found.y + 0.15 + line * (index + 0.5)
            canvas.text(text, at, own, "centre")
    canvas.veil(veiled)


def _in_lines(name: str, most: int) -> list[str]:
    """One, or two that are as alike in length as can be."""
    words = translated(name).split()
    cuts = range(1, len(words)) if most > 1 and words[1:] else [0]
    halves = ([" ".join(words[:cut]), " ".join(words[cut:])] for cut in cuts)
    return list(filter(None, min(halves, key=lambda pair: max(map(len, pair)))))


def _places(plate: Box, centre: Point, extent: Box, room: Box) -> Iterator[Box]:
    """The best first. Each touches its area, so that it is clear whose name it is."""
    steps = [(x, y) for x in (0, -0.25, 0.25, -0.5, 0.5) for y in (0, -0.25, 0.25, -0.5, 0.5)]
    steps.sort(key=lambda step: math.hypot(*step))
    shifts = [(dx * plate.width, dy * plate.height) for dx, dy in steps]
    if min(plate.width / extent.width, 1) * plate.height / extent.height > _HIDDEN:
        x, y = (extent.width + plate.width) / 2, (extent.height + plate.height) / 2
        beside = [
            (0, y),
            (0, -y),
            (x, 0),
            (-x, 0),
            *product((0.8 * x, -0.8 * x), (0.8 * y, -0.8 * y)),
        ]
        shifts[:0] = beside if _is_round(extent, centre) else []
    for dx, dy in shifts:
        x = max(room.x, min(centre[0] + dx - plate.width / 2, room.right - plate.width))
        yield plate.moved(x, centre[1] + dy - plate.height / 2)


def _is_round(extent: Box, centre: Point) -> bool:
    """As a station is. A region's name must stay inside it, or it would lie in a neighbour."""
    return math.dist(extent.centre, centre) + abs(extent.width - extent.height) < 0.05
