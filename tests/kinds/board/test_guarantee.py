"""The guarantee on random graphs, measured from the manifest and held against the graph itself."""

import math
import random
from itertools import combinations

import networkx as nx
import pytest
import shapely

from generator.kinds.board.maps.graph_layout import arrange
from tests.kinds.board.boards import as_list, lay, planar_graph, region, shared_length


def assert_true_to(graph, laid, spot=25):
    entry = laid.entry
    kinds = {
        frozenset((f"Land {a}", f"Land {b}")): k
        for a, b, k in graph.edges(data="kind", default="land")
    }
    regions = {space["name"]: region(space) for space in entry["spaces"]}
    stands = {space["name"]: space["stand"] for space in entry["spaces"]}
    labels = [
        shapely.box(x, y, x + w, y + h) for s in entry["spaces"] for x, y, w, h in s["labels"]
    ]
    assert len(regions) == len(graph)
    assert all(shapely.Polygon(ring).is_valid for s in entry["spaces"] for ring in s["outlines"])
    assert {frozenset((k["a"], k["b"])): k["kind"] for k in entry["links"]} == kinds

    for link in entry["links"]:
        a, b = regions[link["a"]], regions[link["b"]]
        if link["drawn"] == "border":
            assert link["kind"] == "land"
            assert shared_length(a, b) >= 5
            continue
        route = shapely.LineString(link["route"])
        assert a.distance(shapely.Point(link["route"][0])) < 1
        assert b.distance(shapely.Point(link["route"][-1])) < 1
        assert not route.intersects(labels).any()
        for x, y, diameter in stands.values():
            assert route.distance(shapely.Point(x, y)) > diameter / 2 - 0.2

    barriers = {frozenset(pair) for pair in entry["barriers"]}
    for a, b in combinations(regions, 2):
        assert math.dist(stands[a][:2], stands[b][:2]) > spot
        if regions[a].dwithin(regions[b], 0.9) and kinds.get(frozenset((a, b))) != "land":
            assert frozenset((a, b)) in barriers
        if regions[a].dwithin(regions[b], 0.05):
            assert (regions[a] & regions[b]).area < 1
            assert (frozenset((a, b)) in barriers) == (kinds.get(frozenset((a, b))) != "land")
            assert laid.space(a).tint != laid.space(b).tint

    board = shapely.box(0, 0, *entry["size"])
    for name, (x, y, diameter) in stands.items():
        stand = shapely.Point(x, y).buffer(diameter / 2 - 0.1)
        assert diameter >= spot
        assert regions[name].covers(stand)
        assert board.covers(stand)
        assert not stand.intersects(labels).any()
    assert not any(a.intersects(b) for a, b in combinations(labels, 2))
    assert laid.codes <= {"sea-route-over-land"}


def with_kinds(graph, seed):
    chance = random.Random(seed)
    for edge in graph.edges.values():
        edge["kind"] = chance.choice(["land"] * 7 + ["sea", "sea", "mountain"])
    return graph


@pytest.mark.parametrize("seed", range(9))
def test_random_planar_lists_with_no_some_or_all_positions(tmp_path, seed):
    graph = with_kinds(planar_graph(7 + seed, seed, positioned=(0, 0.6, 1)[seed % 3]), seed)
    assert_true_to(graph, lay(tmp_path, as_list(graph), f"seed = {seed}"))


@pytest.mark.parametrize("seed", range(6))
def test_any_random_list_in_either_style(tmp_path, seed):
    graph = with_kinds(nx.gnm_random_graph(10, 6 + 4 * seed, seed), seed)
    laid = lay(tmp_path, as_list(graph), f'style = "{("regions", "points")[seed % 2]}"')
    assert_true_to(graph, laid)


@pytest.mark.parametrize(
    "graph",
    [
        nx.empty_graph(1),
        nx.empty_graph(2),
        nx.path_graph(2),
        nx.cycle_graph(3),
        nx.petersen_graph(),
        nx.disjoint_union_all([nx.wheel_graph(5), nx.path_graph(2), nx.empty_graph(1)]),
    ],
    ids=["one", "two apart", "two", "three", "non-planar", "disconnected"],
)
def test_awkward_lists(tmp_path, graph):
    assert_true_to(graph, lay(tmp_path, as_list(graph)))


def test_the_board_grows_to_seat_the_widest_base(tmp_path):
    graph = planar_graph(6, 1)
    assert_true_to(graph, lay(tmp_path, as_list(graph), widest_base=60), spot=60)


def test_a_full_size_list_gets_borders_and_comparable_regions(tmp_path):
    laid = lay(tmp_path, as_list(planar_graph(42, 3, kept=0.8)))
    drawn = [link["drawn"] for link in laid.entry["links"]]
    areas = sorted(region(space).area for space in laid.entry["spaces"])
    assert drawn.count("border") >= 0.9 * len(drawn)
    assert areas[-4] < 3 * areas[3]
    assert sum(areas) > 0.3 * math.prod(laid.map.size)
    assert not laid.findings


@pytest.mark.parametrize(
    "graph",
    [nx.icosahedral_graph(), nx.dodecahedral_graph(), nx.complete_bipartite_graph(2, 7)]
    + [planar_graph(25, seed, kept=0.5 + seed / 6) for seed in range(4)],
)
def test_a_planar_graph_is_arranged_without_a_crossing(graph):
    at = arrange(len(graph), {(min(edge), max(edge)): 1.0 for edge in graph.edges}, seed=1)
    lines = {e: shapely.LineString([(at[i].real, at[i].imag) for i in e]) for e in graph.edges}
    assert not any(
        lines[a].intersects(lines[b]) for a, b in combinations(lines, 2) if not {*a} & {*b}
    )


def test_a_long_chain_is_coiled_up():
    at = arrange(40, {(i, i + 1): 1.0 for i in range(39)}, seed=1)
    assert max(abs(a - b) for a in at for b in at) < 15


def test_borders_waver(tmp_path):
    laid = lay(tmp_path, as_list(planar_graph(9, 2, kept=1, positioned=1)))
    shared = [shapely.MultiLineString(border.lines) for border in laid.map.borders]
    widths = [shapely.minimum_width(line).length for line in shared if line.length > 20]
    assert len(widths) > 5
    assert min(widths) > 0.8


def test_one_edited_link_changes_only_the_regions_near_it(tmp_path):
    graph = planar_graph(24, 5, kept=1, positioned=1)
    before = lay(tmp_path / "before", as_list(graph))
    graph.remove_edge(0, 1)
    after = lay(tmp_path / "after", as_list(graph))
    near = {0, 1, *graph[0], *graph[1]}
    assert before.drawn("Land 0", "Land 1") == "border"
    assert after.region("Land 0").distance(after.region("Land 1")) > 2
    assert after.map.size == before.map.size
    for name in (f"Land {node}" for node in graph if node not in near):
        assert (before.region(name) ^ after.region(name)).area < 1, name
        for part in ("spot", "labels", "tint"):
            assert getattr(before.space(name), part) == getattr(after.space(name), part), name
