from collections import Counter
from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from generator.geometry import Size
from generator.model.paper import PAPERS, Margins
from tests.impose.blanks import (
    assert_tidy,
    corners,
    imposed,
    pieces_on,
    refusal,
    span,
    tents,
    within,
)

LEGEND = Size(70, 35)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(st.integers(15, 70), st.integers(20, 110)), min_size=1, max_size=6),
    st.integers(1, 3),
    st.sampled_from([paper for paper in PAPERS.values() if PAPERS["a4"].width <= paper.width]),
    st.sampled_from(["auto", "portrait", "landscape"]),
    st.builds(Margins, *[st.integers(5, 15)] * 4),
)
def test_nets_lie_apart_whole_and_with_their_legend(sizes, copies, paper, orientation, margins):
    standees = tents(sizes, legend=LEGEND, copies=copies)
    pages = imposed(standees, paper=paper, orientation=orientation, margins=margins)
    placed = Counter((p.piece.id, p.side) for page in pages for p in pieces_on(page))
    assert list(placed.values()) == [copies] * 2 * len(sizes)
    for page in pages:
        assert_tidy(page)
        (legend,) = (p.box for p in page.placements if p.piece is None)
        outlines = [span(mark.points) for mark in page.marks if mark.kind == "cut"]
        assert not any(a.grown(2.9).overlaps(b) for a, b in combinations([*outlines, legend], 2))
        assert all(within(box, page.size, *margins) for box in (*outlines, legend))
        folds = [mark.points for mark in page.marks if mark.kind == "fold"]
        parts = pieces_on(page, "front"), pieces_on(page, "back"), folds, outlines, page.captions
        for front, back, fold, outline, caption in zip(*parts, strict=True):
            # Both faces have their top edge on the fold, so both stand upright.
            assert np.allclose(corners(front)[:2], fold)
            assert np.allclose(corners(back)[1::-1], fold)
            assert outline.overlaps(span([caption.at]).grown(0.1))
            assert caption.turn == front.turn


def test_two_tall_and_three_short_standees_fit_one_sheet():
    assert len(imposed(tents([(40, 85)] * 2 + [(32, 65)] * 3, legend=LEGEND))) == 1


def test_a_net_that_fills_the_page_leaves_the_legend_a_page_of_its_own():
    net, legend = imposed(tents([(190, 125)], legend=LEGEND))
    assert (len(pieces_on(net)), [p.piece for p in legend.placements]) == (2, [None])
    assert legend.components == ("standees",)


def test_a_net_too_long_is_an_error_that_names_a_paper_it_fits():
    finding = refusal(tents([(40, 85), (40, 150)]))
    assert (finding.code, finding.subject) == ("piece-too-large", "standees/1")
    assert "40 × 320 mm" in finding.message
    assert "--paper legal" in finding.hint


def test_a_legend_that_no_page_can_hold_is_reported():
    finding = refusal(tents([(40, 85)], legend=Size(220, 220)))
    assert (finding.code, finding.severity) == ("assembly-not-shown", "warning")
