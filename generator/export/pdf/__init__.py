"""Pages → PDF. Art that occurs more than once, and every picture, is stored once."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache, partial
from threading import RLock

from generator.drawing import paths
from generator.drawing.portions import Portion, for_print
from generator.export.output import with_seal
from generator.export.pdf.art import ArtPainter, fading, moving, path_steps
from generator.export.pdf.file import Bookmarks, Content, PdfFile
from generator.export.pdf.images import PdfImages
from generator.export.pdf.text import TextPainter
from generator.export.spool import FileContent, whole
from generator.geometry import PT_PER_MM, Box, Matrix, around, corners, inverse, written
from generator.model.face import Art, Clip, Layer, Picture, Pixels, Text
from generator.model.page import Page, Placement
from generator.model.paper import ON_REVERSE, Backs
from generator.typeset.estimate import run_inks

PDF_LOCK = RLock()
"""Neither reportlab nor PDFium may be used by two threads at once."""


def pdf_bytes(
    pages: Sequence[Page],
    title: str,
    bookmarks: Bookmarks = (),
    images: PdfImages | None = None,
) -> bytes:
    """The same pages give the same bytes. Any thread may ask."""
    return whole(PaintedPdf(pages, title, bookmarks, images or PdfImages(for_print())).content)


class PaintedPdf:
    """Its `content` is as `pdf_bytes`, but its pictures stay on disk."""

    def __init__(
        self, pages: Sequence[Page], title: str, bookmarks: Bookmarks, images: PdfImages
    ) -> None:
        portions = images.prepare(pages)
        turned = (page.backs for page in pages if page.backs in ON_REVERSE)
        with PDF_LOCK:
            self._file = PdfFile(title, next(turned, "none"))
            painter = _Painter(self._file, pages, images, portions)
            for page in pages:
                self._file.add_page(page.size, painter.page(page))
            painter.text.embed_fonts(self._file)
            self.content = _sealed(self._file, bookmarks)

    def excerpt(
        self, numbers: Sequence[int], title: str, bookmarks: Bookmarks, backs: Backs
    ) -> FileContent:
        """A PDF of some of its pages, which are not painted again."""
        with PDF_LOCK:
            file = PdfFile(title, backs)
            file.copy_pages(self._file, numbers)
            return _sealed(file, bookmarks)


def _sealed(file: PdfFile, bookmarks: Bookmarks) -> FileContent:
    start, end = file.finished(bookmarks)
    return [start, with_seal(end, start)]


class _Painter:
    def __init__(
        self,
        file: PdfFile,
        pages: Sequence[Page],
        images: PdfImages,
        portions: Mapping[Pixels, Portion],
    ) -> None:
        self._file, self._art, self.text = file, ArtPainter(file), TextPainter()
        self._portions, self._image = portions, cache(partial(images.add, file))
        faces = (placement.face for page in pages for placement in page.placements)
        self._uses = Counter(
            la.shapes for face in faces for la in face.layers if isinstance(la, Art)
        )

    def page(self, page: Page) -> Content:
        from_top_left = Matrix(PT_PER_MM, 0, 0, -PT_PER_MM, 0, page.size.height * PT_PER_MM)
        content = Content(moving(from_top_left))
        for placement in page.placements:
            self._place(placement, content)
        return content

    def _place(self, placement: Placement, content: Content) -> None:
        area, matrix = placement.clip or placement.box, placement.transform
        if placement.shape == "square":
            boundary = _rectangle(area)
        else:
            boundary = path_steps(paths.outline(area, placement.shape, placement.turn))
        content.steps.append(f"q {boundary} W n{moving(matrix)}")
        shown = placement.window and around(corners(area, inverse(matrix)))
        layers = placement.face.layers
        if any(isinstance(layer, Picture) and layer.blend for layer in layers):
            # In a group of their own, layers blend with each other and not with the paper.
            self._paint_all(layers, shown, group := Content())
            content.steps.append(f"{content.name('XObject', self._file.add_isolated(group))} Do")
        else:
            self._paint_all(layers, shown, content)
        content.steps.append("Q")

    def _paint_all(self, layers: Sequence[Layer], shown: Box | None, content: Content) -> None:
        for layer in layers:
            if shown and isinstance(layer, Text) and not (layer := _within(layer, shown)).runs:
                continue
            stroke_opacity = layer.opacity if isinstance(layer, Text) else 1
            setting = "".join(map(_clipping, layer.clips)) + moving(layer.transform)
            setting += fading(layer.opacity, stroke_opacity, content, 6)
            content.steps += [f"q{setting}"] if setting else []
            self._paint(layer, content)
            content.steps += ["Q"] if setting else []

    def _paint(self, layer: Layer, content: Content) -> None:
        if isinstance(layer, Text):
            content.steps.append(self.text.steps(layer.runs, layer.is_hidden))
        elif isinstance(layer, Picture):
            if portion := self._portions.get(layer.pixels):
                self._paint_picture(layer, portion, content)
        elif layer.opacity < 1 or self._uses[layer.shapes] > 1:
            form = self._art.form(layer.shapes, is_group=layer.opacity < 1)
            content.steps.append(f"{content.name('XObject', form)} Do")
        else:
            self._art.paint(layer.shapes, content)

    def _paint_picture(self, picture: Picture, portion: Portion, content: Content) -> None:
        box, name = portion.within(picture.box), content.name("XObject", self._image(portion))
        setting = f" {_rectangle(picture.clip)} W n" if picture.clip else ""
        if picture.blend:
            mode = f"<</BM/{picture.blend.title().replace('-', '')}>>"
            setting += f" {content.name('ExtGState', mode)} gs"
        onto_box = Matrix(box.width, 0, 0, -box.height, box.x, box.bottom)
        content.steps.append(f"q{setting}{moving(onto_box)} {name} Do Q")


def _rectangle(area: Box) -> str:
    return " ".join(map(written, area)) + " re"


def _clipping(clip: Clip) -> str:
    return (
        f" {path_steps(paths.moved(clip.path, clip.transform))} W{'*' if clip.even_odd else ''} n"
    )


def _within(text: Text, shown: Box) -> Text:
    """Without the runs that lie on other tiles, which a search would otherwise find here."""
    runs = (run for run, ink in zip(text.runs, run_inks(text), strict=True) if ink.overlaps(shown))
    return text._replace(runs=tuple(runs))
