"""How rule text refers to a piece, a space or a row: `[[Flood]]`, `[[places:Mill|the mill]]`."""

import re

REFERENCE = re.compile(
    r"\[\[(?P<target>[^\[\]|\n]{1,200})(?:\\?\|(?P<shown>[^\[\]\n]{1,200}))?\]\]"
)
_TABLE_PREFIX = re.compile(r"([\w.-]+):(?=\S)")


def reference_target(reference: re.Match[str]) -> tuple[str, str]:
    """The table, if one is named, and the name. `Event: Flood`, with its space, is one name."""
    target = reference["target"].rstrip("\\").strip()  # A Markdown table needs "\|".
    prefix = _TABLE_PREFIX.match(target)
    return (prefix[1], target[prefix.end() :]) if prefix else ("", target)


def reference_text(reference: re.Match[str]) -> str:
    """What is printed for a match of `REFERENCE`."""
    return (reference["shown"] or reference_target(reference)[1]).strip()
