"""A board: a neighbour list becomes a map, and the map a piece."""

from generator.components.amounts import component_copies
from generator.diagnostics import Finding, warning
from generator.model.board import Board
from generator.model.board_map import BoardMap
from generator.model.kit import Kit
from generator.model.piece import Drawn, Piece
from generator.typeset.fonts import FontBook


def lay_out_board(
    kit: Kit, spec: Board, widest_base: float | None, fonts: FontBook, findings: list[Finding]
) -> BoardMap:
    """The map, checked against its list. Raises `KitError` if the list gives nothing to draw."""
    from generator.components.board.labels import Lettering
    from generator.components.board.panels import Furnisher
    from generator.components.board.reading import needed_spot, read_brief, space_rows
    from generator.maps.draft import draw_map
    from generator.maps.verify import verify

    rows, spot = space_rows(kit, spec, findings), needed_spot(spec, widest_base)
    lettering = Lettering(kit, spec, spot, fonts, findings)
    brief = read_brief(kit, spec, rows, spot, lettering, findings)
    board_map = draw_map(brief, Furnisher(kit, spec, rows, lettering, findings).panels)
    findings += verify(board_map, brief.links, spot, {n: row.place() for n, row in rows.items()})
    if brief.size and not board_map.size.fits_in(brief.size):
        message = (
            f"With its title, legend and track the board is {board_map.size}, not {brief.size}."
        )
        hint = "Give it a larger size or a shorter track, or set legend = false."
        findings.append(warning("board-outgrows-size", message, spec.place("size"), hint))
    return board_map


def board_pieces(
    kit: Kit, spec: Board, board_map: BoardMap, findings: list[Finding]
) -> list[Piece]:
    from generator.components.board.art import board_svg

    keep_clear = [label.box for space in board_map.spaces for label in space.labels]
    keep_clear += [panel.box for panel in board_map.panels]
    piece = Piece(
        id=f"{spec.key}/map",
        kind="board",
        name=spec.heading,
        size=board_map.size,
        front=Drawn(board_svg(kit, spec, board_map)),
        copies=component_copies(kit, spec),
        place=spec.place(),
        keep_clear=tuple(keep_clear),
    )
    return [piece] if piece.copies else []
