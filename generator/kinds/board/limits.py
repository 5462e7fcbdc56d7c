"""How much one board can hold."""

from generator.diagnostics import KitError, error
from generator.model.table import Table

MAX_SPACES = 400
MAX_LINKS = 1500
MAX_ANCHORS = 3000
MAX_TERRAINS = 12


def refuse_past(count: int, limit: int, what: str, table: Table) -> None:
    if count > limit:
        message = f"The board has {count} {what}; at most {limit} can be drawn."
        hint = "Split it into several boards."
        raise KitError(error("board-too-large", message, table.place, hint))
