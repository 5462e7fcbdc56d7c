"""Any words make a plain back, so a mistyped file name or `plain` would be printed unnoticed."""

import re
from collections.abc import Iterator, Sequence

from generator.diagnostics import Finding, error, suggesting
from generator.kinds.cards.content import Card
from generator.kinds.cards.keys import Cards
from generator.load.files import find_files
from generator.load.picture_files import ART_FOLDERS, PICTURE_SUFFIXES, is_address, is_picture_name
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.model.views import Cell

PLAIN_BACK = "plain"
_NO_BACK = ("none", "no", "false", "off")
_LIKE_A_FILE = re.compile(r"\S*([-_/\\]|back|\.\w)\S*", re.IGNORECASE)
_SURELY_A_FILE = re.compile(r"[a-z]:\\.+|\w+_back|back_\w+|\S*back\.\w{3,4}", re.IGNORECASE)
_OTHER_WORDS = ("plan", "pain")


def doubtful_backs(kit: Kit, spec: Cards, cards: Sequence[Card]) -> Iterator[Finding]:
    shared = Cell(spec.back, spec.place("back"))
    own = {str(card.back): card.back for card in reversed(cards) if isinstance(card.back, Cell)}
    for back in (shared, *own.values()):
        if back and not is_picture_name(back) and fold(back) != PLAIN_BACK:
            hint = _remedy(kit, spec, back, is_shared=back is shared)
            if hint:
                message = f'"{back}" may be words to print on the back, or a slip.'
                hint += ' For the words, accept "back-as-words" in kit.toml.'
                yield error("back-as-words", message, back.place, hint, str(back))


def _remedy(kit: Kit, spec: Cards, back: str, is_shared: bool) -> str:
    """Empty if the words may well be meant. A cell's are often the answer to a question."""
    if fold(back) not in _OTHER_WORDS and near_miss(back, [PLAIN_BACK]):
        return suggesting(PLAIN_BACK)
    if is_shared and back in _NO_BACK:
        return 'For cards without backs, remove the line, or write backs = "none".'
    if is_address(back):
        return "Nothing is fetched: save a picture in the kit's folder, and name the file."
    if not (_LIKE_A_FILE.fullmatch(back) or (is_shared and back.islower())):
        return ""
    stems = dict.fromkeys((back, re.sub(r"\.\w*$", "", back)))
    names = (folder + stem for folder in ART_FOLDERS for stem in stems)
    for file in (file for name in names for file in find_files(kit.root, name, PICTURE_SUFFIXES)):
        if fold(file) != fold(spec.template):
            return f"{suggesting(file)} A file is named with its ending."
    if is_shared and _LIKE_A_FILE.fullmatch(back):
        present = (path for folder in ART_FOLDERS for path in sorted((kit.root / folder).glob("*")))
        pictures = {p.stem: p for p in present if p.suffix.lower() in PICTURE_SUFFIXES}
        if nearest := near_miss(back, pictures):
            return suggesting(pictures[nearest].relative_to(kit.root).as_posix())
    if _SURELY_A_FILE.fullmatch(back) or back.startswith(ART_FOLDERS[1:]):
        return "No picture has this name: put it in the kit's folder, and name it with its ending."
    return ""
