"""Takes a spreadsheet's format code, such as `#,##0" gold";[Red]-0;"free"`, apart."""

import operator
import re
from functools import lru_cache
from typing import NamedTuple

_LONGEST_CODE = 255  # As in Excel.
_TOKEN = re.compile(
    r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|am/pm|a/p|e[+-]|y+|m+|d+|h+|s+|g+|e+|a{3,}|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|[<>=])\s*(-?\d*\.?\d+)\s*\]")
_COMPARISONS = {
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
    **{">": operator.gt, ">=": operator.ge, "<>": operator.ne},
}
_ELAPSED = re.compile(r"\[(h+|m+|s+)\]", re.IGNORECASE)
_COLOUR = re.compile(r"\[(black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\]", re.I)


class Token(NamedTuple):
    code: str
    """In lower case. Empty for text that only stands for itself."""
    text: str
    """What it shows where it has no other meaning."""


class Condition(NamedTuple):
    sign: str
    bound: float

    def holds(self, value: float) -> bool:
        return bool(_COMPARISONS[self.sign](value, self.bound))


class Section(NamedTuple):
    """One of the parts between semicolons."""

    tokens: tuple[Token, ...] = ()
    condition: Condition | None = None
    language: str = ""
    """What follows the hyphen in `[$€-407]`."""
    is_coloured: bool = False

    @property
    def codes(self) -> list[str]:
        return [token.code for token in self.tokens]


@lru_cache(maxsize=1024)  # Saves 4% of building 500 cards from a workbook with formats.
def sections_of(code: str) -> tuple[Section, ...]:
    sections = [Section()]
    for typed in _TOKEN.findall(code if 0 < len(code) <= _LONGEST_CODE else "General"):
        if typed == ";":
            sections.append(Section())
        else:
            sections[-1] = _extended(sections[-1], typed)
    return tuple(sections)


def _extended(section: Section, typed: str) -> Section:
    if condition := _CONDITION.fullmatch(typed):
        return section._replace(condition=Condition(condition[1], float(condition[2])))
    if _COLOUR.fullmatch(typed):
        return section._replace(is_coloured=True)
    if typed.startswith("[$"):
        currency, _, language = typed[2:-1].partition("-")
        section, token = section._replace(language=language.lower()), Token("", currency)
    elif _ELAPSED.fullmatch(typed):
        token = Token(typed.lower(), "")
    else:
        # `_x` is a gap as wide as x, and `*x` fills the cell's width.
        literals = {'"': typed.strip('"'), "\\": typed[1:], "_": " ", "*": "", "[": ""}
        literal = literals.get(typed[0])
        token = Token(typed.lower(), typed) if literal is None else Token("", literal)
    return section._replace(tokens=(*section.tokens, token))
