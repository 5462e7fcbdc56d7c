"""What the designer edited: facts, links, rows, settings and files."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from generator.changes.edition import Edition, StoredTable
from generator.changes.matching import same_rows
from generator.export.unprinted import Unprinted, Value, checksum_of, text_of
from generator.load.tables.map_or_deck import map_or_deck
from generator.model.edge_headers import edge_columns
from generator.model.grid import looks_like_a_grid
from generator.model.link_colours import colour_words
from generator.model.links import LAND, Link, name_column
from generator.model.neighbours import is_edge_list, list_column, table_map
from generator.model.table import Row, Table, column_key
from generator.words import entry_for, say, translated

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
    unprinted: bool = False
    """It concerns something that is not on paper, and stays off a reprint's cover."""


class RuleChange(NamedTuple):
    key: str
    """Such as `combat.battle.ties` or `facts.rounds`."""
    text: str
    """In words, such as `ties under [combat.battle]: defender → attacker`."""
    before: str | None
    after: str | None
    """None if it is not known, or is a whole section."""
    was: str
    now: str
    """The sentences of the rules that differ. Empty if the old value is not known."""
    on_cover: str
    """`text`, without what is not on paper."""

    @property
    def sentences(self) -> list[str]:
        was, now = say("changed_rule.was", words=self.was), say("changed_rule.now", words=self.now)
        return [was] * bool(self.was) + [now] * bool(self.now)


LocatedEdit = tuple[Edit, Row | None]
"""With the row that it changed, unless that is new or gone."""


def edits_between(
    old: Edition, new: Edition, tables: Mapping[str, Table], rules: Iterable[RuleChange] = ()
) -> Iterator[LocatedEdit]:
    """`tables` are those of the new edition. `rules` know the defaults, which no edition holds."""
    values = {rule.key: (rule.before, rule.after) for rule in rules}
    for name, before, after in differences(old.facts, new.facts):
        yield _edit("fact", name, _labelled(name, before, after), before, after), None
    for name, table in new.tables.items():
        if name in old.tables:
            links = _link_edits(name, old.tables[name], table, tables[name])
            yield from ((link, None) for link in links or ())
            if links is not None and is_edge_list(tables[name]):
                continue  # Its rows are the links.
            yield from _row_edits(name, old.tables[name], table, tables[name], links is not None)
    for key, before, after in differences(old.settings, new.settings):
        was, now = values.get(key, (None, None))
        text = _labelled(
            key.removeprefix("components."),
            before or was or say("edit.default"),
            after or now or say("edit.default"),
        )
        yield _edit("setting", key, text, before, after), None
    for file, before, after in differences(old.sources, new.sources):
        if before and after:
            yield Edit("file", file, say("edit.was_changed", what=file)), None


def differences(
    old: Mapping[str, Value], new: Mapping[str, Value]
) -> Iterator[tuple[str, Value | None, Value | None]]:
    """A value that is printed in one and not in the other is still the same."""
    for key in {**new, **old}:
        before, after = old.get(key), new.get(key)
        if before != after and (
            before is None or after is None or checksum_of(key, before) != checksum_of(key, after)
        ):
            yield key, before, after


def cell_edit(column: str, before: Value | None, after: Value | None) -> str:
    """Such as `cost 2 → 3`, or `text changed`."""
    if column_key(column) != _PROSE_COLUMN and (both := _from_to(before, after)):
        return f"{translated(column)} {both}"
    return without_values(column, before, after)


def without_values(what: str, before: Value | None, after: Value | None) -> str:
    verb = "added" if not before else "changed" if after else "removed"
    return say(f"edit.was_{verb}", what=what)


def _edit(
    kind: EditKind, subject: str, text: str, before: Value | None, after: Value | None
) -> Edit:
    unprinted = isinstance(before, Unprinted) or isinstance(after, Unprinted)
    return Edit(kind, subject, text, text_of(before), text_of(after), unprinted=unprinted)


def _labelled(name: str, before: Value | None, after: Value | None) -> str:
    if before and after and (both := _from_to(before, after)):
        return f"{name}: {both}"
    return without_values(name, before, after)


