"""Applies a variant's changes to the kit's tables and facts."""

from collections.abc import Mapping
from dataclasses import replace

from generator.checks.inspection import Inspection, header, joined, line_of, table_key
from generator.diagnostics import Finding, KitError, Place, did_you_mean, error
from generator.model.checks import Cells, Change, Variant
from generator.model.kit import Kit
from generator.model.table import Row, Table


def variant_tables(kit: Kit, name: str) -> Mapping[str, Table]:
    """The kit's tables under a variant. Raises `KitError` if the kit has no such variant."""
    return apply_variant(kit, _variant(kit, name, Place()), []).kit.tables


def apply_variant(kit: Kit, variant: Variant, findings: list[Finding]) -> Inspection:
    """The changed kit, ready to be checked. A row that it adds stands at its line in kit.toml."""
    tables, facts = dict(kit.tables), dict(kit.settings.facts)
    changed = replace(kit, tables=tables, settings=replace(kit.settings, facts=facts))
    inspection = Inspection(changed, findings)
    for step in _lineage(inspection, variant):
        if not stands_as_meant(inspection):
            break
        for name, value in step.facts.items():
            if name in facts:
                facts[name] = replace(facts[name], value=value)
            else:
                hint = did_you_mean(name, facts, "Declare it under [facts] first.")
                place = step.origin.child("facts").place(name)
                findings.append(error("unknown-fact", f'There is no fact "{name}".', place, hint))
        for change in step.changes:
            with inspection.reporting():
                key = _table_of(kit, step, change)
                tables[key] = _Patch(inspection, tables[key], step, change).applied()
    return inspection


def stands_as_meant(changed: Inspection) -> bool:
    """After a change that could not be made, a variant would only fail in further ways."""
    return all(finding.code == "already-there" for finding in changed.findings)


def _variant(kit: Kit, name: str, named_at: Place) -> Variant:
    if name in kit.settings.variants:
        return kit.settings.variants[name]
    hint = did_you_mean(name, kit.settings.variants, f"Add a section [variants.{name}].")
    raise KitError(error("unknown-variant", f'There is no variant "{name}".', named_at, hint, name))


def _lineage(inspection: Inspection, variant: Variant) -> list[Variant]:
    """The variants to apply, each once and after those that it is based on."""
    done: dict[str, Variant] = {}
    path = [(variant, iter(variant.based_on))]
    while path:
        current, bases = path[-1]
        name = next(bases, None)
        if name is None:
            done[current.key] = path.pop()[0]
        elif any(name == step.key for step, _ in path):
            message = f'"{current.key}" is based on "{name}", and so on itself.'
            place, hint = current.place("based_on"), f'Remove "{name}" from "based_on".'
            inspection.findings.append(error("circular-variant", message, place, hint))
        elif name not in done:
            with inspection.reporting():
                base = _variant(inspection.kit, name, current.place("based_on"))
                path.append((base, iter(base.based_on)))
    return list(done.values())


def _table_of(kit: Kit, variant: Variant, change: Change) -> str:
    if not (change.table or variant.table):
        hint = 'Add "table = …" to the change, or to the variant.'
        raise KitError(error("missing-key", 'This change needs "table".', change.place(), hint))
    named_at = (change if change.table else variant).place("table")
    return table_key(kit, change.table or variant.table, named_at)


class _Patch:
    def __init__(
        self, inspection: Inspection, table: Table, variant: Variant, change: Change
    ) -> None:
        self._inspection, self._table, self._change = inspection, table, change
        shared = variant.column if change.table in ("", variant.table) else ""
        column = change.column or shared or inspection.naming_columns(table)[-1]
        self._column = header(table, column, (change if change.column else variant).place("column"))
        self._where = self._cells(variant.where, variant.place("where"))
        self._where |= self._cells(change.where, change.place("where"))
        self._set = self._cells(change.set, change.place("set"))
        self._rows = list(table.rows)

    def applied(self) -> Table:
        change = self._change
        for name in change.remove:
            if (at := self._find(name, change.place("remove"))) is not None:
                del self._rows[at]
        # All are found first, so that two rows can change places.
        found = [(self._find(old, change.place("swap")), new) for old, new in change.swap.items()]
        leaving = {at for at, _ in found}
        for at, new in found:
            if at is not None:
                self._rows[at] = self._new_row(str(new), self._rows[at].cells, "swap", leaving)
        for name in change.add:
            blank = dict.fromkeys(self._table.columns, "") | self._where
            after = max(self._chosen(), default=len(self._rows) - 1)
            self._rows.insert(after + 1, self._new_row(name, blank, "add", set()))
        if self._set and not (change.add or change.swap):
            self._set_cells()
        return replace(self._table, rows=tuple(self._rows))

    def _cells(self, cells: Cells, named_at: Place) -> dict[str, str]:
        return {header(self._table, column, named_at): str(v) for column, v in cells.items()}

    def _chosen(self, name: str | None = None) -> list[int]:
        cells = self._where if name is None else {self._column: name} | self._where
        comparable, chosen = self._inspection.comparable, list(range(len(self._rows)))
        for column, text in cells.items():
            wanted = comparable(text)
            chosen = [at for at in chosen if comparable(self._rows[at].cells[column]) == wanted]
        return chosen

    def _find(self, name: str, named_at: Place) -> int | None:
        if found := self._chosen(name):
            return found[0]
        names = [self._rows[at].get(self._column) for at in self._chosen()]
        hint = self._inspection.suggest(name, names, 'Correct the name, or "where".')
        message = f'"{name}" cannot be taken out: it is not in {self._scope()}.'
        self._inspection.findings.append(error("nothing-to-change", message, named_at, hint, name))
        return None

    def _new_row(
        self, name: str, cells: Mapping[str, str], key: str, leaving: set[int | None]
    ) -> Row:
        file, line, _ = self._change.place(key)
        row = Row(file, line or 0, {**cells, **self._set, self._column: name})
        if twins := [self._rows[at] for at in self._chosen(name) if at not in leaving]:
            place = row.place(self._column)
            message = f'"{name}" is added to {self._scope()}, which already has it.'
            hint = f"See {line_of(twins[0].place(), place)}. Add another, or remove that one first."
            self._inspection.report_slip(error("already-there", message, place, hint, name))
        return row

    def _set_cells(self) -> None:
        place = self._change.place("set")
        chosen = self._chosen()
        for at in chosen:
            self._rows[at] = self._rows[at]._replace(cells={**self._rows[at].cells, **self._set})
        if not chosen:
            message = f"There is no row to change in {self._scope()}."
            hint = 'Correct "where".'
            self._inspection.findings.append(error("nothing-to-change", message, place, hint))

    def _scope(self) -> str:
        cells = joined(f"{column} {value}" for column, value in self._where.items())
        return f"{self._table.file} ({cells})" if cells else self._table.file
