"""The pages of pieces that are folded from a net. Both faces lie on one side of the paper."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from generator.diagnostics import Finding, warning
from generator.drawing import paths
from generator.geometry import Box, Size, rotation, translation
from generator.impose.backs import PaperSheet
from generator.impose.frame import Frame, frames, mapped, too_large
from generator.model.face import Face
from generator.model.marks import Caption, Mark
from generator.model.page import Page, Placement
from generator.model.paper import PrintSettings, paper_name
from generator.model.piece import Artwork, DrawnComponent, Net, Piece

NET_GAP = 3.0
OPEN_SHEETS = 3
"""How many of the latest sheets are searched for room."""


class _Item(NamedTuple):
    component: str
    artwork: Artwork
    net: Net
    part: Box | None = None

    @property
    def size(self) -> Size:
        return (self.part or self.net).size


@dataclass
class _Sheet:
    frame: Frame
    free: list[Box]
    """The largest empty rectangles. They may overlap."""
    legend: Placement | None = None
    held: list[tuple[_Item, Box, int]] = field(default_factory=list)

    def put(self, item: _Item, turns: Sequence[int]) -> bool:
        for turn in turns:
            size = item.size.turned() if turn else item.size
            corners = [(box.y, box.x) for box in self.free if size.fits_in(box.size)]
            if corners:
                y, x = min(corners)
                self.held.append((item, Box(x, y, *size), turn))
                self.take(Box(x, y, *size))
                return True
        return False

    def take(self, box: Box) -> None:
        taken = box.grown(NET_GAP)
        parts = dict.fromkeys(part for free in self.free for part in _around(taken, free))
        self.free = [a for a in parts if not any(a != b and b.holds(a) for b in parts)]


def impose_nets(
    components: Sequence[DrawnComponent], settings: PrintSettings, findings: list[Finding]
) -> Iterator[PaperSheet]:
    for (stock, legend), alike in groupby(components, lambda d: (d.component.stock, d.legend)):
        items = [item for drawn in alike for item in _items(drawn, settings, findings)]
        items.sort(key=lambda item: -max(item.size))
        # A net in parts has its words on its flaps, and can do without the legend.
        needs_legend = any(item.part is None for item in items)
        if needs_legend and legend and not _fits_somehow(legend.size, frames(settings)):
            findings.append(_no_room_for_legend(items[0].artwork.piece, legend, settings))
        for sheet in _fewest(items, legend, needs_legend, settings):
            named = [item for item, _, _ in sheet.held] or items
            names = tuple(dict.fromkeys(item.component for item in named))
            yield PaperSheet(_page(sheet)._replace(components=names, stock=stock))


def _items(drawn: DrawnComponent, settings: PrintSettings, findings: list[Finding]) -> list[_Item]:
    items = []
    for artwork in drawn.artworks:
        piece, net = artwork.piece, artwork.piece.net
        if net is None or not piece.copies:
            continue
        own = [_Item(drawn.component.key, artwork, net, part) for part in net.parts or [None]]
        largest = max((item.size for item in own), key=math.prod)

        def fits(other: PrintSettings, size: Size = largest) -> bool:
            return _fits_somehow(size, frames(other))

        if fits(settings):
            items += own * piece.copies
        else:
            what = f'Unfolded, {"a part of " if own[1:] else ""}"{piece.name}" measures'
            findings.append(too_large(piece, what, largest, piece.place, settings, fits))
    return items


def _no_room_for_legend(piece: Piece, legend: Face, settings: PrintSettings) -> Finding:
    return warning(
        "assembly-not-shown",
        f"The drawing of how to fold the {piece.kind}s measures {legend.size}, which does not "
        f"fit within the margins of {paper_name(settings.paper)} paper. It is left out.",
        piece.place,
        "Use larger paper, or fewer kinds of base in one component.",
        piece.id,
    )


def _fits_somehow(size: Size, choices: Sequence[Frame]) -> bool:
    return any(size.fits_in(f.room.size) or size.turned().fits_in(f.room.size) for f in choices)


def _fewest(
    items: Sequence[_Item], legend: Face | None, needs_legend: bool, settings: PrintSettings
) -> list[_Sheet]:
    choices = frames(settings)
    trials = (
        _packed(items, legend, needs_legend, [frame, *choices], turns)
        for turns in ((0, 90), (90, 0))
        for frame in choices
    )
    return min(trials, key=lambda sheets: (len(sheets), sum(s.legend is None for s in sheets)))


def _packed(
    items: Sequence[_Item],
    legend: Face | None,
    needs_legend: bool,
    choices: Sequence[Frame],
    turns: Sequence[int],
) -> list[_Sheet]:
    sheets: list[_Sheet] = []
    for item in items:
        if not any(sheet.put(item, turns) for sheet in sheets[-OPEN_SHEETS:]):
            sheets.append(next(s for s in _fresh(choices, legend) if s.put(item, turns)))
    if needs_legend and legend and not any(sheet.legend for sheet in sheets):
        # Every net fills its page, so the legend gets one of its own.
        sheets += [sheet for sheet in _fresh(choices, legend) if sheet.legend][:1]
    return sheets


def _fresh(choices: Sequence[Frame], legend: Face | None) -> Iterator[_Sheet]:
    """Empty sheets to try: with the legend in a corner, and at the last without it."""
    for frame in choices:
        for turn in (0, 270) if legend else ():
            assert legend is not None
            size, room = legend.size.turned() if turn else legend.size, frame.room
            if size.fits_in(room.size):
                box = Box(room.right - size.width, room.bottom - size.height, *size)
                sheet = _Sheet(frame, [room], Placement(legend, box, turn=turn))
                sheet.take(box)
                yield sheet
    yield from (_Sheet(frame, [frame.room]) for frame in choices)


def _around(taken: Box, free: Box) -> list[Box]:
    if not taken.overlaps(free):
        return [free]
    parts = (
        Box(free.x, free.y, taken.x - free.x, free.height),
        Box(taken.right, free.y, free.right - taken.right, free.height),
        Box(free.x, free.y, free.width, taken.y - free.y),
        Box(free.x, taken.bottom, free.width, free.bottom - taken.bottom),
    )
    return [part for part in parts if min(part.size) > NET_GAP]


def _page(sheet: _Sheet) -> Page:
    placements: list[Placement] = []
    marks: list[Mark] = []
    captions: list[Caption] = []
    dx, dy = _breathing_room(sheet)
    for (_, artwork, net, part), box, turn in sheet.held:
        if part:
            placed = box.moved(dx, dy)
            placements.append(
                Placement(
                    _shown(artwork.fronts[0], part), placed, artwork.piece, turn=turn, window=part
                )
            )
            continue
        matrix = translation((box.right if turn else box.x) + dx, box.y + dy) @ rotation(turn)
        for side, panel, own_turn in net.panels:
            face = artwork.back if side == "back" and artwork.back else artwork.fronts[0]
            placed = mapped(panel, matrix)
            placements.append(Placement(face, placed, artwork.piece, side, (own_turn + turn) % 360))
        marks += (mark.transformed(matrix) for mark in net.marks)
        captions += (
            caption._replace(at=matrix.apply(*caption.at), turn=(caption.turn + turn) % 360)
            for caption in net.captions
        )
    return Page(
        sheet.frame.page,
        (*placements, *filter(None, [sheet.legend])),
        tuple(marks),
        tuple(captions),
        footer=sheet.frame.footer,
    )


def _shown(face: Face, part: Box) -> Face:
    """Without the other part, whose hidden lines a cutting machine would follow."""
    layers = (
        layer
        for layer in face.layers
        if all(paths.bounds(clip.path, clip.transform).overlaps(part) for clip in layer.clips)
    )
    return face._replace(layers=tuple(layers))


def _breathing_room(sheet: _Sheet) -> tuple[float, float]:
    """A small move away from the margins, where the sheet has room to spare."""
    boxes, room = [box for _, box, _ in sheet.held], sheet.frame.room
    dx = min([NET_GAP, *((room.right - box.right) / 2 for box in boxes)])
    dy = min([NET_GAP, *((room.bottom - box.bottom) / 2 for box in boxes)])
    legend = sheet.legend.box.grown(NET_GAP) if sheet.legend else None
    return (0, 0) if legend and any(b.moved(dx, dy).overlaps(legend) for b in boxes) else (dx, dy)
