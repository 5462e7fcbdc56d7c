"""A number, date or text as a spreadsheet's format code shows it.

Such a code is `#,##0" gold";[Red]-0;"free"`, or `d mmm yyyy`.
"""

import locale
import operator
import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from babel import localedata
from babel.dates import format_date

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

_PLACES = ("0", "#", "?")
_EXACT = Context(prec=2000, rounding=ROUND_HALF_UP)
_MOST_DENOMINATOR_DIGITS = 7


_FIELD = re.compile(r"y+|m+|d+|h+|s+|e+|a{3,}|\[.+\]")
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_LAST_DAY = 2_957_003  # In the year 9999 by either count.
_SYSTEM_FORMATS = {
    **dict.fromkeys(("f800", "x-sysdate"), "dddd, mmmm d, yyyy"),
    **dict.fromkeys(("f400", "x-systime"), "h:mm:ss AM/PM"),
}


class FormatToken(NamedTuple):
    code: str
    """In lower case. Empty for text that only stands for itself."""
    text: str
    """What it shows where it has no other meaning."""


Tokens = Sequence[FormatToken]


class Condition(NamedTuple):
    sign: str
    bound: float

    def holds(self, value: float) -> bool:
        return bool(_COMPARISONS[self.sign](value, self.bound))


class FormatSection(NamedTuple):
    """One of the parts between semicolons."""

    tokens: tuple[FormatToken, ...] = ()
    condition: Condition | None = None
    language: str = ""
    """What follows the hyphen in `[$€-407]`."""
    is_coloured: bool = False

    @property
    def codes(self) -> list[str]:
        return [token.code for token in self.tokens]


@lru_cache(maxsize=1024)  # Saves 4% of building 500 cards from a workbook with formats.
def sections_of(code: str) -> tuple[FormatSection, ...]:
    sections = [FormatSection()]
    for typed in _TOKEN.findall(code if 0 < len(code) <= _LONGEST_CODE else "General"):
        if typed == ";":
            sections.append(FormatSection())
        else:
            sections[-1] = _extended(sections[-1], typed)
    return tuple(sections)


def _extended(section: FormatSection, typed: str) -> FormatSection:
    if condition := _CONDITION.fullmatch(typed):
        return section._replace(condition=Condition(condition[1], float(condition[2])))
    if _COLOUR.fullmatch(typed):
        return section._replace(is_coloured=True)
    if typed.startswith("[$"):
        currency, _, language = typed[2:-1].partition("-")
        section, token = section._replace(language=language.lower()), FormatToken("", currency)
    elif _ELAPSED.fullmatch(typed):
        token = FormatToken(typed.lower(), "")
    else:
        # `_x` is a gap as wide as x, and `*x` fills the cell's width.
        literals = {'"': typed.strip('"'), "\\": typed[1:], "_": " ", "*": "", "[": ""}
        literal = literals.get(typed[0])
        token = FormatToken(typed.lower(), typed) if literal is None else FormatToken("", literal)
    return section._replace(tokens=(*section.tokens, token))


class Formatted(NamedTuple):
    text: str
    is_date: bool = False


def plain_number(value: float) -> str:
    # Spreadsheets keep 15 digits, which hides the error in 0.1 + 0.2.
    text = f"{value + 0.0:.15g}"
    return f"{Decimal(text):f}" if 1e-12 < abs(value) < 1e21 else text


def format_text(text: str, code: str) -> str:
    sections = sections_of(code)
    if len(sections) < 4 and "@" not in sections[-1].codes:
        return text
    return "".join(text if t.code in ("@", "general") else t.text for t in sections[-1].tokens)


def format_number(value: float, code: str, *, from_1904: bool = False) -> Formatted:
    section, needs_minus = _section_for(value, code)
    if section is None:
        return Formatted(plain_number(value))
    if is_date(section):
        text = date_text(value, section, from_1904)
        return Formatted(plain_number(value) if text is None else text, is_date=True)
    text, is_zero = _unsigned(Decimal(f"{abs(value):.15g}"), section.tokens)
    # Gaps only line up a column's digits.
    return Formatted("-" * (needs_minus and not is_zero) + re.sub(" +", " ", text).strip())


