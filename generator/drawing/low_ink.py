"""Redraws a face with little ink.

Areas turn almost white and keep a fine outline. Emblems stay solid, in a middle tone. Whatever was
light on dark turns dark on light, since its ground is gone. Text stays dark, and loses its effects.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageStat

from generator.drawing import paths
from generator.drawing.layers import extent, plain_colour
from generator.drawing.overlap import is_copy
from generator.geometry import Box, as_written, scale_of
from generator.model.colour import INK, WHITE, channels, contrast, lightness, mix
from generator.model.face import (
    Art,
    Face,
    Gradient,
    Layer,
    Picture,
    Pixels,
    Run,
    Shape,
    Stroke,
    Text,
)
from generator.typeset.estimate import text_extent

AREA_SHARE = 0.04
"""Of its colour, an area keeps this much. One that was pale already turns white."""
GROUND_SHARE = 0.08
"""The same for an area that fills the face, and so has no outline."""
EMBLEM_DARKNESS = 0.28
OUTLINED_DARKNESS = 0.2
MAP_AREA_DARKNESS = 0.19
LINE_DARKNESS = 0.45
FINE_LINE_DARKNESS = 0.3
HAIRLINE_DARKNESS = 0.17
LINE_SHARE = 0.3
MAP_LINE_SHARE = 0.5
RIM_SHARE = 0.55
"""Of its width."""
RIM_TINT = 0.8
"""Of its colour."""
PICTURE_SHARE = 0.25
TEXT_CONTRAST = 4.5
"""Text with less against white, by the Web Content Accessibility Guidelines, turns black."""
LARGEST_EMBLEM = 13
FINEST_LINE = 0.15
FINE_LINE = 0.2
OUTLINE = 0.22
NARROWEST_RIM = 0.55
"""A line as wide as this is there to show its colour."""

_SLACK = 0.01
_PICTURE_COLOUR = "#808081"
"""Stands in for any picture; it is a shade off the grey that designers use."""
_INLINE_ICON = 4.5
_STANDS_OUT = 0.2
"""A difference in lightness."""
_VIVID = 0.4
"""A difference between the strongest and the weakest of red, green and blue."""
_LIGHT = 0.6
_LIGHTEST_VIVID = 0.8
_LOOK_BACK = 100
"""How many earlier shapes are tried as a shape's ground."""


class _Measured(NamedTuple):
    shape: Shape | None
    """None for the stand-in of a picture."""
    fill: str | None
    box: Box
    scale: float
    """Millimetres on the face for one unit of the path."""


class _Setting(NamedTuple):
    ground: str
    """The colour that it lies on."""
    is_emblem: bool
    fills_face: bool


def low_ink(face: Face, keep_areas: bool = False) -> Face:
    """`keep_areas` is for a drawing that has spared its fills itself, as a map does."""
    face = face._replace(layers=_without_text_effects(face.layers))
    settings = _settings(face)
    layers: list[Layer] = []
    for layer in face.layers:
        if isinstance(layer, Art):
            layers.append(_art(layer, tuple(next(settings) for _ in layer.shapes), keep_areas))
        elif isinstance(layer, Text):
            layers.append(_text(layer))
        else:
            layers.append(_picture(layer))
    return face._replace(layers=tuple(layers))


