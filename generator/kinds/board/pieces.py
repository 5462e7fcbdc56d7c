"""Lays out a board's map, and makes its piece and its entry in `manifest.json`."""

from collections.abc import Iterable

from generator.diagnostics import Finding, error
from generator.geometry import Box
from generator.kinds.amounts import component_copies
from generator.kinds.board.art import board_sketch
from generator.kinds.board.board_map import BoardMap, Line, MapSpace, Symbol
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import BoardLettering
from generator.kinds.board.maps.draw import draw_map
from generator.kinds.board.maps.verify import verify
from generator.kinds.board.panels import PanelMaker
from generator.kinds.board.reading import needed_spot, read_request, space_rows
from generator.model.kit import Kit
from generator.model.piece import Drawn, Piece, Tiled
from generator.typeset.fonts import FontBook

_BOX_EDGE = 0.3
"""Of a track's box. Seams move by whole millimetres, and would else miss the gap between two."""


def lay_out_board(
    kit: Kit, spec: Board, widest_base: float | None, fonts: FontBook, findings: list[Finding]
) -> BoardMap:
    """The map, checked against its list. Raises `KitError` if the list gives nothing to draw."""
    rows, spot = space_rows(kit, spec, findings), needed_spot(spec, widest_base)
    lettering = BoardLettering(kit, spec, spot, fonts, findings)
    request = read_request(kit, spec, rows, spot, lettering, findings)
    board_map = draw_map(request, PanelMaker(kit, spec, rows, lettering, findings).panels)
    findings += verify(board_map, request.links, spot, {n: row.place() for n, row in rows.items()})
    if request.size and not board_map.size.fits_in(request.size):
        message = (
            f"With its title, legend and track the board is {board_map.size}, not {request.size}."
        )
        hint = "Give it a larger size or a shorter track, or set legend = false."
        findings.append(error("board-outgrows-size", message, spec.place("size"), hint))
    return board_map


def board_pieces(kit: Kit, spec: Board, board_map: BoardMap) -> list[Piece]:
    piece = Piece(
        id=f"{spec.key}/map",
        kind="board",
        name=spec.heading,
        size=board_map.size,
        front=Drawn(board_sketch(kit, spec, board_map)),
        copies=component_copies(kit, spec),
        place=spec.place(),
        on_paper=Tiled(_keep_clear(board_map)),
        on_table="board",
        is_low_ink=not spec.background,
    )
    return [piece] if piece.copies else []


def _keep_clear(board_map: BoardMap) -> tuple[Box, ...]:
    """A seam that cannot miss the track should at least pass between its boxes."""
    labels = (label for space in board_map.spaces for label in space.labels)
    track_boxes = (
        item.box.moved(*panel.at).grown(-_BOX_EDGE)
        for panel in board_map.panels
        for item in panel.block.items
        if isinstance(item, Symbol) and item.style == "box"
    )
    return (*(label.box for label in (*labels, *board_map.panels)), *track_boxes)


def board_entry(piece_id: str, board_map: BoardMap) -> dict[str, object]:
    routes = {route.link: route.line for route in board_map.routes}
    return {
        "id": piece_id,
        "size": _rounded(board_map.size),
        "style": board_map.style,
        "spaces": [_space_entry(space) for space in board_map.spaces],
        "links": [
            {
                "a": link.a,
                "b": link.b,
                "kind": link.kind,
                "one_way": link.one_way,
                "drawn": "route" if link in routes else "border",
                "route": _points(routes.get(link, ())),
            }
            for link in board_map.links
        ],
        "barriers": [[barrier.a, barrier.b] for barrier in board_map.barriers],
    }


def _space_entry(space: MapSpace) -> dict[str, object]:
    return {
        "name": space.name,
        "outlines": [_points(shape[0]) for shape in space.outlines],
        "holes": [_points(hole) for shape in space.outlines for hole in shape[1:]],
        "stand": _rounded(space.spot),
        "labels": [_rounded(label.box) for label in space.labels],
    }


def _points(points: Line) -> list[list[float]]:
    """The map has rounded them already."""
    return list(map(list, points))


def _rounded(lengths: Iterable[float]) -> list[float]:
    return [round(length, 2) for length in lengths]
