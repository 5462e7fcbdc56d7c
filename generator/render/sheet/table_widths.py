"""How wide the columns of a table are."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.render.sheet.blocks import Width


class Need(NamedTuple):
    """Of one column, with its padding."""

    least: float
    """Its longest word."""
    most: float
    """Its longest cell on one line."""
    to_write_in: bool = False


def column_widths(needs: Sequence[Need], asked: Sequence[Width], room: float) -> list[float]:
    """They fill `room`, unless every column has its width in millimetres."""
    asked = [*asked, *[Width()] * len(needs)][: len(needs)]
    needs = [
        Need(w.millimetres, w.millimetres) if w.millimetres else n
        for n, w in zip(needs, asked, strict=True)
    ]
    least, most = sum(need.least for need in needs), sum(need.most for need in needs)
    if least >= room:
        return [need.least * room / least for need in needs]
    if shares := [width.share for width in asked] if any(w.share for w in asked) else None:
        own = _squeezed(
            [n._replace(most=n.least) if s else n for n, s in zip(needs, shares, strict=True)], room
        )
        return _grown(own, shares, room)
    if most > room:
        return _squeezed(needs, room)
    widths = [need.most for need in needs]
    free = [not width.millimetres for width in asked]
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
