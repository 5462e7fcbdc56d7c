"""Moves set letters one by one, as SVG does: to listed places, to a length, and onto a curve.

Lengths are millimetres.
"""

import math
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from generator.geometry import MM_PER_PT, Point, rotation, scaling, translation
from generator.model.face import Glyph
from generator.typeset.textbox import Item
from generator.typeset.typeface import EM

_TIGHTEST = 0.15
"""Letters that are moved closer by this share of their width run into each other."""
_NARROWEST = 0.4
"""Of its width, a squeezed letter must keep this much."""


@dataclass(frozen=True, eq=False)
class Places:
    """What one element says of the letters in it, from its first on."""

    x: Sequence[float] = ()
    y: Sequence[float] = ()
    dx: Sequence[float] = ()
    dy: Sequence[float] = ()
    rotate: Sequence[float] = ()
    """The last holds for all further letters."""
    length: float | None = None
    stretches_glyphs: bool = False


class Placing(NamedTuple):
    """For the letters of one tag."""

    places: tuple[Places, ...]
    """From the innermost element outwards."""
    anchor: float
    """The share of the text that lies before its position."""


class Curve:
    def __init__(self, lines: Sequence[Sequence[Point]]) -> None:
        """Text leaps from the end of one line to the start of the next."""
        self._steps = [(a, b) for line in lines for a, b in pairwise(line) if a != b]
        self._ends = list(accumulate(math.dist(*step) for step in self._steps))
        self.length = self._ends[-1] if self._ends else 0
        self.is_closed = len(lines) == 1 and math.dist(lines[0][0], lines[0][-1]) < 0.01

    def at(self, distance: float) -> tuple[Point, float]:
        """The point, and the direction in degrees. Past its ends an open curve runs straight on."""
        distance = distance % self.length if self.is_closed else distance
        index = min(bisect_left(self._ends, distance), len(self._ends) - 1)
        (x1, y1), (x2, y2) = step = self._steps[index]
        back = (self._ends[index] - distance) / math.dist(*step)
        point = (x2 - (x2 - x1) * back, y2 - (y2 - y1) * back)
        return point, math.degrees(math.atan2(y2 - y1, x2 - x1))


@dataclass
class _Letter:
    item: Item
    x: float
    y: float
    """Of the left end of its baseline."""
    width: float
    turn: float = 0
    stretch: float = 1
    chunk: int = 0
    """Letters from one stated position to the next are anchored together."""

    @property
    def is_blank(self) -> bool:
        return not (self.item.icon or (self.item.run and self.item.run.text.strip()))


