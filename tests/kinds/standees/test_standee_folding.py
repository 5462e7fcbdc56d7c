"""Folds each net in three dimensions, knowing only its marks, and looks at what stands there."""

import math
from itertools import combinations, pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from shapely import LineString, MultiPoint, MultiPolygon, Point, Polygon, box, get_parts

from generator.geometry import Size
from generator.kinds.standees.keys import Stance
from generator.kinds.standees.net import standee_net

TOWARDS_READER = np.array([0, 0, -1.0])
"""The sheet lies in z = 0 with x to the right and y down, so the reader is at negative z."""


@st.composite
def stances(draw, base):
    height = draw(st.floats(20, 200))
    face = Size(draw(st.floats(8, 80)), height)
    return Stance(base, face, draw(st.floats(8, height)), draw(st.floats(0.1, 1)))


def marks(net, kind):
    return [mark.points for mark in net.marks if mark.kind == kind]


class Folded:
    """The first part of a net, bent away from its printed side by `angles` at its folds."""

    def __init__(self, net, angles):
        self.card = Polygon(marks(net, "cut")[0])
        folds = sorted(line[0][1] for line in marks(net, "fold"))[: len(angles)]
        self.edges = [self.card.bounds[1], *folds, self.card.bounds[3]]
        self.headings = np.cumsum([0, *angles])

    def point(self, x, y):
        at = np.array([x, 0.0, 0.0])
        for (start, end), heading in zip(pairwise(self.edges), self.headings, strict=True):
            length = min(max(y, start), end) - start
            at += length * np.array([0, math.cos(heading), math.sin(heading)])
        return at

    def printed_side(self, y):
        across = self.point(1, y) - self.point(0, y)
        return np.cross((self.point(0, y + 0.01) - self.point(0, y)) * 100, across)

    def face(self, panel):
        """The foot and the head of the picture, and the way that it looks."""
        x, y = panel.box.centre
        to_head = -math.cos(math.radians(panel.turn)) * panel.box.height / 2
        return self.point(x, y - to_head), self.point(x, y + to_head), self.printed_side(y)

    def centre_of_mass(self):
        parts = [self.card & box(-1, a, 1000, b) for a, b in pairwise(self.edges)]
        moments = sum(part.area * self.point(*part.centroid.coords[0]) for part in parts)
        return moments / self.card.area


def folded_tent(net):
    """Closes the strip into a triangle; returns it with the way up."""
    _, ridge, feet = sorted(line[0][1] for line in marks(net, "fold"))
    corner = math.acos((net.size.height - feet) / 2 / (feet - ridge))
    tent = Folded(net, [math.pi - corner, 2 * corner, math.pi - corner])
    return tent, -tent.printed_side(net.size.height - 1)


def test_the_model_starts_with_the_print_towards_the_reader():
    flat = Folded(standee_net(Stance("tent", Size(36, 85), 25, 0.3)), [0, 0, 0])
    assert flat.printed_side(50) == pytest.approx(TOWARDS_READER)


@given(stances("tent"))
def test_a_tent_closes_with_both_faces_upright_and_outward(stance):
    net = standee_net(stance)
    tent, up = folded_tent(net)
    table = tent.point(0, net.size.height) @ up
    assert sorted(panel.side for panel in net.panels) == ["back", "front"]
    for panel in net.panels:
        foot, head, outward = tent.face(panel)
        assert foot @ up == pytest.approx(table, abs=1e-6)
        assert head @ up - table == pytest.approx(stance.standing_height)
        assert np.linalg.norm(head - foot) == pytest.approx(stance.face.height)
        assert (foot - tent.centre_of_mass()) @ outward > 0


@given(stances("tent"))
def test_a_tents_glue_lands_on_the_inside_of_its_floor(stance):
    net = standee_net(stance)
    tent, up = folded_tent(net)
    near, far = (tent.point(0, y) for y in tent.edges[-2:])
    (hatched,) = marks(net, "glue")
    assert tent.printed_side(1) == pytest.approx(-up, abs=1e-6)
    for _, y in hatched:
        at = tent.point(0, y)
        between = np.linalg.norm(at - near) + np.linalg.norm(far - at)
        assert between == pytest.approx(stance.depth)


