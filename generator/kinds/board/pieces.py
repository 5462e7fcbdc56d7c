"""Lays out a board's map, and makes its piece and its entry in `manifest.json`."""

from collections.abc import Iterable
from dataclasses import replace

from generator.diagnostics import Finding, Place, error, note, warning
from generator.geometry import Box, Size
from generator.kinds.amounts import component_copies
from generator.kinds.board.art import board_sketch
from generator.kinds.board.board_map import BoardMap, Line, MapSpace, Symbol, link_details
from generator.kinds.board.keys import Board
from generator.kinds.board.labels import BoardLettering
from generator.kinds.board.layout import Layout, stored
from generator.kinds.board.maps.draw import draw_map
from generator.kinds.board.maps.holding import followed
from generator.kinds.board.maps.request import MapRequest
from generator.kinds.board.maps.verify import verify
from generator.kinds.board.panels import PanelMaker
from generator.kinds.board.pinning import checksum, layout_to_keep, pin_file
from generator.kinds.board.railway.draw import draw_railway
from generator.kinds.board.reading import needed_spot, read_request, settled, space_rows, typed_ways
from generator.kinds.kind import Job
from generator.kinds.standees.reading import widest_base
from generator.model.kit import Kit
from generator.model.piece import Drawn, Listing, Piece, Tiled
from generator.typeset.fonts import FontBook

_BOX_EDGE = 0.3
"""Of a track's box. Seams move by whole millimetres, and would else miss the gap between two."""


def map_listing(spec: Board, job: Job) -> Listing:
    kit, earlier = job.kit, job.layouts.get(spec.key)
    board_map = lay_out_board(kit, spec, widest_base(kit), job.fonts, job.findings, earlier)
    pieces = board_pieces(kit, spec, board_map)
    entry = board_entry(pieces[0].id, board_map) if pieces else None
    return Listing(spec, pieces, map_entry=entry, smallest_spot=board_map.smallest_spot)


def lay_out_board(
    kit: Kit,
    spec: Board,
    widest_base: float | None,
    fonts: FontBook,
    findings: list[Finding],
    earlier: object = None,
) -> BoardMap:
    """The map, checked against its list. Raises `KitError` if the list gives nothing to draw.

    `earlier` is the layout that a manifest holds.
    """
    spec = settled(kit, spec, findings)
    held = layout_to_keep(kit, spec, earlier, findings)
    rows, needed = space_rows(kit, spec, findings), needed_spot(spec, widest_base)
    # Spots that are wide enough stay, so that smaller figures need no new board.
    is_wide_enough = (
        held and held.spot_key == (spec.spot or 0) and held.spot >= round(widest_base or 0, 4)
    )
    spot = held.spot if held and is_wide_enough else needed
    lettering = BoardLettering(kit, spec, spot, fonts, findings)
    request = read_request(kit, spec, rows, spot, lettering, findings)
    frame_keys = checksum([spec.size, request.corners, spec.style, request.style, spec.wrap])
    request = replace(
        request,
        may_choose_style=not spec.style and request.style == "regions",
        wraps=spec.wrap,
        sign=lettering.sign,
        held=held and followed(request, held),
        has_new_frame=bool(held and held.frame_keys != frame_keys),
    )
    panels = PanelMaker(kit, spec, rows, lettering, findings).panels
    if space := spec.route_space:
        board_map = draw_railway(request, Size(*space), typed_ways(kit, spec, rows), panels)
    else:
        board_map = draw_map(request, panels)
    if layout := board_map.layout:
        layout = replace(layout, frame_keys=frame_keys, spot_key=spec.spot or 0)
        board_map = replace(board_map, layout=_after(request.held, layout, held))
        findings += _if_adrift(board_map, request.place)
        if held and held.pin and _has_left(held, request):
            message = "The map has changed too much to keep this layout, and is arranged anew."
            hint = 'Run "pnp pin" again, or delete this file.'
            findings.append(warning("pin-outdated", message, Place(pin_file(kit, spec)), hint))
    places = {name: row.place() for name, row in rows.items()}
    findings += verify(board_map, request.links, min(spot, needed), places)
    if request.size and not board_map.size.fits_in(request.size):
        message = (
            f"With its title, legend and track the board is {board_map.size}, not {request.size}."
        )
        hint = "Give it a larger size or a shorter track, or set legend = false."
        findings.append(error("board-outgrows-size", message, spec.place("size"), hint))
    return board_map


