"""Words what is wrong with a drawing, and finds the line or the cell to blame."""

import math
import re
from collections.abc import Hashable, Sequence
from functools import lru_cache
from string import punctuation, whitespace
from typing import NamedTuple

from generator.diagnostics import Finding, Place, error, warning
from generator.drawing.svg import values
from generator.geometry import Box, Matrix, Size, corners
from generator.model.face import Text
from generator.model.piece import Shape as Outline
from generator.render.context import RenderContext
from generator.render.text_style import SMALLEST_POINTS
from generator.templating.cells import Source
from generator.typeset.estimate import text_extent
from generator.typeset.textbox import TextBlock

_TOLERANCE = 0.05
_LONGEST_QUOTE = 40
_JINJA = re.compile(r"\{[{%]")
_TYPED_BLANK = re.compile(r"""(fill|stroke)=(""|'')""")


class Cut(NamedTuple):
    """The edge of a piece, and how far text must keep from it."""

    size: Size
    shape: Outline = "square"
    safe: float = 0


class SetText(NamedTuple):
    text: str
    id: str | None
    """Of its element."""
    block: TextBlock
    points: float
    """Before it shrank."""
    box: Box | None
    transform: Matrix
    placed: Sequence[Text] = ()
    """Its letters on the face, if they are not where the block has them."""
    holder: str = "box"
    """The word for what it must fit."""
    smallest: float = 0
    """In points, if not that of its smallest run: made-up small capitals count in full."""


class DrawingFaults:
    def __init__(self, context: RenderContext, source: Source, cut: Cut) -> None:
        self.source, self.cut = source, cut
        self._context, self._fonts = context, context.fonts
        self.codes: set[str] = set()
        """Of what was found in this drawing."""

    def report(self, finding: Finding, once_for: Hashable = None) -> None:
        self.codes.add(finding.code)
        self._context.report(finding, once_for)

    def place_of(self, href: str) -> Place:
        if href.startswith("data:") or href in self.source.text:
            return self.source.place(href[:200])
        fallback = self.source.piece.place if self.source.piece else self.source.place()
        return self.source.cell_in(href) or fallback

    def bad_value(self, problem: values.BadValueError, is_art: bool = False) -> bool:
        source = self.source
        is_typed = problem.value.strip() and problem.value in source.text
        place = source.place(problem.value) if is_typed else source.cell_in(problem.value)
        message = str(problem)
        if place is None and source.piece:
            place, message = source.piece.place, f"On {source.name}, {message}"
        place = place or source.place()
        finding = error("bad-svg-value", message, place, problem.hint)
        if problem.kind == "colour":
            finding = error("bad-colour", message, place, problem.hint)
        if is_drawn := is_art and self._is_drawing:
            message += " That part prints as an editor shows it."
            finding = finding._replace(severity="warning", message=message)
        self.report(finding)
        return is_drawn

    def blank_colour(self) -> None:
        source = self.source
        blank = [cell.place for cell in source.printed if not cell]
        is_typed_so = not blank and _TYPED_BLANK.search(source.text)
        if source.is_template and source.piece and not is_typed_so:
            message = f"A colour on {source.name} is blank, so that part may print black."
            hint = 'Fill in the cell, or give a default in the template: {{ colour or "white" }}.'
            place = blank[0] if blank else source.piece.place
            self.report(error("blank-colour", message, place, hint, source.piece.id))

    def unsupported(self, what: str, word: str, hint: str) -> None:
        hint += ' To print without it, accept "unsupported-svg" in kit.toml, or use --force.'
        place = self.source.place(word)
        self.report(error("unsupported-svg", f"{what} cannot be drawn.", place, hint))

    def unknown_element(self, name: str, hint: str) -> None:
        """Editors pass over it too."""
        message = f"The element <{name}> cannot be drawn."
        finding = error("unsupported-svg", message, self.source.place(f"<{name}"), hint)
        self.report(finding._replace(severity="warning") if self._is_drawing else finding)

    def broken_link(self, target: str) -> None:
        message = f'"{target[:80]}" is not in this file, so it cannot be drawn.'
        hint = "Copy it into the file, or remove the reference."
        is_harmless = self._is_drawing and target.startswith("#")
        finding = error("unsupported-svg", message, self.source.place(target), hint)
        self.report(finding._replace(severity="warning") if is_harmless else finding)

    @property
    def _is_drawing(self) -> bool:
        """With nothing filled in, the file is just what its designer saw in the editor."""
        return not self.source.is_template or not _JINJA.search(self.source.text)

    def loose_text(self, text: str) -> None:
        is_stray_sign = not text.strip(punctuation + whitespace) and not self.source.cell_in(text)
        if self.source.is_template and not is_stray_sign:
            words = " ".join(text.split())[:40]
            place = self.source.cell_in(text) or self.source.place(words)
            message = f'"{words}" stands outside any <text> of the template, so it is not printed.'
            hint = 'Put it between <text x="5" y="9"> and </text>.'
            self.report(error("loose-text", message, place, hint), (place.file, place.column))

    def unknown_font(self, family: str, listed: str) -> None:
        finding = self._fonts.unknown_font(family, self.place_of(family))
        choices = (name.strip(" '\"") for name in listed.split(","))
        if stand_in := next(filter(self._fonts.has_family, choices), None):
            message = f'{finding.message} Its next choice, "{stand_in}", is printed.'
            finding = finding._replace(severity="warning", message=message)
        self.report(finding)

    def check_text(self, text: SetText) -> None:
        """Reports text that a reader would lose: too long, too small, or too near the cut."""
        block, cut, source = text.block, self.cut, self.source
        smallest = text.smallest or min([run.points for run in block.runs], default=SMALLEST_POINTS)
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
            self.report(problem._replace(place=at, subject=problem.subject or subject))
        if block.overflows and text.box:
            even = "even " if block.points < text.points else ""
            message = f"{named} does not fit its {text.holder}, {even}at {block.points:.3g} pt."
            fits = min(text.box.height / (block.height or 1), text.box.width / (block.width or 1))
            by = f" by about {max(round((1 - fits) * 20) * 5, 5)}%" if fits > 0.05 else ""
            hint = f"Shorten it{by}, or give it more room. --force prints it with a red frame."
            self.report(error("text-overflow", message, place, hint, subject))
        if is_tiny:
            message = f"{named} is set in {smallest:.2g} pt, too small to read."
            hint = f"Set it in {SMALLEST_POINTS} pt or more, or shorten it."
            is_as_stated = block.points == text.points and source.file
            element = (source.file, text.id, smallest) if is_as_stated else None
            self.report(warning("tiny-text", message, place, hint, subject), once_for=element)
        if room < 0:
            message = f"{named} reaches {max(-room, 0.1):.1f} mm past the cut."
            hint = "Shorten or move it, or set it in a box, where it wraps and shrinks."
            finding = error("text-outside-trim", message, place, hint, subject)
            # Drawings often keep notes beside the page; it is a cell that must never be lost.
            is_filled_in = subject and source.is_template
            self.report(finding if is_filled_in else finding._replace(severity="warning"))
        elif room < cut.safe:
            message = (
                f"{named} is {room:.1f} mm from the cut, but should keep {cut.safe:g} mm away."
            )
            hint = "Move it inwards, or lower `safe` in kit.toml."
            self.report(warning("text-outside-safe", message, place, hint, subject))


