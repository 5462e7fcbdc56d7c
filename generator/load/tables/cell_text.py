"""A workbook's value as text, much as the spreadsheet program shows it."""

import datetime
import math
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

_LITERAL = r'(?:"[^"]*"|\\.|\[[^\]]*\]|[_*].|[-+$€£¥%() ])*'
_NUMBER_FORMAT = re.compile(rf"({_LITERAL})([#,0]*0)(?:\.(0*)(#*))?({_LITERAL})")
_FORMATTING = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
_TIME_FORMAT = re.compile(r"(?:(\[hh?\]|hh?):)?mm(:ss)?( am/pm)?")
_LONGEST_FORMAT = 100


def cell_text(value: object, number_format: str = "") -> str:
    """Dates are written year first, and thousands are not grouped: both differ by country."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int | float):
        return _formatted(value, number_format) or _plain(value)
    if isinstance(value, datetime.datetime):
        return f"{value.date()} {cell_text(value.time())}".removesuffix(" 00:00")
    if isinstance(value, datetime.time | datetime.timedelta) and (
        shown := _clock(value, number_format)
    ):
        return shown
    if isinstance(value, datetime.time):
        return value.isoformat("seconds").removesuffix(":00")
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value)


def _plain(value: float) -> str:
    # Spreadsheets keep 15 digits, which hides the error in 0.1 + 0.2.
    text = f"{value + 0.0:.15g}"
    return f"{Decimal(text):f}" if 1e-12 < abs(value) < 1e21 else text


def _clock(value: datetime.time | datetime.timedelta, number_format: str) -> str | None:
    """None for a format that is not a usual one, or that would hide the hours."""
    match = _TIME_FORMAT.fullmatch(re.sub(r"\[\$[^\]]*\]|\\|;@$", "", number_format.lower()))
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    hours, rest = divmod(round(value.total_seconds()), 3600)
    if match is None or hours < 0 or (hours and not match[1]):
        return None
    hour_digits, has_seconds, has_noon = match.groups("")
    noon = (" AM" if hours < 12 else " PM") if has_noon else ""
    hour = str((hours % 12 or 12) if has_noon else hours).zfill(hour_digits.count("h"))
    seconds = f":{rest % 60:02}" if has_seconds else ""
    return f"{hour + ':' if hour_digits else ''}{rest // 60:02}{seconds}{noon}"


def _formatted(value: float, number_format: str) -> str | None:
    """None for a format that is not one of digits with words or signs around them."""
    if not number_format or len(number_format) > _LONGEST_FORMAT or not abs(value) < 1e15:
        return None
    if "?/" in number_format:
        return _fraction(value, 10 ** min(number_format.partition("/")[2].count("?"), 4) - 1)
    sections = number_format.split(";")
    index = 1 if value < 0 else 2 if value == 0 else 0
    match = _NUMBER_FORMAT.fullmatch(sections[index if index < len(sections) else 0])
    if match is None or re.search(r"\[[<>=]", number_format):
        return None
    before, whole, fixed, optional, after = match.groups("")
    is_percent = "%" in _FORMATTING.sub("", before + after)
    amount = Decimal(f"{abs(value):.15g}") * (100 if is_percent else 1)
    step = Decimal(10) ** -len(fixed + optional)
    rounded = amount.quantize(step, ROUND_HALF_UP, Context(prec=2 * _LONGEST_FORMAT))
    digits, _, decimals = f"{rounded:f}".partition(".")
    decimals = decimals.rstrip("0").ljust(len(fixed), "0")
    number = digits.zfill(whole.count("0")) + (f".{decimals}" if decimals else "")
    before, after = (_FORMATTING.sub(r"\1\2\3", words) for words in (before, after))
    # A minus that only a colour or brackets stand for would be lost on the way.
    if value < 0 and (len(sections) == 1 or not {"-", "−"} & set(before + after)):
        before, after = "-" + before.replace("(", ""), after.replace(")", "")
    return f"{before}{number}{after}".strip()


def _fraction(value: float, largest_denominator: int) -> str | None:
    part, whole = math.modf(abs(value))
    fraction = Fraction(part).limit_denominator(max(largest_denominator, 9))
    if fraction.denominator == 1:
        return None
    return f"{'-' * (value < 0)}{f'{whole:.0f} ' if whole else ''}{fraction}"
