"""The turn log as a form to fill in."""

from typing import NamedTuple

from generator.play.game import Game
from generator.play.turn_log import action_spellings, column_head, log_columns, rows_per_turn
from generator.words import say

MAX_NAMED_ROWS = 100
"""A longer game gets one page of blank rows, to be printed as often as needed."""
_ROWS_ON_A_PAGE = 23
"""With those for the players' names."""
_ROOMY_ROWS = 17
_ROOMY, _TIGHT = 11.5, 8.5


class LogForm(NamedTuple):
    heads: dict[str, str]
    """By the English name of each column."""
    rows: list[tuple[int | str, str]]
    """The round and the player, on the first row of each turn."""
    height: float
    names_across: int
    """Of the players, side by side above it."""
    is_whole: bool
    """Whether it has rows for the whole game."""
    actions: list[str]
    has_several_actions: bool
    has_targets: bool
    has_reinforcements: bool
    has_elimination: bool


def log_form(game: Game) -> LogForm:
    further: list[tuple[int | str, str]] = [("", "")] * (rows_per_turn(game) - 1)
    is_whole = game.rounds * len(game.players) * (1 + len(further)) <= MAX_NAMED_ROWS
    turns = ((number + 1, player) for number in range(game.rounds) for player in game.players)
    across = 3 if len(game.players) < 9 else 4
    rows = [row for turn in turns for row in (turn, *further)] if is_whole else []
    rows = rows or [("", "")] * (_ROWS_ON_A_PAGE - 1 - len(game.players) // across)
    actions = [
        a for a in dict.fromkeys(action_spellings(game).values()) if a not in ("card", "end")
    ]
    return LogForm(
        {column: column_head(column) for column in log_columns(game)},
        rows,
        _ROOMY if len(rows) <= _ROOMY_ROWS else _TIGHT,
        across,
        is_whole,
        [say(f"log.action_{name}") for name in actions] + [say("log_key.card")] * bool(game.cards),
        not game.has_single_actions,
        any(card.target for card in game.cards),
        game.reinforcements is not None,
        game.elimination is not None,
    )
