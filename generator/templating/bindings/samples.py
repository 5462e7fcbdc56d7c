"""Where an object lies on the page, and how its sample text is set."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from generator.drawing.svg import values
from generator.drawing.svg.state import SHAPES, State
from generator.geometry import Box, Point, around, corners, scale_of
from generator.templating.bindings.objects import TEXTS, Drawing, Node, WidthOf, outline_points

INLINE = ("tspan", "a", "textPath", "flowSpan", "flowPara", "flowDiv", "flowLine")
SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}
_ROLE = "{http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd}role"
ASCENT, DESCENT = 0.8, 0.2


class Stretch(NamedTuple):
    """Words of one look, in the units of their text."""

    words: str
    node: Node
    x: float
    y: float
    width: float

    @property
    def box(self) -> Box:
        em = self.node.state.em
        return Box(self.x, self.y - ASCENT * em, self.width, (ASCENT + DESCENT) * em)


class Samples:
    def __init__(self, drawing: Drawing, width_of: WidthOf) -> None:
        self.drawing, self._width_of = drawing, width_of
        self.bounds = cache(self._bounds)

    def frame_of(self, text: Node) -> Node | None:
        """The shape in which a text flows."""
        if text.kind == "flowRoot":
            shapes = (node.original or node for node in text)
            return next((shape for shape in shapes if shape.kind in SHAPES), None)
        return self.drawing.linked(text.state.own.get("shape-inside", ""))

    def width(self, words: str, node: Node) -> float:
        """In the units of its text."""
        in_millimetres = self._width_of(words.replace(" ", "\u00a0"), node.state)
        return in_millimetres / (scale_of(node.state.matrix) or 1)

    def stretches(self, text: Node) -> list[Stretch]:
        runs: list[list[Stretch]] = [[]]
        x = y = 0.0
        for node, words in written_words(text):
            state = node.state
            if words is None:
                at_x, at_y = _first(state, "x"), _first(state, "y")
                if at_y is None and state.own.get(_ROLE) == "line" and any(runs):
                    at_x, at_y = _first(text.state, "x"), y + 1.25 * state.em
                runs += [[]] * (at_x is not None)
                x = (x if at_x is None else at_x) + (_first(state, "dx") or 0)
                y = (y if at_y is None else at_y) + (_first(state, "dy") or 0)
            elif shown := " ".join(words.split()):
                is_spaced = words[0] == " " and runs[-1]
                width = self.width(" " * bool(is_spaced) + shown, node)
                runs[-1].append(Stretch(words, node, x, y, width))
                x += width
        return [stretch for run in runs if run for stretch in _anchored(run)]

    def _bounds(self, node: Node) -> Box | None:
        """On the page, in millimetres. None if it draws nothing."""
        points: list[Point] = []
        for part in node.parts():
            if part.kind not in TEXTS:
                points += outline_points(part, part.state)
            elif "data-box" in part.state.own:
                points += corners(values.box(part.state.own["data-box"]), part.state.matrix)
            elif frame := self.frame_of(part):
                points += outline_points(frame, part.state.child(frame.element))
            else:
                points += (
                    p for s in self.stretches(part) for p in corners(s.box, part.state.matrix)
                )
        return around(points) if points else None


def written_words(node: Node) -> Iterator[tuple[Node, str | None]]:
    """The words of a text in order, each with its element; None where an element starts."""
    yield node, None
    yield node, node.element.text or ""
    for element in node.element:
        child = node.drawing.nodes[element]
        yield from written_words(child) if child.kind in INLINE else ()
        yield node, element.tail or ""


def _first(state: State, key: str) -> float | None:
    typed = state.own.get(key, "").replace(",", " ").split()
    whole = state.view.width if key.endswith("x") else state.view.height
    return values.length(typed[0], whole, state.em) if typed else None


def _anchored(run: list[Stretch]) -> list[Stretch]:
    share = SHARE_BEFORE.get(run[0].node.state.looks.get("text-anchor", ""), 0)
    shift = share * sum(stretch.width for stretch in run)
    return [stretch._replace(x=stretch.x - shift) for stretch in run]
