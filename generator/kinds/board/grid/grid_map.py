"""Reads what a grid shows from its table, and sizes its cells for the kit's pieces."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from typing import NamedTuple

from generator.diagnostics import Finding, Place, did_you_mean, error, warning
from generator.kinds.appearance import Cells
from generator.kinds.board.board_map import Owner
from generator.kinds.board.grid.geometry import GridGeometry, Side, as_point
from generator.kinds.board.grid.lettering import CellLettering, CellText
from generator.kinds.board.grid.terrains import MAX_TERRAINS, Look, is_known, terrain_looks
from generator.kinds.board.keys import MIN_CELL, Board, refuse_past
from generator.kinds.board.labels import BoardLettering
from generator.kinds.board.owners import space_owners
from generator.kinds.counters.keys import Counters
from generator.kinds.standees.reading import widest_base
from generator.model.cells import GridCell, Lattice
from generator.model.columns import hidden_columns, without_columns
from generator.model.grid import ALONG_SIDES, FEATURES, TERRAIN, Grid, GridTable, Pair, terrain_key
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.reads import note_read
from generator.model.table import Row

USUAL_CELL = {"hex": 19.0, "square": 25.0}
MAX_OWNERS = 40
_PLAY = 0.5
"""Between a counter and the sides of its cell, in all."""


def cell_size(kit: Kit, spec: Board, lattice: Lattice, findings: list[Finding]) -> float:
    """From side to side. Unless it is stated, the largest piece lies wholly inside."""
    sets = kit.components(Counters)
    note_read("settings", *(f"components.{s.key}.{key}" for s in sets for key in ("size", "shape")))
    if spec.cell is None:
        needs = [spec.spot or 0, widest_base(kit) or 0, *(_room(s, lattice) for s in sets)]
        needed = max(needs) or USUAL_CELL[lattice.shape]
        return max(math.ceil(2 * needed - 1e-6) / 2, MIN_CELL)
    if sets and min(smallest := min((s.size for s in sets), key=min)) > spec.cell:
        message = f"The cells are {spec.cell:g} mm wide, and the smallest counters {smallest}."
        hint = 'Leave "cell" out, and it fits the counters.'
        findings.append(warning("spot-too-small", message, spec.place("cell"), hint))
    return spec.cell


def _room(counters: Counters, lattice: Lattice) -> float:
    width, height = counters.face_size
    if lattice.shape == "square" or counters.shape == "round":
        return max(width, height) + _PLAY
    if counters.shape == "hex":
        return max(height, width * math.sqrt(3) / 2) + _PLAY
    # The corners of an upright counter touch the slanting sides.
    along, across = (width, height) if lattice.tops == "flat" else (height, width)
    return max(across, along * math.sqrt(3) / 2 + across / 2) + _PLAY


class TerrainArea(NamedTuple):
    name: str
    """As the table first spells it. Empty for the cells that have none."""
    look: Look
    cells: set[GridCell]


class GridMap:
    """All that is drawn in the cells. Hidden columns are left out."""

    def __init__(
        self,
        kit: Kit,
        spec: Board,
        table: GridTable,
        geometry: GridGeometry,
        grid: Grid,
        lettering: BoardLettering,
        findings: list[Finding],
    ) -> None:
        self.grid, self.geometry, self.spec = grid, geometry, spec
        hidden = hidden_columns(table, spec)
        self.rows = {cell: without_columns(row, hidden) for cell, row in grid.rows.items()}
        self.features: dict[str, set[Pair]] = {
            name: pairs
            for name, pairs in grid.features.items()
            if pairs and table.column(*FEATURES[name]) not in hidden
        }
        self.terrains = self._terrains(table, findings)
        self.looks = {cell: area.look for area in self.terrains.values() for cell in area.cells}
        colours = {cell: Cells((row,)).colour("", findings) for cell, row in self.rows.items()}
        self.colours = {cell: colour for cell, colour in colours.items() if colour}
        named = {grid.names[cell]: row for cell, row in self.rows.items()}
        owners = space_owners(kit, spec, named, findings)
        self.owners: dict[GridCell, Owner] = {
            cell: owners[name] for cell, name in grid.names.items() if name in owners
        }
        self.roads = self._roads()
        by_name, is_low_ink = {fold(o.name): o for o in owners.values()}, kit.settings.print.low_ink
        self.lettering = CellLettering(
            spec, lettering, self.rows, by_name, geometry.cell, is_low_ink
        )
        refuse_past(len(self.lettering.owners), MAX_OWNERS, "owners", table)
        water = {cell for cell, look in self.looks.items() if look.is_water}
        self.texts: Mapping[GridCell, CellText] = self.lettering.texts(
            geometry, grid.names, self.roads, water, findings
        )

    def _terrains(self, table: GridTable, findings: list[Finding]) -> dict[str, TerrainArea]:
        cells: dict[str, list[GridCell]] = defaultdict(list)
        for cell, row in self.rows.items():
            cells[terrain_key(self.grid.terrain(row))].append(cell)
        refuse_past(len(cells.keys() - {""}), MAX_TERRAINS, "terrains", table)
        looks = terrain_looks(cells.keys() - {""}, self.spec.terrains)
        # Where the table names open ground, a blank is more of it.
        bare = next((key for key, look in looks.items() if not look.pattern), None)
        column = table.column(*TERRAIN)
        names = {key: _usual(self.rows[c].get(column) for c in own) for key, own in cells.items()}
        if bare:
            cells[bare] += cells.pop("", [])
        firsts = {key: self.rows[own[0]] for key, own in cells.items() if key}
        findings += _misspelt(self.spec, firsts, column, {k: len(own) for k, own in cells.items()})
        plain = terrain_looks(["clear"], {})["clear"]
        return {
            key: TerrainArea(names[key] if key else "", looks.get(key, plain), set(cells[key]))
            for key in sorted(cells)
        }

    def _roads(self) -> dict[GridCell, tuple[Side, ...]]:
        """As straight lines from each cell's centre."""
        ends: dict[GridCell, set[tuple[float, float]]] = defaultdict(set)
        for feature in self.features.keys() - ALONG_SIDES:
            for a, b in self.features[feature]:
                half = (self.geometry.centre(b) - self.geometry.centre(a)) / 2
                ends[a].add(as_point(half))
                ends[b].add(as_point(-half))
        return {c: tuple((0j, complex(*end)) for end in sorted(own)) for c, own in ends.items()}


