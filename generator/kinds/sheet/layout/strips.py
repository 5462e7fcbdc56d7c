"""Strips: the lines, rows and pictures that a page break cannot divide."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from generator.diagnostics import Finding
from generator.drawing import paths
from generator.drawing.sketch import micrometres
from generator.geometry import Box, Point, translation
from generator.model.face import Art, Face, Layer, Path, Shape, Stroke, Text, transformed
from generator.model.piece import Piece
from generator.render.renderer import Renderer
from generator.typeset.textbox import TextBlock


class Fill(NamedTuple):
    box: Box
    colour: str
    depth: int = 0
    """Higher ones lie on top."""


class Polyline(NamedTuple):
    points: tuple[Point, ...]
    colour: str
    width: float
    closed: bool = False


Ink = TextBlock | Fill | Polyline | Face
Placed = tuple[float, float, Ink]


class Strip(NamedTuple):
    height: float
    ink: tuple[Placed, ...] = ()
    gap: float = 0
    """Above it, unless it opens a column."""
    keep: bool = False
    """It stays in one column with the next."""
    header: "Strip | None" = None
    """Stands above it if it opens a column."""
    ends: Literal["page", "column", ""] = ""
    fills: bool = False
    """It is repeated until its column is full."""

    def moved(self, dx: float, dy: float = 0) -> "Strip":
        header = self.header and self.header.moved(dx)
        return self._replace(ink=self.ink_at(dx, dy), header=header)

    def ink_at(self, dx: float, dy: float) -> tuple[Placed, ...]:
        return tuple([(x + dx, y + dy, each) for x, y, each in self.ink])

    def with_ink(self, *ink: Ink) -> "Strip":
        return self._replace(ink=(*((0.0, 0.0, each) for each in ink), *self.ink))

    def padded(self, above: float, below: float = 0) -> "Strip":
        return self.moved(0, above)._replace(height=self.height + above + below)


def rule(x: float, y: float, length: float, colour: str, width: float) -> Polyline:
    return Polyline(((x, y), (x + length, y)), colour, width)


def total_height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips) - (strips[0].gap if strips else 0)


def stacked(strips: Sequence[Strip]) -> Strip:
    ink: list[Placed] = []
    y = -strips[0].gap if strips else 0.0
    for strip in strips:
        ink += strip.ink_at(0, y + strip.gap)
        y += strip.gap + strip.height
    return Strip(y, tuple(ink))


def kept(strips: Sequence[Strip], first: int, last: int = 0) -> list[Strip]:
    """No break falls within the `first` strips, nor within the `last`."""
    count = len(strips)
    return [
        strip._replace(keep=True)
        if i < count - 1 and (i < first - 1 or i >= count - last)
        else strip
        for i, strip in enumerate(strips)
    ]


def in_reading_order(face: Face) -> Strip:
    """Its level words join those of the page, so that they are copied in their place."""
    texts = [layer for layer in face.layers if isinstance(layer, Text)]
    art = face._replace(layers=tuple(each for each in face.layers if not isinstance(each, Text)))
    words = (
        (text.transform.e, text.transform.f, TextBlock(text.runs, (), 0, 0, 0)) for text in texts
    )
    return Strip(face.size.height, ((0, 0, art), *words))


def page_face(ink: Iterable[Placed], piece: Piece, renderer: Renderer) -> Face:
    fills: dict[tuple[int, str], list[Path]] = defaultdict(list)
    strokes: dict[tuple[float, str], list[Path]] = defaultdict(list)
    pictures: list[Layer] = []
    runs, problems = [], list[Finding]()
    for x, y, each in ink:
        if isinstance(each, TextBlock):
            runs += [run._replace(x=run.x + x, y=run.y + y) for run in each.runs]
            problems += each.problems
        elif isinstance(each, Fill):
            path = paths.polylines([corners(each.box.moved(x, y))], True, micrometres)
            fills[each.depth, each.colour].append(path)
        elif isinstance(each, Polyline):
            points = ((x + dx, y + dy) for dx, dy in each.points)
            strokes[each.width, each.colour].append(
                paths.polylines([points], each.closed, micrometres)
            )
        else:
            pictures += [transformed(layer, translation(x, y)) for layer in each.layers]
    text = TextBlock(tuple(runs), (), 0, 0, 0, problems=tuple(dict.fromkeys(problems)))
    # One path for each colour is quick to draw, and leaves no seams between strips.
    shapes = [Shape(paths.joined(fills[key]), key[1], notation="sheet") for key in sorted(fills)]
    for width, colour in sorted(strokes):
        stroke = Stroke(colour, round(width, 3))
        shapes.append(Shape(paths.joined(strokes[width, colour]), stroke=stroke, notation="sheet"))
    art = [Art(tuple(shapes), piece.size)] if shapes else []
    return Face(piece.size, (*art, *pictures, *renderer.text_layers(text, piece)))


def corners(box: Box) -> tuple[Point, ...]:
    return ((box.x, box.y), (box.right, box.y), (box.right, box.bottom), (box.x, box.bottom))
