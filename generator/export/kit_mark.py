"""Whether earlier output is of the kit in hand.

Output holds no path, since it is shared and kits are moved. So a kit is known by what it prints.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from generator.export.unprinted import Json, checksum_of
from generator.model.names import slug

_IN_MANY_KITS = re.compile(r"map|contents|page-\d+")


class KitMark(NamedTuple):
    title: str
    tables: list[str]
    """Each file, with its sheet."""
    pieces: list[str]
    """A checksum of each id, without its component, which may be renamed."""

    def is_same_kit(self, other: "KitMark", is_at_home: bool) -> bool:
        """Any two of three signs do, so that no one edit makes a stranger of a kit.

        `is_at_home` says that the output lies in the kit's own folder.
        """
        shared = len(set(self.pieces) & set(other.pieces))
        is_alike = 0 < 2 * shared >= min(len(self.pieces), len(other.pieces))
        has_its_tables = self.tables == other.tables or bool({*self.tables} & {*other.tables})
        return (self.title == other.title) + is_alike + (is_at_home and has_its_tables) >= 2


def kit_mark(title: str, tables: Iterable[tuple[str, str]], ids: Iterable[str]) -> KitMark:
    parts = [piece_id.rpartition("/") for piece_id in ids]
    telling = {n for key, _, n in parts if n != slug(key) and not _IN_MANY_KITS.fullmatch(n)}
    names = telling or {name for _, _, name in parts if name != "contents"}
    return KitMark(
        title,
        sorted(f"{file}#{sheet}".removesuffix("#") for file, sheet in tables),
        sorted(checksum_of("id", name)[:8] for name in names),
    )


def mark_of_manifest(content: Json) -> KitMark:
    pieces = content["in_play" if "in_play" in content else "pieces"]
    return kit_mark(
        str(content["title"]),
        ((table["file"], table.get("sheet", "")) for table in content["tables"]),
        [*(piece["id"] for piece in pieces), *content["left_out"]],
    )
