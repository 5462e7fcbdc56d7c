"""The bundled icons: their names, their outlines, and a search among them."""

import re
from collections.abc import Collection, Iterable, Sequence
from difflib import get_close_matches
from functools import cache
from pathlib import Path as FilePath

from generator.drawing.svg import values
from generator.geometry import Size
from generator.model.face import Path
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.resources import ICONS

ICON = "icon:"
ICON_SIZE = Size(512, 512)
CREDIT = "Icons by Lorc, Delapouite and contributors, game-icons.net, CC BY 3.0"
_PLURAL = re.compile(r"(?<=\w{3})(ies|ves|es|s)$")


@cache
def common_icons() -> frozenset[str]:
    """The few that a bare word may mean. Among all, nearly every word is some icon's name."""
    return frozenset((ICONS / "common.txt").read_text("ascii").split())


def all_icons() -> Collection[str]:
    return _index().keys()


@cache
def _index() -> dict[str, tuple[FilePath, int]]:
    """Where each outline starts, so that the 6 MB of them need not be kept."""
    index = {}
    for file in sorted(ICONS.glob("*.tsv")):
        with file.open("rb") as lines:
            start = 0
            for line in lines:
                tab = line.index(b"\t")
                index[line[:tab].decode()] = file, start + tab + 1
                start += len(line)
    return index


@cache
def outline(name: str) -> Path:
    file, start = _index()[name]
    with file.open("rb") as lines:
        lines.seek(start)
        return values.path(lines.readline().decode().strip())


def icon_name(typed: str) -> str:
    """As the bundled icons are spelt: `Two Coins` is `two-coins`."""
    return fold(typed).replace(" ", "-")


def is_icon_in_braces(name: str) -> bool:
    """`{castle}`, `{acid-blob}` and `{icon:abacus}` are icons, but `{abacus}` is a word."""
    return name in common_icons() or name.startswith(ICON) or ("-" in name and name in all_icons())


def search(words: Sequence[str]) -> list[str]:
    """The icons whose names hold all of the words. Whole words and short names come first."""
    wanted = re.findall(r"[^\W_]+", fold(" ".join(words)))
    ranks = {name: [_rank(word, name) for word in wanted] for name in all_icons()}
    found = (name for name in ranks if None not in ranks[name])
    return sorted(found, key=lambda name: (ranks[name], bool(wanted) * name.count("-"), name))


def _rank(word: str, name: str) -> int | None:
    parts = name.split("-")
    if word in parts:
        return 0
    if _stem(word) in map(_stem, parts):
        return 1
    return 2 if word in name.replace("-", "") else None


@cache
def _stem(word: str) -> str:
    """The same for wolf and wolves, axe and axes, or ruby and rubies."""
    return re.sub(r"(?<=\w\w)[efy]$", "", _PLURAL.sub("", word))


def resembling(typed: str, own: Iterable[str] = ()) -> str | None:
    """The icon that a wrong name may mean. Strictly, since some name is a little like any word."""
    name, few = icon_name(typed), sorted({*own, *common_icons()})
    found = (
        get_close_matches(name, [icon for icon in few if name in icon], cutoff=0.5)
        or get_close_matches(name, [*few, *all_icons()], cutoff=0.85)
        or get_close_matches(name, few, cutoff=0.75)
        or [icon for icon in search([name]) if name in icon.split("-")]
    )
    return found[0] if found else near_miss(name, all_icons())
