"""Reads a board's tables into the request for its map."""

import math
from collections.abc import Mapping

from generator.diagnostics import Finding, KitError, error
from generator.geometry import Size
from generator.kinds.appearance import Cells
from generator.kinds.board.keys import (
    LATITUDE,
    LONGITUDE,
    MAX_LINKS,
    MAX_SPACES,
    MAX_TERRAINS,
    Board,
    refuse_past,
)
from generator.kinds.board.labels import BoardLettering
from generator.kinds.board.maps.request import MapRequest, Site
from generator.kinds.board.owners import space_owners
from generator.kinds.board.positions import PositionReader
from generator.model.columns import hidden_columns, unknown_column, without_columns
from generator.model.kit import Kit
from generator.model.links import Link, NeighbourList, in_lanes
from generator.model.names import fold
from generator.model.neighbours import map_of
from generator.model.table import Row

DEFAULT_SPOT = 25.0
HOPELESS_ROOM = 20.0
SEA_TERRAINS = ("sea", "ocean", "water", "lake")


def needed_spot(spec: Board, widest_base: float | None) -> float:
    return math.ceil(10 * (max(spec.spot or 0, widest_base or 0) or DEFAULT_SPOT) - 1e-6) / 10


def _listed(kit: Kit, spec: Board) -> NeighbourList:
    listed = map_of(kit, kit.tables[spec.table])
    if listed is None:
        raise KitError  # The list's checks say so.
    return listed


def space_rows(kit: Kit, spec: Board, findings: list[Finding]) -> dict[str, Row]:
    """Each space's row. Blank and repeated names are left out; the list's checks report them."""
    table, listed = kit.tables[spec.table], _listed(kit, spec)
    # Positions shape the map without printing on it.
    hidden = hidden_columns(table, spec) - set(map(table.column, ("x", "y", *LONGITUDE, *LATITUDE)))
    # By name, so that moving a row leaves the map as it is.
    rows = {
        s.name: without_columns(s.row, hidden)
        for s in sorted(listed.spaces, key=lambda s: s.name)
        if s.name and listed.find(s.name) is s
    }
    if not rows:
        hint = "Add a row for each space, with its name and its neighbours."
        raise KitError(error("empty-board", "The board has no spaces.", table.place, hint))
    refuse_past(len(rows), MAX_SPACES, "spaces", table)
    for key in ("capital_column", "number_column", "unit_column", "owner_column", "note_column"):
        column = getattr(spec, key)
        if column and table.column(column) is None:
            findings.append(unknown_column(table, column, spec.place(key)))
    return rows


def read_request(
    kit: Kit,
    spec: Board,
    rows: Mapping[str, Row],
    spot: float,
    lettering: BoardLettering,
    findings: list[Finding],
) -> MapRequest:
    table = kit.tables[spec.table]
    links = _links(_listed(kit, spec), rows)
    if spec.size and (room := (math.prod(spec.size) / len(rows)) ** 0.5) < HOPELESS_ROOM:
        message = (
            f"At {Size(*spec.size)} each of {len(rows)} spaces has about {room:.0f} mm, "
            f"but its spot alone needs {spot:g} mm."
        )
        hint = "Give the board a larger size, or leave the size out."
        raise KitError(error("spot-too-small", message, spec.place("size"), hint))
    reader = PositionReader(kit, spec, rows, findings)
    positions = {name: reader.position(name, row) for name, row in rows.items()}
    anchors = reader.anchors(kit.tables.get(spec.anchors), rows)
    refuse_past(
        len({fold(row.get("terrain")) for row in rows.values()} - {""}),
        MAX_TERRAINS,
        "terrains",
        table,
    )
    style = spec.map_style
    sites, owners = [], space_owners(kit, spec, rows, findings)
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
                Cells((row,)).colour("", findings),
                row.get("icon"),
                owners.get(name),
            )
        )
    is_placed = any(site.position or site.anchors for site in sites)
    return MapRequest(
        sites=tuple(sites),
        links=links,
        spot=spot,
        place=table.place,
        style=style,
        size=Size(*spec.size) if spec.size else None,
        seed=spec.seed,
        on_earth=reader.on_earth and is_placed,
        wilds=tuple(sorted(anchors[""])) if is_placed else (),
        corners=reader.corners,
        has_background=bool(spec.background),
    )


def _links(listed: NeighbourList, rows: Mapping[str, Row]) -> tuple[Link, ...]:
    refuse_past(len(listed.links), MAX_LINKS, "links", listed.table)
    known = (link for link in listed.links if link.a in rows and link.b in rows)
    turned = (k if k.one_way or k.a < k.b else k._replace(a=k.b, b=k.a) for k in known)
    return tuple(sorted(in_lanes(turned)))
