"""Takes out what site builders and editors read and never show. Every line keeps its number."""

import re
from collections.abc import Mapping, Sequence

from generator.diagnostics import Finding, Place, error, note
from generator.kinds.sheet.markdown.front_matter import PRINTED, read_front_matter, text_of
from generator.kinds.sheet.markdown.lists import with_lists_mended
from generator.kinds.sheet.source import Source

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


def plain_markdown(
    source: Source, findings: list[Finding]
) -> tuple[str, dict[str, tuple[str, int]]]:
    """The text, and the title and subtitle of its front matter, each with its line."""
    lines, places = source.text.split("\n"), source.places
    values: dict[str, tuple[str, int]] | None = None
    for start, place in enumerate(places):
        # An included file may have front matter too.
        is_first = not start or (place.line == 1 and place != places[start - 1])
        if is_first and (matter := read_front_matter(lines[start:])):
            lines[start : start + matter.length] = [""] * matter.length
            values = values if start else matter.values
            if matter.others:
                message = f"The front matter is not printed: {', '.join(matter.others[:8])}."
                hint = "Only its title and subtitle are. Put what players need in the text."
                findings.append(note("front-matter", message, place, hint))
    text = "\n".join(lines)
    if values is not None and not source.is_template:
        text = _without_liquid(text, values, places, findings)
    heads = {k: (text_of(values[k][0]), values[k][1]) for k in PRINTED if values and k in values}
    return with_lists_mended(_without_remarks(text)), heads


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
        value = text_of(values[found["key"]][0]) if found["key"] in values else None
        known = (value, *found.group("code", "raw", "file", "link"))
        shown = next((each for each in known if each is not None), None)
        lacking.extend([found] * (shown is None))
        return found[0] if shown is None else shown

    result = _LIQUID.sub(filled, text)
    for found in lacking[:1]:
        message = f"{found[0]} is filled in by a web site, and would print as typed."
        hint = "Put its text in its place. To print it, put {% raw %} and {% endraw %} around it."
        findings.append(
            error("site-tag", message, places[text.count("\n", 0, found.start())], hint)
        )
    return result


def _blank(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")
