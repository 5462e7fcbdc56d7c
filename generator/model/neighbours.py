"""The one way from a table to its map, and the lists in which each space names its neighbours."""

import re
from collections import Counter
from collections.abc import Collection, Container, Iterator, Sequence

from generator.diagnostics import Place
from generator.model.edge_headers import end_headers
from generator.model.edge_lists import edge_list
from generator.model.grid import GridTable, MapComponent
from generator.model.kit import Kit
from generator.model.links import LAND, Link, Mention, Space, described, in_lanes, name_column
from generator.model.links import NeighbourList as NeighbourList
from generator.model.names import fold
from generator.model.table import Row, Table, parse_number

NEIGHBOUR_COLUMNS = ("neighbours", "neighbors")
OTHER_LIST_COLUMNS = (
    *("connections", "adjacent", "borders", "adjacent to", "adjacency", "adjacencies"),
    *("connected to", "connects to", "links", "exits", "nachbarn", "voisins", "vecinos"),
    *("neighbour", "neighbor", "connection", "border"),
)
"""A deck may have such a column too, so its cells must name the table's own rows."""
_OUTSIDE_BRACKETS = r"(?![^()\[\]]*[)\]])"
_COMMA_OUTSIDE_BRACKETS = re.compile(f",{_OUTSIDE_BRACKETS}")
_OTHER_MARKS = (r"[|/]", r"(?:[&+]|\band\b)")
_BLANK = r" (?![(\[])"
_AS_CODE = re.compile(r"\[[^\[\]]*\]")
"""A list as a script writes it: `['A', 'B']`."""
_WITH_KIND = re.compile(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]]")


def map_of(kit: Kit, table: Table) -> NeighbourList | None:
    """The map that a table states, as the kit's board reads it. None if it states none."""
    for component in kit.components(MapComponent):
        own, links = map(kit.tables.get, (component.map_table, component.links_table))
        if own and (table is own or table is links):
            return table_map(own, links, component.hide)
    return table_map(table)


def kit_maps(kit: Kit) -> dict[str, NeighbourList]:
    """By the name of the table. Tickets have two ends too, so an edge list must serve as a map."""
    used = {*kit.map_tables, kit.settings.play.map if kit.settings.play else ""}
    used |= {component.links_table for component in kit.settings.components.values()}
    maps = {
        name: map_of(kit, table)
        for name, table in kit.tables.items()
        if name in used or table.column(*NEIGHBOUR_COLUMNS)
    }
    return {name: found for name, found in maps.items() if found}


def table_map(
    table: Table, links: Table | None = None, hide: Collection[str] = ()
) -> NeighbourList | None:
    """With `links`, the table has only the spaces."""
    if links:
        return edge_list(links, table, hide) if links.columns[1:] else None
    if is_neighbour_list(table):
        return neighbour_list(table)
    return edge_list(table, None, hide) if is_edge_list(table) else None


def is_neighbour_list(table: Table) -> bool:
    """Whether it has a row for each space, with that space's neighbours."""
    return isinstance(table, GridTable) or list_column(table) is not None


def is_edge_list(table: Table) -> bool:
    """Whether it can be read as a row for each link. It may still be meant as a deck."""
    if len(table.columns) < 2 or is_neighbour_list(table):
        return False
    if end_headers(table.columns):
        return True
    starts, ends = (set(cells_of(table, column)) - {""} for column in table.columns[:2])
    return bool(starts & ends) and not any(";" in cell for cell in ends)


def list_column(table: Table) -> str | None:
    """The column of neighbours."""
    if column := table.column(*NEIGHBOUR_COLUMNS):
        return column
    for column in filter(None, map(table.column, OTHER_LIST_COLUMNS)):
        names, cells = cells_of(table, name_column(table)), cells_of(table, column)
        known = set(names) - {""}
        marks = _marks(cells)
        lists = [list(_mentions(cell, Place(), known, marks)) for cell in cells]
        if len(names) - len(set(names)) > len(names) / 5 and all(len(m) < 2 for m in lists):
            return None  # A row for each link.
        found = [mention.name in known for mentions in lists for mention in mentions]
        are_counts = all(parse_number(cell) is not None for cell in cells)
        if column != name_column(table) and sum(found) > len(found) / 2 and not are_counts:
            return column
    return None


