"""Which column of a deck's table serves for what."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from generator.components.columns import chosen_column, unknown_column
from generator.diagnostics import Finding, note, warning
from generator.model.cards import Cards
from generator.model.colour import parse_colour
from generator.model.headers import USUAL_NAMES, is_usual_header
from generator.model.table import Table, column_key, parse_number

LONGEST_TITLE = 48
_STRAY_SHARE = 0.1
_NOT_PRINTED = ("count", "colour", "template", "back", "write_in")
_YES_OR_NO = {"y", "n", "yes", "no", "true", "false", "x", "0", "1"}


class CardColumns(NamedTuple):
    roles: dict[str, str]
    """A key of `USUAL_NAMES` to the header of its column."""
    others: tuple[str, ...]
    """The columns that print as labelled lines."""
    hidden: frozenset[str]


def card_columns(table: Table, spec: Cards, findings: list[Finding]) -> CardColumns:
    """Columns that the kit names come first, then usual names, then a guess from the cells."""
    roles = {
        role: column
        for role in USUAL_NAMES
        if (column := chosen_column(table, spec, f"{role}_column", (), findings))
    }
    findings += (
        unknown_column(table, name, spec.place("hide"))
        for name in spec.hide
        if table.column(name) is None
    )
    hidden = frozenset(filter(None, map(table.column, spec.hide)))
    free = {
        column: [cell for row in table.rows if (cell := row.get(column))]
        for column in table.columns
        if column not in roles.values()
    }

    def take(role: str, candidates: Sequence[str | None]) -> None:
        usable = free.keys() if role in _NOT_PRINTED else free.keys() - hidden
        column = next((column for column in candidates if column in usable), None)
        if column and role not in roles and not getattr(spec, f"{role}_column"):
            roles[role] = column
            del free[column]

    for role, usual in USUAL_NAMES.items():
        suits = _SUITS.get(role, lambda _: True)
        take(role, [c for c in map(table.column, usual) if c in free and suits(free[c])])
    names = [c for c, cells in free.items() if _are_names(cells, len(table.rows))]
    take("title", [column for column in names if column_key(column) != "answer"])
    take("text", [c for c, cells in free.items() if _are_sentences(cells)])
    if "text" not in roles:
        take("title", [column for column, cells in free.items() if cells])
    others = tuple(column for column in free if column not in hidden)
    return CardColumns({r: roles[r] for r in USUAL_NAMES if r in roles}, others, hidden)


def missing_header(table: Table, spec: Cards) -> list[Finding]:
    """Without a header, the first card would be taken for one and go unprinted."""
    is_spoken_for = spec.template or spec.title_column or spec.text_column
    if is_spoken_for or any(map(is_usual_header, table.columns)):
        return []
    is_list = len(table.columns) == 1 and not spec.is_bare  # A bare list has kept its first row.
    odd = [column for column in table.columns if is_list or _looks_like_a_cell(column, table)]
    if not odd:
        return []
    message = f'This row is taken as the header, but "{odd[0]}" looks like part of a card.'
    hint = "Add a row above it that names the columns, such as: name, text, count."
    return [warning("no-header", message, table.place, hint)]


def _looks_like_a_cell(header: str, table: Table) -> bool:
    is_sentence = header.count(" ") > 3 or header.endswith((".", "!", "。"))
    is_repeated = any(row.get(header) == header for row in table.rows)
    return parse_number(header) is not None or is_sentence or is_repeated


def columns_note(table: Table, columns: CardColumns) -> Finding:
    taken = [f'"{c}" as the {role.replace("_", "-")}' for role, c in columns.roles.items()]
    sentences = [f"Took {', '.join(taken)}."] if taken else []
    if "count" not in columns.roles:
        sentences.append("No column is a count, so each row is one card.")
    if columns.others:
        sentences.append(f"Printed as labelled lines: {', '.join(columns.others)}.")
    hint = "To choose others, use --title-column and --count-column, or their keys in kit.toml."
    return note("columns-taken", " ".join(sentences), table.place, hint)


def has_unusual_guess(spec: Cards, columns: CardColumns) -> bool:
    """Whether a column was taken for something that neither its header nor the kit says."""
    return any(
        column_key(column) not in (column_key(role), "name") and not getattr(spec, f"{role}_column")
        for role, column in columns.roles.items()
    )


def colour_in(cell: str) -> str | None:
    """Spreadsheet users often leave out the `#`."""
    for text in (cell, f"#{cell}") if len(cell) == 6 else (cell,):
        try:
            return parse_colour(text)
        except ValueError:
            continue
    return None


def _are_names(cells: Sequence[str], rows: int) -> bool:
    is_filled = len(cells) >= max(1, (1 - _STRAY_SHARE) * rows)
    are_short = _nearly_all([len(cell) <= LONGEST_TITLE for cell in cells])
    are_words = sum(not any(map(str.isdigit, cell)) for cell in cells) > len(cells) / 2
    return is_filled and are_short and are_words


def _are_sentences(cells: Sequence[str]) -> bool:
    are_long = [(len(cell) > LONGEST_TITLE and " " in cell) or "。" in cell for cell in cells]
    return not _nearly_all([not is_long for is_long in are_long])


def _nearly_all(verdicts: Sequence[bool]) -> bool:
    """One odd cell in a large deck must not give its column another use on every card."""
    return verdicts.count(False) <= _STRAY_SHARE * len(verdicts)


# A usual header does not settle it: "Color" may hold "W" and "U", and "Back" only "y" and "n".
_SUITS: dict[str, Callable[[Sequence[str]], bool]] = {
    "colour": lambda cells: not cells or any(map(colour_in, cells)),
    "template": lambda cells: not cells or any(c.lower().endswith(".svg") for c in cells),
    "back": lambda cells: not cells or not _nearly_all([c.lower() in _YES_OR_NO for c in cells]),
    "write_in": lambda cells: _nearly_all([parse_number(cell) is not None for cell in cells]),
}
