"""The inside of a paragraph, heading or table cell: Markdown's tokens → spans."""

import re
from collections.abc import Sequence

from markdown_it.token import Token

from generator.diagnostics import Place, error
from generator.kinds.sheet import blocks as tags
from generator.kinds.sheet.blocks import Blocks
from generator.kinds.sheet.design import text_accent
from generator.kinds.sheet.markdown.formulas import formula_parts
from generator.kinds.sheet.markdown.html_blocks import attributes
from generator.kinds.sheet.markdown.inline_html import InlineHtml
from generator.kinds.sheet.markdown.inline_pictures import add_embedded, add_picture, pixel_size
from generator.kinds.sheet.markdown.span_writer import RISES, SHORTEST_BLANK, Context, SpanWriter
from generator.typeset.style import Span

_PER_UNDERSCORE = 2
_SIZE = re.compile(r"\{\s*(?:(?:width|height)\s*=\s*[^\s}]+\s*)+\}")


class InlineReader:
    """Reads one paragraph. A picture or drawing of some size divides it into several blocks."""

    def __init__(self, places: Sequence[Place], context: Context) -> None:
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
                add_picture(self._out, {**given, **pixel_size(token.content), **sizes}, among_words)
            elif token.type == "embed":
                add_embedded(self._out, token.content[3:-2], among_words)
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
            self._out.add(Span(self._out.values.as_typed(text), tag=tags.CODE))
        elif kind == "blank":
            self._out.add(
                Span("", blank=max(len(text) * _PER_UNDERSCORE, SHORTEST_BLANK), tag=tags.BLANK)
            )
        elif kind == "box":
            self._out.box(is_ticked=text != "[ ]")
        elif kind == "footnote_ref":
            self._footnote(token)
        elif kind == "formula":
            self._formula(self._out.values.as_typed(text))
        elif kind == "name":
            self._out.add(
                *self._out.renderer.spans(self._out.values.as_typed(text), self._out.place)
            )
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
        label = self._out.values.as_typed(token.meta.get("label", ""))
        if not label:  # "^[Its text]" has none. No typed label holds a space.
            label, words = (
                f" {token.meta['id']}",
                context.env["footnotes"]["list"][token.meta["id"]],
            )
            context.footnotes.define(
                label, lambda: InlineReader([place], context).read(words["tokens"])
            )
        # Two marks in a row would read as one number.
        comma = "," if self._out.spans and self._out.spans[-1].rise > 0 else ""
        number = context.footnotes.number(label, place)
        self._out.add(
            Span(f"{comma}{number}", rise=RISES["sup"], colour=text_accent(self._out.renderer.kit))
        )

    def _formula(self, typed: str) -> None:
        parts = formula_parts(typed.strip("$`"))
        if parts is None:
            message = f"The formula {' '.join(typed.split())[:60]} is too much for a sheet."
            hint = (
                "Write it in plain signs, or as a picture. To print it as typed, start it with \\$."
            )
            self._out.renderer.findings.append(error("bad-formula", message, self._out.place, hint))
        self._out.add(
            *(Span(text, rise=RISES.get(shift, 0)) for text, shift in parts or [(typed, "")])
        )
