"""A card for each row of a table."""

from generator.diagnostics import Finding, Place, warning
from generator.kinds.cards.backs import PLAIN_BACK, doubtful_backs
from generator.kinds.cards.columns import (
    card_columns,
    columns_note,
    has_unusual_guess,
    left_off_note,
    unnamed_columns,
)
from generator.kinds.cards.content import CardReader
from generator.kinds.cards.keys import Cards
from generator.kinds.cards.layout import card_layout
from generator.kinds.cards.shapes import card_shapes
from generator.kinds.cards.types import unused_types
from generator.kinds.rows import named_entries
from generator.load.picture_files import is_address, is_picture_name
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.piece import Flat, Piece, Templated
from generator.model.table import Row
from generator.model.views import Cell, RowView

FRONT_TEMPLATE = "cards/front.svg"
BACK_TEMPLATE = "cards/back.svg"
_WORDS_IN_A_NAME = 5


def card_pieces(kit: Kit, spec: Cards, findings: list[Finding]) -> list[Piece]:
    table, size = kit.tables[spec.table], spec.card_size
    columns = card_columns(table, spec, findings)
    roles, reader = columns.roles, CardReader(kit, spec, columns)
    if spec.is_bare or (not spec.template and has_unusual_guess(spec, columns)):
        findings.append(columns_note(table, columns))
    findings += (*unnamed_columns(table, spec, columns), *left_off_note(table, spec, columns))
    findings += unused_types(spec, table, roles.get("type"))

    def name_of(row: Row) -> str:
        opening = row.get(roles.get("text")).split()[:_WORDS_IN_A_NAME]
        return row.get(roles.get("title")) or " ".join(opening) or "Untitled"

    on_face = (roles.get(role) for role in ("subtitle", "type", "cost", "text", "colour", "icon"))
    shown = () if "template" in roles else (*filter(None, on_face), *columns.others)
    entries = list(named_entries(kit, spec, name_of, roles.get("count"), findings, shown))
    cards = [reader.card(entry.row) for entry in entries]
    findings += reader.findings()
    findings += doubtful_backs(kit, spec, cards)
    has_backs = kit.asks_for_backs(spec) or any(card.back for card in cards)
    shared_back = reader.back_file(spec.back) or (PLAIN_BACK if has_backs else "")
    front_named_at, back_named_at = spec.place("template"), spec.place("back")
    pieces = []
    for entry, card in zip(entries, cards, strict=True):
        row = entry.row
        layout = card_layout(card, size, spec.safe)
        shapes = card_shapes(layout, size, spec.bleed)
        values = {"row": RowView(row), "card": card, "layout": layout, "shapes": shapes}
        named_at = row.place(roles["template"]) if card.template else front_named_at
        front = Templated(str(card.template or spec.template or FRONT_TEMPLATE), values, named_at)
        back = card.back or shared_back
        named_at = row.place(roles["back"]) if card.back else back_named_at
        pieces.append(
            Piece(
                entry.id,
                "card",
                entry.name,
                size,
                front,
                _back(kit, spec, reader, back, values, named_at) if back else None,
                entry.copies,
                row.place(),
                bleed=spec.bleed,
                on_paper=Flat(advised_safe=spec.safe or 3),
                on_table="card",
                fields=entry.fields,
            )
        )
    if not pieces and not any(finding.severity == "error" for finding in findings):
        hint = "Add rows below the header, with a count above 0."
        findings.append(warning("no-cards", f"{spec.heading} has no cards.", table.place, hint))
    return pieces


def _back(
    kit: Kit, spec: Cards, reader: CardReader, back: str, values: dict[str, object], place: Place
) -> Templated:
    """`back` is a template, a picture, or the words for a plain back."""
    deck = {
        "colour": reader.deck_look.colour,
        "emblem": reader.href(reader.deck_look.icon),
        "title": spec.heading if fold(back) == PLAIN_BACK else back,
        "game": kit.title if fold(kit.title) != fold(spec.heading) else "",
        "image": "",
        "safe": spec.safe,
    }
    if back.lower().endswith(".svg") and not is_address(back):
        return Templated(str(back), {**values, "deck": deck | {"title": spec.heading}}, place)
    image = Cell(back, place) if is_picture_name(back) else ""
    return Templated(BACK_TEMPLATE, {"deck": deck | {"image": image}}, place)
