"""A board's entry in `manifest.json`."""

from collections.abc import Iterable

from generator.kinds.board.board_map import BoardMap, Line, MapSpace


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
