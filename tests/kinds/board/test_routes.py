"""Routes with lengths and colours, measured in the manifest and on the page."""

import math
import random
from dataclasses import replace
from itertools import combinations

import networkx as nx
import pytest
from shapely import LineString, Point, Polygon, box

from generator.diagnostics import Place
from generator.kinds.board.maps.verify import verify
from tests.kinds.board.boards import Laid, board_kit, lay, planar_graph
from tests.kinds.board.test_world import on_board
from tests.manual.examples import picture
from tests.support import build_kit, edit, page_pixels, page_texts, run_pnp, write_kit

HEAD = "from,to,length,colour\n"
SMALL = f"""{HEAD}Ash,Birch,2,red
Ash,Birch,2,blue
Birch,Cedar,3,green
Cedar,Ash,2,any
Cedar,Elm,1,yellow
"""
TOWNS = "name,x,y\nAsh,40,40\nBirch,260,40\nCedar,120,200\nElm,30,260\n"


def as_edges(graph, seed):
    chance, rows = random.Random(seed), []
    for a, b in graph.edges:
        length = chance.randint(2, 4)
        for colour in chance.sample(["red", "blue", "black", "any"], chance.choice([1, 1, 2])):
            rows.append(f"Town {a},Town {b},{length},{colour}\n")
    return HEAD + "".join(rows)


def assert_true_to(table, entry, space=(20, 8)):
    rows = [row.split(",") for row in table.splitlines()[1:]]
    drawn = [(*sorted((k["a"], k["b"])), len(k["spaces"]), k["colour"]) for k in entry["links"]]
    assert sorted(drawn) == sorted((*sorted((a, b)), int(n), colour) for a, b, n, colour in rows)
    stands = {space["name"]: space["stand"] for space in entry["spaces"]}
    things = [Point(x, y).buffer(width / 2) for x, y, width in stands.values()]
    things += [box(x, y, x + w, y + h) for s in entry["spaces"] for x, y, w, h in s["labels"]]
    for link in entry["links"]:
        for end, name in ((link["route"][0], link["a"]), (link["route"][-1], link["b"])):
            assert math.dist(end, stands[name][:2]) == pytest.approx(stands[name][2] / 2, abs=0.1)
        for corners in link["spaces"]:
            sides = [math.dist(*corners[:2]), math.dist(*corners[1:3])]
            assert sides == pytest.approx(space, abs=0.02)
            things.append(shape := Polygon(corners))
            assert [k for k in entry["links"] if shape.intersects(LineString(k["route"]))] == [link]
    assert all(map(box(0, 0, *entry["size"]).contains, things))
    assert not any(a.intersects(b) for a, b in combinations(things, 2))


@pytest.mark.parametrize(
    "table",
    [
        as_edges(planar_graph(9, 1), 1),
        as_edges(nx.complete_bipartite_graph(3, 3), 2),
        f"{HEAD}Ash,Birch,1,red\nBirch,Cedar,1,red\nCedar,Ash,6,blue\n",
    ],
    ids=["flat", "crossing", "no triangle has these sides"],
)
def test_each_route_is_its_number_of_true_spaces_which_touch_nothing(tmp_path, table):
    laid = lay(tmp_path, table)

    assert not laid.findings
    assert_true_to(table, laid.entry)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    return lay(tmp_path_factory.mktemp("small"), SMALL)


def test_a_double_route_lies_side_by_side(small):
    one, other = (k["spaces"] for k in small.entry["links"] if k["b"] == "Birch")

    assert all(0.5 < Polygon(a).distance(Polygon(b)) < 1.5 for a, b in zip(one, other, strict=True))


def test_the_order_of_rows_does_not_matter(tmp_path, small):
    head, *rows = SMALL.splitlines()

    assert lay(tmp_path, "\n".join([head, *reversed(rows)])).entry == small.entry


def test_the_check_of_the_map_sees_a_lost_space_and_a_covered_one(small):
    first, second, *others = small.map.routes
    places = {space.name: Place("map.csv") for space in small.map.spaces}

    def codes(*routes):
        board = replace(small.map, routes=(*routes, *others))
        return {finding.code for finding in verify(board, board.links, 12, places)}

    assert codes(first._replace(slots=first.slots[1:]), second) == {"map-untrue"}
    assert "route-does-not-fit" in codes(first, second._replace(slots=first.slots))


def test_a_stated_size_and_a_wider_spot_hold(tmp_path):
    laid = lay(tmp_path, SMALL, "size = [190, 260]\nspot = 25\nroute_space = [15, 15]")

    assert (laid.entry["size"], laid.findings) == ([190, 260], [])
    assert_true_to(SMALL, laid.entry, (15, 15))


