"""Finds a text in a `where` that only nearly matches the cells that it is compared with."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from generator.diagnostics import Finding, Place, suggesting, warning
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


def nearly_matched(where: str, rows: Sequence[Row], place: Place) -> Iterator[Finding]:
    headers = {expression_name(header): header for row in rows[:1] for header in row.cells}
    for (name, is_part), texts in _compared(where).items():
        if name not in headers:
            continue
        column = headers[name]
        cells = {row.cells[column].strip(): row for row in reversed(rows)}
        if is_part:
            parts = (part for cell in cells for part in re.split("[;,/]", cell))
            lost = [text for text in texts if not any(text in cell for cell in cells)]
            lost = [text for text in lost if parse_number(text) is None]
            yield from _unmatched(lost, [part.strip() for part in parts], column, place)
            continue
        lost = [text for text in texts if text not in cells or parse_number(text) is not None]
        yield from _unmatched(lost, [cell for cell in cells if cell not in texts], column, place)
        matched = {fold(t): t for t in texts if t not in lost and len(t) >= _SHORTEST_NAME}
        for cell, row in cells.items():
            if cell not in texts and (text := matched.get(fold(cell))):
                message = f'{place} compares with "{text}", which "{cell}" does not match.'
                hint = f"{suggesting(text)} Letter case counts there."
                yield warning("near-match", message, row.place(column), hint, cell)


def _unmatched(texts: list[str], cells: list[str], column: str, place: Place) -> Iterator[Finding]:
    for text in texts:
        if parse_number(text) is not None:
            hint = f"A cell with a number is a number. Write {parse_number(text)}, without quotes."
        elif nearest := near_miss(text, cells, loosely=True):
            hint = suggesting(nearest) + " Letter case counts here." * (fold(nearest) == fold(text))
        else:
            continue
        yield warning(
            "near-match", f'No cell under "{column}" matches "{text}".', place, hint, text
        )


@lru_cache(maxsize=256)
def _compared(where: str) -> dict[tuple[str, bool], list[str]]:
    """The texts by the name that they are compared with, and whether they are sought within it."""
    texts: dict[tuple[str, bool], list[str]] = defaultdict(list)
    has_text = "'" in where or '"' in where
    for found in re.finditer(_COMPARISON, in_jinja(where), re.VERBOSE) if has_text else ():
        key = (found["left"] or found["right"], bool(found["within"]))
        texts[key] += [text[1:-1] for text in re.findall(_TEXT, found[0]) if text[1:-1]]
    return texts
