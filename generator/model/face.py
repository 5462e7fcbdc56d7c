"""A face: what is printed on one side of a piece, ready for any exporter.

Every layer is a hashable value, and its `transform` takes its own millimetres to the face's.
It shows only inside all of its `clips`, and `opacity` fades it as a whole.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, TypeVar, cast

from generator.geometry import IDENTITY, Box, Matrix, Point, Size

if TYPE_CHECKING:
    from PIL.Image import Image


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
        return float(sum(map(attrgetter("advance"), self.glyphs)))


Segment = tuple[Literal["M", "L", "C", "Z"], tuple[float, ...]]
"""Move or line to one point, a cubic curve through three, or close. Points are absolute."""


@dataclass(frozen=True)
class Path:
    segments: tuple[Segment, ...] = field(compare=False, repr=False)
    data: str
    """The same in SVG's notation, as a designer typed it. Digests hash it; nothing parses it."""
    is_box: bool = field(default=False, compare=False)
    """It was stated as an upright rectangle."""


class Clip(NamedTuple):
    """`transform` takes the path to the face, whatever the layer's own transform."""

    path: Path
    transform: Matrix = IDENTITY
    even_odd: bool = False


class Stop(NamedTuple):
    offset: float
    colour: str
    opacity: float = 1


class Gradient(NamedTuple):
    kind: Literal["linear", "radial"]
    coordinates: tuple[float, ...]
    """As in SVG: x1, y1, x2, y2, or else cx, cy, r, fx, fy."""
    stops: tuple[Stop, ...]
    transform: Matrix = IDENTITY


Paint = str | Gradient
"""A colour is `#rrggbb`."""


class Stroke(NamedTuple):
    paint: Paint
    width: float
    dashes: tuple[float, ...] = ()
    dash_offset: float = 0
    cap: str = "butt"
    join: str = "miter"
    mitre_limit: float | None = None
    """If not stated, it is 4."""
    opacity: float = 1


class Shape(NamedTuple):
    path: Path
    fill: Paint | None = None
    stroke: Stroke | None = None
    transform: Matrix = IDENTITY
    even_odd: bool = False
    fill_opacity: float = 1
    clips: tuple[Clip, ...] = ()
    """Only until it is part of an `Art`, which takes them over."""
    notation: Literal["usual", "faded", "plain", "sheet"] = "usual"
    """Has no bearing on its looks, only on how `export.digests` spells it."""


class Text(NamedTuple):
    runs: tuple[Run, ...]
    transform: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()
    opacity: float = 1
    is_hidden: bool = False
    """Other layers show its letters. It lies on them, so that they can be searched for."""


class Art(NamedTuple):
    """Shapes, which may reach past `size` as bleed does. Equal shapes are stored once in a PDF.

    Their only paints are colours, and fills with opaque gradients that do not repeat. The SVG
    reader makes a `Picture` of any other.
    """

    shapes: tuple[Shape, ...]
    size: Size
    transform: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()
    opacity: float = 1
    adorns_text: bool = False
    """It is the outline, shadow or filling of a `Text`, which can be read without it."""


class Pixels(Hashable, Protocol):
    """A picture that is unpacked, or drawn, only when it is needed."""

    @property
    def digest(self) -> str:
        """Stands for its content."""

    @property
    def size(self) -> tuple[int, int] | None:
        """None if it is sharp at any size."""

    @property
    def is_photograph(self) -> bool:
        """If not, it is line art."""

    def image(self, size: tuple[int, int]) -> "Image":
        """In sRGB, stretched to just that size. Any thread may ask."""


class Picture(NamedTuple):
    """Pixels stretched over `box`, of which only `clip` shows."""

    pixels: Pixels
    box: Box
    clip: Box | None = None
    transform: Matrix = IDENTITY
    clips: tuple[Clip, ...] = ()
    opacity: float = 1
    blend: str = ""
    """How it mixes with the layers below it, as `mix-blend-mode` in CSS."""
    adorns_text: bool = False


Layer = Art | Picture | Text


class Label(NamedTuple):
    """Plain text that is yet to be set: on a baseline through a point, or wrapped in a box."""

    text: str
    at: Point | Box
    points: float
    colour: str
    family: str = "text"
    bold: bool = False
    italic: bool = False
    align: Literal["left", "centre", "right"] = "left"
    valign: Literal["top", "middle", "bottom"] = "top"
    min_points: float | None = None
    transform: Matrix = IDENTITY


class ImageLink(NamedTuple):
    """A file of the kit, or `icon:NAME`, that is yet to be fitted into `box`."""

    href: str
    box: Box
    aspect: str = ""
    """As `preserveAspectRatio` in SVG."""
    colour: str = ""
    """For an icon, or a drawing with no colours of its own."""
    transform: Matrix = IDENTITY
    has_size: bool = True
    """If not, the picture's own size gives the sides that `box` lacks."""


Sketched = tuple[Shape | Label | ImageLink, ...]
"""A computed drawing, in paint order."""


class Face(NamedTuple):
    size: Size
    layers: tuple[Layer, ...]
    """In paint order."""


_Placed = TypeVar("_Placed", bound=Layer | Shape)


def transformed(layer: _Placed, outer: Matrix) -> _Placed:
    clips = tuple(clip._replace(transform=outer @ clip.transform) for clip in layer.clips)
    return cast(_Placed, layer._replace(transform=outer @ layer.transform, clips=clips))
