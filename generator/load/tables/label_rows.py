"""Finds the rows of a table that are no pieces: labels, totals, units, remarks and spare rows."""

import math
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from generator.diagnostics import Finding, error, note, quoted, rows_named
from generator.load.tables.cell_kinds import (
    is_figure,
    is_marked_as_label,
    is_prose,
    is_remark_key,
    is_word,
    mostly,
)
from generator.load.tables.grid import CellGrid, Reading, TableArea
from generator.load.tables.headers import follows_a_gap
from generator.model.cells import typed_cell
from generator.model.edge_headers import end_headers
from generator.model.grid import cell_column, looks_like_a_grid
from generator.model.headers import header_role, header_words, is_remarks
from generator.model.names import fold
from generator.model.neighbours import is_neighbour_list, neighbour_list
from generator.model.table import Row, Table, parse_number, parse_truth

OPTIONAL_ROLES = ("count", "image", "icon", "colour", "back", "template", "flavour", "write_in")
_LONGEST_FOOTER = 6

Verdict = Literal["piece", "label", "total", "doubt"]

_SUM_WORDS = {
    *("total", "totals", "subtotal", "subtotals", "grandtotal", "grandtotals", "sum", "σ"),
    *("summe", "zwischensumme", "gesamt", "insgesamt", "summa", "suma", "soma", "somme", "totale"),
    *("totaal", "totalt", "razem", "celkem", "toplam", "összesen", "итого", "всего"),
    *("合計", "合计", "总计", "小計", "합계", "average", "avg"),
}
_FILLING = {"sub", "grand", "card", "cards", "count", "deck", "of", "in", "number", "all", "#"}
_SUM_FORMULA = re.compile(r"=\s*(SUM|SUBTOTAL|COUNT|AVERAGE)", re.IGNORECASE)

_UNITS = re.compile(r"[(\[].*[)\]]|[^\w{]+|str(ing)?|text|int(eger)?|number|float|bool(ean)?", re.I)
_RULE = re.compile(r"[-=_:—]{3,}")
_COMMENTED_OUT = re.compile(r"#[^\W\d]|//")


class UsualRows:
    """What the rows of a table are usually like. Labels and totals are the rows that are not."""

    def __init__(self, table: Table, area: TableArea) -> None:
        self.table = table
        lacking = {fault.place[1:] for fault in table.faults}  # Such a cell is not blank.
        self.filled = [
            {c: cell or "?" for c, cell in row.cells.items() if cell or (row.number, c) in lacking}
            for row in table.rows
        ]
        self.lone = [index for index, cells in enumerate(self.filled) if len(cells) == 1]
        body = area.body
        self._after_gaps = {row.number for at, row in enumerate(body) if follows_a_gap(body, at)}
        wide = [cells for cells in self.filled[: self._footer_start()] if len(cells) > 1]
        # Formulas and tick boxes that were dragged down may outnumber the pieces.
        self.full = [cells for cells in wide if any(map(is_wording, cells.values()))] or wide
        columns = {c: [cells[c] for cells in self.full if c in cells] for c in table.columns}
        self.numeric = {c for c, cells in columns.items() if mostly(is_figure, cells)}
        self.usually_filled = {c for c, cells in columns.items() if len(cells) > len(self.full) / 2}
        roles = {header_role(column): column for column in reversed(table.columns)}
        worded = (c for c in table.columns if c in self.usually_filled - self.numeric)
        self.title = roles.get("title") or next(worded, table.columns[0])
        self.titles, self.count = columns[self.title], roles.get("count")
        self.expected = {
            column
            for column in self.usually_filled - {self.title}
            if header_role(column) not in OPTIONAL_ROLES and not is_remarks(column)
        }
        """The columns besides its title that a piece seldom leaves blank."""

    def _footer_start(self) -> int:
        """A few rows after a last gap may be statistics, which must not set what is usual."""
        end = len(self.filled)
        starts = (at for at in range(max(end - _LONGEST_FOOTER, 2), end) if self.follows_a_gap(at))
        start = min(starts, default=end)
        return start if sum(len(cells) > 1 for cells in self.filled[:start]) > 1 else end

    def first_cell(self, index: int) -> str:
        return next(iter(self.filled[index].values()), "")

    def follows_a_gap(self, index: int) -> bool:
        return self.table.rows[index].number in self._after_gaps

    def is_last(self, index: int) -> bool:
        return index == len(self.filled) - 1

    def is_untitled(self, index: int) -> bool:
        return self.title not in self.filled[index] and self.title in self.usually_filled

    def lacks_words(self, index: int) -> bool:
        return bool(self.expected - self.numeric - self.filled[index].keys())

    def is_thin(self, index: int) -> bool:
        """Whether it lacks most of what a piece has, or all its words."""
        lacking, worded = self.expected - self.filled[index].keys(), self.expected - self.numeric
        return len(lacking) > len(self.expected) / 2 or (bool(worded) and worded <= lacking)


