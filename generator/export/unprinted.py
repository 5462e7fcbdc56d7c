"""A value that is not on paper leaves the kit only as a checksum."""

from collections.abc import Mapping
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

ROW_NAME = "row"
"""The key of the checksum of a row's name, which may come from any column."""
_CHECKSUM_LENGTH = 16

Json = dict[str, Any]


@dataclass(frozen=True)
class Unprinted:
    """It is no `str` and no tuple, so that `json` refuses one that `sealed` has missed."""

    checksum: str
    text: str | None = None
    """None if it was read from a manifest."""


Value = str | Unprinted


def checksum_of(key: str, value: Value) -> str:
    """With its column or name, so that the same text in two columns does not show as such."""
    if isinstance(value, Unprinted):
        return value.checksum
    return sha256(f"{key}\0{value}".encode(errors="replace")).hexdigest()[:_CHECKSUM_LENGTH]


def kept_back(key: str, text: str) -> Value:
    return Unprinted(checksum_of(key, text), text) if text else ""


def text_of(value: Value | None) -> str | None:
    return value.text if isinstance(value, Unprinted) else value


def sealed(content: Json) -> Json:
    """A manifest as it is written, with the checksums of unprinted values under their own keys."""
    parts = {key: _parted(content[key]) for key in ("facts", "settings")}
    pieces: Json = {
        key: list(map(_piece, content[key])) for key in ("pieces", "in_play") if key in content
    }
    return {
        **content,
        **pieces,
        **{key: shown for key, (shown, _) in parts.items()},
        "tables": list(map(_table, content["tables"])),
        "unprinted": {
            key: content["unprinted"].get(key, {}) | checksums
            for key, (_, checksums) in parts.items()
        },
    }


def _parted(values: Mapping[str, Value]) -> tuple[dict[str, str], dict[str, str]]:
    return (
        {key: value for key, value in values.items() if isinstance(value, str)},
        {key: value.checksum for key, value in values.items() if isinstance(value, Unprinted)},
    )


def _piece(piece: Json) -> Json:
    fields, checksums = _parted(piece.get("fields", {}))
    return piece | {"fields": fields, "unprinted": checksums} if checksums else piece


def _table(table: Json) -> Json:
    def shown(value: Value) -> str:
        return value if isinstance(value, str) else ""

    _, names = _parted({str(index): name for index, (name, _) in enumerate(table["rows"])})
    entry = table | {"rows": [[shown(name), mark] for name, mark in table["rows"]]}
    cells = {}
    for index, row in enumerate(table.get("cells", ())):
        if checksums := _parted(dict(zip(table["columns"], row, strict=True)))[1]:
            cells[str(index)] = checksums
    if cells:
        entry["printed_cells"] = [list(map(shown, row)) for row in entry.pop("cells")]
    more = {"unprinted_names": names, "unprinted_cells": cells}
    return entry | {key: checksums for key, checksums in more.items() if checksums}
