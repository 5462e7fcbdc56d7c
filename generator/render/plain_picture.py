"""The parts of a picture for a drawing program: named objects, text frames and sample art."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from markupsafe import Markup

from generator.diagnostics import Place
from generator.drawing.layers import extent
from generator.drawing.svg import attributes
from generator.geometry import (
    IDENTITY,
    MM_PER_INCH,
    MM_PER_PT,
    Box,
    around,
    corners,
    written,
)
from generator.model.face import Art, Picture
from generator.render.renderer import Renderer
from generator.templating.bindings.names import as_id
from generator.typeset.style import Span, Style
from generator.typeset.textbox import set_lines, set_text
from generator.typeset.typeface import EM, typeface
from generator.typeset.words import TextLook
from generator.words import translated

_SLACK = 0.05
"""Millimetres, so that no rounding keeps a line from fitting its frame."""
_SAMPLE_DPI = 200
_BOLD = Markup('<tspan style="font-weight:bold">{}</tspan>')
_FOR_AN_ICON = "•"
_LIKE_JINJA = re.compile(r"\{(?=[{%#])")


def frame_for(words: str, box: Box, style: Style, renderer: Renderer) -> tuple[Box, int]:
    """A frame in the middle of `box`, and the empty lines that put the words in the middle of it.

    Inkscape starts text at the top of its frame, so only then does it show what will be printed.
    """
    if style.valign == "top":
        return box, 0
    line, count = style.points * MM_PER_PT * style.leading, len(_lines(words, box, style, renderer))
    empty = max(int((box.height - _SLACK - count * line) / line / 2), 0)
    height = (count + 2 * empty) * line + _SLACK
    return box._replace(y=box.centre[1] - height / 2, height=height), empty


def _spans(words: str, renderer: Renderer) -> list[Span]:
    spans = renderer.spans(words, Place())
    return [Span(_FOR_AN_ICON if s.icon else s.text, s.bold, s.italic) for s in spans]


def _lines(words: str, box: Box, style: Style, renderer: Renderer) -> list[str]:
    """Each with the space or line end that follows it."""
    lines = []
    plain = "".join(span.text for span in _spans(words, renderer))
    for paragraph in _LIKE_JINJA.sub("{ ", plain).split("\n"):
        blocks = set_lines([Span(paragraph)], style, box.width, renderer.fonts)
        texts = ["".join(run.text for run in block.runs).strip() for block in blocks] or [""]
        lines += [*(f"{text} " for text in texts[:-1]), f"{texts[-1]}\n"]
    return [*lines[:-1], lines[-1].rstrip()]


class PlainPicture:
    """`picture` in a template that is written for a drawing program."""

    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._ids = Counter[str]()
        self.frames: list[Markup] = []
        """For the `<defs>`, where Inkscape keeps them."""
        self.font_files: dict[str, Path] = {}

    def named(self, *parts: str) -> Markup:
        """Inkscape shows the label, Plain SVG keeps `data-name`, and Figma reads the id."""
        name = "; ".join(filter(None, parts))
        self._ids[name] += 1
        own_id = as_id(name) + f"_{self._ids[name]}_" * (self._ids[name] > 1)
        return Markup('id="{0}" inkscape:label="{1}" data-name="{1}"').format(own_id, name)

    def text(self, name: Markup, words: str, box: Box, style: Style, label: str = "") -> Markup:
        """A text frame of Inkscape. Other programs show its lines where they are placed."""
        words, label = translated(words), translated(label)
        fonts, words = self._renderer.fonts, f"{label}: {words}" if label else words
        font = fonts.shaper(style.family, (style.bold, style.italic), TextLook(style.colour)).font
        self.font_files[font.family] = Path(font.path)
        fitted = set_text(_spans(words, self._renderer), style._replace(min_points=6), box, fonts)
        style = style._replace(points=fitted.points)
        frame, empty = frame_for(words, box, style, self._renderer)
        frame_id, em = f"frame{len(self.frames) + 1}", style.points * MM_PER_PT
        # A box has the capitals in the middle of their line. In a frame they stand higher.
        face = typeface(font)
        lower = (0.5 + face.cap_height / EM / 2 - face.ascent) * em
        self.frames.append(Markup(f'<rect id="{frame_id}" {_placed(frame.moved(0, lower))}/>'))
        is_centred = style.align == "centre"
        looks = {
            "font-family": "'{}'".format(font.family.replace("'", "")),
            "font-size": f"{written(em)}px",
            "font-weight": "bold" if style.bold else "normal",
            "font-style": "italic" if style.italic else "normal",
            "line-height": written(style.leading),
            "text-align": "center" if is_centred else "start",
            "text-anchor": "middle" if is_centred else "start",
            "white-space": "pre",
            "shape-inside": f"url(#{frame_id})",
            "fill": style.colour,
        }
        x = written(frame.centre[0] if is_centred else frame.x)
        first = frame.y + set_lines([Span("x")], style, box.width, fonts)[0].runs[0].y
        lines = ["\n"] * empty + _lines(words, box, style, self._renderer)
        if label:
            start, colon, rest = lines[empty].partition(":")
            lines[empty] = _BOLD.format(start + colon) + rest
        tspan = Markup('<tspan x="{}" y="{}">{}</tspan>')
        return Markup('<text {} xml:space="preserve" style="{}">{}</text>').format(
            name,
            ";".join(f"{key}:{value}" for key, value in looks.items()),
            Markup().join(
                tspan.format(x, written(first + index * em * style.leading), line)
                for index, line in enumerate(lines)
            ),
        )

    def art(self, href: str, box: Box, colour: str, fit: str = "fit") -> Markup:
        """An icon or a picture, embedded. An unpainted rectangle keeps the room that it has."""
        renderer = self._renderer
        if href.startswith("icon:"):
            layers = renderer.icon(href.removeprefix("icon:"), box, colour, Place())
        else:
            layers = renderer.picture(href, box, fit, Place())
        pictures = [layer for layer in layers if isinstance(layer, Picture)]
        if layers and pictures == layers:
            return Markup(f'<image {_placed(box)} xlink:href="{_embedded(pictures, box)}"/>')
        if fit != "fit":  # Paths that reach past the box would make the room larger.
            return self.art(href, box, colour)
        drawn = (path for layer in layers if isinstance(layer, Art) for path in _paths(layer))
        return Markup(f'<rect {_placed(box)} fill="none"/>{"".join(drawn)}')


def _placed(box: Box) -> str:
    return attributes.listed(dict(zip(Box._fields, map(written, box), strict=True)))


def _paths(art: Art) -> Iterator[str]:
    for shape in art.shapes:
        is_flat = isinstance(shape.fill or "", str)
        if is_flat and (not shape.stroke or isinstance(shape.stroke.paint, str)):
            looks = attributes.of_shape(shape._replace(transform=art.transform @ shape.transform))
            yield f'<path {attributes.listed(looks)} d="{shape.path.data}"/>'


def _embedded(pictures: list[Picture], box: Box) -> str:
    """As they show in `box`. It is only a sample, so it is kept small."""
    from PIL import Image

    def pixels(*lengths: float) -> tuple[int, int]:
        across, down = (round(length * _SAMPLE_DPI / MM_PER_INCH) for length in lengths)
        return across, down

    whole, file = Image.new("RGBA", pixels(*box.size)), BytesIO()
    for picture in pictures:
        image = picture.pixels.image(pixels(*(max(side, 0.2) for side in picture.box.size)))
        if picture.transform != IDENTITY:  # Mirrored, or a photograph that was taken on its side.
            a, b, c, d, *_ = picture.transform
            image = image.transpose(Image.Transpose.TRANSPOSE) if b else image
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT) if a + c < 0 else image
            image = image.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if b + d < 0 else image
        placed, shown = around(corners(picture.box, picture.transform)), extent(picture)
        crop = shown.moved(-placed.x, -placed.y)
        across, down = image.width / placed.width, image.height / placed.height
        part = (crop.x * across, crop.y * down, crop.right * across, crop.bottom * down)
        image = image.crop(part).resize(pixels(*(max(side, 0.2) for side in shown.size)))
        whole.paste(image, pixels(shown.x - box.x, shown.y - box.y))
    whole.save(file, "PNG")
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
