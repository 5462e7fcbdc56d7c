"""Finds a column such as `Print?`, which may or may not keep rows off the paper."""

from collections.abc import Iterator

from generator.checks.mentions import unmentioned
from generator.diagnostics import Finding, error, rows_named
from generator.model.components import RowComponent
from generator.model.headers import header_words
from generator.model.kit import Kit
from generator.model.notation import names_in
from generator.model.table import parse_truth
from generator.model.views import expression_name

_HEADERS = (
    *("print", "to print", "print it", "print card", "include", "included", "include in deck"),
    *("in deck", "in print", "enabled", "drucken", "imprimer", "imprimir"),
)
_OPPOSITE_HEADERS = ("skip", "exclude", "excluded", "disabled", "do not print", "no print")
_TICKS = dict.fromkeys("xy1✓✔", True) | dict.fromkeys("n0-✗", False)


def doubted_rows(kit: Kit, spec: RowComponent) -> Iterator[Finding]:
    table = kit.tables[spec.table]
    headed = [c for c in table.columns if _question(c) in (*_HEADERS, *_OPPOSITE_HEADERS)]
    for column in unmentioned(kit, spec.table, headed):
        name = expression_name(column)
        cells = dict.fromkeys(str(row.get(column)) for row in table.rows)
        says = {cell: _TICKS.get(cell.lower(), parse_truth(cell)) for cell in cells if cell}
        answers = [says[cell] for row in table.rows if (cell := row.get(column))]
        if 2 * answers.count(None) >= len(answers) or name in names_in(spec.where):
            continue
        if _question(column) in _OPPOSITE_HEADERS:
            noes = [cell for cell in cells if says.get(cell)]
        else:  # Beside a yes, a blank is a no.
            noes = [cell for cell in cells if says.get(cell, True not in answers) is False]
        if off := [row for row in table.rows if row.get(column) in noes]:
            rows = rows_named(row.number for row in off)
            message = f'"{column}" may keep {rows} off the paper, or be only a reminder.'
            test = f"{name} not in {noes}"
            where = spec.setting("where", f"({spec.where}) and {test}" if spec.where else test)
            hint = (
                f"To print every row: {spec.setting('hide', [*spec.hide, column])}.\n"
                f"To leave those out, add this too: {where}."
            )
            yield error("unclear-rows", message, off[0].place(column), hint, column)


def _question(header: str) -> str:
    """`Print (y/n)` asks what `Print?` does."""
    return " ".join(header_words(expression_name(header)))
