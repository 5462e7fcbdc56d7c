"""The names that every template of a kit can use."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from generator.checks.variants import variant_tables
from generator.diagnostics import did_you_mean
from generator.model.kit import Kit
from generator.model.link_colours import colour_words
from generator.model.links import Mention, NeighbourList
from generator.model.neighbours import map_of
from generator.model.reads import Reads, Watched, note_again, note_read, recording
from generator.model.table import Table
from generator.model.views import Cell, RowView
from generator.templating.named_rows import NamedRows

_RULES = ("combat", "rolls", "play", "setup", "accept")


class Neighbour(NamedTuple):
    name: Cell
    kind: str
    one_way: bool
    length: float | str
    """Empty if it has none."""
    colour: str


class ListedSpace(NamedTuple):
    name: Cell
    row: RowView
    neighbours: list[Neighbour]


class _RefereeOnCall:
    """The referee keeps its results, so whoever asks it has read all that it has read."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._reads = Reads(settings=set(_RULES))

    @cached_property
    def _referee(self) -> object:
        # Few templates ask it, and the rules of play and the odds take 0.05 s to import.
        from generator.kinds.sheet.referee.view import Referee

        return Referee(self._kit)

    def __getattr__(self, name: str) -> object:
        member = self._recorded(lambda: getattr(self._referee, name))
        return (lambda *a, **k: self._recorded(member, *a, **k)) if callable(member) else member

    def __dir__(self) -> list[str]:
        return dir(self._referee)

    def _recorded(
        self, ask: Callable[..., object], /, *arguments: object, **more: object
    ) -> object:
        with recording() as reads:
            answer = ask(*arguments, **more)
        self._reads.add(replace(reads, values=[]))
        note_again(self._reads)
        return answer


def template_scope(kit: Kit, errata: Sequence[object] = ()) -> dict[str, object]:
    settings = kit.settings

    def neighbours(table: str) -> list[ListedSpace]:
        if table not in kit.tables:
            raise LookupError(f'There is no table "{table}". {did_you_mean(table, kit.tables)}')
        if (listed := map_of(kit, kit.tables[table])) is None:
            raise LookupError(f'The table "{table}" lists no neighbours and no links.')
        boards = (c for c in settings.components.values() if table in (c.map_table, c.links_table))
        note_read("tables", table, *(name for c in boards for name in c.tables.values()))
        return _listed_spaces(listed)

    def variant(name: str) -> dict[str, NamedRows]:
        note_read("settings", "variants")
        return _row_views(variant_tables(kit, name))

    referee: Any = _RefereeOnCall(kit)

    def rule(*names: str) -> object:
        """A function, so that it leaves a column called "rule" its name."""
        return referee.rule(*names)

    about = {key: getattr(settings, key) for key in ("subtitle", "version", "credit")}
    return {
        "kit": Watched("settings", {"title": kit.title, **about}),
        "theme": settings.theme,
        "low_ink": settings.print.low_ink,
        "facts": kit.facts,
        "tables": _row_views(kit.tables),
        "neighbours": neighbours,
        "variant": variant,
        "referee": referee,
        "rule": rule,
        "errata": errata,
    }


def _row_views(tables: Mapping[str, Table]) -> dict[str, NamedRows]:
    return Watched("tables", {name: NamedRows(table) for name, table in tables.items()})


def _listed_spaces(listed: NeighbourList) -> list[ListedSpace]:
    def neighbour(to: Mention) -> Neighbour:
        length, colour = (
            "" if to.length is None else to.length,
            to.colour and colour_words(to.colour),
        )
        return Neighbour(
            Cell(to.name, to.place), Cell(to.kind, to.place), to.one_way, length, colour
        )

    return [
        ListedSpace(Cell(name, row.place()), RowView(row), list(map(neighbour, mentions)))
        for name, mentions, row in listed.spaces
    ]
