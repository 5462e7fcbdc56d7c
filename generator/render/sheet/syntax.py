"""Markdown as sheets read it: GitHub's, with layout lines, write-in lines and tick boxes."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, reference
from markdown_it.rules_inline import StateInline

from generator.model.references import REFERENCE, reference_text
from generator.render.sheet.pasted_paths import pasted_picture

_SIGNS = {
    "blank": re.compile(r"_{4,}|(?<![^\W_])___(?![^\W_])(?<![.!?]___)"),
    "box": re.compile(r"\[[ xX]\](?!\()"),
    "name": re.compile(r"(?<!\{)\{[^{}\s*`][^{}\n*`]{0,80}\}"),
}
_UNPRINTED_HTML = re.compile(r"<!--|<(style|script)\b", re.IGNORECASE)
_ADDRESS = re.compile(r"\[[^\]^]+\]:\s*(<|#|\S*(/\S|\.[a-z]{2}))")
_TIMES = re.compile(r"(?<=[0-9])\*(?=[0-9(])|(?<=\))\*(?=[0-9])")
_ENDS = ["paragraph", "reference", "blockquote", "list"]


class _SheetMarkdown(MarkdownIt):
    """Addresses are printed or looked up in the kit, never followed, so they stay as typed."""

    def validateLink(self, url: str) -> bool:
        return True

    def normalizeLink(self, url: str) -> str:
        return url

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def markdown() -> MarkdownIt:
    parser = _SheetMarkdown("commonmark", {"maxNesting": 60}).enable(["table", "strikethrough"])
    parser.block.ruler.before("table", "layout", _layout_line, {"alt": _ENDS})
    parser.block.ruler.at("html_block", _unprinted_html, {"alt": _ENDS[:3]})
    parser.block.ruler.at("reference", _link_address)
    parser.inline.ruler.before("emphasis", "sign", _sign)
    parser.inline.ruler.before("emphasis", "times", _times)
    parser.inline.ruler.before("image", "pasted_picture", pasted_picture)
    return parser


def _line(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def _layout_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    line = _line(state, start)
    if not line.startswith(":::") or state.is_code_block(start):
        return False
    if not silent:
        token = state.push("layout", "", 0)
        token.content, token.map = line.strip(": \t"), [start, start + 1]
        state.line = start + 1
    return True


def _unprinted_html(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Other HTML is read as part of a paragraph, so that the Markdown inside it works."""
    return bool(_UNPRINTED_HTML.match(_line(state, start))) and html_block(
        state, start, end, silent
    )


def _link_address(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Markdown would take "[Optional]: yes" for the address of a link, and print nothing."""
    return bool(_ADDRESS.match(_line(state, start))) and reference(state, start, end, silent)


def _times(state: StateInline, silent: bool) -> bool:
    """Markdown would print "2*3*4" as 234."""
    if state.src[state.pos] != "*" or not _TIMES.match(state.src, state.pos):
        return False
    if not silent:
        state.pending += "*"
    state.pos += 1
    return True


def _sign(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "_[{":
        return False
    for kind, pattern in (("reference", REFERENCE), *_SIGNS.items()):
        if match := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                token = state.push(kind, "", 0)
                token.content = reference_text(match) if kind == "reference" else match[0]
            state.pos = match.end()
            return True
    return False
