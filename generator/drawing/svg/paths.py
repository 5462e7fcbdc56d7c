"""Path data as absolute lines and cubic curves, and the basic shapes as path data."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import repeat

from generator.drawing.svg.values import (
    NUMBER,
    BadValueError,
    around,
    check_magnitude,
    find_numbers,
    written,
)
from generator.geometry import IDENTITY, Box, Matrix, Point, rotation, scaling, translation

Step = tuple[str, tuple[float, ...]]
"""M or L with one point, C with three, or Z."""

NO_LINE_COMMANDS = str.maketrans("MLZ", "   ")
_COMMAND = re.compile(r"([MmZzLlHhVvCcSsQqTtAa])")
_FOREIGN = re.compile(r"[^MmZzLlHhVvCcSsQqTtAaEe0-9\s,.+-]")
_ARC = re.compile(
    r"[\s,]*".join(["", *[f"((?>{NUMBER}))"] * 3, "([01])", "([01])", *[f"((?>{NUMBER}))"] * 2])
)
_ARGUMENTS = {"M": 2, "L": 2, "H": 1, "V": 1, "C": 6, "S": 4, "Q": 4, "T": 2, "A": 7}
_QUARTER_CIRCLE = 0.5522847498
_PLAIN_POINT = r"-?+\d{1,6}+(?:\.\d{1,4}+)?+ -?+\d{1,6}+(?:\.\d{1,4}+)?+"
_POLYLINES = re.compile(rf"(?:M{_PLAIN_POINT}(?:[ L]{_PLAIN_POINT})*+Z?+)++", re.ASCII)


@lru_cache(maxsize=4096)
def is_polylines(data: str) -> bool:
    """Whether it is only M, L and Z with short, plain numbers, one space or L between points.

    Coasts and cut marks are written so, and have most of a kit's points. Such a path is sound, and
    can be passed on without `steps`.
    """
    return _POLYLINES.fullmatch(data) is not None


@lru_cache(maxsize=4096)
def steps(data: str) -> tuple[Step, ...]:
    before, *parts = _COMMAND.split(data)
    if before.strip() or _FOREIGN.search(data) or (parts and parts[0] not in "Mm"):
        raise BadValueError(data, "path")
    check_magnitude(data)
    found: list[Step] = []
    x = y = start_x = start_y = control_x = control_y = 0.0
    last = ""
    for letter, text in zip(parts[::2], parts[1::2], strict=True):
        command = letter.upper()
        if command == "Z":
            found.append(("Z", ()))
            x, y, last = start_x, start_y, command
            continue
        if last == "Z" and command != "M":
            found.append(("M", (x, y)))
        count, values = _ARGUMENTS[command], _arc_values(text) if command == "A" else _values(text)
        if not values or len(values) % count:
            raise BadValueError(letter + text, "step of a path")
        if letter in "ML":  # A designer's map has thousands of these.
            numbers = iter(values)
            found.append((letter, (next(numbers), next(numbers))))
            if letter == "M":
                start_x, start_y = found[-1][1]
            if len(values) > 2:
                found += zip(repeat("L"), zip(numbers, numbers, strict=True))
            (x, y), last = found[-1][1], "L"
            continue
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


def _values(text: str) -> list[float]:
    try:
        return list(map(float, text.split()))
    except ValueError:  # Numbers may also have commas between them, or nothing: "1-.5.5".
        return list(map(float, find_numbers(text)))


def _arc_values(text: str) -> list[float]:
    typed = find_numbers(text)
    if not {*typed[3::7], *typed[4::7]} <= {"0", "1"}:
        # An arc's two flags may run together with what follows.
        typed = [number for arc in _ARC.findall(text) for number in arc]
    return list(map(float, typed))


def _arc(
    start: Point, end: Point, rx: float, ry: float, tilt: float, large: float, sweep: float
) -> Iterator[Step]:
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
def bounds(data: str, matrix: Matrix = IDENTITY) -> Box:
    reached: list[Point] = []
    for command, values in steps(data):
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


def moved(data: str, matrix: Matrix) -> str:
    return "".join(
        command + " ".join(written(v) for point in _points(values, matrix) for v in point)
        for command, values in steps(data)
    )


@lru_cache(maxsize=1024)
def clockwise(data: str, matrix: Matrix) -> str:
    """The path after `matrix`, mirrored in time if need be: such paths add up to their union."""
    loops: list[list[tuple[str, list[Point]]]] = []
    for command, values in steps(data):
        if command == "M":
            loops.append([])
        if values:
            loops[-1].append((command, _points(values, matrix)))
    rings = [[point for _, points in loop for point in points] for loop in loops]
    area = sum(r[i - 1][0] * y - x * r[i - 1][1] for r in rings for i, (x, y) in enumerate(r))
    text = ""
    for loop, ring in zip(loops, rings, strict=True):
        ahead = iter(ring if area >= 0 else ring[::-1])
        for command, points in loop if area >= 0 else [loop[0], *loop[:0:-1]]:
            text += command + " ".join(written(v) for _ in points for v in next(ahead))
        text += "Z"
    return text


@lru_cache(maxsize=4096)
def rectangle(area: Box, rx: float = 0, ry: float = 0) -> str:
    left, top, right, bottom = map(written, (area.x, area.y, area.right, area.bottom))
    if rx <= 0 or ry <= 0:
        return f"M{left} {top}H{right}V{bottom}H{left}Z"
    rx, ry = min(rx, area.width / 2), min(ry, area.height / 2)
    hx, hy = rx * (1 - _QUARTER_CIRCLE), ry * (1 - _QUARTER_CIRCLE)
    x1, x2, x3, x4 = map(written, (area.x + hx, area.x + rx, area.right - rx, area.right - hx))
    y1, y2, y3, y4 = map(written, (area.y + hy, area.y + ry, area.bottom - ry, area.bottom - hy))
    return (
        f"M{x2} {top}H{x3}C{x4} {top} {right} {y1} {right} {y2}"
        f"V{y3}C{right} {y4} {x4} {bottom} {x3} {bottom}"
        f"H{x2}C{x1} {bottom} {left} {y4} {left} {y3}"
        f"V{y2}C{left} {y1} {x1} {top} {x2} {top}Z"
    )


@lru_cache(maxsize=4096)
def ellipse(area: Box) -> str:
    """Starts at the right, as SVG does: dashes count from there."""
    left, top, right, bottom = map(written, (area.x, area.y, area.right, area.bottom))
    (x, y), rx, ry = area.centre, area.width / 2, area.height / 2
    x1, x2, x3 = (written(x + side * rx * _QUARTER_CIRCLE) for side in (-1, 0, 1))
    y1, y2, y3 = (written(y + side * ry * _QUARTER_CIRCLE) for side in (-1, 0, 1))
    return (
        f"M{right} {y2}C{right} {y3} {x3} {bottom} {x2} {bottom}"
        f"C{x1} {bottom} {left} {y3} {left} {y2}C{left} {y1} {x1} {top} {x2} {top}"
        f"C{x3} {top} {right} {y1} {right} {y2}Z"
    )


def hexagon(area: Box) -> list[Point]:
    """Its corners, clockwise, with points left and right."""
    shares = ((0, 0.5), (0.25, 0), (0.75, 0), (1, 0.5), (0.75, 1), (0.25, 1))
    return [(area.x + area.width * across, area.y + area.height * down) for across, down in shares]


def polyline(points: list[Point], closed: bool) -> str:
    text = "L".join(f"{written(x)} {written(y)}" for x, y in points)
    return f"M{text}{'Z' if closed else ''}" if points else ""
