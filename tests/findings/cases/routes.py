"""Edge lists, and routes with lengths and colours."""

from tests.findings.case import error, note, warning
from tests.findings.inputs import board

HEAD = "from,to,length,colour\n"
RING = "Ash,Birch,1,red\nBirch,Cedar,1,blue\nCedar,Ash,1,any\n"

CASES = [
    error("bad-link", "map.csv:5 (length)", board(f"{HEAD}{RING}Ash,Elm,far,red")),
    error("unclear-link", "map.csv:5 (to)", board(f"{HEAD}{RING}Ash,Cedar,1,any")),
    warning("route-without-length", "map.csv:5 (to)", board(f"{HEAD}{RING}Ash,Elm,,red")),
    note("mirrored-link", "map.csv:5 (to)", board(f"{HEAD}{RING}Birch,Ash,1,red")),
    note("colour-initials", "map.csv:1 (colour)", board(f"{HEAD}Ash,Birch,1,R")),
    note("lengths-as-numbers", "map.csv:1", board(f"{HEAD}Ash,Birch,140,red")),
    error(
        "route-does-not-fit",
        "map.csv:2",
        board(f"{HEAD}Ash,Birch,8,red", "size = [70, 70]\nlegend = false"),
    ),
    error(
        "map-or-deck",
        "trips.csv:1",
        {"trips.csv": "from,to,points\nAsh,Birch,4\nBirch,Cedar,7\n"},
        "check trips.csv",
    ),
]
