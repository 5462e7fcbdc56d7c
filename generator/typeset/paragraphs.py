"""Spans → paragraphs of shaped words → lines, with a finding for what the fonts cannot show.

Lengths are thousandths of the type size.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import groupby, islice
from typing import NamedTuple

from generator.diagnostics import Finding, error, note
from generator.geometry import MM_PER_PT, Box
from generator.typeset import bidi
from generator.typeset.fonts import FontBook
from generator.typeset.keywords import readable
from generator.typeset.style import Span, Style
from generator.typeset.typeface import EM
from generator.typeset.words import Choice, Part, Shaper, TextLook, Word, may_break_between, word_of

ICON_ADVANCE = 1100
_OBJECT = "\ufffc"
_LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_MOST_NAMED = 6
_NAME_IT = 'in the kit\'s folder, and add to kit.toml: [fonts.NAME] regular = "FILE"'
_ADD_A_FONT = (
    "Install a font that has it, such as the free Noto Sans for that script. "
    f'Or put the font {_NAME_IT}. "pnp new" starts a kit.'
)
_TYPE_AGAIN = "It probably came with pasted text. Type the text again."
_OWN_SIGN = f"It is one font's own sign. Type something else, or put that font {_NAME_IT}."
_REMEDIES = {"Cc": _TYPE_AGAIN, "Cs": _TYPE_AGAIN, "Co": _OWN_SIGN}

SLACK = 1e-6
_FEWEST_TO_SPARE_ONE = 6


class Paragraph(NamedTuple):
    words: list[Word]
    right_to_left: bool = False
    reordered: bool = False
    """Whether any of it runs from right to left."""


def shape_paragraphs(
    spans: Sequence[Span], style: Style, fonts: FontBook, problems: list[Finding]
) -> list[Paragraph]:
    """One for each typed line; none if there is nothing to print."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        if span.icon or span.blank:
            lines[-1].append(span._replace(text=_OBJECT))
        else:
            for index, text in enumerate(_LINE_END.split(span.text.replace("\t", " "))):
                lines += [[]] if index else []
                lines[-1] += [span._replace(text=text)] if text else []
    while lines and not lines[-1]:
        lines.pop()
    emphasis = len({(span.bold, span.italic) for span in spans}) > 1
    return [_paragraph(line, style, fonts, emphasis, problems) for line in lines]


def _paragraph(
    spans: list[Span], style: Style, fonts: FontBook, emphasis: bool, problems: list[Finding]
) -> Paragraph:
    text = "".join([span.text for span in spans])
    reordered = style.right_to_left or bidi.RIGHT_TO_LEFT.search(text) is not None
    base, levels = bidi.levels(text, style.right_to_left) if reordered else (0, [])
    words: list[Word] = []
    before = ""
    for span, level in _by_level(spans, levels) if reordered else [(span, 0) for span in spans]:
        scale = 1 if span.points is None or not style.points else span.points / style.points
        lettering = span.lettering or style.lettering
        colour = span.colour or style.colour
        if span.keyword and style.ground and style.colour:
            colour = readable(colour, style.ground, style.colour)
        look = TextLook(colour, scale, lettering, span.tag, level, span.rise)
        if span.icon:
            new = [word_of(Part(None, look, ICON_ADVANCE * scale, icon=span.icon))]
        elif span.blank:
            new = [word_of(Part(None, look, span.blank * EM / (style.points * MM_PER_PT)))]
        else:
            cut = (span.bold or style.bold, span.italic or style.italic)
            is_stressed = emphasis and (span.bold or span.italic)
            shaper = fonts.shaper(span.family or style.family, cut, look, text, is_stressed)
            new = shaper.words(span.text)
            # A keyword's number stays on its line.
            new = [reduce(Word.then, new)] if "#" in span.keyword else new
            problems += _font_problems(span, style, fonts, shaper)
            problems += _letter_problems(span, fonts, shaper)
        if words and not may_break_between(before, span.text):
            new[0] = words.pop().then(new[0])
        words += new
        before = before[-4:] + span.text
    if style.indent and words:
        indent = Part(None, TextLook(style.colour, level=base), style.indent * EM)
        words[0] = word_of(indent).then(words[0])
    if bidi.has_codes_that_matter(text):
        message = "Hidden codes in this text ask for another order of words than its letters do."
        hint = "Type the text again without the codes, in the order in which it is read."
        problems.append(error("text-direction", message, spans[0].place, hint))
    return Paragraph(words, base == 1, reordered)


