"""`text: COLUMN` puts the cell in place of a sample text, with the sample's looks and room."""

import math
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from generator.drawing import paths
from generator.drawing.svg import values
from generator.drawing.svg.state import SHAPES
from generator.drawing.svg.text import JOINED
from generator.geometry import MM_PER_PT, Box, around, corners, inverse, scale_of, written
from generator.templating.bindings.colours import Fills, ink_on
from generator.templating.bindings.objects import (
    GROUPS,
    TEXTS,
    Node,
    UnfitError,
    listed,
    unstretched,
    within,
)
from generator.templating.bindings.samples import (
    ASCENT,
    INLINE,
    SHARE_BEFORE,
    Samples,
    written_words,
)
from generator.typeset.style import Style

ANCHORS = {"left": "start", "centre": "middle", "center": "middle", "right": "end"}
LABELLED, HEADER = "labelled", "header"
HEIGHTS = ("top", "middle", "bottom")

_PLACING = ("x", "y", "dx", "dy", "rotate", "textLength")
_FRAMES = ("rect", "circle", "ellipse")
_SMALLEST_POINTS = 6
_CAPITALS = 0.66
_SLACK = 1.002
"""So that the sample itself fits its box."""
_IN_LINE = 0.08
"""In type sizes: two lengths that differ by less were aligned on purpose."""
_WIDEST_MARGIN = 3
"""Millimetres."""
_NOT_OUTLINES = (
    "Name a text, or a rectangle for the text to fill. If this was text, export it again as text: "
    'in Figma untick "Outline text", in Illustrator choose "Font: SVG".'
)


class _Setting(NamedTuple):
    """How a text is set, so that its copies are set alike."""

    anchor: str
    height: str
    room: Box | None = None
    """From the sample's top left corner."""


def bind_text(
    node: Node, cell: str, options: Sequence[str], samples: Samples, free: list[Node], fills: Fills
) -> None:
    """`cell` is the Jinja that prints it. `free` are the parts with no `text:` of their own."""
    anchor = next((ANCHORS[option] for option in options if option in ANCHORS), "")
    height = next((option for option in options if option in HEIGHTS), "")
    texts = [part for part in free if part.kind in TEXTS]
    frames = [part for part in free if part.kind in _FRAMES]
    if node.kind in INLINE and node.kind not in GROUPS:
        node.content = [cell]
        next((n for n in node.ancestry if n.kind in TEXTS), node).put(JOINED, "")
    elif texts:
        setting = _Setting(anchor, height)
        for layer in _stacked(texts, samples):
            main = _main_look(layer, LABELLED in options)
            setting = _in_place_of(node, layer, main, cell, setting, samples)
    elif len(frames) == 1 == len(free):
        _within_shape(frames[0], cell, anchor, height, ink_on(frames[0], "fill", fills))
    else:
        raise UnfitError("holds no text, only shapes or pictures", _NOT_OUTLINES)


def _stacked(texts: list[Node], samples: Samples) -> list[list[Node]]:
    """The sample from the top down: an outline or a shadow may be a copy of it."""
    layers: list[list[Node]] = []
    seen: list[tuple[list[str], Box]] = []
    masked = [text for text in texts if _is_masked_by_words(text)]
    for text in masked if masked != texts else ():
        text.is_left_out = True
    for text in (text for text in reversed(texts) if not text.is_left_out):
        words, depth = "".join(text.element.itertext()).split(), 0
        if texts[1:] and (box := _known_bounds(text, samples)):
            middle = Box(*box.centre, 0, 0)
            depth = sum(words == theirs and area.holds(middle) for theirs, area in seen)
            seen.append((words, box))
        layers += [[] for _ in range(len(layers), depth + 1)]
        layers[depth].insert(0, text)
    return [layer for layer in layers if layer]


def _is_masked_by_words(text: Node) -> bool:
    """Such a copy would keep the shape of the sample's letters."""
    masks = (text.drawing.linked(text.state.own.get(key, "")) for key in ("mask", "clip-path"))
    return any(part.kind in TEXTS for mask in masks for part in mask or ())


def _in_place_of(
    node: Node, texts: list[Node], main: Node, cell: str, setting: _Setting, samples: Samples
) -> _Setting:
    chain = main.ancestry[: next(i for i, n in enumerate(main.ancestry) if n.kind in TEXTS) + 1]
    text, own = chain[-1], chain[-1].state.own
    for other in texts:
        other.is_left_out = other is not text
    inners: list[Node | str] = [cell, *chain]
    for outer, inner in zip(chain, inners, strict=False):
        regions = [n for n in outer.content if isinstance(n, Node) and n.kind == "flowRegion"]
        is_loose = inner is cell and outer.kind == "flowRoot"
        outer.content = [*regions, f"<flowPara>{cell}</flowPara>" if is_loose else inner]
        outer.drop(*(_PLACING[4:] if outer is text else _PLACING))
    text.put(JOINED, "")
    is_framed = "data-box" in text.element.attrib or samples.frame_of(text)
    is_on_path = any(link.kind == "textPath" for link in chain)
    wraps = own.get("inline-size", "auto") not in ("auto", "0")
    if not (is_framed or is_on_path or wraps or text.is_placed_by_jinja):
        setting = _place(node, texts, chain, setting, samples)
    anchor, height, _ = setting
    for link in chain if anchor else ():
        link.restyle(f"text-anchor:{anchor};text-align:{anchor.replace('middle', 'center')}")
    if height:
        text.put("data-valign", height)
    return setting


