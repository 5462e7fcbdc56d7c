"""Reads `<text>` and Inkscape's `<flowRoot>` as passages: stretches of text with their place."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import multimode
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing.svg import values
from generator.drawing.svg.document import MAX_DEPTH, Document, name_of, too_complex
from generator.drawing.svg.state import XML_SPACE, State
from generator.geometry import Point, scale_of
from generator.typeset.letters import Places

LINE_BREAK = "\u2028"
"""A line break that is meant, as against the line ends of the SVG file itself."""
INKSCAPE_LEADING = 1.25
JOINED = "data-joined"
"""Marks text whose letters an editor placed one by one, before the cells were filled in."""

_INLINE = frozenset(("tspan", "a", "textPath", "flowSpan", "flowPara", "flowDiv", "flowLine"))
_PARAGRAPHS = ("flowPara", "flowLine")
_SODIPODI_ROLE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role"
_SPACE = re.compile(r"[ \t\r\n]{2,}|[\t\r\n]")
_SPACE_AT_BREAK = re.compile(f" ?{LINE_BREAK} ?")
_POSITIONS = ("x", "y", "dx", "dy")
_PLACING = frozenset((*_POSITIONS, "rotate", "textLength", _SODIPODI_ROLE))
_EDITORS_FRAMES = ("shape-inside", "inline-size")
_NO_PLACES = Places()


class Node(NamedTuple):
    state: State
    places: Places
    """In millimetres."""


class Stretch(NamedTuple):
    text: str
    nest: tuple[Node, ...]
    """The elements that it stands in, from the `<text>` inwards. Without text, one opens here."""

    @property
    def state(self) -> State:
        return self.nest[-1].state


class Passage(NamedTuple):
    """Text that is set in one go. A coordinate of None follows on from the last passage."""

    stretches: tuple[Stretch, ...]
    at: tuple[float | None, float | None] = (None, None)
    shift: Point = (0, 0)
    by_letter: bool = False
    """Each letter has to be moved as the places of its nest say."""
    curve: State | None = None
    """Its `<textPath>`."""


class TextElement:
    def __init__(self, element: Element, state: State, document: Document, wraps: bool) -> None:
        self._root, self._document, self._wraps = state, document, wraps
        self._is_joined = JOINED in state.own
        self._scale = scale_of(state.matrix)
        self._has_text, self._baseline = False, 0.0
        self._is_kerned = False
        self.dropped = ""
        """An attribute that moves single letters, and that was meant for other letters."""
        self._parts = list(self._walk(element, state, ()))

    def passages(self) -> list[Passage]:
        parts = self._parts
        if self._wraps:
            is_moved = any(part.nest[-1].places is not _NO_PLACES for part in parts)
            return [Passage(_spaced(parts, True), by_letter=is_moved)]
        if not any(_is_by_letter(part) for part in parts if not part.text):
            return list(self._lines())
        groups = groupby(_spaced(parts, False), _curve_of)
        return [
            Passage(tuple(same), by_letter=True, curve=curve and curve.state)
            for curve, same in groups
        ]

    def tracking(self, passage: Passage) -> State | None:
        """Illustrator kerns by the letter spacing of tspans. This one's is that of the whole."""
        if not self._is_kerned:
            return None
        line = _line_of(passage.stretches[0])
        states = [p.state for p in self._parts if not p.text and p.nest[1:] and _line_of(p) == line]
        by_spacing = {state.looks.get("letter-spacing", "0"): state for state in states}
        usual = multimode(state.looks.get("letter-spacing", "0") for state in states)
        least = min(usual, key=lambda text: abs(sum(values.numbers(text))), default="")
        return by_spacing.get(least)

    def _walk(self, element: Element, state: State, around: tuple[Node, ...]) -> Iterator[Stretch]:
        if len(around) > MAX_DEPTH:
            raise too_complex(self._document.file, f"nests more than {MAX_DEPTH} deep")
        nest = (*around, Node(state, self._places(state)))
        yield Stretch("", nest)
        holds_text = state.name not in ("flowRoot", "flowDiv")
        if element.text and holds_text:
            yield self._stretch(element.text, nest)
        for child in element:
            name = name_of(child)
            if name in _INLINE and (inner := state.child(child)).own.get("display") != "none":
                yield from self._walk(child, inner, nest)
                if name in _PARAGRAPHS:
                    yield Stretch(LINE_BREAK, (*nest, Node(inner, _NO_PLACES)))
            elif name in ("br", "tbreak"):
                yield Stretch(LINE_BREAK, nest)
            elif name not in ("flowRegion", "title", "desc", "metadata", *_INLINE) and (
                text := "".join(child.itertext())
            ):
                yield self._stretch(text, nest)
            if child.tail and holds_text:
                yield self._stretch(child.tail, nest)

    def _stretch(self, text: str, nest: tuple[Node, ...]) -> Stretch:
        self._has_text = self._has_text or not text.isspace()
        return Stretch(text, nest)

    def _places(self, state: State) -> Places:
        own = state.own
        if _PLACING.isdisjoint(own):
            return _NO_PLACES
        x, y, dx, dy = (_listed(state, key) for key in _POSITIONS)
        rotate = values.numbers(own.get("rotate", ""))
        if self._wraps and not self._root.own.keys().isdisjoint(_EDITORS_FRAMES):
            dx = []  # Inkscape's justification, for programs that cannot wrap.
        if self._is_joined:
            moves = {"dx": dx[1:], "dy": dy[1:], "rotate": rotate[1:] and rotate}
            self.dropped = next((key for key in moves if any(moves[key])), self.dropped)
            x, y, dx, dy, rotate = x[:1], y[:1], dx[:1], dy[:1], [] if rotate[1:] else rotate
        if self._wraps:
            if x or y:  # Lines for programs that cannot wrap.
                dx, dy = (shifts if shifts[1:] else [] for shifts in (dx, dy))
            x = y = []
        elif self._has_text and not y and own.get(_SODIPODI_ROLE) == "line":
            x, dy = _listed(self._root, "x")[:1] or [0], [INKSCAPE_LEADING * state.em]
        elif self._is_joined and self._has_text and y in ([], [self._baseline]) and not any(dy):
            self._is_kerned = self._is_kerned or bool(x)
            x = y = dx = []
        self._baseline = y[0] if y else self._baseline
        length = state.across("textLength") * self._scale if own.get("textLength") else 0
        if not (x or y or any(dx) or any(dy) or any(rotate) or length > 0):
            return _NO_PLACES
        x, y, dx, dy = ([value * self._scale for value in each] for each in (x, y, dx, dy))
        stretches = own.get("lengthAdjust") == "spacingAndGlyphs"
        return Places(x, y, dx, dy, rotate, length if length > 0 else None, stretches)

    def _lines(self) -> Iterator[Passage]:
        current = Passage((), at=(0, 0))
        stretches: list[Stretch] = []
        for part in self._parts:
            places = part.nest[-1].places
            if part.text:
                stretches.append(part)
            elif places is not _NO_PLACES:
                x, y = (listed[0] if listed else None for listed in (places.x, places.y))
                if any(stretch.text.strip() for stretch in stretches):
                    yield current._replace(stretches=_spaced(stretches, False, x is None))
                    current = Passage(())
                stretches = []
                at = (current.at[0] if x is None else x, current.at[1] if y is None else y)
                kept = (current.shift[0] if x is None else 0, current.shift[1] if y is None else 0)
                shift = (kept[0] + sum(places.dx[:1]), kept[1] + sum(places.dy[:1]))
                current = Passage((), at, shift)
        yield current._replace(stretches=_spaced(stretches, False))


