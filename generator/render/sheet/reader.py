"""A sheet's Markdown → blocks."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from markdown_it.rules_block.table import escapedSplit
from markdown_it.tree import SyntaxTreeNode as Node

from generator.diagnostics import KitError, Place, error, warning
from generator.render.renderer import Renderer
from generator.render.sheet.blocks import (
    BOX,
    TICKED_BOX,
    Block,
    Blocks,
    Break,
    Code,
    Columns,
    Grid,
    Group,
    Heading,
    Item,
    Listing,
    Prose,
    Rule,
    TableCell,
    TableOptions,
    WriteIn,
    is_title,
)
from generator.render.sheet.inline import InlineReader
from generator.render.sheet.layout_lines import read_layout_line
from generator.render.sheet.lists import with_lists_mended
from generator.render.sheet.source import Source
from generator.render.sheet.syntax import markdown
from generator.typeset.style import Align, Span

MAX_DEPTH = 12
MAX_TABLE_COLUMNS = 60
MAX_LINES = 8_000
MAX_PARTS = 20_000

_WORDS = "words"
_TOO_MANY_PARTS = f"{MAX_PARTS:,} lines, table cells and brackets"
_ALIGNS: dict[object, Align] = {
    "text-align:left": "left",
    "text-align:center": "centre",
    "text-align:right": "right",
}
_UNPRINTED = re.compile(r"<!--.*?-->|<(style|script)\b.*?</\1>", re.DOTALL | re.IGNORECASE)


def read_blocks(source: Source, renderer: Renderer) -> Blocks:
    """Raises `KitError` past a limit."""
    return _with_titles(_Reader(source, renderer).read())


class _Reader:
    def __init__(self, source: Source, renderer: Renderer) -> None:
        self._source = source
        self._lines = source.text.split("\n")
        self._values = source.values
        self._renderer = renderer
        self._findings = renderer.findings
        self._options: tuple[TableOptions, Place] | None = None

    def read(self) -> Blocks:
        # Counted roughly before Markdown is read, because reading is what takes the time.
        parts = (max(line.count("|") - 1, line.count("["), 1) for line in self._lines if line)
        if sum(parts) > MAX_PARTS:
            raise self._too_long(_TOO_MANY_PARTS)
        if sum(not line.isspace() for line in self._lines if line) > MAX_LINES:
            raise self._too_long(f"{MAX_LINES:,} lines")
        tokens = markdown().parse(with_lists_mended(self._source.text))
        if sum(token.type == "inline" for token in tokens) > MAX_PARTS:
            raise self._too_long(_TOO_MANY_PARTS)
        for token in tokens:
            nested = 0
            if token.type == "inline":
                # Set aside, because they are read as a list and a tree of them is slow to make.
                token.meta[_WORDS], token.children = token.children or [], None
                nested = max(accumulate([word.nesting for word in token.meta[_WORDS]], initial=0))
            if max(token.level, nested) > 3 * MAX_DEPTH:
                raise _too_deep(self._source.places[token.map[0] if token.map else 0])
        blocks = self._blocks(Node(tokens).children, 0)
        self._forget_options()
        return blocks

    def _too_long(self, limit: str) -> KitError:
        message = f"The sheet has more than {limit}."
        place = Place(self._source.places[0].file)
        return KitError(error("sheet-limit", message, place, "Divide it into several."))

    def _places(self, node: Node) -> Sequence[Place]:
        start, end = node.map or (0, 1)
        return self._source.places[start : max(end, start + 1)] or self._source.places[-1:]

    def _blocks(self, nodes: Sequence[Node], depth: int) -> Blocks:
        blocks: list[Block] = []
        opened: list[tuple[Group, int, Place]] = []

        def close() -> None:
            group, start, _ = opened.pop()
            blocks[start:] = [group._replace(blocks=tuple(blocks[start:]))]

        for node in nodes:
            place = self._places(node)[0]
            if depth + len(opened) > MAX_DEPTH:
                raise _too_deep(place)
            if node.type != "layout":
                blocks += self._block(node, depth + len(opened))
            elif not node.content and opened:
                close()
            elif not node.content:
                message = 'This ":::" closes nothing.'
                hint = 'Remove it. Only "::: small", "::: centre" and "::: keep" need one.'
                self._findings.append(warning("stray-layout-line", message, place, hint))
            else:
                for block in self._layout(node.content, place, bool(depth or opened)):
                    if isinstance(block, Group):
                        opened.append((block, len(blocks), place))
                    else:
                        blocks.append(block)
        while opened:
            message = f'"::: {opened[-1][0].kind}" is never closed.'
            hint = 'Put ":::" on a line of its own where it ends.'
            self._findings.append(warning("stray-layout-line", message, opened[-1][2], hint))
            close()
        return tuple(blocks)

    def _layout(self, text: str, place: Place, nested: bool) -> Iterator[Block]:
        try:
            found = read_layout_line(self._values.as_typed(text), place)
        except KitError as problem:
            self._findings += problem.findings
            return
        if isinstance(found, TableOptions):
            self._forget_options()
            self._options = (found, place)
        elif nested and isinstance(found, Columns):
            message = "The columns cannot change inside a list, a call-out or a group."
            self._findings.append(error("bad-layout-line", message, place, "Move the line out."))
        else:
            yield found

    def _forget_options(self) -> None:
        if self._options:
            message = 'No table follows this "::: table".'
            hint = 'A table needs a line such as "|---|---|" with as many cells as its header.'
            self._findings.append(warning("stray-layout-line", message, self._options[1], hint))
        self._options = None

    def _block(self, node: Node, depth: int) -> Blocks:
        place = self._places(node)[0]
        match node.type:
            case "paragraph":
                return self._inline(node.children[0]).blocks
            case "heading":
                parts, level = self._inline(node.children[0]).blocks, int(node.tag[1])
                return tuple(Heading(p.spans, level) if isinstance(p, Prose) else p for p in parts)
            case "hr":
                return (WriteIn(1) if node.markup[0] == "_" else Rule(),)
            case "blockquote":
                return (Group("quote", self._blocks(node.children, depth + 1)),)
            case "bullet_list" | "ordered_list":
                return (self._list(node, depth + 1),)
            case "table":
                return (self._table(node, place),)
            case "html_block":
                rest = _UNPRINTED.sub("", node.content).strip()
                tokens = markdown().parseInline(rest)[0].children or []
                return InlineReader([place], self._values, self._renderer).read(tokens)
        # One word after a fence names a language. More is the designer's text.
        opening = f"{node.info.strip()}\n" if len(node.info.split()) > 1 else ""
        return (
            Code(self._values.as_typed(opening + node.content).rstrip("\n").expandtabs(4), place),
        )

    def _inline(self, node: Node) -> TableCell:
        reader = InlineReader(self._places(node), self._values, self._renderer)
        assert node.token
        return TableCell(reader.read(node.token.meta[_WORDS]), reader.shade)

    def _list(self, node: Node, depth: int) -> Listing:
        typed = [item.info for item in node.children]
        items = []
        for index, item in enumerate(node.children):
            blocks, marker = self._blocks(item.children, depth), None
            if node.type == "ordered_list":
                number = int(typed[0]) + index if len(set(typed)) == 1 else typed[index]
                marker = Span(f"{number}{item.markup}")
            elif (
                blocks
                and isinstance(first := blocks[0], Prose)
                and first.spans[0].tag in (BOX, TICKED_BOX)
            ):
                marker, *rest = first.spans
                rest[:1] = [span._replace(text=span.text.lstrip(" ")) for span in rest[:1]]
                blocks = (Prose(tuple(rest)), *blocks[1:])
            items.append(Item(marker, blocks))
        paragraphs = [c for item in node.children for c in item.children if c.type == "paragraph"]
        return Listing(tuple(items), all(paragraph.hidden for paragraph in paragraphs))

    def _table(self, node: Node, place: Place) -> Grid:
        rows = [row for part in node.children for row in part.children]
        count = len(rows[0].children)
        if count > MAX_TABLE_COLUMNS:
            message = f"The table has {count} columns; a sheet can show {MAX_TABLE_COLUMNS}."
            raise KitError(error("sheet-limit", message, place, "Divide it into several."))
        for row in rows[1:]:
            self._check_cells(row, count)
        options, options_place = self._options or (TableOptions(), place)
        self._options = None
        if len(options.widths) > count:
            message = f"There are {len(options.widths)} widths for {count} columns."
            hint = "Give one width for each column."
            self._findings.append(error("bad-layout-line", message, options_place, hint))
        header, *body = (tuple(self._inline(c.children[0]) for c in row.children) for row in rows)
        aligns = tuple(_ALIGNS.get(cell.attrs.get("style")) for cell in rows[0].children)
        return Grid(header, tuple(body), aligns, options, place)

    def _check_cells(self, row: Node, count: int) -> None:
        """Markdown drops the cells that the header has no column for."""
        line = self._lines[row.map[0] if row.map else 0]
        lost = escapedSplit(line.lstrip("> \t").removeprefix("|"))[count:]
        if text := self._values.as_typed(" ".join(lost)).strip():
            message = f'This row has more cells than the header, so "{text[:60]}" has no column.'
            hint = 'Add a column, or write "\\|" for a bar inside a cell.'
            self._findings.append(error("ragged-sheet-table", message, self._places(row)[0], hint))


def _too_deep(place: Place) -> KitError:
    message = f"Lists, call-outs or emphases lie more than {MAX_DEPTH} deep inside each other."
    return KitError(error("sheet-limit", message, place, "Use fewer levels."))


def _with_titles(blocks: Blocks) -> Blocks:
    """`#` is a title where it opens a page. If it also stands in mid-page, it marks sections."""
    opens_page, marks_sections = True, False
    for block in blocks:
        marks_sections |= isinstance(block, Heading) and block.level == 1 and not opens_page
        opens_page = isinstance(block, Break) or (opens_page and not isinstance(block, Heading))
    titled: list[Block] = []
    for block in blocks:
        if isinstance(block, Heading):
            block = block._replace(level=max(block.level + marks_sections, 1))
        elif isinstance(block, Prose) and titled and is_title(titled[-1]):
            block = block._replace(role="subtitle") if all(s.italic for s in block.spans) else block
        titled.append(block)
    return tuple(titled)
