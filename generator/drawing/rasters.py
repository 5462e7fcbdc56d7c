"""Reads pictures made of pixels, and unpacks them in sRGB when they are needed.

Every such picture enters here, and its metadata stays behind, so no exporter can leak it. Neither
a file nor its pixels are kept, so a deck of any size takes the memory of a few pictures.
"""

import math
import struct
import warnings
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import Context, ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, partial
from hashlib import sha256
from io import BytesIO
from threading import Lock
from typing import NamedTuple
from weakref import WeakValueDictionary

from PIL import Image

from generator.diagnostics import KitError, Place, error
from generator.drawing.cores import started
from generator.drawing.picture_metadata import png_chunks, without_metadata
from generator.geometry import IDENTITY, Matrix
from generator.load.picture_files import PICTURE_FORMATS, RASTER_FORMATS
from generator.model.face import Pixels

MAX_PIXELS = 64_000_000

_JPEG = ("JPEG", "MPO")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, TypeError, RuntimeError, struct.error)
_EXIF_ORIENTATION = 0x0112
_WEBP_FILM, _WEBP_ALPHA = 0x02, 0x10
_TURNS = {
    2: (Matrix(-1, 0, 0, 1), Image.Transpose.FLIP_LEFT_RIGHT),
    3: (Matrix(-1, 0, 0, -1), Image.Transpose.ROTATE_180),
    4: (Matrix(1, 0, 0, -1), Image.Transpose.FLIP_TOP_BOTTOM),
    5: (Matrix(0, 1, 1, 0), Image.Transpose.TRANSPOSE),
    6: (Matrix(0, 1, -1, 0), Image.Transpose.ROTATE_270),
    7: (Matrix(0, -1, -1, 0), Image.Transpose.TRANSVERSE),
    8: (Matrix(0, -1, 1, 0), Image.Transpose.ROTATE_90),
}
"""By EXIF orientation: how to set a picture upright on the page, or in its pixels."""
_DRAFT_ROOM = 1.5
"""A JPEG unpacks faster at a fraction of its size. This much more than is wanted keeps it sharp."""
_SMALL = 512 * 512


class _Coding(NamedTuple):
    """How to get from a file to its pixels."""

    is_plain: bool
    """It is a PNG or JPEG in sRGB, which can be handed on as it is."""
    profile: bytes
    transposition: Image.Transpose | None


class _Survey(NamedTuple):
    """What takes a look at all of a file's pixels."""

    digest: str = ""
    is_photograph: bool = False
    is_damaged: bool = True


@dataclass(frozen=True)
class _Content:
    """What equal files share. Caches take one for the other, so any that is left will do."""

    survey: Future[_Survey]
    readers: dict[Hashable, Callable[[], bytes]] = field(default_factory=dict)


@dataclass(frozen=True)
class FilePixels:
    """Its methods raise `KitError` if the file is no longer what it was."""

    checksum: bytes
    size: tuple[int, int] = field(compare=False)
    _name: str = field(compare=False, repr=False)
    _coding: _Coding = field(compare=False, repr=False)
    _content: _Content = field(compare=False, repr=False)

    @property
    def digest(self) -> str:
        return self._content.survey.result().digest

    @property
    def is_photograph(self) -> bool:
        return self._content.survey.result().is_photograph

    def as_it_is(self) -> bytes | None:
        """The file without its metadata, if it is a PNG or JPEG in sRGB."""
        return without_metadata(self._data()) if self._coding.is_plain else None

    def image(self, size: tuple[int, int]) -> Image.Image:
        """RGB, or RGBA if the file has transparency."""
        return _small_image(self, size).copy() if math.prod(size) <= _SMALL else self._image(size)

    def _image(self, size: tuple[int, int]) -> Image.Image:
        share = max(wanted / own for wanted, own in zip(size, self.size, strict=True))
        try:
            image = _unpacked(self._data(), self._coding, share * _DRAFT_ROOM)
        except _DAMAGE:
            if not self._content.survey.result().is_damaged:
                raise
            return Image.new("RGB", size)  # It is being read ahead, and all will be drawn anew.
        # Hamming's filter is sharp and leaves no halo round a line, but it cannot enlarge.
        how = Image.Resampling.HAMMING if share <= 1 else Image.Resampling.BICUBIC
        return _in_srgb(image if image.size == size else image.resize(size, how), self._coding)

    def _data(self) -> bytes:
        for again in reversed([*self._content.readers.values()]):
            # In a context of its own, this does not count as something that a piece has read.
            with suppress(KitError):
                if sha256(data := Context().run(again)).digest() == self.checksum:
                    return data
        message = f'"{self._name}" was changed or removed after it had been checked.'
        raise KitError(error("picture-changed", message, Place(self._name), "Try again."))


@lru_cache(maxsize=8)
def _small_image(pixels: FilePixels, size: tuple[int, int]) -> Image.Image:
    """The checks look at a background once for each card."""
    return pixels._image(size)


class Raster(NamedTuple):
    pixels: Pixels
    width: int
    height: int
    dpi: float
    turn: Matrix = IDENTITY
    """Sets `pixels` upright. `width` and `height` are those of the upright picture."""


_contents: WeakValueDictionary[bytes, _Content] = WeakValueDictionary()
_awaited: ContextVar[list[_Content] | None] = ContextVar("awaited", default=None)
_opening = Lock()


@contextmanager
def reading_ahead() -> Iterator[Callable[[], bool]]:
    """Meanwhile `read_raster` takes a picture on trust, and other cores see whether it is whole.

    What it gives tells whether one was not. Then the work must be done again, to report that.
    """
    awaited: list[_Content] = []
    token = _awaited.set(awaited)
    try:
        yield lambda: any(content.survey.result().is_damaged for content in awaited)
    finally:
        _awaited.reset(token)


