"""Makes plain Markdown of a file as editors and site builders keep it.

Front matter and remarks are taken out, and lists are mended. Every line keeps its number.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, Place, error, note
from generator.kinds.sheet.source import SheetSource

# Code shows such signs as they are.
_CODE = r"(?P<code>^ {0,3}(?P<fence>```|~~~).*?(?:^ {0,3}(?P=fence)|\Z)|`[^`\n]{1,500}`)"
_REMARKS = re.compile(
    rf"{_CODE}"
    r"|(?<!\S)%%(?!%).*?%%"
    r"|(?<=\S) \^(?=[a-z]*\d)(?=\d*[a-z])[a-z0-9]{6}$"  # Obsidian's name for a paragraph.
    r"|<(?P<tag>head(?=>)|(?:div|span|p)(?=[^<>]*(?:\shidden[\s>]|display: ?none)))\b"
    r"(?:(?!<(?P=tag)\b).)*?</(?P=tag)>"
    r"|\{::comment\}(?:(?!\{::comment).)*?\{:/(?:comment)?\}"
    r"|^(?:[*-]|1\.) [^\n]*\n\{: ?toc ?\}|^(?:\[TOC\]|\[\[_?(?:TOC|toc)_?\]\])[ \t]*$"
    r"|\{:(?::options| ?[.#][a-z]| ?toc| ?[a-z-]+=)[^{}\n]{0,200}\}",
    re.MULTILINE | re.DOTALL,
)
_LIQUID = re.compile(
    rf"{_CODE}"
    r"|\{%-?\s*raw\s*-?%\}(?P<raw>(?:(?!\{% raw).)*?)\{%-?\s*endraw\s*-?%\}"
    r"|(?P<unseen>\{%-?\s*comment\s*-?%\}(?:(?!\{% comment).)*?\{%-?\s*endcomment\s*-?%\}"
    r"|\{\{\s*site\.(?:baseurl|url)\s*\}\})"
    r"|\{\{\s*page\.(?P<key>\w+)\s*\}\}"
    r"""|\{\{\s*["'](?P<file>[^"'\n]*)["']\s*\|\s*(?:relative|absolute)_url\s*\}\}"""
    r"|\{%-?\s*(?:link|post_url)\s+(?P<link>\S+)\s*-?%\}"
    r"|(?P<highlight>\{%-?\s*(?:end)?highlight\b[^\n%]*%\})"
    r"|\{%[^\n]{0,200}?%\}|\{\{\s*(?:site|page)\.[^\n{}]{0,200}\}\}",
    re.MULTILINE | re.DOTALL,
)

_ENDS = {"---": ("---", "..."), "+++": ("+++",)}
_KEYS = {
    "---": re.compile(r"""(["']?)(?P<key>\w[\w .-]{0,40})\1:(?:\s|$)"""),
    "+++": re.compile(r"(?P<key>[\w.-]+)\s*=|\[+[\w.-]+\]+\s*$"),
}
_GOES_ON = re.compile(r"\s|$|- |[\]}]")
PRINTED = ("title", "subtitle")
_FOR_PROGRAMS = {
    *("layout", "permalink", "slug", "url", "id", "parent", "nav_order", "weight", "order"),
    *("tags", "categories", "category", "aliases", "keywords", "description", "lang", "toc"),
    *("date", "created", "updated", "modified", "draft", "published", "publish", "cssclasses"),
    *("geometry", "fontsize", "papersize", "documentclass", "output", "sidebar_position"),
}

_NEEDS_MENDING = re.compile(r"^[ \t]*[•◦▪‣]|^ {1,3}[-*+][ \t]", re.MULTILINE)
_ITEM = re.compile(r"(?P<indent>[ \t]*)(?:(?P<number>\d{1,9}[.)])|(?P<bullet>[-*+]))[ \t]+\S")
_PASTED_BULLET = re.compile(r"^([ \t]*)[•◦▪‣]\s+")
_FENCE = re.compile(r"[ \t]*(`{3,}|~{3,})")
_CODE_INDENT = 4


def plain_markdown(
    source: SheetSource, findings: list[Finding]
) -> tuple[str, dict[str, tuple[str, int]]]:
    """The text, and the title and subtitle of its front matter, each with its line."""
    lines, places = source.text.split("\n"), source.places
    values: dict[str, tuple[str, int]] | None = None
    for start, place in enumerate(places):
        # An included file may have front matter too.
        is_first = not start or (place.line == 1 and place != places[start - 1])
        if is_first and (matter := _read_front_matter(lines[start:])):
            lines[start : start + matter.length] = [""] * matter.length
            values = values if start else matter.values
            if matter.others:
                message = f"The front matter is not printed: {', '.join(matter.others[:8])}."
                hint = "Only its title and subtitle are. Put what players need in the text."
                findings.append(note("front-matter", message, place, hint))
    text = "\n".join(lines)
    if values is not None and not source.is_template:
        text = _without_liquid(text, values, places, findings)
    heads = {k: (_text_of(values[k][0]), values[k][1]) for k in PRINTED if values and k in values}
    return _with_lists_mended(_without_remarks(text)), heads


