"""Makes up the land under a network that lies on no real coast."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from generator.geometry import Box
from generator.kinds.board.maps.shapes import dots, points_of, polygons, rectangle, xy
from generator.kinds.board.railway.network import Network

SHORE = 11.0
BAY = 30.0
"""Water does not reach into a narrower gap."""
WAVES = ((95, 2.6), (47, 1.7), (23, 0.9), (11, 0.45), (5, 0.2))
"""The length and the height of each."""


def land_under(network: Network, picture: Box, seed: int) -> BaseGeometry:
    """A stretch of coast depends only on what lies near it."""
    tracks = network.tracks
    parts = [
        *shapely.buffer(shapely.simplify(network.lines, 0.5), tracks.widths / 2, quad_segs=2),
        *shapely.buffer(dots(network.cities), tracks.radius + 3, quad_segs=3),
        *map(rectangle, network.label_boxes),
    ]
    wide = shapely.union_all(shapely.buffer(parts, SHORE + BAY, quad_segs=6))
    filled = shapely.union_all([shapely.Polygon(part.exterior) for part in polygons(wide)])
    smooth = filled.buffer(-BAY, quad_segs=8).segmentize(1.5)
    random = np.random.default_rng(seed)
    turns, phases = np.exp(2j * np.pi * random.random((2, len(WAVES), 3)))

    def wavering(corners: np.ndarray) -> np.ndarray:
        at = points_of(corners)
        shift = np.zeros(len(at), complex)
        for (length, height), own_turns, own_phases in zip(WAVES, turns, phases, strict=True):
            along = (at[:, None] / own_turns).real * 2 * np.pi / length
            shift += height * 0.6 * (np.exp(1j * along) * own_phases).imag @ (1j * own_turns)
        return xy(at + shift)

    return shapely.make_valid(shapely.transform(smooth, wavering)) & rectangle(picture)
