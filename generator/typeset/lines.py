"""Breaks paragraphs into lines. Lengths are thousandths of the type size."""

from typing import NamedTuple

from generator.typeset.paragraphs import Paragraph
from generator.typeset.words import Word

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
