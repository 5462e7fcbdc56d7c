"""A PDF file of objects that are written here. Only this module knows reportlab.

Its public canvas cannot put gradients or opacities in a form, nor embed a font by its glyphs.
"""

import re
import zlib
from bisect import bisect
from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import Any

from reportlab.pdfbase.pdfdoc import BasicFonts, PDFObject
from reportlab.pdfgen.canvas import Canvas

from generator.export.spool import FileContent, Spooled
from generator.geometry import PT_PER_MM, Size
from generator.model.paper import Backs

CREATOR = "pnp-kit"
_PACKING = 3
"""For drawing steps, zlib's usual 6 takes more than twice as long, and saves a sixth."""
_ENTRY = re.compile(rb"\d{10}(?= 00000 n)")
"""In the table at the end of a PDF: where an object starts."""
_REFERENCE = re.compile(r"\b\d+ 0 R\b")
_DUPLEX = {"duplex": "DuplexFlipLongEdge", "duplex-short": "DuplexFlipShortEdge"}

Bookmarks = Sequence[tuple[str, int]]
"""Each has a title and a page, counted from 1."""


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

    def __init__(self, title: str, backs: Backs) -> None:
        self._canvas: Any = _Canvas("", invariant=True, pageCompression=False, pdfVersion=(1, 7))
        self._document = self._canvas._doc
        self._canvas.setTitle(title)
        self._canvas.setCreator(CREATOR)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._canvas.setViewerPreference("Duplex", _DUPLEX.get(backs, "Simplex"))
        self._spooled: dict[int, Spooled] = {}
        self._objects: dict[str, tuple[str, bytes | Spooled | None]] = {}
        self._fonts: dict[str, str] = {}
        self._pages: list[tuple[Size, str, str]] = []
        """The size, the contents and the resources of each."""

    def add(self, entries: str, stream: bytes | Spooled | None = None) -> str:
        if isinstance(stream, Spooled):
            # reportlab would hold the stream in memory twice, so it gets only the dictionary.
            reference = self.add(f"{entries}/Length {stream.length}")
            self._spooled[int(reference.split()[0])] = stream
        else:
            added = self._document.Reference(_Object(entries, stream))
            reference = str(added.format(self._document), "ascii")
        self._objects[reference] = entries, stream
        return reference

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
        return f"/Font {self._all_fonts}{content.resources()}"

    @property
    def _all_fonts(self) -> str:
        return f"{self._document.idToObjectNumberAndVersion[BasicFonts][0]} 0 R"

    def name_font(self, name: str, reference: str) -> None:
        """For all pages, also those that were added before."""
        self._document.idToObject[BasicFonts][name] = self._fonts[name] = reference

    def add_page(self, size: Size, content: Content) -> None:
        self._pages.append(
            (size, self.add_packed("", content.encoded()), self._with_fonts(content))
        )

    def copy_pages(self, source: "PdfFile", numbers: Iterable[int]) -> None:
        """With all that they need, as it is painted and packed. Pages are counted from 1."""
        copies = {source._all_fonts: self._all_fonts}

        def copied(text: str) -> str:
            return _REFERENCE.sub(lambda found: copies.get(found[0]) or copy(found[0]), text)

        def copy(reference: str) -> str:
            entries, stream = source._objects[reference]
            copies[reference] = self.add(copied(entries), stream)
            return copies[reference]

        for size, contents, resources in (source._pages[number - 1] for number in numbers):
            self._pages.append((size, copied(contents), copied(resources)))
        for name, reference in source._fonts.items():
            self.name_font(name, copied(reference))

    def finished(self, bookmarks: Bookmarks) -> tuple[FileContent, bytes]:
        """Its objects, and the table that ends it."""
        marks = {f"mark{i}": m for i, m in enumerate(bookmarks) if 1 <= m[1] <= len(self._pages)}
        for number, (size, contents, resources) in enumerate(self._pages, start=1):
            self._canvas.setPageSize((size.width * PT_PER_MM, size.height * PT_PER_MM))
            for key in (key for key, (_, at) in marks.items() if at == number):
                self._canvas.bookmarkPage(key)
            self._canvas.showPage()
            page = self._document.Pages.pages[-1]
            page.Contents, page.Resources = contents, _Object(resources)
            page.Trans = page.Rotate = None
        for key, (title, _) in marks.items():
            self._canvas.addOutlineEntry(title, key)
        return _with_streams(self._canvas.getpdfdata(), self._spooled)


def _with_streams(pdf: bytes, streams: dict[int, Spooled]) -> tuple[FileContent, bytes]:
    """Puts each stream into the object of its number, which moves all later objects on."""
    table_at = int(pdf[pdf.rindex(b"startxref") :].split()[1])
    table = pdf[table_at : pdf.rindex(b"startxref")]
    starts = [int(entry) for entry in _ENTRY.findall(table)]
    ends = [pdf.index(b"endobj", starts[number - 1]) for number in streams]
    head, foot = b"stream\n", b"\nendstream\n"
    moves = [0, *accumulate(len(head + foot) + stream.length for stream in streams.values())]
    first, *later = (pdf[start:end] for start, end in pairwise((0, *ends, table_at)))
    parts: list[FileContent] = [first]
    for stream, rest in zip(streams.values(), later, strict=True):
        parts += head, stream, foot + rest
    table = _ENTRY.sub(lambda at: b"%010d" % (int(at[0]) + moves[bisect(ends, int(at[0]))]), table)
    return parts, table + b"startxref\n%d\n%%%%EOF\n" % (table_at + moves[-1])


class _Canvas(Canvas):
    _doc: Any

    def _make_preamble(self) -> None:
        """reportlab's own would name Helvetica, which it does not embed."""
        self._preamble = ""


class _Object(PDFObject):
    """A dictionary, or a stream with its dictionary."""

    def __init__(self, entries: str, stream: bytes | None = None) -> None:
        self._entries, self._stream = entries.encode("ascii"), stream

    def format(self, document: Any) -> bytes:
        if (stream := self._stream) is None:
            return b"<<%b>>" % self._entries
        return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (self._entries, len(stream), stream)