def _section_for(value: float, code: str) -> tuple[FormatSection | None, bool]:
    """And whether a minus goes before it: a section for negative numbers has its own sign."""
    sections = [section for section in sections_of(code)[:3] if "@" not in section.codes]
    usual: list[Condition | None] = [None] * 3
    if len(sections) > 1:
        usual[0] = Condition(">" if len(sections) == 3 else ">=", 0)
    if len(sections) == 3 or (sections and sections[0].condition in (None, usual[0])):
        usual[1] = Condition("<", 0)
    for section, otherwise in zip(sections, usual, strict=False):
        condition = section.condition or otherwise
        if condition is None or condition.holds(value):
            has_sign = condition is not None and _is_negative(condition)
            # Paper does not get the colour, so a minus must stand for it.
            if section.is_coloured and section is not sections[0]:
                has_sign &= _ink(section) != _ink(sections[0])
            return section, value < 0 and not has_sign
    return None, False


def _is_negative(condition: Condition) -> bool:
    return condition.sign in ("<", "<=", "=") and condition.bound <= 0


def _ink(section: FormatSection) -> str:
    return "".join(token.text for token in section.tokens).replace(" ", "")


def _unsigned(amount: Decimal, tokens: Tokens) -> tuple[str, bool]:
    """And whether it shows no amount, so that a minus would mean nothing."""
    codes = [token.code for token in tokens]
    if "general" in codes:
        number = plain_number(float(amount))
        return "".join(number if t.code == "general" else t.text for t in tokens), not amount
    if not any(code in _PLACES for code in codes):
        return _literal(tokens), True
    amount = amount.scaleb(2 * codes.count("%"))
    for at, code in enumerate(codes):
        if code in ("e+", "e-"):
            return _scientific(amount, tokens[:at], tokens[at], tokens[at + 1 :]), not amount
    # One letter for each token, so that a match's positions are the tokens'.
    shape = "".join(code if len(code) == 1 else " " for code in codes)
    if fraction := re.search(r"([0#?]+) */ *([1-9]\d*|[0#?]+)", shape):
        return _fraction(amount, tokens, fraction)
    for scaling in reversed([*re.finditer(r"(?<=[0#?]),+(?![0#?,])", shape)]):
        amount = amount.scaleb(-3 * len(scaling[0]))
        tokens = [*tokens[: scaling.start()], *tokens[scaling.end() :]]
    return _decimal(amount, tokens)


def _decimal(amount: Decimal, tokens: Tokens) -> tuple[str, bool]:
    before, after = _around_point(tokens)
    rounded = _rounded(amount, _places(after))
    whole, _, decimals = f"{rounded:f}".partition(".")
    digits, shown = list(decimals.rstrip("0")), []
    for token in after:
        is_place = token.code in _PLACES
        shown.append(token.text if not is_place else digits.pop(0) if digits else _padding(token))
    if _places(after) and not decimals.strip("0") and not any(map(_is_kept, after)):
        shown[0] = ""
    start = _whole(whole.lstrip("0"), before)
    return start + ("" if _places(before) else whole.lstrip("0")) + "".join(shown), not rounded


def _whole(digits: str, tokens: Tokens) -> str:
    """Fills the places from the right. The first place takes all the digits that are left."""
    places = [at for at, token in enumerate(tokens) if token.code in _PLACES]
    commas = [at for at in range(places[0], places[-1]) if tokens[at].code == ","] if places else []
    shown = ["" if at in commas else token.text for at, token in enumerate(tokens)]
    count = 0
    for at in reversed(places):
        cut = 0 if at == places[0] else -1
        digits, own, shown[at] = digits[:cut], digits[cut:] or _padding(tokens[at]), ""
        for digit in reversed(own):
            starts_group = bool(commas) and count > 0 and count % 3 == 0 and digit != " "
            shown[at], count = digit + "," * starts_group + shown[at], count + 1
    return "".join(shown)


def _scientific(amount: Decimal, mantissa: Tokens, letter: FormatToken, power: Tokens) -> str:
    before, after = _around_point(mantissa)
    step = max(_places(before), 1)
    exponent = amount.adjusted() // step * step if amount else 0
    if _rounded(amount.scaleb(-exponent), _places(after)) >= 10**step:
        exponent += step
    sign = "-" if exponent < 0 else letter.code[1].strip("-")
    number, _ = _decimal(amount.scaleb(-exponent), mantissa)
    return number + letter.text[0] + sign + _whole(str(abs(exponent)), power)


def _fraction(amount: Decimal, tokens: Tokens, match: re.Match[str]) -> tuple[str, bool]:
    before, after, below = tokens[: match.start()], tokens[match.end() :], match[2]
    if below[0] in _PLACES:
        largest = 10 ** min(len(below), _MOST_DENOMINATOR_DIGITS) - 1
        numerator, denominator = Fraction(amount).limit_denominator(largest).as_integer_ratio()
    else:
        numerator, denominator = int(_rounded(amount * int(below), 0)), int(below)
    whole, rest = divmod(numerator, denominator) if _places(before) else (0, numerator)
    if rest or not _places(before):
        text = f"{_whole(str(whole or ''), before)}{rest}/{denominator}"
    else:
        text = _whole(str(whole), before).rstrip()
    return text + _literal(after), not numerator


