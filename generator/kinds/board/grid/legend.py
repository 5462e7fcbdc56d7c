"""What stands round a grid: its title above, and a strip below for the track and the legend."""

import math
from collections.abc import Iterator, Sequence
from itertools import product

from generator.geometry import Size
from generator.kinds.board.board_map import LabelBlock, Symbol
from generator.kinds.board.grid.grid_map import GridMap
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import (
    MAX_LABEL,
    QUIET_INK,
    SUPPLIED,
    BoardLettering,
    column,
    moved,
    padded,
    row,
    supplied_columns,
    symbol,
)
from generator.kinds.board.track import heading_style
from generator.model.grid import ALONG_SIDES, terrain_key
from generator.model.kit import Kit
from generator.model.names import sentence
from generator.typeset.style import Style
from generator.words import one_line, say, translated

GAP = 3.0
_SAMPLE = Size(10.5, 9.5)
_TEXT = Style(points=8.5)
_NOTE = Style(points=7, italic=True, colour=QUIET_INK)
_LINE = 30.0
_WORDS = {
    "road": "grid.road",
    "railway": "grid.railway",
    "river": "grid.river",
    "wall": "grid.wall",
    "bridge": "grid.bridge",
}


def heading(kit: Kit, spec: Board, lettering: BoardLettering, width: float) -> LabelBlock:
    """The subtitle follows on the same line if it has room."""
    points = min(max(width / 9, 16), 32)
    title = lettering.wrapped(spec.title or kit.title, heading_style(kit, points), width, 0)
    words = spec.subtitle or kit.settings.subtitle
    subtitle = lettering.wrapped(words, Style(points=0.5 * points, italic=True), width, 0)
    beside = row([title, subtitle], 0.25 * points, 0.8)
    return beside if beside.size.width <= width else column([title, subtitle], 1, 0)


def legend_shapes(grid_map: GridMap, lettering: BoardLettering) -> list[LabelBlock]:
    """In every number of rows."""
    entries = []
    for sample, words, note in _entries(grid_map, lettering) if grid_map.spec.legend else ():
        spare = max(_SAMPLE.width - sample.size.width, 0), _SAMPLE.height - sample.size.height
        size = Size(sample.size.width + spare[0], _SAMPLE.height)
        lines = lettering.wrapped(words, _TEXT, _LINE, 0), lettering.wrapped(note, _NOTE, _LINE, 0)
        centred = LabelBlock(size, moved(sample, spare[0] / 2, spare[1] / 2))
        entries.append(row([centred, column(lines, 0.5, 0)], 1.2))
    shapes = []
    for rows in dict.fromkeys(math.ceil(len(entries) / n) for n in range(1, len(entries) + 1)):
        columns = [column(entries[i : i + rows], 0.4, 0) for i in range(0, len(entries), rows)]
        shapes.append(padded(Symbol("panel"), row(columns, 3, 0), 3, 2))
    return shapes


def _entries(grid_map: GridMap, lettering: BoardLettering) -> Iterator[tuple[LabelBlock, str, str]]:
    """A sample, what it is, and what it does."""
    spec, features, rows = grid_map.spec, grid_map.features, grid_map.rows.values()
    notes = {terrain_key(name): terrain.note for name, terrain in spec.terrains.items()}
    barred = set(map(terrain_key, spec.impassable))
    # Open ground first.
    for key, area in sorted(grid_map.terrains.items(), key=lambda t: bool(t[1].look.pattern)):
        if key or len(grid_map.terrains) > 1:
            note = _note(notes.get(key or "clear", ""), key in barred)
            name = sentence(one_line(area.name, MAX_LABEL)) or say("grid.clear")
            yield symbol(Symbol("terrain", key), _SAMPLE), name, note
    ways = (pairs for feature, pairs in features.items() if feature not in ALONG_SIDES)
    has_bridge = any(pairs & features.get("river", set()) for pairs in ways)
    for feature in (*features, *["bridge"] * has_bridge):
        note = _note(notes.get(feature, ""), feature in {"wall", *barred})
        yield symbol(Symbol("route", feature), _SAMPLE), say(_WORDS[feature]), note
    cells, columns = grid_map.lettering, lettering.columns
    if any(map(lettering.capitals.has_one, rows)):
        yield cells.star(_TEXT.points), lettering.capital_word, ""
    for _, owner in sorted(cells.owners.items()):
        yield cells.tag(owner, "", _TEXT.points), say("grid.owned", owner=owner[:MAX_LABEL]), ""
    if figures := next(filter(None, (space.get(columns["number"]) for space in rows)), ""):
        label = spec.number_label or sentence(translated(columns["number"]).replace("_", " "))
        yield cells.tag("", figures[:4], _TEXT.points), label, ""
    if any(map(supplied_columns, rows)):
        yield lettering.line(SUPPLIED, _TEXT), "", say("legend.supplied_and_no_links")


def _note(own: str, is_barred: bool) -> str:
    """The printed rules tell players to look in the legend for our word."""
    word = say("grid.impassable")
    if not is_barred or word.casefold() in own.casefold():
        return own
    return f"{word}. {sentence(own)}" if own else word


def strip(panels: Sequence[Sequence[LabelBlock]], width: float) -> LabelBlock:
    """The panels in rows, each in the shape that makes the whole lowest. They fill the width."""
    fitting = [
        [s for s in shapes if s.size.width <= width] or [min(shapes, key=lambda s: s.size.width)]
        for shapes in panels
        if shapes
    ]
    trials = (_in_rows(blocks, width) for blocks in product(*fitting))
    return min(trials, key=lambda block: round(block.size.height))


def _in_rows(blocks: Sequence[LabelBlock], width: float) -> LabelBlock:
    rows: list[list[LabelBlock]] = []
    for block in blocks:
        if not rows or sum(b.size.width + GAP for b in rows[-1]) + block.size.width > width:
            rows.append([])
        rows[-1].append(block)
    lines = []
    for line in rows:
        spare = max(width + GAP - sum(block.size.width + GAP for block in line), 0) / len(line)
        height = max(block.size.height for block in line)
        lines.append(row([_grown(b, Size(b.size.width + spare, height)) for b in line], GAP))
    return column(lines, GAP)


def _grown(panel: LabelBlock, size: Size) -> LabelBlock:
    frame, *content = panel.items
    assert isinstance(frame, Symbol)
    return symbol(frame, size, LabelBlock(panel.size, tuple(content)))
