"""Whether earlier output is of the kit in hand.

Output holds no path, since it is shared and kits are moved. So a kit is known by what it prints,
and a bare file in a default folder also by a checksum of where it lies.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from generator.export.unprinted import Json, checksum_of
from generator.model.names import slug

_IN_MANY_KITS = re.compile(r"map|page-\d+")
_CHECKSUM_AT_THE_END = re.compile(r"-[0-9a-f]{8}$")


class KitMark(NamedTuple):
    title: str
    tables: list[str]
    """Each file, with its sheet."""
    pieces: list[str]
    """A checksum of each name."""
    source: Mapping[str, str]
    """The `place` of the kit and the `sheet` that was asked for, as far as they are known."""

    def is_same_kit(self, other: "KitMark", is_at_home: bool) -> bool:
        """One of four signs may be missing, so that no one edit makes a stranger of a kit.

        `is_at_home` says that the output lies in the kit's own folder.
        """
        if any(other.source.get(key, own) != own for key, own in self.source.items()):
            return False
        if any(self.source.get(key) != other.source.get(key) for key in ("place", "language")):
            return False
        shared = len(set(self.pieces) & set(other.pieces))
        is_alike = 0 < 2 * shared >= min(len(self.pieces), len(other.pieces))
        has_its_tables = self.tables == other.tables or any(
            theirs in (own, own.rpartition("#")[0])
            for own in self.tables
            for theirs in other.tables
        )
        return (self.title == other.title) + is_alike + has_its_tables + is_at_home >= 3


def kit_mark(
    title: str,
    tables: Iterable[tuple[str, str]],
    pieces: Mapping[str, str],
    left_out: Iterable[str],
    source: Mapping[str, str],
) -> KitMark:
    """`pieces` has the names by id. Of those that are `left_out`, only the ids are known."""
    names, telling = set(), set()
    for piece_id in (*pieces, *left_out):
        component, _, own = piece_id.rpartition("/")
        # As plain text, which is all that a manifest has: a translation's slug is its original's.
        names.add(name := slug(str(pieces.get(piece_id, _CHECKSUM_AT_THE_END.sub("", own)))))
        if own != slug(component) and not _IN_MANY_KITS.fullmatch(own):
            telling.add(name)
    return KitMark(
        title,
        sorted(f"{file}#{sheet}".removesuffix("#") for file, sheet in tables),
        sorted(checksum_of("id", name)[:8] for name in telling or names),
        source,
    )


def mark_of_manifest(content: Json) -> KitMark:
    pieces = content["in_play" if "in_play" in content else "pieces"]
    return kit_mark(
        str(content["title"]),
        ((table["file"], table.get("sheet", "")) for table in content["tables"]),
        {piece["id"]: piece["name"] for piece in pieces if piece["id"] != content["cover"]},
        content["left_out"],
        dict(content.get("built_from", {})),
    )