def _from_to(before: Value | None, after: Value | None) -> str:
    """Empty unless both are known, and short."""
    old, new = text_of(before or say("edit.blank")), text_of(after or say("edit.blank"))
    return f"{old} → {new}" if old and new and _is_short(old) and _is_short(new) else ""


def _is_short(text: str) -> bool:
    return len(text) <= _LONGEST_VALUE and len(text.split(" ")) <= _MOST_WORDS and "\n" not in text


def _link_edits(table: str, old: StoredTable, new: StoredTable, now: Table) -> list[Edit] | None:
    """None unless both are maps whose links are known."""
    columns = _link_columns(now)
    sides = [_stored_links(side.rows or (), columns) for side in (old, new)]
    if sides[0] is None or sides[1] is None:
        return None
    cells = (
        row.get(column) for side in (old, new) for row in side.rows or () for column in columns
    )
    unprinted, none = any(isinstance(cell, Unprinted) for cell in cells), say("edit.no_link")
    return [
        _edit("link", pair, f"{pair}: {before or none} → {after or none}", before, after)._replace(
            table=table, unprinted=unprinted
        )
        for pair, before, after in sorted(differences(sides[0], sides[1]))
    ]


def _link_columns(table: Table) -> list[str]:
    """Those that state its links. Empty if it is no list of links."""
    if column := list_column(table):
        return [name_column(table), column]
    is_of_links = is_edge_list(table) and map_or_deck(table) != "deck"
    return edge_columns(table).used if is_of_links and not looks_like_a_grid(table) else []


def _stored_links(
    rows: Sequence[Mapping[str, Value]], columns: Sequence[str]
) -> dict[str, str] | None:
    """What joins each pair, in words."""
    had = Table("", tuple(rows[0]) if rows else (), ())
    headers = list(filter(None, map(had.column, columns)))
    texts = [{header: text_of(row.get(header, "")) for header in headers} for row in rows]
    if len(headers) < 2 or any(None in row.values() for row in texts):
        return None
    stored = (Row("", 0, {c: text or "" for c, text in row.items()}) for row in texts)
    listed = table_map(Table("", tuple(headers), tuple(stored)))
    pairs: dict[str, list[str]] = {}
    for link in listed.links if listed else ():
        pairs.setdefault(" – ".join(sorted(link.pair)), []).append(_described(link))
    return {pair: " + ".join(links) for pair, links in pairs.items()} if listed else None


def _described(link: Link) -> str:
    length = "" if link.length is None else say("link_edit.length", length=f"{link.length:.10g}")
    traits = [length, link.colour and colour_words(link.colour)]
    if link.kind != LAND or not any(traits):
        traits.insert(0, say(entry_for("link", link.kind), kind=link.kind))
    kind = say("list.comma").join(filter(None, traits))
    return say("edit.one_way", kind=kind, space=link.b) if link.one_way else kind


def _row_edits(
    table: str, old: StoredTable, new: StoredTable, now: Table, has_links: bool
) -> Iterator[LocatedEdit]:
    was_at = same_rows(old.marks, new.marks)
    of_links = _link_columns(now)[1:] if has_links else []

    def edit(
        name: Value, words: str, before: Value | None = None, after: Value | None = None
    ) -> Edit:
        subject = text_of(name) or ""
        found = _edit("row", subject, f"{subject or say('edit.some_row')}: {words}", before, after)
        return found._replace(table=table, unprinted=found.unprinted or isinstance(name, Unprinted))

    for index, (name, checksum) in enumerate(new.marks):
        if index not in was_at:
            yield edit(name, say("edit.row_added", file=new.file)), None
        elif old.rows and new.rows:
            for column, before, after in differences(old.rows[was_at[index]], new.rows[index]):
                if (before or after) and column not in of_links:
                    both = _from_to(before, after)
                    words = f"{both} ({column})" if both else cell_edit(column, before, after)
                    yield edit(name, words, before, after)._replace(column=column), now.rows[index]
        elif old.marks[was_at[index]][1] != checksum:
            yield edit(name, say("edit.row_changed", file=new.file)), now.rows[index]
    kept = set(was_at.values())
    for index, (name, _) in enumerate(old.marks):
        if index not in kept:
            yield edit(name, say("edit.row_removed", file=new.file)), None
