"""The panels that lie on a map: its title, its track and its legend."""

import math
from collections.abc import Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from generator.diagnostics import Finding
from generator.geometry import Size
from generator.kinds.appearance import icon_href
from generator.kinds.board.board_map import BoardMap, LabelBlock, Symbol, cost_of
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import (
    MAX_LABEL,
    NOTHING,
    QUIET_INK,
    SUPPLIED,
    BoardLettering,
    column,
    padded,
    row,
    supplied_columns,
    symbol,
)
from generator.kinds.board.maps.panel_placement import MapPanel
from generator.kinds.board.symbols import line_kind
from generator.kinds.board.track import Track, heading_style
from generator.model.edge_headers import edge_columns
from generator.model.kit import Kit
from generator.model.link_colours import colour_order, colour_words
from generator.model.links import LAND, ROAD
from generator.model.names import sentence
from generator.model.neighbours import NEIGHBOUR_COLUMNS, OTHER_LIST_COLUMNS, is_edge_list
from generator.model.table import Row
from generator.typeset.style import Style
from generator.words import entry_for, say, translated

WIDE, NARROW = 5.4, 3.2
"""The length of a line, in millimetres for each point of type size."""
FEWEST_IN_A_PART = 3


class PanelMaker:
    def __init__(
        self,
        kit: Kit,
        spec: Board,
        rows: Mapping[str, Row],
        lettering: BoardLettering,
        findings: list[Finding],
    ) -> None:
        self._kit, self._spec, self._set = kit, spec, lettering
        self._legend = Legend(kit, spec, rows.values(), lettering)
        self._track = Track(kit, spec, lettering, findings)

    def panels(self, board: BoardMap) -> list[MapPanel]:
        titles = _titles(self._kit, self._spec, self._set, board.size)
        panels = [] if self._spec.background else [MapPanel(titles, (0, 0))]
        if self._track.boxes:
            panels.append(MapPanel(self._track.shapes(board.size), (0, 1)))
        if legends := self._legend.shapes(board):
            corner = (1, 0) if self._track.boxes else (0, 1)
            panels.append(MapPanel(legends, corner, lambda: self._legend.makeshifts(board)))
        return panels


def _titles(
    kit: Kit, spec: Board, lettering: BoardLettering, board: Size
) -> tuple[LabelBlock, ...]:
    """Wide, and narrow."""
    title, subtitle = spec.title or kit.title, spec.subtitle or kit.settings.subtitle
    largest = min(max(min(board) / 13, 16), 48)
    shapes = []
    for points, width in ((largest, 4.2 * largest), (0.8 * largest, 2 * largest)):
        width = min(width, board.width - 30)
        name = lettering.wrapped(title, heading_style(kit, points), width)
        below = Style(points=max(0.32 * points, 9), italic=True)
        beneath = lettering.wrapped(subtitle, below, max(name.size.width, width / 2))
        words = column([name, beneath], 2)
        shapes.append(padded(Symbol("panel", "title"), words, 0.2 * points, 0.15 * points))
    return tuple(shapes)