def _main_look(texts: list[Node], has_label: bool) -> Node:
    """The first element with the looks that most letters have, after any label."""
    letters, first = Counter[object](), dict[object, Node]()
    for node, words in (pair for text in texts for pair in written_words(text)):
        if has_label and words and ":" in words:
            words, has_label = words.partition(":")[2], False
            letters.clear()
        if words and not words.isspace():
            look = (node.state.em, *sorted(node.state.looks.items()))
            letters[look] += len(words)
            first.setdefault(look, node)
    innermost = [node for node, words in written_words(texts[0]) if words is None][-1]
    return first[letters.most_common(1)[0][0]] if letters else innermost


def _place(
    node: Node, texts: list[Node], chain: list[Node], setting: _Setting, samples: Samples
) -> _Setting:
    """Most editors save neither a text's frame nor its alignment, so the sample must show them."""
    text, look = chain[-1], chain[0].state
    lines, wrapped_at = _lines(texts, text, look.em, samples)
    if not lines:
        return setting
    anchor, height, known = setting
    sample, to_text = around(p for line in lines for p in corners(line)), inverse(look.matrix)
    on_page = within(sample, look.matrix)
    framing = _frame_in(node, on_page, samples)
    ground = within(framing or _ground_of(text, on_page, samples), to_text)
    is_stated = "text-anchor" in look.looks or (not framing and "sodipodi" in text.drawing.source)
    stated = look.looks.get("text-anchor", "start")
    anchor = anchor or (stated if is_stated else _alignment(lines, ground, look.em))
    if len(lines) == 1 and not (framing or height):
        text.put("x", sample.x + SHARE_BEFORE.get(anchor, 0) * sample.width)
        text.put("y", sample.y + ASCENT * look.em)
        text.drop("dx", "dy")
        return _Setting(anchor, height)
    leading = (lines[-1].y - lines[0].y) / (len(lines) - 1) if lines[1:] else 1.2 * look.em
    top = lines[0].y + ASCENT * look.em - (leading + _CAPITALS * look.em) / 2
    box = Box(sample.x, top, sample.width, len(lines) * leading)
    is_amid = abs(box.centre[1] - ground.centre[1]) < look.em / 3
    height = height or ("middle" if is_amid else "top")
    others = [] if framing else [within(b, to_text) for b in _others(texts, on_page, samples)]
    margin = _WIDEST_MARGIN / scale_of(look.matrix)
    share = SHARE_BEFORE.get(anchor, 0)
    room = _room(box, ground, others, margin, share, height)
    if not framing and sample.width < (width := 0.99 * wrapped_at) < room.width:
        room = room._replace(x=room.x + share * (room.width - width), width=width)
    if known:
        room = known._replace(x=known.x + sample.x, y=known.y + sample.y)
    text.put("data-box", listed(*room))
    text.put("data-min-size", text.state.own.get("data-min-size", _SMALLEST_POINTS))
    for link in chain:
        link.restyle(f"font-size:{written(look.em)}px;line-height:{written(leading / look.em)}")
    return _Setting(anchor, height, room._replace(x=room.x - sample.x, y=room.y - sample.y))


def _lines(texts: list[Node], main: Node, em: float, samples: Samples) -> tuple[list[Box], float]:
    """From the top, in the units of `main`, and the least width that would wrap them otherwise."""
    lines: list[Box] = []
    wrapped_at, before = math.inf, ""
    for text in texts:
        onto = inverse(main.state.matrix) @ text.state.matrix
        for stretch in samples.stretches(text):
            x, y = onto.apply(stretch.x, stretch.y)
            box = Box(x, y - ASCENT * em, stretch.width * scale_of(onto), em)
            if lines and abs(lines[-1].y - box.y) < 0.6 * em:
                box = around(corners(lines[-1]) + corners(box._replace(y=lines.pop().y)))
            elif before.endswith(" ") and "\n" not in before:  # The editor broke this line.
                word = samples.width(f" {stretch.words.split()[0]}", stretch.node)
                wrapped_at = min(wrapped_at, lines[-1].width + word * scale_of(onto))
            lines.append(box)
            before = stretch.words
    return sorted(lines, key=lambda line: line.y), wrapped_at


