"""Tiny games, and an exact solver for them that uses nothing of pnp-kit.

Three dice against two, ties to the defender, one troop left behind, no retreat, passing allowed.
Taking the rival's home wins, then more spaces, and a full tie goes to the second player.
"""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

from tests.play.rule_sets import kit_files


class Tiny(NamedTuple):
    troops: tuple[int, ...]
    """The first player's home, the neutrals, and the second player's home."""
    links: tuple[tuple[int, int], ...]
    rounds: int

    def neighbours(self, space):
        return [a + b - space for a, b in self.links if space in (a, b)]

    def files(self):
        names = ["West", *(f"Mid {n}x" for n in range(len(self.troops) - 2)), "East"]
        owners = ["A", *[""] * (len(names) - 2), "B"]
        rows = [
            f"{names[n]},{owners[n]},{troops},{'; '.join(names[m] for m in self.neighbours(n))}"
            for n, troops in enumerate(self.troops)
        ]
        play = {
            "map": "map",
            "players": ["A", "B"],
            "rounds": self.rounds,
            "retreat": "none",
            "held_back": "forbidden",
            "victory": {"capture": {"A": ["East"], "B": ["West"]}, "full_tie": "B"},
        }
        settings = {"combat": {"battle": {"kind": "highest"}}, "play": play}
        return kit_files(settings, "\n".join(["name,owner,troops,neighbours", *rows]))


PAIR, ROW, DIAMOND = ((0, 1),), ((0, 1), (1, 2)), ((0, 1), (0, 2), (1, 3), (2, 3))
KNOWN = {
    Tiny((6, 4), PAIR, 1): 0.6383,
    Tiny((7, 2, 6), ROW, 2): 0.4264,
    Tiny((8, 2, 3, 6), DIAMOND, 3): 0.5236,
}
"""The first player's chance under best play."""


@cache
def _roll(attacker_dice, defender_dice):
    lost = Counter()
    for dice in product(range(6), repeat=attacker_dice + defender_dice):
        ours, theirs = sorted(dice[:attacker_dice])[::-1], sorted(dice[attacker_dice:])[::-1]
        won = [a > d for a, d in zip(ours, theirs, strict=False)]
        lost[won.count(False), won.count(True)] += 1 / 6 ** len(dice)
    return lost


@cache
def _battle(a, d):
    if not (a and d):
        return {(a, d): 1}
    ends = Counter()
    for (a_lost, d_lost), chance in _roll(min(a, 3), min(d, 2)).items():
        for end, share in _battle(a - a_lost, d - d_lost).items():
            ends[end] += chance * share
    return ends


def best_play(game):
    """The first player's chance."""
    near = [game.neighbours(space) for space in range(len(game.troops))]

    def changed(board, *holdings):
        new = list(board)
        for space, holding in holdings:
            new[space] = holding
        return tuple(new)

    @cache
    def value(board, turn):
        if board[-1][0] == 0 or board[0][0] == 1:
            return float(board[-1][0] == 0)
        if turn == 2 * game.rounds:
            owners = [owner for owner, _ in board]
            return float(owners.count(0) > owners.count(1))
        me, values = turn % 2, [value(board, turn + 1)]
        for origin, (owner, troops) in enumerate(board):
            for target, sent in product(near[origin], range(1, troops)) if owner == me else ():
                rival, there = board[target]
                ends = {(sent + there, 0): 1} if rival == me else _battle(sent, there)
                home = origin, (me, troops - sent)
                values.append(
                    sum(
                        p
                        * value(
                            changed(board, home, (target, (me, a) if a else (rival, d))), turn + 1
                        )
                        for (a, d), p in ends.items()
                    )
                )
        return min(values) if me else max(values)

    owners = [0, *[None] * (len(game.troops) - 2), 1]
    return value(tuple(zip(owners, game.troops, strict=True)), 0)
