"""Finds a font of the computer for a character that no bundled or kit font has."""

import os
import re
import sys
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from generator.model.face import FontFile
from generator.typeset.typeface import FontEntry, fonts_in_file, typeface

FOLDERS_VARIABLE = "PNP_FONT_FOLDERS"

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
# These have a placeholder for every character, or are macOS's own and not for documents.
_NO_REAL_FONT = re.compile(r"^\.|last ?resort|adobe (blank|notdef)", re.IGNORECASE)
_NOT_FOR_TEXT = re.compile(r"serif|mono|unifont|looped", re.IGNORECASE)
_PLAIN = re.compile(r"sans|gothic|\bui\b|sangam", re.IGNORECASE)
# For each region: its bit among a font's code pages, and the usual plain families, best first.
_REGIONS = {
    "ja": (17, "Noto Sans CJK JP|Noto Sans JP|Hiragino Sans|Yu Gothic|Meiryo|MS Gothic"),
    "zh-Hans": (18, "Noto Sans CJK SC|Noto Sans SC|PingFang SC|Hiragino Sans GB|Microsoft YaHei"),
    "ko": (19, "Noto Sans CJK KR|Noto Sans KR|Apple SD Gothic Neo|Malgun Gothic"),
    "zh-Hant": (20, "Noto Sans CJK TC|Noto Sans TC|PingFang TC|Heiti TC|Microsoft JhengHei"),
}
_MARKS = {"ja": "JP", "zh-Hans": "SC|CN", "ko": "KR|K", "zh-Hant": "TC|TW|HK"}
_BLOCK = 128
"""Most scripts lie within one such stretch of Unicode."""


def font_folders(platform: str = sys.platform) -> tuple[Path, ...]:
    variables, home = os.environ, Path(os.path.expanduser("~"))  # noqa: PTH111 (Path's may raise)
    if FOLDERS_VARIABLE in variables:
        return tuple(Path(name) for name in variables[FOLDERS_VARIABLE].split(os.pathsep) if name)
    if platform == "win32":
        own = Path(variables.get("LOCALAPPDATA") or home / "AppData/Local")
        return Path(variables.get("WINDIR", "C:/Windows"), "Fonts"), own / "Microsoft/Windows/Fonts"
    if platform == "darwin":
        downloaded = sorted(Path("/System/Library/AssetsV2").glob("com_apple_MobileAsset_Font*"))
        shared = Path("/System/Library/Fonts"), Path("/Library/Fonts")
        return *shared, *downloaded, home / "Library/Fonts"
    data = (variables.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    data.append(variables.get("XDG_DATA_HOME") or str(home / ".local/share"))
    return *(Path(name, "fonts") for name in data if name), home / ".fonts"


class ComputerFonts:
    """The choice depends on the letter alone, so a card looks the same whatever else is built."""

    def __init__(self) -> None:
        self._entries = [entry for path in _font_files() for entry in _entries_in(path)]
        # This cache and those below spare each of thousands of letters a look at every font.
        self.font_for = cache(self._font_for)

    def _font_for(self, letter: str, region: str, bold: bool) -> FontFile | None:
        codes = [ord(character) for character in letter]
        having = [entry for entry in self._entries if all(c in entry.characters for c in codes)]
        weight = 700 if bold else 400

        def rank(entry: FontEntry) -> tuple[object, ...]:
            suits = _for_region(entry, region) if region else _for_script(entry, letter[0])
            looks = bool(_NOT_FOR_TEXT.search(entry.family)), not _PLAIN.search(entry.family)
            off = 0 if entry.has_weights else abs(entry.weight - weight)
            return *suits, *looks, entry.family, not entry.is_upright, off

        fonts = (_font_file(entry, bold) for entry in sorted(having, key=rank))
        return next((font for font in fonts if _is_usable(font)), None)


def _font_files() -> Iterator[Path]:
    for folder in font_folders():
        for parent, _, names in sorted(os.walk(folder)):
            files = (Path(parent, name) for name in sorted(names))
            yield from (f for f in files if f.suffix.lower() in _SUFFIXES and f.is_file())


@cache
def _entries_in(path: Path) -> list[FontEntry]:
    return [entry for entry in fonts_in_file(path) if not _NO_REAL_FONT.search(entry.family)]


@cache
def _for_region(entry: FontEntry, region: str) -> tuple[int, ...]:
    bit, names = _REGIONS[region]
    usual = names.split("|")
    is_marked = re.search(rf"\b({_MARKS[region]})\b", entry.family)
    place = usual.index(entry.family) if entry.family in usual else len(usual)
    return place, not is_marked, not entry.code_pages >> bit & 1


def _for_script(entry: FontEntry, character: str) -> tuple[int, ...]:
    """A font that is named after the script, or else has most of it, keeps a word in one font."""
    script = unicodedata.name(character, "?").split()[0]
    return script not in entry.family.upper(), -(_share(entry, ord(character) // _BLOCK) // 32)


@cache
def _share(entry: FontEntry, block: int) -> int:
    return sum(code in entry.characters for code in range(block * _BLOCK, (block + 1) * _BLOCK))


def _font_file(entry: FontEntry, bold: bool) -> FontFile:
    is_bold = bold and (entry.has_weights or entry.weight >= 600)
    return FontFile(entry.family, is_bold, False, entry.path, entry.digest, entry.number)


@lru_cache(maxsize=64)
def _is_usable(font: FontFile) -> bool:
    return typeface(font).is_usable and not typeface(font).forbids_embedding
