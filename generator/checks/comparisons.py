"""Finds the cells that only nearly match a text in a `where`: they may be meant, or not."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from generator.diagnostics import Finding, Place, error, suggesting
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.model.notation import QUOTED, in_jinja
from generator.model.table import Row, parse_number
from generator.model.views import expression_name

_TEXT = f"(?:{QUOTED})"
# Both sides must be whole: in `type|lower == 'feast'` the cell is not what is compared.
_COMPARISON = rf"""(?:^|\(|\b(?:and|or|not|if|else)\b)\s*(?:
    (?P<left>\w+)\s*(?:[=!]=\s*{_TEXT}|\s(?:not\s+)?in\s*[(\[](?:\s*{_TEXT}\s*,?)+\s*[)\]])
    | {_TEXT}\s*(?:[=!]=|(?P<within>(?:not\s+)?in\b))\s*(?P<right>\w+)
    )(?=\s*(?:$|\)|(?:and|or|if|else)\b))"""
_SHORTEST_NAME = 3
"""Shorter codes, such as "C" and "c", may differ in letter case on purpose."""
_MOST_NAMED = 8


def nearly_matched(
    where: str, rows: Sequence[Row], place: Place, others: Iterable[str] = ()
) -> Iterator[Finding]:
    """A spelling that this `where` or one of the `others` names is a word of its own."""
    headers = {expression_name(header): header for row in rows[:1] for header in row.cells}
    named = defaultdict(set)
    for condition in (where, *others):
        for (name, _), texts in _compared(condition).items():
            named[name].update(texts)
    for (name, is_part), texts in _compared(where).items():
        if name not in headers:
            continue
        column, rows_with = headers[name], defaultdict(list)
        for row in rows:
            rows_with[row.get(column)].append(row)
        for text in dict.fromkeys(texts):
            hits = {cell for cell in rows_with if (text in cell if is_part else text == cell)}
            matches = sum(len(rows_with[cell]) for cell in hits)
            near: dict[str, list[Row]] = defaultdict(list)
            for cell, found in rows_with.items():
                words = map(str.strip, re.split("[;,/]", cell)) if is_part else [cell]
                for word in () if cell in hits else words:
                    is_free = word not in (named[name] if matches else texts)
                    if is_free and _is_near(word, len(found), text, matches):
                        near[word] += found
            if near:
                yield _finding(text, near, column, place, bool(matches))


def _is_near(word: str, uses: int, text: str, matches: int) -> bool:
    if (number := parse_number(word)) is not None:
        return number == parse_number(text)
    if not matches:
        return bool(near_miss(text, [word], loosely=True)) or _is_plural(word, text)
    if len(text) < _SHORTEST_NAME:
        return False
    # One Wool among several Woods may be a slip. As many of each are two things.
    return bool(near_miss(word, [text], loosely=uses == 1 < matches)) or _is_plural(word, text)


def _is_plural(first: str, second: str) -> bool:
    short, long = sorted(map(fold, (first, second)), key=len)
    return len(short) >= _SHORTEST_NAME and long in (f"{short}s", f"{short}es", f"{short[:-1]}ies")


def _finding(
    text: str, near: dict[str, list[Row]], column: str, place: Place, has_matches: bool
) -> Finding:
    words = list(near)[:_MOST_NAMED]
    cells = ", ".join(f'"{word}" ({_rows(near[word])})' for word in words)
    first = near[words[0]][0]
    message = (
        f'{place} compares with "{text}", but {first.file} has {cells} under "{column}". '
        f'These rows may be meant as "{text}", or as something else.'
    )
    accept = 'add an [[accept]] entry with code = "near-match" and a reason'
    if parse_number(text) is not None:
        hint = f"To compare numbers, write {text} without quotes. To compare texts, {accept}."
    elif has_matches:
        hint = f'If they are the same, write "{text}" in these cells. If not, {accept}.'
    else:
        hint = f"{suggesting(words[0])} If not, {accept}."
    if has_matches:
        return error("near-match", message, first.place(column), hint, words[0])
    return error("near-match", message, place, hint, text)


def _rows(rows: Sequence[Row]) -> str:
    numbers = ", ".join(str(row.number) for row in rows[:_MOST_NAMED])
    more = f" and {len(rows) - _MOST_NAMED} more" * (len(rows) > _MOST_NAMED)
    return f"row{'s' * (len(rows) > 1)} {numbers}{more}"


def _compared(where: str) -> dict[tuple[str, bool], list[str]]:
    """The texts by the name that they are compared with, and whether they are sought within it."""
    texts: dict[tuple[str, bool], list[str]] = defaultdict(list)
    has_text = "'" in where or '"' in where
    for found in re.finditer(_COMPARISON, in_jinja(where), re.VERBOSE) if has_text else ():
        key = (found["left"] or found["right"], bool(found["within"]))
        texts[key] += [text[1:-1] for text in re.findall(_TEXT, found[0]) if text[1:-1]]
    return texts
