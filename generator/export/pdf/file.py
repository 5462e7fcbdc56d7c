"""A PDF file of objects that are written here. Only this module knows reportlab.

Its public canvas cannot put gradients or opacities in a form, nor embed a font by its glyphs.
"""

import zlib
from collections.abc import Callable, Iterable
from typing import Any

from reportlab.pdfbase.pdfdoc import BasicFonts, PDFObject
from reportlab.pdfgen.canvas import Canvas

from generator.geometry import PT_PER_MM, Size

CREATOR = "pnp-kit"
_PACKING = 3
"""For drawing steps, zlib's usual 6 takes more than twice as long, and saves a sixth."""

Stream = bytes | Callable[[], bytes]
"""A large one is fetched only when the file is finished."""


class Content:
    """The drawing steps of a page or a form, and the resources that they name."""

    def __init__(self, *steps: str) -> None:
        self.steps = list(steps)
        self._names: dict[str, dict[str, str]] = {}

    def name(self, kind: str, resource: str) -> str:
        """`kind` is such as `XObject`, and `resource` a dictionary or a reference."""
        names = self._names.setdefault(kind, {})
        return names.setdefault(resource, f"/{kind[0]}{len(names)}")

    def resources(self) -> str:
        return "".join(
            f"/{kind}<<{''.join(f'{name} {resource}' for resource, name in names.items())}>>"
            for kind, names in self._names.items()
        )

    def encoded(self) -> bytes:
        return "\n".join(self.steps).encode("ascii")


class PdfFile:
    """The methods that add an object give the reference to it."""

    def __init__(self, title: str) -> None:
        self._canvas: Any = _Canvas("", invariant=True, pageCompression=False, pdfVersion=(1, 4))
        self._document = self._canvas._doc
        self._canvas.setTitle(title)
        self._canvas.setCreator(CREATOR)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")

    def add(self, entries: str, stream: Stream | None = None) -> str:
        return str(
            self._document.Reference(_Object(entries, stream)).format(self._document), "ascii"
        )

    def add_packed(self, entries: str, stream: bytes) -> str:
        return self.add(f"{entries}/Filter/FlateDecode", zlib.compress(stream, _PACKING))

    def add_form(self, content: Content, is_group: bool = False) -> str:
        group = "/Group<</S/Transparency>>" if is_group else ""
        entries = f"/Subtype/Form/BBox[-32000 -32000 32000 32000]{group}"
        return self.add_packed(f"{entries}/Resources<<{content.resources()}>>", content.encoded())

    def add_isolated(self, content: Content) -> str:
        """A form that may hold text, and whose parts blend only with each other."""
        entries = "/Subtype/Form/BBox[-32000 -32000 32000 32000]/Group<</S/Transparency/I true>>"
        return self.add_packed(
            f"{entries}/Resources<<{self._with_fonts(content)}>>", content.encoded()
        )

    def _with_fonts(self, content: Content) -> str:
        fonts = self._document.idToObjectNumberAndVersion[BasicFonts][0]
        return f"/Font {fonts} 0 R{content.resources()}"

    def name_font(self, name: str, reference: str) -> None:
        """For all pages, also those that were added before."""
        self._document.idToObject[BasicFonts][name] = reference

    def add_page(self, size: Size, content: Content, bookmarks: Iterable[str]) -> None:
        self._canvas.setPageSize((size.width * PT_PER_MM, size.height * PT_PER_MM))
        for key in bookmarks:
            self._canvas.bookmarkPage(key)
        self._canvas.showPage()
        page = self._document.Pages.pages[-1]
        page.Contents = self.add_packed("", content.encoded())
        page.Resources = _Object(self._with_fonts(content))
        page.Trans = page.Rotate = None

    def finished(self, outline: Iterable[tuple[str, str]]) -> bytes:
        """`outline` has the title and the key of each bookmark."""
        for title, key in outline:
            self._canvas.addOutlineEntry(title, key)
        return bytes(self._canvas.getpdfdata())


class _Canvas(Canvas):
    _doc: Any

    def _make_preamble(self) -> None:
        """reportlab's own would name Helvetica, which it does not embed."""
        self._preamble = ""


class _Object(PDFObject):
    """A dictionary, or a stream with its dictionary."""

    def __init__(self, entries: str, stream: Stream | None = None) -> None:
        self._entries, self._stream = entries.encode("ascii"), stream

    def format(self, document: Any) -> bytes:
        if (stream := self._stream) is None:
            return b"<<%b>>" % self._entries
        stream = stream() if callable(stream) else stream
        return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (self._entries, len(stream), stream)
