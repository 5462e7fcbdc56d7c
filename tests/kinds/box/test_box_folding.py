"""Boxes of many sizes are cut out of the real PDF and folded in a model."""

import random
from itertools import combinations

import numpy as np
import pytest
import shapely

from tests.kinds.box.paper_model import cut_out, folded
from tests.support import build_kit, write_kit

TITLE = "Quay"
FRONT, BACK, LEFT, RIGHT = (0, 0, 1), (0, 0, -1), (-1, 0, 0), (1, 0, 0)
TOP, BOTTOM = (0, 1, 0), (0, -1, 0)
# Front and back are read as the box stands, and the lid from in front of it. The rest are read as
# it lies on its back.
TOP_OF_THE_TITLE = {FRONT: TOP, BACK: TOP, TOP: BACK, LEFT: FRONT, RIGHT: FRONT, BOTTOM: FRONT}
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4), "a3": (297, 420), "148x210": (148, 210)}

# The card, the count, one card's thickness, the paper, and the parts that it must come in.
CASES = [
    ((63.5, 88.9), 54, 0.3, "a4", 1),
    ((63.5, 88.9), 1, 0.3, "letter", 1),
    ((63.5, 88.9), 120, 0.3, "a4", 1),
    ((63.5, 88.9), 250, 0.3, "a4", 2),
    ((63.5, 88.9), 250, 0.3, "a3", 1),
    ((63.5, 88.9), 100, 0.3, "148x210", 2),
    ((88.9, 63.5), 40, 0.3, "a4", 1),
    ((69.9, 120.7), 78, 0.6, "letter", 2),
    ((41, 63), 200, 0.3, "a4", 2),
    ((130, 180), 3, 0.1, "a4", 2),
    ((25, 25), 12, 0.5, "a4", 1),
]
_dice = random.Random(19)
CASES += [
    (
        (_dice.randint(30, 100), _dice.randint(30, 130)),
        _dice.randint(1, 100),
        _dice.choice([0.2, 0.3, 0.45]),
        _dice.choice(["a4", "letter"]),
        None,
    )
    for _ in range(7)
]


@pytest.mark.parametrize(("card", "count", "thickness", "paper", "parts"), CASES)
def test_it_folds_into_a_box_that_holds_the_deck(tmp_path, card, count, thickness, paper, parts):
    settings = (
        f'title = "{TITLE}"\n[print]\ncard_thickness = {thickness}\n'
        f'[components.deck]\nkind = "cards"\ntable = "deck.csv"\nsize = {list(card)}\n'
        '[components.box]\nkind = "box"\nfor = "deck"\n'
    )
    kit = write_kit(tmp_path, {"kit.toml": settings, "deck.csv": f"name,count\nA,{count}"})
    (box,) = build_kit(kit, tmp_path / "out", "--only", "box", "--paper", paper)["pieces"]
    assert len(box["placements"]) == parts or parts is None
    for placed in box["placements"]:
        x, y, width, height = placed["box"]
        assert min(x, y) >= 5 and max(x + width, y + height) <= PAPERS[paper][1] - 5
        assert min(x + width, y + height) <= PAPERS[paper][0] - 5

    facets = folded(cut_out(tmp_path / "out" / "kit.pdf", box["placements"]))
    corners = np.concatenate([facet.corners for facet in facets if TITLE in facet.text])
    low, high = corners.min(0), corners.max(0)
    taken = np.zeros(3)
    for side, top in TOP_OF_THE_TITLE.items():
        axis = np.flatnonzero(side)[0]
        plane = high[axis] if sum(side) > 0 else low[axis]
        whole = shapely.box(*np.delete(low, axis), *np.delete(high, axis))
        layers = [facet for facet in facets if facet.facing == side]
        (wall,) = (facet for facet in layers if TITLE in facet.text)
        flaps = [facet for facet in layers if facet is not wall]
        assert wall.direction(*wall.reading[1]) == top
        assert tuple(np.cross(wall.direction(*wall.reading[0]), top)) == side, "It is mirrored"

        # The walls meet, leave no hole, and have the flaps just behind them.
        assert wall.corners[:, axis] == pytest.approx(plane, abs=0.02)
        assert wall.seen.envelope.buffer(thickness + 0.02, join_style="mitre").contains(whole)
        closed = shapely.union_all([facet.seen for facet in layers])
        assert closed.contains(whole.buffer(-thickness - 0.02))
        for flap in flaps:
            assert flap.corners[:, axis] == pytest.approx(plane, abs=thickness + 0.02)
            assert whole.buffer(0.02).contains(flap.seen)
            if flap.is_hatched:
                assert wall.seen.buffer(0.02).contains(flap.seen)
                assert min(np.ptp(flap.seen.exterior.coords, axis=0)) >= 4.5
        dust_flaps = [flap for flap in flaps if not flap.is_hatched and side in (TOP, BOTTOM)]
        assert len(dust_flaps) == 2 * (side in (TOP, BOTTOM))
        assert not any(
            one.seen.intersects(other.seen) for one, other in combinations(dust_flaps, 2)
        )
        # A fold lies in the middle of the card, and each layer behind a wall adds its thickness.
        behind = len(flaps) - bool(dust_flaps)
        taken[axis] += thickness * (0.5 + behind)

    assert sum(facet.is_hatched for facet in facets) == len(box["placements"]) + 1
    (tuck,) = (f for f in facets if f.facing == BACK and TITLE not in f.text)
    (back,) = (f for f in facets if f.facing == BACK and TITLE in f.text)
    tuck_width, tuck_length, _ = np.ptp(tuck.corners, axis=0)
    assert tuck.corners[0, 2] - low[2] == pytest.approx(thickness, abs=0.02), "It goes inside"
    assert 0 < high[0] - low[0] - 3 * thickness - tuck_width < 1.5, "It goes in, and grips"
    assert tuck_length >= 10
    assert back.seen.envelope.area - back.seen.area > 25, "There is a notch"
    for flap in (f for f in facets if f.facing == TOP and TITLE not in f.text):
        assert flap.corners[:, 2].min() > tuck.corners[0, 2] + thickness / 2, "It lets the tuck by"

    inside, deck = high - low - taken, np.array([*card, count * thickness])
    assert np.all(inside >= deck + 1) and np.all(inside <= np.maximum(deck * 1.03 + 3, 6.1))
    assert box["kind"] == "box" and box["inside"] == pytest.approx(inside, abs=thickness + 0.02)
