"""The names that every template of a kit can use."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from generator.checks.variants import variant_tables
from generator.diagnostics import did_you_mean
from generator.model.kit import Kit
from generator.model.neighbours import neighbour_list
from generator.model.table import Table
from generator.model.views import Cell, RowView


class Neighbour(NamedTuple):
    name: Cell
    kind: str
    one_way: bool


class ListedSpace(NamedTuple):
    name: Cell
    row: RowView
    neighbours: list[Neighbour]


class _RefereeOnCall:
    """Few templates ask the referee, whose rules of play and odds are slow to import."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    @cached_property
    def _referee(self) -> object:
        from generator.kinds.sheet.referee.view import Referee

        return Referee(self._kit)

    def __getattr__(self, name: str) -> object:
        return getattr(self._referee, name)

    def __dir__(self) -> list[str]:
        return dir(self._referee)


def template_scope(kit: Kit, errata: Sequence[object] = ()) -> dict[str, object]:
    settings = kit.settings

    def neighbours(table: str) -> list[ListedSpace]:
        if table not in kit.tables:
            raise LookupError(f'There is no table "{table}". {did_you_mean(table, kit.tables)}')
        return _listed_spaces(kit.tables[table])

    return {
        "kit": {
            "title": kit.title,
            "subtitle": settings.subtitle,
            "version": settings.version,
            "credit": settings.credit,
        },
        "theme": settings.theme,
        "low_ink": settings.print.low_ink,
        "facts": kit.facts,
        "tables": _row_views(kit.tables),
        "neighbours": neighbours,
        "variant": lambda name: _row_views(variant_tables(kit, name)),
        "referee": _RefereeOnCall(kit),
        "errata": errata,
    }


def _row_views(tables: Mapping[str, Table]) -> dict[str, list[RowView]]:
    return {name: [RowView(row) for row in table.rows] for name, table in tables.items()}


def _listed_spaces(table: Table) -> list[ListedSpace]:
    return [
        ListedSpace(
            Cell(space.name, space.row.place()),
            RowView(space.row),
            [
                Neighbour(Cell(m.name, m.place), Cell(m.kind, m.place), m.one_way)
                for m in space.mentions
            ],
        )
        for space in neighbour_list(table).spaces
    ]