def _after(held: Layout | None, layout: Layout, source: Layout | None) -> Layout:
    """With what it takes over from the one before. A seam stays unless it cuts something new."""
    layout = replace(layout, pin=source.pin if source else "")
    if held is None or (held.scale, held.shift) != (layout.scale, layout.shift):
        return replace(layout, is_adrift=bool(held and held.is_adrift))
    before = {*held.panels, *(box for space in held.spaces.values() for box in space.labels)}
    now = (*layout.panels, *(box for space in layout.spaces.values() for box in space.labels))
    new = [Box(*box) for box in now if box not in before]
    xs = tuple(x for x in held.seams[0] if not any(box.x < x < box.right for box in new))
    ys = tuple(y for y in held.seams[1] if not any(box.y < y < box.bottom for box in new))
    return replace(layout, seams=(xs, ys), is_adrift=held.is_adrift)


def _has_left(pinned: Layout, request: MapRequest) -> bool:
    """Whether most spaces are new, or the table has begun to place them."""
    was_placed = any(space.given for space in pinned.spaces.values())
    return not request.held or (not was_placed and any(site.points for site in request.sites))


def _if_adrift(board_map: BoardMap, place: Place) -> list[Finding]:
    if not (board_map.layout and board_map.layout.is_adrift) or board_map.layout.pin:
        return []
    message = "The map keeps its earlier layout here, but a full build would arrange it anew."
    return [note("map-not-pinned", message, place, 'To keep it for good, run "pnp pin".')]


def board_pieces(kit: Kit, spec: Board, board_map: BoardMap) -> list[Piece]:
    piece = Piece(
        id=f"{spec.key}/map",
        kind="board",
        name=spec.heading,
        size=board_map.size,
        front=Drawn(board_sketch(kit, spec, board_map)),
        copies=component_copies(kit, spec),
        place=spec.place(),
        on_paper=Tiled(
            _keep_clear(board_map), board_map.layout.seams if board_map.layout else ((), ())
        ),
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
    slots = {route.link: route.slots for route in board_map.routes}
    legs = {link: (routes[out], routes[back]) for link, out, back in board_map.legs}
    slots |= {link: slots[out] + slots[back] for link, out, back in board_map.legs}
    routes |= {link: out + back for link, (out, back) in legs.items()}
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
                **link_details(link, slots.get(link, ())),
                "drawn": "route" if link in routes else "border",
                "route": _points(routes.get(link, ())),
                **({"legs": list(map(_points, legs[link]))} if link in legs else {}),
            }
            for link in board_map.links
        ],
        "barriers": [[barrier.a, barrier.b] for barrier in board_map.barriers],
        **({"layout": stored(board_map.layout)} if board_map.layout else {}),
    }


def _space_entry(space: MapSpace) -> dict[str, object]:
    return {
        "name": space.name,
        "outlines": [_points(shape[0]) for shape in space.outlines],
        "holes": [_points(hole) for shape in space.outlines for hole in shape[1:]],
        "stand": _rounded(space.spot),
        "labels": [_rounded(label.box) for label in space.labels],
        "leaders": list(map(_points, space.leaders)),
    }


def _points(points: Line) -> list[list[float]]:
    """The map has rounded them already."""
    return list(map(list, points))


def _rounded(lengths: Iterable[float]) -> list[float]:
    return [round(length, 2) for length in lengths]
