"""One drawing of one SVG document: gives the walker its text and pictures, and words its faults."""

import re
from collections.abc import Sequence
from string import punctuation, whitespace
from xml.etree.ElementTree import Element

from generator.diagnostics import Finding, KitError, Place, error, warning
from generator.drawing.fault_marks import missing_mark
from generator.drawing.pictures import ICON
from generator.drawing.svg import values
from generator.drawing.svg.document import Document
from generator.drawing.svg.shapes import Item
from generator.drawing.svg.state import State
from generator.drawing.svg.walker import Walker
from generator.geometry import IDENTITY, MM_PER_PT, Box, Matrix, Size, scaling
from generator.model.face import Layer, Text, transformed
from generator.render.context import Studio
from generator.render.lettering import Lettering
from generator.render.text_checks import Cut, is_clipped
from generator.templating.cells import Source
from generator.typeset.style import Style

_OWN_COLOUR = re.compile(r"""(fill|stroke)\s*[=:][\s"']*(?!none|currentColor)[#\w]""")
_TYPED_BLANK = re.compile(r"""(fill|stroke)=(""|'')""")
_ASPECTS = {"fit": "meet", "fill": "slice"}
_GET_CAIRO = (
    "Install Cairo (Linux: the libcairo2 package; macOS: brew install cairo; Windows: "
    "conda install cairo), or use plain colours, or place that part as a PNG."
)


