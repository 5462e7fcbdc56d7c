"""What pictures measure, for a kind that must know it to list its pieces."""

import warnings
import zlib
from contextlib import suppress
from functools import cached_property
from typing import BinaryIO

from PIL import ExifTags, Image, ImageStat

from generator.diagnostics import KitError, Place
from generator.drawing.layers import extent
from generator.drawing.piece_fit import Measure
from generator.drawing.svg.values import BadValueError
from generator.drawing.visible import opacity_of
from generator.geometry import MM_PER_INCH, Box, Size
from generator.load.files import is_markup, kit_path
from generator.load.picture_files import GZIP, RASTER_FORMATS, PictureFiles, is_address, split_part
from generator.model.face import Art, Picture, transformed
from generator.model.kit import Kit
from generator.render.renderer import Renderer
from generator.typeset.fonts import FontBook

_UNREADABLE = (
    *(KitError, BadValueError, Image.DecompressionBombError),
    *(OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError),
)
_LEAST_PRINT_DPI = 100
"""Programs write 72 or 96 when nobody has said anything."""


class Measures:
    """Reports nothing: what is wrong with a picture is found when it is drawn."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._files = PictureFiles(kit.root)
        self._known: dict[str, Measure | None] = {}
        self._cut_out: dict[str, bool] = {}

    def of(self, name: str) -> Measure | None:
        """None if it cannot be read. Of a picture of pixels, only the header is."""
        if name not in self._known:
            is_file = not is_address(name) and not name.startswith("data:")
            try:
                self._known[name] = self._read(self._files.file(name, Place())) if is_file else None
            except _UNREADABLE:
                self._known[name] = None
        return self._known[name]

    def coverage(self, name: str) -> float:
        """The share of it that is not see-through. This unpacks it."""
        if not (measure := self.of(name)) or not measure.has_alpha:
            return 1
        layer, *_ = self._renderer.picture(name, measure.view, "fit", Place())
        alpha = opacity_of(layer.pixels, layer.box.size) if isinstance(layer, Picture) else None
        return ImageStat.Stat(alpha).mean[0] / 255 if alpha else 1

    def is_cut_out(self, name: str) -> bool:
        """Whether it is a figure on a clear ground, which cropping would maim. A corner tells."""
        if not (measure := self.of(name)) or (measure.is_raster and not measure.has_alpha):
            return False
        if name not in self._cut_out:
            try:
                self._cut_out[name] = self._has_clear_corner(name, measure)
            except _UNREADABLE:
                self._cut_out[name] = False
        return self._cut_out[name]

    def _has_clear_corner(self, name: str, measure: Measure) -> bool:
        if measure.is_raster:
            path = kit_path(self._kit.root, self._files.file(name, Place()), Place())
            with path.open("rb") as opened:
                return _corner_opacity(opened) < 128
        room = Box(0, 0, 60, 60 * measure.view.height / measure.view.width)
        grounds: list[Box] = []
        for layer in self._renderer.picture(name, room, "fit", Place()):
            if isinstance(layer, Picture):
                grounds.append(extent(layer))
            elif isinstance(layer, Art):
                blocks = (shape for shape in layer.shapes if shape.fill and shape.path.is_box)
                grounds += (extent(transformed(shape, layer.transform)) for shape in blocks)
        return not any(ground.holds(Box(0.5, 0.5, 0.1, 0.1)) for ground in grounds)

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self._kit, FontBook(self._kit, []), {}, [])

    def _read(self, file: str) -> Measure | None:
        with kit_path(self._kit.root, split_part(file)[0], Place()).open("rb") as opened:
            if is_markup(start := opened.read(200)) or start.startswith(GZIP):
                return self._renderer.pictures.drawing_measure(file)
            with warnings.catch_warnings(action="ignore"):
                return _raster_measure(Image.open(opened, formats=RASTER_FORMATS))


def _corner_opacity(file: BinaryIO) -> int:
    """Of the first pixel. Many PNGs have an alpha channel that they do not use, and are large."""
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(file, formats=RASTER_FORMATS)
        if image.format == "PNG" and image.tile[0].args == "RGBA":
            file.seek(image.tile[0].offset)
            # It follows its row's filter byte, and no filter changes it.
            with suppress(zlib.error, IndexError):
                return zlib.decompressobj().decompress(file.read(1024), 5)[4]
        return image.crop((0, 0, 1, 1)).convert("RGBA").tobytes()[3]


def _raster_measure(image: Image.Image) -> Measure:
    # Pillow gives a TIFF's size upright already, and would unpack a PNG to look for EXIF data.
    has_exif = image.format != "TIFF" and (image.format != "PNG" or "exif" in image.info)
    is_on_its_side = has_exif and image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
    pixels = image.size[::-1] if is_on_its_side else image.size
    dpi = float(image.info.get("dpi", (0,))[0])
    stated = (
        Size(*(s * MM_PER_INCH / round(dpi) for s in pixels))
        if _LEAST_PRINT_DPI <= dpi <= 5000
        else None
    )
    return Measure(Box(0, 0, *pixels), stated, True, image.has_transparency_data)