@given(stances("tent"))
def test_a_tent_tips_and_takes_room_as_its_folded_card_does(stance):
    net = standee_net(stance)
    tent, up = folded_tent(net)
    corners = [tent.point(x, y) for x in (0, net.size.width) for y in tent.edges[-2:]]
    weight = tent.centre_of_mass() - corners[0]
    along = np.cross(up, [1, 0, 0])
    floor = MultiPoint([((c - corners[0])[0], (c - corners[0]) @ along) for c in corners])
    reach = floor.convex_hull.exterior.distance(Point(weight[0], weight @ along))
    tilt = math.degrees(math.atan2(reach, weight @ up))
    assert tilt == pytest.approx(stance.tipping_tilt)
    assert np.linalg.norm(corners[0] - corners[3]) == pytest.approx(stance.spot)


@given(st.one_of(stances("cross"), stances("tab")))
def test_a_flat_standee_folds_onto_itself_with_both_faces_upright(stance):
    net = standee_net(stance)
    figure = Folded(net, [math.pi])
    ridge, end = (figure.point(0, y) for y in figure.edges[1:])
    up = (ridge - end) / np.linalg.norm(ridge - end)
    (foot, head, one_way), (back_foot, back_head, other_way) = map(figure.face, net.panels)
    assert (head - foot) @ up == pytest.approx(stance.face.height)
    assert np.allclose([foot, head, one_way], [back_foot, back_head, -other_way], atol=1e-6)
    corners = [figure.point(*corner) for corner in marks(net, "cut")[0][:-1]]
    # Corners meet in pairs; two pairs meet where a tab is as wide as its face.
    assert all(sum(np.allclose(a, b, atol=1e-6) for b in corners) in (2, 4) for a in corners)


@given(stances("cross"))
def test_the_slots_of_a_cross_take_two_layers_and_bring_both_parts_to_the_table(stance):
    net = standee_net(stance)
    figure, foot = map(Polygon, marks(net, "cut"))
    assert figure.distance(foot) > 1
    slots = [(part.envelope - part).geoms[0].bounds for part in (figure, foot)]
    assert [right - left for left, _, right, _ in slots] == pytest.approx(
        [2 * stance.thickness] * 2
    )
    folded_foot = (foot.bounds[3] - foot.bounds[1]) / 2
    assert sum(bottom - top for _, top, _, bottom in slots) == pytest.approx(folded_foot)


@given(st.one_of(*map(stances, ("tent", "cross", "tab"))))
def test_halves_are_upright_and_reach_equally_far_from_head_to_table(stance):
    net = standee_net(stance._replace(in_halves=True))
    parts = [Polygon(outline) for outline in marks(net, "cut")]
    folds = [LineString(line).buffer(1e-4, cap_style="square") for line in marks(net, "fold")]
    for panel, part in zip(net.panels, parts, strict=False):
        flats = part - MultiPolygon(folds)
        (upright,) = (f for f in get_parts(flats) if f.contains(Point(panel.box.centre)))
        _, head, _, table = upright.bounds
        assert part.is_valid and panel.turn == 0
        assert head == pytest.approx(panel.box.y, abs=0.001)
        assert table - panel.box.bottom == pytest.approx(stance.plinth.height, abs=0.001)
    assert all(a.distance(b) > 1 for a, b in combinations(parts, 2))


@given(st.one_of(*map(stances, ("tent", "cross", "tab"))), st.booleans())
def test_no_mark_crosses_a_face_and_all_lies_within_the_net(stance, in_halves):
    net = standee_net(stance._replace(in_halves=in_halves))
    faces = [box(p.box.x, p.box.y, p.box.right, p.box.bottom).buffer(-1e-6) for p in net.panels]
    for line in (LineString(mark.points) for mark in net.marks):
        assert not any(line.intersects(face) for face in faces)
        assert box(0, 0, *net.size).buffer(1e-6).contains(line)
    assert all(any(Polygon(cut).contains(face) for cut in marks(net, "cut")) for face in faces)


@pytest.mark.parametrize(
    ("stance", "tilt"),
    [
        # 6120 mm² at 53.5 mm, and 1738 mm² at 5.5 mm, balance at 42.88; the reach is 13.80.
        (Stance("cross", Size(36, 85), 43, 0.3), 17.84),
        # 1.4688 g at 50.5 mm, 0.0768 g at 4 mm and 1.5 g at 2 mm balance at 25.44; the reach is 10.
        (Stance("tab", Size(36, 85), 20, 0.3, 1.5), 21.46),
    ],
)
def test_tilts_worked_out_on_paper(stance, tilt):
    assert stance.tipping_tilt == pytest.approx(tilt, abs=0.02)
