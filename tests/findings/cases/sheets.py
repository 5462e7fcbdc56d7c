"""Sheets and text."""

import os
import struct
from pathlib import Path
from unittest.mock import patch

from tests.findings.case import error, note, warning
from tests.findings.inputs import deck, drawn, sheet, svg
from tests.support import REPOSITORY

DECLARED = '[fonts.Own]\nregular = "own.ttf"'
OWN_FONT = f'[theme]\ntext_font = "Own"\n{DECLARED}'
ROUNDS = "[facts]\nrounds = 8"


def table_of(cell, columns):
    row = f"|{cell}" * columns + "|\n"
    return row + "|-" * columns + "|\n" + row


def font():
    return (REPOSITORY / "fonts" / "Alegreya-Regular.ttf").read_bytes()


def font_that_forbids_embedding():
    data = bytearray(font())
    (table,) = struct.unpack_from(">I", data, data.index(b"OS/2") + 8)
    struct.pack_into(">H", data, table + 8, 2)  # fsType: restricted licence
    return bytes(data)


def computer_with_a_thai_font(stack):
    """The font is a bundled one with a new character map, which has only U+0E01."""
    data = bytearray(font())
    header = struct.pack(">HHHHI", 0, 1, 3, 10, 12)
    cmap = header + struct.pack(">HHIIIIII", 12, 0, 28, 0, 1, 0x0E01, 0x0E01, 5)
    struct.pack_into(">II", data, data.index(b"cmap") + 8, len(data), len(cmap))
    stack.enter_context(patch.dict(os.environ, PNP_FONT_FOLDERS=str(Path("../fonts").resolve())))
    return {"../fonts/thai.ttf": bytes(data) + cmap}


CASES = [
    # Sheets
    warning("empty-sheet", "rules.md", sheet("")),
    error("sheet-limit", "rules.md:1", sheet(table_of("a", 61))),
    error("sheet-overflow", "rules.md", sheet("|" + "a<br>" * 80 + "|\n|-|\n|b|")),
    error("bad-layout-line", "rules.md:3", sheet("One.\n\n::: columns 4\n\nTwo.")),
    error("stray-layout-line", "rules.md:3", sheet("One.\n\n::: small\nTwo.\n\nThree.")),
    warning("stray-layout-line", "rules.md:3", sheet("One.\n\n:::\n")),
    error("ragged-sheet-table", "rules.md:3", sheet("|a|b|\n|-|-|\n|1|2|3|")),
    error("table-too-wide", "rules.md:1", sheet(table_of("1234567890", 30))),
    warning("table-too-wide", "rules.md:1", sheet(table_of("reinforcements", 15))),
    note(
        "html-tag", "rules.md:3", sheet('One.\n\nA <span style="font-size: 30px">big</span> word.')
    ),
    note("front-matter", "rules.md:1", sheet("---\nauthor: Ada\n---\nTake turns.")),
    error("missing-footnote", "rules.md:3", sheet("One.\n\nDraw two.[^1]")),
    error("bad-formula", "rules.md:3", sheet("One.\n\n$\\begin{matrix} a & b \\end{matrix}$")),
    error("site-tag", "rules.md:3", sheet("One.\n\n![[Combat]]")),
    error(
        "bad-picture-size",
        "rules.md:3",
        sheet("One.\n\n![](a.svg){width=wide}"),
        {"a.svg": svg("")},
    ),
    error(
        "bad-drawing",
        "rules.md:3",
        sheet('One.\n\n{{ drawing("a.svg", 1001, 20) }}'),
        {"a.svg": svg("")},
    ),
    error(
        "drawing-too-large",
        "rules.md:3",
        sheet('One.\n\n{{ drawing("a.svg", 400, 20) }}'),
        {"a.svg": svg("", "0 0 400 20")},
    ),
    # Text
    error("unknown-font", "kit.toml:5", sheet(toml='[theme]\ntext_font = "Cinzel"')),
    warning(
        "unknown-font",
        "card.svg:2",
        drawn('<text x="9" y="20" font-family="Cinzel, serif">{{ name }}</text>'),
    ),
    error("bad-font", "kit.toml:7", sheet(toml=OWN_FONT), {"own.ttf": "No font."}),
    warning(
        "font-licence", "kit.toml:7", sheet(toml=OWN_FONT), {"own.ttf": font_that_forbids_embedding}
    ),
    note(
        "missing-font-style",
        "kit.toml:5",
        drawn('<text x="9" y="20" font-family="Own" font-weight="bold">Bird</text>', toml=DECLARED),
        {"own.ttf": font},
    ),
    note("fallback-font", "kit.toml:6", sheet("Say שלום.", OWN_FONT), {"own.ttf": font}),
    note("computer-font", "kit.toml", sheet("Say ก."), computer_with_a_thai_font),
    error("missing-glyph", "cards.csv:2 (text)", deck("name,text\nOwl,日")),
    error(
        "text-direction", "cards.csv:2 (text)", deck("name,text\nOwl,Draw \u202etwo cards\u202c.")
    ),
    error(
        "printed-braces", "cards.csv:2 (text)", deck("name,text\nOwl,Wait {ruonds} rounds.", ROUNDS)
    ),
    error(
        "fact-or-column",
        "cards.csv:2 (text)",
        deck("name,text,rounds\nOwl,Wait {rounds} rounds.,2", ROUNDS),
    ),
    note(
        "printed-brackets",
        "cards.csv:2 (text)",
        deck("name,text\nOwl,Eats the [[Jay]].\nJay,Pass."),
    ),
    note("html-in-cell", "cards.csv:2 (text)", deck("name,text\nOwl,Draw <b>two</b> cards.")),
    error("text-overflow", "cards.csv:2 (text)", deck("name,text\nOwl," + "Draw a card. " * 300)),
    warning(
        "tiny-text", "card.svg:2", drawn('<text x="9" y="20" font-size="{{ pt(5) }}">Bird</text>')
    ),
    warning(
        "text-outside-safe",
        "cards.csv:2 (name)",
        drawn('<text x="2" y="20">{{ name }}</text>', toml="safe = 4"),
    ),
    error(
        "text-outside-trim", "cards.csv:2 (name)", drawn('<text x="61" y="20">{{ name }}</text>')
    ),
    warning("text-outside-trim", "card.svg:2", drawn('<text x="61" y="20">Bird</text>')),
]
