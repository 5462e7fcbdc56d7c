"""A booklet's table of contents: its headings, and the pages that they fall on."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.kinds.sheet.blocks import (
    Block,
    Blocks,
    Columns,
    Group,
    Heading,
    Prose,
    is_title,
    plain_text,
)
from generator.kinds.sheet.layout.column import ColumnSetter
from generator.kinds.sheet.layout.pages import ColumnSection, SheetPage
from generator.kinds.sheet.layout.prose import text_strips
from generator.kinds.sheet.layout.strips import Strip, rule, stacked
from generator.kinds.sheet.styles import GUTTER, HAIRLINE, SheetStyles
from generator.render.renderer import Renderer
from generator.typeset.style import Span
from generator.typeset.textbox import TextBlock
from generator.words import say

_TAG = "heading:"
_MOST_WITH_SUBHEADINGS = 24
_MOST_IN_ONE_COLUMN = 6
_NARROWEST_FOR_TWO = 100
_LONGEST_OPENING = 600
"""In characters. After a longer text, the contents would not be found."""
_INDENT = 4
_NUMBER_WIDTH = 9


class Contents(NamedTuple):
    before: Blocks
    after: Blocks
    """The sheet on either side of the table. Each heading has a tag, by which it is found."""
    headings: list[Heading]

    def sections(
        self,
        pages: Sequence[SheetPage],
        width: float,
        setter: ColumnSetter,
        styles: SheetStyles,
        renderer: Renderer,
    ) -> list[ColumnSection]:
        """They take the same room whatever `pages` are, so a first pass can do without."""
        numbers = {
            tag: str(number)
            for number, page in reversed(list(enumerate(pages, start=1)))
            for _, _, ink in page.ink
            if isinstance(ink, TextBlock)
            for tag, _ in ink.tags
        }
        is_long = len(self.headings) > _MOST_IN_ONE_COLUMN and width >= _NARROWEST_FOR_TWO
        columns, top = 1 + is_long, self.headings[0].level
        pitch, lines = (width + GUTTER) / columns, list[Strip]()
        for heading in self.headings:
            top = min(top, heading.level)
            indent = _INDENT * (heading.level > top)
            number = numbers.get(heading.spans[0].tag, "")
            line = _line(heading, number, pitch - GUTTER - indent, styles, renderer)
            lines.append(line.moved(indent)._replace(gap=styles.gap(styles.text, 0.15)))
        # In many rulebooks, "Contents" are what is in the box.
        is_taken = say("booklet.contents").casefold() in map(_words, self.headings)
        title = say("booklet.in_this_booklet" if is_taken else "booklet.contents")
        opening = setter.column([Heading((Span(title),), 2)], width)
        lines[0] = lines[0]._replace(gap=styles.gap(styles.text, 0.5))
        return [ColumnSection(opening, 1, width), ColumnSection(lines, columns, pitch)]


def contents_of(blocks: Blocks) -> Contents | None:
    """None if there are not two headings to list."""
    title_at = next((i for i, block in enumerate(blocks) if isinstance(block, Heading)), 0)
    start = title_at + 1 if blocks and is_title(blocks[title_at]) else 0
    while start < len(blocks) and getattr(blocks[start], "role", "") == "subtitle":
        start += 1
    found: list[Heading] = []
    rest = [(_tagged(block, found), len(found)) for block in blocks[start:]]
    if len(found) < 2:
        return None
    top, *lower = sorted({heading.level for heading in found})
    listed = [heading for heading in found if heading.level in (top, *lower[:1])]
    chapters = [heading for heading in listed if heading.level == top]
    if len(listed) > _MOST_WITH_SUBHEADINGS and len(chapters) > 1:
        listed = chapters
    opening = tuple(block for block, headings_so_far in rest if not headings_so_far)
    opening = opening if len(plain_text(opening)) <= _LONGEST_OPENING else ()
    before = blocks[:start] + opening
    columns = [block for block in before if isinstance(block, Columns)][-1:]
    return Contents(before, (*columns, *(block for block, _ in rest[len(opening) :])), listed)


def _tagged(block: Block, found: list[Heading]) -> Block:
    """Adds to `found`. The heading of a call-out is no chapter."""
    if isinstance(block, Group) and block.kind != "quote":
        return block._replace(blocks=tuple(_tagged(inner, found) for inner in block.blocks))
    if not isinstance(block, Heading) or not _words(block):
        return block
    tag = f"{_TAG}{len(found)}"
    first, *others = block.spans
    spans = (first._replace(tag=tag), *(span._replace(tag=span.tag or tag) for span in others))
    found.append(block._replace(spans=spans))
    return found[-1]


def _words(heading: Heading) -> str:
    return plain_text((Prose(heading.spans),)).strip().casefold()


def _line(
    heading: Heading, number: str, width: float, styles: SheetStyles, renderer: Renderer
) -> Strip:
    spans = tuple(span._replace(tag="") for span in heading.spans if not span.rise)
    *lines, last = text_strips(spans or heading.spans, styles.text, width - _NUMBER_WIDTH, renderer)
    figures = styles.text._replace(align="right", bold=True, colour=styles.accent)
    (page,) = text_strips((Span(number or "0"),), figures, width, renderer)
    words, digits = (next(i for *_, i in s.ink if isinstance(i, TextBlock)) for s in (last, page))
    start, end = words.width + 1.5, digits.runs[0].x - 1.5
    leader = rule(start, digits.runs[0].y, max(0, end - start), HAIRLINE, 0.2)
    return stacked([*lines, last._replace(ink=last.ink + page.ink).with_ink(leader)])
