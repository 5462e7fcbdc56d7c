"""The unit in which positions on the designer's own picture are measured."""

import io
import re
import warnings

from lxml import etree
from PIL import ExifTags, Image

from generator.diagnostics import KitError, error
from generator.geometry import MM_PER_INCH, Box
from generator.kinds.board.keys import Board
from generator.load.files import is_markup, read_bytes
from generator.load.picture_files import PictureFiles
from generator.model.kit import Kit

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")
_LENGTH = re.compile(rf"\s*({_NUMBER.pattern})\s*([a-z]*)\s*")
_IN_AN_INCH = {
    "in": 1,
    "cm": 2.54,
    "mm": MM_PER_INCH,
    "pt": 72,
    "pc": 6,
    "em": 6,
    "rem": 6,
    "ex": 12,
}
_PIXELS_IN_AN_INCH = 96


def background_area(kit: Kit, spec: Board) -> Box:
    """An SVG's view box, or an image's pixels. Raises `KitError` if it has neither."""
    place = spec.place("background")
    data = read_bytes(kit.root, PictureFiles(kit.root).file(spec.background, place), place)
    area = _svg_area(data) if is_markup(data) else _pixel_area(data)
    if area is None or not 0 < min(area.size) <= max(area.size) < 1e9:
        message = f'The size of "{spec.background}" cannot be read.'
        hint = "Use a PNG, JPEG, WebP or GIF, or an SVG that has a viewBox or a width and a height."
        raise KitError(error("bad-background", message, place, hint))
    return area


def _svg_area(data: bytes) -> Box | None:
    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, recover=True))
    except etree.XMLSyntaxError:
        return None
    if root is None:
        return None
    if "viewBox" not in root.attrib:
        return _stated_area(root.get("width", ""), root.get("height", ""))
    numbers = _NUMBER.findall(root.get("viewBox", ""))
    return Box(*map(float, numbers)) if len(numbers) == 4 else None


def _stated_area(width: str, height: str) -> Box | None:
    """In the unit of the width."""
    across, down = _LENGTH.fullmatch(width.lower()), _LENGTH.fullmatch(height.lower())
    if not (across and down):
        return None
    wanted, stated = (_IN_AN_INCH.get(side[2], _PIXELS_IN_AN_INCH) for side in (across, down))
    return Box(0, 0, float(across[1]), float(down[1]) * (wanted / stated))


def _pixel_area(data: bytes) -> Box | None:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data)) as image:
            is_on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
            # Pillow gives the size of a TIFF upright already.
            must_turn = is_on_its_side and image.format != "TIFF"
            return Box(0, 0, *(image.size[::-1] if must_turn else image.size))
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, Image.DecompressionBombError):
        return None
