"""A counter for each row of a table."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, error
from generator.kinds import appearance
from generator.kinds.appearance import Cells
from generator.kinds.counters.keys import USUAL_VALUES, Counters
from generator.kinds.counters.units import UnitColumns, unit_columns
from generator.kinds.picture_faces import Beside, PictureFaces, is_picture_back
from generator.kinds.rows import MAX_COMPONENT_COPIES, PieceRow, entries
from generator.load.picture_files import is_picture_name
from generator.model.columns import (
    back_columns,
    hidden_columns,
    name_and_count_columns,
    unknown_column,
    without_columns,
)
from generator.model.kit import Kit
from generator.model.names import UniqueSlugs
from generator.model.piece import Flat, Piece, Templated
from generator.model.table import TITLE_COLUMNS, Row, Table, column_key
from generator.model.views import Cell, RowView
from generator.words import Said, original, translated

COUNTER = "counters/counter.svg"
PLAIN_BACK = "counters/plain-back.svg"
ROOM = {"square": (0.82, 0.82), "round": (0.66, 0.74), "hex": (0.58, 0.82)}
"""For the content, as shares of the counter's width and height."""
_WIDE_LETTER = re.compile(r"[MWmw]|[^\x00-\u03ff]")
LABEL_REACH = 0.28
"""Of its height: this far from the middle, a circle or hexagon is still wide enough for a word."""


class Counter(NamedTuple):
    entry: PieceRow
    rows: tuple[Row, ...]
    """Its own row, and then the one that it is repeated for."""
    visible: tuple[Row, ...]
    """The same, without their hidden columns."""
    name: Cell
    """As its own row has it."""


def counter_pieces(kit: Kit, spec: Counters, findings: list[Finding]) -> list[Piece]:
    if spec.shape == "round" and spec.size.width != spec.size.height:
        message = f"A round counter cannot measure {spec.size}."
        hint = "Give one length, its diameter."
        findings.append(error("bad-counter-size", message, spec.place("size"), hint))
        return []
    tables = [kit.tables[name] for name in spec.row_tables]
    figures = value_columns(spec, tables, findings)
    counters = list(_counters(kit, spec, figures, findings))
    faces = PictureFaces(kit, spec, findings)
    units = unit_columns(spec, tables[0])
    pieces = [_piece(kit, spec, counter, figures, units, faces, findings) for counter in counters]
    pictured = [
        (index, counter)
        for index, counter in enumerate(counters)
        if not (spec.template or Cells(counter.visible).own(appearance.TEMPLATE))
        if Cells(counter.visible).own(appearance.IMAGE)
    ]
    files = [Cells(counter.visible).own(appearance.IMAGE) for _, counter in pictured]
    beside = _beside([counter for _, counter in pictured], [*figures, *filter(None, units)])
    if faces.are_finished(files, spec.face_size, beside):
        for (index, counter), file in zip(pictured, files, strict=True):
            pieces[index] = _finished(pieces[index], counter, file, faces)
    return pieces


def _beside(counters: Sequence[Counter], figures: Sequence[str]) -> Beside:
    more = (*figures, *appearance.LABEL, *appearance.ICON, *appearance.COLOUR)
    if any(Cells(each.visible, back=True).get(more) for each in counters):
        return "more"
    return "names" if any(each.name for each in counters) else "nothing"


def _finished(piece: Piece, counter: Counter, file: Cell, faces: PictureFaces) -> Piece:
    own_back = Cells(counter.visible, back=True).own(appearance.IMAGE)
    return piece._replace(
        front=faces.front(file, piece.size, _views(counter)),
        back=faces.back(own_back, piece.size) if own_back else piece.back,
    )


def _views(counter: Counter) -> dict[str, RowView]:
    return dict(zip(("row", "repeat"), map(RowView, counter.rows), strict=False))


def whole_back(rows: Sequence[Row]) -> Cell:
    """The picture or template in the column `back`."""
    cell = Cells(tuple(rows)).own(["back"])
    return cell if is_picture_name(cell) else Cell("", cell.place)


def value_columns(spec: Counters, tables: Sequence[Table], findings: list[Finding]) -> list[str]:
    def found(name: str) -> bool:
        return any(table.column(name, *back_columns(name)) for table in tables)

    place = spec.place("values")
    findings += (unknown_column(tables[0], name, place) for name in spec.values if not found(name))
    figures = [name for name in spec.values or USUAL_VALUES if found(name)]
    shown = (name for name in spec.show if column_key(name) not in map(column_key, figures))
    hidden = {column_key(c) for table in tables for c in hidden_columns(table, spec)}
    return [name for name in (*figures, *shown) if found(name) and column_key(name) not in hidden]


