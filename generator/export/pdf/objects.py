"""PDF objects that are written here, because reportlab is slow to format its own."""

import zlib
from collections.abc import Sequence
from typing import Any

from reportlab.pdfbase.pdfdoc import BasicFonts, PDFObject, PDFObjectReference, xObjectName

PACKING = 3
"""For drawing steps, zlib's usual 6 takes more than twice as long, and saves a sixth."""


class Written(PDFObject):
    """A dictionary."""

    def __init__(self, entries: str) -> None:
        self._entries = entries

    def format(self, document: Any) -> bytes:
        return f"<<{self._entries}>>".encode("ascii")


class Stream(PDFObject):
    """Its dictionary has a `%b` for each form or image that it `uses`."""

    __RefOnly__ = 1

    def __init__(self, entries: str, content: bytes, uses: Sequence[str] = ()) -> None:
        self._entries, self._content, self._uses = entries, content, uses

    def format(self, document: Any) -> bytes:
        targets = (PDFObjectReference(xObjectName(name)).format(document) for name in self._uses)
        entries, content = self._entries.encode("ascii") % tuple(targets), self._content
        return b"<<%b/Length %d>>\nstream\n%b\nendstream" % (entries, len(content), content)


def packed(entries: str, content: bytes) -> Stream:
    """reportlab would also spell it out in ASCII85, which is slow and larger."""
    return Stream(f"{entries}/Filter/FlateDecode", zlib.compress(content, PACKING))


class Resources(PDFObject):
    """What a page uses."""

    def __init__(self, forms: Sequence[str], opacities: Any) -> None:
        self._forms, self._opacities = forms, opacities

    def format(self, document: Any) -> bytes:
        numbers = document.idToObjectNumberAndVersion
        forms = "".join(f"/{name} {numbers[name][0]} 0 R" for name in self._forms)
        entries = f"/Font {numbers[BasicFonts][0]} 0 R/XObject<<{forms}>>".encode("ascii")
        if self._opacities:
            entries += b"/ExtGState" + self._opacities.format(document)
        return b"<<%b>>" % entries
