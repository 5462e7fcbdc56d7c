"""Paints what a route has besides its line: spaces for pieces, its colour's sign, and its cost."""

import cmath
from collections.abc import Iterable

from generator.drawing import paths
from generator.drawing.sketch import Sketch, micrometres
from generator.geometry import MM_PER_PT, Box, Point
from generator.kinds.board.board_map import Line
from generator.model.colour import INK, WHITE, lightness, mix, parse_colour
from generator.model.face import Label, Stroke
from generator.model.link_colours import ANY
from generator.words import decimal

PLAIN = "#d2d0cb"
# The colours of CSS glare, and its purple, brown and blue are too dark to tell from black.
INKS = {
    **{"red": "#dc3b32", "orange": "#f39129", "yellow": "#f8dc3a", "green": "#3f9f4a"},
    **{"blue": "#2f74d0", "purple": "#a052bd", "violet": "#8a6fdc", "pink": "#f59ac6"},
    **{"brown": "#8d5a2b", "black": "#2b2a2e", "grey": "#a6a6a6", ANY: PLAIN, "": PLAIN},
}


def _star(points: int, inner: float) -> list[complex]:
    turns = range(2 * points)
    return [cmath.rect(inner if n % 2 else 1, cmath.pi * (n / points - 0.5)) for n in turns]


def _turned(quarter: list[complex]) -> list[complex]:
    return [corner * turn for turn in (1, 1j, -1, -1j) for corner in quarter]


def _circle(radius: float, centre: complex = 0, first: int = 0, last: int = 24) -> list[complex]:
    return [centre + cmath.rect(radius, n * cmath.pi / 12) for n in range(first, last)]


_CROSS = _turned([0.3 - 0.3j, 0.95 - 0.3j, 0.95 + 0.3j])
# Outlines within the unit circle, by the colour that usually has each.
SIGNS: dict[str, list[list[complex]]] = {
    "red": [_circle(0.82)],
    "blue": [_turned([0.72 + 0.72j])],
    "green": [[-0.9j, 0.95 + 0.75j, -0.95 + 0.75j]],
    "yellow": [[1.15 * corner + 0.08j for corner in _star(5, 0.45)]],
    "orange": [[-1.05j, 0.72, 1.05j, -0.72]],
    "purple": [_CROSS],
    "black": [[*_circle(0.9, 0, 4, 21), *_circle(0.78, 0.5, 7, 18)[::-1]]],
    "white": [_circle(0.85), _circle(0.5)],
    "pink": [[0.95j, *_circle(0.5, -0.45 - 0.3j, 9, 23), *_circle(0.5, 0.45 - 0.3j, 14, 28)]],
    "brown": [[-0.75 - 0.85j, 0.75 - 0.85j, -0.75 + 0.85j, 0.75 + 0.85j]],
    "grey": [[-0.9 + y, 0.9 + y, 0.9 + y + 0.45j, -0.9 + y + 0.45j] for y in (-0.65j, 0.2j)],
    "violet": [[-0.95 - 0.8j, -0.1j, 0.95 - 0.8j, 0.9j]],
}
# One end of a space: square, round, pointed and notched.
ENDS: list[list[complex]] = [
    [],
    _circle(1, 0, -6, 7),
    [0.1 - 1j, 1, 0.1 + 1j],
    [1 - 1j, 0.4, 1 + 1j],
]


def ink_of(colour: str) -> str:
    shade, _, hue = colour.rpartition(" ")
    if hue in INKS and shade in ("light", "dark"):
        return mix(INKS[hue], WHITE if shade == "light" else "#000000", 0.55)
    return INKS.get(colour) or parse_colour(colour)


def softened(colour: str) -> str:
    """The ink of a route in place of a pure colour of the same name."""
    pure = {parse_colour(name): name for name in ("red", "orange", "yellow", "green", "blue")}
    return INKS[pure[colour]] if colour in pure else colour


def edge_of(colour: str) -> str:
    return mix(ink_of(colour), INK, 0.35)


