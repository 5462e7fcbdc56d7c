"""`[setup]`: each piece is in the kit and stands on a real space, and the counters suffice."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from generator.checks.expressions import Calculator, number_in
from generator.checks.inspection import Inspection, header
from generator.checks.players import player_names, players_without_pieces
from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.model.checks import Placing, Setup, Supply
from generator.model.kit import Kit
from generator.model.neighbours import kit_maps
from generator.model.piece import Piece
from generator.model.table import Row, Table

# The question is hard in general. A search that runs out of steps reports no fault.
MAX_STEPS = 200_000

_Stock = tuple[int, ...]


def can_lay_out(amounts: Sequence[float], stock: Mapping[float, int]) -> bool:
    """False only if it is impossible. `stock` is the number of counters of each worth."""
    worths = sorted((worth for worth in stock if worth > 0), reverse=True)
    wanted = sorted((amount for amount in amounts if amount > 0), reverse=True)
    # A state is the amount in hand, the worth to use next, what remains to show, and the stock.
    start = (0, 0, wanted[0] if wanted else 0, tuple(stock[worth] for worth in worths))
    seen, trail = set(), [iter([start])]
    for _ in range(MAX_STEPS):
        if not trail:
            return False
        state = next(trail[-1], None)
        if state is None:
            trail.pop()
        elif state not in seen:
            seen.add(state)
            number, size, rest, left = state
            if rest == 0 and number + 1 >= len(wanted):
                return True
            if rest == 0:
                trail.append(iter([(number + 1, 0, wanted[number + 1], left)]))
            elif size < len(worths):
                trail.append(_ways(number, size, rest, left, worths))
    return True


def _ways(
    number: int, size: int, rest: float, left: _Stock, worths: Sequence[float]
) -> Iterator[tuple[int, int, float, _Stock]]:
    """Each number of counters of one worth that could go towards `rest`, most first."""
    smaller = sum(w * n for w, n in zip(worths[size + 1 :], left[size + 1 :], strict=True))
    for used in range(min(left[size], int(rest / worths[size] + 1e-9)), -1, -1):
        remainder = round(rest - used * worths[size], 9)
        if remainder > smaller + 1e-9:
            return
        yield number, size + 1, remainder, (*left[:size], left[size] - used, *left[size + 1 :])


class Placed(NamedTuple):
    """`space` is empty for a piece that starts beside the board."""

    piece: str
    space: str
    copies: float
    piece_at: Place
    space_at: Place
    component: str


def placings(kit: Kit, findings: list[Finding]) -> list[Placed]:
    """What `[[setup.pieces]]` puts where, in the order declared."""
    return _placings(Inspection(kit, findings))


def check_setup(inspection: Inspection, pieces: Sequence[Piece] | None) -> None:
    setup = inspection.kit.settings.setup
    players = player_names(inspection.kit)
    lacking: set[tuple[str, str]] = set()
    if pieces is not None:
        with inspection.reporting():
            lacking = _check_players(inspection, players, pieces)
    if setup is None:
        return
    placed = _placings(inspection)
    with inspection.reporting():
        _check_spaces(inspection, setup, [p for p in placed if p.space])
    if pieces is not None:
        _check_pieces(
            inspection, [p for p in placed if (p.component, p.piece) not in lacking], pieces
        )
        for supply in setup.supply:
            for player in players if supply.each_player else [""]:
                if (supply.counters, player) not in lacking:
                    with inspection.reporting():
                        _check_supply(inspection, supply, pieces, player)


def _check_players(
    inspection: Inspection, players: Sequence[str], pieces: Sequence[Piece]
) -> set[tuple[str, str]]:
    """Gives each component and player for which a finding says that a piece is lacking."""
    settings = inspection.kit.settings
    needed = settings.setup.each_player if settings.setup else None
    for component in needed or ():
        assert settings.setup is not None
        _check_component(inspection, component, settings.setup.place("each_player"))
    lacking = players_without_pieces(inspection.kit, players, pieces, needed)
    inspection.findings += (finding for finding, _ in lacking.values())
    return {(c, player) for player, (_, components) in lacking.items() for c in components}


def _placings(inspection: Inspection) -> list[Placed]:
    setup = inspection.kit.settings.setup
    placed: list[Placed] = []
    for placing in setup.pieces if setup else ():
        with inspection.reporting():
            placed += _placed(inspection, placing)
    return placed


def _placed(inspection: Inspection, placing: Placing) -> Iterator[Placed]:
    at, component = placing.place, placing.component
    if component:
        _check_component(inspection, component, at("component"))
    if not placing.table:
        count = Calculator(inspection, at("count")).number(placing.count)
        yield Placed(placing.piece, placing.on, count, at("piece"), at("on"), component)
        return
    table = inspection.table(placing.table, at("table"))
    piece = header(table, placing.piece, at("piece"))
    on = header(table, placing.on, at("on")) if placing.on else None
    for row in Calculator(inspection, at("where")).rows_where(table.rows, placing.where):
        if row.get(piece):
            if isinstance(placing.count, str):
                count = number_in(inspection, row, header(table, placing.count, at("count")))
            else:
                count = placing.count
            yield Placed(
                row.get(piece), row.get(on), count, row.place(piece), row.place(on), component
            )


def _check_spaces(inspection: Inspection, setup: Setup, placed: Sequence[Placed]) -> None:
    names: list[str] = []
    for reference in setup.spaces:
        table, column = inspection.column_named(reference, setup.place("spaces"))
        names += (row.get(column) for row in table.rows)
    for listed_map in () if setup.spaces else kit_maps(inspection.kit).values():
        names += (space.name for space in listed_map.spaces)
    if not names and (inspection.lacks_a_table or inspection.kit.map_tables):
        return  # That table has a finding of its own.
    if placed and not names:
        hint = 'Add a neighbour list, or name a table of spaces in [setup] with "spaces = …".'
        message = "The setup puts pieces on spaces, but the kit has no spaces."
        raise KitError(error("no-spaces", message, setup.place(), hint))
    known = set(map(inspection.identity, names))
    for piece, space, _, _, place, _ in placed:
        if inspection.identity(space) not in known and place not in inspection.blamed:
            message = f'{piece} starts on "{space}", which is not a space.'
            hint = inspection.suggest(space, names, "Name a space of the board.")
            inspection.findings.append(error("unknown-space", message, place, hint, space))


def _check_pieces(
    inspection: Inspection, placed: Sequence[Placed], pieces: Sequence[Piece]
) -> None:
    printed: Counter[tuple[str, str]] = Counter()
    for piece in pieces:
        for component in ("", piece.id.rpartition("/")[0]):
            printed[component, inspection.identity(piece.name)] += piece.copies
    needed: dict[tuple[str, str], list[Placed]] = {}
    for entry in placed:
        if entry.piece_at not in inspection.blamed:
            needed.setdefault((entry.component, inspection.identity(entry.piece)), []).append(entry)
    unused = [
        p for p in pieces if (p.id.rpartition("/")[0], inspection.identity(p.name)) not in needed
    ]
    for key, entries in needed.items():
        name, count = entries[0].piece, sum(entry.copies for entry in entries)
        if key not in printed:
            message = f'The setup uses "{name}", which is not in {key[0] or "the kit"}.'
            names = [piece.name for piece in unused if piece.id.startswith(key[0])]
            nearest = inspection.suggest(name, names, "Check the spelling.")
            hint = f"{nearest} Or add a row for it, with a count above 0."
            finding = error("unknown-piece", message, entries[0].piece_at, hint, name)
        elif count > printed[key]:
            message = f'The setup uses {count:g} of "{name}", but the kit prints {printed[key]}.'
            hint = "Raise its count, or set up fewer."
            finding = error("too-few-pieces", message, entries[-1].piece_at, hint, name)
        else:
            continue
        inspection.findings.append(finding)


def _chooser(inspection: Inspection, place: Place, player: str) -> Calculator:
    chooser = Calculator(inspection, place)
    if player:
        chooser.facts["player"] = player
    return chooser


def _check_supply(
    inspection: Inspection, supply: Supply, pieces: Sequence[Piece], player: str
) -> None:
    table = inspection.table(supply.table, supply.place("table"))
    column = header(table, supply.column, supply.place("column"))
    rows = _chooser(inspection, supply.place("where"), player).rows_where(table.rows, supply.where)
    if any(row.place(column) in inspection.blamed for row in rows):
        return
    amounts = [number_in(inspection, row, column) for row in rows]
    stock = _stock(inspection, supply, pieces, player)
    needed, held = sum(amounts), sum(worth * copies for worth, copies in stock.items())
    chosen = player or supply.counters_where
    which = f'"{supply.counters}" ({chosen})' if chosen else f'"{supply.counters}"'
    if held < needed:
        message = f"The setup needs {needed:g} {column}, but the counters of {which} make {held:g}."
        hint = f"Print counters for {needed - held:g} more."
    elif not can_lay_out(amounts, stock):
        message = f"The counters of {which} cannot show each row's {column} at the same time."
        hint = "Print more of the small values."
    else:
        return
    place = supply.place("counters")
    inspection.findings.append(error("too-few-counters", message, place, hint, supply.counters))


def _stock(
    inspection: Inspection, supply: Supply, pieces: Sequence[Piece], player: str
) -> Counter[float]:
    """How many counters there are of each worth."""
    _check_component(inspection, supply.counters, supply.place("counters"))
    own = [piece for piece in pieces if piece.id.startswith(f"{supply.counters}/")]
    blank = dict.fromkeys((column for piece in own for column in piece.fields), "")
    rows = [Row(p.place.file, p.place.line or 0, blank | dict(p.fields)) for p in own]
    chooser = _chooser(inspection, supply.place("counters_where"), player)
    chosen = set(map(id, chooser.rows_where(rows, supply.counters_where)))
    stock: Counter[float] = Counter()
    for piece, row in zip(own, rows, strict=True):
        if id(row) in chosen and supply.worth:
            worth = header(
                Table(row.file, tuple(row.cells), ()), supply.worth, supply.place("worth")
            )
            stock[number_in(inspection, row, worth)] += piece.copies
        elif id(row) in chosen:
            stock[1] += piece.copies
    return stock


def _check_component(inspection: Inspection, name: str, named_at: Place) -> None:
    components = inspection.kit.settings.components
    if name not in components and inspection.lacks_a_table:
        raise KitError
    if name not in components:
        hint = did_you_mean(name, components, "Name a section of [components].")
        raise KitError(
            error("unknown-component", f'There is no component "{name}".', named_at, hint)
        )
