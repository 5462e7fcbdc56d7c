"""The cheapest way across a grid."""

import heapq
import math

import numpy as np

from generator.kinds.board.maps.shapes import Floats


def cheapest_way(
    costs: Floats, start: tuple[int, int], goal: tuple[int, int], haste: float
) -> tuple[list[int], int]:
    """A* over the grid: the cells of the way, and how many were looked at."""
    # A rim of cells that count as done saves asking at each step where the grid ends.
    width = costs.shape[1] + 2
    price = np.pad(costs, 1).ravel().data
    done = bytearray(np.pad(np.zeros(costs.shape, bool), 1, constant_values=True).tobytes())
    first, last = (int((row + 1) * width + column + 1) for row, column in (start, goal))
    rows, columns = np.ogrid[-1 : costs.shape[0] + 1, -1 : width - 1]
    ahead = (haste * np.sqrt((rows - goal[0]) ** 2 + (columns - goal[1]) ** 2)).ravel().data
    moves = [
        (r * width + c, math.hypot(r, c) / 2) for r in (-1, 0, 1) for c in (-1, 0, 1) if r or c
    ]
    spent, came_from, work = [math.inf] * len(done), {first: first}, 0
    spent[first], frontier = 0.0, [(0.0, first)]
    while (cell := heapq.heappop(frontier)[1]) != last:
        if done[cell]:
            continue
        done[cell], work = True, work + 1
        so_far, here = spent[cell], price[cell]
        for move, half in moves:
            if not done[onward := cell + move]:
                cost = so_far + half * (here + price[onward])
                if cost < spent[onward]:
                    spent[onward], came_from[onward] = cost, cell
                    heapq.heappush(frontier, (cost + ahead[onward], onward))
    way = [last]
    while way[-1] != first:
        way.append(came_from[way[-1]])
    return [(cell // width - 1) * (width - 2) + cell % width - 1 for cell in way[::-1]], work
