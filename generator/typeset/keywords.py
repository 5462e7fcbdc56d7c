"""Finds a kit's keywords in text, and gives them their style."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate

from generator.model.colour import contrast, mix
from generator.model.kit import Keyword
from generator.model.names import fold
from generator.model.reads import note_read
from generator.typeset.language import has_cjk
from generator.typeset.style import SMALL_CAPITALS, Lettering, Span

_OBJECT = "\ufffc"
_NUMBER = r"[-+−]?(?:\d+|X)"
_PART_OF_WORD = r"[\w\u0300-\u036f\u00ad]"
_GAP = r"[^\S\n]+"
_LEAST_CONTRAST = 3
_GOOD_CONTRAST = 4.5
"""As in the Web Content Accessibility Guidelines."""
_ANY_OF = {"'": "['’]", "’": "['’]", "-": "[-‐‑]", "#": _NUMBER}


class Keywords:
    def __init__(self, declared: Mapping[str, Keyword]) -> None:
        forms = [(form, each) for name, each in declared.items() for form in (name, *each.also)]
        # Of two that start alike, the longer phrase wins.
        self._forms = sorted((f for f in forms if f[0].strip()), key=lambda f: -len(f[0]))
        patterns = (f"({pattern_of(form, each.match_case)})" for form, each in self._forms)
        self._pattern = re.compile(rf"\\?(?:{'|'.join(patterns)})")

    def may_occur_in(self, typed: str) -> bool:
        """Before its markup is read."""
        return bool(self._forms and ("{" in typed or "*" in typed or self._pattern.search(typed)))

    def occur_in(self, spans: Sequence[Span]) -> bool:
        return bool(self._forms and self._pattern.search(_text_of(spans)))

    def styled(self, spans: Sequence[Span], name: str = "", is_on_it: bool = True) -> list[Span]:
        """Those that are part of a piece's `name`, or follow a backslash, stay as they are."""
        text = _text_of(spans)
        starts = list(accumulate((len(span.text) or 1 for span in spans), initial=0))

        def between(start: int, end: int) -> Iterator[Span]:
            for span, first, last in zip(spans, starts, starts[1:], strict=False):
                if max(first, start) < min(last, end):
                    yield span._replace(text=span.text[max(start - first, 0) : end - first])

        # "Poison" in the rules of a card that is named so is the keyword, and not the name.
        is_title = is_on_it and fold(text) == fold(name)
        is_name = name.strip() and (is_title or not self._pattern.fullmatch(name.strip()))
        spared = [m.span() for m in re.finditer(pattern_of(name, False), text)] if is_name else []
        found: list[Span] = []
        done = 0
        for match in self._pattern.finditer(text):
            start, end = match.span()
            if text[start] == "\\":
                found += between(done, start)
                done = start + 1
            elif not any(a <= start and end <= b for a, b in spared):
                keyword = self._forms[(match.lastindex or 1) - 1][1]
                note_read("settings", f"keywords.{keyword.key}")
                found += between(done, start)
                words = [_in_style(span, keyword) for span in between(start, end)]
                before = [span.icon for span in found[-2:] if span.icon or span.text.strip()]
                if keyword.icon and before[-1:] != [keyword.icon]:
                    found.append(words[0]._replace(text="", icon=keyword.icon))
                found += words
                done = end
        return [*found, *between(done, len(text))]


def pattern_of(form: str, match_case: bool) -> str:
    """For whole words. Chinese and Japanese have no spaces to tell those by."""
    form = form.strip()
    words = ("".join(_ANY_OF.get(c) or re.escape(c) for c in word) for word in form.split())
    start = "" if has_cjk(form[:1]) or not form[:1].isalnum() else f"(?<!{_PART_OF_WORD})"
    is_open = has_cjk(form[-1:]) or not (form[-1:].isalnum() or form.endswith("#"))
    end = "" if is_open else f"(?!{_PART_OF_WORD})"
    return f"{start}(?{'' if match_case else 'i'}:{_GAP.join(words)}){end}"


def readable(colour: str, ground: str, ink: str) -> str:
    """If it is too like the ground, it is mixed with `ink`, the colour of the words around it."""
    if contrast(colour, ground) >= min(_LEAST_CONTRAST, contrast(ink, ground)):
        return colour
    tints = (mix(ink, colour, share / 20) for share in range(1, 20))
    return next((tint for tint in tints if contrast(tint, ground) >= _GOOD_CONTRAST), ink)


def _text_of(spans: Sequence[Span]) -> str:
    return "".join([span.text or _OBJECT for span in spans])


def _in_style(span: Span, keyword: Keyword) -> Span:
    return span._replace(
        bold=span.bold or "bold" in keyword.style,
        italic=span.italic or "italic" in keyword.style,
        colour=keyword.colour or span.colour,
        keyword=keyword.key,
        lettering=Lettering(features=(SMALL_CAPITALS,)) if "small-caps" in keyword.style else None,
    )
