"""A PNG or JPEG as the stream of a PDF image."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

from PIL import Image

from generator.drawing.picture_metadata import png_chunks

_SPACES = {"RGB": "/DeviceRGB", "L": "/DeviceGray"}
# In a PNG's header: bit depth, colour type, compression, filter and interlace.
_PLAIN_PNG = (b"\x08\x00\0\0\0", b"\x08\x02\0\0\0")


class PdfImage(NamedTuple):
    entries: str
    stream: bytes
    alpha: "PdfImage | None" = None


@lru_cache(maxsize=1024)
def pdf_image(data: bytes) -> PdfImage:
    """JPEGs and plain PNGs go in as they are, without being unpacked."""
    image: Image.Image = Image.open(BytesIO(data))
    if image.format != "PNG":
        return PdfImage(f"{_entries(image)}/Filter/DCTDecode", data)
    if data[24:29] in _PLAIN_PNG and not image.has_transparency_data:
        return _from_png(image, data)
    alpha = None
    if image.has_transparency_data:
        image = image.convert("RGBA")
        if image.getchannel("A").getextrema() != (255, 255):
            alpha = _packed(image.getchannel("A"))
    return _packed(image.convert("L" if image.mode == "1" else "RGB"))._replace(alpha=alpha)


def _entries(image: Image.Image) -> str:
    return (
        f"/Subtype/Image/Width {image.width}/Height {image.height}"
        f"/ColorSpace{_SPACES[image.mode]}/BitsPerComponent 8"
    )


def _packed(image: Image.Image) -> PdfImage:
    saved = BytesIO()
    image.save(saved, "PNG", compress_level=4)
    return _from_png(image, saved.getvalue())


def _from_png(image: Image.Image, png: bytes) -> PdfImage:
    """PDF's Flate filter with a predictor reads the pixel data of a PNG."""
    chunks = (chunk[8:-4] for kind, chunk in png_chunks(png) if kind == b"IDAT")
    predictor = f"<</Predictor 15/Colors {len(image.mode)}/Columns {image.width}>>"
    entries = f"{_entries(image)}/Filter/FlateDecode/DecodeParms{predictor}"
    return PdfImage(entries, b"".join(chunks))
