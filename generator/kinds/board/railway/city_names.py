"""Finds each city's label a first place, in a gap between its tracks."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely

from generator.geometry import Box
from generator.kinds.board.board_map import LabelBlock
from generator.kinds.board.maps.request import LabelOption, Site
from generator.kinds.board.maps.shapes import Mask, Points, dots, rectangle, segments
from generator.kinds.board.railway.network import Network

DIRECTIONS = np.exp(2j * np.pi * np.arange(24) / 24)
GAPS = (1.5, 4.0, 8.0, 13.0)
ASTRAY = 200.0
"""The cost of a track or a city between a label and its own city."""


def with_labels(
    network: Network, sites: Sequence[Site], which: Mask | None = None, walls: Box | None = None
) -> Network:
    """Only those of `which` are placed anew."""
    if which is not None and not which.any():
        return network
    tracks = network.tracks
    blocks = list(network.labels) or [site.label_options[0].block for site in sites]
    offsets = network.offsets.copy()
    offsets[~tracks.is_city] = tracks.signs
    network = replace(network, labels=tuple(blocks), offsets=offsets.copy())
    which = tracks.is_city if which is None else which & tracks.is_city
    bands = shapely.buffer(network.lines, tracks.widths / 2 + 0.5, cap_style="flat")
    discs = shapely.buffer(dots(network.cities), tracks.radius + 0.5, quad_segs=4)
    ground = shapely.STRtree(np.concatenate([shapely.simplify(bands, 0.2), discs]))
    lines = shapely.STRtree(network.lines)
    written = [
        rectangle(box) for box, new in zip(network.label_boxes, which, strict=False) if not new
    ]
    # Those with the most tracks have the least choice.
    degrees = np.bincount(tracks.ends.ravel(), minlength=tracks.count)
    for city in (c for c in np.argsort(-degrees, kind="stable") if which[c]):
        trials, others = [], shapely.STRtree(written)
        for option in _options(sites[city]):
            shifts, gaps = _around(option.block, tracks.radius)
            at, half = network.cities[city] + shifts, complex(*option.block.size) / 2
            boxes = shapely.box(
                (at - half).real, (at - half).imag, (at + half).real, (at + half).imag
            )
            costs = 3.0 * gaps + 6 * option.cost
            for tree in (ground, others):
                i, j = tree.query(boxes, "intersects")
                covered = shapely.area(shapely.intersection(boxes[i], tree.geometries[j]))
                costs += np.bincount(i, covered, len(at))
            from_rim = network.cities[city] + tracks.radius * shifts / np.abs(shifts)
            costs[lines.query(segments(from_rim, at), "intersects")[0]] += ASTRAY
            costs += ASTRAY * ~rectangle(walls).contains(boxes) if walls else 0
            strangers = np.delete(network.cities, city)
            if len(strangers):
                costs += ASTRAY * (np.abs(at[:, None] - strangers).min(axis=1) < np.abs(shifts) + 4)
            best = costs.round(3).argmin()
            trials.append((costs[best], option.block, shifts[best], boxes[best]))
        _, blocks[city], offsets[city], box = min(trials, key=lambda trial: trial[0])
        written.append(box.buffer(1, join_style="mitre"))
    return replace(network, labels=tuple(blocks), offsets=offsets)


def _options(site: Site) -> list[LabelOption]:
    """At full size, and with all that there is to say."""
    full = [option for option in site.label_options if option.cost < 1]
    return [option for option in full if option.names_capital] or full


def _around(block: LabelBlock, radius: float) -> tuple[Points, Points]:
    """Where its middle may lie, and how far from the city's rim it then is."""
    half = complex(*block.size) / 2
    far = np.linspace(0, abs(half) + radius + max(GAPS), 120)
    trials = DIRECTIONS[:, None] * far
    across = np.maximum(np.abs(trials.real) - half.real, 0)
    apart = np.hypot(across, np.maximum(np.abs(trials.imag) - half.imag, 0)) - radius
    shifts = [DIRECTIONS * far[(apart >= gap - 0.01).argmax(axis=1)] for gap in GAPS]
    return np.concatenate(shifts), np.repeat(GAPS, len(DIRECTIONS))
