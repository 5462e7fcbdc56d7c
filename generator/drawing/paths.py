"""Paths of lines and cubic curves: making, measuring and moving them."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Literal

from generator.geometry import (
    IDENTITY,
    Box,
    Matrix,
    Point,
    around,
    rotation,
    scaling,
    translation,
    written,
)
from generator.model.face import Path, Segment
from generator.model.piece import Shape as Outline

Command = tuple[str, Sequence[float]]
"""One of SVG's path commands, and its numbers."""

ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
CLOSE: Command = ("Z", ())
_QUARTER_CIRCLE = 0.5522847498


def traced(commands: Iterable[Command], rounding: Callable[[float], str] = written) -> Path:
    """`rounding` gives the digits of a number that are kept."""
    digits = [(letter, list(map(rounding, values))) for letter, values in commands]
    data = "".join([letter + " ".join(values) for letter, values in digits])
    return Path(segments((letter, list(map(float, values))) for letter, values in digits), data)


def joined(parts: Sequence[Path]) -> Path:
    return Path(tuple(chain(*(p.segments for p in parts))), "".join(p.data for p in parts))


def segments(commands: Iterable[Command]) -> tuple[Segment, ...]:
    found: list[Segment] = []
    x = y = start_x = start_y = control_x = control_y = 0.0
    last = ""
    for letter, values in commands:
        command = letter.upper()
        if command == "Z":
            found.append(("Z", ()))
            x, y, last = start_x, start_y, command
            continue
        if last == "Z" and command != "M":
            found.append(("M", (x, y)))
        if letter in ("M", "L") and len(values) > 2:  # A coast has thousands of such points.
            points = list(zip(values[::2], values[1::2], strict=True))
            if letter == "M":
                start_x, start_y = start = points.pop(0)
                found.append(("M", start))
            found += [("L", point) for point in points]
            (x, y), last = points[-1], "L"
            continue
        count = ARGUMENTS[command]
        for index in range(0, len(values), count):
            v = values[index : index + count]
            dx, dy = (x, y) if letter.islower() else (0.0, 0.0)
            from_x, from_y = x, y
            if command == "H":
                x = v[0] + dx
            elif command == "V":
                y = v[0] + dy
            else:
                x, y = v[-2] + dx, v[-1] + dy
            if command in "LHV":
                found.append(("L", (x, y)))
            elif command == "M":
                found.append(("M", (x, y)))
                start_x, start_y, command = x, y, "L"
            elif command == "A":
                found += _arc((from_x, from_y), (x, y), *v[:5])
            else:
                if command in "CQ":
                    first_x, first_y = v[0] + dx, v[1] + dy
                elif last in (("C", "S") if command == "S" else ("Q", "T")):
                    first_x, first_y = 2 * from_x - control_x, 2 * from_y - control_y
                else:
                    first_x, first_y = from_x, from_y
                if command in "CS":
                    control_x, control_y = v[-4] + dx, v[-3] + dy
                    found.append(("C", (first_x, first_y, control_x, control_y, x, y)))
                else:
                    control_x, control_y = first_x, first_y
                    one = ((from_x + 2 * first_x) / 3, (from_y + 2 * first_y) / 3)
                    two = ((x + 2 * first_x) / 3, (y + 2 * first_y) / 3)
                    found.append(("C", (*one, *two, x, y)))
            last = command
    return tuple(found)


def _arc(
    start: Point, end: Point, rx: float, ry: float, tilt: float, large: float, sweep: float
) -> Iterator[Segment]:
    rx, ry = abs(rx), abs(ry)
    if min(rx, ry) < 1e-9 or math.dist(start, end) < 1e-9:
        yield "L", end
        return
    # Worked out where the ellipse is a unit circle and the chord's middle is the origin.
    half = ((start[0] - end[0]) / 2, (start[1] - end[1]) / 2)
    x, y = (scaling(1 / rx, 1 / ry) @ rotation(-tilt)).apply(*half)
    grow = max(math.hypot(x, y), 1)
    x, y = x / grow, y / grow
    away = math.sqrt(max(1 / (x * x + y * y) - 1, 0)) * (-1 if large == sweep else 1)
    cx, cy = away * y, -away * x
    angle = math.atan2(y - cy, x - cx)
    turn = (math.atan2(-y - cy, -x - cx) - angle) % math.tau - (0 if sweep else math.tau)
    back = translation(end[0] + half[0], end[1] + half[1]) @ rotation(tilt)
    back = back @ scaling(rx * grow, ry * grow) @ translation(cx, cy)
    count = max(math.ceil(abs(turn) / (math.pi / 2) - 1e-6), 1)
    handle = 4 / 3 * math.tan(turn / count / 4)
    for _ in range(count):
        cos, sin = math.cos(angle), math.sin(angle)
        one = back.apply(cos - handle * sin, sin + handle * cos)
        angle += turn / count
        cos, sin = math.cos(angle), math.sin(angle)
        two = back.apply(cos + handle * sin, sin - handle * cos)
        yield "C", (*one, *two, *back.apply(cos, sin))


