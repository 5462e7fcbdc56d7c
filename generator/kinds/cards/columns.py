"""Which column of a deck's table serves for what."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, error, note, quoted
from generator.kinds.cards.figures import are_figures
from generator.kinds.cards.keys import Cards
from generator.load.picture_files import is_picture_name
from generator.model.colour import colour_in
from generator.model.columns import chosen_column, count_column, hidden_columns, unknown_column
from generator.model.headers import USUAL_NAMES, is_private, is_remarks, role_by_ending
from generator.model.table import Table, column_key, parse_number

LONGEST_TITLE = 48
_STRAY_SHARE = 0.1
_NOT_PRINTED = ("colour", "template", "back", "write_in")
_YES_OR_NO = {"y", "n", "yes", "no", "true", "false", "x", "0", "1"}


class CardColumns(NamedTuple):
    roles: dict[str, str]
    """A key of `USUAL_NAMES` to the header of its column."""
    others: tuple[str, ...]
    """The columns that print as labelled lines."""
    hidden: frozenset[str]
    left_off: tuple[str, ...] = ()
    """The filled columns that do not print, though `hide` does not list them."""
    figures: tuple[str, ...] = ()
    """Those of `others` that print large instead, from left to right."""


def card_columns(table: Table, spec: Cards, findings: list[Finding]) -> CardColumns:
    """Columns that the kit names come first, then usual names, then a guess from the cells."""
    roles = {
        role: column
        for role in USUAL_NAMES
        if (column := chosen_column(table, spec, f"{role}_column", (), findings))
    }
    if count := count_column(table, spec, []):
        roles["count"] = count
    hidden, shown = hidden_columns(table, spec), set(map(table.column, spec.show))
    unknown = (name for name in spec.figures or () if not table.column(name))
    findings += (unknown_column(table, name, spec.place("figures")) for name in unknown)
    figures = dict.fromkeys(filter(None, map(table.column, spec.figures or ())))
    shown |= figures.keys()
    free = {
        column: [cell for row in table.rows if (cell := row.get(column))]
        for column in table.columns
        if column not in roles.values()
    }

    def take(role: str, candidates: Iterable[str | None]) -> None:
        usable = free.keys() - shown - (table.hidden if role in _NOT_PRINTED else hidden)
        column = next((column for column in candidates if column in usable), None)
        if column and role not in roles and not getattr(spec, f"{role}_column"):
            roles[role] = column
            del free[column]

    for role, usual in USUAL_NAMES.items():
        suits = _SUITS.get(role, lambda _: True)
        take(role, [c for c in map(table.column, usual) if c in free and suits(free[c])])
    for role in ("title", "text"):
        take(role, [c for c, cells in free.items() if cells and role_by_ending(c) == role])
    pictures = (c for c, cells in free.items() if cells and all(map(is_picture_name, cells)))
    take("image", [column for column in pictures if not is_remarks(column)])
    remarks = {column for column in free if is_remarks(column)} - shown
    guessed = {c: cells for c, cells in free.items() if c not in remarks and c not in hidden}
    names = [c for c, cells in guessed.items() if _are_names(cells, len(table.rows))]
    take("title", [column for column in names if column_key(column) != "answer"])
    is_headless = len(table.unnamed) == len(table.columns)
    guessed = {
        c: v for c, v in guessed.items() if c in free and (is_headless or c not in table.unnamed)
    }
    take("text", [c for c, cells in guessed.items() if _are_sentences(cells)])
    worded = [c for c, cells in guessed.items() if any(" " in cell for cell in cells)]
    if len(worded) == 1 and "title" in roles and _are_phrases(guessed[worded[0]]):
        take("text", worded)
    if "text" not in roles:
        take("title", [column for column, cells in free.items() if cells and column not in remarks])
    # Where a card has no other words, plain "notes" are often its rules.
    has_words = "text" in roles or any(_are_phrases(guessed[c]) for c in worded)
    remarks = {c for c in remarks if free.get(c) and (has_words or is_private(c))}
    left_off = remarks | {c for c in free if c in table.unnamed and _is_numbering(free[c])} - shown
    others = tuple(column for column in free if column not in hidden | left_off)
    left_off |= {column for column in hidden & table.hidden if free.get(column)}
    if spec.figures is None:
        numbers = (c for c in others if c not in table.unnamed and are_figures(c, free[c]))
        figures = dict.fromkeys(column for column in numbers if column not in shown)
    return CardColumns(
        {role: roles[role] for role in USUAL_NAMES if role in roles},
        others,
        hidden,
        tuple(c for c in table.columns if c in left_off and c not in map(table.column, spec.hide)),
        tuple(column for column in figures if column in others),
    )


def unnamed_columns(table: Table, spec: Cards, columns: CardColumns) -> list[Finding]:
    """Cells under no header may be part of the cards, or jottings."""
    shown = set(map(table.column, spec.show))
    unnamed = [c for c in columns.others if c in table.unnamed and c not in shown]
    if not unnamed or len(table.unnamed) == len(table.columns) or spec.template:
        return []
    first = next((row for row in table.rows if row.get(unnamed[0])), None)
    if first is None:
        return []
    message = (
        f"{quoted([first.get(unnamed[0])])} stands under no header. "
        "It may belong on the card, or be a remark."
    )
    hint = (
        f"To print it, give its column a header in row {table.header_row}.\n"
        f"To leave it off: {spec.setting('hide', [*spec.hide, *unnamed])}."
    )
    return [error("unnamed-column", message, first.place(unnamed[0]), hint)]


def left_off_note(table: Table, spec: Cards, columns: CardColumns) -> list[Finding]:
    if not columns.left_off or spec.template:
        return []
    message = f"Not printed, as hidden or for the designer: {quoted(columns.left_off)}."
    hint = f"To print one: {spec.setting('show', [*spec.show, columns.left_off[0]])}."
    return [note("columns-left-off", message, table.place, hint)]


def columns_note(table: Table, columns: CardColumns) -> Finding:
    taken = [f'"{c}" as the {role.replace("_", "-")}' for role, c in columns.roles.items()]
    sentences = [f"Took {', '.join(taken)}."] if taken else []
    if "count" not in columns.roles:
        sentences.append("No column is a count, so each row is one card.")
    if columns.figures:
        sentences.append(f"Printed as figures: {', '.join(columns.figures)}.")
    if lines := [column for column in columns.others if column not in columns.figures]:
        sentences.append(f"Printed as labelled lines: {', '.join(lines)}.")
    hint = "To choose others, use --title-column and --count-column, or their keys in kit.toml."
    return note("columns-taken", " ".join(sentences), table.place, hint)


def has_unusual_guess(spec: Cards, columns: CardColumns) -> bool:
    """Whether a column was taken for something that neither its header nor the kit says."""
    return any(
        column_key(column) not in (column_key(role), "name") and not getattr(spec, f"{role}_column")
        for role, column in columns.roles.items()
    )


def _are_names(cells: Sequence[str], rows: int) -> bool:
    is_filled = len(cells) >= max(1, (1 - _STRAY_SHARE) * rows)
    are_short = _nearly_all([len(cell) <= LONGEST_TITLE for cell in cells])
    are_words = sum(not any(map(str.isdigit, cell)) for cell in cells) > len(cells) / 2
    return is_filled and are_short and are_words


def _are_sentences(cells: Sequence[str]) -> bool:
    are_long = [(len(cell) > LONGEST_TITLE and " " in cell) or "。" in cell for cell in cells]
    return not _nearly_all([not is_long for is_long in are_long])


def _are_phrases(cells: Sequence[str]) -> bool:
    are_worded = [cell.count(" ") > 2 or (" " in cell and cell.endswith(".")) for cell in cells]
    return sum(are_worded) > len(cells) / 2


def _is_numbering(cells: Sequence[str]) -> bool:
    """As a program writes it before each row."""
    numbers = [str(number) for number in range(len(cells) + 1)]
    return len(cells) > 1 and list(cells) in (numbers[:-1], numbers[1:])


def _nearly_all(verdicts: Sequence[bool]) -> bool:
    """One odd cell in a large deck must not give its column another use on every card."""
    return verdicts.count(False) <= _STRAY_SHARE * len(verdicts)


# A usual header does not settle it: "Color" may hold "W" and "U", and "Back" only "y" and "n".
_SUITS: dict[str, Callable[[Sequence[str]], bool]] = {
    "count": lambda _: False,  # `count_column` has chosen.
    "colour": lambda cells: not cells or any(map(colour_in, cells)),
    "template": lambda cells: not cells or any(c.lower().endswith(".svg") for c in cells),
    "back": lambda cells: not cells or not _nearly_all([c.lower() in _YES_OR_NO for c in cells]),
    "write_in": lambda cells: _nearly_all([parse_number(cell) is not None for cell in cells]),
}
