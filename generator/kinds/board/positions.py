"""Reads where a board's spaces lie: in degrees, on a background, or in a unit of their own."""

import re
from collections import defaultdict
from collections.abc import Mapping

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.geometry import Box, Point
from generator.kinds.board.keys import LATITUDE, LONGITUDE, MAX_ANCHORS, Board, refuse_past
from generator.load.picture_files import PICTURE_FORMATS, PictureFiles
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.table import Row, Shown, Table, parse_number
from generator.render.measuring import Measures


class PositionReader:
    """Reads points, in whichever unit the board has. A point that is unusable is reported."""

    def __init__(self, kit: Kit, spec: Board, rows: Mapping[str, Row], findings: list[Finding]):
        table, self.findings = kit.tables[spec.table], findings
        degrees = (table.column(*LONGITUDE), table.column(*LATITUDE))
        has_degrees = any(row.get(column) for row in rows.values() for column in degrees)
        self.on_earth = has_degrees and not spec.background
        longitude, latitude = degrees[0] or LONGITUDE[0], degrees[1] or LATITUDE[0]
        self.columns = (longitude, latitude) if self.on_earth else ("x", "y")
        self.corners = spec.corners
        self._area = Box(-180, -90, 360, 180) if self.on_earth else None
        self._used: dict[Point, tuple[str, Place]] = {}
        if spec.background:
            area = _background_area(kit, spec)
            self.corners = self.corners or ((area.x, area.y), (area.right, area.bottom))
        if self.corners:
            self._check_corners(self.corners, spec.place("corners"))

    def _check_corners(self, corners: tuple[Point, Point], place: Place) -> None:
        (left, right), (top, bottom) = map(sorted, zip(*corners, strict=True))
        area = Box(left, top, right - left, bottom - top)
        is_off_earth = self.on_earth and (area.width > 360 or top < -90 or bottom > 90)
        if is_off_earth or not 0 < max(area.size) < 50 * min(area.size):
            hint = (
                "Give two opposite corners, such as [[0, 0], [800, 600]] or [[-10, 35], [40, 60]]."
            )
            raise KitError(error("bad-corners", "These corners enclose no map.", place, hint))
        if not self.on_earth:
            self._area = area

    def position(self, name: str, row: Row) -> Point | None:
        typed = [row.get(column) for column in self.columns]
        unread = [column for column in self.columns if parse_number(row.get(column)) is None]
        place = row.place((unread or self.columns)[0])
        return self._point(typed, name, place) if any(typed) else None

    def anchors(self, table: Table | None, rows: Mapping[str, Row]) -> dict[str, list[Point]]:
        """By the name of the space; under "" those that belong to none."""
        found: dict[str, list[Point]] = defaultdict(list)
        if table is None:
            return found
        if not (table.column("name") and table.column("points")):
            message = 'A table of anchors needs the columns "name" and "points".'
            hint = 'Write a row such as: France, "2.3 48.9; -1.6 47.2".'
            self.findings.append(error("bad-anchors", message, table.place, hint))
            return found
        spelt = {"": ""} | {fold(name): name for name in rows}
        cells = [[p for p in re.split(r"[;\n]", r.get("points")) if p.strip()] for r in table.rows]
        refuse_past(sum(map(len, cells)), MAX_ANCHORS, "anchor points", table)
        named = {fold(row.get("name")) for row in table.rows}
        unanchored = [name for name in rows if fold(name) not in named]
        for row, typed in zip(table.rows, cells, strict=True):
            name = spelt.get(fold(row.get("name")))
            if name is None:
                message = f'"{row.get("name")}" is not a space, so its land would be out of play.'
                hint = "Correct the name. If the space is gone, blank the name or delete the row."
                hint = did_you_mean(row.get("name"), unanchored, hint)
                self.findings.append(error("unknown-anchor", message, row.place("name"), hint))
            points = (self._point(_halves(text), name or "", row.place("points")) for text in typed)
            found[name or ""] += filter(None, points)
        return found

    def _point(self, typed: list[str], space: str, place: Place) -> Point | None:
        numbers = [parse_number(t if isinstance(t, Shown) else t.removesuffix("°")) for t in typed]
        shown, (first, second) = " ".join(typed).strip(), self.columns
        if len(numbers) != 2 or numbers[0] is None or numbers[1] is None:
            hint = f"Give two numbers, {first} and {second}, or neither."
            self.findings.append(error("bad-position", f'"{shown}" is no position.', place, hint))
            return None
        x, y = point = float(numbers[0]), float(numbers[1])
        if (area := self._area) and not (area.x <= x <= area.right and area.y <= y <= area.bottom):
            hint = (
                f"Keep {first} from {area.x:g} to {area.right:g}, "
                f"and {second} from {area.y:g} to {area.bottom:g}."
            )
            self.findings.append(error("bad-position", f'"{shown}" is off the map.', place, hint))
            return None
        if point in self._used:
            owner, earlier = self._used[point]
            if owner != space:
                message = f'The point "{shown}" is already used at {earlier}, for another space.'
                self.findings.append(error("same-position", message, place, "Move one of the two."))
            return None
        self._used[point] = space, place
        return point


def _halves(text: str) -> list[str]:
    """`2.3 48.9`, `2.3, 48.9`, `2,3 48,9` and `120,80` are each two numbers."""
    halves = [half.rstrip(",") for half in text.split() if half != ","]
    return halves if len(halves) > 1 else text.strip().split(",")


def _background_area(kit: Kit, spec: Board) -> Box:
    """An SVG's view box, or an image's pixels. Raises `KitError` if it has neither."""
    place = spec.place("background")
    file = PictureFiles(kit.root).file(spec.background, place)
    measure = Measures(kit).of(file)
    if measure is None or not max(measure.view.size) < 1e9:
        message = f'The size of "{spec.background}" cannot be read.'
        hint = f"Use a {PICTURE_FORMATS} file. An SVG needs a viewBox, or a width and a height."
        raise KitError(error("bad-background", message, place, hint))
    return measure.view
