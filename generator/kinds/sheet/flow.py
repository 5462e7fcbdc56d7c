"""A Markdown sheet → one face for each of its pages."""

from collections import Counter
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from generator.diagnostics import Finding, KitError, Place, error, warning
from generator.geometry import Size
from generator.kinds.sheet.blocks import (
    Block,
    Blocks,
    Columns,
    DrawingBlock,
    Figure,
    Heading,
    Prose,
    TableBlock,
    WriteIn,
    is_title,
    plain_text,
)
from generator.kinds.sheet.booklet import PAGES_ON_A_SHEET, numbered, text_room
from generator.kinds.sheet.contents import contents_of
from generator.kinds.sheet.keys import SMALLEST_TYPE, Sheet
from generator.kinds.sheet.layout.column import ColumnSetter
from generator.kinds.sheet.layout.pages import ColumnSection, SheetPage, paginate
from generator.kinds.sheet.layout.strips import page_face
from generator.kinds.sheet.markdown.reader import read_blocks
from generator.kinds.sheet.source import read_source
from generator.kinds.sheet.styles import GUTTER, SheetStyles, text_accent
from generator.model.face import Face
from generator.model.piece import Piece, Templated
from generator.render.renderer import Renderer
from generator.typeset.style import Span
from generator.typeset.textbox import TextBlock
from generator.words import say

MAX_PAGES = 300
MAX_PAGES_IN_ALL = 2000
"""Of one file, over all the rows that it is printed for."""

_TABLE_SCALE = 0.92
_SMALLEST_RULE_TEXT = 9
_LONG_PROSE = 1800
"""Characters."""
_NARROWEST_FOR_TWO = 150
_BETWEEN_SECTIONS = 4.5
_NEARLY_EMPTY = 0.3
_MOST_PAGES_TIGHTENED = 40
_OVERFLOWS = ("sheet-overflow", "text-overflow")
"""They only follow from a table that is too wide."""
_pages_set: WeakKeyDictionary[Renderer, Counter[str]] = WeakKeyDictionary()


def sheet_faces(piece: Piece, renderer: Renderer) -> tuple[Face, ...]:
    """Raises `KitError` if the Markdown cannot be had, or passes a limit."""
    if not piece.is_booklet:
        return _texts(piece, renderer)
    room = text_room(piece.size, renderer.kit.settings.print)
    return numbered(_texts(piece._replace(size=room.size), renderer), piece, renderer)


def _texts(piece: Piece, renderer: Renderer) -> tuple[Face, ...]:
    template = piece.front
    assert isinstance(template, Templated)
    sheet = template.values.get("sheet")
    if not isinstance(sheet, Sheet):
        sheet = Sheet(file=template.template)
    pages_set = _pages_set.setdefault(renderer, Counter())
    if pages_set[sheet.file] >= MAX_PAGES_IN_ALL:
        message = f"For all rows together, this sheet takes more than {MAX_PAGES_IN_ALL:,} pages."
        hint = 'Pick fewer rows with "where", or shorten the sheet.'
        raise KitError(error("sheet-limit", message, Place(sheet.file), hint))
    blocks = read_blocks(read_source(piece, template, sheet.jinja, renderer), renderer)
    columns = sheet.columns or _suitable_columns(blocks, piece.size)
    contents = contents_of(blocks) if piece.is_booklet and sheet.contents else None
    width, height = piece.size

    def pages_in(design: SheetStyles) -> list[SheetPage]:
        setter = ColumnSetter(design, piece.size, renderer)
        if not contents:
            return paginate(_sections(blocks, columns, setter, width), height, MAX_PAGES)
        before, after = (
            _sections(part, columns, setter, width) for part in (contents.before, contents.after)
        )
        pages: list[SheetPage] = []
        for _ in ("finding the headings", "listing them"):
            listed = contents.sections(pages, width, setter, design, renderer)
            pages = paginate([*before, *listed, *after], height, MAX_PAGES)
        return pages

    findings, start = renderer.findings, len(renderer.findings)
    usual, *tighter = _designs(sheet, renderer)
    pages = pages_in(usual)
    pages_set[sheet.file] += len(pages)
    if len(pages) > MAX_PAGES:
        message = f'"{piece.name}" takes more than {MAX_PAGES} pages.'
        raise KitError(error("sheet-limit", message, Place(sheet.file), "Divide it into several."))
    # One page more than its sheets hold costs a booklet a whole sheet.
    is_just_over = piece.is_booklet and len(pages) > 1 and len(pages) % PAGES_ON_A_SHEET == 1
    if len(pages) <= _MOST_PAGES_TIGHTENED and (is_just_over or _stubs(pages, piece.size)):
        trials = (trial for trial in map(pages_in, tighter) if len(trial) < len(pages))
        pages = next(trials, pages)
    findings += _faults(pages, piece, Place(sheet.file))
    if piece.is_booklet:
        notes = Heading((Span(say("booklet.notes")),), 2), WriteIn(1, fills=True)
        ruled = _sections(notes, 1, ColumnSetter(usual, piece.size, renderer), width)
        pages += paginate(ruled, height, 1) * (-len(pages) % PAGES_ON_A_SHEET)
    faces = tuple(page_face(page.ink, piece, renderer) for page in pages)
    if any((f.code, f.severity) == ("table-too-wide", "error") for f in findings[start:]):
        findings[start:] = [f for f in findings[start:] if f.code not in _OVERFLOWS]
    return faces


