"""The finding for a piece that the paper cannot hold. Pieces are never scaled."""

import math
from collections.abc import Callable
from dataclasses import replace

from generator.diagnostics import Finding, Place, error
from generator.geometry import Size
from generator.model.paper import LONGEST_SIDE, PAPERS, WIDEST_MARGIN, PrintSettings, paper_name
from generator.model.piece import Piece


def too_large(
    piece: Piece,
    what: str,
    size: Size,
    place: Place,
    settings: PrintSettings,
    fits: Callable[[PrintSettings], bool],
) -> Finding:
    """`what` begins the sentence. `fits` tells whether other settings would hold the piece."""
    paper = paper_name(settings.paper)
    message = f"{what} {size}, which does not fit within the margins of {paper} paper."
    return error("piece-too-large", message, place, _remedy(size, settings, fits), piece.id)


def _remedy(size: Size, settings: PrintSettings, fits: Callable[[PrintSettings], bool]) -> str:
    if fits(replace(settings, orientation="auto")):
        return 'It fits if you set orientation = "auto" in [print].'
    for name, paper in sorted(PAPERS.items(), key=lambda entry: math.prod(entry[1])):
        if fits(replace(settings, paper=paper)):
            return f"It fits on {name.title()}: use --paper {name}, or make it smaller."
    short, long = (10 * math.ceil(side / 10) for side in sorted(size))
    # A fold needs the piece twice.
    for sides in ((short, long), (2 * short, long), (short, 2 * long)):
        for spare in range(10, 2 * WIDEST_MARGIN + 30, 10):
            paper = Size(*sorted(side + spare for side in sides))
            if paper.height <= LONGEST_SIDE and fits(replace(settings, paper=paper)):
                custom = f"{paper.width:g}x{paper.height:g}"
                return f"It fits on paper of {paper}: use --paper {custom}, or make it smaller."
    return "No paper is that large. Make it smaller."
