"""Draws the walls of a box one by one, and joins them and the marks into its net."""

from collections.abc import Iterable, Iterator

from generator.diagnostics import Finding, error
from generator.drawing import paths
from generator.drawing.low_ink import low_ink
from generator.geometry import Box, around, corners
from generator.model.face import Clip, Face, Layer, Text, transformed
from generator.model.page import Placement
from generator.model.piece import Artwork, Drawn, Net, Piece, Templated
from generator.model.reads import recording
from generator.render.marks import marks_face
from generator.render.renderer import Renderer
from generator.typeset.estimate import text_extent


def box_artwork(piece: Piece, renderer: Renderer) -> Artwork:
    net, design = piece.net, piece.front
    assert net and isinstance(design, Drawn)
    walls = [inset.piece for inset in design.insets]
    earlier = len(renderer.findings)
    with recording() as reads:
        faces = [renderer.face(wall.front, wall.size, wall) for wall in walls]
    renderer.findings[earlier:] = _told_once(renderer.findings[earlier:])
    # On the whole net, low ink would pale the cut lines, and outline each wall like a cut.
    if renderer.kit.settings.print.low_ink:
        faces = [low_ink(face) for face in faces]
    layers = _within(net.parts[0], renderer.face(Drawn(design.sketch), net.size).layers)
    cut = Clip(paths.polylines((mark.points for mark in net.marks if mark.kind == "cut"), True))
    for wall, face, (_, area, turn) in zip(walls, faces, net.panels, strict=True):
        placed = [
            transformed(one, Placement(face, area, turn=turn).transform) for one in face.layers
        ]
        if notch := _notch_in(area, net):
            renderer.findings += _lost_in(notch, placed, wall)
            placed = [layer._replace(clips=(*layer.clips, cut)) for layer in placed]
        layers += _within(area, placed)
    for part in net.parts:
        marks = tuple(mark for mark in net.marks if part.holds(around(mark.points)))
        captions = [each for each in net.captions if part.holds(Box(*each.at, 0, 0))]
        layers += _within(part, marks_face(net.size, marks, captions, renderer).layers)
    folded = Artwork(walls[0], (faces[0],), faces[1])
    whole = Face(net.size, tuple(layers))
    return Artwork(piece, (whole,), front_reads=reads, is_spared=True, folded=folded)


def _within(area: Box, layers: Iterable[Layer]) -> list[Layer]:
    return [layer._replace(clips=(*layer.clips, Clip(paths.rectangle(area)))) for layer in layers]


def _told_once(findings: list[Finding]) -> list[Finding]:
    """A title may overflow several walls. The narrow ones come last, and tell by how much."""
    return list(
        {(f.code, f.place) if f.code == "text-overflow" else f: f for f in findings}.values()
    )


def _notch_in(wall: Box, net: Net) -> Box | None:
    inner = wall.grown(-0.01)
    cuts = (point for mark in net.marks if mark.kind == "cut" for point in mark.points)
    points = [point for point in cuts if inner.holds(Box(*point, 0, 0))]
    return around([*points, (points[0][0], wall.y)]) if points else None


def _lost_in(notch: Box, layers: list[Layer], wall: Piece) -> Iterator[Finding]:
    runs = ((run, text) for text in layers if isinstance(text, Text) for run in text.runs)
    for run, text in runs:
        ink = around(corners(text_extent(Text((run,))), text.transform))
        if run.text.strip() and ink.overlaps(notch):
            message = f'The thumb notch of "{wall.name}" cuts into the text "{run.text.strip()}".'
            hint = f"Keep words out of the top {notch.height:.0f} mm in the middle of the back."
            place = wall.front.place if isinstance(wall.front, Templated) else wall.place
            yield error("text-outside-trim", message, place, hint, wall.id)
            return
