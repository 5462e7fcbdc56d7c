"""Ways to make a smooth line of a path across a grid."""

from collections.abc import Callable

import numpy as np

from generator.kinds.board.maps.shapes import Mask, Points


def eased(path: Points, rounds: int) -> Points:
    """As if each inner point moved halfway to the middle of its neighbours, `rounds` times."""
    mirrored = np.pad(path, rounds, "reflect", reflect_type="odd")
    k = np.arange(1, 2 * rounds + 1)
    bell = np.cumprod([0.25**rounds, *(k[::-1] / k)])  # A row of Pascal's triangle, adding up to 1.
    return np.asarray(np.convolve(mirrored, bell, "valid"), complex)


def rounded(path: Points) -> Points:
    for _ in range(2):
        cut = np.stack([3 * path[:-1] + path[1:], path[:-1] + 3 * path[1:]], axis=1) / 4
        path = np.concatenate([path[:1], cut.ravel(), path[-1:]])
    return path


def spline(knots: Points) -> Points:
    """The natural cubic spline through the knots, in steps of about 2 mm."""
    spans = np.maximum(np.abs(np.diff(knots)), 0.01)
    bends = np.zeros(len(knots), complex)
    if len(knots) > 2:
        inner = spans[1:-1]
        system = np.diag(2 * (spans[:-1] + spans[1:])) + np.diag(inner, 1) + np.diag(inner, -1)
        bends[1:-1] = np.linalg.solve(system, 6 * np.diff(np.diff(knots) / spans))
    counts = (spans / 2).astype(int) + 1
    i = np.repeat(np.arange(len(spans)), counts)
    t = (np.arange(len(i)) - (counts.cumsum() - counts)[i]) / counts[i]
    sag = ((1 - t) ** 3 - (1 - t)) * bends[i] + (t**3 - t) * bends[i + 1]
    return np.append((1 - t) * knots[i] + t * knots[i + 1] + sag * spans[i] ** 2 / 6, knots[-1])


def steered_clear(path: Points, is_obstacle: Callable[[Points], Mask], room: float) -> Points:
    """Bent gently away from what is nearer than `room`; in a narrow channel, to its middle."""
    run = np.append(0, np.abs(np.diff(path)).cumsum())
    if run[-1] < 8 * room:
        return path
    path = np.asarray(np.interp(np.linspace(0, run[-1], int(run[-1] / 1.5)), run, path))
    probes = np.linspace(-room, room, 10)
    for rounds in (150, 150, 90, 60):
        across = 1j * np.gradient(path)
        across /= np.abs(across) + 1e-9
        hit = is_obstacle(path[:, None] + across[:, None] * probes)
        for _ in range(5):  # A thin cape must not be averaged away.
            hit[1:-1] |= hit[:-2] | hit[2:]
        # What lies on both sides at once, such as the spot at either end, pushes neither way.
        depth = hit * (room + 1.5 - np.abs(probes)) ** 2 / room
        push = depth[:, probes < 0].max(axis=1) - depth[:, probes > 0].max(axis=1)
        push[[0, -1]] = 0
        path = path + 0.7 * eased(across * push, rounds)
    return eased(path, 30)


def bending(path: Points) -> float:
    """How hard a springy rod would resist being laid along the path."""
    steps = np.diff(path)
    turns = np.angle(steps[1:] * steps[:-1].conj())
    return round(float((turns**2 / (np.abs(steps[1:]) + np.abs(steps[:-1]) + 1e-6)).sum()), 9)
