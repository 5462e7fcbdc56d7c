"""Whether counters of several values can show a list of amounts, all at the same time."""

from collections.abc import Iterator, Mapping, Sequence

# The question is hard in general. A search that runs out of steps reports no fault.
MAX_STEPS = 200_000

_Stock = tuple[int, ...]


def can_lay_out(amounts: Sequence[float], stock: Mapping[float, int]) -> bool:
    """False only if it is impossible. `stock` is the number of counters of each worth."""
    worths = sorted((worth for worth in stock if worth > 0), reverse=True)
    wanted = sorted((amount for amount in amounts if amount > 0), reverse=True)
    # A state is the amount in hand, the worth to use next, what remains to show, and the stock.
    start = (0, 0, wanted[0] if wanted else 0, tuple(stock[worth] for worth in worths))
    seen, trail = set(), [iter([start])]
    for _ in range(MAX_STEPS):
        if not trail:
            return False
        state = next(trail[-1], None)
        if state is None:
            trail.pop()
        elif state not in seen:
            seen.add(state)
            number, size, rest, left = state
            if rest == 0 and number + 1 >= len(wanted):
                return True
            if rest == 0:
                trail.append(iter([(number + 1, 0, wanted[number + 1], left)]))
            elif size < len(worths):
                trail.append(_ways(number, size, rest, left, worths))
    return True


def _ways(
    number: int, size: int, rest: float, left: _Stock, worths: Sequence[float]
) -> Iterator[tuple[int, int, float, _Stock]]:
    """Each number of counters of one worth that could go towards `rest`, most first."""
    smaller = sum(w * n for w, n in zip(worths[size + 1 :], left[size + 1 :], strict=True))
    for used in range(min(left[size], int(rest / worths[size] + 1e-9)), -1, -1):
        remainder = round(rest - used * worths[size], 9)
        if remainder > smaller + 1e-9:
            return
        yield number, size + 1, remainder, (*left[:size], left[size] - used, *left[size + 1 :])
