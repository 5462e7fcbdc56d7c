"""Tells a binding from a slip and from an innocent name, by the columns that there are."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from generator.diagnostics import did_you_mean, suggesting
from generator.model.near_misses import near_miss, one_slip_apart
from generator.model.table import Table, column_key, parse_number
from generator.templating.bindings.colours import COLOUR_OPTION
from generator.templating.bindings.filters import ORDERS, meaning_of
from generator.templating.bindings.names import WORDS, Part, nameable
from generator.templating.bindings.pictures import FITS
from generator.templating.bindings.repeats import CENTRED
from generator.templating.bindings.text import ANCHORS, HEADER, HEIGHTS, LABELLED

_OPTIONS: dict[str, Collection[str]] = {
    "text": (*ANCHORS, *HEIGHTS, LABELLED, HEADER),
    "image": FITS,
    "repeat": CENTRED,
    "if": (),
}
_COLOUR_OPTIONS = ("tint(0.2)", "shade(0.2)", "ink")
_OTHER_WORDS = {
    **dict.fromkeys(("picture", "img", "icon"), "image"),
    **dict.fromkeys(("colour", "color"), "fill"),
    **dict.fromkeys(("when", "show", "iff"), "if"),
    "outline": "stroke",
}
_COMPARISON = re.compile(r"(.+?) ?(<=|>=|!=|<>|==|[=<>≠≤≥]) ?(.*)")
_SIGNS = {"==": "=", "<>": "!=", "≠": "!=", "≤": "<=", "≥": ">="}
_CHOICES = re.compile(r", | or ")
_DOTTED = re.compile(r"([a-z]+)\.([^\W\d_][\w ]*)")


class Scope(NamedTuple):
    """What the names in a template can mean."""

    tables: Mapping[str, Table]
    """By the name that its row has in Jinja."""
    others: frozenset[str]
    """Such as `card` and `facts`."""
    is_front: bool = True
    """A back, or a file that is included, is not expected to print the row."""


class Binding(NamedTuple):
    word: str
    cell: str
    """A Jinja expression."""
    column: str
    cells: frozenset[str]
    """All that the column holds."""
    options: tuple[str, ...]
    is_negated: bool = False
    sign: str = ""
    choices: tuple[str, ...] = ()


class Slip(NamedTuple):
    """Why a part of a name is no binding."""

    reason: str
    hint: str
    lacks_column: bool = False
    is_near: bool = True
    """If not, the name may well be innocent."""


def literal(text: str) -> str:
    """In Jinja."""
    return json.dumps(text, ensure_ascii=False)


def subjects(part: Part) -> Iterator[tuple[str, bool, str, str]]:
    """Each way to read it: a column, whether it is negated, a sign, and what follows that."""
    yield part.subject, False, "", ""
    if part.word.lower() == "if":
        subject = re.sub(r"^(not |! ?)", "", part.subject, flags=re.IGNORECASE)
        found = _COMPARISON.fullmatch(subject)
        column, sign, value = found.groups() if found else (subject, "", "")
        yield column, subject != part.subject, _SIGNS.get(sign, sign), value


def meaning(part: Part, scope: Scope) -> Binding | Slip | None:
    word = part.word.lower()
    ways = list(subjects(part))
    subject, is_negated, sign, value = next((w for w in ways if _source(w[0], scope)), ways[-1])
    found = _source(subject, scope)
    if word not in WORDS:
        near = (known for known in WORDS if known != "if" and one_slip_apart(word, known))
        meant = _OTHER_WORDS.get(word) or next(near, "")
        hint = suggesting(f"{meant}: {part.subject}") if meant else f"Use: {', '.join(WORDS)}."
        return Slip(f'"{part.word}" binds nothing', hint, is_near=bool(meant)) if found else None
    if not found:
        columns = [column for table in scope.tables.values() for column in table.columns]
        hint = did_you_mean(subject, columns, f"The columns are: {', '.join(columns) or 'none'}.")
        is_near = near_miss(subject, columns, loosely=True) is not None
        return Slip(f'there is no column "{subject}"', hint, True, is_near)
    typed = [value] if value in found[2] else _CHOICES.split(value)
    choices = tuple(choice.strip(" \"'“”‘’") for choice in typed)
    binding = Binding(word, *found, part.options, is_negated, sign, choices)
    return _slip_in(binding) or binding


def _source(subject: str, scope: Scope) -> tuple[str, str, frozenset[str]] | None:
    dotted = _DOTTED.fullmatch(subject)
    for name, table in scope.tables.items():
        spelt = (c for c in table.columns if column_key(nameable(c)) == column_key(subject))
        if column := table.column(subject, subject.removeprefix(f"{name}."), *spelt):
            cells = frozenset(row.cells[column].strip() for row in table.rows)
            return f"{name}[{literal(column)}]", column, cells
    if dotted and dotted[1] in scope.others:
        part = dotted[2].replace(" ", "_")
        return f"{dotted[1]}.{part}", part, frozenset()
    return None


def _slip_in(binding: Binding) -> Slip | None:
    known = _OPTIONS.get(binding.word, _COLOUR_OPTIONS)
    for option in binding.options:
        if option not in known and not (
            known is _COLOUR_OPTIONS and COLOUR_OPTION.fullmatch(option)
        ):
            hint = f"It takes: {', '.join(known)}." if known else 'Write choices as "red, blue".'
            return Slip(
                f'"{binding.word}" has no option "{option}"', did_you_mean(option, known, hint)
            )
    if binding.sign in ORDERS:
        if binding.choices[1:] or parse_number(binding.choices[0]) is None:
            return Slip(f'no number follows "{binding.sign}"', "Compare with one, as in: cost > 3.")
    elif binding.sign:
        held = set(map(meaning_of, binding.cells))
        for choice in (choice for choice in binding.choices if meaning_of(choice) not in held):
            if near := near_miss(choice, sorted(binding.cells), loosely=True):
                return Slip(f'no row has "{choice}" under "{binding.column}"', suggesting(near))
    return None


def is_sure(found: Binding | Slip) -> bool:
    """Whether the table has its column, and what it compares that with."""
    if isinstance(found, Slip) or found.sign in ("", *ORDERS):
        return isinstance(found, Binding)
    return set(map(meaning_of, found.choices)) <= set(map(meaning_of, found.cells))