def _around_point(tokens: Tokens) -> tuple[Tokens, Tokens]:
    point = next((at for at, token in enumerate(tokens) if token.code == "."), len(tokens))
    return tokens[:point], tokens[point:]


def _rounded(amount: Decimal, places: int) -> Decimal:
    return amount.quantize(Decimal(1).scaleb(-places), context=_EXACT)


def _places(tokens: Tokens) -> int:
    return sum(token.code in _PLACES for token in tokens)


def _is_kept(token: FormatToken) -> bool:
    return token.code in ("0", "?")


def _padding(place: FormatToken) -> str:
    return {"0": "0", "?": " ", "#": ""}[place.code]


def _literal(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens)


def is_date(section: FormatSection) -> bool:
    """In `0 m`, the letter is only a letter."""
    has_digits = re.search(r"[0#?]|general", re.sub(r"(?<=[s\]])\.0+", "", "".join(section.codes)))
    return not has_digits and any(map(_FIELD.fullmatch, section.codes))


def serial_of(moment: datetime, from_1904: bool) -> float:
    return (moment.replace(tzinfo=None) - _day_zero(from_1904)) / timedelta(days=1)


def date_text(days: float, section: FormatSection, from_1904: bool) -> str | None:
    """None for a number that is no date."""
    if not -693_593 < days < _LAST_DAY:
        return None
    if section.language in _SYSTEM_FORMATS:
        (section,) = sections_of(_SYSTEM_FORMATS[section.language])
    codes = section.codes
    decimals = min(codes.count("0"), 6)
    # What is not shown is cut off, but 3:00:59.9999 is a stored 3:01.
    seconds = round(days * 86_400, decimals or 3)
    if is_elapsed := any(code.startswith("[") for code in codes):
        seconds = round(abs(seconds), decimals)
    moment = _day_zero(from_1904) + timedelta(seconds=seconds)
    fraction, shown = iter(f"{moment.microsecond:06}"), []
    for at, (code, text) in enumerate(section.tokens):
        if code.startswith("["):
            text = str(int(seconds // _SECONDS_IN[code[1]])).zfill(len(code) - 2)
        elif code == "0":
            text = next(fraction, "0")
        elif code in ("am/pm", "a/p"):
            text = (text if code == "a/p" else "AM/PM").split("/")[moment.hour >= 12]
        elif _FIELD.fullmatch(code):
            text = _field(moment, codes, at, section.language)
        elif code.startswith("g"):  # The name of an era. Years are always the common era's here.
            text = ""
        shown.append(text)
    return "-" * (is_elapsed and days < 0) + "".join(shown).strip()


def _day_zero(from_1904: bool) -> datetime:
    return datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)


def _field(moment: datetime, codes: list[str], at: int, language: str) -> str:
    letter, length = codes[at][0], len(codes[at])
    if letter in "ye":
        return f"{moment.year % 100:02}" if letter == "y" and length < 3 else str(moment.year)
    if letter in "mda" and length > 2:
        # Some languages bend a month's name after a day.
        month = "M" if {"d", "dd"} & set(codes) else "L"
        pattern = month * min(length, 5) if letter == "m" else "E" * min(length, 4)
        return _name(moment, pattern, language)
    has_noon = "am/pm" in codes or "a/p" in codes
    numbers = {
        "d": moment.day,
        "h": (moment.hour % 12 or 12) if has_noon else moment.hour,
        "m": moment.minute if _is_minutes(codes, at) else moment.month,
        "s": moment.second,
    }
    return str(numbers[letter]).zfill(min(length, 2))


def _is_minutes(codes: list[str], at: int) -> bool:
    """`m` is the month, except after hours or before seconds."""
    before, after = (
        [code.lstrip("[")[0] for code in side if _FIELD.fullmatch(code)]
        for side in (codes[:at], codes[at + 1 :])
    )
    return before[-1:] == ["h"] or after[:1] == ["s"]


def _name(moment: datetime, pattern: str, language: str) -> str:
    """Of the month or weekday. The language is a Windows number such as 407, or a tag."""
    if re.fullmatch(r"[0-9a-f]{3,8}", language):
        language = locale.windows_locale.get(int(language, 16) & 0xFFFF, "")
    language = re.split("[-_,]", language)[0]
    is_known = language.isalpha() and localedata.exists(language)
    return format_date(moment, pattern, locale=language if is_known else "en")
