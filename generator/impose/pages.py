"""The one way from drawn pieces to pages."""

from collections.abc import Iterator, Sequence
from itertools import groupby, islice

from generator.diagnostics import Finding, error
from generator.geometry import Size
from generator.impose.backs import PaperSheet, collated, reverse_of_run
from generator.impose.flat import impose_flat
from generator.impose.frame import frames
from generator.impose.nets import impose_nets
from generator.impose.sheets import impose_flowed, sheet_frame
from generator.impose.tiles import impose_tiled
from generator.model.page import Page
from generator.model.paper import SMALLEST_AREA, Backs, PrintSettings, paper_name
from generator.model.piece import DrawnComponent, Flat, Net, Tiled

MOST_SHEETS = 3000
MOST_COPIES = 50_000
MOST_NETS = 5000


def impose(
    components: Sequence[DrawnComponent], settings: PrintSettings, findings: list[Finding]
) -> list[Page]:
    """The pages of one PDF, with the components in the order given.

    A piece that the paper cannot hold is reported and left out. If the paper is unusable or the
    run absurdly long, there is a finding and there are no pages.
    """
    refusal = _paper_too_small(settings) or _too_many_copies(components)
    if refusal:
        findings.append(refusal)
        return []
    reverse = reverse_of_run(components, settings, findings)
    sheets = list(islice(_paper_sheets(components, settings, reverse, findings), MOST_SHEETS + 1))
    if len(sheets) > MOST_SHEETS:
        findings.append(_too_much(components, f"{MOST_SHEETS:,} sheets of paper"))
        return []
    has_backs = any(sheet.back and sheet.back.backs == reverse for sheet in sheets)
    if reverse != "none" and not has_backs:
        # The only pieces with backs were too large.
        reverse = "none"
        sheets = [PaperSheet(page) for sheet in sheets for page in sheet if page]
    return collated(sheets, reverse)


def sheet_area(settings: PrintSettings) -> Size:
    """The size that the pieces of a sheet get. One turned on its side gets a landscape page."""
    area = sheet_frame(settings.paper, settings).room.size
    return Size(*(round(max(sides), 6) for sides in zip(area, SMALLEST_AREA, strict=True)))


def _paper_sheets(
    components: Sequence[DrawnComponent],
    settings: PrintSettings,
    reverse: Backs,
    findings: list[Finding],
) -> Iterator[PaperSheet]:
    parts = (
        (way, drawn._replace(artworks=tuple(artworks)))
        for drawn in components
        for way, artworks in groupby(drawn.artworks, lambda art: type(art.piece.on_paper))
    )
    for way, alike in groupby(parts, key=lambda part: part[0]):
        run = [drawn for _, drawn in alike]
        if way is Flat:
            yield from impose_flat(run, settings, reverse, findings)
        elif way is Net:
            yield from impose_nets(run, settings, findings)
        elif way is Tiled:
            yield from (sheet for d in run for sheet in impose_tiled(d, settings, findings))
        else:
            yield from (
                sheet for d in run for sheet in impose_flowed(d, settings, reverse, findings)
            )


def _paper_too_small(settings: PrintSettings) -> Finding | None:
    pages = (settings.paper, frames(settings)[0].page)
    if all(SMALLEST_AREA.fits_in(sheet_frame(page, settings).room.size) for page in pages):
        return None
    return error(
        "paper-too-small",
        f"Within its margins, {paper_name(settings.paper)} paper has less than {SMALLEST_AREA} "
        "to print on.",
        settings.place("margins" if settings.margins else "paper"),
        "Use larger paper or narrower margins. A size with no unit is in millimetres.",
    )


def _too_many_copies(components: Sequence[DrawnComponent]) -> Finding | None:
    if sum(map(_copies, components)) > MOST_COPIES:
        return _too_much(components, f"{MOST_COPIES:,} pieces")
    folded = [art.piece for drawn in components for art in drawn.artworks if art.piece.net]
    if sum(piece.copies for piece in folded) > MOST_NETS:
        return _too_much(components, f"{MOST_NETS:,} {folded[0].kind}s")
    return None


def _copies(drawn: DrawnComponent) -> int:
    return sum(artwork.piece.copies * len(artwork.fronts) for artwork in drawn.artworks)


def _too_much(components: Sequence[DrawnComponent], limit: str) -> Finding:
    largest = max(components, key=_copies)
    piece = max((artwork.piece for artwork in largest.artworks), key=lambda piece: piece.copies)
    return error(
        "too-many-pages",
        f"This print would take more than {limit}. "
        f'"{largest.component.key or piece.name}" alone has {_copies(largest):,} to print.',
        largest.component.place("copies") if largest.component.key else piece.place,
        'Look for a slip in "copies" or in the count column, or print a part with --only.',
        largest.component.key,
    )
