"""The panels that lie on a map: its title, its track and its legend."""

import math
from collections.abc import Mapping

from generator.diagnostics import Finding, KitError, error
from generator.geometry import Size
from generator.kinds.board.board_map import BoardMap, LabelBlock, Symbol
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import QUIET_INK, Lettering, column, padded, row, symbol
from generator.kinds.board.legend import Legend
from generator.kinds.board.maps.panel_placement import MapPanel
from generator.model.kit import Kit
from generator.model.notation import in_jinja
from generator.model.table import Row
from generator.templating.sandbox import evaluate
from generator.typeset.style import Style

MAX_TRACK = 200


class Furnisher:
    def __init__(
        self,
        kit: Kit,
        spec: Board,
        rows: Mapping[str, Row],
        lettering: Lettering,
        findings: list[Finding],
    ) -> None:
        self._kit, self._spec, self._set = kit, spec, lettering
        self._legend = Legend(kit, spec, rows.values(), lettering)
        self._accent = Style("heading", bold=True, colour=kit.settings.theme.accent)
        try:
            self._boxes = _track_length(kit, spec)
        except KitError as problem:
            findings += problem.findings
            self._boxes = 0

    def panels(self, board: BoardMap) -> list[MapPanel]:
        panels = [] if self._spec.background else [MapPanel(self._titles(board), (0, 0))]
        if self._boxes:
            panels.append(MapPanel(self._tracks(board), (0, 1)))
        if legends := self._legend.shapes(board):
            corner = (1, 0) if self._boxes else (0, 1)
            panels.append(MapPanel(legends, corner, lambda: self._legend.makeshifts(board)))
        return panels

    def _titles(self, board: BoardMap) -> tuple[LabelBlock, ...]:
        title = self._spec.title or self._kit.title
        subtitle = self._spec.subtitle or self._kit.settings.subtitle
        largest = min(max(min(board.size) / 13, 16), 48)
        shapes = []
        for points, width in ((largest, 4.2 * largest), (0.8 * largest, 2 * largest)):
            width = min(width, board.size.width - 30)
            name = self._set.wrapped(title, self._accent._replace(points=points), width)
            below = Style(points=max(0.32 * points, 9), italic=True)
            words = column(
                [name, self._set.wrapped(subtitle, below, max(name.size.width, width / 2))], 2
            )
            shapes.append(padded(Symbol("panel", "title"), words, 0.2 * points, 0.15 * points))
        return tuple(shapes)

    def _tracks(self, board: BoardMap) -> tuple[LabelBlock, ...]:
        side = self._spec.track_box
        figures = Style(points=0.9 * side, bold=True, colour=QUIET_INK)
        boxes = [
            symbol(Symbol("panel", "box"), Size(side, side), self._set.line(str(n + 1), figures))
            for n in range(self._boxes)
        ]
        look = self._accent._replace(points=1.5 * self._set.panel_points)
        heading = self._set.line(self._spec.track_label, look)
        fewest_rows = math.ceil(len(boxes) / max((board.size.width - 26) // (side + 1.5), 1))
        shapes = []
        for rows in (fewest_rows, 2 * fewest_rows, 4 * fewest_rows):
            length = math.ceil(len(boxes) / rows)
            lines = [row(boxes[i : i + length], 1.5) for i in range(0, len(boxes), length)]
            shapes.append(padded(Symbol("panel"), column([heading, *lines], 1.5, 0), 4, 4))
        return tuple(shapes)


def _track_length(kit: Kit, spec: Board) -> int:
    place = spec.place("track")
    typed = spec.track
    length = evaluate(in_jinja(typed), kit.facts, place) if isinstance(typed, str) else typed
    if not isinstance(length, int | float) or length not in range(MAX_TRACK + 1):
        hint = f"Use a whole number from 0 to {MAX_TRACK}, or a fact that is one."
        raise KitError(error("bad-track", "This is no length for a track.", place, hint))
    return int(length)
