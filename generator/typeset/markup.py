"""Cell markup: `**bold**`, `*italic*` and `{name}`. Everything else prints as typed."""

import re
from collections.abc import Container, Mapping
from itertools import groupby

from generator.diagnostics import Place
from generator.model.names import fold
from generator.typeset.style import Span
from generator.words import Said, decimal, say, translated

BRACES = re.compile(r"\\?\{\{[^{}]*\}\}|\\?\{[^{}*\n]+\}")
"""A backslash before them prints them as they are."""
FACTS = "facts."
_TOKEN = re.compile(rf"(\*+|{BRACES.pattern})")
_MOST_STARS = 3
_NOWHERE = Place()
_UNSPACED_SCRIPTS = "\u2e80"  # From here on, words have no spaces around them.


def parse_markup(
    text: str, facts: Mapping[str, object], icons: Container[str], place: Place = _NOWHERE
) -> tuple[Span, ...]:
    if "*" not in text and "{" not in text:
        return (Span(text, place=place),) if text else ()
    tokens = _TOKEN.split(text)
    unpaired, changes = _pair_stars(tokens)
    spans: list[Span] = []
    bold = italic = 0
    for index, token in enumerate(tokens):
        bold += changes.get((index, 2), 0)
        italic += changes.get((index, 1), 0)
        typed = "*" * unpaired[index] if index in unpaired else token
        named = _named(token[1:-1], facts, icons) if index % 2 and token[0] == "{" else None
        typed = typed.removeprefix("\\") if index % 2 else typed
        for span in (Span(typed),) if named is None else named:
            if span.text or span.icon:
                looks = span.bold or bold > 0, span.italic or italic > 0
                spans.append(Span(span.text, *looks, span.icon, place))
    return _joined(spans)


def printed_fact(value: object) -> str:
    """As `fact_text`, in the language of the print."""
    if isinstance(value, tuple | list):
        return ", ".join(map(printed_fact, value))
    if isinstance(value, str):
        return translated(value)
    text = fact_text(value)
    return Said(own, text) if isinstance(value, float) and (own := decimal(text)) != text else text


def fact_text(value: object) -> str:
    """A fact as text."""
    if isinstance(value, tuple | list):
        return ", ".join(map(fact_text, value))
    if isinstance(value, bool):
        return say("fact.yes" if value else "fact.no")
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def spellings(name: str) -> tuple[str, ...]:
    """Under which a name in braces is looked up, among the facts and then the icons."""
    return (name, fold(name)) if name == name.strip() else ()


def _named(
    name: str, facts: Mapping[str, object], icons: Container[str]
) -> tuple[Span, ...] | None:
    for spelling in spellings(name):
        if (fact := spelling.removeprefix(FACTS)) in facts:
            return parse_markup(printed_fact(facts[fact]), {}, icons)
        if spelling in icons:
            return (Span("", icon=spelling),)
    return None


def _pair_stars(tokens: list[str]) -> tuple[dict[int, int], dict[tuple[int, int], int]]:
    """How many stars of each row of stars print, and where one and two stars take effect."""
    unpaired: dict[int, int] = {}
    changes: dict[tuple[int, int], int] = {}
    opened: list[int] = []
    for index in range(1, len(tokens), 2):
        stars = len(tokens[index])
        if tokens[index][0] != "*" or stars > _MOST_STARS:
            continue
        before = "".join(tokens[max(index - 2, 0) : index])[-1:] or " "
        after = "".join(tokens[index + 1 : index + 3])[:1] or " "
        unpaired[index] = stars
        while opened and unpaired[index] and _touches_text(before, after, stars):
            start = opened[-1]
            if stars + len(tokens[start]) == 3:  # One star does not answer two.
                break
            used = 2 if min(unpaired[start], unpaired[index]) > 1 else 1
            unpaired[start] -= used
            unpaired[index] -= used
            changes[start + 1, used] = changes.get((start + 1, used), 0) + 1
            changes[index, used] = changes.get((index, used), 0) - 1
            if not unpaired[start]:
                opened.pop()
        is_sign = after in ",;:)/" or (before in ")]" and after == "(")
        if unpaired[index] == stars and _touches_text(after, before, stars) and not is_sign:
            opened.append(index)
    return unpaired, changes


def _touches_text(inside: str, outside: str, stars: int) -> bool:
    """Whether stars can start or end emphasis. Those in `2 * 3`, `2*3` and `a*b` cannot."""
    if inside.isspace() or (outside.isdigit() and inside.isdigit()):
        return False
    return stars > 1 or not outside.isalnum() or outside >= _UNSPACED_SCRIPTS


def _joined(spans: list[Span]) -> tuple[Span, ...]:
    """Neighbours of one look become one span, so that they kern."""
    joined: list[Span] = []
    for look, same in groupby(spans, lambda span: span._replace(text="")):
        texts = [span.text for span in same]
        joined += [look] * len(texts) if look.icon else [look._replace(text="".join(texts))]
    return tuple(joined)
