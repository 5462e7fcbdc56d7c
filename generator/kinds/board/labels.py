"""What is written on a board: blocks of text and symbols, and from these each space's label."""

import re
from collections.abc import Iterable

from generator.diagnostics import Finding, Place, error
from generator.geometry import MM_PER_PT, Box, Size
from generator.kinds.board.board_map import LabelBlock, Symbol, TextLine
from generator.kinds.board.keys import LABEL_PARTS, NUMBERS, Board
from generator.kinds.board.maps.request import LabelOption
from generator.model.capitals import Capitals
from generator.model.colour import INK, WHITE
from generator.model.kit import Kit
from generator.model.names import fold, sentence
from generator.model.table import Row, column_key
from generator.typeset.fonts import FontBook
from generator.typeset.style import Style
from generator.words import one_line, say, translated

NOTHING = LabelBlock(Size(0, 0), ())

SUPPLIED = "†"
SEA_INK = "#24506e"
QUIET_INK = "#5d584f"
SMALLEST_TYPE = 6.5
MAX_LABEL = 80
"""Characters in one cell."""
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1b\ufffe\uffff]")


def moved(block: LabelBlock, dx: float, dy: float) -> tuple[TextLine | Symbol, ...]:
    return tuple(
        item._replace(at=(item.at[0] + dx, item.at[1] + dy))
        if isinstance(item, TextLine)
        else item._replace(box=item.box.moved(dx, dy))
        for item in block.items
    )


def row(blocks: Iterable[LabelBlock], gap: float, align: float = 0.5) -> LabelBlock:
    """Side by side. `align` is 0 for their tops, 0.5 for their middles."""
    parts = [block for block in blocks if block.items]
    height = max((part.size.height for part in parts), default=0)
    items: list[TextLine | Symbol] = []
    x = 0.0
    for part in parts:
        items += moved(part, x, (height - part.size.height) * align)
        x += part.size.width + gap
    return LabelBlock(Size(x - gap, height), tuple(items)) if parts else NOTHING


def column(blocks: Iterable[LabelBlock], gap: float, align: float = 0.5) -> LabelBlock:
    """One under another. `align` is 0 for their left edges, 0.5 for their middles."""
    parts = [block for block in blocks if block.items]
    width = max((part.size.width for part in parts), default=0)
    items: list[TextLine | Symbol] = []
    y = 0.0
    for part in parts:
        items += moved(part, (width - part.size.width) * align, y)
        y += part.size.height + gap
    return LabelBlock(Size(width, y - gap), tuple(items)) if parts else NOTHING


def symbol(blank: Symbol, size: Size, content: LabelBlock = NOTHING) -> LabelBlock:
    """The symbol at that size, with `content` in its middle."""
    dx, dy = ((outer - inner) / 2 for outer, inner in zip(size, content.size, strict=True))
    return LabelBlock(size, (blank._replace(box=Box(0, 0, *size)), *moved(content, dx, dy)))


def padded(blank: Symbol, content: LabelBlock, across: float, down: float) -> LabelBlock:
    width, height = content.size
    return symbol(blank, Size(width + 2 * across, height + 2 * down), content)


def supplied_columns(space: Row) -> frozenset[str]:
    names = re.split("[;,]", space.get("supplied"))
    return frozenset(column_key(name) for name in names if name.strip())


