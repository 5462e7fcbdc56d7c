"""Whether a text can be read on the finished face.

Outlines and colours clear most texts. One that they leave in doubt is drawn, with and without
itself, and a letter is lost if too few of its pixels differ.
"""

import math
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from PIL import Image

from generator.drawing import paths
from generator.drawing.layers import Drawable
from generator.drawing.overlap import area_of, cover, is_copy, parts
from generator.drawing.svg import resvg
from generator.drawing.svg.letters import Letter, letters
from generator.drawing.svg.writer import scene_of
from generator.geometry import MM_PER_PT, Box, Size, around, corners, fitting, inverse, shared
from generator.model.colour import lightness
from generator.model.face import Art, Picture, Pixels, Shape, Text

Cause = Literal["covered", "overprinted", "ground", "clipped", "unseen"]

LEAST_CONTRAST = 1.33
"""As in the Web Content Accessibility Guidelines. Black on navy has less, white on gold more."""
LEAST_LARGE_CONTRAST = 1.04
LARGE_POINTS = 28
"""From this size on, a faint text is a watermark."""
LEAST_SHOWN = 0.55
LEAST_SHOWN_BY_EFFECT = 0.12
"""Of a letter's ink. An outline or a shadow shows a letter with less."""

_RED_AGAINST_GREEN = 110
"""So far apart, colours of one lightness can be told in fine detail. Blue does not help there."""
_SURE_LIGHTNESS = 0.25
_TRACE = 0.02
_OVERPRINT = 0.2
_LIKE_SIZE = 2.5
_PIXELS_PER_EM = 32
_MOST_PIXELS = 1_500_000
_THUMBNAIL = 200

_Part = Shape | Picture | Text


class Lettering(NamedTuple):
    """One text of a face."""

    words: str
    layers: Sequence[Drawable]
    """As it was set, with its outline, shadow and icons. Groups may have changed them since."""


class Loss(NamedTuple):
    cause: Cause
    letters: str
    """Those that cannot be read; empty if it is all of them."""
    other: str = ""
    """The words that it collides with."""


def same_layer(item: Drawable) -> Hashable:
    """Equal for a layer before and after a group has clipped, faded or hidden it."""
    if isinstance(item, Text):
        return item.transform, *((run.text, run.x, run.y) for run in item.runs[:1])
    if isinstance(item, Art):
        return item.transform, id(item.shapes)
    return item.transform, id(item.path if isinstance(item, Shape) else item.pixels)


