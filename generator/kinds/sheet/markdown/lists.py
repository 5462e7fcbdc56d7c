"""Lists as people type them, in the form that Markdown demands. Every line keeps its number."""

import re

_NEEDS_MENDING = re.compile(r"^[ \t]*[•◦▪‣]|^ {1,3}[-*+][ \t]", re.MULTILINE)
_ITEM = re.compile(r"(?P<indent>[ \t]*)(?:(?P<number>\d{1,9}[.)])|(?P<bullet>[-*+]))[ \t]+\S")
_PASTED_BULLET = re.compile(r"^([ \t]*)[•◦▪‣]\s+")
_FENCE = re.compile(r"[ \t]*(`{3,}|~{3,})")
_CODE_INDENT = 4


def with_lists_mended(text: str) -> str:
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
