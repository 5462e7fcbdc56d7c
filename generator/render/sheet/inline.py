"""The inside of a paragraph, heading or table cell: Markdown's tokens → spans."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Sequence
from html import unescape
from urllib.parse import unquote

from markdown_it.token import Token

from generator.diagnostics import KitError, Place, error, note
from generator.load.files import kit_path
from generator.model.settings import between, millimetres
from generator.model.views import Cell
from generator.render.renderer import Renderer
from generator.render.sheet import blocks as tags
from generator.render.sheet.blocks import (
    Block,
    Blocks,
    Break,
    Drawing,
    Figure,
    Heading,
    Prose,
    Rule,
)
from generator.render.sheet.design import text_accent
from generator.render.sheet.values import LONGEST_DRAWING, Shade, Values
from generator.typeset.style import Span

BOX_ADVANCE = 4
_PER_UNDERSCORE = 2
_SHORTEST_BLANK = 10
_LINE_PICTURE_HEIGHT = 3.8
_TALLEST_LINE_PICTURE = 20
_MM_PER_PIXEL = 25.4 / 96

# Words without values after the name are a designer's own: "<a card>", "a<b and c>d".
_HTML_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)(?=(?:\s+open)?\s*/?>|\s[^>]*=)")
_ATTRIBUTE = re.compile(r"""([a-z]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)
_SIZE = re.compile(r"\{\s*(?:(?:width|height)\s*=\s*[^\s}]+\s*)+\}")
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_EMPHASES = {"b": "strong", "i": "em", "del": "s", "strike": "s", "kbd": "code", "tt": "code"}
_EMPHASES |= {name: name for name in ("strong", "em", "s", "u", "code")}
_HTML_HEADING = re.compile("h[1-6]")
_HTML_BLOCKS = {"div", "p", "center", "section", "blockquote", "pre", "details", "summary"}
_HTML_BLOCKS |= {"ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption"}
_HTML_BLOCKS |= {"table", "thead", "tbody", "tr"}
_HTML_WORDS = {"span", "a", "font", "sub", "sup", "small", "big", "mark", "td", "th"}


