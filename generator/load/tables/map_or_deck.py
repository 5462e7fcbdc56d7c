"""Tells a table of links from a deck with two like columns: words, dominoes or tickets."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import Literal

from generator.load.tables.cell_kinds import is_figure, is_prose, mostly
from generator.model.edge_headers import edge_columns, end_headers
from generator.model.grid import looks_like_a_grid
from generator.model.headers import header_role, header_words, is_usual_header
from generator.model.links import name_column
from generator.model.neighbours import cells_of, is_edge_list, is_neighbour_list
from generator.model.table import Table

Verdict = Literal["map", "deck", "unclear"]

_DECK_NAME = re.compile(r"ticket|destination|card|deck|domino|vocab|contract|karten|mission", re.I)
_MAP_NAME = re.compile(r"map|board|route|link|edge|connection|network|road|strecke", re.I)
_OF_A_TICKET = {"points", "point", "pts", "vp", "score", "reward", "value", "payout", "punkte"}
_OF_A_CARD = {"left", "right", "top", "bottom", "answer", "beats", "opposite", "side", "option"}
_POSITIONS = ("x", "longitude", "lon", "lng")
_LONGEST_RING = 5


def map_or_deck(table: Table, name: str = "") -> Verdict:
    """`name` is that of its sheet, or its title."""
    if is_neighbour_list(table) or looks_like_a_grid(table):
        return "map"
    if not (table.rows and is_edge_list(table)):
        return "deck"
    columns, is_headed = edge_columns(table), end_headers(table.columns) is not None
    starts, ends = (cells_of(table, column) for column in columns[:2])
    pairs = [(a, b) for a, b in zip(starts, ends, strict=True) if a and b]
    others = [column for column in table.columns if column not in columns.used]
    others = [column for column in others if any(cells_of(table, column))]
    is_measured = bool(columns.length or columns.colour)
    name = name or PurePath(table.file).stem
    is_named_deck = _DECK_NAME.search(name) and not _MAP_NAME.search(name)
    is_dominoes = sum(a == b for a, b in pairs) > max(1, len(pairs) / 10)
    roles = set(map(header_role, others))
    has_spaces = bool(columns.length) and not columns.is_cost
    # Links have no wording and no copies; and years or dice rolls are no places.
    is_of_cards = bool(roles & {"text", "count", "image"} or (others and mostly(is_figure, starts)))
    if is_dominoes or (is_of_cards and not has_spaces) or (others and not is_headed):
        return "deck"
    joined, names = _largest_group(pairs), {name for pair in pairs for name in pair}
    if is_named_deck or (not is_headed and mostly(is_prose, ends)):
        return "deck"
    if joined < 3:
        is_a_start = is_headed and is_measured and not others
        return "deck" if not is_a_start else "map" if len(names) == 2 else "unclear"
    if is_of_cards or "title" in roles or not _OF_A_TICKET.isdisjoint(_words(others)):
        return "map" if columns.length and columns.colour else "unclear"
    if is_headed:
        return "map" if joined > len(names) / 2 or is_measured else "unclear"
    return _without_headers(table, pairs, joined / len(names))


def _without_headers(table: Table, pairs: Sequence[tuple[str, str]], joined: float) -> Verdict:
    """`joined` is the share of the names that hang together."""
    starts, ends = map(set, zip(*pairs, strict=True))
    recurring = len(starts & ends) / len(starts | ends)
    if joined < 0.4 and recurring < 0.4:
        return "deck"
    headers = table.columns[:2]
    is_of_cards = any(map(is_usual_header, headers)) or not _OF_A_CARD.isdisjoint(_words(headers))
    # Each card of a loop game names the next.
    uses = Counter(name for pair in pairs for name in pair)
    is_a_chain = max(uses.values()) <= 2 and len(pairs) > _LONGEST_RING
    is_doubtful = is_of_cards or is_a_chain or mostly(is_figure, [*starts])
    return "unclear" if is_doubtful or joined < 0.8 or recurring < 0.2 else "map"


def _words(headers: Sequence[str]) -> list[str]:
    return [word for header in headers for word in header_words(header)]


def _largest_group(pairs: Sequence[tuple[str, str]]) -> int:
    """How many names hang together at most."""
    groups: dict[str, set[str]] = {}
    for pair in pairs:
        small, large = sorted((groups.setdefault(name, {name}) for name in pair), key=len)
        if small is not large:
            large |= small
            groups |= dict.fromkeys(small, large)
    return max(map(len, groups.values()), default=0)


def has_the_spaces(table: Table, links: Table) -> bool:
    """Whether its rows say where the spaces of that edge list lie, or are just their names."""
    if is_neighbour_list(links) or not is_edge_list(links) or looks_like_a_grid(links):
        return False
    if is_neighbour_list(table) or not (table.column(*_POSITIONS) or len(table.columns) == 1):
        return False
    named = {name for column in edge_columns(links)[:2] for name in cells_of(links, column)}
    return mostly(set(cells_of(table, name_column(table))).__contains__, [*named])
