"""What the rows of a table are usually like. Labels and totals are the rows that are not."""

from generator.load.tables.cell_kinds import is_figure, is_word, mostly
from generator.load.tables.grid import Block
from generator.load.tables.header import follows_a_gap
from generator.model.headers import header_role, is_remarks
from generator.model.table import Table, parse_truth

OPTIONAL_ROLES = ("count", "image", "icon", "colour", "back", "template", "flavour", "write_in")
_LONGEST_FOOTER = 6


class UsualRows:
    def __init__(self, table: Table, block: Block) -> None:
        self.table = table
        lacking = {fault.place[1:] for fault in table.faults}  # Such a cell is not blank.
        self.filled = [
            {c: cell or "?" for c, cell in row.cells.items() if cell or (row.number, c) in lacking}
            for row in table.rows
        ]
        self.lone = [index for index, cells in enumerate(self.filled) if len(cells) == 1]
        body = block.body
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