def _points(values: tuple[float, ...], matrix: Matrix) -> list[Point]:
    return [matrix.apply(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]


@lru_cache(maxsize=4096)
def bounds(path: Path, matrix: Matrix = IDENTITY) -> Box:
    reached: list[Point] = []
    for command, values in path.segments:
        points = _points(values, matrix)
        if command == "C":
            xs, ys = zip(reached[-1], *points, strict=True)
            reached += [(_on_curve(xs, t), _on_curve(ys, t)) for t in (*_turns(xs), *_turns(ys))]
        reached += points[-1:]
    return around(reached or [(0, 0)])


def _on_curve(v: tuple[float, ...], t: float) -> float:
    s = 1 - t
    return s**3 * v[0] + 3 * s * t * (s * v[1] + t * v[2]) + t**3 * v[3]


def _turns(v: tuple[float, ...]) -> list[float]:
    """Where one coordinate of a cubic curve turns round."""
    a, b, c = v[3] - v[0] + 3 * (v[1] - v[2]), 2 * (v[0] - 2 * v[1] + v[2]), v[1] - v[0]
    if abs(a) < 1e-9:
        roots = [-c / b] if abs(b) > 1e-9 else []
    else:
        spread = math.sqrt(max(b * b - 4 * a * c, 0))
        roots = [(-b + spread) / (2 * a), (-b - spread) / (2 * a)]
    return [t for t in roots if 0 < t < 1]


def flattened(path: Path, matrix: Matrix, steps: int = 8) -> list[list[Point]]:
    """The points of each subpath, with `steps` straight lines for a curve."""
    loops: list[list[Point]] = []
    for command, values in path.segments:
        points = _points(values, matrix)
        if command == "M":
            loops.append([])
        elif command == "C":
            xs, ys = zip(loops[-1][-1], *points, strict=True)
            loops[-1] += [
                (_on_curve(xs, i / steps), _on_curve(ys, i / steps)) for i in range(1, steps)
            ]
        loops[-1] += points[-1:]
    return loops


def moved(path: Path, matrix: Matrix) -> Path:
    return traced((letter, [*chain(*_points(values, matrix))]) for letter, values in path.segments)


def clockwise(path: Path, matrix: Matrix) -> Path:
    """The path after `matrix`, mirrored in time if need be: such paths add up to their union."""
    loops: list[list[tuple[str, list[Point]]]] = []
    for command, values in path.segments:
        if command == "M":
            loops.append([])
        if values:
            loops[-1].append((command, _points(values, matrix)))
    rings = [[point for _, points in loop for point in points] for loop in loops]
    area = sum(r[i - 1][0] * y - x * r[i - 1][1] for r in rings for i, (x, y) in enumerate(r))
    commands: list[Command] = []
    for loop, ring in zip(loops, rings, strict=True):
        ahead = iter(ring if area >= 0 else ring[::-1])
        for letter, points in loop if area >= 0 else [loop[0], *loop[:0:-1]]:
            commands.append((letter, [v for _ in points for v in next(ahead)]))
        commands.append(CLOSE)
    return traced(commands)


@lru_cache(maxsize=4096)
def rectangle(area: Box, rx: float = 0, ry: float = 0) -> Path:
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    if rx <= 0 or ry <= 0:
        sides = [("M", (left, top)), ("H", (right,)), ("V", (bottom,)), ("H", (left,)), CLOSE]
        return replace(traced(sides), is_box=True)
    rx, ry = min(rx, area.width / 2), min(ry, area.height / 2)
    hx, hy = rx * (1 - _QUARTER_CIRCLE), ry * (1 - _QUARTER_CIRCLE)
    x1, x2, x3, x4 = left + hx, left + rx, right - rx, right - hx
    y1, y2, y3, y4 = top + hy, top + ry, bottom - ry, bottom - hy
    upper = [("M", (x2, top)), ("H", (x3,)), ("C", (x4, top, right, y1, right, y2))]
    on_right = [("V", (y3,)), ("C", (right, y4, x4, bottom, x3, bottom))]
    lower = [("H", (x2,)), ("C", (x1, bottom, left, y4, left, y3))]
    on_left = [("V", (y2,)), ("C", (left, y1, x1, top, x2, top))]
    return traced([*upper, *on_right, *lower, *on_left, CLOSE])


@lru_cache(maxsize=1024)
def ellipse(area: Box) -> Path:
    """Starts at the right, as SVG does: dashes count from there."""
    left, top, right, bottom = area.x, area.y, area.right, area.bottom
    (x, y), rx, ry = area.centre, area.width / 2, area.height / 2
    x1, x2, x3 = (x + side * rx * _QUARTER_CIRCLE for side in (-1, 0, 1))
    y1, y2, y3 = (y + side * ry * _QUARTER_CIRCLE for side in (-1, 0, 1))
    lower = [("C", (right, y3, x3, bottom, x2, bottom)), ("C", (x1, bottom, left, y3, left, y2))]
    upper = [("C", (left, y1, x1, top, x2, top)), ("C", (x3, top, right, y1, right, y2))]
    return traced([("M", (right, y2)), *lower, *upper, CLOSE])


def polylines(
    lines: Iterable[Iterable[Point]],
    closed: bool = False,
    rounding: Callable[[float], str] = written,
) -> Path:
    """As `traced` would give it, but quicker for the thousands of points of a coast."""
    found: list[Segment] = []
    data = []
    for line in lines:
        letter: Literal["M", "L"] = "M"
        for point in line:
            x, y = map(rounding, point)
            found.append((letter, (float(x), float(y))))
            data.append(f"{letter}{x} {y}")
            letter = "L"
        if closed and letter == "L":
            found.append(("Z", ()))
            data.append("Z")
    return Path(tuple(found), "".join(data))


def outline(area: Box, shape: Outline, turn: int = 0) -> Path:
    """The edge of a piece that fills `area`. Unturned, a hexagon has its points left and right."""
    if shape != "hex":
        return ellipse(area) if shape == "round" else rectangle(area)
    width, height = area.size.turned() if turn % 180 else area.size
    placed = translation(*area.centre) @ rotation(turn)
    shares = ((-0.5, 0), (-0.25, -0.5), (0.25, -0.5), (0.5, 0), (0.25, 0.5), (-0.25, 0.5))
    return polylines([[placed.apply(width * x, height * y) for x, y in shares]], closed=True)
