"""Leaves of a JPEG or PNG only what it takes to draw it. No pixel is touched.

Parts are kept by a list, not removed by one: cameras and editors invent places of their own for
positions, names, thumbnails and films.
"""

import re
import struct
from collections.abc import Iterator

_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd8\xff]")
"""The start of a JPEG segment. The others that start with FF belong to the coded pixels."""
_SCAN, _END, _JFIF, _ADOBE = 0xDA, 0xD9, 0xE0, 0xEE
_FOR_DECODING = range(0xC0, 0xE0)
_HEAD = 12
"""Of a JFIF or Adobe segment. It says how the colours are coded; a thumbnail may follow."""

_PNG_SIGNATURE = 8
_PNG_KEPT = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"pHYs", b"sRGB", b"gAMA", b"cHRM")


def without_metadata(file: bytes) -> bytes:
    return _png_without_metadata(file) if is_png(file) else _jpeg_without_metadata(file)


def is_png(file: bytes) -> bool:
    return file.startswith(b"\x89PNG")


def _jpeg_without_metadata(jpeg: bytes) -> bytes:
    parts, at = [jpeg[:2]], 2
    marker = _MARKER.search(jpeg, at)
    while marker and (kind := marker[0][1]) != _END:
        start = marker.start()
        at = start + 2 + max(int.from_bytes(jpeg[start + 2 : start + 4]), 2)
        head = jpeg[start + 4 : at][:_HEAD]
        marker = _MARKER.search(jpeg, at)
        if kind == _SCAN:
            parts.append(jpeg[start : marker.start() if marker else None])
        elif kind in _FOR_DECODING:
            parts.append(jpeg[start:at])
        elif kind == _JFIF and head.startswith(b"JFIF\0"):
            parts.append(_segment(kind, head + b"\0\0"))
        elif kind == _ADOBE and head.startswith(b"Adobe"):
            parts.append(_segment(kind, head))
    return b"".join((*parts, bytes((0xFF, _END))))


def _segment(kind: int, content: bytes) -> bytes:
    return struct.pack(">BBH", 0xFF, kind, len(content) + 2) + content


def _png_without_metadata(png: bytes) -> bytes:
    kept = (chunk for kind, chunk in png_chunks(png) if kind in _PNG_KEPT)
    return b"".join((png[:_PNG_SIGNATURE], *kept))


def png_chunks(png: bytes) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's kind, and all of it: 8 bytes of length and kind, its content, 4 of checksum."""
    at, kind = _PNG_SIGNATURE, b""
    while at + 8 <= len(png) and kind != b"IEND":
        length, kind = struct.unpack_from(">I4s", png, at)
        yield kind, png[at : at + length + 12]
        at += length + 12
