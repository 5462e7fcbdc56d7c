"""Writes layers as SVG that needs no other file: text as outlines, pictures inside.

This is the only module that knows svgwrite.
"""

import re
from base64 import b64encode
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, cast
from xml.etree.ElementTree import Element, tostring

from generator.drawing import paths
from generator.drawing.layers import Drawable
from generator.drawing.packing import packed
from generator.drawing.picture_metadata import is_png
from generator.drawing.portions import Portion
from generator.drawing.svg import attributes
from generator.drawing.svg.attributes import fading, identifier, stated, transform
from generator.drawing.svg.resvg import PICTURE, Scene
from generator.geometry import MM_PER_PT, Box, Matrix, Size, fitting, scale_of, written
from generator.model.face import (
    Art,
    Clip,
    FontFile,
    Gradient,
    Picture,
    Pixels,
    Run,
    Shape,
    Text,
)
from generator.typeset.typeface import EM, typeface

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_LARGEST_SMOOTHED = 0.25
"""Larger pixels of line art are pixel art."""
_WORD_GAP = 0.15
"""As a share of the type size."""


class SvgWriter:
    """Its methods give elements, of which `document` makes the file."""

    def __init__(
        self, view: Box, size: tuple[str, str], portions: Mapping[Pixels, Portion] = {}, **root: str
    ) -> None:
        """Only the pictures in `portions` are written."""
        self._portions = portions
        from svgwrite import Drawing  # Plain decks need none, and it takes 0.03 s.

        self._svg = Drawing(size=size, viewBox=" ".join(map(written, view)), debug=False, **root)
        self._defined: set[str] = set()

    def document(self, *elements: Any) -> bytes:
        for element in elements:
            self._svg.add(element)
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{self._svg.tostring()}\n'.encode()

    def describe(self, title: str, texts: Iterable[Text]) -> None:
        self._svg.set_desc(_NOT_IN_XML.sub(" ", title), " ".join(map(_words, texts)))

    def group(self, items: Iterable[Drawable], matrix: Matrix) -> Any:
        return self._group(map(self.element, items), transform=transform(matrix))

    def element(self, item: Drawable) -> Any:
        if isinstance(item, Shape):
            return self.clipped(self._shape(item), *item.clips)
        looks = {"transform": transform(item.transform), "opacity": fading(item.opacity)}
        if isinstance(item, Text):
            runs = () if item.is_hidden else map(self._run, item.runs)
            element = self._group(runs, role="img", aria_label=_words(item), **looks)
        elif isinstance(item, Art):
            element = self._group(map(self._shape, item.shapes), **looks)
        else:
            element = self._group([self._picture(item)], **looks)
        element = self.clipped(element, *item.clips)
        if isinstance(item, Picture) and item.blend:
            return self._group([element], style=f"mix-blend-mode:{item.blend}")
        return element

    def clipped(self, element: Any, *clips: Clip) -> Any:
        for clip in clips:
            name, rule = identifier(clip), "evenodd" if clip.even_odd else "nonzero"
            if self._is_new(name):
                looks = stated(clip_rule=rule, transform=transform(clip.transform))
                outline = self._svg.path(clip.path.data, **looks)
                self._svg.defs.add(self._svg.clipPath(id=name)).add(outline)
            # CairoSVG looks for the rule here.
            element = self._group([element], clip_path=f"url(#{name})", clip_rule=rule)
        return element

    def _is_new(self, name: str) -> bool:
        is_new = name not in self._defined
        self._defined.add(name)
        return is_new

    def _group(self, elements: Iterable[Any], **looks: str) -> Any:
        group = self._svg.g(**stated(**looks))
        group.elements.extend(elements)
        return group

    def _shape(self, shape: Shape) -> Any:
        for paint in (shape.fill, shape.stroke and shape.stroke.paint):
            if isinstance(paint, Gradient) and self._is_new(name := identifier(paint)):
                self._svg.defs.add(self._paint_server(paint, name))
        return self._svg.path(shape.path.data, **attributes.of_shape(shape))

    def _paint_server(self, paint: Gradient, name: str) -> Any:
        make = self._svg.linearGradient if paint.kind == "linear" else self._svg.radialGradient
        server = make(id=name, **attributes.of_gradient(paint))
        for stop in paint.stops:
            server.add_stop_color(written(stop.offset), stop.colour, fading(stop.opacity) or None)
        return server

    def _picture(self, picture: Picture) -> Any:
        if not (portion := self._portions.get(picture.pixels)):
            return self._group([])
        name = f"picture{list(self._portions).index(picture.pixels)}"
        if self._is_new(name):
            colours, alpha = packed(portion)
            looks = {"mask": f"url(#{name}-alpha)"} if alpha else {}
            if alpha:
                mask = self._svg.mask((0, 0), portion.stored_size, id=f"{name}-alpha")
                mask["maskUnits"] = "userSpaceOnUse"
                self._svg.defs.add(mask).add(self._image(alpha, portion))
            self._svg.defs.add(self._group([self._image(colours, portion)], id=name, **looks))
        onto = fitting(Box(0, 0, *portion.stored_size), portion.within(picture.box), "none")
        is_coarse = scale_of(picture.transform @ onto) > _LARGEST_SMOOTHED
        style = "image-rendering:pixelated" * (is_coarse and not picture.pixels.is_photograph)
        image = self._group([self._svg.use(f"#{name}")], transform=transform(onto), style=style)
        return self.clipped(image, Clip(paths.rectangle(picture.clip))) if picture.clip else image

    def _image(self, file: bytes, portion: Portion) -> Any:
        href = f"data:image/{'png' if is_png(file) else 'jpeg'};base64,{b64encode(file).decode()}"
        return self._svg.image(href, (0, 0), portion.stored_size, preserveAspectRatio="none")

    def _run(self, run: Run) -> Any:
        glyphs, x = [], 0.0
        for glyph in run.glyphs:
            name, outline = _glyph(run.font, glyph.id)
            if outline:
                if self._is_new(name):
                    self._svg.defs.add(self._svg.path(outline, id=name))
                raised = {"y": written(-glyph.dy)} if glyph.dy else {}
                glyphs.append(self._svg.use(f"#{name}", x=written(x + glyph.dx), **raised))
            x += glyph.advance
        onto = f"translate({written(run.x)} {written(run.y)}) scale({written(_scale(run), 8)})"
        return self._group(glyphs, fill=run.colour, transform=onto)


