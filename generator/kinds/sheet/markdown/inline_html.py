"""What the HTML tags in a paragraph do to its spans."""

import re

from generator.diagnostics import note
from generator.kinds.sheet import blocks as tags
from generator.kinds.sheet.blocks import Break, Rule
from generator.kinds.sheet.markdown.html_blocks import attributes
from generator.kinds.sheet.markdown.inline_pictures import add_picture
from generator.kinds.sheet.markdown.span_writer import SHORTEST_BLANK, SpanWriter
from generator.model.colour import lightness, parse_colour
from generator.typeset.style import Span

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
_NEVER_CLOSED = {
    "br",
    "hr",
    "wbr",
    "img",
    "p",
    "li",
    "tr",
    "td",
    "th",
    "dt",
    "dd",
    "b",
    "i",
    "u",
    "s",
}


class InlineHtml:
    """To be given each tag of one paragraph in turn."""

    def __init__(self, out: SpanWriter, ends_table: bool) -> None:
        self._out, self._ends_table = out, ends_table
        self._counts: list[int | None] = []
        """For each open HTML list, the last number that it gave."""

    def read(self, html: str, among_words: bool) -> None:
        match = _HTML_TAG.match(html)
        name, step = (match[2].lower(), -1 if match[1] else 1) if match else ("", 0)
        is_closed = (
            name in _NEVER_CLOSED or f"</{name}>" in self._out.context.env["survey"].closing_tags
        )
        is_closed &= name != "table" or self._ends_table
        if html[1:-1].isalnum() and not is_closed:
            name = ""  # "Put it on the <table>" names no HTML.
        given = attributes(html)
        if name in _EMPHASES:
            self._out.nest(_EMPHASES[name], step)
        elif name in ("br", "wbr", "q"):
            self._out.add(Span({"br": "\n", "wbr": "\u200b"}.get(name, "“" if step > 0 else "”")))
        elif name == "hr":
            self._out.end_paragraph(Rule())
        elif name == "img":
            for side in ("width", "height"):
                given[side] = re.sub(r"^(\d+)$", r"\1px", given.get(side, ""))
            add_picture(self._out, given, among_words)
        elif name == "a":
            self._out.nest("a", step if step < 0 or "href" in given else 0)
            if step < 0:
                self._out.end_link()
            self._out.address = given.get("href", "")
        elif name in ("input", "textarea"):
            self._field(html, given, step)
        elif name in _HTML_FRAMES:
            self._out.add(Span(self._out.values.as_typed(given.get("src", ""))))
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
            self._out.add(
                Span("", blank=3 * SHORTEST_BLANK * ("value" not in given), tag=tags.BLANK)
            )

    def _other_html(self, html: str, name: str, step: int) -> None:
        """Also the lists in a cell of a Markdown table, which has no room for blocks."""
        if name in _HTML_BLOCKS:
            self._out.end_paragraph()
            self._out.level = None
        if name in ("th", "summary", "dt", "legend"):
            self._out.nest("strong", step)
        elif name in ("span", "font"):
            self._out.colours = (
                [*self._out.colours, _colour(html)] if step > 0 else self._out.colours[:-1]
            )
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
        is_styled = name in ("center", "small", "big") or attributes(html).keys() & {
            "style",
            "align",
        }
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
