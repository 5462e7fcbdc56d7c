"""Which row of a table is which, after edits and moves."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import replace

from generator.changes.edition import StoredTable
from generator.export.inputs import row_marks
from generator.export.unprinted import ROW_NAME, Value, checksum_of
from generator.model.table import Table

Marks = Sequence[tuple[Value, str]]


def same_rows(old: Marks, new: Marks) -> dict[int, int]:
    """For each new row that was there before, its old index: by content, or else by name."""
    found: dict[int, int] = {}
    before, after = ([(checksum_of(ROW_NAME, name), mark) for name, mark in m] for m in (old, new))
    for part in (1, 0):
        waiting: dict[str, deque[int]] = defaultdict(deque)
        for index in sorted(set(range(len(old))) - set(found.values())):
            waiting[before[index][part]].append(index)
        for index, mark in enumerate(after):
            if index not in found and waiting[mark[part]]:
                found[index] = waiting[mark[part]].popleft()
    return found


def moved_back(tables: Mapping[str, Table], old: Mapping[str, StoredTable]) -> dict[str, Table]:
    """The tables whose rows have moved, with the rows in their earlier order."""
    restored = {}
    for name, table in tables.items():
        was_at = same_rows(old[name].marks, row_marks(table)) if name in old else {}
        places, movers = sorted(was_at), sorted(was_at, key=was_at.__getitem__)
        if places != movers:
            source = dict(zip(places, movers, strict=True))
            rows = (table.rows[source.get(index, index)] for index in range(len(table.rows)))
            restored[name] = replace(table, rows=tuple(rows))
    return restored
