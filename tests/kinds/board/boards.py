"""Small boards for the tests: from a kit on disk to its map, and random graphs as lists."""

import random

import networkx as nx
import numpy as np
import shapely

from generator.diagnostics import KitError
from generator.kinds.board.keys import Board
from generator.kinds.board.pieces import board_entry, board_pieces, lay_out_board
from generator.pipeline import load_kit
from generator.typeset.fonts import FontBook
from tests.support import write_kit

TRIANGLE = "name,neighbours\nAsh,Birch;Cedar\nBirch,Ash;Cedar\nCedar,Ash;Birch\n"


class Laid:
    """A kit's first board. `map` is None if it was refused."""

    def __init__(self, folder, widest_base=None):
        self.kit = load_kit(folder)
        self.findings = list(self.kit.findings)
        (self.spec,) = self.kit.components(Board)
        try:
            fonts = FontBook(self.kit, self.findings)
            self.map = lay_out_board(self.kit, self.spec, widest_base, fonts, self.findings)
        except KitError as refusal:
            self.findings += refusal.findings
            self.map = None

    @property
    def codes(self):
        return {finding.code for finding in self.findings}

    @property
    def entry(self):
        return board_entry("board/map", self.map)

    @property
    def sketch(self):
        return board_pieces(self.kit, self.spec, self.map)[0].front.sketch

    def space(self, name):
        return next(space for space in self.map.spaces if space.name == name)

    def region(self, name):
        return region(next(space for space in self.entry["spaces"] if space["name"] == name))

    def drawn(self, a, b):
        return next((k["drawn"] for k in self.entry["links"] if {k["a"], k["b"]} == {a, b}), None)


def board_kit(folder, table, keys="", files=None):
    toml = f'title = "Test"\n[components.board]\nkind = "board"\ntable = "map.csv"\n{keys}\n'
    return write_kit(folder, {"kit.toml": toml, "map.csv": table, **(files or {})})


def lay(folder, table, keys="", files=None, widest_base=None):
    return Laid(board_kit(folder, table, keys, files), widest_base)


def region(space):
    """From a space of the manifest."""
    outlines, holes = (
        shapely.union_all([shapely.make_valid(shapely.Polygon(ring)) for ring in space[key]])
        for key in ("outlines", "holes")
    )
    return outlines - holes if space["holes"] else outlines


def as_list(graph):
    """Nodes may have `x` and `y`, and edges a `kind`."""
    rows = ["name,neighbours,x,y"]
    for node, at in graph.nodes(data=True):
        cells = [
            f"Land {other} ({edge.get('kind', 'land')})" for other, edge in graph[node].items()
        ]
        rows.append(f"Land {node},{';'.join(cells)},{at.get('x', '')},{at.get('y', '')}")
    return "\n".join(rows)


def planar_graph(count, seed, kept=0.85, positioned=0.0):
    """Part of the Delaunay triangulation of a shaken grid."""
    chance, across = random.Random(seed), int(count**0.5) + 1
    points = [
        (
            round(i % across + 0.5 * chance.random(), 3),
            round(i // across + 0.5 * chance.random(), 3),
        )
        for i in range(count)
    ]
    graph = nx.empty_graph(count)
    for edge in shapely.delaunay_triangles(shapely.MultiPoint(points), only_edges=True).geoms:
        if chance.random() < kept:
            graph.add_edge(*(points.index(end) for end in edge.coords))
    for node, (x, y) in enumerate(points):
        if chance.random() < positioned:
            graph.nodes[node].update(x=x, y=y)
    return graph


def shared_length(a, b):
    """How much of the outline of `a` lies on that of `b`, measured by walking along it."""
    walk = shapely.get_coordinates(a.boundary.segmentize(0.25), return_index=False)
    steps = np.hypot(*np.diff(walk, axis=0).T)
    edge = b.boundary
    shapely.prepare(edge)
    on_edge = shapely.dwithin(edge, shapely.points((walk[1:] + walk[:-1]) / 2), 0.02)
    return steps[on_edge & (steps < 0.26)].sum()
