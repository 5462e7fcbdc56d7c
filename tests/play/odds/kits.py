"""A combat of each family, and short ways to ask for its odds."""

from pathlib import Path

from generator.diagnostics import Place
from generator.load.decode import decode
from generator.load.toml import parse_toml
from generator.model.kit import Kit, KitSettings
from generator.play.odds.battle import read_force
from generator.play.odds.declared import combat_rule
from generator.play.odds.solve import OddsSolver

HIGHEST = """
[facts]
knight_value = 2

[combat.battle]
kind = "highest"
units = { soldier = 1, knight = "knight_value" }
bonus = [{ more_than = 1, add = 1 }, { at_least = 2, add = 2 }]

[combat.fixed]
kind = "highest"
like = "battle"
bonus_timing = "fixed"
"""
HITS = """
[combat.field]
kind = "hits"
hits_on = 3
multiplier = { name = "stature", default = 2 }
units = { step = 1, army = 2, "round ship" = { steps = 2, dice = 1 } }

[combat.siege]
kind = "hits"
like = "field"
attacker_hits_on = 1

[combat.loot]
kind = "hits"
like = "field"
defender_hits_on = 0
winner = "survivor"
"""
ATTRITION = """
[combat.battle]
kind = "attrition"
units = { knight = 10, man-at-arms = 8, mercenary = 6 }
casualty_on = 2
losses_capped = true
"""


def kit_of(toml):
    findings = []
    settings = decode(KitSettings, *parse_toml(toml, "kit.toml"), findings)
    assert findings == []
    return Kit("test", Path(), settings)


def rule_of(toml, name=""):
    return combat_rule(kit_of(toml), name)


def forces(rule, *typed):
    return [read_force(rule, str(text), Place()) for text in typed]


def odds_of(toml, attack, defend, name=""):
    rule = rule_of(toml, name)
    return OddsSolver(rule).odds(*forces(rule, attack, defend))
