"""Three players that know no game: they ask the engine what they may do, and what follows."""

from typing import Literal

BotName = Literal["random", "greedy", "search"]
BOT_NAMES: tuple[BotName, ...] = ("random", "greedy", "search")
"""The weakest first."""
