"""A board over several sheets, or on one large one.

Each tile is cut along its top and left edges and laid over its neighbours there. Those carry on
for `overlap` under it, so that a crooked cut shows no white, and end in a strip for the glue.
The arrows that show where the cut edge goes lie in that hidden part, where no cut removes them.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from generator.diagnostics import Finding, error
from generator.geometry import Box, Size
from generator.impose.backs import PaperSheet
from generator.impose.frame import SLACK, Frame, frames, nearest_in
from generator.impose.grid import TICK, PieceGrid, lay_out
from generator.impose.overview import overview, tile_name
from generator.model.components import Component
from generator.model.face import Text
from generator.model.marks import Caption, Mark
from generator.model.page import Page, Placement
from generator.model.paper import FOOTER_HEIGHT, PrintSettings, paper_name
from generator.model.piece import Artwork, DrawnComponent, Piece, Tiled
from generator.typeset.estimate import run_inks
from generator.words import say

NARROWEST_TILE = 25.0
LABEL_CLEARANCE = 0.5
MOST_TILES = 400
GLUE_STRIP = 5.0
POSTER_MARGIN = 15.0
BESIDE_THE_ART = 0.1
"""Half the width of a cut line, which would otherwise show as a dark seam."""
SHORTEST_LABELLED_STRIP = 55
ARROW = 3.0
ARROW_AT = 0.12
"""How far along a seam its arrows lie, from either end."""


class Seams(NamedTuple):
    edges: tuple[float, ...]
    """From 0 to the board's length, with the seams in between."""
    crossed: int


def tile_count(length: float, room: float, lost: float) -> float:
    """Every tile but the last gives `lost` of its room to the joint. Infinite if none is left."""
    if length <= room + SLACK:
        return 1
    return math.ceil((length - lost) / (room - lost) - SLACK) if room > lost else math.inf


def seams(
    length: float,
    room: float,
    lost: float,
    labels: Sequence[tuple[float, float]],
    earlier: Sequence[float] = (),
) -> Seams:
    """The seams that cross the fewest labels and, of those, give the most even tiles.

    One of the `earlier` is better than any other, and counts as crossing -1.
    """
    count, step = int(tile_count(length, room, lost)), room - lost
    spare = (count - 1) * step + room - length
    spans = [(start - LABEL_CLEARANCE, end + LABEL_CLEARANCE) for start, end in labels]
    # Seam n lies some whole millimetres short of n full steps. No tile may outgrow a step, so
    # that shortfall never shrinks from one seam to the next.
    shortfalls = range(int(spare + SLACK) + 1)
    best: list[tuple[int, int, float, tuple[float, ...]]] = [(0, 0, 0, ())] * len(shortfalls)
    for n in range(1, count):
        even = n * step - spare * n / count
        near = [span for span in spans if span[0] < n * step and span[1] > n * step - spare]
        extended = []
        for shortfall, (slivers, crossed, unevenness, chosen) in zip(shortfalls, best, strict=True):
            at = n * step - shortfall
            narrowest = min(at - (chosen[-1] if chosen else 0), length - at)
            extended.append(
                (
                    slivers + (narrowest < NARROWEST_TILE),
                    crossed + (-1 if round(at, 3) in earlier else sum(a < at < b for a, b in near)),
                    unevenness + (at - even) ** 2,
                    (*chosen, at),
                )
            )
        best = list(accumulate(extended, min))
    _, crossed, _, chosen = best[-1]
    return Seams((0, *chosen, length), crossed)


class Tiling(NamedTuple):
    frame: Frame
    xs: tuple[float, ...]
    ys: tuple[float, ...]


def impose_tiled(
    drawn: DrawnComponent, settings: PrintSettings, findings: list[Finding]
) -> Iterator[PaperSheet]:
    has_overview = False
    for artwork in drawn.artworks:
        piece = artwork.piece
        tiling = _tiling(artwork, settings)
        if tiling is None:
            findings.append(_too_many_tiles(piece, drawn.component, settings))
            continue
        frame, xs, ys = tiling
        if len(xs) == len(ys) == 2:
            pages = [_whole(drawn.component, artwork, frame)]
        else:
            cells = ((c, r) for r in range(len(ys) - 1) for c in range(len(xs) - 1))
            pages = [_tile(drawn.component, artwork, tiling, *c, settings.overlap) for c in cells]
            if piece.copies and not has_overview:
                has_overview = True
                yield PaperSheet(overview(drawn.component, artwork.fronts[0], xs, ys, settings))
        for _ in range(piece.copies):
            yield from map(PaperSheet, pages)


def poster(drawn: DrawnComponent) -> list[Page]:
    """Each board at full size on a page of its own, for a copy shop."""
    pages = []
    for artwork in drawn.artworks:
        room = Box(POSTER_MARGIN, POSTER_MARGIN, *artwork.piece.size)
        footer = Box(room.x, room.bottom + TICK + 2, room.width, FOOTER_HEIGHT)
        frame = Frame(room.grown(POSTER_MARGIN).size, room, footer)
        pages.append(_whole(drawn.component, artwork, frame))
    return pages


