"""What `[checks.tables.NAME]` declares of a table as a whole."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from generator.checks.cells import Column, check_column
from generator.checks.expressions import Calculator
from generator.checks.inspection import Inspection, header, joined, line_of, listed
from generator.diagnostics import Place, error, warning
from generator.model.checks import ColumnRule, TableRules
from generator.model.names import fold
from generator.model.near_misses import one_slip_apart, without_accents
from generator.model.table import Row, Table

# Shorter names differ by one letter too often (Lund, Land); longer text is no name.
MIN_LETTERS = 5
MAX_LETTERS = 60
_BETWEEN_NAMES = re.compile(r"[^\w &'’-]")
_NUMBERING = re.compile(r"\b(?:\w*\d\w*|[IVX]+|[A-Z])\b")


class _Use(NamedTuple):
    name: str
    place: Place


def check_spelling(inspection: Inspection, columns: Sequence[Column]) -> None:
    pools: dict[object, dict[str, list[_Use]]] = defaultdict(lambda: defaultdict(list))
    for number, column in enumerate(columns):
        if pool := column.rule.spelling:
            for use in _uses(inspection, column):
                pools[number if pool is True else pool][fold(use.name)].append(use)
    different = [set(map(fold, group)) for group in inspection.kit.settings.checks.different]
    for uses in pools.values():
        reported = set()
        for first, second in _near_pairs(list(uses)):
            meant = any({first, second} <= group for group in different)
            if meant or inspection.identity(first) == inspection.identity(second):
                continue
            usual, odd = sorted((uses[first], uses[second]), key=len, reverse=True)
            if odd[0] not in reported:
                reported.add(odd[0])
                _report(inspection, odd[0], usual[0])


def _uses(inspection: Inspection, column: Column) -> Iterator[_Use]:
    """The names in a cell are what stands between its punctuation, less any numbering."""
    for row in column.rows:
        place = row.place(column.header)
        for part in _BETWEEN_NAMES.split(unicodedata.normalize("NFKC", row.get(column.header))):
            name = " ".join(_NUMBERING.sub("", part).split())
            if MIN_LETTERS <= len(name) <= MAX_LETTERS and place not in inspection.blamed:
                yield _Use(name, place)


def _near_pairs(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Names one slip apart share a form with one letter left out, so only those are compared."""
    plain = [without_accents(name) for name in names]
    sharing = defaultdict(list)
    for number, name in enumerate(plain):
        for form in {name[:gap] + name[gap + 1 :] for gap in range(len(name) + 1)}:
            sharing[form].append(number)
    # A form that very many names share belongs to a series, not to a slip.
    pairs = {pair for near in sharing.values() if len(near) <= 30 for pair in combinations(near, 2)}
    for a, b in sorted(pairs):
        exact = names[a], names[b]
        if plain[a] == plain[b] or (one_slip_apart(*exact) and not _is_plural(*exact)):
            yield exact


def _is_plural(first: str, second: str) -> bool:
    one, other = ([word.removesuffix("s") for word in name.split()] for name in (first, second))
    return one == other


def _report(inspection: Inspection, odd: _Use, usual: _Use) -> None:
    message = f'"{odd.name}" is spelt "{usual.name}" in {line_of(usual.place, odd.place)}.'
    pair = f'["{odd.name}", "{usual.name}"]'
    hint = (
        f"Choose one spelling. If they are two things, write under [checks]: different = [{pair}]"
    )
    inspection.findings.append(warning("two-spellings", message, odd.place, hint, odd.name))


def check_tables(inspection: Inspection) -> None:
    all_columns: list[Column] = []
    for name, rules in inspection.kit.settings.checks.tables.items():
        with inspection.reporting():
            table = inspection.table(name, rules.place())
            columns = _columns(inspection, table, rules)
            all_columns += columns
            _check_required(inspection, table, columns)
            with inspection.reporting():
                _check_row_names(inspection, table, rules)
            _check_row_count(inspection, table, rules)
    for column in all_columns:
        with inspection.reporting():
            check_column(inspection, column)
    check_spelling(inspection, all_columns)


def _columns(inspection: Inspection, table: Table, rules: TableRules) -> list[Column]:
    columns = []
    for name, declared in rules.columns.items():
        for rule in [declared] if isinstance(declared, ColumnRule) else declared:
            with inspection.reporting():
                found = header(table, name, rule.place())
                calculator = Calculator(inspection, rule.place("where"))
                rows = calculator.rows_where(table.rows, rule.where)
                columns.append(Column(table, found, rule, rows))
    return columns


def _check_required(inspection: Inspection, table: Table, columns: list[Column]) -> None:
    """One finding for a row, however many of its cells are blank."""
    blanks: dict[int, dict[str, Row]] = defaultdict(dict)
    for column in columns:
        for row in column.rows if column.rule.required else ():
            if not row.get(column.header) and row.place(column.header) not in inspection.blamed:
                blanks[id(row)][column.header] = row
    for cells in blanks.values():
        first, row = next(iter(cells.items()))
        label = inspection.label(table, row)
        who = f'"{label}"' if label else "This row"
        message = f"{who} has nothing under {listed(list(cells))}."
        hint = f"Fill in {'these cells' if len(cells) > 1 else 'the cell'}."
        inspection.report_slip(error("missing-value", message, row.place(first), hint, label))


def _check_row_names(inspection: Inspection, table: Table, rules: TableRules) -> None:
    headers = [header(table, column, rules.place("named_by")) for column in rules.named_by]
    first_with: dict[tuple[str, ...], Row] = {}
    for row in table.rows if headers else ():
        cells = [row.get(h) for h in headers]
        first = first_with.setdefault(tuple(map(inspection.identity, cells)), row)
        place = row.place(headers[-1])
        if first is not row and any(cells) and place not in inspection.blamed:
            message = f'"{joined(cells)}" is already in {line_of(first.place(), place)}.'
            hint = "Remove one of the two rows, or rename it."
            inspection.report_slip(error("duplicate-value", message, place, hint, joined(cells)))


def _check_row_count(inspection: Inspection, table: Table, rules: TableRules) -> None:
    if rules.rows is None:
        return
    wanted = Calculator(inspection, rules.place("rows")).number(rules.rows)
    if len(table.rows) != wanted:
        message = f"{table.file} should have {wanted:g} rows, but has {len(table.rows)}."
        hint = f"Add or remove rows, or correct the number at {rules.place('rows')}."
        inspection.findings.append(error("wrong-count", message, table.place, hint, table.file))
