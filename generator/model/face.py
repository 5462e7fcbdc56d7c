"""A face: what is printed on one side of a piece, ready for any exporter.

Every layer is a hashable value, and its `transform` takes its own millimetres to the face's.
It shows only inside all of its `clips`, and `opacity` fades it as a whole.
"""

from operator import itemgetter
from typing import NamedTuple

from generator.geometry import IDENTITY, Box, Matrix, Size


class FontFile(NamedTuple):
    family: str
    bold: bool
    italic: bool
    path: str
    digest: str
    """Stands for the file's content, wherever the file lies."""
    number: int = 0
    """Which font of a collection."""
    thickened: bool = False
    """Stands in for a bold that the family lacks, as `slanted` does for an italic."""
    slanted: bool = False


class Glyph(NamedTuple):
    """A shaped glyph. Lengths are thousandths of the type size."""

    id: int
    text: str
    """The characters that it stands for; empty for the later glyphs of a cluster."""
    advance: float
    dx: float = 0
    dy: float = 0


_ADVANCE = itemgetter(Glyph._fields.index("advance"))


class Run(NamedTuple):
    """Text in one font and colour. (x, y) is the left end of its baseline."""

    text: str
    glyphs: tuple[Glyph, ...]
    font: FontFile
    points: float
    colour: str
    x: float
    y: float

    @property
    def advance(self) -> float:
        """In thousandths of the type size."""
        return float(sum(map(_ADVANCE, self.glyphs)))


class Clip(NamedTuple):
    """SVG path data. `transform` takes it to the face, whatever the layer's own transform."""

    path: str
    transform: Matrix = IDENTITY
    even_odd: bool = False


class Text(NamedTuple):
    runs: tuple[Run, ...]
    transform: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()
    opacity: float = 1


class Art(NamedTuple):
    """A self-contained SVG document without text, whose viewBox is `0 0 width height`.

    It is flat: gradients, then `<path>` elements whose looks are all attributes, with colours as
    `#rrggbb`. It may reach past its box, as bleed does. Equal `svg` is stored once in a PDF.
    """

    svg: str
    size: Size
    transform: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()
    opacity: float = 1


class Picture(NamedTuple):
    """A PNG or JPEG stretched over `box`, of which only `clip` shows."""

    data: bytes
    box: Box
    clip: Box | None = None
    transform: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()
    opacity: float = 1


Layer = Art | Picture | Text
Sketched = str


class Face(NamedTuple):
    size: Size
    layers: tuple[Layer, ...]
    """In paint order."""


def transformed(layer: Layer, outer: Matrix) -> Layer:
    clips = tuple(clip._replace(transform=outer @ clip.transform) for clip in layer.clips)
    return layer._replace(transform=outer @ layer.transform, clips=clips)
