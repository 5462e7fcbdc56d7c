"""Reads a board's tables into the request for its map."""

import math
from collections.abc import Mapping
from dataclasses import replace
from statistics import median

from generator.diagnostics import Finding, KitError, error, for_all, note, warning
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
from generator.kinds.counters.keys import Counters
from generator.model.columns import hidden_columns, unknown_column, without_columns
from generator.model.edge_headers import edge_columns
from generator.model.kit import Kit
from generator.model.links import Link, NeighbourList, in_lanes
from generator.model.names import fold
from generator.model.neighbours import cells_of, is_edge_list, map_of
from generator.model.reads import note_read
from generator.model.table import Row

DEFAULT_SPOT = 25.0
USUAL_ROUTE_SPACE = Size(20, 8)
CITY, CITY_NAME = 12.0, 13.0
USUAL_SPACES = 8
"""Where most routes are longer, their lengths are taken for distances."""
MAX_ROUTE_SPACES, MAX_ALL_ROUTE_SPACES = 20, 2000
MAX_COLOURS, MAX_LANES = 24, 4
HOPELESS_ROOM = 20.0
SEA_TERRAINS = ("sea", "ocean", "water", "lake")


def needed_spot(spec: Board, widest_base: float | None) -> float:
    return math.ceil(10 * (max(spec.spot or 0, widest_base or 0) or DEFAULT_SPOT) - 1e-6) / 10


def _listed(kit: Kit, spec: Board) -> NeighbourList:
    listed = map_of(kit, kit.tables[spec.table])
    if listed is None:
        raise KitError  # The list's checks say so.
    return listed


def settled(kit: Kit, spec: Board, findings: list[Finding]) -> Board:
    """With the keys filled in that follow from its links. Only spaces have a `route_space`."""
    listed = _listed(kit, spec)
    if _has_route_spaces(kit, spec, listed, findings):
        _require_spaces(spec, listed, findings)
        return replace(
            spec,
            style="points",
            route_space=spec.route_space or _oblong_counter(kit) or USUAL_ROUTE_SPACE,
            spot=spec.spot or CITY,
            label_size=spec.label_size or CITY_NAME,
        )
    are_routes = [link.is_route for link in listed.links]
    is_network = 2 * sum(are_routes) > len(are_routes) or any(link.lane for link in listed.links)
    style = "points" if is_network and not (spec.style or spec.anchors) else spec.style
    return replace(spec, style=style, route_space=None)


def _has_route_spaces(
    kit: Kit, spec: Board, listed: NeighbourList, findings: list[Finding]
) -> bool:
    lengths = [link.length for link in listed.links if link.length]
    if not lengths or spec.lengths:
        return bool(lengths) and spec.lengths == "spaces"
    table = kit.tables[spec.links or spec.table]
    if spec.style == "regions" or 2 * len(lengths) <= len(listed.links):
        return False
    if is_edge_list(table) and edge_columns(table, spec.hide).is_cost:
        return False
    odd = [length for length in lengths if length not in range(MAX_ROUTE_SPACES + 1)]
    if not odd and median(lengths) <= USUAL_SPACES:
        return True
    message = (
        f"The lengths are printed as numbers, since {max(odd or lengths):.10g} "
        "is no likely number of spaces for pieces."
    )
    hint = 'To choose, set lengths = "spaces" or lengths = "cost" in a kit.'
    findings.append(note("lengths-as-numbers", message, table.place, hint))
    return False


def _require_spaces(spec: Board, listed: NeighbourList, findings: list[Finding]) -> None:
    as_cost = 'To print lengths as numbers, set lengths = "cost".'
    if spec.style == "regions":
        message = "Regions have no room for a route's spaces."
        hint = f'Leave "style" out. {as_cost}'
        raise KitError(error("bad-value", message, spec.place("lengths"), hint))
    for mention in (mention for space in listed.spaces for mention in space.mentions):
        if (mention.length or 0) not in range(MAX_ROUTE_SPACES + 1):
            message = f"A route cannot have {mention.length:g} spaces."
            hint = f"Use a whole number up to {MAX_ROUTE_SPACES}. {as_cost}"
            raise KitError(error("bad-link", message, mention.place, hint))
    places = {m.place for space in listed.spaces for m in space.mentions if m.length is None}
    told = {f.place._replace(column="") for f in listed.findings or () if f.code == "bad-link"}
    places = {place for place in places if place._replace(column="") not in told}
    message = "This route has no length, so it gets no spaces."
    hint = "Give it its length, or write 0."
    bare = [warning("route-without-length", message, place, hint) for place in sorted(places)]
    findings += [for_all(bare)] if bare else []
    total = int(sum(link.length or 0 for link in listed.links))
    refuse_past(total, MAX_ALL_ROUTE_SPACES, "spaces on its routes", listed.table)


def typed_ways(kit: Kit, spec: Board, rows: Mapping[str, Row]) -> list[tuple[str, str]]:
    """From where to where each row of an edge list leads."""
    table, spelt = kit.tables[spec.links or spec.table], {fold(name): name for name in rows}
    ends = (cells_of(table, c) for c in edge_columns(table)[:2]) if is_edge_list(table) else ()
    return [(spelt[a], spelt[b]) for a, b in zip(*ends, strict=True) if a in spelt and b in spelt]


def _oblong_counter(kit: Kit) -> Size | None:
    note_read("components", *(counters.key for counters in kit.components(Counters)))
    sizes = (Size(*sorted(counters.size, reverse=True)) for counters in kit.components(Counters))
    return max(
        (s for s in sizes if 1.5 * s.height <= s.width <= 2 * USUAL_ROUTE_SPACE.width), default=None
    )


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
    colours, lanes = {k.colour for k in listed.links} - {""}, (k.lane for k in listed.links)
    refuse_past(len(colours), MAX_COLOURS, "colours of routes", listed.table)
    refuse_past(1 + max(lanes, default=0), MAX_LANES, "routes between two spaces", listed.table)
    known = (link for link in listed.links if link.a in rows and link.b in rows)
    turned = (k if k.one_way or k.a < k.b else k._replace(a=k.b, b=k.a) for k in known)
    return tuple(sorted(in_lanes(turned)))
