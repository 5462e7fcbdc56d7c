"""What a kit declares should hold, and the findings that it accepts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal

from generator.model.settings import Parsed, Section


def _one_or_more(value: object) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    if not all(type(item) in (str, int, float) for item in items):
        raise ValueError('Write a name in quotes, or a list of them: ["this", "that"].')
    return tuple(str(item).strip() for item in items)


Names = Annotated[tuple[str, ...], Parsed(_one_or_more)]
Amount = float | str
"""A number, or an expression that gives one."""
Cells = Mapping[str, str | float]
"""Column to cell text."""


@dataclass(frozen=True, kw_only=True)
class ColumnRule(Section):
    """What holds for the cells of one column. Only `required` minds a blank cell."""

    required: bool = False
    type: Literal["text", "number", "whole number", "yes or no"] = "text"
    min: Amount | None = None
    max: Amount | None = None
    one_of: Names = ()
    pattern: Names = ()
    unique: bool = False
    refers_to: Names = ()
    """Each is `table.column`, or a table, for the column that names its rows."""
    per: Names = ()
    """`unique` and `refers_to` look only at rows that agree in these columns."""
    separator: str = ""
    """Makes the cell a list, each of whose items is checked."""
    spelling: bool | str = False
    """Columns that give the same word here are compared with each other."""
    where: str = ""


@dataclass(frozen=True, kw_only=True)
class TableRules(Section):
    """A `[checks.tables.NAME]` section."""

    rows: Amount | None = None
    named_by: Names = ()
    """The columns that together name a row. No two rows may agree in all of them."""
    columns: Mapping[str, ColumnRule | tuple[ColumnRule, ...]] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Invariant(Section):
    """A `[[checks.rules]]` entry: it holds once, for each row, or for each group of rows."""

    SHORT_FOR = "holds"

    holds: str
    message: str = ""
    hint: str = ""
    table: str = ""
    where: str = ""
    per: Names = ()
    severity: Literal["error", "warning", "note"] = "error"


@dataclass(frozen=True, kw_only=True)
class Checks(Section):
    """The `[checks]` section."""

    aliases: Mapping[str, Names] = field(default_factory=dict)
    """A name, to its other names."""
    different: tuple[Names, ...] = ()
    """Groups of names that look alike and are meant to."""
    tables: Mapping[str, TableRules] = field(default_factory=dict)
    rules: tuple[Invariant, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Acceptance(Section):
    """An `[[accept]]` entry."""

    code: str
    reason: str
    about: Names = ()
    """The finding's subject, or a name that its message quotes."""
    file: str = ""
    where: Cells = field(default_factory=dict)
    """Cells of the row at which the finding stands."""
    topic: Names = ()
    """For sheets, to print it beside what it concerns."""


@dataclass(frozen=True, kw_only=True)
class Change(Section):
    """One step of a variant. It removes, swaps, adds and sets, in that order."""

    table: str = ""
    column: str = ""
    where: Cells = field(default_factory=dict)
    remove: Names = ()
    swap: Cells = field(default_factory=dict)
    add: Names = ()
    set: Cells = field(default_factory=dict)
    """For the rows that this step swaps in or adds; without any, for all rows that fit `where`."""


@dataclass(frozen=True, kw_only=True)
class Variant(Section):
    """A `[variants.NAME]` section. Its `table`, `column` and `where` serve all its changes."""

    title: str = ""
    based_on: Names = ()
    table: str = ""
    column: str = ""
    where: Cells = field(default_factory=dict)
    changes: tuple[Change, ...] = ()
    facts: Mapping[str, bool | float | str] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Placing(Section):
    """A piece on a space. With `table`, the other keys name its columns, and each row is one."""

    piece: str
    component: str = ""
    """Needed only where pieces of two components share a name."""
    on: str = ""
    count: int | str = 1
    table: str = ""
    where: str = ""


@dataclass(frozen=True, kw_only=True)
class Supply(Section):
    """The amounts in a column are laid out in counters, all at the same time."""

    table: str
    column: str
    where: str = ""
    counters: str
    """A component."""
    counters_where: str = ""
    worth: str = ""
    """The column that says how much a counter stands for. Without it, each is one."""
    each_player: bool = False
    """It must hold for each player of `[play]`, whom the two conditions know as `player`."""


@dataclass(frozen=True, kw_only=True)
class Setup(Section):
    """The `[setup]` section."""

    spaces: Names = ()
    """Where the spaces are named, as in `refers_to`. By default, in the neighbour lists."""
    pieces: tuple[Placing, ...] = ()
    supply: tuple[Supply, ...] = ()
    each_player: Names | None = None
    """The components in which every player of `[play]` needs a piece. By default, in any one."""
