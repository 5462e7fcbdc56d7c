"""The designer's own rules: `[[checks.rules]]`."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from generator.checks.expressions import Calculator, RowError, sides
from generator.checks.inspection import Inspection, header, joined, listed
from generator.diagnostics import Finding, Place, error
from generator.model.checks import Invariant
from generator.model.table import Row, Table
from generator.model.views import expression_names

_PLACEHOLDER = re.compile(r"\{([^{}]+)\}")


def check_invariants(inspection: Inspection) -> None:
    for rule in inspection.kit.settings.checks.rules:
        with inspection.reporting():
            _check_invariant(inspection, rule)


def _check_invariant(inspection: Inspection, rule: Invariant) -> None:
    calculator = Calculator(inspection, rule.place("holds"))
    if not rule.table:
        if rule.where or rule.per:
            message = 'A rule with "where" or "per" needs "table".'
            hint = 'Add a line "table = …" that names the table whose rows are meant.'
            inspection.findings.append(error("missing-key", message, rule.place(), hint))
        elif not calculator.value(rule.holds):
            inspection.findings.append(_broken(rule, calculator, {}, rule.place("holds"), ""))
        return
    table = inspection.table(rule.table, rule.place("table"))
    for rows, names in _cases(inspection, rule, table):
        if calculator.reads_doubted(rule.holds, rows):
            continue
        try:
            if not calculator.value(rule.holds, names):
                subject = joined(map(rows[0].get, rule.per)) or inspection.label(table, rows[0])
                finding = _broken(rule, calculator, names, rows[0].place(), subject)
                inspection.findings.append(finding)
        except RowError as problem:
            calculator.report_row(problem, rows)


def _cases(
    inspection: Inspection, rule: Invariant, table: Table
) -> Iterator[tuple[Sequence[Row], Mapping[str, object]]]:
    """Each row or group that the rule is about, with the names that the rule can use for it."""
    headers = [header(table, column, rule.place("per")) for column in rule.per]
    rows = Calculator(inspection, rule.place("where")).rows_where(table.rows, rule.where)
    if not headers:
        yield from (([row], expression_names(row)) for row in rows)
        return
    if any(row.place(h) in inspection.doubted for row in rows for h in headers):
        return  # That row is missing from its group, and makes another.
    groups = defaultdict(list)
    for row in rows:
        groups[tuple(inspection.comparable(row.get(h)) for h in headers)].append(row)
    for group in groups.values():
        shared = group[0]._replace(cells={h: group[0].cells[h] for h in headers})
        yield group, {**expression_names(shared), "group": replace(table, rows=tuple(group))}


def _broken(
    rule: Invariant, calculator: Calculator, names: Mapping[str, object], at: Place, subject: str
) -> Finding:
    def shown(expression: str) -> str:
        value = calculator.value(expression, names)
        if isinstance(value, list | tuple):
            return listed([str(item) for item in value]) or "nothing"
        return f"{value:.10g}" if isinstance(value, float) else str(value)

    working, told = "", {text.strip() for text in _PLACEHOLDER.findall(rule.message)}
    if comparison := sides(rule.holds):
        worked = [(side, shown(side)) for side in comparison[::2] if side not in told]
        working = "; ".join(f"{s} is {v or 'blank'}" for s, v in worked if s.strip("'\"") != v)
    message = _PLACEHOLDER.sub(lambda placeholder: shown(placeholder[1]), rule.message)
    if not message:
        about = f' for "{subject}"' if subject else ""
        message = f"This does not hold{about}: {rule.holds}."
    where = f" at {rule.place('holds')}" if rule.table else ""
    remedy = rule.hint or f"Correct the figures, or the rule{where}."
    hint = f"Here {working}. {remedy}" if working else remedy
    return error("broken-rule", message, at, hint, subject)._replace(severity=rule.severity)
