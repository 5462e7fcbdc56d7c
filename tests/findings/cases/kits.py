"""The kit and its files."""

import errno
import io
from pathlib import Path
from unittest.mock import patch

from tests.findings.case import error, warning
from tests.findings.inputs import OWL, RULES, counters, deck, sheet, standees

NAMES_A_TABLE = '[components.deck]\nkind = "cards"\ntable = "{}"\n'
LONG_NAME = "x" * 5000


def locked_table(stack):
    """File modes would not stop root."""
    real_open = io.open

    def refusing(file, *arguments, **options):
        if Path(str(file)).name == "cards.csv":
            raise PermissionError(errno.EACCES, "Permission denied", file)
        return real_open(file, *arguments, **options)

    stack.enter_context(patch("io.open", refusing))


CASES = [
    error("no-kit", "absent", "check absent"),
    error("unreadable-path", LONG_NAME, f"check {LONG_NAME}"),
    error("toml-syntax", "kit.toml:4", deck(toml="size = poker")),
    error("newer-format", "kit.toml:1", {"kit.toml": "format = 2"}),
    error("unknown-key", "kit.toml:4", deck(toml='sise = "poker"')),
    error("missing-key", "kit.toml:1", {"kit.toml": '[components.deck]\nkind = "cards"'}),
    error("bad-value", "kit.toml:4", deck(toml='landscape = "sideways"')),
    error("missing-file", "kit.toml:3", {"kit.toml": NAMES_A_TABLE.format("cards.csv")}),
    error("unreadable-file", "kit.toml:3", deck(), locked_table),
    error("file-too-large", "kit.toml:3", deck(lambda: bytes(50_000_001))),
    error(
        "outside-kit",
        "kit.toml:3",
        {"kit.toml": NAMES_A_TABLE.format("../cards.csv"), "../cards.csv": OWL},
    ),
    error("unknown-table", "kit.toml:3", {"kit.toml": NAMES_A_TABLE.format("birds")}),
    error("unknown-column", "kit.toml:4", deck(toml='text_column = "rules"')),
    error("unknown-fact", "cards.csv:2 (count)", deck("name,count\nOwl,{players}")),
    error(
        "unknown-component",
        "kit.toml:6",
        deck(toml='[[setup.pieces]]\npiece = "Owl"\ncomponent = "birds"'),
    ),
    error("unknown-piece", "kit.toml:5", deck(toml='[[setup.pieces]]\npiece = "Fox"')),
    error("unknown-piece", "--only", deck(), "build --only Fox"),
    error(
        "unknown-name", "rules.md:3", deck(toml=RULES), {"rules.md": "# Rules\n\nPlay the [[Fox]]."}
    ),
    error("bad-expression", "kit.toml:4", deck(toml='where = "cost <"')),
    error(
        "ambiguous-number",
        "cards.csv:2 (cost)",
        deck('name,cost\nOwl,"1,200"', 'where = "cost > 1"'),
    ),
    error(
        "near-match",
        "cards.csv:3 (type)",
        deck("name,type\nOwl,Bird\nJay,bird", "where = \"type = 'Bird'\""),
    ),
    error(
        "misspelt-table",
        "kit.toml:5",
        sheet(toml='[tables]\nruling = "t.csv"'),
        {"t.csv": "topic,ruling\nTalk,Promises are not binding."},
    ),
    error("misspelt-column", "standees.csv:1 (heigth)", standees("name,heigth\nOwl,60")),
    error("bad-colour", "counters.csv:2 (colour)", counters("name,colour\nOwl,blurple")),
    error("empty-kit", "kit.toml", {"kit.toml": 'title = "Nothing yet"'}),
    error("unused-option", "rules.md", {"rules.md": "Take turns."}, "check rules.md --hide cost"),
    warning("unused-option", "kit.toml", deck(), "check --title-column name"),
]
