"""A manifest without the key `unprinted` holds every cell as typed, printed or not.

A reprint passes parts of it on. So all of it counts as unprinted, except for the columns, facts
and settings that today's kit prints.
"""

from collections import defaultdict
from collections.abc import Container, Mapping

from generator.changes.edition import Edition, StoredPiece, edition
from generator.export.unprinted import ROW_NAME, Json, Value, checksum_of, kept_back
from generator.model.names import slug


def marked(old: Edition, now: Edition) -> Edition:
    content = old.stored
    if "unprinted" in content:
        return old
    columns: dict[str, set[str]] = defaultdict(set)
    for entry in now.pieces:
        columns[entry.component] |= _shown(entry.fields)
    ids = {entry.id for entry in now.pieces}
    pieces = [
        entry.stored
        | {"id": entry.id if entry.id in ids else _plain_id(entry)}
        | {"fields": _marked(entry.stored.get("fields", {}), columns[entry.component])}
        for entry in old.pieces
    ]
    return edition(
        {
            **content,
            **{"pieces": [], "changes": [], "in_play": pieces, "unprinted": {}},
            "left_out": _left_out(old, now),
            "facts": _marked(content["facts"], _shown(now.facts)),
            "settings": _marked(content["settings"], _shown(now.settings)),
            "tables": [_table(table, now) for table in content["tables"]],
        }
    )


def _shown(values: Mapping[str, Value]) -> set[str]:
    return {key for key, value in values.items() if value and isinstance(value, str)}


def _marked(texts: Mapping[str, str], shown: Container[str]) -> dict[str, Value]:
    return {key: text if key in shown else kept_back(key, text) for key, text in texts.items()}


def _stem(entry: StoredPiece) -> str:
    return f"{entry.component}/{slug(entry.name)}"


def _plain_id(entry: StoredPiece) -> str:
    """The id of a namesake can end in any cell."""
    is_plain = not entry.fields or entry.id == _stem(entry)
    return entry.id if is_plain else f"{_stem(entry)}-{checksum_of('id', entry.id)}"


def _left_out(old: Edition, now: Edition) -> list[str]:
    """By today's ids."""
    renamed = old.left_out - {entry.id for entry in now.pieces}
    printed = {entry.digest for entry in old.pieces}
    return [
        entry.id
        for entry in now.pieces
        if entry.id in old.left_out
        or (
            entry.id != _stem(entry)
            and entry.digest not in printed
            and any(other.startswith(f"{_stem(entry)}-") for other in renamed)
        )
    ]


def _table(table: Json, now: Edition) -> Json:
    today = now.tables.get(table["name"])
    marks, rows = (today.marks, today.rows or []) if today else ([], [])
    names = {name for name, _ in marks if isinstance(name, str)}
    is_shown = [name in names for name, _ in table["rows"]]
    entry = table | {
        "rows": [
            [name if shown else kept_back(ROW_NAME, name), mark]
            for (name, mark), shown in zip(table["rows"], is_shown, strict=True)
        ]
    }
    if "cells" in table:
        columns = set().union(*map(_shown, rows))
        entry["cells"] = [
            [
                text if shown and column in columns else kept_back(column, text)
                for column, text in zip(table["columns"], cells, strict=True)
            ]
            for cells, shown in zip(table["cells"], is_shown, strict=True)
        ]
    return entry
