"""A colour for each player: that of their pieces, or else one that no other player has."""

from dataclasses import replace

from generator.kinds.board.keys import Board
from generator.kinds.board.owners import space_owners
from generator.model.colour import lightness
from generator.model.kit import Kit
from generator.model.table import Row
from generator.play.game import Game

_SPARE = (
    *("#b3392f", "#2b5fa8", "#2e7d32", "#d98a1f", "#7b3fa0", "#0f8a94", "#c4478f", "#6b4a2f"),
    *("#76851f", "#48525e", "#e0603a", "#3f9fd8", "#22a57c", "#b59a00", "#5a4fcf", "#8c1f4b"),
)
_NEARLY_WHITE = 0.92
_GREY = "#8a857e"


def side_colours(kit: Kit, game: Game) -> dict[str, str]:
    boards = [board for board in kit.components(Board) if board.owner_colours]
    board = boards[0] if boards else Board(table=game.play.map, owner_colours=True)
    rows = {player: Row("", 0, {"owner": player}) for player in game.players}
    owners = space_owners(kit, replace(board, owner_column="owner"), rows, [])
    stated = {
        p: _GREY if lightness(o.colour) > _NEARLY_WHITE else o.colour for p, o in owners.items()
    }
    spare = [colour for colour in _SPARE if colour not in stated.values()] or [_GREY]
    others = [player for player in game.players if player not in stated]
    return stated | {player: spare[index % len(spare)] for index, player in enumerate(others)}
