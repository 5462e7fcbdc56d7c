"""The kit's `rulings` table: what the designer decided where the rules were silent."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from generator.diagnostics import Finding, did_you_mean, error
from generator.model.kit import RULINGS_TABLE, Kit
from generator.model.table import Row, column_key
from generator.play.declared import declared_game
from generator.play.odds.declared import combat_rule
from generator.play.odds.wording import combat_wording
from generator.play.wording import game_wording


class Ruling(NamedTuple):
    row: Row
    rules: tuple[str, ...]
    """The declared rules that it cites, whose wording it takes."""


def kit_wording(kit: Kit) -> dict[str, str]:
    """Every rule that a ruling can cite. Raises `KitError` if the rules make no sense."""
    if kit.settings.play:
        return game_wording(declared_game(kit))
    return combat_wording(combat_rule(kit)) if kit.settings.combat else {}


def rulings(kit: Kit, wording: Mapping[str, str], findings: list[Finding]) -> list[Ruling]:
    table = kit.tables.get(RULINGS_TABLE)
    names = {column_key(name): name for name in wording}
    # A kit without declared rules may use a column called "rule" for anything.
    column = "rule" if wording else None
    found = []
    for row in table.rows if table else ():
        cited = [name.strip() for name in re.split("[;,]", row.get(column)) if name.strip()]
        for name in cited:
            if column_key(name) not in names:
                message = f'The kit declares no rule "{name}".'
                remedy = (
                    f"If the rule is gone, delete the row. The rules are: {', '.join(wording)}."
                )
                hint = did_you_mean(name, wording, remedy)
                findings.append(error("unknown-rule", message, row.place(column), hint, name))
        rules = tuple(names[key] for key in map(column_key, cited) if key in names)
        if rules or row.get("ruling"):
            found.append(Ruling(row, rules))
    return found
