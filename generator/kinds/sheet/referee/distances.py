"""The table of steps between capitals."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.play.game import Game

MAX_DISTANCE_COLUMNS = 20


class Distances(NamedTuple):
    name: str
    label: str
    """A short form of the name, for the head of its column; empty if it has no column."""
    owner: str
    steps: list[int | None]


def capital_distances(game: Game) -> list[Distances]:
    """Between capitals, the players' first. On a large map, only theirs have columns."""
    order = {player: rank for rank, player in enumerate(game.players)}
    spaces = sorted(game.capitals, key=lambda s: order.get(game.start[s].owner, len(order)))
    columns = spaces
    if len(spaces) > MAX_DISTANCE_COLUMNS:
        columns = [s for s in spaces if game.start[s].owner][:MAX_DISTANCE_COLUMNS]
    labels = dict(zip(columns, _labels([game.capitals[s] for s in columns]), strict=True))
    return [
        Distances(
            game.capitals[space],
            labels.get(space, ""),
            game.start[space].owner,
            list(map(game.distances([space]).get, columns)),
        )
        for space in spaces
    ]


def _labels(names: Sequence[str]) -> list[str]:
    """The shortest start of each name, of three letters or more, that no other shares."""

    def label(name: str) -> str:
        starts = (name[:length] for length in range(3, len(name)))
        return next((s for s in starts if sum(n.startswith(s) for n in names) == 1), name)

    return list(map(label, names))
