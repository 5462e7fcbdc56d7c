"""Turns pieces into faces. It never raises: a fault gives a finding and a face marked in red."""

import re
from collections.abc import Hashable, Mapping
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from generator.diagnostics import Finding, KitError, Place, error
from generator.drawing.bleed import with_bleed
from generator.drawing.fault_marks import RED, missing_mark
from generator.drawing.layers import Drawable, layers
from generator.drawing.pictures import ICON, Pictures
from generator.drawing.svg import values
from generator.drawing.svg.document import Document, too_complex
from generator.drawing.svg.reader import ASPECTS
from generator.drawing.svg.state import State
from generator.geometry import (
    Box,
    Matrix,
    Size,
    translation,
    written,
)
from generator.load.picture_files import PictureFiles
from generator.model.colour import INK
from generator.model.face import Face, Layer, Sketched, transformed
from generator.model.kit import Kit
from generator.model.piece import Artwork, Design, Drawn, Piece, Templated
from generator.model.reads import Reads, recording, remembered
from generator.model.table import Row
from generator.model.views import Cell, RowView, row_of
from generator.render import text_style
from generator.render.context import RenderContext
from generator.render.drawer import Drawer
from generator.render.faults import Cut
from generator.render.page_fit import onto_face
from generator.templating import cells
from generator.templating.cells import Source
from generator.templating.rule_names import RuleNames
from generator.templating.templates import Templates
from generator.templating.translating import in_both_ways
from generator.typeset.fonts import FontBook
from generator.typeset.style import Span, Style
from generator.typeset.textbox import TextBlock, set_text

_NAME_IN_TEXT = re.compile(r"\{\{\s*(\w+)\s*\}\}(?=[^<>]{0,500}</?(?:text|tspan|flow))")
_MISSING_PICTURE = Size(30, 20)
_MOST_REMEMBERED = 64


@lru_cache(maxsize=64)
def _names_in_text(template: str) -> list[tuple[str, str]]:
    """The plain names that a template prints as text, each with its tag."""
    return [(found[1], found[0]) for found in _NAME_IN_TEXT.finditer(template)]


