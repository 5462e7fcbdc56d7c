"""`fill: COLUMN` and `stroke: COLUMN` colour an object, or the parts of a group."""

import re
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

from generator.drawing.svg import values
from generator.drawing.svg.state import SHAPES
from generator.drawing.svg.understood import DEFINITIONS
from generator.model.colour import INK
from generator.templating.bindings.objects import TEXTS, Node, UnfitError
from generator.templating.colour_filters import COLOUR_FILTERS

COLOUR_OPTION = re.compile(r"ink|(tint|shade) ?\( ?([01]|[01]?\.\d{1,9}) ?\)")


class BoundColour(NamedTuple):
    cell: str
    """A Jinja expression."""
    options: Sequence[str]

    def style(self, key: str, *more: str) -> str:
        """Jinja that gives the declaration, or nothing for a blank cell."""
        matches = filter(None, map(COLOUR_OPTION.fullmatch, (*self.options, *more)))
        steps = "".join(f', ["{m[1]}", {float(m[2])}]' if m[1] else ', ["ink"]' for m in matches)
        return f'{{{{ {self.cell}|_declared("{key}"{steps}) }}}}'


Fills = Mapping[Node, BoundColour]


def bind_colour(
    node: Node, role: str, colour: BoundColour, taken: Container[Node], is_pictured: bool
) -> list[Node]:
    """Gives the parts that it has coloured. Those that are `taken` have a colour of their own.

    If it `is_pictured`, a cell's icon will take its place and its colour.
    """
    if node.kind == "stop":
        node.restyle(colour.style("stop-color"))
        return []
    if node.kind in DEFINITIONS - {"symbol"}:
        raise UnfitError(f"is a <{node.kind}>, which has no {role}", "Name a shape or a text.")
    parts = [part for part in node.parts() if part not in taken] or [node]
    painted = [part for part in parts if part.kind == "use" or part.paint(role)]
    # Words in the colour of the shape behind them could not be read.
    shapes = [part for part in painted if part.kind in (*SHAPES, "use")]
    chosen = shapes or painted or parts
    if not is_pictured and any(_keeps_colour(part, role, node) for part in chosen):
        hint = "Unlink the clone, or give its original this name."
        raise UnfitError("shows a clone, which keeps the colours of its original", hint)
    force = "!important" if "!important" in node.drawing.source else ""
    for part in chosen:
        for each in part if part.kind in TEXTS else [part]:
            key = "color" if (each.kind, role) == ("image", "fill") else role
            each.restyle(colour.style(key) + force)
    return chosen


def _keeps_colour(part: Node, role: str, named: Node) -> bool:
    """Whether it is a clone of something outside `named` that states its colours itself."""
    original = part.original
    if original is None or original.kind == "image" or named in original.ancestry:
        return False
    lines = (each.ancestry[: each.ancestry.index(original) + 1] for each in original.parts())
    return all(any(n.state.own.get(role, "inherit") != "inherit" for n in line) for line in lines)


def flat_colour(part: Node, role: str) -> str:
    """As it is drawn; empty if it has none, or a gradient."""
    try:
        return part.state.colour(paint)[0] if (paint := part.paint(role)) else ""
    except values.BadValueError:
        return ""


def colour_of(part: Node, key: str, fills: Fills) -> str:
    """A style in which `key` is the object's fill."""
    bound = fills[part].style(key) if part in fills else ""
    return f"{key}:{flat_colour(part, 'fill') or INK};{bound}"


def ink_on(shape: Node, key: str, fills: Fills) -> str:
    """A style in which `key` is a colour that shows on the shape."""
    ground = flat_colour(shape, "fill")
    drawn = COLOUR_FILTERS["ink"](ground) if ground else flat_colour(shape, "stroke") or INK
    return f"{key}:{drawn};{fills[shape].style(key, 'ink') if shape in fills else ''}"
