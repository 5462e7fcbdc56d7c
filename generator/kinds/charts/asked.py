"""The charts and chances that a sheet's template can ask for."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, NoReturn

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.kinds.charts.data import Chance, Plot, Series, Value
from generator.kinds.decks import Deck, named_deck
from generator.model.kit import Kit
from generator.model.names import fold, natural_order
from generator.model.table import certain_number, parse_number
from generator.model.views import Cell, RowView
from generator.play.odds.draws import Draws
from generator.typeset.markup import printed_fact
from generator.words import say

MAX_LABELS = 400
MAX_SERIES = 12
LONGEST_LABEL = 200
_LARGEST = 1e12
_KINDS = ("bars", "columns", "lines", "dots")
_MOST_FILLED_IN = 30
"""Whole numbers no further apart than this get a column each, also where no card has them."""
_NEGLIGIBLE = 0.0005
_SHORT = 12
_ALIKE = 5
"""Bars that differ by more than this factor get a scale each."""

Decks = str | Sequence[str]


class ChartMaker:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit

    def draws(self, deck: Decks, cards: object, where: str) -> Draws:
        drawn = _number(cards)
        if drawn is None or drawn != int(drawn):
            message = f'"{cards}" is no number of cards to draw.'
            hint = """Write the deck, a number and a test: ("spells", 5, "cost <= 2")."""
            raise KitError(error("bad-draw", message, Place(), hint))
        found = self._deck(deck).draw(int(drawn), str(where), Place(), Place())
        exactly, at_least = ([*map(Chance, own)] for own in (found.exactly, found.at_least))
        return found._replace(exactly=[*exactly], at_least=[*at_least])

    def draw_chart(self, deck: Decks, cards: object, where: str, title: str | None = None) -> Plot:
        found = self.draws(deck, cards, where)
        likely = [n for n in found.possible if found.exactly[n] >= _NEGLIGIBLE]
        shown = found.possible if len(found.possible) <= _SHORT else likely
        series = [
            Series(say(name), [Value(chances[n]) for n in shown], "percent")
            for name, chances in (
                ("chart.exactly", found.exactly),
                ("chart.at_least", found.at_least),
            )
        ]
        usual = say("chart.draw", count=found.drawn, deck=found.deck, matching=found.matching)
        labels = [say("chart.matches", count=n) for n in shown]
        return _checked(Plot("bars", labels, series, usual if title is None else _label(title)))

    def count_chart(
        self,
        deck: Decks,
        by: str = "type",
        split: str = "",
        where: str = "",
        title: str | None = None,
        kind: str = "",
        height: float | None = None,
    ) -> Plot:
        cards, where = self._deck(deck), str(where)
        cells = cards.cells(str(by), where, Place())
        parts = cards.cells(str(split), where, Place()) if split else [("", n) for _, n in cells]
        counts = Counter[tuple[object, object]]()
        for (cell, copies), (part, _) in zip(cells, parts, strict=True):
            counts[_group(cell), _group(part)] += copies
        labels, names = _groups(cells, fills_gaps=True), _groups(parts, fills_gaps=False)
        colours: dict[Any, str] = cards.stated_colours(str(split or by))
        series = [
            Series(
                name if split else "",
                [
                    Value(counts[k, part], colour="" if split else colours.get(k, ""))
                    for k in labels
                ],
                colour=colours.get(part, ""),
            )
            for part, name in names.items()
        ]
        numbers = sum(not isinstance(key, str) for key in labels)
        usual = say("chart.counts", count=sum(counts.values()), column=_label(by))
        plot = Plot("bars", [*labels.values()], series, usual if title is None else _label(title))
        return _formed(
            replace(plot, stacked=True), kind or _KINDS[2 * numbers > len(labels)], height
        )

    def chart(
        self,
        rows: Iterable[Any] | Mapping[Any, Any],
        label: Any = 0,
        values: Any = 1,
        *,
        low: Any = None,
        high: Any = None,
        kind: str = "bars",
        title: str = "",
        percent: bool = False,
        height: float | None = None,
    ) -> Plot:
        """`rows` are those of a table, or lists, or a mapping from label to number."""
        rows = list(rows.items() if isinstance(rows, Mapping) else rows)
        columns = list(values) if isinstance(values, list | tuple) else [values]
        if (low is None) != (high is None) or (low is not None and len(columns) > 1):
            _refuse(
                "An interval needs both of its ends, and one column of values.",
                "Give low and high.",
            )
        # Plain numbers, such as a list of chances, are labelled by their places.
        rows = [(i, row) if isinstance(row, int | float) else row for i, row in enumerate(rows)]
        percent = percent or any(isinstance(_cell(row, c), Chance) for row in rows for c in columns)

        def value(row: Any, column: Any) -> Value | None:
            amount, *ends = (
                None if c is None else _amount(_cell(row, c)) for c in (column, low, high)
            )
            known = sorted(end for end in ends if end is not None)
            return (
                None
                if amount is None
                else Value(amount, (known[0], known[1]) if known[1:] else None)
            )

        series = [
            Series(
                _label(column) if columns[1:] else "",
                [value(row, column) for row in rows],
                "percent" if percent else "number",
            )
            for column in columns
        ]
        labels = [_label(_cell(row, label)) for row in rows]
        peaks = [max((abs(v.amount) for v in each.values if v), default=0) for each in series]
        are_alike = max(peaks, default=0) <= _ALIKE * min(peaks, default=0)
        plot = Plot("bars", labels, series, _label(title), one_scale=are_alike)
        return _formed(plot, kind, height)

    def _deck(self, names: Decks) -> Deck:
        listed = names if isinstance(names, list | tuple) and names else [names]
        return Deck(self._kit, [named_deck(self._kit, str(name), Place()) for name in listed])


def _refuse(message: str, hint: str, place: Place | None = None) -> NoReturn:
    raise KitError(error("bad-chart", message, place or Place(), hint))


def _formed(plot: Plot, kind: str, height: float | None) -> Plot:
    if kind not in _KINDS:
        hint = did_you_mean(str(kind), _KINDS, f"Use one of: {', '.join(_KINDS)}.")
        _refuse(f'There is no kind of chart "{kind}".', hint)
    tall = plot.height if height is None else _number(height)
    if tall is None or not 10 <= tall <= 200:
        _refuse(f'A chart cannot be "{height}" high.', "Give millimetres, from 10 to 200.")
    series = [each._replace(as_dots=kind == "dots") for each in plot.series]
    is_negative = any(v and v.amount < 0 for each in series for v in each.values)
    if kind == "columns" and series[1:] and is_negative:
        _refuse("Numbers below 0 cannot be stacked in columns.", 'Use kind="bars" or kind="lines".')
    form: Any = "bars" if kind == "dots" else kind
    stacked = plot.stacked and kind != "dots"
    return _checked(replace(plot, form=form, series=series, height=tall, stacked=stacked))


def _checked(plot: Plot) -> Plot:
    if not (plot.labels and plot.series):
        _refuse("The chart has nothing to show.", "Check its test, or put it inside {% if … %}.")
    for count, most, what in (
        (len(plot.labels), MAX_LABELS, "labels"),
        (len(plot.series), MAX_SERIES, "series"),
    ):
        if count > most:
            _refuse(f"The chart has {count:,} {what}; at most {most} can be drawn.", "Show fewer.")
    return plot


def _cell(row: Any, column: Any) -> object:
    if isinstance(row, RowView) and isinstance(column, int):
        column = [*row, "", ""][min(column, len([*row]))]
    try:
        return row[column]
    except (LookupError, TypeError):
        known = list(map(str, row)) if isinstance(row, RowView | Mapping) else []
        usual = """Give rows and two columns: chart(tables.realms, "name", "troops")."""
        hint = did_you_mean(str(column), known, f"It has: {', '.join(known)}." if known else usual)
        message = f'The chart\'s rows have no column "{column}".'
        raise KitError(error("unknown-column", message, Place(), hint)) from None


def _label(value: object) -> str:
    text, place = printed_fact(value), value.place if isinstance(value, Cell) else Place()
    if len(text) > LONGEST_LABEL:
        message = f'"{text[:40]}…" is too long for a label in a chart.'
        _refuse(message, f"It can have {LONGEST_LABEL} characters.", place)
    return Cell(" ".join(text.split()), place)


def _number(value: object) -> float | None:
    if isinstance(value, str):
        return certain_number(value, getattr(value, "place", Place()))
    return value if isinstance(value, int | float) and abs(value) <= _LARGEST else None


def _amount(value: object) -> float | None:
    """None for a blank."""
    if value is None or (isinstance(value, str) and not value.strip()):
        return None
    amount = _number(value)
    if amount is None and isinstance(value, str) and value.endswith("%"):
        amount = (hundredths := parse_number(value[:-1])) and hundredths / 100
    if amount is None or not math.isfinite(amount):
        hint = "Write a number there, or leave it blank."
        _refuse(
            f'"{value}" is no number that a chart can show.', hint, getattr(value, "place", None)
        )
    return amount


def _group(cell: str) -> object:
    """`Spell` and `spell` are one type, and `2` and `2.0` one cost."""
    number = _number(cell)
    return fold(cell) if number is None else number


def _groups(cells: Sequence[tuple[str, int]], fills_gaps: bool) -> dict[object, str]:
    """Their labels: numbers rising, then words with the most copies first, then the blank."""
    labels: dict[Any, str] = {}
    copies = Counter[object]()
    for cell, count in cells:
        labels.setdefault(_group(cell), _label(cell) or say("chart.blank"))
        copies[_group(cell)] += count
    numbers = sorted(key for key in labels if not isinstance(key, str))
    is_scale = numbers and all(isinstance(number, int) for number in numbers)
    if fills_gaps and is_scale and numbers[-1] - numbers[0] <= _MOST_FILLED_IN:
        numbers = list(range(numbers[0], numbers[-1] + 1))
    words = [key for key in labels if isinstance(key, str)]
    words.sort(key=lambda word: (not word, -copies[word], natural_order(word)))
    return {key: labels.get(key, str(key)) for key in (*numbers, *words)}
