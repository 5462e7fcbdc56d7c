"""Which new piece or row is which old one. What looks the same is the same, whatever its id."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from generator.changes.edition import StoredPiece, StoredTable
from generator.export.inputs import row_marks
from generator.export.unprinted import ROW_NAME, Value, checksum_of, text_of
from generator.model.table import Table

MOST_PAIRS_WEIGHED = 250_000
Marks = Sequence[tuple[Value, str]]


class Match(NamedTuple):
    old: StoredPiece | None
    new: StoredPiece | None
    kept: int = 0
    """How many printed copies still serve."""


def matches(old: Sequence[StoredPiece], new: Sequence[StoredPiece]) -> list[Match]:
    """Those that need something printed or thrown away: the new kit's order, then the removed."""
    by_id = {entry.id: entry for entry in old}
    new = [_alike_in_tiles(entry, by_id.get(entry.id)) for entry in new]
    spare, needed = ({entry.id: entry.copies for entry in side} for side in (old, new))
    partner: dict[str, StoredPiece] = {}
    likenesses: tuple[Callable[[StoredPiece], Hashable], ...] = (
        lambda entry: (entry.digest, entry.id),
        lambda entry: (entry.digest, entry.component, entry.name),
        lambda entry: (entry.digest, entry.kind),
    )
    for likeness in likenesses:
        piles = _grouped([entry for entry in reversed(old) if spare[entry.id]], likeness)
        for entry in new:
            pile = piles[likeness(entry)]
            while pile and needed[entry.id]:
                partner.setdefault(entry.id, pile[-1])
                taken = min(spare[pile[-1].id], needed[entry.id])
                spare[pile[-1].id] -= taken
                needed[entry.id] -= taken
                if not spare[pile[-1].id]:
                    pile.pop()

    gone = [entry for entry in old if spare[entry.id] == entry.copies]
    edited = _edited(gone, [entry for entry in new if entry.id not in partner])
    found = []
    for entry in new:
        kept = entry.copies - needed[entry.id]
        if kept:
            # The pile that it takes its copies from, with whatever is left over there.
            earlier = partner[entry.id]
            match = Match(earlier._replace(copies=kept + spare.pop(earlier.id, 0)), entry, kept)
            found += [match] if match.old and match.old.copies != entry.copies else []
        else:
            found.append(Match(edited.get(entry.id), entry))
    replaced = {entry.id for entry in edited.values()}
    left = (entry for entry in old if spare.get(entry.id) and entry.id not in replaced)
    return found + [Match(entry._replace(copies=spare[entry.id]), None) for entry in left]


def _alike_in_tiles(new: StoredPiece, old: StoredPiece | None) -> StoredPiece:
    """A board whose every tile looks the same has not changed."""
    return new._replace(digest=old.digest) if old and new.tiles and old.tiles == new.tiles else new


def _edited(gone: list[StoredPiece], fresh: list[StoredPiece]) -> dict[str, StoredPiece]:
    """By the id of a piece with a new look, the old piece that it replaces."""
    found: dict[str, StoredPiece] = {}
    # Namesakes can trade ids when one is edited, so their cells decide.
    stages: tuple[tuple[Callable[[StoredPiece], Hashable], float], ...] = (
        (lambda entry: (entry.component, entry.name), 0),
        (lambda entry: entry.id, 0),
        (lambda entry: entry.component, 0.5),
    )
    for key, least in stages:
        taken = {entry.id for entry in found.values()}
        candidates = _grouped([entry for entry in gone if entry.id not in taken], key)
        for name, group in _grouped([e for e in fresh if e.id not in found], key).items():
            for old, new in _most_alike(candidates[name], group, least):
                if new.id not in found and old.id not in taken:
                    found[new.id] = old
                    taken.add(old.id)
    return found


def _most_alike(
    old: list[StoredPiece], new: list[StoredPiece], least: float
) -> Iterator[tuple[StoredPiece, StoredPiece]]:
    """Pairs that have at least the share `least` of their telling cells in common, best first."""
    if len(old) * len(new) > MOST_PAIRS_WEIGHED:
        return
    cells_of = {entry.id: _cells(entry) for entry in old}
    scored: list[tuple[float, bool, int, StoredPiece, StoredPiece]] = []
    for after in new:
        cells = _cells(after)
        whole = sum(cells.values())
        for before in old:
            shared = sum(cells[cell] for cell in cells.keys() & cells_of[before.id].keys())
            if (share := shared / (whole or 1)) >= least:
                scored.append((-share, before.id != after.id, len(scored), before, after))
    yield from ((before, after) for *_, before, after in sorted(scored))


def _cells(entry: StoredPiece) -> dict[str, int]:
    """The length of each, by its checksum: a long text in common says more than a count of 1."""
    return {checksum_of(c, value): len(text_of(value) or "") for c, value in entry.fields.items()}


def _grouped(
    entries: list[StoredPiece], key: Callable[[StoredPiece], Hashable]
) -> dict[Hashable, list[StoredPiece]]:
    groups = defaultdict(list)
    for entry in entries:
        groups[key(entry)].append(entry)
    return groups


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
