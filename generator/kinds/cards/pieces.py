"""A card for each row of a table."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any

from generator.diagnostics import Finding, error, note, suggesting, warning
from generator.kinds.cards.columns import (
    card_columns,
    columns_note,
    has_unusual_guess,
    left_off_note,
    unnamed_columns,
)
from generator.kinds.cards.content import FRONT_TEMPLATE, Card, CardReader
from generator.kinds.cards.finished import finished_size
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.layout import DeckLayout
from generator.kinds.cards.looks import card_paint
from generator.kinds.cards.shapes import card_shapes
from generator.kinds.cards.types import unused_types
from generator.kinds.picture_faces import PictureFaces, is_picture_back
from generator.kinds.rows import named_entries
from generator.kinds.scope import template_scope
from generator.load.files import exists, find_files
from generator.load.picture_files import ART_FOLDERS, PICTURE_SUFFIXES, is_address, is_picture_name
from generator.load.tables.picture_folder import name_of_picture
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.near_misses import near_miss
from generator.model.piece import Flat, Listing, Piece, Templated
from generator.model.table import Row
from generator.model.views import Cell, RowView
from generator.templating.rule_names import RuleNames, names_a_rule
from generator.words import say, translated

PLAIN_BACK = "plain"
_NO_BACK = ("none", "no", "false", "off")
_LIKE_A_FILE = re.compile(r"\S*([-_/\\]|back|\.\w)\S*", re.IGNORECASE)
_SURELY_A_FILE = re.compile(r"[a-z]:\\.+|\w+_back|back_\w+|\S*back\.\w{3,4}", re.IGNORECASE)
_OTHER_WORDS = ("plan", "pain")
BACK_TEMPLATE = "cards/back.svg"
_WORDS_IN_A_NAME = 5
_UNTITLED = "Untitled"
"""In ids, which are the same in every language."""


def doubtful_backs(kit: Kit, spec: Cards, cards: Sequence[Card]) -> Iterator[Finding]:
    """Any words make a plain back, so a mistyped file name or `plain` would be printed."""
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


def deck_listing(kit: Kit, spec: Cards, findings: list[Finding], earlier: object = None) -> Listing:
    """`earlier` is its `layout` in a build to keep to."""
    table, size = kit.tables[spec.table], spec.card_size
    columns = card_columns(table, spec, findings)
    roles, reader = columns.roles, CardReader(kit, spec, columns)
    if not table.is_folder and (
        spec.is_bare or (not spec.template and has_unusual_guess(spec, columns))
    ):
        findings.append(columns_note(table, columns))
    findings += (*unnamed_columns(table, spec, columns), *left_off_note(table, spec, columns))
    findings += unused_types(spec, table, roles.get("type"))

    def name_of(row: Row, otherwise: str = _UNTITLED) -> str:
        opening = row.get(roles.get("text")).split()[:_WORDS_IN_A_NAME]
        return row.get(roles.get("title")) or " ".join(opening) or otherwise

    def name_of_face(row: Row) -> str:
        return name_of(row, name_of_picture(row.get(roles.get("image"))) or _UNTITLED)

    on_face = (roles.get(role) for role in ("subtitle", "type", "cost", "text", "colour", "icon"))
    shown = () if "template" in roles else (*filter(None, on_face), *columns.others)
    entries = list(named_entries(kit, spec, name_of, roles.get("count"), findings, shown))
    cards = [reader.card(entry.row) for entry in entries]
    findings += reader.findings()
    findings += doubtful_backs(kit, spec, cards)
    if not cards:
        if not any(finding.severity == "error" for finding in findings):
            hint = "Add rows below the header, with a count above 0."
            findings.append(warning("no-cards", f"{spec.heading} has no cards.", table.place, hint))
        return Listing(spec, [])
    faces = PictureFaces(kit, spec, findings)
    pictured = [card for card in cards if card.image and not (card.template or spec.template)]
    pictured = [] if pictured and exists(kit.root, FRONT_TEMPLATE) else pictured
    finished = finished_size(spec, faces, pictured, columns) if pictured else None
    if finished:
        size = finished
        entries = list(named_entries(kit, spec, name_of_face, roles.get("count"), [], shown))
    has_backs = kit.asks_for_backs(spec) or any(card.back for card in cards)
    shared_back = reader.back_file(spec.back) or (PLAIN_BACK if has_backs else "")
    front_named_at, back_named_at = spec.place("template"), spec.place("back")
    printed = as_worded(kit, cards)
    planned = printed
    if "count" in roles and len(entries) < len(table.rows):
        # A count of 0 must not send the other cards back to the printer.
        rows = (entry.row for entry in named_entries(kit, spec, name_of, None, []))
        planned = as_worded(kit, list(map(reader.card, rows))) or printed
    # A row whose own template is another kind of card has no say in the layout.
    planned = [card for card in planned if not reader.ignores_card(card.template)] or planned
    deck = DeckLayout(planned, spec, size, table.columns, columns.figures, earlier)
    if deck.odd_card and deck.odd_card in printed and not (finished or spec.template):
        entry = entries[printed.index(deck.odd_card)]
        message = f'"{entry.name}" has so many words that all cards get less room for a picture.'
        hint = "The cards of a deck share one layout. Shorten it, or give it a deck of its own."
        findings.append(note("wordy-card", message, entry.row.place(), hint, entry.id))
    pieces, flat = [], Flat(advised_safe=spec.safe or 3)
    for entry, card, measured in zip(entries, cards, printed, strict=True):
        row = entry.row
        is_untitled = entry.name == _UNTITLED and not row.get(roles.get("title"))
        layout = deck.of(measured)
        values = {
            "row": RowView(row),
            "card": deck.arranged(card),
            "layout": layout,
            "shapes": card_shapes(layout, size, spec),
            "card_paint": card_paint(spec.look, deck.has_rows, card.colour),
        }
        named_at = row.place(roles["template"]) if card.template else front_named_at
        front = Templated(str(card.template or spec.template or FRONT_TEMPLATE), values, named_at)
        if finished and isinstance(card.image, Cell) and front.template == FRONT_TEMPLATE:
            front = faces.front(card.image, size, {"row": values["row"]})
        behind = Cell(
            card.back or shared_back, row.place(roles["back"]) if card.back else back_named_at
        )
        back = None
        if is_picture_back(behind):
            back = faces.back(behind, size)
        elif behind:
            back = _back(kit, spec, reader, behind, values)
        pieces.append(
            Piece(
                entry.id,
                "card",
                say("card.untitled") if is_untitled else entry.name,
                size,
                front,
                back,
                entry.copies,
                row.place(),
                bleed=spec.bleed,
                on_paper=flat,
                on_table="card",
                fields=entry.fields,
            )
        )
    is_laid_out = not (spec.template and reader.ignores_card(spec.template))
    return Listing(spec, pieces, layout=deck.stored if is_laid_out else None)


def as_worded(kit: Kit, cards: Sequence[Card]) -> list[Card]:
    """For sharing out the room: a rule's name is far shorter than its sentences."""
    rules = cache(lambda: RuleNames(template_scope(kit)))
    if kit.settings.language:
        cards = list(map(_translated, cards))
    return [_spelt_out(card, rules) for card in cards]


