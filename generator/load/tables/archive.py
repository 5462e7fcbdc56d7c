"""Unzips the XML parts of an XLSX or ODS file, each only when it is asked for."""

import io
import zipfile
from collections.abc import Callable

from lxml import etree

from generator.diagnostics import Place
from generator.load.tables.limits import MAX_CONTENT_BYTES, MAX_UNPACKED_BYTES, too_large

_CHUNK_BYTES = 4_000_000


class ArchiveParts:
    """Names match in any letter case, as they do in Excel."""

    def __init__(self, data: bytes, file: str) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._members = {m.filename.replace("\\", "/").lower(): m for m in self._archive.infolist()}
        self._file = file
        self._counted: set[str] = set()
        self._unpacked = self._kept = 0

    def __contains__(self, name: str) -> bool:
        return name.lower() in self._members

    def read(self, name: str, thinned: Callable[[bytes], bytes] = bytes) -> bytes:
        """`thinned` takes the blank cells out of a stretch of the part, which may end anywhere.

        A sheet that is styled down to its last row unpacks to hundreds of megabytes of them.
        """
        chunks, is_new = [], name not in self._counted
        self._counted.add(name)
        with self._archive.open(self._members[name.lower()]) as part:
            while chunk := part.read(_CHUNK_BYTES):
                chunks.append(thinned(chunk))
                if is_new:
                    self._count(len(chunk), len(chunks[-1]))
        xml = b"".join(chunks)
        if b"<!ENTITY" in xml.replace(b"\0", b""):
            raise ValueError("No spreadsheet program writes XML entities.")
        return xml

    def tree(self, name: str) -> etree._Element:
        """Empty if there is no such part."""
        return etree.fromstring(self.read(name) if name in self else b"<none/>")

    def _count(self, unpacked: int, kept: int) -> None:
        self._unpacked += unpacked
        self._kept += kept
        for size, limit in ((self._kept, MAX_CONTENT_BYTES), (self._unpacked, MAX_UNPACKED_BYTES)):
            if size > limit:
                message = f"Unpacked, the workbook has more than {limit // 10**6:,} MB."
                raise too_large(message, Place(self._file))