class Scene:
    def __init__(self, studio: Studio, source: Source, cut: Cut) -> None:
        self.studio = studio
        self.source = source
        self.cut = cut
        self.report = studio.report
        self._lettering = Lettering(self)
        self._texts: list[tuple[Element, list[Layer]]] = []

    def draw(self, document: Document, matrix: Matrix, view: Size, ink: str = "") -> list[Item]:
        """`matrix` leads from its units to the face. `ink` is for a drawing with no colours."""
        source = self.source
        key = (source.file, source.is_template, not source.piece, self.cut, matrix, view, ink)
        if key not in self.studio.roots:
            em = Style().points * MM_PER_PT / values.scale_of(matrix) if self.source.piece else 16
            looks = {"color": ink} if ink else {}
            if ink and not _OWN_COLOUR.search(source.text):
                looks["fill"] = ink
            self.studio.roots[key] = State(looks, matrix, view, em)
        walker = Walker(document, self.cut.size, self)
        try:
            root = self.studio.roots[key].child(document.root)
            items = walker.children(document.root, root)
            items = list(walker.effects.applied(items, root)) if root.effects and items else items
        except values.BadValueError as problem:
            self.bad_value(problem)
            return []
        if source.is_template:
            self._check_clips(items)
        return items

    def text(self, element: Element, state: State, walker: Walker) -> Sequence[Item]:
        layers = self._lettering.layers(element, state, walker)
        self._texts.append((element, layers))
        return layers

    def image(self, href: str, state: State) -> Sequence[Item]:
        scale = values.scale_of(state.matrix)
        if href in ("", ICON) or scale < 1e-9:
            return ()
        if state.drawn is not None:
            return state.drawn  # type: ignore[no-any-return]
        box = Box(*(side * scale for side in state.box()))
        matrix = state.matrix @ scaling(1 / scale)
        try:
            layers = self._image(href, state, box, scale)
        except KitError as problem:
            if any(finding.code == "svg-limit" for finding in problem.findings):
                raise
            for finding in problem.findings:
                self._report_at_use(finding, href)
            return [transformed(missing_mark(box), matrix)]
        if matrix != IDENTITY:
            layers = [transformed(layer, matrix) for layer in layers]
        state.drawn = layers
        return layers

    def _image(self, href: str, state: State, box: Box, scale: float) -> list[Layer]:
        pictures, own = self.studio.pictures, state.own
        aspect = own.get("preserveAspectRatio", "")
        if "data-fit" in own:
            if own["data-fit"] not in _ASPECTS:
                raise values.BadValueError(own["data-fit"], "data-fit", "Use fit or fill.")
            aspect = aspect.replace("none", "").replace("slice", "") + _ASPECTS[own["data-fit"]]
        ink = state.colour("currentColor")[0]
        if href.startswith(ICON):
            return pictures.icon(href.removeprefix(ICON), box, ink, Place(), aspect)
        file = self.studio.embedded.get(href) or pictures.files.linked(href, self.source.file)
        if "width" not in own or "height" not in own:
            width, height = pictures.size(file, Place())
            given = box.width / width or box.height / height or scale / values.MM_PER_PX
            box = box._replace(width=width * given, height=height * given)
        ink = ink if "color" in state.looks else ""
        return pictures.picture(file, box, aspect, self._place_of(href), ink)

    def _place_of(self, href: str) -> Place:
        if href.startswith("data:") or href in self.source.text:
            return self.source.place(href[:200])
        fallback = self.source.piece.place if self.source.piece else self.source.place()
        return self.source.cell_in(href) or fallback

    def _report_at_use(self, finding: Finding, href: str) -> None:
        self.report(finding if finding.place.file else finding._replace(place=self._place_of(href)))

    def bad_value(self, problem: values.BadValueError) -> None:
        source = self.source
        is_typed = problem.value.strip() and problem.value in source.text
        place = source.place(problem.value) if is_typed else source.cell_in(problem.value)
        message = str(problem)
        if place is None and source.piece:
            place, message = source.piece.place, f"On {source.name}, {message}"
        place = place or source.place()
        if problem.kind == "colour":
            self.report(error("bad-colour", message, place, problem.hint))
        else:
            self.report(error("bad-svg-value", message, place, problem.hint))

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

    def no_cairo(self, what: str) -> None:
        message = f"{what} needs the Cairo library, which this computer lacks."
        self.report(error("missing-cairo", message, self.source.place(), _GET_CAIRO))

    def faded_apart(self) -> None:
        message = "In a see-through group, text fades apart from the art, which shows through it."
        hint = "Move the text out of the group, or use paler colours in place of its opacity."
        self.report(warning("unsupported-svg", message, self.source.place("opacity"), hint))

    def loose_text(self, text: str) -> None:
        is_stray_sign = not text.strip(punctuation + whitespace) and not self.source.cell_in(text)
        if self.source.is_template and not is_stray_sign:
            words = " ".join(text.split())[:40]
            place = self.source.cell_in(text) or self.source.place(words)
            message = f'"{words}" stands outside any <text> of the template, so it is not printed.'
            hint = 'Put it between <text x="5" y="9"> and </text>.'
            self.report(error("loose-text", message, place, hint), (place.file, place.column))

    def _check_clips(self, items: Sequence[Item]) -> None:
        cut_off = {item.runs for item in items if isinstance(item, Text) and is_clipped(item)}
        for element, layers in self._texts if cut_off else ():
            if any(isinstance(layer, Text) and layer.runs in cut_off for layer in layers):
                text, piece = "".join(element.itertext()), self.source.piece
                if piece and not self.source.is_literal(text):
                    message = (
                        f"A clip in the template hides some of the text on {self.source.name}."
                    )
                    hint = "Shorten the text, widen the clip, or set the text in a box inside it."
                    place = self.source.cell_in(text) or piece.place
                    self.report(error("text-clipped", message, place, hint, piece.id))

    def unknown_font(self, family: str, listed: str) -> None:
        finding = self.studio.fonts.unknown_font(family, self._place_of(family))
        choices = (name.strip(" '\"") for name in listed.split(","))
        if stand_in := next(filter(self.studio.fonts.has_family, choices), None):
            message = f'{finding.message} Its next choice, "{stand_in}", is printed.'
            finding = finding._replace(severity="warning", message=message)
        self.report(finding)