def _counters(
    kit: Kit, spec: Counters, figures: Sequence[str], findings: list[Finding]
) -> Iterator[Counter]:
    title_column, _ = name_and_count_columns(kit.tables[spec.table], spec, [])
    other_uses = (*appearance.APPEARANCE, *figures)
    hidden = hidden_columns(kit.tables[spec.table], spec)
    own = []
    for entry in entries(
        kit, spec, findings, (*appearance.COLOUR, *appearance.ICON, *appearance.LABEL, *figures)
    ):
        visible = without_columns(entry.row, hidden)
        name = appearance.printed_name(visible, title_column, other_uses)
        own.append(Counter(entry, (entry.row,), (visible,), name))
    sets = kit.tables.get(spec.repeat_for)
    if sets is None:
        yield from own
        return
    total = len(sets.rows) * sum(counter.entry.copies for counter in own)
    if total > MAX_COMPONENT_COPIES or not sets.rows:
        message = (
            f"Repeating for the {len(sets.rows)} rows of {sets.file} gives {total:,} counters."
        )
        hint = f"Add or remove rows: one component can have from 1 to {MAX_COMPONENT_COPIES:,}."
        findings.append(error("bad-repeat", message, spec.place("repeat_for"), hint))
        return
    slugs = UniqueSlugs()
    for row in sets.rows:
        prefix = row.get(set_name_column(sets))
        its_visible = without_columns(row, hidden_columns(sets, spec))
        for counter in own:
            entry = counter.entry
            own_id = slugs(f"{original(prefix)} {entry.id.rpartition('/')[2]}")
            shown = f"{translated(prefix)} {entry.name}".strip()
            own_name = f"{original(prefix)} {original(entry.name)}".strip()
            said = shown if shown == own_name else Said(shown, own_name)
            entry = entry._replace(id=f"{spec.key}/{own_id}", name=said)
            yield Counter(entry, (entry.row, row), (*counter.visible, its_visible), counter.name)


def set_name_column(sets: Table) -> str:
    visible = [column for column in sets.columns if column not in sets.hidden] or sets.columns
    return next((c for c in map(sets.column, TITLE_COLUMNS) if c in visible), None) or visible[0]


def _piece(
    kit: Kit,
    spec: Counters,
    counter: Counter,
    figures: Sequence[str],
    units: UnitColumns,
    faces: PictureFaces,
    findings: list[Finding],
) -> Piece:
    def design(cells: Cells, usual: Templated) -> Templated:
        problems: list[Finding] = []
        look = _look(spec, counter, cells, figures, units, problems)
        # A kit's own template may know more types than we do.
        findings.extend(() if spec.template or cells.own(appearance.TEMPLATE) else problems)
        look["colour"] = cells.colour(kit.settings.theme.accent, findings)
        return cells.design(usual)._replace(values={**_views(counter), "counter": look})

    usual = Templated(spec.template or COUNTER, place=spec.place("template"))
    front, behind = design(Cells(counter.visible), usual), Cells(counter.visible, back=True)
    back = None
    named = whole_back(counter.visible) or Cell(spec.back, spec.place("back"))
    if is_picture_back(named) and not behind.own(appearance.TEMPLATE):
        back = faces.back(named, spec.face_size)
    elif named:
        back = design(behind, Templated(str(named), place=named.place))
    elif behind.own((*appearance.APPEARANCE, *figures, *filter(None, units))):
        back = design(behind, front)
    elif kit.asks_for_backs(spec):
        back = design(behind, Templated(PLAIN_BACK, place=spec.place()))
    entry = counter.entry
    return Piece(
        entry.id,
        "counter",
        entry.name,
        spec.face_size,
        front,
        back,
        entry.copies,
        entry.row.place(),
        spec.shape,
        spec.bleed,
        Flat(advised_safe=spec.safe or 1, in_strips=True),
        "token",
        fields={k: v for row in reversed(counter.rows) for k, v in row.cells.items() if v},
    )


def _look(
    spec: Counters,
    counter: Counter,
    cells: Cells,
    figures: Sequence[str],
    units: UnitColumns,
    findings: list[Finding],
) -> dict[str, object]:
    """What a template finds under `counter`."""
    values = [cells.get([column]) for column in figures]
    # A blank before another figure keeps its place, so that none is read as its neighbour.
    while values and not values[-1]:
        values.pop()
    has_labels = any(row.header(column) for row in counter.visible for column in appearance.LABEL)
    unit, image = units.symbol(cells, findings), cells.get(appearance.IMAGE)
    # The coin "5" needs no name. The 5th Division does, even with a strength of 5.
    name_shows = not has_labels and (unit or counter.name not in values)
    label = cells.get(appearance.LABEL) or (counter.name if name_shows else "")
    emblem = cells._replace(rows=tuple(without_columns(r, units) for r in cells.rows)).emblem()
    return {
        "label": label,
        "label_length": len(label) + len(_WIDE_LETTER.findall(label)),
        "figures": values,
        "emblem": emblem,
        "image": image,
        "unit": unit,
        "room": _room(spec, bool(label) and not values, bool(emblem or image or unit)),
        "shape": spec.shape,
        "ground": spec.ground,
        "safe": spec.safe,
        "back": cells.back,
        "reduced": cells.back and any(cells.own([column]) for column in figures),
    }


def _room(spec: Counters, ends_in_label: bool, has_picture: bool) -> tuple[float, ...]:
    """The x, y, width and height of the content."""
    (width, height), (across, down) = spec.face_size, ROOM[spec.shape]
    wide = min(width * across, width - 2 * spec.safe)
    above = below = min(height * down, height - 2 * spec.safe) / 2
    if ends_in_label and spec.shape != "square":
        below = min(below, height * LABEL_REACH)
        above = above if has_picture else below
    return (width - wide) / 2, height / 2 - above, wide, above + below
