"""Reports text that a reader would lose: too long, too small, or too near the cut."""

import math
import re
from functools import lru_cache
from typing import NamedTuple

from generator.diagnostics import Place, error, warning
from generator.drawing.svg import paths, values
from generator.drawing.svg.shapes import text_extent
from generator.drawing.svg.state import State
from generator.geometry import Box, Matrix, Size
from generator.model.face import Text
from generator.model.piece import Shape
from generator.render.context import Studio
from generator.render.text_style import SMALLEST_POINTS
from generator.templating.cells import Source
from generator.typeset.textbox import TextBlock

_TOLERANCE = 0.05
_CLIP_TOLERANCE = 0.3
_LONGEST_QUOTE = 40


class Cut(NamedTuple):
    """The edge of a piece, and how far text must keep from it."""

    size: Size
    shape: Shape = "square"
    safe: float = 0


class SetText(NamedTuple):
    text: str
    element: State
    block: TextBlock
    points: float
    """Before it shrank."""
    box: Box | None
    transform: Matrix


@lru_cache(maxsize=4096)
def clearance(area: Box, matrix: Matrix, cut: Cut) -> float:
    """How far inside the cut the area lies; below zero if it reaches outside."""
    rx, ry = cut.size.width / 2, cut.size.height / 2
    least = math.inf
    for x, y in values.corners(area, matrix):
        x, y = abs(x - rx), abs(y - ry)
        least = min(least, rx - x, ry - y)
        if cut.shape == "round":
            least = min(least, (1 - math.hypot(x / rx, y / ry)) * min(rx, ry))
        elif cut.shape == "hex":
            least = min(least, ((rx - x) * ry - y * rx / 2) / math.hypot(ry, rx / 2))
    return least + _TOLERANCE


def is_clipped(text: Text) -> bool:
    """Whether it reaches past the bounds of one of its clips."""
    for clip in text.clips:
        inside = paths.bounds(clip.path, clip.transform).grown(_CLIP_TOLERANCE)
        for x, y in values.corners(text_extent(text), text.transform):
            if not (inside.x <= x <= inside.right and inside.y <= y <= inside.bottom):
                return True
    return False


def _room(text: SetText, cut: Cut) -> float:
    if text.box and clearance(text.box, text.transform, cut) >= cut.safe:
        return math.inf
    inks = (text_extent(Text((run,))) for run in text.block.runs if run.text.strip())
    return min((clearance(ink, text.transform, cut) for ink in inks), default=math.inf)


def check_text(text: SetText, cut: Cut, source: Source, studio: Studio) -> None:
    block = text.block
    smallest = min([run.points for run in block.runs], default=SMALLEST_POINTS)
    is_tiny = round(smallest, 1) < SMALLEST_POINTS
    room = _room(text, cut) if source.piece and not block.overflows else math.inf
    if not (block.problems or block.overflows or is_tiny or room < cut.safe):
        return
    place, subject, named = _blame(text, source)
    without_glyphs: list[Place] = []
    for problem in block.problems:
        codes = re.findall(r"U\+([0-9A-F]+)", problem.message)
        cell = source.cell_in(text.text, holding="".join(chr(int(code, 16)) for code in codes))
        at = problem.place if problem.place.file else cell or place
        if problem.code == "missing-glyph" and at in without_glyphs:
            continue  # Each word in another style would tell it again.
        without_glyphs += [at] * (problem.code == "missing-glyph")
        studio.report(problem._replace(place=at, subject=problem.subject or subject))
    if block.overflows and text.box:
        even = "even " if block.points < text.points else ""
        message = f"{named} does not fit its box, {even}at {block.points:.3g} pt."
        fits = min(text.box.height / (block.height or 1), text.box.width / (block.width or 1))
        by = f" by about {max(round((1 - fits) * 20) * 5, 5)}%" if fits > 0.05 else ""
        hint = f"Shorten it{by}, or give it more room. --force prints it with a red frame."
        studio.report(error("text-overflow", message, place, hint, subject))
    if is_tiny:
        message = f"{named} is set in {smallest:.2g} pt, too small to read."
        hint = f"Set it in {SMALLEST_POINTS} pt or more, or shorten it."
        is_as_stated = block.points == text.points and source.file
        element = (source.file, text.element.own.get("id"), smallest) if is_as_stated else None
        studio.report(warning("tiny-text", message, place, hint, subject), once_for=element)
    if room < 0:
        message = f"{named} reaches {max(-room, 0.1):.1f} mm past the cut."
        hint = "Shorten or move it, or set it in a box, where it wraps and shrinks."
        finding = error("text-outside-trim", message, place, hint, subject)
        # Drawings often keep notes beside the page; it is a cell that must never be lost.
        is_filled_in = subject and source.is_template
        studio.report(finding if is_filled_in else finding._replace(severity="warning"))
    elif room < cut.safe:
        message = f"{named} is {room:.1f} mm from the cut, but should keep {cut.safe:g} mm away."
        hint = "Move it inwards, or lower `safe` in kit.toml."
        studio.report(warning("text-outside-safe", message, place, hint, subject))


def _blame(text: SetText, source: Source) -> tuple[Place, str, str]:
    """Where the text was typed, the piece's id if it is that piece's own, and words for it."""
    words = " ".join(" ".join(run.text for run in text.block.runs).split())
    words = words if len(words) < _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 4].rstrip() + "…"
    named = f'The text "{words}"' if words else "A row of icons"
    cell = source.cell_in(text.text)
    if source.piece and (cell or not source.is_literal(text.text)):
        return cell or source.piece.place, source.piece.id, f"{named} on {source.name}"
    return source.place(text.text.strip().partition("\n")[0][:30]), "", named
