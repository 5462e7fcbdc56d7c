"""Reads pictures made of pixels, and hands them on as upright PNG or JPEG in plain colours."""

import warnings
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageOps

from generator.diagnostics import KitError, Place, error

MAX_PIXELS = 64_000_000

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")
_EXIF_ORIENTATION = 0x0112
_JPEG_QUALITY = 95


class Raster(NamedTuple):
    data: bytes
    width: int
    height: int
    dpi: float


def read_raster(data: bytes, name: str, place: Place) -> Raster:
    """Raises `KitError`. The file's bytes are kept unless it must be turned or converted."""
    too_large = error(
        "picture-too-large",
        f'"{name}" has more than {MAX_PIXELS // 1_000_000} million pixels.',
        place,
        "Scale it down: 300 pixels to the inch are enough for print.",
    )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            image = Image.open(BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise KitError(too_large)
            return _upright(image, data)
    except Image.DecompressionBombError:
        raise KitError(too_large) from None
    except (OSError, ValueError, SyntaxError, EOFError, TypeError):
        message = f'"{name}" is damaged, or is no PNG, JPEG or SVG picture.'
        hint = "Open it in a picture editor and save it as PNG or JPEG."
        raise KitError(error("bad-picture", message, place, hint)) from None


def _upright(image: Image.Image, data: bytes) -> Raster:
    is_jpeg = image.format in ("JPEG", "MPO")
    dpi = float(image.info.get("dpi", (0,))[0])
    dpi = dpi if 30 <= dpi <= 5000 else 96
    size = image.size
    plain_modes = ("RGB", "L") if is_jpeg else ("RGB", "RGBA", "L", "LA", "P", "1")
    is_plain = (is_jpeg or image.format == "PNG") and image.mode in plain_modes
    if is_plain and image.getexif().get(_EXIF_ORIENTATION, 1) == 1 and not _has_own_colours(image):
        image.draft(None, (1, 1))  # Loading shows whether it is whole; a small copy will do.
        image.load()
        return Raster(data, *size, dpi)
    image = _in_srgb(ImageOps.exif_transpose(image))
    saved = BytesIO()
    if is_jpeg:
        image.save(saved, "JPEG", quality=_JPEG_QUALITY, subsampling=0, icc_profile=None)
    else:
        image.save(saved, "PNG", icc_profile=None)
    return Raster(saved.getvalue(), *image.size, dpi)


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
