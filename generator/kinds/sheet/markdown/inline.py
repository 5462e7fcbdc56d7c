"""The inside of a paragraph, heading or table cell: its Markdown, HTML and pictures → spans."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from markdown_it.token import Token

from generator.diagnostics import KitError, Place, error, note, warning
from generator.kinds.sheet import blocks as tags
from generator.kinds.sheet.blocks import (
    Block,
    Blocks,
    Break,
    ChartBlock,
    DrawingBlock,
    Figure,
    Group,
    Heading,
    Prose,
    Rule,
)
from generator.kinds.sheet.markdown.footnotes import Footnotes
from generator.kinds.sheet.markdown.formulas import formula_parts
from generator.kinds.sheet.markdown.html_blocks import attributes
from generator.kinds.sheet.styles import text_accent
from generator.kinds.sheet.values import LONGEST_DRAWING, Shade, SheetValues
from generator.load.picture_files import is_address
from generator.model.colour import lightness, parse_colour
from generator.model.settings import between, millimetres
from generator.model.views import Cell
from generator.render.renderer import Renderer
from generator.typeset.style import Span
from generator.words import say

BOX_ADVANCE = 4
SHORTEST_BLANK = 10
RISES = {"sup": 0.36, "sub": -0.14}
_OUTSIDE = re.compile(r"[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_SHORTCODE = re.compile(r"(?<![^\W_])(?::[a-z0-9_+-]{1,50}:)+(?![^\W_])")

_PER_UNDERSCORE = 2
_SIZE = re.compile(r"\{\s*(?:(?:width|height)\s*=\s*[^\s}]+\s*)+\}")

# Words without values after the name are a designer's own: "<a card>", "a<b and c>d".
_HTML_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]*)(?=(?:\s+(?:open|markdown))?\s*/?>|\s[^>]*=)")
_COLOUR = re.compile(r"(?<![\w-])color\s*[:=]\s*[\"']?([^;\"'>]+)")
_EMPHASES = {"b": "strong", "i": "em", "del": "s", "strike": "s", "ins": "u"}
_EMPHASES |= dict.fromkeys(("kbd", "tt", "samp"), "code") | dict.fromkeys(("cite", "var"), "em")
_EMPHASES |= {name: name for name in ("strong", "em", "s", "u", "code", "mark", "sup", "sub")}
_HTML_HEADING = re.compile("h[1-6]")
_HTML_BLOCKS = {"div", "p", "center", "section", "blockquote", "pre", "details", "summary"}
_HTML_BLOCKS |= {"ul", "ol", "li", "dl", "dt", "dd", "figure", "figcaption"}
_HTML_BLOCKS |= {"table", "thead", "tbody", "tr", "form", "fieldset", "legend", "html", "body"}
_HTML_BLOCKS |= {"article", "aside", "header", "footer", "main", "nav"}
_HTML_WORDS = {"span", "font", "small", "big", "td", "th", "label", "abbr", "button", "nobr"}
_HTML_WORDS |= {"picture", "source", "time", "head", "meta", "link", "select", "option"}
_HTML_FRAMES = {"iframe", "video", "audio"}
_NEVER_CLOSED = {"br", "hr", "wbr", "img", "p", "li", "tr", "td", "th", "dt", "dd"}
_NEVER_CLOSED |= {"b", "i", "u", "s"}

_LINE_PICTURE_HEIGHT = 3.8
_TALLEST_LINE_PICTURE = 20
_PIXELS = re.compile(r"(.*?)\\?\|(\d+)(?:x(\d+))?", re.DOTALL)

_MM_PER_PIXEL = 25.4 / 96


class SheetContext(NamedTuple):
    """What all paragraphs of a sheet share."""

    values: SheetValues
    renderer: Renderer
    footnotes: Footnotes
    env: dict[str, Any]
    """The Markdown parser's."""


