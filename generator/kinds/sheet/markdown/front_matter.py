"""The settings that Jekyll, Hugo, Pandoc and Obsidian keep above a file's text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import yaml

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


class FrontMatter(NamedTuple):
    length: int
    """In lines, with both fences."""
    values: dict[str, tuple[str, int]]
    """Each key's value as typed, and its line, from 0."""
    others: list[str]
    """The keys that a reader might miss on paper."""


def read_front_matter(lines: Sequence[str]) -> FrontMatter | None:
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


def text_of(typed: str) -> str:
    try:
        value = yaml.load(typed, yaml.BaseLoader)  # This loader makes nothing but text and lists.
    except (yaml.YAMLError, RecursionError):
        value = typed
    return " ".join((value if isinstance(value, str) else "" if value is None else typed).split())