def _designs(sheet: Sheet, renderer: Renderer) -> Iterator[SheetStyles]:
    """The usual look, then ever tighter ones."""
    accent, low_ink = text_accent(renderer.kit), renderer.kit.settings.print.low_ink
    for air, less in ((1, 0), (0.75, 0), (0.75, 0.5), (0.6, 1)):
        points = max(sheet.text_size - less, min(sheet.text_size, _SMALLEST_RULE_TEXT))
        in_tables = max(points * _TABLE_SCALE, min(points, _SMALLEST_RULE_TEXT), SMALLEST_TYPE)
        yield SheetStyles(accent, low_ink, points, sheet.table_size or in_tables, air)


def _faults(pages: list[SheetPage], piece: Piece, place: Place) -> Iterator[Finding]:
    spoilt = [number for number, page in enumerate(pages, 1) if _runs_off(page, piece.size)]
    if spoilt:
        message = f'Something on page {spoilt[0]} of "{piece.name}" runs off the paper.'
        hint = "Shorten a table's header, or use fewer columns or fewer levels of lists."
        yield error("sheet-overflow", message, place, hint, piece.id)
    if not pages[0].used:
        message = f'"{piece.name}" has nothing to print, so its page is blank.'
        hint = "Write something in it, or leave the sheet out."
        yield warning("empty-sheet", message, place, hint, piece.id)


def _runs_off(page: SheetPage, size: Size) -> bool:
    rights = (x + ink.width for x, _, ink in page.ink if isinstance(ink, TextBlock))
    return not Size(max(rights, default=0), page.used).fits_in(size)


def _stubs(pages: list[SheetPage], size: Size) -> bool:
    """Whether text runs over onto a page that stays nearly empty."""
    goes_on = [*(page.overflow for page in pages[1:]), False]
    return any(
        page.overflow and not more and page.used < size.height * _NEARLY_EMPTY
        for page, more in zip(pages, goes_on, strict=True)
    )


def _suitable_columns(blocks: Blocks, size: Size) -> int:
    """Two for long prose. One for forms, for tables, and where the sheet sets its own columns."""
    prose = len(plain_text(blocks))
    rows = sum(len(block.rows) for block in blocks if isinstance(block, TableBlock))
    is_laid_out = any(isinstance(block, Columns | WriteIn | DrawingBlock) for block in blocks)
    is_prose = prose > max(_LONG_PROSE, 100 * rows) and not is_laid_out
    return 2 if is_prose and size.width >= _NARROWEST_FOR_TWO else 1


def _sections(
    blocks: Blocks, columns: int, setter: ColumnSetter, width: float
) -> list[ColumnSection]:
    def column_width(number: int) -> float:
        return (width - GUTTER * (number - 1)) / number

    stretches: list[tuple[int, list[Block]]] = []
    for block in blocks:
        if isinstance(block, Columns):
            columns = block.number
            continue
        number = 1 if columns > 1 and _spans(block, column_width(columns), setter) else columns
        if not stretches or stretches[-1][0] != number:
            # A heading goes with what it heads.
            earlier, before = stretches[-1] if stretches else (1, [])
            headings: list[Block] = []
            while earlier > 1 and before and isinstance(before[-1], Heading):
                headings.insert(0, before.pop())
            stretches.append((number, headings))
        stretches[-1][1].append(block)
    sections = []
    for number, stretch in stretches:
        strips = setter.column(stretch, column_width(number))
        if strips:
            strips[0] = strips[0]._replace(gap=max(strips[0].gap, _BETWEEN_SECTIONS))
            sections.append(ColumnSection(strips, number, column_width(number) + GUTTER))
    return sections


def _spans(block: Block, column_width: float, setter: ColumnSetter) -> bool:
    """Whether the block stands across all columns."""
    match block:
        case TableBlock():
            return not setter.tables.suits(block, column_width)
        case DrawingBlock():
            return block.face.size.width > column_width
        case Figure():
            return block.width > column_width
        case Prose():
            return block.role == "subtitle"
    return is_title(block)