class SpanWriter:
    """Collects a paragraph's spans, each with the looks that are open where it stands.

    Markdown and HTML write to the same one, since either may stand inside the other.
    """

    def __init__(self, place: Place, context: SheetContext) -> None:
        self.place, self.context = place, context
        self.values, self.renderer = context.values, context.renderer
        self.as_typed = context.values.as_typed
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
                self.add(Span(_SHORTCODE.sub(_emoji, own)))
            if isinstance(value, str):
                place = value.place if isinstance(value, Cell) else self.place
                self.add(*self.renderer.spans(value, place))
            elif isinstance(value, Span):
                self.add(value)
            elif isinstance(value, Shade):
                self.shade = value.colour
            elif isinstance(value, DrawingBlock | ChartBlock):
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

    def blank(self, width: float) -> None:
        self.add(Span("", blank=width, tag=tags.BLANK))

    def box(self, is_ticked: bool) -> None:
        before = self.spans[-1].text if self.spans else ""
        if before.endswith(" ") and before.strip():
            self.add(Span("\u2003"))  # Or the box would seem to belong to the word before.
        self.add(Span("", blank=BOX_ADVANCE, tag=tags.TICKED_BOX if is_ticked else tags.BOX))

    def nest(self, look: str, step: int) -> None:
        self.open[look] = max(0, self.open[look] + step)

    def end_link(self) -> None:
        """Paper cannot be clicked, so an address outside the kit is printed."""
        address, self.address = self.as_typed(self.address), ""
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


class InlineReader:
    """Reads one paragraph. A picture or drawing of some size divides it into several blocks."""

    def __init__(self, places: Sequence[Place], context: SheetContext) -> None:
        self._places = iter(places)
        self._out = SpanWriter(next(self._places), context)

    @property
    def shade(self) -> str:
        return self._out.shade

    def read(self, tokens: Sequence[Token]) -> Blocks:
        among_words = any(t.type == "text" and t.content.strip() for t in tokens)
        html = InlineHtml(self._out, any(token.content.lower() == "</table>" for token in tokens))
        for index, token in enumerate(tokens):
            if token.type == "image":
                following = "".join(t.content for t in tokens[index + 1 : index + 2])
                given = {**{k: str(v) for k, v in token.attrs.items()}, "alt": token.content}
                sizes = attributes(following[1:-1]) if _SIZE.fullmatch(following) else {}
                given |= _pixel_size(token.content) | sizes
                _add_picture(self._out, given, among_words)
            elif token.type == "embed":
                _add_embedded(self._out, token.content[3:-2], among_words)
            elif token.type == "html_inline":
                html.read(token.content, among_words)
                for _ in range(token.content.count("\n")):
                    self._out.place = next(self._places, self._out.place)
            elif not (
                index and tokens[index - 1].type == "image" and _SIZE.fullmatch(token.content)
            ):
                self._token(token)
        self._out.end_paragraph()
        return tuple(self._out.blocks)

    def _token(self, token: Token) -> None:
        kind, text = token.type, token.content
        if kind in ("softbreak", "hardbreak"):
            self._out.add(Span(" " if kind == "softbreak" else "\n"))
            self._out.place = next(self._places, self._out.place)
        elif kind == "code_inline":
            self._out.add(Span(self._out.as_typed(text), tag=tags.CODE))
        elif kind == "blank":
            self._out.blank(max(len(text) * _PER_UNDERSCORE, SHORTEST_BLANK))
        elif kind == "box":
            self._out.box(is_ticked=text != "[ ]")
        elif kind == "footnote_ref":
            self._footnote(token)
        elif kind == "formula":
            self._formula(self._out.as_typed(text))
        elif kind == "name":
            self._out.add(*self._out.renderer.spans(self._out.as_typed(text), self._out.place))
        elif kind == "reference":
            self._out.open["a"] += 1
            self._out.text(text)
            self._out.open["a"] -= 1
        elif token.nesting:
            self._out.open[token.tag] += token.nesting
            if kind == "link_open" and token.markup != "autolink":
                self._out.address = str(token.attrs["href"])
            elif kind == "link_close":
                self._out.end_link()
        else:
            self._out.text(text)

    def _footnote(self, token: Token) -> None:
        context, place = self._out.context, self._out.place
        label = self._out.as_typed(token.meta.get("label", ""))
        if not label:  # "^[Its text]" has none. No typed label holds a space.
            number = token.meta["id"]
            label, words = f" {number}", context.env["footnotes"]["list"][number]["tokens"]
            context.footnotes.define(label, lambda: InlineReader([place], context).read(words))
        # Two marks in a row would read as one number.
        comma = "," if self._out.spans and self._out.spans[-1].rise > 0 else ""
        number = context.footnotes.number(label, place)
        colour = text_accent(context.renderer.kit)
        self._out.add(Span(f"{comma}{number}", rise=RISES["sup"], colour=colour))

    def _formula(self, typed: str) -> None:
        parts = formula_parts(typed.strip("$`"))
        if parts is None:
            message = f"The formula {' '.join(typed.split())[:60]} is too much for a sheet."
            hint = (
                "Write it in plain signs, or as a picture. To print it as typed, start it with \\$."
            )
            self._out.renderer.findings.append(error("bad-formula", message, self._out.place, hint))
        for text, shift in parts or [(typed, "")]:
            self._out.add(Span(text, rise=RISES.get(shift, 0)))


