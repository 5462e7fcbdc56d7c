"""Finds what a row put on a face, and a player cannot see there."""

from collections.abc import Iterator, Sequence
from itertools import product

from generator.diagnostics import Place, error
from generator.drawing.layers import Drawable
from generator.drawing.legibility.proofreader import Lettering, Loss, Proofreader, same_layer
from generator.drawing.overlap import cover, parts
from generator.drawing.svg.reader import REPEATED, Repeated
from generator.drawing.svg.state import State
from generator.geometry import IDENTITY, Box
from generator.model.face import Shape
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
    "outline": (
        "is lost in its outline",
        'Make that thinner, or put it behind the letters with paint-order="stroke".',
    ),
    "unseen": (
        "is masked, blurred, covered or too like its ground",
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


def check_repeats(
    repeated: Sequence[Repeated], items: Sequence[Drawable], faults: DrawingFaults
) -> None:
    if not repeated or not faults.source.piece:
        return
    outside = [_share_outside(symbol.area, faults.cut) for symbol in repeated]
    told = set()
    for shares in (outside, _shares_hidden(repeated, items)):
        rows: dict[tuple[str, str], list[float]] = {}
        for (element, *_), share in zip(repeated, shares, strict=True):
            rows.setdefault((element.attrib[REPEATED], element.tag), []).append(share)
        for (column, _), row in rows.items():
            # Bars that all run off one edge are meant to.
            is_off = shares is outside
            lost = sum((is_off and share == 1) or share > min(row) + _CUT_OFF for share in row)
            if lost and column not in told:
                told.add(column)
                _report_symbols(column, lost, len(row), is_off, faults)


def _report_symbols(
    column: str, lost: int, count: int, is_off: bool, faults: DrawingFaults
) -> None:
    piece, row = faults.source.piece, faults.source.row
    assert piece
    place = row[column].place if row is not None and column in row else piece.place
    symbols = f'{lost} of the {count} symbols for "{column}" on {faults.source.name}'
    where = "past the cut" if is_off else "outside a clip, or under other art"
    message = f"{symbols} {'lies' if lost == 1 else 'lie'} {where}."
    hint = "Make them smaller, set them closer or in rows, or print the number."
    faults.report(error("symbol-outside-trim", message, place, hint, piece.id))


def _shares_hidden(repeated: Sequence[Repeated], items: Sequence[Drawable]) -> Iterator[float]:
    """Symbols may lie on each other, as full hearts do on empty ones."""
    places = {same_layer(item): index for index, item in enumerate(items)}
    of_symbols = {same_layer(layer) for symbol in repeated for layer in symbol.layers}
    solid = [
        (index, part)
        for index, item in enumerate(items)
        if same_layer(item) not in of_symbols
        for part in parts(item)
        if isinstance(part, Shape) and part.fill and part.fill_opacity == 1
    ]
    for _, area, layers in repeated:
        if not layers or (at := places.get(same_layer(layers[-1]))) is None:
            yield 0
            continue
        clips = [
            Shape(clip.path, "#000000", None, clip.transform, clip.even_odd)
            for clip in items[at].clips[len(layers[-1].clips) :]
        ]
        if any(cover(part, area) == "all" for index, part in solid if index > at):
            yield 1
        elif all(cover(clip, area) == "all" for clip in clips):
            yield 0
        else:
            points = _points_in(area)
            cut_off = sum(any(cover(clip, point) == "none" for clip in clips) for point in points)
            yield cut_off / len(points)


def _share_outside(area: Box, cut: Cut) -> float:
    if clearance(area, IDENTITY, cut) >= 0:
        return 0
    points = _points_in(area)
    share = sum(clearance(point, IDENTITY, cut) < 0 for point in points) / len(points)
    is_ground = area.width > cut.size.width or area.height > cut.size.height
    return 0 if is_ground and share < 1 else share


def _points_in(area: Box) -> list[Box]:
    steps = [(step + 0.5) / _SAMPLES for step in range(_SAMPLES)]
    return [
        Box(area.x + x * area.width, area.y + y * area.height, 0, 0)
        for x, y in product(steps, steps)
    ]
