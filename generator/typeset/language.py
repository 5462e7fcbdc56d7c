"""Hyphenation patterns and a CJK font, by the kit's language or else by what its text seems."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

import pyphen

from generator.diagnostics import KitError, Place
from generator.load.files import read_text
from generator.model.kit import Kit

# Ranges so wide take milliseconds to compile, so that waits until they are needed.
_CJK = "[\u1100-\u11ff\u2e80-\ud7ff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef\U00020000-\U0003ffff]"
_KANA = "[ぁ-ゖァ-ヺｦ-ﾝ]"
_HANGUL = "[\u1100-\u11ff\u3131-\u318e가-힣]"
_HAN = "[\u3400-\u9fff]"
# Each region's old character set holds the forms that are in daily use there.
_CHARSETS = {"zh-Hans": "gb2312", "zh-Hant": "big5", "ja": "shift_jis_2004", "ko": "euc_kr"}
_SCRIPTS = {"uk": "[іїєґ]", "ru": "[а-я]", "el": "[α-ω]", "th": "[ก-๛]"}
# Common words, then spellings, that are seldom found in the other languages.
_SIGNS = {
    "en_US": r"\b(?:the|and|of|you|your|each|with|to|draw|gain)\b|wh|ght|ness\b",
    "de": r"\b(?:der|die|das|und|ein|eine|nicht|mit|karten?)\b|ß|ü|sch[lmnwa]|ungs?|keit|tz|nz",
    "nl": r"\b(?:het|een|van|niet|kaart|voor)\b|ij|aa[rnt]|heid",
    "fr": r"\b(?:les|une|et|vous|votre|dans|pour|aux)\b|[èêœ]|eau|ement\b",
    "es": r"\b(?:el|los|las|y|puedes|jugador)\b|ñ|ción",
    "it": r"\b(?:il|gli|di|che|della|puoi)\b|zion[ei]|issim",
    "pt": r"\b(?:uma|não|você|jogador)\b|[ãõ]",
    "sv": r"\b(?:och|ett|att|inte|är|för)\b|å",
    "da": r"\b(?:og|ikke|af|til)\b|[æø]",
    "pl": "[ąęłżźśń]",
    "cs": "[ěřů]",
    "hu": r"\b(?:és|egy|az)\b|[őű]",
}
_CYRILLIC = ("ru", "uk", "bg", "sr", "be", "mn")
_NOT_LATIN = (*_CYRILLIC, "el", "th")
_REGIONS = {"ja": "ja", "ko": "ko", "zh-CN": "zh-Hans", "zh-Hans": "zh-Hans"}
_REGIONS |= dict.fromkeys(("zh-TW", "zh-HK", "zh-Hant"), "zh-Hant")
_MOST_HAN_FOR_A_LETTER = 30
"""One Japanese name does not make a Chinese kit Japanese."""
_ENOUGH = 20_000
"""Characters of a kit that tell its language."""


def has_cjk(text: str) -> bool:
    return not text.isascii() and re.search(_CJK, text) is not None


class KitLanguage:
    """Reads the kit's text only when it is first asked, which most kits never do."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._stated = "en_US" if kit.settings.language == "en" else kit.settings.language

    def patterns_for(self, word: str) -> str:
        """The name of the hyphenation patterns."""
        letters = word.lower()
        script = next((name for name, sign in _SCRIPTS.items() if re.search(sign, letters)), "")
        is_cyrillic = script in ("ru", "uk") and self._stated.startswith(_CYRILLIC)
        if is_cyrillic or not (script or self._stated.startswith(_NOT_LATIN)):
            return pyphen.language_fallback(self._stated or "-") or script or self._latin
        return script or self._latin

    def region_of(self, text: str) -> str:
        """Whose forms of the Chinese characters the text wants; empty if it has no CJK."""
        return _region(text, self._region) if has_cjk(text) else ""

    def seems_to_be(self, language: str) -> bool:
        """By its text alone."""
        return self._latin.partition("_")[0] == language.partition("-")[0]

    @cached_property
    def _region(self) -> str:
        return _REGIONS.get(self._stated) or _region(self._text, "zh-Hans")

    @cached_property
    def _latin(self) -> str:
        text = self._text[:_ENOUGH].lower()
        return max(_SIGNS, key=lambda name: len(re.findall(_SIGNS[name], text)))

    @cached_property
    def _text(self) -> str:
        return "\n".join(self._texts())

    def _texts(self) -> Iterator[str]:
        kit = self._kit
        yield kit.settings.title
        for sheet in kit.markdown:
            with suppress(KitError):  # It is reported when the sheet is drawn.
                yield read_text(kit.root, sheet.file, Place(), [])
        for table in kit.tables.values():
            yield from table.columns
            yield from (cell for row in table.rows for cell in row.cells.values())


def _region(text: str, usual: str) -> str:
    found = re.findall(_HAN, text)
    for name, letters in (("ja", _KANA), ("ko", _HANGUL)):
        if len(re.findall(letters, text)) * _MOST_HAN_FOR_A_LETTER > len(found):
            return name
    han = "".join(set(found))
    return max((usual, *_CHARSETS), key=lambda name: len(han.encode(_CHARSETS[name], "ignore")))