def test_on_a_picture_the_towns_stay_put(tmp_path):
    files = {"routes.csv": SMALL, "land.png": picture(300, 300, "white")}

    laid = lay(tmp_path, TOWNS, 'links = "routes.csv"\nbackground = "land.png"', files)

    assert not laid.findings
    assert_true_to(SMALL, laid.entry)
    in_pixels = [300 * side / laid.map.picture.width for side in laid.space("Cedar").spot[:2]]
    assert in_pixels == pytest.approx([120, 200], abs=1)


def test_a_colour_is_the_one_named_and_has_a_sign_of_its_own(tmp_path):
    (board,) = build_kit(board_kit(tmp_path, SMALL), tmp_path / "out")["boards"]
    pixels = page_pixels(tmp_path / "out/board-full-size.pdf", dpi=254).astype(int)

    fills, signs = {}, {}
    for link in board["links"]:
        corners = link["spaces"][0]
        middle = Polygon(corners).centroid
        x, y = (round(10 * (15 + side)) for side in (middle.x, middle.y))
        dx, dy = (round(3 * (corners[1][i] - corners[0][i])) for i in (0, 1))
        fills[link["colour"]] = fill = pixels[y + dy, x + dx]
        signs[link["colour"]] = abs(pixels[y - 22 : y + 22, x - 22 : x + 22] - fill).sum(2) > 90
    assert [fills[name].argmax() for name in ("red", "green", "blue")] == [0, 1, 2]
    assert fills["yellow"][:2].min() > 200 > 100 > fills["yellow"][2]
    assert all((a != b).mean() > 0.1 for a, b in combinations(signs.values(), 2))


def test_costs_print_as_numbers_even_a_zero(tmp_path):
    table = "source,target,weight\nAsh,Birch,17\nBirch,Cedar,0\nCedar,Ash,2.5\n"

    (board,) = build_kit(board_kit(tmp_path, table), tmp_path / "out")["boards"]

    assert sorted((k["length"], k["spaces"]) for k in board["links"]) == [
        (0, []),
        (2.5, []),
        (17, []),
    ]
    assert {"17", "0", "2.5", "Weight"} <= set(page_texts(tmp_path / "out/board.pdf")[0].split())


def test_a_road_crosses_a_border_and_a_river_runs_along_one(tmp_path):
    table = """name,neighbours,icon
Ash,Birch (road); Cedar,castle
Birch,Ash (road); Cedar (river),
Cedar,Ash; Birch (river),
"""
    laid = lay(tmp_path, table)

    (road,) = laid.map.routes
    assert LineString(road.line).crosses(laid.region("Ash").boundary)
    assert laid.region("Ash").distance(laid.region("Birch")) < 0.05
    assert [(river.a, river.b) for river in laid.map.rivers] == [("Birch", "Cedar")]
    assert (laid.entry["barriers"], laid.findings) == ([], [])
    legend = {getattr(item, "text", "") for panel in laid.map.panels for item in panel.block.items}
    assert {"Road across a border", "River along a border", "Castle"} <= legend


def test_an_edit_is_named_and_moves_only_what_is_near_it(tmp_path):
    table = as_edges(planar_graph(12, 1), 1)
    kit = board_kit(tmp_path / "kit", table)
    (before,) = build_kit(kit, tmp_path / "old")["boards"]
    first = table.splitlines()[1]
    a, b, length, _ = first.split(",")
    edit(kit / "map.csv", first, f"{a},{b},{length},white\n{a},Newtown,1,red")

    told = run_pnp("diff", tmp_path / "old", kit).stdout
    (after,) = build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")["boards"]

    assert f"length {length}, white" in told
    assert f"Newtown – {a}: no link → length 1, red" in told
    assert_true_to((kit / "map.csv").read_text(), after)
    stands = [{s["name"]: s["stand"] for s in board["spaces"]} for board in (before, after)]
    assert sum(stands[1][name] != stand for name, stand in stands[0].items()) <= 4


def test_play_and_sheets_know_the_links_of_an_edge_list(tmp_path):
    settings = """
[tables]
towns = "towns.csv"
roads = "roads.csv"
[components.map]
kind = "board"
table = "towns"
links = "roads"
[components.list]
kind = "sheet"
file = "list.md"
[combat.battle]
kind = "highest"
[play]
map = "towns"
players = ["Fox", "Owl"]
rounds = 4
"""
    listing = """{% for town in neighbours("towns") %}
{{ town.name }}:{% for n in town.neighbours %} {{ n.name }} {{ n.length }} {{ n.colour }}
{% endfor %}
{% endfor %}
{% include "sheets/referee.md" %}"""
    log = "round,player,action,from,to,troops\n1,Fox,move,Ash,{},2\n"
    towns = "name,owner,troops\nAsh,Fox,5\nBirch,,\nCedar,,\nElm,Owl,5\n"
    files = {"kit.toml": settings, "towns.csv": towns, "roads.csv": SMALL, "list.md": listing}
    write_kit(tmp_path, files | {"good.csv": log.format("Birch"), "bad.csv": log.format("Elm")})

    build_kit(tmp_path, tmp_path / "out")

    assert "Elm: Cedar 1 yellow" in page_texts(tmp_path / "out/list.pdf")[0]
    assert run_pnp("check", tmp_path, "--log", tmp_path / "good.csv").exit_code == 0
    assert "log-not-neighbour" in run_pnp("check", tmp_path, "--log", tmp_path / "bad.csv").output


