"""HTML tables, lists and quotations → blocks. What stands in them is Markdown again."""

import re
from collections.abc import Callable, Iterator
from html import unescape
from textwrap import dedent
from typing import NamedTuple

from generator.diagnostics import Place
from generator.kinds.sheet.blocks import (
    MAX_TABLE_COLUMNS,
    Block,
    Blocks,
    Code,
    Group,
    ListBlock,
    ListItem,
    Prose,
    TableBlock,
    TableCell,
    TableOptions,
)
from generator.typeset.style import Align, Span

CONTAINERS = ("table", "ul", "ol", "blockquote", "pre")

_TAG = re.compile(r"<!--.*?-->|`[^`\n]+`|<(/?)([a-z]+)(?:\s[^<>]*)?>", re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(r"""([a-z]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_DEEPEST = 40
_TABLE_PARTS = ("tr", "td", "th", "caption", "thead", "tbody", "tfoot", "colgroup", "col")
_PARTS = {"table": _TABLE_PARTS, "ul": ("li",), "ol": ("li",)}


_ALIGNS: dict[str, Align] = {"left": "left", "center": "centre", "right": "right"}
_MOST_ROWS = 500
_ROMAN = (("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4), ("i", 1))


class Element(NamedTuple):
    name: str
    """Empty for text that stands between the parts."""
    tag: str
    content: str
    line: int
    """Where its content starts, from 0."""

    @property
    def markdown(self) -> str:
        """HTML is indented at will, but indented Markdown would be code."""
        first, end, rest = self.content.partition("\n")
        return first.lstrip() + end + re.sub(r"(?m)^[ \t]+(?=<)", "", dedent(rest))

    def number(self, attribute: str, most: int, otherwise: int = 1) -> int:
        typed = attributes(self.tag).get(attribute, "")
        return min(int(typed), most) if typed.isdecimal() and len(typed) < 9 else otherwise


ReadMarkdown = Callable[[Element], Blocks]


def attributes(tag: str) -> dict[str, str]:
    return {key.lower(): unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(tag)}


def container_at(text: str, start: int = 0) -> tuple[re.Match[str], re.Match[str]] | None:
    """The opening and the closing tag of the first container from `start` on."""
    opening, depth = None, 0
    for tag in _TAG.finditer(text, start):
        name = (tag[2] or "").lower()
        if opening is None and name in CONTAINERS and not tag[1]:
            opening = tag
        if opening and name == opening[2].lower():
            depth += -1 if tag[1] else 1
            if not depth:
                return opening, tag
            if depth > _DEEPEST:
                break
    return None


def around_container(text: str, line: int) -> Iterator[Element]:
    """What stands before each container, the container, and what stands after the last."""
    start = 0
    while found := container_at(text, start):
        opening, closing = found
        for name, tag, a, b in (
            ("", "", start, opening.start()),
            (opening[2].lower(), opening[0], opening.end(), closing.start()),
        ):
            yield Element(name, tag, text[a:b], line + text.count("\n", 0, a))
        start = closing.end()
    yield Element("", "", text[start:], line + text.count("\n", 0, start))


def parts_of(container: Element) -> Iterator[Element]:
    """Its items, or its rows and cells. Each ends at the next, as closing tags may be left out."""
    text, names = container.content, _PARTS[container.name]
    name, opening, start, depth, line = "", "", 0, 0, container.line
    for tag in _TAG.finditer(text):
        found = (tag[2] or "").lower()
        if found in _PARTS:
            depth = max(0, depth + (-1 if tag[1] else 1))
        elif found in names and not depth:
            yield Element(name, opening, text[start : tag.start()], line)
            line += text.count("\n", start, tag.end())
            name, opening, start = "" if tag[1] else found, tag[0], tag.end()
    yield Element(name, opening, text[start:], line)


def html_blocks(element: Element, place: Place, read: ReadMarkdown) -> Iterator[Block]:
    if element.name == "table":
        yield from _table(element, place, read)
    elif element.name == "blockquote":
        yield Group("quote", read(element))
    elif element.name == "pre":
        text = re.sub(r"</?(?:code|span|b|i)\b[^<>]*>", "", element.content)
        yield Code(unescape(text).strip("\n").expandtabs(4), place)
    elif element.name:
        yield from _list(element, read)
    else:
        yield from read(element)


def _list(element: Element, read: ReadMarkdown) -> Iterator[Block]:
    items: list[ListItem] = []
    number, kind = element.number("start", 10**6), attributes(element.tag).get("type", "1")
    for part in parts_of(element):
        blocks = read(part)
        if part.name:
            number = part.number("value", 10**6, number)
            marker = Span(f"{_numeral(number, kind)}.") if element.name == "ol" else None
            items.append(ListItem(marker, blocks).with_box_as_marker())
            number += 1
        elif items:  # A list within a list often stands after its item.
            items[-1] = items[-1]._replace(blocks=items[-1].blocks + blocks)
        else:
            yield from blocks
    if items:
        yield ListBlock(tuple(items), tight=True)


def _numeral(number: int, kind: str) -> str:
    text = str(number)
    if kind in ("a", "A") and 1 <= number <= 26:
        text = chr(ord("a") + number - 1)
    elif kind in ("i", "I") and 1 <= number < 50:
        text = ""
        for sign, worth in _ROMAN:
            times, number = divmod(number, worth)
            text += sign * times
    return text.upper() if kind.isupper() else text


def _table(element: Element, place: Place, read: ReadMarkdown) -> Iterator[Block]:
    typed: list[list[Element]] = [[]]
    has_head = False
    for part in parts_of(element):
        has_head |= part.name == "thead"
        if part.name in ("td", "th"):
            typed[-1].append(part)
            continue
        typed += [[]] * (part.name == "tr")
        blocks = read(part)  # A caption, or stray text, which a browser too puts above.
        yield from _bold(blocks) if part.name == "caption" else blocks
    typed = [row for row in typed if row]
    if not typed:
        return
    rows = _rows(typed, read)
    count = max(map(len, rows))
    full = [(*row, *[TableCell(())] * (count - len(row))) for row in rows]
    if not (has_head or all(cell.name == "th" or not cell.content.strip() for cell in typed[0])):
        full.insert(0, (TableCell(()),) * count)
    stated = [attributes(cell.tag).get("align", "") for cell in typed[-1]]
    aligns = map(_ALIGNS.get, stated if len(stated) == count else [""] * count)
    yield TableBlock(full[0], tuple(full[1:]), tuple(aligns), TableOptions(), place)


def _rows(typed: list[list[Element]], read: ReadMarkdown) -> list[list[TableCell]]:
    """A cell that is several rows high is repeated in each, so that a page may end between them."""
    rows: list[dict[int, TableCell]] = [{} for _ in typed]
    for index, row in enumerate(typed):
        at = 0
        for cell in row:
            while at in rows[index]:
                at += 1
            blocks = _bold(read(cell)) if cell.name == "th" else read(cell)
            # Past the limit the table is refused, and need not be made any wider.
            columns = max(cell.number("colspan", MAX_TABLE_COLUMNS - at), 1)
            for below in rows[index : index + max(cell.number("rowspan", _MOST_ROWS), 1)]:
                below[at] = TableCell(blocks, columns=columns)
                below |= dict.fromkeys(range(at + 1, at + columns), TableCell((), columns=0))
    return [[row.get(at, TableCell(())) for at in range(max(row) + 1)] for row in rows]


def _bold(blocks: Blocks) -> Blocks:
    return tuple(
        Prose(tuple(s._replace(bold=True) for s in b.spans)) if isinstance(b, Prose) else b
        for b in blocks
    )
