import math
from collections import Counter
from itertools import accumulate, product

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from generator.geometry import Box, Size
from generator.impose.pages import impose
from generator.model.paper import PAPERS, Margins, PrintSettings, parse_paper
from tests.impose.blanks import (
    A4,
    LETTER,
    assert_tidy,
    corners,
    deck,
    imposed,
    on_paper,
    pieces_on,
    refusal,
    span,
    within,
)


def lengths(low, high):
    return st.integers(low * 10, high * 10).map(lambda tenths: tenths / 10)


@st.composite
def decks(draw, two_sided):
    found = []
    for n in range(draw(st.integers(1, 3))):
        shape = draw(st.sampled_from([None, None, "square", "round", "hex"]))
        size = Size(draw(lengths(15, 70)), draw(lengths(15, 95)))
        keys = {
            "two_sided": two_sided and (n == 0 or draw(st.booleans())),
            "bleed": draw(st.sampled_from([0, 1, 3])),
            "gap": draw(st.sampled_from([None, None, 0, 2, 7])),
            "cut_marks": draw(st.sampled_from(["crop", "outside", "lines"])),
        }
        counts = draw(st.lists(st.integers(1, 7), min_size=1, max_size=4))
        found.append(deck(counts, size, f"deck{n}", shape=shape, **keys))
    return draw(st.permutations(found))


PRINTERS = st.fixed_dictionaries(
    {
        "paper": st.sampled_from([*PAPERS.values(), Size(230, 230)]),
        "orientation": st.sampled_from(["auto", "portrait", "landscape"]),
        "margins": st.none() | st.builds(Margins, *[lengths(5, 20)] * 4),
        "offset_x": lengths(-4, 4),
        "offset_y": lengths(-4, 4),
    }
)


@settings(max_examples=100)
@given(
    decks(True), PRINTERS, st.sampled_from(["duplex", "duplex-short", "stacked", "fold", "none"])
)
def test_every_copy_is_placed_once_at_true_size_within_the_margins(components, printer, backs):
    findings = []
    pages = impose(components, PrintSettings(backs=backs, **printer), findings)
    assume(not (findings and backs == "fold"))
    artworks = [artwork for component in components for artwork in component.artworks]
    expected = Counter({(a.piece.id, "front"): a.piece.copies for a in artworks})
    if backs != "none":
        expected.update({(a.piece.id, "back"): a.piece.copies for a in artworks if a.back})
    assert Counter((p.piece.id, p.side) for page in pages for p in pieces_on(page)) == expected
    for page in pages:
        assert_tidy(page)
        shift = (printer["offset_x"], printer["offset_y"]) if page.role == "back" else (0, 0)
        for placement in pieces_on(page):
            top_left, top_right, bottom_right, _ = corners(placement)
            sides = (math.dist(top_left, top_right), math.dist(top_right, bottom_right))
            assert sides == pytest.approx(placement.piece.size)
            assert span(corners(placement)) == pytest.approx(placement.box)
            printed = placement.clip.moved(-shift[0], -shift[1])
            assert within(printed, page.size, *(printer["margins"] or ()))


@settings(max_examples=100)
@given(decks(True), PRINTERS, st.sampled_from(["duplex", "duplex-short", "stacked"]))
def test_each_back_lands_behind_its_own_front_and_upright(components, printer, backs):
    pages = imposed(*components, backs=backs, **printer)
    fronts, reverses = ([p for p in pages if p.role == role] for role in ("front", "back"))
    if backs != "stacked":
        assert all(pages[n + 1].role == "back" for n, p in enumerate(pages) if p.role == "front")
    edge = "short" if backs == "duplex-short" else "long"
    # The offset makes up for a printer that puts the reverse this far the other way.
    error = -np.array([printer["offset_x"], printer["offset_y"]])
    assert fronts
    for front, reverse in zip(fronts, reverses, strict=True):
        assert front.size == reverse.size
        ahead = [(p, [on_paper(c, front.size) for c in corners(p)]) for p in pieces_on(front)]
        for back in pieces_on(reverse):
            a, b, c, d = (on_paper(c + error, reverse.size, edge) for c in corners(back))
            # Turned over like the page of a book, its top left is behind the front's top right.
            (partner,) = (p for p, at in ahead if np.abs(np.array(at) - [b, a, d, c]).max() < 0.01)
            assert partner.piece is back.piece


