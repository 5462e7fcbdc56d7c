"""Pages → PDF. Art that occurs more than once, and every picture, is stored once."""

import zlib
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from reportlab.pdfbase.pdfdoc import xObjectName
from reportlab.pdfgen.canvas import Canvas

from generator.drawing.svg import paths, values
from generator.drawing.svg.shapes import run_inks
from generator.drawing.svg.values import written_matrix
from generator.export.pdf.art import Drawing, drawing, name_for, path_steps
from generator.export.pdf.objects import PACKING, Resources, Stream, packed
from generator.export.pdf.text import TextPainter
from generator.export.pdf_seal import with_seal
from generator.geometry import IDENTITY, PT_PER_MM, Box, Matrix, rotation, translation
from generator.model.face import Art, Layer, Picture, Text
from generator.model.page import Page, Placement

CREATOR = "pnp-kit"
_LONG_ART = 20_000
"""From this many characters on, art is a form, which is packed once for all PDFs that show it."""
_UNBOUNDED = "[-32000 -32000 32000 32000]"


def pdf_bytes(
    pages: Sequence[Page], title: str, bookmarks: Sequence[tuple[str, int]] = ()
) -> bytes:
    """`bookmarks` count pages from 1. The same pages give the same bytes."""
    canvas: Any = _Canvas("", invariant=True, pageCompression=False, pdfVersion=(1, 4))
    canvas.setTitle(title)
    canvas.setCreator(CREATOR)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    painter = _Painter(canvas, pages)
    marked = {number for _, number in bookmarks}
    for number, page in enumerate(pages, 1):
        canvas.setPageSize((page.size.width * PT_PER_MM, page.size.height * PT_PER_MM))
        if number in marked:
            canvas.bookmarkPage(f"page{number}")
        painter.page(page)
    for index, (name, number) in enumerate(bookmarks):
        if 1 <= number <= len(pages):
            # reportlab keeps one title for each key, so two on one page need a key each.
            canvas._destinations[f"mark{index}"] = canvas._destinations[f"page{number}"]
            canvas.addOutlineEntry(name, f"mark{index}")
    return with_seal(bytes(canvas.getpdfdata()))


class _Canvas(Canvas):
    _doc: Any
    _code: list[str]
    _formsinuse: list[str]
    _destinations: dict[str, object]

    def _make_preamble(self) -> None:
        """reportlab's own would name Helvetica, which it does not embed."""
        self._preamble = ""


@lru_cache(maxsize=4096)
def _form(art: Drawing, is_group: bool) -> tuple[str, bytes, list[str]]:
    """reportlab's forms leave out gradients and opacities, which then print black."""
    names = [name for name, _ in art.outlines]
    kinds = {"XObject": "".join(f"/{xObjectName(name)} %b" for name in names)}
    for kind, name, definition in art.resources:
        kinds[kind] = f"{kinds.get(kind, '')}/{name}{definition}"
    resources = "".join(f"/{kind}<<{listed}>>" for kind, listed in kinds.items() if listed)
    group = "/Group<</S/Transparency>>" if is_group else ""
    entries = f"/Subtype/Form/BBox{_UNBOUNDED}{group}/Resources<<{resources}>>/Filter/FlateDecode"
    return entries, zlib.compress(art.steps.encode("ascii"), PACKING), names


@lru_cache(maxsize=1024)
def _boundary(area: Box, shape: str, turn: int) -> str:
    if shape == "round":
        return path_steps(paths.ellipse(area))
    if shape == "hex":
        width, height = area.size.turned() if turn % 180 else area.size
        upright = paths.hexagon(Box(-width / 2, -height / 2, width, height))
        placed = translation(*area.centre) @ rotation(turn)
        return path_steps(paths.polyline([placed.apply(*at) for at in upright], closed=True))
    return " ".join(map(values.written, area)) + " re"


@lru_cache(maxsize=1024)
def _clip_steps(path: str, matrix: Matrix, even_odd: bool) -> str:
    return f"{path_steps(paths.moved(path, matrix))} W{'*' if even_odd else ''} n"