def _without_remarks(text: str) -> str:
    """Also without kramdown's `{: .class}`, and the marks where a list of contents would go."""
    if not any(sign in text for sign in ("%%", " ^", "{:", "TOC", "[toc]", "</")):
        return text
    return _REMARKS.sub(lambda found: found["code"] or _blank(found), text)


def _without_liquid(
    text: str,
    values: Mapping[str, tuple[str, int]],
    places: Sequence[Place],
    findings: list[Finding],
) -> str:
    """For a page of a Jekyll site. What only the site can fill in is reported, once."""
    lacking: list[re.Match[str]] = []

    def filled(found: re.Match[str]) -> str:
        if found["unseen"]:
            return _blank(found)
        if found["highlight"]:
            return "```"
        value = _text_of(values[found["key"]][0]) if found["key"] in values else None
        known = (value, *found.group("code", "raw", "file", "link"))
        shown = next((each for each in known if each is not None), None)
        lacking.extend([found] * (shown is None))
        return found[0] if shown is None else shown

    result = _LIQUID.sub(filled, text)
    for found in lacking[:1]:
        message = f"{found[0]} is filled in by a web site, and would print as typed."
        hint = "Put its text in its place. To print it, put {% raw %} and {% endraw %} around it."
        place = places[text.count("\n", 0, found.start())]
        findings.append(error("site-tag", message, place, hint))
    return result


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


class FrontMatter(NamedTuple):
    """The settings that Jekyll, Hugo, Pandoc and Obsidian keep above a file's text."""

    length: int
    """In lines, with both fences."""
    values: dict[str, tuple[str, int]]
    """Each key's value as typed, and its line, from 0."""
    others: list[str]
    """The keys that a reader might miss on paper."""


def _read_front_matter(lines: Sequence[str]) -> FrontMatter | None:
    """None unless the lines start with keys between fences: text between two rules is text."""
    fence = lines[0].rstrip()
    if fence not in _ENDS:
        return None
    starts: dict[str, int] = {}
    is_like_text = False
    for index, line in enumerate(lines[1:], 1):
        if line.rstrip() in _ENDS[fence]:
            break
        is_like_text |= line.startswith("#") or "___" in line or (index == 1 and not line.strip())
        if found := _KEYS[fence].match(line):
            starts.setdefault((found["key"] or "").lower(), index)
        elif not (line.startswith("#") or (_GOES_ON.match(line) and (starts or not line.strip()))):
            return None
    else:
        return None
    others = [key for key in starts if key and key not in (*PRINTED, *_FOR_PROGRAMS)]
    if is_like_text and len(others) == len(starts):
        return None
    values = {}
    for (key, start), end in zip(starts.items(), [*starts.values(), index][1:], strict=True):
        values[key] = (re.split("[:=]", "\n".join(lines[start:end]), maxsplit=1)[-1], start)
    return FrontMatter(index + 1, values, others)


def _text_of(typed: str) -> str:
    import yaml  # Takes 10 ms to load, and few sheets have front matter.

    try:
        value = yaml.load(typed, yaml.BaseLoader)  # This loader makes nothing but text and lists.
    except (yaml.YAMLError, RecursionError):
        value = typed
    return " ".join((value if isinstance(value, str) else "" if value is None else typed).split())


def _with_lists_mended(text: str) -> str:
    """A word processor's bullet starts an item, and two spaces nest one under a number."""
    if not _NEEDS_MENDING.search(text):
        return text
    lines = text.split("\n")
    fence, is_in_list, needed, added = "", False, 0, 0
    for index, line in enumerate(lines):
        as_item = _PASTED_BULLET.sub(r"\1- ", line)
        mark, item = _FENCE.match(line), _ITEM.match(as_item)
        indent = len(line) - len(line.lstrip(" "))
        if fence:
            fence = "" if mark and mark[1].startswith(fence) else fence
        elif mark:
            fence = mark[1]
        elif item and (is_in_list or len(item["indent"].expandtabs(4)) < _CODE_INDENT):
            line, is_in_list = as_item, True
            if item["number"] and not item["indent"]:
                needed, added = len(item["number"]) + 1, 0
            elif item["bullet"] and 1 < indent < needed:
                added = needed - indent
        if line and not line[0].isspace() and not (item and item["number"]):
            needed = added = 0
            is_in_list = is_in_list and bool(item)
        lines[index] = " " * added + line if indent else line
    return "\n".join(lines)