def is_wording(cell: str) -> bool:
    return is_word(cell) and parse_truth(cell) is None


def is_sum_word(cell: str) -> bool:
    return " ".join(header_words(cell)) in _SUM_WORDS


class _ColumnSum(NamedTuple):
    total: float = 0
    numbers: int = 0
    above_zero: int = 0

    def plus(self, number: float) -> "_ColumnSum":
        return _ColumnSum(self.total + number, self.numbers + 1, self.above_zero + bool(number))


class TotalRows:
    """Finds the rows that only add up other rows, which would double the print.

    To be asked about each row in turn, and told what it turned out to be.
    """

    def __init__(self, rows: UsualRows) -> None:
        self._rows = rows
        self._formulas = {f.place for f in rows.table.faults if _SUM_FORMULA.search(f.message)}
        self._labels = {word for at in rows.lone for word in header_words(rows.first_cell(at))}
        self._all: dict[str, _ColumnSum] = defaultdict(_ColumnSum)
        self._section: dict[str, _ColumnSum] = defaultdict(_ColumnSum)

    def settle(self, index: int, verdict: Verdict) -> None:
        if verdict != "piece":
            self._section.clear()
            return
        for column in self._rows.numeric:
            if (number := self._number(index, column)) is not None:
                self._all[column] = self._all[column].plus(number)
                self._section[column] = self._section[column].plus(number)

    def verdict(self, index: int) -> Verdict:
        rows, cells = self._rows, self._rows.filled[index]
        words = [cell for cell in cells.values() if is_word(cell) and not _SUM_FORMULA.match(cell)]
        said = [word for cell in words for word in header_words(cell)]
        if len(rows.filled) < 2:
            return "piece"
        if not _SUM_WORDS.isdisjoint(said):
            rest = {word for word in said if not word.isdigit()} - _SUM_WORDS - _FILLING
            return self._with_other_words(index, words, rest) if rest else self._plain(index, said)
        if not words and rows.is_untitled(index):
            sums = self._sums(index)
            return "piece" if True not in sums else "doubt" if False in sums else "total"
        # "Deck size" may be a total in any words, or a plain card that happens to add up.
        is_bare = len(words) == 1 and rows.expected and rows.expected.isdisjoint(cells)
        if is_bare and self._adds_up_counts(index):
            return "doubt"
        if len(words) == 1 and rows.is_last(index) and rows.lacks_words(index):
            sums = self._sums(index)
            return "doubt" if True in sums and False not in sums else "piece"
        return "piece"

    def _plain(self, index: int, said: list[str]) -> Verdict:
        """For a row that says "Total" and no more. Its figure may be out of date."""
        rows = self._rows
        is_last, has_figures = rows.is_last(index), len(rows.filled[index]) > 1
        ends_the_table = is_last and len(rows.table.columns) > 1 and "sum" not in said
        is_bare = rows.lacks_words(index) and (is_last or has_figures)
        if ends_the_table or is_bare or True in self._sums(index):
            return "total"
        is_a_name = not is_last and said in (["sum"], ["average"])
        return "piece" if is_a_name or not (is_last or rows.full) else "doubt"

    def _with_other_words(self, index: int, words: list[str], rest: set[str]) -> Verdict:
        """A "Total War" is a card, and a "Forest total" is not."""
        rows, adds_up = self._rows, True in self._sums(index)
        if adds_up and len(words) == 1 and (rows.lacks_words(index) or rest <= self._labels):
            return "total"
        if adds_up and (rows.is_last(index) or self._adds_up_counts(index)):
            return "doubt" if len(words) == 1 or any(map(is_sum_word, words)) else "piece"
        is_bare = rows.is_last(index) and rows.lacks_words(index) and len(words) == 1
        return "doubt" if is_bare else "piece"

    def _adds_up_counts(self, index: int) -> bool:
        return self._rows.count is not None and bool(self._is_sum(index, self._rows.count))

    def _sums(self, index: int) -> list[bool | None]:
        return [self._is_sum(index, column) for column in self._rows.filled[index]]

    def _is_sum(self, index: int, column: str) -> bool | None:
        """None if the cell is no number, or an average."""
        row = self._rows.table.rows[index]
        if row.place(column) in self._formulas or _SUM_FORMULA.match(row.get(column)):
            return True
        if (value := parse_number(row.get(column))) is None:
            return None
        above = self._all[column]
        for summed in (above, self._section[column], self._below(index, column)):
            if summed.above_zero > 1 and math.isclose(summed.total, value):
                return True
        is_mean = above.numbers and math.isclose(above.total / above.numbers, value, abs_tol=0.05)
        return None if is_mean else False

    def _below(self, index: int, column: str) -> _ColumnSum:
        """A total may head the table, or a section that ends at the next row like it."""
        rows, summed = self._rows, _ColumnSum()
        for at in range(index + 1, len(rows.filled)) if not index or rows.is_thin(index) else ():
            if rows.is_thin(at):
                break
            summed = summed.plus(self._number(at, column) or 0)
        return summed

    def _number(self, index: int, column: str) -> float | None:
        cells = self._rows.filled[index]
        is_one_copy = column == self._rows.count and column not in cells and len(cells) > 1
        return 1 if is_one_copy else parse_number(cells.get(column, ""))


