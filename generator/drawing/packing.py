"""Packs the portion of a picture as a PNG or JPEG, to suit the file that it goes into."""

import math
from collections import Counter, OrderedDict
from concurrent.futures import Future
from functools import partial
from io import BytesIO
from threading import Lock
from typing import Any, NamedTuple

from PIL import Image, ImageChops

from generator.drawing.picture_metadata import is_png, png_chunks
from generator.drawing.portions import Portion
from generator.drawing.rasters import FilePixels

_PLAIN_PNG = (b"\x08\x00\0\0\0", b"\x08\x02\0\0\0")
"""Bit depth, colour type, compression, filter and interlace of a PNG that PDF can read."""
_LONGEST_JPEG = 65_500
_SMALL = 128 * 128
_CHEAP = 0.2
"""Bytes for each pixel, below which no JPEG is tried."""


class Packed(NamedTuple):
    colours: bytes
    """A JPEG or a PNG. Unless it is for an SVG, a PNG is opaque, with 8 bits of grey or RGB."""
    alpha: bytes = b""
    """A PNG, if `colours` needs a mask: grey, or for an SVG white with alpha."""


def _packed(portion: Portion) -> Packed:
    pixels, use = portion.pixels, portion.use
    file = pixels.as_it_is() if isinstance(pixels, FilePixels) and portion.is_all else None
    # CairoSVG would unpack a JPEG in any case, and takes some for SVG by chance.
    if file and (use == "svg" or (_is_plain_png(file) if is_png(file) else use != "eps")):
        return Packed(file)
    colours, alpha = _colours_and_alpha(portion)
    is_passing = use in ("raster", "eps")  # It is unpacked again at once.
    png = partial(_saved, kind="PNG", compress_level=1 if is_passing else 4)
    if file or is_passing or max(colours.size) > _LONGEST_JPEG:
        file = png(colours)
    else:
        file = _for_print(colours, pixels.is_photograph, portion.size != pixels.size)
    if alpha and use == "svg":
        if is_png(file):
            colours.putalpha(alpha)
            return Packed(png(colours))
        # Some programs mask by lightness, and others by alpha.
        alpha = Image.merge("LA", (Image.new("L", alpha.size, 255), alpha))
    return Packed(file, png(alpha) if alpha else b"")


def _colours_and_alpha(portion: Portion) -> tuple[Image.Image, Image.Image | None]:
    image = portion.pixels.image(portion.size)
    image = image if portion.stored_size == image.size else image.crop(portion.crop)
    if "A" in image.mode and (alpha := image.getchannel("A")).getextrema() != (255, 255):
        return _grey_if_it_is(_spread(image)), alpha
    return _grey_if_it_is(image if image.mode == "RGB" else image.convert("RGB")), None


def _is_plain_png(png: bytes) -> bool:
    return png[24:29] in _PLAIN_PNG and b"tRNS" not in dict(png_chunks(png))


def _for_print(image: Image.Image, is_photograph: bool, is_reduced: bool) -> bytes:
    """Line art loses nothing, unless it is so rich that it would take twice a fine JPEG's room."""
    count, png = math.prod(image.size), b""
    if not is_photograph or count <= _SMALL:
        png = _saved(image, "PNG", compress_level=4)
        if len(png) <= _CHEAP * count:
            return png
    # The pixels of a picture that was not reduced may be large enough to be seen.
    subsampling = "4:2:0" if is_photograph and is_reduced else "4:4:4"
    jpeg = _saved(image, "JPEG", quality=85 if is_reduced else 94, subsampling=subsampling)
    return png if png and len(png) <= 2 * len(jpeg) else jpeg


def _saved(image: Image.Image, kind: str, **options: Any) -> bytes:
    image.info = {}
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def _spread(image: Image.Image, faintest: int = 2) -> Image.Image:
    """RGB, in which clear pixels take the colour of the nearest that show.

    JPEG and viewers mix neighbouring colours whatever their alpha, which would leave a fringe.
    Below an alpha of `faintest`, rounding has left no true colour.
    """
    colours = image.convert("RGB")
    clear = image.getchannel("A").point([255 * (alpha < faintest) for alpha in range(256)])
    if clear.getextrema() == (0, 255):
        quarter = (math.ceil(image.width / 4), math.ceil(image.height / 4))
        coarse = _spread(image.resize(quarter, Image.Resampling.BILINEAR), 24)
        colours.paste(coarse.resize(image.size, Image.Resampling.NEAREST), mask=clear)
    return colours


def _grey_if_it_is(image: Image.Image) -> Image.Image:
    red, green, blue = image.split()
    is_grey = not any(ImageChops.difference(red, other).getbbox() for other in (green, blue))
    return red if is_grey else image


class _Recent:
    """Pages are often drawn one by one. This keeps what they share, and little else."""

    _MOST_BYTES, _MOST_UNSHARED, _MOST_COUNTED = 64_000_000, 8, 10_000

    def __init__(self) -> None:
        self._lock = Lock()
        self._kept: OrderedDict[Portion, Future[Packed]] = OrderedDict()
        self._asked: Counter[int] = Counter()

    def packed(self, portion: Portion) -> Packed:
        """Any thread may ask. Raises `KitError` if the pixels cannot be had."""
        own: Future[Packed] = Future()
        with self._lock:
            future = self._kept.setdefault(portion, own)
            self._kept.move_to_end(portion)
            self._asked[hash(portion)] += 1
        if future is own:
            try:
                own.set_result(_packed(portion))
            except BaseException as problem:
                with self._lock:
                    del self._kept[portion]
                own.set_exception(problem)
            self._forget_some()
        return future.result()

    def _forget_some(self) -> None:
        with self._lock:
            size = unshared = 0
            for portion, future in reversed(list(self._kept.items())):
                if future.done():
                    is_unshared = self._asked[hash(portion)] < 2
                    unshared += is_unshared
                    if size > self._MOST_BYTES or (is_unshared and unshared > self._MOST_UNSHARED):
                        del self._kept[portion]
                    else:
                        size += sum(map(len, future.result()))
            if len(self._asked) > self._MOST_COUNTED:
                self._asked.clear()


packed = _Recent().packed
