"""Geography: the edges of the world, crowded spaces, lakes, leaders and realms in one piece."""

import math
from itertools import combinations

import numpy as np
import pytest
import shapely

from generator.kinds.board.maps.earth import Projection, projection_for
from generator.kinds.board.maps.shapes import from_area, polygons
from tests.kinds.board.boards import lay, region
from tests.support import REPOSITORY, build_kit, page_texts

WORLD = REPOSITORY / "docs" / "pictures" / "kits" / "world.csv"
ROUND = """name,neighbours,lon,lat
Nome,"Magadan (Sea, one-way); Miami",-165.4,64.5
Miami,Nome; Recife,-80.2,25.8
Recife,Miami; Oslo,-34.9,-8.1
Oslo,Recife; Perm,10.8,59.9
Perm,Oslo; Magadan; Goa,56.2,58
Goa,Perm,73.8,15.5
Magadan,Perm,150.8,59.6
"""


def on_board(laid, longitude, latitude):
    layout = laid.map.layout
    (flat,) = Projection(*layout.centre, layout.is_world)(np.array([complex(longitude, latitude)]))
    at = flat * layout.scale + complex(*layout.shift)
    return shapely.Point(at.real, at.imag)


def words_at_the_edges(laid):
    """From left to right."""
    signs = sorted(laid.map.panels[: 2 * len(laid.map.legs)], key=lambda sign: sign.at)
    return [" ".join(item.text for item in sign.block.items) for sign in signs]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder = tmp_path_factory.mktemp("world")
    return folder, build_kit(WORLD, folder)


def test_48_cities_fit_nine_sheets_with_room_between_their_spots(world):
    _, manifest = world
    spaces = manifest["boards"][0]["spaces"]
    assert len(spaces) == 48
    assert manifest["pages"] <= 9
    assert {space["stand"][2] for space in spaces} == {25}
    assert min(math.dist(a["stand"][:2], b["stand"][:2]) for a, b in combinations(spaces, 2)) > 33


def test_a_city_lies_on_its_true_place_or_has_a_leader_to_it(world):
    board, moved = world[1]["boards"][0], 0
    for space in board["spaces"]:
        place = board["layout"]["spaces"][space["name"]]["given"]
        if math.dist(place, space["stand"][:2]) > 12.5:
            moved += 1
            assert any(math.dist(line[-1], place) < 0.02 for line in space["leaders"])
    assert moved


def test_just_the_links_across_the_pacific_leave_by_the_edges_and_are_named_at_both(world):
    folder, manifest = world
    (board,), (text,) = manifest["boards"], page_texts(folder / "world-full-size.pdf")
    wrapped = [link for link in board["links"] if "legs" in link]
    assert {(link["a"], link["b"]) for link in wrapped} == {
        ("Tokyo", "Vancouver"),
        ("Manila", "San Francisco"),
        ("Auckland", "Santiago"),
    }
    for link in wrapped:
        (*_, (x, y)), ((other_x, other_y), *_) = link["legs"]
        assert ({x, other_x}, y) == ({0, board["size"][0]}, other_y)
        assert all(f"to {link[end]}" in " ".join(text.split()) for end in "ab")


def test_a_one_way_link_round_the_back_says_where_it_comes_from(tmp_path):
    laid = lay(tmp_path, ROUND, 'size = [420, 200]\nstyle = "points"')
    assert not laid.findings
    assert words_at_the_edges(laid) == ["to Magadan", "from Nome"]


@pytest.mark.parametrize(("keys", "signs"), [("", []), ("wrap = true", ["to Elm", "to Ash"])])
def test_a_flat_map_wraps_if_asked(tmp_path, keys, signs):
    table = "name,neighbours,x,y\nAsh,Oak; Elm,0,0\nOak,Ash; Elm,1,0.3\nElm,Oak; Ash,2,0\n"
    laid = lay(tmp_path, table, f'style = "points"\n{keys}')
    assert (words_at_the_edges(laid), laid.findings) == (signs, [])


