"""Maps from longitude and latitude, and the bundled example that uses them."""

import math

import numpy as np
import pytest
import shapely

from generator.geometry import Box
from generator.impose.tiles import seams
from generator.kinds.board.maps.earth import Projection, projection_for
from generator.kinds.board.maps.shapes import from_area
from tests.kinds.board.boards import Laid, lay, shared_length
from tests.support import REPOSITORY, copy_example, edit

BASE = 44


def test_the_projection_matches_snyders_worked_example():
    # Map Projections: A Working Manual gives, for a sphere of radius 3, centred on 40° N 100° W,
    # x = -4.2339303 and y = 4.0257775 for 20° S 100° E.
    (point,) = Projection(-100, 40, False)(np.array([100 - 20j])) / 6371 * 3
    assert (point.real, -point.imag) == pytest.approx((-4.2339303, 4.0257775))


@pytest.mark.parametrize("is_world", [False, True])
def test_islands_keep_their_true_areas(is_world):
    projection = Projection(30, 10, is_world)
    land = projection.coast(Box(-6000, -8500, 12000, 14000))
    for place, square_km in ((47 - 19j, 587_000), (-19 + 65j, 103_000)):  # Madagascar, Iceland
        (at,) = projection(np.array([place]))
        (island,) = (part for part in land.geoms if shapely.contains_xy(part, at.real, at.imag))
        assert island.area == pytest.approx(square_km, rel=0.03)


def test_a_map_may_span_the_180th_meridian():
    places = np.array([170 + 67j, -160 + 65j, -177 + 67j, -169 + 63j])
    projection = projection_for(places)
    at, land = projection(places), projection.coast(Box(-1500, -1000, 3000, 2000))
    assert not projection.is_world
    assert at[0].real < at[2].real < at[1].real
    assert shapely.contains_xy(land, at[:3].real, at[:3].imag).all()


def test_no_realm_takes_the_shore_opposite(tmp_path):
    """Calais is nearer to London than to Lyon, and Dalmatia nearer to Rome than to Budapest."""
    table = """name,neighbours,lon,lat
England,,0,51.5
France,,4.8,45.8
Italy,,13,42.5
Hungary,,19,47.5
"""
    laid = lay(tmp_path, table, "corners = [[-6, 37], [30, 55]]")
    projection = Projection(12, 46, False)
    ends = projection(np.array([-6 + 37j, 30 + 55j]))
    scale = laid.map.picture.width / abs(ends[0].real - ends[1].real)

    def owner(place):
        at = (projection(np.array([place]))[0] - ends.mean()) * scale + complex(
            *laid.map.picture.centre
        )
        lands = {space.name: from_area(space.territory) for space in laid.map.spaces}
        return [name for name, land in lands.items() if shapely.contains_xy(land, at.real, at.imag)]

    assert owner(2.4 + 50.4j) == ["France"]
    assert owner(16.4 + 44j) == ["Hungary"]
    assert owner(-1.5 + 52.5j) == ["England"]


def test_sea_spaces_share_out_the_water_and_an_island_keeps_its_spot(tmp_path):
    table = """name,neighbours,lon,lat,terrain
Ireland,Irish Sea,-8,53.2,
Man,Irish Sea,-4.55,54.22,
Britain,Irish Sea,-1.5,53,
Irish Sea,Ireland;Man;Britain,-5.6,52,Sea
"""
    laid = lay(tmp_path, table)
    assert (laid.region("Irish Sea") & from_area(laid.map.land)).area < 5
    assert laid.drawn("Ireland", "Irish Sea") == "border"
    assert laid.space("Man").spot.diameter == 25
    assert not laid.findings


@pytest.fixture(scope="module")
def anno():
    return Laid(REPOSITORY / "data" / "anno-domini-1227", BASE)


def test_anno_shows_land_links_as_borders_and_sea_links_over_water(anno):
    land = from_area(anno.map.land)
    assert not anno.findings
    assert anno.map.smallest_spot[1] == BASE
    for link in anno.entry["links"]:
        a, b = anno.region(link["a"]), anno.region(link["b"])
        if link["kind"] == "land":
            assert shared_length(a, b) >= 5
        else:
            assert ((shapely.LineString(link["route"]) & land) - a - b).length < 5


def test_anno_has_its_capitals_where_they_are(anno):
    dots = {space.name: space.capital for space in anno.map.spaces}
    assert all(dots.values())
    # Rome is 1,434 km from London, and 425 km from Palermo.
    ratio = math.dist(dots["Church"], dots["England"]) / math.dist(dots["Church"], dots["Sicily"])
    assert ratio == pytest.approx(1434 / 425, rel=0.02)


def test_the_spot_of_cyprus_lies_beside_the_island_with_a_leader_to_it(anno):
    island = from_area(anno.space("Cyprus").territory)
    assert island.area < 400 < math.pi * (BASE / 2) ** 2 < anno.region("Cyprus").area
    cyprus = anno.space("Cyprus")
    assert island.distance(shapely.Point(cyprus.spot.centre)) > BASE / 2
    assert any(island.contains(shapely.Point(line[-1])) for line in cyprus.leaders)


