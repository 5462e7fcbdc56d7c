"""Three players that know no game: they ask the engine what they may do, and what follows.

`stakes.py` works out what spaces and troops are worth from the game's own way to win, `plans.py`
picks the few whole actions worth a thought, and `lookahead.py` tries them on the engine. `search`
also tries the reply, and leaves a small game of two to `solver.py`, which works it out to its end.
"""

from typing import Literal

BotName = Literal["random", "greedy", "search"]
BOT_NAMES: tuple[BotName, ...] = ("random", "greedy", "search")
"""The weakest first."""
