"""The signs of an expression in `kit.toml`, and of a reference such as `[[places:Mill|it]]`."""

import re
from functools import lru_cache

from generator.words import translated

QUOTED = r"""'[^']*'|"[^"]*\""""
_SCHOOL_SIGN = re.compile(rf"({QUOTED})|[×÷−≤≥≠]")
_SIGNS = {"×": "*", "÷": "/", "−": "-", "≤": "<=", "≥": ">=", "≠": "!="}
_IN_BRACES = re.compile(rf"({QUOTED})|\{{\{{([^{{}}:]+)\}}\}}|\{{([^{{}}:]+)\}}")
TOKEN = re.compile(rf"{QUOTED}|[()\[\]{{}}]|[=!<>]=|[=<>]|\w+")
REFERENCE = re.compile(
    r"\[\[(?P<target>[^\[\]|\n]{1,200})(?:\\?\|(?P<shown>[^\[\]\n]{1,200}))?\]\]"
)
_TABLE_PREFIX = re.compile(r"([\w.-]+):(?=\S)")


@lru_cache(maxsize=256)
def names_in(expression: str) -> tuple[str, ...]:
    """Its words that are not in quotes."""
    return tuple(dict.fromkeys(filter(str.isidentifier, TOKEN.findall(expression))))


def in_jinja(expression: str) -> str:
    """Lets a designer write `=` and `×` as at school, and `{rounds}` as in a cell."""
    written = _SCHOOL_SIGN.sub(lambda sign: sign[1] or _SIGNS[sign[0]], expression)
    written = _IN_BRACES.sub(lambda braces: braces[1] or f"({braces[2] or braces[3]})", written)
    in_call: list[bool] = []

    def doubled(token: re.Match[str]) -> str:
        if token[0] == "(":
            before = re.search(r"(\w+)\s*$", written[max(0, token.start() - 40) : token.start()])
            in_call.append(bool(before and before[1] not in ("and", "or", "not", "if", "else")))
        elif token[0] == ")" and in_call:
            in_call.pop()
        return "==" if token[0] == "=" and in_call[-1:] != [True] else token[0]

    return TOKEN.sub(doubled, written)


def reference_target(reference: re.Match[str]) -> tuple[str, str]:
    """The table, if one is named, and the name. `Event: Flood`, with its space, is one name."""
    target = reference["target"].rstrip("\\").strip()  # A Markdown table needs "\|".
    prefix = _TABLE_PREFIX.match(target)
    return (prefix[1], target[prefix.end() :]) if prefix else ("", target)


def reference_text(reference: re.Match[str]) -> str:
    """What is printed for a match of `REFERENCE`."""
    return (reference["shown"] or translated(reference_target(reference)[1])).strip()
