"""Each PDF carries its own checksum as its file identifier, which shows that it is unchanged."""

import re
from hashlib import sha256

_OUR_PDF = b"/Creator (pnp-kit"
_IDENTIFIER = re.compile(rb"/ID\s*\[<(\w{32})><(\w{32})>\]")
_TRAILER_BYTES = 1000


def with_seal(pdf: bytes) -> bytes:
    found = _IDENTIFIER.search(pdf, max(0, len(pdf) - _TRAILER_BYTES))
    if found is None:
        return pdf
    before, after = pdf[: found.start(1)], pdf[found.end(2) :]
    seal = sha256(before + after).hexdigest()[:32].encode()
    return b"%b%b><%b%b" % (before, seal, seal, after)


def is_our_pdf(content: bytes) -> bool:
    return content.startswith(b"%PDF") and _OUR_PDF in content


def is_unchanged(content: bytes) -> bool:
    has_seal = _IDENTIFIER.search(content, max(0, len(content) - _TRAILER_BYTES)) is not None
    return has_seal and is_our_pdf(content) and with_seal(content) == content