def _frame_in(group: Node, sample: Box, samples: Samples) -> Box | None:
    """A shape that is grouped with the sample, or the clip of a frame in Figma."""
    if group.kind not in GROUPS:
        return None
    areas = [samples.bounds(part) for part in group.parts() if part.kind in SHAPES]
    clip = group.drawing.linked(group.state.own.get("clip-path", ""))
    for shape in (part for part in clip or () if part.kind == "rect"):
        state = group.state.child(shape.element)
        areas.append(within(state.box(), state.matrix))
    return _smallest_around(sample, areas)


def _ground_of(text: Node, sample: Box, samples: Samples) -> Box:
    """The smallest shape behind the sample, or else the page."""
    below = (part for part in text.ancestry[-1].parts() if part.span < text.span)
    areas = [_known_bounds(part, samples) for part in below if part.kind not in TEXTS]
    return _smallest_around(sample, areas) or Box(0, 0, *text.drawing.size)


def _smallest_around(sample: Box, areas: Sequence[Box | None]) -> Box | None:
    holding = (area for area in areas if area and area.holds(sample, min(sample.size) / 4))
    return min(holding, key=lambda area: area.width * area.height, default=None)


def _others(texts: list[Node], sample: Box, samples: Samples) -> list[Box]:
    """All that the sample keeps clear of."""
    parts = (part for part in texts[0].ancestry[-1].parts() if part not in texts)
    areas = (_known_bounds(part, samples) for part in parts)
    return [area.grown(0.01) for area in areas if area and not area.grown(0.01).overlaps(sample)]


def _known_bounds(part: Node, samples: Samples) -> Box | None:
    with suppress(values.BadValueError):  # Drawing will report it.
        return samples.bounds(part)
    return None


def _alignment(lines: list[Box], ground: Box, em: float) -> str:
    slack = _IN_LINE * em
    for anchor, share in SHARE_BEFORE.items() if lines[1:] else ():
        places = [line.x + share * line.width for line in lines]
        if max(places) - min(places) < (2 if share else 1) * slack:
            return anchor
    return "middle" if abs(lines[0].centre[0] - ground.centre[0]) < slack else "start"


def _room(
    box: Box, ground: Box, others: list[Box], widest: float, share: float, height: str
) -> Box:
    """The sample's box, grown on its ground, away from where it is aligned, up to the others."""
    most = min(widest, ground.width / 10) if share == 0.5 else ground.width / 7
    margin = max(min(box.x - ground.x, ground.right - box.right, most), 0)
    level = [other for other in others if other.y < box.bottom and other.bottom > box.y]
    left = max([ground.x + margin, *(o.right for o in level if o.centre[0] < box.x)])
    right = min([ground.right - margin, *(o.x for o in level if o.centre[0] > box.right)])
    x, width = _grown(box.x, box.width, box.x - left, right - box.right, share)
    box = box._replace(x=x, width=width * _SLACK)
    stacked = [o for o in others if o not in level and o.x < box.right and o.right > box.x]
    margin = max(min(margin, box.y - ground.y, ground.bottom - box.bottom), 0)
    top = max([ground.y + margin, *(o.bottom for o in stacked if o.centre[1] < box.y)])
    bottom = min([ground.bottom - margin, *(o.y for o in stacked if o.centre[1] > box.y)])
    y, high = _grown(box.y, box.height, box.y - top, bottom - box.bottom, HEIGHTS.index(height) / 2)
    return box._replace(y=y, height=high * _SLACK)


def _grown(
    start: float, length: float, before: float, after: float, share: float
) -> tuple[float, float]:
    """Its point at `share` stays where it is."""
    more = max(after if share == 0 else before if share == 1 else 2 * min(before, after), 0)
    return start - share * more, length + more


def _within_shape(shape: Node, cell: str, anchor: str, height: str, ink: str) -> None:
    """The shape stays, and the words are set on it in the kit's text font."""
    state = shape.state
    if shape.is_placed_by_jinja or not state.path().segments:
        raise UnfitError("has no size of its own", "Give it one, or name a text instead.")
    area, transform = unstretched(paths.bounds(state.path()), state.matrix)
    em = Style().points * MM_PER_PT / (abs(complex(*state.matrix[:2])) or 1)
    is_round = shape.kind != "rect"
    area = area.grown(-min(area.size) * 0.15 if is_round else -min(min(area.size) / 10, em / 3))
    is_badge = is_round or max(area.size) < 3 * em
    anchor = anchor or ("middle" if is_badge else "start")
    height = height or ("middle" if is_badge or area.height < 2.4 * em else "top")
    shape.after += (
        f'<text transform="{state.own.get("transform", "")} {transform}" '
        f'data-box="{listed(*area)}" data-valign="{height}" data-min-size="{_SMALLEST_POINTS}" '
        f'style="font-size:{written(em)}px;text-anchor:{anchor};stroke:none;fill-opacity:1;{ink}">'
        f"{cell}</text>"
    )
