"""What the reader has made of an element so far: layers, or a part that waits for resvg."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple
from xml.etree.ElementTree import Element

from generator.drawing.layers import Drawable, layers
from generator.drawing.overlap import area_of, cover, parts
from generator.drawing.svg.state import State
from generator.drawing.svg.understood import (
    NotUnderstoodError,
)
from generator.geometry import (
    Box,
    Size,
)
from generator.model.face import Art, Clip, Shape, Text

_MOST_FADED_APART = 60


class Routed(NamedTuple):
    """What resvg is to draw. That waits until the end, since a group around it may go too."""

    elements: tuple[Element, ...]
    parent: State
    area: Box
    """As far as we can tell."""
    is_shadow: bool = False
    """Only the shadow that the element's filter casts."""
    is_soft: bool = False
    clips: tuple[Clip, ...] = ()
    opacity: float = 1
    blend: str = ""
    adorns_text: bool = False


Item = Drawable | Routed


def faded(size: Size, items: Sequence[Item], opacity: float) -> Sequence[Item]:
    """Faded as one, so that the parts of a group do not show through each other."""
    if opacity in (0, 1) or not items:
        return items if opacity else ()
    first, *others = items
    if isinstance(first, Shape) and not others:
        if not first.stroke and first.fill_opacity == 1:
            return [first._replace(fill_opacity=opacity, notation="faded")]
        if not first.fill and first.stroke and first.stroke.opacity == 1:
            stroke = first.stroke._replace(opacity=opacity)
            return [first._replace(stroke=stroke, notation="faded")]
    drawn = [item for item in items if not isinstance(item, Routed)]
    if len(drawn) < len(items):
        is_alone = all(isinstance(item, Text) and item.is_hidden for item in others)
        if not (isinstance(first, Routed) and is_alone and not first.blend):
            raise NotUnderstoodError
        return [first._replace(opacity=first.opacity * opacity), *others]
    apart = layers(drawn, size)
    seen = [layer for layer in apart if not (isinstance(layer, Text) and layer.is_hidden)]
    if len(seen) > _MOST_FADED_APART or any(_meet(*pair) for pair in combinations(seen, 2)):
        raise NotUnderstoodError
    return [layer._replace(opacity=layer.opacity * opacity) for layer in apart]


def is_blended(item: Item) -> bool:
    return isinstance(item, Routed) and bool(item.blend)


def is_only_text(items: Sequence[Item]) -> bool:
    others = [item for item in items if not isinstance(item, Text)]
    return bool(items) and all(not isinstance(item, Shape) and item.adorns_text for item in others)


def is_plain_art(item: Item) -> bool:
    """What is likely to be the same on every card, and looks the same on any ground."""
    return isinstance(item, Shape | Art | Routed) and not is_blended(item)


def clipped(items: Sequence[Item], clip: Clip) -> list[Item]:
    return [item._replace(clips=(*item.clips, clip)) for item in items]


def _meet(one: Drawable, other: Drawable) -> bool:
    """A frame does not meet the text inside it."""
    if isinstance(other, Art):
        one, other = other, one
    area = area_of(other)
    return any(cover(part, area) != "none" for part in parts(one))