class Legend:
    """A sample of each thing that the map shows, and what it means."""

    def __init__(
        self, kit: Kit, spec: Board, rows: Iterable[Row], lettering: BoardLettering
    ) -> None:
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
        credit = say("legend.coastline") if has_credit else ""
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
            yield sample(Symbol("border")), say("legend.border")
        if board.barriers:
            routed = {frozenset((route.link.a, route.link.b)) for route in board.routes}
            has_way = any({barrier.a, barrier.b} in routed for barrier in board.barriers)
            yield (
                sample(Symbol("barrier")),
                say("legend.barrier_with_route" if has_way else "legend.barrier"),
            )
        if board.rivers:
            yield sample(Symbol("river")), say("route_legend.river")
        spans_water = has_seas or (board.is_earth and board.style == "points")
        for blank, words in self._route_entries(board, spans_water):
            yield sample(blank), words
        if one_way := [line_kind(route.link) for route in board.routes if route.link.one_way]:
            yield sample(Symbol("arrow", min(one_way))), say("legend.one_way")
        if board.style == "regions":
            yield square(Symbol("spot")), say("legend.spot")
        if any(space.capital for space in board.spaces):
            yield (
                square(Symbol("dot")),
                _capitalised(self._spec.capital_column) or say("legend.capital"),
            )
        yield from self._label_entries(with_owner=not board.owners)
        for owner in board.owners:
            words = say("legend.owned", owner=owner.name[:MAX_LABEL])
            yield sample(Symbol("owner", owner.name)), words
        if board.owners and not all(s.owner or s.is_sea or s.colour for s in board.spaces):
            yield sample(Symbol("owner")), say("legend.neutral")
        if has_seas:
            yield sample(Symbol("swatch", "sea")), say("legend.sea")
        terrains = {(s.terrain, s.icon) for s in board.spaces if s.terrain and not s.is_sea}
        for terrain, icon in sorted(terrains):
            sign = Symbol("icon", icon) if icon else Symbol("terrain", terrain)
            yield square(sign), _capitalised(terrain)
        for icon in sorted({s.icon for s in board.spaces if s.is_sea or not s.terrain} - {""}):
            name = PurePosixPath(icon_href(icon).removeprefix("icon:").replace("\\", "/")).stem
            yield square(Symbol("icon", icon)), _capitalised(name.replace("-", " "))
        if board.is_earth and board.style == "regions":
            is_low_ink = self._kit.settings.print.low_ink
            words = say("legend.out_of_play_low_ink" if is_low_ink else "legend.out_of_play")
            yield sample(Symbol("swatch", "wild")), words
        yield from self._supplied_entry()

    def _route_entries(self, board: BoardMap, spans_water: bool) -> Iterator[tuple[Symbol, str]]:
        """A plain route needs no entry where its colour has one."""
        shown = {
            (line_kind(link), bool(slots))
            for link, _, slots, _ in board.routes
            if link.kind != LAND or not link.colour
        }
        for kind, has_slots in sorted(shown, key=lambda each: (each[0] != LAND, each)):
            entry = "legend.route" if kind == LAND and spans_water else entry_for("route", kind)
            if kind == LAND and has_slots:
                entry = "route_legend.space"
            elif kind == ROAD and board.style == "regions":
                entry = "route_legend.road"
            yield (
                Symbol("slot" if has_slots else "route", kind),
                say(entry, kind=_capitalised(kind)),
            )
        for colour in sorted({link.colour for link in board.links} - {""}, key=colour_order):
            words = say("route_legend.colour") if "#" in colour else colour_words(colour)
            yield Symbol("colour", colour), sentence(words)
        if costs := [r.link for r in board.routes if cost_of(r.link) and not r.slots]:
            table = self._kit.tables[self._spec.links or self._spec.table]
            header = is_edge_list(table) and edge_columns(table, self._spec.hide).length
            words = _capitalised(header[:MAX_LABEL]) if header else say("route_legend.cost")
            yield Symbol("cost", min(map(cost_of, costs), key=len)), words

    def _label_entries(self, with_owner: bool) -> Iterator[tuple[LabelBlock, str]]:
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
        owners = [owner for space in self._rows if (owner := space.get(columns["owner"]))]
        if owners and with_owner:
            yield (
                self._set.tag(min(map(translated, owners), key=len)[:12], 0.85 * points),
                say("legend.owner"),
            )

    def _supplied_entry(self) -> Iterator[tuple[LabelBlock, str]]:
        headers = (*NEIGHBOUR_COLUMNS, *OTHER_LIST_COLUMNS)
        with_links = [not supplied_columns(row).isdisjoint(headers) for row in self._rows]
        which = "all" if all(with_links) else "some" if any(with_links) else "no"
        if self._set.has_supplied:
            yield self._set.line(SUPPLIED, self._text), say(f"legend.supplied_and_{which}_links")
        elif any(with_links):
            yield NOTHING, say(f"legend.only_{which}_links")


def _capitalised(words: str) -> str:
    return sentence(translated(words).replace("_", " "))
