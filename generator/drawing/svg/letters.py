"""The outlines of a text's letters."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from generator.drawing.svg import values
from generator.geometry import MM_PER_PT, Matrix
from generator.model.face import FontFile, Path, Text
from generator.typeset.typeface import EM, typeface


class Letter(NamedTuple):
    text: str
    outline: Path
    transform: Matrix
    """From the outline to the face."""
    points: float


def letters(text: Text) -> Iterator[Letter]:
    """Those that have ink."""
    for run in text.runs:
        scale, x = run.points * MM_PER_PT / EM, 0.0
        for glyph in run.glyphs:
            if (outline := _outline(run.font, glyph.id)).segments:
                at = run.x + (x + glyph.dx) * scale, run.y - glyph.dy * scale
                yield Letter(
                    glyph.text,
                    outline,
                    text.transform @ Matrix(scale, 0, 0, scale, *at),
                    run.points,
                )
            x += glyph.advance


@lru_cache(maxsize=4096)
def _outline(font: FontFile, glyph_id: int) -> Path:
    return values.path(typeface(font).outline(glyph_id, font.thickened, font.slanted))
