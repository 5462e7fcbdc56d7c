"""A picture as Markdown editors size it."""

from generator.kinds.sheet.blocks import Figure
from generator.kinds.sheet.values import LONGEST_DRAWING
from generator.model.settings import between, millimetres

_MM_PER_PIXEL = 25.4 / 96


def sized(figure: Figure, width: str, height: str) -> Figure:
    """Raises `ValueError` with the remedy."""

    def length(text: str) -> float:
        if text in ("", "auto"):
            return 0
        unit = _MM_PER_PIXEL if text.endswith("px") else 1
        return between(1, LONGEST_DRAWING)(unit * millimetres(text.removesuffix("px")))

    if width.endswith("%"):
        return figure._replace(share=between(1, 100)(millimetres(width[:-1])) / 100)
    return figure._replace(width=length(width), height=length(height))
