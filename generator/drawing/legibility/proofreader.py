"""Finds the texts of a face that cannot be read, and why."""

import math
import unicodedata
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import combinations, groupby
from typing import Literal, NamedTuple

from generator.drawing import paths
from generator.drawing.layers import Drawable
from generator.drawing.legibility.contrast import ICON, LARGE_POINTS, ink_box, shares_shown
from generator.drawing.legibility.grounds import Ground, Part, coarse, ground_of, tones_of
from generator.drawing.overlap import area_of, cover, is_copy, parts
from generator.drawing.svg.letters import Letter, letters
from generator.geometry import (
    IDENTITY,
    MM_PER_PT,
    Box,
    Size,
    scale_of,
    shared,
)
from generator.model.colour import lightness
from generator.model.face import Art, Picture, Run, Shape, Text

Cause = Literal["covered", "overprinted", "ground", "clipped", "outline", "unseen"]

LEAST_SHOWN = 0.55
"""Of a letter's ink."""
LEAST_SHOWN_BY_EFFECT = 0.3
"""Of its edge, since a shadow lies on one side of it."""
_LEAST_ICON_SHOWN = 0.04
"""Of its box."""
_STRONG_CONTRAST = 1.7
"""Fainter words, such as a stamp, do not hide the text that they cross."""
_WIDEST_RIM = 1 / 8
"""In type sizes. A wider line over the letters may close them up."""
_SURE_LIGHTNESS = 0.25
_TRACE = 0.02
_OVERPRINT = 0.2
_LIKE_SIZE = 2.5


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
        if piled := [run.text for run in _piled([layer for _, layer in own])]:
            return Loss("overprinted", "", piled[0])
        is_clear = all(self._is_clear(index, layer, text) for index, layer in own)
        if is_clear and all(self._is_clear_icon(*icon, text) for icon in self._icons(text)):
            return None
        twins = self._twins(text)
        if self._is_echo(text, twins):
            return None
        for other in self._texts:
            hit = [] if any(other is twin for twin in twins) else self._collisions(text, other)
            under = [letter for _, letter in hit]
            if hit and max(self._shown(other, [other], under, contrast=_STRONG_CONTRAST)) > 0.2:
                return Loss("overprinted", _spelt([letter for letter, _ in hit]), other.words)
        wanted = self._letters(text) + [_as_letter(icon) for _, icon in self._icons(text)]
        lost = self._lost(text, twins, wanted) if wanted else []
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

    def _lost(
        self, text: Lettering, twins: Sequence[Lettering], wanted: Sequence[Letter]
    ) -> list[Letter]:
        has_effect = len(twins) > 1 or self._has_effect(text)
        least = LEAST_SHOWN_BY_EFFECT if has_effect else LEAST_SHOWN
        shown = self._shown(text, twins, wanted, has_effect)
        # Little of an icon or an outlined letter need stand out, but most of it must be there.
        is_sparse = has_effect or wanted[-1].text == ICON
        exposed = self._exposed(twins, wanted) if is_sparse else [1.0] * len(wanted)
        return [
            letter
            for letter, share, free in zip(wanted, shown, exposed, strict=True)
            if share < (_LEAST_ICON_SHOWN if letter.text == ICON else least) or free < LEAST_SHOWN
        ]

    def _exposed(self, twins: Sequence[Lettering], wanted: Sequence[Letter]) -> list[float]:
        """For each letter, the share that is neither clipped nor covered, whatever its colour."""
        marked: dict[int, list[Shape]] = {}
        for twin in twins:
            own: list[tuple[int, Text | Art]] = [*self._layers(twin), *self._icons(twin)]
            for at, layer in own:
                marks = letters(layer) if isinstance(layer, Text) else [_as_letter(layer)]
                marked[at] = [
                    Shape(m.outline, None, None, m.transform, clips=layer.clips) for m in marks
                ]
        others = [
            [] if any(owner is twin for twin in twins) else [coarse(item)]
            for item, owner in zip(self._items, self._owners, strict=True)
        ]
        is_free = not any(others[min(marked) :])
        if is_free and not any(shape.clips for shapes in marked.values() for shape in shapes):
            return [1.0] * len(wanted)
        dark, light = (
            [
                item
                for at, own in enumerate(others)
                for item in own or [shape._replace(fill=fill) for shape in marked.get(at, ())]
            ]
            for fill in ("#000000", "#ffffff")
        )
        return shares_shown(dark, light, wanted)

    def _icons(self, text: Lettering) -> list[tuple[int, Art]]:
        """Without underlines, and without the details that lie on an icon."""
        found: list[tuple[int, Art]] = []
        drawn = (layer for layer in text.layers if isinstance(layer, Art) and not layer.adorns_text)
        as_set = {same_layer(layer): layer for layer in drawn}
        for index, item in enumerate(self._items) if as_set else ():
            if not (isinstance(item, Art) and (own := as_set.get(same_layer(item)))):
                continue
            area = area_of(item)
            is_detail = found and area_of(found[-1][1]).holds(Box(*area.centre, 0, 0))
            is_whole = Box(0, 0, *self._size).holds(area) and not _is_clipped(own, area.grown(-0.3))
            if is_whole and min(area.size) > max(1, max(area.size) / 3) and not is_detail:
                found.append((index, item._replace(clips=item.clips[len(own.clips) :])))
        return found

    def _is_clear_icon(self, index: int, icon: Art, text: Lettering) -> bool:
        tones = {tone for shape in icon.shapes for tone in tones_of(shape)[:2]}
        return any(self._is_clear_in(area_of(icon), {tone}, index, icon, text) for tone in tones)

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
            fills = [tones_of(shape) for shape in shapes if isinstance(shape, Shape) and shape.fill]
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
        self, box: Box, tones: set[float], index: int, layer: Text | Art, text: Lettering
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
                if at > index and _closes_up(part, layer):
                    return False
                rims += [part] if isinstance(part, Shape) and at != index else []
                continue
            if isinstance(part, Text):
                return False
            if (ground := ground_of(part, box)) is None:
                continue
            blend = part.blend if isinstance(part, Picture) else ""
            if at > index:
                kept *= 1 - ground.thickest * (1 - ground.darkest if blend == "multiply" else 1)
            elif blend == "multiply":
                darkest *= 1 - ground.thickest * (1 - ground.darkest)
            else:
                ground = Ground(0, 1, 0, ground.thickest) if blend else ground
                darkest, lightest = ground.over(darkest, lightest)
        grounds = [(darkest, lightest)] + [
            tones_of(rim)[:2] for rim in rims if tones_of(rim)[2] == 1
        ]
        step = _SURE_LIGHTNESS / max(kept, 0.01)
        return any(max(tones) < low - step or min(tones) > high + step for low, high in grounds)

    def _namesakes(self, text: Lettering) -> list[tuple[Lettering, Text]]:
        """The texts of the same words, itself too, each with its first layer."""
        alike = ((other, self._layers(other)) for other in self._texts if other.words == text.words)
        return [(other, own[0][1]) for other, own in alike if own]

    def _twins(self, text: Lettering) -> list[Lettering]:
        """Itself and the copies that are its outline or shadow. A long shadow is a row of them."""
        alike = self._namesakes(text)
        found = [pair for pair in alike if pair[0] is text]
        for _, layer in found:
            alike = [pair for pair in alike if all(pair[0] is not twin for twin, _ in found)]
            found.extend(pair for pair in alike if is_copy(layer, pair[1]))
        return [twin for twin, _ in found] or [text]

    def _is_echo(self, text: Lettering, twins: Sequence[Lettering]) -> bool:
        """Whether it is only the shadow, the reflection or a watermark of the same words."""
        if not (own := self._layers(text)):
            return False
        mine, alike = own[0][1], [layer for _, layer in self._namesakes(text)]
        smallest, points = min(layer.runs[0].points for layer in alike), mine.runs[0].points
        is_below = own[-1][0] < max(self._layers(twin)[-1][0] for twin in twins)
        is_reflection = _is_mirrored(mine) and not all(map(_is_mirrored, alike))
        return is_below or is_reflection or points >= max(LARGE_POINTS, _LIKE_SIZE * smallest)

    def _has_effect(self, text: Lettering) -> bool:
        is_adorned = any(isinstance(la, Art | Picture) and la.adorns_text for la in text.layers)
        return is_adorned or any(layer.is_hidden for _, layer in self._layers(text))

    def _letters(self, text: Lettering) -> list[Letter]:
        """A lost comma is no matter. What lies past the cut is another finding."""
        face = Box(0, 0, *self._size)
        found = [letter for _, layer in self._layers(text) for letter in letters(layer)]
        found = [letter for letter in found if face.holds(ink_box(letter))]
        return [letter for letter in found if _has_meaning(letter.text)] or found

    def _collisions(self, text: Lettering, other: Lettering) -> list[tuple[Letter, Letter]]:
        """Pairs of letters of about one size that lie on each other. A sign may carry one."""
        areas = [[area_of(layer) for _, layer in self._layers(each)] for each in (text, other)]
        if not any(one.overlaps(two) for one in areas[0] for two in areas[1]):
            return []
        theirs = [(letter, ink_box(letter)) for letter in self._letters(other)]
        return [
            (letter, under)
            for letter, ink in ((letter, ink_box(letter)) for letter in self._letters(text))
            for under, box in theirs
            if ink.overlaps(box)
            and letter.text.isalnum() == under.text.isalnum()
            and 1 / _LIKE_SIZE < letter.points / under.points < _LIKE_SIZE
            and math.prod(shared(ink, box).size)
            > _OVERPRINT * min(math.prod(ink.size), math.prod(box.size))
        ]

    def _shown(
        self,
        text: Lettering,
        left_out: Sequence[Lettering],
        wanted: Sequence[Letter],
        has_effect: bool = False,
        contrast: float = 0,
    ) -> list[float]:
        """For each letter, the share of its ink that stands out from the face without the text."""
        whole = self._items
        if any(map(self._is_routed, left_out)):
            return shares_shown(whole, self._without(left_out), wanted, has_effect, contrast)
        whole = [coarse(item) for item in whole]
        owned = zip(whole, self._owners, strict=True)
        bare = [item for item, owner in owned if not any(owner is each for each in left_out)]
        return shares_shown(whole, bare, wanted, has_effect, contrast)

    def _is_routed(self, text: Lettering) -> bool:
        """Whether a group around it went to resvg, so that it is a part of some picture."""
        own = [item for item, owner in zip(self._items, self._owners, strict=True) if owner is text]
        return all(isinstance(item, Text) and item.is_hidden for item in own)

    def _cause(self, text: Lettering, lost: Sequence[Letter]) -> Cause:
        own: list[tuple[int, Text | Art]] = [*self._layers(text), *self._icons(text)]
        box = ink_box(lost[len(lost) // 2])
        if any(_is_clipped(layer, box) for _, layer in own if area_of(layer).overlaps(box)):
            return "clipped"
        above = (p for at, p, _ in self._parts if at > own[0][0] and self._owners[at] is not text)
        if any(
            cover(p, box) != "none" if isinstance(p, Text) else ground_of(p, box) for p in above
        ):
            return "covered"
        if any(
            _closes_up(part, own[0][1])
            for at, part, _ in self._parts
            if at > own[0][0] and self._owners[at] is text
        ):
            return "outline"
        return "unseen" if any(layer.is_hidden for _, layer in self._layers(text)) else "ground"


def _with_areas(item: Drawable) -> Iterator[tuple[Part, tuple[float, float, float, float]]]:
    for part in parts(item):
        if not isinstance(part, Text) or part.runs:
            x, y, width, height = area_of(part)
            yield part, (x, y, x + width, y + height)


def _piled(layers: Sequence[Text]) -> Iterator[Run]:
    """Words that were placed on others of the same text, such as a line on the one before it."""
    for _, same in groupby(layers, lambda layer: layer.transform):
        worded = (run for layer in same for run in layer.runs if any(map(str.isalnum, run.text)))
        for one, other in combinations(worded, 2):
            reach = 0.4 * min(one.points, other.points) * MM_PER_PT
            if abs(one.y - other.y) < reach < min(_end(one), _end(other)) - max(one.x, other.x):
                yield other


def _end(run: Run) -> float:
    inked = "".join(glyph.text for glyph in run.glyphs).rstrip()
    return run.x + sum(g.advance for g in run.glyphs[: len(inked)]) * run.points * MM_PER_PT / 1000


def _closes_up(part: Part, layer: Text | Art) -> bool:
    if not (isinstance(part, Shape) and part.stroke and isinstance(layer, Text)):
        return False
    em = layer.runs[0].points * MM_PER_PT * scale_of(layer.transform)
    return part.stroke.width * scale_of(part.transform) > _WIDEST_RIM * em


def _is_mirrored(layer: Text) -> bool:
    return layer.transform.a * layer.transform.d < layer.transform.b * layer.transform.c


def _has_meaning(text: str) -> bool:
    return any(unicodedata.category(sign)[0] in "LNS" or sign in "-%\u2013" for sign in text)


def _as_letter(icon: Art) -> Letter:
    area = area_of(icon)
    return Letter(
        ICON, paths.rectangle(area), IDENTITY, min(max(area.size) / MM_PER_PT, LARGE_POINTS - 1)
    )


def _is_clipped(layer: Text | Art, box: Box) -> bool:
    clips = (
        Shape(clip.path, "#000000", None, clip.transform, clip.even_odd) for clip in layer.clips
    )
    return any(cover(clip, box) != "all" for clip in clips)


def _spelt(lost: Sequence[Letter]) -> str:
    return "".join(letter.text for letter in dict.fromkeys(lost))
