"""Pages and faces → pixels, by way of the PDF drawing, so that a picture shows what prints."""

from PIL.Image import Image, frombytes

from generator.drawing.portions import for_raster
from generator.export.pdf import PDF_LOCK, pdf_bytes
from generator.export.pdf.images import PdfImages
from generator.geometry import MM_PER_INCH, Box, Size
from generator.model.face import Face
from generator.model.page import Page, Placement
from generator.model.piece import Shape


def face_page(face: Face, shape: Shape = "square", bleed: float = 0) -> Page:
    """A page that holds just this face, with `bleed` millimetres all round."""
    box = Box(bleed, bleed, *face.size)
    whole = box.grown(bleed)
    return Page(whole.size, (Placement(face, box, clip=whole, shape=shape),))


def pixels_at(size: Size, dpi: float) -> tuple[int, int]:
    width, height = (max(1, round(side * dpi / MM_PER_INCH)) for side in size)
    return width, height


def page_image(page: Page, pixels: tuple[int, int], transparent: bool = False) -> Image:
    """The page stretched over exactly these pixels: RGB on white, or else RGBA."""
    import pypdfium2  # A build makes no pixels, and loading PDFium takes 0.01 s and 5 MiB.

    raw = pypdfium2.raw
    pdf = pdf_bytes([page], "", images=PdfImages(for_raster(page, pixels)))
    with PDF_LOCK, pypdfium2.PdfDocument(pdf) as document:
        # PdfPage.render rounds the size up, which would leave a pale line at two edges.
        bitmap = pypdfium2.PdfBitmap.new_native(*pixels, raw.FPDFBitmap_BGRA)
        bitmap.fill_rect((255, 255, 255, 0 if transparent else 255), 0, 0, *pixels)
        raw.FPDF_RenderPageBitmap(bitmap, document[0], 0, 0, *pixels, 0, 0)
        image = frombytes("RGBA", pixels, bytes(bitmap.buffer), "raw", "BGRA", bitmap.stride)
        bitmap.close()
    return image if transparent else image.convert("RGB")
