"""The headers by which designers usually name a column. Earlier names outrank later ones."""

import re
from functools import lru_cache

from generator.model.names import fold
from generator.model.neighbours import NEIGHBOUR_COLUMNS
from generator.model.table import TITLE_COLUMNS, column_key

COUNT_COLUMNS = (
    *("count", "@count", "qty", "quantity", "copies", "card count", "number of copies"),
    *("anzahl", "antal", "aantal", "quantité", "cantidad", "quantità", "quantidade", "ilość"),
    *("количество", "кол-во", "кількість", "ποσότητα", "số lượng", "כמות"),
    *("枚数", "数量", "數量", "수량"),
    *("adet", "darab", "počet", "määrä", "antall", "exemplaires", "copias", "copie", "kopien"),
    *("stück", "stückzahl", "stk", "qtd", "qtde", "qté", "nb", "kpl", "szt", "pcs"),
)
USUAL_NAMES = {
    "count": COUNT_COLUMNS,
    "title": TITLE_COLUMNS,
    "subtitle": ("subtitle", "untertitel", "sous-titre", "subtítulo"),
    "text": (
        *("text", "rules text", "card text", "rules", "rule", "effect", "ability", "description"),
        *("desc", "body", "question", "prompt", "beschreibung", "effekt", "texte", "effet"),
        *("texto", "efecto", "descripción", "testo", "tekst", "opis", "efekt", "текст", "описание"),
        *("эффект", "опис", "κείμενο", "περιγραφή", "mô tả", "nội dung", "hiệu ứng", "טקסט"),
        *("תיאור", "効果", "テキスト", "説明", "效果", "描述", "효과", "설명"),
    ),
    "flavour": ("flavour", "flavor", "flavour text", "flavor text", "lore", "quote"),
    "type": (
        *("type", "card type", "kind", "category", "suit", "class", "typ", "tipo", "тип"),
        *("τύπος", "loại", "סוג", "種類", "タイプ", "类型", "類型", "종류"),
    ),
    "cost": (
        *("cost", "price", "mana cost", "mana", "kosten", "coût", "coste", "costo", "koszt"),
        *("стоимость", "цена", "вартість", "κόστος", "giá", "עלות", "コスト", "费用", "費用"),
        "비용",
    ),
    "image": (
        *("image", "@image", "picture", "art", "artwork", "illustration", "img", "photo"),
        *("image file", "image path", "image url", "bild", "imagen", "immagine", "obraz"),
        *("изображение", "εικόνα", "hình ảnh", "画像"),
    ),
    "icon": ("icon", "emblem", "symbol", "game icon", "gameicon"),
    "colour": ("colour", "color", "farbe", "couleur"),
    "template": ("template",),
    "back": ("back", "card back", "back image", "rückseite"),
    "write_in": ("write in",),
}
_HEADS_OF_LISTS = (
    *("word", "term", "phrase", "item", "clue", "topic", "role", "id", "front", "nato", "echelon"),
    *("wort", "begriff", "frage", "mot", "palabra", "pregunta", "słowo", "слово"),
)
_ALL = {column_key(name) for names in (*USUAL_NAMES.values(), _HEADS_OF_LISTS) for name in names}
_ROLES = {column_key(name): role for role, names in USUAL_NAMES.items() for name in names}
_ROLES |= dict.fromkeys(NEIGHBOUR_COLUMNS, "neighbours")


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_PIECE_NAMES = _words(
    "action building character clue creature dare enemy equipment event hero item location mission "
    "monster objective phrase prompt quest question role spell term treasure unit villain weapon "
    "word"
)
_OTHER_HEADERS = _PIECE_NAMES | _words(
    "adjacent age amount answer area armor armour atk attack bonus border capital city condition "
    "connection country damage date deck def defence defense definition difficulty element era "
    "expansion faction file from gold group health hint hp index key keyword label lat latitude "
    "left level life lon longitude meaning move movement no nr num number owner penalty phase "
    "place player point power range rank rarity realm region requirement resource result reward "
    "right score set side size space speed strength subtype tag team terrain territory tier to "
    "toughness trait translation troop value vp weakness weight x y year "
    "english spanish french german italian portuguese dutch polish russian japanese chinese "
    "deutsch englisch español français antwort wert punkte wirkung stärke angriff gebiet nachbarn "
    "hex square road river source target length distance "
    "réponse valeur lieu pouvoir respuesta valor puntos"
)
_LAST_WORDS = {"name": "title", "title": "title", "text": "text", "effect": "text"}
_LAST_WORDS |= {"description": "text", "rules": "text"}
_COUNT_WORDS = frozenset(map(fold, COUNT_COLUMNS)) | _words("quantities counts")
_MAYBE_COUNT_WORDS = _words("amount amt cnt freq frequency many menge multiplicity duplicates")
_MAYBE_COUNT_WORDS |= _words("repeat repeats times")
_PIECE_WORDS = _words("card cards item items piece pieces copy deck counters tokens karten")
_FILLING_WORDS = _words("in the of to per each print printed total needed no nr num number how #")
_COUNTED_IN_PLAY = _words("player players word words char character letter dice die turn round")
_REMARK_WORDS = _words("notes comment comments remark remarks notizen kommentar bemerkung")
_REMARK_WORDS |= _words("bemerkungen commentaire commentaires remarques notas comentarios uwagi")
_REMARK_WORDS |= _words("feedback memo заметки комментарий 備考 メモ 备注 비고")
_PRIVATE_HEADERS = ("todo", "to do", "internal", "private", "art brief", "note to self")
_WHOSE_REMARKS = _words("designer designers design dev developer playtest playtesting internal")
_WHOSE_REMARKS |= _words("private author balance art artist editor my s")


