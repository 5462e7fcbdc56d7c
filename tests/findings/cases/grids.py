"""Boards of hexes and squares, tracks with labels, and unit symbols."""

from tests.findings.case import error, warning
from tests.findings.inputs import board, counters

THREE = "hex,terrain,road\n0101,forest,\n0102,forest,\n0103,"
BLANK = '[components.map]\nkind = "board"\n'

CASES = [
    error("bad-cell-number", "map.csv:4 (hex)", board("hex\n0101\n0102\n7\n")),
    error("bad-cell-number", "map.csv:4 (road)", board(THREE + ",yes")),
    error("cells-apart", "map.csv:4 (road)", board(THREE + ",0101")),
    error("duplicate-space", "map.csv:4 (hex)", board("hex\n0101\n0102\n101\n")),
    error("unknown-space", "map.csv:4 (road)", board(THREE + ",0104")),
    error("unknown-space", "map.csv:4 (hex)", board(THREE + ",", "grid = [2, 2]")),
    error("unreachable-space", "map.csv:3 (hex)", board("hex\n0101\n0303\n0505\n")),
    warning("unknown-terrain", "map.csv:4 (terrain)", board(THREE + "forrest,")),
    error("unknown-terrain", "kit.toml:4", board(THREE + ",", 'impassable = ["forrest"]')),
    error(
        "missing-column",
        "map.csv:1",
        board("name,terrain\nMill,forest\nTor,hill\n", 'style = "hex"'),
    ),
    error("missing-key", "kit.toml:1", {"kit.toml": BLANK}),
    error("empty-board", "kit.toml:1", {"kit.toml": BLANK + 'style = "hex"'}),
    error("board-too-large", "kit.toml:4", {"kit.toml": BLANK + "grid = [99, 9]\ncell = 50"}),
    error("board-outgrows-size", "kit.toml:4", board(THREE + ",", "size = [60, 60]")),
    error("label-too-long", "map.csv:2 (name)", board("hex,name\n0101," + "W" * 30)),
    error("bad-label", "map.csv:2 (name)", board("hex,name\n0101,Mi\x1bll")),
    warning("unused-option", "kit.toml:4", board(toml='tops = "pointy"')),
    error("bad-track", "kit.toml:5", board(toml='track = 2\ntrack_labels = { 3 = "End" }')),
    warning(
        "bad-track",
        "kit.toml:5",
        board(toml='track = "rounds"\ntrack_labels = { 3 = "End" }\n[facts]\nrounds = 2'),
    ),
    error("label-too-long", "kit.toml:4", board(toml=f'track_labels = ["{"W" * 20}"]')),
    error("unknown-unit-symbol", "counters.csv:2 (nato)", counters("name,nato\n1,infantery\n")),
]