def _usual(spellings: Iterator[str]) -> str:
    return " ".join(Counter(spellings).most_common(1)[0][0].split()).rstrip(".")


def _misspelt(
    spec: Board, rows: Mapping[str, Row], column: str | None, counts: Mapping[str, int]
) -> Iterator[Finding]:
    """`rows` has the first of each terrain."""
    names = {key: row.get(column) for key, row in rows.items()}
    for key, row in rows.items():
        commoner = [other for other in rows if counts[other] > counts[key] == 1]
        near = [other for other in get_close_matches(key, commoner, cutoff=0.8) if other not in key]
        near += (other for other in commoner if sorted(other) == sorted(key))
        is_numbered = re.search(r"(\d| .)$", key)  # As "zone 2" and "zone b" are.
        if near and not (is_known(key) or is_numbered):
            message = f'Only this row has the terrain "{names[key]}".'
            hint = f'Did you mean "{names[near[0]]}"? If not, accept this finding.'
            yield warning("unknown-terrain", message, row.place(column), hint, names[key])
    stated: list[tuple[str, Place, tuple[str, ...]]] = []
    stated += [(name, spec.place("impassable"), ALONG_SIDES) for name in spec.impassable]
    stated += [
        (name, each.place(), (*FEATURES, "bridge", "clear")) for name, each in spec.terrains.items()
    ]
    for name, place, others in stated:
        if terrain_key(name) not in (*rows, *others):
            meant = did_you_mean(name, [*names.values(), *others])
            hint = meant or "Use it in the table, or take it out here."
            message = f'No cell of the map has the terrain "{name}".'
            is_a_slip = meant and not is_known(terrain_key(name))
            yield (error if is_a_slip else warning)("unknown-terrain", message, place, hint, name)
