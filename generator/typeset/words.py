"""Splits text where a line may end, and shapes each word through a chain of fonts.

Lengths are thousandths of the type size.
"""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import accumulate, groupby, islice
from operator import itemgetter
from typing import NamedTuple

from generator.model.face import FontFile, Glyph
from generator.typeset.style import CAPITALS_TOO, SMALL_CAPITALS, Lettering
from generator.typeset.typeface import typeface

FIRST_EMOJI = "\U0001f1e6"
"""Emoji before this one are also signs of ordinary text."""

_PICTURE = "[\u2190-\u2bff\U0001f000-\U0001faff]"
_FLAG_LETTER = "[\U0001f1e6-\U0001f1ff]"
_GOES_ON = re.compile(f"[\U0001f3fb-\U0001f3ff]|(?<=\u200d){_PICTURE}")
"""A skin tone, or the next picture of an emoji that is joined from several."""
_FLAG = re.compile(_FLAG_LETTER * 2)

SMALL_CAPITAL = 0.7
"""The size of a capital that stands in for a small one, as in browsers."""
SOFT_HYPHEN = "\u00ad"
SPACES = " \u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200a\u200b\u3000"

_CJK = "\u2e80-\u2fff\u3001-\u9fff\uf900-\ufaff\uff01-\uff9f\U00020000-\U0003ffff"
_NEVER_FIRST = re.escape(
    "、。，．・：；？！ー〜～…‥々ゝゞヽヾ）〕］｝〉》」』】〙〗”’％"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ"
    ",.:;?!)]}%\u00a0\u2060\u3099\u309a"
)
_NEVER_LAST = re.escape("（〔［｛〈《「『【〘〖“‘([{\u00a0\u2060")
_LETTER = r"[^\W\d_]"
_BREAK = (
    # French sets a space before these signs and inside its quotation marks.
    rf"(?<=[{SPACES}])(?<!«.)(?![{SPACES}]|[»:;?!](?:\s|$))"
    rf"|(?![{SPACES}])(?:"
    rf"(?<=[-‐/–—])(?:(?<={_LETTER}{{2}}[-‐–])(?={_LETTER}{{3}})|(?<=\w{{3}}/)(?=\w{{4}})|(?<=\w—)(?=\w))"
    rf"|(?<={SOFT_HYPHEN}))"
    rf"|(?![{SPACES}])(?:(?<=[{_CJK}])|(?=[{_CJK}]))"
    rf"(?<![{_NEVER_LAST}])(?![{_NEVER_FIRST}\ufe00-\ufe0f\U000e0100-\U000e01ef])"
)
_STEP = "(?s:[A-Za-z]++ ?|.)"
"""No line ends between Latin letters or before a space, and not to ask there is much quicker."""
_UNBREAKABLE = re.compile(f"{_STEP}(?:(?!{_BREAK}){_STEP})*+")


class TextLook(NamedTuple):
    colour: str
    scale: float = 1
    """Against the size of the block."""
    lettering: Lettering = Lettering()
    tag: str = ""
    level: int = 0
    """Odd where the text runs from right to left."""
    rise: float = 0
    is_reduced: bool = False
    """Its capitals stand in for small ones, and `scale` has been lowered for that."""

    @property
    def full_scale(self) -> float:
        return self.scale / SMALL_CAPITAL if self.is_reduced else self.scale


class Part(NamedTuple):
    """Glyphs of one font and look; without a font, an icon or a blank."""

    font: FontFile | None
    look: TextLook
    advance: float
    text: str = ""
    glyphs: tuple[Glyph, ...] = ()
    icon: str = ""


class Word(NamedTuple):
    """What no line break divides."""

    parts: tuple[Part, ...]
    advance: float
    last_parts: tuple[Part, ...]
    """As it looks at the end of a line: without its spaces, with its soft hyphen."""
    width: float

    def then(self, other: "Word") -> "Word":
        parts, advance = self.parts + other.parts, self.advance + other.advance
        if not other.last_parts:
            return Word(parts, advance, self.last_parts, self.width)
        return Word(parts, advance, self.parts + other.last_parts, self.advance + other.width)


def word_of(part: Part) -> Word:
    return Word((part,), part.advance, (part,), part.advance)


class Choice(NamedTuple):
    font: FontFile
    is_computers: bool = False


