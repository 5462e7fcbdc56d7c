"""What all checks share: the kit, the findings so far, and ways to look things up."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from pathlib import PureWindowsPath

from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.model.cells import other_spellings
from generator.model.checks import Cells
from generator.model.grid import GridTable
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.table import Row, Shown, Table, parse_number
from generator.model.translation import original_kit

_MAX_LISTED = 8
# Finding the nearest of thousands of names is slow, so a flood of findings gets plain hints.
MAX_NAMES_SEARCHED = 100_000
_NAMES_THAT_TELL_A_LIST = 50


def joined(cells: Iterable[str]) -> str:
    return " / ".join(cell for cell in cells if cell)


def listed(names: Sequence[str], last: str = "and") -> str:
    """`"a", "b" and "c"`, cut short when it is long."""
    quoted = [f'"{name}"' for name in names[:_MAX_LISTED]]
    if len(names) > _MAX_LISTED:
        quoted.append(f"{len(names) - _MAX_LISTED} more")
    return f"{', '.join(quoted[:-1])} {last} {quoted[-1]}" if len(quoted) > 1 else "".join(quoted)


def line_of(place: Place, seen_from: Place) -> str:
    is_same = (place.file, place.sheet) == (seen_from.file, seen_from.sheet)
    if is_same and not place.file.endswith(".toml"):
        return f"row {place.line}"
    return str(place._replace(column=""))


class Inspection:
    """One run of the checks over a kit, or over one of its variants."""

    def __init__(self, kit: Kit, findings: list[Finding]) -> None:
        self.kit = kit = original_kit(kit)
        self.findings = findings
        self.blamed: set[Place] = set()
        """Cells and rows with a reported slip. What fails because of it is not reported again."""
        self.doubted: set[Place] = set()
        """Cells whose wrong value is not accepted. A rule that reads one waits for its mending."""
        self.results: dict[tuple[str, str], object] = {}
        """Of expressions that read no table. They hold for the kit's variants too."""
        grids = (table.grid for table in kit.tables.values() if isinstance(table, GridTable))
        numbers = (space.name for grid in grids for space in grid.spaces)
        self._main_names = {other: fold(n) for n in numbers for other in other_spellings(n)}
        self._main_names |= {
            fold(alias): fold(name)
            for name, aliases in kit.settings.checks.aliases.items()
            for alias in aliases
        }
        self._comparables: dict[str, str | float] = {}
        self._names_searched = 0
        self._naming_columns: dict[object, Sequence[str]] = {}
        self._hints: dict[tuple[object, ...], str] = {}

    @property
    def lacks_a_table(self) -> bool:
        """A name that is not found may then be in the table that could not be read."""
        kit = self.kit
        is_missing = any(finding.code == "missing-file" for finding in kit.findings)
        is_unread = any(name not in kit.tables for name in kit.settings.tables)
        return is_missing or is_unread or kit.lacks_a_component

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """A mistake in one declaration ends only that declaration's check."""
        try:
            yield
        except KitError as problem:
            self.findings += problem.findings

    def report_slip(self, finding: Finding) -> None:
        self.findings.append(finding)
        self.blamed |= {finding.place, finding.place._replace(column="")}

    def is_faulty(self, row: Row) -> bool:
        return row.place() in self.blamed

    def identity(self, name: str) -> str:
        """The same for a name and its aliases, in any letter case."""
        folded = fold(name)
        return self._main_names.get(folded, folded)

    def comparable(self, value: object) -> str | float:
        """As `identity`, and the same for `2`, `"2"`, `"2.0"` and a 2 that is shown as `2 VP`."""
        if isinstance(value, Shown) and value.stored is not None:
            return value.stored
        text = str(value)
        if text not in self._comparables:
            number = parse_number(text)
            name = self.identity(text)
            self._comparables[text] = self._stored.get(name, name) if number is None else number
        return self._comparables[text]

    @cached_property
    def _stored(self) -> dict[str, float]:
        """The numbers of workbooks, by how they are shown."""
        rows = (row for table in self.kit.tables.values() for row in table.rows)
        shown = (cell for row in rows for cell in row.cells.values() if isinstance(cell, Shown))
        return {
            self.identity(cell): cell.stored for cell in shown if cell and cell.stored is not None
        }

    def fits(self, row: Row, cells: Cells) -> bool:
        return all(self.comparable(row.get(c)) == self.comparable(v) for c, v in cells.items())

    def suggest(self, word: str, known: Collection[str], otherwise: str) -> str:
        asked = (word, len(known), *islice(known, _NAMES_THAT_TELL_A_LIST))
        if asked not in self._hints and self._names_searched < MAX_NAMES_SEARCHED:
            self._names_searched += len(known)
            self._hints[asked] = did_you_mean(word, known)
        return self._hints.get(asked) or otherwise

    def table(self, name: str, named_at: Place) -> Table:
        return self.kit.tables[table_key(self.kit, name, named_at)]

    def column_named(self, reference: str, named_at: Place) -> tuple[Table, str]:
        """The table and header that `table.column`, or a table alone, stands for."""
        name, dot, column = reference.rpartition(".")
        if not dot or reference in table_keys(self.kit):
            table = self.table(reference, named_at)
            return table, name_column(table)
        table = self.table(name, named_at)
        return table, header(table, column, named_at)

    def label(self, table: Table, row: Row) -> str:
        """What a designer calls this row."""
        return joined(map(row.get, self.naming_columns(table)))

    def naming_columns(self, table: Table) -> Sequence[str]:
        key = (table.file, table.columns)
        if key not in self._naming_columns:
            keys = table_keys(self.kit)
            declared = (
                rules.named_by
                for name, rules in self.kit.settings.checks.tables.items()
                if self.kit.tables.get(keys.get(name, "")) is table
            )
            self._naming_columns[key] = next(declared, ()) or [name_column(table)]
        return self._naming_columns[key]


def table_keys(kit: Kit) -> Mapping[str, str]:
    """A table goes by its name, its file, or the name of a component that prints it."""
    named = {name: source.file or name for name, source in kit.settings.tables.items()}
    files = {name: table.file for name, table in kit.tables.items()} | named
    printed = {n: c.table for n, c in kit.settings.components.items() if hasattr(c, "table")}
    # A Windows path takes both slashes, as a kit may.
    stems = {PureWindowsPath(file).stem: name for name, file in files.items()}
    return {file: name for name, file in files.items()} | stems | printed | {n: n for n in files}


def table_key(kit: Kit, name: str, named_at: Place) -> str:
    """The key in `kit.tables`. Raises `KitError`, without a finding if the loader gave one."""
    keys = table_keys(kit)
    if keys.get(name) in kit.tables:
        return keys[name]
    unread = {PureWindowsPath(f.subject or f.place.file).stem for f in kit.findings}
    if name in keys or PureWindowsPath(name).stem in unread:
        raise KitError
    hint = did_you_mean(name, keys, "Add it under [tables], or correct the name.")
    raise KitError(error("unknown-table", f'There is no table "{name}".', named_at, hint, name))


def header(table: Table, column: str, named_at: Place) -> str:
    """The header as typed. Raises `KitError` if the table has no such column."""
    if found := table.column(column):
        return found
    hint = did_you_mean(column, table.columns, f"Its columns are: {', '.join(table.columns)}.")
    message = f'{table.file} has no column "{column}".'
    raise KitError(error("unknown-column", message, named_at, hint, column))


def name_column(table: Table) -> str:
    if isinstance(table, GridTable):
        return table.cell_column
    return table.column("name", "title", "id") or table.columns[0]
