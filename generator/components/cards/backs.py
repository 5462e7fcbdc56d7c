"""Any words make a plain back, so a mistyped file name or `plain` would be printed unnoticed."""

import re
from collections.abc import Iterator, Sequence

from generator.components.cards.content import ART_FOLDERS, Card, is_file_name
from generator.diagnostics import Finding, suggesting, warning
from generator.load.files import PICTURE_SUFFIXES, find_file
from generator.model.cards import Cards
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.model.views import Cell

PLAIN_BACK = "plain"
_NO_BACK = ("none", "no", "false", "off")
_LIKE_A_FILE = re.compile(r"\S*([-_/\\]|back|\.\w)\S*", re.IGNORECASE)
_OTHER_WORDS = ("plan", "pain")


def doubtful_backs(kit: Kit, spec: Cards, cards: Sequence[Card]) -> Iterator[Finding]:
    shared = Cell(spec.back, spec.place("back"))
    own = {str(card.back): card.back for card in reversed(cards) if isinstance(card.back, Cell)}
    for back in (shared, *own.values()):
        if back and not is_file_name(back) and fold(back) != PLAIN_BACK:
            hint = _remedy(kit, spec, back, is_shared=back is shared)
            if hint:
                message = f'The back is printed with the words "{back}".'
                yield warning("back-as-words", message, back.place, hint, str(back))


def _remedy(kit: Kit, spec: Cards, back: str, is_shared: bool) -> str:
    """Empty if the words may well be meant. A cell's are often the answer to a question."""
    if fold(back) not in _OTHER_WORDS and near_miss(back, [PLAIN_BACK]):
        return suggesting(PLAIN_BACK)
    if is_shared and back in _NO_BACK:
        return 'For cards without backs, remove the line, or write backs = "none".'
    if not (_LIKE_A_FILE.fullmatch(back) or (is_shared and back.islower())):
        return ""
    stems = dict.fromkeys((back, re.sub(r"\.\w*$", "", back)))
    files = (f"{f}{stem}{end}" for f in ART_FOLDERS for stem in stems for end in PICTURE_SUFFIXES)
    for file in files:
        if fold(file) != fold(spec.template) and find_file(kit.root, file):
            return f"{suggesting(file)} A file is named with its ending."
    if is_shared and _LIKE_A_FILE.fullmatch(back):
        present = (path for folder in ART_FOLDERS for path in sorted((kit.root / folder).glob("*")))
        pictures = {p.stem: p for p in present if p.suffix.lower() in PICTURE_SUFFIXES}
        if nearest := near_miss(back, pictures):
            return suggesting(pictures[nearest].relative_to(kit.root).as_posix())
    return ""
