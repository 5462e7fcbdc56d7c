"""Bytes to text, as Notepad, Excel and their like save it."""

import codecs
import re

from generator.diagnostics import Finding, KitError, Place, error, warning

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_LEGACY_NAMES = {
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "mac_roman": "Mac Roman",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "cp949": "Windows-949 (Korean)",
}
_SAMPLE_BYTES = 100_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_UNDECODED = re.compile("[\udc80-\udcff]")
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,20}[^\x00-\x7f][^\x00-@]{0,20}")
_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}")
# Signs and capitals inside a word, where a wrong table puts them in place of accented letters.
_OUT_OF_PLACE = re.compile(r"\ufffd|[^\W\d][³¹¿¯¥£ˆ‡ƒ‰§¸][^\W\d]|[a-z][À-ÖØ-ÞŠŽŒŸ]|[a-z][¹¿³]\b")


def decode_text(data: bytes, file: str, findings: list[Finding]) -> str:
    """Raises `KitError` if the bytes are not text. An encoding that is a guess is reported."""
    marked = next((encoding for mark, encoding in _MARKS if data.startswith(mark)), None)
    unmarked = None if marked else _unmarked_utf16(data)
    try:
        text = data.decode(marked or unmarked or "utf-8")
        guess = unmarked and "UTF-16"
    except UnicodeDecodeError:
        if marked or unmarked:
            raise _not_text(file) from None
        text, guess = _guessed(data.removeprefix(codecs.BOM_UTF8))
    if control := _CONTROL.search(text):
        raise _not_text(file) if guess else _stray_code(text, control.start(), file)
    if guess:
        findings.append(_guess_warning(text, guess, file))
    # Old DOS programs end a file with Ctrl-Z.
    return text.lstrip("\ufeff").removesuffix("\x1a")


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) <= min(len(data), 2000) / 20:
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _guessed(data: bytes) -> tuple[str, str]:
    """The text and the name of its encoding. Windows-1252 stands unless it reads as nonsense."""
    sample = data[:_SAMPLE_BYTES]
    as_utf8 = sample.decode("utf-8", "ignore")
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", "ignore"))
    if beyond_ascii >= max(len(sample) - len(as_utf8.encode()), 1):
        text = _UNDECODED.sub(_as_western, data.decode("utf-8", "surrogateescape"))
        return text, "UTF-8 mixed with Windows-1252"
    western, *others = _LEGACY_NAMES
    if len(_OTHER_SCRIPT.findall(sample)) > sum(byte > 127 for byte in sample) / 12:
        from charset_normalizer import from_bytes

        match = from_bytes(sample[: sample.rfind(b"\n") + 1] or sample, cp_isolation=others).best()
        encoding = match.encoding if match else western
    else:
        encoding = min((western, *others[:2]), key=lambda name: _oddities(sample, name))
    return data.decode(encoding, "replace"), _LEGACY_NAMES.get(encoding, encoding)


def _oddities(sample: bytes, encoding: str) -> int:
    return len(_OUT_OF_PLACE.findall(sample.decode(encoding, "replace")))


def _as_western(escaped: re.Match[str]) -> str:
    return bytes([ord(escaped[0]) - 0xDC00]).decode("cp1252", "replace")


def _guess_warning(text: str, encoding: str, file: str) -> Finding:
    word = _WORD_BEYOND_ASCII.search(text)
    line = text.count("\n", 0, word.start()) + 1 if word else None
    example = f', which gives "{word[0]}"' if word else ""
    message = f"The file does not say how it is encoded. It was read as {encoding}{example}."
    hint = 'Check the accents. To be sure of them, save it as UTF-8 (in Excel: "CSV UTF-8").'
    return warning("guessed-encoding", message, Place(file, line), hint)


def _stray_code(text: str, at: int, file: str) -> KitError:
    message = f"This is not text, or this line holds a stray hidden code, U+{ord(text[at]):04X}."
    hint = "Type the line again, or save the file as plain text in UTF-8."
    return KitError(error("not-text", message, Place(file, text.count("\n", 0, at) + 1), hint))


def _not_text(file: str) -> KitError:
    hint = "Save it as plain text in UTF-8, or a table as CSV, XLSX or ODS."
    return KitError(error("not-text", "This is not text, or it is damaged.", Place(file), hint))
