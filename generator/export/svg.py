"""A face as an SVG file that needs no other: true size, text as outlines, pictures inside."""

from generator.drawing import paths
from generator.drawing.portions import Use, for_print, portions
from generator.drawing.svg.writer import SvgWriter
from generator.geometry import Box, written
from generator.model.colour import WHITE
from generator.model.face import Clip, Shape, Text
from generator.model.page import Page


def face_svg(page: Page, title: str, dpi: int, use: Use = "svg") -> bytes:
    """One unit is a millimetre. `desc` holds all the words, and each text is labelled."""
    (placement,) = page.placements
    layers, whole = placement.face.layers, Box(0, 0, *page.size)
    outline = paths.outline(placement.clip or placement.box, placement.shape)
    paper = paths.rectangle(whole) if placement.shape == "square" else outline
    size = f"{written(whole.width)}mm", f"{written(whole.height)}mm"
    writer = SvgWriter(whole, size, portions([page], for_print(dpi, use)))
    writer.describe(title, (layer for layer in layers if isinstance(layer, Text)))
    face = writer.clipped(writer.group(layers, placement.transform), Clip(outline))
    return writer.document(writer.element(Shape(paper, WHITE)), face)
