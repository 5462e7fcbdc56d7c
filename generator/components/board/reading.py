"""Reads a board's tables into the brief for its map."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping

from generator.components.board.background import background_area
from generator.components.board.labels import Lettering
from generator.diagnostics import Finding, KitError, Place, did_you_mean, error, warning
from generator.geometry import Box, Point, Size
from generator.maps.brief import Brief, Site
from generator.model.board import Board
from generator.model.colour import parse_colour
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.neighbours import Link, is_neighbour_list, neighbour_list
from generator.model.table import Row, Table, parse_number

DEFAULT_SPOT = 25.0
HOPELESS_ROOM = 20.0
MAX_SPACES = 400
MAX_LINKS = 1500
MAX_ANCHORS = 3000
MAX_TERRAINS = 12
SEA_TERRAINS = ("sea", "ocean", "water", "lake")
LONGITUDE, LATITUDE = ("longitude", "lon", "lng"), ("latitude", "lat")


def needed_spot(spec: Board, widest_base: float | None) -> float:
    return math.ceil(10 * (max(spec.spot or 0, widest_base or 0) or DEFAULT_SPOT) - 1e-6) / 10


def space_rows(kit: Kit, spec: Board, findings: list[Finding]) -> dict[str, Row]:
    """Each space's row. Blank and repeated names are left out; the list's checks report them."""
    table = kit.tables[spec.table]
    if not is_neighbour_list(table):
        raise KitError  # The list's checks say so.
    listed = neighbour_list(table)
    # By name, so that moving a row leaves the map as it is.
    rows = {
        s.name: s.row
        for s in sorted(listed.spaces, key=lambda s: s.name)
        if s.name and listed.find(s.name) is s
    }
    if not rows:
        hint = "Add a row for each space, with its name and its neighbours."
        raise KitError(error("empty-board", "The board has no spaces.", table.place, hint))
    _refuse_past(len(rows), MAX_SPACES, "spaces", table)
    for key in ("capital_column", "number_column", "unit_column", "owner_column", "note_column"):
        column = getattr(spec, key)
        if column and table.column(column) is None:
            hint = did_you_mean(column, table.columns, f"It has: {', '.join(table.columns)}.")
            message = f'{table.file} has no column "{column}".'
            findings.append(error("unknown-column", message, spec.place(key), hint))
    return rows


def read_brief(
    kit: Kit,
    spec: Board,
    rows: Mapping[str, Row],
    spot: float,
    lettering: Lettering,
    findings: list[Finding],
) -> Brief:
    table = kit.tables[spec.table]
    links = _links(table, rows)
    if spec.size and (room := (math.prod(spec.size) / len(rows)) ** 0.5) < HOPELESS_ROOM:
        message = (
            f"At {Size(*spec.size)} each of {len(rows)} spaces has about {room:.0f} mm, "
            f"but its spot alone needs {spot:g} mm."
        )
        hint = "Give the board a larger size, or leave the size out."
        raise KitError(error("spot-too-small", message, spec.place("size"), hint))
    plane = _Plane(kit, spec, rows, findings)
    positions = {name: plane.position(row) for name, row in rows.items()}
    anchors = plane.anchors(kit.tables.get(spec.anchors), rows)
    _refuse_past(
        len({fold(row.get("terrain")) for row in rows.values()} - {""}),
        MAX_TERRAINS,
        "terrains",
        table,
    )
    style = spec.style or ("points" if spec.background else "regions")
    sites = []
    for name, row in rows.items():
        has_dot = style == "regions" and positions[name] is not None
        terrain = fold(row.get("terrain"))
        is_sea = terrain in SEA_TERRAINS
        sites.append(
            Site(
                name,
                lettering.wordings(name, row, is_sea),
                positions[name],
                tuple(sorted(anchors[name])),
                lettering.capital(row) if has_dot else None,
                is_sea,
                terrain,
                _colour(row, findings),
                row.get("icon"),
            )
        )
    is_placed = any(site.position or site.anchors for site in sites)
    return Brief(
        sites=tuple(sites),
        links=links,
        spot=spot,
        place=table.place,
        style=style,
        size=Size(*spec.size) if spec.size else None,
        seed=spec.seed,
        on_earth=plane.on_earth and is_placed,
        wilds=tuple(sorted(anchors[""])) if is_placed else (),
        corners=plane.corners,
        has_background=bool(spec.background),
    )


def _links(table: Table, rows: Mapping[str, Row]) -> tuple[Link, ...]:
    spelt = {fold(name): name for name in rows}
    links: dict[frozenset[str], Link] = {}
    for link in neighbour_list(table).links:
        a, b = spelt.get(fold(link.a)), spelt.get(fold(link.b))
        if a and b:
            a, b = (a, b) if link.one_way else sorted((a, b))
            links.setdefault(frozenset((a, b)), link._replace(a=a, b=b))
    _refuse_past(len(links), MAX_LINKS, "links", table)
    return tuple(sorted(links.values()))


def _refuse_past(count: int, limit: int, what: str, table: Table) -> None:
    if count > limit:
        message = f"The board has {count} {what}; at most {limit} can be drawn."
        hint = "Split it into several boards."
        raise KitError(error("board-too-large", message, table.place, hint))


def _colour(row: Row, findings: list[Finding]) -> str:
    column = row.header("colour") or "color"
    try:
        return parse_colour(row.get(column)) if row.get(column) else ""
    except ValueError as remedy:
        message = f'"{row.get(column)}" is not a colour.'
        findings.append(error("bad-colour", message, row.place(column), str(remedy)))
        return ""


class _Plane:
    """Reads points, in whichever unit the board has. A point that is unusable is reported."""

    def __init__(self, kit: Kit, spec: Board, rows: Mapping[str, Row], findings: list[Finding]):
        table, self.findings = kit.tables[spec.table], findings
        degrees = (table.column(*LONGITUDE), table.column(*LATITUDE))
        self.on_earth = not spec.background and any(
            row.get(column) for row in rows.values() for column in degrees
        )
        self.columns = (
            (degrees[0] or LONGITUDE[0], degrees[1] or LATITUDE[0]) if self.on_earth else ("x", "y")
        )
        self.corners = spec.corners
        self._area = Box(-180, -90, 360, 180) if self.on_earth else None
        self._used: dict[Point, Place] = {}
        if spec.background:
            area = background_area(kit, spec)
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

    def position(self, row: Row) -> Point | None:
        typed = [row.get(column) for column in self.columns]
        unread = [
            c for c, text in zip(self.columns, typed, strict=True) if parse_number(text) is None
        ]
        return self._point(typed, row.place((unread or self.columns)[0])) if any(typed) else None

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
        _refuse_past(sum(map(len, cells)), MAX_ANCHORS, "anchor points", table)
        named = {fold(row.get("name")) for row in table.rows}
        unanchored = [name for name in rows if fold(name) not in named]
        for row, typed in zip(table.rows, cells, strict=True):
            name = spelt.get(fold(row.get("name")))
            if name is None:
                message = f'"{row.get("name")}" is not a space, so its land is out of play.'
                hint = "Correct the name. If the space is gone, blank the name or delete the row."
                hint = did_you_mean(row.get("name"), unanchored, hint)
                self.findings.append(warning("unknown-anchor", message, row.place("name"), hint))
            points = (self._point(_halves(text), row.place("points")) for text in typed)
            found[name or ""] += filter(None, points)
        return found

    def _point(self, typed: list[str], place: Place) -> Point | None:
        numbers = [parse_number(text.removesuffix("°")) for text in typed]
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
        if earlier := self._used.get(point):
            message = f'The point "{shown}" is already used at {earlier}, and is ignored here.'
            self.findings.append(warning("same-position", message, place, "Move one of the two."))
            return None
        self._used[point] = place
        return point


def _halves(text: str) -> list[str]:
    """`2.3 48.9`, `2.3, 48.9`, `2,3 48,9` and `120,80` are each two numbers."""
    halves = [half.rstrip(",") for half in text.split() if half != ","]
    return halves if len(halves) > 1 else text.strip().split(",")