@settings(max_examples=50)
@given(decks(True), PRINTERS)
def test_a_fold_brings_each_back_behind_its_front(components, printer):
    pages = impose(components, PrintSettings(backs="fold", **printer), [])
    for page in pages:
        assert page.role == "single"
        creases = {x for mark in page.marks if mark.kind == "fold" for x, _ in mark.points}
        for back in pieces_on(page, "back"):
            (crease,) = creases
            a, b, c, d = ((2 * crease - x, y) for x, y in corners(back))
            fronts = pieces_on(page, "front")
            (partner,) = (p for p in fronts if np.allclose(corners(p), [b, a, d, c], atol=0.01))
            assert partner.piece is back.piece


@pytest.mark.parametrize("paper", [A4, LETTER])
@pytest.mark.parametrize("backs", ["none", "duplex", "duplex-short"])
@pytest.mark.parametrize("offset", [(0, 0), (2.5, -2.5), (-2.5, 2.5)])
def test_nine_poker_cards_and_a_footer_fit_a_sheet(paper, backs, offset):
    printer = {"paper": paper, "backs": backs, "offset_x": offset[0], "offset_y": offset[1]}
    pages = imposed(deck(9, two_sided=True), **printer)
    assert [len(page.placements) for page in pages] == ([9] if backs == "none" else [9, 9])
    for page in pages:
        assert page.footer
        assert_tidy(page)


def test_a_sheet_is_filled_before_the_next_is_begun():
    assert [len(page.placements) for page in imposed(deck(11), paper=LETTER)] == [9, 2]


def test_the_offset_moves_the_backs_and_leaves_the_fronts():
    plain, moved = (imposed(deck(4, two_sided=True), offset_x=x, offset_y=-x / 2) for x in (0, 2))
    assert moved[0].placements == plain[0].placements
    for before, after in zip(plain[1].placements, moved[1].placements, strict=True):
        assert after.box == pytest.approx(before.box.moved(2, -1))


def test_the_orientation_that_takes_fewest_sheets_is_chosen():
    # On A4, cards of 68 × 92 mm lie 2 × 3 upright, and 4 × 2 on the page turned.
    (page,) = imposed(deck(8, Size(68, 92)))
    assert page.size == (297, 210)
    assert {p.turn for p in page.placements} == {0}


@pytest.mark.parametrize("printer", [{"orientation": "portrait"}, {"backs": "duplex"}])
def test_on_a_page_that_must_be_upright_the_pieces_turn(printer):
    page = imposed(deck(8, Size(68, 92), two_sided="backs" in printer), **printer)[0]
    assert page.size == A4
    assert [p.box.size for p in page.placements] == [(92, 68)] * 8


def test_a_part_filled_sheet_can_be_cut_in_a_pile_with_the_full_ones():
    full, last = imposed(deck(13))
    assert [p.box for p in last.placements] == [p.box for p in full.placements[:4]]


def test_bleed_parts_the_cards_unless_they_are_to_share_cuts():
    first, second, *_ = imposed(deck(4, bleed=3))[0].placements
    assert second.box.x - first.box.right == pytest.approx(6)
    assert first.clip == pytest.approx(first.box.grown(3))
    (page,) = imposed(deck(9, bleed=3, gap=0))
    corner, middle = page.placements[0], page.placements[4]
    assert middle.clip == pytest.approx(middle.box)
    assert corner.clip == pytest.approx((corner.box.x - 3, corner.box.y - 3, 66.5, 91.9))


