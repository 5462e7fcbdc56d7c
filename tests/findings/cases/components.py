"""Cards, counters, standees and boards."""

from unittest.mock import patch

from tests.findings.case import error, note, warning
from tests.findings.inputs import RULES, board, counters, deck, drawn, standees

NAME_ONLY = '<text x="9" y="20">{{ name }}</text>'
BIRD = "name,type\nOwl,Bird"
PLACED = "name,neighbours,x,y\nAsh,Birch,10,10\nBirch,Ash,"
ANCHORS = 'anchors = "anchors.csv"'
SMALL_BOARD = '[components.board]\nkind = "board"\ntable = "map.csv"\nsize = [100, 100]'


def spaces(count, are_linked):
    """A neighbour list of S0, S1 and so on."""
    rows = (
        f"S{a}," + "; ".join(f"S{b}" for b in range(count) if a != b and are_linked(a, b))
        for a in range(count)
    )
    return "name,neighbours\n" + "\n".join(rows)


def in_a_row(a, b):
    return abs(a - b) == 1


def faulty_geometry(stack):
    """No input should give an untrue map, so the library denies that a region holds its spot."""
    stack.enter_context(patch("shapely.MultiPolygon.covers", return_value=False))


CASES = [
    # Cards, counters and standees
    warning(
        "no-cards",
        "cards.csv:1",
        deck(toml=f'where = "cost > 1"\n{RULES}'),
        {"rules.md": "Take turns."},
    ),
    note("columns-taken", "cards.csv:1", {"cards.csv": "name,cost\nOwl,1"}, "check cards.csv"),
    note("columns-left-off", "cards.csv:1", deck("name,todo\nOwl,Find a picture")),
    error("columns-not-shown", "counters.csv:1", counters("name,range\nOwl,1\nJay,2")),
    note("columns-not-shown", "cards.csv:1", drawn(NAME_ONLY, "name,range\nOwl,1\nJay,2")),
    error("rows-print-alike", "cards.csv:3", drawn(NAME_ONLY, "name,range\nOwl,1\nOwl,2")),
    error("unknown-card-type", "kit.toml:4", deck(BIRD, 'types = { Brid = "red" }')),
    warning(
        "unknown-card-type", "kit.toml:4", deck(BIRD, 'types = { Bird = "red", Spell = "blue" }')
    ),
    error("bad-cell", "cards.csv:2 (write in)", deck("name,write in\nOwl,-1")),
    warning("cell-as-text", "cards.csv:3 (colour)", deck("name,colour\nOwl,red\nJay,Wild")),
    error("back-as-words", "kit.toml:4", deck(toml='back = "plian"')),
    error("bad-counter-size", "kit.toml:5", counters(toml='shape = "round"\nsize = "30 x 15"')),
    error(
        "bad-repeat",
        "kit.toml:4",
        counters("name,count\nOwl,7000", 'repeat_for = "sides.csv"'),
        {"sides.csv": "name\nNorth\nSouth\nWest"},
    ),
    error("bad-standee-size", "standees.csv:2 (height)", standees("name,height\nOwl,1001")),
    error("tiny-standee", "standees.csv:2 (height)", standees("name,height\nOwl,9")),
    error("bad-standee-base", "standees.csv:2 (base)", standees("name,base\nOwl,wheels")),
    warning("unstable-standee", "standees.csv:2", standees("name,height,depth\nOwl,85,10")),
    warning(
        "oversized-standee",
        "standees.csv:2",
        standees("name,width\nOwl,95", SMALL_BOARD),
        {"map.csv": "name,neighbours\nAsh,"},
        also=["spot-too-small"],
    ),
    note("standee-not-pictured", "standees.csv:2", standees("name,height,width\nOwl,60,180")),
    # Boards
    error("empty-board", "map.csv:1", board("name,neighbours\n")),
    error("board-too-large", "map.csv:1", board(lambda: spaces(401, in_a_row))),
    error("board-too-tangled", "map.csv:1", board(spaces(30, lambda a, b: True))),
    error("board-outgrows-size", "kit.toml:4", board(toml="size = [150, 150]\ntrack = 60")),
    error(
        "bad-background",
        "kit.toml:4",
        board(f"{PLACED}90,10", 'background = "map.svg"'),
        {"map.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>'},
    ),
    error("bad-corners", "kit.toml:4", board(f"{PLACED}90,10", "corners = [[0, 0], [0, 90]]")),
    error("bad-position", "map.csv:3 (y)", board(f"{PLACED}90,north")),
    error("same-position", "map.csv:3 (x)", board(f"{PLACED}10,10")),
    error(
        "positions-too-close",
        "map.csv:1",
        board(f"{PLACED}10.5,10", "size = [200, 200]\ncorners = [[0, 0], [200, 200]]"),
    ),
    error(
        "bad-anchors",
        "anchors.csv:1",
        board(f"{PLACED}90,10", ANCHORS),
        {"anchors.csv": "name,x\nAsh,20"},
    ),
    error(
        "unknown-anchor",
        "anchors.csv:2 (name)",
        board(f"{PLACED}90,10", ANCHORS),
        {"anchors.csv": "name,points\nOak,20 20"},
    ),
    error(
        "no-owner-colour",
        "map.csv:2 (owner)",
        board("name,neighbours,owner\nAsh,,Fox", "owner_colours = true"),
    ),
    error("bad-track", "kit.toml:4", board(toml="track = 201")),
    error("bad-label", "map.csv:2 (name)", board("name,neighbours\nA\x1bsh,")),
    error("label-too-long", "map.csv:2 (name)", board(f"name,neighbours\n{'A' * 81},")),
    error("spot-too-small", "kit.toml:4", board(spaces(30, in_a_row), "size = [60, 60]")),
    warning(
        "spot-too-small",
        "map.csv:2",
        board("name,neighbours\nAsh,", "size = [100, 100]\nspot = 120"),
    ),
    warning(
        "map-crowded",
        "map.csv:2",
        board(f"name,neighbours\n{'W' * 14},", "size = [200, 200]\nlabel_size = 60"),
        also=["text-outside-trim"],
    ),
    # Both cities lie far inland.
    warning(
        "sea-route-over-land",
        "map.csv:2",
        board("name,neighbours,lon,lat\nOmsk,Tomsk (Sea),73,55\nTomsk,Omsk (Sea),85,56"),
    ),
    error("map-untrue", "map.csv:2", board("name,neighbours\nAsh,"), faulty_geometry),
]
