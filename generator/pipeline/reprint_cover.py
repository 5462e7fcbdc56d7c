"""The first page of a reprint: what to swap, add and throw away, and how to print it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from generator.changes.compare import PieceChange
from generator.changes.edits import RuleChange
from generator.export.printed import Printed
from generator.geometry import Size
from generator.kinds.cover import counted_pieces, cover_listing, page_ranges
from generator.model.kit import Kit
from generator.model.page import Page
from generator.model.piece import DrawnComponent, Listing, Templated
from generator.words import say

TEMPLATE = "sheets/reprint.md"
MOST_LINES = 600
"""Of each list. With more, a whole new kit is less work."""
_MOST_LINES_FOR_ONE_REASON = 6
_NAMES_IN_A_LINE = 30


def reprint_cover(
    kit: Kit,
    area: Size,
    changes: Sequence[PieceChange],
    remarks: Mapping[str, Sequence[object]],
    totals: Mapping[str, int],
    components: Sequence[DrawnComponent],
    pages: Sequence[Page],
) -> Listing:
    """`totals` has the number of different pieces in each component of the whole kit.

    `remarks` are further lists for the template.
    """
    listing = cover_listing(kit, area, components, pages)
    (piece,) = listing.pieces
    assert isinstance(piece.front, Templated)
    on_pages = defaultdict(set)
    for number, page in enumerate(pages, start=1):
        for placed in page.placements:
            if placed.piece:
                on_pages[placed.piece.id].add(number)
    changes = sorted(changes, key=lambda change: min(on_pages.get(change.id, [0])))
    swapped = [change for change in changes if change.change == "changed"]
    others = [change for change in changes if change.change != "changed"]
    lists = {
        "swap": _lines(kit, swapped, totals, on_pages),
        "add": _lines(kit, [change for change in others if change.to_print], totals, on_pages),
        "discard": _lines(kit, [change for change in others if change.to_discard], {}, {}),
        **remarks,
    }
    values: dict[str, object] = {**piece.front.values, "has_pieces": bool(components)}
    values["mends_board"] = any(change.tiles for change in changes)
    values |= {name: list(lines) for name, lines in lists.items()} | {"most_lines": MOST_LINES}
    cover = piece._replace(name=say("reprint.name"), front=Templated(TEMPLATE, values))
    return Listing(replace(listing.component, title=cover.name), [cover])


def rule_lines(rules: Sequence[RuleChange], printed: Printed) -> list[dict[str, object]]:
    """They quote nothing that is not on paper."""
    return [
        {"text": rule.on_cover, "sentences": list(filter(printed.may_quote, rule.sentences))}
        for rule in rules
    ]


def _lines(
    kit: Kit,
    changes: Sequence[PieceChange],
    totals: Mapping[str, int],
    on_pages: Mapping[str, set[int]],
) -> Iterator[dict[str, str]]:
    """A line for each piece; but many pieces that changed for one reason share theirs."""
    groups = defaultdict(list)
    for change in changes:
        groups[change.component, change.why].append(change)
    for (component, why), group in groups.items():
        spec = kit.settings.components.get(component)
        is_all = len(group) == totals.get(component)
        step = 1 if len(group) <= _MOST_LINES_FOR_ONE_REASON else _NAMES_IN_A_LINE
        step = len(group) if is_all and step > 1 else step
        for start in range(0, len(group), step):
            line = group[start : start + step]
            labels = ", ".join(change.label for change in line)
            names = say("reprint.all") if is_all and step > 1 else labels
            part = spec.heading if spec and len(kit.settings.components) > 1 else ""
            numbers = {number for change in line for number in on_pages.get(change.id, ())}
            yield {
                "names": names,
                "part": "" if part == names else part,
                "amount": _amount(line),
                "why": why.replace("; ", "\n"),
                "pages": page_ranges(sorted(numbers)),
            }


def _amount(changes: Sequence[PieceChange]) -> str:
    first = changes[0]
    new = sum(change.to_print for change in changes)
    old = sum(change.to_discard for change in changes)
    if first.tiles:
        tiles = say("reprint.tiles", count=len(first.tiles), tiles=first.tiles)
        if (boards := min(first.copies_before, first.copies)) > 1:
            tiles = say("reprint.of_boards", tiles=tiles, count=boards)
        entry = "reprint.more_boards" if new > old else "reprint.fewer_boards"
        return say(entry, tiles=tiles, count=abs(new - old)) if new != old else tiles
    amount = counted_pieces(new or old, first.kind)
    return (
        say("reprint.for_old", pieces=amount, count=old) if new and old and new != old else amount
    )
