"""What a sheet's template prints and calls.

Markdown never sees a value. It sees a numbered stand-in, which gives way to the value only after
the Markdown has been read, so no cell can end a table's row or start a list.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from generator.diagnostics import KitError, Place, did_you_mean, error
from generator.geometry import Size
from generator.kinds.charts.data import Chance, Chart
from generator.kinds.rulers import RULER_HEIGHT, scale_bar
from generator.kinds.sheet.blocks import ChartBlock, DrawingBlock
from generator.model.piece import Drawn, Templated
from generator.model.reads import noted
from generator.model.views import Cell, RowView
from generator.render.renderer import Renderer
from generator.templating.colour_filters import as_colour, tint
from generator.templating.sandbox.cells import meaning
from generator.typeset.markup import printed_fact
from generator.typeset.style import Span
from generator.words import filled, original, translated

# Unicode keeps these code points free for a program's own use. What is no word has brackets too:
# Markdown would take a bare stand-in for a letter, and see no emphasis in `{{ shade() }}**+2**`.
STAND_IN = re.compile("(\u2e22)?\ufdd0(?P<number>[0-9]{1,9})\ufdd1(?(1)\u2e23)")
MAX_DRAWINGS = 2000
MAX_CHARTS = 100
LONGEST_DRAWING = 1000
_OF_CHARTS = ("chart", "count_chart", "draw_chart", "draws")
_DELIMITERS = {"l": ":--", "c": ":-:", "r": "--:"}


class Shade(NamedTuple):
    colour: str


Value = str | Span | Shade | DrawingBlock | ChartBlock


class SheetValues:
    def __init__(self, renderer: Renderer) -> None:
        self._renderer = renderer
        self._values: list[Value] = []
        self._drawings = self._charts = 0

    def begin_sheet(self) -> None:
        self._drawings = self._charts = 0

    def functions(self) -> dict[str, object]:
        return {
            "table": self._table,
            "shade": self._shade,
            "icon": self._icon,
            "drawing": self._drawing,
            "scale_bar": self._scale_bar,
            "say": self._say,
            **{name: self._of_charts(name) for name in _OF_CHARTS},
        }

    def printed(self, value: object) -> Markup:
        """Jinja's `finalize`."""
        if isinstance(value, Markup):
            return value
        if isinstance(value, Cell):
            noted(value)
            return Markup(self._stand_in(Cell(translated(value), value.place)))
        if isinstance(value, Chart):
            return Markup(self._chart(value))
        if isinstance(value, Span):
            return Markup(self._stand_in(value))
        if isinstance(value, Chance):
            from generator.play.number_words import percentage

            value = percentage(value, 1)
        text = "" if value is None else printed_fact(value)
        if original(text) is not text and not STAND_IN.search(text):
            return Markup(self._stand_in(text))  # File names and layout lines take its original.
        if type(value) in (int, float):
            return Markup(text)
        # What the functions give is plain text, so that `icon("x") ~ row.name` is still a value.
        parts = (part for pair in self.split(text) for part in pair if part)
        return Markup("".join(map(self._stand_in, parts)))

    def split(self, text: str) -> Iterator[tuple[str, Value | None]]:
        """Each stretch of Markdown's own text, with the value that follows it."""
        start = 0
        for match in STAND_IN.finditer(text) if "\ufdd0" in text else ():
            if int(match["number"]) < len(self._values):
                yield text[start : match.start()], self._values[int(match["number"])]
                start = match.end()
        yield text[start:], None

    def as_typed(self, text: str) -> str:
        """For where no markup applies: code, file names and layout lines."""
        return "".join(
            own + (original(v) if isinstance(v, str) else "") for own, v in self.split(text)
        )

    def length(self, text: str) -> int:
        return sum(len(own) + (len(v) if isinstance(v, str) else 1) for own, v in self.split(text))

    def _stand_in(self, value: Value) -> str:
        self._values.append(value)
        bare = f"\ufdd0{len(self._values) - 1}\ufdd1"
        is_word = isinstance(value, str) and value == value.strip()
        return bare if is_word else f"\u2e22{bare}\u2e23"

    def _say(self, key: str, /, **gaps: object) -> Markup:
        return Markup(filled(key, gaps, self.printed))

    def _table(
        self,
        rows: Iterable[Any],
        columns: Sequence[Any] = (),
        headers: Sequence[object] = (),
        align: str = "",
    ) -> Markup:
        rows = list(rows)
        if not columns and rows and isinstance(rows[0], RowView | Mapping):
            columns = list(rows[0])
        body = [[_cell(row, c) for c in columns] if columns else _listed(row) for row in rows]
        headers = [*headers, *columns[len(headers) :]]
        count = max(map(len, [headers, *body]))

        def line(cells: Sequence[object]) -> str:
            written = [self.printed(cell).replace("\n", " ") for cell in cells]
            return f"| {' | '.join(written + [Markup()] * (count - len(cells)))} |"

        sides = (_DELIMITERS.get(side, "---") for side in align.ljust(count)[:count])
        lines = [line(headers), f"|{'|'.join(sides)}|", *map(line, body)]
        return Markup("\n" + "\n".join(lines) + "\n\n" if count else "")

    def _shade(self, share: float | str = 0.15, colour: str = "") -> str:
        share = meaning(share)
        if isinstance(share, str):
            return self._stand_in(Shade(as_colour(share))) if share else ""
        full = colour or self._renderer.kit.settings.theme.accent
        return self._stand_in(Shade(tint(full, share)))

    def _icon(self, name: str, colour: str = "") -> str:
        place = name.place if isinstance(name, Cell) else Place()
        span = Span("", icon=str(name), place=place, colour=as_colour(colour) if colour else None)
        return self._stand_in(span) if name else ""

    def _drawing(self, file: str, width: float, height: float, /, **names: object) -> str:
        size = self._checked(width, height)
        return self._stand_in(
            DrawingBlock(self._renderer.face(Templated(file, names), size), Place())
        )

    def _scale_bar(self, length: float = 100) -> str:
        size = self._checked(length, RULER_HEIGHT)
        return self._stand_in(
            DrawingBlock(self._renderer.face(Drawn(scale_bar(size)), size), Place())
        )

    def _of_charts(self, name: str) -> Callable[..., object]:
        def asked(*arguments: object, **options: object) -> object:
            # Most sheets have no chart, and the odds take 0.05 s to import.
            from generator.kinds.charts.asked import ChartMaker

            return getattr(ChartMaker(self._renderer.kit), name)(*arguments, **options)

        return asked

    def _chart(self, chart: Chart) -> str:
        self._charts += 1
        if self._charts > MAX_CHARTS:
            message = f"The sheet has more than {MAX_CHARTS} charts."
            raise KitError(error("sheet-limit", message, Place(), "Divide it into several."))
        return self._stand_in(ChartBlock(chart, Place()))

    def _checked(self, width: float, height: float) -> Size:
        size = Size(float(width), float(height))
        self._drawings += 1
        if not all(1 <= side <= LONGEST_DRAWING for side in size):
            message = f"A drawing cannot measure {size}."
            hint = f"Give each side in millimetres, from 1 to {LONGEST_DRAWING}."
            raise KitError(error("bad-drawing", message, Place(), hint))
        if self._drawings > MAX_DRAWINGS:
            message = f"The sheet has more than {MAX_DRAWINGS} drawings."
            raise KitError(error("sheet-limit", message, Place(), "Divide it into several."))
        return size


def _listed(row: object) -> list[object]:
    return list(row) if isinstance(row, list | tuple) else [row]


def _cell(row: Any, column: Any) -> object:
    try:
        return row[column]
    except KeyError:
        hint = did_you_mean(str(column), map(str, row), f"It has: {', '.join(map(str, row))}.")
        message = f'The table has no column "{column}".'
        raise KitError(error("unknown-column", message, Place(), hint)) from None