@lru_cache(maxsize=4096)
def clearance(area: Box, matrix: Matrix, cut: Cut) -> float:
    """How far inside the cut the area lies; below zero if it reaches outside."""
    rx, ry = cut.size.width / 2, cut.size.height / 2
    least = math.inf
    for x, y in corners(area, matrix):
        x, y = abs(x - rx), abs(y - ry)
        least = min(least, rx - x, ry - y)
        if cut.shape == "round":
            least = min(least, (1 - math.hypot(x / rx, y / ry)) * min(rx, ry))
        elif cut.shape == "hex":
            least = min(least, ((rx - x) * ry - y * rx / 2) / math.hypot(ry, rx / 2))
    return least + _TOLERANCE


def _room(text: SetText, cut: Cut) -> float:
    if text.placed:
        return min(clearance(text_extent(each), each.transform, cut) for each in text.placed)
    if text.box and clearance(text.box, text.transform, cut) >= cut.safe:
        return math.inf
    inks = [text_extent(Text((run,))) for run in text.block.runs if run.text.strip()]
    # An icon is a little higher than the capitals, by which text is measured.
    inks += [box.grown(-box.height / 6) for _, box, _ in text.block.icons]
    return min((clearance(ink, text.transform, cut) for ink in inks), default=math.inf)


def _blame(text: SetText, source: Source) -> tuple[Place, str, str]:
    """Where the text was typed, the piece's id if it is that piece's own, and words for it."""
    words = " ".join(" ".join(run.text for run in text.block.runs).split())
    words = words if len(words) < _LONGEST_QUOTE else words[: _LONGEST_QUOTE - 4].rstrip() + "…"
    named = f'The text "{words}"' if words else "A row of icons"
    cell = source.cell_in(text.text)
    if source.piece and (cell or not source.is_literal(text.text)):
        return cell or source.piece.place, source.piece.id, f"{named} on {source.name}"
    return source.place(text.text.strip().partition("\n")[0][:30]), "", named
