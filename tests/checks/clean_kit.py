"""A small kit that uses every kind of declaration and has no fault, and ways to plant one."""

from generator.checks.accept import apply_acceptances
from generator.checks.checker import check_kit
from generator.kinds.counters.keys import Counters
from generator.kinds.counters.pieces import counter_pieces
from generator.pipeline import load_kit
from tests.support import edit, write_kit

KIT = """\
title = "Fen and Fell"

[facts]
players = 2
rounds = 2
red_troops = 9
most_troops = 8

[tables]
places = "places.csv"
sides = "sides.csv"
events = "events.csv"

[components.figures]
kind = "counters"
table = "figures.csv"

[components.troops]
kind = "counters"
table = "troops.csv"

[components.rules]
kind = "sheet"
file = "rules.md"

[checks]
aliases = { Red = ["Crimson"] }
different = [["Marsh", "March"]]

[checks.tables.places]
rows = 5
columns.troops = { required = true, type = "whole number", min = 0, max = "most_troops" }
columns.owner = { refers_to = "sides" }
columns.ground = { one_of = ["fen", "fell"], required = true }
columns.walled = { type = "yes or no" }

[checks.tables.events]
named_by = ["deck", "id"]
columns.id = { pattern = ["E##", "@-[1-3]"] }
columns.title = { unique = true, per = "deck" }
columns.hits = { refers_to = "places.name", separator = ";" }
columns.text = { spelling = true }

[[checks.rules]]
holds = "total('places', 'troops', owner='Red') = red_troops"
message = "Red should start with {red_troops} troops."

[[checks.rules]]
table = "events"
per = "deck"
holds = "count(group) = rounds × (players - 1)"

[[checks.rules]]
table = "places"
where = "walled = 'yes'"
holds = "troops >= 2"
severity = "warning"

[[setup.pieces]]
piece = "Queen"
on = "Keep"

[[setup.pieces]]
table = "sides"
piece = "leader"
on = "home"

[[setup.supply]]
table = "places"
column = "troops"
counters = "troops"
worth = "value"

[variants.storm]
table = "events"
where = { deck = "late" }
changes = [{ swap = { E03 = "E09" } }]

[variants.crowd]
based_on = "storm"
table = "events"
facts = { rounds = 3 }
changes = [
  { where = { deck = "early" }, add = "E05" },
  { where = { deck = "late" }, remove = "E09", add = ["E06", "E07"] },
]
"""

FILES = {
    "kit.toml": KIT,
    "places.csv": """\
name,troops,owner,ground,walled,neighbours
Keep,6,Red,fell,yes,Mill; Ford
Mill,3,Crimson,fen,no,Keep; Ford; Harbour
Ford,0,,fen,,Keep; Mill
Harbour,5,Blue,fen,yes,Mill; Island (Sea)
Island,1,,fell,,"Harbour (Sea); Ford (Sea, one-way)"
""",
    "sides.csv": "name,leader,home\nRed,Duke,Keep\nBlue,Admiral,Harbour\n",
    "events.csv": """\
deck,id,title,hits,text
early,E01,Flood,Ford; Mill,"Marsh, Great Dyke"
early,E02,Fair,Keep,"March, Great Dyke"
late,E03,Flood,Harbour,Light Ship (1)
late,A-1,Fire,,2 Light Ships
""",
    "figures.csv": "name,count\nQueen,1\nDuke,1\nAdmiral,1\nRaven,1\n",
    "troops.csv": "name,value,count\nOne,1,5\nFive,5,2\n",
    "rules.md": """\
# Fen and Fell

Send the [[Raven]] to the [[places:Keep|castle]], then [fight](#combat--retreat).

## Combat & retreat

Play {{ facts.rounds }} rounds. `[[No reference]]` {# [[Nor this]] #}
""",
}


def planted(folder, *edits):
    """The clean kit after `(file, old, new)` edits."""
    write_kit(folder, FILES)
    for file, old, new in edits:
        edit(folder / file, old, new)
    return load_kit(folder)


def findings_of(kit):
    findings = list(kit.findings)
    pieces = [p for spec in kit.components(Counters) for p in counter_pieces(kit, spec, findings)]
    check_kit(kit, findings, pieces)
    return apply_acceptances(kit, findings, complete=True)


def line_in_kit(text):
    """The line of the clean kit.toml on which `text` starts."""
    return KIT[: KIT.index(text)].count("\n") + 1