class Renderer:
    def __init__(
        self,
        kit: Kit,
        fonts: FontBook,
        scope: Mapping[str, object],
        findings: list[Finding],
        least_bleed: float = 0,
    ) -> None:
        """`least_bleed` carries art further out. Templates still get the piece's own bleed."""
        self._least_bleed = least_bleed
        self.kit = kit
        self.fonts = fonts
        self.scope = scope
        self.findings = findings
        printed = in_both_ways(self._printed) if kit.settings.language else self._printed
        self._templates = Templates(kit, scope, findings, printed, width_of=self._width_of)
        self._context = RenderContext(
            kit, fonts, findings, self._picture_layers, self._templates.embedded, RuleNames(scope)
        )
        self._too_complex: dict[str, KitError] = {}
        self._cells: list[Cell] = []
        self._row: Row | None = None
        self._faultless: dict[Hashable, tuple[Face, Reads]] = {}
        """The latest faces, for the back that a whole deck shares."""
        self._context.read_keywords()

    @property
    def faults(self) -> int:
        """Rises with each fault met in drawing, also with one that is not reported again."""
        return self._context.faults

    def artwork(self, piece: Piece) -> Artwork:
        with recording() as front_reads:
            front = self.face(piece.front, piece.size, piece)
        with recording() as back_reads:
            back = None if piece.back is None else self.face(piece.back, piece.size, piece)
        return Artwork(piece, (front,), back, front_reads, back_reads)

    def face(self, design: Design, size: Size, piece: Piece | None = None) -> Face:
        try:
            if isinstance(design, Templated):
                if design.template in self._too_complex:
                    raise KitError(*self._too_complex[design.template].findings)
                return self._svg_face(*self._filled(design, size, piece), size)
            drawer = Drawer(self._context, Source(piece=piece), self._cut(size, piece))
            face = self._with_bleed(drawer.sketch(design.sketch), size, piece)
            return face._replace(layers=(*face.layers, *self._insets(design)))
        except KitError as problem:
            if isinstance(design, Templated) and problem.findings[0].code == "svg-limit":
                self._too_complex[design.template] = problem  # Finding out again takes seconds.
            around = piece.place if piece else Place()
            for finding in problem.findings:
                self._context.report(
                    finding if finding.place.file else finding._replace(place=around)
                )
            return self._failed(size, piece, problem.findings[0])

    def reused_sketch(self, sketch: Sketched, size: Size) -> list[Layer]:
        """For what many pages show, such as their marks."""
        return self._context.reused(
            (sketch, size), lambda: list(self.face(Drawn(sketch), size).layers)
        )

    def icon(self, name: str, box: Box, colour: str, place: Place) -> list[Layer]:
        return self._context.icon(name, box, colour, place)

    def picture(self, file: str, box: Box, fit: str, place: Place) -> list[Layer]:
        """`fit` is as in `data-fit`."""
        if file.startswith(ICON):
            return self.icon(file.removeprefix(ICON), box, Style().colour, place)
        pictures, aspect = self._context.pictures, ASPECTS[fit]
        return self._context.or_marked(
            lambda: pictures.picture(file, box, aspect, place), box, place
        )

    @property
    def pictures(self) -> Pictures:
        return self._context.pictures

    @property
    def picture_files(self) -> PictureFiles:
        return self._context.pictures.files

    def picture_size(self, file: str, place: Place) -> Size:
        """As the file states it. If it cannot be read, `picture` reports that and marks the gap."""
        try:
            return self._context.pictures.size(file, place)
        except (KitError, values.BadValueError):
            return _MISSING_PICTURE

    def text_layers(self, block: TextBlock, piece: Piece | None = None) -> list[Layer]:
        place = piece.place if piece else Place()
        for problem in block.problems:
            self._context.report(problem if problem.place.file else problem._replace(place=place))
        return self._context.text_layers(block, place)

    def spans(self, text: str, place: Place) -> tuple[Span, ...]:
        return self._context.spans(text, place)

    def _width_of(self, words: str, state: State) -> float:
        return self.fonts.width(words, text_style.inline(state, INK, self._context.families))

    def _printed(self, value: Any) -> Any:
        if isinstance(value, Markup):
            return value
        if isinstance(value, float):
            return written(value, 6)
        if not isinstance(value, str):
            return "" if value is None else value
        if isinstance(value, Cell):
            self._cells.append(value)
        return cells.protected(self._context.row_names.filled(value, self._row))

    def _filled(self, design: Templated, size: Size, piece: Piece | None) -> tuple[str, Source]:
        self._cells = []
        bleed = piece.bleed if piece else 0
        names = {"width": size.width, "height": size.height, "bleed": bleed, "piece": piece}
        row = design.values.get("row")
        row = row if isinstance(row, RowView) else None
        self._row = None if row is None else row_of(row)
        svg = self._templates.render(design, names, piece)
        text = self._templates.source(design.template)
        is_bundled = self._templates.is_bundled(design.template)
        source = Source(design.template, text, piece, row, self._cells, True, is_bundled)
        for name, typed in _names_in_text(text) if row is not None else ():
            is_taken = name in names or name in design.values or name in self.scope
            if is_taken and row is not None and name in row and not callable(self.scope.get(name)):
                message = (
                    f'In a template "{name}" has a meaning of its own, which hides the column.'
                )
                hint = f"Write {{{{ row.{name} }}}} for the column, or else {{{{ ({name}) }}}}."
                self._context.report(error("hidden-column", message, source.place(typed), hint))
        return svg, source

    def _cut(self, size: Size, piece: Piece | None) -> Cut:
        component = self.kit.settings.components.get(piece.id.partition("/")[0]) if piece else None
        return Cut(size, piece.shape if piece else "square", getattr(component, "safe", 0))

    def _with_bleed(self, items: list[Drawable], size: Size, piece: Piece | None) -> Face:
        if piece and (bleed := max(piece.bleed, self._least_bleed)):
            items = with_bleed(items, size, bleed, piece.shape)
        return Face(size, tuple(layers(items, size)))

    def _svg_face(self, svg: str, source: Source, size: Size) -> Face:
        cut, faults_before = self._cut(size, source.piece), self._context.faults
        key = (
            svg,
            source.file,
            cut,
            source.piece and source.piece.bleed,
            self._context.plain_name(source.piece),
        )
        face = remembered(self._faultless, key, lambda: self._read_svg(svg, source, cut))
        kept = self._faultless.pop(key)
        if self._context.faults == faults_before:
            self._faultless[key] = kept  # Now the last to be forgotten.
        if len(self._faultless) > _MOST_REMEMBERED:
            del self._faultless[next(iter(self._faultless))]
        return face

    def _read_svg(self, svg: str, source: Source, cut: Cut) -> Face:
        size = cut.size
        drawer = Drawer(self._context, source, cut)
        try:
            document = Document(svg, source.file)
            cells.unfence_attributes(document.root, svg)
            view = document.view() or Box(0, 0, *size)
            matrix = onto_face(document, view, size, source, self._context.report)
            items = drawer.svg(document, matrix, view.size)
        except values.BadValueError as problem:
            drawer.faults.bad_value(problem)
            items = [missing_mark(Box(0, 0, *size))]
        except RecursionError:
            raise too_complex(source.file, "nests too deep") from None
        return self._with_bleed(items, size, source.piece)

    def _picture_layers(
        self, document: Document, matrix: Matrix, size: Size, ink: str
    ) -> list[Layer]:
        drawer = Drawer(self._context, Source(document.file, document.text), Cut(size))
        view = Size(size.width / matrix.a, size.height / matrix.d)
        return layers(drawer.svg(document, matrix, view, ink), size)

    def _insets(self, design: Drawn) -> list[Layer]:
        return [
            transformed(layer, translation(*at))
            for piece, at in design.insets
            for layer in self.face(piece.front, piece.size, piece).layers
        ]

    def _failed(self, size: Size, piece: Piece | None, cause: Finding) -> Face:
        inside = Box(0, 0, *size).grown(-min(size) * 0.06)
        style = Style(bold=True, colour=RED, align="centre", min_points=3)
        words = Span(f"{piece.name}\n{cause.code}" if piece else cause.code)
        block = set_text([words], style, inside.grown(-min(size) * 0.04), self.fonts)
        return Face(size, (missing_mark(inside), *self._context.text_layers(block, Place())))