def without_label_rows(
    table: Table, grid: CellGrid, area: TableArea, reading: Reading, findings: list[Finding]
) -> Table:
    choice = reading.source.label_rows
    if choice == "print-all" or not table.rows:
        return table
    settled: dict[Verdict, Verdict] = {}
    if choice:
        settled["doubt"] = "label" if choice == "skip" else "piece"
    rows = UsualRows(table, area)
    classifier = _RowClassifier(rows, grid)
    verdicts: dict[Verdict, list[Row]] = {"piece": [], "label": [], "total": [], "doubt": []}
    for index, row in enumerate(table.rows):
        verdict = classifier.verdict(index)
        verdicts[settled.get(verdict, verdict)].append(row)
    if_wrong = f"If it is a piece, say so: {reading.setting('label_rows', 'print-all')}."
    if labels := verdicts["label"]:
        message = f"Not printed, as a label, remark or spare row: {_listed(labels)}."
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
        if not any(row.get(rows.title) for row in doubts):
            hint += "\nIf it goes on from the row above, move its words into that row."
        findings.append(error("label-or-piece", message, doubts[0].place(), hint))
    left_out = {row.number for row in (*labels, *totals)}
    return replace(table, rows=tuple(row for row in table.rows if row.number not in left_out))


def _listed(rows: Sequence[Row]) -> str:
    texts = quoted(dict.fromkeys(next(filter(None, row.cells.values()), "") for row in rows))
    return f"{texts} ({rows_named(row.number for row in rows)})"