def read_raster(data: bytes, again: Callable[[], bytes], name: str, place: Place) -> Raster:
    """Raises `KitError`. Of an animation, it gives the first frame.

    `again` reads the same file once more, so that `data` need not be kept.
    """
    try:
        return _raster(data, again, name)
    except Image.DecompressionBombError:
        message = f'"{name}" has more than {MAX_PIXELS // 1_000_000} million pixels.'
        hint = "Scale it down: 300 pixels to the inch are enough for print."
        raise KitError(error("picture-too-large", message, place, hint)) from None
    except _DAMAGE:
        message = f'"{name}" is damaged, or is no {PICTURE_FORMATS} picture.'
        hint = "Open it in a picture editor and save it as PNG or JPEG."
        raise KitError(error("bad-picture", message, place, hint)) from None


def _raster(data: bytes, again: Callable[[], bytes], name: str) -> Raster:
    # A deck without pictures is spared numpy.
    from generator.drawing.colour_profiles import own_profile
    from generator.drawing.line_art import is_line_art

    with _opened(data) as image:
        chunks = dict(png_chunks(data)) if image.format == "PNG" else {}
        turn, transposition = _TURNS.get(_orientation(image, data), (IDENTITY, None))
        profile = own_profile(image, {kind: chunk[8:-4] for kind, chunk in chunks.items()})
    plain_modes = ("RGB", "RGBA", "L", "LA", "P", "1") if chunks else ("RGB", "L")
    is_plain = image.format in ("PNG", *_JPEG) and image.mode in plain_modes and not profile
    # A plain picture is turned on the page: coding it anew would cost quality.
    coding = _Coding(is_plain, profile, None if is_plain else transposition)
    checksum = sha256(data).digest()
    if not (content := _contents.get(checksum)):
        survey = started(partial(_surveyed, coding, is_line_art), data)
        content = _contents[checksum] = _Content(survey)
    content.readers[again.args if isinstance(again, partial) else again] = again
    if (awaited := _awaited.get()) is not None and not content.survey.done():
        awaited.append(content)
    elif content.survey.result().is_damaged:
        raise ValueError(name)
    upright = image.size if turn.a else (image.height, image.width)
    pixels = FilePixels(checksum, image.size if is_plain else upright, name, coding, content)
    dpi = float(image.info.get("dpi", (0,))[0])
    return Raster(
        pixels, *upright, dpi if 30 <= dpi <= 5000 else 96, turn if is_plain else IDENTITY
    )


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    """Pillow warns of odd metadata. Two threads must not change the filter for that at once."""
    with _opening, warnings.catch_warnings(action="ignore"):
        image = Image.open(BytesIO(_with_clear_canvas(data)), formats=RASTER_FORMATS)
        if image.width * image.height > MAX_PIXELS:
            raise Image.DecompressionBombError
        yield image


def _with_clear_canvas(data: bytes) -> bytes:
    """Around the first frame of a WebP film, Pillow paints black unless the header has alpha."""
    is_film = data[8:16] == b"WEBPVP8X" and len(data) > 20 and data[20] & _WEBP_FILM
    return data[:20] + bytes([data[20] | _WEBP_ALPHA]) + data[21:] if is_film else data


def _orientation(image: Image.Image, data: bytes) -> int:
    if image.format == "PNG":
        # To look for these notes, Pillow would unpack the whole picture.
        notes = (b"eXIf", b"Raw profile type", b"tiff:Orientation")
        if not any(note in data for note in notes):
            return 1
    orientation = int(image.getexif().get(_EXIF_ORIENTATION, 1))
    return 1 if image.format == "TIFF" else orientation  # Pillow turns a TIFF itself.


def _surveyed(coding: _Coding, is_line_art: Callable[[Image.Image], bool], data: bytes) -> _Survey:
    """Manifests keep the digest, so it must stay that of the picture as a PNG or JPEG in sRGB."""
    try:
        if coding.is_plain:
            digest = sha256(without_metadata(data)).hexdigest()
            image = _unpacked(data, coding, in_grey=True)
        else:
            image, saved = _in_srgb(_unpacked(data, coding), coding), BytesIO()
            if data.startswith(b"\xff\xd8"):
                image.save(saved, "JPEG", quality=100, subsampling=0)
            else:
                image.save(saved, "PNG", compress_level=4)
            digest = sha256(without_metadata(saved.getvalue())).hexdigest()
    except (*_DAMAGE, Image.DecompressionBombError):
        return _Survey()
    return _Survey(digest, not is_line_art(image), False)


def _unpacked(data: bytes, coding: _Coding, share: float = 1, in_grey: bool = False) -> Image.Image:
    """L, LA, RGB, RGBA or CMYK. A JPEG may shrink to `share` of its size, or come `in_grey`."""
    with _opened(data) as file:
        width, height = (math.ceil(side * min(share, 1)) for side in file.size)
        file.draft("L" if in_grey else None, (width, height))
        if file.format == "TIFF":
            file.load()
    file.load()
    image = file
    if image.mode.startswith("I"):
        image = image.convert("I").point(lambda value: value / 257).convert("L")
    if image.mode != "CMYK":
        mode = "L" if image.mode in ("1", "L", "LA", "F") else "RGB"
        mode += "A" * image.has_transparency_data
        image = image if image.mode == mode else image.convert(mode)
    return image if coding.transposition is None else image.transpose(coding.transposition)


def _in_srgb(image: Image.Image, coding: _Coding) -> Image.Image:
    from generator.drawing.colour_profiles import converted

    image = converted(image, coding.profile) if coding.profile else image
    mode = "RGBA" if "A" in image.mode else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image.info = {}
    return image
