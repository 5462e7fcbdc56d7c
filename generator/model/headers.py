"""The headers by which designers usually name a column. Earlier names outrank later ones."""

from generator.model.table import TITLE_COLUMNS, column_key

COUNT_COLUMNS = (
    *("count", "@count", "qty", "quantity", "copies", "card count", "number of copies"),
    *("anzahl", "antal", "aantal", "quantité", "cantidad", "quantità", "quantidade", "ilość"),
    *("количество", "кол-во", "кількість", "ποσότητα", "số lượng", "כמות"),
    *("枚数", "数量", "數量", "수량"),
    "amount",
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
    *("word", "term", "phrase", "item", "clue", "topic", "role", "id", "front"),
    *("wort", "begriff", "frage", "mot", "palabra", "pregunta", "słowo", "слово"),
)
_ALL = {column_key(name) for names in (*USUAL_NAMES.values(), _HEADS_OF_LISTS) for name in names}


def is_usual_header(text: str) -> bool:
    key = column_key(text)
    return key in _ALL or key.removesuffix("s") in _ALL
