"""A number or a text as its format code shows it."""

import re
from collections.abc import Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from generator.load.tables.date_formats import date_text, is_date
from generator.load.tables.format_codes import Condition, Section, Token, sections_of

_PLACES = ("0", "#", "?")
_EXACT = Context(prec=2000, rounding=ROUND_HALF_UP)
_MOST_DENOMINATOR_DIGITS = 7

Tokens = Sequence[Token]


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


def _section_for(value: float, code: str) -> tuple[Section | None, bool]:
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


def _ink(section: Section) -> str:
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


def _scientific(amount: Decimal, mantissa: Tokens, letter: Token, power: Tokens) -> str:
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


def _is_kept(token: Token) -> bool:
    return token.code in ("0", "?")


def _padding(place: Token) -> str:
    return {"0": "0", "?": " ", "#": ""}[place.code]


def _literal(tokens: Tokens) -> str:
    return "".join(token.text for token in tokens)
