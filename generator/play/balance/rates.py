"""Shares of games, and differences between them, each with its 95% interval."""

from math import hypot, sqrt
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    """The interval is Wilson's, which also holds near 0 and 1 and for few games."""

    times: int
    games: int

    @property
    def share(self) -> float:
        return self.times / self.games if self.games else 0.0

    @property
    def low(self) -> float:
        return self._bound(-_Z) if self.times else 0.0

    @property
    def high(self) -> float:
        return self._bound(_Z) if self.times < self.games else 1.0

    def _bound(self, z: float) -> float:
        spread = sqrt(self.times * (1 - self.share) + z * z / 4)
        return (self.times + z * z / 2 + z * spread) / (self.games + z * z)

    def as_json(self) -> dict[str, float]:
        return {"share": self.share, "low": self.low, "high": self.high}


class Change(NamedTuple):
    """From one set of games to another. The interval is Newcombe's."""

    before: Rate
    after: Rate

    @property
    def difference(self) -> float:
        return self.after.share - self.before.share

    @property
    def low(self) -> float:
        before, after = self
        return self.difference - hypot(after.share - after.low, before.high - before.share)

    @property
    def high(self) -> float:
        before, after = self
        return self.difference + hypot(after.high - after.share, before.share - before.low)

    @property
    def is_noise(self) -> bool:
        return self.low <= 0 <= self.high

    def as_json(self) -> dict[str, float]:
        return {"difference": self.difference, "low": self.low, "high": self.high}