class RoutePainter:
    def __init__(self, sketch: Sketch, colours: Iterable[str], is_low_ink: bool) -> None:
        self._sketch, self._is_low_ink = sketch, is_low_ink
        used = sorted(set(colours) - {ANY, ""})
        self._signs = {name: name for name in used if name in SIGNS}
        self._letters: list[str] = []
        for name in (name for name in used if name not in SIGNS):
            usual = (name.rpartition(" ")[2], *reversed(SIGNS))
            spare = [sign for sign in usual if sign in SIGNS and sign not in self._signs.values()]
            self._signs[name] = spare[0] if spare else ""
            self._letters += [] if spare else [name]

    def _fill(self, colour: str) -> str:
        return mix(ink_of(colour), WHITE, 0.22) if self._is_low_ink else ink_of(colour)

    def _on_fill(self, colour: str) -> str:
        if self._is_low_ink:
            return mix(ink_of(colour), INK, 0.6)
        return WHITE if lightness(self._fill(colour)) < 0.55 else edge_of(colour)

    def space(self, corners: Line, colour: str, kind: Stroke | None = None, ends: int = 0) -> None:
        """A link that is not plain has its line `kind` as a frame, and `ends` of its own shape."""
        points = [complex(*corner) for corner in corners]
        middle, width = sum(points) / 4, min(abs(points[1] - points[0]), abs(points[2] - points[1]))
        edge = mix(ink_of(colour), INK, 0.8) if self._is_low_ink else edge_of(colour)
        # The edge lies inside, so that the space has its true size and the gaps stay open.
        thick = 0.7 if self._is_low_ink else 0.4
        outline = _inset(points, thick / 2, ends)
        self._sketch.polygon(outline, self._fill(colour), Stroke(edge, thick))
        if kind:
            frame = paths.polylines([_inset(points, 0.95, ends)], True, micrometres)
            dashes = tuple(0.55 * dash for dash in kind.dashes)
            ink = self._on_fill(colour)
            self._sketch.path(frame, stroke=Stroke(ink, 0.6, dashes, cap="round", join="round"))
        self._sign(colour, (middle.real, middle.imag), (0.24 if kind else 0.29) * width)

    def badge(self, box: Box, colour: str, cost: str) -> None:
        """On a line. It has the sign, the cost, or both."""
        fill, half = self._fill(colour) if colour else WHITE, box.height / 2
        self._sketch.rect(box, fill, Stroke(edge_of(colour), 0.35), corner=half)
        self._sign(colour, (box.x + half, box.y + half), 0.55 * half)
        if cost:
            x = box.centre[0] + 0.62 * half * (colour in self._signs)
            ink = WHITE if self._on_fill(colour) == WHITE else INK
            self._words(decimal(cost), (x, box.y + half), 1.3 * half, ink)

    def _sign(self, colour: str, centre: Point, radius: float) -> None:
        if sign := self._signs.get(colour):
            rings = ([complex(*centre) + radius * p for p in ring] for ring in SIGNS[sign])
            path = paths.polylines(
                [[(p.real, p.imag) for p in r] for r in rings], True, micrometres
            )
            ink = self._on_fill(colour)
            # Low ink pales every area, so there the sign is an outline.
            fill, edge = (
                (WHITE, Stroke(ink, 0.45, join="round")) if self._is_low_ink else (ink, None)
            )
            self._sketch.path(path, fill, edge, even_odd=True)
        elif colour in self._letters:
            letter = chr(ord("A") + self._letters.index(colour))
            self._words(letter, centre, 2.4 * radius, self._on_fill(colour))

    def _words(self, text: str, centre: Point, height: float, colour: str) -> None:
        at = (centre[0], centre[1] + 0.33 * height)
        self._sketch.text(Label(text, at, height / MM_PER_PT, colour, bold=True, align="centre"))


def _inset(corners: list[complex], by: float, ends: int) -> list[Point]:
    along, across = corners[1] - corners[0], corners[3] - corners[0]
    if ends:
        along, across = sorted((along, across), key=abs, reverse=True)
        radius = abs(across) / 2 - by
        end = [abs(along) / 2 - by - radius + radius * corner for corner in ENDS[ends]]
        ring = (sum(corners) / 4 + side * p * along / abs(along) for side in (1, -1) for p in end)
        return [(p.real, p.imag) for p in ring]
    along, across = by * along / abs(along), by * across / abs(across)
    shifts = (along + across, across - along, -along - across, along - across)
    return [((p + s).real, (p + s).imag) for p, s in zip(corners, shifts, strict=True)]
