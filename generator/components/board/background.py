"""The unit in which positions on the designer's own picture are measured."""

import io
import re

from generator.diagnostics import KitError, error
from generator.geometry import Box
from generator.load.files import read_bytes
from generator.model.board import Board
from generator.model.kit import Kit

_NUMBER = re.compile(r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?")


def background_area(kit: Kit, spec: Board) -> Box:
    """An SVG's view box, or an image's pixels. Raises `KitError` if it has neither."""
    place = spec.place("background")
    data = read_bytes(kit.root, spec.background, place)
    area = _svg_area(data) if spec.background.lower().endswith(".svg") else _pixel_area(data)
    if area is None or not 0 < min(area.size) <= max(area.size) < 1e9:
        message = f'The size of "{spec.background}" cannot be read.'
        hint = "Use a PNG, a JPEG, or an SVG that has a viewBox or a width and a height."
        raise KitError(error("bad-background", message, place, hint))
    return area


def _svg_area(data: bytes) -> Box | None:
    from lxml import etree

    try:
        root = etree.fromstring(data, etree.XMLParser(resolve_entities=False, recover=True))
    except etree.XMLSyntaxError:
        return None
    if root is None:
        return None
    size = f"0 0 {root.get('width', '')} {root.get('height', '')}"
    numbers = _NUMBER.findall(root.get("viewBox") or ("" if "%" in size else size))
    return Box(*map(float, numbers)) if len(numbers) == 4 else None


def _pixel_area(data: bytes) -> Box | None:
    from PIL import ExifTags, Image

    try:
        with Image.open(io.BytesIO(data)) as image:
            is_on_its_side = image.getexif().get(ExifTags.Base.Orientation) in (5, 6, 7, 8)
            return Box(0, 0, *(image.size[::-1] if is_on_its_side else image.size))
    except (OSError, ValueError, Image.DecompressionBombError):
        return None
