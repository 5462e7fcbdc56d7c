"""Collects a paragraph's spans, each with the looks that are open where it stands."""

import re
from collections import defaultdict
from typing import Any, NamedTuple

from rich.emoji import Emoji

from generator.diagnostics import Place
from generator.kinds.sheet import blocks as tags
from generator.kinds.sheet.blocks import Block, Drawing, Heading, Prose
from generator.kinds.sheet.design import text_accent
from generator.kinds.sheet.markdown.footnotes import Footnotes
from generator.kinds.sheet.values import Shade, Values
from generator.model.views import Cell
from generator.render.renderer import Renderer
from generator.typeset.style import Span

BOX_ADVANCE = 4
SHORTEST_BLANK = 10
RISES = {"sup": 0.36, "sub": -0.14}
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_SHORTCODE = re.compile(r"(?<![^\W_])(?::[a-z0-9_+-]{1,50}:)+(?![^\W_])")


class Context(NamedTuple):
    """What all paragraphs of a sheet share."""

    values: Values
    renderer: Renderer
    footnotes: Footnotes
    env: dict[str, Any]
    """The Markdown parser's."""


class SpanWriter:
    """Markdown and HTML write to the same one, since either may stand inside the other."""

    def __init__(self, place: Place, context: Context) -> None:
        self.place, self.context = place, context
        self.values, self.renderer = context.values, context.renderer
        self.shade = ""
        self.blocks: list[Block] = []
        self.spans: list[Span] = []
        self.open: dict[str, int] = defaultdict(int)
        self.address = ""
        self.level: int | None = None
        """Inside an HTML heading."""
        self.colours: list[str | None] = []

    def text(self, text: str) -> None:
        for own, value in self.values.split(text):
            if own:
                self.add(Span(_SHORTCODE.sub(lambda codes: Emoji.replace(codes[0]), own)))
            if isinstance(value, str):
                place = value.place if isinstance(value, Cell) else self.place
                self.add(*self.renderer.spans(value, place))
            elif isinstance(value, Span):
                self.add(value)
            elif isinstance(value, Shade):
                self.shade = value.colour
            elif isinstance(value, Drawing):
                self.end_paragraph(value._replace(place=self.place))

    def add(self, *spans: Span) -> None:
        opened = self.open
        looks = (tags.STRUCK, tags.CODE, tags.UNDERLINED, tags.MARKED)
        tag = next((look for look in looks if opened[look] > 0), "")
        colour = text_accent(self.renderer.kit) if opened["a"] > 0 else None
        colour = next(filter(None, reversed(self.colours)), colour)
        rise = next((rise for name, rise in RISES.items() if opened[name] > 0), 0)
        self.spans += [
            span._replace(
                bold=span.bold or opened["strong"] > 0,
                italic=span.italic != (opened["em"] > 0),
                place=span.place if span.place.file else self.place,
                colour=span.colour or colour,
                tag=span.tag or tag,
                rise=span.rise or rise,
            )
            for span in spans
            if span.text or span.icon or span.blank
        ]

    def box(self, is_ticked: bool) -> None:
        before = self.spans[-1].text if self.spans else ""
        if before.endswith(" ") and before.strip():
            self.add(Span("\u2003"))  # Or the box would seem to belong to the word before.
        self.add(Span("", blank=BOX_ADVANCE, tag=tags.TICKED_BOX if is_ticked else tags.BOX))

    def nest(self, look: str, step: int) -> None:
        self.open[look] = max(0, self.open[look] + step)

    def end_link(self) -> None:
        """Paper cannot be clicked, so an address outside the kit is printed."""
        address, self.address = self.values.as_typed(self.address), ""
        shown = address.removeprefix("mailto:")
        if _OUTSIDE.match(address) and not (self.spans and self.spans[-1].text == shown):
            self.add(Span(f" ({shown})"))

    def end_paragraph(self, *then: Block) -> None:
        spans, self.spans = self.spans, []
        filled = [i for i, s in enumerate(spans) if s.icon or s.blank or s.text.strip(" \n")]
        if filled:
            spans = spans[filled[0] : filled[-1] + 1]
            if spans[0].text.startswith(" "):
                spans[0] = spans[0]._replace(text=spans[0].text.lstrip(" "))
            whole = tuple(spans)
            self.blocks.append(Prose(whole) if self.level is None else Heading(whole, self.level))
        self.blocks += then
