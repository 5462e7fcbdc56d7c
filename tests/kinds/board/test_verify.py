"""The check at each build must catch a map that has been spoilt in any one way."""

from collections import defaultdict
from dataclasses import replace

import pytest

from generator.diagnostics import Place
from generator.kinds.board.board_map import Route
from generator.kinds.board.maps.verify import verify
from generator.model.links import Link
from tests.kinds.board.boards import lay

LIST = """name,neighbours,x,y
Ash,Birch;Cedar (mountain),0,0
Birch,Ash;Cedar,1,0
Cedar,Birch;Ash (mountain);Isle (Sea),0.5,0.9
Isle,Cedar (Sea),2,1.5
"""


@pytest.fixture(scope="module")
def board(tmp_path_factory):
    return lay(tmp_path_factory.mktemp("kit"), LIST).map


def said(board, links=None):
    findings = verify(board, board.links if links is None else links, 25, defaultdict(Place))
    return [(finding.code, finding.message) for finding in findings]


def changed(board, index, **changes):
    spaces = list(board.spaces)
    spaces[index] = spaces[index]._replace(**changes)
    return replace(board, spaces=tuple(spaces))


def test_the_unspoilt_map_passes(board):
    assert said(board) == []


def test_a_link_that_is_not_shown(board):
    assert said(board, (*board.links, Link("Ash", "Isle"))) == [
        ("map-untrue", "The map does not show Ash – Isle.")
    ]


def test_a_route_that_is_not_listed(board):
    listed = tuple(link for link in board.links if link.kind != "sea")
    assert said(board, listed) == [
        ("map-untrue", "The map shows Cedar – Isle, which is not listed.")
    ]


def test_a_missing_barrier(board):
    assert said(replace(board, barriers=())) == [
        ("map-untrue", "Ash and Cedar touch, with no link and no barrier.")
    ]


def test_a_barrier_between_neighbours(board):
    spoilt = replace(board, barriers=board.barriers + board.borders[:1])
    assert said(spoilt) == [("map-untrue", "A barrier parts Ash and Birch, which are neighbours.")]


def test_a_shared_tint(board):
    spoilt = changed(board, 0, tint=board.spaces[1].tint)
    assert said(spoilt) == [("map-untrue", "Ash and Birch touch, and share a tint.")]


def test_a_spill_onto_another_coast(board):
    spoilt = changed(board, 3, territory=board.spaces[3].territory + board.spaces[0].territory)
    assert said(spoilt) == [("map-untrue", "Isle spills onto a foreign coast.")]


def test_a_label_on_a_spot(board):
    label = board.spaces[0].labels[0]._replace(at=board.spaces[0].spot.centre)
    assert ("map-crowded", "The label of Ash runs into the spot of Ash.") in said(
        changed(board, 0, labels=(label,))
    )


def test_a_route_across_a_spot(board):
    other, sea = board.routes
    detour = Route(sea.link, (sea.line[0], board.spaces[1].spot.centre, sea.line[-1]))
    found = said(replace(board, routes=(other, detour)))
    assert ("map-crowded", "The route Cedar – Isle runs into the spot of Birch.") in found
    assert "sea-route-over-land" in dict(found)


def test_a_route_that_stops_short(board):
    other, sea = board.routes
    short = Route(sea.link, (sea.line[0], (sea.line[0][0] + 0.5, sea.line[0][1])))
    assert ("map-untrue", "The route Cedar – Isle stops short.") in said(
        replace(board, routes=(other, short))
    )
