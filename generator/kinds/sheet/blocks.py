"""What a sheet says, before anything is measured."""

from typing import Literal, NamedTuple

from generator.diagnostics import Place
from generator.kinds.charts.data import Chart
from generator.model.face import Face
from generator.typeset.style import Align, Span

Spans = tuple[Span, ...]

# The tags of spans that are more than text.
BLANK, BOX, TICKED_BOX, CODE, STRUCK, UNDERLINED = "blank", "box", "ticked", "code", "s", "u"
MARKED = "mark"
PICTURE = "picture:"
SURELY_TITLE = 0
"""The level of a title that stays one where `#` marks sections."""
MAX_TABLE_COLUMNS = 60


class Prose(NamedTuple):
    spans: Spans
    role: Literal["text", "subtitle", "caption"] = "text"


class Heading(NamedTuple):
    spans: Spans
    level: int
    """1 is a title."""


class Code(NamedTuple):
    text: str
    place: Place


class Rule(NamedTuple):
    pass


class WriteIn(NamedTuple):
    lines: int
    fills: bool = False


class Spacer(NamedTuple):
    height: float


class Break(NamedTuple):
    kind: Literal["page", "column"]


class Columns(NamedTuple):
    number: int


class Figure(NamedTuple):
    file: str
    place: Place
    width: float = 0
    """With a height as well, the picture fits inside both."""
    height: float = 0
    share: float = 0
    """Of the column's width."""


class DrawingBlock(NamedTuple):
    """Never scaled."""

    face: Face
    place: Place


class ChartBlock(NamedTuple):
    """Drawn as wide as its column."""

    chart: Chart
    place: Place


class ListItem(NamedTuple):
    marker: Span | None
    """None for a bullet."""
    blocks: "Blocks"

    def with_box_as_marker(self) -> "ListItem":
        """A tick box at its start replaces the bullet."""
        first = self.blocks[0] if self.blocks and self.marker is None else None
        if not isinstance(first, Prose) or first.spans[0].tag not in (BOX, TICKED_BOX):
            return self
        marker, *rest = first.spans
        rest[:1] = [span._replace(text=span.text.lstrip(" ")) for span in rest[:1]]
        return ListItem(marker, (Prose(tuple(rest)), *self.blocks[1:]))


class ListBlock(NamedTuple):
    items: tuple[ListItem, ...]
    tight: bool


class Group(NamedTuple):
    kind: str
    """"quote", "small", "centre" or "keep"."""
    blocks: "Blocks"


class TableCell(NamedTuple):
    blocks: "Blocks"
    shade: str = ""
    columns: int = 1
    """How many it stands across. The cells that it covers have 0."""


class Width(NamedTuple):
    """Of a table's column. With neither, the column gets what its text needs."""

    millimetres: float = 0
    share: float = 0


class TableOptions(NamedTuple):
    form: bool | None = None
    height: float = 0
    widths: tuple[Width, ...] = ()
    size: float = 0
    compact: bool = False
    wide: bool = False


class TableBlock(NamedTuple):
    header: tuple[TableCell, ...]
    rows: tuple[tuple[TableCell, ...], ...]
    aligns: tuple[Align | None, ...]
    options: TableOptions
    place: Place


Block = (
    Prose
    | Heading
    | Code
    | Rule
    | WriteIn
    | Spacer
    | Break
    | Columns
    | Figure
    | DrawingBlock
    | ChartBlock
    | ListBlock
    | Group
    | TableBlock
)
Blocks = tuple[Block, ...]


def plain_text(blocks: Blocks) -> str:
    """The words of the paragraphs among the blocks, and of those in lists and groups."""
    texts = []
    for block in blocks:
        if isinstance(block, Prose):
            texts.append("".join(span.text for span in block.spans))
        elif isinstance(block, Group):
            texts.append(plain_text(block.blocks))
        elif isinstance(block, ListBlock):
            texts += [plain_text(item.blocks) for item in block.items]
    return " ".join(texts)


def is_title(block: Block) -> bool:
    return isinstance(block, Heading) and block.level == 1
