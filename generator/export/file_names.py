"""Names for exported files that are safe on any file system, and stay when rows move."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from generator.export.output import checksum
from generator.model.names import slug
from generator.model.piece import DrawnComponent

LONGEST_NAME_PART = 48
"""In bytes. Two parts leave room for a deep folder within the 260 characters of a Windows path."""
_DIGEST_LENGTH = 8


def digest(content: bytes) -> str:
    return checksum(content)[:_DIGEST_LENGTH]


def name_parts(names: Iterable[str]) -> dict[str, str]:
    """For each name a slug that no file system takes for that of another.

    A long or ambiguous one ends in a digest of the name, so that it does not depend on order.
    """
    slugs = {name: slug(name) for name in names}
    uses = Counter(map(_as_file_systems_compare, slugs.values()))
    parts = {}
    for name, part in slugs.items():
        if len(part.encode()) > LONGEST_NAME_PART or uses[_as_file_systems_compare(part)] > 1:
            start = part.encode()[: LONGEST_NAME_PART - _DIGEST_LENGTH - 2].decode(errors="ignore")
            # No slug has two hyphens in a row.
            part = f"{start.rstrip('-')}--{digest(name.encode(errors='replace'))}"
        parts[name] = part
    return parts


def _as_file_systems_compare(name: str) -> str:
    return unicodedata.normalize("NFD", name.upper().casefold())


def piece_stems(components: Sequence[DrawnComponent]) -> dict[str, str]:
    """`component_piece` by id. With `_front` or the like added, none is a device such as `con`."""
    prefixes = name_parts(drawn.component.key for drawn in components)
    stems: dict[str, str] = {}
    for drawn in components:
        key = drawn.component.key
        own = {art.piece.id: art.piece.id.removeprefix(f"{key}/") for art in drawn.artworks}
        parts = name_parts(own.values())
        for piece_id, name in own.items():
            is_namesake = drawn.artworks[0].piece.is_flowed and parts[name] == prefixes[key]
            stems[piece_id] = prefixes[key] if is_namesake else f"{prefixes[key]}_{parts[name]}"
    return stems