@lru_cache(maxsize=1024)
def _measured(layer: Art) -> tuple[_Measured, ...]:
    """A gradient counts as its middle colour."""
    found = []
    for shape in layer.shapes:
        shape, fill = shape._replace(transform=as_written(shape.transform)), shape.fill
        if isinstance(fill, Gradient):
            fill = fill.stops[len(fill.stops) // 2].colour
        matrix = layer.transform @ shape.transform
        box = paths.bounds(shape.path, matrix)
        found.append(_Measured(shape, fill and plain_colour(fill), box, scale_of(matrix)))
    return tuple(found)


def _settings(face: Face) -> Iterator[_Setting]:
    """For each path of the face, in paint order."""
    drawn: list[_Measured] = []
    grounds: list[str] = []
    carriers: set[int] = set()
    for layer in face.layers:
        if isinstance(layer, Art):
            for path in _measured(layer):
                below = _ground_of(path.box, drawn)
                grounds.append(WHITE if below is None else drawn[below].fill or WHITE)
                if below is not None and path.fill and _carries(drawn[below], path):
                    carriers.add(below)
                drawn.append(path)
        elif isinstance(layer, Text):
            small = [i for i, path in enumerate(drawn) if max(path.box.size) <= LARGEST_EMBLEM]
            for run in layer.runs if small else ():
                middle = _middle(run, layer)
                carriers.update(i for i in small if drawn[i].box.holds(middle, _SLACK))
        else:
            drawn.append(_Measured(None, _PICTURE_COLOUR, extent(layer), 1))
            grounds.append(WHITE)
    whole = Box(0, 0, *face.size)
    for index, (path, ground) in enumerate(zip(drawn, grounds, strict=True)):
        is_emblem = index not in carriers and max(path.box.size) <= LARGEST_EMBLEM
        fills_face = path.box.holds(whole, _SLACK)
        if path.shape:
            yield _Setting(ground, is_emblem and not fills_face, fills_face)


def _middle(run: Run, layer: Text) -> Box:
    return Box(*layer.transform.apply(*text_extent(Text((run,))).centre), 0, 0)


def _ground_of(box: Box, drawn: Sequence[_Measured]) -> int | None:
    recent = range(len(drawn) - 1, max(len(drawn) - _LOOK_BACK, 0) - 1, -1)
    return next((i for i in recent if drawn[i].fill and drawn[i].box.holds(box, _SLACK)), None)


def _carries(below: _Measured, above: _Measured) -> bool:
    """Whether `above` is a figure on `below`, and more than a detail such as an eye."""
    return below.fill != above.fill and max(above.box.size) > 0.3 * max(below.box.size)


@lru_cache(maxsize=1024)
def _art(layer: Art, settings: tuple[_Setting, ...], keep_areas: bool) -> Art:
    pairs = zip(_measured(layer), settings, strict=True)
    return layer._replace(shapes=tuple(_shape(*pair, keep_areas) for pair in pairs))


def _shape(path: _Measured, setting: _Setting, keep_areas: bool) -> Shape:
    assert path.shape
    fill, stroke = None, path.shape.stroke
    finest = FINEST_LINE / max(path.scale, 1e-9)
    if stroke:
        line, width = _on_white(plain_colour(stroke.paint), setting.ground), round(stroke.width, 6)
        is_rim = width * path.scale >= NARROWEST_RIM and not keep_areas
        thinned = width * (RIM_SHARE if is_rim else MAP_LINE_SHARE if keep_areas else LINE_SHARE)
        # A fine line can hardly be thinned, and ink spreads, so it is made paler.
        if width * path.scale <= FINE_LINE and not keep_areas:
            darkness = HAIRLINE_DARKNESS
        else:
            darkness = FINE_LINE_DARKNESS if thinned * path.scale < FINE_LINE else LINE_DARKNESS
        stroke = stroke._replace(
            paint=mix(line, WHITE, RIM_TINT) if is_rim else _no_darker(line, darkness)
        )
        if line != WHITE:  # A white line is a halo, which must stay as wide.
            stroke = stroke._replace(width=min(width, max(finest, thinned)))
    if path.fill and keep_areas:
        fill = _no_darker(path.fill, MAP_AREA_DARKNESS)
    elif path.fill and stroke:
        is_emblem = setting.is_emblem
        fill = _no_darker(path.fill, OUTLINED_DARKNESS) if is_emblem else _area(path.fill)
    elif path.fill:
        colour = _on_white(path.fill, setting.ground)
        stands_out = _stands_out(path.fill, setting.ground)
        if setting.is_emblem and (stands_out or path.fill == setting.ground):
            is_faint = max(path.box.size) < _INLINE_ICON or setting.ground == _PICTURE_COLOUR
            fill = _toned(colour, LINE_DARKNESS if is_faint else EMBLEM_DARKNESS)
        elif setting.fills_face:
            fill = _area(path.fill, GROUND_SHARE)
        else:
            fill = _area(path.fill)
            if stands_out:
                width = finest * OUTLINE / FINEST_LINE
                stroke = Stroke(_toned(colour, FINE_LINE_DARKNESS), width)
    notation = "plain" if path.shape.notation == "sheet" else path.shape.notation
    return path.shape._replace(fill=fill, stroke=stroke, notation=notation)


def _area(colour: str, share: float = AREA_SHARE) -> str:
    return mix(colour, WHITE, share) if _stands_out(colour, WHITE) else WHITE


def _stands_out(colour: str, ground: str) -> bool:
    """Yellow does so on white by its hue alone."""
    change = [own - other for own, other in zip(channels(colour), channels(ground), strict=True)]
    is_other_hue = max(change) - min(change) > _VIVID
    return is_other_hue or abs(lightness(colour) - lightness(ground)) > _STANDS_OUT


def _is_vivid(colour: str) -> bool:
    return max(channels(colour)) - min(channels(colour)) > _VIVID


def _on_white(colour: str, ground: str) -> str:
    """What was light on dark takes the colour of its ground, unless it has a vivid one."""
    light = lightness(colour)
    if _is_vivid(colour):
        return mix(colour, "#000000", min(1, _LIGHTEST_VIVID / light))
    if light < _LIGHT or light - lightness(ground) <= _STANDS_OUT:
        return colour
    return INK if ground == _PICTURE_COLOUR else ground


def _toned(colour: str, darkness: float) -> str:
    """About that dark, but black stays darker than grey: they may mark two sides."""
    return _no_darker(colour, darkness * (1.2 - min(channels(colour))))


def _no_darker(colour: str, darkness: float) -> str:
    own = 1 - sum(channels(colour)) / 3
    return mix(colour, WHITE, darkness / own) if own > darkness else colour


def _without_text_effects(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    """Under dark letters, their shadow or a copy of them would be a smudge."""
    texts = [layer for layer in layers if isinstance(layer, Text) and layer.runs]
    words = ["".join(run.text for run in text.runs) for text in texts]
    copies = [
        text
        for index, text in enumerate(texts)
        if words[index] in words[index + 1 :]
        and any(
            w == words[index] and is_copy(text, later)
            for w, later in zip(words[index + 1 :], texts[index + 1 :], strict=True)
        )
    ]
    return tuple(
        layer
        for layer in layers
        if not (
            any(layer is copy for copy in copies) if isinstance(layer, Text) else layer.adorns_text
        )
    )


def _text(layer: Text) -> Text:
    runs = (run._replace(colour=_text_colour(run.colour)) for run in layer.runs)
    return layer._replace(runs=tuple(runs), is_hidden=False)


def _text_colour(colour: str) -> str:
    return colour if contrast(colour, WHITE) >= TEXT_CONTRAST else INK


def _picture(layer: Picture) -> Picture:
    return layer._replace(
        pixels=_VisibleOnWhite(layer.pixels), opacity=layer.opacity * PICTURE_SHARE
    )


class _VisibleOnWhite(NamedTuple):
    """A white emblem on a clear ground turns black."""

    original: Pixels

    @property
    def digest(self) -> str:
        return self.original.digest

    @property
    def size(self) -> tuple[int, int] | None:
        return self.original.size

    @property
    def is_photograph(self) -> bool:
        return self.original.is_photograph

    def image(self, size: tuple[int, int]) -> Image.Image:
        image = self.original.image(size)
        if not image.has_transparency_data:
            return image
        grey, alpha = image.convert("RGBA").convert("LA").split()
        cover = ImageStat.Stat(alpha).mean[0]
        if not 0 < cover < 230 or ImageStat.Stat(grey, alpha).mean[0] < 230:
            return image
        return Image.merge("LA", (grey.point(lambda level: 255 - level), alpha)).convert("RGBA")
