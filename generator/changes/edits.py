"""What the designer edited: facts, links, rows, settings and files."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from generator.changes.edition import Edition, StoredTable
from generator.changes.rows import same_rows
from generator.model.neighbours import NEIGHBOUR_COLUMNS, is_neighbour_list, neighbour_list
from generator.model.table import Table, column_key

EditKind = Literal["fact", "link", "row", "setting", "file"]
_LONGEST_VALUE = 24
_MOST_WORDS = 3
_PROSE_COLUMN = "text"


class Edit(NamedTuple):
    kind: EditKind
    subject: str
    """The name of the fact, link, row, key or file."""
    text: str
    """In words, such as `France: 50 → 45 (troops)`."""
    before: str | None = None
    after: str | None = None
    table: str = ""
    column: str = ""


def edits_between(old: Edition, new: Edition) -> list[Edit]:
    edits = [
        Edit("fact", name, _labelled(name, before, after), before, after)
        for name, before, after in differences(old.facts, new.facts)
    ]
    for name, table in new.tables.items():
        if name in old.tables:
            edits += _link_edits(name, old.tables[name].table, table.table)
            edits += _row_edits(name, old.tables[name], table)
    edits += (
        Edit(
            "setting",
            key,
            _labelled(key.removeprefix("components."), before or "default", after or "default"),
            before,
            after,
        )
        for key, before, after in differences(old.settings, new.settings)
    )
    edits += (
        Edit("file", file, f"{file} changed")
        for file, before, after in differences(old.sources, new.sources)
        if before and after
    )
    return edits


def differences(
    old: Mapping[str, str], new: Mapping[str, str]
) -> Iterator[tuple[str, str | None, str | None]]:
    return ((k, old.get(k), new.get(k)) for k in {**new, **old} if old.get(k) != new.get(k))


def cell_edit(column: str, before: str | None, after: str | None) -> str:
    """Such as `cost 2 → 3`, or `text changed`."""
    if column_key(column) != _PROSE_COLUMN and _is_short(before) and _is_short(after):
        return f"{column} {before or 'blank'} → {after or 'blank'}"
    return f"{column} {_verb(before, after)}"


def _labelled(name: str, before: str | None, after: str | None) -> str:
    if before and after and _is_short(before) and _is_short(after):
        return f"{name}: {before} → {after}"
    return f"{name} {_verb(before, after)}"


def _verb(before: str | None, after: str | None) -> str:
    return "added" if not before else "changed" if after else "removed"


def _is_short(text: str | None) -> bool:
    words = (text or "").split(" ")
    return (
        len(text or "") <= _LONGEST_VALUE and len(words) <= _MOST_WORDS and "\n" not in (text or "")
    )


def _link_edits(table: str, old: Table | None, new: Table | None) -> Iterator[Edit]:
    if old and new and is_neighbour_list(old) and is_neighbour_list(new):
        for pair, before, after in sorted(differences(_links(old), _links(new))):
            text = f"{pair}: {before or 'no link'} → {after or 'no link'}"
            yield Edit("link", pair, text, before, after, table)


def _links(table: Table) -> dict[str, str]:
    return {
        " – ".join(sorted((link.a, link.b))): link.kind + f", one way to {link.b}" * link.one_way
        for link in neighbour_list(table).links
    }


def _row_edits(table: str, old: StoredTable, new: StoredTable) -> Iterator[Edit]:
    was_at = same_rows(old.marks, new.marks)

    def edit(name: str, verb: str) -> Edit:
        return Edit("row", name, f"{name or 'A row'}: {verb} {new.file}", table=table)

    for index, (name, checksum) in enumerate(new.marks):
        if index not in was_at:
            yield edit(name, "added to")
        elif old.table and new.table:
            cells = old.table.rows[was_at[index]].cells, new.table.rows[index].cells
            for column, before, after in differences(*cells):
                if (before or after) and column_key(column) not in NEIGHBOUR_COLUMNS:
                    text = f"{name or 'A row'}: {_in_cell(column, before, after)}"
                    yield Edit("row", name, text, before, after, table, column)
        elif old.marks[was_at[index]][1] != checksum:
            yield edit(name, "changed in")
    kept = set(was_at.values())
    yield from (
        edit(name, "removed from") for i, (name, _) in enumerate(old.marks) if i not in kept
    )


def _in_cell(column: str, before: str | None, after: str | None) -> str:
    if _is_short(before) and _is_short(after):
        return f"{before or 'blank'} → {after or 'blank'} ({column})"
    return cell_edit(column, before, after)
