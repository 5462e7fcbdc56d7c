"""Backs: how each component prints them, where they land, and the order of the pages."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from generator.diagnostics import Finding, error
from generator.geometry import Matrix
from generator.impose.frame import mapped
from generator.model.components import CutComponent
from generator.model.face import Face
from generator.model.page import Page, Placement
from generator.model.paper import ON_REVERSE, Backs, PrintSettings
from generator.model.piece import DrawnComponent, Flat


class PaperSheet(NamedTuple):
    """One sheet of paper."""

    front: Page
    back: Page | None = None


def reverse_of_run(
    components: Sequence[DrawnComponent], settings: PrintSettings, findings: list[Finding]
) -> Backs:
    """How the paper is turned over, or `none`. A PDF goes through the printer in one way."""
    wishes = [(drawn.component, _wish(drawn, settings)) for drawn in components]
    stated = [(component, wish) for component, wish in wishes if wish and wish in ON_REVERSE]
    if not stated:
        return "duplex" if any(wish is None for _, wish in wishes) else "none"
    first, chosen = stated[0]
    findings += (
        error(
            "mixed-backs",
            f'"{component.key}" asks for backs = "{wish}" and "{first.key}" for "{chosen}". '
            "One PDF is turned over in one way.",
            component.place("backs"),
            f'Choose with --backs {chosen} or --backs {wish}, or set "backs" once in [print].',
            component.key,
        )
        for component, wish in stated
        if wish != chosen
    )
    return chosen


def backs_of(drawn: DrawnComponent, settings: PrintSettings, reverse: Backs) -> Backs:
    wish = _wish(drawn, settings)
    return reverse if wish is None or wish in ON_REVERSE else wish


def behind(front: Placement, face: Face, to_back: Matrix) -> Placement:
    """The back of a piece, with its top behind the top of the front."""
    box = mapped(front.box, to_back)
    return front._replace(
        face=face,
        side="back",
        box=box,
        clip=front.clip and mapped(front.clip, to_back),
        turn=(-front.turn if to_back.a < 0 else 180 - front.turn) % 360,
    )


def collated(sheets: Iterable[PaperSheet], reverse: Backs) -> list[Page]:
    pages: list[Page] = []
    stack: list[Page] = []
    end_of_fronts = 0
    for front, back in sheets:
        pages.append(front if back is None else front._replace(role="front"))
        if back is not None:
            (stack if reverse == "stacked" else pages).append(back._replace(role="back"))
            end_of_fronts = len(pages)
        elif is_duplex(reverse):
            pages.append(Page(front.size, stock=front.stock, role="blank"))
    pages[end_of_fronts:end_of_fronts] = stack
    return pages[:-1] if pages and pages[-1].role == "blank" else pages


def is_duplex(backs: Backs) -> bool:
    return backs in ("duplex", "duplex-short")


def _wish(drawn: DrawnComponent, settings: PrintSettings) -> Backs | None:
    """None if the component has backs, and nobody has said how to print them."""
    if any(art.piece.is_booklet and art.piece.copies for art in drawn.artworks):
        # It needs both sides. Whoever prints one side at a time turns the stack over by hand.
        return "stacked" if settings.backs in ("fold", "none") else settings.backs
    if not any(
        art.back is not None and art.piece.copies and isinstance(art.piece.on_paper, Flat)
        for art in drawn.artworks
    ):
        return "none"
    own = drawn.component.backs if isinstance(drawn.component, CutComponent) else None
    return settings.backs or own
