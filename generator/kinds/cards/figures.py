"""Which columns are figures, such as attack and health, and the icons that go with them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from generator.model.headers import header_words
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.views import Cell
from generator.typeset.estimate import as_printed

_LONGEST = 8
_NUMBER = re.compile(r"[-+−–±×x$€£¥]? ?d?\d[\d.,/+−–d -]*(?:[%*°$€£]|[^\W\d]{1,2})?")
_STANDS_FOR_A_NUMBER = re.compile(r"[-+]?x|[*?∞—–-]|n/a|nn")
_IN_BRACES = re.compile(r"\{([^{}\s]+)\}")
_NEVER_FIGURES = {"id", "set", "version", "edition", "expansion", "page", "copyright", "serial"}
_OF_THE_WORDS = {"title", "name", "text"}
"""As in "title length"."""
_NUMBERING = {"#", "no", "nr", "num", "number", "nummer", "index", "code", "ref", "card"}
_HEADERS = {
    "broadsword": "attack atk att damage dmg angriff schaden attaque ataque attacco atak атака",
    "fist": "strength str power might starke kraft force fuerza forza sila сила",
    "hearts": "health hp life lives hitpoints toughness leben lebenspunkte vie vida salud здоровье",
    "shield": "defence defense defend def armour armor block verteidigung rustung defensa защита",
    "laurels": "vp vps victory points score siegpunkte punkte puntos очки",
    "walking-boot": "move movement speed bewegung tempo vitesse velocidad",
    "archery-target": "range reichweite portee alcance",
    "two-coins": "gold coins money income geld oro",
    "power-lightning": "energy energie",
    "magic-swirl": "magic magie",
    "wood-pile": "wood holz",
    "stone-block": "stone stein",
    "anvil": "steel iron eisen",
    "wheat": "food grain nahrung",
}
_ICONS = {fold(word): icon for icon, words in _HEADERS.items() for word in words.split()}
_ICONS |= {"hit points": "hearts", "life points": "hearts", "victory points": "laurels"}


class Figure(NamedTuple):
    label: str
    value: Cell
    icon: str
    """For an `href`, or empty."""


def is_short(cell: str, kit: Kit) -> bool:
    """A name in braces may stand for a sentence."""
    names = _IN_BRACES.findall(cell)
    length = len(as_printed(cell)) + sum(len(str(kit.facts.get(name, ""))[2:]) for name in names)
    return length <= _LONGEST and "\n" not in cell and not any("." in name for name in names)


def are_figures(header: str, cells: Sequence[str]) -> bool:
    """Whether they are numbers to play with, and not those that a card is filed under."""
    words = header_words(header)
    if not words or words[-1] in _NEVER_FIGURES or words[0] in _OF_THE_WORDS:
        return False
    if _NUMBERING.issuperset(words) and len(set(cells)) == len(cells):
        return False
    printed = [as_printed(cell).casefold() for cell in cells]
    rest = [cell for cell in printed if not _STANDS_FOR_A_NUMBER.fullmatch(cell)]
    numbers = [cell for cell in rest if len(cell) <= _LONGEST and _NUMBER.fullmatch(cell)]
    return 2 * len(numbers) > len(rest)


def icon_for(header: str, kit: Kit) -> str:
    """The kit's own icon of that name comes first."""
    name = " ".join(header_words(header))
    own = (icon for icon in kit.settings.icons if " ".join(header_words(icon)) == name)
    icon = next(own, None) or _ICONS.get(name)
    return f"icon:{icon}" if icon else ""