def inked(mark):
    """The paper that a straight mark covers. Crop marks are 0.18 mm wide, corner marks 0.1."""
    half, (x, y, width, height) = {"crop": 0.09, "corner": 0.05}[mark.kind], span(mark.points)
    return Box(x - half, y, 2 * half, height) if height else Box(x, y - half, width, 2 * half)


@pytest.mark.parametrize("keys", [{}, {"bleed": 2}, {"gap": 5}, {"shape": "square", "bleed": 1}])
def test_every_strip_keeps_marks_for_its_own_cuts(keys):
    """Whichever way the strips run, the marks beyond a piece's ends may be gone."""
    (page,) = imposed(deck(5, Size(50, 70), **keys))
    ink = [inked(mark) for mark in page.marks]

    def is_marked(x, y):
        return any(box.overlaps(Box(x, y, 0, 0).grown(0.02)) for box in ink)

    for card in (placement.box for placement in page.placements):
        for x, y in product((card.x, card.right), (card.y + 1, card.bottom - 1)):
            assert is_marked(x, y)
            assert not is_marked(x, card.centre[1])
        for x, y in product((card.x + 1, card.right - 1), (card.y, card.bottom)):
            assert is_marked(x, y)


@pytest.mark.parametrize(
    ("count", "keys"), [(1, {}), (5, {"bleed": 2}), (5, {"gap": 1}), (9, {"cut_marks": "outside"})]
)
def test_no_mark_leaves_ink_on_a_face(count, keys):
    (page,) = imposed(deck(count, **keys))
    assert page.marks
    for mark, placement in product(page.marks, page.placements):
        assert not inked(mark).overlaps(placement.box.grown(-1e-4))


def test_on_a_shared_cut_a_mark_takes_a_twentieth_of_a_millimetre_from_each_face():
    (page,) = imposed(deck(9))
    for mark, placement in product(page.marks, page.placements):
        assert not inked(mark).overlaps(placement.box.grown(-0.0501))


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_the_footer_stands_well_clear_of_the_crop_marks(paper):
    page, _ = imposed(deck(9, two_sided=True), paper=paper)
    assert not any(inked(mark).overlaps(page.footer.grown(2.4)) for mark in page.marks)


@pytest.mark.parametrize("cut_marks", ["crop", "lines"])
def test_marks_stop_short_of_the_fold_and_its_words(cut_marks):
    cards = deck(2, two_sided=True, bleed=10, gap=0, cut_marks=cut_marks)
    (page,) = imposed(cards, backs="fold")
    assert_tidy(page)
    cuts = (mark for mark in page.marks if mark.kind != "fold")
    assert max(x for mark in cuts for x, _ in mark.points) < page.size.width / 2 - 1.2


def test_full_lines_and_no_marks():
    (page,) = imposed(deck(9, cut_marks="lines"))
    assert [mark.kind for mark in page.marks] == ["cut"] * 8
    assert imposed(deck(9, cut_marks="none"))[0].marks == ()


def test_square_counters_share_their_cuts_along_a_strip():
    (page,) = imposed(deck([30], Size(19, 19), shape="square", bleed=1.5, cut_marks="lines"))
    # Three strips of ten: eleven cuts down, and two along each strip.
    assert len(page.marks) == 11 + 6


def test_the_edges_of_hexagons_lie_on_straight_cuts_that_cross_no_other():
    (page,) = imposed(deck([24], Size(20, 10 * math.sqrt(3)), shape="hex"))
    assert len(page.marks) == 24
    centres = np.array([placement.box.centre for placement in page.placements])
    for mark in page.marks:
        for (x0, y0), (x1, y1) in zip(mark.points, mark.points[1:], strict=False):
            normal = np.array([y0 - y1, x1 - x0]) / math.hypot(x1 - x0, y1 - y0)
            assert np.abs((centres - (x0, y0)) @ normal).min() == pytest.approx(5 * math.sqrt(3))


