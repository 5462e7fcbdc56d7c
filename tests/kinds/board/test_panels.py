"""The legend's search for room on the map."""

import pytest
import shapely

from generator.kinds.board.maps.shapes import rectangle
from tests.kinds.board.boards import lay

TERRAINS = ("Forest", "Hill", "Marsh", "Desert", "Plain", "City", "Lava", "Ice", "Moor")
PLACES = [(x, y) for x in (0, -62, 62) for y in (0, -62, 62)]


def nine_islands(folder, size):
    rows = [
        f"S{n},{'S0 (long and winding secret tunnel)' * (n == 1)},{terrain},{n},{x},{y}"
        for n, (terrain, (x, y)) in enumerate(zip(TERRAINS, PLACES, strict=True))
    ]
    table = "\n".join(["name,neighbours,terrain,number,x,y", *rows])
    width, height = size
    corners = [[-width / 2, -height / 2], [width / 2, height / 2]]
    return lay(folder, table, f"size = {size}\ncorners = {corners}")


@pytest.mark.parametrize(("size", "parts"), [([400, 240], 1), ([340, 240], 1), ([260, 290], 2)])
def test_a_legend_narrows_or_splits_before_it_takes_a_strip(tmp_path, size, parts):
    laid = nine_islands(tmp_path, size)
    assert list(laid.map.picture.size) == size
    _title, *legend = laid.map.panels
    assert len(legend) == parts
    words = [getattr(item, "text", "") for part in legend for item in part.block.items]
    assert [words.count(terrain) for terrain in TERRAINS] == [1] * 9
    things = [rectangle(panel.box) for panel in laid.map.panels]
    things.append(shapely.union_all([laid.region(space.name) for space in laid.map.spaces]))
    assert shapely.union_all(things).area == pytest.approx(sum(shapely.area(things)))
