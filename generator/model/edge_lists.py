"""Reads an edge list, and tells a link that is listed from both ends from a double route."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, KitError, did_you_mean, error, for_all, note, warning
from generator.model.edge_headers import EdgeColumns, edge_columns
from generator.model.link_colours import ANY, colour_names, is_initial
from generator.model.links import (
    Link,
    Mention,
    NeighbourList,
    Space,
    described,
    in_lanes,
    name_column,
)
from generator.model.names import fold
from generator.model.table import Row, Table, certain_number, parse_truth

_BLANKS = ("", "-", "–", "—")
_BETWEEN_COLOURS = re.compile(r"[/;&+|]|,(?![^(]*\))| and ")
_MOST_GUESSES = 20
_NEARLY_ALL = 0.75
"""Where this share of the pairs is listed from both ends, the others should be too."""


class _Edge(NamedTuple):
    """One row."""

    start: str
    to: Mention

    @property
    def row(self) -> int:
        return self.to.place.line or 0

    @property
    def named(self) -> str:
        return f"{self.start} – {self.to.name}"


class _Pair(NamedTuple):
    """The rows that join two spaces, by the end that they name first."""

    there: list[_Edge]
    back: list[_Edge]

    @property
    def is_mirrored(self) -> bool:
        there, back = (Counter(edge.to.traits for edge in side) for side in self)
        return there == back

    @property
    def is_one_way(self) -> bool:
        return all(edge.to.one_way for edge in (*self.there, *self.back))


def edge_list(table: Table, spaces: Table | None, hide: Collection[str]) -> NeighbourList:
    """`spaces` has a row for each space. Without it, the spaces are those that the links name."""
    return _Reader(table, spaces, edge_columns(table, hide)).read()


class _Reader:
    def __init__(self, table: Table, spaces: Table | None, columns: EdgeColumns) -> None:
        self._table, self._own_table, self._columns = table, spaces, columns
        self._colours = colour_names({c for row in table.rows for c in self._typed_colours(row)})
        self._findings: dict[tuple[str, str], list[Finding]] = {}
        self._listed = (
            [(row.get(name_column(spaces)), row) for row in spaces.rows] if spaces else []
        )
        self._names = {fold(name): name for name, _ in reversed(self._listed)}
        self._ways = Counter(map(self._way, table.rows))
        self._unknown: set[str] = set()

    def _report(self, finding: Finding, cause: str = "") -> None:
        """Those of one code and cause become one finding."""
        self._findings.setdefault((finding.code, cause), []).append(finding)

    def read(self) -> NeighbourList:
        pairs: dict[frozenset[str], _Pair] = {}
        for edge in self._edges():
            pair = pairs.setdefault(frozenset((edge.start, edge.to.name)), _Pair([], []))
            pair[bool(pair.there) and edge.start != pair.there[0].start].append(edge)
        edges = list(self._once_each(list(pairs.values())))
        mentions: dict[str, list[Mention]] = {name: [] for name, _ in self._listed}
        for start, to in edges:
            mentions[start].append(to)
            mentions[to.name] += [] if to.one_way else [to._replace(name=start)]
        self._note_initials()
        links: list[Link] = [to.link(start, to.name) for start, to in edges]
        return NeighbourList(
            tuple(Space(name, tuple(mentions[name]), row) for name, row in self._listed),
            in_lanes(links),
            self._own_table or self._table,
            tuple(map(for_all, self._findings.values())),
            is_implied=not self._own_table,
        )

    def _edges(self) -> Iterator[_Edge]:
        for row in self._table.rows:
            start, end = (self._space(row, column) for column in self._columns[:2])
            if start and start == end:
                message, hint = f"This links {start} to itself.", "Correct or remove the row."
                self._report(error("self-link", message, row.place(self._columns.end), hint, start))
            elif start and end:
                yield from (_Edge(start, mention) for mention in self._mentions(end, row))

    def _space(self, row: Row, column: str) -> str:
        """Its name as first spelt. Empty if there is no such space."""
        name, place = " ".join(row.get(column).split()), row.place(column)
        if not name:
            hint = "Name both of its spaces, or remove the row."
            self._report(error("blank-name", "This link lacks an end.", place, hint))
        elif fold(name) in self._names:
            return self._names[fold(name)]
        elif self._own_table:
            self._unknown.add(fold(name))
            known = self._names.values() if len(self._unknown) <= _MOST_GUESSES else ()
            message = f'"{name}" is not a space of {self._own_table.file}.'
            hint = did_you_mean(name, known, "Add a row for it there, or correct the name.")
            self._report(error("unknown-space", message, place, hint, name), fold(name))
        else:
            self._names[fold(name)] = name
            # The row's other cells, such as its colour, are the link's and not the space's.
            self._listed.append((name, row._replace(cells={column: name})))
            return name
        return ""

    def _way(self, row: Row) -> tuple[str, str]:
        return fold(row.get(self._columns.start)), fold(row.get(self._columns.end))

    def _typed_colours(self, row: Row) -> list[str]:
        """One row may hold a double route: as `red/blue`, or in a second column."""
        cells = (row.get(self._columns.colour), row.get(self._columns.second_colour))
        parts = (part.strip() for cell in cells for part in _BETWEEN_COLOURS.split(cell))
        return [part for part in parts if fold(part) not in (*_BLANKS, "none")]

    def _mentions(self, name: str, row: Row) -> list[Mention]:
        columns = self._columns
        words = [row.get(columns.kind), *(c for c in columns.flags if self._says_yes(row, c))]
        words += ["one-way"] * self._says_yes(row, columns.one_way)
        mention = described(name, "; ".join(words), row.place(columns.end))
        if (length := self._length(row)) is not None:
            mention = mention._replace(length=length)
        colours = [self._colour(typed, row) for typed in self._typed_colours(row)] or [
            mention.colour
        ]
        # Where both halves have their row, "double" only says so again.
        is_alone = self._ways[self._way(row)] == len(colours) == 1
        colours *= 2 if self._says_yes(row, columns.double) and is_alone else 1
        return [mention._replace(colour=colour) for colour in colours]

    def _colour(self, typed: str, row: Row) -> str:
        if (colour := self._colours[typed]) is None:
            hint = (
                'Write a name such as "red", a code such as "#8a1c1c", or "any". '
                'If the column names lines or kinds of link, head it "kind".'
            )
            place = row.place(self._columns.colour or self._columns.second_colour)
            self._report(error("bad-colour", f'"{typed}" is not a colour.', place, hint))
        return colour or ""

    def _says_yes(self, row: Row, column: str | None) -> bool:
        cell = fold(row.get(column))
        truth = {fold(column or "?"): True, "x": True, "y": True, "1": True, "n": False, "0": False}
        answer = False if cell in _BLANKS else truth.get(cell, parse_truth(cell))
        if answer is None:
            message = f'"{row.get(column)}" is neither yes nor no.'
            hint = 'Write yes or no. Anything else about a link can go in a column "kind".'
            self._report(error("bad-link", message, row.place(column), hint), column or "")
        return bool(answer)

    def _length(self, row: Row) -> float | None:
        cell, place = row.get(self._columns.length), row.place(self._columns.length)
        try:
            length = certain_number(cell, place)
        except KitError as doubt:
            self._report(doubt.findings[0])
            return None
        if cell not in _BLANKS and (length is None or length < 0):
            hint = "Give a number without a unit, such as 3, or leave the cell blank."
            self._report(error("bad-link", f'"{cell}" is no length for a link.', place, hint))
            return None
        return length

    def _once_each(self, pairs: Sequence[_Pair]) -> Iterator[_Edge]:
        """Most of the table shows whether it lists a link once, or from both ends."""
        two_way = [pair for pair in pairs if not pair.is_one_way]
        mirrored = sum(pair.is_mirrored for pair in two_way)
        is_twice = mirrored > 0 and mirrored >= _NEARLY_ALL * len(two_way)
        has_doubles = any(len(side) > 1 for pair in pairs for side in pair)
        for pair in pairs:
            first = pair.there[0]
            if pair.is_mirrored:
                if not (is_twice or pair.is_one_way):
                    self._doubt_mirror(pair, has_doubles)
                yield from (e._replace(to=e.to._replace(one_way=False)) for e in pair.there)
                continue
            if is_twice and not pair.is_one_way:
                self._report_unmirrored(pair)
            elif pair.back and not pair.is_one_way and not _differ_in_look(pair):
                self._report_unclear(pair)
            elif _is_repeated(pair.there):
                message = f"{first.named} is also in row {first.row}, so it is a double route."
                place, hint = pair.there[1].to.place, "If it is one link, remove this row."
                self._report(warning("duplicate-link", message, place, hint, first.start))
            yield from (*pair.there, *pair.back)

    def _doubt_mirror(self, pair: _Pair, has_doubles: bool) -> None:
        first, again = pair.there[0], pair.back[0]
        if first.to.is_route and (has_doubles or first.to.colour in (ANY, "grey")):
            self._report_unclear(pair)
        elif first.to.is_route:
            message = f"{again.named} is taken for the same link as row {first.row}."
            hint = "For a double route, write both rows the same way round."
            self._report(note("mirrored-link", message, again.to.place, hint))

    def _report_unclear(self, pair: _Pair) -> None:
        first, again = pair.there[0], pair.back[0]
        message = f"{again.named} may be the link of row {first.row} again, or a second route."
        hint = (
            "If it is the same link, remove one row. For a double route, write both the same way "
            'round. If each leads one way only, write "one-way" in a column "kind".'
        )
        self._report(error("unclear-link", message, again.to.place, hint, first.start))

    def _report_unmirrored(self, pair: _Pair) -> None:
        first = pair.there[0]
        if pair.back:
            message = f"{pair.back[0].named} does not agree with {first.named} in row {first.row}."
            hint = "This table lists each link from both ends. Write the same for both."
            place = pair.back[0].to.place
            self._report(error("link-kinds-differ", message, place, hint, first.start), first.named)
        else:
            message = f"Other links are listed from both ends, but {first.named} only from one."
            hint = (
                f"Add a row from {first.to.name} to {first.start}, or remove this one. "
                'If it leads one way only, write "one-way" in a column "kind".'
            )
            self._report(error("one-way-link", message, first.to.place, hint, first.start))

    def _note_initials(self) -> None:
        read = sorted(f"{cell} {name}" for cell, name in self._colours.items() if is_initial(cell))
        if read:
            message = f"The initials are read as these colours: {', '.join(read)}."
            place = self._table.place._replace(column=self._columns.colour or "")
            self._report(note("colour-initials", message, place, "For another, write its name."))


def _is_repeated(edges: Sequence[_Edge]) -> bool:
    """A plain link in two rows may well be a slip."""
    first, second = edges[0], edges[min(1, len(edges) - 1)]
    return first.row != second.row and first.to[:3] == second.to[:3] and not first.to.is_route


def _differ_in_look(pair: _Pair) -> bool:
    """A red route and a blue one are two, whichever way round they are written."""
    there, back = ({(edge.to.kind, edge.to.colour) for edge in side} for side in pair)
    return there.isdisjoint(back)
