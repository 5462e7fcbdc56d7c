"""The cheapest way across a grid, and ways to make a smooth line of it."""

import heapq
import math

import numpy as np

from generator.maps.shapes import Floats, Points


def cheapest_way(
    costs: Floats, start: tuple[int, int], goal: tuple[int, int], haste: float
) -> tuple[list[int], int]:
    """A* over the grid: the cells of the way, and how many were looked at."""
    height, width = costs.shape
    price = costs.ravel().data
    first, last = (int(row * width + column) for row, column in (start, goal))
    goal_row, goal_column = divmod(last, width)
    moves = [(r, c, math.hypot(r, c) / 2) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c]
    spent, came_from, done = {first: 0.0}, {first: first}, set()
    frontier = [(0.0, first)]
    while (cell := heapq.heappop(frontier)[1]) != last:
        if cell in done:
            continue
        done.add(cell)
        row, column = divmod(cell, width)
        so_far, here = spent[cell], price[cell]
        for down, across, half in moves:
            r, c = row + down, column + across
            if 0 <= r < height and 0 <= c < width and (onward := r * width + c) not in done:
                cost = so_far + half * (here + price[onward])
                if cost < spent.get(onward, math.inf):
                    spent[onward], came_from[onward] = cost, cell
                    ahead = haste * math.hypot(r - goal_row, c - goal_column)
                    heapq.heappush(frontier, (cost + ahead, onward))
    way = [last]
    while way[-1] != first:
        way.append(came_from[way[-1]])
    return way[::-1], len(done)


def eased(path: Points, rounds: int) -> Points:
    path = path.copy()
    for _ in range(rounds):
        path[1:-1] = (path[:-2] + 2 * path[1:-1] + path[2:]) / 4
    return path


def rounded(path: Points) -> Points:
    for _ in range(3):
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
    parts = []
    for i, span in enumerate(spans):
        t = np.linspace(0, 1, int(span / 2) + 1, endpoint=False)
        sag = ((1 - t) ** 3 - (1 - t)) * bends[i] + (t**3 - t) * bends[i + 1]
        parts.append((1 - t) * knots[i] + t * knots[i + 1] + sag * span**2 / 6)
    return np.concatenate([*parts, knots[-1:]])


def bending(path: Points) -> float:
    """How hard a springy rod would resist being laid along the path."""
    steps = np.diff(path)
    turns = np.angle(steps[1:] * steps[:-1].conj())
    return round(float((turns**2 / (np.abs(steps[1:]) + np.abs(steps[:-1]) + 1e-6)).sum()), 9)