class Shaper:
    """Sets each letter in `font`, or else in the one that `choose` gives."""

    def __init__(self, font: FontFile, choose: Callable[[str], Choice], look: TextLook) -> None:
        self.font = font
        self.missing: set[str] = set()
        """Characters met so far that no font has."""
        self.borrowed: dict[str, Choice] = {}
        """Letters met so far that came from another font, and signs that the computer gave."""
        self._choose = choose
        self._look = look
        self._words: dict[str, Word] = {}
        """Shaping each word anew would slow a deck by 30%."""

    def words(self, line: str) -> list[Word]:
        known = self._words
        return [known.get(text) or self._word(text) for text in unbreakables(line)]

    def _word(self, text: str) -> Word:
        body = text.rstrip(SPACES)
        bare = self._parts(body)
        last = self._parts(f"{body}-") if body.endswith(SOFT_HYPHEN) and body == text else bare
        parts = _with_spaces(bare, self._parts(text[len(body) :]))
        self._words[text] = Word(parts, _advance(parts), last, _advance(last))
        return self._words[text]

    def _parts(self, text: str) -> tuple[Part, ...]:
        text = text.replace(SOFT_HYPHEN, "").replace("\u200b", "")
        if not text:
            return ()
        if typeface(self.font).covers(text) and (text.isascii() or max(text) < FIRST_EMOJI):
            return self._in_font(self.font, text)
        chosen = ((self._font_for(letter), letter) for letter in letters_of(text))
        return tuple(
            part
            for font, letters in groupby(chosen, itemgetter(0))
            for part in self._in_font(font, "".join(letter for _, letter in letters))
        )

    def _font_for(self, letter: str) -> FontFile:
        choice = self._choose(letter)
        is_borrowed = letter[0].isalnum() and choice.font != self.font and "\u20e3" not in letter
        if is_borrowed or choice.is_computers:
            self.borrowed[letter[0]] = choice
        return choice.font

    def _in_font(self, font: FontFile, text: str) -> tuple[Part, ...]:
        features = self._look.lettering.features
        if not features:
            return (self._part(font, text, self._look),)
        face = typeface(font)
        # Other forms of the letters may be just as wide, and a piece's digest must still differ.
        forms = "".join(f" {tag}={value}" for tag, value in features if tag in face.features)
        font = font._replace(digest=font.digest + forms)
        lacking = {feature for feature in features if feature[0] not in face.features}

        def is_imitated(letter: str) -> bool:
            needed = SMALL_CAPITALS if letter.islower() else letter.isupper() and CAPITALS_TOO
            return needed in lacking and face.covers(letter.upper())

        return tuple(
            self._reduced(font, "".join(same))
            if imitated
            else self._part(font, "".join(same), self._look)
            for imitated, same in groupby(letters_of(text), is_imitated)
        )

    def _reduced(self, font: FontFile, text: str) -> Part:
        """Smaller capitals that can still be searched for, and divided, as they were typed."""
        look = self._look
        lettering = look.lettering._replace(spacing=round(look.lettering.spacing / SMALL_CAPITAL))
        look = look._replace(scale=look.scale * SMALL_CAPITAL, lettering=lettering, is_reduced=True)
        part = self._part(font, text.upper(), look)
        # "ß" becomes two capitals, of which the first stands for it.
        typed = (own for letter in text for own in (letter, *[""] * (len(letter.upper()) - 1)))
        glyphs = [g._replace(text="".join(islice(typed, len(g.text)))) for g in part.glyphs]
        return part._replace(text=text, glyphs=tuple(glyphs))

    def _part(self, font: FontFile, text: str, look: TextLook) -> Part:
        glyphs = typeface(font).shape(text, look.level % 2 == 1, look.lettering)
        self.missing.update(glyph.text[0] for glyph in glyphs if glyph.text and not glyph.id)
        advance = float(sum(glyph.advance for glyph in glyphs))
        return Part(font, look, advance * look.scale, text, glyphs)


def _with_spaces(word: tuple[Part, ...], spaces: tuple[Part, ...]) -> tuple[Part, ...]:
    """As one part where that rounds no length otherwise. It halves the parts of a line."""
    if len(word) == len(spaces) == 1:
        (font, look, advance, text, glyphs, _), space = word[0], spaces[0]
        if (font, look) == (space.font, space.look) and look.scale == 1 and not look.level:
            joined = advance + space.advance, text + space.text, glyphs + space.glyphs
            return (Part(font, look, *joined),)
    return word + spaces


def _advance(parts: tuple[Part, ...]) -> float:
    return sum([part.advance for part in parts])


def is_invisible(character: str) -> bool:
    is_selector = "\ufe00" <= character <= "\ufe0f" or "\U000e0100" <= character <= "\U000e01ef"
    return is_selector or unicodedata.category(character) == "Cf"


def letters_of(text: str) -> Iterator[str]:
    """Each character with the accents and joiners after it, and each whole emoji."""
    start = 0
    for index, character in enumerate(text):
        if not index or unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            continue
        if not (_GOES_ON.match(text, index) or _FLAG.fullmatch(text, start, index + 1)):
            yield text[start:index]
            start = index
    yield text[start:]


def unbreakables(text: str) -> list[str]:
    """The stretches of one line of text that must stay whole, each with the spaces after it."""
    return _UNBREAKABLE.findall(text)


def may_break_between(before: str, after: str) -> bool:
    context = before[-4:]
    return len(context) in accumulate(map(len, unbreakables(context + after[:4])[:-1]))
