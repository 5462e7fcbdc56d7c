import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.geometry import Box, Size
from generator.impose.overview import tile_name
from generator.impose.tiles import poster, seams
from generator.model.paper import PAPERS, Margins
from tests.impose.blanks import A4, assert_tidy, board, imposed, pieces_on, refusal, span, within


def tiles_of(pages):
    return {p.name: (p, page) for page in pages for p in pieces_on(page)}


def on_board(tile, box):
    return box.moved(tile.window.x - tile.box.x, tile.window.y - tile.box.y)


@settings(max_examples=60)
@given(
    st.integers(430, 1000),
    st.integers(60, 800),
    st.sampled_from(list(PAPERS.values())),
    st.sampled_from([0, 5, 12.5]),
    st.builds(Margins, *[st.integers(6, 20)] * 4),
)
def test_tiles_cover_the_board_and_meet_at_their_marks(width, height, paper, overlap, margins):
    overview, *pages = imposed(board(width, height), paper=paper, overlap=overlap, margins=margins)
    assert not pieces_on(overview)
    assert within(overview.placements[0].box, overview.size, *margins)
    tiles = tiles_of(pages)
    assert len(tiles) == len(pages)
    windows = [tile.window for tile, _ in tiles.values()]
    covered = shapely.union_all([shapely.box(w.x, w.y, w.right, w.bottom) for w in windows])
    assert covered.area == pytest.approx(width * height)
    assert covered.bounds == pytest.approx((0, 0, width, height))
    for name, (tile, page) in tiles.items():
        assert_tidy(page)
        assert within(tile.box, page.size, *margins)
        assert (tile.box.size, tile.scale, tile.turn) == (tile.window.size, 1, 0)
        kinds = [mark.kind for mark in page.marks]
        assert kinds.count("cut") == (name[0] != "A") + (name[1:] != "1")
        arrows = [on_board(tile, span(m.points)) for m in page.marks if m.kind == "align"]
        following = (f"{chr(ord(name[0]) + 1)}{name[1:]}", f"{name[0]}{int(name[1:]) + 1}")
        assert kinds.count("glue") == sum(other in tiles for other in following)
        for axis, other in enumerate(following):
            if other in tiles:
                edge = tiles[other][0].window[axis]
                assert tile.window[axis] + tile.window[axis + 2] - edge == pytest.approx(overlap)
                assert sum(a[axis] == pytest.approx(edge) and a[axis + 2] > 0 for a in arrows) == 2


@pytest.mark.parametrize(
    ("size", "sheets", "landscape"),
    [((800, 560), 9, True), ((560, 800), 9, False), ((370, 270), 2, False), ((530, 185), 2, True)],
)
def test_the_orientation_that_needs_fewest_sheets(size, sheets, landscape):
    tiles = imposed(board(*size))[1:]
    assert [page.size for page in tiles] == [A4.turned() if landscape else A4] * sheets


def test_a_forced_orientation_is_kept():
    assert [page.size for page in imposed(board(530, 185), orientation="portrait")] == [A4] * 4


def test_seams_avoid_labels():
    labels = [Box(150, 50, 30, 8), Box(500, 150, 30, 30), Box(20, 235, 30, 25)]
    for keep_clear, expected in (((), True), (labels, False)):
        windows = [t.window for t, _ in tiles_of(imposed(board(700, 500, keep_clear))).values()]
        cut = (b.x < w.x < b.right or b.y < w.y < b.bottom for w in windows for b in labels)
        assert (len(windows), any(cut)) == (8, expected)


@settings(max_examples=40)
@given(st.integers(195, 280), st.lists(st.tuples(st.integers(0, 280), st.integers(3, 40))))
def test_no_other_seams_cross_fewer_labels(length, labels):
    spans = [(start, start + size) for start, size in labels]

    def crossed(*seams):
        return sum(start <= at <= end for at in seams for start, end in spans)

    # Three tiles with 100 mm of room, of which the first two give 10 mm to the joint.
    possible = (
        crossed(a, b)
        for a in range(25, 91)
        for b in range(max(a + 25, length - 100), min(a + 90, length - 25) + 1)
    )
    assert crossed(*seams(length, 100, 10, spans).edges[1:-1]) <= min(possible)


def test_a_board_that_fits_a_page_has_no_overview():
    (page,) = imposed(board(270, 180))
    assert page.placements[0].box.size == (270, 180)
    assert_tidy(page)


def test_copies_repeat_the_tiles_but_not_the_overview():
    names = [page.placements[0].name for page in imposed(board(370, 270, copies=2))]
    assert names == ["", "A1", "B1", "A1", "B1"]


def test_columns_after_z():
    assert [tile_name(column, 0) for column in (25, 26, 52)] == ["Z1", "AA1", "BA1"]


def test_the_poster_is_the_whole_board_at_full_size():
    (page,) = poster(board(800, 560))
    assert (page.placements[0].box.size, page.placements[0].scale) == ((800, 560), 1)
    assert_tidy(page)


def test_too_many_tiles_are_refused():
    assert refusal(board(5000, 5000), paper=Size(100, 150)).code == "too-many-tiles"
