"""Where a grid's cells lie, and the curves that follow their sides and centres.

Points are complex numbers, in millimetres from the board's top left.
"""

import cmath
import math
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from generator.drawing import paths
from generator.geometry import Box, Point, Size
from generator.model.cells import GridCell, Lattice
from generator.model.face import Path
from generator.model.grid import Pair

Step = tuple[str, Sequence[complex]]
"""One of SVG's path commands, and its points."""
Side = tuple[complex, complex]
"""Clockwise round its cell."""
_ROW_OF_HEXES = math.sqrt(3) / 2


def path_of(steps: Iterable[Step]) -> Path:
    commands = ((letter, [v for p in points for v in (p.real, p.imag)]) for letter, points in steps)
    return paths.traced(commands, "{:.2f}".format)


def ring(corners: Sequence[complex]) -> list[Step]:
    return [("M", corners), ("Z", ())]


def as_point(at: complex) -> Point:
    return round(at.real, 2) + 0.0, round(at.imag, 2) + 0.0


def distance(point: complex, line: Side) -> float:
    start, along = line[0], line[1] - line[0]
    share = min(max(((point - start) / along).real, 0), 1)
    return abs(point - start - share * along)


class GridGeometry:
    def __init__(
        self, lattice: Lattice, cells: Collection[GridCell], cell: float, seed: int
    ) -> None:
        """`cell` is measured from side to side. The cells start at (0, 0) until `move_to`."""
        self.lattice, self.cells, self.cell, self._seed = lattice, cells, cell, seed
        self.is_hex = lattice.shape == "hex"
        count = 6 if self.is_hex else 4
        first = -60 if self.is_hex and lattice.tops == "pointy" else -90
        radius = cell / 2 / math.cos(math.pi / count)
        self.shape = [
            cmath.rect(radius, math.radians(first + (n - 0.5) * 360 / count)) for n in range(count)
        ]
        """The corners round the centre. Side n runs from corner n to the next."""
        turns = (math.radians(first + n * 360 / count) for n in range(count // 2))
        self._normals = [(math.cos(turn), math.sin(turn)) for turn in turns]
        self._origin = 0j
        centres = [self.centre(each) for each in cells]
        reach = complex(max(p.real for p in self.shape), max(p.imag for p in self.shape))
        xs, ys = [p.real for p in centres], [p.imag for p in centres]
        self._origin = self._first = reach - complex(min(xs), min(ys))
        self.size = Size(*as_point(complex(max(xs), max(ys)) + self._origin + reach))

    def move_to(self, corner: Point) -> None:
        self._origin = self._first + complex(*corner)

    @property
    def box(self) -> Box:
        return Box(*as_point(self._origin - self._first), *self.size)

    def centre(self, cell: GridCell) -> complex:
        x, y, shift = float(cell.column), float(cell.row), self.lattice.is_shifted(cell) / 2
        if self.is_hex:
            is_flat = self.lattice.tops == "flat"
            x, y = (x * _ROW_OF_HEXES, y + shift) if is_flat else (x + shift, y * _ROW_OF_HEXES)
        return self._origin + self.cell * complex(x, y)

    def corners(self, cell: GridCell, scale: float = 1) -> list[complex]:
        centre = self.centre(cell)
        return [centre + scale * corner for corner in self.shape]

    def sides(self, cell: GridCell) -> Iterator[tuple[GridCell, Side]]:
        """Each with the cell across it."""
        corners = self.corners(cell)
        for n, other in enumerate(self.lattice.sides(cell).values()):
            yield other, (corners[n], corners[(n + 1) % len(corners)])

    def side_between(self, a: GridCell, b: GridCell) -> Side:
        return next(side for other, side in self.sides(a) if other == b)

    def depth(self, box: Box) -> float:
        """How far a box, measured from a cell's centre, lies inside that cell."""
        (x, y), across, down = box.centre, box.width / 2, box.height / 2
        reaches = [abs(x * a + y * b) + across * abs(a) + down * abs(b) for a, b in self._normals]
        return self.cell / 2 - max(reaches)

    def _key(self, point: complex) -> tuple[int, int]:
        """Exactly the same for a corner or the middle of a side, from whichever cell."""
        x, y = ((v := (point - self._origin) / self.cell).real, v.imag)
        if self.is_hex:
            x, y = (x * 3**0.5, y) if self.lattice.tops == "flat" else (x, y * 3**0.5)
        return round(4 * x), round(4 * y)

    def chance(self, point: complex) -> complex:
        """From -1 to 1 both ways. It depends only on the place, so an edit moves nothing else."""
        bits = zlib.crc32(repr((self._seed, *self._key(point))).encode()) * 2654435761 >> 12
        return complex((bits & 255) / 127.5 - 1, (bits >> 8 & 255) / 127.5 - 1)

    def _wavered(self, point: complex, by: float) -> complex:
        return point + by * self.cell * self.chance(point)

    def outline(self, area: Collection[GridCell], is_natural: bool) -> list[Step]:
        """A natural one wavers round the corners, but keeps to the edge of the map."""
        following = defaultdict(list)
        for cell in sorted(area):
            for other, side in self.sides(cell):
                if other not in area:
                    following[self._key(side[0])].append((side, other in self.cells))
        steps: list[Step] = []
        for start in following:
            while following[start]:
                loop = [following[start].pop()]
                while (key := self._key(loop[-1][0][1])) != start:
                    loop.append(following[key].pop())
                is_rounded = is_natural and self.is_hex
                steps += self._rounded(loop) if is_rounded else ring([s[0] for s, _ in loop])
        return steps

    def _rounded(self, loop: Sequence[tuple[Side, bool]]) -> Iterator[Step]:
        middles = [self._wavered(sum(side) / 2, 0.035 * is_inner) for side, is_inner in loop]
        yield "M", middles[-1:]
        for n, ((corner, _), is_inner) in enumerate(loop):
            if is_inner and loop[n - 1][1]:
                yield "Q", (self._wavered(corner, 0.08), middles[n])
            else:
                yield "L", (corner, middles[n])
        yield "Z", ()

    def along_sides(self, pairs: Iterable[Pair], is_natural: bool) -> list[Step]:
        sides = [self.side_between(*pair) for pair in sorted(pairs)]
        if not is_natural:
            return [("M", side) for side in sides]
        meeting: dict[tuple[int, int], list[tuple[complex, complex]]] = defaultdict(list)
        steps: list[Step] = []
        for side in sides:
            keys, (start, end) = [*map(self._key, side)], (self._wavered(p, 0.03) for p in side)
            near, far = start + 0.36 * (end - start), start + 0.64 * (end - start)
            steps.append(("M", (near, far)))
            meeting[keys[0]].append((near, start))
            meeting[keys[1]].append((far, end))
        for (first, corner), *others in meeting.values():
            for other, _ in others:
                steps += [("M", [first]), ("Q", (corner, other))]
            steps += [] if others else [("M", (first, corner))]
        return steps

    def crossing(self, a: GridCell, b: GridCell) -> tuple[complex, complex]:
        """Where a road passes from one cell to the other, and its direction there."""
        start, end = self.centre(a), self.centre(b)
        middle = (start + end) / 2
        turn = cmath.rect(1, 0.3 * self.is_hex * self.chance(middle).imag)
        return middle, (end - start) / abs(end - start) * turn

    def through_centres(self, pairs: Iterable[Pair]) -> list[Step]:
        ways: dict[GridCell, list[tuple[complex, complex]]] = defaultdict(list)
        for a, b in sorted(pairs):
            middle, heading = self.crossing(a, b)
            ways[a].append((middle, heading))
            ways[b].append((middle, -heading))
        steps: list[Step] = []
        for cell in sorted(ways.keys() & self.cells):
            centre, handle = self.centre(cell), 0.17 * self.cell
            for middle, heading in ways[cell]:
                # A road that only passes through bends without a kink.
                others = [other for other, _ in ways[cell] if other != middle]
                leaving = middle - (others[0] if len(others) == 1 else centre)
                first = centre + handle * leaving / abs(leaving)
                steps += [("M", [centre]), ("C", (first, middle - handle * heading, middle))]
        return steps
