"""A spreadsheet's count of days as a date or time, by its format code."""

import locale
import re
from datetime import datetime, timedelta

from babel import localedata
from babel.dates import format_date

from generator.load.tables.format_codes import Section, sections_of

_FIELD = re.compile(r"y+|m+|d+|h+|s+|e+|a{3,}|\[.+\]")
_SECONDS_IN = {"h": 3600, "m": 60, "s": 1}
_LAST_DAY = 2_957_003  # In the year 9999 by either count.
_SYSTEM_FORMATS = {
    **dict.fromkeys(("f800", "x-sysdate"), "dddd, mmmm d, yyyy"),
    **dict.fromkeys(("f400", "x-systime"), "h:mm:ss AM/PM"),
}


def is_date(section: Section) -> bool:
    """In `0 m`, the letter is only a letter."""
    has_digits = re.search(r"[0#?]|general", re.sub(r"(?<=[s\]])\.0+", "", "".join(section.codes)))
    return not has_digits and any(map(_FIELD.fullmatch, section.codes))


def serial_of(moment: datetime, from_1904: bool) -> float:
    return (moment.replace(tzinfo=None) - _day_zero(from_1904)) / timedelta(days=1)


def date_text(days: float, section: Section, from_1904: bool) -> str | None:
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
        return _name(
            moment, month * min(length, 5) if letter == "m" else "E" * min(length, 4), language
        )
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
