"""A chart's scale, and its figures in words."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.kinds.charts.data import Series, Unit, Value
from generator.play.number_words import hundredths, number, percentage, places_needed, points
from generator.words import say

_HAIR = 1e-9


class Axis(NamedTuple):
    ticks: list[float]
    unit: Unit
    places: int
    """Of each figure, so that they line up."""

    def share(self, amount: float) -> float:
        """How far along it lies, from 0 to 1."""
        return (amount - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def label(self, tick: float) -> str:
        if self.unit == "percent":
            return say("chart.percent", number=number(tick * 100))
        return points(tick) if self.unit == "points" else number(tick)

    def figure(self, value: Value) -> str:
        """A share that is known exactly gets a decimal."""
        if self.unit == "percent" and 0 <= value.amount <= 1:
            return percentage(value.amount, 0 if value.interval else 1)
        if self.unit == "percent":
            return say("chart.percent", number=number(value.amount * 100, 1))
        return points(value.amount) if self.unit == "points" else number(value.amount, self.places)

    def interval(self, value: Value) -> str:
        if not value.interval:
            return ""
        ends = [
            hundredths(end) if self.unit == "percent" else self.figure(Value(end))
            for end in value.interval
        ]
        is_signed = self.unit == "points" or value.interval[0] < 0
        return say(
            "chart.signed_interval" if is_signed else "chart.interval", low=ends[0], high=ends[1]
        )


def axis_for(series: Sequence[Series], most_steps: int, stacked: bool = False) -> Axis:
    """It has round steps, and always takes in 0."""
    values = totals(series) if stacked else [v for each in series for v in each.values if v]
    amounts = [0.0, *(end for v in values for end in (v.amount, *(v.interval or ())))]
    marks = [each.mark for each in series] + [value.mark for value in values]
    amounts += (mark for mark in marks if mark is not None)
    unit, low, high = series[0].unit, min(amounts), max(*amounts, series[0].reach)
    if unit == "points":  # A gain and a loss of one size look alike.
        high = max(high, -low, 0.02)
        low = -high
    high = high if high - low > _HAIR else 1
    least = 1 if all(amount == int(amount) for amount in amounts) and unit == "number" else 0
    power = 10.0 ** math.floor(math.log10((high - low) / most_steps))
    for step in (power * times for times in (1, 2, 2.5, 5, 10, 20, 25, 50, 100)):
        first, last = math.floor(low / step + _HAIR), math.ceil(high / step - _HAIR)
        is_round = step / power != 2.5 or step == 0.25
        if last - first <= max(most_steps, 2) and step >= least and is_round:
            break
    finest = min(8, max(2, 2 - math.floor(math.log10(high - low))))
    places = max(places_needed(amount, finest) for amount in amounts)
    return Axis([index * step for index in range(first, last + 1)], unit, places)


def totals(series: Sequence[Series]) -> list[Value]:
    """For each label. Only a series that is alone keeps its intervals."""
    if len(series) == 1:
        return [value or Value(0) for value in series[0].values]
    columns: Iterable[Sequence[Value | None]] = zip(*(each.values for each in series), strict=True)
    return [Value(sum(value.amount for value in column if value)) for column in columns]
