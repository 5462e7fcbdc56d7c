"""The board's legend: a sample of each thing that the map shows, and what it means."""

import math
from collections.abc import Iterable, Iterator

from generator.geometry import Size
from generator.kinds.board.board_map import BoardMap, LabelBlock, Symbol
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import (
    NOTHING,
    QUIET_INK,
    SUPPLIED,
    Lettering,
    column,
    padded,
    row,
    supplied_columns,
    symbol,
)
from generator.model.kit import Kit
from generator.model.names import sentence
from generator.model.neighbours import LAND, NEIGHBOUR_COLUMNS
from generator.model.table import Row
from generator.typeset.style import Style

WIDE, NARROW = 5.4, 3.2
"""The length of a line, in millimetres for each point of type size."""
FEWEST_IN_A_PART = 3


class Legend:
    def __init__(self, kit: Kit, spec: Board, rows: Iterable[Row], lettering: Lettering) -> None:
        self._kit, self._spec, self._rows, self._set = kit, spec, list(rows), lettering
        self._text = Style(points=lettering.panel_points)
        self._sample = Size(1.4 * self._text.points, 0.5 * self._text.points)

    def shapes(self, board: BoardMap) -> tuple[LabelBlock, ...]:
        """In one, two or three columns."""
        return self._in_columns(self._lines(board, WIDE), board.is_earth)

    def makeshifts(self, board: BoardMap) -> Iterator[list[tuple[LabelBlock, ...]]]:
        """For a map with little room: with shorter lines, and then in two parts."""
        entries = self._lines(board, NARROW)
        yield [self._in_columns(entries, board.is_earth)]
        if (half := len(entries) // 2) >= FEWEST_IN_A_PART:
            first, second = entries[:half], entries[half:]
            yield [self._in_columns(first, False), self._in_columns(second, board.is_earth)]

    def _lines(self, board: BoardMap, measure: float) -> list[LabelBlock]:
        width = measure * self._text.points
        return [
            row([self._in_margin(sample), self._set.wrapped(words, self._text, width, 0)], 2.5)
            for sample, words in (self._entries(board) if self._spec.legend else ())
        ]

    def _in_columns(self, entries: list[LabelBlock], has_credit: bool) -> tuple[LabelBlock, ...]:
        credit = "Coastline: Natural Earth" if has_credit else ""
        last = self._set.line(credit, Style(points=7, colour=QUIET_INK))
        shapes = []
        for count in (1, 2, 3) if entries or credit else ():
            length = max(math.ceil(len(entries) / count), 1)
            columns = [
                column(entries[i : i + length], 1.8, 0) for i in range(0, len(entries), length)
            ]
            shapes.append(padded(Symbol("panel"), column([row(columns, 6, 0), last], 3, 0), 4, 4))
        return tuple(shapes)

    def _in_margin(self, sample: LabelBlock) -> LabelBlock:
        size = Size(max(self._sample.width, sample.size.width), sample.size.height)
        centred = symbol(Symbol("panel"), size, sample)
        return centred._replace(items=centred.items[1:])

    def _entries(self, board: BoardMap) -> Iterator[tuple[LabelBlock, str]]:
        def sample(blank: Symbol) -> LabelBlock:
            return symbol(blank, self._sample)

        def square(blank: Symbol) -> LabelBlock:
            return symbol(blank, Size(self._sample.height, self._sample.height))

        has_seas = any(space.is_sea for space in board.spaces)
        if board.borders:
            yield sample(Symbol("border")), "Border between neighbours"
        if board.barriers:
            routed = {frozenset((route.link.a, route.link.b)) for route in board.routes}
            has_way = any({barrier.a, barrier.b} in routed for barrier in board.barriers)
            yield sample(Symbol("barrier")), "Barrier: no way across" + " but by a route" * has_way
        for kind in sorted(
            {route.link.kind for route in board.routes}, key=lambda k: (k != LAND, k)
        ):
            words = "route" if kind == LAND and has_seas else f"{kind} route"
            yield sample(Symbol("route", kind)), _capitalised(words)
        if one_way := [route.link.kind for route in board.routes if route.link.one_way]:
            yield sample(Symbol("arrow", min(one_way))), "One way only"
        if board.style == "regions":
            yield square(Symbol("spot")), "Where pieces stand"
        if any(space.capital for space in board.spaces):
            yield square(Symbol("dot")), _capitalised(self._set.columns["capital"])
        yield from self._label_entries()
        if has_seas:
            yield sample(Symbol("swatch", "sea")), "Sea space"
        for terrain, icon in sorted(
            {(s.terrain, s.icon) for s in board.spaces if s.terrain and not s.is_sea}
        ):
            yield (
                square(Symbol("icon", icon) if icon else Symbol("terrain", terrain)),
                _capitalised(terrain),
            )
        if board.is_earth and board.style == "regions":
            yield (
                sample(Symbol("swatch", "wild")),
                "Out of play" + " (no coloured edge)" * self._kit.settings.print.low_ink,
            )
        yield from self._supplied_entry()

    def _label_entries(self) -> Iterator[tuple[LabelBlock, str]]:
        columns, points = self._set.columns, self._text.points
        label = self._spec.number_label or _capitalised(columns["number"])
        examples: dict[bool, tuple[str, set[str]]] = {}
        for space in self._rows:
            if figures := space.get(columns["number"]):
                word = self._set.unit_word(space)
                examples.setdefault(bool(word), (figures[:4], set()))[1].add(word)
        for has_unit, (figures, words) in sorted(examples.items()):
            meaning = f"{label}: {', '.join(sorted(words)[:6])}" if has_unit else label
            yield self._set.number(figures, points, has_unit), meaning
        if owners := [owner for space in self._rows if (owner := space.get(columns["owner"]))]:
            yield self._set.tag(min(owners, key=len)[:12], 0.85 * points), "Owner at the start"

    def _supplied_entry(self) -> Iterator[tuple[LabelBlock, str]]:
        with_links = [not supplied_columns(row).isdisjoint(NEIGHBOUR_COLUMNS) for row in self._rows]
        which = "All" if all(with_links) else "Some"
        if self._set.has_supplied:
            also = f" {which} links are supplied too." if any(with_links) else ""
            mark = self._set.line(SUPPLIED, self._text)
            yield mark, f"Supplied by this kit, not stated by the game’s source.{also}"
        elif any(with_links):
            yield NOTHING, f"{which} links are supplied by this kit, not by the game’s source."


def _capitalised(words: str) -> str:
    return sentence(words.replace("_", " "))
