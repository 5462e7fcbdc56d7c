"""Breaks paragraphs into lines. Lengths are thousandths of the type size."""

from collections.abc import Iterator
from typing import NamedTuple

from generator.typeset.paragraphs import Paragraph
from generator.typeset.words import Word, word_of

SLACK = 1e-6
_FEWEST_TO_SPARE_ONE = 6


class Line(NamedTuple):
    words: list[Word]
    width: float
    paragraph: Paragraph
    ends_paragraph: bool


def break_lines(paragraphs: list[Paragraph], room: float) -> list[Line]:
    """As many words on each line as fit. A word wider than `room` has a line of its own."""
    lines = []
    room += SLACK
    for paragraph in paragraphs:
        words = paragraph.words
        start, x, width = 0, 0.0, 0.0
        for index, (_, advance, _, word_width) in enumerate(words):
            if x + word_width > room and width:
                lines.append(Line(words[start:index], width, paragraph, False))
                start, x = index, 0.0
            width = x + word_width
            x += advance
        lines.append(Line(words[start:], width, paragraph, True))
    return lines


def without_runt(lines: list[Line], room: float) -> list[Line]:
    """Gives a short word that would stand alone on the last line the word before for company."""
    if len(lines) < 2 or lines[-2].ends_paragraph:
        return lines
    *others, before, last = lines
    if len(last.words) > 1 or len(before.words) < _FEWEST_TO_SPARE_ONE:
        return lines
    *staying, moved = before.words
    if moved.advance + last.width > room / 2:
        return lines
    width = sum(word.advance for word in staying[:-1]) + staying[-1].width
    last = last._replace(words=[moved, *last.words], width=moved.advance + last.width)
    return [*others, before._replace(words=staying, width=width), last]


def with_long_words_split(paragraph: Paragraph, room: float) -> Paragraph:
    """Lets a line end after any letter of a word that is wider than `room`."""
    words: list[Word] = []
    for word in paragraph.words:
        words += _letters(word, room) if word.width > room + SLACK else [word]
    return paragraph._replace(words=words)


def _letters(word: Word, room: float) -> Iterator[Word]:
    for part in word.parts:
        if part.font is None:
            yield word_of(part._replace(advance=min(part.advance, room)))
        for glyph in part.glyphs[:: -1 if part.look.level % 2 else 1]:
            advance = glyph.advance * part.look.scale
            letter = word_of(part._replace(advance=advance, text=glyph.text, glyphs=(glyph,)))
            yield letter._replace(last_parts=(), width=0) if glyph.text == " " else letter
