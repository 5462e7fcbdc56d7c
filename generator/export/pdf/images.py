"""Pictures as the images of a PDF."""

from collections.abc import Iterable
from io import BytesIO

from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile

from generator.drawing.cores import on_all_cores
from generator.drawing.packing import packed
from generator.drawing.picture_metadata import is_png, png_chunks
from generator.drawing.portions import Fineness, Portion, portions
from generator.export.pdf.file import PdfFile
from generator.export.spool import Spool, Spooled
from generator.model.face import Pixels
from generator.model.page import Page

_SPACES = {"RGB": "/DeviceRGB", "L": "/DeviceGray"}


class PdfImages:
    """Several PDFs can share one, so that each picture is prepared once."""

    def __init__(self, fineness: Fineness) -> None:
        self._fineness = fineness
        self._spool = Spool()
        self._images: dict[Portion, list[tuple[str, Spooled]]] = {}
        """The entries and the stream of its colours and, if it has one, of its mask."""

    def prepare(self, pages: Iterable[Page]) -> dict[Pixels, Portion]:
        """Raises `KitError` if a picture can no longer be had."""
        needed = portions(pages, self._fineness)
        new = [portion for portion in needed.values() if portion not in self._images]
        for portion, files in zip(new, on_all_cores(packed, new), strict=True):
            images = (_image(file) for file in files if file)
            self._images[portion] = [(entries, self._spool.kept(data)) for entries, data in images]
        return needed

    def add(self, file: PdfFile, portion: Portion) -> str:
        """Gives the reference to a portion that was prepared."""
        (entries, stream), *masks = self._images[portion]
        entries += "".join(f"/SMask {file.add(*mask)}" for mask in masks)
        return file.add(entries, stream)


def _image(file: bytes) -> tuple[str, bytes]:
    """Its entries and its stream. PDF reads a JPEG, and the pixel data of a PNG, as they are."""
    image = (PngImageFile if is_png(file) else JpegImageFile)(BytesIO(file))
    entries = (
        f"/Subtype/Image/Width {image.width}/Height {image.height}"
        f"/ColorSpace{_SPACES[image.mode]}/BitsPerComponent 8"
    )
    if not is_png(file):
        return f"{entries}/Filter/DCTDecode", file
    predictor = f"<</Predictor 15/Colors {len(image.mode)}/Columns {image.width}>>"
    chunks = (chunk[8:-4] for kind, chunk in png_chunks(file) if kind == b"IDAT")
    return f"{entries}/Filter/FlateDecode/DecodeParms{predictor}", b"".join(chunks)
