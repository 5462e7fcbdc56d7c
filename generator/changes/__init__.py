"""What changed between two editions of a kit, and what that means for the print.

The record of what was read cannot tell one declared rule from another. So `old_rules.py` rebuilds
the old rules from a manifest, and `pipeline/rule_trials.py` draws the players' pieces again with
each changed rule put back. `old_game.py` makes a whole game of them, for `pnp simulate --since`.
"""
