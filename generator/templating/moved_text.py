"""Finds text that was moved in Inkscape, which knows nothing of the `data-box` that places it."""

import re
from collections.abc import Iterator
from contextlib import suppress

from generator.diagnostics import Finding, KitError, Place, error, warning
from generator.drawing.svg import values
from generator.geometry import Size
from generator.templating.bindings.objects import Drawing, Node, listed
from generator.templating.bindings.samples import SHARE_BEFORE

_SAVED_BY_INKSCAPE = ("xmlns:sodipodi=", "xmlns:svg=")
_FIRST_BASELINE = {"middle": (0.5, 0.3), "bottom": (1, -0.3)}
"""As a share of the box's height, and in type sizes below that."""


def moved_texts(source: str, file: str) -> Iterator[Finding]:
    if "data-box" in source and any(sign in source for sign in _SAVED_BY_INKSCAPE):
        with suppress(KitError):  # Drawing will report it.
            for node in Drawing(source, file, Size(100, 100)).nodes.values():
                if node.kind == "text" and "data-box" in node.element.attrib:
                    with suppress(values.BadValueError):
                        yield from _moved(node, Place(file, node.line))


def _moved(text: Node, place: Place) -> Iterator[Finding]:
    state, own = text.state, text.state.own
    if not ("x" in own or "y" in own) or text.computed & {"x", "y", "data-box"}:
        return
    box = values.box(own["data-box"])
    x, y = ([*values.numbers(own.get(key, "")), 0][0] for key in "xy")
    share, below = _FIRST_BASELINE.get(own.get("data-valign", ""), (0, 0.9))
    across = x - box.x - box.width * SHARE_BEFORE.get(state.looks.get("text-anchor", ""), 0)
    down = y - box.y - box.height * share - below * state.em
    if max(abs(across), abs(down)) <= state.em:
        return
    words = " ".join(re.sub("<[^<>]*>", "", text.typed).split())[:40]
    message = (
        f'The text "{words}" stands at x={x:.1f}, y={y:.1f}, but would print where its data-box is.'
    )
    moved = box.moved(round(across, 1), round(down, 1))
    hint = (
        f'To print it where it stands, set data-box="{listed(*moved)}". '
        "To print it in the box, remove its x and y. A text frame of Inkscape needs no data-box."
    )
    is_inside = box.x <= x <= box.right and box.y <= y <= box.bottom
    yield (
        warning("moved-text", message, place, hint)
        if is_inside
        else error("moved-text", message, place, hint)
    )
