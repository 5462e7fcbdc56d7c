"""Divides a drawing before its first text, so that cards with the same art have it drawn once."""

import re
from functools import lru_cache

_LONGEST_ART = 20_000
_PLAIN_ART = re.compile(
    r'\s*(<svg xmlns="[^"<>]*" viewBox="[^"<>]*">)(?:\s*<(?:rect|circle|path|image)\s[^<>]*/>)+\s*'
)
_REFERENCE = re.compile(r"\bid\s*=|url|&", re.IGNORECASE)


def in_parts(svg: str) -> tuple[str, ...]:
    """Documents that, drawn one over the other, look like `svg`. Lines keep their numbers."""
    end = svg.find("<text", 0, _LONGEST_ART)
    opening = _opening(svg[:end]) if end > 0 and "style>" not in svg else None
    return (svg,) if opening is None else (f"{svg[:end]}</svg>", opening + svg[end:])


@lru_cache(maxsize=256)
def _opening(art: str) -> str | None:
    """What stands in for `art` before the rest; None if the two could affect one another."""
    plain = _PLAIN_ART.fullmatch(art)
    if not plain or _REFERENCE.search(art):
        return None
    return art[: plain.end(1)] + "\n" * art.count("\n", plain.end(1))