class InlineReader:
    """Reads one paragraph. A picture or drawing of some size divides it into several blocks."""

    def __init__(self, places: Sequence[Place], values: Values, renderer: Renderer) -> None:
        self.shade = ""
        self._places = iter(places)
        self._place = next(self._places)
        self._values = values
        self._renderer = renderer
        self._blocks: list[Block] = []
        self._spans: list[Span] = []
        self._open: dict[str, int] = defaultdict(int)
        self._address = ""
        self._level: int | None = None
        """Inside an HTML heading."""

    def read(self, tokens: Sequence[Token]) -> Blocks:
        among_words = any(t.type == "text" and t.content.strip() for t in tokens)
        for index, token in enumerate(tokens):
            if token.type == "image":
                following = "".join(t.content for t in tokens[index + 1 : index + 2])
                sizes = _attributes(following[1:-1]) if _SIZE.fullmatch(following) else {}
                self._image({**{k: str(v) for k, v in token.attrs.items()}, **sizes}, among_words)
            elif token.type == "html_inline":
                self._html(token.content, among_words)
            elif not (
                index and tokens[index - 1].type == "image" and _SIZE.fullmatch(token.content)
            ):
                self._token(token)
        self._end_paragraph()
        return tuple(self._blocks)

    def _token(self, token: Token) -> None:
        kind, text = token.type, token.content
        if kind in ("softbreak", "hardbreak"):
            self._add(Span(" " if kind == "softbreak" else "\n"))
            self._place = next(self._places, self._place)
        elif kind == "code_inline":
            self._add(Span(self._values.as_typed(text), tag=tags.CODE))
        elif kind == "blank":
            self._add(
                Span("", blank=max(len(text) * _PER_UNDERSCORE, _SHORTEST_BLANK), tag=tags.BLANK)
            )
        elif kind == "box":
            before = self._spans[-1].text if self._spans else ""
            if before.endswith(" ") and before.strip():
                self._add(Span("\u2003"))  # Or the box would seem to belong to the word before.
            self._add(
                Span("", blank=BOX_ADVANCE, tag=tags.BOX if text == "[ ]" else tags.TICKED_BOX)
            )
        elif kind == "name":
            self._add(*self._renderer.spans(self._values.as_typed(text), self._place))
        elif kind == "reference":
            self._open["a"] += 1
            self._text(text)
            self._open["a"] -= 1
        elif token.nesting:
            self._open[token.tag] += token.nesting
            if kind == "link_open" and token.markup != "autolink":
                self._address = str(token.attrs["href"])
            elif kind == "link_close":
                self._end_link()
        else:
            self._text(text)

    def _text(self, text: str) -> None:
        for own, value in self._values.split(text):
            if own:
                self._add(Span(own))
            if isinstance(value, str):
                place = value.place if isinstance(value, Cell) else self._place
                self._add(*self._renderer.spans(value, place))
            elif isinstance(value, Span):
                self._add(value)
            elif isinstance(value, Shade):
                self.shade = value.colour
            elif isinstance(value, Drawing):
                self._end_paragraph(value._replace(place=self._place))

    def _add(self, *spans: Span) -> None:
        opened = self._open
        tag = next((t for t in (tags.STRUCK, tags.CODE, tags.UNDERLINED) if opened[t] > 0), "")
        colour = text_accent(self._renderer.kit) if opened["a"] > 0 else None
        self._spans += [
            span._replace(
                bold=span.bold or opened["strong"] > 0,
                italic=span.italic != (opened["em"] > 0),
                place=span.place if span.place.file else self._place,
                colour=span.colour or colour,
                tag=span.tag or tag,
            )
            for span in spans
            if span.text or span.icon or span.blank
        ]

    def _end_link(self) -> None:
        """Paper cannot be clicked, so an address outside the kit is printed."""
        address, self._address = self._values.as_typed(self._address), ""
        shown = address.removeprefix("mailto:")
        if _OUTSIDE.match(address) and not (self._spans and self._spans[-1].text == shown):
            self._add(Span(f" ({shown})"))

    def _end_paragraph(self, *then: Block) -> None:
        spans, self._spans = self._spans, []
        filled = [i for i, s in enumerate(spans) if s.icon or s.blank or s.text.strip(" \n")]
        if filled:
            spans = spans[filled[0] : filled[-1] + 1]
            if spans[0].text.startswith(" "):
                spans[0] = spans[0]._replace(text=spans[0].text.lstrip(" "))
            whole = tuple(spans)
            self._blocks.append(
                Prose(whole) if self._level is None else Heading(whole, self._level)
            )
        self._blocks += then

    def _image(self, attributes: dict[str, str], among_words: bool) -> None:
        given = {key: self._values.as_typed(text) for key, text in attributes.items()}
        file = self._beside_sheet(unquote(given.get("src", "")))
        if not file:  # An empty cell of a column of pictures.
            return
        figure = Figure(file, self._place)
        try:
            figure = _sized(figure, given.get("width", ""), given.get("height", ""))
        except ValueError as remedy:
            message = f'The size of the picture "{file}" is not understood.'
            self._renderer.findings.append(
                error("bad-picture-size", message, self._place, str(remedy))
            )
        if among_words and not (figure.width or figure.height or figure.share or "title" in given):
            size = self._renderer.picture_size(file, self._place)
            if size.height <= _TALLEST_LINE_PICTURE:
                width = _LINE_PICTURE_HEIGHT * size.width / size.height
                self._add(Span("", blank=width, tag=tags.PICTURE + file))
                return
        self._end_paragraph(figure)
        if caption := given.get("title"):
            self._blocks.append(Prose(self._renderer.spans(caption, self._place), "caption"))

    def _beside_sheet(self, file: str) -> str:
        """Markdown editors name a picture from the sheet's folder; the kit, from its own."""
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(self._place.file), file))
        try:
            kit_path(self._renderer.kit.root, beside, self._place)
        except KitError:
            return file
        return beside

    def _html(self, html: str, among_words: bool) -> None:
        match = _HTML_TAG.match(html)
        name, step = (match[2].lower(), -1 if match[1] else 1) if match else ("", 0)
        if name in _EMPHASES:
            self._open[_EMPHASES[name]] = max(0, self._open[_EMPHASES[name]] + step)
        elif name == "br":
            self._add(Span("\n"))
        elif name == "hr":
            self._end_paragraph(Rule())
        elif name == "img":
            attributes = _attributes(html)
            for side in ("width", "height"):
                attributes[side] = re.sub(r"^(\d+)$", r"\1px", attributes.get(side, ""))
            self._image(attributes, among_words)
        elif name in _HTML_BLOCKS and re.search(r"break-(before|after)\s*:\s*(always|page)", html):
            self._end_paragraph(Break("page"))
        elif _HTML_HEADING.fullmatch(name) or (
            name in _HTML_BLOCKS and _attributes(html).get("class") == "title"
        ):
            self._end_paragraph()
            level = int(name[1]) if name[1:].isdigit() else tags.SURELY_TITLE
            self._level = level if step > 0 else None
        elif name in _HTML_BLOCKS or name in _HTML_WORDS:
            self._other_html(name, step)
        elif not html.startswith("<!--"):
            self._text(html)

    def _other_html(self, name: str, step: int) -> None:
        if name in _HTML_BLOCKS:
            self._end_paragraph()
            self._level = None
        if name in ("th", "summary", "dt"):
            self._open["strong"] = max(0, self._open["strong"] + step)
        if step > 0:
            self._add(Span({"li": "• ", "td": "\u2003", "th": "\u2003", "sup": "^"}.get(name, "")))
            message = f"The HTML tag <{name}> is left out; the text inside it is printed."
            hint = f"Use Markdown for the look. To print the tag, write \\<{name}>."
            self._renderer.findings.append(note("html-tag", message, self._place, hint))


def _attributes(text: str) -> dict[str, str]:
    return {key.lower(): unescape("".join(value)) for key, *value in _ATTRIBUTE.findall(text)}


def _sized(figure: Figure, width: str, height: str) -> Figure:
    def length(text: str) -> float:
        unit = _MM_PER_PIXEL if text.endswith("px") else 1
        return (
            between(1, LONGEST_DRAWING)(unit * millimetres(text.removesuffix("px"))) if text else 0
        )

    if width.endswith("%"):
        return figure._replace(share=between(1, 100)(millimetres(width[:-1])) / 100)
    return figure._replace(width=length(width), height=length(height))