def _tiling(artwork: Artwork, settings: PrintSettings) -> Tiling | None:
    piece = artwork.piece
    (width, height), lost = piece.size, settings.overlap + GLUE_STRIP
    counts = {
        frame: tile_count(width, frame.room.width, lost)
        * tile_count(height, frame.room.height, lost)
        for frame in frames(settings)
    }
    fewest = min(counts.values())
    if fewest > MOST_TILES:
        return None
    way, trials = piece.on_paper if isinstance(piece.on_paper, Tiled) else Tiled(), []
    texts = (layer for layer in artwork.fronts[0].layers if isinstance(layer, Text))
    labels = way.keep_clear or [box for layer in texts for box in run_inks(layer)]
    for frame in (frame for frame, count in counts.items() if count == fewest):
        across = seams(
            width, frame.room.width, lost, [(b.x, b.right) for b in labels], way.seams[0]
        )
        down = seams(
            height, frame.room.height, lost, [(b.y, b.bottom) for b in labels], way.seams[1]
        )
        trials.append((across.crossed + down.crossed, Tiling(frame, across.edges, down.edges)))
    return min(trials, key=lambda trial: trial[0])[1]


def _whole(component: Component, artwork: Artwork, frame: Frame) -> Page:
    box = frame.centred(artwork.piece.size)
    marks = lay_out(PieceGrid(box.size), 1, 1, (box.x, box.y), frame.room, frame.mark_room).marks
    return Page(
        frame.page,
        (Placement(artwork.fronts[0], box, artwork.piece),),
        marks,
        components=(component.key,),
        stock=component.stock,
        footer=frame.footer,
    )


def _tile(
    component: Component, artwork: Artwork, tiling: Tiling, column: int, row: int, overlap: float
) -> Page:
    frame, xs, ys = tiling
    has_right, has_below = column + 2 < len(xs), row + 2 < len(ys)
    shown = Size(xs[column + 1] - xs[column], ys[row + 1] - ys[row])
    size = Size(shown.width + overlap * has_right, shown.height + overlap * has_below)
    whole = frame.centred(
        Size(size.width + GLUE_STRIP * has_right, size.height + GLUE_STRIP * has_below)
    )
    box, window = Box(whole.x, whole.y, *size), Box(xs[column], ys[row], *size)
    name = tile_name(column, row)
    top, left, bottom, right = box.y - TICK, box.x - TICK, whole.bottom + TICK, whole.right + TICK
    marks: list[Mark] = []
    captions: list[Caption] = []
    if column:
        x = box.x - BESIDE_THE_ART
        marks.append(Mark("cut", ((x, top), (x, bottom))))
    if row:
        y = box.y - BESIDE_THE_ART
        marks.append(Mark("cut", ((left, y), (right, y))))
    if isinstance(way := artwork.piece.on_paper, Tiled) and not way.keep_clear:
        # It has no frame of its own, and may be white to its edge.
        outer = box.grown(BESIDE_THE_ART)
        corners = [
            (outer.x, outer.y),
            (outer.right, outer.y),
            (outer.right, outer.bottom),
            (outer.x, outer.bottom),
        ]
        sides = zip(
            pairwise([*corners, corners[0]]), (row, has_right, has_below, column), strict=True
        )
        marks += (Mark("corner", side) for side, is_joined in sides if not is_joined)
    along = (ARROW_AT, 1 - ARROW_AT)
    if has_right:
        x, heights = box.x + shown.width, (box.y + shown.height * share for share in along)
        marks += (Mark("align", ((x + ARROW, y), (x, y))) for y in heights)
        strip = Box(box.right, box.y, GLUE_STRIP, shown.height)
        marks.append(_glue(strip))
        captions += _glue_advice(strip, name, tile_name(column + 1, row))
    if has_below:
        y, widths = box.y + shown.height, (box.x + shown.width * share for share in along)
        marks += (Mark("align", ((x, y + ARROW), (x, y))) for x in widths)
        strip = Box(box.x, box.bottom, shown.width, GLUE_STRIP)
        marks.append(_glue(strip))
        captions += _glue_advice(strip, name, tile_name(column, row + 1))
    return Page(
        frame.page,
        (Placement(artwork.fronts[0], box, artwork.piece, window=window, name=name),),
        tuple(Mark(k, tuple(nearest_in(frame.mark_room, p) for p in ps)) for k, ps in marks),
        tuple(captions),
        components=(component.key,),
        stock=component.stock,
        footer=frame.footer,
    )


def _glue(strip: Box) -> Mark:
    x, y, right, bottom = strip.x, strip.y, strip.right, strip.bottom
    return Mark("glue", ((x, y), (right, y), (right, bottom), (x, bottom)))


def _glue_advice(strip: Box, name: str, neighbour: str) -> list[Caption]:
    """It names its own tile too, whose footer may be cut off with the margin."""
    turn = 0 if strip.width > strip.height else 270
    advice = Caption(say("marks.glue_tile", tile=name, neighbour=neighbour), strip.centre, turn)
    return [advice] if max(strip.size) >= SHORTEST_LABELLED_STRIP else []


def _too_many_tiles(piece: Piece, component: Component, settings: PrintSettings) -> Finding:
    return error(
        "too-many-tiles",
        f'"{piece.name}" measures {piece.size}, which takes more than {MOST_TILES} sheets of '
        f"{paper_name(settings.paper)} paper.",
        component.place("size") if component.key else piece.place,
        "Use larger paper, a smaller overlap or a smaller board.",
        piece.id,
    )
