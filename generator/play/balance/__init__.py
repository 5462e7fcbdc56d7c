"""Many games between bots, and what they say of a game's balance.

A turn's dice come from the seed, the game's number and the turn, and a bot's choice only from the
state and those dice. So the number of cores makes no difference. `experiments.py` plays again with
other bots and without cards and links, `noise.py` decides what counts as a difference among many
comparisons, and `answers.py` words the results for both console and report.
"""
