"""What a kit declares of the cells of one column. A cell gets at most one finding."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from generator.checks.expressions import Calculator, RowError
from generator.checks.inspection import Inspection, header, joined, line_of, listed
from generator.diagnostics import Finding, error
from generator.model.checks import ColumnRule
from generator.model.table import Row, Shown, Table, certain_number, parse_number, parse_truth
from generator.model.views import expression_names

_WILDCARD = re.compile(r"\[[^\]]+\]|[#@]")
_WILDCARDS = {"#": "[0-9]", "@": "[A-Za-z]"}


class Column(NamedTuple):
    table: Table
    header: str
    rule: ColumnRule
    rows: Sequence[Row]
    """The rows to which the rule applies."""

    def values(self, row: Row) -> list[str]:
        cell = row.get(self.header)
        if not self.rule.separator or isinstance(cell, Shown):
            return [cell] if cell else []
        return [part.strip() for part in cell.split(self.rule.separator) if part.strip()]


_Test = Callable[[str, Row], Finding | None]


def check_column(inspection: Inspection, column: Column) -> None:
    tests: list[_Test] = []
    for make in (_number_test, _choice_test, _pattern_test, _reference_test, _unique_test):
        with inspection.reporting():
            tests += make(inspection, column)
    for row in column.rows if tests else ():
        if row.place(column.header) in inspection.blamed:
            continue
        for value in column.values(row):
            if finding := next(filter(None, (test(value, row) for test in tests)), None):
                inspection.report_slip(finding)


def _number_test(inspection: Inspection, column: Column) -> Iterator[_Test]:
    rule = column.rule
    calculator = Calculator(inspection, rule.place("max" if rule.min is None else "min"))

    def test(value: str, row: Row) -> Finding | None:
        place, number = row.place(column.header), parse_number(value)
        if number is None or (rule.type == "whole number" and isinstance(number, float)):
            wanted = "number" if rule.type == "text" else rule.type
            hint = "Write it in figures, with nothing else in the cell."
            return error("wrong-type", f'"{value}" is not a {wanted}.', place, hint, value)
        names = expression_names(row) if str in (type(rule.min), type(rule.max)) else {}
        try:
            low, high = (
                None if limit is None else calculator.number(limit, names)
                for limit in (rule.min, rule.max)
            )
        except RowError as problem:
            calculator.report_row(problem, [row])
            return None
        if low is not None or high is not None:
            certain_number(value, place)
        if low is not None and number < low:
            allowed = f"at least {low:g}"
        elif high is not None and number > high:
            allowed = f"at most {high:g}"
        else:
            return None
        label = inspection.label(column.table, row)
        message = f'"{label}" has {value} under "{column.header}", which must be {allowed}.'
        hint = f"Correct the cell, or the limit at {rule.place()}."
        return error("out-of-range", message, place, hint, label)

    def yes_or_no(value: str, row: Row) -> Finding | None:
        if parse_truth(value) is not None:
            return None
        message = f'"{value}" is neither yes nor no.'
        return error("wrong-type", message, row.place(column.header), 'Write "yes" or "no".', value)

    if rule.type == "yes or no":
        yield yes_or_no
    elif rule.type != "text" or rule.min is not None or rule.max is not None:
        yield test


def _choice_test(inspection: Inspection, column: Column) -> Iterator[_Test]:
    choices = column.rule.one_of
    allowed = set(map(inspection.comparable, choices))

    def test(value: str, row: Row) -> Finding | None:
        if inspection.comparable(value) in allowed:
            return None
        blank = "" if column.rule.required else ", or leave the cell blank"
        hint = inspection.suggest(value, choices, f"Write {listed(choices, 'or')}{blank}.")
        message = f'"{value}" is not among the choices for "{column.header}".'
        return error("unknown-choice", message, row.place(column.header), hint, value)

    if choices:
        yield test


def _pattern_test(_: Inspection, column: Column) -> Iterator[_Test]:
    # Wildcards, not regular expressions: a designer can read them, and none takes long to match.
    patterns = column.rule.pattern
    globs = [_WILDCARD.sub(lambda m: _WILDCARDS.get(m[0], m[0]), pattern) for pattern in patterns]

    def test(value: str, row: Row) -> Finding | None:
        if any(fnmatch.fnmatchcase(value, glob) for glob in globs):
            return None
        message = f'"{value}" does not have the form that "{column.header}" should have.'
        hint = f"The form is {listed(patterns, 'or')}, where # is a digit and @ a letter."
        return error("off-pattern", message, row.place(column.header), hint, value)

    if patterns:
        yield test


def _reference_test(inspection: Inspection, column: Column) -> Iterator[_Test]:
    rule = column.rule
    if not rule.refers_to:
        return
    group_of = _grouping(inspection, column.table, rule)
    known: dict[tuple[object, ...], dict[str, str]] = defaultdict(dict)
    files = []
    for reference in rule.refers_to:
        table, target = inspection.column_named(reference, rule.place("refers_to"))
        files.append(table.file)
        target_group_of = _grouping(inspection, table, rule)
        for row in table.rows:
            known[target_group_of(row)][inspection.identity(row.get(target))] = row.get(target)

    def test(value: str, row: Row) -> Finding | None:
        names = known[group_of(row)]
        if inspection.identity(value) in names:
            return None
        if any(row.place(per) in inspection.blamed for per in rule.per):
            return None
        group = joined(map(row.get, rule.per))
        within = f' for "{group}"' if group else ""
        message = f'"{value}" has no row in {" or ".join(dict.fromkeys(files))}{within}.'
        nearest = inspection.suggest(value, names.values(), "Check the spelling.")
        hint = f"{nearest} Or add the row, or list the name under [checks.aliases]."
        place = row.place(column.header)
        return error("unknown-reference", message, place, hint, joined([group, value]))

    yield test


def _unique_test(inspection: Inspection, column: Column) -> Iterator[_Test]:
    if not column.rule.unique:
        return
    group_of = _grouping(inspection, column.table, column.rule)
    first_with: dict[tuple[object, ...], Row] = {}

    def test(value: str, row: Row) -> Finding | None:
        key = (*group_of(row), inspection.identity(value))
        if key not in first_with:
            first_with[key] = row
            return None
        place = row.place(column.header)
        message = f'"{value}" is already in {line_of(first_with[key].place(), place)}.'
        subject = joined([*map(row.get, column.rule.per), value])
        return error("duplicate-value", message, place, "Remove or change one of them.", subject)

    yield test


def _grouping(
    inspection: Inspection, table: Table, rule: ColumnRule
) -> Callable[[Row], tuple[object, ...]]:
    headers = [header(table, column, rule.place("per")) for column in rule.per]
    return lambda row: tuple(inspection.comparable(row.get(h)) for h in headers)