def _by_level(spans: list[Span], levels: list[int]) -> Iterator[tuple[Span, int]]:
    remaining = iter(levels)
    for span in spans:
        start = 0
        for level, same in groupby(islice(remaining, len(span.text))):
            end = start + len(list(same))
            yield span._replace(text=span.text[start:end]), level
            start = end


def _font_problems(span: Span, style: Style, fonts: FontBook, shaper: Shaper) -> Iterator[Finding]:
    family = span.family or style.family
    if not fonts.has_family(family):
        yield fonts.unknown_font(family, span.place)
    wanted = (span.bold or style.bold, span.italic or style.italic)
    for font in (shaper.font, *(choice.font for choice in _lenders(span, shaper))):
        if wanted == (font.bold, font.italic):
            continue
        if font != shaper.font and not fonts.is_own(font.family):
            continue
        cut = " ".join(name for name, on in zip(("bold", "italic"), wanted, strict=True) if on)
        # A display font often has one weight, and a title loses nothing by that.
        done = (
            "it is imitated" if font.thickened or font.slanted else "the nearest style is printed"
        )
        message = f'The font "{font.family}" has no {cut}, so {done}.'
        hint = f'Add {cut.replace(" ", "_")} = "FILE" under [fonts."{font.family}"].'
        hint = hint if fonts.is_own(font.family) else "Choose another font for this text."
        yield note("missing-font-style", message, fonts.place(font.family), hint, font.family)


def _lenders(span: Span, shaper: Shaper) -> list[Choice]:
    """The other fonts that give letters to this span."""
    borrowed = shaper.borrowed
    return sorted({borrowed[c] for c in span.text if c in borrowed}) if borrowed else []


def _letter_problems(span: Span, fonts: FontBook, shaper: Shaper) -> Iterator[Finding]:
    if shaper.missing and (missing := sorted(shaper.missing.intersection(span.text))):
        message = f"No font of the kit or of this computer has {_listed(missing)}."
        hint = _REMEDIES.get(unicodedata.category(missing[-1]), _ADD_A_FONT)
        yield error("missing-glyph", message, span.place, hint)
    family = shaper.font.family
    for lender, is_computers in _lenders(span, shaper):
        if is_computers:
            message = f'Some text is set in "{lender.family}", a font of this computer.'
            hint = f"The PDF holds it. To build the same on any computer, put a font {_NAME_IT}."
            yield note("computer-font", message, fonts.place(""), hint, lender.family)
        elif fonts.is_own(family):
            message = f'Letters that the font "{family}" lacks are set in "{lender.family}".'
            hint = "To choose another font for them, name it in fallback_fonts under [theme]."
            yield note("fallback-font", message, fonts.place(family), hint, family)


def _listed(characters: list[str]) -> str:
    def named(character: str) -> str:
        code = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()
        return f'"{character}" ({code})' if character.isprintable() else f"the hidden code {code}"

    more = len(characters) - _MOST_NAMED
    return ", ".join(map(named, characters[:_MOST_NAMED])) + (f" or {more} more" * (more > 0))


class Line(NamedTuple):
    words: list[Word]
    width: float
    paragraph: Paragraph
    ends_paragraph: bool
    slot: Box | None = None
    """In a frame that is no rectangle: where it lies, in millimetres."""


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
