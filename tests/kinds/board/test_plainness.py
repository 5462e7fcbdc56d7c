"""A map that is true must also be read rightly at a glance."""

from itertools import combinations

import networkx as nx
import shapely

from generator.kinds.board.board_map import Symbol
from generator.kinds.board.maps.shapes import as_area, from_area, polygons
from generator.model.face import Label
from tests.kinds.board.boards import TRIANGLE, Laid, as_list, lay
from tests.support import REPOSITORY


def test_the_corners_of_a_grid_are_parted_by_water_wide_enough_to_see(tmp_path):
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(5, 6))
    laid = lay(tmp_path, as_list(graph))
    regions = [from_area(laid.space(f"Land {node}").outlines) for node in graph]
    assert not laid.map.barriers
    for a, b in combinations(graph, 2):
        assert graph.has_edge(a, b) or not regions[a].dwithin(regions[b], 1.5)
    assert all(len(polygons(region.buffer(-1.2))) == 1 for region in regions)


def test_rounding_leaves_no_outline_that_crosses_itself():
    spike = shapely.Polygon(
        [(0, 0), (9, 0), (9, 4.996), (20, 5.004), (12, 5.003), (9, 5.004), (9, 9)]
    )
    (shape,) = as_area(spike)
    assert spike.is_valid
    assert shapely.Polygon(shape[0]).is_valid


def test_a_share_with_long_links_is_cut_down_to_size(tmp_path):
    rows = [f"In {i},In {i - 1},{i},1" if i else "In 0,,0,1" for i in range(7)]
    table = "\n".join(["name,neighbours,x,y", *rows, "West,East,0,3", "East,West,6,3"])
    laid = lay(tmp_path, table)
    assert laid.drawn("West", "East") == "border"
    assert laid.region("West").area < 2.2 * laid.region("In 3").area


def test_the_legend_does_not_deny_a_route_across_a_barrier(tmp_path):
    laid = lay(
        tmp_path,
        TRIANGLE.replace("Ash,Birch;", "Ash,Birch (pass);").replace(",Ash;C", ",Ash (pass);C"),
    )
    assert laid.entry["barriers"] == [["Ash", "Birch"]]
    assert any("but by a route" in item.text for item in laid.sketch if isinstance(item, Label))


def test_a_dagger_stands_clear_of_a_shield(tmp_path):
    laid = lay(tmp_path, "name,neighbours,number,unit,supplied\nAsh,,4,knights,number")
    items = laid.space("Ash").labels[0].block.items
    (shield,) = (item for item in items if isinstance(item, Symbol))
    (dagger,) = (item for item in items if getattr(item, "text", "") == "†")
    assert dagger.at[0] - shield.box.right > 1.2


def test_on_a_picture_the_spot_lies_at_the_position(tmp_path):
    table = "name,neighbours,x,y\nAsh,Birch,40,40\nBirch,Ash,260,160"
    picture = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 300 200"/>'
    keys = 'background = "map.svg"\nstyle = "regions"\nsize = [300, 200]\nlegend = false'
    spot = lay(tmp_path, table, keys, {"map.svg": picture}).space("Ash").spot
    assert abs(complex(*spot.centre) - (40 + 40j)) < 4


def test_the_points_of_a_deleted_space_suggest_no_space_that_has_its_own(tmp_path):
    table = "name,neighbours,x,y\nEngland,,0,0\nFrance,,1,1"
    anchors = {"anchors.csv": "name,points\nEngland,0.1 0.2\nPoland,1.5 0"}
    (finding,) = lay(tmp_path, table, 'anchors = "anchors.csv"', anchors).findings
    assert finding.code == "unknown-anchor"
    assert "England" not in finding.hint


def test_a_map_a_little_too_large_for_one_sheet_is_made_to_fit():
    laid = Laid(REPOSITORY / "templates" / "starter", 28)
    assert min(laid.map.size) <= 196
    assert max(laid.map.size) <= 266
    assert not laid.findings


def test_a_crumb_that_rounding_cuts_off_is_dropped():
    thread = shapely.box(9, 5.001, 12, 5.004)
    (shape,) = as_area(shapely.box(0, 0, 9, 9) | thread | shapely.box(12, 4, 13, 6))
    assert shapely.Polygon(shape[0]).area == 81
