"""Bytes to text, as Notepad, Excel and their like save it."""

import re
from collections.abc import Mapping

import chardet

from generator.diagnostics import Finding, KitError, Place, error, warning

# What editors and spreadsheet programs write. Each further candidate costs right guesses.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *(f"cp{page}" for page in (874, 932, 949, *range(1250, 1259))),
    *("gb18030", "big5", "mac-roman"),
)
# A guess is in doubt if it has next to no score, or another reading has this share of it.
# Windows-1252 is so common that less will do.
_LEAST_SCORE, _TIE, _RIVALS = 0.005, 0.99, {"Windows-1252": 0.75}
_NO_TEXT = re.compile(r"[\x00-\x08\x0e-\x19\udc80-\udcff]")
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-@]{0,20}")
_SAVE_AS_UTF8 = 'save it as UTF-8 (in Excel: "CSV UTF-8")'


def decode_text(data: bytes, file: str, findings: list[Finding]) -> str:
    """Raises `KitError` if the bytes are not text. An encoding that is a guess is reported."""
    best, *others = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=_ENCODINGS, max_bytes=len(data) or 1
    )
    encoding = best["encoding"] or "utf-8"
    try:
        text = data.decode(encoding, "surrogateescape")
    except UnicodeDecodeError:
        raise _not_text("This is not text, or it is damaged.", Place(file)) from None
    if stray := _NO_TEXT.search(text):
        message = "This is not text, or this line holds a hidden code or a damaged letter."
        raise _not_text(message, _place(stray, file))
    if not encoding.lower().startswith("utf") and (word := _WORD_BEYOND_ASCII.search(text)):
        scores = {other["encoding"] or "": other["confidence"] for other in others}
        rival = _rival_reading(data, text, best["confidence"], scores)
        is_unclear = rival or best["confidence"] < _LEAST_SCORE
        findings.append(
            _unclear(word, rival, file) if is_unclear else _guessed(word, encoding, file)
        )
    # Old DOS programs end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _rival_reading(data: bytes, text: str, score: float, others: Mapping[str, float]) -> str | None:
    close = (name for name, its in others.items() if its > _RIVALS.get(name, _TIE) * score)
    # Mac Roman ties with nearly every Western file, and hardly anything still writes it.
    rivals = (data.decode(name, "replace") for name in close if name and name != "MacRoman")
    return next((other for other in rivals if other != text and "\ufffd" not in other), None)


def _guessed(word: re.Match[str], encoding: str, file: str) -> Finding:
    message = f'The file is not UTF-8. It was read as {encoding}, which gives "{word[0]}".'
    hint = f"Check the accents. To be sure of them, {_SAVE_AS_UTF8}."
    return warning("guessed-encoding", message, _place(word, file), hint)


def _unclear(word: re.Match[str], rival: str | None, file: str) -> Finding:
    """Names the first word that the two readings spell differently."""
    pairs = zip(
        _WORD_BEYOND_ASCII.finditer(word.string),
        _WORD_BEYOND_ASCII.findall(rival or ""),
        strict=False,
    )
    word, other = next(((a, f'"{b}"') for a, b in pairs if a[0] != b), (word, "other letters"))
    message = f'The file does not say how it is encoded. This may be "{word[0]}" or {other}.'
    hint = f"Open it in the program that made it, and {_SAVE_AS_UTF8}."
    return error("unclear-encoding", message, _place(word, file), hint)


def _place(found: re.Match[str], file: str) -> Place:
    return Place(file, found.string.count("\n", 0, found.start()) + 1)


def _not_text(message: str, place: Place) -> KitError:
    hint = "Type the line again, or save the file as plain text in UTF-8 (a table also as XLSX)."
    return KitError(error("not-text", message, place, hint))