def _translated(card: Card) -> Card:
    worded = ("title", "subtitle", "type", "cost", "text", "flavour")
    parts: dict[str, Any] = {part: translated(getattr(card, part)) for part in worded}
    return card._replace(**parts)


def _spelt_out(card: Card, rules: Callable[[], RuleNames]) -> Card:
    if not any(map(names_a_rule, (card.text, card.flavour, *(d.value for d in card.details)))):
        return card
    filled = rules().filled
    details = (d._replace(value=Cell(filled(d.value), d.value.place)) for d in card.details)
    return card._replace(
        text=filled(card.text), flavour=filled(card.flavour), details=tuple(details)
    )


def _back(
    kit: Kit, spec: Cards, reader: CardReader, back: Cell, values: dict[str, object]
) -> Templated:
    """`back` is a template, or the words for a plain back."""
    deck = {
        "colour": reader.deck_look.colour,
        "emblem": reader.href(reader.deck_look.icon),
        "title": spec.heading if fold(back) == PLAIN_BACK else back,
        "game": kit.title if fold(kit.title) != fold(spec.heading) else "",
        "image": "",  # Kits have copies of the plain back that ask for it.
        "safe": spec.safe,
    }
    if is_picture_name(back):
        return Templated(str(back), {**values, "deck": deck | {"title": spec.heading}}, back.place)
    return Templated(BACK_TEMPLATE, {"deck": deck}, back.place)
