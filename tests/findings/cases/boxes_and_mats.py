"""Tuck boxes and mats."""

from tests.findings.case import error, note
from tests.findings.inputs import deck, svg

BOX = '[components.box]\nkind = "box"\n'
MAT = '[components.mat]\nkind = "mat"\n'
BACK = {"back.svg": svg("", "0 0 400 300")}

CASES = [
    error("unknown-deck", "kit.toml:6", deck(toml=BOX + 'for = "crads"')),
    error("box-too-deep", "kit.toml:4", deck("name,count\nOwl,900", BOX + 'for = "cards"')),
    error(
        "tiled-back",
        "kit.toml:4",
        {"kit.toml": MAT + 'size = "400 x 300"\nback = "back.svg"'} | BACK,
    ),
    note("mat-in-tiles", "kit.toml:3", {"kit.toml": MAT + 'size = "A4"'}),
]
