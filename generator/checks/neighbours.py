"""Checks every neighbour list. One slip gives one finding, at the row where it was made."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache

from generator.checks.inspection import Inspection, line_of, listed
from generator.diagnostics import Finding, did_you_mean, error, rows_named, suggesting, warning
from generator.model.grid import GridTable
from generator.model.links import LAND, Mention, NeighbourList, Space, name_column
from generator.model.names import fold
from generator.model.near_misses import near_miss, without_accents
from generator.model.neighbours import NEIGHBOUR_COLUMNS, kit_maps, list_column

Exits = Mapping[str, Sequence[str]]
# Beyond this many rows that lack a link back, no guess is made at which of them was meant.
_MAX_CANDIDATES = 50
_MAX_COMPARED = 400


def cut_off_groups(exits: Exits) -> list[list[str]]:
    """The connected groups of spaces that cannot be reached from the best start, in row order."""
    entrances: dict[str, list[str]] = {space: [] for space in exits}
    for space, others in exits.items():
        for other in others:
            entrances[other].append(space)
    # Play goes on where pieces can come and go. A map with no such part, as a race, has a start.
    loops = [s for s in exits if any(s in exits[other] for other in exits[s])]
    main = _widest(loops if 2 * len(loops) > len(exits) else list(exits), exits)
    either_way = {space: [*exits[space], *entrances[space]] for space in exits}
    order = {space: number for number, space in enumerate(exits)}
    groups = []
    for space in exits:
        if space not in main:
            group = _flood(space, either_way, main)
            main |= group
            groups.append(sorted(group, key=order.__getitem__))
    return groups


def _widest(starts: Sequence[str], exits: Exits) -> set[str]:
    widest: set[str] = set()
    seen: set[str] = set()
    for start in starts:
        if start not in seen:
            reach = _flood(start, exits, ())
            seen |= reach
            widest = max(widest, reach, key=len)
    return widest


def _flood(start: str, exits: Exits, barred: Container[str]) -> set[str]:
    found, frontier = {start}, [start]
    while frontier:
        for other in exits[frontier.pop()]:
            if other not in found and other not in barred:
                found.add(other)
                frontier.append(other)
    return found


def check_neighbour_lists(inspection: Inspection) -> None:
    kit = inspection.kit
    maps, checked = kit_maps(kit), set()
    joined = {c.map_table: c.links_table for c in kit.settings.components.values() if c.links_table}
    for name, table in kit.tables.items():
        if not table.column("name") and table.column(*NEIGHBOUR_COLUMNS) == table.columns[0]:
            message = f"{table.file} lists neighbours, but not whose they are."
            hint = 'Add a column "name", or give that header to the column of names.'
            inspection.findings.append(error("blank-name", message, table.place, hint))
        elif isinstance(table, GridTable):
            _pass_on(inspection, table.grid.findings)
        elif name in maps:
            if id(maps[name].table) not in checked:
                _MapCheck(inspection, maps[name]).run()
            checked.add(id(maps[name].table))
        elif name in joined.values():
            message = f"{table.file} is to list links, but has only one column."
            hint = 'Give each link a row, under the headers "from" and "to".'
            inspection.findings.append(error("no-neighbours-column", message, table.place, hint))
        elif name in kit.map_tables and name not in joined:
            near = did_you_mean("neighbours", table.columns).removeprefix("Did you mean ")
            hint = (
                'Add it, with cells such as "Harbour; Island (Sea)". Or give each link a row, '
                'under the headers "from" and "to".'
            )
            hint = f'Rename the column {near[:-1]} to "neighbours".' if near else hint
            message = f'{table.file} is a board, but has no column "neighbours".'
            inspection.findings.append(error("no-neighbours-column", message, table.place, hint))


def _pass_on(inspection: Inspection, findings: Iterable[Finding]) -> None:
    for finding in findings:
        is_slip = finding.severity == "error"
        (inspection.report_slip if is_slip else inspection.findings.append)(finding)


class _MapCheck:
    """Spaces go by their folded names."""

    def __init__(self, inspection: Inspection, listed_map: NeighbourList) -> None:
        self._inspection, self._map = inspection, listed_map
        self._report = inspection.report_slip
        self._name_column = name_column(listed_map.table)
        self._list_column = list_column(listed_map.table)
        self._spaces: dict[str, Space] = {}
        self._links: dict[str, dict[str, Mention]] = defaultdict(dict)
        self._doubles: dict[tuple[str, str], list[Mention]] = defaultdict(list)
        """The routes from one space to another, after the first."""
        self._listed_by: dict[str, list[str]] = defaultdict(list)
        self._unknown: dict[str, dict[str, Mention]] = defaultdict(dict)
        """A name that is no space, to the spaces that list it."""
        self._repeated: set[str] = set()
        self._explained: set[tuple[str, str]] = set()
        """(a, b): a finding already accounts for a not listing b."""

    def run(self) -> None:
        before = len(self._inspection.findings)
        nameless = list(self._read_names())
        if self._map.findings is None:
            self._compare_lists(nameless)
        else:
            _pass_on(self._inspection, self._map.findings)
            self._find_misspelt_ends()
        if not any(f.severity == "error" for f in self._inspection.findings[before:]):
            self._check_reach()

    def _compare_lists(self, nameless: Iterable[Space]) -> None:
        self._read_links()
        for space in nameless:
            self._explain_nameless(space)
        for mentions in self._unknown.values():
            if not self._is_misnamed_row(mentions):
                self._report_unknown(mentions)
        self._check_both_ends()

    def _find_misspelt_ends(self) -> None:
        """Where only the links name the spaces, a slip in a name would make a new space."""
        if not self._map.is_implied or len(self._spaces) > _MAX_COMPARED:
            return
        near: dict[str, set[str]] = defaultdict(set)
        for link in self._map.links:
            near[link.a].add(link.b)
            near[link.b].add(link.a)
        rank = {s.name: (len(near[s.name]), -s.row.number) for s in self._map.spaces}
        for space in self._map.spaces:
            # The rarer of the two is blamed. Two that are linked cannot be one.
            others = [n for n in rank if rank[n] > rank[space.name] and n not in near[space.name]]
            meant = next((n for n in others if _bare(n) == _bare(space.name)), None)
            if not meant and len(near[space.name]) < 2:
                meant = near_miss(space.name, others)
            if meant:
                message = f'"{space.name}" may be a slip for "{meant}", and would be a new space.'
                hint = (
                    f"{suggesting(meant)} If they are two spaces, list all spaces in a table "
                    "of their own, or accept this finding."
                )
                place = space.row.place(next(iter(space.row.cells)))
                self._report(error("unknown-space", message, place, hint, space.name))

    def _read_names(self) -> Iterator[Space]:
        """Yields the rows that have no name of their own."""
        for space in self._map.spaces:
            place = space.row.place(self._name_column)
            if not space.name:
                hint = "Name the space, or remove the row."
                self._report(error("blank-name", "This space has no name.", place, hint))
                yield space
            elif (first := self._spaces.setdefault(fold(space.name), space)) is not space:
                message = f'"{space.name}" is already in {line_of(first.row.place(), place)}.'
                hint = "Give each space a name of its own, and list all its neighbours in one row."
                self._report(error("duplicate-space", message, place, hint, space.name))
                self._repeated.add(fold(space.name))
                yield space

    def _read_links(self) -> None:
        for key, space in self._spaces.items():
            for mention in space.mentions:
                other = fold(mention.name)
                if other in self._repeated and (other == key or other in self._links[key]):
                    continue
                if other == key:
                    message, hint = f"{space.name} lists itself.", "Remove it from its own list."
                    self._report(error("self-link", message, mention.place, hint, space.name))
                elif other not in self._spaces:
                    self._unknown[other].setdefault(key, mention)
                elif mention.is_route and (first := self._links[key].get(other)) and first.is_route:
                    self._doubles[key, other].append(mention)
                elif other in self._links[key]:
                    message = f'{space.name} lists "{mention.name}" twice.'
                    hint = "Remove one. For a double route, give each a length or a colour."
                    finding = warning("duplicate-link", message, mention.place, hint, space.name)
                    if _kind(first := self._links[key][other]) != _kind(mention):
                        message = f"{message[:-1]}: as {_kind(first)} and as {_kind(mention)}."
                        finding = error(
                            "link-kinds-differ", message, mention.place, hint, space.name
                        )
                    self._report(finding)
                else:
                    self._links[key][other] = mention
                    self._listed_by[other].append(key)

    def _explain_nameless(self, space: Space) -> None:
        """Its neighbours list it by the name that it should have: that is the same slip."""
        key = fold(space.name)
        # Of two rows with one name, either may be the misnamed one.
        near = {key, *self._links[key], *(fold(mention.name) for mention in space.mentions)}
        fitting = [n for n in self._unknown_near(near) if self._unknown[n].keys() <= near]
        if fitting:
            del self._unknown[max(fitting, key=lambda name: (len(self._unknown[name]), name))]

    def _unknown_near(self, keys: Iterable[str]) -> set[str]:
        spaces = (self._spaces[key] for key in keys if key in self._spaces)
        return {fold(m.name) for s in spaces for m in s.mentions if fold(m.name) in self._unknown}

    def _is_misnamed_row(self, mentions: dict[str, Mention]) -> bool:
        """Whether all neighbours of one row agree on another name for it."""
        if len(mentions) < 2:
            return False
        for key in self._unanswered(next(iter(mentions))):
            if not self._listed_by[key] and self._links[key].keys() >= mentions.keys():
                space, spelt = self._spaces[key], next(iter(mentions.values())).name
                message = f'No space lists "{space.name}", but its neighbours list "{spelt}".'
                rows = rows_named(mention.place.line or 0 for mention in mentions.values())
                hint = f"{suggesting(spelt)} If you renamed it, change it in {rows} too."
                place = space.row.place(self._name_column)
                self._report(error("unknown-space", message, place, hint, space.name))
                self._explained |= {(other, key) for other in mentions}
                return True
        return False

    def _report_unknown(self, mentions: dict[str, Mention]) -> None:
        first, *others = (self._spaces[key].name for key in mentions)
        mention = next(iter(mentions.values()))
        hint = ""
        for key in mentions:
            meant = self._meant(fold(mention.name), self._unanswered(key))
            self._explained |= {(key, other) for other in meant}
            if meant and not hint:
                hint = suggesting("; ".join(self._spaces[k].name for k in meant))
        message = f'{first} lists "{mention.name}", which is not a space.'
        if others:
            message += f" So {'do' if others[1:] else 'does'} {listed(others)}."
        remedy = "Add a row for it, or correct the name."
        if not hint:
            names = [space.name for space in self._spaces.values()]
            hint = remedy if others else self._inspection.suggest(mention.name, names, remedy)
        self._report(error("unknown-space", message, mention.place, hint, mention.name))

    def _unanswered(self, key: str) -> list[str]:
        """The spaces that list `key`, and that it should list in turn."""
        return [
            other
            for other in self._listed_by[key]
            if other not in self._links[key]
            and not self._links[other][key].one_way
            and (key, other) not in self._explained
            and self._repeated.isdisjoint((key, other))
        ]

    @staticmethod
    def _meant(typed: str, candidates: Collection[str]) -> list[str]:
        if len(candidates) > _MAX_CANDIDATES:
            return []
        run_together = sorted((name for name in candidates if name in typed), key=typed.index)
        only = list(candidates) if len(candidates) == 1 else []
        return run_together or get_close_matches(typed, candidates, n=1) or only

    def _check_both_ends(self) -> None:
        for key, space in self._spaces.items():
            missing = self._unanswered(key)
            if len(missing) > 1 and not self._links[key]:
                names = [self._spaces[other].name for other in missing]
                message = f"{space.name} lists no neighbour, but {listed(names)} list it."
                place, hint = space.row.place(self._list_column), f"Write: {'; '.join(names)}"
                self._report(error("one-way-link", message, place, hint, space.name))
            else:
                for other in missing:
                    self._report_one_way(self._spaces[other], space, self._links[other][key])
            for other, mention in self._links[key].items():
                back = self._links[other].get(key)
                if back and space.row.number <= self._spaces[other].row.number:
                    self._compare_ends(space, mention, self._spaces[other], back)

    def _report_one_way(self, space: Space, other: Space, mention: Mention) -> None:
        message = f'{space.name} lists "{other.name}", but {other.name} does not list {space.name}.'
        hint = (
            f"Add {space.name} in {line_of(other.row.place(), mention.place)}, or remove "
            f'{other.name} here. If it is meant, write "{other.name} (one-way)".'
        )
        self._report(error("one-way-link", message, mention.place, hint, space.name))

    def _compare_ends(self, space: Space, there: Mention, other: Space, back: Mention) -> None:
        pair = fold(space.name), fold(other.name)
        said = " and ".join(sorted(map(_kind, (there, *self._doubles[pair]))))
        answered = " and ".join(sorted(map(_kind, (back, *self._doubles[pair[1], pair[0]]))))
        if said != answered:
            message = (
                f'{space.name} lists "{other.name}" as {said}, but {other.name} lists '
                f"{space.name} as {answered} in {line_of(back.place, there.place)}."
            )
            hint = "Write the same in brackets at both ends. List a one-way link only at its start."
            self._report(error("link-kinds-differ", message, there.place, hint, space.name))

    def _check_reach(self) -> None:
        exits = {
            key: [other for m in space.mentions if (other := fold(m.name)) in self._spaces]
            for key, space in self._spaces.items()
        }
        for group in cut_off_groups(exits):
            first = self._spaces[group[0]]
            names = listed([self._spaces[key].name for key in group])
            message = f"{names} cannot be reached from the rest of the map."
            hint = "Add a link that leads there. If it is meant, accept this finding."
            place = first.row.place(self._list_column)
            self._inspection.findings.append(
                warning("unreachable-space", message, place, hint, first.name)
            )


@lru_cache(maxsize=_MAX_COMPARED)
def _bare(name: str) -> str:
    """The same for `St. Louis` and `St Louis`. Between figures a sign may matter."""
    return re.sub(r"(?<!\d)[-., ]|[-., ](?!\d)", "", without_accents(fold(name)))


def _kind(mention: Mention) -> str:
    kind = "" if mention.is_route and mention.kind == LAND else mention.kind
    length = "" if mention.length is None else f"{mention.length:g}"
    return ", ".join(filter(None, (kind, length, mention.colour, "one-way" * mention.one_way)))