class _RowClassifier:
    """To be asked about each row in turn."""

    def __init__(self, rows: UsualRows, grid: CellGrid) -> None:
        self._rows, self._sums, sheet = rows, TotalRows(rows), grid.sheet
        self._merged = {row for (row, _), _ in sheet.merged_across} if sheet else set()
        self._edited = {row for row, _ in sheet.struck} if sheet else set()
        spaces = neighbour_list(rows.table).spaces if is_neighbour_list(rows.table) else ()
        self._neighbours = {fold(mention.name) for space in spaces for mention in space.mentions}
        self._ends = end_headers(rows.table.columns)
        self._cell_column = cell_column(rows.table) if looks_like_a_grid(rows.table) else None
        self._are_titles_marked = mostly(_is_marked, rows.titles)
        self._are_titles_shouted = mostly(str.isupper, rows.titles)
        self._are_titles_prose = mostly(is_prose, rows.titles)
        self._has_sections = self._are_sections()
        whole = (i for i in reversed(range(len(rows.filled))) if not rows.is_thin(i))
        self._footer_start = next(whole, len(rows.filled)) + 1
        self._footer: Verdict = "piece"

    def verdict(self, index: int) -> Verdict:
        verdict = self._verdict(index)
        if index >= self._footer_start:
            # Thin rows at the very end are statistics after a total, and may be after a gap.
            if verdict == "total":
                self._footer = "label"
            elif self._footer == "piece" and self._rows.follows_a_gap(index):
                self._footer = "doubt"
            is_titled = self._rows.title in self._rows.filled[index]
            if verdict == "piece" and is_titled and not self._is_spoken_for(index):
                verdict = self._footer
        self._sums.settle(index, verdict)
        return verdict

    def _is_spoken_for(self, index: int) -> bool:
        """A part of a map, or a piece whose other cells were struck out."""
        cells = self._rows.filled[index]
        if self._cell_column and typed_cell(cells.get(self._cell_column, "")):
            return True
        if self._ends and all(is_word(cells.get(end, "")) for end in self._ends):
            return True
        title = self._rows.filled[index].get(self._rows.title, "")
        is_edited = bool(title) and self._rows.table.rows[index].number in self._edited
        return is_edited or fold(title) in self._neighbours

    def _verdict(self, index: int) -> Verdict:
        rows, cells = self._rows, self._rows.filled[index]
        if self._is_spoken_for(index):
            return "piece"
        if rows.first_cell(index).startswith("```") or all(map(_RULE.fullmatch, cells.values())):
            return "label"
        is_wordless = rows.is_untitled(index) and not any(map(is_wording, cells.values()))
        if is_wordless and not self._telling_columns(index):
            return "label"
        if (verdict := self._sums.verdict(index)) != "piece":
            return verdict
        if not rows.full or len(rows.table.columns) == 1:
            return "piece"
        may_be_units = index == 0 and (len(cells) > 1 or rows.is_untitled(index))
        if may_be_units and all(map(_UNITS.fullmatch, cells.values())):
            return "label"
        if is_wordless:
            # A count makes blank cards.
            roles = map(header_role, self._telling_columns(index))
            is_blank_card = any(role in OPTIONAL_ROLES for role in roles)
            return "piece" if is_blank_card or not rows.lacks_words(index) else "doubt"
        return self._with_one_cell(index) if len(cells) == 1 else self._with_several(index)

    def _telling_columns(self, index: int) -> list[str]:
        """Zeros, unticked boxes and a running number are all that a spare row has."""
        rows = self._rows
        return [
            column
            for column, cell in rows.filled[index].items()
            if parse_number(cell) != 0 and parse_truth(cell) is not False
            if not (column == rows.table.columns[0] != rows.count and self._is_numbered(index))
        ]

    def _is_numbered(self, index: int) -> bool:
        table = self._rows.table
        pair = table.rows[max(index - 1, 0) : index + 1]
        before, *own = (parse_number(row.get(table.columns[0])) for row in pair)
        return before is not None and own == [before + 1]

    def _with_several(self, index: int) -> Verdict:
        rows, cells, first = self._rows, self._rows.filled[index], self._rows.first_cell(index)
        are_words = [is_word(cell) for column, cell in cells.items() if column in rows.numeric]
        if rows.is_untitled(index) and len(are_words) == len(cells) and all(are_words):
            return "label"
        if index == 0 and len(rows.full) > 2 and len(are_words) > 1 and all(are_words):
            return "doubt"  # It may describe the columns.
        lacks = rows.usually_filled - cells.keys()
        if len(cells) == 2 and lacks and is_remark_key(first):
            return "label" if index >= self._footer_start else "doubt"
        is_marked = _COMMENTED_OUT.match(first) or (lacks and is_marked_as_label(first))
        is_shouted = len(cells) == 2 and len(lacks) > 1 and self._is_shouted(first)
        return "doubt" if (is_marked and not self._are_titles_marked) or is_shouted else "piece"

    def _with_one_cell(self, index: int) -> Verdict:
        rows = self._rows
        ((column, cell),) = rows.filled[index].items()
        is_first = column in (rows.title, rows.table.columns[0])
        is_marked = is_marked_as_label(cell) and is_first and not self._are_titles_marked
        if is_marked or rows.table.rows[index].number in self._merged:
            return "label"
        if column in rows.numeric and column != rows.title:
            return "label" if is_word(cell) else "piece"
        is_edited = rows.table.rows[index].number in self._edited
        if not (is_first or is_edited) and len(rows.titles) == len(rows.full) > 1:
            # Where every other row has a name, these words may go on from the row above.
            return "piece" if header_role(column) in OPTIONAL_ROLES else "doubt"
        if not is_first or len(rows.lone) > len(rows.full):
            return "piece"
        heads_rows = not rows.is_last(index) and len(rows.filled[index + 1]) > 1
        if column == rows.title:
            return self._with_only_a_title(index, cell, heads_rows)
        if not rows.is_untitled(index) or header_role(column) in ("image", "count"):
            return "piece"
        return "label" if heads_rows and header_role(column) != "text" else "doubt"

    def _with_only_a_title(self, index: int, title: str, heads_rows: bool) -> Verdict:
        rows, is_set_off = self._rows, self._rows.follows_a_gap(index)
        lacks = rows.usually_filled - {rows.title}
        if not lacks or is_figure(title):
            return "piece"
        if heads_rows and (self._has_sections or self._stands_out(index, title)):
            return "label"
        if not heads_rows and is_set_off and is_prose(title) and not self._are_titles_prose:
            return "label"
        if self._neighbours and len(lacks) < 2:
            return "piece"  # A space without links, which the map's checks report.
        is_odd = bool(rows.expected) and len(rows.expected) + min(len(rows.full), 2) > 2
        is_in_a_series = rows.lone[0] == 0 and len(rows.lone) > 1
        is_last_card = rows.is_last(index) and not is_prose(title) and ":" not in title
        return "doubt" if is_set_off or is_in_a_series or (is_odd and not is_last_card) else "piece"

    def _stands_out(self, index: int, title: str) -> bool:
        """In capitals, or as "Spells" above a row of the type "Spell"."""
        rows = self._rows
        below = {fold(text) for c, text in rows.filled[index + 1].items() if c != rows.title}
        names_a_value = not below.isdisjoint((fold(title), fold(title).removesuffix("s")))
        return names_a_value or self._is_shouted(title)

    def _is_shouted(self, cell: str) -> bool:
        return cell.isupper() and len(cell) > 3 and not self._are_titles_shouted

    def _are_sections(self) -> bool:
        """Whether single cells part the whole table into groups, from its first row on."""
        rows = self._rows
        lone = [index for index in rows.lone if not is_sum_word(rows.first_cell(index))]
        if len(lone) < 2 or lone[0] != 0:
            return False
        ends = [*lone[1:], len(rows.filled)]
        sizes = [end - start - 1 for start, end in zip(lone, ends, strict=True)]
        # Cards with no text are common, so to lack one column says little.
        lacks = rows.usually_filled - {rows.title}
        is_bare = len(lacks) > 1 and (rows.count in lacks or sum(sizes) >= 1.5 * len(lone))
        is_set_off = all(map(rows.follows_a_gap, lone[1:]))
        return min(sizes) > 0 and (is_set_off or is_bare or bool(self._neighbours))


def _is_marked(title: str) -> bool:
    return is_marked_as_label(title) or _COMMENTED_OUT.match(title) is not None
