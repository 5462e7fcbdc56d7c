"""Cuts out and folds what a PDF shows, knowing only its key: solid, dashed and hatched.

Lengths are millimetres. On the page x runs right and y up, and z points out of the print.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pdfplumber
import shapely
from shapely import LineString, Point, Polygon, affinity

MM = 25.4 / 72
LINE_GREY, HATCH_GREY = 0x2B / 255, 0x9A / 255


class Facet(NamedTuple):
    """A flat area between folds and cuts."""

    shape: Polygon
    is_hatched: bool
    text: str
    reading: np.ndarray
    """The directions in which its first letter runs and stands."""
    to_space: np.ndarray = np.eye(4)

    @property
    def corners(self):
        flat = np.array([(x, y, 0, 1) for x, y in self.shape.exterior.coords])
        return (flat @ self.to_space.T)[:, :3]

    def direction(self, x, y, z=0):
        return tuple(np.round(self.to_space[:3, :3] @ (x, y, z)).astype(int))

    @property
    def facing(self):
        """Where its printed side looks."""
        return self.direction(0, 0, 1)

    @property
    def seen(self):
        """Its outline as seen along the axis that it faces."""
        return Polygon(self.corners[:, np.array(self.facing) == 0])


class Part(NamedTuple):
    facets: list
    folds: list


def cut_out(pdf, placements):
    with pdfplumber.open(pdf) as document:
        return [_part(document.pages[each["page"] - 1], each["box"]) for each in placements]


def _part(page, box):
    x, y, width, height = box
    area = shapely.box(x, -y - height, x + width, -y)

    def lines(grey, is_dashed):
        drawn = (each for each in page.lines + page.curves if each["stroke"])
        return [
            line
            for each in drawn
            if np.allclose(each["stroking_color"], grey, atol=0.002)
            and bool(each["dash"] and each["dash"][0]) == is_dashed
            and area.contains(line := LineString([(u * MM, -v * MM) for u, v in each["pts"]]))
        ]

    (cut,), folds = lines(LINE_GREY, False), lines(LINE_GREY, True)
    assert cut.is_ring
    strokes = lines(HATCH_GREY, False)
    hatching = shapely.union_all([line.centroid for line in strokes if line.length > 1])
    # A knife does not stop a micrometre short of the edge.
    scored = [affinity.scale(fold, *[1 + 0.02 / fold.length] * 2) for fold in folds]
    noded = shapely.union_all([cut, *scored], grid_size=0.005)
    facets = []
    for shape in shapely.polygonize([noded]).geoms:
        letters = [c for c in page.chars if shape.contains(_middle(c))]
        a, b, c, d, *_ = letters[0]["matrix"] if letters else (1, 0, 0, 1)
        reading = np.array([(a, b), (c, d)]) / np.hypot(a, b)
        text = "".join(letter["text"] for letter in letters)
        if shape.area > 1:
            facets.append(Facet(shape, shape.intersects(hatching), text, reading))
    return Part(facets, folds)


def _middle(letter):
    return Point(
        (letter["x0"] + letter["x1"]) * MM / 2, -(letter["top"] + letter["bottom"]) * MM / 2
    )


def folded(parts):
    """Every fold is a right angle, with the print outside. The front stays where it is."""
    first, *others = sorted(parts, key=lambda part: sum(f.is_hatched for f in part.facets))
    plain = (
        f for f in first.facets if not f.is_hatched and f.shape.area > 0.999 * f.shape.envelope.area
    )
    # The front is the whole rectangle with the most folds around it, and the larger of such.
    front = max(plain, key=lambda f: (len(list(_hinged(f, first))), _is_between_walls(f, first)))
    across, up = front.reading
    upright = np.eye(4)
    upright[:2, :2] = across, up
    facets = _fold(front._replace(to_space=upright), first)
    for other in others:
        (tab,) = (facet for facet in facets if facet.is_hatched)
        facets += _fold(_glued_onto(tab, first, other), other)
    return facets


def _is_between_walls(facet, part):
    return sum(bool(other.text) for other, _ in _hinged(facet, part))


def _hinged(facet, part):
    for other in part.facets:
        edge = facet.shape.intersection(other.shape)
        if other.shape is not facet.shape and edge.length > 1:
            assert any(fold.buffer(0.02).contains(edge) for fold in part.folds)
            yield other, np.reshape(edge.bounds, (2, 2))


def _fold(facet, part, parent=None):
    found = [facet]
    for other, (start, end) in _hinged(facet, part):
        if other.shape is not parent:
            along = np.append(np.round((end - start) / np.linalg.norm(end - start)), 0)
            away = np.append(_towards(other.shape, start, end), 0)
            out = np.array([0, 0, 1])
            turn = np.outer(along, along) - np.outer(out, away) + np.outer(away, out)
            bent = _motion(turn, np.append(start, 0), np.append(start, 0))
            found += _fold(other._replace(to_space=facet.to_space @ bent), part, facet.shape)
    return found


def _towards(shape, start, end):
    """At a right angle from an edge into its shape."""
    x, y = np.round((end - start) / np.linalg.norm(end - start))
    normal = np.array([-y, x])
    return normal * np.sign(normal @ (shape.centroid.coords[0] - start))


def _motion(turn, point, onto):
    matrix = np.eye(4)
    matrix[:3, :3], matrix[:3, 3] = turn, onto - turn @ point
    return matrix


def _glued_onto(tab, first, other):
    """The facet whose cut edge is as long as the tab's fold, laid on the tab's print."""
    ((_, hinge),) = _hinged(tab, first)
    length = np.linalg.norm(hinge[1] - hinge[0])
    folds = shapely.union_all(other.folds).buffer(0.05)
    ((facet, edge),) = (
        (facet, np.array(ends))
        for facet in other.facets
        for ends in pairwise(facet.shape.simplify(0.02).exterior.coords)
        if abs(LineString(ends).length - length) < 0.05 and not folds.contains(LineString(ends))
    )

    def frame(shape, ends):
        x, y = _towards(shape, *ends)
        return np.array([(x, -y, 0), (y, x, 0), (0, 0, 1)])

    turn = frame(tab.shape, hinge) @ frame(facet.shape, edge).T
    laid = _motion(turn, np.append(edge.mean(0), 0), np.append(hinge.mean(0), 0))
    return facet._replace(to_space=tab.to_space @ laid)
