"""Checks on tables; neighbour lists; setup, rules, variants and acceptances."""

from tests.findings.case import error, note, warning
from tests.findings.inputs import OWL, board, counters, deck, sheet

FALSE_RULE = '[[checks.rules]]\nholds = "1 = 2"\n'
SUPPLY = """\
[[setup.supply]]
table = "start"
column = "troops"
counters = "counters"
[tables]
start = "start.csv"
"""
VARIANT = '[variants.short]\ntable = "cards"\n'


def columns(rule, rows=OWL):
    return deck(rows, f"[checks.tables.cards.columns]\n{rule}")


def listed(rows):
    """A neighbour list that is checked, but not drawn."""
    return sheet(toml='[tables]\nmap = "map.csv"') | {"map.csv": f"name,neighbours\n{rows}"}


CASES = [
    # Checks on tables
    error(
        "missing-value",
        "cards.csv:3 (cost)",
        columns("cost = { required = true }", "name,cost,text\nOwl,1,Draw.\nJay,,Pass."),
    ),
    error(
        "wrong-type",
        "cards.csv:3 (cost)",
        columns('cost = { type = "whole number" }', f"{OWL}Jay,1.5"),
    ),
    error("out-of-range", "cards.csv:3 (cost)", columns("cost = { max = 1 }", f"{OWL}Jay,2")),
    error(
        "unknown-choice",
        "cards.csv:3 (name)",
        columns('name = { one_of = ["Owl"] }', f"{OWL}Jay,2"),
    ),
    error("off-pattern", "cards.csv:3 (cost)", columns('cost = { pattern = "#" }', f"{OWL}Jay,10")),
    error(
        "duplicate-value", "cards.csv:3 (cost)", columns("cost = { unique = true }", f"{OWL}Jay,1")
    ),
    error(
        "unknown-reference",
        "cards.csv:3 (eats)",
        columns('eats = { refers_to = "cards.name" }', "name,eats\nOwl,Jay\nJay,Worm"),
    ),
    error("wrong-count", "cards.csv:1", deck(toml="[checks.tables.cards]\nrows = 2")),
    warning(
        "two-spellings",
        "cards.csv:4 (home)",
        columns("home = { spelling = true }", "name,home\nOwl,Forest\nJay,Forest\nTit,Forrest"),
    ),
    # Neighbour lists
    error("no-neighbours-column", "map.csv:1", board("name\nAsh")),
    error("blank-name", "map.csv:4 (name)", listed("Ash,Birch\nBirch,Ash\n,Ash")),
    error("duplicate-space", "map.csv:4 (name)", listed("Ash,Birch\nBirch,Ash\nAsh,Birch")),
    error("unknown-space", "map.csv:3 (neighbours)", listed("Ash,Birch\nBirch,Ash; Cedar")),
    error(
        "one-way-link",
        "map.csv:4 (neighbours)",
        listed("Ash,Birch\nBirch,Ash; Cedar\nCedar,Birch; Ash"),
    ),
    error("link-kinds-differ", "map.csv:2 (neighbours)", listed("Ash,Birch (Sea)\nBirch,Ash")),
    error("self-link", "map.csv:3 (neighbours)", listed("Ash,Birch\nBirch,Ash; Birch")),
    warning("duplicate-link", "map.csv:3 (neighbours)", listed("Ash,Birch\nBirch,Ash; Ash")),
    warning("unreachable-space", "map.csv:4 (neighbours)", listed("Ash,Birch\nBirch,Ash\nCedar,")),
    # Setup, rules, variants and acceptances
    error("no-spaces", "kit.toml:4", deck(toml='[[setup.pieces]]\npiece = "Owl"\non = "Ash"')),
    error("too-few-pieces", "kit.toml:5", deck(toml='[[setup.pieces]]\npiece = "Owl"\ncount = 2')),
    error(
        "too-few-counters",
        "kit.toml:7",
        counters(toml=SUPPLY),
        {"start.csv": "name,troops\nAsh,2"},
    ),
    warning("unknown-section", "rules.md:3", sheet("# Rules\n\nSee [Combat](#combat).")),
    error("broken-rule", "kit.toml:5", deck(toml=FALSE_RULE)),
    warning("broken-rule", "kit.toml:5", deck(toml=f'{FALSE_RULE}severity = "warning"')),
    note("broken-rule", "kit.toml:5", deck(toml=f'{FALSE_RULE}severity = "note"')),
    error("unknown-variant", "kit.toml:5", deck(toml='[variants.short]\nbased_on = "long"')),
    error("circular-variant", "kit.toml:5", deck(toml='[variants.short]\nbased_on = "short"')),
    error(
        "too-many-variants",
        "kit.toml:204",
        deck(toml="".join(f"[variants.v{n}]\n" for n in range(201))),
    ),
    error("already-there", "kit.toml:6 (name)", deck(toml=VARIANT + 'changes = [{ add = "Owl" }]')),
    error("nothing-to-change", "kit.toml:6", deck(toml=VARIANT + 'changes = [{ remove = "Fox" }]')),
    error(
        "missing-reason", "kit.toml:6", deck(toml='[[accept]]\ncode = "columns-taken"\nreason = ""')
    ),
    warning(
        "unused-acceptance",
        "kit.toml:5",
        deck(toml='[[accept]]\ncode = "self-link"\nreason = "A loop."'),
    ),
]
