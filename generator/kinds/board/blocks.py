"""Builds blocks of text and symbols out of smaller ones."""

from collections.abc import Iterable

from generator.geometry import Box, Size
from generator.kinds.board.board_map import Block, Symbol, Writing

NOTHING = Block(Size(0, 0), ())


def moved(block: Block, dx: float, dy: float) -> tuple[Writing | Symbol, ...]:
    return tuple(
        item._replace(at=(item.at[0] + dx, item.at[1] + dy))
        if isinstance(item, Writing)
        else item._replace(box=item.box.moved(dx, dy))
        for item in block.items
    )


def row(blocks: Iterable[Block], gap: float, align: float = 0.5) -> Block:
    """Side by side. `align` is 0 for their tops, 0.5 for their middles."""
    parts = [block for block in blocks if block.items]
    height = max((part.size.height for part in parts), default=0)
    items: list[Writing | Symbol] = []
    x = 0.0
    for part in parts:
        items += moved(part, x, (height - part.size.height) * align)
        x += part.size.width + gap
    return Block(Size(x - gap, height), tuple(items)) if parts else NOTHING


def column(blocks: Iterable[Block], gap: float, align: float = 0.5) -> Block:
    """One under another. `align` is 0 for their left edges, 0.5 for their middles."""
    parts = [block for block in blocks if block.items]
    width = max((part.size.width for part in parts), default=0)
    items: list[Writing | Symbol] = []
    y = 0.0
    for part in parts:
        items += moved(part, (width - part.size.width) * align, y)
        y += part.size.height + gap
    return Block(Size(width, y - gap), tuple(items)) if parts else NOTHING


def symbol(blank: Symbol, size: Size, content: Block = NOTHING) -> Block:
    """The symbol at that size, with `content` in its middle."""
    dx, dy = ((outer - inner) / 2 for outer, inner in zip(size, content.size, strict=True))
    return Block(size, (blank._replace(box=Box(0, 0, *size)), *moved(content, dx, dy)))


def padded(blank: Symbol, content: Block, across: float, down: float) -> Block:
    width, height = content.size
    return symbol(blank, Size(width + 2 * across, height + 2 * down), content)
