"""Finds the parts of an HTML table, list or quotation. What stands in them is Markdown again."""

import re
from collections.abc import Iterator
from html import unescape
from textwrap import dedent
from typing import NamedTuple

CONTAINERS = ("table", "ul", "ol", "blockquote", "pre")

_TAG = re.compile(r"<!--.*?-->|`[^`\n]+`|<(/?)([a-z]+)(?:\s[^<>]*)?>", re.IGNORECASE | re.DOTALL)
_ATTRIBUTE = re.compile(r"""([a-z]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_DEEPEST = 40
_TABLE_PARTS = ("tr", "td", "th", "caption", "thead", "tbody", "tfoot", "colgroup", "col")
_PARTS = {"table": _TABLE_PARTS, "ul": ("li",), "ol": ("li",)}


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
