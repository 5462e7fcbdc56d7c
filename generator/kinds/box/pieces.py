"""A box that fits its cards and the paper, and what each of its walls shows."""

from collections.abc import Iterator, Sequence

from generator.diagnostics import Finding, KitError, error
from generator.drawing.sketch import Sketch
from generator.kinds.amounts import component_copies
from generator.kinds.appearance import icon_href
from generator.kinds.box.assembly import assembly_drawing
from generator.kinds.box.contents import Contents, contents_of, decks_of
from generator.kinds.box.keys import MOST_BOXES, TuckBox
from generator.kinds.box.net import WALLS, Measures, Unfolded, measures_for, unfolded
from generator.kinds.page_room import fits_a_sheet
from generator.kinds.whole_pictures import template_or_picture
from generator.model.colour import WHITE, mix
from generator.model.components import Component
from generator.model.kit import Kit
from generator.model.names import fold
from generator.model.paper import paper_name
from generator.model.piece import Drawn, Inset, Listing, Piece
from generator.model.reads import note_read
from generator.model.views import Cell

_KEYS_AND_TEMPLATE = {
    "front": (("front", "template"), "boxes/front.svg"),
    "back": (("back", "template"), "boxes/back.svg"),
    **dict.fromkeys(("left", "right"), (("sides",), "boxes/strip.svg")),
    **dict.fromkeys(("lid", "bottom"), (("ends",), "boxes/strip.svg")),
}
_TUCK_TINT = 0.3


def box_listing(
    spec: TuckBox, kit: Kit, others: Sequence[Listing], findings: list[Finding]
) -> Listing:
    """Raises `KitError`. There is no box while its decks have no cards."""
    decks, copies = decks_of(spec, kit, others), component_copies(kit, spec)
    if not decks or not copies:
        return Listing(spec, [])
    note_read("components", *(deck.component.key for deck in decks))
    note_read("settings", "print.card_thickness")
    whole = contents_of(spec, kit, decks)
    contents = whole.shared(spec.split)
    shape = _fitting(contents, kit) or _too_large(spec, kit, whole)
    net, inside = shape.net, contents.inside
    look = _look(spec, kit, [deck.component for deck in decks], others)
    look |= {"count": contents.cards, "notch": _measures(contents, kit).notch}

    sketch = Sketch(net.size)
    if not kit.settings.print.low_ink:
        sketch.polygon(shape.tuck, mix(str(look["colour"]), WHITE, _TUCK_TINT))
    piece = Piece(
        f"{spec.key}/box",
        "box",
        spec.heading,
        net.size,
        Drawn(sketch.finished()),
        copies=copies * spec.split,
        place=spec.place(),
        on_paper=net,
        on_table="box",
        inside=tuple(inside),
    )
    front = Drawn(sketch.finished(), tuple(_walls(spec, kit, piece, shape, look, findings)))
    legend = assembly_drawing(contents, in_parts=len(net.parts) > 1)
    return Listing(spec, [piece._replace(front=front)], legend)


def _measures(contents: Contents, kit: Kit) -> Measures:
    return measures_for(contents.inside, kit.settings.print.card_thickness)


def _fitting(contents: Contents, kit: Kit) -> Unfolded | None:
    """In one piece if a sheet holds that, and else in two."""
    shapes = (unfolded(_measures(contents, kit), in_parts) for in_parts in (False, True))
    return next((s for s in shapes if all(fits_a_sheet(p.size, kit) for p in s.net.parts)), None)


def _too_large(spec: TuckBox, kit: Kit, whole: Contents) -> Unfolded:
    """Raises `KitError` if more boxes would help. If not, imposing names the paper that does."""
    contents = whole.shared(spec.split)
    splits = range(spec.split + 1, MOST_BOXES + 1)
    if split := next((n for n in splits if _fitting(whole.shared(n), kit)), None):
        message = (
            f"A box for {contents.cards:,} cards is {contents.inside.depth:g} mm deep, which does "
            f"not fit on {paper_name(kit.settings.print.paper)} paper even in two parts."
        )
        hint = (
            f"Share the cards among {split} boxes: write split = {split} here. Or use larger paper."
        )
        raise KitError(error("box-too-deep", message, spec.place("split"), hint, f"{spec.key}/box"))
    return unfolded(_measures(contents, kit), in_parts=True)


def _look(
    spec: TuckBox, kit: Kit, decks: Sequence[Component], listings: Sequence[Listing]
) -> dict[str, object]:
    """`box` in the templates. It looks like the plain back of its first deck."""
    settings, deck = kit.settings, decks[0]
    note_read(
        "settings", "subtitle", *(f"components.{deck.key}.{k}" for k in ("colour", "icon", "title"))
    )
    game = Cell(kit.title, settings.place("title"))
    title = Cell(spec.title, spec.place("title")) or game
    is_one_of_several = sum(each.component.kind == deck.kind for each in listings) > len(decks)
    has_own_name = len(decks) == 1 and (deck.title or is_one_of_several)
    lines = (
        game,
        Cell(deck.heading if has_own_name else "", deck.place("title")),
        Cell(settings.subtitle, settings.place("subtitle")),
    )
    subtitle = next((line for line in lines if line and fold(line) != fold(title)), "")
    if spec.subtitle is not None:
        subtitle = Cell(spec.subtitle, spec.place("subtitle"))
    icons = (Cell(getattr(each, "icon", ""), each.place("icon")) for each in (spec, deck))
    icon = next(filter(None, icons), Cell(settings.theme.emblem or "compass", spec.place()))
    return {
        "title": title,
        "subtitle": subtitle,
        "text": Cell(spec.text, spec.place("text")),
        "colour": spec.colour or getattr(deck, "colour", None) or settings.theme.accent,
        "emblem": Cell(icon_href(icon), icon.place),
        "image": Cell(spec.image, spec.place("image")),
    }


def _walls(
    spec: TuckBox,
    kit: Kit,
    box: Piece,
    shape: Unfolded,
    look: dict[str, object],
    findings: list[Finding],
) -> Iterator[Inset]:
    for wall, (_, area, turn) in zip(WALLS, shape.net.panels, strict=True):
        size = area.size.turned() if turn else area.size
        keys, usual = _KEYS_AND_TEMPLATE[wall]
        named = (Cell(getattr(spec, key), spec.place(key)) for key in keys)
        file = next(filter(None, named), Cell(usual, spec.place()))
        values = {"box": look | {"panel": wall}}
        # The narrow walls change their shape with the deck, so no picture can be made to fit.
        design = template_or_picture(file, size, values, kit, findings, wall not in WALLS[:2])
        yield Inset(box._replace(size=size, front=design), (area.x, area.y))
