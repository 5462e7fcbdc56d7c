"""Sets the text of an SVG drawing, and reports what a reader would lose."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple
from xml.etree.ElementTree import Element

from generator.diagnostics import error, warning
from generator.geometry import IDENTITY, MM_PER_PT, Box, Matrix, Point, scaling
from generator.model.face import Layer, Text, transformed
from generator.render import cells, faults, text_style
from generator.render.svg import values
from generator.render.svg.document import name_of
from generator.render.svg.shapes import Item, text_extent
from generator.render.svg.state import State
from generator.render.svg.text import Passage, frame_shape, passages
from generator.render.svg.walker import Walker
from generator.render.text_checks import clearance
from generator.render.text_style import SMALLEST_POINTS
from generator.typeset.style import Span, Style
from generator.typeset.textbox import TextBlock, set_line, set_text

if TYPE_CHECKING:
    from generator.render.scene import Scene

_ENDLESS = 1e5
_CAPITALS = 0.66
_BASELINE_DROP = {"middle": 0.25, "central": 0.33, "hanging": 0.66, "text-before-edge": 0.9}
_BEFORE = {"left": 0, "centre": 0.5, "right": 1}
_CASES: dict[str, Callable[[str], str]] = {
    "uppercase": str.upper,
    "lowercase": str.lower,
    "capitalize": lambda text: re.sub(r"(?<!\S)\w", lambda found: found[0].upper(), text),
}
_PLAIN = ("none", "normal", "0", "lr", "lr-tb", "horizontal-tb", "baseline")
_UNSET = {
    "text-decoration": "Underlining",
    "font-variant": "A font variant, such as small capitals,",
    "writing-mode": "Vertical writing",
    "baseline-shift": "A raised or lowered baseline",
    "rotate": "Turning single letters",
    "textLength": "Stretching text to a length",
}
_AS_PATHS = "Remove it. If the text is the same on every piece, you can convert it to paths."


class _Look(NamedTuple):
    style: Style
    opacity: float


class Lettering:
    def __init__(self, scene: "Scene") -> None:
        self._scene = scene
        self._studio = scene.studio

    def items(self, element: Element, state: State, walker: Walker) -> list[Item]:
        scale = values.scale_of(state.matrix)
        if scale < 1e-9:
            return []
        # The typesetter works in millimetres, whatever the drawing's unit.
        matrix = state.matrix if scale == 1 else state.matrix @ scaling(1 / scale)
        if "data-box" not in state.own:
            self._check_frame(element, state, walker)
        items: list[Item] = []
        pen: Point = (0, 0)
        for passage in passages(element, state, walker.document, not self._scene.source.file):
            x, y = (pen[i] if v is None else v * scale for i, v in enumerate(passage.at))
            pen = (x + passage.shift[0] * scale, y + passage.shift[1] * scale)
            if passage.stretches:
                layers, advance = self._passage(passage, state, walker, pen, scale, matrix)
                items += layers
                pen = (pen[0] + advance, pen[1])
        return items

    def _passage(
        self, passage: Passage, frame: State, walker: Walker, at: Point, scale: float, to: Matrix
    ) -> tuple[list[Layer], float]:
        """Its layers on the face, and how far it moves the pen."""
        main = max(passage.stretches, key=lambda stretch: len(stretch[0]))[1]
        style, opacity = self._look(frame if "data-box" in frame.own else main, walker)
        style = style._replace(bold=False, italic=False)
        spans = [
            s for text, inner in passage.stretches for s in self._spans(text, inner, style, walker)
        ]
        box = None
        if passage.frame:
            style = text_style.framed(style, frame, main)
            box = Box(*(side * scale for side in passage.frame))
        elif passage.wrap_width:
            width, size = passage.wrap_width * scale, style.points * MM_PER_PT
            top = at[1] - size * (style.leading + _CAPITALS) / 2
            box = Box(at[0] - width * _BEFORE[style.align], top, width, _ENDLESS)
        elif baseline := main.own.get("alignment-baseline") or main.looks.get("dominant-baseline"):
            at = (at[0], at[1] + _BASELINE_DROP.get(baseline, 0) * style.points * MM_PER_PT)
        key = (tuple(spans), style, box or at)
        block = self._studio.blocks.get(key)
        if block is None:
            fonts = self._studio.fonts
            block = set_text(spans, style, box, fonts) if box else set_line(spans, style, at, fonts)
            self._studio.blocks[key] = block
        layers = self._studio.text_layers(block, self._scene.source.place())
        self._check(block, passage, frame, style, box, to)
        if block.overflows and box:
            shown = box._replace(height=block.height) if passage.wrap_width else box
            layers.append(faults.overflow_mark(shown, self._scene.size))
        if to != IDENTITY:
            layers = [transformed(layer, to) for layer in layers]
        if opacity < 1:
            layers = [layer._replace(opacity=layer.opacity * opacity) for layer in layers]
        trailing = (
            self._studio.fonts.width("\u00a0", style) if passage.stretches[-1][0][-1] == " " else 0
        )
        return layers, (block.width + trailing) * (1 - _BEFORE[style.align])

    def _look(self, state: State, walker: Walker) -> _Look:
        if isinstance(state.drawn, _Look):
            return state.drawn
        scene, looks = self._scene, state.looks
        before = scene.faults
        fill = walker.paint(state, "fill", "M0 0L1 1")
        stroke = walker.paint(state, "stroke", "M0 0L1 1")
        if fill and fill.server:
            scene.unsupported("A gradient or pattern on text", "url(", _AS_PATHS)
        if stroke and state.distance(looks.get("stroke-width", "1")) > 0:
            scene.unsupported("An outline on text", "stroke", _AS_PATHS)
        if state.name == "textPath":
            scene.unsupported("The curve of text on a path", "<textPath", _AS_PATHS)
        for key, what in _UNSET.items():
            if looks.get(key, state.own.get(key, "none")) not in _PLAIN:
                scene.unsupported(what, key, _AS_PATHS)
        _, lacking = self._studio.families.choose(looks.get("font-family", "text"))
        if lacking:
            scene.unknown_font(lacking, looks["font-family"])
        ink = fill or stroke
        style = text_style.look(state, ink.colour if ink else "#000000", self._studio.families)
        look = _Look(style, ink.opacity if ink else 0)
        if scene.faults == before and "url" not in looks.get("fill", ""):
            state.drawn = look
        return look

    def _spans(self, text: str, state: State, base: Style, walker: Walker) -> Sequence[Span]:
        style = self._look(state, walker).style
        is_marked_up = self._scene.source.is_template
        spans = cells.marked_up(text, self._studio.spans) if is_marked_up else (Span(text),)
        if case := _CASES.get(state.looks.get("text-transform", "")):
            spans = [span._replace(text=case(span.text)) for span in spans]
        if style[:5] == base[:5]:
            return spans
        return [
            span._replace(
                bold=span.bold or style.bold,
                italic=span.italic or style.italic,
                family=None if style.family == base.family else style.family,
                points=None if style.points == base.points else style.points,
                colour=None if style.colour == base.colour else style.colour,
            )
            for span in spans
        ]

    def _check_frame(self, element: Element, state: State, walker: Walker) -> None:
        shape = frame_shape(element, state, walker.document)
        if shape is not None and name_of(shape) != "rect":
            what = "The shape of a text frame that is no rectangle"
            self._scene.unsupported(what, shape.get("id", ""), "Flow the text in a rectangle.")

    def _check(
        self,
        block: TextBlock,
        passage: Passage,
        frame: State,
        style: Style,
        box: Box | None,
        to: Matrix,
    ) -> None:
        if not block.runs and not block.overflows:
            return
        scene, source = self._scene, self._scene.source
        smallest = min((run.points for run in block.runs), default=SMALLEST_POINTS)
        is_tiny = round(smallest, 1) < SMALLEST_POINTS
        room = _ENDLESS
        if source.piece and block.runs and not block.overflows:
            room = self._room(block, box if passage.frame else None, to)
        if not (block.problems or block.overflows or is_tiny or room < scene.safe):
            return
        text = "".join(text for text, _ in passage.stretches)
        words = " ".join(" ".join(run.text for run in block.runs).split())
        quoted = f'"{words}"' if len(words) < 40 else f'"{words[:36].rstrip()}…"'
        cell = source.cell_in(text)
        place = cell or source.place(
            text.strip()[:30] if text.strip()[:30] in source.text else frame.own.get("id", "")
        )
        subject = source.piece.id if source.piece and (cell or not source.file) else ""
        on = f" on {source.name}" if subject else ""
        for problem in block.problems:
            letters = "".join(
                chr(int(c, 16)) for c in re.findall(r"U\+([0-9A-F]+)", problem.message)
            )
            at = problem.place if problem.place.file else source.cell_in(text, letters) or place
            scene.report(problem._replace(place=at, subject=problem.subject or subject))
        if block.overflows and box:
            if source.piece and not cell and text.strip() not in source.text:
                place, subject, on = source.piece.place, source.piece.id, f" on {source.name}"
            even = "even " if block.points < style.points else ""
            message = f"The text {quoted}{on} does not fit its box, {even}at {block.points:.3g} pt."
            share = min(box.height / (block.height or 1), box.width / (block.width or 1))
            by = f" by about {max(round((1 - share) * 20) * 5, 5)}%" if share > 0.05 else ""
            hint = f"Shorten it{by}, or give it more room. --force prints it with a red frame."
            scene.report(error("text-overflow", message, place, hint, subject))
        if is_tiny:
            message = f"The text {quoted}{on} is set in {smallest:.2g} pt, too small to read."
            hint = f"Set it in {SMALLEST_POINTS} pt or more, or shorten it."
            shared_cause = frame if block.points == style.points and source.file else None
            scene.report(warning("tiny-text", message, place, hint, subject), once_for=shared_cause)
        if room < 0:
            message = f"The text {quoted}{on} reaches {-room:.1f} mm past the cut."
            hint = "Shorten or move it, or set it in a box, where it wraps and shrinks."
            finding = error("text-outside-trim", message, place, hint, subject)
            # Drawings often keep notes beside the page; only a cell must never be lost.
            scene.report(finding if cell else finding._replace(severity="warning"))
        elif room < scene.safe:
            message = f"The text {quoted}{on} is {room:.1f} mm from the cut, not {scene.safe:g}."
            hint = "Move it inwards, or lower `safe` in kit.toml."
            scene.report(warning("text-outside-safe", message, place, hint, subject))

    def _room(self, block: TextBlock, box: Box | None, to: Matrix) -> float:
        """How far the text keeps from the cut, or at least that it keeps to the safe zone."""
        scene = self._scene
        if (
            box
            and (room := clearance(values.corners(box, to), scene.size, scene.outline))
            >= scene.safe
        ):
            return room
        inks = (text_extent(Text((run,))) for run in block.runs if run.text.strip())
        points = [corner for ink in inks for corner in values.corners(ink, to)]
        return clearance(points, scene.size, scene.outline)
