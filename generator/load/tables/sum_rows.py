"""Finds the rows that only add up other rows, which would double the print."""

import math
import re
from collections import defaultdict
from typing import Literal, NamedTuple

from generator.load.tables.cell_kinds import is_word
from generator.load.tables.usual_rows import UsualRows
from generator.model.headers import header_words
from generator.model.table import parse_number

Verdict = Literal["piece", "label", "total", "doubt"]

_SUM_WORDS = re.compile(
    r"(sub|grand)?totals?|sum|σ|(zwischen)?summe|gesamt|insgesamt|summa|suma|soma|somme|totale|"
    r"totaal|totalt|razem|celkem|toplam|összesen|итого|всего|合計|合计|总计|小計|합계|average|avg"
)
_FILLING = {"sub", "grand", "card", "cards", "count", "deck", "of", "in", "number", "all", "#"}
_SUM_FORMULA = re.compile(r"=\s*(SUM|SUBTOTAL|COUNT|AVERAGE)", re.IGNORECASE)


def is_sum_word(cell: str) -> bool:
    return _SUM_WORDS.fullmatch(" ".join(header_words(cell))) is not None


class _Tally(NamedTuple):
    total: float = 0
    numbers: int = 0
    above_zero: int = 0

    def plus(self, number: float) -> "_Tally":
        return _Tally(self.total + number, self.numbers + 1, self.above_zero + bool(number))


class Sums:
    """To be asked about each row in turn, and told what it turned out to be."""

    def __init__(self, rows: UsualRows) -> None:
        self._rows = rows
        self._formulas = {f.place for f in rows.table.faults if _SUM_FORMULA.search(f.message)}
        self._labels = {word for at in rows.lone for word in header_words(rows.first_cell(at))}
        self._all: dict[str, _Tally] = defaultdict(_Tally)
        self._section: dict[str, _Tally] = defaultdict(_Tally)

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
        if any(map(_SUM_WORDS.fullmatch, said)):
            rest = {w for w in said if not (_SUM_WORDS.fullmatch(w) or w.isdigit())} - _FILLING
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
        for tally in (above, self._section[column], self._below(index, column)):
            if tally.above_zero > 1 and math.isclose(tally.total, value):
                return True
        is_mean = above.numbers and math.isclose(above.total / above.numbers, value, abs_tol=0.05)
        return None if is_mean else False

    def _below(self, index: int, column: str) -> _Tally:
        """A total may head the table, or a section that ends at the next row like it."""
        rows, tally = self._rows, _Tally()
        for at in range(index + 1, len(rows.filled)) if not index or rows.is_thin(index) else ():
            if rows.is_thin(at):
                break
            tally = tally.plus(self._number(at, column) or 0)
        return tally

    def _number(self, index: int, column: str) -> float | None:
        cells = self._rows.filled[index]
        is_one_copy = column == self._rows.count and column not in cells and len(cells) > 1
        return 1 if is_one_copy else parse_number(cells.get(column, ""))