def link_column(table: Table) -> str:
    """A column of a map that is read by whatever shows its links."""
    return list_column(table) or (end_headers(table.columns) or table.columns)[0]


def cells_of(table: Table, column: str) -> list[str]:
    """Folded. Finding out what a table is does not count as reading its cells."""
    return [fold(row.cells.get(column, "")) for row in table.rows]


def neighbour_list(table: Table) -> NeighbourList:
    """Names come from the `name` column, or else from the first."""
    if isinstance(table, GridTable):
        return _grid_list(table)
    names, column = name_column(table), list_column(table)
    known = {fold(row.get(names)) for row in table.rows}
    marks = _marks(cells_of(table, column or ""))

    def space(row: Row) -> Space:
        mentions = _mentions(row.get(column), row.place(column), known, marks)
        return Space(row.get(names), tuple(mentions), row)

    spaces = tuple(map(space, table.rows))
    return NeighbourList(spaces, _links(spaces), table)


def _grid_list(table: GridTable) -> NeighbourList:
    spaces = tuple(
        Space(name, tuple(Mention(to, kind or LAND, False, row.place()) for to, kind in exits), row)
        for name, row, exits in table.grid.spaces
    )
    links = (m.link(s.name, m.name) for s in spaces for m in s.mentions if s.name < m.name)
    return NeighbourList(spaces, tuple(links), table, tuple(table.grid.findings))


def _links(spaces: Sequence[Space]) -> tuple[Link, ...]:
    """Where the two ends disagree, the first counts."""
    spelt = {fold(space.name): space.name for space in reversed(spaces)}
    links: dict[tuple[str, str, int], Link] = {}
    for space in spaces:
        routes: Counter[str] = Counter()
        for mention in space.mentions:
            other = spelt.get(fold(mention.name))
            if other is None or fold(other) == fold(space.name):
                continue
            lane = routes[other] if mention.is_route else 0
            routes[other] += mention.is_route
            if reverse := links.get((other, space.name, lane)):
                links[other, space.name, lane] = reverse._replace(one_way=False)
            else:
                links.setdefault((space.name, other, lane), mention.link(space.name, other))
    return in_lanes(links.values())


def _marks(cells: Sequence[str]) -> tuple[str, ...]:
    """Where a list has its commas, two names without one are a slip."""
    is_punctuated = any(mark in cell for cell in cells for mark in ";,")
    return _OTHER_MARKS if is_punctuated else (*_OTHER_MARKS, _BLANK)


def _mentions(
    cell: str, place: Place, known: Container[str], marks: Sequence[str]
) -> Iterator[Mention]:
    if _AS_CODE.fullmatch(cell.strip()) and fold(cell) not in known:
        cell = ";".join(name.strip(" '\"") for name in cell.strip()[1:-1].split(","))
    for part in re.split(f"[;\n]{_OUTSIDE_BRACKETS}", cell):
        # A space's own name may hold a comma.
        is_one = fold(_mention(part.strip(), place, known).name) in known
        for entry in [part] if is_one else _COMMA_OUTSIDE_BRACKETS.split(part):
            yield from _in_one_entry(entry.strip(), place, known, marks) if entry.strip() else ()


def _in_one_entry(
    entry: str, place: Place, known: Container[str], marks: Sequence[str]
) -> list[Mention]:
    """`A | B`, `A and B` and `A B` are two names, if the table has those and not the whole."""
    ways = ([entry], *(re.split(mark + _OUTSIDE_BRACKETS, entry) for mark in marks))
    for parts in ways:
        found = [_mention(part.strip(), place, known) for part in parts if part.strip()]
        if found and all(fold(mention.name) in known for mention in found):
            return found
    return [_mention(entry, place, known)]


def _mention(entry: str, place: Place, known: Container[str]) -> Mention:
    marked = None if fold(entry) in known else _WITH_KIND.fullmatch(entry)
    return described(marked[1], marked[2], place) if marked else Mention(entry, LAND, False, place)