class InlineHtml:
    """What HTML tags do to the spans. To be given each tag of one paragraph in turn."""

    def __init__(self, out: SpanWriter, ends_table: bool) -> None:
        self._out, self._ends_table = out, ends_table
        self._counts: list[int | None] = []
        """For each open HTML list, the last number that it gave."""

    def read(self, html: str, among_words: bool) -> None:
        match = _HTML_TAG.match(html)
        name, step = (match[2].lower(), -1 if match[1] else 1) if match else ("", 0)
        closing_tags = self._out.context.env["survey"].closing_tags
        is_closed = name in _NEVER_CLOSED or f"</{name}>" in closing_tags
        is_closed &= name != "table" or self._ends_table
        if html[1:-1].isalnum() and not is_closed:
            name = ""  # "Put it on the <table>" names no HTML.
        given = attributes(html)
        if name in _EMPHASES:
            self._out.nest(_EMPHASES[name], step)
        elif name in ("br", "wbr", "q"):
            mark = say("punctuation.quoted", words="\0").split("\0")[0 if step > 0 else -1]
            self._out.add(Span({"br": "\n", "wbr": "\u200b"}.get(name, mark)))
        elif name == "hr":
            self._out.end_paragraph(Rule())
        elif name == "img":
            for side in ("width", "height"):
                given[side] = re.sub(r"^(\d+)$", r"\1px", given.get(side, ""))
            _add_picture(self._out, given, among_words)
        elif name == "a":
            self._out.nest("a", step if step < 0 or "href" in given else 0)
            if step < 0:
                self._out.end_link()
            self._out.address = given.get("href", "")
        elif name in ("input", "textarea"):
            self._field(html, given, step)
        elif name in _HTML_FRAMES:
            self._out.add(Span(self._out.as_typed(given.get("src", ""))))
        elif name in _HTML_BLOCKS and re.search(r"break-(before|after)\s*:\s*(always|page)", html):
            self._out.end_paragraph(Break("page"))
        elif _HTML_HEADING.fullmatch(name) or (
            name in _HTML_BLOCKS and given.get("class") == "title"
        ):
            self._out.end_paragraph()
            level = int(name[1]) if name[1:].isdigit() else tags.SURELY_TITLE
            self._out.level = level if step > 0 else None
        elif name in _HTML_BLOCKS or name in _HTML_WORDS:
            self._other_html(html, name, step)
        elif not html.lower().startswith(("<!--", "<!doctype")):
            self._out.text(html)

    def _field(self, html: str, given: dict[str, str], step: int) -> None:
        kind = given.get("type", "text").lower()
        if kind in ("checkbox", "radio"):
            self._out.box(is_ticked=bool(re.search(r"\schecked\b", html)))
        elif step > 0 and kind != "hidden":
            self._out.text(given.get("value", ""))
            self._out.blank(0 if "value" in given else 3 * SHORTEST_BLANK)

    def _other_html(self, html: str, name: str, step: int) -> None:
        """Also the lists in a cell of a Markdown table, which has no room for blocks."""
        if name in _HTML_BLOCKS:
            self._out.end_paragraph()
            self._out.level = None
        if name in ("th", "summary", "dt", "legend"):
            self._out.nest("strong", step)
        elif name in ("span", "font"):
            colours = self._out.colours
            self._out.colours = [*colours, _colour(html)] if step > 0 else colours[:-1]
        elif name in ("ul", "ol"):
            count = 0 if name == "ol" else None
            self._counts = [*self._counts, count] if step > 0 else self._counts[:-1]
        if step < 0:
            return
        if name == "li" and self._counts and (last := self._counts[-1]) is not None:
            self._counts[-1] = last + 1
            self._out.add(Span(f"{last + 1}. "))
        elif name == "li":
            self._out.add(Span("• "))
        elif name in ("td", "th", "dd", "option"):
            self._out.add(Span("\u2003"))
        has_look = attributes(html).keys() & {"style", "align"}
        is_styled = name in ("center", "small", "big") or has_look
        if is_styled and not (name in ("span", "font") and self._out.colours[-1]):
            message = f"The look that <{name}> asks for is left out; its text is printed."
            hint = 'Sheets have "::: centre" and "::: small", and Markdown for the rest.'
            self._out.renderer.findings.append(note("html-tag", message, self._out.place, hint))