def first_position(state: State) -> Point:
    return sum(_listed(state, "x")[:1]), sum(_listed(state, "y")[:1])


def _listed(state: State, key: str) -> list[float]:
    whole = state.view.width if key.endswith("x") else state.view.height
    listed = state.own.get(key, "").replace(",", " ").split()
    return [values.length(each, whole, state.em) for each in listed]


def _line_of(stretch: Stretch) -> float:
    return sum(next((y for n in stretch.nest[::-1] if (y := _listed(n.state, "y")[:1])), []))


def _is_by_letter(opening: Stretch) -> bool:
    state, places = opening.nest[-1]
    has_list = places.x[1:] or places.y[1:] or any(places.dx[1:]) or any(places.dy[1:])
    # Text that is shifted within a line is anchored together with what comes before it.
    is_shifted = opening.nest[1:] and not places.x and (places.dx or places.dy) and not places.y
    is_anchored = is_shifted and state.looks.get("text-anchor", "start") != "start"
    is_bent = state.name == "textPath"
    return bool(has_list or places.rotate or places.length or is_anchored or is_bent)


def _curve_of(stretch: Stretch) -> Node | None:
    return next((node for node in stretch.nest if node.state.name == "textPath"), None)


def _spaced(
    stretches: Sequence[Stretch], wraps: bool, goes_on: bool = False
) -> tuple[Stretch, ...]:
    """With the white space that counts, and `\\n` for each line break."""
    found: list[Stretch] = []
    for text, nest in stretches:
        looks = nest[-1].state.looks
        is_pre = looks.get("white-space", "").startswith(("pre", "break"))
        if is_pre or looks.get(XML_SPACE) == "preserve":
            text = text if is_pre or wraps else text.replace("\n", " ")
        elif text:
            if "  " in text or not text.isprintable():
                text = _SPACE.sub(" ", text)
            if LINE_BREAK in text:
                text = _SPACE_AT_BREAK.sub(LINE_BREAK, text)
            if not found or found[-1].text[-1] in " \n":
                text = text.lstrip(" ")
        if text:
            found.append(Stretch(text.replace(LINE_BREAK, "\n"), nest))
    while found and not goes_on:
        text, nest = found.pop()
        if text := text.rstrip(" \t\n"):
            found.append(Stretch(text, nest))
            break
    return tuple(found)
