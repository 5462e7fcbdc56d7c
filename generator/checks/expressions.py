"""A designer's expressions, with the functions that read the kit's tables."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from generator.checks.comparisons import nearly_matched
from generator.checks.inspection import Inspection, header
from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.model.checks import Amount
from generator.model.notation import TOKEN, in_jinja, names_in
from generator.model.table import (
    Row,
    Shown,
    Table,
    certain_number,
    parse_number,
    parse_truth,
    trimmed,
)
from generator.model.views import expression_cell, expression_names
from generator.templating.sandbox import evaluate

MAX_NUMBER = 10**15

Value = int | float | str
_UNDEFINED = re.compile(r"'(\w+)' is undefined")


class RowError(KitError):
    """An expression is sound, but has no value for the cells that it was given."""


class Calculator:
    """Works out the expressions of one declaration, which stands at `place`."""

    def __init__(self, inspection: Inspection, place: Place) -> None:
        self._inspection = inspection
        self._place = place
        self._tables: dict[str, Table] = {}
        self._indexes: dict[tuple[object, ...], dict[tuple[object, ...], list[Row]]] = {}
        self._totals: dict[tuple[object, ...], float] = {}
        self._results: dict[tuple[str, str], object] = {}
        self._names: dict[str, object] = {
            "count": self._count,
            "total": self._total,
            "values": self._values,
            "lookup": self._lookup,
            "items": _items,
            "same": self._same,
        }
        self.facts = inspection.kit.facts

    def value(self, expression: str, cells: Mapping[str, object] = {}) -> Any:
        """Worked out once for all rows that agree in the cells that the expression names."""
        given = [cells.get(word, self.facts.get(word)) for word in names_in(expression)]
        if any(isinstance(value, Table) for value in given):
            return self._evaluated(expression, cells)
        reads_tables = not self._names.keys().isdisjoint(names_in(expression))
        known = self._results if reads_tables else self._inspection.results
        key = (expression, repr(given))
        if key not in known:
            known[key] = self._evaluated(expression, cells)
        return known[key]

    def _evaluated(self, expression: str, cells: Mapping[str, object]) -> Any:
        names = {**self._names, **self.facts, **cells}
        written = in_jinja(expression)
        # A column may be called "count"; followed by a bracket, the word is the function.
        for name in self._names.keys() & {*self.facts, *cells}:
            written = re.sub(rf"(?<![\w.|]){name}(?=\s*\()", f"{name}_of", written)
            names[f"{name}_of"] = self._names[name]
        try:
            return evaluate(written, names, self._place)
        except KitError as problem:
            raise self._explained(problem, expression, names) from None

    def number(self, amount: Amount, cells: Mapping[str, object] = {}) -> float:
        value = self.value(amount, cells) if isinstance(amount, str) else amount
        if isinstance(value, int | float) and abs(value) < MAX_NUMBER:
            return value
        message = f'"{amount}" does not give a number of up to 15 digits.'
        hint = "Write a number, a fact, or a sum such as players * 2."
        raise KitError(error("bad-expression", message, self._place, hint))

    def rows_where(self, rows: Sequence[Row], condition: str) -> Sequence[Row]:
        if not condition:
            return rows
        components = self._inspection.kit.settings.components.values()
        others = (getattr(component, "where", "") for component in components)
        self._inspection.findings += nearly_matched(condition, rows, self._place, others)
        return [row for row in rows if self._is_chosen(row, condition)]

    def report_row(self, problem: RowError, rows: Sequence[Row]) -> None:
        if not any(map(self._inspection.is_faulty, rows)):
            hint = f"Look for a blank cell, or text in place of a number. See {self._place}."
            for finding in problem.findings:
                self._inspection.report_slip(finding._replace(place=rows[0].place(), hint=hint))

    def reads_doubted(self, expression: str, rows: Sequence[Row]) -> bool:
        """Whether it names a column in which one of these rows has a wrong value."""
        doubted, words = self._inspection.doubted, names_in(expression)
        wrong = (
            row._replace(
                cells={c: text for c, text in row.cells.items() if row.place(c) in doubted}
            )
            for row in (rows if doubted else ())
        )
        return any(not expression_names(row).keys().isdisjoint(words) for row in wrong)

    def _require_sound(self, rows: Sequence[Row], headers: Sequence[str]) -> None:
        doubted = self._inspection.doubted
        if doubted and any(row.place(h) in doubted for row in rows for h in headers):
            raise KitError

    def _is_chosen(self, row: Row, condition: str) -> bool:
        try:
            return bool(self.value(condition, expression_names(row)))
        except RowError as problem:
            self.report_row(problem, [row])
            return False

    def _explained(
        self, problem: KitError, expression: str, names: Mapping[str, object]
    ) -> KitError:
        cause = problem.__cause__
        if undefined := _UNDEFINED.search(str(cause)):
            name = undefined[1]
            message = f'"{expression}" uses "{name}", which is neither a fact nor a column.'
            hint = did_you_mean(name, names, f"It can use: {', '.join(names)}. Put text in quotes.")
            return KitError(error("bad-expression", message, self._place, hint, name))
        about_cells = isinstance(cause, TypeError | ArithmeticError | LookupError)
        return RowError(*problem.findings) if about_cells else problem

    def _select(self, source: str | Table, cells: Mapping[str, object]) -> Table:
        """The rows of a named table, or of a group, that have these cells."""
        comparable = self._inspection.comparable
        if not isinstance(source, Table):
            source = str(source)
            if source not in self._tables:
                self._tables[source] = self._inspection.table(source, self._place)
        table = source if isinstance(source, Table) else self._tables[source]
        if not cells:
            return table
        # `rare=true` also chooses the cells that say yes.
        kinds = [_truth if isinstance(v, bool) else comparable for v in cells.values()]
        key = (source, *cells, *kinds) if isinstance(source, str) else ()
        if not key or key not in self._indexes:
            headers = [header(table, column, self._place) for column in cells]
            self._require_sound(table.rows, headers)
            index = self._indexes[key] = defaultdict(list)
            for row in table.rows:
                index[
                    tuple(kind(row.get(h)) for h, kind in zip(headers, kinds, strict=True))
                ].append(row)
        wanted = tuple(v if isinstance(v, bool) else comparable(v) for v in cells.values())
        rows = self._indexes[key].get(wanted, ())
        return replace(table, rows=tuple(rows))

    def _count(self, source: str | Table, /, **cells: object) -> int:
        return len(self._select(source, cells).rows)

    def _total(self, source: str | Table, column: str, /, **cells: object) -> float:
        asked = (source, column, *cells.items()) if isinstance(source, str) else ()
        if not asked or asked not in self._totals:
            table = self._select(source, cells)
            found = header(table, column, self._place)
            self._require_sound(table.rows, [found])
            numbers = (number_in(self._inspection, row, found) for row in table.rows)
            self._totals[asked] = round(sum(numbers), 9)
        return self._totals[asked]

    def _values(self, source: str | Table, column: str, /, **cells: object) -> list[Value]:
        table = self._select(source, cells)
        found = header(table, column, self._place)
        column_cells = (expression_cell(row, found) for row in table.rows)
        return [cell for cell in column_cells if cell != "" or parse_number(cell) is not None]

    def _lookup(self, source: str | Table, column: str, /, **cells: object) -> Value:
        table = self._select(source, cells)
        found = header(table, column, self._place)
        if not table.rows:
            wanted = ", ".join(f'{name} "{value}"' for name, value in cells.items())
            raise LookupError(f"{table.file} has no row with {wanted}")
        return expression_cell(table.rows[0], found)

    def _same(self, first: object, second: object) -> bool:
        """Whether two lists hold the same names, in any order."""
        one, other = (
            sorted(str(self._inspection.comparable(item)) for item in _items(side))
            for side in (first, second)
        )
        return one == other


def number_in(inspection: Inspection, row: Row, column: str) -> float:
    """A blank cell is 0. Raises `KitError` for text, or for a cell with a reported slip."""
    number = certain_number(text := row.get(column), row.place(column))
    if number is not None:
        return number
    if inspection.is_faulty(row):
        raise KitError
    if not text:
        return 0
    message = f'"{text}" is not a number, so it cannot be added up.'
    raise KitError(error("wrong-type", message, row.place(column), "Write it in figures.", text))


def sides(expression: str) -> tuple[str, str, str] | None:
    """Left side, sign and right side, if the expression is one plain comparison."""
    depth, signs = 0, []
    for token in TOKEN.finditer(expression):
        depth += (token[0] in "([{") - (token[0] in ")]}")
        if depth == 0 and token[0] in ("and", "or", "not", "if"):
            return None
        if depth == 0 and token[0][0] in "=!<>":
            signs.append(token)
    if len(signs) != 1:
        return None
    return expression[: signs[0].start()].strip(), signs[0][0], expression[signs[0].end() :].strip()


def _items(cell: object, separator: str = ";") -> list[Value]:
    if isinstance(cell, Shown) and cell.stored is not None:
        return [cell.stored]
    parts = cell if isinstance(cell, list | tuple) else str(cell).split(separator)
    texts = (trimmed(part if isinstance(part, str) else str(part)) for part in parts)
    return [_typed(text) for text in texts if text != ""]


def _truth(cell: str) -> bool:
    """A blank cell is false."""
    truth = parse_truth(cell)
    return (cell != "" and parse_number(cell) != 0) if truth is None else truth


def _typed(text: str) -> Value:
    number = parse_number(text)
    return text if number is None else number