class Letters:
    """Those of a block, to be moved in the order of these methods."""

    def __init__(
        self, items: Sequence[Item], placing: Callable[[str], Placing], used: Counter[Places]
    ) -> None:
        """`used` tells how many letters each list has placed before."""
        singles = (single for item in items for single in _one_by_one(item))
        self._letters = [_Letter(i, i.box.x, i.box.bottom, i.box.width) for i in singles]
        self._placing, self.used = placing, used.copy()
        self.pen: Point = (0, 0)
        """Where further text goes on."""
        self.fitting = 1.0
        """The share of the text for which there is room."""

    def nudge(self, anchor: float) -> None:
        """For text that is wrapped in its place already."""
        down = 0.0
        for _, same in groupby(self._letters, attrgetter("item.line")):
            line, across = list(same), 0.0
            for letter in line:
                _, _, dx, dy = self._next(letter)
                across, down = across + (dx or 0), down + (dy or 0)
                letter.x, letter.y = letter.x + across, letter.y + down
            for letter in line:
                letter.x -= across * anchor

    def place(self, start: Point, drop: float, on_curve: bool) -> None:
        """For text that was set from the origin. Its baseline lies `drop` below each `y`."""
        (x, y), home, chunk = start, start[0], 0
        for before, letter in zip([None, *self._letters], self._letters, strict=False):
            if before and before.item.line != letter.item.line:
                x, y, chunk = home, y + letter.item.box.bottom - before.item.box.bottom, chunk + 1
            at_x, at_y, dx, dy = self._next(letter)
            if at_x is not None:
                x = home = at_x
            if at_y is not None and not on_curve:
                y = at_y
            chunk += at_x is not None or at_y is not None
            x, y = x + (dx or 0), y + (dy or 0)
            letter.x, letter.y, letter.chunk = x, y + drop, chunk
            x += letter.width
        self.pen = (x, y)
        for _, same in groupby(self._letters, attrgetter("chunk")):
            letters = list(same)
            self._set_lengths(letters)
            shown = [letter for letter in letters if not letter.is_blank] or letters
            width = shown[-1].x + shown[-1].width - letters[0].x
            shift = width * self._placing(letters[0].item.tag).anchor
            for letter in letters:
                letter.x -= shift
            self.pen = (letters[-1].x + letters[-1].width, y)

    def bend(self, curve: Curve, offset: float) -> None:
        """x becomes the way along the curve from `offset`, and y the distance from it."""
        shown = [letter for letter in self._letters if not letter.is_blank]
        if shown and curve.is_closed:
            width = max(each.x + each.width for each in shown) - min(each.x for each in shown)
            self.fitting = min(self.fitting, curve.length / (width or curve.length))
        for letter in () if curve.is_closed else shown:
            middle = letter.x + letter.width / 2  # SVG leaves out a letter whose middle is off.
            if not 0 <= offset + middle <= curve.length:
                room = curve.length - offset if middle > 0 else -offset
                self.fitting = min(
                    self.fitting, room / middle if 0 < room / (middle or 1) < 1 else 0
                )
        for letter in self._letters:
            (x, y), direction = curve.at(offset + letter.x + letter.width / 2)
            onto = translation(x, y) @ rotation(direction)
            letter.x, letter.y = onto.apply(-letter.width / 2, letter.y)
            letter.turn += direction
        self.pen = curve.at(curve.length)[0]

    def items(self) -> Iterator[Item]:
        for letter in self._letters:
            item = letter.item
            if not letter.turn and letter.stretch == 1:
                yield _moved(item, letter.x - item.box.x, letter.y - item.box.bottom)
            else:
                matrix = translation(letter.x, letter.y) @ rotation(letter.turn)
                matrix @= scaling(letter.stretch, 1)
                yield _moved(item, -item.box.x, -item.box.bottom)._replace(matrix=matrix)

    def _next(self, letter: _Letter) -> list[float | None]:
        """Turns the letter, and gives its x, y, dx and dy."""
        lists = [(places, self.used[places]) for places in self._placing(letter.item.tag).places]
        self.used.update(places for places, _ in lists)
        letter.turn = next((p.rotate[min(at, len(p.rotate) - 1)] for p, at in lists if p.rotate), 0)
        return [
            next((getattr(p, key)[at] for p, at in lists if at < len(getattr(p, key))), None)
            for key in ("x", "y", "dx", "dy")
        ]

    def _set_lengths(self, letters: list[_Letter]) -> None:
        nests = [self._placing(letter.item.tag).places for letter in letters]
        depths = {p: len(nest) - nest.index(p) for nest in nests for p in nest if p.length}
        for places in sorted(depths, key=depths.__getitem__, reverse=True):
            inside = [index for index, nest in enumerate(nests) if places in nest]
            own, after = letters[inside[0] : inside[-1] + 1], letters[inside[-1] + 1 :]
            start, wanted = own[0].x, places.length or 0
            width = own[-1].x + own[-1].width - start
            if width <= 0 or not (places.stretches_glyphs or own[1:]):
                continue
            for index, letter in enumerate(own):
                if places.stretches_glyphs:
                    letter.x = start + (letter.x - start) * wanted / width
                    letter.width *= wanted / width
                    letter.stretch *= wanted / width
                else:
                    letter.x += (wanted - width) * index / (len(own) - 1)
            for letter in after:
                letter.x += wanted - width
            least = _NARROWEST if places.stretches_glyphs else 1 - _TIGHTEST
            self.fitting = min(self.fitting, wanted / (width * least))


def _one_by_one(item: Item) -> Iterator[Item]:
    """An accent stays with its letter."""
    run = item.run
    if run is None:
        yield item
        return
    letters: list[list[Glyph]] = []
    for glyph in run.glyphs:
        if not letters or (glyph.text and glyph.advance):
            letters.append([])
        letters[-1].append(glyph)
    x = run.x
    for glyphs in letters:
        single = run._replace(text="".join(g.text for g in glyphs), glyphs=tuple(glyphs), x=x)
        width = single.advance * run.points * MM_PER_PT / EM
        yield item._replace(box=item.box._replace(x=x, width=width), run=single)
        x += width


def _moved(item: Item, dx: float, dy: float) -> Item:
    run, icon = item.run, item.icon
    return item._replace(
        box=item.box.moved(dx, dy),
        run=run and run._replace(x=run.x + dx, y=run.y + dy),
        icon=icon and (icon[0], icon[1].moved(dx, dy), icon[2]),
    )
