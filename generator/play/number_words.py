"""Figures as they are printed, with the signs of the language."""

from generator.geometry import written
from generator.play.odds.wording import percent
from generator.words import decimal, say


def number(value: float, places: int | None = None) -> str:
    """Without `places`, with as many as it needs."""
    places = places_needed(value, 8) if places is None else places
    whole, point, decimals = f"{value:z,.{places}f}".replace("-", "−").partition(".")
    *groups, last = whole.split(",")
    return say("chart.thousands").join([*groups, decimal(last + point + decimals)])


def places_needed(value: float, most: int) -> int:
    return len(written(value, most).partition(".")[2])


def hundredths(share: float) -> str:
    return number(share * 100, 0)


def percentage(share: float, places: int = 0) -> str:
    return say("chart.percent", number=decimal(percent(share, places)))


def points(change: float) -> str:
    """A change of a share, in percentage points and with its sign."""
    size = hundredths(change)
    return f"+{size}" if change > 0 and size != "0" else size
