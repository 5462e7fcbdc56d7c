"""How wide the columns of a table are."""

from collections.abc import Sequence
from typing import NamedTuple


class Need(NamedTuple):
    """Of one column, with its padding."""

    least: float
    """Its longest word."""
    most: float
    """Its longest cell on one line."""
    to_write_in: bool = False
    share: float = 0
    """Of the room that the other columns leave, if the designer gave it one."""
    is_stated: bool = False
    """The designer gave its width."""


def column_widths(needs: Sequence[Need], room: float) -> list[float]:
    """They fill `room`, unless every column has a stated width."""
    least, most = sum(need.least for need in needs), sum(need.most for need in needs)
    if least >= room:
        return [need.least * room / least for need in needs]
    if any(need.share for need in needs):
        own = _squeezed([n._replace(most=n.least) if n.share else n for n in needs], room)
        return _grown(own, [need.share for need in needs], room)
    if most > room:
        return _squeezed(needs, room)
    widths = [need.most for need in needs]
    free = [not need.is_stated for need in needs]
    if any(need.to_write_in for need in needs):
        return _grown(widths, [need.to_write_in for need in needs], room)
    # Each column gains the same, so that alike columns stay alike.
    return [
        width + is_free * (room - most) / max(sum(free), 1)
        for width, is_free in zip(widths, free, strict=True)
    ]


def _squeezed(needs: Sequence[Need], room: float) -> list[float]:
    """Short cells stay on one line; the columns of longer ones share what is left."""
    weights = [need.most**0.6 for need in needs]
    return _levelled(needs, weights, room)


def _grown(widths: Sequence[float], shares: Sequence[float], room: float) -> list[float]:
    pairs = zip(widths, shares, strict=True)
    return _levelled(
        [Need(width, room if share else width) for width, share in pairs], shares, room
    )


def _levelled(needs: Sequence[Need], weights: Sequence[float], room: float) -> list[float]:
    """Widths in proportion to `weights` as far as each one's bounds allow, filling `room`."""

    def at(level: float) -> list[float]:
        pairs = zip(needs, weights, strict=True)
        return [min(need.most, max(need.least, weight * level)) for need, weight in pairs]

    low, high = 0.0, room * 10
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if sum(at(middle)) <= room else (low, middle)
    return at(low)