def test_anno_follows_an_edited_list_and_changes_nothing_far_away(anno, tmp_path):
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "realms.csv", "Empire; Poland; Hungary", "Empire; Hungary; Baltic")
    edit(kit / "realms.csv", "Empire; Bohemia; Hungary; Baltic", "Empire; Hungary; Baltic")
    edited = Laid(kit, BASE)
    assert not edited.findings
    assert sorted(edited.entry["barriers"]) == sorted(
        [*anno.entry["barriers"], ["Bohemia", "Poland"]]
    )
    assert edited.drawn("Bohemia", "Baltic") == "route"
    near = {"Bohemia", "Poland", "Baltic", "Empire", "Hungary"}
    for before, after in zip(anno.map.spaces, edited.map.spaces, strict=True):
        assert before == after or before.name in near


def test_annos_sea_routes_keep_off_coasts_where_they_do_not_land(anno):
    land = from_area(anno.map.land)
    for link in (link for link in anno.entry["links"] if link["route"]):
        ports = (anno.region(link["a"]) | anno.region(link["b"])).buffer(0.5)
        assert shapely.LineString(link["route"]).distance(land - ports) > 2, link["a"]


@pytest.mark.parametrize("room", [(278.1, 197.3), (266.7, 197)], ids=["A4", "Letter"])
def test_no_seam_need_cut_a_label_of_anno(anno, room):
    labels = [*anno.map.panels, *(label for space in anno.map.spaces for label in space.labels)]
    spans = [(k.box.x, k.box.right) for k in labels], [(k.box.y, k.box.bottom) for k in labels]
    for length, side, own in zip(anno.map.size, room, spans, strict=True):
        found = seams(length, side, 10, own)
        assert len(found.edges) == 4
        assert not any(start < edge < end for start, end in own for edge in found.edges)


def test_a_new_realm_without_a_position_gets_room_and_bars_no_sea_route(tmp_path):
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "realms.csv", "Poland; Bulgaria,", "Poland; Bulgaria; Serbia,")
    edit(kit / "realms.csv", "Hungary; Latin Empire,", "Hungary; Latin Empire; Serbia,")
    edit(
        kit / "realms.csv", "\nCastile,", "\nSerbia,Ras,5,soldier,,,Hungary; Bulgaria,,,\nCastile,"
    )
    laid = Laid(kit, BASE)
    assert not laid.findings
    assert laid.drawn("Serbia", "Hungary") == laid.drawn("Serbia", "Bulgaria") == "border"
    assert from_area(laid.space("Serbia").territory).area > 1.3 * math.pi * (BASE / 2) ** 2


def test_a_road_keeps_to_the_land(tmp_path):
    table = """name,neighbours,lon,lat
Galicia,Brittany,-7.5,42.8
Gascony,,0,44
Brittany,Galicia,-2.5,48
"""
    laid = lay(tmp_path, table)
    road = shapely.LineString(laid.entry["links"][0]["route"])
    assert (road - from_area(laid.map.land)).length < 0.3 * road.length


def test_a_spot_or_label_makes_way_for_a_sea_route(tmp_path):
    """Left to themselves, those of Epirus would close the Strait of Otranto."""
    kit = copy_example("anno-domini-1227", tmp_path)
    edit(kit / "realms.csv", "\nCastile,", "\nEpirus,Town,5,soldier,,,,,19.9,40.3\nCastile,")
    assert not Laid(kit, BASE).findings


FAR_APART = "name,neighbours,lon,lat\nSicily,France{0},13.4,38.1\nFrance,Sicily{0},2,48\n"
ANCHORS = "name,points\nSicily,14.9 37.4; 14.5 41; 16.8 40.9\nFrance,0.3 49.2; -1.6 48.1\n"


@pytest.mark.parametrize("kind", ["", " (Sea)"])
@pytest.mark.parametrize("keys", ["", 'anchors = "anchors.csv"'])
def test_a_spot_stays_near_its_position_on_a_sparse_map(tmp_path, keys, kind):
    laid = lay(tmp_path, FAR_APART.format(kind), keys, {"anchors.csv": ANCHORS})
    for space in laid.map.spaces:
        assert math.dist(space.spot.centre, space.anchors[0]) < 1.25 * space.spot.diameter


def test_regions_with_anchors_and_only_a_sea_link_do_not_spread_until_they_meet(tmp_path):
    files = {"anchors.csv": ANCHORS + ",-3.2 55.7; -7.8 53.3\n"}
    laid = lay(tmp_path, FAR_APART.format(" (Sea)"), 'anchors = "anchors.csv"', files)
    assert (laid.codes, laid.entry["barriers"]) == (set(), [])