def _colour(tag: str) -> str | None:
    """None for one that would not show on white paper, as it was chosen for a dark screen."""
    found = _COLOUR.search(tag)
    try:
        colour = parse_colour(found[1]) if found else None
    except ValueError:
        return None
    return colour if colour and lightness(colour) < 0.8 else None


def _add_picture(out: SpanWriter, typed: dict[str, str], among_words: bool) -> None:
    """In its line, or as a figure that divides the paragraph."""
    given = {key: out.as_typed(text) for key, text in typed.items()}
    source = given.get("src", "")
    if not source:  # An empty cell of a column of pictures.
        return
    if is_address(source):
        _add_web_picture(out, source, given.get("alt", ""), among_words)
        return
    file = out.renderer.picture_files.linked(source, out.place.file)
    figure = Figure(file, out.place)
    try:
        figure = _sized(figure, given.get("width", ""), given.get("height", ""))
    except ValueError as remedy:
        message = f'The size of the picture "{file}" is not understood.'
        out.renderer.findings.append(error("bad-picture-size", message, out.place, str(remedy)))
    if among_words and not (figure.width or figure.height or figure.share or "title" in given):
        size = out.renderer.picture_size(file, out.place)
        if size.height <= _TALLEST_LINE_PICTURE:
            width = _LINE_PICTURE_HEIGHT * size.width / size.height
            out.add(Span("", blank=width, tag=tags.PICTURE + file))
            return
    out.end_paragraph(figure)
    if caption := given.get("title"):
        out.blocks.append(Prose(out.renderer.spans(caption, out.place), "caption"))


def _add_embedded(out: SpanWriter, typed: str, among_words: bool) -> None:
    """Obsidian's `![[map.png|300]]`."""
    name = out.as_typed(re.split(r"\\?\|", typed)[0]).strip()
    if not re.search(r"\.(?!md$)\w{3,4}$", name):
        message = f'"![[{name}]]" asks for the text of another note.'
        hint = 'Copy the text here. A kit\'s sheet can also write {% include "FILE.md" %}.'
        out.renderer.findings.append(error("site-tag", message, out.place, hint))
    else:
        try:
            file = out.renderer.picture_files.embedded(name, out.place.file, out.place)
        except KitError as problem:
            out.renderer.findings.extend(problem.findings)
        else:
            _add_picture(out, {"src": file, **_pixel_size(typed)}, among_words)
            return
    out.add(Span(f"![[{name}]]"))


def _add_web_picture(out: SpanWriter, address: str, description: str, among_words: bool) -> None:
    message = f'The picture "{address[:80]}" is on the web, so words stand in its place.'
    hint = "Nothing is fetched. To print it, save it beside the sheet and name the file."
    out.renderer.findings.append(warning("picture-address", message, out.place, hint))
    words = Span(
        say("sheet.web_picture", description=description or address), italic=True, place=out.place
    )
    if among_words or out.open["a"] > 0:
        out.add(words)
    else:
        out.end_paragraph(Group("quote", (Prose((words,)),)))


def _pixel_size(description: str) -> dict[str, str]:
    """Obsidian's size after a bar: `map|300` or `map|300x200`."""
    found = _PIXELS.fullmatch(description)
    return (
        {"width": f"{found[2]}px", "height": f"{found[3]}px" if found[3] else ""} if found else {}
    )


def _sized(figure: Figure, width: str, height: str) -> Figure:
    """As Markdown editors size a picture. Raises `ValueError` with the remedy."""

    def length(text: str) -> float:
        if text in ("", "auto"):
            return 0
        unit = _MM_PER_PIXEL if text.endswith("px") else 1
        return between(1, LONGEST_DRAWING)(unit * millimetres(text.removesuffix("px")))

    if width.endswith("%"):
        return figure._replace(share=between(1, 100)(millimetres(width[:-1])) / 100)
    return figure._replace(width=length(width), height=length(height))


def _emoji(shortcodes: re.Match[str]) -> str:
    from rich.emoji import Emoji  # Takes 6 ms to load, and few sheets have a shortcode.

    return Emoji.replace(shortcodes[0])
