"""A sheet's Markdown → blocks."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Any

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from generator.diagnostics import KitError, Place, error, warning
from generator.kinds.sheet.blocks import (
    MAX_TABLE_COLUMNS,
    SURELY_TITLE,
    Block,
    Blocks,
    Break,
    Code,
    Columns,
    Group,
    Heading,
    ListBlock,
    ListItem,
    Prose,
    Rule,
    TableBlock,
    TableCell,
    TableOptions,
    WriteIn,
    is_title,
)
from generator.kinds.sheet.markdown.footnotes import Footnotes
from generator.kinds.sheet.markdown.html_blocks import Element, around_container, html_blocks
from generator.kinds.sheet.markdown.inline import InlineReader, SheetContext
from generator.kinds.sheet.markdown.layout_lines import read_layout_line
from generator.kinds.sheet.markdown.preprocess import plain_markdown
from generator.kinds.sheet.markdown.syntax import markdown, survey
from generator.kinds.sheet.source import SheetSource
from generator.render.renderer import Renderer
from generator.typeset.style import Align, Span

MAX_DEPTH = 12
MAX_LINES = 8_000
MAX_PARTS = 20_000

_WORDS = "words"
_TOO_MANY_PARTS = f"{MAX_PARTS:,} lines, table cells and brackets"
_ALIGNS: dict[object, Align] = {
    "text-align:left": "left",
    "text-align:center": "centre",
    "text-align:right": "right",
}
_DELIMITER_ROW = re.compile(r"(?=.*\|)(?=.*--)[ \t|:-]+")
_UNPRINTED = re.compile(r"<!--.*?-->|<(style|script)\b.*?</\1>", re.DOTALL | re.IGNORECASE)


def read_blocks(source: SheetSource, renderer: Renderer) -> Blocks:
    """Raises `KitError` past a limit."""
    text, heads = plain_markdown(source, renderer.findings)
    reader = _BlockReader(source._replace(text=text), renderer)
    blocks = reader.read()
    return _with_titles((*reader.titles(heads, blocks), *blocks))


class _BlockReader:
    def __init__(self, source: SheetSource, renderer: Renderer) -> None:
        self._source = source
        self._lines = source.text.split("\n")
        self._values = source.values
        self._findings = renderer.findings
        self._options: tuple[TableOptions, Place] | None = None
        self._parts = 0
        self._parser = markdown()
        self._env: dict[str, Any] = {"survey": survey(source.text)}
        self._context = SheetContext(source.values, renderer, Footnotes(), self._env)

    def titles(self, heads: dict[str, tuple[str, int]], body: Blocks) -> Iterator[Block]:
        """Those of the front matter, unless the text has a title of its own."""
        headings = [block for block in body if isinstance(block, Heading)]
        tops = [heading for heading in headings if heading.level <= 1]
        title = heads.get("title", ("", 0))[0]
        if tops and tops[0] is headings[0]:
            own = "".join(span.text for span in tops[0].spans)
            if len(tops) == 1 or own.casefold() == self._values.as_typed(title).casefold():
                return
        for key, (text, line) in heads.items() if title else ():
            reader = InlineReader([self._source.places[line]], self._context)
            for prose in reader.read([Token("text", "", 0, content=text)]):
                if isinstance(prose, Prose) and key == "title":
                    yield Heading(prose.spans, SURELY_TITLE)
                elif isinstance(prose, Prose):
                    yield Prose(tuple(span._replace(italic=True) for span in prose.spans))

    def read(self) -> Blocks:
        # Counted roughly before Markdown is read, because reading is what takes the time.
        parts = (
            max(line.count("|") - 1, line.count("["), line.count("<") // 2, 1)
            for line in self._lines
            if line
        )
        if sum(parts) > MAX_PARTS:
            raise self._too_long(_TOO_MANY_PARTS)
        if sum(not line.isspace() for line in self._lines if line) > MAX_LINES:
            raise self._too_long(f"{MAX_LINES:,} lines")
        blocks = self._markdown(self._source.text, 0, 0)
        self._forget_options()
        return blocks + self._context.footnotes.blocks(self._findings)

    def _markdown(self, text: str, first_line: int, depth: int) -> Blocks:
        tokens = self._parser.parse(text, self._env)
        self._parts += sum(token.type == "inline" for token in tokens)
        if self._parts > MAX_PARTS:
            raise self._too_long(_TOO_MANY_PARTS)
        for token in tokens:
            if first_line and token.map:
                token.map = [line + first_line for line in token.map]
            nested = 0
            if token.type == "inline":
                # Set aside, because they are read as a list and a tree of them is slow to make.
                token.meta[_WORDS], token.children = token.children or [], None
                nested = max(accumulate([word.nesting for word in token.meta[_WORDS]], initial=0))
            if max(token.level, nested) > 3 * MAX_DEPTH:
                raise _too_deep(self._source.places[token.map[0] if token.map else 0])
        return self._blocks(Node(tokens).children, depth)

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
            blocks[start:] = [group._replace(blocks=(*group.blocks, *blocks[start:]))]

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
            message = 'What this ":::" line opens is never closed.'
            hint = 'Put ":::" on a line of its own where it ends.'
            _, start, place = opened[-1]
            if len(blocks) - start > 1:
                message += " It may end after one paragraph, or take in all the rest."
                self._findings.append(error("stray-layout-line", message, place, hint))
            else:
                self._findings.append(warning("stray-layout-line", message, place, hint))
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
            self._findings.append(error("stray-layout-line", message, self._options[1], hint))
        self._options = None

    def _block(self, node: Node, depth: int) -> Blocks:
        place = self._places(node)[0]
        match node.type:
            case "paragraph":
                self._check_for_table(node)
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
            case "footnote_reference":
                label = self._values.as_typed(node.meta["label"])
                read = partial(self._blocks, node.children, depth + 1)
                self._context.footnotes.define(label, read)
                return ()
            case "container":
                elements = around_container(node.content, node.map[0] if node.map else 0)
                return tuple(block for each in elements for block in self._html(each, depth))
            case "html_block":
                rest = _UNPRINTED.sub("", node.content).strip()
                tokens = self._parser.parseInline(rest, self._env)[0].children or []
                return InlineReader([place], self._context).read(tokens)
        # One word after a fence names a language. More is the designer's text.
        opening = f"{node.info.strip()}\n" if len(node.info.split()) > 1 else ""
        code = self._values.as_typed(opening + node.content)
        return (Code(code.rstrip("\n").expandtabs(4), place),)

    def _html(self, element: Element, depth: int) -> Iterator[Block]:
        def read(part: Element) -> Blocks:
            return (
                self._markdown(part.markdown, part.line, depth + 1) if part.content.strip() else ()
            )

        options = self._taken_options() if element.name == "table" else None
        for block in html_blocks(element, self._source.places[element.line], read):
            if isinstance(block, TableBlock) and element.name == "table":
                block = self._with_options(block, options)
            elif isinstance(block, Code):
                block = block._replace(text=self._values.as_typed(block.text))
            yield block

    def _inline(self, node: Node) -> TableCell:
        reader = InlineReader(self._places(node), self._context)
        assert node.token
        return TableCell(reader.read(node.token.meta[_WORDS]), reader.shade)

    def _list(self, node: Node, depth: int) -> ListBlock:
        typed = [item.info for item in node.children]
        items = []
        for index, item in enumerate(node.children):
            blocks, marker = self._blocks(item.children, depth), None
            if node.type == "ordered_list":
                number = int(typed[0]) + index if len(set(typed)) == 1 else typed[index]
                marker = Span(f"{number}{item.markup}")
            items.append(ListItem(marker, blocks).with_box_as_marker())
        paragraphs = [c for item in node.children for c in item.children if c.type == "paragraph"]
        return ListBlock(tuple(items), all(paragraph.hidden for paragraph in paragraphs))

    def _table(self, node: Node, place: Place) -> TableBlock:
        rows = [row for part in node.children for row in part.children]
        for row in rows[1:]:
            self._check_cells(row, len(rows[0].children))
        header, *body = (tuple(self._inline(c.children[0]) for c in row.children) for row in rows)
        aligns = tuple(_ALIGNS.get(cell.attrs.get("style")) for cell in rows[0].children)
        table = TableBlock(header, tuple(body), aligns, TableOptions(), place)
        return self._with_options(table, self._taken_options())

    def _taken_options(self) -> tuple[TableOptions, Place] | None:
        options, self._options = self._options, None
        return options

    def _with_options(
        self, table: TableBlock, typed: tuple[TableOptions, Place] | None
    ) -> TableBlock:
        count = len(table.header)
        if count > MAX_TABLE_COLUMNS:
            message = f"The table has {count} columns; a sheet can show {MAX_TABLE_COLUMNS}."
            raise KitError(error("sheet-limit", message, table.place, "Divide it into several."))
        options, place = typed or (table.options, table.place)
        if len(options.widths) > count:
            message = f"There are {len(options.widths)} widths for {count} columns."
            hint = "Give one width for each column."
            self._findings.append(error("bad-layout-line", message, place, hint))
        return table._replace(options=options)

    def _check_for_table(self, paragraph: Node) -> None:
        """Markdown takes a table whose line of dashes is a cell short for a paragraph."""
        lines = paragraph.children[0].content.split("\n")
        for before, line, place in zip(lines, lines[1:], self._places(paragraph)[1:], strict=False):
            if "|" in before and _DELIMITER_ROW.fullmatch(line):
                message = "This line of dashes does not have as many cells as the header above it."
                hint = 'Give it one "---" for each column, or the table prints as a paragraph.'
                self._findings.append(error("ragged-sheet-table", message, place, hint))
                self._options = None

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
