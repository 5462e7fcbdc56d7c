"""`repeat: COLUMN` prints an object as often as the cell says. Drawn copies show where."""

import math
from collections.abc import Sequence

from generator.geometry import Box, Point, inverse, scale_of, written
from generator.templating.bindings.objects import Node, UnfitError
from generator.templating.bindings.samples import INLINE, Samples

CENTRED = ("centre", "center")
_GAP = 0.15
"""Between copies, as a share of the object's width."""
_SAME_PLACE = 0.05
"""Millimetres."""


def holder(node: Node) -> Node | None:
    """The copies of one row have the same. Affinity wraps each object in a nameless group."""
    nameless = (
        n for n in node.ancestry[1:] if len(n.element) == 1 and "id" not in n.element.attrib
    )
    wrappers = {n for n in nameless if n.kind == "g"}
    return next((n for n in node.ancestry[1:] if n not in wrappers), None)


def bind_repeat(copies: list[Node], cell: str, options: Sequence[str], samples: Samples) -> None:
    """Each drawn copy prints if the count reaches it, and the last goes on for what remains."""
    count = f"({cell}|_count)"
    if copies[0].kind in INLINE and copies[0].kind != "a":
        for copy in copies:
            copy.before, copy.after = f"{{% for _copy in range({count}) %}}", "{% endfor %}"
        return
    boxes = {copy: box for copy in copies if (box := samples.bounds(copy))}
    if len(boxes) < len(copies):
        raise UnfitError("has no size of its own", "Name a shape, a picture, a text or a group.")
    copies = _in_order(boxes)
    step = _step(copies, boxes)
    is_centred = any(option in CENTRED for option in options)
    for index, copy in enumerate(copies):
        assert copy.parent
        x, y = inverse(copy.parent.state.matrix._replace(e=0, f=0)).apply(*step)
        steps = f"(_copy - ({count} - {len(copies)}) / 2)" if is_centred else "_copy"
        shift = " ".join(f"{{{{ {steps} * {written(length, 6)} }}}}" for length in (x, y))
        turns = f"{count} - {index}" if copy is copies[-1] else f"[{count} - {index}, 1]|min"
        stand_in = copy.drawing.stand_in(copy)
        opening = f'{{% for _copy in range({turns}) %}}<g transform="translate({shift})">'
        copy.before = opening + copy.before
        copy.after += "</g>" + f"{{% else %}}{stand_in}" * bool(stand_in) + "{% endfor %}"


def _in_order(boxes: dict[Node, Box]) -> list[Node]:
    """A duplicate is saved next to its original, so a straight row may be out of order."""
    first = next(iter(boxes.values())).centre
    offsets = {copy: complex(*box.centre) - complex(*first) for copy, box in boxes.items()}
    farthest = max(offsets.values(), key=abs) or 1
    is_straight = all(abs((offset / farthest).imag) < 0.02 for offset in offsets.values())
    return sorted(boxes, key=lambda copy: (offsets[copy] / farthest).real * is_straight)


def _step(copies: list[Node], boxes: dict[Node, Box]) -> Point:
    """On the page: from the last copy but one to the last, or else to the right."""
    last = boxes[copies[-1]]
    if copies[1:]:
        before = boxes[copies[-2]].centre
        if math.dist(before, last.centre) < _SAME_PLACE:
            hint = "Move the copy to where the next one belongs, or delete it."
            raise UnfitError("has a copy that lies just on top of it", hint)
        return last.centre[0] - before[0], last.centre[1] - before[1]
    outlines = [
        part.state.distance(part.state.looks.get("stroke-width", "1")) * scale_of(part.state.matrix)
        for part in copies[0].parts()
        if part.paint("stroke")
    ]
    width = last.width + max(outlines, default=0)
    return width + _GAP * max(width, min(last.height, 4 * width)), 0