class _Painter:
    def __init__(self, canvas: _Canvas, pages: Sequence[Page]) -> None:
        self._canvas = canvas
        self._text = TextPainter(canvas)
        self._stored: set[str] = set()
        self._names: dict[tuple[str, bool], str] = {}
        faces = (placement.face for page in pages for placement in page.placements)
        self._uses = Counter(la.svg for face in faces for la in face.layers if isinstance(la, Art))

    def page(self, page: Page) -> None:
        canvas = self._canvas
        from_top_left = Matrix(PT_PER_MM, 0, 0, -PT_PER_MM, 0, page.size.height * PT_PER_MM)
        canvas._code.append(f"{written_matrix(from_top_left)} cm")
        for placement in page.placements:
            self._place(placement)
        content = "\n".join(canvas._code).encode("ascii")
        forms = dict.fromkeys(canvas._formsinuse)
        canvas._code.clear()
        canvas._formsinuse.clear()
        canvas.showPage()
        shown = canvas._doc.Pages.pages[-1]
        shown.Contents = packed("", content)
        shown.Resources = Resources(list(map(xObjectName, forms)), shown.ExtGState)
        shown.Trans = shown.Rotate = None

    def _place(self, placement: Placement) -> None:
        code, window = self._canvas._code, placement.window
        boundary = _boundary(placement.clip or placement.box, placement.shape, placement.turn)
        matrix = placement.transform
        code.append(f"q {boundary} W n {written_matrix(matrix)} cm")
        shown = (
            values.around(values.corners(placement.clip or placement.box, values.inverse(matrix)))
            if window
            else None
        )
        for layer in placement.face.layers:
            if shown and isinstance(layer, Text) and not (layer := _within(layer, shown)).runs:
                continue
            if layer.clips or layer.opacity < 1 or layer.transform != IDENTITY:
                self._paint_apart(layer)
            else:
                self._paint(layer)
        code.append("Q")

    def _paint_apart(self, layer: Layer) -> None:
        canvas = self._canvas
        canvas._code.append(" ".join(["q", *[_clip_steps(*clip) for clip in layer.clips]]))
        if layer.transform != IDENTITY:
            canvas._code.append(f"{written_matrix(layer.transform)} cm")
        if layer.opacity < 1:
            canvas.setFillAlpha(layer.opacity)
            canvas.setStrokeAlpha(layer.opacity if isinstance(layer, Text) else 1)
        self._paint(layer)
        if layer.opacity < 1:
            canvas.setFillAlpha(1)
            canvas.setStrokeAlpha(1)
        canvas._code.append("Q")

    def _paint(self, layer: Layer) -> None:
        if isinstance(layer, Text):
            self._text.paint(layer.runs)
        elif isinstance(layer, Art):
            self._paint_art(layer)
        else:
            self._paint_picture(layer)

    def _paint_art(self, layer: Art) -> None:
        art, is_group = drawing(layer.svg), layer.opacity < 1
        is_slight = self._uses[layer.svg] == 1 and len(art.steps) < _LONG_ART
        if is_slight and not art.resources and not is_group:
            for name, outline in art.outlines:
                self._store(name, outline, False)
                self._canvas._formsinuse.append(name)
            self._canvas._code.append(art.steps)
            return
        key = (layer.svg, is_group)
        if key not in self._names:
            self._names[key] = name_for(f"{is_group}{layer.svg}")
            self._store(self._names[key], art, is_group)
        self._canvas.doForm(self._names[key])

    def _store(self, name: str, art: Drawing, is_group: bool) -> None:
        if name not in self._stored:
            for outline in art.outlines:
                self._store(*outline, False)
            self._add(name, Stream(*_form(art, is_group)))

    def _add(self, name: str, stream: Stream) -> None:
        self._stored.add(name)
        self._canvas._doc.Reference(stream, xObjectName(name))

    def _paint_picture(self, picture: Picture) -> None:
        from generator.export.pdf.images import pdf_image

        image = pdf_image(picture.data)
        if image.name not in self._stored and image.alpha:
            self._add(image.alpha.name, Stream(image.alpha.entries, image.alpha.stream))
            masked = Stream(f"{image.entries}/SMask %b", image.stream, [image.alpha.name])
            self._add(image.name, masked)
        elif image.name not in self._stored:
            self._add(image.name, Stream(image.entries, image.stream))
        box = picture.box
        clip = f" {_boundary(picture.clip, 'square', 0)} W n" if picture.clip else ""
        onto_box = Matrix(box.width, 0, 0, -box.height, box.x, box.bottom)
        self._canvas._code.append(f"q{clip} {written_matrix(onto_box)} cm")
        self._canvas.doForm(image.name)
        self._canvas._code.append("Q")


@lru_cache(maxsize=4096)
def _within(text: Text, shown: Box) -> Text:
    """Without the runs that lie on other tiles, which a search would otherwise find here."""
    runs = (run for run, ink in zip(text.runs, run_inks(text), strict=True) if ink.overlaps(shown))
    return text._replace(runs=tuple(runs))