def is_usual_header(text: str) -> bool:
    key = column_key(text)
    return key in _ALL or key.removesuffix("s") in _ALL


@lru_cache(maxsize=4096)
def header_words(header: str) -> tuple[str, ...]:
    """`itemCount`, `item-count` and `Item count:` have the same words."""
    return tuple(re.findall(r"[^\W_]+|#", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header))))


def header_role(header: str) -> str | None:
    """The key of `USUAL_NAMES`, or "neighbours", that the header plainly stands for."""
    spelt = " ".join(header_words(header))
    role = _ROLES.get(column_key(header)) or _ROLES.get(spelt)
    return role or ("count" if says_copies(header) else None)


def role_by_ending(header: str) -> str | None:
    """The role that a header such as `Monster name` or `eventtext` suggests."""
    words = header_words(header)
    if not 0 < len(words) <= 2 or words[0] in ("file", "filename", "image", "art", "artist"):
        return None
    return next((role for end, role in _LAST_WORDS.items() if words[-1].endswith(end)), None)


@lru_cache(maxsize=4096)
def is_header_word(text: str) -> bool:
    """Whether tables are often headed so. A card may well be called so too."""
    words = {form for word in header_words(text)[-1:] for form in (word, word.removesuffix("s"))}
    is_listed = len(header_words(text)) <= 2 and not _OTHER_HEADERS.isdisjoint(words)
    is_known = header_role(text) or role_by_ending(text) or is_usual_header(text)
    return bool(is_listed or is_known or is_remarks(text))


def says_copies(header: str) -> bool:
    """As `item-count`, `Qty.`, `# of cards` and `Copies in deck` do."""
    words = set(header_words(header))
    rest = words - _PIECE_WORDS - _FILLING_WORDS
    if rest:
        glued = {
            word.removeprefix(start) for word in rest for start in ("card", "item", "num", "deck")
        }
        return len(rest) == 1 and not _COUNT_WORDS.isdisjoint(rest | glued)
    # "Card number" is an id, and "number of cards" a count.
    return "of" in words and "cards" in words


def may_say_copies(header: str) -> bool:
    """As `amount` and `monster count` do, which may as well be values on the piece."""
    words = set(header_words(header))
    is_in_deck = {"in", "deck"} <= words or {"#", "cards"} <= words or {"num", "cards"} <= words
    is_counted = not (_COUNT_WORDS.isdisjoint(words) or words & _COUNTED_IN_PLAY)
    rest = words - _PIECE_WORDS - _FILLING_WORDS
    return is_in_deck or is_counted or (len(rest) == 1 and rest <= _MAYBE_COUNT_WORDS)


def is_remarks(header: str) -> bool:
    """Whether the column is for the designer: `notes`, `Playtest comments`, `TODO`."""
    words = header_words(header)
    return is_private(header) or (len(words) == 1 and words[0] in _REMARK_WORDS)


def is_private(header: str) -> bool:
    """Whether it surely is. Plain `notes` may hold rules."""
    words = set(header_words(header))
    rest = words - _WHOSE_REMARKS
    is_owned = len(rest) == 1 and rest != words and rest <= {*_REMARK_WORDS, "note"}
    return is_owned or " ".join(header_words(header)) in _PRIVATE_HEADERS


def names_pieces(header: str) -> bool:
    """As `Monster` and `Questions` do."""
    return column_key(header).removesuffix("s") in _PIECE_NAMES
