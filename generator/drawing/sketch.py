"""Computed drawings, in millimetres. Lengths are kept to the micrometre."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from generator.drawing import paths
from generator.geometry import MM_PER_PT, PT_PER_MM, Box, Point, Size, fitting, translation, written
from generator.model.face import ImageLink, Label, Path, Shape, Sketched, Stroke


def micrometres(length: float) -> str:
    """The rounding of a sketch's paths."""
    return written(length, 3)


def _rounded(length: float) -> float:
    return round(length, 3) + 0.0  # Adding 0 turns -0 into 0.


class Sketch:
    def __init__(self, size: Size) -> None:
        self._items: list[Shape | Label | ImageLink] = []
        self._matrix = fitting(Box(0, 0, *map(_rounded, size)), Box(0, 0, *size), "slice")

    def finished(self) -> Sketched:
        return tuple(self._items)

    @contextmanager
    def moved(self, dx: float, dy: float) -> Iterator[None]:
        before = self._matrix
        self._matrix @= translation(dx, dy)
        yield
        self._matrix = before

    def path(
        self,
        path: Path,
        fill: str | None = None,
        stroke: Stroke | None = None,
        even_odd: bool = False,
    ) -> None:
        if path.segments:
            self._items.append(Shape(path, fill, stroke, self._matrix, even_odd))

    def lines(self, lines: Iterable[Iterable[Point]], stroke: Stroke) -> None:
        self.path(paths.polylines(lines, rounding=micrometres), stroke=stroke)

    def polygon(self, corners: Iterable[Point], fill: str, stroke: Stroke | None = None) -> None:
        self.path(paths.polylines([corners], True, micrometres), fill, stroke)

    def rect(
        self, box: Box, fill: str | None = None, stroke: Stroke | None = None, corner: float = 0
    ) -> None:
        box, corner = Box(*map(_rounded, box)), _rounded(corner)
        if min(box.size) > 0:
            self.path(paths.rectangle(box, corner, corner), fill, stroke)

    def circle(
        self, centre: Point, radius: float, fill: str | None = None, stroke: Stroke | None = None
    ) -> None:
        x, y, radius = map(_rounded, (*centre, radius))
        if radius > 0:
            self.path(paths.ellipse(Box(x, y, 0, 0).grown(radius)), fill, stroke)

    def text(self, label: Label) -> None:
        x, y, *size = map(_rounded, label.at)
        at = Box(x, y, *size) if size else (x, y)
        points = _rounded(label.points * MM_PER_PT) * PT_PER_MM
        self._items.append(label._replace(at=at, points=points, transform=self._matrix))

    def image(self, href: str, box: Box, aspect: str = "", colour: str = "") -> None:
        box = Box(*map(_rounded, box))
        self._items.append(ImageLink(href.strip(), box, aspect, colour, self._matrix))