@pytest.mark.parametrize(
    ("longitudes", "westernmost"),
    [([-122, -77, -9, 4, 73, 135, 175], -122), ([100, 140, -158, -122, -80], 100)],
    ids=["the world", "the Pacific"],
)
def test_the_world_is_cut_open_in_the_pacific_unless_that_is_its_subject(longitudes, westernmost):
    places = np.array(longitudes, complex)
    assert longitudes[projection_for(places)(places).real.argmin()] == westernmost


def test_two_near_capitals_do_not_blow_up_a_map_of_regions(tmp_path):
    table = """name,neighbours,lon,lat
Austria,Slovakia; France,16.37,48.21
Slovakia,Austria; Ukraine,16.6,48.2
France,Austria; Spain,2.35,48.86
Spain,France,-3.7,40.42
Ukraine,Slovakia,30.52,50.45
"""
    laid = lay(tmp_path, table)
    assert max(laid.map.size) <= 756
    assert not laid.findings
    assert laid.drawn("Austria", "Slovakia") == "border"


def test_large_lakes_are_water_and_carry_sea_routes(tmp_path):
    table = """name,neighbours,lon,lat
Buganda,Sukuma (Sea),32.3,0.9
Sukuma,Buganda (Sea); Tabora,33.2,-3.2
Tabora,Sukuma; Katanga (Sea),32,-6
Katanga,Tabora (Sea),27.5,-7
"""
    laid = lay(tmp_path, table)
    land = from_area(laid.map.land)
    assert not laid.findings
    assert not land.contains(on_board(laid, 33, -1))  # Victoria
    assert not land.contains(on_board(laid, 29.6, -6.2))  # Tanganyika
    assert land.contains(on_board(laid, 32.8, -5))


def test_a_name_lies_in_its_region_or_has_a_leader_and_no_spot_hides_an_islet(tmp_path):
    table = """name,neighbours,lon,lat
Sicily,Malta (Sea); Calabria (Sea),14,37.6
Malta,Sicily (Sea),14.45,35.9
Calabria,Sicily (Sea),16.4,39.2
"""
    laid = lay(tmp_path, table)
    for space in laid.entry["spaces"]:
        x, y, width, height = space["labels"][0]
        label, own = shapely.box(x, y, x + width, y + height), region(space)
        ends = [map(shapely.Point, (line[0], line[-1])) for line in space["leaders"]]
        has_leader = any(label.dwithin(a, 1.1) and own.dwithin(b, 0.1) for a, b in ends)
        assert has_leader or (label & own).area > 0.95 * label.area
    malta = laid.space("Malta")
    assert from_area(malta.territory).distance(shapely.Point(malta.spot.centre)) > 12.5


def test_a_realm_reaches_round_a_neighbour_that_lies_between_its_points(tmp_path):
    table = """name,neighbours,lon,lat
Ash,Oak,18,50
Oak,Ash; Elm,22,50.6
Elm,Oak,22,53.5
"""
    files = {"anchors.csv": "name,points\nAsh,26 50\n"}
    laid = lay(tmp_path, table, 'anchors = "anchors.csv"', files)
    land = from_area(laid.space("Ash").territory)
    both = shapely.MultiPoint([on_board(laid, 18, 50), on_board(laid, 26, 50)])
    assert any(part.contains(both) for part in polygons(land))
    assert not laid.findings


def test_land_that_is_near_only_by_water_does_not_go_to_a_far_region(tmp_path):
    table = """name,neighbours,lon,lat
Zealand,Scania (sea),11.8,55.5
Scania,Zealand (sea); Gotland (sea),14.3,57.3
Gotland,Scania (sea); Livonia (sea),18.5,57.5
Livonia,Gotland (sea),25.5,57.5
"""
    laid = lay(tmp_path, table)
    hamburg, riga = on_board(laid, 10.3, 53.7), on_board(laid, 24.5, 56.7)
    assert laid.region("Livonia").contains(riga)
    assert laid.region("Livonia").distance(hamburg) > laid.region("Livonia").distance(riga) + 50
