"""Finds one name in two spellings: a letter added, lost, changed or swapped, or an accent."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from generator.checks.cells import Column
from generator.checks.inspection import Inspection
from generator.checks.phrases import line_of
from generator.diagnostics import Place, warning
from generator.model.names import fold
from generator.model.near_misses import one_slip_apart, without_accents

# Shorter names differ by one letter too often (Lund, Land); longer text is no name.
MIN_LETTERS = 5
MAX_LETTERS = 60
_BETWEEN_NAMES = re.compile(r"[^\w &'’-]")
_NUMBERING = re.compile(r"\b(?:\w*\d\w*|[IVX]+|[A-Z])\b")


class _Use(NamedTuple):
    name: str
    place: Place


def check_spelling(inspection: Inspection, columns: Sequence[Column]) -> None:
    pools: dict[object, dict[str, list[_Use]]] = defaultdict(lambda: defaultdict(list))
    for number, column in enumerate(columns):
        if pool := column.rule.spelling:
            for use in _uses(inspection, column):
                pools[number if pool is True else pool][fold(use.name)].append(use)
    different = [set(map(fold, group)) for group in inspection.kit.settings.checks.different]
    for uses in pools.values():
        reported = set()
        for first, second in _near_pairs(list(uses)):
            meant = any({first, second} <= group for group in different)
            if meant or inspection.identity(first) == inspection.identity(second):
                continue
            usual, odd = sorted((uses[first], uses[second]), key=len, reverse=True)
            if odd[0] not in reported:
                reported.add(odd[0])
                _report(inspection, odd[0], usual[0])


def _uses(inspection: Inspection, column: Column) -> Iterator[_Use]:
    """The names in a cell are what stands between its punctuation, less any numbering."""
    for row in column.rows:
        place = row.place(column.header)
        for part in _BETWEEN_NAMES.split(unicodedata.normalize("NFKC", row.get(column.header))):
            name = " ".join(_NUMBERING.sub("", part).split())
            if MIN_LETTERS <= len(name) <= MAX_LETTERS and place not in inspection.blamed:
                yield _Use(name, place)


def _near_pairs(names: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Names one slip apart share a form with one letter left out, so only those are compared."""
    plain = [without_accents(name) for name in names]
    sharing = defaultdict(list)
    for number, name in enumerate(plain):
        for form in {name[:gap] + name[gap + 1 :] for gap in range(len(name) + 1)}:
            sharing[form].append(number)
    # A form that very many names share belongs to a series, not to a slip.
    pairs = {pair for near in sharing.values() if len(near) <= 30 for pair in combinations(near, 2)}
    for a, b in sorted(pairs):
        exact = names[a], names[b]
        if plain[a] == plain[b] or (one_slip_apart(*exact) and not _is_plural(*exact)):
            yield exact


def _is_plural(first: str, second: str) -> bool:
    one, other = ([word.removesuffix("s") for word in name.split()] for name in (first, second))
    return one == other


def _report(inspection: Inspection, odd: _Use, usual: _Use) -> None:
    message = f'"{odd.name}" is spelt "{usual.name}" in {line_of(usual.place, odd.place)}.'
    pair = f'["{odd.name}", "{usual.name}"]'
    hint = (
        f"Choose one spelling. If they are two things, write under [checks]: different = [{pair}]"
    )
    inspection.findings.append(warning("two-spellings", message, odd.place, hint, odd.name))
