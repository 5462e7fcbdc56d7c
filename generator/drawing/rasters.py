"""Reads pictures made of pixels, and hands them on as PNG or JPEG in plain colours.

Every such picture enters here, and its metadata stays behind, so no exporter can leak it.
"""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from generator.diagnostics import KitError, Place, error
from generator.drawing.picture_metadata import jpeg_without_metadata, png_without_metadata
from generator.geometry import IDENTITY, Box, Matrix
from generator.load.picture_files import PICTURE_FORMATS
from generator.model.face import Pixels

MAX_PIXELS = 64_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "AVIF", "BMP", "TIFF")
_EXIF_ORIENTATION = 0x0112
_WEBP_FILM, _WEBP_ALPHA = 0x02, 0x10
_TURNS = {
    2: Matrix(-1, 0, 0, 1),
    3: Matrix(-1, 0, 0, -1),
    4: Matrix(1, 0, 0, -1),
    5: Matrix(0, 1, 1, 0),
    6: Matrix(0, 1, -1, 0),
    7: Matrix(0, -1, -1, 0),
    8: Matrix(0, -1, 1, 0),
}
"""By EXIF orientation. A photograph is turned on the page: coding it anew would cost quality."""


@dataclass(frozen=True)
class Coded:
    """A PNG or JPEG."""

    data: bytes

    @cached_property
    def digest(self) -> str:
        return sha256(self.data).hexdigest()

    @property
    def size(self) -> tuple[int, int]:
        return Image.open(BytesIO(self.data)).size

    @property
    def is_photograph(self) -> bool:
        return not self.data.startswith(b"\x89PNG")

    def image(self, size: tuple[int, int]) -> Image.Image:
        image = Image.open(BytesIO(self.data))
        return image.convert("RGBA" if image.has_transparency_data else "RGB").resize(size)


def coded(pixels: Pixels, box: Box) -> bytes:
    """As a PNG or JPEG."""
    if isinstance(pixels, Coded):
        return pixels.data
    saved = BytesIO()
    size = pixels.size or (math.ceil(box.width * 600 / 25.4), math.ceil(box.height * 600 / 25.4))
    pixels.image(size).save(saved, "PNG", compress_level=4)
    return saved.getvalue()


class Raster(NamedTuple):
    pixels: Pixels
    width: int
    height: int
    dpi: float
    turn: Matrix = IDENTITY
    """Sets `pixels` upright. `width` and `height` are those of the upright picture."""


def read_raster(data: bytes, again: Callable[[], bytes], name: str, place: Place) -> Raster:
    """Raises `KitError`. Of an animation, it gives the first frame.

    `again` reads the same file once more, so that `data` need not be kept.
    """
    too_large = error(
        "picture-too-large",
        f'"{name}" has more than {MAX_PIXELS // 1_000_000} million pixels.',
        place,
        "Scale it down: 300 pixels to the inch are enough for print.",
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(BytesIO(_with_clear_canvas(data)), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise KitError(too_large)
            return _plain(image, data)
    except Image.DecompressionBombError:
        raise KitError(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError):
        message = f'"{name}" is damaged, or is no {PICTURE_FORMATS} picture.'
        hint = "Open it in a picture editor and save it as PNG or JPEG."
        raise KitError(error("bad-picture", message, place, hint)) from None


def _with_clear_canvas(data: bytes) -> bytes:
    """Around the first frame of a WebP film, Pillow paints black unless the header has alpha."""
    is_film = data[8:16] == b"WEBPVP8X" and len(data) > 20 and data[20] & _WEBP_FILM
    return data[:20] + bytes([data[20] | _WEBP_ALPHA]) + data[21:] if is_film else data


def _plain(image: Image.Image, data: bytes) -> Raster:
    is_jpeg = image.format in ("JPEG", "MPO")
    without_metadata = jpeg_without_metadata if is_jpeg else png_without_metadata
    dpi = float(image.info.get("dpi", (0,))[0])
    dpi = dpi if 30 <= dpi <= 5000 else 96
    plain_modes = ("RGB", "L") if is_jpeg else ("RGB", "RGBA", "L", "LA", "P", "1")
    is_plain = (is_jpeg or image.format == "PNG") and image.mode in plain_modes
    if is_plain and not _has_own_colours(image):
        turn = _TURNS.get(image.getexif().get(_EXIF_ORIENTATION, 1), IDENTITY)
        width, height = image.size if turn.a else image.size[::-1]
        image.draft(None, (1, 1))  # Loading shows whether it is whole; a small copy will do.
        image.load()
        return Raster(Coded(without_metadata(data)), width, height, dpi, turn)
    image = _in_srgb(ImageOps.exif_transpose(image))
    saved = BytesIO()
    if is_jpeg:
        # Its colours had to change. At this quality nothing but rounding is lost.
        image.save(saved, "JPEG", quality=100, subsampling=0)
    else:
        image.save(saved, "PNG", compress_level=4)
    return Raster(Coded(without_metadata(saved.getvalue())), *image.size, dpi)


def _has_own_colours(image: Image.Image) -> bool:
    """Whether a colour profile, such as a phone's Display P3, says what its numbers mean."""
    profile = image.info.get("icc_profile") or b"sRGB"
    is_srgb = b"sRGB" in profile or "sRGB".encode("utf-16-be") in profile
    return image.mode in ("RGB", "RGBA", "CMYK") and not is_srgb


def _in_srgb(image: Image.Image) -> Image.Image:
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if _has_own_colours(image):
        from PIL import ImageCms

        profile, srgb = BytesIO(image.info["icc_profile"]), ImageCms.createProfile("sRGB")
        try:
            own = ImageCms.ImageCmsProfile(profile)
            image = ImageCms.profileToProfile(image, own, srgb, outputMode=mode) or image
        except (ImageCms.PyCMSError, OSError):
            pass  # Viewers too ignore a profile that they cannot read.
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    return image.convert(mode)