PORTS = {
    **{"Tokyo": (139.7, 35.7), "Vancouver": (-123.1, 49.3), "Panama": (-79.5, 9.0)},
    **{"Dakar": (-17.4, 14.7), "London": (-0.1, 51.5), "Hamburg": (10.0, 53.6)},
    **{"Colombo": (79.9, 6.9), "Sydney": (151.2, -33.9)},
}
VOYAGES = f"""{HEAD}Tokyo,Vancouver,5,red
Tokyo,Vancouver,5,blue
Sydney,Panama,7,green
Vancouver,Panama,4,any
Panama,Dakar,3,black
Dakar,London,3,red
London,Hamburg,2,blue
Hamburg,Colombo,5,any
Colombo,Tokyo,4,green
Colombo,Sydney,4,yellow
"""


def world_kit(folder, keys=""):
    towns = "name,lon,lat\n" + "".join(f"{name},{x},{y}\n" for name, (x, y) in PORTS.items())
    return board_kit(folder, towns, f'links = "links.csv"\n{keys}', {"links.csv": VOYAGES})


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    return Laid(world_kit(tmp_path_factory.mktemp("world"), "size = [700, 380]"))


def test_routes_over_the_pacific_leave_by_the_edges_with_all_their_spaces(world):
    assert not world.findings
    entry, width = world.entry, world.map.size.width
    drawn = sorted((*sorted((k["a"], k["b"])), len(k["spaces"])) for k in entry["links"])
    rows = (row.split(",") for row in VOYAGES.splitlines()[1:])
    assert drawn == sorted((*sorted((a, b)), int(length)) for a, b, length, _ in rows)
    wrapped = [k for k in entry["links"] if "legs" in k]
    assert sorted(k["b"] for k in wrapped) == ["Sydney", "Vancouver", "Vancouver"]
    for link in wrapped:
        assert {link["legs"][0][-1][0], link["legs"][1][0][0]} == {0, width}
    signs = [" ".join(line.text for line in sign.block.items) for sign in world.map.panels[:4]]
    assert sorted(signs) == ["to Panama", "to Sydney", "to Tokyo", "to Vancouver"]


def test_a_town_stays_on_its_true_place_or_has_a_leader_to_it(world):
    moved = set()
    for space in world.map.spaces:
        (place,) = on_board(world, *PORTS[space.name]).coords
        if math.dist(place, space.spot.centre) > space.spot.radius + 9:
            assert math.dist(space.leaders[0][-1], place) < 0.1
            moved.add(space.name)
    assert moved <= {"London", "Hamburg"}


def test_a_map_that_wraps_holds_still(tmp_path):
    kit = world_kit(tmp_path / "kit")
    (old,) = build_kit(kit, tmp_path / "old")["boards"]
    edit(kit / "links.csv", "Dakar,3", "Dakar,4")
    (new,) = build_kit(kit, tmp_path / "new", "--since", tmp_path / "old")["boards"]
    moved = {a["name"] for a, b in zip(old["spaces"], new["spaces"], strict=True) if a != b}
    assert moved <= {"Panama", "Dakar"}
    assert [k for k in old["links"] if "Tokyo" in k.values()] == [
        k for k in new["links"] if "Tokyo" in k.values()
    ]


def test_a_ferry_and_a_tunnel_differ_in_outline(tmp_path):
    table = "from,to,length,kind\nAsh,Birch,2,ferry\nBirch,Cedar,2,tunnel\nCedar,Ash,2,\n"
    (board,) = build_kit(board_kit(tmp_path, table), tmp_path / "out")["boards"]
    pixels = page_pixels(tmp_path / "out/board-full-size.pdf", dpi=254).astype(int)

    def is_filled(corners, along, across):
        """So many millimetres from a corner."""
        first, second, _, last = (complex(*corner) for corner in corners)
        at = first + (second - first) * along / 20 + (last - first) * across / 8
        return pixels[round(10 * (15 + at.imag)), round(10 * (15 + at.real)), 0] < 225

    shapes = {
        k["kind"]: [is_filled(k["spaces"][0], *at) for at in ((0.6, 0.6), (1.6, 1.6))]
        for k in board["links"]
    }
    assert shapes == {"land": [True, True], "ferry": [False, True], "tunnel": [False, False]}
