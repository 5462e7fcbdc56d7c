"""Realms, and maps that hold still."""

from tests.findings.case import error, note, warning
from tests.findings.inputs import board, deck

ROW = "name,neighbours\nAsh,Birch\nBirch,Ash; Cedar\nCedar,Birch\n"
RING = "name,neighbours\nAsh,Birch; Cedar\nBirch,Ash; Cedar\nCedar,Birch; Ash\n"
PLACED = "name,neighbours,x,y\nAsh,Birch,0,0\nBirch,Ash; Cedar,1,0\nCedar,Birch,1,1\n"
# Birch holds the land from the top of the map to its bottom.
ACROSS = "name,neighbours,lon,lat\nAsh,Birch,20,50\nBirch,Ash,24,50\n"
WALL = "name,points\nAsh,28 50\nBirch," + "; ".join(f"24 {47.2 + i / 2.6:.2f}" for i in range(16))

CASES = [
    warning(
        "realm-in-two",
        "map.csv:2",
        board(ACROSS, 'anchors = "anchors.csv"\ncorners = [[18, 48], [30, 52]]'),
        {"anchors.csv": WALL},
    ),
    note("map-not-pinned", "map.csv:1", board(ROW), "build -o a", board(RING), "build --since a"),
    warning("pin-outdated", "map.layout.toml", board(ROW), "pin", board(PLACED)),
    error("bad-layout", "map.layout.toml:1", board(ROW), {"map.layout.toml": "size = ["}),
    error("nothing-to-pin", "kit.toml", deck(), "pin"),
]
