"""Draws one SVG document or sketch, with the kit's fonts and pictures."""

import re
from collections.abc import Sequence
from functools import partial
from xml.etree.ElementTree import Element

from generator.diagnostics import KitError, Place
from generator.drawing.fault_marks import missing_mark
from generator.drawing.layers import Drawable, all_transformed
from generator.drawing.legibility.proofreader import Lettering, Proofreader
from generator.drawing.pictures import ICON
from generator.drawing.svg import values
from generator.drawing.svg.document import Document
from generator.drawing.svg.reader import Repeated, SvgReader
from generator.drawing.svg.state import State
from generator.geometry import (
    MM_PER_PT,
    Box,
    Matrix,
    Size,
    scale_of,
    scaling,
)
from generator.model.face import ImageLink, Label, Layer, Shape, Sketched, transformed
from generator.render.context import RenderContext
from generator.render.face_checks import check_repeats, check_text
from generator.render.faults import Cut, DrawingFaults
from generator.render.text import TextSetter
from generator.templating.cells import Source
from generator.typeset.style import Style

_OWN_COLOUR = re.compile(r"""(fill|stroke)\s*[=:][\s"']*(?!none|currentColor)[#\w]""")


class Drawer:
    def __init__(self, context: RenderContext, source: Source, cut: Cut) -> None:
        self._context, self._source, self._cut = context, source, cut
        self.faults = DrawingFaults(context, source, cut)
        self._text = TextSetter(context, self.faults)

    def sketch(self, sketch: Sketched) -> list[Drawable]:
        items: list[Drawable] = []
        for item in sketch:
            if isinstance(item, Shape):
                items.append(item)
            else:
                items += self._text.label(item) if isinstance(item, Label) else self._image(item)
        return items

    def svg(self, document: Document, matrix: Matrix, view: Size, ink: str = "") -> list[Drawable]:
        """`matrix` leads from its units to the face. `ink` is for a drawing with no colours."""
        source, roots = self._source, self._context.roots
        key = (source.file, source.is_template, not source.piece, self._cut, matrix, view, ink)
        if key not in roots:
            em = Style().points * MM_PER_PT / scale_of(matrix) if source.piece else 16
            looks = {"color": ink} if ink else {}
            if ink and not _OWN_COLOUR.search(source.text):
                looks["fill"] = ink
            roots[key] = State(looks, matrix, view, em)
        texts: dict[tuple[Element, State], Lettering] = {}
        read = partial(self._read, document, roots[key], texts)
        items, repeated = read(())
        check_repeats(repeated, items, self.faults)
        # A test holds that the bundled templates can be read. Checking costs a quarter more time.
        is_checked = source.is_template and source.piece and not source.is_bundled
        has_mask = "<mask" in document.text
        if not (texts and (is_checked or has_mask)):
            return items
        proof = Proofreader(items, self._cut.size, [*texts.values()], lambda out: read(out)[0])
        for (_, state), text in texts.items() if is_checked else ():
            check_text(text, state, proof, self.faults)
        # Words that a mask hides could otherwise be copied out of the PDF.
        return proof.without_unseen(source.is_literal) if has_mask else items

    def _read(
        self,
        document: Document,
        root: State,
        texts: dict[tuple[Element, State], Lettering],
        left_out: Sequence[Lettering],
    ) -> tuple[list[Drawable], list[Repeated]]:
        """Its layers and its repeated symbols. Each text is noted in `texts`."""

        def set_element(element: Element, state: State, reader: SvgReader) -> Sequence[Drawable]:
            found = self._text.element(element, state, reader)
            text = texts.setdefault((element, state), Lettering("".join(element.itertext()), found))
            return () if any(text is each for each in left_out) else found

        size, is_alone = self._cut.size, self._source.is_template
        reader = SvgReader(document, size, self.faults, set_element, self._image, is_alone)
        return self._text.with_readable_keywords(reader.read(root)), reader.repeated

    def _image(self, link: ImageLink) -> list[Layer]:
        if link.href.startswith(ICON):
            return self._context.reused(link, lambda: self._placed(link))
        return self._placed(link)

    def _placed(self, link: ImageLink) -> list[Layer]:
        if link.href in ("", ICON):
            return []
        scale = scale_of(link.transform)
        box, matrix = Box(*(side * scale for side in link.box)), link.transform @ scaling(1 / scale)
        try:
            found = self._fitted(link, box, scale)
        except KitError as problem:
            if any(finding.code == "svg-limit" for finding in problem.findings):
                raise
            for finding in problem.findings:
                place = finding.place if finding.place.file else self.faults.place_of(link.href)
                self.faults.report(finding._replace(place=place))
            return [transformed(missing_mark(box), matrix)]
        return all_transformed(found, matrix)

    def _fitted(self, link: ImageLink, box: Box, scale: float) -> list[Layer]:
        pictures, href = self._context.pictures, link.href
        if href.startswith(ICON):
            colour = link.colour or "#000000"
            return pictures.icon(href.removeprefix(ICON), box, colour, Place(), link.aspect)
        file = self._context.embedded.get(href) or pictures.files.linked(href, self._source.file)
        if not link.has_size:
            width, height = pictures.size(file, Place())
            given = box.width / width or box.height / height or scale / values.MM_PER_PX
            box = box._replace(width=width * given, height=height * given)
        return pictures.picture(file, box, link.aspect, self.faults.place_of(href), link.colour)
