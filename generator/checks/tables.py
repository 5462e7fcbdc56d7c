"""What `[checks.tables.NAME]` declares of a table as a whole."""

from collections import defaultdict

from generator.checks.cells import Column, check_column
from generator.checks.expressions import Calculator
from generator.checks.inspection import Inspection, header
from generator.checks.phrases import joined, line_of, listed
from generator.checks.spelling import check_spelling
from generator.diagnostics import error
from generator.model.checks import ColumnRule, TableRules
from generator.model.table import Row, Table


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
