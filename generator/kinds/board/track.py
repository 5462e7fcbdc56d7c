"""The track of numbered boxes that any board can have."""

import math
from collections.abc import Mapping

from generator.diagnostics import Finding, KitError, counted, error, quoted, warning
from generator.geometry import Size
from generator.kinds.board.board_map import LabelBlock, Symbol
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import (
    MAX_LABEL,
    QUIET_INK,
    SMALLEST_TYPE,
    BoardLettering,
    column,
    moved,
    padded,
    row,
    symbol,
)
from generator.model.kit import Kit
from generator.model.notation import in_jinja, names_in
from generator.model.reads import Watched, note_read
from generator.model.table import parse_number
from generator.play.odds.amounts import Amounts
from generator.templating.sandbox import evaluate
from generator.typeset.style import Style
from generator.words import say

MAX_TRACK = 200
_LAST = 0
"""Stands for the number of the last box until the length is known."""
_GAP = 1.5
_BOX_MARGIN = 0.9


def heading_style(kit: Kit, points: float) -> Style:
    return Style("heading", points, bold=True, colour=kit.settings.theme.accent)


class Track:
    def __init__(
        self, kit: Kit, spec: Board, lettering: BoardLettering, findings: list[Finding]
    ) -> None:
        self._kit, self._spec, self._set, self._findings = kit, spec, lettering, findings
        try:
            labels = _labels(spec)
            length = _length(kit, spec) if spec.track != 0 else max(labels, default=0)
            self._check_labels(labels, length)
            if _LAST in labels:
                labels[length] = labels.pop(_LAST)
        except KitError as problem:
            findings += problem.findings
            labels, length = {}, 0
        self.boxes = [self._box(n, labels.get(n, ""), any(labels)) for n in range(1, length + 1)]

    def shapes(self, board: Size) -> tuple[LabelBlock, ...]:
        """In the fewest rows that the board has room for, and in more."""
        boxes, label = self.boxes, self._spec.track_label
        look = heading_style(self._kit, 1.5 * self._set.panel_points)
        heading = self._set.line(say("board.track") if label is None else label, look)
        in_a_row = max((board.width - 26) // (self._spec.track_box + _GAP), 1)
        fewest_rows = math.ceil(len(boxes) / in_a_row)
        shapes = []
        for rows in (fewest_rows, 2 * fewest_rows, 4 * fewest_rows) if boxes else ():
            length = math.ceil(len(boxes) / rows)
            lines = [row(boxes[i : i + length], _GAP) for i in range(0, len(boxes), length)]
            shapes.append(padded(Symbol("panel"), column([heading, *lines], _GAP, 0), 4, 4))
        return tuple(shapes)

    def _check_labels(self, labels: Mapping[int, str], length: int) -> None:
        last = max((number for number, label in labels.items() if label), default=0)
        if last > length:
            message = (
                f"Box {last} has a label, but the track has {counted(length, 'box', 'boxes')}."
            )
            hint = "Make the track longer, or take the label out."
            # A track that follows a fact is meant to be tried at other lengths.
            severity = warning if isinstance(self._spec.track, str) else error
            place = self._spec.place("track_labels")
            self._findings.append(severity("bad-track", message, place, hint))

    def _box(self, number: int, label: str, has_labels: bool) -> LabelBlock:
        """Beside labels, all numbers stand small at the top."""
        side, blank = self._spec.track_box, Symbol("panel", "box")
        points = (0.5 if has_labels else 0.9) * side
        figures = self._set.line(str(number), Style(points=points, bold=True, colour=QUIET_INK))
        if not has_labels:
            return symbol(blank, Size(side, side), figures)
        room = Size(side - 2 * _BOX_MARGIN, side - 3 * _BOX_MARGIN - figures.size.height)
        words, top = self._fitted(label, room), 1.5 * _BOX_MARGIN
        middle = top + figures.size.height + room.height / 2
        items = (
            *symbol(blank, Size(side, side)).items,
            *moved(figures, (side - figures.size.width) / 2, top),
            *moved(words, (side - words.size.width) / 2, middle - words.size.height / 2),
        )
        return LabelBlock(Size(side, side), items)

    def _fitted(self, label: str, room: Size) -> LabelBlock:
        points = max(0.45 * self._spec.track_box, SMALLEST_TYPE)
        while True:
            words = self._set.wrapped(label[:MAX_LABEL], Style(points=points), room.width)
            if words.size.fits_in(room) and len(label) <= MAX_LABEL:
                return words
            if points <= SMALLEST_TYPE:
                message = f"{quoted([label])} does not fit in a box of the track."
                hint = "Shorten it, or set a larger track_box."
                place = self._spec.place("track_labels")
                self._findings.append(error("label-too-long", message, place, hint))
                return words
            points = max(points - 0.5, SMALLEST_TYPE)


def _labels(spec: Board) -> dict[int, str]:
    """By the number of the box."""
    stated = spec.track_labels
    pairs = stated.items() if isinstance(stated, Mapping) else enumerate(stated, start=1)
    labels = {}
    for key, label in pairs:
        number = _LAST if key == "last" else parse_number(str(key))
        if not isinstance(number, int) or not (1 <= number <= MAX_TRACK or key == "last"):
            hint = f'Give each label the number of its box, up to {MAX_TRACK}: {{ 3 = "Night" }}.'
            place = spec.place("track_labels")
            raise KitError(error("bad-track", f'A track has no box "{key}".', place, hint))
        labels[number] = label.strip()
    return labels


def _length(kit: Kit, spec: Board) -> int:
    place, typed = spec.place("track"), spec.track
    length = (
        evaluate(in_jinja(typed), _names(kit, typed), place) if isinstance(typed, str) else typed
    )
    if not isinstance(length, int | float) or length not in range(MAX_TRACK + 1):
        hint = f"Use a whole number from 0 to {MAX_TRACK}, or a fact that is one."
        raise KitError(error("bad-track", "This is no length for a track.", place, hint))
    return int(length)


def _names(kit: Kit, expression: str) -> Mapping[str, object]:
    if "play" not in names_in(expression) or not kit.settings.play:
        return kit.facts
    note_read("settings", "play.rounds")
    amounts = Amounts(kit)  # The checks of [play] say what is wrong with it.
    rounds = amounts.whole(kit.settings.play, "rounds", 0, MAX_TRACK)
    return Watched("facts", {**kit.facts, "play": {"rounds": rounds}})