class Proofreader:
    def __init__(
        self,
        items: Sequence[Drawable],
        size: Size,
        texts: Sequence[Lettering],
        without: Callable[[Sequence[Lettering]], Sequence[Drawable]],
    ) -> None:
        """`without` draws the face anew, and leaves some texts out."""
        self._items, self._size, self._texts, self._without = items, size, texts, without
        owners = {same_layer(layer): text for text in texts for layer in text.layers}
        self._owners = [owners.get(same_layer(item)) for item in items]
        self._parts = [
            (index, part, area)
            for index, item in enumerate(items)
            for part, area in _with_areas(item)
        ]

    def loss(self, text: Lettering) -> Loss | None:
        own = self._layers(text)
        if all(self._is_clear(index, layer, text) for index, layer in own):
            return None
        # A copy under the same words is their shadow.
        twins = [other for other in self._texts if self._is_twin(text, other)]
        if own[-1][0] < max(self._layers(twin)[-1][0] for twin in twins):
            return None
        for other in self._texts:
            hit = [] if any(other is twin for twin in twins) else self._collisions(text, other)
            if hit and max(self._shown(other, [other], [letter for _, letter in hit])) > 0.2:
                return Loss("overprinted", _spelt([letter for letter, _ in hit]), other.words)
        wanted = self._letters(text)
        has_effect = len(twins) > 1 or self._has_effect(text)
        shares = self._shown(text, twins, wanted, has_effect) if wanted else []
        least = LEAST_SHOWN_BY_EFFECT if has_effect else LEAST_SHOWN
        lost = [letter for letter, share in zip(wanted, shares, strict=True) if share < least]
        if not lost:
            return None
        return Loss(self._cause(text, lost), _spelt(lost) if len(lost) < len(wanted) else "")

    def without_unseen(self, is_spare: Callable[[str], bool]) -> list[Drawable]:
        """The face without hidden texts of which no letter shows, if their words are spare."""
        hidden = (t for t in self._texts if any(layer.is_hidden for _, layer in self._layers(t)))
        spare = ((text, self._letters(text)) for text in hidden if is_spare(text.words))
        unseen = [t for t, own in spare if not own or max(self._shown(t, [t], own)) < _TRACE]
        gone = {index for text in unseen for index, _ in self._layers(text)}
        return [item for index, item in enumerate(self._items) if index not in gone]

    def _layers(self, text: Lettering) -> list[tuple[int, Text]]:
        return [
            (index, item)
            for index, item in enumerate(self._items)
            if self._owners[index] is text and isinstance(item, Text) and item.runs
        ]

    def _is_clear(self, index: int, layer: Text, text: Lettering) -> bool:
        """Whether nothing opaque lies on it, and all under it is much lighter or darker."""
        tones = {lightness(run.colour) for run in layer.runs}
        if layer.is_hidden:
            shapes = (part for at, part, _ in self._parts if self._owners[at] is text)
            fills = [_tones(shape) for shape in shapes if isinstance(shape, Shape) and shape.fill]
            if not fills or min(opacity for *_, opacity in fills) < 1:
                return False
            tones = {tone for fill in fills for tone in fill[:2]}
            return self._is_clear_in(area_of(layer), tones, index, layer, text)
        if self._is_clear_in(area_of(layer), tones, index, layer, text):
            return True
        runs = (layer._replace(runs=(run,)) for run in layer.runs if run.text.strip())
        return len(layer.runs) > 1 and all(
            self._is_clear_in(area_of(run), {lightness(run.runs[0].colour)}, index, layer, text)
            for run in runs
        )

    def _is_clear_in(
        self, box: Box, tones: set[float], index: int, layer: Text, text: Lettering
    ) -> bool:
        if _is_clipped(layer, box):
            return False
        left, top, right, bottom = box.x, box.y, box.right, box.bottom
        darkest = lightest = 1.0
        kept = layer.opacity
        """Of its contrast, under veils and textures."""
        rims = []
        for at, part, (x0, y0, x1, y1) in self._parts:
            if x0 >= right or x1 <= left or y0 >= bottom or y1 <= top:
                continue
            if self._owners[at] is text:
                rims += [part] if isinstance(part, Shape) else []
                continue
            if isinstance(part, Text):
                return False
            if (ground := _ground(part, box)) is None:
                continue
            blend = part.blend if isinstance(part, Picture) else ""
            if at > index:
                kept *= 1 - ground.thickest * (1 - ground.darkest if blend == "multiply" else 1)
            elif blend == "multiply":
                darkest *= 1 - ground.thickest * (1 - ground.darkest)
            else:
                ground = _Ground(0, 1, 0, ground.thickest) if blend else ground
                darkest, lightest = ground.over(darkest, lightest)
        grounds = [(darkest, lightest)] + [_tones(rim)[:2] for rim in rims if _tones(rim)[2] == 1]
        step = _SURE_LIGHTNESS / max(kept, 0.01)
        return any(max(tones) < low - step or min(tones) > high + step for low, high in grounds)

    def _is_twin(self, text: Lettering, other: Lettering) -> bool:
        if other is text or other.words != text.words or not (theirs := self._layers(other)):
            return other is text
        return is_copy(self._layers(text)[0][1], theirs[0][1])

    def _has_effect(self, text: Lettering) -> bool:
        is_adorned = any(isinstance(la, Art | Picture) and la.adorns_text for la in text.layers)
        return is_adorned or any(layer.is_hidden for _, layer in self._layers(text))

    def _letters(self, text: Lettering) -> list[Letter]:
        """A lost comma is no matter. What lies past the cut is another finding."""
        face = Box(0, 0, *self._size)
        found = [letter for _, layer in self._layers(text) for letter in letters(layer)]
        found = [letter for letter in found if face.holds(_ink(letter))]
        return [letter for letter in found if letter.text[:1].isalnum()] or found

    def _collisions(self, text: Lettering, other: Lettering) -> list[tuple[Letter, Letter]]:
        """Pairs of letters of about one size that lie on each other."""
        areas = [[area_of(layer) for _, layer in self._layers(each)] for each in (text, other)]
        if not any(one.overlaps(two) for one in areas[0] for two in areas[1]):
            return []
        theirs = [(letter, _ink(letter)) for letter in self._letters(other)]
        return [
            (letter, under)
            for letter, ink in ((letter, _ink(letter)) for letter in self._letters(text))
            for under, box in theirs
            if ink.overlaps(box)
            and 1 / _LIKE_SIZE < letter.run.points / under.run.points < _LIKE_SIZE
            and math.prod(shared(ink, box).size)
            > _OVERPRINT * min(math.prod(ink.size), math.prod(box.size))
        ]

    def _shown(
        self,
        text: Lettering,
        left_out: Sequence[Lettering],
        wanted: Sequence[Letter],
        has_effect: bool = False,
    ) -> list[float]:
        """For each letter, the share of its ink that stands out from the face without the text."""
        whole = self._items
        if any(map(self._is_routed, left_out)):
            return _shares(whole, self._without(left_out), wanted, has_effect)
        whole = [_coarse(item) for item in whole]
        owned = zip(whole, self._owners, strict=True)
        bare = [item for item, owner in owned if not any(owner is each for each in left_out)]
        return _shares(whole, bare, wanted, has_effect)

    def _is_routed(self, text: Lettering) -> bool:
        """Whether a group around it went to resvg, so that it is a part of some picture."""
        own = [item for item, owner in zip(self._items, self._owners, strict=True) if owner is text]
        return all(isinstance(item, Text) and item.is_hidden for item in own)

    def _cause(self, text: Lettering, lost: Sequence[Letter]) -> Cause:
        own, box = self._layers(text), _ink(lost[len(lost) // 2])
        if any(_is_clipped(layer, box) for _, layer in own if area_of(layer).overlaps(box)):
            return "clipped"
        above = (p for at, p, _ in self._parts if at > own[0][0] and self._owners[at] is not text)
        if any(cover(p, box) != "none" if isinstance(p, Text) else _ground(p, box) for p in above):
            return "covered"
        return "unseen" if own[0][1].is_hidden else "ground"


def _with_areas(item: Drawable) -> Iterator[tuple[_Part, tuple[float, float, float, float]]]:
    for part in parts(item):
        if not isinstance(part, Text) or part.runs:
            x, y, width, height = area_of(part)
            yield part, (x, y, x + width, y + height)


def _is_clipped(layer: Text, box: Box) -> bool:
    clips = (
        Shape(clip.path, "#000000", None, clip.transform, clip.even_odd) for clip in layer.clips
    )
    return any(cover(clip, box) != "all" for clip in clips)


def _ink(letter: Letter) -> Box:
    return around(corners(paths.bounds(letter.outline), letter.transform))


def _spelt(lost: Sequence[Letter]) -> str:
    return "".join(letter.text for letter in dict.fromkeys(lost))


class _Ground(NamedTuple):
    """The range of lightness and of opacity with which something lies in a box."""

    darkest: float
    lightest: float
    thinnest: float
    thickest: float

    def over(self, darkest: float, lightest: float) -> tuple[float, float]:
        shares = (self.thinnest, self.thickest)
        return (
            min(share * self.darkest + (1 - share) * darkest for share in shares),
            max(share * self.lightest + (1 - share) * lightest for share in shares),
        )


def _tones(shape: Shape) -> tuple[float, float, float]:
    """Its darkest and lightest colour, and its opacity."""
    paints = [paint for paint in (shape.fill, shape.stroke and shape.stroke.paint) if paint]
    colours = [
        c for p in paints for c in ([p] if isinstance(p, str) else [s.colour for s in p.stops])
    ]
    tones = list(map(lightness, colours)) or [1]
    return min(tones), max(tones), shape.fill_opacity


def _ground(part: _Part, box: Box) -> _Ground | None:
    """None if it leaves the box clear."""
    if isinstance(part, Text) or (share := cover(part, box)) == "none":
        return None
    if isinstance(part, Shape):
        if share == "all":
            darkest, lightest, opacity = _tones(part._replace(stroke=None))
            return _Ground(darkest, lightest, opacity, opacity)
        darkest, lightest, opacity = _tones(part)
        return _Ground(darkest, lightest, 0, 1 if part.stroke else opacity)
    small = _thumbnail(part.pixels)
    onto = fitting(part.box, Box(0, 0, *small.size), "none") @ inverse(part.transform)
    seen = shared(around(corners(box, onto)), Box(0, 0, *small.size))
    patch = small.crop((int(seen.x), int(seen.y), math.ceil(seen.right), math.ceil(seen.bottom)))
    if not (min(patch.size) and (alpha := patch.getchannel("A")).getbbox()):
        return None
    levels = [
        level / 255 for level, count in enumerate(patch.getchannel("L").histogram(alpha)) if count
    ]
    shares = [level / 255 * part.opacity for level, count in enumerate(alpha.histogram()) if count]
    frame = Shape(paths.rectangle(shared(part.box, part.clip or part.box)), "#000000")
    is_whole = cover(frame._replace(transform=part.transform, clips=part.clips), box) == "all"
    return _Ground(levels[0], levels[-1], shares[0] if is_whole else 0, shares[-1])


@lru_cache(maxsize=32)
def _small(pixels: Pixels) -> Image.Image:
    return pixels.image((_THUMBNAIL, _THUMBNAIL))


@lru_cache(maxsize=32)
def _thumbnail(pixels: Pixels) -> Image.Image:
    return _small(pixels).convert("RGBA").convert("LA")


@dataclass(frozen=True)
class _Coarse:
    """Around a text only a picture's tones matter, and they are unpacked or drawn once."""

    original: Pixels
    digest = ""
    size = (_THUMBNAIL, _THUMBNAIL)
    is_photograph = True

    def image(self, size: tuple[int, int]) -> Image.Image:
        return _small(self.original).resize(size)


def _coarse(item: Drawable) -> Drawable:
    if isinstance(item, Picture) and not item.adorns_text:
        return item._replace(pixels=_Coarse(item.pixels))
    return item


def _shares(
    whole: Sequence[Drawable], bare: Sequence[Drawable], wanted: Sequence[Letter], has_effect: bool
) -> list[float]:
    import numpy as np  # Most kits never get here, and it takes 0.1 s.

    em = min(letter.run.points for letter in wanted) * MM_PER_PT
    inks = [_ink(letter).grown(em / 12 * has_effect) for letter in wanted]
    area = around(corner for ink in inks for corner in corners(ink)).grown(em / 10)
    per_mm = min(_PIXELS_PER_EM / em, math.sqrt(_MOST_PIXELS / math.prod(area.size)))
    size = math.ceil(area.width * per_mm), math.ceil(area.height * per_mm)
    outlines = [Shape(letter.outline, "#000000", None, letter.transform) for letter in wanted]
    mask, one, other = (np.asarray(_drawn(items, area, size)) for items in (outlines, whole, bare))
    is_ink = mask[..., 0] < 80
    linear = [((rgb / np.float32(255) + 0.055) / 1.055) ** 2.4 for rgb in (one, other)]
    first, second = (rgb @ np.array((0.2126, 0.7152, 0.0722)) + 0.05 for rgb in linear)
    contrast = np.maximum(first / second, second / first)
    change = one.astype(int) - other
    is_other_hue = abs(change[..., 0] - change[..., 1]) >= _RED_AGAINST_GREEN
    onto, shares = fitting(area, Box(0, 0, *size), "none"), []
    for letter, ink in zip(wanted, inks, strict=True):
        x, y, width, height = around(corners(ink, onto))
        at = np.s_[int(y) : math.ceil(y + height), int(x) : math.ceil(x + width)]
        least = LEAST_LARGE_CONTRAST if letter.run.points >= LARGE_POINTS else LEAST_CONTRAST
        stands_out = (contrast[at] >= least) | is_other_hue[at]
        shown = (stands_out if has_effect else stands_out & is_ink[at]).sum()
        shares.append(float(shown / is_ink[at].sum()) if is_ink[at].any() else 1)
    return shares


def _drawn(items: Sequence[Drawable], area: Box, size: tuple[int, int]) -> Image.Image:
    """On white paper."""
    near = [item for item in items if item != Text(()) and area_of(item).grown(2).overlaps(area)]
    image = resvg.drawn(scene_of(near), area, size)
    return Image.alpha_composite(Image.new("RGBA", size, "white"), image).convert("RGB")
