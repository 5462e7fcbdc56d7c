"""Finds what a row put on a face, and a player cannot see there."""

from collections.abc import Sequence
from itertools import product
from xml.etree.ElementTree import Element

from generator.diagnostics import Place, error
from generator.drawing.legibility import Lettering, Loss, Proofreader
from generator.drawing.svg.reader import REPEATED
from generator.drawing.svg.state import State
from generator.geometry import IDENTITY, Box
from generator.render.faults import Cut, DrawingFaults, clearance

_MARKED_IN_RED = {
    *("text-overflow", "bad-colour", "blank-colour", "bad-picture", "missing-file"),
    *("ambiguous-picture", "unknown-icon", "unknown-part", "outside-kit", "picture-too-large"),
}
"""After one of these the face is not the finished one."""
_CAUSES = {
    "covered": ("lies under other art", "Move it, shorten it, or bring it to the front."),
    "overprinted": ("runs into the text", "Shorten it, move it, or set it in a box of its own."),
    "ground": ("has the colour of its ground", "Give it another colour, or an outline."),
    "unseen": (
        "is masked, covered or too like its ground",
        "Give it another colour, or move it out of the group with the mask or effect.",
    ),
}
_LONGEST_QUOTE = 40
_SAMPLES = 5
_CUT_OFF = 0.25
"""The share of a symbol that may lie past the cut, beyond what the first of them does."""


def check_text(text: Lettering, state: State, proof: Proofreader, faults: DrawingFaults) -> None:
    if not faults.codes.isdisjoint(_MARKED_IN_RED):
        return
    # Figma says fill="none" of the whole drawing, which a text that is added then inherits.
    is_unfilled = state.looks.get("fill") == "none" and "fill" not in state.own and state.is_visible
    is_unfilled = is_unfilled and not text.layers
    if faults.source.is_literal(text.words):
        return
    if loss := proof.loss(text):
        _report(text, loss, faults)
    elif is_unfilled:
        place, piece = _blame(text, faults)
        message = f'The text "{_quoted(text.words)}" on {faults.source.name} has no colour.'
        hint = 'A group around it says fill="none". Give the text a fill of its own.'
        faults.report(error("unreadable-text", message, place, hint, piece))


def _blame(text: Lettering, faults: DrawingFaults) -> tuple[Place, str]:
    piece = faults.source.piece
    assert piece
    return faults.source.cell_in(text.words) or piece.place, piece.id


def _quoted(words: str) -> str:
    words = "".join(filter(str.isprintable, " ".join(words.split())))
    return words if len(words) < _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 4].rstrip() + "…"


def _report(text: Lettering, loss: Loss, faults: DrawingFaults) -> None:
    (place, piece), name = _blame(text, faults), faults.source.name
    if loss.cause == "clipped":
        message = f"A clip in the template hides some of the text on {name}."
        hint = "Shorten the text, widen the clip, or set the text in a box inside it."
        faults.report(error("text-clipped", message, place, hint, piece))
        return
    cause, hint = _CAUSES[loss.cause]
    cause += f' "{_quoted(loss.other)}"' if loss.other else ""
    where = f', at the letters "{_quoted(loss.letters)}"' if loss.letters and not loss.other else ""
    message = f'The text "{_quoted(text.words)}" on {name} cannot be read: it {cause}{where}.'
    faults.report(error("unreadable-text", message, place, hint, piece))


def check_repeats(repeated: Sequence[tuple[Element, Box]], faults: DrawingFaults) -> None:
    source = faults.source
    shares: dict[tuple[str, str], list[float]] = {}
    for element, area in repeated:
        kind = element.attrib[REPEATED], element.tag
        shares.setdefault(kind, []).append(_share_outside(area, faults.cut))
    told = set()
    for (column, _), outside in shares.items():
        # Bars that all run off one edge are meant to.
        lost = sum(share == 1 or share > min(outside) + _CUT_OFF for share in outside)
        if lost and source.piece and column not in told:
            told.add(column)
            row = source.row
            place = row[column].place if row is not None and column in row else source.piece.place
            lie = "lies" if lost == 1 else "lie"
            symbols = f'{lost} of the {len(outside)} symbols for "{column}"'
            message = f"{symbols} on {source.name} {lie} past the cut."
            hint = "Make them smaller, set them closer or in rows, or print the number."
            faults.report(error("symbol-outside-trim", message, place, hint, source.piece.id))


def _share_outside(area: Box, cut: Cut) -> float:
    if clearance(area, IDENTITY, cut) >= 0:
        return 0
    steps = [(step + 0.5) / _SAMPLES for step in range(_SAMPLES)]
    points = [
        Box(area.x + x * area.width, area.y + y * area.height, 0, 0)
        for x, y in product(steps, steps)
    ]
    return sum(clearance(point, IDENTITY, cut) < 0 for point in points) / len(points)