def test_round_counters_have_an_outline_each_and_room_for_scissors():
    (page,) = imposed(deck([5], Size(20, 20), shape="round"))
    assert [span(m.points) for m in page.marks] == [p.box for p in page.placements]
    assert page.placements[1].box.x - page.placements[0].box.right == pytest.approx(2)


def test_small_components_share_a_sheet_if_their_stock_is_the_same():
    card = deck(1, name="card", two_sided=True)
    coins = deck([12], Size(20, 20), "coins", shape="round")
    front, back = imposed(coins, card)
    assert (front.components, back.components) == (("coins", "card"), ("card",))
    slips = deck([12], Size(20, 20), "slips", stock="paper")
    assert [page.stock for page in imposed(coins, slips)] == ["card", "paper"]


@pytest.mark.parametrize("paper", [A4, LETTER])
def test_a_card_goes_beside_the_counters_when_there_is_no_room_below(paper):
    markers = deck([22], Size(19, 19), "markers", shape="square")
    troops = deck([120], Size(15.875, 15.875), "troops", shape="square")
    front, back = imposed(markers, troops, deck(1, name="card", two_sided=True), paper=paper)
    assert (len(front.placements), len(back.placements)) == (143, 1)
    assert_tidy(front)


@settings(max_examples=100)
@given(decks(True), decks(False), PRINTERS)
def test_straight_cuts_part_the_blocks_of_a_shared_sheet(first, second, printer):
    def can_be_parted(placements):
        if len({(p.face.size, p.shape, p.piece.bleed) for p in placements}) == 1:
            return True
        for start, end in (("x", "right"), ("y", "bottom")):
            ordered = sorted(placements, key=lambda p: getattr(p.clip, start))
            reached = accumulate((getattr(p.clip, end) for p in ordered), max)
            for n, at in enumerate(list(reached)[:-1], 1):
                # Two crop marks of 3 mm lie between blocks.
                if getattr(ordered[n].clip, start) - at > 6:
                    return can_be_parted(ordered[:n]) and can_be_parted(ordered[n:])
        return False

    for page in imposed(*first, *second, **printer):
        assert_tidy(page)
        assert page.role == "blank" or can_be_parted(page.placements)


def test_decks_of_one_size_run_on():
    (page,) = imposed(deck(5, name="actions"), deck(4, name="events"))
    assert page.components == ("actions", "events")


@pytest.mark.parametrize(
    ("size", "printer", "remedy"),
    [
        (Size(190, 320), {}, "--paper legal"),
        (Size(250, 300), {}, "--paper tabloid"),
        (Size(280, 300), {}, "--paper a3"),
        (Size(150, 190), {"backs": "fold"}, "--paper legal"),
        (Size(100, 150), {"backs": "fold", "orientation": "portrait"}, None),
        (Size(500, 700), {}, "--paper 520x720"),
    ],
)
def test_a_piece_too_large_is_an_error_that_names_a_paper_it_fits(size, printer, remedy):
    cards = deck(3, size, two_sided=True)
    finding = refusal(cards, **printer)
    assert (finding.code, finding.severity) == ("piece-too-large", "error")
    assert str(size) in finding.message
    assert (remedy or 'orientation = "auto"') in finding.hint
    better = {"paper": parse_paper(remedy.split()[1])} if remedy else {"orientation": "auto"}
    assert imposed(cards, **printer | better)


@pytest.mark.parametrize(("size", "arm"), [(Size(16, 16), 0.8), (Size(63, 88), 1.5)])
def test_corner_marks_are_shorter_on_small_pieces(size, arm):
    (page,) = imposed(deck(4, size))
    arms = {round(max(span(m.points).size), 3) for m in page.marks if m.kind == "corner"}
    assert arms == {arm}