class SceneWriter(SvgWriter):
    """For resvg: a picture is only named, so that it is unpacked when it is drawn."""

    def __init__(self) -> None:
        super().__init__(Box(0, 0, 1, 1), ("1", "1"))
        self.pictures: list[tuple[Pixels, Size]] = []

    def address(self, picture: Picture) -> str:
        scale = scale_of(picture.transform)
        printed = Size(*(round(side * scale, 2) for side in picture.box.size))
        self.pictures.append((picture.pixels, printed))
        return f"{PICTURE}{len(self.pictures) - 1}"

    def xml(self, items: Iterable[Drawable]) -> list[Element]:
        return [self.element(item).get_xml() for item in items]

    def definitions(self) -> Element:
        """Of all that `xml` gave."""
        return cast(Element, self._svg.defs.get_xml())

    def _picture(self, picture: Picture) -> Any:
        x, y, width, height = map(written, picture.box)
        href = self.address(picture)
        image = self._svg.image(href, (x, y), (width, height), preserveAspectRatio="none")
        return self.clipped(image, Clip(paths.rectangle(picture.clip))) if picture.clip else image


def scene_of(items: Iterable[Drawable]) -> Scene:
    writer = SceneWriter()
    elements = [*writer.xml(items), writer.definitions()]
    return Scene("".join(tostring(each, "unicode") for each in elements), tuple(writer.pictures))


def _scale(run: Run) -> float:
    return run.points * MM_PER_PT / EM


def _words(text: Text) -> str:
    """Runs that touch are one word, as where only its first letter is bold."""
    words, end, baseline = "", 0.0, 0.0
    for run in text.runs:
        gap = max(abs(run.x - end), abs(run.y - baseline))
        words += f" {run.text}" if gap > _WORD_GAP * run.points * MM_PER_PT else run.text
        end, baseline = run.x + run.advance * _scale(run), run.y
    return _NOT_IN_XML.sub(" ", " ".join(words.split()))


@lru_cache(maxsize=4096)
def _glyph(font: FontFile, glyph_id: int) -> tuple[str, str]:
    outline = typeface(font).outline(glyph_id, font.thickened, font.slanted)
    return identifier(outline), outline
