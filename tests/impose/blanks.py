"""Pieces with nothing drawn on them, and a model of real paper to hold the pages against."""

from itertools import combinations

import numpy as np

from generator.geometry import Box, Size
from generator.impose.pages import impose, sheet_area
from generator.kinds.board.keys import Board
from generator.kinds.cards.keys import Cards
from generator.kinds.counters.keys import Counters
from generator.kinds.sheet.keys import Sheet
from generator.kinds.standees.keys import Standees
from generator.model.face import Face
from generator.model.marks import Caption, Mark, Panel
from generator.model.paper import PrintSettings
from generator.model.piece import Artwork, Drawn, DrawnComponent, Flat, Flowed, Net, Piece, Tiled
from generator.model.settings import Origin

POKER = Size(63.5, 88.9)
A4 = Size(210, 297)
LETTER = Size(215.9, 279.4)


def _origin(name):
    return Origin(path=("components", name))


def _artwork(name, kind, size, backs=False, pages=1, **more):
    piece = Piece(name, kind, name, size, Drawn(""), **more)
    return Artwork(piece, (Face(size, ()),) * pages, Face(size, ()) if backs else None)


def deck(counts, size=POKER, name="deck", two_sided=False, bleed=0, shape=None, **keys):
    """Cards, or counters if a shape is given. `counts` is a number of pieces, or their copies."""
    counts = [1] * counts if isinstance(counts, int) else counts
    kind, section = ("counter", Counters) if shape else ("card", Cards)
    more = {"bleed": bleed, "shape": shape or "square", "on_paper": Flat(in_strips=bool(shape))}
    artworks = (
        _artwork(f"{name}/{n}", kind, size, two_sided, copies=copies, **more)
        for n, copies in enumerate(counts)
    )
    return DrawnComponent(section(table="t", origin=_origin(name), **keys), tuple(artworks))


def tents(sizes, name="standees", legend=None, copies=1):
    """Each folds over its top edge, and has a flap of 20 mm at its foot."""
    artworks = []
    for n, (width, height) in enumerate(sizes):
        whole = Size(width, 2 * height + 20)
        panels = (
            Panel("back", Box(0, 0, width, height), 180),
            Panel("front", Box(0, height, width, height)),
        )
        outline = Mark("cut", ((0, 0), (width, 0), whole, (0, whole.height), (0, 0)))
        marks = (outline, Mark("fold", ((0, height), (width, height))))
        net = Net(whole, panels, marks, (Caption("base", (width / 2, 2 * height + 10)),))
        size = Size(width, height)
        artworks.append(_artwork(f"{name}/{n}", "standee", size, True, on_paper=net, copies=copies))
    component = Standees(table="t", origin=_origin(name))
    return DrawnComponent(component, tuple(artworks), legend and Face(legend, ()))


def board(width, height, labels=(), copies=1):
    size = Size(width, height)
    artwork = _artwork("board/board", "board", size, on_paper=Tiled(tuple(labels)), copies=copies)
    return DrawnComponent(Board(table="t", origin=_origin("board")), (artwork,))


def sheet(pages, name="rules", copies=1, size=None, **keys):
    size = size or sheet_area(PrintSettings())
    artwork = _artwork(
        f"{name}/{name}", "sheet", size, pages=pages, copies=copies, on_paper=Flowed()
    )
    return DrawnComponent(Sheet(file="f.md", origin=_origin(name), **keys), (artwork,))


def imposed(*components, **settings):
    """The pages, of a run that has nothing to report."""
    findings = []
    pages = impose(components, PrintSettings(**settings), findings)
    assert findings == []
    return pages


def refusal(*components, **settings):
    findings = []
    impose(components, PrintSettings(**settings), findings)
    (finding,) = findings
    return finding


def pieces_on(page, side=None):
    return [p for p in page.placements if p.piece and side in (None, p.side)]


def on_paper(point, page, turned_on=None):
    """Where a point of a page ends up on the upright sheet, from its middle, seen from the front.

    A printer turns each landscape page by a quarter to fit the sheet. For the reverse, it has
    turned the sheet half round an axis that runs along its "long" or its "short" edge.
    """
    position = np.array([point[0] - page.width / 2, point[1] - page.height / 2, 0])
    if page.width > page.height:
        position = _turn(2, 90) @ position
    if turned_on:
        position = _turn({"long": 1, "short": 0}[turned_on], 180) @ position
    return position[:2]


def _turn(axis, degrees):
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    a, b = (n for n in range(3) if n != axis)
    matrix = np.eye(3)
    matrix[a, a], matrix[a, b], matrix[b, a], matrix[b, b] = cos, -sin, sin, cos
    return matrix


def corners(placement):
    """On the page: the face's top left, top right, bottom right and bottom left."""
    width, height = placement.face.size
    own = ((0, 0), (width, 0), (width, height), (0, height))
    return [placement.transform.apply(*corner) for corner in own]


def within(box, page, top=5, right=5, bottom=5, left=5):
    spare = (box.y - top, page.width - right - box.right, page.height - bottom - box.bottom)
    return min(*spare, box.x - left) > -1e-4


def span(points):
    xs, ys = zip(*points, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def assert_tidy(page):
    """Nothing overlaps, nothing is in the outer 5 mm, and no line runs across a face."""
    inked = [p.clip or p.box for p in page.placements] + [page.footer] * bool(page.footer)
    assert all(within(box, page.size) for box in inked)
    assert not any(a.grown(-1e-4).overlaps(b) for a, b in combinations(inked, 2))
    faces = [p.box.grown(-0.01) for p in pieces_on(page) if p.shape == "square"]
    assert all(within(span(mark.points), page.size) for mark in page.marks)
    # A tile's arrows lie on the part that the next tile hides.
    for mark in (mark for mark in page.marks if mark.kind != "align"):
        for stroke in zip(mark.points, mark.points[1:], strict=False):
            line = span(stroke).grown(0.001)
            assert not any(line.overlaps(box) for box in (*faces, page.footer.grown(1)))
