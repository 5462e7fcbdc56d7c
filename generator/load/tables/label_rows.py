"""Finds the rows of a table that are no pieces: labels, totals, units and remarks."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from generator.diagnostics import Finding, error, note, quoted, rows_named
from generator.load.tables.cell_kinds import (
    is_figure,
    is_marked_as_label,
    is_prose,
    is_word,
    mostly,
)
from generator.load.tables.grid import Block, Grid
from generator.load.tables.header import follows_a_gap
from generator.load.tables.reading import Reading
from generator.model.headers import header_role, header_words, is_remarks
from generator.model.names import fold
from generator.model.neighbours import is_neighbour_list, neighbour_list
from generator.model.table import Row, Table, parse_number

Verdict = Literal["piece", "label", "total", "doubt"]

_SUM_WORDS = re.compile(
    r"(sub|grand)?totals?|sum|σ|(zwischen)?summe|gesamt|insgesamt|summa|suma|soma|somme|totale|"
    r"totaal|totalt|razem|celkem|toplam|összesen|итого|всего|合計|合计|总计|小計|합계|average|avg"
)
_SUM_FILLING = {"sub", "grand", "card", "cards", "count", "deck", "of", "in", "number", "all", "#"}
_SUM_FORMULA = re.compile(r"=\s*(SUM|SUBTOTAL|COUNT|AVERAGE)", re.IGNORECASE)
_UNITS = re.compile(r"[(\[].*[)\]]|[^\w{]+|str(ing)?|text|int(eger)?|number|float|bool(ean)?", re.I)
_OPTIONAL_ROLES = ("count", "image", "icon", "colour", "back", "template", "flavour", "write_in")


def without_label_rows(
    table: Table, grid: Grid, block: Block, reading: Reading, findings: list[Finding]
) -> Table:
    choice = reading.source.label_rows
    if choice == "print" or not table.rows:
        return table
    rows = _Rows(table, grid, block)
    verdicts: dict[Verdict, list[Row]] = {"piece": [], "label": [], "total": [], "doubt": []}
    for index, row in enumerate(table.rows):
        verdict = rows.verdict(index)
        verdicts["label" if verdict == "doubt" and choice == "skip" else verdict].append(row)
    if_wrong = f"If it is a piece, say so: {reading.setting('label_rows', 'print')}."
    if labels := verdicts["label"]:
        message = f"Not printed, as a label or remark: {_listed(labels)}."
        findings.append(note("label-row", message, labels[0].place(), if_wrong))
    if totals := verdicts["total"]:
        message = f"Not printed, as it only adds up other rows: {_listed(totals)}."
        findings.append(note("sum-row", message, totals[0].place(), if_wrong))
    if doubts := verdicts["doubt"]:
        message = f"This may be a piece, or only a label or total: {_listed(doubts)}."
        hint = (
            f"If it is no piece, say so: {reading.setting('label_rows', 'skip')}.\n"
            f"If it is one, fill in its row, or use {reading.setting('label_rows', 'print')}."
        )
        findings.append(error("label-or-piece", message, doubts[0].place(), hint))
    left_out = {row.number for row in (*labels, *totals)}
    return replace(table, rows=tuple(row for row in table.rows if row.number not in left_out))


def _listed(rows: Sequence[Row]) -> str:
    texts = quoted(next(filter(None, row.cells.values()), "") for row in rows)
    return f"{texts} ({rows_named(row.number for row in rows)})"


class _Rows:
    def __init__(self, table: Table, grid: Grid, block: Block) -> None:
        self._table, sheet, body = table, grid.sheet, block.body
        self._merged = {row for (row, _), _ in sheet.merged_across} if sheet else set()
        self._edited = {row for row, _ in sheet.struck} if sheet else set()
        self._after_gaps = {row.number for i, row in enumerate(body) if follows_a_gap(body, i)}
        lacking = {fault.place[1:] for fault in table.faults}  # Such a cell is not blank.
        self._filled = [
            {c: cell or "?" for c, cell in row.cells.items() if cell or (row.number, c) in lacking}
            for row in table.rows
        ]
        full = [cells for cells in self._filled if len(cells) > 1]
        self._lone = [i for i, cells in enumerate(self._filled) if len(cells) == 1]
        self._full_rows = len(full)
        columns = {c: [cells[c] for cells in full if c in cells] for c in table.columns}
        self._numeric = {c for c, cells in columns.items() if mostly(is_figure, cells)}
        self._usually_filled = {c for c, cells in columns.items() if len(cells) > len(full) / 2}
        roles = {header_role(column): column for column in reversed(table.columns)}
        worded = (c for c in table.columns if c in self._usually_filled - self._numeric)
        self._title = roles.get("title") or next(worded, table.columns[0])
        self._titles, self._count = columns[self._title], roles.get("count")
        self._has_lower_case = not mostly(str.isupper, self._titles)
        self._has_short_titles = not mostly(is_prose, self._titles)
        self._expected = {
            column
            for column in self._usually_filled - {self._title}
            if header_role(column) not in _OPTIONAL_ROLES and not is_remarks(column)
        }
        spaces = neighbour_list(table).spaces if is_neighbour_list(table) else ()
        self._neighbours = {fold(mention.name) for space in spaces for mention in space.mentions}
        self._formulas = {f.place for f in table.faults if _SUM_FORMULA.search(f.message)}
        self._sections = self._are_sections()
        self._totals: list[int] = []
        self._section_start = 0

    def verdict(self, index: int) -> Verdict:
        """To be asked for each row in turn."""
        cells = self._filled[index]
        if fold(cells.get(self._title, "")) in self._neighbours:
            return "piece"
        if self._table.rows[index].number in self._edited and self._title in cells:
            return "piece"  # What it lacks was struck out.
        verdict = self._as_total(index)
        if verdict == "total":
            self._totals.append(index)
        elif verdict == "piece" and self._full_rows and len(self._table.columns) > 1:
            verdict = self._as_label(index) if len(cells) == 1 else self._as_units(index)
        elif verdict == "piece" and any(cell.startswith("```") for cell in cells.values()):
            verdict = "label"
        if verdict != "piece":
            self._section_start = index + 1
        return verdict

    def _as_total(self, index: int) -> Verdict:
        cells = self._filled[index]
        words = [cell for cell in cells.values() if is_word(cell) and not _SUM_FORMULA.match(cell)]
        said = [header_words(cell) for cell in words]
        is_labelled = any(_SUM_WORDS.fullmatch(word) for cell in said for word in cell)
        is_nameless = not words and self._title not in cells and self._title in self._usually_filled
        if not (is_labelled or is_nameless) or len(self._filled) < 2:
            return "piece"
        rest = {
            w for cell in said for w in cell if not (_SUM_WORDS.fullmatch(w) or w.isdigit())
        } - _SUM_FILLING
        sums = [self._is_sum(index, column) for column in self._table.columns]
        adds_up, has_others = True in sums, False in sums
        is_last = index == len(self._filled) - 1
        if is_nameless:
            if adds_up and has_others:
                return "doubt"
            return "total" if adds_up else "piece"
        lacks_words = bool(self._expected - self._numeric - cells.keys())
        if not rest:
            is_plain = is_last and len(self._table.columns) > 1 and "sum" not in said[0]
            if adds_up or (lacks_words and (is_last or len(cells) > 1)) or is_plain:
                return "total"
            is_a_name = not is_last and said[0] in (("sum",), ("average",))
            return "piece" if is_a_name or not (is_last or self._full_rows) else "doubt"
        # "Total War" is a card, and "Forest total" is not.
        section = {word for at in self._lone for word in header_words(self._only_cell(at))}
        if adds_up and len(words) == 1 and (lacks_words or rest <= section):
            return "total"
        if not (adds_up and (is_last or (self._count and self._is_sum(index, self._count)))):
            return "doubt" if is_last and lacks_words and len(words) == 1 else "piece"
        is_called_total = any(len(cell) == 1 and _SUM_WORDS.fullmatch(cell[0]) for cell in said)
        return "doubt" if len(words) == 1 or is_called_total else "piece"

    def _is_sum(self, index: int, column: str) -> bool | None:
        """None if the cell is no number."""
        row = self._table.rows[index]
        if row.place(column) in self._formulas or _SUM_FORMULA.match(row.get(column)):
            return True
        if (value := parse_number(row.get(column))) is None:
            return None
        earlier = [at for at in range(index) if at not in self._totals]
        below = range(1, len(self._filled)) if index == 0 else ()
        for rows in (earlier, range(self._section_start, index), below):
            parts = [self._number(at, column) for at in rows]
            numbers = [number for number in parts if number is not None]
            if sum(map(bool, numbers)) > 1 and math.isclose(sum(numbers), value):
                return True
        return False

    def _number(self, index: int, column: str) -> float | None:
        cells = self._filled[index]
        is_one_copy = column == self._count and column not in cells and len(cells) > 1
        return 1 if is_one_copy else parse_number(cells.get(column, ""))

    def _as_units(self, index: int) -> Verdict:
        """A row under the header may give units or types, and a label may have a second cell."""
        cells = self._filled[index]
        if index == 0 and all(map(_UNITS.fullmatch, cells.values())):
            return "label"
        is_untitled = self._title not in cells and self._title in self._usually_filled
        if is_untitled and all(c in self._numeric and is_word(cell) for c, cell in cells.items()):
            return "label"
        is_marked = bool(cells) and is_marked_as_label(next(iter(cells.values())))
        lacks = self._usually_filled - cells.keys()
        return (
            "doubt"
            if is_marked and lacks and not mostly(is_marked_as_label, self._titles)
            else "piece"
        )

    def _as_label(self, index: int) -> Verdict:
        ((column, cell),) = self._filled[index].items()
        is_marked = is_marked_as_label(cell) and not mostly(is_marked_as_label, self._titles)
        is_first = column in (self._title, self._table.columns[0])
        if self._table.rows[index].number in self._merged or (is_marked and is_first):
            return "label"
        if column in self._numeric and column != self._title:
            is_unit = index == 0 and _UNITS.fullmatch(cell)
            return "label" if is_word(cell) or is_unit else "piece"
        if not is_first or len(self._lone) > self._full_rows:
            return "piece"
        heads_rows = index + 1 < len(self._filled) and len(self._filled[index + 1]) > 1
        if column != self._title:
            is_untitled = self._title in self._usually_filled
            if not is_untitled or header_role(column) in ("image", "count"):
                return "piece"
            return "label" if heads_rows and header_role(column) != "text" else "doubt"
        lacks = self._usually_filled - {column}
        if heads_rows and lacks and (self._sections or self._stands_out(index, cell)):
            return "label"
        is_set_off = self._follows_a_gap(index)
        if not heads_rows and is_set_off and is_prose(cell) and self._has_short_titles:
            return "label"
        if self._neighbours and len(lacks) < 2:
            return "piece"  # A space without links, which the map's checks report.
        is_odd = len(self._expected) + min(self._full_rows, 2) > 2 and bool(self._expected)
        is_in_a_series = self._lone[0] == 0 and len(self._lone) > 1
        is_last_card = index == len(self._filled) - 1 and not is_prose(cell) and ":" not in cell
        if is_set_off or is_in_a_series or (is_odd and not is_last_card):
            return "doubt" if lacks else "piece"
        return "piece"

    def _stands_out(self, index: int, cell: str) -> bool:
        """In capitals, or as "Spells" above a row of the type "Spell"."""
        below = {fold(text) for c, text in self._filled[index + 1].items() if c != self._title}
        names_a_value = not below.isdisjoint((fold(cell), fold(cell).removesuffix("s")))
        return names_a_value or (cell.isupper() and len(cell) > 3 and self._has_lower_case)

    def _are_sections(self) -> bool:
        """Whether single cells part the whole table into groups, from its first row on."""
        lone = [i for i in self._lone if not _SUM_WORDS.fullmatch(fold(self._only_cell(i)))]
        if len(lone) < 2 or lone[0] != 0:
            return False
        ends = [*lone[1:], len(self._filled)]
        sizes = [end - start - 1 for start, end in zip(lone, ends, strict=True)]
        lacks = self._usually_filled - {self._title}
        is_set_off = all(map(self._follows_a_gap, lone[1:]))
        # A blank count is one copy, so to lack nothing else says little.
        least = 1.5 if len(lacks) > 1 else 2 if self._expected else math.inf
        is_bare = sum(sizes) >= least * len(lone) or (len(lacks) > 1 and self._count in lacks)
        return min(sizes) > 0 and (is_set_off or is_bare or bool(self._neighbours))

    def _only_cell(self, index: int) -> str:
        return next(iter(self._filled[index].values()))

    def _follows_a_gap(self, index: int) -> bool:
        return self._table.rows[index].number in self._after_gaps