class BoardLettering:
    def __init__(
        self, kit: Kit, spec: Board, spot: float, fonts: FontBook, findings: list[Finding]
    ):
        self._fonts, self._units = fonts, {fold(unit): word for unit, word in spec.units.items()}
        self._spec, self._findings, self._low_ink = spec, findings, kit.settings.print.low_ink
        self.points = spec.label_size or min(max(round(0.36 * spot + 2.5), 9), 22)
        self.panel_points = max(9, 0.6 * self.points)
        table = kit.tables[spec.table]
        self._name = table.column("name") or table.columns[0]
        self.columns = {part: getattr(spec, f"{part}_column") or part for part in LABEL_PARTS}
        self.columns["number"] = spec.number_column or table.column(*NUMBERS) or "number"
        self.columns["note"] = spec.note_column  # A plain `note` column is the designer's own.
        self.capitals = Capitals(table, self.columns["capital"])
        self.has_supplied = False

    def line(self, text: str, look: Style) -> LabelBlock:
        if not text:
            return NOTHING
        text = _CONTROL.sub("?", text)
        look = look._replace(points=round(max(look.points, SMALLEST_TYPE), 1))
        width, em = self._fonts.width(text, look), look.points * MM_PER_PT
        at = (width / 2, 0.84 * em)
        writing = TextLine(text, at, look.points, look.family, look.bold, look.italic, look.colour)
        return LabelBlock(Size(width, 1.04 * em), (writing,))

    def wrapped(
        self, text: str, look: Style, width: float, align: float = 0.5, mark: LabelBlock = NOTHING
    ) -> LabelBlock:
        lines: list[str] = []
        for word in text.split():
            if lines and self._fonts.width(f"{lines[-1]} {word}", look) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        blocks = [self.line(line, look) for line in lines]
        last = row([*blocks[-1:], mark], 0.2, align=0)
        return column([*blocks[:-1], last], 0.04 * look.points, align)

    def number(
        self, text: str, points: float, is_special: bool = False, mark: str = ""
    ) -> LabelBlock:
        """A number on its plate. One with a unit after it stands on a shield."""
        figures = self.line(text, Style(points=points, bold=True))
        height = 1.42 * points * MM_PER_PT
        size = Size(max(height, figures.size.width + 0.45 * height), height * (1 + is_special / 9))
        plate = symbol(Symbol("plate", "shield" if is_special else ""), size, figures)
        gap = 0.9 if is_special else 0.3  # A shield has a corner where the mark stands.
        return row([plate, self.line(mark, Style(points=0.6 * points))], gap, align=0)

    def tag(self, text: str, points: float) -> LabelBlock:
        look = Style(points=points, bold=True, colour=INK if self._low_ink else WHITE)
        return padded(Symbol("tag"), self.line(text, look), 0.14 * points, 0.05 * points)

    def sign(self, name: str, is_start: bool) -> LabelBlock:
        """For the edge of the map, where a route leaves for the space of that name."""
        look = Style("heading", 0.9 * self.points, bold=True, italic=True, colour=SEA_INK)
        words = say("geography.coming" if is_start else "geography.towards", name=name[:MAX_LABEL])
        sign = self.wrapped(words, look, 2.7 * self.points)
        return padded(Symbol("panel", "label"), sign, 1.2, 0.7) if self._spec.background else sign

    def unit_word(self, space: Row) -> str:
        unit = self._cell(space, self.columns["unit"])
        word = translated(self._units.get(fold(unit), unit))
        return word if space.get(self.columns["number"]) else ""

    @property
    def capital_word(self) -> str:
        return sentence(translated(self._spec.capital_column)) or say("legend.capital")

    def capital(self, space: Row) -> LabelBlock | None:
        block = self._capital(space, self.points)
        return block if block.items else None

    def wordings(self, name: str, space: Row, is_sea: bool) -> tuple[LabelOption, ...]:
        """Wide and narrow, at full size and smaller, with and without the capital's name."""
        for heading in (self._name, *self.columns.values()):
            if len(translated(space.get(heading))) > MAX_LABEL:
                self._findings.append(_too_long(space.place(heading)))
            if found_control := _CONTROL.search(translated(space.get(heading))):
                message = f"This holds the invisible character U+{ord(found_control[0]):04X}."
                hint = "Type the cell again."
                self._findings.append(error("bad-label", message, space.place(heading), hint))
        has_capital = self.capitals.has_one(space)
        found: dict[LabelBlock, LabelOption] = {}
        for scale, cost in ((1, 0), (0.86, 2), (0.72, 6)):
            for is_narrow in (False, True):
                for with_capital in (False, True) if has_capital else (False,):
                    block = self._label(name, space, is_sea, scale, is_narrow, with_capital)
                    price = cost + 0.25 * is_narrow
                    found.setdefault(block, LabelOption(block, price, with_capital))
        return tuple(found.values())

    def _label(
        self, name: str, space: Row, is_sea: bool, scale: float, is_narrow: bool, with_capital: bool
    ) -> LabelBlock:
        points = self.points * scale
        heading = self._heading(name, self._mark(space, self._name), is_sea, points, is_narrow)
        if (terrain := fold(space.get("terrain"))) and not (is_sea or space.get("icon")):
            side = 0.3 * points
            heading = row([symbol(Symbol("terrain", terrain), Size(side, side)), heading], side / 5)

        small = Style(points=0.64 * points)
        word, number = self.unit_word(space), NOTHING
        if figures := self._cell(space, self.columns["number"]):
            mark = self._mark(space, self.columns["number"])
            number = self.number(figures, 0.95 * points, bool(word), mark)
        owner = self._marked(space, "owner")
        tag = self.tag(owner, small.points) if owner else NOTHING
        count = row([number, self.line(word, small._replace(bold=True))], 0.04 * points)
        note = self.wrapped(self._marked(space, "note"), small._replace(italic=True), 3 * points)
        capital = self._capital(space, points) if with_capital else NOTHING
        gap = 0.055 * points
        if is_narrow:
            label = column([heading, capital, count, tag, note], gap)
        else:
            label = column([heading, capital, row([count, tag], 2 * gap), note], gap)
        return padded(Symbol("panel", "label"), label, 1.2, 0.7) if self._spec.background else label

    def _heading(
        self, name: str, mark: str, is_sea: bool, points: float, is_narrow: bool
    ) -> LabelBlock:
        colour = SEA_INK if is_sea else INK
        look = Style("heading", points, bold=not is_sea, italic=is_sea, colour=colour)
        name = one_line(name, MAX_LABEL)
        widest = min(self._fonts.width(name, look) * (0.7 if is_narrow else 1.01), 4.2 * points)
        return self.wrapped(name, look, widest, mark=self.line(mark, Style(points=0.6 * points)))

    def _capital(self, space: Row, points: float) -> LabelBlock:
        if not self.capitals.has_one(space):
            return NOTHING
        name = one_line(self.capitals.name(space), MAX_LABEL) or self.capital_word
        mark = self._mark(space, self.columns["capital"])
        return self.line(name + mark, Style(points=0.66 * points, italic=True))

    def _cell(self, space: Row, heading: str) -> str:
        return one_line(space.get(heading), MAX_LABEL)

    def _marked(self, space: Row, role: str) -> str:
        text = self._cell(space, self.columns[role])
        return text and text + self._mark(space, self.columns[role])

    def _mark(self, space: Row, heading: str) -> str:
        is_supplied = column_key(heading) in supplied_columns(space)
        self.has_supplied |= is_supplied
        return SUPPLIED if is_supplied else ""


def _too_long(place: Place) -> Finding:
    message = f"This is too long for a label on the board, which takes {MAX_LABEL} characters."
    return error("label-too-long", message, place, "Shorten it, and keep the rest in the rules.")
