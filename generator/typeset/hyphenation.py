"""Divides words that fit no line. Lengths are thousandths of the type size."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

import pyphen

from generator.typeset.language import KitLanguage
from generator.typeset.paragraphs import SLACK, Paragraph
from generator.typeset.typeface import typeface
from generator.typeset.words import SPACES, Part, Word, letters_of
from generator.words import say

_OBJECT = "\ufffc"
_ADDRESS = re.compile(r"://|www\.|\w@\w|\w\.[a-z]{2,}(?:/|$)|\w_\w")
_AFTER_A_SIGN = re.compile(r"[-‐–—/\\_=&+|,;.…\u00a0\u202f]+(?=[\w\ufffc(])")
_NUMBER = re.compile(r"[-+−±×$£€]?\d+(?:[-–+−×x*/.,:'’dDwW\u00a0\u202f]\d+)*[%+]?")
_LONGEST_NUMBER = 30
"""More characters than these are a row of numbers, or a code in an address."""
_DIGITS = re.compile(r"\d+(?:[.,]\d{3}(?!\d))*(?:\.\d+)?")
_LETTERS = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f\u0e31-\u0e4e])+")
_FEWEST_LETTERS = 2
_SHORTEST_DIVIDED = 6
_LONGEST_WITH_PATTERNS = 1000
_NEVER_FIRST = ",.:;?!)]}%”’»、。」』）"
_NEVER_LAST = "([{“‘„«「『（"
_VIRAMA = 9
_LAST_WITH_HYPHENS = "\u058f"  # Latin, Greek, Cyrillic and Armenian come before it.


def with_long_words_divided(paragraph: Paragraph, room: float, language: KitLanguage) -> Paragraph:
    """Lets a line end inside each word that is wider than `room`, but never inside a number."""
    words: list[Word] = []
    for word in paragraph.words:
        words += _divided(word, room, language) if word.width > room + SLACK else [word]
    return paragraph._replace(words=words)


def _divided(word: Word, room: float, language: KitLanguage) -> Iterator[Word]:
    """At syllables and signs; between any letters where that is not enough."""
    glyphs, last_glyphs = _one_by_one(word.parts, room), _one_by_one(word.last_parts, room)
    texts = [part.text if part.font else _OBJECT for part in glyphs]
    text = "".join(texts).rstrip(SPACES)
    # From a place in the text to the glyph that starts there. None starts inside a ligature.
    starts = {at: n for n, at in enumerate(accumulate(map(len, texts), initial=0))}
    starts[0] = 0
    is_address = bool(_ADDRESS.search(text))

    def piece(start: int, end: int) -> Word:
        if end == len(text):
            parts, last = tuple(glyphs[starts[start] :]), tuple(last_glyphs[starts[start] :])
        else:
            parts = last = tuple(glyphs[starts[start] : starts[end]])
            if not is_address and _takes_hyphen(text[end - 1], text[end]):
                last += _hyphen(parts[-1])
            elif text[end - 1].isspace():
                last = last[:-1]
        return Word(parts, sum(p.advance for p in parts), last, sum(p.advance for p in last))

    possible = _possible_cuts(text, is_address) & starts.keys()
    good = {sign.end() for sign in _AFTER_A_SIGN.finditer(text)}
    good |= set() if is_address else set(_syllables(text, language))
    for start, end in pairwise([0, *sorted(good & possible), len(text)]):
        whole = piece(start, end)
        if whole.width <= room + SLACK:
            yield whole
        else:
            cuts = [at for at in range(start + 1, end) if at in possible]
            yield from (piece(*pair) for pair in pairwise([start, *cuts, end]))


def _one_by_one(parts: Sequence[Part], room: float) -> list[Part]:
    """A part for each glyph, in the order of reading. A write-in line is cut to the room."""
    single = []
    for part in parts:
        if part.font is None:
            single.append(part if part.icon else part._replace(advance=min(part.advance, room)))
        for glyph in part.glyphs[:: -1 if part.look.level % 2 else 1]:
            advance = glyph.advance * part.look.scale
            single.append(part._replace(advance=advance, text=glyph.text, glyphs=(glyph,)))
    return single


def _possible_cuts(text: str, is_address: bool) -> set[int]:
    # German closes a quotation with the sign that opens an English one.
    opening, _, closing = say("punctuation.quoted", words="\0").partition("\0")
    never_first = set(_NEVER_FIRST) - set(opening) | set(closing)
    never_last = set(_NEVER_LAST) - set(closing) | set(opening)
    cuts = {
        at
        for at in accumulate(map(len, letters_of(text)))
        if 0 < at < len(text)
        and text[at] not in never_first
        and text[at - 1] not in never_last
        and unicodedata.combining(text[at - 1]) != _VIRAMA
    }
    # A row of stops has no better place.
    cuts |= {row.start() for row in re.finditer(r"(?<=[.!?]{3})[.!?](?=[.!?]{2})", text)}
    numbers = [number for number in _NUMBER.finditer(text) if len(number[0]) <= _LONGEST_NUMBER]
    for number in (*numbers, *(() if is_address else _DIGITS.finditer(text))):
        cuts -= set(range(number.start() + 1, number.end()))
    for run in _LETTERS.finditer(text):
        start, end = run.span()
        kept = _FEWEST_LETTERS if end - start >= _SHORTEST_DIVIDED else end - start
        cuts -= {*range(start + 1, start + kept), *range(end - kept + 1, end)}
        is_unit = end - start < _SHORTEST_DIVIDED and end == len(text)
        if is_unit and text[start - 1 : start].isdigit():  # It stays with its number.
            cuts.discard(start)
    return cuts


def _syllables(text: str, language: KitLanguage) -> Iterator[int]:
    for run in _LETTERS.finditer(text):
        if _SHORTEST_DIVIDED <= len(run[0]) <= _LONGEST_WITH_PATTERNS:
            patterns = pyphen.Pyphen(lang=language.patterns_for(run[0]), left=3, right=3)
            # Where the spelling would change, as in Hungarian, the word is better left whole.
            yield from (run.start() + at for at in patterns.positions(run[0]) if not at.data)


def _takes_hyphen(before: str, after: str) -> bool:
    is_letter = before.isalpha() or unicodedata.combining(before) > 0
    return is_letter and after.isalpha() and (after <= _LAST_WITH_HYPHENS or "Ḁ" <= after <= "ῼ")


def _hyphen(before: Part) -> tuple[Part, ...]:
    if before.font is None or not typeface(before.font).covers("-"):
        return ()
    glyphs = typeface(before.font).shape("-", False, before.look.lettering)
    advance = glyphs[0].advance * before.look.scale
    return (before._replace(advance=advance, text="-", glyphs=glyphs),)
