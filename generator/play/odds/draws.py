"""The exact chances of drawing so many matching cards from a shuffled deck."""

from itertools import accumulate
from math import comb
from typing import NamedTuple


class Draws(NamedTuple):
    deck: int
    matching: int
    drawn: int
    exactly: list[float]
    at_least: list[float]
    """Both by the number of matching cards, from 0 to all that are drawn."""

    @property
    def expected(self) -> float:
        return self.drawn * self.matching / self.deck

    @property
    def possible(self) -> range:
        """The numbers of matching cards that a hand can have."""
        others = self.deck - self.matching
        return range(max(0, self.drawn - others), min(self.drawn, self.matching) + 1)


def draws(deck: int, matching: int, drawn: int) -> Draws:
    """Hands are counted in whole numbers, so each chance is rounded only once."""
    others = deck - matching
    fewest = max(0, drawn - others)
    ways = [0] * fewest + [comb(matching, fewest) * comb(others, drawn - fewest)]
    for hits in range(fewest, drawn):
        ways.append(
            ways[-1]
            * (matching - hits)
            * (drawn - hits)
            // ((hits + 1) * (others - drawn + hits + 1))
        )
    tails = list(accumulate(reversed(ways)))[::-1]
    exactly, at_least = ([count / tails[0] for count in counts] for counts in (ways, tails))
    return Draws(deck, matching, drawn, exactly, at_least)
