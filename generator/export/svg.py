"""A face as an SVG file that needs no other: true size, text as outlines, pictures inside."""

import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from html import escape

from generator.drawing.svg import paths
from generator.drawing.svg.cairo import identifier
from generator.drawing.svg.shapes import placed
from generator.drawing.svg.values import written
from generator.geometry import MM_PER_PT, Box
from generator.model.face import Art, Clip, FontFile, Layer, Picture, Run, Text
from generator.model.page import Page
from generator.model.piece import Shape
from generator.typeset.typeface import EM, typeface

_NAMESPACES = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
_GRADIENT = re.compile(r"<(\w+Gradient) .*?</\1>")
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_WORD_GAP = 0.15
"""As a share of the type size."""


def face_svg(page: Page, title: str) -> bytes:
    """One unit is a millimetre. `desc` holds all the words, and each text is labelled."""
    (placement,) = page.placements
    writer = _Writer()
    outline = _outline(placement.clip or placement.box, placement.shape)
    layers = "\n".join(map(writer.layer, placement.face.layers))
    body = writer.clipped(f"<g{placed(placement.transform)}>\n{layers}\n</g>", Clip(outline))
    paper = outline if placement.shape != "square" else paths.rectangle(Box(0, 0, *page.size))
    texts = (layer for layer in placement.face.layers if isinstance(layer, Text))
    width, height = map(written, page.size)
    lines = [
        '<?xml version="1.0" encoding="UTF-8"?>',
        f'<svg {_NAMESPACES} width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">',
        f"<title>{_escaped(title)}</title>",
        f"<desc>{_escaped(' '.join(_words(text.runs) for text in texts))}</desc>",
        "<defs>",
        *writer.definitions,
        "</defs>",
        f'<path d="{paper}" fill="#ffffff"/>',
        body,
        "</svg>\n",
    ]
    return "\n".join(lines).encode("utf-8")


def _outline(area: Box, shape: Shape) -> str:
    if shape == "hex":
        return paths.polyline(paths.hexagon(area), closed=True)
    return paths.ellipse(area) if shape == "round" else paths.rectangle(area)


def _escaped(text: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", text))


def _scale(run: Run) -> float:
    return run.points * MM_PER_PT / EM


def _words(runs: Iterable[Run]) -> str:
    """Runs that touch are one word, as where only its first letter is bold."""
    words, end, baseline = "", 0.0, 0.0
    for run in runs:
        gap = max(abs(run.x - end), abs(run.y - baseline))
        words += f" {run.text}" if gap > _WORD_GAP * run.points * MM_PER_PT else run.text
        end, baseline = run.x + run.advance * _scale(run), run.y
    return " ".join(words.split())


@lru_cache(maxsize=4096)
def _glyph(font: FontFile, glyph_id: int) -> tuple[str, str]:
    outline = typeface(font).outline(glyph_id, font.thickened, font.slanted)
    return identifier(outline), outline


class _Writer:
    """Ids come from content, so that two exported faces can be pasted into one drawing."""

    def __init__(self) -> None:
        self.definitions: dict[str, None] = {}

    def layer(self, layer: Layer) -> str:
        attributes = placed(layer.transform)
        if layer.opacity < 1:
            attributes += f' opacity="{written(layer.opacity)}"'
        if isinstance(layer, Text):
            attributes += f' role="img" aria-label="{_escaped(_words(layer.runs))}"'
            body = "\n".join(map(self._run, layer.runs))
        else:
            body = self._art(layer) if isinstance(layer, Art) else self._picture(layer)
        body = f"<g{attributes}>{body}</g>"
        for clip in layer.clips:
            body = self.clipped(body, clip)
        return body

    def clipped(self, body: str, clip: Clip) -> str:
        rule = f'clip-rule="{"evenodd" if clip.even_odd else "nonzero"}"'
        outline = f'<path d="{paths.moved(clip.path, clip.transform)}" {rule}/>'
        name = identifier(outline)
        self.definitions[f'<clipPath id="{name}">{outline}</clipPath>'] = None
        return f'<g clip-path="url(#{name})">{body}</g>'

    def _art(self, art: Art) -> str:
        head, start, shapes = art.svg.removesuffix("</svg>").partition("<path ")
        self.definitions |= {found[0]: None for found in _GRADIENT.finditer(head)}
        return start + shapes

    def _picture(self, picture: Picture) -> str:
        x, y, width, height = map(written, picture.box)
        kind = "png" if picture.data.startswith(b"\x89PNG") else "jpeg"
        image = (
            f'<image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" '
            f'xlink:href="data:image/{kind};base64,{b64encode(picture.data).decode()}"/>'
        )
        return self.clipped(image, Clip(paths.rectangle(picture.clip))) if picture.clip else image

    def _run(self, run: Run) -> str:
        onto = f"translate({written(run.x)} {written(run.y)}) scale({written(_scale(run), 8)})"
        return f'<g fill="{run.colour}" transform="{onto}">{"".join(self._glyphs(run))}</g>'

    def _glyphs(self, run: Run) -> Iterator[str]:
        x = 0.0
        for glyph in run.glyphs:
            name, outline = _glyph(run.font, glyph.id)
            if outline:
                self.definitions[f'<path id="{name}" d="{outline}"/>'] = None
                raised = f' y="{written(-glyph.dy)}"' if glyph.dy else ""
                yield f'<use xlink:href="#{name}" x="{written(x + glyph.dx)}"{raised}/>'
            x += glyph.advance
